/* filter: a loop that measures each element and works only on those that pass, as a loop over pairs of particles does
 * with its cutoff, is cut into strips. Each is measured in vector code, and its chosen trips then run whole, test
 * included. Once nearly all of a strip is chosen, the rest of the procedure runs every trip without measuring.
 * Preserves: the order of every effect. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/positions.h"
#include "ir/passes/vector/mask_test.h"
#include "ir/rewrite/bounds_test.h"
#include "ir/rewrite/slots.h"
#include "ir/rewrite/strips.h"

enum { STRIP_WIDTH = 64, MOST_CHOSEN = 60, FEWEST_TRIPS = 32 };
enum { FEWEST_LOADS = 2, LONGEST_TEST = 80, LARGEST_BODY = 3000, LONGEST_AXIS = 4 };

static bool compares_reals(const IrValue *condition)
{
    const IrOp *op = condition->kind == VALUE_RESULT ? condition->op : NULL;
    if (op && op->opcode == OP_XOR)
        return compares_reals(ir_operand(op, 0));
    return op && ir_has_trait(op, IR_COMPARES) && op->opcode != OP_EQ && op->opcode != OP_NE &&
           ir_is_real(ir_operand(op, 0)->type);
}

static bool find_test(Arena *scratch, MaskTest *test)
{
    const IrOp *loop = test->loop;
    if (loop->flags & (IR_FLAG(SLIDING) | IR_FLAG(INDEPENDENT)) || has_fewer_trips(loop, FEWEST_TRIPS))
        return false;
    while (extend_test(scratch, test))
        if (compares_reals(ir_operand(VECTOR_LAST(&test->branches), 0)))
            return test->ops.count <= LONGEST_TEST && op_count(loop) <= LARGEST_BODY;
    return false;
}

/* First the loops over a particle's coordinates are written out, so that the test is straight code. */
bool unroll_tests(Arena *scratch, IrOp *loop)
{
    MaskTest test = {.loop = loop};
    IrOpList short_loops = {0};
    if (!find_test(scratch, &test))
        return false;
    bool has_axes = false;
    for (int i = 0; i < test.ops.count; i++)
        has_axes |= test.ops.items[i]->opcode == OP_DO;
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (has_axes && op->opcode == OP_DO && is_innermost_loop(op) && constant_trips(op) > 0 &&
            constant_trips(op) <= LONGEST_AXIS)
            VECTOR_PUSH(scratch, &short_loops, op);
    for (int i = 0; i < short_loops.count; i++)
        unroll_loop(short_loops.items[i]);
    return short_loops.count;
}

/* The test runs whatever the branches say, so it may load what the program would not. */
typedef struct {
    IrOpList elements; /* whose bounds must be tested */
    bool needs_a_trip; /* it reads a fixed place behind the first branch, which some trip must be seen to pass */
} Doubts;

/* The first branch of the test alone, such as `j /= i`. It has no branches if it reads an array. */
static MaskTest first_stage(Arena *scratch, const MaskTest *test)
{
    MaskTest stage = {.loop = test->loop};
    extend_test(scratch, &stage);
    for (int i = 0; i < stage.ops.count; i++)
        if (stage.ops.items[i]->opcode == OP_LOAD && ir_has_operand_inside(stage.ops.items[i], test->loop))
            stage.branches.count = 0;
    return stage;
}

static bool can_run_early(Arena *scratch, const MaskTest *test, Doubts *doubts)
{
    IrOp *loop = test->loop;
    Effects effects = effects_of(scratch, loop);
    bool may_end_early = effects.may_stop || contains_any(loop, IR_JUMPS);
    if (!is_fixed_in_advance(test, &effects))
        return false;
    int loads = 0;
    for (int i = 0; i < test->ops.count; i++) {
        IrOp *op = test->ops.items[i], *element = accessed_element(op);
        if (ir_has_trait(op, IR_MAY_TRAP) && !ir_is_real(ir_result(op)->type))
            return false;
        if (op->opcode != OP_LOAD)
            continue;
        bool moves = ir_is_defined_inside(ir_operand(op, 0), loop);
        loads += moves && ir_is_real(accessed_type(op));
        if ((!(may_end_early && moves) && ir_parent(op) == loop) || room_at(ir_operand(op, 0)) >= ir_access_size(op))
            continue;
        if (element && can_test_bounds(loop, element))
            VECTOR_PUSH(scratch, &doubts->elements, element);
        else if (!moves && ir_parent(op) == test->branches.items[0] && first_stage(scratch, test).branches.count)
            doubts->needs_a_trip = true;
        else
            return false;
    }
    return loads >= FEWEST_LOADS;
}

/* A bit for each trip of the strip. */
static IrValue *measure_strip(IrBuilder *b, Arena *scratch, const MaskTest *test, const Strips *strips)
{
    IrValue *index;
    IrOp *lanes = begin_lanes(b, strips, IR_VALUES(ir_index(b, 0)), &index);
    IrValue *passes = clone_test(b, scratch, test, index);
    IrValue *bit = ir_binary(b, OP_SHL, ir_convert(b, passes, index->type, 0), ir_loop_index(lanes, 0));
    ir_end(b, lanes, IR_VALUES(ir_binary(b, OP_OR, ir_loop_carried(lanes, 0), bit)));
    return ir_result(lanes);
}

static IrValueList run_chosen(IrBuilder *b, Arena *scratch, const IrOp *loop, const Strips *strips, IrValue *bits)
{
    IrValueList carried = {0};
    for (int i = 0; i < loop->results.count; i++)
        VECTOR_PUSH(scratch, &carried, ir_loop_carried(strips->loop, i));
    VECTOR_PUSH(scratch, &carried, bits);
    IrOp *chosen = ir_begin_do(b, ir_index(b, 0), ir_math(b, "popcount", &bits, 1), carried.items, carried.count);
    IrValue *left = ir_loop_carried(chosen, loop->results.count);
    IrValue *index = ir_add(b, strips->first, ir_math(b, "trailing_zeros", &left, 1));
    carried = clone_trip(b, loop, &(IrMapping){.arena = scratch}, index, ir_all_carried(chosen).items);
    VECTOR_PUSH(scratch, &carried, ir_binary(b, OP_AND, left, ir_wrapping(b, OP_ADD, left, ir_index(b, -1))));
    ir_end(b, chosen, carried.items, carried.count);
    return chosen->results;
}

/* Threads that share a loop outside must not share the flag. */
static IrValue *new_flag(IrOp *loop)
{
    IrOp *outermost = loop;
    while (ir_parent(outermost) && !(ir_parent(outermost)->flags & IR_FLAG(INDEPENDENT)))
        outermost = ir_parent(outermost);
    IrBuilder b = ir_builder_before(outermost);
    return new_counter(&b, ir_index(&b, 1));
}

/* A trip that fails the first branch does nothing, so the program reaches the strip's second trip if it needs to. */
static IrValue *passes_first_stage(IrBuilder *b, Arena *scratch, const MaskTest *test, const Strips *strips)
{
    MaskTest stage = first_stage(scratch, test);
    IrValue *has_second = ir_binary(b, OP_GT, strips->count, ir_index(b, 1));
    IrValue *second = ir_add(b, strips->first, ir_convert(b, has_second, strips->first->type, 0));
    IrValue *at_first = clone_test(b, scratch, &stage, strips->first);
    return ir_binary(b, OP_OR, at_first, clone_test(b, scratch, &stage, second));
}

static void emit_filter(Arena *scratch, IrOp *loop, const MaskTest *test, const Doubts *doubts)
{
    IrValue *is_sparse = new_flag(loop);
    IrBuilder b = ir_builder_before(loop);
    IrValue *is_safe = ir_bool(&b, true), *zero = ir_index(&b, 0);
    for (int i = 0; i < doubts->elements.count; i++)
        is_safe = ir_binary(&b, OP_AND, is_safe, test_bounds(&b, loop, doubts->elements.items[i]));
    IrValueList carried = first_carried(scratch, loop);
    Strips strips = begin_strips(&b, loop, STRIP_WIDTH, carried.items, carried.count);
    strips.loop->flags = 0;
    if (doubts->needs_a_trip)
        is_safe = ir_binary(&b, OP_AND, is_safe, passes_first_stage(&b, scratch, test, &strips));
    IrValue *pays = ir_binary(&b, OP_NE, load_counter(&b, is_sparse), zero), *width = ir_index(&b, STRIP_WIDTH);
    IrOp *choice = ir_begin_if(&b, ir_binary(&b, OP_AND, is_safe, pays));
    IrValue *bits = measure_strip(&b, scratch, test, &strips);
    IrValue *are_few = ir_binary(&b, OP_LT, ir_math(&b, "popcount", &bits, 1), ir_index(&b, MOST_CHOSEN));
    ir_store(&b, ir_convert(&b, are_few, zero->type, 0), is_sparse);
    ir_else(&b, choice, &bits, 1);
    ir_end(&b, choice, IR_VALUES(ir_binary(&b, OP_LSHR, ir_index(&b, -1), ir_sub(&b, width, strips.count))));
    ir_end(&b, strips.loop, run_chosen(&b, scratch, loop, &strips, ir_result(choice)).items, carried.count);
    ir_replace_op(loop, strips.loop->results.items);
}

/* LLVM makes masked vector code of a loop that only adds up. */
static bool has_scalar_work(const IrOp *branch)
{
    return contains_any(branch, IR_WRITES | IR_CALLS | IR_JUMPS | IR_LOOP);
}

bool filter_trips(Arena *scratch, IrOp *loop)
{
    MaskTest test = {.loop = loop};
    Doubts doubts = {0};
    if (!find_test(scratch, &test) || !has_scalar_work(VECTOR_LAST(&test.branches)) ||
        !can_run_early(scratch, &test, &doubts))
        return false;
    emit_filter(scratch, loop, &test, &doubts);
    return true;
}
