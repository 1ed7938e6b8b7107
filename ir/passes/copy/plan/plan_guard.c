/* The guarded rung: what cannot be settled now is tested at run time, and each outcome gets a plan of its own. */
#include "ir/passes/copy/plan/plan.h"

enum { MOST_OPS_IN_POSITIONS = 200, MOST_TESTED_CONFLICTS = 64 };

Plan *plan_guarded(const Analysis *analysis, Guard guard)
{
    Plan *plan = plan_new(analysis, RUNG_GUARDED);
    plan->guard = arena_copy(analysis->arena, &guard, sizeof guard);
    return plan;
}

/* Takes the condition. */
static Plan *plan_assuming(Analysis *analysis, ConflictList conflicts, isl_set *condition, int versions)
{
    isl_set *outer = analysis->guarded;
    analysis->guarded = outer ? isl_set_intersect(condition, isl_set_copy(outer)) : condition;
    Plan *plan = plan_conflicts(analysis, conflicts, versions);
    isl_set_free(analysis->guarded);
    analysis->guarded = outer;
    return plan;
}

static bool are_in_same_array(ConflictList conflicts)
{
    for (int i = 0; i < conflicts.count; i++)
        if (conflicts.items[i]->kind != SAME_ARRAY)
            return false;
    return true;
}

/* ---- Values */

/* The values of the parameters for which there is a hazard. */
static isl_set *unsafe_parameters(Analysis *analysis, ConflictList hazards, Order order)
{
    isl_set *unsafe = isl_set_complement(affine_universe(analysis_affine(analysis)));
    for (int i = 0; i < hazards.count; i++)
        unsafe = isl_set_union(unsafe, isl_map_params(hazard_pairs(analysis, hazards.items[i], order)));
    return isl_set_coalesce(unsafe);
}

/* A test that only short loops pass is not worth making. */
static bool admits_long_loops(Analysis *analysis, const Access *write, isl_set *condition)
{
    isl_set *iterations = isl_map_domain(access_map(analysis, write));
    double admitted = box_volume(isl_set_intersect_params(isl_set_copy(iterations), isl_set_copy(condition)));
    return admitted >= box_volume(iterations);
}

static bool have_constant_distance(ConflictList conflicts)
{
    for (int i = 0; i < conflicts.count; i++)
        if (conflicts.items[i]->distances)
            return true;
    return false;
}

Plan *plan_value_guard(Analysis *analysis, ConflictList conflicts, const Level *level, bool may_fall_back, int versions)
{
    const Plan nothing_saved = {0};
    Order up = {level, ASCENDING}, down = {level, DESCENDING};
    ConflictList upward = hazards_in(analysis, &nothing_saved, conflicts, up);
    ConflictList downward = hazards_in(analysis, &nothing_saved, conflicts, down);
    if (versions < 2 || !are_in_same_array(upward) || have_constant_distance(upward))
        return NULL;
    if (!may_fall_back && (level->loop->flags & IR_FLAG(ORDERED) || !are_in_same_array(downward)))
        return NULL;
    const Access *write = upward.items[0]->write;
    isl_set *unsafe = unsafe_parameters(analysis, upward, up);
    bool applies = may_fall_back || is_proved_empty(isl_set_intersect(isl_set_copy(unsafe),
                                                                      unsafe_parameters(analysis, downward, down)));
    if (!applies) {
        isl_set_free(unsafe);
        return NULL;
    }
    /* The plans are made for exactly what will be tested, so it may be simplified freely first. */
    unsafe = isl_set_gist(unsafe, access_context(analysis, write));
    unsafe = isl_set_gist(unsafe, access_context(analysis, upward.items[0]->read));
    isl_set *safe = isl_set_coalesce(isl_set_complement(isl_set_copy(unsafe)));
    Guard guard = {.kind = GUARD_FORMULA};
    if (admits_long_loops(analysis, write, safe))
        guard.formula = formula_of_set(analysis->affine, isl_set_copy(safe), affine_universe(analysis->affine));
    if (guard.formula) {
        guard.if_true = plan_assuming(analysis, conflicts, isl_set_copy(safe), versions - 1);
        guard.if_false = plan_assuming(analysis, conflicts, isl_set_copy(unsafe), may_fall_back ? versions - 1 : 1);
    }
    isl_set_free(safe);
    isl_set_free(unsafe);
    return guard.formula && guard.if_true->rung != RUNG_TEMPORARY ? plan_guarded(analysis, guard) : NULL;
}

/* ---- Addresses */

typedef enum { CONSTANT_STEP, INVARIANT_STEP, NOT_LINEAR } Linearity;

static Linearity linearity(const Statement *statement, const Level *innermost, const IrValue *value, int *budget)
{
    if (is_invariant(statement, value))
        return CONSTANT_STEP;
    for (const Level *level = innermost; level; level = level->parent)
        if (level->index == value)
            return CONSTANT_STEP;
    if (value->kind != VALUE_RESULT || value->op->flags & (IR_FLAG(WRAPS) | IR_FLAG(UNSIGNED)) || --*budget < 0)
        return NOT_LINEAR;
    const IrOp *op = value->op;
    Linearity worst = CONSTANT_STEP;
    if (op->opcode == OP_MUL) {
        const IrValue *factor = ir_operand(op, is_invariant(statement, ir_operand(op, 0)) ? 0 : 1);
        if (!is_invariant(statement, factor))
            return NOT_LINEAR;
        worst = factor->kind == VALUE_INTEGER ? CONSTANT_STEP : INVARIANT_STEP;
    } else if (op->opcode == OP_CONVERT) {
        if (!(op->flags & IR_FLAG(EXACT)) || !ir_is_integer(ir_operand(op, 0)->type))
            return NOT_LINEAR;
    } else if (op->opcode != OP_ADD && op->opcode != OP_SUB && op->opcode != OP_NEG) {
        return NOT_LINEAR;
    }
    for (int i = 0; i < op->operands.count; i++) {
        Linearity part = linearity(statement, innermost, ir_operand(op, i), budget);
        worst = part > worst ? part : worst;
    }
    return worst;
}

static Linearity access_linearity(const Statement *statement, const Access *access)
{
    if (!access->ref || !is_invariant(statement, access->ref))
        return NOT_LINEAR;
    const Level *innermost = level_of(statement, access->op);
    for (const Level *level = innermost; level; level = level->parent)
        if (!is_invariant(statement, level->extent))
            return NOT_LINEAR;
    Linearity worst = CONSTANT_STEP;
    int budget = MOST_OPS_IN_POSITIONS;
    for (int d = 0; d < access->ref->type.rank; d++) {
        Linearity part = linearity(statement, innermost, access->positions[d].value, &budget);
        worst = part > worst ? part : worst;
    }
    return worst;
}

bool moves_linearly(const Statement *statement, const Access *access)
{
    return access_linearity(statement, access) != NOT_LINEAR;
}

static bool needs_addresses(const Statement *statement, const Conflict *conflict)
{
    if (conflict->kind != SAME_ARRAY || conflict->distances)
        return conflict->kind == MAY_OVERLAP;
    Linearity written = access_linearity(statement, conflict->write),
              read = access_linearity(statement, conflict->read);
    return (written > read ? written : read) == INVARIANT_STEP;
}

static bool has_known_bytes(const Statement *statement, const Access *access)
{
    Location location = access->location;
    bool has_size = location.size != UNKNOWN_SIZE;
    bool may_own = location.with_owned && (!has_size || location.size >= ir_type_size(ir_ref_type(0, 1, true)));
    bool is_shallow = access->op->opcode == OP_ARRAY_MODIFY && !statement->modifies_deeply;
    if ((may_own && !is_shallow) || !is_invariant(statement, location.base))
        return false;
    if (location.base->type.kind != IR_REF)
        return has_size;
    return moves_linearly(statement, access) || !is_assumed_size(location.base);
}

static Plan *plan_all_running(const Analysis *analysis, Traversal traversal)
{
    Plan *plan = plan_new(analysis, RUNG_ORDERED);
    for (int i = 0; i < analysis->statement->levels.count; i++)
        plan->levels[i].traversal = traversal;
    return plan;
}

/* Could every read be a fixed number of bytes from the one update, and run just before it? */
static bool may_keep_step(Analysis *analysis, ConflictList conflicts)
{
    const Statement *statement = analysis->statement;
    if (statement->writes.count != 1 || statement->has_modify || statement->carries_scalars ||
        statement->levels.count == 0 || !moves_linearly(statement, statement->writes.items[0]))
        return false;
    for (int i = 0; i < statement->levels.count; i++)
        if (statement->levels.items[i]->loop->flags & IR_FLAG(ORDERED))
            return false;
    for (int i = 0; i < conflicts.count; i++) {
        Conflict *conflict = conflicts.items[i];
        if (conflict->kind == HIDDEN_READ || !has_known_bytes(statement, conflict->read) ||
            level_count(conflict->common) != statement->levels.count || has_hazard(analysis, conflict, (Order){0}))
            return false;
    }
    return true;
}

/* Between addresses that overlap, the likely cases are an array and itself, or a shifted part of itself. */
static Plan *plan_overlapping(Analysis *analysis, ConflictList conflicts, Plan *fallback, int versions)
{
    Plan *plan = fallback;
    if (versions >= 3)
        plan = plan_guarded(analysis,
                            (Guard){GUARD_BEHIND, NULL, conflicts, plan_all_running(analysis, RUN_DESCENDING), plan});
    if (versions >= 2)
        plan = plan_guarded(analysis,
                            (Guard){GUARD_AHEAD, NULL, conflicts, plan_all_running(analysis, RUN_ASCENDING), plan});
    return plan;
}

Plan *plan_address_guard(Analysis *analysis, ConflictList conflicts, int versions)
{
    const Statement *statement = analysis->statement;
    ConflictList tested = {0}, others = {0};
    for (int i = 0; i < conflicts.count; i++) {
        Conflict *conflict = conflicts.items[i];
        if (!needs_addresses(statement, conflict))
            VECTOR_PUSH(analysis->arena, &others, conflict);
        else if (has_known_bytes(statement, conflict->write) && has_known_bytes(statement, conflict->read))
            VECTOR_PUSH(analysis->arena, &tested, conflict);
        else
            return NULL;
    }
    if (versions < 2 || tested.count == 0 || tested.count > MOST_TESTED_CONFLICTS)
        return NULL;
    Plan *apart = plan_conflicts(analysis, others, versions > 2 ? 2 : 1);
    if (apart->rung == RUNG_TEMPORARY)
        return apart;
    Plan *overlapping = plan_temporary(analysis, tested.items[0], (Order){tested.items[0]->common, ASCENDING});
    if (apart->rung <= RUNG_ORDERED && may_keep_step(analysis, conflicts))
        overlapping = plan_overlapping(analysis, conflicts, overlapping, versions - 1);
    return plan_guarded(analysis, (Guard){GUARD_APART, NULL, tested, apart, overlapping});
}

/* ---- Reallocation */

/* Until the release, nothing but the fit's result leads to a new allocation. */
static ConflictList conflicts_with_new_storage(const Analysis *analysis, ConflictList conflicts)
{
    ConflictList remaining = {0};
    for (int i = 0; i < conflicts.count; i++) {
        IrValue *read = conflicts.items[i]->read->location.base;
        if (read && !ir_is_available_at(storage_root(read), analysis->statement->target->op))
            VECTOR_PUSH(analysis->arena, &remaining, conflicts.items[i]);
    }
    return remaining;
}

/* An array that is not reallocated has the shape that was asked for. */
isl_set *same_shape_parameters(Analysis *analysis)
{
    const Statement *statement = analysis->statement;
    Affine *affine = analysis_affine(analysis);
    IrShape shape = ir_requested_shape(statement->target->op);
    isl_set *same_shape = affine_universe(affine);
    for (int d = 0; d < shape.rank; d++) {
        isl_pw_aff *old_extent = affine_value(affine, statement->old_extents[d]);
        same_shape =
            isl_set_intersect(same_shape, isl_pw_aff_eq_set(old_extent, affine_value(affine, shape.extents[d])));
    }
    return without_variants(statement, same_shape);
}

Plan *plan_fresh_guard(Analysis *analysis, ConflictList conflicts, int versions)
{
    const Statement *statement = analysis->statement;
    if (!statement->release || versions < 2 || keeps_shape(statement, statement->target->op))
        return NULL;
    Plan *kept = plan_assuming(analysis, conflicts, same_shape_parameters(analysis), versions - 1);
    Plan *fresh = plan_conflicts(analysis, conflicts_with_new_storage(analysis, conflicts), 1);
    return plan_guarded(analysis, (Guard){GUARD_FRESH, .if_true = fresh, .if_false = kept});
}
