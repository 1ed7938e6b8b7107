/* Rearranges a statement before it is planned. Its updates take effect only at the merge store, so whatever can be
 * computed before the first of them is, and single updates wait until the loops are done. Perfectly nested loops become
 * one, whose indices can then go in any order. */
#include "ir/passes/copy/plan/statement.h"
#include "ir/rewrite/simplify/simplify.h"

static void replace_by_body(IrOp *loop)
{
    for (int i = 0; i < loop->results.count; i++)
        ir_replace_uses(ir_loop_carried(loop, i), ir_operand(loop, i));
    replace_with_region(loop, loop->regions[0]);
}

/* A loop with no index only groups the pieces of a constructor. */
static void ungroup(IrOp *merge)
{
    for (IrOp *op = first_chain_op(merge); op != merge;) {
        IrOp *previous = op->previous;
        bool is_group = op->opcode == OP_ARRAY_LOOP && ir_loop_index_count(op) == 0;
        if (is_group)
            replace_by_body(op);
        op = !is_group ? op->next : previous ? previous->next : merge->region->first;
    }
}

static void sink_single_updates(Arena *arena, IrOp *merge)
{
    IrOpList updates = {0};
    for (IrOp *op = first_chain_op(merge); op != merge; op = op->next)
        if (op->opcode == OP_ARRAY_UPDATE)
            VECTOR_PUSH(arena, &updates, op);
    for (int i = 0; i < updates.count; i++) {
        IrOp *update = updates.items[i];
        ir_replace_uses(ir_result(update), ir_operand(update, 0));
        ir_move_op(update, merge->region, merge);
        ir_set_operand(update, 0, ir_operand(merge, 1));
        ir_set_operand(merge, 1, ir_result(update));
    }
}

/* ---- Hoisting */

/* Is all that `op`, a part of `root`, takes from outside `root` known at `place`? */
static bool needs_nothing_after(const IrOp *op, const IrOp *root, const IrOp *place)
{
    for (int i = 0; i < op->operands.count; i++)
        if (!ir_is_defined_inside(ir_operand(op, i), root) && !ir_is_available_at(ir_operand(op, i), place))
            return false;
    for (int r = 0; r < ir_op_table[op->opcode].region_count; r++)
        IR_EACH_OP (inner, op->regions[r])
            if (!needs_nothing_after(inner, root, place))
                return false;
    return true;
}

static bool is_pure_without_traps(const IrOp *op)
{
    return ir_has_trait(op, IR_PURE) && !ir_has_trait(op, IR_MAY_TRAP);
}

static void hoist_invariant_integers(IrOp *chain_op, IrOp *first)
{
    for (int r = 0; !is_update(chain_op) && r < ir_op_table[chain_op->opcode].region_count; r++)
        IR_EACH_OP (op, chain_op->regions[r]) {
            if (is_chain_op(op))
                hoist_invariant_integers(op, first);
            else if (is_pure_without_traps(op) && needs_nothing_after(op, op, first) &&
                     (ir_is_integer(ir_result(op)->type) || ir_result(op)->type.kind == IR_REF) &&
                     !ir_is_real(ir_operand(op, 0)->type))
                ir_move_op(op, first->region, first);
        }
}

static void hoist_before_updates(Arena *arena, IrOp *merge)
{
    IrOp *first = first_chain_op(merge);
    bool order_matters = false;
    for (IrOp *op = first, *next; op != merge; op = next) {
        next = op->next;
        if (is_chain_op(op))
            hoist_invariant_integers(op, first);
        if (op == first && next == merge)
            break;
        Effects effects = effects_of(arena, op);
        bool is_free =
            is_pure_without_traps(op) || (!order_matters && !effects.may_stop && !has_side_effects(&effects));
        if (is_free && !is_chain_op(op) && needs_nothing_after(op, op, first))
            ir_move_op(op, first->region, first);
        else
            order_matters |= effects.may_stop || has_side_effects(&effects);
    }
}

/* ---- Perfect nests */

static bool is_plain_loop(const IrOp *op)
{
    return op->opcode == OP_ARRAY_LOOP && is_chain_op(op) && op->results.count == 1 && !(op->flags & IR_FLAG(ORDERED));
}

static IrOp *perfectly_nested_loop(const IrOp *outer)
{
    IrOp *inner = outer->regions[0]->last->previous;
    if (!is_plain_loop(outer) || !inner || !is_plain_loop(inner))
        return NULL;
    for (int d = 0; d < ir_loop_index_count(inner); d++)
        if (ir_is_defined_inside(ir_operand(inner, d), outer))
            return NULL;
    for (const IrOp *op = inner->previous; op; op = op->previous)
        if (!is_pure_without_traps(op) && op->opcode != OP_ASSUME)
            return NULL;
    return ir_loop_index_count(outer) + ir_loop_index_count(inner) <= IR_MAX_RANK ? inner : NULL;
}

static IrOp *merge_nest(IrOp *outer, IrOp *inner)
{
    IrOp *const loops[] = {inner, outer};
    IrValue *extents[IR_MAX_RANK], *indices[IR_MAX_RANK];
    int rank = 0;
    for (int l = 0; l < COUNT_OF(loops); l++)
        for (int d = 0; d < ir_loop_index_count(loops[l]); d++, rank++) {
            extents[rank] = ir_operand(loops[l], d);
            indices[rank] = ir_loop_index(loops[l], d);
        }
    IrBuilder b = ir_builder_before(outer);
    IrOp *merged = ir_begin_array_loop(&b, extents, rank, IR_VALUES(ir_last_operand(outer)));
    for (int d = 0; d < rank; d++)
        ir_replace_uses(indices[d], ir_loop_index(merged, d));
    ir_replace_uses(ir_loop_carried(inner, 0), ir_loop_carried(merged, 0));
    while (outer->regions[0]->first != inner)
        ir_move_op(outer->regions[0]->first, b.region, b.before);
    ir_splice_ops(&b, inner->regions[0]);
    ir_end(&b, merged, IR_VALUES(ir_operand(inner->regions[0]->last, 0)));
    ir_replace_op(outer, (IrValue *[]){ir_result(merged)});
    return merged;
}

void prepare_statement(Arena *arena, IrOp *merge)
{
    ungroup(merge);
    sink_single_updates(arena, merge);
    hoist_before_updates(arena, merge);
    for (IrOp *op = first_chain_op(merge); op != merge; op = op->next)
        for (IrOp *inner; op->opcode == OP_ARRAY_LOOP && (inner = perfectly_nested_loop(op));)
            op = merge_nest(op, inner);
}
