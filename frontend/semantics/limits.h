/* Refuses valid Fortran that code cannot be generated for. Private to frontend/semantics. */
#pragma once

#include "frontend/semantics/check.h"

void check_initial_sizes(Sema *sema); /* of the current scope, once it is finished */
void check_forall_rank(Sema *sema, const Stmt *forall);
void check_conventions(Sema *sema); /* of all the file's calls and procedures */
