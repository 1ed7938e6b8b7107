/* specialize: gives an assumed-shape dummy what all its callers agree on: that it is contiguous, and those extents that
 * are constants. Short loops over it can then be written out, and no copy of a nest is needed for other strides. An
 * integer dummy is given the constant that they all pass. A function that other objects define or call gets a private
 * copy for this first. Requires: simplified IR.  Preserves: how arguments are passed. */
#include "ir/passes/calls/constants.h"
#include "ir/passes/calls/copies.h"
#include "ir/rewrite/loop_pass.h"

typedef struct {
    IrOpList calls;
    bool has_unknown_callers;
} Callers;

typedef struct {
    Arena *arena;
    PointerMap callers;
} CallGraph;

static Callers *callers_of(CallGraph *graph, const IrFunction *function)
{
    return pointer_map_entry(graph->arena, &graph->callers, function, sizeof(Callers));
}

static void note_address(CallGraph *graph, const IrValue *value)
{
    if (value->kind == VALUE_FUNCTION)
        callers_of(graph, value->function)->has_unknown_callers = true;
}

static void note_uses_in(CallGraph *graph, const IrFunction *function)
{
    IR_EACH_NESTED_OP (op, function->body) {
        if (op->opcode == OP_CALL)
            VECTOR_PUSH(graph->arena, &callers_of(graph, op->callee)->calls, op);
        else if (op->opcode == OP_TRAMPOLINE)
            note_address(graph, op->callee->address);
        for (int i = 0; i < op->operands.count; i++)
            note_address(graph, ir_operand(op, i));
    }
}

static bool is_always_contiguous(const IrOpList *calls, int parameter)
{
    for (int i = 0; i < calls->count; i++) {
        const IrValue *ref = ir_operand(calls->items[i], parameter);
        while (!ref->type.contiguous && ir_defined_by(ref, OP_REBOUND))
            ref = ir_operand(ref->op, 0);
        if (!ref->type.contiguous)
            return false;
    }
    return true;
}

static IrValue *agreed_extent(const IrOpList *calls, int parameter, int dimension)
{
    IrValue *common = NULL;
    for (int i = 0; i < calls->count; i++) {
        IrBuilder b = ir_builder_before(calls->items[i]);
        IrValue *extent = ir_ref_extent(&b, ir_operand(calls->items[i], parameter), dimension);
        if (extent->kind != VALUE_INTEGER || (common && extent != common))
            return NULL;
        common = extent;
    }
    return common;
}

/* Puts a ref with these extents, where they are not NULL, in the argument's place. */
static void restate(Arena *arena, IrValue *argument, IrValue *const *extents)
{
    VECTOR(IrUse *) uses = {0};
    IR_EACH_USE (use, argument)
        VECTOR_PUSH(arena, &uses, use);
    IrBuilder b = ir_builder_before(argument->region->first);
    IrShape shape = ir_ref_shape(&b, argument);
    IrValue *strides[IR_MAX_RANK];
    for (int d = 0; d < shape.rank; d++) {
        if (extents[d]) {
            ir_assume(&b, ir_binary(&b, OP_EQ, shape.extents[d], extents[d]));
            shape.extents[d] = extents[d];
        }
        strides[d] = ir_ref_stride(&b, argument, d);
    }
    IrValue *ref = ir_array_ref(&b, ir_ref_base(&b, argument), &shape, argument->type.contiguous ? NULL : strides);
    for (int i = 0; i < uses.count; i++)
        ir_set_operand(uses.items[i]->user, ir_use_index(uses.items[i]), ref);
}

static bool specialize_parameter(Arena *arena, IrFunction *function, const IrOpList *calls, int index)
{
    IrParameter *parameter = &function->parameters.items[index];
    IrValue *argument = function->body->arguments.items[index];
    if (parameter->type.kind != IR_REF || parameter->type.element_size == IR_DYNAMIC_SIZE || parameter->c_type_code ||
        (parameter->flags & (IR_FLAG(OPTIONAL) | IR_FLAG(RESULT))))
        return false;
    for (int i = 0; i < calls->count; i++) {
        const IrOp *call = calls->items[i];
        if (index >= call->operands.count || !ir_types_match(ir_operand(call, index)->type, parameter->type) ||
            ir_operand(call, index)->type.element_size != parameter->type.element_size)
            return false;
    }
    bool becomes_contiguous = !parameter->type.contiguous && is_always_contiguous(calls, index);
    if (becomes_contiguous)
        parameter->type.contiguous = argument->type.contiguous = true;
    IrValue *extents[IR_MAX_RANK];
    bool has_constant_extent = false;
    for (int d = 0; d < parameter->type.rank; d++) {
        extents[d] = agreed_extent(calls, index, d);
        has_constant_extent |= extents[d] != NULL;
    }
    if (has_constant_extent)
        restate(arena, argument, extents);
    return becomes_contiguous || has_constant_extent;
}

static bool fix_if_agreed(IrFunction *function, const IrOpList *calls, int index)
{
    IrValue *common = constant_argument(calls->items[0], index);
    for (int i = 1; common && i < calls->count; i++)
        if (constant_argument(calls->items[i], index) != common)
            return false;
    if (common)
        fix_parameter(function, index, common);
    return common;
}

static bool specialize(CallGraph *graph, IrFunction *function, const IrPassOptions *options)
{
    const Callers *callers = callers_of(graph, function);
    bool is_private = (function->flags & IR_FLAG(INTERNAL)) || options->whole_program;
    if (!is_private || callers->has_unknown_callers)
        return false;
    IrOpList calls = {0}; /* simplifying a caller may have erased some */
    for (int i = 0; i < callers->calls.count; i++)
        if (callers->calls.items[i]->region)
            VECTOR_PUSH(graph->arena, &calls, callers->calls.items[i]);
    bool changed = false;
    for (int i = 0; i < function->parameters.count && calls.count; i++)
        changed |= specialize_parameter(graph->arena, function, &calls, i) || fix_if_agreed(function, &calls, i);
    return changed;
}

void run_specialize(IrModule *module, const IrPassOptions *options)
{
    call_private_copies(module);
    Arena scratch = {0};
    CallGraph graph = {.arena = &scratch};
    IrFunctionList order = functions_callees_first(&scratch, module);
    for (int i = 0; i < order.count; i++)
        note_uses_in(&graph, order.items[i]);
    for (int i = 0; i < module->globals.count; i++)
        for (int j = 0; j < module->globals.items[i]->relocations.count; j++)
            note_address(&graph, module->globals.items[i]->relocations.items[j].address);
    for (int i = order.count - 1; i >= 0; i--)
        if (specialize(&graph, order.items[i], options))
            simplify_function(order.items[i], options);
    arena_release(&scratch);
}
