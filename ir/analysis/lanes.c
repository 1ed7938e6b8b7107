/* Follows the index of a loop, and all else that its trips do not share, to the values that depend on it. */
#include "ir/analysis/lanes.h"

#include "ir/analysis/bounds.h"
#include "ir/analysis/effects.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "ir/flow.h"

bool varies(const Lanes *lanes, const IrValue *value)
{
    return pointer_map_get(&lanes->varying, value);
}

bool diverges(const Lanes *lanes, const IrOp *op)
{
    return op->opcode == OP_SCOPE || (op->opcode == OP_IF && varies(lanes, ir_operand(op, 0))) ||
           (op->opcode == OP_DO && varies(lanes, ir_do_end(op)));
}

static void mark_varying(IrValue *value, void *context);

static void mark_results(Lanes *lanes, const IrOp *op)
{
    for (int i = 0; i < op->results.count; i++) {
        mark_varying(op->results.items[i], lanes);
        if (op->opcode == OP_DO)
            mark_varying(ir_loop_carried(op, i), lanes);
    }
}

static void mark_varying(IrValue *value, void *context)
{
    Lanes *lanes = context;
    if (!ir_is_defined_inside(value, lanes->loop) || !pointer_map_add(lanes->arena, &lanes->varying, value))
        return;
    IR_EACH_USE (use, value)
        if (ir_op_contains(lanes->loop, use->user) && !each_merge_fed(use, mark_varying, lanes))
            mark_results(lanes, use->user);
}

static bool gives_each_trip_its_own(const Effects *effects, const IrOp *op)
{
    if (op->opcode == OP_LOAD || op->opcode == OP_DESCRIPTOR_LOAD)
        return effects_may_write(effects, loaded_location(op));
    return op->opcode == OP_SCOPE || !(op->regions[0] || ir_has_trait(op, IR_PURE | IR_DEBUG));
}

Lanes find_lanes(Arena *arena, IrOp *loop)
{
    Lanes lanes = {.arena = arena, .loop = loop};
    const IrValueList *arguments = &loop->regions[0]->arguments;
    for (int i = 0; i < arguments->count; i++)
        mark_varying(arguments->items[i], &lanes);
    Effects effects = effects_of(arena, loop);
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (op->results.count && gives_each_trip_its_own(&effects, op))
            mark_results(&lanes, op);
    return lanes;
}

/* Addresses are computed anew for each lane that needs one, so only pure ops may make those that vary. */
static bool fits_lanes(const Lanes *lanes, const IrOp *op, const IrValue *value)
{
    return !varies(lanes, value) ||
           (value->type.kind < IR_PTR ? !ir_is_wide(value->type) : ir_has_trait(op, IR_PURE | IR_ALLOCATES));
}

static bool is_lane_op(const Lanes *lanes, const IrOp *op)
{
    for (int i = 0; i < op->results.count; i++)
        if (!fits_lanes(lanes, op, op->results.items[i]))
            return false;
    for (int i = 0; op->regions[0] && i < op->regions[0]->arguments.count; i++)
        if (!fits_lanes(lanes, op, op->regions[0]->arguments.items[i]))
            return false;
    switch (op->opcode) {
    case OP_STORE:
    case OP_LOAD:
        return !(op->flags & (IR_FLAG(VOLATILE) | IR_FLAG(PUNNED))) &&
               (op->opcode == OP_LOAD || (accessed_type(op).kind < IR_PTR && !ir_is_wide(accessed_type(op))));
    case OP_DO:
        return !varies(lanes, ir_do_first(op)) && !(op->flags & IR_FLAG(ACROSS));
    case OP_DESCRIPTOR_LOAD:
    case OP_IF:
    case OP_LOOP:
    case OP_SCOPE:
        return true;
    case OP_LEAVE:
        return ir_op_contains(lanes->loop, op->target);
    case OP_BUFFER_ALLOC:
    case OP_LOCAL:
        return !(lanes->loop->flags & IR_FLAG(ACROSS));
    default:
        return ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR);
    }
}

bool can_run_in_lanes(const Lanes *lanes, const IrOp *op)
{
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_NESTED_OP (inner, op->regions[i])
            if (!is_lane_op(lanes, inner))
                return false;
    return is_lane_op(lanes, op);
}

/* Is the position the index of the loop, plus something that the lanes share? */
static bool counts_lanes(const Lanes *lanes, IrValue *position)
{
    LinearForm form = linear_form(position);
    int count = 0;
    for (const LinearTerm *term = form.terms; term < form.terms + form.count; term++) {
        if (!varies(lanes, term->value))
            continue;
        const IrOp *conversion = ir_defined_by(term->value, OP_CONVERT);
        bool is_index = term->value == ir_loop_index(lanes->loop, 0) ||
                        (conversion && keeps_its_value(conversion) && counts_lanes(lanes, ir_operand(conversion, 0)));
        if (!is_index || term->coefficient != 1)
            return false;
        count++;
    }
    return count == 1;
}

/* Is it the same place in each lane's own copy of the body's storage? */
static bool is_private_row(const Lanes *lanes, const IrValue *address)
{
    const IrOp *op = varies(lanes, address) ? ir_defined_with(address, IR_PURE | IR_ALLOCATES) : NULL;
    for (int i = 1; op && i < op->operands.count; i++)
        if (varies(lanes, ir_operand(op, i)))
            return false;
    return op && (ir_has_trait(op, IR_ALLOCATES) || is_private_row(lanes, ir_operand(op, 0)));
}

LaneLayout layout_of(const Lanes *lanes, const IrOp *access)
{
    const IrValue *address = ir_last_operand(access);
    if (!varies(lanes, address))
        return LANES_SHARE;
    if (is_private_row(lanes, address))
        return LANES_ADJOIN;
    const IrOp *element = ir_defined_by(address, OP_ELEMENT);
    const IrValue *ref = element ? ir_operand(element, 0) : NULL;
    if (!ref || !ref->type.rank || varies(lanes, ref) || constant_stride(ref, 0) != ir_access_size(access))
        return LANES_SCATTER;
    for (int d = 1; d < ref->type.rank; d++)
        if (varies(lanes, ir_operand(element, 1 + d)))
            return LANES_SCATTER;
    return counts_lanes(lanes, ir_operand(element, 1)) ? LANES_ADJOIN : LANES_SCATTER;
}

/* The first dimension holds just the lanes, so the whole row exists if one of its elements does. */
static bool is_row_of_lanes(const Lanes *lanes, const IrOp *element)
{
    const IrOp *maker = ir_defined_by(ir_operand(element, 0), OP_BUFFER_ALLOC);
    return maker && maker->flags & IR_FLAG(CONTRACTED) && ir_parent(maker) == ir_parent(lanes->loop) &&
           ir_operand(element, 1) == ir_loop_index(lanes->loop, 0) &&
           ir_is_integer_constant(ir_do_first(lanes->loop), 0) &&
           ir_stated(maker, OP_REF_EXTENT, 0) == ir_do_end(lanes->loop);
}

/* A lane that has finished a loop sees its index pass the end, on which a proof of bounds may rest. */
static bool may_follow_spent_index(const Lanes *lanes, const IrOp *element)
{
    for (const IrOp *op = ir_parent(element); op && op != lanes->loop; op = ir_parent(op))
        if (op->opcode == OP_DO && diverges(lanes, op))
            return true;
    return false;
}

bool may_ignore_mask(const Lanes *lanes, const IrOp *access)
{
    if (is_private_row(lanes, ir_last_operand(access)))
        return true;
    const IrOp *element = accessed_element(access);
    return element && (is_row_of_lanes(lanes, element) || (access->opcode == OP_LOAD && is_within_bounds(element) &&
                                                           !may_follow_spent_index(lanes, element)));
}

bool has_vector_form(const IrOp *op)
{
    if (!ir_has_trait(op, IR_ARITHMETIC))
        return false;
    for (int i = 0; i < op->operands.count; i++)
        if (ir_is_address(ir_operand(op, i)->type) || ir_is_wide(ir_operand(op, i)->type))
            return false;
    IrType type = ir_operand(op, 0)->type;
    switch (op->opcode) {
    case OP_DIV:
    case OP_REM:
        return ir_is_integer(type) ? ir_is_constant(ir_operand(op, 1)) && !ir_is_integer_constant(ir_operand(op, 1), 0)
                                   : op->opcode == OP_DIV;
    case OP_MODULO:
        return false;
    case OP_POW:
        return ir_is_real(type) && (ir_is_real(ir_operand(op, 1)->type) ||
                                    (ir_operand(op, 1)->kind == VALUE_INTEGER && ir_operand(op, 1)->integer));
    case OP_ABS:
    case OP_MATH:
        return !ir_is_complex(type);
    default:
        return !ir_is_address(ir_result(op)->type);
    }
}
