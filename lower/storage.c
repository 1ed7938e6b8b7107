/* Storage: stack slots, the heap behind abi/runtime/allocator.h, and buffers, which may be on either. */
#include "abi/runtime/allocator.h"
#include "abi/runtime/seal.h"
#include "ir/analysis/placement.h"
#include "lower/lowering.h"

#include <string.h>

/* ---- The allocator, as LLVM should see it */

enum { ALLOCATES = 1, REALLOCATES = 2, FREES = 4, LEAVES_UNINITIALIZED = 8 }; /* llvm::AllocFnKind */
enum { TOUCHES_ARGUMENTS = 3, TOUCHES_HIDDEN_STATE = 12 };                    /* llvm::MemoryEffects */

/* These are on the call, since LLVM assumes that an allocation which it removes would have succeeded: one whose failure
 * the program can see gets none of them. */
static void join_allocator_family(Lowering *l, LLVMValueRef call, uint64_t kind)
{
    static const char key[] = "alloc-family", family[] = "situ_alloc";
    attach_attribute(call, FUNCTION_INDEX,
                     LLVMCreateStringAttribute(l->context, key, sizeof key - 1, family, sizeof family - 1));
    mark_with(l, call, FUNCTION_INDEX, "allockind", kind);
    mark_with(l, call, FUNCTION_INDEX, "willreturn", 0);
    mark_with(l, call, FUNCTION_INDEX, "memory", TOUCHES_HIDDEN_STATE | (kind & ALLOCATES ? 0 : TOUCHES_ARGUMENTS));
    if (!(kind & ALLOCATES))
        mark_with(l, call, 1, "allocptr", 0);
    if (kind != FREES) /* the high half is the argument that holds the size; the low half says there is no count */
        mark_with(l, call, FUNCTION_INDEX, "allocsize", (uint64_t)(kind == REALLOCATES) << 32 | UINT32_MAX);
}

static void free_block(Lowering *l, LLVMValueRef block)
{
    join_allocator_family(l, call_runtime(l, RUNTIME(situ_free), &block, 1), FREES);
}

static void stop_if_null(Lowering *l, const IrOp *op, LLVMValueRef block, LLVMValueRef size)
{
    LLVMBasicBlockRef failed = new_block(l), succeeded = new_block(l);
    branch_rarely(l, LLVMBuildIsNull(l->builder, block, ""), failed, succeeded);
    enter_block(l, failed);
    const char *path = source_path(l, op->source);
    LLVMValueRef line = LLVMConstInt(l->i32, op->source ? (uint64_t)op->source->line : 0, false);
    LLVMValueRef call =
        call_runtime(l, RUNTIME(situ_out_of_memory),
                     ARGUMENTS(text_constant(l, path), line, text_constant(l, op->name ? op->name : ""), size));
    mark_with(l, call, FUNCTION_INDEX, "noreturn", 0);
    mark_with(l, call, FUNCTION_INDEX, "cold", 0);
    LLVMBuildUnreachable(l->builder);
    enter_block(l, succeeded);
}

/* A new block, or with `old` that block resized. */
static LLVMValueRef heap_block(Lowering *l, const IrOp *op, LLVMValueRef old, LLVMValueRef size)
{
    LLVMValueRef one = index_constant(l, 1);
    size = LLVMBuildSelect(l->builder, LLVMBuildIsNull(l->builder, size, ""), one, size, "");
    bool is_filled = op->opcode == OP_FIT || op->flags & (IR_FLAG(FILLED) | IR_FLAG(TEMPORARY));
    LLVMValueRef block = old ? call_runtime(l, RUNTIME(situ_realloc), ARGUMENTS(old, size))
                             : call_runtime(l, is_filled ? RUNTIME(situ_alloc_filled) : RUNTIME(situ_alloc), &size, 1);
    mark_with(l, block, LLVMAttributeReturnIndex, "noalias", 0);
    mark_with(l, block, LLVMAttributeReturnIndex, "align", SITU_LEAST_ALIGNMENT);
    if (!(op->flags & IR_FLAG(MAY_FAIL))) {
        join_allocator_family(l, block, old ? REALLOCATES : ALLOCATES | LEAVES_UNINITIALIZED);
        stop_if_null(l, op, block, size);
    }
    return block;
}

/* ---- Shapes */

/* The dense ref that an op asks for, with no base yet. Its (lower, extent) pairs start at operand `first`. */
static Parts requested_ref(Lowering *l, const IrOp *op, LLVMValueRef element_size, int first)
{
    IrType type = ir_result(op)->type;
    Parts ref = new_parts(l, type);
    LLVMValueRef stride = ref[PART_ELEMENT_SIZE] = element_size;
    for (int d = 0; d < type.rank; d++) {
        if (d > 0)
            stride = LLVMBuildMul(l->builder, stride, ref[extent_part(d - 1)], "");
        ref[lower_part(d)] = operand(l, op, first + 2 * d);
        ref[extent_part(d)] = operand(l, op, first + 2 * d + 1);
        ref[stride_part(d)] = stride;
    }
    return ref;
}

static LLVMValueRef saturating_product(Lowering *l, LLVMValueRef left, LLVMValueRef right)
{
    LLVMValueRef saturated = LLVMConstAllOnes(l->i64);
    if (!LLVMIsAConstantInt(left) && LLVMIsAConstantInt(right))
        return saturating_product(l, right, left);
    if (LLVMIsAConstantInt(left)) {
        uint64_t factor = LLVMConstIntGetZExtValue(left);
        LLVMValueRef largest = LLVMConstInt(l->i64, factor ? UINT64_MAX / factor : UINT64_MAX, false);
        LLVMValueRef overflows = LLVMBuildICmp(l->builder, LLVMIntUGT, right, largest, "");
        return LLVMBuildSelect(l->builder, overflows, saturated, LLVMBuildMul(l->builder, right, left, ""), "");
    }
    LLVMValueRef pair = call_intrinsic(l, "llvm.umul.with.overflow", l->i64, ARGUMENTS(left, right));
    LLVMValueRef product = LLVMBuildExtractValue(l->builder, pair, 0, "");
    return LLVMBuildSelect(l->builder, LLVMBuildExtractValue(l->builder, pair, 1, ""), saturated, product, "");
}

/* SIZE_MAX, which no allocator can give, if it overflows. */
static LLVMValueRef size_in_bytes(Lowering *l, const IrOp *op, Parts ref)
{
    LLVMValueRef size = ref[PART_ELEMENT_SIZE];
    for (int d = 0; d < ir_result(op)->type.rank; d++)
        size = saturating_product(l, size, ref[extent_part(d)]);
    return size;
}

/* ---- -fstats */

static LLVMValueRef origin_code(Lowering *l, SituStorageOrigin origin)
{
    return LLVMConstInt(l->i32, origin, false);
}

static void count_temporary(Lowering *l, const IrOp *op, LLVMValueRef size, LLVMValueRef origin)
{
    if (!l->passes->statistics || !(op->flags & IR_FLAG(TEMPORARY)))
        return;
    LLVMTypeRef type = LLVMArrayType2(l->i64, sizeof(SituTemporarySite) / sizeof(int64_t));
    LLVMValueRef site = LLVMAddGlobal(l->module, type, "site");
    LLVMSetInitializer(site, LLVMConstNull(type));
    LLVMSetLinkage(site, LLVMInternalLinkage);
    const char *path = source_path(l, op->source);
    LLVMValueRef line = LLVMConstInt(l->i32, op->source ? (uint64_t)op->source->line : 0, false);
    LLVMValueRef reason = text_constant(l, op->text ? op->text : op->name ? op->name : "an intermediate value");
    call_runtime(l, RUNTIME(situ_count_temporary), ARGUMENTS(site, text_constant(l, path), line, reason, size, origin));
}

/* ---- Allocations */

static LLVMValueRef sealed_block(Lowering *l, const IrOp *op, LLVMValueRef old, LLVMValueRef size)
{
    LLVMBuilderRef b = l->builder;
    LLVMValueRef with_seal =
        call_intrinsic(l, "llvm.uadd.sat", l->i64, ARGUMENTS(size, index_constant(l, SITU_SEAL_SIZE)));
    LLVMValueRef block = heap_block(l, op, old, with_seal);
    LLVMValueRef bits = index_constant(l, op->flags & IR_FLAG(SEALED) ? -1 : ~SITU_SEAL_OF_ALLOCATABLE);
    Conditional exists = begin_conditional(l, LLVMBuildIsNotNull(b, block, ""), false);
    LLVMValueRef seal = LLVMBuildXor(b, LLVMBuildPtrToInt(b, block, l->i64, ""), bits, "");
    LLVMSetAlignment(LLVMBuildStore(b, seal, byte_offset(l, block, size, true)), 1);
    if (l->options->checks_addresses) /* or the seal would hide an access just past the end */
        call_external(l, "__asan_poison_memory_region", l->void_type,
                      ARGUMENTS(byte_offset(l, block, size, true), index_constant(l, SITU_SEAL_SIZE)));
    end_conditional(l, exists, NULL, NULL, 0);
    return block;
}

static void allocate_ref(Lowering *l, const IrOp *op, LLVMValueRef old_block, Parts ref)
{
    LLVMValueRef size = size_in_bytes(l, op, ref);
    ref[PART_BASE] =
        (op->flags & (IR_FLAG(SEALED) | IR_FLAG(TARGET)) ? sealed_block : heap_block)(l, op, old_block, size);
    count_temporary(l, op, size, origin_code(l, SITU_FROM_HEAP));
    if (!(op->flags & IR_FLAG(MAY_FAIL)))
        return;
    LLVMValueRef failed = LLVMBuildIsNull(l->builder, ref[PART_BASE], "");
    for (int d = 0; d < ir_result(op)->type.rank; d++)
        ref[extent_part(d)] = LLVMBuildSelect(l->builder, failed, index_constant(l, 0), ref[extent_part(d)], "");
}

/* Then nothing reads the old storage, and it can be freed before the new is allocated. */
static bool is_released_at_once(const IrOp *fit)
{
    const IrOp *next = fit->next;
    return next->opcode == OP_RELEASE && ir_operand(next, 0) == ir_operand(fit, 0) &&
           ir_operand(next, 1) == ir_result(fit);
}

static Parts fit(Lowering *l, const IrOp *op)
{
    IrType type = ir_result(op)->type;
    Parts old = operand_parts(l, op, 0), ref = requested_ref(l, op, operand(l, op, 1), 2);
    /* The other fields of a null ref may be undefined, so they are joined by selects, which do not look at them. */
    LLVMValueRef differs = LLVMBuildIsNull(l->builder, old[PART_BASE], "");
    for (int d = -1; d < type.rank; d++) {
        int part = d < 0 ? PART_ELEMENT_SIZE : extent_part(d);
        differs = LLVMBuildSelect(l->builder, differs, LLVMConstAllOnes(l->i1),
                                  LLVMBuildICmp(l->builder, LLVMIntNE, old[part], ref[part], ""), "");
    }
    Conditional reallocates = begin_conditional(l, differs, false);
    if (is_released_at_once(op))
        free_block(l, old[PART_BASE]);
    allocate_ref(l, op, NULL, ref);
    end_conditional(l, reallocates, ref, old, part_count(type));
    return ref;
}

static void free_unless(Lowering *l, LLVMValueRef block, LLVMValueRef kept)
{
    Conditional differs = begin_conditional(l, LLVMBuildICmp(l->builder, LLVMIntNE, block, kept, ""), false);
    free_block(l, block);
    end_conditional(l, differs, NULL, NULL, 0);
}

/* ---- Buffers */

typedef struct {
    LLVMValueRef area;            /* its bytes in the frame, or a null pointer */
    LLVMValueRef block, capacity; /* of a pool: slots that say what it holds now */
} BufferState;

static BufferState *new_buffer_state(Lowering *l, const IrOp *op)
{
    BufferState *state = ARENA_NEW(l->arena, BufferState);
    state->area = op->immediate ? stack_slot(l, op->immediate) : LLVMConstNull(l->ptr);
    pointer_map_put(l->arena, &l->buffer_states, ir_result(op), state);
    return state;
}

static void open_pool(Lowering *l, const IrOp *op)
{
    BufferState *pool = new_buffer_state(l, op);
    pool->block = stack_slot(l, sizeof(void *));
    pool->capacity = stack_slot(l, sizeof(int64_t));
    LLVMBuildStore(l->builder, pool->area, pool->block);
    LLVMBuildStore(l->builder, index_constant(l, op->immediate), pool->capacity);
}

/* A pool that has to grow again takes half as much more, so sizes that creep up cost few allocations. */
static LLVMValueRef take_from_pool(Lowering *l, const IrOp *op, const BufferState *pool, LLVMValueRef size)
{
    LLVMBuilderRef b = l->builder;
    LLVMValueRef old = LLVMBuildLoad2(b, l->ptr, pool->block, ""),
                 capacity = LLVMBuildLoad2(b, l->i64, pool->capacity, "");
    LLVMValueRef is_too_small =
        LLVMBuildOr(b, LLVMBuildICmp(b, LLVMIntUGT, size, capacity, ""), LLVMBuildIsNull(b, old, ""), "");
    Conditional grows = begin_conditional(l, is_too_small, true);
    free_unless(l, old, pool->area);
    LLVMValueRef ample = LLVMBuildAdd(b, capacity, LLVMBuildLShr(b, capacity, index_constant(l, 1), ""), "");
    LLVMValueRef new_capacity = call_intrinsic(l, "llvm.umax", l->i64, ARGUMENTS(size, ample));
    LLVMValueRef block = heap_block(l, op, NULL, new_capacity);
    LLVMBuildStore(b, block, pool->block);
    LLVMBuildStore(b, new_capacity, pool->capacity);
    end_conditional(l, grows, &block, &old, 1);

    if (l->passes->statistics) {
        LLVMValueRef kept = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntEQ, old, pool->area, ""),
                                            origin_code(l, SITU_FROM_STACK), origin_code(l, SITU_REUSED), "");
        count_temporary(l, op, size, LLVMBuildSelect(b, is_too_small, origin_code(l, SITU_FROM_HEAP), kept, ""));
    }
    return block;
}

static LLVMValueRef buffer_block(Lowering *l, const IrOp *op, LLVMValueRef size)
{
    if (buffer_pool_of(op))
        return take_from_pool(l, op, pointer_map_get(&l->buffer_states, buffer_pool_of(op)), size);
    LLVMValueRef area = new_buffer_state(l, op)->area;
    LLVMValueRef on_stack[] = {area, origin_code(l, SITU_FROM_STACK)};
    LLVMValueRef chosen[] = {NULL, origin_code(l, SITU_FROM_HEAP)};
    switch (buffer_place(op)) {
    case BUFFER_ON_STACK:
        memcpy(chosen, on_stack, sizeof chosen);
        break;
    case BUFFER_ON_HEAP:
        chosen[0] = heap_block(l, op, NULL, size);
        break;
    case BUFFER_ON_EITHER: {
        LLVMValueRef is_large = LLVMBuildICmp(l->builder, LLVMIntUGT, size, index_constant(l, op->immediate), "");
        Conditional on_heap = begin_conditional(l, is_large, false);
        chosen[0] = heap_block(l, op, NULL, size);
        end_conditional(l, on_heap, chosen, on_stack, COUNT_OF(chosen));
    }
    }
    count_temporary(l, op, size, chosen[1]);
    return chosen[0];
}

static void free_buffer(Lowering *l, const IrOp *op)
{
    const IrValue *buffer = ir_operand(op, 0);
    const BufferState *state = pointer_map_get(&l->buffer_states, buffer);
    if (!state)
        internal_error("'buffer_free' of something that is neither a buffer nor a pool");
    if (state->block)
        free_unless(l, LLVMBuildLoad2(l->builder, l->ptr, state->block, ""), state->area);
    else if (buffer_place(buffer->op) == BUFFER_ON_HEAP)
        free_block(l, operand(l, op, 0));
    else if (buffer_place(buffer->op) == BUFFER_ON_EITHER)
        free_unless(l, operand(l, op, 0), state->area);
}

void lower_storage(Lowering *l, const IrOp *op)
{
    Parts ref = NULL;
    switch (op->opcode) {
    case OP_LOCAL:
        define_result(l, op, stack_slot(l, op->immediate));
        break;
    case OP_BUFFER_POOL:
        open_pool(l, op);
        break;
    case OP_BUFFER_ALLOC:
        ref = requested_ref(l, op, operand(l, op, 0), 1);
        ref[PART_BASE] = buffer_block(l, op, size_in_bytes(l, op, ref));
        break;
    case OP_BUFFER_FREE:
        free_buffer(l, op);
        break;
    case OP_ALLOCATE:
        ref = requested_ref(l, op, operand(l, op, 0), 1);
        allocate_ref(l, op, NULL, ref);
        break;
    case OP_RESIZE:
        ref = requested_ref(l, op, operand_parts(l, op, 0)[PART_ELEMENT_SIZE], 1);
        allocate_ref(l, op, operand(l, op, 0), ref);
        break;
    case OP_FIT:
        ref = fit(l, op);
        break;
    case OP_RELEASE:
        if (!op->previous || op->previous->opcode != OP_FIT || !is_released_at_once(op->previous))
            free_unless(l, operand(l, op, 0), operand(l, op, 1));
        break;
    default:
        free_block(l, operand(l, op, 0));
    }
    if (ref)
        define_value(l, ir_result(op), ref);
}
