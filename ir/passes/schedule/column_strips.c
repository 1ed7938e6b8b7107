/* column-strips: consecutive nests that work on each column of a grid alone, as the sweeps of a tridiagonal solver and
 * the stages of column physics do, all run on one strip of columns and then on the next. Their work arrays shrink to a
 * strip, and what one nest leaves is in the cache for the next. The width is chosen at run time: arrays that fit the
 * cache, and those whose strips would not, make one strip.
 * Preserves: the order of the operations on each element. */
#include "ir/analysis/alias.h"
#include "ir/analysis/columns.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "ir/passes/passes.h"
#include "ir/rewrite/slide.h"

#include <stdlib.h>

/* The sizes are in first-level caches. Shorter runs of the first dimension would defeat the prefetcher. */
enum { CACHES_IN_A_STRIP = 16, CACHES_LEFT_WHOLE = 64, SHORTEST_RUN = 128, LARGEST_CHAIN = 4000 };

typedef struct {
    Arena *arena;
    int dimension;        /* along which the columns are counted */
    const IrOp *model;    /* the first loop over the columns; the others have its range */
    IrOpList nests, over; /* all the loops over the columns */
    VECTOR(ColumnAccess) accesses;
    int size;
    bool has_sweep; /* a loop over the levels that must keep its order: nests without one fuse anyway */
} Chain;

/* ---- Which nests */

static bool counts_along(const IrOp *loop, int dimension)
{
    int64_t slope = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        const IrOp *element = op->opcode == OP_STORE ? accessed_element(op) : NULL;
        if (element && element->operands.count > 1 + dimension &&
            slope_in(loop, ir_operand(element, 1 + dimension), &slope) && llabs(slope) == 1)
            return true;
    }
    return false;
}

static bool add_loop_over_columns(Chain *chain, IrOp *loop, const IrOp *nest)
{
    chain->model = chain->model ?: loop;
    VECTOR_PUSH(chain->arena, &chain->over, loop);
    return !loop->results.count && (loop == nest || has_invariant_bounds(loop, nest)) &&
           ir_do_first(loop) == ir_do_first(chain->model) && ir_do_end(loop) == ir_do_end(chain->model);
}

/* A view that the nest makes may be another in each trip. */
static bool has_steady_array(const IrOp *store, const IrOp *nest)
{
    const IrValue *ref = accessed_element(store) ? ir_operand(accessed_element(store), 0) : NULL;
    return ref && (!ir_is_defined_inside(ref, nest) || ir_defined_by(ref, OP_BUFFER_ALLOC));
}

/* Outside the loops over the columns, it runs again for each strip. */
static bool add_op(Chain *chain, IrOp *op, const IrOp *nest, IrOp *over)
{
    if (op->opcode == OP_LOAD || op->opcode == OP_STORE) {
        VECTOR_PUSH(chain->arena, &chain->accesses, (ColumnAccess){op, over});
        return !(op->flags & IR_FLAG(VOLATILE)) && (op->opcode == OP_LOAD || (over && has_steady_array(op, nest)));
    }
    if (!over && op->opcode == OP_DO && counts_along(op, chain->dimension) &&
        !add_loop_over_columns(chain, over = op, nest))
        return false;
    chain->has_sweep |= !over && op->opcode == OP_DO && !(op->flags & (IR_FLAG(INDEPENDENT) | IR_FLAG(SLIDING))) &&
                        counts_along(op, chain->dimension + 1);
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_OP (inner, op->regions[i])
            if (!add_op(chain, inner, nest, over))
                return false;
    return op->opcode == OP_DO || op->opcode == OP_IF || op->opcode == OP_BUFFER_ALLOC ||
           ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR);
}

static bool add_nest(Chain *chain, IrOp *nest)
{
    Chain before = *chain;
    if (!nest->results.count && !(nest->flags & IR_FLAG(COLD)) && (chain->size += op_count(nest)) <= LARGEST_CHAIN &&
        add_op(chain, nest, nest, NULL) && chain->over.count > before.over.count &&
        keep_to_their_columns(chain->accesses.items, chain->accesses.count, before.accesses.count, chain->dimension)) {
        VECTOR_PUSH(chain->arena, &chain->nests, nest);
        return true;
    }
    *chain = before;
    return false;
}

/* It stays where it is, and the nests so far move down past it. */
static bool can_be_passed(const Chain *chain, IrOp *op)
{
    for (int i = 0; op->opcode == OP_LOAD && i < chain->accesses.count; i++) {
        const IrOp *other = chain->accesses.items[i].op;
        if (other->opcode == OP_STORE &&
            may_alias(loaded_location(op), whole_location(storage_root(ir_operand(other, 1)))))
            return false;
    }
    return ir_has_trait(op, IR_PURE | IR_DEBUG) || op->opcode == OP_BUFFER_ALLOC || op->opcode == OP_LOAD;
}

static Chain chain_from(Arena *arena, IrOp *first, int dimension)
{
    Chain chain = {arena, .dimension = dimension};
    for (IrOp *op = first; op->regions[0] ? add_nest(&chain, op) : can_be_passed(&chain, op);)
        op = op->next;
    return chain;
}

/* The array of an access that has levels in each column, or NULL. */
static IrValue *deep_array(const Chain *chain, const ColumnAccess *access)
{
    IrValue *ref =
        column_offset(access, chain->dimension, &(int64_t){0}) ? ir_operand(accessed_element(access->op), 0) : NULL;
    return ref && ref->type.rank > chain->dimension + 1 && ir_is_available_at(ref, VECTOR_LAST(&chain->nests)) &&
                   !is_assumed_size(ref) &&
                   !(ir_defined_by(ref, OP_BUFFER_ALLOC) && ref->op->flags & IR_FLAG(CONTRACTED))
               ? ref
               : NULL;
}

/* Lists them, and says whether two nests share one. */
static bool list_deep_arrays(const Chain *chain, IrValueList *arrays)
{
    PointerMap first_users = {0};
    bool is_shared = false;
    for (int i = 0; i < chain->accesses.count; i++) {
        IrValue *ref = deep_array(chain, &chain->accesses.items[i]);
        IrOp *nest = ir_ancestor_in(chain->accesses.items[i].op, chain->nests.items[0]->region);
        if (ref && !pointer_map_get(&first_users, ref)) {
            pointer_map_put(chain->arena, &first_users, ref, nest);
            VECTOR_PUSH(chain->arena, arrays, ref);
        }
        is_shared |= ref && pointer_map_get(&first_users, ref) != nest;
    }
    return is_shared;
}

/* ---- The strips */

static IrValue *bytes_per_column(IrBuilder *b, const Chain *chain, const IrValueList *arrays)
{
    IrValue *sum = ir_index(b, 0);
    for (int i = 0; i < arrays->count; i++) {
        IrValue *bytes = ir_ref_element_size(b, arrays->items[i]);
        for (int d = 0; d < arrays->items[i]->type.rank; d++)
            if (d != chain->dimension)
                bytes = ir_wrapping(b, OP_MUL, bytes, ir_ref_extent(b, arrays->items[i], d));
        sum = ir_wrapping(b, OP_ADD, sum, bytes);
    }
    return ir_binary(b, OP_MAX, sum, ir_index(b, 1));
}

static IrValue *choose_width(IrBuilder *b, const Chain *chain, const IrValueList *arrays, IrValue *count)
{
    enum { WHOLE_VECTORS = 16 };
    IrValue *room = ir_index(b, (int64_t)CACHES_IN_A_STRIP * b->module->target.cache_bytes);
    IrValue *width = ir_binary(b, OP_DIV, room, bytes_per_column(b, chain, arrays));
    if (!chain->dimension)
        width = ir_binary(b, OP_AND, width, ir_index(b, -WHOLE_VECTORS));
    IrValue *is_wide = ir_binary(b, OP_GE, width, ir_index(b, chain->dimension ? 1 : SHORTEST_RUN));
    IrValue *are_many =
        ir_binary(b, OP_GT, count, ir_mul(b, width, ir_index(b, CACHES_LEFT_WHOLE / CACHES_IN_A_STRIP)));
    return ir_select(b, ir_binary(b, OP_AND, is_wide, are_many), width, ir_binary(b, OP_MAX, count, ir_index(b, 1)));
}

static bool serves_only(const Chain *chain, const IrValue *buffer, const IrOp *strips)
{
    int accesses = 0;
    IR_EACH_USE (use, buffer) {
        if (use->user->opcode != OP_ELEMENT && !ir_has_trait(use->user, IR_DEBUG))
            return false;
        for (const IrUse *next = use->user->results.count ? ir_result(use->user)->uses : NULL; next;
             next = next->next, accesses++)
            if (accessed_element(next->user) != use->user || !ir_op_contains(strips, use->user))
                return false;
    }
    for (int i = 0; i < chain->accesses.count; i++) {
        const ColumnAccess *access = &chain->accesses.items[i];
        accesses -= storage_root(ir_last_operand(access->op)) == buffer &&
                    column_offset(access, chain->dimension, &(int64_t){0});
    }
    return !accesses;
}

/* A work array that only these nests use needs no more than a strip. */
static void shrink(const Chain *chain, const ColumnAccess *access, IrOp *strips, IrValue *first, IrValue *width)
{
    int64_t offset = 0;
    IrValue *old = storage_root(ir_last_operand(access->op));
    IrOp *buffer = ir_defined_by(old, OP_BUFFER_ALLOC);
    if (!buffer || buffer->region != strips->region || buffer->flags & (IR_FLAG(TARGET) | IR_FLAG(PUNNED)) ||
        !is_written_by(chain->accesses.items, chain->accesses.count, old) || !serves_only(chain, old, strips) ||
        !column_offset(access, chain->dimension, &offset))
        return;
    IrShape shape = ir_requested_shape(buffer);
    shape.extents[chain->dimension] = width;
    IrBuilder b = ir_builder_before(strips->regions[0]->first);
    b.source = buffer->source;
    IrValue *strip = ir_buffer_alloc(&b, &shape, buffer->flags, buffer->name);
    IR_EACH_USE (use, old) {
        IrOp *element = use->user;
        if (element->opcode != OP_ELEMENT)
            continue;
        b = ir_builder_before(element);
        IrValue *position = ir_operand(element, 1 + chain->dimension);
        ir_set_operand(element, 1 + chain->dimension, ir_sub(&b, position, ir_add_constant(&b, first, offset)));
        ir_set_operand(element, 0, strip);
    }
    erase_storage(buffer);
}

static void emit_strips(const Chain *chain, const IrValueList *arrays)
{
    IrBuilder b = ir_builder_after(VECTOR_LAST(&chain->nests));
    IrValue *start = ir_do_first(chain->model), *end = ir_do_end(chain->model), *count = ir_sub(&b, end, start);
    IrValue *width = choose_width(&b, chain, arrays, count);
    IrValue *strip_count = ir_binary(&b, OP_DIV, ir_add_constant(&b, ir_add(&b, count, width), -1), width);
    IrOp *strips = ir_begin_do(&b, ir_index(&b, 0), strip_count, NULL, 0);
    strips->flags = IR_FLAG(INDEPENDENT);
    IrValue *first = ir_add(&b, start, ir_mul(&b, ir_loop_index(strips, 0), width));
    IrValue *last = ir_binary(&b, OP_MIN, ir_add(&b, first, width), end);
    for (int i = 0; i < chain->nests.count; i++)
        ir_move_op(chain->nests.items[i], b.region, NULL);
    ir_end(&b, strips, NULL, 0);
    for (int i = 0; i < chain->accesses.count; i++)
        shrink(chain, &chain->accesses.items[i], strips, first, width);
    for (int i = 0; i < chain->over.count; i++) {
        ir_set_operand(chain->over.items[i], 0, first);
        ir_set_operand(chain->over.items[i], 1, last);
    }
}

/* Returns the loop over the strips, or NULL. A whole plane for each column is the best unit, where there is one. */
static IrOp *strip_chain_from(IrOp *first)
{
    Arena scratch = {0};
    IrOp *strips = NULL;
    for (int dimension = 1; dimension >= 0 && !strips; dimension--) {
        Chain chain = chain_from(&scratch, first, dimension);
        IrValueList arrays = {0};
        if (chain.nests.count > 1 && chain.has_sweep && constant_trips(chain.model) == UNKNOWN_TRIPS &&
            list_deep_arrays(&chain, &arrays)) {
            emit_strips(&chain, &arrays);
            strips = ir_parent(first);
        }
    }
    arena_release(&scratch);
    return strips;
}

/* A few statements on single levels may come before the first sweep. */
static bool leads_to_nest(const IrOp *op)
{
    enum { MOST_SINGLE_LEVELS = 4 };
    for (int loops = 0; op && loops <= MOST_SINGLE_LEVELS; loops += op->opcode == OP_DO, op = op->next)
        if (op->opcode == OP_DO && !is_innermost_loop(op))
            return true;
    return false;
}

static bool strip_region(IrRegion *region)
{
    bool changed = false;
    for (IrOp *op = region->first; op; op = op->next) {
        IrOp *strips = op->opcode == OP_DO && leads_to_nest(op) ? strip_chain_from(op) : NULL;
        for (int i = 0; !strips && i < 2 && op->regions[i] && !(op->flags & (IR_FLAG(SLIDING) | IR_FLAG(COLD))); i++)
            changed |= strip_region(op->regions[i]);
        changed |= strips != NULL;
        op = strips ?: op;
    }
    return changed;
}

bool strip_columns(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)scratch;
    /* Threads would share out the strips, of which there may be only one. */
    return !shares_loops_out(function, options) && strip_region(function->body);
}
