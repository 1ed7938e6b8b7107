/* Nests statements into constructs and program units, and checks that each END and each name matches. */
#pragma once

#include "frontend/syntax/statement.h"
#include "support/diagnostics.h"

typedef struct {
    Construct construct;
    SyntaxStmt *node;
    int last_label; /* `do 10` */
    bool after_contains;
    bool is_damaged; /* its name is unknown */
} OpenConstruct;

/* Zeroed but for the first two fields, it is ready for use. */
typedef struct {
    Arena *arena;
    Diagnostics *diags;
    SyntaxBlock units;
    VECTOR(OpenConstruct) open; /* from the outermost */
    bool has_lost_track;        /* after a damaged statement, a mismatch in this unit may be no fault of its own */
    bool has_given_up;
    int text_count; /* statements of the open program unit so far */
} Nesting;

/* `text` is kept if the statement is part of a module. */
void nesting_add(Nesting *nesting, Statement *statement, const StatementText *text);

/* At the end of the file. */
void nesting_finish(Nesting *nesting);
