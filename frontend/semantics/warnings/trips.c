/* The references that one trip of a loop makes, in the order of the text. */
#include "frontend/semantics/warnings/warnings.h"

static void note_reference(UseVisitor *visitor, const Expr *designator, UseKind kind)
{
    Trip *trip = (Trip *)visitor;
    VECTOR_PUSH(&trip->arena, &trip->references,
                (Reference){arena_copy(&trip->arena, designator, sizeof *designator), kind, trip->is_certain});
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

static bool surely_runs_body(const Stmt *stmt)
{
    Triplet values;
    if (stmt->kind == STMT_DO)
        return stmt->loop.control.variable && known_loop(&stmt->loop.control, &values) && values.count > 0;
    return stmt->kind == STMT_BLOCK || stmt->kind == STMT_ASSOCIATE;
}

static void note_statements(Trip *trip, const Block *body, bool is_certain)
{
    for (int i = 0; i < body->count; i++) {
        const Stmt *stmt = body->items[i];
        bool is_masked = (stmt->kind == STMT_DO_CONCURRENT || stmt->kind == STMT_FORALL) && stmt->concurrent.mask;
        trip->is_certain = is_certain && !is_masked;
        visit_uses(&trip->visitor, stmt);
        BlockList inner = blocks_within(&trip->arena, stmt);
        for (int j = 0; j < inner.count; j++)
            note_statements(trip, inner.items[j], is_certain && surely_runs_body(stmt));
    }
}

Trip trip_of_loop(const Stmt *loop)
{
    Trip trip = {.visitor = {note_reference}};
    bool is_do = loop->kind == STMT_DO;
    note_statements(&trip, is_do ? &loop->loop.body : &loop->concurrent.body,
                    !may_leave(&trip.arena, loop) && (is_do || !loop->concurrent.mask));
    return trip;
}

Trip trip_of_implied_do(const Stmt *io, const Expr *implied_do)
{
    Trip trip = {.visitor = {note_reference}};
    trip.is_certain = !may_leave(&trip.arena, io);
    visit_item_uses(&trip.visitor, &implied_do->implied_do.items, USE_READ);
    return trip;
}
