/* The first value of a reduction's copy, and how it joins the original: element by element, so that neither is ever
 * reallocated. */
#include "frontend/irgen/expr/record.h"
#include "frontend/irgen/stmt/openmp/openmp.h"

#include <math.h>

typedef void PairAction(Generator *g, const Private *entry, Value original, Value copy);

static void for_each_pair(Generator *g, const Private *entry, PairAction *action)
{
    Type type = entry->copy->type;
    Binding original = binding_of(g, entry->original), copy = binding_of(g, entry->copy);
    if (entry->copy->rank == 0 && !has_descriptor(entry->copy)) {
        action(g, entry, (Value){.address = original.address, .length = original.length},
               (Value){.address = copy.address, .length = copy.length});
        return;
    }
    IrValue *originals = elements_of(g, entry->original, original), *copies = elements_of(g, entry->copy, copy);
    IrOp *allocated = ir_begin_if(g->b, is_not_null(g, copies));
    IrValue *length = is_string(type) ? ir_ref_element_size(g->b, copies) : NULL;
    ElementLoops loops = begin_element_loops(g, copies);
    for (int d = 0; d < loops.rank; d++)
        loops.loops[d]->flags &= ~IR_FLAG(COLD);
    action(g, entry, (Value){.address = current_element(g, &loops, originals), .length = length},
           (Value){.address = current_element(g, &loops, copies), .length = length});
    end_element_loops(g, &loops);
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

static void start_element(Generator *g, const Private *entry, Value original, Value copy)
{
    Type type = entry->copy->type;
    if (entry->initializer.statements.count)
        run_action(g, &entry->initializer, original, copy);
    else if (!is_held_in_memory(type))
        construct_value(g, copy, (Value){.scalar = identity_of(g, entry->reducer, type)}, type);
    else if (is_string(type))
        ir_fill(g->b, copy.address, ' ', copy.length);
    else if (!type.derived->has_default_value)
        ir_fill(g->b, copy.address, 0, element_size(g, type, NULL));
}

static const IrOpcode COMBINERS[] = {
    [REDUCE_SUM] = OP_ADD, [REDUCE_PRODUCT] = OP_MUL, [REDUCE_AND] = OP_AND, [REDUCE_OR] = OP_OR,
    [REDUCE_XOR] = OP_XOR, [REDUCE_EQV] = OP_EQ,      [REDUCE_MAX] = OP_MAX, [REDUCE_MIN] = OP_MIN,
};

static void finish_element(Generator *g, const Private *entry, Value original, Value copy)
{
    Type type = entry->copy->type;
    if (entry->reducer == REDUCE_DECLARED) {
        run_action(g, &entry->combiner, original, copy);
        return;
    }
    IrValue *so_far = value_scalar(g, original, type), *part = value_scalar(g, copy, type);
    construct_value(g, original, (Value){.scalar = ir_binary(g->b, COMBINERS[entry->reducer], so_far, part)}, type);
}

void start_reduction(Generator *g, const Private *entry)
{
    for_each_pair(g, entry, start_element);
}

void finish_reduction(Generator *g, const Private *entry)
{
    for_each_pair(g, entry, finish_element);
}
