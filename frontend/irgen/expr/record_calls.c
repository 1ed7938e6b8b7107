/* Calls that the source does not spell: of the procedures in a type descriptor, of final subroutines, and of the
 * defined assignments of components. */
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/record.h"
#include "frontend/irgen/expr/variable.h"

static IrFunction *new_function(Generator *g, const char *name, IrFlags flags, int64_t size, bool copies)
{
    IrFunction *function = ir_function_new(g->module, name, flags);
    /* The program's procedures may take the record as a TARGET. */
    IrParameter parameter = {
        .type = ir_type(IR_PTR), .flags = flags & IR_FLAG(PURE) ? 0 : IR_FLAG(TARGET), .size = size};
    VECTOR_PUSH(g->arena, &function->parameters, parameter);
    parameter.flags |= IR_FLAG(READONLY);
    if (copies)
        VECTOR_PUSH(g->arena, &function->parameters, parameter);
    return function;
}

IrFunction *declare_record_function(Generator *g, const DerivedType *record, const char *verb, bool copies,
                                    bool is_pure)
{
    const char *name = ir_fresh_name(g->module, arena_format(g->arena, "%s.%s", record->name, verb));
    IrFlags flags = IR_FLAG(INTERNAL) | IR_FLAG(RECURSIVE) | (is_pure ? IR_FLAG(PURE) : 0);
    IrFunction *function = new_function(g, name, flags, record->size, copies);
    if (!is_pure)
        function->source = statement_source(g, record->range);
    return function;
}

void add_array_parameters(Generator *g, IrFunction *finalizer)
{
    finalizer->parameters.items[0].size = 0;
    VECTOR_PUSH(g->arena, &finalizer->parameters, (IrParameter){.type = ir_type(IR_I64)});
    VECTOR_PUSH(g->arena, &finalizer->parameters, (IrParameter){.type = ir_type(IR_I64)});
    VECTOR_PUSH(g->arena, &finalizer->parameters, (IrParameter){.type = ir_type(IR_PTR), .flags = IR_FLAG(READONLY)});
}

/* ---- By the dynamic type */

typedef struct {
    const char *prototype;
    size_t offset;
    bool is_pure, copies, takes_array;
} Entry;

static const Entry FINALIZE = {"type.finalize", offsetof(TypeDescriptor, finalize), .is_pure = false};
static const Entry FINALIZE_ARRAY = {"type.finalize_array", offsetof(TypeDescriptor, finalize_array),
                                     .takes_array = true};
static const Entry ACTIONS[] = {
    [RECORD_INITIALIZE] = {"type.initialize", offsetof(TypeDescriptor, initialize), .is_pure = true},
    [RECORD_COPY] = {"type.copy", offsetof(TypeDescriptor, copy), .is_pure = true, .copies = true},
    [RECORD_DESTROY] = {"type.destroy", offsetof(TypeDescriptor, destroy), .is_pure = true},
    [RECORD_CLONE] = {"type.clone", offsetof(TypeDescriptor, clone), .copies = true},
};

static IrFunction *prototype_of(Generator *g, const Entry *entry)
{
    const char *name = arena_format(g->arena, "%s.of_any_type", entry->prototype);
    IrValue *known = ir_find_symbol(g->module, name);
    if (known)
        return known->function;
    IrFunction *prototype = new_function(g, name, entry->is_pure ? IR_FLAG(PURE) : 0, 0, entry->copies);
    if (entry->takes_array)
        add_array_parameters(g, prototype);
    return prototype;
}

static IrValue *element_count(Generator *g, IrValue *ref)
{
    IrShape shape = ir_ref_shape(g->b, ref);
    return ir_element_count(g->b, &shape);
}

/* Both sides of a copy are dense. */
static void call_for_elements(Generator *g, const Entry *entry, IrValue *ref, IrValue *source, Type type)
{
    IrValue *dynamic_type = dynamic_type_of_ref(g, ref, type);
    IrValue *procedure = descriptor_entry(g, dynamic_type, type, entry->offset);
    IrOp *is_needed = ir_begin_if(g->b, is_not_null(g, procedure));
    ElementLoops loops = begin_element_loops(g, ref);
    IrValue *element = current_element(g, &loops, ref);
    ir_call_indirect(g->b, prototype_of(g, entry), procedure,
                     (IrValue *[]){element, current_element(g, &loops, source)}, source ? 2 : 1);
    end_element_loops(g, &loops);
    if (source) {
        ir_else(g->b, is_needed, NULL, 0);
        IrValue *size = dynamic_size(g, dynamic_type, type), *destination = ir_ref_base(g->b, ref);
        size = ir_mul(g->b, size, element_count(g, ref));
        ir_copy(g->b, destination, ir_ref_base(g->b, source), size);
    }
    ir_end(g->b, is_needed, NULL, 0);
}

void apply_by_dynamic_type(Generator *g, RecordAction action, IrValue *ref, IrValue *source, Type type)
{
    call_for_elements(g, &ACTIONS[action], ref, source, type);
}

static void call_array_finalizer(Generator *g, IrValue *procedure, IrValue *ref)
{
    int rank = ref->type.rank;
    IrValue *extents = ir_local(g->b, rank * (int64_t)sizeof(int64_t), IR_FLAG(TEMPORARY));
    for (int d = 0; d < rank; d++) {
        IrValue *extent = ir_ref_extent(g->b, ref, d);
        ir_store(g->b, extent, offset_by(g, extents, d * (int64_t)sizeof(int64_t)));
    }
    IrValue *dense = ir_copy_in(g->b, ref, IR_FLAG(TEMPORARY), "an array that is finalised");
    IrValue *count = element_count(g, ref);
    ir_call_indirect(g->b, prototype_of(g, &FINALIZE_ARRAY), procedure,
                     IR_VALUES(ir_ref_base(g->b, dense), count, ir_index(g->b, rank), extents));
    if (dense != ref)
        ir_build(g->b, OP_COPY_OUT, IR_VALUES(dense, ref));
}

void finalize_by_dynamic_type(Generator *g, IrValue *ref, Type type)
{
    if (ref->type.rank == 0) {
        call_for_elements(g, &FINALIZE, ref, NULL, type);
        return;
    }
    IrValue *procedure = descriptor_entry(g, dynamic_type_of_ref(g, ref, type), type, FINALIZE_ARRAY.offset);
    IrOp *depends_on_rank = ir_begin_if(g->b, is_not_null(g, procedure));
    call_array_finalizer(g, procedure, ref);
    ir_else(g->b, depends_on_rank, NULL, 0);
    call_for_elements(g, &FINALIZE, ref, NULL, type);
    ir_end(g->b, depends_on_rank, NULL, 0);
}

/* ---- The program's procedures */

static int rank_of(const IrValue *storage)
{
    return storage->type.kind == IR_REF ? storage->type.rank : 0;
}

/* With `loops`, the current element. */
static Expr *as_argument(Generator *g, const ElementLoops *loops, IrValue *storage, Type type)
{
    Expr model = {.type = type, .rank = loops ? 0 : rank_of(storage)};
    Expr *variable = (Expr *)variable_for(g, &model, storage);
    if (loops) {
        IrValue *dynamic_type = type.is_polymorphic ? dynamic_type_of_ref(g, storage, type) : NULL;
        variable->symbol->shape_kind = SHAPE_SCALAR;
        bind_symbol(g, variable->symbol,
                    (Binding){.address = current_element(g, loops, storage), .dynamic_type = dynamic_type});
    }
    return variable;
}

static void call_on_storage(Generator *g, Expr callee, IrValue *storage, IrValue *source, Type type)
{
    bool is_by_element = callee.type.interface->is_elemental || rank_of(storage) == 0;
    ElementLoops loops = is_by_element ? begin_element_loops(g, storage) : (ElementLoops){0};
    Expr *arguments[2] = {as_argument(g, is_by_element ? &loops : NULL, storage, type)};
    if (source)
        arguments[1] = as_argument(g, is_by_element ? &loops : NULL, source, type);
    Expr call = {.kind = EXPR_CALL, .call = {&callee, {.items = arguments, .count = source ? 2 : 1}}};
    gen_procedure_call(g, &call);
    end_element_loops(g, &loops);
}

static Expr naming(Symbol *procedure)
{
    return (Expr){.kind = EXPR_PROCEDURE, .type = procedure->type, .symbol = procedure};
}

void call_final_subroutine(Generator *g, Symbol *final, IrValue *storage, Type type)
{
    call_on_storage(g, naming(final), storage, NULL, type);
}

void call_assignment(Generator *g, const SpecificBinding *binding, IrValue *storage, IrValue *source, Type type)
{
    Expr callee = naming(binding->procedure);
    if (type.is_polymorphic)
        callee = (Expr){.kind = EXPR_BINDING, .type = callee.type, .binding = {type.derived, binding, NULL}};
    call_on_storage(g, callee, storage, source, type);
}
