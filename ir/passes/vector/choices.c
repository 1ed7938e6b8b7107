/* Replaces the choices in a loop whose outcome is the same in every trip. */
#include "ir/passes/vector/choices.h"

#include "ir/fold.h"

static IrValue *trips_done(IrBuilder *b, const IrOp *loop)
{
    return ir_sub(b, ir_loop_index(loop, 0), ir_do_first(loop));
}

static IrValue *choose_first(IrBuilder *b, const IrOp *loop, const IrOp *select)
{
    IrValue *if_true = value_in_trip(b, loop, ir_operand(select, 1), ir_do_first(loop));
    return ir_select(b, ir_operand(select, 0), if_true,
                     value_in_trip(b, loop, ir_operand(select, 2), ir_do_first(loop)));
}

static IrValue *settle_position(IrOp *loop, IrOp *select)
{
    int64_t slopes[2];
    if (!slope_in(loop, ir_operand(select, 1), &slopes[0]) || !slope_in(loop, ir_operand(select, 2), &slopes[1]) ||
        slopes[0] != slopes[1])
        return NULL;
    IrBuilder b = ir_builder_before(loop);
    IrValue *start = ir_convert(&b, choose_first(&b, loop, select), ir_type(IR_I64), 0);
    b = ir_builder_before(select);
    IrValue *position = ir_add(&b, start, ir_mul(&b, trips_done(&b, loop), ir_index(&b, slopes[0])));
    return ir_convert(&b, position, ir_result(select)->type, IR_FLAG(EXACT));
}

/* The bytes by which an element advances with each trip, or NULL. */
static IrValue *step_of(IrOp *loop, const IrValue *address)
{
    const IrOp *element = ir_defined_by(address, OP_ELEMENT);
    if (!element || ir_is_defined_inside(ir_operand(element, 0), loop))
        return NULL;
    IrBuilder b = ir_builder_before(loop);
    IrValue *ref = ir_operand(element, 0);
    IrValue *step = ir_index(&b, 0);
    for (int d = 0; d < ref->type.rank; d++) {
        int64_t slope;
        if (!slope_in(loop, ir_operand(element, 1 + d), &slope))
            return NULL;
        if (slope)
            step = ir_add(&b, step, ir_mul(&b, ir_ref_stride(&b, ref, d), ir_index(&b, slope)));
    }
    return step;
}

static IrValue *settle_address(IrOp *loop, IrOp *select)
{
    IrValue *step = step_of(loop, ir_operand(select, 1));
    if (!step || step->kind != VALUE_INTEGER || step != step_of(loop, ir_operand(select, 2)))
        return NULL;
    IrBuilder b = ir_builder_before(loop);
    IrShape shape = {.rank = 1, .element_size = ir_ref_element_size(&b, ir_operand(ir_operand(select, 1)->op, 0))};
    shape.extents[0] = ir_not_negative(&b, ir_sub(&b, ir_do_end(loop), ir_do_first(loop)));
    IrValue *line = ir_array_ref(&b, choose_first(&b, loop, select), &shape, &step);
    b = ir_builder_before(select);
    IrValue *position = trips_done(&b, loop);
    return ir_element(&b, line, &position);
}

static IrValue *settled_value(IrOp *loop, IrOp *op)
{
    IrValue *folded = ir_fold(op);
    if (folded || op->opcode != OP_SELECT || ir_is_defined_inside(ir_operand(op, 0), loop))
        return folded;
    return ir_result(op)->type.kind == IR_PTR ? settle_address(loop, op) : settle_position(loop, op);
}

static bool settle_region(IrOp *loop, IrRegion *region)
{
    bool changed = false;
    IR_EACH_OP (op, region) {
        for (int i = 0; i < 2 && op->regions[i]; i++)
            changed |= settle_region(loop, op->regions[i]);
        if (op->opcode == OP_IF && ir_operand(op, 0)->kind == VALUE_INTEGER) {
            changed |= dissolve_region_op(op);
        } else if (ir_has_trait(op, IR_PURE)) {
            IrValue *settled = settled_value(loop, op);
            changed |= settled != NULL;
            if (settled)
                ir_replace_op(op, &settled);
            else if (ir_is_integer(ir_result(op)->type) && ir_is_integer(ir_operand(op, 0)->type) &&
                     !ir_has_operand_inside(op, loop) && can_run_anywhere(op))
                ir_move_op(op, loop->region, loop);
        }
    }
    return changed;
}

bool settle_choices(IrOp *loop)
{
    return settle_region(loop, loop->regions[0]);
}
