/* The loops, shuffles, loads and stores of vectors of pairs. */
#include "lower/vector/pairs.h"

#include "ir/builder.h"

#include <stdlib.h>

enum { AVX2_BYTES = 32, MOST_LANES = 64 / sizeof(float) };

bool may_run_in_pairs(const Lowering *l, const IrOp *loop)
{
    return l->passes->optimization_level >= 2 && l->has_avx2 && !l->traps && !loop->results.count &&
           (loop->flags & (IR_FLAG(INDEPENDENT) | IR_FLAG(COLD))) == IR_FLAG(INDEPENDENT);
}

bool serves_addresses(const IrOp *op)
{
    bool counts = (ir_has_trait(op, IR_MAY_OVERFLOW) || op->opcode == OP_CONVERT) &&
                  ir_is_integer(ir_result(op)->type) && ir_is_integer(ir_operand(op, 0)->type);
    return counts || op->opcode == OP_ELEMENT;
}

static LLVMValueRef shuffle(const Pairs *p, LLVMValueRef first, LLVMValueRef second, const int *sources)
{
    LLVMValueRef mask[MOST_LANES];
    for (int i = 0; i < p->lanes; i++)
        mask[i] = LLVMConstInt(p->l->i32, (uint64_t)sources[i], false);
    return LLVMBuildShuffleVector(p->l->builder, first, second, LLVMConstVector(mask, (unsigned)p->lanes), "");
}

LLVMValueRef mix_lanes(const Pairs *p, LLVMValueRef even, int even_side, LLVMValueRef odd, int odd_side)
{
    int sources[MOST_LANES] = {0};
    for (int i = 0; i < p->lanes; i++)
        sources[i] = (i & ~1) + (i & 1 ? p->lanes + odd_side : even_side);
    return shuffle(p, even, odd, sources);
}

static LLVMTypeRef vector_type(const Pairs *p, int lanes)
{
    return LLVMVectorType(part_type(p->l, p->real_type, 0), (unsigned)lanes);
}

LLVMValueRef repeat_pair(const Pairs *p, LLVMValueRef even, LLVMValueRef odd)
{
    LLVMValueRef vector = LLVMGetPoison(vector_type(p, p->lanes));
    for (int i = 0; i < p->lanes; i++)
        vector = LLVMBuildInsertElement(p->l->builder, vector, i & 1 ? odd : even, index_constant(p->l, i), "");
    return vector;
}

static LLVMValueRef lowest_address(const Pairs *p, LLVMValueRef address, int step)
{
    return field_address(p->l, address, step < 0 ? step * ir_type_size(p->real_type) * (p->lanes / 2 - 1) : 0);
}

static LLVMValueRef in_order_of_trips(const Pairs *p, LLVMValueRef vector, int step)
{
    int sources[MOST_LANES] = {0};
    for (int i = 0; i < p->lanes; i++)
        sources[i] = (step < 0 ? p->lanes / 2 - 1 - i / 2 : i / 2) * abs(step) + (abs(step) == 2 && i & 1);
    return shuffle(p, vector, vector, sources);
}

static LLVMValueRef aligned_as_a_real(const Pairs *p, LLVMValueRef access)
{
    LLVMSetAlignment(access, (unsigned)ir_type_size(p->real_type));
    return access;
}

LLVMValueRef load_pairs(const Pairs *p, LLVMValueRef address, int step)
{
    LLVMTypeRef type = vector_type(p, p->lanes / 2 * abs(step));
    LLVMValueRef vector = LLVMBuildLoad2(p->l->builder, type, lowest_address(p, address, step), "");
    return in_order_of_trips(p, aligned_as_a_real(p, vector), step);
}

void store_pairs(const Pairs *p, LLVMValueRef vector, LLVMValueRef address, int step)
{
    aligned_as_a_real(
        p, LLVMBuildStore(p->l->builder, in_order_of_trips(p, vector, step), lowest_address(p, address, step)));
}

/* The range is a whole number of vectors. */
static void lower_vectors(Pairs *p, LLVMValueRef first, LLVMValueRef end)
{
    Lowering *l = p->l;
    Conditional has_trips = begin_conditional(l, LLVMBuildICmp(l->builder, LLVMIntSLT, first, end, ""), false);
    LLVMBasicBlockRef body = LLVMGetInsertBlock(l->builder), after = new_block(l);
    LLVMValueRef index = LLVMBuildPhi(l->builder, l->i64, "");
    define_value(l, ir_loop_index(p->loop, 0), &index);
    p->lower_trips(p);
    LLVMValueRef next = LLVMBuildNSWAdd(l->builder, index, index_constant(l, p->lanes / 2), "");
    LLVMAddIncoming(index, (LLVMValueRef[]){first, next},
                    (LLVMBasicBlockRef[]){has_trips.before, LLVMGetInsertBlock(l->builder)}, 2);
    LLVMBuildCondBr(l->builder, LLVMBuildICmp(l->builder, LLVMIntSLT, next, end, ""), body, after);
    enter_block(l, after);
    end_conditional(l, has_trips, NULL, NULL, 0);
}

void lower_in_pairs(Pairs *p, bool fills_vectors)
{
    Lowering *l = p->l;
    LLVMValueRef first = operand(l, p->loop, 0), end = operand(l, p->loop, 1);
    Conditional has_trips = begin_conditional(l, LLVMBuildICmp(l->builder, LLVMIntSLT, first, end, ""), false);
    int widest = l->source->target.vector_bytes > AVX2_BYTES ? l->source->target.vector_bytes : AVX2_BYTES;
    for (int bytes = widest; fills_vectors && bytes >= AVX2_BYTES; bytes /= 2) {
        p->lanes = (int)(bytes / ir_type_size(p->real_type));
        LLVMValueRef trips = LLVMBuildNSWSub(l->builder, end, first, "");
        LLVMValueRef rest = LLVMBuildAnd(l->builder, trips, index_constant(l, p->lanes / 2 - 1), "");
        LLVMValueRef middle = LLVMBuildNSWSub(l->builder, end, rest, "");
        lower_vectors(p, first, middle);
        first = middle;
    }
    p->lanes = 2;
    lower_vectors(p, first, end);
    end_conditional(l, has_trips, NULL, NULL, 0);
    l->loop_count++;
}
