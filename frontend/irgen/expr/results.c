/* F2018 7.5.6.3: a function's result is finalised after the innermost construct that refers to it. One that is made in
 * the construct's own region needs only a lasting clean-up. One that is made in a loop or a branch of it, such as an
 * implied DO, is put on the heap, in a list that the construct's end runs through. */
#include "frontend/irgen/expr/results.h"

#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/record.h"

/* A node of a list has the address of the next, and then the descriptor of an allocatable. */
enum { DESCRIPTOR_IN_NODE = sizeof(void *) };

typedef struct {
    IrValue *head; /* holds the address of the latest node */
    const Symbol *holder;
} ResultList;

static void free_list(Generator *g, void *data)
{
    const ResultList *list = data;
    IrOp *done = ir_begin_scope(g->b), *loop = ir_begin_loop(g->b, NULL, 0);
    IrValue *node = ir_load(g->b, list->head, ir_type(IR_PTR), 0);
    IrOp *is_empty = ir_begin_if(g->b, ir_is_null(g->b, node));
    ir_leave(g->b, done, NULL, 0);
    ir_end(g->b, is_empty, NULL, 0);
    ir_store(g->b, ir_load(g->b, node, ir_type(IR_PTR), 0), list->head);
    IrValue *descriptor = offset_by(g, node, DESCRIPTOR_IN_NODE);
    IrValue *result = load_symbol_descriptor(g, list->holder, descriptor, IR_FLAG(TARGET), list->holder->name);
    free_allocation(g, result, list->holder->type);
    ir_build(g->b, OP_DEALLOCATE, IR_VALUES(scalar_ref(g, node, ir_index(g->b, 1))));
    ir_end(g->b, loop, NULL, 0);
    ir_end(g->b, done, NULL, 0);
}

static const ResultList *new_list(Generator *g, IrOp *before, const Symbol *result)
{
    Symbol *holder = arena_copy(g->arena, result, sizeof *result);
    holder->attributes |= ATTR_ALLOCATABLE;
    IrBuilder start = ir_builder_before(before);
    ResultList *list = ARENA_NEW(g->arena, ResultList);
    *list = (ResultList){ir_local(&start, sizeof(void *), 0), holder};
    ir_store(&start, null_address(g), list->head);
    make_lasting(defer(g, free_list, list));
    return list;
}

static IrValue *allocate_target(Generator *g, const IrShape *shape, const char *purpose)
{
    return ir_allocate(g->b, shape, IR_FLAG(TARGET) | IR_FLAG(TEMPORARY), purpose);
}

/* Returns the address of its descriptor. */
static IrValue *push_node(Generator *g, const ResultList *list, const char *purpose)
{
    IrShape shape = {.element_size = ir_index(g->b, DESCRIPTOR_IN_NODE + symbol_storage_size(list->holder))};
    IrValue *node = ir_ref_base(g->b, allocate_target(g, &shape, purpose));
    ir_store(g->b, ir_load(g->b, list->head, ir_type(IR_PTR), 0), node);
    ir_store(g->b, node, list->head);
    return offset_by(g, node, DESCRIPTOR_IN_NODE);
}

bool is_finalized_result(Generator *g, const Symbol *result)
{
    return !symbol_has(result, ATTR_POINTER) && may_finalize(g, result->type);
}

bool needs_listing(Generator *g, const Procedure *function)
{
    const IrRegion *home = g->procedure->construct_region;
    return home && home != g->b->region && !function->is_elemental && is_finalized_result(g, function->result);
}

Binding listed_result(Generator *g, const Symbol *result, const IrShape *shape, const char *purpose)
{
    IrOp *outermost = ir_ancestor_in(g->b->region->parent, g->procedure->construct_region);
    const ResultList *list = new_list(g, outermost, result);
    IrValue *descriptor = push_node(g, list, purpose);
    if (symbol_has(result, ATTR_ALLOCATABLE))
        return (Binding){.address = descriptor};
    store_descriptor(g, allocate_target(g, shape, purpose), descriptor, list->holder);
    IrValue *ref = load_symbol_descriptor(g, list->holder, descriptor, IR_FLAG(TARGET), purpose);
    return result->rank > 0 ? (Binding){.ref = ref} : (Binding){.address = ir_ref_base(g->b, ref)};
}

Cleanup *until_construct_ends(Generator *g, Cleanup *cleanup)
{
    if (g->b->region == g->procedure->construct_region)
        make_lasting(cleanup);
    return cleanup;
}
