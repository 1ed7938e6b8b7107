/* Loops that leave an array's bounds, and iterations of a DO CONCURRENT that depend on each other. Only what every trip
 * does is looked at. */
#include "frontend/semantics/warnings/warnings.h"

#include <inttypes.h>

typedef struct {
    const Expr *designator;
    bool is_set;
} Reference;

typedef struct {
    UseVisitor visitor;
    Arena arena;
    VECTOR(Reference) references;
} Trip;

static void note_reference(UseVisitor *visitor, const Expr *designator, UseKind kind)
{
    Trip *trip = (Trip *)visitor;
    if (kind != USE_OTHER)
        VECTOR_PUSH(&trip->arena, &trip->references,
                    (Reference){arena_copy(&trip->arena, designator, sizeof *designator), kind == USE_SET});
}

static bool may_leave(Arena *arena, const Stmt *stmt)
{
    bool found = stmt->kind == STMT_EXIT || stmt->kind == STMT_CYCLE || stmt->kind == STMT_RETURN ||
                 stmt->kind == STMT_STOP || stmt->kind == STMT_GO_TO || stmt->kind == STMT_ARITHMETIC_IF ||
                 (stmt->kind == STMT_IO && (stmt->io->on_end || stmt->io->on_error));
    BlockList inner = blocks_within(arena, stmt);
    for (int i = 0; i < inner.count; i++)
        for (int j = 0; j < inner.items[i]->count && !found; j++)
            found = may_leave(arena, inner.items[i]->items[j]);
    return found;
}

static void note_statements(Trip *trip, const Block *body)
{
    for (int i = 0; i < body->count; i++) {
        const Stmt *stmt = body->items[i];
        Triplet values;
        visit_uses(&trip->visitor, stmt);
        if (stmt->kind == STMT_DO && stmt->loop.control.variable && known_loop(&stmt->loop.control, &values) &&
            values.count > 0)
            note_statements(trip, &stmt->loop.body);
    }
}

static Trip every_trip(const Stmt *loop, const Block *body)
{
    Trip trip = {.visitor = {note_reference}};
    if (!may_leave(&trip.arena, loop))
        note_statements(&trip, body);
    return trip;
}

/* ---- Bounds */

/* Old programs declare a dummy as `a(1)` where they mean `a(*)`. */
static bool warn_if_outside(Sema *sema, const Expr *element, int dimension, const Symbol *index, Triplet values)
{
    const Expr *array = element->subscript.base, *subscript = element->subscript.items[dimension].value;
    const Symbol *whole = expr_whole_symbol(array);
    int64_t offset, lower, extent = whole && whole->rank == array->rank ? array->extents[dimension] : UNKNOWN_EXTENT;
    if (extent == UNKNOWN_EXTENT || (extent == 1 && symbol_has(whole, ATTR_DUMMY)) ||
        !is_index_plus_constant(subscript, index, &offset) || !constant_lower_bound(array, dimension, &lower))
        return false;
    Int128 ends[] = {values.first, values.first + (Int128)(values.count - 1) * values.step};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        if (ends[i] + offset >= lower && ends[i] + offset - lower < extent)
            continue;
        diag_warn(sema->diags, WARN_DO_SUBSCRIPT, subscript->range,
                  "when '%s' is %" PRId64 ", this subscript is outside the bounds %" PRId64 ":%" PRId64, index->name,
                  (int64_t)ends[i], lower, lower + (extent - 1));
        return true;
    }
    return false;
}

void warn_of_subscripts_in_loop(Sema *sema, const Stmt *loop)
{
    Triplet values;
    if (!known_loop(&loop->loop.control, &values) || values.count <= 0)
        return;
    Trip trip = every_trip(loop, &loop->loop.body);
    bool has_warned = false;
    for (int i = 0; i < trip.references.count; i++)
        for (const Expr *part = trip.references.items[i].designator; part; part = expr_base(part))
            for (int d = 0; part->kind == EXPR_SUBSCRIPT && d < part->subscript.count && !has_warned; d++)
                has_warned = warn_if_outside(sema, part, d, loop->loop.control.variable, values);
    arena_release(&trip.arena);
}

/* ---- DO CONCURRENT (F2018 11.1.7.5) */

static bool is_step_apart(const Stmt *loop, const Expr *one, const Expr *other)
{
    for (int i = 0; i < loop->concurrent.controls.count; i++) {
        const LoopControl *control = &loop->concurrent.controls.items[i];
        int64_t first, second, step;
        Triplet values;
        if (is_index_plus_constant(one, control->variable, &first) &&
            is_index_plus_constant(other, control->variable, &second) && expr_integer_value(control->step, &step) &&
            (first - second == step || second - first == step))
            return !known_loop(control, &values) || values.count > 1;
    }
    return false;
}

static bool meets_neighbour(const Stmt *loop, const Expr *set, const Expr *read)
{
    if (set->kind != EXPR_SUBSCRIPT || read->kind != EXPR_SUBSCRIPT ||
        !expr_is_same_variable(set->subscript.base, read->subscript.base))
        return false;
    int shifted = 0;
    for (int d = 0; d < set->subscript.count; d++) {
        const Subscript *one = &set->subscript.items[d], *other = &read->subscript.items[d];
        if (is_step_apart(loop, one->value, other->value))
            shifted++;
        else if (!is_same_subscript(one, other))
            return false;
    }
    return shifted == 1;
}

static bool is_outer_scalar(const Symbol *variable)
{
    return variable->rank == 0 && variable->scope->kind != SCOPE_CONSTRUCT && !variable->declaration->is_shared;
}

/* Reading is right only after the same iteration has set it. */
static bool depends_on_other_trip(const Stmt *loop, const Trip *trip, int position)
{
    const Expr *read = trip->references.items[position].designator;
    for (int i = 0; i < trip->references.count; i++) {
        const Reference *other = &trip->references.items[i];
        if (!other->is_set)
            continue;
        if (i < position && expr_root_symbol(other->designator) == expr_root_symbol(read))
            return false;
        if (meets_neighbour(loop, other->designator, read) ||
            (expr_is_same_variable(other->designator, read) && is_outer_scalar(read->symbol)))
            return true;
    }
    return false;
}

static bool has_only_assignments(const Block *body)
{
    bool is_plain = true;
    for (int i = 0; i < body->count; i++)
        is_plain &= body->items[i]->kind == STMT_ASSIGN;
    return is_plain;
}

void warn_of_concurrent_dependence(Sema *sema, const Stmt *loop)
{
    enum { MOST_REFERENCES = 1000 };
    if (loop->concurrent.mask || !has_only_assignments(&loop->concurrent.body))
        return;
    Trip trip = every_trip(loop, &loop->concurrent.body);
    for (int i = 0; i < trip.references.count && i < MOST_REFERENCES; i++) {
        const Reference *read = &trip.references.items[i];
        if (read->is_set || !depends_on_other_trip(loop, &trip, i))
            continue;
        diag_warn(sema->diags, WARN_CONCURRENT_DEPENDENCE, read->designator->range,
                  "this reads what another iteration of the DO CONCURRENT assigns to '%s'",
                  expr_root_symbol(read->designator)->name);
        break;
    }
    arena_release(&trip.arena);
}
