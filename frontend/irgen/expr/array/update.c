/* Gives an array its new values: a load of the target, a loop of updates and a merge store. The passes decide whether
 * that needs a copy. */
#include "frontend/irgen/expr/array/update.h"

void store_element(Generator *g, const Assignment *assignment, Value target, Value value)
{
    const Expr *call = assignment->call;
    if (call) {
        substitute(g, call->call.arguments.items[0], target);
        substitute(g, call->call.arguments.items[1], value);
        gen_subroutine_call(g, call);
        remove_substitute(g, call->call.arguments.items[0]);
        remove_substitute(g, call->call.arguments.items[1]);
    } else if (assignment->moves) {
        IrValue *size = ir_index(g->b, type_size(assignment->target->type));
        ir_copy(g->b, target.address, value.address, size)->flags |= IR_FLAG(MOVES);
    } else {
        assign_value(g, target, value, assignment->target->type);
    }
}

static IrValue *modify_element(Generator *g, const Assignment *assignment, IrValue *array, IrValue *const *positions,
                               Value element)
{
    const Array *value = assignment->value;
    IrValue *address = value_address(g, element, value->type);
    IrOp *modify = ir_begin_array_modify(g->b, array, positions, address, element_size(g, value->type, value->length));
    int level = begin_cleanup_level(g);
    IrValue **arguments = modify->regions[0]->arguments.items;
    store_element(g, assignment, (Value){.address = arguments[0], .length = assignment->target->length},
                  (Value){.address = arguments[1], .length = value->length});
    end_cleanup_level(g, level);
    ir_end(g->b, modify, NULL, 0);
    return ir_result(modify);
}

static void update_element(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    const Assignment *assignment = self->data;
    Type type = assignment->target->type;
    IrValue *in_ref[MAX_RANK];
    storage_positions(g, assignment->target, positions, in_ref);
    IrValue *array = nest->carried.items[0];
    if (assignment->call || is_held_in_memory(type))
        array = modify_element(g, assignment, array, in_ref, element);
    else
        array = ir_array_update(g->b, array, in_ref, to_stored(g, value_scalar(g, element, type), type));
    nest->carried.items[0] = array;
}

void update_elements(Generator *g, Nest *nest, const Assignment *assignment)
{
    int depth = nest->levels.count;
    /* One loop must hold all the updates, and all that reads the old values. */
    if (assignment->value->is_piecewise)
        nest_loop(g, nest, NULL, 0);
    consume_masked(g, nest, assignment->target, assignment->value, assignment->mask,
                   &(Consumer){update_element, assignment});
    nest_close(g, nest, depth);
}

IrValue *begin_updates(Generator *g, Nest *nest, IrValue *ref)
{
    IrValue *loaded = ir_array_load(g->b, ref);
    nest_carry(g, nest, loaded);
    return loaded;
}

void end_updates(Generator *g, Nest *nest, IrValue *loaded, IrValue *ref)
{
    nest_close(g, nest, 0);
    ir_build(g->b, OP_ARRAY_MERGE_STORE, IR_VALUES(loaded, nest->carried.items[0], ref));
}

void run_assignment(Generator *g, const Assignment *assignment)
{
    /* F2018 15.8.3: an elemental subroutine, which may look at other elements, runs in array element order. */
    Nest nest = {.is_ordered = assignment->call != NULL};
    IrValue *ref = assignment->target->storage->ref;
    IrValue *loaded = begin_updates(g, &nest, ref);
    update_elements(g, &nest, assignment);
    end_updates(g, &nest, loaded, ref);
}
