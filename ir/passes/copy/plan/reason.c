/* Puts a plan into words for --explain. */
#include "ir/passes/copy/plan/plan.h"
#include "ir/rewrite/phrases.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_CONDITION = 200 };

/* An allocatable usually keeps its shape, so what happens then names the statement. */
Rung reported_rung(const Plan *plan)
{
    if (plan->resizes)
        return RUNG_RESIZE;
    bool has_main_version = plan->guard && (plan->guard->kind == GUARD_FRESH || plan->guard->kind == GUARD_SMALL);
    return has_main_version ? plan->guard->if_false->rung : plan->rung;
}

const char *rung_name(Rung rung)
{
    static const char *const names[] = {
        [RUNG_IN_PLACE] = "in place",       [RUNG_ORDERED] = "ordered",     [RUNG_GUARDED] = "guarded",
        [RUNG_SAVED_SLICE] = "saved slice", [RUNG_WINDOW] = "window",       [RUNG_SWAP] = "swap",
        [RUNG_RESIZE] = "resize",           [RUNG_TEMPORARY] = "temporary",
    };
    return names[rung];
}

static const char *name_or(IrValue *storage, const char *otherwise)
{
    const char *name = storage_name(storage);
    return name ? name : otherwise;
}

static const char *target_name(const Analysis *analysis)
{
    return name_or(analysis->statement->target, "the array");
}

/* ---- Why there is a temporary */

static const char *hidden_read_reason(const Analysis *analysis, const IrOp *call)
{
    const char *array = target_name(analysis);
    const char *callee = call->opcode == OP_CALL ? procedure_name(call->callee) : "a procedure pointer";
    const char *remedy = "";
    if (!call->callee->body && !(call->callee->flags & IR_FLAG(PURE)))
        remedy = "; declaring it PURE, in a module, would show what it reads";
    else if (effect_summary(call->callee)->reads_targets && may_be_target(analysis->statement->target))
        remedy = arena_format(analysis->arena, "; dropping TARGET or POINTER from %s would rule that out", array);
    return arena_format(analysis->arena, "%s may read %s after part of it is overwritten%s", callee, array, remedy);
}

static const char *overlap_reason(const Analysis *analysis, const Conflict *conflict)
{
    IrValue *read = conflict->read->location.base;
    const char *array = target_name(analysis);
    if (root_ref(read) == root_ref(analysis->statement->target) ||
        storage_root(read) == storage_root(analysis->statement->target))
        return arena_format(analysis->arena, "an element of %s may be read after it is overwritten", array);
    bool are_targets = may_be_target(read) && may_be_target(analysis->statement->target);
    return arena_format(analysis->arena, "%s may share storage with %s%s", name_or(read, "an operand"), array,
                        are_targets ? "; dropping TARGET or POINTER from one of them would rule that out" : "");
}

static const char *hazard_reason(Analysis *analysis, Conflict *conflict, Order order)
{
    const char *array = target_name(analysis);
    const IrOp *reader = conflict->read->op;
    if (conflict->kind == HIDDEN_READ)
        return hidden_read_reason(analysis, reader);
    if (conflict->kind == MAY_OVERLAP)
        return overlap_reason(analysis, conflict);
    if (conflict->kind == ANY_ELEMENT)
        return arena_format(analysis->arena, "%s may read any element of %s after it is overwritten",
                            reader->opcode == OP_CALL ? procedure_name(reader->callee) : "an operand", array);
    const char *witness = find_witness(analysis, conflict, order, array);
    if (witness)
        return witness;
    bool is_predictable = is_affine_access(analysis, conflict->read) && is_affine_access(analysis, conflict->write);
    return arena_format(analysis->arena, "an element of %s may be read after it is overwritten%s", array,
                        is_predictable ? "" : " (the subscripts are known only at run time)");
}

/* ---- Guards */

static const char *tested_names(const Analysis *analysis, ConflictList conflicts)
{
    const char *names = NULL;
    StringMap listed = {0};
    for (int i = 0; i < conflicts.count; i++) {
        const char *name = name_or(conflicts.items[i]->read->location.base, "an operand");
        if (string_map_get(&listed, name))
            continue;
        string_map_put(analysis->arena, &listed, name, &listed);
        names = names ? arena_format(analysis->arena, "%s and %s", names, name) : name;
    }
    return names;
}

static const char *test_text(const Analysis *analysis, const Formula *formula)
{
    const char *text = formula_text(analysis->arena, formula);
    return text && strlen(text) <= LONGEST_CONDITION ? text : "a test of the bounds and shifts allows it";
}

static const char *condition_text(const Analysis *analysis, const Guard *guard)
{
    switch (guard->kind) {
    case GUARD_FORMULA:
        return test_text(analysis, guard->formula);
    case GUARD_LONG_COLUMNS:
        return arena_format(analysis->arena, "a column has %d bytes or more", SHORTEST_MOVED_COLUMN);
    case GUARD_FRESH:
        return arena_format(analysis->arena, "%s is reallocated", target_name(analysis));
    case GUARD_APART:
        return arena_format(analysis->arena, "what is read of %s lies apart from what is written of %s",
                            tested_names(analysis, guard->conflicts), target_name(analysis));
    case GUARD_AHEAD:
        return "the strides are equal and no read is behind the write";
    default:
        return "the strides are equal and no read is ahead of the write";
    }
}

static bool descends(const Analysis *analysis, const Plan *plan)
{
    for (int i = 0; i < analysis->statement->levels.count; i++)
        if (plan->levels[i].traversal == RUN_DESCENDING)
            return true;
    return false;
}

static const char *directions_text(const Analysis *analysis, const Plan *plan)
{
    const Statement *statement = analysis->statement;
    if (!descends(analysis, plan))
        return "forwards";
    const char *text = NULL;
    for (int i = statement->levels.count - 1; i >= 0; i--) {
        const char *direction = plan->levels[i].traversal == RUN_DESCENDING ? "backwards" : "forwards";
        text = text ? arena_format(analysis->arena, "%s, %s", text, direction) : direction;
    }
    return statement->levels.count > 1 ? arena_format(analysis->arena, "(%s)", text) : text;
}

static const char *outcome_text(Analysis *analysis, const Plan *plan)
{
    const Guard *guard = plan->guard;
    if (guard)
        return arena_format(analysis->arena, "if %s, %s; else %s", condition_text(analysis, guard),
                            outcome_text(analysis, guard->if_true), outcome_text(analysis, guard->if_false));
    if (plan->rung == RUNG_ORDERED)
        return directions_text(analysis, plan);
    if (plan->rung == RUNG_TEMPORARY)
        return arena_format(analysis->arena, "a temporary (%s)",
                            hazard_reason(analysis, plan->cause, plan->cause_order));
    return plan->rung == RUNG_IN_PLACE ? "in place" : arena_format(analysis->arena, "a %s", rung_name(plan->rung));
}

/* ---- Rungs */

static const LevelPlan *delayed_level(const Analysis *analysis, const Plan *plan)
{
    int i = 0;
    while (plan->levels[i].traversal <= RUN_DESCENDING && i < analysis->statement->levels.count)
        i++;
    return &plan->levels[i];
}

static const char *window_text(const Analysis *analysis, const Plan *plan)
{
    const LevelPlan *level = delayed_level(analysis, plan);
    const char *edges = plan->slices.count > 0 ? ", and what is read from further back is saved first" : "";
    if (level->traversal != RUN_WINDOW)
        return arena_format(analysis->arena, "the stores of an inner loop wait until it ends%s", edges);
    if (level->lag->kind != FORMULA_CONSTANT)
        return arena_format(analysis->arena, "stores wait for a distance known at run time%s", edges);
    return arena_format(analysis->arena, "stores wait %" PRId64 " %s%s", level->lag->constant,
                        level->lag->constant == 1 ? "step" : "steps", edges);
}

static const char *remedy_text(const Analysis *analysis, const Plan *plan)
{
    switch (plan->rung) {
    case RUNG_SAVED_SLICE:
        return plan->moves ? "the columns move in turn, through one spare"
                           : "only the part that would be lost is copied";
    case RUNG_WINDOW:
        return window_text(analysis, plan);
    default:
        return delayed_level(analysis, plan)->pairing == PAIR_MIRRORED ? "mirrored elements are stored together"
                                                                       : "transposed elements are stored together";
    }
}

static const char *rung_reason(Analysis *analysis, const Plan *plan)
{
    switch (plan->rung) {
    case RUNG_IN_PLACE:
        return "no iteration reads an element that another writes";
    case RUNG_ORDERED:
        return arena_format(analysis->arena, "run %s, every element is read before it is overwritten",
                            directions_text(analysis, plan));
    case RUNG_GUARDED:
        return plan->guard->kind == GUARD_SMALL ? rung_reason(analysis, plan->guard->if_false)
                                                : outcome_text(analysis, plan);
    case RUNG_TEMPORARY:
        return hazard_reason(analysis, plan->cause, plan->cause_order);
    default:
        return arena_format(analysis->arena, "%s, so %s", hazard_reason(analysis, plan->cause, plan->cause_order),
                            remedy_text(analysis, plan));
    }
}

const char *plan_reason(Analysis *analysis, const Plan *plan, TemporaryPolicy policy)
{
    if (policy == TEMPORARIES_ALWAYS)
        return "-ftemporaries=always";
    if (analysis->has_too_many)
        return "it has too many reads and writes to compare";
    /* New storage overwrites nothing, so an example must be one that keeps the old. */
    analysis->guarded = analysis->statement->release && !plan->resizes ? same_shape_parameters(analysis) : NULL;
    const char *reason = rung_reason(analysis, plan);
    analysis->guarded = isl_set_free(analysis->guarded);
    if (!plan->resizes)
        return reason;
    return arena_format(analysis->arena, "%s grows before its elements move, or shrinks after: %s",
                        target_name(analysis), reason);
}
