/* Variables that have no storage of their own: Cray pointees, and the dummies of entries that were not called. */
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

/* No valid program uses it, but the bounds of other variables may. So it is zero, or empty. */
void create_absent_dummy(Generator *g, const Symbol *dummy)
{
    IrValue *zero = ir_index(g->b, 0), *length = is_string(dummy->type) ? zero : NULL;
    if (dummy->type.category == TYPE_PROCEDURE && !symbol_has(dummy, ATTR_POINTER)) {
        bind_symbol(g, dummy, (Binding){.scalar = null_address(g), .length = zero});
        return;
    }
    if (type_size(dummy->type) >= 0)
        length = declared_length(g, dummy->type);
    if (dummy->rank == 0 || has_descriptor(dummy)) {
        IrValue *size = ir_not_negative(g->b, ir_index(g->b, symbol_storage_size(dummy)));
        IrValue *address = scalar_storage(g, size, symbol_flags(dummy), dummy->name);
        ir_fill(g->b, address, 0, size);
        bind_symbol(g, dummy,
                    (Binding){.address = address, .length = has_deferred_length(dummy->type) ? NULL : length});
        return;
    }
    IrShape shape = {.rank = dummy->rank, .element_size = element_size(g, dummy->type, length)};
    for (int d = 0; d < dummy->rank; d++)
        shape.extents[d] = ir_not_negative(g->b, ir_index(g->b, symbol_extent(dummy, d)));
    bind_symbol(g, dummy, (Binding){.ref = ir_buffer_alloc(g->b, &shape, symbol_flags(dummy), dummy->name)});
}
