/* Describes a namelist group's variables to the runtime. */
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/stmt/io/call_sequence.h"

#include <string.h>

typedef struct {
    const char *name;
    Type type;
    IrValue *address;
    IrShape shape;
    IrValue *dynamic_type; /* if it is polymorphic */
    bool is_parent;
} NamelistItem;

static NamelistItem component_item(Generator *g, const NamelistItem *record, const Symbol *component)
{
    NamelistItem item = {
        .name = arena_format(g->arena, "%s%%%s", record->name, component->name),
        .type = component->type,
        .address = ir_offset(g->b, record->address, ir_index(g->b, component->offset)),
        .shape = {.rank = component->rank, .element_size = ir_index(g->b, type_size(component->type))},
    };
    for (int dimension = 0; dimension < component->rank; dimension++) {
        item.shape.lowers[dimension] = gen_index(g, component->bounds[dimension].lower);
        item.shape.extents[dimension] = ir_index(g->b, symbol_extent(component, dimension));
    }
    return item;
}

static void describe_item(Generator *g, const CallSequence *calls, const NamelistItem *item);

static void describe_components(Generator *g, const CallSequence *calls, const NamelistItem *record)
{
    const DerivedType *type = record->type.derived;
    for (int i = 0; i < type->components.count; i++) {
        NamelistItem component = component_item(g, record, type->components.items[i]);
        component.is_parent = i == 0 && type->parent;
        describe_item(g, calls, &component);
    }
}

static void describe_item(Generator *g, const CallSequence *calls, const NamelistItem *item)
{
    const DefinedIo *defined = defined_io_of(calls->io, item->type);
    if (defined) {
        IoProcedure procedure = io_procedure(g, defined, item->type, item->dynamic_type);
        ir_call_runtime(g->b, RUNTIME(situ_io_namelist_procedure),
                        IR_VALUES(calls->handle, procedure.address, procedure.dynamic_type, procedure.kind));
    }
    const IrShape *shape = &item->shape;
    IrValue *name = ir_constant_bytes(g->module, item->name, (int64_t)strlen(item->name));
    IrValue *code = item->is_parent ? c_int(g, SITU_ITEM_PARENT) : item_type_code(g, item->type);
    ir_call_runtime(g->b, RUNTIME(situ_io_namelist_item),
                    IR_VALUES(calls->handle, name, item->address, code, shape->element_size, c_int(g, shape->rank)));
    for (int dimension = 0; dimension < shape->rank; dimension++) {
        IrValue *lower = shape->lowers[dimension] ? shape->lowers[dimension] : ir_index(g->b, 1);
        ir_call_runtime(g->b, RUNTIME(situ_io_namelist_bounds),
                        IR_VALUES(calls->handle, lower, shape->extents[dimension]));
    }
    if (item->type.category != TYPE_DERIVED || defined)
        return;
    /* The library would take the components of an empty array for variables of the group. */
    IrValue *count = ir_element_count(g->b, shape);
    IrOp *has_elements = ir_begin_if(g->b, ir_binary(g->b, OP_NE, count, ir_index(g->b, 0)));
    describe_components(g, calls, item);
    ir_end(g->b, has_elements, NULL, 0);
}

static const Expr *whole_variable(Generator *g, Symbol *symbol)
{
    int64_t *extents = ARENA_ARRAY(g->arena, int64_t, symbol->rank);
    for (int dimension = 0; dimension < symbol->rank; dimension++)
        extents[dimension] = symbol_extent(symbol, dimension);
    Expr variable = {EXPR_VARIABLE, symbol->range, symbol->type, symbol->rank, extents, .symbol = symbol};
    return arena_copy(g->arena, &variable, sizeof variable);
}

static NamelistItem variable_item(Generator *g, CallSequence *calls, Symbol *symbol, const char *name)
{
    const Expr *variable = whole_variable(g, symbol);
    NamelistItem item = {.name = name, .type = symbol->type};
    if (symbol->rank == 0) {
        Value value = gen_value(g, variable);
        item.address = lend_scalar(g, calls, value.address);
        item.shape.element_size = element_size(g, symbol->type, value.length);
        item.dynamic_type = value.dynamic_type;
    } else {
        IrValue *ref = gen_whole_array(g, variable);
        item.address = lend_array(g, calls, ref, calls->io->kind == IO_READ, "the namelist item");
        item.shape = ir_ref_shape(g->b, ref);
        item.dynamic_type = length_or_type_of(g, ref, symbol->type);
    }
    return item;
}

void gen_namelist_items(Generator *g, CallSequence *calls)
{
    const SymbolList *members = &calls->io->namelist->members;
    for (int i = 0; i < members->count; i++) {
        NamelistItem item = variable_item(g, calls, members->items[i], calls->io->namelist->member_names.items[i]);
        describe_item(g, calls, &item);
    }
}
