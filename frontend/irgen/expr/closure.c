/* Host association. An internal procedure takes its host's variables as extra parameters. Where its address is taken,
 * the host stores those arguments in a record, and makes a trampoline to an adapter that loads them again. The host
 * keeps its trampolines in a table, one entry for each internal procedure, which it passes to them all. */
#include "abi/runtime/trampoline.h"
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/signature.h"
#include "frontend/irgen/expr/variable.h"

bool needs_trampolines(const Procedure *host)
{
    for (int i = 0; i < host->internals.count && host->kind != PROCEDURE_MAIN; i++)
        if (host->internals.items[i]->address_is_taken && host->internals.items[i]->captured.count > 0)
            return true;
    return false;
}

/* As in other compilers, an internal procedure sees the variable itself, and not a thread's private copy. */
static Binding binding_of_original(Generator *g, const Symbol *symbol)
{
    Frame *innermost = g->procedure->frame;
    while (g->procedure->frame->holds_copies)
        g->procedure->frame = g->procedure->frame->outer;
    Binding binding = binding_of(g, symbol);
    g->procedure->frame = innermost;
    return binding;
}

void pass_host_variables(Generator *g, const Signature *signature, IrValue **arguments)
{
    for (int i = 0; i < signature->captures.count; i++) {
        const Slot *slot = &signature->captures.items[i];
        Binding binding = binding_of_original(g, slot->symbol);
        if (slot->passing == PASS_PROCEDURE)
            arguments[slot->parameter] = binding.scalar;
        else
            arguments[slot->parameter] = slot->passing == PASS_REF ? binding.ref : binding.address;
        if (has_length_apart(slot->symbol))
            arguments[slot->length_parameter] = length_address(g, slot->symbol, binding.address);
        else if (slot->length_parameter != NO_PARAMETER)
            arguments[slot->length_parameter] = binding.length ? binding.length : ir_index(g->b, 0);
    }
    if (signature->trampolines_parameter != NO_PARAMETER)
        arguments[signature->trampolines_parameter] = g->procedure->trampolines;
}

/* Takes the procedure's own parameters, and then the record as its chain. */
static IrFunction *define_adapter(Generator *host, const Signature *signature, IrFunction *internal)
{
    const char *name = ir_fresh_name(host->module, arena_format(host->arena, "%s.adapter", internal->name));
    IrFunction *adapter = ir_function_new(host->module, name, IR_FLAG(INTERNAL));
    IrParameter chain = {.type = ir_type(IR_PTR), .flags = IR_FLAG(CHAIN) | IR_FLAG(TARGET)};
    for (int i = 0; i < signature->own_parameter_count; i++)
        VECTOR_PUSH(host->arena, &adapter->parameters, signature->parameters.items[i]);
    VECTOR_PUSH(host->arena, &adapter->parameters, chain);
    for (int i = 0; i < signature->results.count; i++)
        VECTOR_PUSH(host->arena, &adapter->results, signature->results.items[i]);

    Generator *g = begin_function(host, adapter, name);
    IrValue *const *received = adapter->body->arguments.items;
    IrValue **arguments = ARENA_ARRAY(g->arena, IrValue *, signature->parameters.count);
    for (int i = 0; i < signature->own_parameter_count; i++)
        arguments[i] = received[i];
    int64_t offset = 0;
    for (int i = signature->own_parameter_count; i < signature->parameters.count; i++) {
        IrType type = signature->parameters.items[i].type;
        IrValue *field = offset_by(g, received[signature->own_parameter_count], offset);
        arguments[i] = type.kind == IR_REF
                           ? ir_descriptor_load(g->b, field, ir_descriptor_form(type), type, 0, "a host variable")
                           : ir_load(g->b, field, type, 0);
        offset += ir_type_size(type);
    }
    IrOp *call = ir_call(g->b, internal, arguments, signature->parameters.count);
    ir_build(g->b, OP_RETURN, call->results.items, call->results.count);
    return adapter;
}

static IrValue *store_host_variables(Generator *g, const Signature *signature)
{
    IrValue **arguments = ARENA_ARRAY(g->arena, IrValue *, signature->parameters.count);
    pass_host_variables(g, signature, arguments);
    int64_t size = 0;
    for (int i = signature->own_parameter_count; i < signature->parameters.count; i++)
        size += ir_type_size(signature->parameters.items[i].type);
    IrValue *record = ir_local(g->b, size, IR_FLAG(TARGET));
    int64_t offset = 0;
    for (int i = signature->own_parameter_count; i < signature->parameters.count; i++) {
        IrType type = signature->parameters.items[i].type;
        if (type.kind == IR_REF)
            ir_descriptor_store(g->b, arguments[i], offset_by(g, record, offset), ir_descriptor_form(type));
        else
            ir_store(g->b, arguments[i], offset_by(g, record, offset));
        offset += ir_type_size(type);
    }
    return record;
}

static void release_code(Generator *g, void *code)
{
    ir_call_runtime(g->b, RUNTIME(situ_release_trampoline), IR_VALUES(code));
}

static IrValue *table_entry(Generator *g, const Procedure *internal)
{
    int index = 0;
    while (internal->host->internals.items[index] != internal)
        index++;
    return offset_by(g, g->procedure->trampolines, index * (int64_t)sizeof(void *));
}

void create_trampolines(Generator *g, const Procedure *host)
{
    if (!needs_trampolines(host))
        return;
    g->procedure->trampolines = ir_local(g->b, host->internals.count * (int64_t)sizeof(void *), IR_FLAG(TARGET));
    for (int i = 0; i < host->internals.count; i++) {
        const Procedure *internal = host->internals.items[i];
        if (!internal->address_is_taken)
            continue;
        const Signature *signature = signature_of(g, internal);
        IrValue *record = store_host_variables(g, signature);
        IrValue *code = ir_call_runtime(g->b, RUNTIME(situ_acquire_trampoline), NULL, 0);
        defer(g, release_code, code);
        IrOp *trampoline = ir_build(g->b, OP_TRAMPOLINE, IR_VALUES(code, record));
        trampoline->callee = define_adapter(g, signature, procedure_address(g, internal)->function);
        ir_store(g->b, ir_add_result(trampoline, ir_type(IR_PTR)), table_entry(g, internal));
    }
}

IrValue *gen_procedure_value(Generator *g, const Symbol *symbol)
{
    if (symbol_has(symbol, ATTR_DUMMY))
        return binding_of(g, symbol).scalar;
    const Procedure *procedure = symbol->procedure;
    if (procedure->kind == PROCEDURE_INTERNAL && procedure->host && needs_trampolines(procedure->host))
        return ir_load(g->b, table_entry(g, procedure), ir_type(IR_PTR), 0);
    return procedure_address(g, procedure);
}
