/* Applies a transformation to each loop of a module. */
#include "ir/rewrite/loop_pass.h"

static bool transform_region(IrRegion *region, const IrPassOptions *options, LoopTransform *transform)
{
    bool changed = false;
    IR_EACH_OP (op, region) {
        for (int i = op->opcode == OP_IF && (op->flags & IR_FLAG(COLD)); i < 2 && op->regions[i]; i++)
            changed |= transform_region(op->regions[i], options, transform);
        if (op->opcode == OP_DO && !(op->flags & IR_FLAG(COLD))) {
            Arena scratch = {0};
            changed |= transform(&scratch, op, options);
            arena_release(&scratch);
        }
    }
    return changed;
}

void transform_loops(IrModule *module, const IrPassOptions *options, LoopTransform *transform)
{
    for (int i = 0; i < module->functions.count && options->optimization_level >= 2; i++) {
        IrFunction *function = module->functions.items[i];
        if (function->body && transform_region(function->body, options, transform))
            simplify_function(function, options);
    }
}

/* The top bit of an address in the program. */
IrValue *hidden_zero(IrBuilder *b)
{
    IrValue *address = ir_bitcast(b, ir_constant_bytes(b->module, "", 0), ir_type(IR_I64));
    return ir_binary(b, OP_LSHR, address, ir_index(b, 63));
}
