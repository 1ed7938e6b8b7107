/* -fcheck=recursion. Each thread has a flag for each procedure that must not be entered while it is running. */
#include "frontend/irgen/stmt/statements.h"

static void set_flag(Generator *g, IrValue *flag, bool value)
{
    ir_store(g->b, ir_integer(g->module, ir_type(IR_I32), value), flag);
}

/* Calls of a pure procedure are moved and merged on the promise that it writes nothing. */
IrValue *begin_recursion_check(Generator *g, const Procedure *procedure)
{
    if (!g->options->check_recursion || procedure->is_recursive || procedure->is_pure ||
        procedure->kind == PROCEDURE_MAIN)
        return NULL;
    IrValue *is_running = ir_global_new(g->module, ir_fresh_name(g->module, "is_running"), sizeof(int32_t),
                                        IR_FLAG(THREAD_LOCAL) | IR_FLAG(INTERNAL))
                              ->address;
    gen_failure_if(g,
                   ir_binary(g->b, OP_NE, ir_load(g->b, is_running, ir_type(IR_I32), 0),
                             ir_integer(g->module, ir_type(IR_I32), 0)),
                   arena_format(g->arena, "'%s' is called while it is running, but is not RECURSIVE", procedure->name),
                   NULL, 0);
    set_flag(g, is_running, true);
    return is_running;
}

void end_recursion_check(Generator *g, IrValue *is_running)
{
    if (is_running)
        set_flag(g, is_running, false);
}
