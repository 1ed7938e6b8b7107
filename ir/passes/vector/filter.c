/* filter: a loop that measures each element and works only on those that pass, as a loop over pairs of particles does
 * with its cutoff, is cut into strips. Each is measured in vector code, and its chosen trips then run whole, test
 * included. Once nearly all of a strip is chosen, the rest of the procedure runs every trip without measuring.
 * Preserves: the order of every effect. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/dependence.h"
#include "ir/rewrite/bounds_test.h"
#include "ir/rewrite/strips.h"

enum { STRIP_WIDTH = 64, MOST_CHOSEN = 60, FEWEST_TRIPS = 32 };
enum { FEWEST_LOADS = 2, LONGEST_TEST = 80, LARGEST_BODY = 3000, LONGEST_AXIS = 4 };

/* The branches that lead to the work, each the last op in the one before. */
typedef struct {
    IrOpList branches;
    IrOpList ops; /* all that precede them */
} Test;

static bool is_empty(const IrRegion *region)
{
    return region->first == region->last;
}

/* The `if` that ends the region, if one of its sides leaves the trip with nothing changed. */
static IrOp *final_branch(const IrOp *loop, const IrRegion *region)
{
    IrOp *branch = region->last->previous;
    if (!branch || branch->opcode != OP_IF || branch->flags ||
        is_empty(branch->regions[0]) == is_empty(branch->regions[1]))
        return NULL;
    const IrOp *idle = branch->regions[is_empty(branch->regions[1])]->last;
    for (int i = 0; i < loop->results.count; i++) {
        IrValue *next = ir_operand(loop->regions[0]->last, i);
        while (next->kind == VALUE_RESULT && next->op != branch && ir_op_contains(next->op, branch) &&
               next->op->opcode == OP_IF)
            next = ir_operand(next->op->regions[is_empty(next->op->regions[0])]->last, next->index);
        if (ir_defined_by(next, OP_IF) != branch || ir_operand(idle, next->index) != ir_loop_carried(loop, i))
            return NULL;
    }
    return branch;
}

static bool compares_reals(const IrValue *condition)
{
    const IrOp *op = condition->kind == VALUE_RESULT ? condition->op : NULL;
    if (op && op->opcode == OP_XOR)
        return compares_reals(ir_operand(op, 0));
    return op && op->opcode >= OP_LT && op->opcode <= OP_GE && ir_is_real(ir_operand(op, 0)->type);
}

/* Storage of one trip. The test does not need what it stores there, unless it loads that again. */
static bool is_private(const IrOp *loop, IrValue *address)
{
    const IrValue *root = storage_root(address);
    return (ir_defined_by(root, OP_BUFFER_ALLOC) || ir_defined_by(root, OP_LOCAL)) && ir_is_defined_inside(root, loop);
}

static bool fills_private_storage(const IrOp *loop, const IrOp *op)
{
    if (op->opcode == OP_STORE)
        return !op->flags && is_private(loop, ir_operand(op, 1));
    bool gives_address =
        op->opcode == OP_BUFFER_ALLOC || op->opcode == OP_LOCAL || op->opcode == OP_ELEMENT || op->opcode == OP_OFFSET;
    return gives_address && is_private(loop, ir_result(op));
}

static bool find_test(Arena *scratch, const IrOp *loop, Test *test)
{
    int64_t trips = constant_trips(loop);
    if (loop->flags & (IR_FLAG(SLIDING) | IR_FLAG(INDEPENDENT)) || (trips != UNKNOWN_TRIPS && trips < FEWEST_TRIPS))
        return false;
    const IrRegion *region = loop->regions[0];
    for (IrOp *branch; (branch = final_branch(loop, region)); region = branch->regions[is_empty(branch->regions[0])]) {
        for (IrOp *op = region->first; op != branch; op = op->next)
            if (!ir_has_trait(op, IR_DEBUG) && !fills_private_storage(loop, op))
                VECTOR_PUSH(scratch, &test->ops, op);
        VECTOR_PUSH(scratch, &test->branches, branch);
        if (compares_reals(ir_operand(branch, 0)))
            return test->ops.count <= LONGEST_TEST && op_count(loop) <= LARGEST_BODY;
    }
    return false;
}

/* First the loops over a particle's coordinates are written out, so that the test is straight code. */
bool unroll_tests(Arena *scratch, IrOp *loop)
{
    Test test = {0};
    IrOpList short_loops = {0};
    if (!find_test(scratch, loop, &test))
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

static bool uses_carried(const IrOp *op, const IrOp *loop)
{
    for (int i = 0; i < op->operands.count; i++)
        if (ir_operand(op, i)->kind == VALUE_ARGUMENT && ir_operand(op, i)->region->parent == loop &&
            ir_operand(op, i)->index)
            return true;
    return false;
}

/* The test runs early, and whatever the branches say. So it must read nothing that the loop writes, and loads that the
 * program might not have reached go in `doubtful`. */
static bool can_run_early(Arena *scratch, IrOp *loop, const Test *test, IrOpList *doubtful)
{
    Effects effects = effects_of(scratch, loop);
    bool may_end_early = effects.jumps || effects.may_stop || contains_any(loop, IR_JUMPS);
    int loads = 0;
    for (int i = 0; i < test->ops.count; i++) {
        IrOp *op = test->ops.items[i], *element = accessed_element(op);
        for (int j = 0; j < op->operands.count; j++)
            if (ir_is_address(ir_operand(op, j)->type) && is_private(loop, ir_operand(op, j)))
                return false;
        if (op->opcode != OP_LOAD) {
            if (!ir_has_trait(op, IR_PURE) || (ir_has_trait(op, IR_MAY_TRAP) && !ir_is_real(ir_result(op)->type)) ||
                uses_carried(op, loop))
                return false;
            continue;
        }
        Location read = {.base = ir_operand(op, 0), .size = ir_type_size(accessed_type(op))};
        if (op->flags || uses_carried(op, loop) || effects_may_write(&effects, read))
            return false;
        loads += ir_is_defined_inside(read.base, loop) && ir_is_real(accessed_type(op));
        if ((!may_end_early && ir_parent(op) == loop) ||
            (element ? is_within_bounds(element) : room_at(read.base) >= read.size))
            continue;
        if (!element || !can_test_bounds(loop, element))
            return false;
        VECTOR_PUSH(scratch, doubtful, element);
    }
    for (int i = 0; i < test->branches.count; i++)
        if (uses_carried(test->branches.items[i], loop))
            return false;
    return loads >= FEWEST_LOADS && !effects.does_io && !effects.moves_ownership;
}

/* A bit for each trip of the strip. */
static IrValue *measure_strip(IrBuilder *b, Arena *scratch, const IrOp *loop, const Test *test, const Strips *strips)
{
    IrMapping mapping = {.arena = scratch};
    IrValue *index, *passes = ir_bool(b, true);
    IrOp *lanes = begin_lanes(b, strips, IR_VALUES(ir_index(b, 0)), &index);
    ir_map(&mapping, ir_loop_index(loop, 0), index);
    for (int i = 0; i < test->ops.count; i++)
        ir_clone_op(b, test->ops.items[i], &mapping);
    for (int i = test->branches.count - 1; i >= 0; i--) {
        const IrOp *branch = test->branches.items[i];
        IrValue *condition = ir_mapped(&mapping, ir_operand(branch, 0));
        passes =
            ir_select(b, is_empty(branch->regions[0]) ? ir_not(b, condition) : condition, passes, ir_bool(b, false));
    }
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
    carried = clone_trip(b, loop, &(IrMapping){.arena = scratch}, index, chosen->regions[0]->arguments.items + 1);
    VECTOR_PUSH(scratch, &carried,
                ir_binary(b, OP_AND, left, ir_binary_with(b, OP_ADD, left, ir_index(b, -1), IR_FLAG(WRAPS))));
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
    IrValue *flag = ir_local(&b, sizeof(int64_t), 0);
    ir_store(&b, ir_index(&b, 1), flag);
    return flag;
}

static void emit_filter(Arena *scratch, IrOp *loop, const Test *test, const IrOpList *doubtful)
{
    IrValue *is_sparse = new_flag(loop);
    IrBuilder b = ir_builder_before(loop);
    IrValue *is_safe = ir_bool(&b, true), *zero = ir_index(&b, 0);
    for (int i = 0; i < doubtful->count; i++)
        is_safe = ir_binary(&b, OP_AND, is_safe, test_bounds(&b, loop, doubtful->items[i]));
    IrValueList carried = first_carried(scratch, loop);
    Strips strips = begin_strips(&b, loop, STRIP_WIDTH, carried.items, carried.count);
    strips.loop->flags = 0;
    IrValue *pays = ir_binary(&b, OP_NE, ir_load(&b, is_sparse, zero->type, 0), zero),
            *width = ir_index(&b, STRIP_WIDTH);
    IrOp *choice = ir_begin_if(&b, ir_binary(&b, OP_AND, is_safe, pays));
    IrValue *bits = measure_strip(&b, scratch, loop, test, &strips);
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
    Test test = {0};
    IrOpList doubtful = {0};
    if (!find_test(scratch, loop, &test) || !has_scalar_work(VECTOR_LAST(&test.branches)) ||
        !can_run_early(scratch, loop, &test, &doubtful))
        return false;
    emit_filter(scratch, loop, &test, &doubtful);
    return true;
}
