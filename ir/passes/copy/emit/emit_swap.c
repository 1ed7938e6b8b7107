/* Emits a swap: loops over half of the iterations, each of which computes its own value and its partner's, and then
 * stores both. An iteration that is its own partner computes the same value twice. */
#include "ir/analysis/placement.h"
#include "ir/passes/copy/emit/emit.h"

/* Of a transposition. Columns a power of two apart share a set of the first-level cache, which has eight ways. A matrix
 * that fits in that cache is one tile. */
enum { TILE = 8, LARGEST_UNTILED = 64 };

typedef struct {
    Emitter *emitter;
    const Level *levels;
    int count;
    const LevelPlan *plans;
    IrValue **own, **partner; /* the indices */
    IrOpList loops;
} Swap;

static IrValue *open_loop(Swap *swap, IrValue *first, IrValue *end)
{
    IrOp *loop = begin_level(swap->emitter, first, end, true, (IrValueList){0});
    VECTOR_PUSH(swap->emitter->statement->arena, &swap->loops, loop);
    return ir_loop_index(loop, 0);
}

static IrValue *extent_at(const Swap *swap, int place)
{
    return swap->emitter->extents[swap->levels[place].number];
}

static IrValue *divide_up(IrBuilder *b, IrValue *count, int64_t divisor)
{
    return ir_binary(b, OP_DIV, ir_add_constant(b, count, divisor - 1), ir_index(b, divisor));
}

/* A mirrored level is halved while all those around it are at their middle. Returns whether all are. */
static IrValue *open_mirrored(Swap *swap)
{
    IrBuilder *b = &swap->emitter->b;
    IrValue *is_middle = ir_bool(b, true);
    for (int place = 0; place < swap->count; place++) {
        IrValue *extent = extent_at(swap, place);
        bool is_mirrored = swap->plans[place].pairing == PAIR_MIRRORED;
        IrValue *end = is_mirrored ? ir_select(b, is_middle, divide_up(b, extent, 2), extent) : extent;
        swap->own[place] = swap->partner[place] = open_loop(swap, ir_index(b, 0), end);
        if (!is_mirrored)
            continue;
        swap->partner[place] = ir_sub(b, ir_add_constant(b, extent, -1), swap->own[place]);
        is_middle = ir_binary(b, OP_AND, is_middle, ir_binary(b, OP_EQ, swap->own[place], swap->partner[place]));
    }
    return is_middle;
}

/* Visits the triangle in which the inner transposed index does not exceed the outer, tile by tile. */
static IrValue *open_transposed(Swap *swap)
{
    IrBuilder *b = &swap->emitter->b;
    IrValue *zero = ir_index(b, 0);
    int inner = swap->count - 1;
    while (swap->plans[inner].pairing != PAIR_TRANSPOSED)
        inner--;
    /* The extents are known to be equal only if neither is zero. */
    IrValue *side = ir_binary(b, OP_MIN, extent_at(swap, 0), extent_at(swap, inner));
    IrValue *is_small = ir_binary(b, OP_LE, side, ir_index(b, LARGEST_UNTILED));
    IrValue *tile = ir_select(b, is_small, ir_index(b, LARGEST_UNTILED), ir_index(b, TILE));
    IrValue *outer_tile = open_loop(swap, zero, ir_select(b, is_small, ir_index(b, 1), divide_up(b, side, TILE)));
    IrValue *inner_tile = open_loop(swap, zero, ir_add_constant(b, outer_tile, 1));
    for (int place = 0; place < swap->count; place++) {
        IrValue *first = zero, *end = extent_at(swap, place);
        if (place == 0 || place == inner) {
            first = ir_mul(b, place == 0 ? outer_tile : inner_tile, tile);
            end = ir_binary(b, OP_MIN, ir_add(b, first, tile), place == 0 ? side : ir_add_constant(b, swap->own[0], 1));
        }
        swap->own[place] = swap->partner[place] = open_loop(swap, first, end);
    }
    swap->partner[0] = swap->own[inner];
    swap->partner[inner] = swap->own[0];
    return ir_binary(b, OP_EQ, swap->own[0], swap->own[inner]);
}

static void emit_iteration(const Swap *swap, IrValue *const *indices, const Delay *delay, bool is_draining)
{
    for (int place = 0; place < swap->count; place++)
        ir_map(&swap->emitter->mapping, swap->levels[place].index, indices[place]);
    emit_delayed(swap->emitter, delay, is_draining, ir_loop_index_count(delay->op));
}

void emit_swap(Emitter *emitter, const Level *level, int place)
{
    IrBuilder *b = &emitter->b;
    const Statement *statement = emitter->statement;
    int count = ir_loop_index_count(level->loop) - place;
    Swap swap = {emitter,
                 level,
                 count,
                 &emitter->plan->levels[level->number],
                 .own = ARENA_ARRAY(statement->arena, IrValue *, count),
                 .partner = ARENA_ARRAY(statement->arena, IrValue *, count)};
    IrValue *is_own_partner = swap.plans->pairing == PAIR_MIRRORED ? open_mirrored(&swap) : open_transposed(&swap);
    const char *name = storage_label(emitter, STORAGE_ELEMENT);
    const Delay *own = delay_begin(b, &emitter->mapping, statement, level->loop, level->depth + count, name);
    const Delay *partner = delay_begin(b, &emitter->mapping, statement, level->loop, level->depth + count, name);
    emit_iteration(&swap, swap.own, own, false);
    emit_iteration(&swap, swap.partner, partner, false);
    emit_iteration(&swap, swap.own, own, true);
    /* A store may be repeated, but a modify may not. */
    IrOp *once = statement->has_modify ? ir_begin_if(b, ir_not(b, is_own_partner)) : NULL;
    emitter->store_flags = IR_FLAG(INDEPENDENT);
    emit_iteration(&swap, swap.partner, partner, true);
    emitter->store_flags = 0;
    if (once)
        ir_end(b, once, NULL, 0);
    while (swap.loops.count > 0)
        ir_end(b, VECTOR_POP(&swap.loops), NULL, 0);
}
