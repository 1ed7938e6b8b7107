/* Applies a transformation to each function or each loop of a module. */
#include "ir/rewrite/loop_pass.h"

static bool transform_region(IrRegion *region, LoopPass *transform)
{
    bool changed = false;
    IR_EACH_OP (op, region) {
        for (int i = ir_first_warm_region(op); i < 2 && op->regions[i]; i++)
            changed |= transform_region(op->regions[i], transform);
        if (op->opcode == OP_DO && !(op->flags & IR_FLAG(COLD))) {
            Arena scratch = {0};
            changed |= transform(&scratch, op);
            arena_release(&scratch);
        }
    }
    return changed;
}

void run_on_functions(IrModule *module, const IrPassOptions *options, FunctionPass *whole, LoopPass *by_loop)
{
    for (int i = 0; i < module->functions.count; i++) {
        IrFunction *function = module->functions.items[i];
        Arena scratch = {0};
        if (function->body && (whole ? whole(&scratch, function, options) : transform_region(function->body, by_loop)))
            simplify_function(function, options);
        arena_release(&scratch);
    }
}
