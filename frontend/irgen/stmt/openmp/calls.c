/* Small pieces that several constructs need: the values of clauses, locks and barriers. */
#include "frontend/irgen/stmt/openmp/openmp.h"

IrValue *is_not_zero(Generator *g, IrValue *answer)
{
    return ir_binary(g->b, OP_NE, answer, ir_index(g->b, 0));
}

IrValue *index_of_clause(Generator *g, const Directive *directive, ClauseKind clause)
{
    const Expr *value = directive->values[clause];
    if (!value)
        return ir_index(g->b, 0);
    if (value->type.category != TYPE_LOGICAL)
        return gen_index(g, value);
    return ir_convert(g->b, gen_condition(g, value), ir_type(IR_I64), 0);
}

/* It has gfortran's name, so that one name is one lock in the whole program. */
IrValue *critical_lock(Generator *g, const char *name)
{
    if (!*name)
        return null_address(g);
    name = arena_format(g->arena, ".gomp_critical_user_%s", name);
    return ir_find_symbol(g->module, name) ?: ir_global_new(g->module, name, sizeof(void *), IR_FLAG(COMMON))->address;
}

void gen_barrier(Generator *g, const Directive *place)
{
    const Directive *team = place->leaf == LEAF_PARALLEL ? NULL : enclosing_leaf(place, LEAF_PARALLEL);
    if (!team || !team->is_cancellable) {
        bool may_be_cancelled = place->is_cancellable && place->leaf != LEAF_PARALLEL;
        if (may_be_cancelled)
            ir_call_runtime(g->b, RUNTIME(situ_omp_barrier_or_cancel), NULL, 0);
        else
            ir_call_runtime(g->b, RUNTIME(situ_omp_barrier), NULL, 0);
        return;
    }
    IrOp *cancelled =
        ir_begin_if(g->b, is_not_zero(g, ir_call_runtime(g->b, RUNTIME(situ_omp_barrier_or_cancel), NULL, 0)));
    take_exit(g, pointer_map_get(&g->procedure->exits, team));
    ir_end(g->b, cancelled, NULL, 0);
}
