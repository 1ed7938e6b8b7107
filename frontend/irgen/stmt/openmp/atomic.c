/* ATOMIC: the operands are evaluated once, and the variable is replaced until no other thread has come between. */
#include "frontend/irgen/stmt/openmp/openmp.h"

static void evaluate_once(Generator *g, const Expr *operand)
{
    substitute(g, operand, (Value){.scalar = gen_scalar(g, operand)});
}

static void gen_update(Generator *g, const Atomic *atomic, IrValue *variable, Value old, Value new, IrValue *size)
{
    Exit *done = begin_exit(g);
    IrOp *attempts = ir_begin_loop(g->b, NULL, 0);
    if (atomic->old_value)
        substitute(g, atomic->old_value, old);
    construct_value(g, new, (Value){.scalar = gen_scalar(g, atomic->value)}, atomic->variable->type);
    IrValue *answer =
        ir_call_runtime(g->b, RUNTIME(situ_omp_atomic_replace), IR_VALUES(variable, old.address, new.address, size));
    IrOp *is_replaced = ir_begin_if(g->b, is_not_zero(g, answer));
    take_exit(g, done);
    ir_end(g->b, is_replaced, NULL, 0);
    ir_end(g->b, attempts, NULL, 0);
    end_exit(g, done);
}

void gen_atomic(Generator *g, const Atomic *atomic)
{
    for (int i = 0; i < atomic->operands.count; i++)
        evaluate_once(g, atomic->operands.items[i]);
    if (atomic->value && !atomic->old_value)
        evaluate_once(g, atomic->value);
    int64_t bytes = type_size(atomic->variable->type);
    IrValue *variable = gen_value(g, atomic->variable).address, *size = ir_index(g->b, bytes);
    Value old = {.address = ir_local(g->b, bytes, 0)}, new = {.address = ir_local(g->b, bytes, 0)};
    ir_call_runtime(g->b, RUNTIME(situ_omp_atomic_read), IR_VALUES(variable, old.address, size));
    if (atomic->value)
        gen_update(g, atomic, variable, old, new, size);
    if (atomic->capture) {
        substitute(g, atomic->captured, atomic->captures_old_value ? old : new);
        gen_statement(g, atomic->capture);
    }
}
