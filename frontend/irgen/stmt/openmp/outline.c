/* Makes a function of a region's code as soon as that is generated. The passes then treat it like any procedure whose
 * dummies are the shared variables, and the region like a call: nothing can move into it or out of it.
 *
 * Only the roots of storage become parameters. Views, allocations and index arithmetic are derived from them again, so
 * that it stays plain which are parts of one variable. */
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/stmt/openmp/openmp.h"
#include "ir/analysis/alias.h"
#include "ir/fold.h"

#include <string.h>

enum { DEEPEST_ARITHMETIC = 8 };

typedef struct {
    Arena *arena;
    const IrOp *scope;
    PointerMap seen;
    IrValueList parameters;
    IrValueList all; /* each after those that it is derived from */
} Inputs;

/* While a name is associated with an allocatable, that stays allocated: so its descriptor can be read again. */
static bool is_derived_again(IrValue *value, int depth)
{
    if (value->kind != VALUE_RESULT)
        return false;
    if (ir_is_address(value->type))
        return storage_root(value) != value ||
               (value->op->opcode == OP_DESCRIPTOR_LOAD && value->op->flags & IR_FLAG(ALLOCATABLE));
    if (value->type.kind != IR_I64 || depth >= DEEPEST_ARITHMETIC || !can_run_anywhere(value->op))
        return false;
    IrValue *operand = value->op->operands.count ? ir_operand(value->op, 0) : value;
    return !ir_is_address(operand->type) || !ir_defined_by(storage_root(operand), OP_DESCRIPTOR_LOAD);
}

static void take_input(Inputs *inputs, IrValue *value, int depth)
{
    if (ir_is_constant(value) || value->type.kind == IR_TOKEN || ir_is_defined_inside(value, inputs->scope) ||
        pointer_map_get(&inputs->seen, value))
        return;
    pointer_map_put(inputs->arena, &inputs->seen, value, value);
    bool is_derived = is_derived_again(value, depth);
    for (int i = 0; (is_derived || ir_defined_by(value, OP_BUFFER_ALLOC)) && i < value->op->operands.count; i++)
        take_input(inputs, ir_operand(value->op, i), ir_is_address(value->type) ? 0 : depth + 1);
    if (!is_derived)
        VECTOR_PUSH(inputs->arena, &inputs->parameters, value);
    VECTOR_PUSH(inputs->arena, &inputs->all, value);
}

static bool is_variable(const IrValue *root)
{
    return ir_defined_by(root, OP_LOCAL) || ir_defined_by(root, OP_BUFFER_ALLOC);
}

static bool may_overlap_another(const Inputs *inputs, IrValue *root)
{
    Location whole = {.base = root, .size = UNKNOWN_SIZE, .with_owned = true};
    for (int i = 0; i < inputs->parameters.count; i++) {
        IrValue *other = inputs->parameters.items[i];
        bool are_named_apart =
            (is_variable(root) || ir_parameter_of(root)) && (is_variable(other) || ir_parameter_of(other));
        if (other != root && ir_is_address(other->type) && !are_named_apart &&
            may_alias(whole, (Location){.base = other, .size = UNKNOWN_SIZE, .with_owned = true}))
            return true;
    }
    return false;
}

static IrParameter parameter_for(const Inputs *inputs, IrValue *value)
{
    const IrFlags inherited = IR_FLAG(TARGET) | IR_FLAG(KEPT) | IR_FLAG(READONLY) | IR_FLAG(DEFINABLE) |
                              IR_FLAG(OPTIONAL) | IR_FLAG(STRING) | IR_FLAG(VOLATILE);
    IrParameter parameter = {.type = value->type};
    if (!ir_is_address(value->type))
        return parameter;
    if (ir_parameter_of(value)) {
        const IrParameter *own = &value->region->function->parameters.items[value->index];
        parameter.flags = own->flags & inherited;
        parameter.size = own->size;
    } else if (is_variable(value)) {
        /* Pointers may reach a target, but it overlaps no other variable. */
        parameter.flags = IR_FLAG(DEFINABLE) | (may_be_target(value) ? IR_FLAG(KEPT) | IR_FLAG(CAPTURED) : 0);
        parameter.size = ir_defined_by(value, OP_LOCAL) ? value->op->immediate : 0;
    } else {
        parameter.flags = IR_FLAG(OPTIONAL) | (may_be_target(value) ? IR_FLAG(TARGET) : 0);
    }
    if (may_overlap_another(inputs, value))
        parameter.flags |= IR_FLAG(TARGET);
    return parameter;
}

/* A parameter does not say what its bounds are made of. */
static IrValue *with_known_shape(IrBuilder *b, const IrMapping *mapping, const IrOp *buffer, IrValue *argument)
{
    IrShape shape = ir_requested_shape(buffer);
    shape.element_size = ir_mapped(mapping, shape.element_size);
    for (int d = 0; d < shape.rank; d++) {
        shape.lowers[d] = ir_mapped(mapping, shape.lowers[d]);
        shape.extents[d] = ir_mapped(mapping, shape.extents[d]);
    }
    return ir_array_ref(b, ir_ref_base(b, argument), &shape, NULL);
}

static void receive_inputs(Generator *g, const Inputs *inputs, IrValue *const *arguments, IrMapping *mapping)
{
    for (int i = 0, next = 0; i < inputs->all.count; i++) {
        IrValue *value = inputs->all.items[i];
        if (next == inputs->parameters.count || inputs->parameters.items[next] != value) {
            ir_clone_op(g->b, value->op, mapping);
        } else {
            IrValue *argument = arguments[next++];
            argument->name = value->name;
            bool is_buffer = ir_defined_by(value, OP_BUFFER_ALLOC);
            ir_map(mapping, value, is_buffer ? with_known_shape(g->b, mapping, value->op, argument) : argument);
        }
        IR_EACH_USE (use, value)
            if (use->user->opcode == OP_DECLARE && !ir_op_contains(inputs->scope, use->user))
                ir_clone_op(g->b, use->user, mapping);
    }
}

IrOp *begin_launched(Generator *g)
{
    return ir_begin_scope(g->b);
}

void end_launched(Generator *g, IrOp *scope, const RuntimeFunction *launcher, IrValue *request, IrFlags flags)
{
    ir_end(g->b, scope, NULL, 0);
    Inputs inputs = {.arena = g->arena, .scope = scope};
    IR_EACH_NESTED_OP (op, scope->regions[0])
        for (int i = 0; i < op->operands.count; i++)
            take_input(&inputs, ir_operand(op, i), 0);

    /* A task may run at any later call. It also reaches what it does not name, as through an internal procedure. */
    for (int i = 0; !strcmp(launcher->name, RUNTIME(situ_omp_task)->name) && i < inputs.parameters.count; i++)
        if (is_variable(inputs.parameters.items[i]))
            inputs.parameters.items[i]->op->flags |= IR_FLAG(TARGET);

    const IrFunction *host = scope->region->function;
    const char *name =
        ir_fresh_name(g->module, arena_format(g->arena, "%s.%s", host->name, strrchr(launcher->name, '_') + 1));
    flags |= IR_FLAG(INTERNAL) | IR_FLAG(LAUNCHED) | IR_FLAG(SYNCHRONISES) |
             (host->flags & (IR_FLAG(RECURSIVE) | IR_FLAG(FENV) | IR_FLAG(IEEE)));
    IrFunction *function = ir_function_new(g->module, name, flags);
    function->source = scope->source;
    IrValueList arguments = {0};
    VECTOR_PUSH(g->arena, &arguments, ir_runtime_function(g->module, launcher)->address);
    VECTOR_PUSH(g->arena, &arguments, request);
    for (int i = 0; i < arguments.count; i++)
        VECTOR_PUSH(g->arena, &function->parameters,
                    (IrParameter){.type = ir_type(IR_PTR), .flags = IR_FLAG(OPTIONAL)});
    for (int i = 0; i < inputs.parameters.count; i++) {
        VECTOR_PUSH(g->arena, &arguments, inputs.parameters.items[i]);
        VECTOR_PUSH(g->arena, &function->parameters, parameter_for(&inputs, inputs.parameters.items[i]));
    }

    Generator *inner = begin_function(g, function, g->procedure->activation->name);
    IrValue *const *received = function->body->arguments.items;
    IrMapping mapping = {.arena = g->arena};
    ir_map(&mapping, ir_result(g->procedure->activation), ir_result(inner->procedure->activation));
    /* This stands for what the launcher does: it reads the request, and its effects keep their order. */
    ir_build(inner->b, OP_CLOBBER, &received[1], 1)->flags |= IR_FLAG(VOLATILE);
    receive_inputs(inner, &inputs, received + 2, &mapping);
    ir_clone_ops(inner->b, scope->regions[0], &mapping);
    ir_build(inner->b, OP_RETURN, NULL, 0);
    ir_erase_op(scope);
    ir_call(g->b, function, arguments.items, arguments.count);
}
