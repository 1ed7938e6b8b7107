/* compact: a loop that tests each element of a mask and cannot be vector code, as in PACK or SUM(x, DIM=2, MASK=),
 * spends its time on mispredicted branches. It is cut into strips. Each lists its chosen trips without a branch, then
 * runs them.
 * Preserves: the order of every effect. */
#include "ir/analysis/dependence.h"
#include "ir/passes/vector/mask_test.h"
#include "ir/rewrite/strips.h"

enum { STRIP_WIDTH = 512, FEWEST_TRIPS = 64, LONGEST_TEST = 12, LONGEST_INNER_LOOP = 32, LARGEST_BODY = 200 };

static bool holds_only_short_loops(const IrOp *branch)
{
    IR_EACH_NESTED_OP (op, working_side(branch))
        if (ir_has_trait(op, IR_LOOP) && (op->opcode != OP_DO || !has_fewer_trips(op, 1 + LONGEST_INNER_LOOP)))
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

/* The tests of the chosen trips run twice. */
static bool is_cheap_mask(const MaskTest *test)
{
    int loads = 0;
    for (int i = 0; i < test->ops.count; i++) {
        if (ir_has_trait(test->ops.items[i], IR_MAY_TRAP))
            return false;
        loads += test->ops.items[i]->opcode == OP_LOAD;
    }
    return loads && test->ops.count <= LONGEST_TEST &&
           ir_is_defined_inside(ir_operand(test->branches.items[0], 0), test->loop);
}

/* Every index is stored, and the next overwrites one that was not chosen. Returns how many were. */
static IrValue *list_chosen(IrBuilder *b, Arena *scratch, const MaskTest *test, const Strips *strips,
                            const LaneVariable *list)
{
    IrOp *tests = ir_begin_do(b, strips->first, ir_add(b, strips->first, strips->count), IR_VALUES(ir_index(b, 0)));
    IrValue *count = ir_loop_carried(tests, 0);
    IrValue *passes = clone_test(b, scratch, test, ir_loop_index(tests, 0));
    store_lane(b, list, count, ir_loop_index(tests, 0));
    count = ir_add(b, count, ir_convert(b, passes, count->type, 0));
    ir_end(b, tests, &count, 1);
    return ir_result(tests);
}

static void emit_strips(Arena *scratch, const MaskTest *test)
{
    IrOp *loop = test->loop, *branch = test->branches.items[0];
    IrBuilder b = ir_builder_before(loop);
    IrValueList carried = first_carried(scratch, loop);
    Strips strips = begin_strips(&b, loop, STRIP_WIDTH, carried.items, carried.count);
    strips.loop->flags = is_independent(scratch, loop) ? IR_FLAG(INDEPENDENT) : 0;
    LaneVariable list = new_lane_variable(&strips, ir_type(IR_I64));
    IrValue *count = list_chosen(&b, scratch, test, &strips, &list);

    ir_set_operand(branch, 0, ir_bool(&b, working_side(branch) == branch->regions[0]));
    IrOp *chosen = ir_begin_do(&b, ir_index(&b, 0), count, ir_all_carried(strips.loop).items, carried.count);
    IrValue *index = load_lane(&b, &list, ir_loop_index(chosen, 0));
    carried = clone_trip(&b, loop, &(IrMapping){.arena = scratch}, index, ir_all_carried(chosen).items);
    ir_end(&b, chosen, carried.items, carried.count);
    ir_end(&b, strips.loop, chosen->results.items, carried.count);
    ir_replace_op(loop, strips.loop->results.items);
}

bool compact_trips(Arena *scratch, IrOp *loop)
{
    MaskTest test = {.loop = loop};
    if (!extend_test(scratch, &test) || loop->flags & IR_FLAG(SLIDING) || has_fewer_trips(loop, FEWEST_TRIPS) ||
        op_count(loop) > LARGEST_BODY || contains_any(loop, IR_CALLS | IR_JUMPS | IR_FREES) ||
        !(holds_only_short_loops(test.branches.items[0]) || stores_at_a_counter(loop)) || !is_cheap_mask(&test))
        return false;
    Effects effects = effects_of(scratch, loop);
    if (!is_fixed_in_advance(&test, &effects))
        return false;
    emit_strips(scratch, &test);
    return true;
}
