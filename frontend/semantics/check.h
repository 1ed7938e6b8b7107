/* Semantic analysis: syntax tree to checked tree. */
#pragma once

#include "frontend/evaluate/context.h"
#include "frontend/syntax/parse.h"
#include "frontend/tree/stmt.h"

/* How checking reaches the modules of other files. Those that give NULL have reported why, unless there is simply no
 * such file or body. */
typedef struct {
    Scope *(*open)(Sema *sema, SyntaxName name, bool *exists);
    Scope *(*open_for)(Sema *sema, const Scope *user, const char *name); /* the one that an imported module used */
    const SyntaxStmt *(*read_interface)(Sema *sema, const Scope *module);
    const SyntaxStmt *(*read_body)(Sema *sema, Procedure *procedure); /* sets its stamp */
    void (*write)(Sema *sema, Scope *module);                         /* sets the stamps of its procedures */
} ModuleLibrary;

/* The result is fit for IR generation only if no error was reported. */
CheckedFile check_file(Arena *arena, Diagnostics *diags, const FrontendOptions *options, ModuleLibrary *library,
                       const SyntaxBlock *units);
