/* substitute: replaces each fetch from a work array by the expression that defined the element, so that the array and
 * its statements vanish. An array defined in pieces becomes a choice between them. Nothing is computed twice unless it
 * is one of a few single elements, is trivial, or is cheap and either a mask or read in a way that fusion by row cannot
 * follow. A cheap expression may also take the place of a load in one DO loop.
 * Requires: simplified IR with array statements, and split buffers.  Preserves: every value, bit for bit. */
#include "ir/analysis/cost.h"
#include "ir/analysis/definition.h"
#include "ir/analysis/positions.h"
#include "ir/fold.h"
#include "ir/passes/arrays/obstacles.h"
#include "ir/rewrite/simplify/simplify.h"
#include "ir/rewrite/uses.h"

enum { TRIVIAL_COST = 1, CHEAP_COST = 8, MOST_REPEATED_COST = 32 };
enum { MOST_PIECES = 6, MOST_OPS = 600, MOST_SINGLE_READS = 16 };

typedef struct {
    Arena *arena;
    IrOp *buffer;
    BufferUseList uses;
    DefinitionList pieces;
    IrOpList fetches;
    IrOpList loop_reads;   /* loads that run once in each trip of one `do`, at most */
    IrOpList single_reads; /* loads and fetches that run once at most */
    int cost, size;
    Obstacle obstacle;
} Candidate;

static bool refuse(Candidate *c, ObstacleKind kind, IrOp *op)
{
    c->obstacle = (Obstacle){.kind = kind, .op = op};
    return false;
}

static bool add_piece(Candidate *c, IrOp *store)
{
    Definition *piece = match_definition(c->arena, store);
    if (!piece || piece->ref != ir_result(c->buffer))
        return refuse(c, OBSTACLE_NEEDS_MEMORY, store);
    if (store->region != c->buffer->region)
        return refuse(c, piece->loop ? OBSTACLE_NESTED_PIECE : OBSTACLE_NEEDS_MEMORY, store);
    if (c->pieces.count == MOST_PIECES)
        return refuse(c, OBSTACLE_MANY_PIECES, store);
    Effects effects = definition_effects(c->arena, piece);
    if (effects_are_observable(&effects))
        return refuse(c, OBSTACLE_NEEDS_MEMORY, store);
    if (effects_may_read(&effects, whole_location(piece->ref)))
        return refuse(c, OBSTACLE_UPDATED, store);
    int cost = 0;
    if (piece->loop) {
        IR_EACH_NESTED_OP (op, piece->loop->regions[0]) {
            cost += ir_has_trait(op, IR_LOOP) ? MOST_REPEATED_COST : op_cost(op);
            c->size++;
        }
    }
    c->cost = cost > c->cost ? cost : c->cost;
    VECTOR_PUSH(c->arena, &c->pieces, piece);
    return true;
}

/* The `do` around the op, if it is the only loop between the op and the buffer. */
static IrOp *only_loop_around(const Candidate *c, IrOp *op)
{
    IrOp *loop = NULL;
    for (; op->region != c->buffer->region; op = ir_parent(op)) {
        IrOp *parent = ir_parent(op);
        if (parent->opcode == OP_IF || parent->opcode == OP_SCOPE)
            continue;
        if (loop || parent->opcode != OP_DO)
            return NULL;
        loop = parent;
    }
    return loop;
}

static IrOp *consumer_of(const Candidate *c, IrOp *fetch)
{
    return (fetch->opcode == OP_LOAD ? only_loop_around(c, fetch) : NULL) ?: statement_loop(fetch, c->buffer->region);
}

/* A fetch that ignores an index of a loop around it reads its element again and again. */
static bool reads_each_element_once(const Candidate *c, const IrOp *fetch)
{
    for (const IrOp *op = fetch; op->region != c->buffer->region;) {
        op = ir_parent(op);
        for (int k = 0; ir_has_trait(op, IR_LOOP) && k < ir_loop_index_count(op); k++) {
            bool varies = false;
            for (int i = 1; i < fetch->operands.count; i++)
                varies |= depends_on(ir_operand(fetch, i), ir_loop_index(op, k), false);
            if (!varies)
                return false;
        }
    }
    return true;
}

/* A construct's, or a logical argument. */
static bool is_cheap_mask(const Candidate *c)
{
    const IrOp *stored = c->pieces.count == 1 ? ir_defined_by(c->pieces.items[0]->value, OP_CONVERT) : NULL;
    bool is_logical =
        ir_result(c->buffer)->type.element_size == 1 || (stored && ir_operand(stored, 0)->type.kind == IR_I1);
    return c->buffer->flags & IR_FLAG(TEMPORARY) && is_logical && c->cost <= CHEAP_COST;
}

static bool is_worth_it(Candidate *c)
{
    /* The loop may not be vector code, as the statement would have been. */
    if (c->loop_reads.count &&
        (c->loop_reads.count > 1 || c->fetches.count || c->pieces.count > 1 || c->cost >= CHEAP_COST))
        return refuse(c, OBSTACLE_NEEDS_MEMORY, c->loop_reads.items[0]);
    IrOp *repeated = NULL;
    bool wraps = false;
    for (int i = 0; i < c->fetches.count; i++) {
        repeated = repeated || reads_each_element_once(c, c->fetches.items[i]) ? repeated : c->fetches.items[i];
        wraps |= ir_defined_by(ir_last_operand(c->fetches.items[i]), OP_SELECT) != NULL;
    }
    if (c->size * c->fetches.count > MOST_OPS)
        return refuse(c, OBSTACLE_READ_AGAIN, VECTOR_LAST(&c->fetches));
    if (c->single_reads.count &&
        (c->size * c->single_reads.count > MOST_OPS || c->cost >= MOST_REPEATED_COST ||
         c->single_reads.count > MOST_SINGLE_READS || ir_requested_bytes(c->buffer) != IR_DYNAMIC_SIZE))
        return refuse(c, OBSTACLE_READ_ALONE, c->single_reads.items[0]);
    if (repeated)
        return (c->cost == 0 && c->pieces.count == 1) || refuse(c, OBSTACLE_READ_IN_LOOP, repeated);
    return c->fetches.count <= 1 || (c->cost <= TRIVIAL_COST && c->pieces.count == 1) ||
           ((wraps || is_cheap_mask(c)) && c->cost <= CHEAP_COST && c->cost * c->fetches.count <= MOST_REPEATED_COST) ||
           refuse(c, OBSTACLE_READ_AGAIN, VECTOR_LAST(&c->fetches));
}

static bool refuse_to_pass(Candidate *c, const Effects *reads, const Effects *passed)
{
    refuse(c, OBSTACLE_INTERVENING_OP, NULL);
    for (int i = 0; i < reads->accesses.count && !c->obstacle.op; i++) {
        c->obstacle.variable = reads->accesses.items[i].location.base;
        c->obstacle.op = op_that_may_access(passed, reads->accesses.items[i].location, true);
    }
    return false;
}

/* Work does not move past I/O, which includes the clocks that a program is timed with. A cheap mask hardly counts as
 * work. */
static bool operands_stay_unchanged(Candidate *c, const Definition *piece, IrOp *consumer)
{
    Effects passed = effects_until_reads_end(c->arena, piece->store, consumer);
    Effects reads = definition_effects(c->arena, piece);
    return ((!passed.does_io || is_cheap_mask(c)) && !effects_conflict(&reads, &passed)) ||
           refuse_to_pass(c, &reads, &passed);
}

static bool are_safe(Candidate *c, IrOpList reads)
{
    const IrOp *checked = NULL;
    for (int i = 0; i < reads.count; i++) {
        IrOp *fetch = reads.items[i];
        IrOp *consumer = consumer_of(c, fetch);
        if (repeats_within(consumer, c->buffer->region))
            return refuse(c, OBSTACLE_READ_IN_LOOP, fetch);
        /* A piece might hold on to the value of an earlier single read. */
        if (fetch->immediate || (consumer == fetch && !comes_before(VECTOR_LAST(&c->pieces)->store, fetch)))
            return refuse(c, OBSTACLE_READ_ALONE, fetch);
        for (int k = 0; k < c->pieces.count && comes_before(c->pieces.items[k]->store, consumer); k++) {
            if (!ir_types_match(c->pieces.items[k]->value->type, ir_result(fetch)->type))
                return refuse(c, OBSTACLE_READ_ALONE, fetch);
            if (consumer != checked && !operands_stay_unchanged(c, c->pieces.items[k], consumer))
                return false;
        }
        checked = consumer;
    }
    return true;
}

typedef struct {
    const Candidate *candidate;
    IrOp *fetch, *consumer;
    IrBuilder b;
    bool is_covered;
} Site;

static IrValue *index_in_piece(Site *site, const Definition *piece, int dimension)
{
    return ir_sub(&site->b, ir_operand(site->fetch, 1 + dimension), linear_build(&site->b, &piece->origin[dimension]));
}

static IrValue *lies_in_piece(Site *site, const Definition *piece)
{
    IrBuilder *b = &site->b;
    IrValue *inside = ir_bool(b, true);
    for (int d = 0; d < piece->ref->type.rank; d++) {
        if (spans_dimension(piece, d))
            continue;
        IrValue *index = index_in_piece(site, piece, d);
        IrValue *count = piece->index[d] == NO_INDEX ? ir_index(b, 1) : ir_operand(piece->loop, piece->index[d]);
        inside = ir_binary(b, OP_AND, inside, ir_binary(b, OP_GE, index, ir_index(b, 0)));
        inside = ir_binary(b, OP_AND, inside, ir_binary(b, OP_LT, index, count));
    }
    return inside;
}

/* The only reader takes the ops themselves: a chain of work arrays would clone its growing expression at each link. */
static IrValue *move_piece(Site *site, const Definition *piece, const IrMapping *mapping)
{
    IrRegion *body = piece->loop->regions[0];
    IR_EACH_NESTED_OP (op, body)
        for (int i = 0; i < op->operands.count; i++)
            if (ir_mapped(mapping, ir_operand(op, i)) != ir_operand(op, i))
                ir_set_operand(op, i, ir_mapped(mapping, ir_operand(op, i)));
    IR_EACH_OP (op, body)
        if (op != piece->update && op->opcode != OP_YIELD)
            ir_move_op(op, site->b.region, site->b.before);
    return ir_mapped(mapping, piece->value);
}

static IrValue *evaluate_piece(Site *site, const Definition *piece)
{
    if (!piece->loop)
        return piece->value;
    IrMapping mapping = {.arena = site->candidate->arena};
    for (int d = 0; d < piece->ref->type.rank; d++)
        if (piece->index[d] != NO_INDEX)
            ir_map(&mapping, ir_loop_index(piece->loop, piece->index[d]), index_in_piece(site, piece, d));
    IrBuilder before_consumer = site->consumer == site->fetch ? site->b : ir_builder_before(site->consumer);
    reload_arrays(&before_consumer, piece->loop, &mapping);
    if (site->candidate->fetches.count == 1)
        return move_piece(site, piece, &mapping);
    IR_EACH_OP (op, piece->loop->regions[0])
        if (op != piece->update && op->opcode != OP_YIELD)
            ir_clone_op(&site->b, op, &mapping);
    return ir_mapped(&mapping, piece->value);
}

/* The latest piece that holds the element gives its value. An element that none holds is undefined. */
static IrValue *evaluate(Site *site, int piece_count)
{
    if (!piece_count)
        return constant_from_bytes(site->b.module, NULL, ir_result(site->fetch)->type);
    Definition *const *piece = &site->candidate->pieces.items[piece_count - 1];
    if ((piece_count == 1 && site->is_covered) || defines_all(*piece) || is_covered(site->fetch, piece, 1))
        return evaluate_piece(site, *piece);
    IrOp *branch = ir_begin_if(&site->b, lies_in_piece(site, *piece));
    ir_else(&site->b, branch, IR_VALUES(evaluate_piece(site, *piece)));
    IrValue *earlier = evaluate(site, piece_count - 1);
    ir_end(&site->b, branch, &earlier, 1);
    return ir_result(branch);
}

static void substitute_fetch(const Candidate *c, IrOp *fetch)
{
    Site site = {c, fetch, consumer_of(c, fetch), ir_builder_before(fetch), false};
    int piece_count = 0;
    while (piece_count < c->pieces.count && comes_before(c->pieces.items[piece_count]->store, site.consumer))
        piece_count++;
    site.is_covered = piece_count > 1 && is_covered(fetch, c->pieces.items, piece_count);
    ir_replace_op(fetch, (IrValue *[]){evaluate(&site, piece_count)});
}

static void remove_piece(const Candidate *c, const Definition *piece, const char *first_consumer)
{
    if (piece->loop) {
        IrBuilder b = ir_builder_before(piece->loop);
        ir_remark(&b, "substituted",
                  arena_format(b.module->arena, "%s is not stored: its elements are computed where %s reads them",
                               c->buffer->name ?: "the array", first_consumer));
    }
    ir_erase_op(piece->store);
    if (piece->loop)
        ir_erase_op(piece->loop);
}

static bool is_single_read(const Candidate *c, const BufferUse *use)
{
    for (const IrOp *op = use->op; op->region != c->buffer->region; op = ir_parent(op))
        if (ir_parent(op)->opcode != OP_IF && ir_parent(op)->opcode != OP_SCOPE)
            return false;
    return use->subscripted && use->is_read && !use->op->flags;
}

static bool is_loop_read(const Candidate *c, const BufferUse *use)
{
    const IrOp *loop = use->op->opcode == OP_LOAD && !use->op->flags ? only_loop_around(c, use->op) : NULL;
    return loop && use->subscripted && use->subscripted == ir_defined_by(ir_operand(use->op, 0), OP_ELEMENT) &&
           stride_in(loop, use->subscripted) == STRIDE_UNIT;
}

static IrOp *as_fetch(const Candidate *c, IrOp *read)
{
    if (read->opcode == OP_ARRAY_FETCH)
        return read;
    IrBuilder b = ir_builder_before(read);
    IrValue *positions[IR_MAX_RANK];
    ir_positions(ir_operand(read, 0)->op, positions);
    IrValue *value = ir_array_fetch(&b, ir_array_load(&b, ir_result(c->buffer)), positions, ir_result(read)->type);
    ir_replace_op(read, &value);
    return value->op;
}

static bool can_substitute(Candidate *c)
{
    if (!collect_buffer_uses(c->arena, c->buffer, &c->uses))
        return refuse(c, OBSTACLE_ESCAPES, NULL);
    for (int i = 0; i < c->uses.count; i++) {
        const BufferUse *use = &c->uses.items[i];
        if (is_single_read(c, use))
            VECTOR_PUSH(c->arena, &c->single_reads, use->op);
        else if (is_loop_read(c, use))
            VECTOR_PUSH(c->arena, &c->loop_reads, use->op);
        else if (use->subscripted == use->op)
            VECTOR_PUSH(c->arena, &c->fetches, use->op);
        else if (!add_piece(c, use->op))
            return false;
    }
    if (!(c->fetches.count + c->single_reads.count + c->loop_reads.count) || !c->pieces.count)
        return false;
    if (!c->size)
        return refuse(c, OBSTACLE_NEEDS_MEMORY, c->pieces.items[0]->store);
    return is_worth_it(c) && are_safe(c, c->fetches) && are_safe(c, c->single_reads) && are_safe(c, c->loop_reads);
}

Obstacle obstacle_to_substitution(Arena *arena, IrOp *buffer)
{
    Candidate c = {.arena = arena, .buffer = buffer};
    can_substitute(&c);
    return c.obstacle;
}

static bool substitute_buffer(IrOp *buffer)
{
    Arena scratch = {0};
    Candidate c = {.arena = &scratch, .buffer = buffer};
    bool is_possible = can_substitute(&c);
    if (is_possible) {
        for (int i = 0; i < c.single_reads.count; i++)
            VECTOR_PUSH(&scratch, &c.fetches, as_fetch(&c, c.single_reads.items[i]));
        if (c.loop_reads.count)
            VECTOR_PUSH(&scratch, &c.fetches, as_fetch(&c, c.loop_reads.items[0]));
        const char *first_consumer = line_phrase(consumer_of(&c, c.fetches.items[0]));
        for (int i = 0; i < c.fetches.count; i++)
            substitute_fetch(&c, c.fetches.items[i]);
        for (int i = 0; i < c.pieces.count; i++)
            remove_piece(&c, c.pieces.items[i], first_consumer);
    }
    arena_release(&scratch);
    return is_possible;
}

bool substitute_buffers(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    enum { MOST_ROUNDS = 3 };
    bool changed = false;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        IrOpList buffers = collect_buffers(scratch, function);
        bool substituted = false;
        for (int i = 0; i < buffers.count; i++)
            substituted |= substitute_buffer(buffers.items[i]);
        if (!substituted)
            break;
        simplify_function(function, options);
        changed = true;
    }
    return changed;
}
