/* search: speeds up loops that only read, and seldom change what they carry: MAXLOC, MINLOC, FINDLOC, ANY, ALL.
 *
 * If no element of a strip would change the values that the strip starts with, the strip changes nothing. Asking that
 * of every element is a vector loop, and only the other strips run in order. The search ends when the values are such
 * that no element could change them.
 * Preserves: the results exactly. */
#include "ir/analysis/reductions.h"
#include "ir/fold.h"
#include "ir/rewrite/strips.h"

enum { SEARCH_WIDTH = 32, SHORTEST_PROBE = 16, LOGICAL_WIDTH = 256, DEEPEST_CHOICE = 8 };

typedef struct {
    Arena *arena;
    IrOp *loop;
    PointerMap stateful; /* the values that depend on what is carried */
    bool consults_state;
} SearchLoop;

static bool is_stateful(const SearchLoop *s, const IrValue *value)
{
    return pointer_map_get(&s->stateful, value);
}

/* False if something could fail when it runs with values that the loop would have changed by then. */
static bool trace_state(SearchLoop *s, const IrRegion *region, bool is_under_state)
{
    IR_EACH_OP (op, region) {
        bool depends = is_under_state;
        for (int i = 0; i < op->operands.count; i++)
            depends |= is_stateful(s, ir_operand(op, i));
        if (op->opcode == OP_IF) {
            if (!trace_state(s, op->regions[0], depends) || !trace_state(s, op->regions[1], depends))
                return false;
        } else if (op->opcode != OP_YIELD && op->opcode != OP_REMARK && !can_run_anywhere(op)) {
            const IrOp *element = accessed_element(op);
            bool is_plain_load = op->opcode == OP_LOAD && !op->flags &&
                                 (element ? stride_in(s->loop, element) != STRIDE_WIDE
                                          : !ir_is_defined_inside(ir_operand(op, 0), s->loop));
            if (depends || (!is_plain_load && !ir_has_trait(op, IR_PURE)) || op->opcode == OP_MATH)
                return false;
        }
        for (int i = 0; i < op->results.count; i++)
            if (op->opcode == OP_IF ? depends || is_stateful(s, ir_operand(op->regions[0]->last, i)) ||
                                          is_stateful(s, ir_operand(op->regions[1]->last, i))
                                    : depends)
                pointer_map_put(s->arena, &s->stateful, op->results.items[i], op);
    }
    return true;
}

static IrValue *choice_of(const IrValue *merge, int side)
{
    const IrOp *op = merge->op;
    return op->opcode == OP_SELECT ? ir_operand(op, 1 + side) : ir_operand(op->regions[side]->last, merge->index);
}

static bool is_choice(const IrValue *value)
{
    return ir_defined_by(value, OP_SELECT) || ir_defined_by(value, OP_IF);
}

/* Is `next` the carried value itself, or else a replacement that is not computed from any? */
static bool is_kept_or_replaced(SearchLoop *s, const IrValue *next, const IrValue *carried, int depth)
{
    if (next == carried || !is_stateful(s, next))
        return true;
    if (!depth || !is_choice(next))
        return false;
    s->consults_state |= is_stateful(s, ir_operand(next->op, 0));
    return is_kept_or_replaced(s, choice_of(next, 0), carried, depth - 1) &&
           is_kept_or_replaced(s, choice_of(next, 1), carried, depth - 1);
}

static bool is_search(SearchLoop *s)
{
    const IrOp *loop = s->loop;
    IrTypeKind first = ir_result(loop)->type.kind;
    if (loop->results.count == 1 && first > IR_I1 && first < IR_I64) /* a plain extremum, which LLVM vectorises */
        return false;
    for (int i = 0; i < loop->results.count; i++)
        pointer_map_put(s->arena, &s->stateful, ir_loop_carried(loop, i), s);
    if (!trace_state(s, loop->regions[0], false))
        return false;
    for (int i = 0; i < loop->results.count; i++) {
        const IrValue *next = ir_loop_next(loop, i);
        if (next->type.kind >= IR_REF || !is_stateful(s, next) ||
            !is_kept_or_replaced(s, next, ir_loop_carried(loop, i), DEEPEST_CHOICE))
            return false;
    }
    return s->consults_state;
}

/* In the copy of the body: does `next` differ, perhaps, from what was carried? The two are of the old body. */
static IrValue *changes(const SearchLoop *s, const IrMapping *copies, IrBuilder *b, IrValue *next,
                        const IrValue *carried)
{
    if (next == carried || !is_stateful(s, next) || !is_choice(next))
        return ir_bool(b, next != carried);
    IrOp *copy = ir_mapped(copies, next)->op;
    if (copy->opcode == OP_SELECT) {
        IrValue *if_true = changes(s, copies, b, choice_of(next, 0), carried);
        return ir_select(b, ir_operand(copy, 0), if_true, changes(s, copies, b, choice_of(next, 1), carried));
    }
    for (int side = 0; side < 2; side++) {
        IrBuilder inside = ir_builder_at_end(copy->regions[side]);
        ir_add_operand(copy->regions[side]->last, changes(s, copies, &inside, choice_of(next, side), carried));
    }
    return ir_add_result(copy, ir_type(IR_I1));
}

/* A condition, built before the loop, that holds if this one ever does in the loop. */
static IrValue *may_hold(IrOp *loop, IrValue *condition, int depth)
{
    IrBuilder b = ir_builder_before(loop);
    if (!ir_is_defined_inside(condition, loop))
        return condition;
    const IrOp *op = condition->kind == VALUE_RESULT && depth ? condition->op : NULL;
    if (op && (op->opcode == OP_AND || op->opcode == OP_OR)) {
        IrValue *left = may_hold(loop, ir_operand(op, 0), depth - 1);
        return ir_binary(&b, op->opcode, left, may_hold(loop, ir_operand(op, 1), depth - 1));
    }
    if (op && ir_has_trait(op, IR_COMPARES) && !ir_is_defined_inside(ir_operand(op, 0), loop) &&
        !ir_is_defined_inside(ir_operand(op, 1), loop))
        return ir_binary_with(&b, op->opcode, ir_operand(op, 0), ir_operand(op, 1), op->flags);
    return ir_bool(&b, true);
}

/* Returns whether some element of the strip would change the state. */
static IrValue *probe_strip(IrBuilder *b, const SearchLoop *s, const Strips *strips, IrOp *scope, IrValue *const *state)
{
    const IrOp *loop = s->loop;
    IrMapping copies = {.arena = s->arena};
    IrValue *index;
    IrOp *lanes = begin_lanes(b, strips, NULL, 0, &index);
    clone_trip(b, loop, &copies, index, state);
    IrValue *changed = ir_bool(b, false);
    for (int i = 0; i < loop->results.count; i++) {
        IrValue *next = ir_loop_next(loop, i);
        changed = ir_binary(b, OP_OR, changed, changes(s, &copies, b, next, ir_loop_carried(loop, i)));
    }
    ir_end(b, lanes, NULL, 0);
    IrValue *is_open = may_hold(lanes, changed, DEEPEST_CHOICE);
    IrBuilder before = ir_builder_before(lanes);
    leave_if(&before, ir_not(&before, is_open), scope, state, loop->results.count);
    return carry_any(lanes, changed);
}

/* The value at which an AND or an OR of conditions stays, or NULL if the loop is something else. */
static IrValue *absorbing_value(Arena *scratch, const IrOp *loop)
{
    IrType type = ir_result(loop)->type;
    IrOpcode opcode =
        loop->results.count == 1 && type.kind == IR_I1 ? find_reduction(scratch, loop, 0).opcode : OP_COUNT;
    return opcode == OP_AND || opcode == OP_OR ? ir_integer(ir_module_of(loop), type, opcode == OP_OR) : NULL;
}

static IrOp *clone_strip(IrBuilder *b, const SearchLoop *s, const Strips *strips, IrValue *const *state)
{
    return clone_range(b, s->arena, s->loop, strips->first, ir_add(b, strips->first, strips->count), state);
}

static void search_by_strips(const SearchLoop *s, IrValue *absorbing)
{
    int count = s->loop->results.count;
    IrBuilder b = ir_builder_before(s->loop);
    IrOp *scope = ir_begin_scope(&b);
    Strips strips = begin_strips(&b, s->loop, absorbing ? LOGICAL_WIDTH : SEARCH_WIDTH,
                                 first_carried(s->arena, s->loop).items, count);
    IrValue *const *state = ir_all_carried(strips.loop).items;
    IrOp *step;
    if (absorbing) {
        leave_if(&b, absorbing->integer ? state[0] : ir_not(&b, state[0]), scope, state, count);
        step = clone_strip(&b, s, &strips, state);
    } else {
        IrOp *is_long = ir_begin_if(&b, ir_binary(&b, OP_GE, strips.count, ir_index(&b, SHORTEST_PROBE)));
        ir_else(&b, is_long, IR_VALUES(probe_strip(&b, s, &strips, scope, state)));
        ir_end(&b, is_long, IR_VALUES(ir_bool(&b, true)));
        step = ir_begin_if(&b, ir_result(is_long));
        IrOp *in_order = clone_strip(&b, s, &strips, state);
        in_order->flags |= IR_FLAG(COLD);
        ir_else(&b, step, in_order->results.items, count);
        ir_end(&b, step, state, count);
    }
    ir_end(&b, strips.loop, step->results.items, count);
    ir_end(&b, scope, strips.loop->results.items, count);
    ir_replace_op(s->loop, scope->results.items);
}

bool speed_up_search(Arena *scratch, IrOp *loop)
{
    if (!loop->results.count || contains_any(loop, IR_LOOP | IR_CALLS | IR_JUMPS | IR_WRITES | IR_ALLOCATES | IR_FREES))
        return false;
    SearchLoop s = {.arena = scratch, .loop = loop};
    IrValue *absorbing = absorbing_value(scratch, loop);
    if (has_fewer_trips(loop, 1 + (absorbing ? LOGICAL_WIDTH : 2 * SEARCH_WIDTH)) ||
        (absorbing ? effects_of(scratch, loop).does_io : !is_search(&s)))
        return false;
    search_by_strips(&s, absorbing);
    return true;
}
