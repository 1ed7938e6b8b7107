/* Fills undefined storage at run time, under -finit-real and its kin. */
#include "frontend/tree/presets.h"
#include "frontend/irgen/expr/variable.h"

static void preset_element(Generator *g, IrValue *address, IrValue *size, Type type, const char *bytes)
{
    if (is_string(type))
        ir_fill(g->b, address, *bytes, size);
    else
        ir_copy(g->b, address, ir_constant_bytes(g->module, bytes, type_size(type)), size);
}

static void preset(Generator *g, Binding storage, Type type)
{
    const char *bytes = preset_bytes(g->arena, &g->options->presets, type);
    if (!bytes)
        return;
    if (!storage.ref) {
        preset_element(g, storage.address, element_size(g, type, storage.length), type, bytes);
        return;
    }
    IrShape shape = ir_ref_shape(g->b, storage.ref);
    IrOp *loops[IR_MAX_RANK];
    IrValue *positions[IR_MAX_RANK] = {0};
    for (int d = shape.rank - 1; d >= 0; d--) {
        loops[d] = ir_begin_do(g->b, ir_index(g->b, 0), shape.extents[d], NULL, 0);
        positions[d] = ir_loop_index(loops[d], 0);
    }
    preset_element(g, ir_element(g->b, storage.ref, positions), shape.element_size, type, bytes);
    for (int d = 0; d < shape.rank; d++)
        ir_end(g->b, loops[d], NULL, 0);
}

void preset_variable(Generator *g, const Symbol *symbol, Binding binding)
{
    if (takes_preset(symbol))
        preset(g, binding, symbol->type);
}

/* Only a value that traps finds faults. Any other would hide them, so it goes no further than it does in gfortran. */
static bool is_poisoned(const Generator *g, Type type)
{
    bool is_record = type.category == TYPE_DERIVED && !type.is_polymorphic;
    return g->options->presets.real == PRESET_SIGNALLING_NAN &&
           (type.category == TYPE_REAL || type.category == TYPE_COMPLEX || is_record);
}

void poison_allocation(Generator *g, IrValue *ref, Type type)
{
    if (is_poisoned(g, type))
        preset(g, ref->type.rank ? (Binding){.ref = ref} : (Binding){.address = ir_ref_base(g->b, ref)}, type);
}

void poison_output(Generator *g, const Symbol *dummy, Binding binding)
{
    ShapeKind shape = dummy->shape_kind;
    const DerivedType *record = dummy->type.derived;
    bool is_still_read = record && (record->has_allocatables || record->is_finalizable); /* by its clean-up */
    if (!is_poisoned(g, dummy->type) || !takes_preset(dummy) || is_still_read ||
        (shape != SHAPE_SCALAR && shape != SHAPE_EXPLICIT && shape != SHAPE_ASSUMED))
        return;
    IrOp *present = ir_begin_if(g->b, is_not_null(g, binding.ref ? binding.ref : binding.address));
    preset(g, binding, dummy->type);
    ir_end(g->b, present, NULL, 0);
}
