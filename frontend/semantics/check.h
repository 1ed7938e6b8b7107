/* Semantic analysis: syntax tree to checked tree. */
#pragma once

#include "frontend/semantics/stmt.h"
#include "frontend/syntax/parse.h"

typedef struct {
    VECTOR(Scope *) modules;  /* defined here or imported, each after those that it uses; also BLOCK DATA */
    ProcedureList procedures; /* the main program and external procedures */
} CheckedFile;

/* The result is fit for IR generation only if no error was reported. */
CheckedFile check_file(Arena *arena, Diagnostics *diags, const FrontendOptions *options, const SyntaxBlock *units);
