/* Variables that have no storage of their own: Cray pointees, and the dummies of entries that were not called. */
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/variable.h"

static Binding pointee_at(Generator *g, const Symbol *pointee, IrValue *address)
{
    return binding_at(g, pointee, address, declared_length(g, pointee->type));
}

/* Its bounds are fixed on entry, as an automatic array's are. */
void create_pointee(Generator *g, const Symbol *pointee)
{
    int level = begin_cleanup_level(g);
    bind_symbol(g, pointee, pointee_at(g, pointee, ir_undefined(g->module, ir_type(IR_PTR))));
    end_cleanup_level(g, level);
}

Binding binding_of_pointee(Generator *g, const Symbol *pointee)
{
    Symbol *pointer = pointee->cray_pointer;
    IrValue *number = gen_scalar(g, &(Expr){.kind = EXPR_VARIABLE, .type = pointer->type, .symbol = pointer});
    IrValue *address = ir_bitcast(g->b, number, ir_type(IR_PTR));
    if (pointee->kind == SYMBOL_PROCEDURE) { /* which is used as a procedure pointer is */
        IrValue *cell = ir_local(g->b, sizeof(void *), 0);
        ir_store(g->b, address, cell);
        return (Binding){.address = cell};
    }
    const Binding *declared = find_binding(g, pointee);
    if (!declared)
        return pointee_at(g, pointee, address);
    if (!declared->ref)
        return (Binding){.address = address, .length = declared->length};
    IrShape shape = ir_ref_shape(g->b, declared->ref);
    return (Binding){.ref = ir_array_ref(g->b, address, &shape, NULL)};
}

static IrValue *absent_length_or_type(Generator *g, const Symbol *dummy)
{
    if (dummy->type.is_polymorphic)
        return has_descriptor(dummy) && !is_opaque(dummy) ? NULL : null_address(g);
    if (!is_string(dummy->type) || has_deferred_length(dummy->type))
        return NULL;
    return ir_not_negative(g->b, ir_index(g->b, type_size(dummy->type)));
}

/* No valid program uses it, but the bounds of other variables may. So it is zero, empty, or not present. */
void create_absent_dummy(Generator *g, const Symbol *dummy)
{
    if (dummy->type.category == TYPE_PROCEDURE && !symbol_has(dummy, ATTR_POINTER)) {
        bind_symbol(g, dummy, (Binding){.scalar = null_address(g), .length = ir_index(g->b, 0)});
        return;
    }
    IrValue *length = absent_length_or_type(g, dummy);
    bool is_optional = symbol_has(dummy, ATTR_OPTIONAL);
    if (is_opaque(dummy) || (is_optional && (dummy->rank == 0 || has_descriptor(dummy)))) {
        bind_symbol(g, dummy, (Binding){.address = null_address(g), .length = length});
        return;
    }
    if (dummy->rank == 0 || has_descriptor(dummy)) {
        IrValue *size = ir_not_negative(g->b, ir_index(g->b, symbol_storage_size(dummy)));
        IrValue *address = scalar_storage(g, size, symbol_flags(dummy), dummy->name);
        ir_fill(g->b, address, 0, size);
        bind_symbol(g, dummy, (Binding){.address = address, .length = length});
        return;
    }
    IrShape shape = {.rank = dummy->rank,
                     .element_size = ir_not_negative(g->b, ir_index(g->b, type_size(dummy->type)))};
    for (int d = 0; d < dummy->rank; d++)
        shape.extents[d] = ir_not_negative(g->b, ir_index(g->b, symbol_extent(dummy, d)));
    IrValue *ref = ir_buffer_alloc(g->b, &shape, symbol_flags(dummy), dummy->name);
    ref = is_optional ? ir_null(g->module, ref->type) : with_dynamic_type(g, ref, dummy->type, length);
    bind_symbol(g, dummy, (Binding){.ref = ref, .dynamic_type = dummy->type.is_polymorphic ? length : NULL});
}
