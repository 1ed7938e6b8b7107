/* The floating-point flags and modes around a procedure that uses them. */
#include "frontend/irgen/expr/environment.h"
#include "abi/runtime/ieee.h"
#include "frontend/irgen/expr/context.h"

IrValue *begin_environment(Generator *g, IrFunction *function)
{
    static const IrFlags flags[] = {[ENVIRONMENT_ACCESSIBLE] = IR_FLAG(IEEE),
                                    [ENVIRONMENT_CHANGED] = IR_FLAG(FENV),
                                    [ENVIRONMENT_WATCHED] = IR_FLAG(FENV) | IR_FLAG(IEEE),
                                    [ENVIRONMENT_HALTING] = IR_FLAG(FENV) | IR_FLAG(IEEE) | IR_FLAG(HALTS)};
    const Procedure *procedure = g->procedure->procedure;
    function->flags |= flags[procedure->environment] | (g->options->rounding_may_vary ? IR_FLAG(FENV) : 0);
    if (!(function->flags & IR_FLAG(FENV)))
        return NULL;
    FrontendOptions *options = arena_copy(g->arena, g->options, sizeof *options);
    options->float_traps = ~0U; /* a flag tells of a needless operation as a trap would */
    g->options = options;
    bool restores = procedure->kind != PROCEDURE_MAIN && flags[procedure->environment] & IR_FLAG(FENV);
    return restores ? ir_call_runtime(g->b, RUNTIME(situ_ieee_enter), NULL, 0) : NULL;
}

void end_environment(Generator *g, IrValue *callers_status)
{
    if (callers_status)
        ir_call_runtime(g->b, RUNTIME(situ_ieee_leave), &callers_status, 1);
}

void signal_invalid_if(Generator *g, IrValue *condition)
{
    IrOp *invalid = ir_begin_if(g->b, condition);
    invalid->flags |= IR_FLAG(COLD);
    ir_call_runtime(g->b, RUNTIME(situ_ieee_signal_invalid), NULL, 0);
    ir_end(g->b, invalid, NULL, 0);
}

IrValue *are_unordered(Generator *g, IrValue *left, IrValue *right)
{
    IrValue *left_is_nan = ir_binary(g->b, OP_NE, left, left);
    return ir_binary(g->b, OP_OR, left_is_nan, ir_binary(g->b, OP_NE, right, right));
}

void signal_ordered_comparison(Generator *g, IrOpcode comparison, IrValue *left, IrValue *right)
{
    const Procedure *procedure = g->procedure->procedure;
    bool is_ordered = comparison == OP_LT || comparison == OP_LE || comparison == OP_GT || comparison == OP_GE;
    if (is_ordered && ir_is_real(left->type) && procedure && procedure->environment >= ENVIRONMENT_WATCHED)
        signal_invalid_if(g, are_unordered(g, left, right));
}
