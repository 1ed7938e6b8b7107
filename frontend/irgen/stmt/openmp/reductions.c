/* The first value of a reduction's copy, and how it joins the original: element by element, so that neither is ever
 * reallocated. */
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/stmt/openmp/openmp.h"

#include <math.h>

typedef void PairAction(Generator *g, const Private *private, Value original, Value copy);

static IrValue *elements_of(Generator *g, const Symbol *variable)
{
    Binding binding = binding_of(g, variable);
    if (has_descriptor(variable))
        return load_symbol_descriptor(g, variable, binding.address, symbol_flags(variable), variable->name);
    return binding.ref ? binding.ref : scalar_ref(g, binding.address, element_size(g, variable->type, binding.length));
}

static void for_each_pair(Generator *g, const Private *private, PairAction *action)
{
    Type type = private->copy->type;
    if (private->copy->rank == 0 && !has_descriptor(private->copy)) {
        Binding original = binding_of(g, private->original), copy = binding_of(g, private->copy);
        action(g, private, (Value){.address = original.address, .length = original.length},
               (Value){.address = copy.address, .length = copy.length});
        return;
    }
    IrValue *originals = elements_of(g, private->original), *copies = elements_of(g, private->copy);
    IrOp *allocated = ir_begin_if(g->b, is_not_null(g, copies)), *loops[IR_MAX_RANK];
    IrValue *positions[IR_MAX_RANK], *length = is_string(type) ? ir_ref_element_size(g->b, copies) : NULL;
    for (int d = copies->type.rank - 1; d >= 0; d--) {
        loops[d] = ir_begin_do(g->b, ir_index(g->b, 0), ir_ref_extent(g->b, copies, d), NULL, 0);
        positions[d] = ir_loop_index(loops[d], 0);
    }
    action(g, private, (Value){.address = ir_element(g->b, originals, positions), .length = length},
           (Value){.address = ir_element(g->b, copies, positions), .length = length});
    for (int d = 0; d < copies->type.rank; d++)
        ir_end(g->b, loops[d], NULL, 0);
    ir_end(g->b, allocated, NULL, 0);
}

static void run_action(Generator *g, const ElementAction *action, Value original, Value copy)
{
    bind_symbol(g, action->of_original, (Binding){.address = original.address, .length = original.length});
    bind_symbol(g, action->of_copy, (Binding){.address = copy.address, .length = copy.length});
    gen_block(g, &action->statements);
}

static IrValue *extreme_value(Generator *g, IrType type, bool is_least)
{
    if (ir_is_real(type))
        return ir_real(g->module, type, is_least ? -INFINITY : INFINITY);
    IrValue *greatest = ir_binary(g->b, OP_LSHR, ir_number(g->module, type, -1), ir_number(g->module, type, 1));
    return is_least ? ir_not(g->b, greatest) : greatest;
}

static IrValue *identity_of(Generator *g, Reducer reducer, Type type)
{
    if (type.category == TYPE_LOGICAL)
        return ir_bool(g->b, reducer == REDUCE_AND || reducer == REDUCE_EQV);
    if (reducer == REDUCE_MAX || reducer == REDUCE_MIN)
        return extreme_value(g, stored_type(type), reducer == REDUCE_MAX);
    return ir_number(g->module, stored_type(type), reducer == REDUCE_AND ? -1 : reducer == REDUCE_PRODUCT);
}

static void start_element(Generator *g, const Private *private, Value original, Value copy)
{
    Type type = private->copy->type;
    if (private->initializer.statements.count)
        run_action(g, &private->initializer, original, copy);
    else if (!is_held_in_memory(type))
        construct_value(g, copy, (Value){.scalar = identity_of(g, private->reducer, type)}, type);
    else if (is_string(type))
        ir_fill(g->b, copy.address, ' ', copy.length);
    else if (!type.derived->has_default_value)
        ir_fill(g->b, copy.address, 0, element_size(g, type, NULL));
}

static const IrOpcode COMBINERS[] = {
    [REDUCE_SUM] = OP_ADD, [REDUCE_PRODUCT] = OP_MUL, [REDUCE_AND] = OP_AND, [REDUCE_OR] = OP_OR,
    [REDUCE_XOR] = OP_XOR, [REDUCE_EQV] = OP_EQ,      [REDUCE_MAX] = OP_MAX, [REDUCE_MIN] = OP_MIN,
};

static void finish_element(Generator *g, const Private *private, Value original, Value copy)
{
    Type type = private->copy->type;
    if (private->reducer == REDUCE_DECLARED) {
        run_action(g, &private->combiner, original, copy);
        return;
    }
    IrValue *so_far = value_scalar(g, original, type), *part = value_scalar(g, copy, type);
    construct_value(g, original, (Value){.scalar = ir_binary(g->b, COMBINERS[private->reducer], so_far, part)}, type);
}

void start_reduction(Generator *g, const Private *private)
{
    for_each_pair(g, private, start_element);
}

void finish_reduction(Generator *g, const Private *private)
{
    for_each_pair(g, private, finish_element);
}

/* Marks the steps from a load of the variable to `value`, if they are all of the reduction's sort. */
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

void allow_regrouping(Generator *g, const Private *private)
{
    const Symbol *copy = private->copy;
    if (g->options->strict_floating_point || copy->type.category != TYPE_REAL || copy->rank > 0 ||
        (private->reducer != REDUCE_SUM && private->reducer != REDUCE_PRODUCT))
        return;
    IrValue *variable = storage_of(g, copy);
    IR_EACH_USE (use, variable)
        if (use->user->opcode == OP_STORE)
            mark_steps(ir_operand(use->user, 0), variable, COMBINERS[private->reducer]);
}
