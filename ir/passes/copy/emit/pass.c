/* array-value-copy: turns array statements into `do` loops that read and write memory, with as little storage as can be
 * proved safe. For each statement, conflict.c finds the reads that updates may disturb, plan.c climbs the rungs, and
 * emit.c carries out the plan. A remark records the rung.
 * Requires: verified array statements.  Leaves: no array value and no array_loop. */
#include "ir/passes/copy/emit/emit.h"

#include "ir/fold.h"

/* Nothing writes an array between its load and a fetch, so the fetch may read it where it stands. */
static void lower_fetch(IrOp *fetch)
{
    IrBuilder b = ir_builder_before(fetch);
    IrValue *positions[IR_MAX_RANK];
    ir_positions(fetch, positions);
    IrValue *element = ir_element(&b, array_value_ref(ir_operand(fetch, 0)), positions);
    IrValue *address = ir_offset(&b, element, ir_index(&b, fetch->immediate));
    ir_replace_op(fetch, (IrValue *[]){ir_load(&b, address, ir_result(fetch)->type, fetch->flags & IR_FLAG(VOLATILE))});
}

/* Iterations that may run in any order do not share the elements that they write, but may share other storage. */
static bool has_independent_iterations(Arena *arena, IrOp *loop)
{
    if (loop->flags & IR_FLAG(ORDERED))
        return false;
    Effects effects = effects_of(arena, loop);
    for (int i = 0; i < effects.accesses.count; i++) {
        Access *access = &effects.accesses.items[i];
        if (access->is_write && is_update(access->op))
            return false;
        access->is_write &= !access->ref;
    }
    return !has_side_effects(&effects);
}

static bool is_part_of_larger_loop(const IrOp *loop)
{
    const IrOp *outer = ir_parent(loop);
    return outer && outer->source == loop->source;
}

/* A loop that carries no array value. */
static void lower_plain_loop(Arena *arena, IrOp *loop)
{
    IrBuilder b = ir_builder_before(loop);
    const IrRegion *body = loop->regions[0];
    int rank = ir_loop_index_count(loop), count = loop->results.count;
    IrFlags flags = has_independent_iterations(arena, loop) ? IR_FLAG(INDEPENDENT) : 0;
    if (!is_part_of_larger_loop(loop))
        ir_remark(&b, rung_name(RUNG_IN_PLACE), "each element is used as soon as it is computed");
    IrOp **nest = ARENA_ARRAY(arena, IrOp *, rank + 1);
    IrValue **carried = ARENA_ARRAY(arena, IrValue *, count + 1);
    for (int i = 0; i < count; i++)
        carried[i] = ir_operand(loop, rank + i);
    for (int d = rank - 1; d >= 0; d--) {
        nest[d] = ir_begin_do(&b, ir_index(&b, 0), ir_operand(loop, d), carried, count);
        nest[d]->flags |= flags | (loop->flags & IR_FLAG(COLD));
        ir_replace_uses(ir_loop_index(loop, d), ir_loop_index(nest[d], 0));
        for (int i = 0; i < count; i++)
            carried[i] = ir_loop_carried(nest[d], i);
    }
    for (int i = 0; i < count; i++)
        ir_replace_uses(ir_loop_carried(loop, i), carried[i]);
    ir_splice_ops(&b, loop->regions[0]);
    for (int i = 0; i < count; i++)
        carried[i] = ir_operand(body->last, i);
    for (int d = 0; d < rank; d++) {
        ir_end(&b, nest[d], carried, count);
        for (int i = 0; i < count; i++)
            carried[i] = nest[d]->results.items[i];
    }
    for (int i = 0; i < count; i++)
        ir_replace_uses(loop->results.items[i], carried[i]);
    ir_erase_op(loop);
}

static void add_remark(Analysis *analysis, const Plan *plan, const IrPassOptions *options)
{
    IrBuilder b = ir_builder_before(analysis->statement->first);
    b.source = analysis->statement->merge->source;
    const char *reason = options->explain ? plan_reason(analysis, plan, options->temporaries) : NULL;
    ir_remark(&b, rung_name(reported_rung(plan)), reason ? arena_format(b.module->arena, "%s", reason) : NULL);
}

static void lower_statement(IrOp *merge, const IrPassOptions *options)
{
    Arena arena = {0};
    prepare_statement(&arena, merge);
    const Statement *statement = statement_new(&arena, merge);
    Analysis *analysis = analysis_new(statement);
    const Plan *plan = plan_statement(analysis, options);
    add_remark(analysis, plan, options);
    analysis_free(analysis);
    if (options->temporaries == TEMPORARIES_MINIMAL && analysis->conflicts.count == 0)
        release_early(statement);
    rewrite_statement(statement, plan, options);
    arena_release(&arena);
}

/* A chain loses its merge store when that turns out to be unreachable. Its loops may still have to run. */
static void finish_abandoned_chain(IrOp *op)
{
    for (int i = 0; i < op->results.count; i++) {
        IrValue *array = op->results.items[i];
        if (array->type.kind != IR_ARRAY || array->uses)
            continue;
        IrValue *loaded = array;
        while (loaded->kind == VALUE_RESULT && loaded->op->region == op->region && is_chain_op(loaded->op))
            loaded = chain_input(loaded);
        IrBuilder b = ir_builder_after(op);
        if (ir_defined_by(loaded, OP_ARRAY_LOAD) && loaded->op->region == op->region)
            ir_build(&b, OP_ARRAY_MERGE_STORE, IR_VALUES(loaded, array, ir_operand(loaded->op, 0)));
    }
}

static void lower_function(const IrFunction *function, const IrPassOptions *options)
{
    Arena arena = {0};
    IrOpList ops = ir_collect_ops(&arena, function->body);
    for (int i = 0; i < ops.count; i++) {
        if (ops.items[i]->opcode == OP_ARRAY_FETCH)
            lower_fetch(ops.items[i]);
        else if (is_chain_op(ops.items[i]))
            finish_abandoned_chain(ops.items[i]);
    }
    /* A statement inside another has its merge store first, and is plain loops by the time the other is planned. */
    ops = ir_collect_ops(&arena, function->body);
    for (int i = 0; i < ops.count; i++)
        if (ops.items[i]->opcode == OP_ARRAY_LOOP && !is_chain_op(ops.items[i]))
            lower_plain_loop(&arena, ops.items[i]);
    for (int i = 0; i < ops.count; i++)
        if (ops.items[i]->opcode == OP_ARRAY_MERGE_STORE)
            lower_statement(ops.items[i], options);
    ops = ir_collect_ops(&arena, function->body);
    for (int i = 0; i < ops.count; i++)
        if (ops.items[i]->opcode == OP_ARRAY_LOAD)
            ir_erase_op(ops.items[i]);
    arena_release(&arena);
}

void run_array_value_copy(IrModule *module, const IrPassOptions *options)
{
    summarize_effects(module);
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i]->body)
            lower_function(module->functions.items[i], options);
}
