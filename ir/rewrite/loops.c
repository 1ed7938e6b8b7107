/* Copies, versions, narrows, joins and unrolls loops. */
#include "ir/rewrite/loops.h"

#include "ir/analysis/loops.h"
#include "ir/linear.h"

IrValueList first_carried(Arena *scratch, const IrOp *loop)
{
    IrValueList values = {0};
    for (int i = 0; i < ir_all_carried(loop).count; i++) {
        IrValue *initial = ir_loop_initial(loop, i);
        /* A new loop learns the type to carry from the uses of its first value, and a constant lists none. */
        if (initial->kind == VALUE_NULL)
            initial = ir_null(ir_module_of(loop), ir_loop_carried(loop, i)->type);
        VECTOR_PUSH(scratch, &values, initial);
    }
    return values;
}

IrValueList clone_trip(IrBuilder *b, const IrOp *loop, IrMapping *mapping, IrValue *index, IrValue *const *carried)
{
    ir_map(mapping, ir_loop_index(loop, 0), index);
    for (int i = 0; i < loop->results.count; i++)
        ir_map(mapping, ir_loop_carried(loop, i), carried[i]);
    ir_clone_ops(b, loop->regions[0], mapping);
    IrValueList next = {0};
    for (int i = 0; i < loop->results.count; i++)
        VECTOR_PUSH(mapping->arena, &next, ir_mapped(mapping, ir_loop_next(loop, i)));
    return next;
}

IrOp *clone_range(IrBuilder *b, Arena *scratch, const IrOp *loop, IrValue *first, IrValue *end, IrValue *const *carried)
{
    IrOp *copy = ir_clone_op(b, loop, &(IrMapping){.arena = scratch});
    ir_set_operand(copy, 0, first);
    ir_set_operand(copy, 1, end);
    for (int i = 0; i < loop->results.count; i++)
        ir_set_initial(copy, i, carried[i]);
    return copy;
}

void end_version(IrBuilder *b, IrOp *branch, IrValue *const *results, IrOp *loop)
{
    assert(branch->next == loop);
    ir_else(b, branch, results, loop->results.count);
    for (int i = 0; i < loop->results.count; i++)
        ir_replace_uses(loop->results.items[i], branch->results.items[i]);
    ir_move_op(loop, b->region, NULL);
    ir_end(b, branch, loop->results.items, loop->results.count);
}

void narrow_range(IrBuilder *b, IrOp *loop, IrValue *from, IrValue *to)
{
    ir_set_operand(loop, 0, ir_binary(b, OP_MAX, from, ir_do_first(loop)));
    ir_set_operand(loop, 1, ir_binary(b, OP_MIN, to, ir_do_end(loop)));
}

void join_loops(IrOp *first, IrOp *second)
{
    assert(first->next == second);
    IrRegion *body = first->regions[0];
    ir_replace_uses(ir_loop_index(second, 0), ir_loop_index(first, 0));
    for (int i = 0; i < second->results.count; i++) {
        IrValue *carried = ir_loop_carried(second, i);
        ir_add_operand(first, ir_loop_initial(second, i));
        ir_replace_uses(carried, ir_add_argument(body, carried->type));
        ir_replace_uses(second->results.items[i], ir_add_result(first, carried->type));
    }
    for (int i = 0; i < second->results.count; i++)
        ir_add_operand(body->last, ir_operand(second->regions[0]->last, i));
    IrBuilder b = ir_builder_at_end(body);
    ir_splice_ops(&b, second->regions[0]);
    ir_erase_op(second);
}

void move_before(IrValue *value, IrOp *op)
{
    if (!ir_is_defined_inside(value, op))
        return;
    for (int i = 0; i < value->op->operands.count; i++)
        move_before(ir_operand(value->op, i), op);
    ir_move_op(value->op, op->region, op);
}

void unroll_loop(IrOp *loop)
{
    assert(constant_trips(loop) != UNKNOWN_TRIPS);
    Arena scratch = {0};
    IrBuilder b = ir_builder_before(loop);
    IrValueList carried = first_carried(&scratch, loop);
    for (int64_t trip = 0, trips = constant_trips(loop); trip < trips; trip++) {
        IrValue *index = ir_add_constant(&b, ir_do_first(loop), trip);
        carried = clone_trip(&b, loop, &(IrMapping){.arena = &scratch}, index, carried.items);
    }
    ir_replace_op(loop, carried.items);
    arena_release(&scratch);
}

IrValue *value_in_trip(IrBuilder *b, const IrOp *loop, IrValue *value, IrValue *index)
{
    if (!ir_is_defined_inside(value, loop) || value == ir_loop_index(loop, 0))
        return value == ir_loop_index(loop, 0) ? index : value;
    if (value->op->opcode == OP_CONVERT || value->op->opcode == OP_MIN || value->op->opcode == OP_MAX ||
        value->type.kind == IR_PTR) {
        IrValue *operands[1 + IR_MAX_RANK];
        for (int i = 0; i < value->op->operands.count; i++)
            operands[i] = value_in_trip(b, loop, ir_operand(value->op, i), index);
        return ir_finish(ir_build(b, value->op->opcode, operands, value->op->operands.count), value->type);
    }
    LinearForm form = linear_form(value);
    IrValue *sum = ir_integer(b->module, value->type, form.constant);
    for (const LinearTerm *term = form.terms; term < form.terms + form.count; term++) {
        assert(term->value != value);
        IrValue *factor = ir_integer(b->module, value->type, term->coefficient);
        sum = ir_wrapping(b, OP_ADD, sum, ir_wrapping(b, OP_MUL, value_in_trip(b, loop, term->value, index), factor));
    }
    return sum;
}

static IrOp *join_copies(IrBuilder *b, const IrOp *inner, IrMapping *copies, int count)
{
    IrValueList carried = {0}, next = {0};
    for (IrMapping *copy = copies; copy < copies + count; copy++)
        for (int i = 0; i < inner->results.count; i++)
            VECTOR_PUSH(copy->arena, &carried, ir_mapped(copy, ir_loop_initial(inner, i)));
    IrOp *joined = ir_begin_do(b, ir_do_first(inner), ir_do_end(inner), carried.items, carried.count);
    joined->flags = inner->flags;
    for (int i = 0; i < carried.count; i++)
        joined->results.items[i]->type = ir_loop_carried(joined, i)->type =
            inner->results.items[i % inner->results.count]->type;
    for (IrMapping *copy = copies; copy < copies + count; copy++) {
        IrValueList own =
            clone_trip(b, inner, copy, ir_loop_index(joined, 0), ir_all_carried(joined).items + next.count);
        for (int i = 0; i < own.count; i++)
            VECTOR_PUSH(copy->arena, &next, own.items[i]);
    }
    ir_end(b, joined, next.items, next.count);
    for (int i = 0; i < next.count; i++)
        ir_map(&copies[i / inner->results.count], inner->results.items[i % inner->results.count],
               joined->results.items[i]);
    return joined;
}

IrOp *unroll_and_jam(Arena *scratch, IrOp *outer, const IrOp *inner, int factor)
{
    assert(ir_parent(inner) == outer && has_invariant_bounds(inner, outer));
    IrBuilder b = ir_builder_before(outer);
    IrValue *first = ir_do_first(outer), *step = ir_index(&b, factor);
    IrValue *count = ir_binary(&b, OP_DIV, ir_not_negative(&b, ir_sub(&b, ir_do_end(outer), first)), step);
    ir_set_operand(outer, 0, ir_add(&b, first, ir_mul(&b, count, step)));
    IrValueList carried = first_carried(scratch, outer);
    IrOp *groups = ir_begin_do(&b, ir_index(&b, 0), count, carried.items, carried.count);
    IrValue *start = ir_add(&b, first, ir_mul(&b, ir_loop_index(groups, 0), step));
    IrMapping *copies = ARENA_ARRAY(scratch, IrMapping, factor);
    for (int trip = 0; trip < factor; trip++) {
        copies[trip].arena = scratch;
        ir_map(&copies[trip], ir_loop_index(outer, 0), ir_add_constant(&b, start, trip));
        for (const IrOp *op = outer->regions[0]->first; op != inner; op = op->next)
            ir_clone_op(&b, op, &copies[trip]);
    }
    IrOp *joined = join_copies(&b, inner, copies, factor);
    for (int trip = 0; trip < factor; trip++) {
        for (int i = 0; i < carried.count; i++)
            ir_map(&copies[trip], ir_loop_carried(outer, i), trip ? carried.items[i] : ir_loop_carried(groups, i));
        for (const IrOp *op = inner->next; op->next; op = op->next)
            ir_clone_op(&b, op, &copies[trip]);
        for (int i = 0; i < carried.count; i++)
            carried.items[i] = ir_mapped(&copies[trip], ir_loop_next(outer, i));
    }
    ir_end(&b, groups, carried.items, carried.count);
    for (int i = 0; i < carried.count; i++)
        ir_set_initial(outer, i, groups->results.items[i]);
    outer->flags |= IR_FLAG(COLD);
    return joined;
}

IrValue *bits_differ(IrBuilder *b, IrValue *left, IrValue *right)
{
    if (ir_is_complex(left->type)) {
        IrValue *in_real = bits_differ(b, ir_unary(b, OP_REAL_PART, left), ir_unary(b, OP_REAL_PART, right));
        return ir_binary(b, OP_OR, in_real,
                         bits_differ(b, ir_unary(b, OP_IMAGINARY_PART, left), ir_unary(b, OP_IMAGINARY_PART, right)));
    }
    IrValue *bits = ir_bitcast(b, left, ir_integer_type(ir_type_size(left->type)));
    return ir_binary(b, OP_NE, bits, ir_bitcast(b, right, bits->type));
}
