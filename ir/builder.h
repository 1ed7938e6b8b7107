/* Makes operations at an insertion point. Whatever returns a value folds it, so the result may be a constant or an
 * older value; whatever returns an op does not fold. */
#pragma once

#include "abi/runtime/signature.h"
#include "ir/ir.h"

typedef struct {
    IrModule *module;
    IrRegion *region;
    IrOp *before; /* NULL for the end of the region */
    const IrSource *source;
} IrBuilder;

IrBuilder ir_builder_before(IrOp *op); /* these two take the op's source */
IrBuilder ir_builder_after(IrOp *op);
IrBuilder ir_builder_at_end(IrRegion *region); /* before the terminator, if there is one yet */

/* A list of values as two arguments: ir_build(b, OP_STORE, IR_VALUES(value, address)). */
#define IR_VALUES(...) (IrValue *[]){__VA_ARGS__}, (int)(sizeof((IrValue *[]){__VA_ARGS__}) / sizeof(IrValue *))

/* Any op, with no results yet. */
IrOp *ir_build(IrBuilder *b, IrOpcode opcode, IrValue *const *operands, int count);

/* Gives an op from ir_build its one result, and folds it. Set the op's flags and attributes first. */
IrValue *ir_finish(IrOp *op, IrType type);

/* ---- Arithmetic */

IrValue *ir_index(IrBuilder *b, int64_t value); /* an i64 constant */
IrValue *ir_bool(IrBuilder *b, bool value);
IrValue *ir_opaque_zero(IrBuilder *b);                              /* an i64 whose value LLVM cannot see */
IrValue *ir_unary(IrBuilder *b, IrOpcode opcode, IrValue *operand); /* neg, abs, real_part, imaginary_part */
IrValue *ir_binary(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right); /* also comparisons and complex */
IrValue *ir_binary_with(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right, IrFlags flags);
IrValue *ir_wrapping(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right);
IrValue *ir_running(IrBuilder *b, IrOpcode opcode, IrValue *so_far, IrValue *next); /* `so_far` is NULL at first */
IrValue *ir_add(IrBuilder *b, IrValue *left, IrValue *right);
IrValue *ir_sub(IrBuilder *b, IrValue *left, IrValue *right);
IrValue *ir_mul(IrBuilder *b, IrValue *left, IrValue *right);
IrValue *ir_add_constant(IrBuilder *b, IrValue *value, int64_t constant);
IrValue *ir_not(IrBuilder *b, IrValue *value); /* of every bit */
IrValue *ir_select(IrBuilder *b, IrValue *condition, IrValue *if_true, IrValue *if_false);
IrValue *ir_convert(IrBuilder *b, IrValue *value, IrType type, IrFlags flags);
IrValue *ir_to_index(IrBuilder *b, IrValue *integer); /* an exact conversion to i64 */
IrValue *ir_bitcast(IrBuilder *b, IrValue *value, IrType type);
IrValue *ir_math(IrBuilder *b, const char *name, IrValue *const *operands, int count);
IrValue *ir_not_negative(IrBuilder *b, IrValue *value);                             /* max(value, 0) */
IrValue *ir_trip_count(IrBuilder *b, IrValue *first, IrValue *last, IrValue *step); /* of a triplet; i64 */

/* ---- Memory */

IrValue *ir_local(IrBuilder *b, int64_t size, IrFlags flags);
IrValue *ir_offset(IrBuilder *b, IrValue *address, IrValue *bytes);
IrValue *ir_load(IrBuilder *b, IrValue *address, IrType type, IrFlags flags);
IrOp *ir_store(IrBuilder *b, IrValue *value, IrValue *address);
IrOp *ir_copy(IrBuilder *b, IrValue *destination, IrValue *source, IrValue *size);
IrOp *ir_fill(IrBuilder *b, IrValue *destination, int byte, IrValue *size);
IrValue *ir_descriptor_load(IrBuilder *b, IrValue *address, DescriptorForm form, IrType type, IrFlags flags,
                            const char *name);
/* Sets `immediate` from the ref's type. Set it again if a rank-0 descriptor has an element size that the ref knows. */
IrOp *ir_descriptor_store(IrBuilder *b, IrValue *ref, IrValue *address, DescriptorForm form);
IrValue *ir_is_null(IrBuilder *b, IrValue *pointer_or_ref);

/* ---- References */

typedef struct {
    int rank;
    IrValue *element_size;
    IrValue *lowers[IR_MAX_RANK]; /* NULL means 1 */
    IrValue *extents[IR_MAX_RANK];
} IrShape;

/* One dimension of a section, in positions. With no count, it is a single position and the dimension is dropped. */
typedef struct {
    IrValue *first, *count, *step;
} IrSlice;

IrValue *ir_array_ref(IrBuilder *b, IrValue *address, const IrShape *shape, IrValue *const *strides); /* NULL: dense */
IrValue *ir_ref_base(IrBuilder *b, IrValue *ref);
IrValue *ir_ref_element_size(IrBuilder *b, IrValue *ref);
IrValue *ir_ref_lower(IrBuilder *b, IrValue *ref, int dimension);
IrValue *ir_ref_extent(IrBuilder *b, IrValue *ref, int dimension);
IrValue *ir_ref_stride(IrBuilder *b, IrValue *ref, int dimension);
IrShape ir_ref_shape(IrBuilder *b, IrValue *ref);
IrValue *ir_element_count(IrBuilder *b, const IrShape *shape);
IrValue *ir_extents_differ(IrBuilder *b, IrValue *ref, const IrShape *shape);
IrValue *ir_is_contiguous(IrBuilder *b, IrValue *ref); /* true too if it is empty */
IrValue *ir_section(IrBuilder *b, IrValue *ref, const IrSlice *slices);
IrValue *ir_component(IrBuilder *b, IrValue *ref, IrValue *offset, IrValue *size);
IrValue *ir_rebound(IrBuilder *b, IrValue *ref, IrValue *const *lowers); /* NULL, or a NULL item, means 1 */
IrValue *ir_element(IrBuilder *b, IrValue *ref, IrValue *const *positions);

/* ---- Storage */

IrValue *ir_buffer_alloc(IrBuilder *b, const IrShape *shape, IrFlags flags, const char *name);
IrValue *ir_allocate(IrBuilder *b, const IrShape *shape, IrFlags flags, const char *name);
IrValue *ir_fit(IrBuilder *b, IrValue *old, const IrShape *shape, IrFlags flags, const char *name);
IrValue *ir_resize(IrBuilder *b, IrValue *old, const IrShape *shape, IrFlags flags, const char *name);
IrValue *ir_copy_in(IrBuilder *b, IrValue *ref, IrFlags flags, const char *name);

/* The shape that a buffer_alloc, allocate, fit or array_ref asks for. */
IrShape ir_requested_shape(const IrOp *op);
int64_t ir_requested_bytes(const IrOp *op); /* if it were dense; IR_DYNAMIC_SIZE unless they are constant */
/* The operand of a ref's op that answers OP_REF_LOWER, OP_REF_EXTENT or OP_REF_STRIDE, or NULL if none does. */
IrValue *ir_stated(const IrOp *op, IrOpcode query, int dimension);
IrSlice ir_slice_of(const IrOp *section, int dimension); /* of the ref that it is taken from */

/* ---- Array statements */

IrValue *ir_array_load(IrBuilder *b, IrValue *ref);
IrValue *ir_array_fetch(IrBuilder *b, IrValue *array, IrValue *const *positions, IrType type);
IrValue *ir_array_update(IrBuilder *b, IrValue *array, IrValue *const *positions, IrValue *value);

/* A fetch from a ref, inside an array_loop. Its array_load is found or made just before the outermost array_loop that
 * the ref is defined outside of. With no such loop, it is a plain load of the element. */
IrValue *ir_fetch_element(IrBuilder *b, IrValue *ref, IrValue *const *positions, IrType type);

/* ---- Control. `begin` moves the builder into the new op's first region. `ir_else` and `ir_end` close the region with
 * a yield of the values given, and move on; the op's results have the types of those values (of a loop, of what it
 * carries). An `if` with no results needs no `ir_else`. */

IrOp *ir_begin_if(IrBuilder *b, IrValue *condition);
void ir_else(IrBuilder *b, IrOp *branch, IrValue *const *values, int count);
IrOp *ir_begin_do(IrBuilder *b, IrValue *first, IrValue *end, IrValue *const *carried, int count);
IrOp *ir_begin_array_loop(IrBuilder *b, IrValue *const *extents, int rank, IrValue *const *carried, int count);
IrOp *ir_begin_loop(IrBuilder *b, IrValue *const *carried, int count);
IrOp *ir_begin_scope(IrBuilder *b);
/* The region's arguments are the address of the element and that of the value. `ir_end` takes no values. */
IrOp *ir_begin_array_modify(IrBuilder *b, IrValue *array, IrValue *const *positions, IrValue *address, IrValue *size);
void ir_end(IrBuilder *b, IrOp *op, IrValue *const *values, int count);
void ir_leave(IrBuilder *b, IrOp *scope, IrValue *const *values, int count);

/* A `do` with these flags for each dimension, the first innermost. Gives their indices. */
void ir_begin_nest(IrBuilder *b, const IrShape *shape, IrFlags flags, IrValue **positions);
void ir_end_nest(IrBuilder *b, const IrShape *shape);

static inline IrValue *ir_loop_index(const IrOp *loop, int dimension)
{
    return loop->regions[0]->arguments.items[dimension];
}

static inline IrValue *ir_loop_carried(const IrOp *loop, int index)
{
    return loop->regions[0]->arguments.items[ir_loop_index_count(loop) + index];
}

IrOp *ir_call(IrBuilder *b, IrFunction *callee, IrValue *const *arguments, int count);
IrOp *ir_call_indirect(IrBuilder *b, IrFunction *prototype, IrValue *pointer, IrValue *const *arguments, int count);

/* Of RUNTIME(name), from a header in abi/runtime/. Returns the result, or NULL if there is none. */
IrValue *ir_call_runtime(IrBuilder *b, const RuntimeFunction *function, IrValue *const *arguments, int count);
IrFunction *ir_runtime_function(IrModule *module, const RuntimeFunction *function);

void ir_assume(IrBuilder *b, IrValue *condition);
void ir_remark(IrBuilder *b, const char *what, const char *why);

/* ---- Cloning */

/* Old values and scopes to their copies. A value that is not in it stands for itself. */
typedef struct {
    Arena *arena;
    PointerMap copies;
} IrMapping;

IrValue *ir_mapped(const IrMapping *mapping, IrValue *value);
void ir_map(IrMapping *mapping, IrValue *old_value, IrValue *new_value);

/* Copies an op and all inside it, without folding, and maps its results. */
IrOp *ir_clone_op(IrBuilder *b, const IrOp *op, IrMapping *mapping);

/* Copies a region's ops but for its terminator. Map its arguments first. */
void ir_clone_ops(IrBuilder *b, const IrRegion *region, IrMapping *mapping);

/* Moves a region's ops, but for its terminator, to the insertion point. */
void ir_splice_ops(IrBuilder *b, IrRegion *region);
