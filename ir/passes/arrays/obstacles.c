/* name-obstacles: when remarks will be read, says in the `text` of each temporary that the other passes have left what
 * keeps it, and what change to the source would remove that. Of several obstacles it names the first.
 * Requires: array statements; the `text` that `inline` gives calls.  Preserves: all but that `text`. */
#include "ir/passes/arrays/obstacles.h"

#include "abi/runtime/copy_back.h"
#include "ir/analysis/definition.h"
#include "ir/passes/passes.h"
#include "ir/rewrite/phrases.h"
#include "ir/rewrite/uses.h"

#include <string.h>

typedef struct {
    Arena *arena; /* the module's */
    Arena *scratch;
    const IrPassOptions *options;
    IrOp *temporary;
} Subject;

static const char *name_or(IrValue *storage, const char *otherwise)
{
    return (storage ? storage_name(storage) : NULL) ?: otherwise;
}

/* ---- Calls */

static bool is_runtime_call(const IrOp *call)
{
    return call->opcode == OP_CALL && !call->callee->body && call->callee->flags & IR_FLAG(ISOLATED);
}

static const char *callee_phrase(const IrOp *call)
{
    if (!ir_has_trait(call, IR_CALLS))
        return "the statement";
    if (call->opcode == OP_CALL_INDIRECT)
        return "a procedure that is known only at run time";
    if (is_runtime_call(call))
        return "the runtime library";
    return procedure_name(call->callee);
}

static const char *why_not_inlined(const Subject *s, const IrOp *call)
{
    if (call->text)
        return call->text;
    if (call->callee->body)
        return "inlining is off; it is on from -O1";
    if (!strstr(call->callee->name, "_MOD_"))
        return "it is an external procedure of another file; one in a module could be";
    if (s->options->optimization_level < 2)
        return "it is in another file; from -O2 it could be";
    return "its module file offers no body: it is long, is in a submodule, or was compiled with other options";
}

static bool is_result_of(const Subject *s, const IrOp *call)
{
    int first = call->opcode == OP_CALL_INDIRECT;
    for (int i = 0; i < call->callee->parameters.count; i++)
        if (call->callee->parameters.items[i].flags & IR_FLAG(RESULT))
            return storage_root(ir_operand(call, first + i)) == ir_result(s->temporary);
    return false;
}

static const char *call_reason(const Subject *s, const IrOp *call)
{
    bool is_result = is_result_of(s, call);
    const char *use = arena_format(s->arena, "it is %s %s at %s", is_result ? "filled by" : "passed to",
                                   callee_phrase(call), place_phrase(call));
    if (call->opcode == OP_CALL_INDIRECT || is_runtime_call(call))
        return use;
    return arena_format(s->arena, "%s, which is not inlined: %s", use, why_not_inlined(s, call));
}

static bool only_copies_back(const IrOp *call)
{
    return call->opcode == OP_CALL && !strcmp(call->callee->name, RUNTIME(situ_copy_back)->name);
}

static IrOp *call_that_takes(const IrValue *value, int depth)
{
    IR_EACH_USE (use, value) {
        IrOp *user = use->user;
        if (ir_has_trait(user, IR_CALLS) && !only_copies_back(user))
            return user;
        bool passes_on = depth > 0 && user->results.count == 1 && ir_is_address(ir_result(user)->type);
        IrOp *call = passes_on ? call_that_takes(ir_result(user), depth - 1) : NULL;
        if (call)
            return call;
    }
    return NULL;
}

static IrOp *taker_of(const Subject *s)
{
    enum { DEEPEST_VIEW = 5 };
    return call_that_takes(ir_result(s->temporary), DEEPEST_VIEW);
}

/* ---- Statements that define it */

static const char *impure_call_reason(const Subject *s, IrOp *loop)
{
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        Effects effects = ir_has_trait(op, IR_CALLS) ? effects_of(s->scratch, op) : (Effects){0};
        if (!effects.does_io && !effects.may_stop && !writes_hidden(&effects))
            continue;
        bool could_promise = !op->callee->body && !is_runtime_call(op) && !(op->callee->flags & IR_FLAG(PURE));
        return arena_format(s->arena, "%s calls %s, which may %s, so all its elements are computed first%s",
                            place_phrase(op), callee_phrase(op),
                            effects.does_io || writes_hidden(&effects) ? "have side effects" : "stop the program",
                            could_promise ? "; declare it PURE if it is" : "");
    }
    return NULL;
}

static const char *statement_reason(const Subject *s, IrOp *store)
{
    IrOp *loop = ir_defined_by(ir_operand(store, 1), OP_ARRAY_LOOP);
    const char *impurity = loop ? impure_call_reason(s, loop) : NULL;
    if (impurity)
        return impurity;
    const char *how = "through a vector subscript, under a mask, with a stride or in several parts";
    if (loop && loop->flags & IR_FLAG(ORDERED))
        how = "in order, so an element cannot be computed alone";
    else if (match_definition(s->scratch, store))
        how = "through a section, or with code that may stop the program or has other effects";
    return arena_format(s->arena, "%s fills it %s", place_phrase(store), how);
}

static const char *memory_reason(const Subject *s, IrOp *op)
{
    const char *place = place_phrase(op);
    if (ir_has_trait(op, IR_CALLS))
        return call_reason(s, op);
    if (op->opcode == OP_ARRAY_MERGE_STORE)
        return statement_reason(s, op);
    if (op->opcode == OP_MATMUL)
        return arena_format(s->arena, "the matrix product at %s works on whole arrays in memory", place);
    if (op->opcode == OP_ARRAY_FETCH)
        return arena_format(s->arena, "%s reads it with another shape or other bounds", place);
    if (op->opcode != OP_LOAD && op->opcode != OP_STORE)
        return arena_format(s->arena, "%s copies its elements as strings, records or blocks", place);
    IrOp *loop = statement_loop(op, s->temporary->region);
    const char *impurity = op->opcode == OP_STORE && loop != op ? impure_call_reason(s, loop) : NULL;
    if (impurity)
        return impurity;
    const char *verb = op->opcode == OP_LOAD ? "reads" : "fills";
    if (repeats_within(op, s->temporary->region))
        return arena_format(s->arena, "%s %s it one element at a time, in a loop", place, verb);
    return arena_format(s->arena, "%s %s a single element of it", place, verb);
}

static const char *escape_reason(const Subject *s)
{
    if (s->temporary->flags & IR_FLAG(TARGET))
        return "it has the TARGET attribute, so a pointer may reach it; dropping TARGET would rule that out";
    const IrOp *call = taker_of(s);
    if (call)
        return call_reason(s, call);
    return "its address is kept in a descriptor, or it is one of several arrays that a condition chooses from";
}

static const char *intervention_reason(const Subject *s, Obstacle obstacle)
{
    if (!obstacle.op)
        return "input, output or too much other work lies between its definition and its use";
    const char *operand = name_or(obstacle.variable, "an operand"), *place = place_phrase(obstacle.op);
    if (ir_has_trait(obstacle.op, IR_CALLS))
        return arena_format(
            s->arena,
            "it is computed from %s, and %s at %s runs before it is read, and is not known to leave that alone",
            operand, callee_phrase(obstacle.op), place);
    return arena_format(s->arena, "it is computed from %s, which %s may change before it is read", operand, place);
}

static const char *substitution_reason(const Subject *s, Obstacle obstacle)
{
    static const char *const predicates[] = {
        [OBSTACLE_MANY_PIECES] = "fills one of too many separate parts of it",
        [OBSTACLE_UPDATED] = "updates it from its own earlier values",
        [OBSTACLE_READ_AGAIN] = "reads it once more, and computing it again would cost more than storing it",
        [OBSTACLE_READ_IN_LOOP] = "reads it in a loop, where each trip would have to compute it again",
        [OBSTACLE_READ_ALONE] = "reads a single element of it, or a part of each",
    };
    switch (obstacle.kind) {
    case NO_OBSTACLE:
        return s->options->optimization_level == 0 ? "arrays between statements are removed only from -O1" : NULL;
    case OBSTACLE_ESCAPES:
        return escape_reason(s);
    case OBSTACLE_NEEDS_MEMORY:
        return memory_reason(s, obstacle.op);
    case OBSTACLE_NESTED_PIECE:
        return arena_format(s->arena, "%s fills it %s", place_phrase(obstacle.op),
                            repeats_within(obstacle.op, s->temporary->region) ? "in a loop" : "under a condition");
    case OBSTACLE_INTERVENING_OP:
        return intervention_reason(s, obstacle);
    default:
        return arena_format(s->arena, "%s %s", place_phrase(obstacle.op), predicates[obstacle.kind]);
    }
}

/* ---- Why a variable cannot stand in for it */

static const char *early_use_reason(const Subject *s, Obstacle obstacle, const char *variable)
{
    static const char *const DROP_TARGET = "dropping TARGET or POINTER, if it has either, would rule that out";
    IrOp *op = obstacle.op;
    if (!op)
        return "a jump or a move of storage comes first";
    Effects effects = effects_of(s->scratch, op);
    IrValue *alias = NULL;
    for (int i = 0; i < effects.accesses.count; i++) {
        Location touched = effects.accesses.items[i].location;
        if (!may_alias(touched, whole_location(obstacle.variable)))
            continue;
        alias = touched.base;
        if (strcmp(name_or(alias, ""), variable) == 0 || !may_be_target(alias))
            return arena_format(s->arena, "%s also uses %s", place_phrase(op), variable);
    }
    if (alias)
        return arena_format(s->arena, "%s uses %s, which may share storage with %s; %s", place_phrase(op),
                            name_or(alias, "an operand"), variable, DROP_TARGET);
    return arena_format(
        s->arena, "%s at %s may reach %s without being passed it; %s", callee_phrase(op), place_phrase(op), variable,
        may_be_target(obstacle.variable) ? DROP_TARGET : "a local variable or a dummy would be out of its reach");
}

static const char *destination_reason(const Subject *s, Obstacle obstacle)
{
    const char *variable = name_or(obstacle.variable, "the variable");
    return arena_format(s->arena, "it is not built in %s, since %s", variable,
                        obstacle.kind == OBSTACLE_DESTINATION_IN_USE
                            ? early_use_reason(s, obstacle, variable)
                            : "that is checked, allocated or subscripted only afterwards");
}

/* ---- Kinds of temporary */

static const char *buffer_reason(const Subject *s)
{
    const char *reason = substitution_reason(s, obstacle_to_substitution(s->scratch, s->temporary));
    Obstacle obstacle = obstacle_to_destination(s->scratch, s->temporary);
    if (!reason || !obstacle.kind)
        return reason;
    return arena_format(s->arena, "%s; and %s", reason, destination_reason(s, obstacle));
}

typedef enum { GAPS_NEVER, GAPS_PERHAPS, GAPS_LIKELY } Gaps;

/* What a view would have if the array that it is taken from had none. */
static Gaps gaps_of_view(const IrValue *view)
{
    if (!ir_is_view(view))
        return GAPS_NEVER;
    const IrOp *op = view->op;
    Gaps gaps = op->opcode == OP_COMPONENT ? GAPS_LIKELY : gaps_of_view(ir_operand(op, 0));
    for (int d = 0; op->opcode == OP_SECTION && d < view->type.rank && gaps != GAPS_LIKELY; d++) {
        IrSlice slice = ir_slice_of(op, d);
        if (!(op->immediate & 1 << d) || (slice.step && !ir_is_integer_constant(slice.step, 1)))
            gaps = GAPS_LIKELY;
        else if (d + 1 < view->type.rank &&
                 !(ir_is_integer_constant(slice.first, 0) && ir_defined_by(slice.count, OP_REF_EXTENT)))
            gaps = GAPS_PERHAPS;
    }
    return gaps;
}

static const char *contiguity_reason(const Subject *s)
{
    IrValue *actual = ir_operand(s->temporary, 0);
    const char *name = name_or(actual, "the array");
    Gaps own_gaps = gaps_of_view(actual);
    const IrValue *whole = root_ref(actual);
    bool can_be_declared = whole->kind == VALUE_ARGUMENT
                               ? !whole->region->parent
                               : whole->kind == VALUE_RESULT && whole->op->opcode == OP_DESCRIPTOR_LOAD;
    const char *gaps = arena_format(s->arena, "this part of %s may have gaps", name);
    if (!whole->type.contiguous && can_be_declared && own_gaps != GAPS_LIKELY)
        gaps = arena_format(s->arena, "%s may have gaps; declare %s CONTIGUOUS%s", name, name,
                            own_gaps == GAPS_NEVER ? "" : " if this part of it would then have none");
    const IrOp *call = taker_of(s);
    bool has_dummy = !(s->temporary->flags & IR_FLAG(UNDEFINED)) && !(call && is_runtime_call(call));
    return arena_format(s->arena, "%s at %s needs contiguous storage, and %s%s",
                        call ? callee_phrase(call) : "the call", place_phrase(call ?: s->temporary), gaps,
                        has_dummy ? "; a dummy of assumed shape, without CONTIGUOUS, takes it as it is" : "");
}

static const char *reason_for(const Subject *s)
{
    switch (s->temporary->opcode) {
    case OP_BUFFER_ALLOC:
        return buffer_reason(s);
    case OP_COPY_IN:
        return contiguity_reason(s);
    default:
        return "its size is known only when all its elements have been computed";
    }
}

void run_name_obstacles(IrModule *module, const IrPassOptions *options)
{
    if (!options->explain || options->temporaries != TEMPORARIES_MINIMAL)
        return;
    summarize_effects(module);
    for (int i = 0; i < module->functions.count; i++) {
        const IrFunction *function = module->functions.items[i];
        if (!function->body || function->flags & IR_FLAG(IMPORTED))
            continue;
        IR_EACH_NESTED_OP (op, function->body) {
            if (!(op->flags & IR_FLAG(TEMPORARY)) || !ir_has_trait(op, IR_ALLOCATES) || !ir_result(op)->type.rank)
                continue;
            Arena scratch = {0};
            op->text = reason_for(&(Subject){module->arena, &scratch, options, op});
            arena_release(&scratch);
        }
    }
}
