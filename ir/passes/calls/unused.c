/* Follows what the exported functions and the variables refer to, and drops the rest. */
#include "ir/passes/calls/unused.h"

#include "ir/analysis/effects.h"
#include "ir/dynamic_types.h"

typedef struct {
    Arena *arena;
    PointerMap seen;
    IrFunctionList reached;
} Reachability;

static void reach(Reachability *r, const IrValue *value);

static void reach_contents(Reachability *r, IrGlobal *global)
{
    if (!pointer_map_add(r->arena, &r->seen, global))
        return;
    for (int i = 0; i < global->relocations.count; i++)
        reach(r, global->relocations.items[i].address);
}

static void reach(Reachability *r, const IrValue *value)
{
    if (ir_is_type_descriptor(value))
        reach_contents(r, value->global);
    if (value->kind == VALUE_FUNCTION && pointer_map_add(r->arena, &r->seen, value->function))
        VECTOR_PUSH(r->arena, &r->reached, value->function);
}

static void drop_unreached_globals(IrModule *module, const PointerMap *seen)
{
    int kept = 0;
    for (int i = 0; i < module->globals.count; i++) {
        IrGlobal *global = module->globals.items[i];
        if (pointer_map_get(seen, global))
            module->globals.items[kept++] = global;
        else
            string_map_put(module->arena, &module->symbols, global->name, NULL);
    }
    module->globals.count = kept;
}

void drop_unused_functions(Arena *arena, IrModule *module, bool whole_program)
{
    Reachability r = {.arena = arena};
    const IrValue *entry = whole_program ? ir_find_symbol(module, "main") : NULL;
    for (int i = 0; i < module->functions.count; i++) {
        const IrFunction *function = module->functions.items[i];
        bool is_exported =
            entry ? function->address == entry : !(function->flags & (IR_FLAG(INTERNAL) | IR_FLAG(IMPORTED)));
        if (is_exported || !function->body)
            reach(&r, function->address);
    }
    for (int i = 0; i < module->globals.count; i++)
        if (!ir_is_type_descriptor(module->globals.items[i]->address))
            reach_contents(&r, module->globals.items[i]);
    for (int i = 0; i < r.reached.count; i++) {
        if (!r.reached.items[i]->body)
            continue;
        IR_EACH_NESTED_OP (op, r.reached.items[i]->body) {
            if (op->callee)
                reach(&r, op->callee->address);
            for (int j = 0; j < op->operands.count; j++)
                reach(&r, ir_operand(op, j));
        }
    }
    int kept = 0;
    for (int i = 0; i < module->functions.count; i++) {
        IrFunction *function = module->functions.items[i];
        if (pointer_map_get(&r.seen, function))
            module->functions.items[kept++] = function;
        else
            string_map_put(module->arena, &module->symbols, function->name, NULL);
    }
    module->functions.count = kept;
    drop_unreached_globals(module, &r.seen);
}
