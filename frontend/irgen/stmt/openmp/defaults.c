/* The default values in a private copy whose allocatable components have the shapes of the original's. */
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/record.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/stmt/openmp/openmp.h"

/* The types that the walk is inside. One that holds itself keeps the original's values below its first level. */
typedef struct Enclosing {
    const DerivedType *type;
    const struct Enclosing *outer;
} Enclosing;

IrValue *elements_of(Generator *g, const Symbol *variable, Binding binding)
{
    if (has_descriptor(variable))
        return load_symbol_descriptor(g, variable, binding.address, owner_flags(binding.address), variable->name);
    return binding.ref ? binding.ref : scalar_ref(g, binding.address, element_size(g, variable->type, binding.length));
}

static void restore_in(Generator *g, const Symbol *holder, Binding binding, const Enclosing *outer)
{
    Enclosing here = {holder->type.derived, outer};
    for (; outer; outer = outer->outer)
        if (outer->type == here.type)
            return;
    if (holder->type.category != TYPE_DERIVED || holder->type.is_polymorphic || !here.type->has_default_value)
        return;
    IrValue *records = elements_of(g, holder, binding);
    IrOp *exists = ir_begin_if(g->b, is_not_null(g, records));
    ElementLoops loops = begin_element_loops(g, records);
    for (int i = 0; i < here.type->components.count; i++) {
        const Symbol *component = here.type->components.items[i];
        IrValue *address = offset_by(g, current_element(g, &loops, records), component->offset);
        bool is_pointer = symbol_has(component, ATTR_POINTER);
        bool owns = !is_pointer && (symbol_has(component, ATTR_ALLOCATABLE) || has_allocatables(component->type));
        if (component->value && !owns)
            construct_component(g, address, component, component->value);
        else if (!is_pointer && component->type.category == TYPE_DERIVED)
            restore_in(g, component, binding_at(g, component, address, NULL), &here);
    }
    end_element_loops(g, &loops);
    ir_end(g->b, exists, NULL, 0);
}

void restore_defaults(Generator *g, const Symbol *variable)
{
    int level = begin_cleanup_level(g);
    restore_in(g, variable, binding_of(g, variable), NULL);
    end_cleanup_level(g, level);
}
