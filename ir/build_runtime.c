/* Calls to the runtime, whose functions are declared from their signatures in abi/runtime/. */
#include "ir/builder.h"
#include "support/diagnostics.h"

static const IrTypeKind first_words[] = {
    [RUNTIME_I32] = IR_I32,   [RUNTIME_I64] = IR_I64,     [RUNTIME_F32] = IR_F32,      [RUNTIME_F64] = IR_F64,
    [RUNTIME_F128] = IR_F128, [RUNTIME_POINTER] = IR_PTR, [RUNTIME_VARIABLE] = IR_PTR, [RUNTIME_EXTENT] = IR_I64,
};

static void add_parameter(IrFunction *function, RuntimeParameter parameter)
{
    static const IrFlags accesses[] = {[RUNTIME_READS] = IR_FLAG(READONLY),
                                       [RUNTIME_STRING] = IR_FLAG(READONLY) | IR_FLAG(STRING),
                                       [RUNTIME_KEEPS] = IR_FLAG(CAPTURED)};
    Arena *arena = function->module->arena;
    IrParameter first = {.type = ir_type(first_words[parameter.type]), .flags = accesses[parameter.access]};
    VECTOR_PUSH(arena, &function->parameters, first);
    if (parameter.type == RUNTIME_VARIABLE || parameter.type == RUNTIME_EXTENT)
        VECTOR_PUSH(arena, &function->parameters, (IrParameter){.type = ir_type(IR_I64)});
}

static IrFunction *declare_runtime(IrModule *module, const RuntimeFunction *runtime)
{
    static const IrFlags effects[] = {[RUNTIME_ISOLATED] = IR_FLAG(ISOLATED),
                                      [RUNTIME_IO] = IR_FLAG(ISOLATED) | IR_FLAG(IO),
                                      [RUNTIME_ENDS] = IR_FLAG(ISOLATED) | IR_FLAG(IO) | IR_FLAG(NORETURN),
                                      [RUNTIME_CALLS_BACK] = 0,
                                      [RUNTIME_SYNCHRONISES] = IR_FLAG(SYNCHRONISES)};
    IrFunction *function = ir_function_new(module, runtime->name, effects[runtime->effects]);
    for (const RuntimeParameter *parameter = runtime->parameters; parameter->type != RUNTIME_VOID; parameter++)
        add_parameter(function, *parameter);
    if (runtime->result != RUNTIME_VOID)
        VECTOR_PUSH(module->arena, &function->results, ir_type(first_words[runtime->result]));
    return function;
}

IrFunction *ir_runtime_function(IrModule *module, const RuntimeFunction *function)
{
    IrValue *known = ir_find_symbol(module, function->name);
    return known ? known->function : declare_runtime(module, function);
}

static bool takes(const IrFunction *callee, IrValue *const *arguments, int count)
{
    for (int i = 0; i < count && i < callee->parameters.count; i++)
        if (!ir_types_match(callee->parameters.items[i].type, arguments[i]->type))
            return false;
    return count == callee->parameters.count;
}

IrValue *ir_call_runtime(IrBuilder *b, const RuntimeFunction *function, IrValue *const *arguments, int count)
{
    IrFunction *callee = ir_runtime_function(b->module, function);
    if (!takes(callee, arguments, count))
        internal_error("a call does not match the signature of %s", function->name);
    IrOp *call = ir_call(b, callee, arguments, count);
    return call->results.count ? ir_result(call) : NULL;
}
