/* Finds the values that a loop's body takes from outside, and what is known about each. */
#include "ir/passes/parallel/captures.h"

#include "ir/analysis/effects.h"
#include "ir/fold.h"

enum { MOST_CAPTURES = 200, DEEPEST_ARITHMETIC = 6 };

typedef struct {
    Arena *arena;
    const IrOp *loop;
    Captures *captures;
    PointerMap seen;
} CaptureSurvey;

/* Index arithmetic is cheap to repeat, and tells LLVM how bounds and strides are related. */
static bool is_derived_again(IrValue *value, int depth)
{
    if (value->kind != VALUE_RESULT)
        return false;
    if (ir_is_address(value->type))
        return storage_root(value) != value && !is_thread_local(ir_operand(value->op, 0));
    if (value->op->opcode == OP_ASSUMED_EXTENT)
        return true;
    return value->type.kind == IR_I64 && depth < DEEPEST_ARITHMETIC && can_run_anywhere(value->op) &&
           (value->op->opcode == OP_REF_STRIDE || !ir_is_address(ir_operand(value->op, 0)->type));
}

static void capture(CaptureSurvey *survey, IrValue *value, int depth)
{
    if (ir_is_constant(value) || ir_is_defined_inside(value, survey->loop) ||
        !pointer_map_add(survey->arena, &survey->seen, value))
        return;
    if (!is_derived_again(value, depth)) {
        VECTOR_PUSH(survey->arena, &survey->captures->values, (Capture){.value = value});
        return;
    }
    for (int i = 0; i < value->op->operands.count; i++)
        capture(survey, ir_operand(value->op, i), ir_is_address(value->type) ? 0 : depth + 1);
    VECTOR_PUSH(survey->arena, &survey->captures->derivations, value->op);
}

static Location with_all_it_owns(IrValue *root)
{
    return (Location){.base = root, .size = UNKNOWN_SIZE, .with_owned = true};
}

static IrFlags parameter_flags(const Captures *captures, IrValue *root)
{
    IrFlags flags = (may_be_target(root) ? IR_FLAG(TARGET) : 0) | (ir_parameter_flags(root) & IR_FLAG(OPTIONAL));
    for (int i = 0; i < captures->values.count && !(flags & IR_FLAG(TARGET)); i++) {
        IrValue *other = captures->values.items[i].value;
        if (other != root && ir_is_address(other->type) && may_alias(with_all_it_owns(root), with_all_it_owns(other)))
            flags |= IR_FLAG(TARGET);
    }
    return flags;
}

/* Through a global, a descriptor that the body reads, or a callee. A target parameter may meet other targets. */
static bool is_reached_otherwise(const CaptureSurvey *survey, const Effects *effects, IrValue *root)
{
    Location whole = whole_location(root);
    bool is_written = effects_may_write(effects, whole);
    for (int i = 0; i < effects->hidden.count && is_written; i++)
        if (call_may_reach(effects->hidden.items[i], whole, false))
            return true;
    for (int i = 0; i < effects->accesses.count && is_written; i++) {
        const Access *access = &effects->accesses.items[i];
        Origins origins = storage_origins(access->location.base);
        for (int j = 0; j < origins.count; j++) {
            IrValue *other = origins.roots[j];
            if (!pointer_map_get(&survey->seen, storage_root(access->location.base)) &&
                !pointer_map_get(&survey->seen, other) && may_alias(whole, with_all_it_owns(other)))
                return true;
        }
        if (origins.is_unknown)
            return true;
    }
    return false;
}

/* Another thread would reach its own. A callee that is not in view may use any of them if it comes from OpenMP code. */
static bool may_use_thread_local(const IrOp *loop, const Effects *effects)
{
    IR_EACH_NESTED_OP (op, loop->regions[0])
        for (int i = 0; i < op->operands.count; i++)
            if (is_thread_local(ir_operand(op, i)))
                return true;
    const IrModule *module = ir_module_of(loop);
    for (int i = 0; i < module->globals.count && effects->hidden.count; i++)
        if (is_thread_local(module->globals.items[i]->address) &&
            hidden_may_reach(effects, whole_location(module->globals.items[i]->address), false))
            return true;
    for (int i = 0; i < effects->hidden.count; i++)
        if (effect_summary(effects->hidden.items[i]->callee)->reads_any_global &&
            loop->region->function->flags & IR_FLAG(SYNCHRONISES))
            return true;
    return false;
}

bool survey_captures(Arena *arena, IrOp *loop, Captures *captures)
{
    *captures = (Captures){0};
    CaptureSurvey survey = {.arena = arena, .loop = loop, .captures = captures};
    IR_EACH_NESTED_OP (op, loop->regions[0])
        for (int i = 0; i < op->operands.count && !ir_has_trait(op, IR_DEBUG); i++)
            capture(&survey, ir_operand(op, i), 0);
    if (captures->values.count > MOST_CAPTURES)
        return false;
    Effects effects = effects_of(arena, loop);
    if (may_use_thread_local(loop, &effects))
        return false;
    for (int i = 0; i < captures->values.count; i++) {
        Capture *captured = &captures->values.items[i];
        if (!ir_is_address(captured->value->type))
            continue;
        if (is_reached_otherwise(&survey, &effects, captured->value))
            return false;
        captured->flags = parameter_flags(captures, captured->value);
    }
    return true;
}
