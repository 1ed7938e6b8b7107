/* compact: a loop that tests each element of a mask and cannot be vector code, as in PACK or SUM(x, DIM=2, MASK=),
 * spends its time on mispredicted branches. It is cut into strips. Each lists its chosen trips without a branch, then
 * runs them.
 * Preserves: the order of every effect. */
#include "ir/analysis/dependence.h"
#include "ir/rewrite/strips.h"

enum { STRIP_WIDTH = 512, FEWEST_TRIPS = 64, LONGEST_TEST = 12, LONGEST_INNER_LOOP = 32, LARGEST_BODY = 200 };

/* The branch that ends the body, if a trip that does not take it changes nothing. */
static IrOp *masked_part(const IrOp *loop)
{
    const IrOp *yield = loop->regions[0]->last;
    IrOp *branch = yield->previous;
    if (!branch || branch->opcode != OP_IF || branch->flags || branch->regions[1]->first != branch->regions[1]->last ||
        !ir_is_defined_inside(ir_operand(branch, 0), loop))
        return NULL;
    for (int i = 0; i < loop->results.count; i++) {
        const IrValue *next = ir_operand(yield, i);
        if (ir_defined_by(next, OP_IF) != branch ||
            ir_operand(branch->regions[1]->last, next->index) != ir_loop_carried(loop, i))
            return NULL;
        IR_EACH_USE (use, ir_loop_carried(loop, i))
            if (!ir_op_contains(branch, use->user))
                return NULL;
    }
    return branch;
}

static bool holds_only_short_loops(const IrOp *branch)
{
    IR_EACH_NESTED_OP (op, branch->regions[0])
        if (ir_has_trait(op, IR_LOOP) &&
            (op->opcode != OP_DO || constant_trips(op) == UNKNOWN_TRIPS || constant_trips(op) > LONGEST_INNER_LOOP))
            return false;
    return contains_any(branch, IR_LOOP);
}

/* As PACK does. */
static bool stores_at_a_counter(const IrOp *loop)
{
    for (int i = 0; i < loop->results.count; i++)
        IR_EACH_USE (use, ir_loop_carried(loop, i))
            if (use->user->opcode == OP_ELEMENT && is_innermost_loop(loop) && contains_any(loop, IR_WRITES))
                return true;
    return false;
}

/* The tests of a strip run before any of its trips, and those of the chosen trips run again. */
static bool has_fixed_mask(Arena *scratch, IrOp *loop, const IrOp *branch)
{
    Effects effects = effects_of(scratch, loop);
    int length = 0, loads = 0;
    for (const IrOp *op = branch->previous; op; op = op->previous) {
        length += !ir_has_trait(op, IR_DEBUG);
        loads += op->opcode == OP_LOAD;
        if (op->opcode == OP_LOAD ? effects_may_write(&effects, (Location){.base = ir_operand(op, 0),
                                                                           .size = ir_type_size(accessed_type(op))})
                                  : !ir_has_trait(op, IR_PURE | IR_DEBUG) || ir_has_trait(op, IR_MAY_TRAP))
            return false;
    }
    return loads && length <= LONGEST_TEST && !effects.does_io;
}

static void clone_test(IrBuilder *b, const IrOp *branch, IrValue *index, IrMapping *mapping)
{
    ir_map(mapping, ir_loop_index(ir_parent(branch), 0), index);
    for (const IrOp *op = branch->region->first; op != branch; op = op->next)
        ir_clone_op(b, op, mapping);
}

/* Every index is stored, and the next overwrites one that was not chosen. Returns how many were. */
static IrValue *list_chosen(IrBuilder *b, Arena *scratch, const IrOp *branch, const Strips *strips,
                            const LaneVariable *list)
{
    IrMapping mapping = {.arena = scratch};
    IrOp *tests = ir_begin_do(b, strips->first, ir_add(b, strips->first, strips->count), IR_VALUES(ir_index(b, 0)));
    IrValue *count = ir_loop_carried(tests, 0);
    clone_test(b, branch, ir_loop_index(tests, 0), &mapping);
    store_lane(b, list, count, ir_loop_index(tests, 0));
    count = ir_add(b, count, ir_convert(b, ir_mapped(&mapping, ir_operand(branch, 0)), count->type, 0));
    ir_end(b, tests, &count, 1);
    return ir_result(tests);
}

static void emit_strips(Arena *scratch, IrOp *loop, const IrOp *branch)
{
    IrBuilder b = ir_builder_before(loop);
    IrValueList carried = first_carried(scratch, loop);
    Strips strips = begin_strips(&b, loop, STRIP_WIDTH, carried.items, carried.count);
    strips.loop->flags = is_independent(scratch, loop) ? IR_FLAG(INDEPENDENT) : 0;
    LaneVariable list = new_lane_variable(&strips, ir_type(IR_I64));
    IrValue *count = list_chosen(&b, scratch, branch, &strips, &list);

    IrMapping mapping = {.arena = scratch};
    IrOp *chosen = ir_begin_do(&b, ir_index(&b, 0), count, strips.loop->regions[0]->arguments.items + 1, carried.count);
    for (int i = 0; i < carried.count; i++)
        ir_map(&mapping, ir_loop_carried(loop, i), ir_loop_carried(chosen, i));
    clone_test(&b, branch, load_lane(&b, &list, ir_loop_index(chosen, 0)), &mapping);
    ir_clone_ops(&b, branch->regions[0], &mapping);
    for (int i = 0; i < carried.count; i++)
        carried.items[i] =
            ir_mapped(&mapping, ir_operand(branch->regions[0]->last, ir_operand(branch->next, i)->index));
    ir_end(&b, chosen, carried.items, carried.count);
    ir_end(&b, strips.loop, chosen->results.items, carried.count);
    ir_replace_op(loop, strips.loop->results.items);
}

bool compact_trips(Arena *scratch, IrOp *loop)
{
    const IrOp *branch = masked_part(loop);
    int64_t trips = constant_trips(loop);
    if (!branch || loop->flags & IR_FLAG(SLIDING) || (trips != UNKNOWN_TRIPS && trips < FEWEST_TRIPS) ||
        op_count(loop) > LARGEST_BODY || contains_any(loop, IR_CALLS | IR_JUMPS | IR_FREES) ||
        !(holds_only_short_loops(branch) || stores_at_a_counter(loop)) || !has_fixed_mask(scratch, loop, branch))
        return false;
    emit_strips(scratch, loop, branch);
    return true;
}
