/* collapse: makes one loop of two that run over whole columns of contiguous arrays, when the columns are short.
 * The columns may be shifted, as in a stencil over tuples.
 * Preserves: the order of everything. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/dependence.h"
#include "ir/rewrite/loop_pass.h"

/* Longer columns gain nothing, and may be shared among threads. */
enum { LONGEST_COLUMN = 64, LARGEST_NEST = 400 };

static bool is_offset(const IrOp *op)
{
    return (op->opcode == OP_ADD || op->opcode == OP_SUB) && ir_result(op)->type.kind == IR_I64;
}

static IrOp *only_inner_loop(const IrOp *outer)
{
    IrOp *inner = outer->regions[0]->first;
    while (is_offset(inner))
        inner = inner->next;
    const IrOp *yield = outer->regions[0]->last;
    if (inner->opcode != OP_DO || inner->next != yield || inner->results.count != outer->results.count)
        return NULL;
    for (int i = 0; i < inner->results.count; i++) {
        const IrValue *carried = ir_loop_carried(outer, i);
        if (ir_loop_initial(inner, i) != carried || carried->uses->next ||
            ir_operand(yield, i) != inner->results.items[i])
            return NULL;
    }
    return inner;
}

static Track track_along(const IrOp *element, int dimension, const IrOp *outer)
{
    return track_of(linear_form(ir_operand(element, 1 + dimension)), ir_loop_index(outer, 0), outer);
}

/* The inner loop goes down a whole column, and the outer one from each column to the next. */
static bool addresses_whole_columns(const IrOp *element, const IrOp *outer, const IrOp *inner)
{
    IrValue *ref = ir_operand(element, 0);
    if (!ref->type.contiguous || ref->type.rank < 2 || ir_is_defined_inside(ref, outer) ||
        (ref->type.rank == 2 && is_assumed_size(ref)))
        return false;
    for (int d = 1; d < ref->type.rank; d++) {
        Track track = track_along(element, d, outer);
        if (track.stray_count || track.slope != (d == 1) ||
            (d > 1 && ir_is_defined_inside(ir_operand(element, 1 + d), outer)))
            return false;
    }
    int64_t lead;
    IrValue *length = ir_integer(ir_module_of(outer), ir_type(IR_I64), constant_trips(inner));
    return constant_difference(ir_loop_index(inner, 0), ir_operand(element, 1), &lead) &&
           ir_is_integer_constant(ir_do_first(inner), lead) && is_extent_at(outer, length, ref, 0);
}

typedef struct {
    IrOpList ops;
    PointerMap seen;
} Elements;

/* Collects the elements that the value subscripts. False if it has any other use. */
static bool subscripts_only_columns(Arena *scratch, const IrValue *value, const IrOp *inner, Elements *elements)
{
    IR_EACH_USE (use, value) {
        IrOp *user = use->user;
        if (!pointer_map_add(scratch, &elements->seen, user))
            continue;
        if (is_offset(user) ? !subscripts_only_columns(scratch, ir_result(user), inner, elements)
                            : user->opcode != OP_ELEMENT || !addresses_whole_columns(user, ir_parent(inner), inner))
            return false;
        if (user->opcode == OP_ELEMENT)
            VECTOR_PUSH(scratch, &elements->ops, user);
    }
    return true;
}

/* The array with its first two dimensions as one. */
static IrValue *flattened(IrBuilder *b, IrValue *ref)
{
    IrShape shape = ir_ref_shape(b, ref);
    shape.extents[0] = ir_mul(b, shape.extents[0], shape.extents[1]);
    shape.rank--;
    for (int d = 0; d < shape.rank; d++) {
        shape.lowers[d] = NULL;
        shape.extents[d] = shape.extents[d ? d + 1 : 0];
    }
    return ir_array_ref(b, ir_ref_base(b, ref), &shape, NULL);
}

/* The inner index then counts through all the columns. */
static void flatten_element(IrBuilder *before, IrOp *element, const IrOp *outer, const IrOp *inner)
{
    LinearForm shift = track_along(element, 1, outer).rest;
    IrValue *offset = ir_mul(before, linear_build(before, &shift), ir_index(before, constant_trips(inner)));
    IrBuilder b = ir_builder_before(element);
    ir_set_operand(element, 0, flattened(before, ir_operand(element, 0)));
    ir_set_operand(element, 1, ir_add(&b, ir_loop_index(inner, 0), offset));
    ir_remove_operand(element, 2);
}

bool collapse_columns(Arena *scratch, IrOp *outer)
{
    IrOp *inner = only_inner_loop(outer);
    if (!inner || !is_innermost_loop(inner) || op_count(outer) > LARGEST_NEST)
        return false;
    int64_t length = constant_trips(inner);
    Elements elements = {0};
    if (length <= 0 || length > LONGEST_COLUMN || !(inner->flags & IR_FLAG(INDEPENDENT)) ||
        !subscripts_only_columns(scratch, ir_loop_index(inner, 0), inner, &elements) ||
        !subscripts_only_columns(scratch, ir_loop_index(outer, 0), inner, &elements) || !is_independent(scratch, outer))
        return false;
    IrBuilder b = ir_builder_before(outer);
    IrValue *first = ir_mul(&b, ir_do_first(outer), ir_index(&b, length));
    IrValue *end = ir_mul(&b, ir_do_end(outer), ir_index(&b, length));
    for (int i = 0; i < elements.ops.count; i++)
        flatten_element(&b, elements.ops.items[i], outer, inner);
    /* What is left of the old positions is dead, but must still have operands. */
    ir_replace_uses(ir_loop_index(outer, 0), first);
    while (outer->regions[0]->first != inner)
        ir_move_op(outer->regions[0]->first, outer->region, outer);
    ir_replace_op(outer,
                  clone_range(&b, scratch, inner, first, end, first_carried(scratch, outer).items)->results.items);
    return true;
}
