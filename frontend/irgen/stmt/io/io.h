/* Input, output and STOP, as calls to the runtime's bridge. */
#pragma once

#include "frontend/irgen/expr/generator.h"

void gen_io_statement(Generator *g, const IoStatement *io);
void gen_stop(Generator *g, const Stmt *stmt);

/* Defines C's `main`, which starts the runtime and calls the main program. */
void gen_entry_point(Generator *g, IrFunction *main_program);
