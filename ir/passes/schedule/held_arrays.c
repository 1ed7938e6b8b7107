/* Holds arrays that a repeated statement revisits in private lanes, for the length of one strip. Complex ones are then
 * two arrays of parts, and `blend` may store in every lane of those that other threads can see. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/dependence.h"
#include "ir/passes/schedule/repetition.h"
#include "ir/rewrite/loops.h"

static bool is_nest_index(const Repetition *r, const IrValue *value)
{
    for (int i = 1; i < r->count; i++)
        if (value == ir_loop_index(r->loops[i], 0))
            return true;
    return false;
}

static bool has_plain_positions(const Repetition *r, const IrOp *element)
{
    for (int i = 1; i < element->operands.count; i++) {
        LinearForm form = linear_form(ir_operand(element, i));
        for (int t = 0; t < form.count; t++)
            if (ir_is_defined_inside(form.terms[t].value, outer_loop(r)) && !is_nest_index(r, form.terms[t].value))
                return false;
    }
    return true;
}

static bool accesses_held(const IrOp *op, const HeldArray *held)
{
    const IrOp *element = accessed_element(op);
    return element && ir_last_operand(op) == ir_result(element) && accessed_type(op).kind == held->type.kind &&
           is_same_element(element, held->element);
}

/* It is copied in whatever the masks say, and nothing else may see it meanwhile. */
static bool can_hold(const Repetition *r, const Effects *effects, HeldArray *held)
{
    IrValue *ref = ir_operand(held->element, 0);
    if (!is_revisited(r, held->element) || !has_plain_positions(r, held->element) || !is_within_bounds(held->element))
        return false;
    for (int i = 0; i < effects->accesses.count; i++) {
        const Access *access = &effects->accesses.items[i];
        if (accesses_held(access->op, held))
            held->is_written |= access->is_write;
        else if (may_alias(access->location, whole_location(ref)))
            return false;
    }
    return true;
}

static bool gains_by_holding(const Repetition *r, const IrOp *access)
{
    IrType type = accessed_type(access);
    bool is_masked_store =
        access->opcode == OP_STORE && ir_parent(access) != last_loop(r) && is_innermost_loop(last_loop(r));
    return !ir_is_wide(type) && type.kind < IR_PTR &&
           (ir_is_complex(type) || (is_masked_store && !may_be_rewritten(accessed_element(access))));
}

void choose_held_arrays(Repetition *r)
{
    IR_EACH_NESTED_OP (op, last_loop(r)->regions[0])
        if (op->opcode == OP_ASSUME) /* under a mask, it says nothing about the other lanes */
            return;
    Effects effects = effects_of(r->arena, outer_loop(r));
    IR_EACH_NESTED_OP (op, last_loop(r)->regions[0]) {
        if (!accessed_element(op) || !gains_by_holding(r, op) || r->held_count == MOST_HELD_ARRAYS)
            continue;
        bool is_new = true;
        for (int i = 0; i < r->held_count; i++)
            is_new &= !accesses_held(op, &r->held[i]);
        HeldArray held = {.element = accessed_element(op), .type = accessed_type(op)};
        if (is_new && can_hold(r, &effects, &held))
            r->held[r->held_count++] = held;
    }
    if (r->held_count && !is_independent_unmasked(r->arena, outer_loop(r)))
        r->held_count = 0;
}

static IrValue *held_address(IrBuilder *b, const HeldArray *held, const IrMapping *indices)
{
    IrValue *positions[IR_MAX_RANK];
    for (int d = 0; d < held->element->operands.count - 1; d++) {
        LinearForm form = linear_form(ir_operand(held->element, 1 + d));
        for (int t = 0; t < form.count; t++)
            form.terms[t].value = ir_mapped(indices, form.terms[t].value);
        positions[d] = linear_build(b, &form);
    }
    return ir_element(b, ir_operand(held->element, 0), positions);
}

/* Another thread may own the elements that the masks left alone, or they may be constants. */
static void store_back(IrBuilder *b, const HeldArray *held, IrValue *lane, IrValue *address)
{
    IrValue *value = load_lane(b, &held->variable, lane);
    IrOp *if_changed =
        held->original.parts[0] ? ir_begin_if(b, bits_differ(b, value, load_lane(b, &held->original, lane))) : NULL;
    ir_store(b, value, address);
    if (if_changed)
        ir_end(b, if_changed, NULL, 0);
}

void copy_held(IrBuilder *b, Repetition *r, const Strips *strips, IrMapping *mapping, bool is_back)
{
    IrValue *index;
    IrOp *lanes = begin_lanes(b, strips, NULL, 0, &index);
    IrValue *lane = ir_loop_index(lanes, 0);
    ir_map(mapping, ir_loop_index(last_loop(r), 0), index);
    for (HeldArray *held = r->held; held < r->held + r->held_count; held++) {
        IrValue *address = held_address(b, held, mapping);
        if (!is_back) {
            held->variable = new_lane_variable(strips, held->type);
            IrValue *value = ir_load(b, address, held->type, 0);
            store_lane(b, &held->variable, lane, value);
            if (held->is_written && !may_be_rewritten(held->element)) {
                held->original = new_lane_variable(strips, held->type);
                store_lane(b, &held->original, lane, value);
            }
        } else if (held->is_written) {
            store_back(b, held, lane, address);
        }
    }
    ir_end(b, lanes, NULL, 0);
}

void access_lanes_instead(const Repetition *r, IrOpList old_ops, IrOpList copies, IrValue *lane)
{
    for (int i = 0; i < old_ops.count; i++) {
        for (const HeldArray *held = r->held; held < r->held + r->held_count; held++) {
            if (!accesses_held(old_ops.items[i], held))
                continue;
            IrOp *access = copies.items[i + copies.count - old_ops.count];
            IrBuilder b = ir_builder_before(access);
            IrValue *loaded = access->opcode == OP_LOAD ? load_lane(&b, &held->variable, lane) : NULL;
            if (!loaded)
                store_lane(&b, &held->variable, lane, ir_operand(access, 0));
            ir_replace_op(access, &loaded);
        }
    }
}
