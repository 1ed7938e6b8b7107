/* An assignment in a FORALL. If all its iterations write to one array, the FORALL's loops carry the value of that
 * array; otherwise it goes through a journal. */
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/stmt/array/forall.h"

typedef enum {
    TARGET_ELEMENTS,   /* `a(i, :)%x` */
    TARGET_COMPONENTS, /* `a(i)%v`, an array of constant shape: its bytes are updated as one string */
    TARGET_CHARACTERS, /* `s(i:i)`: the string is an array of bytes */
} TargetKind;

typedef struct {
    TargetKind kind;
    const Expr *variable;
    const Expr *pivot; /* the only part of it that depends on the indices; NULL if it has none of these forms */
} Target;

/* ---- The form of the target */

static bool depends_on_indices(const Expr *expr, const Forall *forall)
{
    for (; forall; forall = forall->outer)
        for (int i = 0; i < forall->rank; i++)
            if (expr_mentions(expr, forall->controls[i].variable))
                return true;
    return false;
}

static bool subscripts_depend_on_indices(const Expr *part, const Forall *forall)
{
    for (int i = 0; part->kind == EXPR_SUBSCRIPT && i < part->subscript.count; i++) {
        const Subscript *item = &part->subscript.items[i];
        if (depends_on_indices(item->value, forall) || depends_on_indices(item->first, forall) ||
            depends_on_indices(item->last, forall) || depends_on_indices(item->step, forall))
            return true;
    }
    return false;
}

/* The part whose subscripts depend on the indices, if it subscripts one array whose elements hold the rest. */
static const Expr *indexed_part(const Expr *variable, const Forall *forall)
{
    for (const Expr *part = variable; expr_base(part); part = expr_base(part)) {
        const Expr *base = expr_base(part);
        if (subscripts_depend_on_indices(part, forall))
            return expr_whole_symbol(base) && !depends_on_indices(base, forall) ? part : NULL;
        if (part->kind == EXPR_COMPONENT && symbol_has(part->component.symbol, ATTR_ALLOCATABLE | ATTR_POINTER))
            return NULL;
        if (part->kind == EXPR_SUBSTRING &&
            (depends_on_indices(part->substring.first, forall) || depends_on_indices(part->substring.last, forall)))
            return NULL;
    }
    return NULL;
}

static bool is_one_character(const Expr *variable)
{
    if (variable->kind != EXPR_SUBSTRING || variable->rank > 0 || !variable->substring.first ||
        !variable->substring.last)
        return false;
    const Expr *first = variable->substring.first, *last = variable->substring.last;
    return first->kind == EXPR_VARIABLE && last->kind == EXPR_VARIABLE && first->symbol == last->symbol;
}

/* `v` for `v(:, :)`. */
static const Expr *without_bare_colons(const Expr *variable)
{
    if (variable->kind != EXPR_SUBSCRIPT)
        return variable;
    for (int i = 0; i < variable->subscript.count; i++) {
        const Subscript *item = &variable->subscript.items[i];
        if (item->kind != SUBSCRIPT_TRIPLET || item->first || item->last || item->step)
            return variable;
    }
    return variable->subscript.base;
}

static bool can_be_updates(const Stmt *stmt)
{
    if (stmt->kind == STMT_POINTER_ASSIGN || needs_plain_stores(stmt))
        return false;
    if (stmt->kind == STMT_ASSIGN)
        return true;
    const Expr *target = assigned_variable(stmt), *value = assigned_value(stmt);
    return is_elemental_operation(stmt->expr) && !has_varying_length(target) && !has_varying_length(value);
}

static Target classify_target(const Stmt *stmt, const Forall *forall, bool is_masked)
{
    if (!can_be_updates(stmt))
        return (Target){0};
    const Expr *variable = assigned_variable(stmt);
    const Expr *pivot = indexed_part(variable, forall);
    if (pivot && pivot->rank == variable->rank)
        return (Target){TARGET_ELEMENTS, variable, pivot};
    if (is_masked || stmt->kind != STMT_ASSIGN)
        return (Target){0};
    if (pivot && expr_whole_symbol(without_bare_colons(variable)))
        return (Target){TARGET_COMPONENTS, without_bare_colons(variable), pivot};
    if (is_one_character(variable) && !depends_on_indices(expr_base(variable), forall))
        return (Target){TARGET_CHARACTERS, variable, variable};
    return (Target){0};
}

/* Can the target be located even if the FORALL has no trips? */
static bool is_always_locatable(Target target)
{
    for (const Expr *part = target.variable; part; part = expr_base(part)) {
        bool is_name = part->kind == EXPR_VARIABLE || part->kind == EXPR_COMPONENT;
        if (part != target.pivot && (!is_name || (part != expr_base(target.pivot) && may_be_null(part))))
            return false;
    }
    return true;
}

/* ---- One iteration */

typedef struct {
    Array array;
    const Array *source;
} Resized;

static Value resized_element(Generator *g, const Array *array, IrValue *const *positions)
{
    return with_length(g, element_at(g, ((const Resized *)array)->source, positions), array->type, array->length);
}

/* An update by address needs a size that is known outside the loops. */
static Array *with_target_length(Generator *g, Array *value, IrValue *length)
{
    if (!value->element)
        value = materialize(g, value, "the right-hand side");
    Resized *resized = ARENA_NEW(g->arena, Resized);
    *resized = (Resized){array_like(value, value->rank, resized_element), value};
    resized->array.length = length;
    return &resized->array;
}

static Assignment assign_component(Generator *g, const Stmt *stmt, Target target, Storage *storage)
{
    const Expr *component = target.variable;
    IrShape shape = {.rank = component->rank, .element_size = ir_index(g->b, type_size(component->type))};
    for (int d = 0; d < shape.rank; d++)
        shape.extents[d] = ir_index(g->b, component->extents[d]);
    IrValue *buffer = ir_buffer_alloc(g->b, &shape, IR_FLAG(TEMPORARY), "the right-hand side");
    construct_array(g, buffer, assigned_value(stmt));

    Array *bytes = select_elements(g, storage, component, target.pivot);
    bytes->type = character_type(symbol_storage_size(component->component.symbol));
    bytes->length = declared_length(g, bytes->type);
    Value value = {.address = ir_ref_base(g->b, buffer), .length = bytes->length};
    return (Assignment){.target = bytes, .value = broadcast(g, value, bytes->type)};
}

static Assignment assign_character(Generator *g, const Stmt *stmt, Target target, IrValue *characters)
{
    IrValue *subscript = gen_index(g, target.variable->substring.first);
    check_defined(g, expr_base(target.variable), characters);
    check_substring(g, target.variable, subscript, subscript, ir_ref_extent(g->b, characters, 0));
    IrValue *position = ir_add_constant(g->b, subscript, -1);
    Array *character = layer_of(g, characters, intrinsic_type(TYPE_INTEGER, 1), 0, &position);
    Value value = with_length(g, gen_value(g, assigned_value(stmt)), target.variable->type, ir_index(g->b, 1));
    return (Assignment){.target = character, .value = scalar_array(g, value, character->type)};
}

/* ---- The statement */

static Storage *locate_target(Generator *g, Target target)
{
    if (target.kind != TARGET_CHARACTERS)
        return locate_storage(g, target.variable, target.pivot);
    Value string = gen_value_or_null(g, expr_base(target.variable));
    IrShape shape = {.rank = 1, .element_size = ir_index(g->b, 1), .extents = {string.length}};
    return whole_storage(g, ir_array_ref(g->b, string.address, &shape, NULL));
}

static void gen_updates(Generator *g, const Stmt *stmt, Target target, const Forall *forall, const ControlMask *mask)
{
    bool has_mask_or_outer = forall->outer || forall->mask || mask;
    Hoister hoister = {.g = g, .is_reached = has_mask_or_outer ? NULL : outermost_has_trips(g, forall)};
    expr_walk(target.pivot, hoist_part, &hoister);
    expr_walk(assigned_value(stmt), hoist_part, &hoister);
    Storage *storage = locate_target(g, target);
    IrValue *element_bytes = ir_ref_element_size(g->b, storage->ref);

    Nest nest = {0};
    IrValue *loaded = begin_updates(g, &nest, storage->ref);
    ForallPoint point = enter_forall(g, &nest, forall);
    Assignment assignment;
    if (target.kind == TARGET_COMPONENTS) {
        assignment = assign_component(g, stmt, target, storage);
    } else if (target.kind == TARGET_CHARACTERS) {
        assignment = assign_character(g, stmt, target, storage->ref);
    } else {
        Array *selected = prepare_control_mask(g, mask, &point);
        assignment = prepare_assignment(g, stmt, select_elements(g, storage, target.variable, target.pivot), selected);
        if (has_varying_length(target.variable))
            assignment.target->length = element_bytes;
        if (has_varying_length(assigned_value(stmt)))
            assignment.value = with_target_length(g, assignment.value, assignment.target->length);
    }
    update_elements(g, &nest, &assignment);
    end_updates(g, &nest, loaded, storage->ref);
    forget_hoisted(&hoister);
}

void gen_forall_assignment(Generator *g, const Stmt *stmt, const Forall *forall, const ControlMask *mask)
{
    Target target = classify_target(stmt, forall, mask);
    if (!target.pivot) {
        gen_journaled_assignment(g, stmt, forall, mask);
        return;
    }
    Nest guard = {0};
    if (!is_always_locatable(target))
        nest_if(g, &guard, outermost_has_trips(g, forall));
    gen_updates(g, stmt, target, forall, mask);
    nest_close(g, &guard, 0);
}
