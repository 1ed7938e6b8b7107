/* Builds the code that estimates, at run time, how much work a loop holds. */
#include "ir/rewrite/work.h"
#include "abi/runtime/parallel.h"

#include "ir/analysis/cost.h"
#include "ir/fold.h"

enum {
    LITTLE_WORK = 20000,
    GUESSED_TRIPS = 16,
    DEEPEST_BOUND = 8,
    BYTES_PER_UNIT = 4,
    MULTIPLY_ADDS_PER_UNIT = 2,
};

typedef struct {
    IrBuilder *b;
    const IrOp *outermost;
    IrMapping typical; /* values inside it -> what they are in the middle iterations */
} Estimator;

/* NULL if it cannot be computed beforehand. */
static IrValue *typical_value(Estimator *e, IrValue *value, int depth)
{
    if (!ir_is_defined_inside(value, e->outermost) || ir_mapped(&e->typical, value) != value)
        return ir_mapped(&e->typical, value);
    if (value->kind != VALUE_RESULT || !ir_is_integer(value->type) || depth == DEEPEST_BOUND ||
        !can_run_anywhere(value->op))
        return NULL;
    for (int i = 0; i < value->op->operands.count; i++)
        if (!typical_value(e, ir_operand(value->op, i), depth + 1))
            return NULL;
    IrOp *copy = ir_clone_op(e->b, value->op, &e->typical);
    if (ir_has_trait(copy, IR_MAY_OVERFLOW))
        copy->flags |= IR_FLAG(WRAPS);
    return ir_result(copy);
}

static IrValue *typical_or(Estimator *e, IrValue *value, int64_t guess)
{
    return typical_value(e, value, 0) ?: ir_index(e->b, guess);
}

static IrValue *trips_of(Estimator *e, const IrOp *loop)
{
    IrValue *first = loop->opcode == OP_DO ? typical_value(e, ir_do_first(loop), 0) : NULL;
    IrValue *end = first ? typical_value(e, ir_do_end(loop), 0) : NULL;
    if (!end)
        return ir_index(e->b, GUESSED_TRIPS);
    IrValue *trips = ir_not_negative(e->b, ir_wrapping(e->b, OP_SUB, end, first));
    IrValue *half = ir_binary(e->b, OP_DIV, trips, ir_index(e->b, 2));
    ir_map(&e->typical, ir_loop_index(loop, 0), ir_wrapping(e->b, OP_ADD, first, half));
    return trips;
}

static IrValue *matmul_cost(Estimator *e, const IrOp *op)
{
    IrValue *c = typical_value(e, ir_operand(op, 0), 0), *a = typical_value(e, ir_operand(op, 1), 0);
    if (!c || !a)
        return ir_index(e->b, (int64_t)GUESSED_TRIPS * GUESSED_TRIPS * GUESSED_TRIPS);
    IrValue *elements = ir_wrapping(e->b, OP_MUL, ir_ref_extent(e->b, c, 0), ir_ref_extent(e->b, c, 1));
    IrValue *steps = ir_wrapping(e->b, OP_MUL, elements, ir_ref_extent(e->b, a, 1));
    return ir_binary(e->b, OP_DIV, steps, ir_index(e->b, MULTIPLY_ADDS_PER_UNIT));
}

static IrValue *region_cost(Estimator *e, const IrRegion *region);

/* NULL if it has only its fixed cost. */
static IrValue *varying_cost(Estimator *e, const IrOp *op)
{
    if (ir_has_trait(op, IR_LOOP)) {
        IrValue *trips = trips_of(e, op);
        return ir_wrapping(e->b, OP_MUL, trips, region_cost(e, op->regions[0]));
    }
    switch (op->opcode) {
    case OP_IF: {
        IrValue *otherwise = region_cost(e, op->regions[1]);
        return op->flags & IR_FLAG(COLD) ? otherwise
                                         : ir_binary(e->b, OP_MAX, region_cost(e, op->regions[0]), otherwise);
    }
    case OP_SCOPE:
        return region_cost(e, op->regions[0]);
    case OP_COPY:
    case OP_FILL:
        return ir_binary(e->b, OP_DIV, typical_or(e, ir_operand(op, 2), 0), ir_index(e->b, BYTES_PER_UNIT));
    case OP_MATMUL:
        return matmul_cost(e, op);
    default:
        return NULL;
    }
}

static IrValue *region_cost(Estimator *e, const IrRegion *region)
{
    int64_t fixed = 0;
    IrValue *sum = ir_index(e->b, 0);
    IR_EACH_OP (op, region) {
        IrValue *varying = varying_cost(e, op);
        fixed += op_cost(op);
        sum = varying ? ir_wrapping(e->b, OP_ADD, sum, varying) : sum;
    }
    return ir_wrapping(e->b, OP_ADD, sum, ir_index(e->b, fixed));
}

IrValue *estimate_work(IrBuilder *b, const IrOp *op)
{
    Arena scratch = {0};
    IrValue *work = varying_cost(&(Estimator){b, op, {.arena = &scratch}}, op);
    arena_release(&scratch);
    return work;
}

bool is_surely_little(const IrValue *work)
{
    return work->kind == VALUE_INTEGER && work->integer < LITTLE_WORK;
}

IrValue *reaches_threshold(IrBuilder *b, IrValue *work)
{
    static const char name[] = "situ_parallel_threshold";
    IrValue *address =
        ir_find_symbol(b->module, name) ?: ir_global_new(b->module, name, sizeof(int64_t), IR_FLAG(IMPORTED))->address;
    return ir_binary(b, OP_GE, work, ir_load(b, address, ir_type(IR_I64), 0));
}

IrValue *count_chunks(IrBuilder *b, IrValue *work, IrValue *most)
{
    return ir_call_runtime(b, RUNTIME(situ_chunk_count), IR_VALUES(work, most));
}
