/* The checking of executable statements. Private to frontend/semantics. */
#pragma once

#include "frontend/semantics/declarations/declarations.h"

/* A construct that encloses the statement being checked. */
typedef struct Construct {
    Stmt *stmt;
    const char *name;
    const Expr *mask; /* of a WHERE */
    struct Construct *outer;
    bool changes_team; /* a BLOCK that stands for CHANGE TEAM */
} Construct;

/* The statements of one block, nested ones included, by their position in the procedure. */
typedef struct Extent {
    int first, last;
    Stmt *owner; /* the construct; NULL for the procedure's own block */
    const Stmt *last_statement;
    const struct Extent *outer;
} Extent;

static inline bool extent_holds(const Extent *block, int position)
{
    return position >= block->first && position <= block->last;
}

typedef struct LabelUse LabelUse;
typedef struct AssignedUse AssignedUse;

/* The execution part of one procedure. */
typedef struct {
    Sema *sema;
    Block *block; /* where checked statements go */
    Extent *extent;
    int position;
    Construct *constructs;
    StringMap labels;
    VECTOR(LabelUse *) label_uses;
    ExprList assigned_labels; /* as constants */
    VECTOR(AssignedUse *) assigned_uses;
    Block leaves;       /* EXIT and CYCLE statements */
    PointerMap entered; /* constructs that a jump enters */
    Block preamble;     /* what those need before the first statement */
} Body;

/* statements.c */
Block check_procedure_body(Sema *sema, const SyntaxBlock *statements);
Block check_block(Body *body, const SyntaxBlock *statements, int first);
Stmt *add_statement(Body *body, StmtKind kind, SourceRange range);
const Construct *enclosing_construct(const Body *body, StmtKind kind);

/* constructs.c, loops.c, select_case.c */
void check_construct(Body *body, const SyntaxStmt *syntax);
const Expr *enclosing_mask(const Body *body);
Symbol *declare_associate_name(Sema *sema, SyntaxName name, Expr *selector);
void check_select_rank(Body *body, Stmt *stmt, const SyntaxStmt *syntax);
void check_select_type(Body *body, Stmt *stmt, const SyntaxStmt *syntax);
void check_do(Body *body, Stmt *stmt, const SyntaxStmt *syntax);
void check_concurrent(Body *body, Stmt *stmt, const SyntaxStmt *syntax);
LoopControl check_do_control(Body *body, const SyntaxLoopControl *syntax);
void check_cases(Sema *sema, Stmt *select, const SyntaxStmt *syntax);

/* assignments.c */
bool check_assignable(Body *body, const Expr *target);
void check_assignment(Body *body, const SyntaxStmt *syntax);
void check_pointer_assignment(Body *body, const SyntaxStmt *syntax);
void check_nullify(Body *body, const SyntaxStmt *syntax);

/* allocation.c */
void check_allocation(Body *body, const SyntaxStmt *syntax);

/* io_statements.c */
void check_io(Body *body, const SyntaxStmt *syntax);

/* formats.c */
void check_format_text(Sema *sema, const char *text, int64_t length, SourceRange range);

/* labels.c. The slots are filled by resolve_labels, once all labels are known. */
void define_label(Body *body, const SyntaxStmt *syntax);
void use_jump_label(Body *body, int label, SourceRange range, Stmt **slot);
void use_format_label(Body *body, int label, SourceRange range, Expr **slot);
void resolve_labels(Body *body);
const SyntaxStmt *labelled_statement(const Body *body, int label); /* or NULL */
/* From the body's position. A construct is entered only for a label that the GO TO lists. */
bool can_jump_to(const Body *body, int label, bool is_listed);

/* entered_constructs.c: for a jump from `position` to a label in a block that does not hold it. */
bool can_enter(const Extent *block, int position);
/* Where the jump goes if the label ends its own loop as well as inner ones; otherwise NULL. */
Stmt *shared_loop_end(Body *body, const Extent *block, const Stmt *label, int position);
void note_entry(Body *body, const Extent *block, int position);
void flatten_entered_constructs(Body *body, Block *block); /* after resolve_labels */

/* assigned_labels.c */
void check_assign_label(Body *body, const SyntaxStmt *syntax);
void check_assigned_go_to(Body *body, const SyntaxStmt *syntax);
void use_assigned_format(Body *body, const SyntaxExpr *name, Expr **slot);
void complete_assigned_uses(Body *body); /* before resolve_labels */

/* alternate_returns.c */
void declare_alternate_returns(Sema *sema, Procedure *subroutine, int count);
void set_return_index(Body *body, Expr *value); /* if the procedure has one */
void check_alternate_return(Body *body, const SyntaxExpr *syntax);
void check_label_count(Sema *sema, const Expr *call, int count);
Expr *check_branching_call(Sema *sema, const SyntaxStmt *syntax); /* as a selector among its labels */
