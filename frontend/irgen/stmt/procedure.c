/* A procedure's entry and exit: its dummies, its result, its host's variables and its own. */
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/environment.h"
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/opaque.h"
#include "frontend/irgen/expr/record.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/stmt/statements.h"

/* F2018 18.3.6: what C passes need not be as the dummy is declared. A copy lasts until the procedure returns. */
static void adapt_argument_from_c(Generator *g, const Symbol *dummy, Binding *binding)
{
    if (is_opaque(dummy)) {
        if (symbol_has(dummy, ATTR_CONTIGUOUS) && !has_descriptor(dummy))
            binding->address = lend_described(g, binding->address, NULL, dummy);
        return;
    }
    if (binding->ref && dummy->shape_kind == SHAPE_ASSUMED && symbol_has(dummy, ATTR_CONTIGUOUS))
        binding->ref = rebound_to(g, dense_copy(g, binding->ref, dummy, dummy->name), dummy->bounds);
    if (!has_descriptor(dummy))
        return;
    IrOp *present = ir_begin_if(g->b, is_not_null(g, binding->address));
    mend_foreign_extents(g, binding->address, dummy->rank);
    IrValue *length = ir_index(g->b, 0), *none = length;
    if (dummy->type.length_kind == LENGTH_ASSUMED)
        length = ir_load(g->b, length_address(g, dummy, binding->address), ir_type(IR_I64), IR_FLAG(PUNNED));
    ir_else(g->b, present, &length, 1);
    ir_end(g->b, present, &none, 1);
    if (dummy->type.length_kind == LENGTH_ASSUMED)
        binding->length = ir_result(present);
}

/* F2018 8.5.10 and 9.7.3.2: an INTENT(OUT) dummy is finalised, loses its allocations, and takes its type's default
 * values. */
static void reset_output(Generator *g, const Symbol *dummy, Binding binding)
{
    bool is_allocatable = symbol_has(dummy, ATTR_ALLOCATABLE);
    bool has_defaults = (type_needs(RECORD_INITIALIZE, dummy->type) || is_finalizable(dummy->type)) &&
                        !symbol_has(dummy, ATTR_POINTER) && dummy->shape_kind != SHAPE_ASSUMED_SIZE;
    poison_output(g, dummy, binding);
    if (!is_allocatable && !has_defaults)
        return;
    IrValue *storage = binding.ref ? binding.ref : binding.address;
    IrOp *present = symbol_has(dummy, ATTR_OPTIONAL) ? ir_begin_if(g->b, is_not_null(g, storage)) : NULL;
    if (is_allocatable)
        free_allocation(g, load_symbol_descriptor(g, dummy, storage, symbol_flags(dummy), dummy->name), dummy->type);
    else
        finalize_storage(g, storage_of_variable(g, dummy, binding), dummy->type);
    initialize_variable(g, dummy, binding);
    if (present)
        ir_end(g->b, present, NULL, 0);
}

static void reset_output_of_any_rank(Generator *g, const Symbol *dummy, Binding binding)
{
    if (symbol_has(dummy, ATTR_POINTER) ||
        (!symbol_has(dummy, ATTR_ALLOCATABLE) && dummy->type.category != TYPE_DERIVED))
        return;
    IrOp *present = ir_begin_if(g->b, is_not_null(g, binding.address));
    IrValue *actual_rank = gen_description_of(g, dummy, DESCRIBED_SELECTED_RANK, NULL);
    for (int rank = 0; rank <= MAX_RANK; rank++) {
        Symbol *ranked = arena_copy(g->arena, dummy, sizeof *dummy);
        give_rank(g->arena, ranked, rank);
        IrOp *has_rank = ir_begin_if(g->b, ir_binary(g->b, OP_EQ, actual_rank, ir_index(g->b, rank)));
        bind_symbol(g, ranked, binding_with_rank(g, ranked, binding));
        reset_output(g, ranked, binding_of(g, ranked));
        ir_end(g->b, has_rank, NULL, 0);
    }
    ir_end(g->b, present, NULL, 0);
}

static void enter_symbol(Generator *g, const Signature *signature, const Symbol *symbol, IrValue *const *arguments)
{
    const Slot *slot = pointer_map_get(&signature->slots, symbol);
    if (!slot || slot->parameter == NO_PARAMETER) {
        (symbol_has(symbol, ATTR_DUMMY) ? create_absent_dummy : create_variable)(g, symbol);
        return;
    }
    int level = begin_cleanup_level(g);
    Binding binding = receive_dummy(g, slot, arguments);
    end_cleanup_level(g, level);
    if (signature->procedure->is_bind_c && slot != &signature->result)
        adapt_argument_from_c(g, symbol, &binding);
    declare_symbol(g, symbol, binding);
    if (slot == &signature->result)
        preset_variable(g, symbol, binding);
    if (slot == &signature->result)
        initialize_variable(g, symbol, binding);
    else if (symbol_has(symbol, ATTR_INTENT_OUT) && !symbol_has(symbol, ATTR_INTENT_IN))
        (is_opaque(symbol) ? reset_output_of_any_rank : reset_output)(g, symbol, binding);
}

static void gen_return(Generator *g, const Signature *signature)
{
    IrValue *values[MOST_EIGHTBYTES] = {0};
    if (signature->results.count > 0) {
        Value result = {.address = binding_of(g, signature->result.symbol).address};
        if (signature->result.passing == PASS_REGISTERS)
            split_into_parts(g, &signature->result, result, values);
        else
            values[0] = result.address;
    }
    ir_build(g->b, OP_RETURN, values, signature->results.count);
}

void gen_procedure(const Generator *file_generator, const Procedure *procedure)
{
    Generator outer = *file_generator;
    IrFunction *function = procedure_address(&outer, procedure)->function;
    const Signature *signature = signature_of(&outer, procedure);
    function->source = statement_source(&outer, procedure->range);
    Generator *g = begin_function(&outer, function, procedure->name);
    IrValue *const *arguments = function->body->arguments.items;
    g->procedure->procedure = procedure;
    IrValue *callers_status = begin_environment(g, function);
    g->b->source = function->source;
    IrValue *is_running = begin_recursion_check(g, procedure);

    int level = begin_cleanup_level(g);
    for (int i = 0; i < signature->captures.count; i++)
        receive_host_variable(g, &signature->captures.items[i], arguments);
    if (signature->trampolines_parameter != NO_PARAMETER)
        g->procedure->trampolines = arguments[signature->trampolines_parameter];
    for (int i = 0; i < procedure->scope->symbols.count; i++)
        enter_symbol(g, signature, procedure->scope->symbols.items[i], arguments);
    g->b->source = function->source;
    create_trampolines(g, procedure);

    survey_jumps(g, &procedure->body);
    g->procedure->return_exit = begin_exit(g);
    gen_block(g, &procedure->body);
    end_exit(g, g->procedure->return_exit);
    end_cleanup_level(g, level);
    end_recursion_check(g, is_running);
    end_environment(g, callers_status);
    gen_return(g, signature);

    /* One that is never called may still define saved variables, or initialise a COMMON block. */
    for (int i = 0; i < procedure->internals.count; i++)
        procedure_address(g, procedure->internals.items[i]);
}
