/* Builds the loops over strips and lanes, and the storage of per-lane values. */
#include "ir/rewrite/strips.h"

Strips begin_strips(IrBuilder *b, const IrOp *loop, int64_t width, IrValue *const *carried, int count)
{
    int64_t known_trips = constant_trips(loop);
    Strips strips = {.width = known_trips > 0 && known_trips < width ? known_trips : width};
    IrValue *full = ir_index(b, strips.width);
    IrValue *trips = ir_sub(b, ir_do_end(loop), ir_do_first(loop));
    IrValue *strip_count = ir_binary(b, OP_DIV, ir_add_constant(b, trips, strips.width - 1), full);
    strips.loop = ir_begin_do(b, ir_index(b, 0), strip_count, carried, count);
    IrValue *done = ir_mul(b, ir_loop_index(strips.loop, 0), full);
    strips.first = ir_add(b, ir_do_first(loop), done);
    bool is_always_full = known_trips > 0 && known_trips % strips.width == 0;
    strips.count = is_always_full ? full : ir_binary(b, OP_MIN, ir_sub(b, trips, done), full);
    return strips;
}

IrOp *begin_lanes(IrBuilder *b, const Strips *strips, IrValue *const *carried, int count, IrValue **index)
{
    IrOp *lanes = ir_begin_do(b, ir_index(b, 0), strips->count, carried, count);
    lanes->flags = IR_FLAG(INDEPENDENT);
    *index = ir_add(b, strips->first, ir_loop_index(lanes, 0));
    return lanes;
}

static IrType lane_type(IrType type)
{
    return ir_is_complex(type) ? ir_part_type(type) : type.kind == IR_I1 ? ir_type(IR_I32) : type;
}

LaneVariable new_lane_variable(const Strips *strips, IrType type)
{
    IrBuilder b = ir_builder_before(strips->loop->regions[0]->first);
    int64_t size = ir_type_size(lane_type(type));
    IrShape shape = {.rank = 1, .element_size = ir_index(&b, size), .extents = {ir_index(&b, strips->width)}};
    LaneVariable variable = {.type = type};
    for (int i = 0; i <= ir_is_complex(type); i++)
        variable.parts[i] = ir_array_ref(&b, ir_local(&b, size * strips->width, IR_FLAG(CONTRACTED)), &shape, NULL);
    return variable;
}

IrValue *load_lane(IrBuilder *b, const LaneVariable *variable, IrValue *lane)
{
    IrType type = lane_type(variable->type);
    IrValue *value = ir_load(b, ir_element(b, variable->parts[0], &lane), type, 0);
    if (variable->parts[1])
        return ir_binary(b, OP_COMPLEX, value, ir_load(b, ir_element(b, variable->parts[1], &lane), type, 0));
    return variable->type.kind == IR_I1 ? ir_binary(b, OP_NE, value, ir_integer(b->module, type, 0)) : value;
}

void store_lane(IrBuilder *b, const LaneVariable *variable, IrValue *lane, IrValue *value)
{
    if (variable->parts[1]) {
        IrValue *imaginary = ir_unary(b, OP_IMAGINARY_PART, value);
        ir_store(b, imaginary, ir_element(b, variable->parts[1], &lane));
        value = ir_unary(b, OP_REAL_PART, value);
    } else if (variable->type.kind == IR_I1) {
        value = ir_convert(b, value, lane_type(variable->type), 0);
    }
    ir_store(b, value, ir_element(b, variable->parts[0], &lane));
}

/* A vector comparison gives masks as wide as what it compares. */
static IrType mask_type(const IrValue *condition)
{
    while (condition->type.kind == IR_I1 && condition->kind == VALUE_RESULT && ir_has_trait(condition->op, IR_PURE))
        condition = ir_operand(condition->op, 0);
    return ir_type(ir_type_size(condition->type) >= 8 ? IR_I64 : IR_I32);
}

/* It counts, since LLVM would turn an OR of masks into a chain of selects, which it does not vectorise. */
IrValue *carry_any(IrOp *lanes, IrValue *condition)
{
    IrRegion *body = lanes->regions[0];
    IrBuilder b = ir_builder_at_end(body);
    IrType type = mask_type(condition);
    IrValue *none = ir_integer(b.module, type, 0);
    ir_add_operand(lanes, none);
    ir_add_operand(body->last, ir_add(&b, ir_add_argument(body, type), ir_convert(&b, condition, type, 0)));
    b = ir_builder_after(lanes);
    return ir_binary(&b, OP_NE, ir_add_result(lanes, type), none);
}

void leave_if(IrBuilder *b, IrValue *condition, IrOp *scope, IrValue *const *values, int count)
{
    IrOp *branch = ir_begin_if(b, condition);
    ir_leave(b, scope, values, count);
    ir_end(b, branch, NULL, 0);
}
