/* Where OpenMP meets the rest of semantic analysis. */
#pragma once

#include "frontend/semantics/statements/statements.h"

/* Checks the directive at `index` and what it governs. Returns the index of the last statement that belongs to it. */
int check_directive(Body *body, const SyntaxBlock *statements, int index);

/* Reports an EXIT, CYCLE or RETURN that leaves a construct of OpenMP. For RETURN, `target` is NULL. */
void check_stays_in_directive(const Body *body, const Construct *target, bool is_cycle, SourceRange range);

void collect_declarative(Sema *sema, const SyntaxStmt *stmt);
void finish_threadprivate(Sema *sema, Symbol *symbol, bool can_be_saved);

/* For the rules by which variables are shared. Outside all constructs, these do nothing. */
void note_use_in_region(Sema *sema, Symbol *symbol);
void note_loop_variable(Sema *sema, Symbol *variable);
