/* Folds addresses, references and loads of constants. */
#include "ir/fold.h"
#include "ir/linear.h"

#include <string.h>

static IrOp *definition(const IrValue *value)
{
    return value->kind == VALUE_RESULT ? value->op : NULL;
}

static IrOpcode defining_opcode(const IrValue *value)
{
    return value->kind == VALUE_RESULT ? value->op->opcode : OP_COUNT;
}

bool is_never_null(const IrValue *pointer_or_ref)
{
    const IrValue *value = pointer_or_ref;
    switch (defining_opcode(value)) {
    case OP_LOCAL:
    case OP_BUFFER_ALLOC:
    case OP_SECTION:
        return true;
    case OP_ALLOCATE:
    case OP_FIT:
    case OP_RESIZE:
        return !(value->op->flags & IR_FLAG(MAY_FAIL));
    case OP_ARRAY_REF:
    case OP_REF_BASE:
    case OP_REBOUND:
    case OP_COMPONENT:
    case OP_COPY_IN:
    case OP_OFFSET:
    case OP_ELEMENT:
        return is_never_null(ir_operand(value->op, 0));
    default:
        if (ir_parameter_of(value) && value->type.kind == IR_REF)
            return !(ir_parameter_flags(value) & IR_FLAG(OPTIONAL));
        return value->kind == VALUE_GLOBAL || value->kind == VALUE_FUNCTION;
    }
}

static bool keeps_dimension(const IrOp *section, int dimension)
{
    return section->immediate >> dimension & 1;
}

IrSlice ir_slice_of(const IrOp *section, int dimension)
{
    assert(section->opcode == OP_SECTION);
    int first = 1 + 3 * dimension;
    return (IrSlice){ir_operand(section, first), ir_operand(section, first + 1), ir_operand(section, first + 2)};
}

/* The dimension of the sectioned ref that became `dimension` of the section. */
static int original_dimension(const IrOp *section, int dimension)
{
    for (int d = 0;; d++)
        if (keeps_dimension(section, d) && dimension-- == 0)
            return d;
}

/* A part of elements of unknown size is kept if its own is known: only that shows an access to stay in one element. */
static bool has_constant_offset(const IrOp *view)
{
    if (view->opcode != OP_COMPONENT)
        return view->opcode == OP_SECTION || view->opcode == OP_REBOUND;
    bool adds_size =
        ir_operand(view, 0)->type.element_size == IR_DYNAMIC_SIZE && ir_operand(view, 2)->kind == VALUE_INTEGER;
    return ir_operand(view, 1)->kind == VALUE_INTEGER && !adds_size;
}

IrValue *addressed_ref(IrValue *ref)
{
    while (definition(ref) && has_constant_offset(ref->op))
        ref = ir_operand(ref->op, 0);
    return ref;
}

ElementPath element_path(IrBuilder *b, IrValue *ref, IrValue *const *positions)
{
    ElementPath path = {.ref = ref};
    for (int d = 0; d < ref->type.rank; d++)
        path.positions[d] = positions[d];
    while (definition(path.ref) && has_constant_offset(path.ref->op)) {
        const IrOp *view = path.ref->op;
        ElementPath outer = path;
        path.ref = ir_operand(view, 0);
        if (view->opcode == OP_COMPONENT)
            path.offset += ir_operand(view, 1)->integer;
        for (int d = 0, kept = 0; view->opcode == OP_SECTION && d < path.ref->type.rank; d++) {
            IrSlice slice = ir_slice_of(view, d);
            path.positions[d] = keeps_dimension(view, d)
                                    ? ir_add(b, slice.first, ir_mul(b, outer.positions[kept++], slice.step))
                                    : slice.first;
        }
    }
    return path;
}

IrValue *ir_stated(const IrOp *op, IrOpcode query, int dimension)
{
    int field = query == OP_REF_LOWER ? 0 : query == OP_REF_EXTENT ? 1 : 2;
    switch (op->opcode) {
    case OP_ARRAY_REF:
        return ir_operand(op, 2 + 3 * dimension + field);
    case OP_BUFFER_ALLOC:
    case OP_ALLOCATE:
    case OP_RESIZE:
        return field < 2 ? ir_operand(op, 1 + 2 * dimension + field) : NULL;
    case OP_FIT:
        return field == 1 ? ir_operand(op, 3 + 2 * dimension) : NULL;
    case OP_REBOUND:
        return field == 0 ? ir_operand(op, 1 + dimension) : NULL;
    case OP_SECTION:
        return field == 1 ? ir_slice_of(op, original_dimension(op, dimension)).count : NULL;
    default:
        return NULL;
    }
}

static IrValue *fold_dimension_field(IrBuilder *b, const IrOp *op, IrValue *ref)
{
    int dimension = (int)op->immediate;
    IrValue *stated = definition(ref) ? ir_stated(ref->op, op->opcode, dimension) : NULL;
    if (stated)
        return stated;
    IrOpcode view = defining_opcode(ref);
    if (ref->kind == VALUE_NULL || ref->kind == VALUE_UNDEFINED)
        return ir_index(b, op->opcode == OP_REF_LOWER);
    if (op->opcode == OP_REF_LOWER) {
        if (view == OP_SECTION || view == OP_COMPONENT)
            return ir_index(b, 1);
        return view == OP_COPY_IN ? ir_ref_lower(b, ir_operand(ref->op, 0), dimension) : NULL;
    }
    bool is_same_shape = view == OP_REBOUND || view == OP_COMPONENT;
    if (op->opcode == OP_REF_EXTENT)
        return is_same_shape || view == OP_COPY_IN ? ir_ref_extent(b, ir_operand(ref->op, 0), dimension) : NULL;
    if (ref->type.contiguous)
        return dimension ? ir_mul(b, ir_ref_stride(b, ref, dimension - 1), ir_ref_extent(b, ref, dimension - 1))
                         : ir_ref_element_size(b, ref);
    if (view == OP_SECTION) {
        int original = original_dimension(ref->op, dimension);
        return ir_mul(b, ir_ref_stride(b, ir_operand(ref->op, 0), original), ir_slice_of(ref->op, original).step);
    }
    return is_same_shape ? ir_ref_stride(b, ir_operand(ref->op, 0), dimension) : NULL;
}

static IrValue *fold_element_size(IrBuilder *b, IrValue *ref)
{
    if (ref->type.element_size != IR_DYNAMIC_SIZE)
        return ir_index(b, ref->type.element_size);
    switch (defining_opcode(ref)) {
    case OP_BUFFER_ALLOC:
    case OP_ALLOCATE:
        return ir_operand(ref->op, 0);
    case OP_ARRAY_REF:
    case OP_FIT:
        return ir_operand(ref->op, 1);
    case OP_COMPONENT:
        return ir_operand(ref->op, 2);
    case OP_SECTION:
    case OP_REBOUND:
    case OP_COPY_IN:
        return ir_ref_element_size(b, ir_operand(ref->op, 0));
    default:
        return ref->kind == VALUE_NULL ? ir_index(b, 0) : NULL;
    }
}

static IrValue *fold_base(IrBuilder *b, IrValue *ref)
{
    if (ref->kind == VALUE_NULL)
        return ir_null(b->module, ir_type(IR_PTR));
    if (ir_defined_by(ref, OP_REBOUND))
        return ir_ref_base(b, ir_operand(ref->op, 0));
    return ir_defined_by(ref, OP_ARRAY_REF) ? ir_operand(ref->op, 0) : NULL;
}

/* Answers without building anything, so that a fold that fails leaves no ops behind. */
static bool is_extent_of(IrValue *count, IrValue *ref, int dimension)
{
    while (ir_defined_by(ref, OP_REBOUND) || ir_defined_by(ref, OP_COMPONENT) || ir_defined_by(ref, OP_COPY_IN))
        ref = ir_operand(ref->op, 0);
    if (ir_defined_by(count, OP_REF_EXTENT) && ir_operand(count->op, 0) == ref && count->op->immediate == dimension)
        return true;
    IrValue *extent = definition(ref) ? ir_stated(ref->op, OP_REF_EXTENT, dimension) : NULL;
    int64_t difference;
    return extent && constant_difference(extent, count, &difference) && !difference;
}

static bool is_whole_dimension(const IrOp *section, int dimension)
{
    IrSlice slice = ir_slice_of(section, dimension);
    return keeps_dimension(section, dimension) && ir_is_integer_constant(slice.first, 0) &&
           ir_is_integer_constant(slice.step, 1) && is_extent_of(slice.count, ir_operand(section, 0), dimension);
}

static IrValue *fold_section(IrBuilder *b, IrOp *op, IrValue *ref)
{
    int whole = 0;
    while (whole < ref->type.rank && is_whole_dimension(op, whole))
        whole++;
    if (whole == ref->type.rank)
        return ir_rebound(b, ref, NULL);
    if (ref->type.contiguous && op->immediate >> (whole + 1) == 0 &&
        ir_is_integer_constant(ir_slice_of(op, whole).step, 1))
        ir_result(op)->type.contiguous = true;
    return NULL;
}

static IrValue *fold_rebound(IrBuilder *b, IrOp *op, IrValue *ref)
{
    IrValue *lowers[IR_MAX_RANK];
    ir_positions(op, lowers);
    if (ref->kind == VALUE_NULL)
        return ref;
    if (ir_defined_by(ref, OP_REBOUND))
        return ir_rebound(b, ir_operand(ref->op, 0), lowers);
    ir_result(op)->type.contiguous |= ref->type.contiguous;
    bool starts_at_one = ir_defined_by(ref, OP_SECTION) || ir_defined_by(ref, OP_COMPONENT);
    for (int d = 0; d < ref->type.rank; d++)
        if (starts_at_one ? !ir_is_integer_constant(lowers[d], 1)
                          : !definition(ref) || ir_stated(ref->op, OP_REF_LOWER, d) != lowers[d])
            return NULL;
    return ref;
}

/* An explicit-shape dummy that has its actual argument's shape is that argument again; one with another last
 * extent is a leading part of a buffer. */
static IrValue *fold_array_ref(IrBuilder *b, IrOp *op, IrValue *address)
{
    IrType type = ir_result(op)->type;
    IrValue *original = ir_defined_by(address, OP_REF_BASE) ? ir_operand(address->op, 0) : NULL;
    if (!original || !type.contiguous || !original->type.contiguous || original->type.rank != type.rank ||
        type.element_size == IR_DYNAMIC_SIZE || original->type.element_size != type.element_size)
        return NULL;
    IrValue *lowers[IR_MAX_RANK];
    IrSlice slices[IR_MAX_RANK];
    bool is_whole = true;
    for (int d = 0; d < type.rank; d++) {
        if (!is_whole)
            return NULL;
        lowers[d] = ir_stated(op, OP_REF_LOWER, d);
        slices[d] = (IrSlice){ir_index(b, 0), ir_stated(op, OP_REF_EXTENT, d), NULL};
        is_whole = is_extent_of(slices[d].count, original, d);
    }
    if (!is_whole && !ir_defined_by(original, OP_BUFFER_ALLOC))
        return NULL;
    return ir_rebound(b, is_whole ? original : ir_section(b, original, slices), lowers);
}

static IrValue *fold_element(IrBuilder *b, const IrOp *op, IrValue *ref)
{
    if (addressed_ref(ref) == ref)
        return ref->type.rank ? NULL : ir_ref_base(b, ref);
    IrValue *positions[IR_MAX_RANK];
    ir_positions(op, positions);
    ElementPath path = element_path(b, ref, positions);
    return ir_offset(b, ir_element(b, path.ref, path.positions), ir_index(b, path.offset));
}

static IrValue *fold_offset(IrBuilder *b, IrValue *address, IrValue *bytes)
{
    if (ir_is_integer_constant(bytes, 0))
        return address;
    IrOp *inner = ir_defined_by(address, OP_OFFSET);
    if (inner && bytes->kind == VALUE_INTEGER && ir_operand(inner, 1)->kind == VALUE_INTEGER)
        return ir_offset(b, ir_operand(inner, 0), ir_add(b, ir_operand(inner, 1), bytes));
    return NULL;
}

static IrValue *fold_fit(IrBuilder *b, const IrOp *op, IrValue *old)
{
    IrShape shape = ir_requested_shape(op);
    if (old->kind == VALUE_NULL)
        return ir_allocate(b, &shape, op->flags, op->name);
    if (!is_never_null(old) || !ir_is_integer_constant(shape.element_size, old->type.element_size))
        return NULL;
    for (int d = 0; d < shape.rank; d++)
        if (!is_extent_of(shape.extents[d], old, d))
            return NULL;
    return old;
}

IrValue *strip_constant_offsets(IrValue *address, int64_t *offset)
{
    for (;;) {
        const IrOp *op = definition(address);
        if (op && op->opcode == OP_OFFSET && ir_operand(op, 1)->kind == VALUE_INTEGER) {
            *offset += ir_operand(op, 1)->integer;
            address = ir_operand(op, 0);
            continue;
        }
        const IrOp *ref = op && op->opcode == OP_ELEMENT ? ir_defined_by(ir_operand(op, 0), OP_ARRAY_REF) : NULL;
        if (!ref)
            return address;
        uint64_t bytes = 0;
        for (int d = 0; d < ir_result(ref)->type.rank; d++) {
            const IrValue *position = ir_operand(op, 1 + d);
            const IrValue *stride = ir_stated(ref, OP_REF_STRIDE, d);
            if (position->kind != VALUE_INTEGER || stride->kind != VALUE_INTEGER)
                return address;
            bytes += (uint64_t)position->integer * (uint64_t)stride->integer;
        }
        *offset += (int64_t)bytes;
        address = ir_operand(ref, 0);
    }
}

static IrValue *wide_constant_from_bytes(IrModule *module, const char *bytes, IrType type)
{
    if (!bytes)
        return ir_number(module, type, 0);
    if (ir_is_complex(type))
        return NULL;
    if (ir_is_real(type)) {
        Quad real = load_real(bytes, ir_real_kind(type));
        return real == real ? ir_wide_real(module, type, real) : NULL;
    }
    Int128 integer;
    memcpy(&integer, bytes, sizeof integer);
    return ir_wide_integer(module, type, integer);
}

IrValue *constant_from_bytes(IrModule *module, const char *bytes, IrType type)
{
    if (ir_is_wide(type))
        return wide_constant_from_bytes(module, bytes, type);
    union {
        int64_t integer;
        float singles[2];
        double doubles[2];
    } data = {0};
    if (ir_is_address(type))
        return bytes ? NULL : ir_null(module, type);
    memset(&data, 0, sizeof data);
    if (bytes)
        memcpy(&data, bytes, (size_t)ir_type_size(type));
    if (ir_is_integer(type))
        return ir_integer(module, type, data.integer);
    bool is_single = type.kind == IR_F32 || type.kind == IR_C32;
    double real = is_single ? data.singles[0] : data.doubles[0];
    double imaginary = is_single ? data.singles[1] : data.doubles[1];
    if (real != real || imaginary != imaginary)
        return NULL; /* a NaN's payload would not survive */
    return ir_is_real(type) ? ir_real(module, type, real) : ir_complex(module, type, real, imaginary);
}

static IrValue *fold_global_load(IrBuilder *b, const IrGlobal *global, int64_t offset, IrType type)
{
    const char *bytes = global->bytes ? global->bytes + offset : NULL;
    for (int i = 0; i < global->relocations.count; i++) {
        const IrRelocation *held = &global->relocations.items[i];
        if (held->offset == offset && type.kind == IR_PTR)
            return ir_offset(b, held->address, ir_index(b, held->addend));
        if (held->offset < offset + ir_type_size(type) && offset < held->offset + (int64_t)sizeof(void *))
            return NULL;
    }
    if (bytes && type.kind == IR_PTR && memcmp(bytes, &(int64_t){0}, sizeof(int64_t)) == 0)
        bytes = NULL;
    return constant_from_bytes(b->module, bytes, type);
}

static IrValue *fold_load(IrBuilder *b, IrValue *address, IrType type)
{
    int64_t offset = 0;
    const IrValue *base = strip_constant_offsets(address, &offset);
    const IrGlobal *global = base->kind == VALUE_GLOBAL ? base->global : NULL;
    if (!global || (global->flags & (IR_FLAG(READONLY) | IR_FLAG(IMPORTED))) != IR_FLAG(READONLY) || offset < 0 ||
        offset + ir_type_size(type) > global->size)
        return NULL;
    return fold_global_load(b, global, offset, type);
}

IrValue *fold_reference(IrBuilder *b, IrOp *op)
{
    IrValue *first = op->operands.count ? ir_operand(op, 0) : NULL;
    switch (first ? op->opcode : OP_COUNT) {
    case OP_OFFSET:
        return fold_offset(b, first, ir_operand(op, 1));
    case OP_LOAD:
        return fold_load(b, first, ir_result(op)->type);
    case OP_ARRAY_REF:
        return fold_array_ref(b, op, first);
    case OP_REF_BASE:
        return fold_base(b, first);
    case OP_REF_ELEMENT_SIZE:
        return fold_element_size(b, first);
    case OP_REF_LOWER:
    case OP_REF_EXTENT:
    case OP_REF_STRIDE:
        return fold_dimension_field(b, op, first);
    case OP_SECTION:
        return fold_section(b, op, first);
    case OP_REBOUND:
        return fold_rebound(b, op, first);
    case OP_ELEMENT:
        return fold_element(b, op, first);
    case OP_FIT:
        return fold_fit(b, op, first);
    case OP_COPY_IN:
        return first->type.contiguous || first->kind == VALUE_NULL ? first : NULL;
    default:
        return NULL;
    }
}
