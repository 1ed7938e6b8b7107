/* Bounds a linear form by the ranges of the indices and extrema in it, and so proves that elements exist. */
#include "ir/analysis/bounds.h"

#include "ir/analysis/affine.h"
#include "ir/analysis/alias.h"
#include "ir/analysis/positions.h"
#include "ir/fold.h"

enum { MOST_SUBSTITUTIONS = 5, MOST_EQUAL_EXTENTS = 8 };

static bool holds_within(const LinearForm *form, int depth);

/* With one term replaced by `bound` + `constant`. */
static bool holds_with(const LinearForm *form, LinearTerm term, IrValue *bound, int64_t constant, int depth)
{
    LinearForm result = *form;
    LinearForm change = linear_form(bound);
    LinearForm old = {.constant = -constant, .count = 1, .terms = {{term.value, 1}}};
    return linear_add(&change, &old, -1) && linear_add(&result, &change, term.coefficient) &&
           holds_within(&result, depth - 1);
}

/* The newest term is bounded first, since its bounds may cancel older ones. */
static bool holds_within(const LinearForm *form, int depth)
{
    if (linear_lower_bound(form) >= 0)
        return true;
    for (int i = form->count - 1; i >= 0 && depth; i--) {
        LinearTerm term = form->terms[i];
        bool is_added = term.coefficient > 0;
        const IrValue *value = term.value;
        const IrOp *loop = loop_of_index(value);
        const IrOp *extremum = ir_defined_by(value, is_added ? OP_MAX : OP_MIN);
        const IrOp *clamp = ir_defined_by(value, is_added ? OP_MIN : OP_MAX);
        if (loop)
            return holds_with(form, term, ir_operand(loop, !is_added), is_added ? 0 : -1, depth);
        if (extremum && (holds_with(form, term, ir_operand(extremum, 0), 0, depth) ||
                         holds_with(form, term, ir_operand(extremum, 1), 0, depth)))
            return true;
        if (clamp && holds_with(form, term, ir_operand(clamp, 0), 0, depth) &&
            holds_with(form, term, ir_operand(clamp, 1), 0, depth))
            return true;
    }
    return false;
}

bool is_at_least(LinearForm form, int64_t least)
{
    return !__builtin_sub_overflow(form.constant, least, &form.constant) && holds_within(&form, MOST_SUBSTITUTIONS);
}

bool proves(const IrOp *at, IrValue *left, IrOpcode comparison, IrValue *right)
{
    bool is_less = comparison == OP_LT || comparison == OP_LE;
    LinearForm gap;
    if (linear_difference(is_less ? right : left, is_less ? left : right, &gap)) {
        if (!gap.count)
            return comparison_holds(comparison, is_less ? 0 : gap.constant, is_less ? gap.constant : 0);
        /* Narrower integers are the programmer's, and some rely on wrapping. */
        if (left->type.kind == IR_I64 && comparison != OP_EQ && is_at_least(gap, !comparison_holds(comparison, 0, 0)))
            return true;
    }
    return at && affine_proves(at, left, comparison, right);
}

/* ---- Extents */

typedef struct {
    IrValue *items[MOST_EQUAL_EXTENTS];
    int count;
} Extents;

static void add_extent(Extents *extents, IrValue *value)
{
    for (int i = 0; i < extents->count; i++)
        if (extents->items[i] == value)
            return;
    if (extents->count < MOST_EQUAL_EXTENTS)
        extents->items[extents->count++] = value;
}

static bool is_assumed_at(const IrValue *condition, const IrOp *at)
{
    IR_EACH_USE (use, condition) {
        const IrOp *later = use->user->opcode == OP_ASSUME ? ir_ancestor_in(at, use->user->region) : NULL;
        if (later && ir_op_precedes(use->user, later))
            return true;
    }
    return false;
}

static Extents extents_at(const IrOp *at, IrValue *ref, int dimension)
{
    Extents extents = {0};
    if (ir_defined_by(ref, OP_ARRAY_REF) || ir_defined_by(ref, OP_BUFFER_ALLOC) ||
        (ir_defined_by(ref, OP_ALLOCATE) && is_never_null(ref)) || ir_defined_by(ref, OP_FIT))
        add_extent(&extents, ir_requested_shape(ref->op).extents[dimension]);
    const IrOp *query = extents.count ? ir_defined_by(extents.items[0], OP_REF_EXTENT) : NULL; /* may have twins */
    IR_EACH_USE (use, query ? ir_operand(query, 0) : ref)
        if (use->user->opcode == OP_REF_EXTENT && use->user->immediate == (query ? query->immediate : dimension))
            add_extent(&extents, ir_result(use->user));
    for (int i = 0; i < extents.count; i++)
        IR_EACH_USE (use, extents.items[i])
            if (use->user->opcode == OP_EQ && is_assumed_at(ir_result(use->user), at))
                add_extent(&extents, ir_operand(use->user, !ir_use_index(use)));
    return extents;
}

bool is_extent_at(const IrOp *at, IrValue *value, IrValue *ref, int dimension)
{
    Extents extents = extents_at(at, ref, dimension);
    for (int i = 0; i < extents.count; i++)
        if (extents.items[i] == value)
            return true;
    return false;
}

/* An assumption under a mask says nothing about the trips that do not reach it. */
static const IrOp *outside_masks(const IrOp *op)
{
    while (ir_parent(op) && !ir_has_trait(ir_parent(op), IR_LOOP))
        op = ir_parent(op);
    return op;
}

static bool is_below_extent(const IrOp *element, int dimension)
{
    Extents extents = extents_at(outside_masks(element), ir_operand(element, 0), dimension);
    for (int i = 0; i < extents.count; i++) {
        IrValue *extent = extents.items[i];
        if (ir_defined_by(extent, OP_ASSUMED_EXTENT))
            return false;
        if (proves(NULL, ir_operand(element, 1 + dimension), OP_LT, extent))
            return true;
    }
    return false;
}

/* A pointer keeps its bounds when its target is freed. An outlined loop receives one as a target with no intent. */
static bool may_dangle(const IrValue *root)
{
    const IrFlags intents = IR_FLAG(READONLY) | IR_FLAG(DEFINABLE);
    if (ir_parameter_of(root))
        return (ir_parameter_flags(root) & (IR_FLAG(TARGET) | intents)) == IR_FLAG(TARGET);
    return root->kind == VALUE_RESULT && root->op->opcode != OP_LOCAL && root->op->flags & IR_FLAG(POINTER);
}

/* The declared size of an explicit-shape dummy is not trusted: old programs overstate it. Nor is an array that may be
 * absent or unallocated, which the conditions may be testing. */
static bool has_trusted_size(const IrValue *root)
{
    return is_never_null(root) && !(root->kind == VALUE_GLOBAL && (root->global->flags & IR_FLAG(COMMON)));
}

int64_t room_at(IrValue *address)
{
    int64_t offset = 0, size = 0;
    address = strip_constant_offsets(address, &offset);
    if (address->kind == VALUE_GLOBAL)
        size = address->global->size;
    else if (ir_defined_by(address, OP_LOCAL))
        size = address->op->immediate;
    else if (ir_defined_by(address, OP_ELEMENT) && is_within_bounds(address->op))
        size = ir_operand(address->op, 0)->type.element_size;
    return offset < 0 ? 0 : size - offset;
}

static bool fits_its_room(const IrOp *array_ref)
{
    int64_t size = ir_requested_bytes(array_ref);
    return ir_result(array_ref)->type.contiguous && size > 0 && size <= room_at(ir_operand(array_ref, 0));
}

static bool has_shape_of(const IrOp *at, const IrOp *array_ref, IrValue *original)
{
    IrType type = ir_result(array_ref)->type;
    bool is_same = type.rank == original->type.rank && type.element_size == original->type.element_size;
    for (int d = 0; is_same && d < type.rank; d++)
        is_same = is_extent_at(at, ir_stated(array_ref, OP_REF_EXTENT, d), original, d);
    return is_same;
}

bool stays_in_storage(const IrOp *at, IrValue *ref)
{
    if (ref == storage_root(ref))
        return true;
    if (ir_defined_by(ref, OP_REBOUND) || ir_defined_by(ref, OP_COMPONENT))
        return stays_in_storage(at, ir_operand(ref->op, 0));
    if (!ir_defined_by(ref, OP_ARRAY_REF))
        return false;
    const IrOp *base = ir_defined_by(ir_operand(ref->op, 0), OP_REF_BASE);
    return base ? has_shape_of(at, ref->op, ir_operand(base, 0)) && stays_in_storage(at, ir_operand(base, 0))
                : fits_its_room(ref->op);
}

bool is_within_bounds(const IrOp *element)
{
    IrValue *ref = ir_operand(element, 0);
    const IrValue *root = storage_root(ref);
    if (!has_trusted_size(root) || may_dangle(root) || !stays_in_storage(outside_masks(element), ref))
        return false;
    for (int d = 0; d < ref->type.rank; d++)
        if (!is_at_least(linear_form(ir_operand(element, 1 + d)), 0) || !is_below_extent(element, d))
            return false;
    return true;
}

static bool is_allocatable(const IrValue *root)
{
    return ir_defined_by(root, OP_DESCRIPTOR_LOAD) && root->op->flags & IR_FLAG(ALLOCATABLE);
}

bool exists_unless_null(const IrValue *root)
{
    return !may_dangle(root) &&
           (has_trusted_size(root) || is_allocatable(root) || (ir_parameter_of(root) && root->type.kind == IR_REF));
}

bool can_test_bounds(const IrOp *loop, const IrOp *element)
{
    IrValue *ref = ir_operand(element, 0);
    if (ir_is_defined_inside(ref, loop) || !exists_unless_null(storage_root(ref)))
        return false;
    for (int d = 0; d < ref->type.rank; d++) {
        int64_t slope;
        Extents extents = extents_at(element, ref, d);
        if (!slope_in(loop, ir_operand(element, 1 + d), &slope) ||
            (extents.count && ir_defined_by(extents.items[0], OP_ASSUMED_EXTENT)))
            return false;
    }
    return true;
}

/* ---- Writing what is there already */

/* Is it certain that the array is no constant? */
static bool is_writable(IrValue *ref)
{
    const IrValue *root = storage_root(ref);
    if (is_allocatable(root))
        return true;
    if (ir_parameter_of(root))
        return ir_parameter_flags(root) & (IR_FLAG(DEFINABLE) | IR_FLAG(RESULT));
    if (root->kind == VALUE_GLOBAL)
        return !(root->global->flags & IR_FLAG(READONLY));
    return root->kind == VALUE_RESULT && ir_has_trait(root->op, IR_ALLOCATES) && root->op->opcode != OP_COPY_IN;
}

/* The iterations of a DO CONCURRENT may pass one array to a pure procedure, with masks that keep them apart. */
bool may_be_rewritten(const IrOp *element)
{
    return is_writable(ir_operand(element, 0)) && is_private_to_thread(ir_operand(element, 0));
}
