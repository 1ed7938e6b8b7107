/* Bounds a position by the ranges of the indices in it, to prove that an element exists. */
#include "ir/rewrite/ranges.h"

#include "ir/analysis/alias.h"
#include "ir/analysis/dependence.h"
#include "ir/analysis/positions.h"
#include "ir/fold.h"
#include "ir/rewrite/storage.h"

enum { MOST_SUBSTITUTIONS = 5, MOST_EQUAL_EXTENTS = 8 };

static bool is_not_negative(const LinearForm *form, int depth);

/* With one term replaced by `bound` + `constant`. */
static bool holds_with(const LinearForm *form, LinearTerm term, IrValue *bound, int64_t constant, int depth)
{
    LinearForm result = *form;
    LinearForm change = linear_form(bound);
    LinearForm old = {.constant = -constant, .count = 1, .terms = {{term.value, 1}}};
    return linear_add(&change, &old, -1) && linear_add(&result, &change, term.coefficient) &&
           is_not_negative(&result, depth - 1);
}

/* The newest term is bounded first, since its bounds may cancel older ones. */
static bool is_not_negative(const LinearForm *form, int depth)
{
    if (linear_lower_bound(form) >= 0)
        return true;
    for (int i = form->count - 1; i >= 0 && depth; i--) {
        LinearTerm term = form->terms[i];
        bool is_added = term.coefficient > 0;
        const IrValue *value = term.value;
        const IrOp *loop = value->kind == VALUE_ARGUMENT && value->index == 0 ? value->region->parent : NULL;
        const IrOp *extremum = ir_defined_by(value, is_added ? OP_MAX : OP_MIN);
        const IrOp *clamp = ir_defined_by(value, is_added ? OP_MIN : OP_MAX);
        if (loop && loop->opcode == OP_DO)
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

bool differs_by_at_least(IrValue *left, IrValue *right, int64_t least)
{
    LinearForm difference;
    return linear_difference(left, right, &difference) &&
           !__builtin_sub_overflow(difference.constant, least, &difference.constant) &&
           is_not_negative(&difference, MOST_SUBSTITUTIONS);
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
    else
        IR_EACH_USE (use, ref)
            if (use->user->opcode == OP_REF_EXTENT && use->user->immediate == dimension)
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

static bool is_below_extent(const IrOp *element, int dimension)
{
    Extents extents = extents_at(element, ir_operand(element, 0), dimension);
    for (int i = 0; i < extents.count; i++) {
        IrValue *extent = extents.items[i];
        if (ir_defined_by(extent, OP_ASSUMED_EXTENT))
            return false;
        if (differs_by_at_least(extent, ir_operand(element, 1 + dimension), 1))
            return true;
    }
    return false;
}

static const IrParameter *parameter_of(const IrValue *root)
{
    bool is_parameter = root->kind == VALUE_ARGUMENT && !root->region->parent;
    return is_parameter ? &root->region->function->parameters.items[root->index] : NULL;
}

/* A pointer keeps its bounds when its target is freed. An outlined loop receives one as a target with no intent. */
static bool may_dangle(const IrValue *root)
{
    const IrFlags intents = IR_FLAG(READONLY) | IR_FLAG(DEFINABLE);
    if (parameter_of(root))
        return (parameter_of(root)->flags & (IR_FLAG(TARGET) | intents)) == IR_FLAG(TARGET);
    return root->kind == VALUE_RESULT && root->op->opcode != OP_LOCAL && root->op->flags & IR_FLAG(POINTER);
}

/* The declared size of an explicit-shape dummy is not trusted: old programs overstate it. Nor is an array that may be
 * absent or unallocated, which the conditions may be testing. */
static bool has_trusted_size(const IrValue *root)
{
    return is_never_null(root) && !(root->kind == VALUE_GLOBAL && (root->global->flags & IR_FLAG(COMMON)));
}

bool is_within_bounds(const IrOp *element)
{
    IrValue *ref = ir_operand(element, 0);
    const IrValue *root = storage_root(ref);
    if (!has_trusted_size(root) || may_dangle(root) || !stays_in_storage(element, ref))
        return false;
    IrValue *zero = ir_integer(ir_module_of(element), ir_type(IR_I64), 0);
    for (int d = 0; d < ref->type.rank; d++)
        if (!differs_by_at_least(ir_operand(element, 1 + d), zero, 0) || !is_below_extent(element, d))
            return false;
    return true;
}

static bool is_allocatable(const IrValue *root)
{
    return ir_defined_by(root, OP_DESCRIPTOR_LOAD) && root->op->flags & IR_FLAG(ALLOCATABLE);
}

bool can_test_bounds(const IrOp *loop, const IrOp *element)
{
    IrValue *ref = ir_operand(element, 0);
    const IrValue *root = storage_root(ref);
    if (ir_is_defined_inside(ref, loop) || may_dangle(root) ||
        !(has_trusted_size(root) || is_allocatable(root) || (parameter_of(root) && root->type.kind == IR_REF)))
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

IrValue *test_bounds(IrBuilder *b, const IrOp *loop, const IrOp *element)
{
    IrValue *ref = ir_operand(element, 0);
    IrValue *ends[] = {ir_do_first(loop), ir_binary_with(b, OP_SUB, ir_do_end(loop), ir_index(b, 1), IR_FLAG(WRAPS))};
    IrValue *exists = ir_not(b, ir_is_null(b, storage_root(ref)));
    for (int i = 0; i < COUNT_OF(ends); i++) {
        IrValue *positions[IR_MAX_RANK];
        for (int d = 0; d < ref->type.rank; d++) {
            positions[d] = value_at(b, loop, ir_operand(element, 1 + d), ends[i]);
            IrValue *is_inside = ir_binary_with(b, OP_LT, positions[d], ir_ref_extent(b, ref, d), IR_FLAG(UNSIGNED));
            exists = ir_binary(b, OP_AND, exists, is_inside);
        }
        if (!stays_in_storage(loop, ref))
            exists = ir_binary(b, OP_AND, exists, test_storage(b, ref, positions));
    }
    return exists;
}

/* ---- Writing what is there already */

bool is_writable(IrValue *ref)
{
    const IrValue *root = storage_root(ref);
    if (is_allocatable(root))
        return true;
    if (parameter_of(root))
        return parameter_of(root)->flags & (IR_FLAG(DEFINABLE) | IR_FLAG(RESULT));
    if (root->kind == VALUE_GLOBAL)
        return !(root->global->flags & IR_FLAG(READONLY));
    return root->kind == VALUE_RESULT && ir_has_trait(root->op, IR_ALLOCATES) && root->op->opcode != OP_COPY_IN;
}

/* The iterations of a DO CONCURRENT may pass one array to a pure procedure, with masks that keep them apart. */
bool may_be_rewritten(const IrOp *element)
{
    return is_writable(ir_operand(element, 0)) && is_private_to_thread(ir_operand(element, 0));
}

/* ---- Independence without masks */

/* Is it width * index + lane, for a lane below that width, plus something invariant? */
static bool lies_in_own_strip(IrValue *position, const IrOp *loop)
{
    LinearForm form = linear_form(position);
    IrValue *index = ir_loop_index(loop, 0);
    IrValue *lane = NULL;
    for (int i = 0; i < form.count; i++) {
        if (form.terms[i].value == index || !ir_is_defined_inside(form.terms[i].value, loop))
            continue;
        if (lane || form.terms[i].coefficient != 1)
            return false;
        lane = form.terms[i].value;
    }
    IrValue *width = ir_integer(ir_module_of(loop), index->type, linear_coefficient(&form, index));
    return lane && known_lower_bound(lane) >= 0 && differs_by_at_least(width, lane, 1);
}

typedef struct {
    Stage stage;
    const IrOp *unmasked;
} Unmasking;

/* Each trip of a window's stage has a row of its own in the ring. */
static bool is_ring_of_stage(const IrValue *ref, const IrOp *loop)
{
    const IrOp *blocks = ir_parent(loop);
    return blocks && blocks->flags == IR_FLAG(SLIDING) && ir_defined_by(ref, OP_BUFFER_ALLOC) &&
           ref->op->flags & IR_FLAG(CONTRACTED) && ref->op->region == blocks->region;
}

static bool stay_apart(const Access *first, const Access *second, void *context)
{
    const Unmasking *u = context;
    if (!ir_op_contains(u->unmasked, first->op) && !ir_op_contains(u->unmasked, second->op))
        return true;
    bool is_one_array = first->ref && first->ref == second->ref && !ir_is_defined_inside(first->ref, u->stage.op);
    if (is_one_array && is_ring_of_stage(first->ref, u->stage.op))
        return true;
    for (int d = 0; is_one_array && d < first->ref->type.rank; d++) {
        int64_t difference;
        if (constant_difference(first->positions[d].value, second->positions[d].value, &difference) && !difference &&
            lies_in_own_strip(first->positions[d].value, u->stage.op))
            return true;
    }
    return moves_in_step(&u->stage, first, &u->stage, second);
}

bool is_independent_unmasked(Arena *scratch, const IrOp *op)
{
    for (IrOp *loop = ir_parent(op); loop; loop = ir_parent(loop)) {
        /* Chunks were set apart by their subscripts alone. */
        if (loop->opcode != OP_DO || !(loop->flags & IR_FLAG(INDEPENDENT)) || loop->flags & IR_FLAG(CHUNKS))
            continue;
        Unmasking u = {stage_of(scratch, loop), op};
        if (!each_dependence(&u.stage, &u.stage, stay_apart, &u))
            return false;
    }
    return true;
}
