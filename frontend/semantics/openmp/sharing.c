/* Which variables each construct copies (OpenMP 4.5, 2.15.1). Uses are recorded while its statements are checked, and
 * handed outwards when it closes. What a task shares depends on the constructs around it, so the rest is settled from
 * the outside in, once the outermost has closed. */
#include "frontend/semantics/openmp/openmp.h"

Mention *mention(Sema *sema, Region *region, Symbol *variable, SourceRange range)
{
    Mention *known = pointer_map_get(&region->mention_of, variable);
    if (known)
        return known;
    known = arena_copy(sema->arena, &(Mention){variable, range, .is_only_model = true}, sizeof *known);
    pointer_map_put(sema->arena, &region->mention_of, variable, known);
    VECTOR_PUSH(sema->arena, &region->mentions, known);
    return known;
}

static Mention *mention_from_outside(Sema *sema, Region *region, Symbol *symbol)
{
    bool is_outside = region && symbol->scope && !scope_is_within(symbol->scope, region->scope);
    return is_outside ? mention(sema, region, symbol, region->range) : NULL;
}

void note_use_in_region(Sema *sema, Symbol *symbol)
{
    bool is_inside = sema->region && scope_is_within(sema->scope, sema->region->scope);
    Mention *use = is_inside ? mention_from_outside(sema, sema->region, symbol) : NULL;
    if (use)
        use->is_only_model = false;
}

void note_loop_variable(Sema *sema, Symbol *variable)
{
    Mention *use = mention_from_outside(sema, sema->region, variable);
    if (use)
        use->is_loop_variable = true;
}

static const char *why_not_copied(const Symbol *variable, Sharing sharing)
{
    bool is_pointer = symbol_has(variable, ATTR_POINTER);
    if (symbol_has(variable, ATTR_ASSOCIATE_NAME | ATTR_INDEX))
        return "it is an associate name or an index";
    if (variable->shape_kind == SHAPE_ASSUMED_SIZE)
        return "its size is assumed";
    if (variable->shape_kind == SHAPE_ASSUMED_RANK || variable->type.category == TYPE_ASSUMED)
        return "its rank or its type is assumed";
    if (variable->cray_pointer)
        return "it is a Cray pointee, which follows its pointer";
    if (variable->kind == SYMBOL_PROCEDURE && !is_pointer)
        return "it is a procedure";
    if (sharing != SHARING_FIRST && sharing != SHARING_PRIVATE && !is_pointer && symbol_has(variable, ATTR_INTENT_IN) &&
        !symbol_has(variable, ATTR_INTENT_OUT))
        return "it is INTENT(IN)";
    if (variable->type.is_polymorphic && sharing != SHARING_FIRST && sharing != SHARING_PRIVATE &&
        (sharing != SHARING_LAST || !symbol_has(variable, ATTR_POINTER | ATTR_ALLOCATABLE)))
        return "it is polymorphic";
    if (sharing == SHARING_LINEAR && (variable->type.category != TYPE_INTEGER || variable->rank > 0 || is_pointer))
        return "it is not a plain integer scalar";
    return NULL;
}

void give_sharing(Sema *sema, Region *region, Symbol *variable, SourceRange range, Sharing sharing)
{
    Mention *item = mention(sema, region, variable, range);
    const char *reason = symbol_is_threadprivate(variable) ? "it is THREADPRIVATE"
                         : sharing == SHARING_SHARED       ? NULL
                                                           : why_not_copied(variable, sharing);
    if (reason)
        diag_error(sema->diags, range, "'%s' cannot be in this clause: %s", variable->name, reason);
    else if (item->sharing && (item->sharing == sharing || (item->sharing | sharing) != (SHARING_FIRST | SHARING_LAST)))
        diag_error(sema->diags, range, "'%s' is already in a clause of this directive", variable->name);
    else
        item->sharing |= sharing;
}

/* ---- The rules for what no clause names */

static bool has_own_storage(const Symbol *symbol)
{
    return symbol->type.category != TYPE_INVALID && !symbol_is_threadprivate(symbol) &&
           (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_PROCEDURE) &&
           !why_not_copied(symbol, SHARING_FIRST);
}

static bool is_plain_scalar(const Symbol *variable)
{
    return variable->rank == 0 && !symbol_has(variable, ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_TARGET) &&
           variable->type.category != TYPE_DERIVED && variable->type.category != TYPE_CHARACTER;
}

/* 0 if the construct leaves it to those around it. */
static unsigned sharing_by_default(Sema *sema, const Region *region, const Mention *item)
{
    Leaf leaf = region->directive->leaf;
    if (!makes_tasks(leaf) || !has_own_storage(item->variable))
        return 0;
    if (leaf == LEAF_TARGET)
        return is_plain_scalar(item->variable) && !region->default_sharing ? SHARING_FIRST : SHARING_SHARED;
    if (item->is_loop_variable)
        return SHARING_PRIVATE;
    if (region->default_sharing == DEFAULT_NONE && !item->is_only_model)
        diag_error(sema->diags, item->range, "with DEFAULT(NONE), a clause must say whether '%s' is shared",
                   item->variable->name);
    if (region->default_sharing == DEFAULT_FIRSTPRIVATE)
        return SHARING_FIRST;
    if (region->default_sharing == DEFAULT_PRIVATE && !item->is_only_model)
        return SHARING_PRIVATE;
    return region->default_sharing || (leaf != LEAF_TASK && leaf != LEAF_TASKLOOP) ? SHARING_SHARED : 0;
}

static bool is_one_for_all_threads(const Symbol *variable, const Scope *user)
{
    bool is_saved = variable->scope->state->saves_all && !symbol_has(variable, ATTR_DUMMY | ATTR_RESULT) &&
                    has_constant_size(variable);
    return is_saved || symbol_is_static(variable) || variable->scope->procedure != user->procedure;
}

static bool is_shared_by_team(const Region *task, const Symbol *variable)
{
    for (const Region *region = task->outer; region && !scope_is_within(variable->scope, region->scope);
         region = region->outer) {
        const Mention *item = pointer_map_get(&region->mention_of, variable);
        Leaf leaf = region->directive->leaf;
        if (item && item->sharing & ~(unsigned)SHARING_SHARED)
            return false;
        if (leaf == LEAF_PARALLEL || leaf == LEAF_TEAMS || leaf == LEAF_TARGET)
            return true;
    }
    return is_one_for_all_threads(variable, task->scope);
}

/* A task may run at any later call, so what it shares is like an argument whose address is kept. */
static void let_task_keep(Symbol *variable)
{
    while (variable && symbol_has(variable, ATTR_ASSOCIATE_NAME))
        variable = expr_root_symbol(variable->value);
    if (variable && (variable->kind == SYMBOL_VARIABLE || variable->kind == SYMBOL_PROCEDURE) &&
        !symbol_is_static(variable))
        variable->attributes |= ATTR_KEPT;
}

static void make_copies(const Sema *sema, Region *region)
{
    Sema inner = sema_for_scope(sema, region->scope);
    inner.region = NULL;
    bool is_task = region->directive->leaf == LEAF_TASK || region->directive->leaf == LEAF_TASKLOOP;
    for (int i = 0; i < region->mentions.count; i++) {
        Mention *item = region->mentions.items[i];
        if (!item->sharing && is_task && has_own_storage(item->variable))
            item->sharing = is_shared_by_team(region, item->variable) ? SHARING_SHARED : SHARING_FIRST;
        if (is_task && item->sharing != SHARING_PRIVATE && item->sharing != SHARING_FIRST)
            let_task_keep(item->variable);
        if (item->sharing & ~(unsigned)SHARING_SHARED)
            VECTOR_PUSH(sema->arena, &region->directive->privates, make_private(&inner, item));
    }
    for (int i = 0; i < region->inner.count; i++)
        make_copies(sema, region->inner.items[i]);
}

static void hand_outwards(Sema *sema, const Region *region, const Mention *item)
{
    bool is_private = item->sharing == SHARING_PRIVATE;
    if (is_private && !symbol_has(item->variable, ATTR_ALLOCATABLE))
        return;
    Mention *outer = mention_from_outside(sema, region->outer, item->variable);
    if (!outer)
        return;
    outer->is_only_model &= is_private || (!item->sharing && item->is_only_model) ||
                            (item->is_loop_variable && item->sharing == SHARING_LINEAR && !item->clause);
    outer->is_loop_variable |= item->is_loop_variable && !item->sharing;
    /* What a combined directive copies, its outer constructs share. */
    bool is_copied = item->sharing & ~(unsigned)SHARING_SHARED;
    if (region->outer->syntax == region->syntax && !outer->sharing &&
        (is_copied || (item->is_combined && item->sharing))) {
        outer->sharing = SHARING_SHARED;
        outer->is_combined = true;
    }
}

void close_region(Sema *sema, Region *region)
{
    for (int i = 0; i < region->mentions.count; i++) {
        Mention *item = region->mentions.items[i];
        if (!item->sharing)
            item->sharing = sharing_by_default(sema, region, item);
        hand_outwards(sema, region, item);
    }
    if (region->outer)
        VECTOR_PUSH(sema->arena, &region->outer->inner, region);
    else
        make_copies(sema, region);
}
