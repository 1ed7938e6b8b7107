/* The checking of executable statements. Private to frontend/semantics. */
#pragma once

#include "frontend/semantics/declarations/declarations.h"

/* A construct that encloses the statement being checked. */
typedef struct Construct {
    Stmt *stmt;
    const char *name;
    const Expr *mask; /* of a WHERE */
    struct Construct *outer;
} Construct;

/* The statements of one block, nested ones included, by their position in the procedure. */
typedef struct {
    int first, last;
} Extent;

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
} Body;

/* statements.c */
Block check_procedure_body(Sema *sema, const SyntaxBlock *statements);
Block check_block(Body *body, const SyntaxBlock *statements, int first);
Stmt *add_statement(Body *body, StmtKind kind, SourceRange range);
const Construct *enclosing_construct(const Body *body, StmtKind kind);

/* constructs.c, loops.c, select_case.c */
void check_construct(Body *body, const SyntaxStmt *syntax);
const Expr *enclosing_mask(const Body *body);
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
bool can_jump_to(const Body *body, int label);                     /* from the body's position */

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
