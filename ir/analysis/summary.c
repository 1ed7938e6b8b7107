/* The effects of whole functions, as their callers see them. */
#include "ir/analysis/effects.h"
#include "ir/analysis/loops.h"

/* Beyond this many, a list of globals becomes "any", which keeps questions about it cheap. */
enum { MOST_LISTED_GLOBALS = 32, DEEPEST_COMPONENT = 8 };

static EffectSummary *empty_summary(const IrFunction *function)
{
    Arena *arena = function->module->arena;
    EffectSummary *summary = ARENA_NEW(arena, EffectSummary);
    summary->reads_parameter = ARENA_ARRAY(arena, bool, function->parameters.count);
    summary->writes_parameter = ARENA_ARRAY(arena, bool, function->parameters.count);
    return summary;
}

/* A function that gives a number or an array may stand in an array statement, which would then need a temporary. */
static bool gives_at_most_a_status(const IrFunction *function)
{
    for (int i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i].flags & IR_FLAG(RESULT))
            return false;
    return !function->results.count || ir_is_integer(function->results.items[0]);
}

const EffectSummary *effect_summary(IrFunction *function)
{
    if (function->summary)
        return function->summary;
    EffectSummary *summary = function->summary = empty_summary(function);
    for (int i = 0; i < function->parameters.count; i++) {
        const IrParameter *parameter = &function->parameters.items[i];
        summary->reads_parameter[i] = ir_is_address(parameter->type);
        summary->writes_parameter[i] =
            summary->reads_parameter[i] && !(parameter->flags & (IR_FLAG(READONLY) | IR_FLAG(BY_VALUE)));
    }
    bool never_returns = function->flags & IR_FLAG(NORETURN);
    if (function->flags & IR_FLAG(ISOLATED)) {
        summary->does_io = function->flags & IR_FLAG(IO) && !never_returns;
        summary->may_stop = never_returns;
        return summary;
    }
    bool is_pure = function->flags & IR_FLAG(PURE);
    summary->reads_any_global = summary->reads_targets = summary->may_stop = true;
    summary->writes_any_global = summary->does_io = summary->writes_targets = !is_pure;
    summary->synchronises = function->flags & IR_FLAG(SYNCHRONISES);
    summary->may_transfer = summary->returns_after_transfer =
        !is_pure && !function->body && gives_at_most_a_status(function);
    /* A pure subroutine may write the targets of the pointers that it may change. */
    for (int i = 0; i < function->parameters.count; i++)
        summary->writes_targets |=
            summary->writes_parameter[i] && !(function->parameters.items[i].flags & IR_FLAG(RESULT));
    return summary;
}

typedef struct {
    Arena *arena;
    const IrFunction *function;
    EffectSummary *summary;
} Summarizer;

static void note_global(const Summarizer *s, IrGlobal *global, bool is_write)
{
    IrGlobalList *list = is_write ? &s->summary->globals_written : &s->summary->globals_read;
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == global)
            return;
    if (list->count == MOST_LISTED_GLOBALS)
        *(is_write ? &s->summary->writes_any_global : &s->summary->reads_any_global) = true;
    else if (!(global->flags & IR_FLAG(READONLY)))
        VECTOR_PUSH(s->arena, list, global);
}

static void note_everything(const Summarizer *s, bool is_write)
{
    *(is_write ? &s->summary->writes_any_global : &s->summary->reads_any_global) = true;
    *(is_write ? &s->summary->writes_targets : &s->summary->reads_targets) = true;
    bool *touches = is_write ? s->summary->writes_parameter : s->summary->reads_parameter;
    for (int i = 0; i < s->function->parameters.count; i++)
        touches[i] = ir_is_address(s->function->parameters.items[i].type);
}

static void note_access(const Summarizer *s, IrValue *base, bool is_write, int depth)
{
    Origins origins = storage_origins(base);
    if (origins.is_unknown || depth == DEEPEST_COMPONENT) {
        note_everything(s, is_write);
        return;
    }
    for (int i = 0; i < origins.count; i++) {
        IrValue *root = origins.roots[i];
        const IrOp *op = root->kind == VALUE_RESULT ? root->op : NULL;
        if (root->kind == VALUE_GLOBAL)
            note_global(s, root->global, is_write);
        else if (ir_parameter_of(root))
            (is_write ? s->summary->writes_parameter : s->summary->reads_parameter)[root->index] = true;
        else if (op && op->opcode == OP_DESCRIPTOR_LOAD && op->flags & IR_FLAG(ALLOCATABLE))
            note_access(s, ir_operand(op, 0), is_write, depth + 1);
        else if (!op || !ir_has_trait(op, IR_ALLOCATES))
            *(is_write ? &s->summary->writes_targets : &s->summary->reads_targets) = true;
    }
}

/* Does the program stop on every path from the op to the end of its region? */
static bool surely_stops_from(const IrOp *op)
{
    for (; op && op->opcode != OP_LEAVE && !has_exit(op); op = op->next)
        if (op->opcode == OP_UNREACHABLE || (op->opcode == OP_IF && surely_stops_from(op->regions[0]->first) &&
                                             surely_stops_from(op->regions[1]->first)))
            return true;
    return false;
}

static void inherit(const Summarizer *s, const IrOp *call)
{
    const EffectSummary *callee = effect_summary(call->callee);
    if (callee->returns_after_transfer && !s->summary->returns_after_transfer)
        s->summary->returns_after_transfer = !surely_stops_from(call);
    s->summary->synchronises |= callee->synchronises;
    s->summary->may_transfer |= callee->may_transfer;
    s->summary->reads_any_global |= callee->reads_any_global;
    s->summary->writes_any_global |= callee->writes_any_global;
    s->summary->reads_targets |= callee->reads_targets;
    s->summary->writes_targets |= callee->writes_targets;
    for (int i = 0; i < callee->globals_read.count; i++)
        note_global(s, callee->globals_read.items[i], false);
    for (int i = 0; i < callee->globals_written.count; i++)
        note_global(s, callee->globals_written.items[i], true);
}

/* F2018 15.5.2.4: during the call, pointers may reach a TARGET dummy even if its actual argument is no target. */
static void note_target_parameters(const Summarizer *s)
{
    for (int i = 0; i < s->function->parameters.count; i++) {
        IrFlags flags = s->function->parameters.items[i].flags;
        if (!(flags & (IR_FLAG(TARGET) | IR_FLAG(KEPT))))
            continue;
        s->summary->reads_parameter[i] |= s->summary->reads_targets;
        s->summary->writes_parameter[i] |= s->summary->writes_targets && !(flags & IR_FLAG(READONLY));
    }
}

static void summarize(IrFunction *function)
{
    Arena scratch = {0};
    Effects effects = {.arena = &scratch};
    IR_EACH_OP (op, function->body)
        effects_add(&effects, op);
    Summarizer s = {function->module->arena, function, empty_summary(function)};
    for (int i = 0; i < effects.accesses.count; i++)
        note_access(&s, effects.accesses.items[i].location.base, effects.accesses.items[i].is_write, 0);
    for (int i = 0; i < effects.hidden.count; i++)
        inherit(&s, effects.hidden.items[i]);
    note_target_parameters(&s);
    s.summary->does_io = effects.does_io;
    s.summary->may_stop = effects.may_stop;
    function->summary = s.summary;
    arena_release(&scratch);
}

static void visit_callees_first(Arena *arena, IrFunction *function, PointerMap *visited, IrFunctionList *order)
{
    if (!function->body || !pointer_map_add(arena, visited, function))
        return;
    IR_EACH_NESTED_OP (op, function->body)
        if (op->opcode == OP_CALL)
            visit_callees_first(arena, op->callee, visited, order);
    VECTOR_PUSH(arena, order, function);
}

IrFunctionList functions_callees_first(Arena *arena, const IrModule *module)
{
    PointerMap visited = {0};
    IrFunctionList order = {0};
    for (int i = 0; i < module->functions.count; i++)
        visit_callees_first(arena, module->functions.items[i], &visited, &order);
    return order;
}

/* In a cycle of calls, the function that is met again counts as what its flags promise. */
void summarize_effects(IrModule *module)
{
    Arena scratch = {0};
    IrFunctionList order = functions_callees_first(&scratch, module);
    for (int i = 0; i < order.count; i++)
        summarize(order.items[i]);
    arena_release(&scratch);
}
