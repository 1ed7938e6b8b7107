/* Moves invariant index arithmetic, refs and descriptor loads out of loops, so that later passes see that they do not
 * vary. Floating-point work is left to LLVM, which knows its cost. */
#include "ir/analysis/effects.h"
#include "ir/fold.h"
#include "ir/rewrite/simplify/simplify.h"

static bool is_index_type(IrType type)
{
    return ir_is_integer(type) || ir_is_address(type);
}

static bool is_invariant_index_op(const IrOp *op, const IrOp *loop)
{
    if (op->results.count != 1 || op->regions[0] || !is_index_type(ir_result(op)->type))
        return false;
    for (int i = 0; i < op->operands.count; i++)
        if (!is_index_type(ir_operand(op, i)->type) || ir_is_defined_inside(ir_operand(op, i), loop))
            return false;
    return true;
}

static bool is_always_readable(IrValue *address, int64_t size, bool is_descriptor)
{
    int64_t offset = 0;
    const IrValue *base = strip_constant_offsets(address, &offset);
    int64_t known_size = 0;
    if (base->kind == VALUE_GLOBAL) {
        known_size = base->global->size;
    } else if (ir_defined_by(base, OP_LOCAL)) {
        known_size = base->op->immediate;
    } else if (ir_parameter_of(base) && !(ir_parameter_flags(base) & IR_FLAG(OPTIONAL))) {
        known_size = is_descriptor && base == address ? size : ir_parameter_of(base)->size;
    }
    return offset >= 0 && offset + size <= known_size;
}

typedef struct {
    IrOp *loop;
    Effects effects;
    bool has_effects;
} Hoister;

static bool can_load_before(Hoister *h, const IrOp *load)
{
    Location location = loaded_location(load);
    if (load->flags & IR_FLAG(VOLATILE) ||
        !is_always_readable(location.base, location.size, load->opcode == OP_DESCRIPTOR_LOAD))
        return false;
    if (!h->has_effects)
        effects_add(&h->effects, h->loop);
    h->has_effects = true;
    return !effects_may_write(&h->effects, location);
}

static bool hoist_from(Hoister *h, IrRegion *region)
{
    bool changed = false;
    IR_EACH_OP (op, region) {
        if ((op->opcode == OP_IF && !(op->flags & IR_FLAG(COLD))) || op->opcode == OP_SCOPE)
            for (int i = 0; i < 2 && op->regions[i]; i++)
                changed |= hoist_from(h, op->regions[i]);
        if (!is_invariant_index_op(op, h->loop))
            continue;
        bool is_load = op->opcode == OP_LOAD || op->opcode == OP_DESCRIPTOR_LOAD;
        if (is_load ? region == h->loop->regions[0] && can_load_before(h, op) : can_run_anywhere(op)) {
            ir_move_op(op, h->loop->region, h->loop);
            changed = true;
        }
    }
    return changed;
}

static bool hoist_inside(IrRegion *region)
{
    bool changed = false;
    IR_EACH_OP (op, region) {
        for (int i = 0; i < 2 && op->regions[i]; i++)
            changed |= hoist_inside(op->regions[i]);
        if (ir_has_trait(op, IR_LOOP)) {
            Arena scratch = {0};
            changed |= hoist_from(&(Hoister){.loop = op, .effects = {.arena = &scratch}}, op->regions[0]);
            arena_release(&scratch);
        }
    }
    return changed;
}

bool hoist_invariants(IrFunction *function)
{
    return hoist_inside(function->body);
}
