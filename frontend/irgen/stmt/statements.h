/* Statements, and the jumps between them. */
#pragma once

#include "frontend/irgen/expr/context.h"

void gen_procedure(const Generator *file_generator, const Procedure *procedure);

void gen_block(Generator *g, const Block *block);

void gen_jump(Generator *g, const Stmt *target); /* runs the clean-ups on the way */

void gen_jump_if(Generator *g, IrOpcode comparison, IrValue *selector, int number, const Stmt *target);

/* Runs `body` for each value of an ordinary DO variable, which it defines as a DO statement does. */
void gen_counted_loop(Generator *g, const LoopControl *control, void (*body)(Generator *g, const void *data),
                      const void *data);

Exit *begin_exit(Generator *g);
void end_exit(Generator *g, Exit *exit);
void take_exit(Generator *g, Exit *exit);

void survey_jumps(Generator *g, const Block *block); /* of a procedure's body, before it is generated */
void gen_statement(Generator *g, const Stmt *stmt);
void gen_do(Generator *g, const Stmt *stmt);
void gen_do_concurrent(Generator *g, const Stmt *stmt);
void gen_directive(Generator *g, const struct Directive *directive);
void gen_allocate(Generator *g, const Stmt *stmt);
void gen_deallocate(Generator *g, const Stmt *stmt);

/* STMT_ASSIGN to an array, or a STMT_DEFINED_ASSIGN that is elemental and has a rank. */
void gen_polymorphic_assignment(Generator *g, const Expr *target, const Expr *value);
void gen_array_assignment(Generator *g, const Stmt *stmt);
void gen_where(Generator *g, const Stmt *stmt);
void gen_forall(Generator *g, const Stmt *stmt);

/* ---- recursion.c */

IrValue *begin_recursion_check(Generator *g, const Procedure *procedure); /* the result is for end_recursion_check */
void end_recursion_check(Generator *g, IrValue *is_running);

/* ---- reduce.c */

/* Around a DO CONCURRENT: each scalar of its REDUCE lives in a local. The result is for end_reductions. */
Binding *begin_reductions(Generator *g, const SymbolList *variables);
void end_reductions(Generator *g, const SymbolList *variables, const Binding *originals);

/* Lets the sums and products that have been stored to a real local so far be taken in any order. */
void allow_regrouping(Generator *g, IrValue *local);

/* ---- concurrent.c */

/* The control whose loop should be innermost. */
int innermost_control(const Stmt *loop);
