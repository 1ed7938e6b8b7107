/* split-loops: takes conditions on the index out of innermost loops, so that their accesses are contiguous.
 *
 * Conditions that change within a few trips of either end (a shift by a constant, a boundary) are constants in a fast
 * middle range, and one cold copy runs both edges. For those that may change anywhere (a shift by a variable, a piece
 * of a constructor), the loop runs once for each piece, with the conditions decided before it. So however many
 * conditions there are, the body is copied once.
 * Preserves: the order of everything. */
#include "ir/analysis/bounds.h"
#include "ir/evaluate.h"
#include "ir/passes/vector/choices.h"
#include "ir/passes/vector/cuts.h"

/* A shift of a shifted array shows its cut only when the first is settled: hence the rounds. */
enum { FEWEST_TRIPS = 12, MOST_ROUNDS = 3, MOST_PIECE_CUTS = 12, LARGEST_SHIFT = 8 };

/* ---- Conditions that never change */

static bool decide(IrOp *loop, IrOp *op)
{
    int64_t slope;
    if (!ir_has_trait(op, IR_COMPARES) || op->flags || ir_operand(op, 0)->type.kind != IR_I64 ||
        !slope_in(loop, ir_operand(op, 0), &slope))
        return false;
    bool holds = proves(NULL, ir_operand(op, 0), op->opcode, ir_operand(op, 1));
    if (!holds && !proves(NULL, ir_operand(op, 0), negated_comparison(op->opcode), ir_operand(op, 1)))
        return false;
    ir_replace_op(op, (IrValue *[]){ir_integer(ir_module_of(op), ir_type(IR_I1), holds)});
    return true;
}

/* ---- A middle and two edges */

typedef struct {
    Arena *arena;
    IrOp *loop;           /* a copy, which still has the whole range */
    IrValue *first, *end; /* of the middle */
} Middle;

static void narrow(Middle *middle, const Cut *cut, Zone edge_zone)
{
    IrValue *boundary = zone_end(middle->loop, cut, edge_zone);
    IrBuilder b = ir_builder_before(middle->loop);
    if (cut->usual == ZONE_AFTER)
        middle->first = ir_binary(&b, OP_MAX, middle->first, boundary);
    else
        middle->end = ir_binary(&b, OP_MIN, middle->end, boundary);
}

static bool remove_comparison(Middle *middle, IrOp *op)
{
    Cut cut;
    if (!find_cut(middle->loop, op, &cut) || cut.usual == ZONE_AT)
        return false;
    bool includes_meeting = cut.holds[ZONE_AT] == cut.holds[cut.usual];
    narrow(middle, &cut, includes_meeting == (cut.usual == ZONE_AFTER) ? ZONE_BEFORE : ZONE_AT);
    IrValue *outcome = ir_integer(ir_module_of(op), ir_type(IR_I1), cut.holds[cut.usual]);
    ir_replace_op(op, &outcome);
    return true;
}

static bool is_remainder_of_index(const IrOp *loop, const IrOp *op)
{
    int64_t slope;
    return (op->opcode == OP_MODULO || op->opcode == OP_REM) && slope_in(loop, ir_operand(op, 0), &slope) &&
           slope == 1 && !ir_is_defined_inside(ir_operand(op, 1), loop);
}

/* Where n*q <= x < n*(q + 1), for q of 0 or 1, the remainder is x - n*q. No x is there unless n is positive. */
static bool remove_remainder(Middle *middle, IrOp *op)
{
    if (!is_remainder_of_index(middle->loop, op))
        return false;
    IrValue *divisor = ir_operand(op, 1);
    IrBuilder b = ir_builder_before(middle->loop);
    IrValue *multiple = ir_integer(b.module, divisor->type, 0);
    for (int quotient = 0; quotient <= 1; quotient++) {
        IrValue *next = ir_wrapping(&b, OP_ADD, multiple, divisor);
        Cut start = cut_between(middle->loop, ir_operand(op, 0), multiple);
        Cut stop = cut_between(middle->loop, ir_operand(op, 0), next);
        if (start.usual == ZONE_AFTER && stop.usual == ZONE_BEFORE) {
            narrow(middle, &start, ZONE_BEFORE);
            narrow(middle, &stop, ZONE_BEFORE);
            IrValue *is_positive = ir_binary(&b, OP_GT, divisor, ir_integer(b.module, divisor->type, 0));
            middle->end = ir_select(&b, is_positive, middle->end, ir_do_first(middle->loop));
            b = ir_builder_before(op);
            IrValue *remainder = ir_sub(&b, ir_operand(op, 0), multiple);
            ir_replace_op(op, &remainder);
            return true;
        }
        multiple = next;
    }
    return false;
}

/* CSHIFT by a constant c moves by modulo(c, max(n, 1)). If n is large enough that is c, or n + c, and then the
 * distances between accesses are constants. Returns that, having left the other case to the edges; or NULL. */
static IrValue *plain_shift(Middle *middle, const IrValue *value)
{
    const IrOp *modulo = ir_defined_by(value, OP_MODULO);
    const IrOp *divisor = modulo ? ir_defined_by(ir_operand(modulo, 1), OP_MAX) : NULL;
    if (!divisor || ir_is_defined_inside(value, middle->loop) || !ir_is_integer_constant(ir_operand(divisor, 1), 1))
        return NULL;
    IrValue *count = ir_operand(modulo, 0);
    if (count->kind != VALUE_INTEGER || count->integer < -LARGEST_SHIFT || count->integer > LARGEST_SHIFT)
        return NULL;
    IrBuilder b = ir_builder_before(middle->loop);
    IrValue *extent = ir_operand(divisor, 0);
    IrValue *is_long = ir_binary(&b, OP_GT, extent, ir_unary(&b, OP_ABS, count));
    middle->end = ir_select(&b, is_long, middle->end, ir_do_first(middle->loop));
    return count->integer < 0 ? ir_add(&b, extent, count) : count;
}

static void use_plain_shifts(Middle *middle, IrOp *element, IrMapping *shifts)
{
    for (int i = 1; i < element->operands.count; i++) {
        LinearForm position = linear_form(ir_operand(element, i));
        LinearForm plain = {.constant = position.constant};
        bool is_valid = linear_coefficient(&position, ir_loop_index(middle->loop, 0));
        bool has_shift = false;
        for (int t = 0; t < position.count && is_valid; t++) {
            IrValue *term = position.terms[t].value;
            IrValue *shift = ir_mapped(shifts, term) != term ? ir_mapped(shifts, term) : plain_shift(middle, term);
            if (shift)
                ir_map(shifts, term, shift);
            has_shift |= shift != NULL;
            LinearForm form = linear_form(shift ? shift : term);
            is_valid = linear_add(&plain, &form, position.terms[t].coefficient);
        }
        IrBuilder b = ir_builder_before(element);
        if (is_valid && has_shift)
            ir_set_operand(element, i, linear_build(&b, &plain));
    }
}

static bool find_middle(Middle *middle)
{
    bool has_edges = false;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        IrOpList ops = ir_collect_ops(middle->arena, middle->loop->regions[0]);
        bool changed = false;
        for (int i = 0; i < ops.count; i++)
            changed |= remove_comparison(middle, ops.items[i]) || remove_remainder(middle, ops.items[i]);
        if (!changed)
            break;
        settle_choices(middle->loop);
        has_edges = true;
    }
    IrMapping shifts = {.arena = middle->arena};
    IR_EACH_NESTED_OP (op, middle->loop->regions[0])
        if (op->opcode == OP_ELEMENT && has_edges)
            use_plain_shifts(middle, op, &shifts);
    return has_edges;
}

static IrOp *clone_edge(IrBuilder *b, Arena *scratch, const IrOp *loop, IrValue *first, IrValue *end,
                        IrValue *const *carried)
{
    IrOp *edge = clone_range(b, scratch, loop, first, end, carried);
    edge->flags |= IR_FLAG(COLD);
    return edge;
}

/* Two passes, each over an edge and then a middle; the second middle is empty. Returns the middle loop. */
static IrOp *join_edges(IrOp *loop, const Middle *middle)
{
    Arena *scratch = middle->arena;
    IrBuilder b = ir_builder_before(loop);
    IrValue *first = ir_do_first(loop);
    IrValue *end = ir_do_end(loop);
    IrValue *middle_end = middle->first == first ? middle->end : ir_binary(&b, OP_MAX, middle->end, middle->first);
    IrValueList carried = first_carried(scratch, loop);
    IrOp *fast;
    IrOp *last;
    if (middle->first == first) {
        fast = clone_range(&b, scratch, middle->loop, first, middle_end, carried.items);
        last = clone_edge(&b, scratch, loop, middle_end, end, fast->results.items);
    } else if (middle->end == end) {
        IrOp *edge = clone_edge(&b, scratch, loop, first, middle->first, carried.items);
        last = fast = clone_range(&b, scratch, middle->loop, middle->first, end, edge->results.items);
    } else {
        last = ir_begin_do(&b, ir_index(&b, 0), ir_index(&b, 2), carried.items, carried.count);
        last->flags = IR_FLAG(COLD); /* or LLVM would write out both passes */
        IrValue *is_front = ir_binary(&b, OP_EQ, ir_loop_index(last, 0), ir_index(&b, 0));
        IrValue *edge_first = ir_select(&b, is_front, first, middle_end);
        IrValue *edge_end = ir_select(&b, is_front, middle->first, end);
        IrOp *edge = clone_edge(&b, scratch, loop, edge_first, edge_end, ir_all_carried(last).items);
        IrOp *branch = ir_begin_if(&b, is_front);
        fast = clone_range(&b, scratch, middle->loop, middle->first, middle_end, edge->results.items);
        ir_else(&b, branch, fast->results.items, carried.count);
        ir_end(&b, branch, edge->results.items, carried.count);
        ir_end(&b, last, branch->results.items, carried.count);
    }
    ir_replace_op(loop, last->results.items);
    return fast;
}

/* Returns the loop that does most of the work: this one, if it has no edges. */
static IrOp *peel_edges(Arena *scratch, IrOp *loop)
{
    IrBuilder b = ir_builder_before(loop);
    Middle middle = {scratch, ir_clone_op(&b, loop, &(IrMapping){.arena = scratch}), ir_do_first(loop),
                     ir_do_end(loop)};
    IrOp *fast = find_middle(&middle) ? join_edges(loop, &middle) : loop;
    ir_erase_op(middle.loop);
    return fast;
}

/* ---- Pieces */

typedef struct {
    Cut cut;
    IrValue *ends[ZONE_AFTER]; /* NULL where the next zone has the same outcome */
} PieceCut;

/* Gives the cut its outcome in the piece that begins at `start`, and returns the piece's end, which is
 * at most `end`. */
static IrValue *bound_piece(IrBuilder *b, const PieceCut *piece, IrValue *start, IrValue *end)
{
    IrValue *outcome = ir_bool(b, piece->cut.holds[ZONE_AFTER]);
    for (int zone = ZONE_AT; zone >= ZONE_BEFORE; zone--) {
        if (!piece->ends[zone])
            continue;
        IrValue *is_ahead = ir_binary(b, OP_LT, start, piece->ends[zone]);
        outcome = ir_select(b, is_ahead, ir_bool(b, piece->cut.holds[zone]), outcome);
        end = ir_select(b, is_ahead, ir_binary(b, OP_MIN, end, piece->ends[zone]), end);
    }
    ir_replace_op(piece->cut.op, &outcome);
    return end;
}

/* Puts the loop into one over the pieces, which also carries where the next begins. */
static bool run_in_pieces(Arena *scratch, IrOp *loop)
{
    PieceCut cuts[MOST_PIECE_CUTS];
    int count = 0;
    int pieces = 1;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        PieceCut *next = &cuts[count];
        if (count == MOST_PIECE_CUTS || !find_cut(loop, op, &next->cut))
            continue;
        for (Zone zone = ZONE_BEFORE; zone < ZONE_AFTER; zone++) {
            bool changes = next->cut.holds[zone] != next->cut.holds[zone + 1];
            next->ends[zone] = changes ? zone_end(loop, &next->cut, zone) : NULL;
            pieces += changes;
        }
        count++;
    }
    if (!count)
        return false;
    IrBuilder b = ir_builder_before(loop);
    IrValueList carried = first_carried(scratch, loop);
    VECTOR_PUSH(scratch, &carried, ir_do_first(loop));
    IrOp *outer = ir_begin_do(&b, ir_index(&b, 0), ir_index(&b, pieces), carried.items, carried.count);
    IrValue *start = ir_loop_carried(outer, loop->results.count);
    IrValue *end = ir_do_end(loop);
    for (int i = 0; i < count; i++)
        end = bound_piece(&b, &cuts[i], start, end);
    ir_move_op(loop, b.region, NULL);
    ir_set_operand(loop, 0, start);
    ir_set_operand(loop, 1, end);
    for (int i = 0; i < loop->results.count; i++) {
        ir_replace_uses(loop->results.items[i], outer->results.items[i]);
        ir_set_initial(loop, i, ir_loop_carried(outer, i));
        carried.items[i] = loop->results.items[i];
    }
    VECTOR_LAST(&carried) = end;
    ir_end(&b, outer, carried.items, carried.count);
    return true;
}

/* ---- The pass */

static bool may_have_cut(const IrOp *loop, const IrOp *op)
{
    int64_t slope;
    for (int i = 0; i < 2 && ir_has_trait(op, IR_COMPARES); i++)
        if (slope_in(loop, ir_operand(op, i), &slope) && slope)
            return true;
    return is_remainder_of_index(loop, op);
}

bool split_loop(Arena *scratch, IrOp *loop)
{
    int64_t trips = constant_trips(loop);
    if (contains_any(loop, IR_LOOP | IR_CALLS | IR_ALLOCATES | IR_JUMPS) || (trips >= 0 && trips < FEWEST_TRIPS))
        return false;
    bool changed = false;
    bool has_cut = false;
    IrOpList ops = ir_collect_ops(scratch, loop->regions[0]);
    for (int i = 0; i < ops.count; i++) {
        bool is_decided = decide(loop, ops.items[i]);
        changed |= is_decided;
        has_cut |= !is_decided && may_have_cut(loop, ops.items[i]);
    }
    if (!has_cut)
        return settle_choices(loop) || changed;
    loop = peel_edges(scratch, loop);
    settle_choices(loop);
    for (int round = 0; round < MOST_ROUNDS && run_in_pieces(scratch, loop); round++)
        settle_choices(loop);
    return true;
}
