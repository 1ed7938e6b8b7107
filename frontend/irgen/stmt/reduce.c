/* Reductions whose order the programmer leaves open: REDUCE of DO CONCURRENT, and REDUCTION of SIMD. Once such a
 * variable is a local whose steps may be regrouped, the passes see what they see in SUM, and use vectors and threads.
 */
#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/stmt/statements.h"

/* Marks the steps from a load of the variable to `value`, if they are all of one sort. */
static bool mark_steps(IrValue *value, const IrValue *variable, IrOpcode combiner)
{
    IrOp *op = value->kind == VALUE_RESULT ? value->op : NULL;
    if (op && op->opcode == OP_LOAD)
        return ir_operand(op, 0) == variable;
    bool is_difference = op && op->opcode == OP_SUB && combiner == OP_ADD;
    if (!op || (op->opcode != combiner && !is_difference) ||
        !(mark_steps(ir_operand(op, 0), variable, combiner) ||
          (!is_difference && mark_steps(ir_operand(op, 1), variable, combiner))))
        return false;
    op->flags |= IR_FLAG(REASSOCIATE);
    return true;
}

void allow_regrouping(Generator *g, IrValue *local)
{
    IR_EACH_USE (use, local) {
        IrValue *value = use->user->opcode == OP_STORE ? ir_operand(use->user, 0) : NULL;
        if (value && (ir_is_real(value->type) || ir_is_complex(value->type)) && !g->options->strict_floating_point)
            mark_steps(value, local, ir_defined_by(value, OP_MUL) ? OP_MUL : OP_ADD);
    }
}

static bool is_plain_number(const Symbol *variable)
{
    return variable->rank == 0 && type_is_numeric(variable->type) && !variable->cray_pointer &&
           !symbol_has(variable, ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_OPTIONAL | ATTR_VOLATILE | ATTR_INDEX);
}

static void copy_number(Generator *g, IrValue *target, IrValue *source, Type type)
{
    ir_store(g->b, ir_load(g->b, source, stored_type(type), 0), target);
}

Binding *begin_reductions(Generator *g, const SymbolList *variables)
{
    Binding *originals = ARENA_ARRAY(g->arena, Binding, variables->count);
    for (int i = 0; i < variables->count; i++) {
        const Symbol *variable = variables->items[i];
        if (!is_plain_number(variable))
            continue;
        originals[i] = binding_of(g, variable);
        IrValue *local = ir_local(g->b, type_size(variable->type), 0);
        copy_number(g, local, originals[i].address, variable->type);
        bind_symbol(g, variable, (Binding){.address = local});
    }
    return originals;
}

void end_reductions(Generator *g, const SymbolList *variables, const Binding *originals)
{
    for (int i = variables->count - 1; i >= 0; i--) {
        const Symbol *variable = variables->items[i];
        if (!originals[i].address)
            continue;
        IrValue *local = binding_of(g, variable).address;
        allow_regrouping(g, local);
        copy_number(g, originals[i].address, local, variable->type);
        bind_symbol(g, variable, originals[i]);
    }
}
