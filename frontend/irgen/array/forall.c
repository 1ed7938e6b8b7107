/* FORALL (F2018 10.2.4). Each assignment in it runs over the whole index space, as outer loops that carry its target.
 * Masks and inner bounds that control several assignments are stored first, in buffers as large as a box around that
 * space. */
#include "frontend/irgen/array/statement.h"
#include "frontend/semantics/intrinsics/intrinsic.h"

enum { RANGE_FIELDS = 3 };

struct Forall {
    const Forall *outer;
    const LoopControl *controls;
    int rank;
    const Expr *mask;
    IndexRange *ranges;     /* of the outermost */
    IrValue *stored_ranges; /* or NULL: those of an inner one are evaluated in the loops around it */
    IrValue *stored_mask;   /* likewise */
};

/* ---- The index space */

static void prepend(ForallPoint *point, IrValue *const *values, int count)
{
    for (int i = point->count - 1; i >= 0; i--)
        point->items[i + count] = point->items[i];
    for (int i = 0; i < count; i++)
        point->items[i] = values[i];
    point->count += count;
}

static Array *stored_range_fields(Generator *g, IrValue *buffer, const ForallPoint *outer)
{
    return layer_of(g, buffer, intrinsic_type(TYPE_INTEGER, sizeof(int64_t)), 1, outer->items);
}

static IndexRange range_at(Generator *g, const Forall *forall, int index, const ForallPoint *outer)
{
    if (forall->ranges)
        return forall->ranges[index];
    if (!forall->stored_ranges)
        return gen_index_range(g, &forall->controls[index]);
    const Array *stored = stored_range_fields(g, forall->stored_ranges, outer);
    IrValue *fields[RANGE_FIELDS];
    for (int i = 0; i < RANGE_FIELDS; i++)
        fields[i] = scalar_at(g, stored, (IrValue *[]){ir_index(g->b, RANGE_FIELDS * index + i)});
    return (IndexRange){fields[0], fields[1], fields[2]};
}

/* Opens the loop of one header, inside those around it, but not its mask. */
static ForallPoint enter_indices(Generator *g, Nest *nest, const Forall *forall)
{
    ForallPoint point = enter_forall(g, nest, forall->outer);
    IndexRange ranges[MAX_RANK];
    IrValue *counts[MAX_RANK];
    for (int i = 0; i < forall->rank; i++) {
        ranges[i] = range_at(g, forall, i, &point);
        counts[i] = ranges[i].count;
    }
    IrValue **positions = nest_loop(g, nest, counts, forall->rank);
    for (int i = 0; i < forall->rank; i++)
        bind_index_at(g, &forall->controls[i], ranges[i], positions[i]);
    prepend(&point, positions, forall->rank);
    return point;
}

ForallPoint enter_forall(Generator *g, Nest *nest, const Forall *forall)
{
    if (!forall)
        return (ForallPoint){0};
    ForallPoint point = enter_indices(g, nest, forall);
    if (forall->stored_mask)
        nest_if(g, nest, scalar_at(g, array_in(g, forall->stored_mask, mask_type()), point.items));
    else if (forall->mask)
        nest_if(g, nest, gen_scalar(g, forall->mask));
    return point;
}

static ForallPoint enclosing_box(Generator *g, const Forall *forall)
{
    if (!forall)
        return (ForallPoint){0};
    Nest nest = {0};
    for (int i = 0; i < forall->rank; i++)
        nest_carry(g, &nest, ir_index(g->b, 0));
    ForallPoint outer = enter_forall(g, &nest, forall->outer);
    for (int i = 0; i < forall->rank; i++) {
        IrValue *count = range_at(g, forall, i, &outer).count;
        nest.carried.items[i] = forall->outer ? ir_binary(g->b, OP_MAX, nest.carried.items[i], count) : count;
    }
    nest_close(g, &nest, 0);
    ForallPoint box = enclosing_box(g, forall->outer);
    prepend(&box, nest.carried.items, forall->rank);
    return box;
}

static bool rank_is_supported(Generator *g, const Forall *forall, int rank, SourceRange range)
{
    for (; forall; forall = forall->outer)
        rank += forall->rank;
    if (rank > MAX_RANK)
        diag_unsupported(g->diags, range, "a FORALL whose indices and masks have more than 15 dimensions together");
    return rank <= MAX_RANK;
}

IrValue *buffer_for_each_point(Generator *g, const Forall *forall, IrShape shape, SourceRange range,
                               const char *purpose)
{
    if (!rank_is_supported(g, forall, shape.rank, range))
        return NULL;
    ForallPoint box = enclosing_box(g, forall);
    for (int i = 0; i < box.count; i++)
        shape.extents[shape.rank++] = box.items[i];
    return ir_buffer_alloc(g->b, &shape, IR_FLAG(TEMPORARY), purpose);
}

static IrValue *outermost_has_trips(Generator *g, const Forall *forall)
{
    while (forall->outer)
        forall = forall->outer;
    IrValue *has_trips = ir_bool(g->b, true);
    for (int i = 0; i < forall->rank; i++)
        has_trips =
            ir_binary(g->b, OP_AND, has_trips, ir_binary(g->b, OP_GT, forall->ranges[i].count, ir_index(g->b, 0)));
    return has_trips;
}

/* ---- Scalars that do not depend on the indices */

typedef struct {
    Generator *g;
    IrValue *is_reached; /* is the expression evaluated at all? NULL if only the loops can tell */
    VECTOR(const Expr *) hoisted;
} Hoister;

static bool is_index(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && symbol_has(expr->symbol, ATTR_INDEX);
}

static bool is_number_or_logical(const Expr *expr)
{
    return expr->rank == 0 && (type_is_numeric(expr->type) || expr->type.category == TYPE_LOGICAL);
}

static bool is_always_readable(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && is_number_or_logical(expr) && !may_be_null(expr) &&
           !symbol_has(expr->symbol, ATTR_INDEX | ATTR_VOLATILE);
}

static Value value_if_reached(Generator *g, const Expr *expr, IrValue *is_reached)
{
    Choice choice = begin_choice(g, is_reached, expr->type);
    choose_otherwise(g, &choice, gen_value(g, expr));
    IrValue *zero = zero_of(g, expr->type);
    return end_choice(g, &choice, (Value){.scalar = zero}, NULL);
}

static bool hoist_part(const Expr *expr, void *context)
{
    Hoister *hoister = context;
    Generator *g = hoister->g;
    bool is_worthwhile = expr->kind == EXPR_SUBSCRIPT || is_costly_operation(expr);
    if (is_always_readable(expr))
        substitute(g, expr, (Value){.scalar = gen_scalar(g, expr)});
    else if (hoister->is_reached && is_worthwhile && is_number_or_logical(expr) && !expr_contains(expr, is_index))
        substitute(g, expr, value_if_reached(g, expr, hoister->is_reached));
    else
        return reads_all_operands(expr);
    VECTOR_PUSH(g->arena, &hoister->hoisted, expr);
    return false;
}

static void forget_hoisted(const Hoister *hoister)
{
    for (int i = 0; i < hoister->hoisted.count; i++)
        remove_substitute(hoister->g, hoister->hoisted.items[i]);
}

/* ---- Headers */

/* Stops at anything whose value an assignment could change, once plain variables have been hoisted. */
static bool find_changeable(const Expr *expr, void *found)
{
    if (is_inquiry(expr)) {
        const Expr *subject = expr->intrinsic.arguments.items[0];
        const Expr *dim = intrinsic_argument(expr, "dim");
        *(bool *)found |= subject->kind != EXPR_VARIABLE || may_be_null(subject) || (dim && dim->kind != EXPR_CONSTANT);
        return false;
    }
    bool is_arithmetic = is_elemental_operation(expr) && reads_all_operands(expr);
    *(bool *)found |= !is_arithmetic && expr->kind != EXPR_CONSTANT && !is_index(expr) && !is_always_readable(expr);
    return true;
}

static void walk_bounds(const Forall *forall, bool (*visit)(const Expr *expr, void *context), void *context)
{
    for (int i = 0; i < forall->rank; i++) {
        expr_walk(forall->controls[i].first, visit, context);
        expr_walk(forall->controls[i].last, visit, context);
        expr_walk(forall->controls[i].step, visit, context);
    }
}

static IrValue *store_ranges(Generator *g, const Forall *forall, SourceRange where)
{
    IrShape shape = {.rank = 1,
                     .element_size = ir_index(g->b, sizeof(int64_t)),
                     .extents = {ir_index(g->b, (int64_t)RANGE_FIELDS * forall->rank)}};
    IrValue *buffer = buffer_for_each_point(g, forall->outer, shape, where, "the bounds of the inner FORALL");
    Nest nest = {.is_ordered = true};
    ForallPoint outer = enter_forall(g, &nest, forall->outer);
    const Array *stored = stored_range_fields(g, buffer, &outer);
    for (int index = 0; index < forall->rank; index++) {
        IndexRange range = range_at(g, forall, index, &outer);
        IrValue *fields[RANGE_FIELDS] = {range.first, range.step, range.count};
        for (int i = 0; i < RANGE_FIELDS; i++) {
            IrValue *position = ir_index(g->b, RANGE_FIELDS * index + i);
            ir_store(g->b, fields[i], element_in_memory(g, stored, &position).address);
        }
    }
    nest_close(g, &nest, 0);
    return buffer;
}

static IrValue *store_mask(Generator *g, const Forall *forall)
{
    IrShape one_byte = {.element_size = ir_index(g->b, 1)};
    IrValue *buffer = buffer_for_each_point(g, forall, one_byte, forall->mask->range, "the mask");
    Nest nest = {0};
    IrValue *loaded = begin_updates(g, &nest, buffer);
    ForallPoint point = enter_indices(g, &nest, forall);
    IrValue *mask = to_stored(g, gen_scalar(g, forall->mask), mask_type());
    nest.carried.items[0] = ir_array_update(g->b, nest.carried.items[0], point.items, mask);
    end_updates(g, &nest, loaded, buffer);
    return buffer;
}

void gen_nested_forall(Generator *g, const Stmt *stmt, const Forall *outer)
{
    Forall forall = {.outer = outer,
                     .controls = stmt->concurrent.controls.items,
                     .rank = stmt->concurrent.controls.count,
                     .mask = stmt->concurrent.mask};
    if (!rank_is_supported(g, &forall, 0, stmt->range))
        return;
    bool controls_several = !is_single_assignment(&stmt->concurrent.body);
    Hoister hoister = {.g = g};
    if (outer) {
        bool bounds_may_change = false;
        walk_bounds(&forall, hoist_part, &hoister);
        walk_bounds(&forall, find_changeable, &bounds_may_change);
        if (controls_several && bounds_may_change)
            forall.stored_ranges = store_ranges(g, &forall, stmt->range);
    } else {
        IndexRange *ranges = ARENA_ARRAY(g->arena, IndexRange, forall.rank);
        for (int i = 0; i < forall.rank; i++)
            ranges[i] = gen_index_range(g, &forall.controls[i]);
        forall.ranges = ranges;
        hoister.is_reached = outermost_has_trips(g, &forall);
    }
    bool mask_may_change = false;
    expr_walk(forall.mask, hoist_part, &hoister);
    expr_walk(forall.mask, find_changeable, &mask_may_change);
    if (controls_several && mask_may_change)
        forall.stored_mask = store_mask(g, &forall);
    gen_controlled_block(g, &stmt->concurrent.body, &forall, NULL);
    forget_hoisted(&hoister);
}

void gen_forall(Generator *g, const Stmt *stmt)
{
    gen_nested_forall(g, stmt, NULL);
}

/* ---- Assignments */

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

/* The only part of the target that depends on the indices, if it subscripts one array whose elements hold the rest. */
static const Expr *indexed_part(const Expr *target, const Forall *forall)
{
    for (const Expr *part = target; expr_base(part); part = expr_base(part)) {
        const Expr *base = expr_base(part);
        if (subscripts_depend_on_indices(part, forall))
            return part->rank == target->rank && expr_whole_symbol(base) && !depends_on_indices(base, forall) ? part
                                                                                                              : NULL;
        if (part->kind == EXPR_COMPONENT && symbol_has(part->component.symbol, ATTR_ALLOCATABLE | ATTR_POINTER))
            return NULL;
        if (part->kind == EXPR_SUBSTRING &&
            (depends_on_indices(part->substring.first, forall) || depends_on_indices(part->substring.last, forall)))
            return NULL;
    }
    return NULL;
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

/* Can the target be located even if the FORALL has no trips? */
static bool is_always_locatable(const Expr *target, const Expr *pivot)
{
    for (const Expr *part = target; part; part = expr_base(part)) {
        bool is_name = part->kind == EXPR_VARIABLE || part->kind == EXPR_COMPONENT;
        if (part != pivot && (!is_name || (part != pivot->subscript.base && may_be_null(part))))
            return false;
    }
    return true;
}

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

static void gen_updates(Generator *g, const Stmt *stmt, const Expr *pivot, const Forall *forall,
                        const ControlMask *mask)
{
    const Expr *target = assigned_variable(stmt);
    Hoister hoister = {.g = g,
                       .is_reached = forall->outer || forall->mask || mask ? NULL : outermost_has_trips(g, forall)};
    expr_walk(target, hoist_part, &hoister);
    expr_walk(assigned_value(stmt), hoist_part, &hoister);
    Storage *storage = locate_storage(g, target, pivot);
    IrValue *length = array_in(g, storage->ref, target->type)->length;

    Nest nest = {0};
    IrValue *loaded = begin_updates(g, &nest, storage->ref);
    ForallPoint point = enter_forall(g, &nest, forall);
    Array *selected = prepare_control_mask(g, mask, &point);
    Assignment assignment = prepare_assignment(g, stmt, select_elements(g, storage, target, pivot), selected);
    assignment.target->length = length;
    if (has_varying_length(assigned_value(stmt)))
        assignment.value = with_target_length(g, assignment.value, length);
    update_elements(g, &nest, &assignment);
    end_updates(g, &nest, loaded, storage->ref);
    forget_hoisted(&hoister);
}

void gen_forall_assignment(Generator *g, const Stmt *stmt, const Forall *forall, const ControlMask *mask)
{
    const Expr *pivot = can_be_updates(stmt) ? indexed_part(assigned_variable(stmt), forall) : NULL;
    if (!pivot) {
        gen_journaled_assignment(g, stmt, forall, mask);
        return;
    }
    Nest guard = {0};
    if (!is_always_locatable(assigned_variable(stmt), pivot))
        nest_if(g, &guard, outermost_has_trips(g, forall));
    gen_updates(g, stmt, pivot, forall, mask);
    nest_close(g, &guard, 0);
}
