/* Which arrays a time loop writes, and which others must be tested to lie apart from them. */
#include "ir/analysis/positions.h"
#include "ir/analysis/time/survey.h"

enum { DEEPEST_STEADY_VALUE = 8 };

/* A fit outside the loop may well have allocated. */
static IrValue *array_in(const IrOp *loop, IrValue *ref)
{
    while (ir_defined_by(ref, OP_FIT) && ir_op_contains(loop, ref->op))
        ref = ir_operand(ref->op, 0);
    return ref;
}

IrValue *accessed_array(const TimeLoop *t, const Access *access)
{
    return access->ref ? array_in(t->loop, access->ref) : NULL;
}

static bool is_steady_within(const TimeLoop *t, const IrValue *value, int depth)
{
    if (!ir_is_defined_inside(value, t->loop))
        return true;
    const IrOp *op = value->kind == VALUE_RESULT ? value->op : NULL;
    if (!op || !depth || ir_parent(op) != t->loop || op->regions[0] || pointer_map_get(&t->phase_of, op) ||
        op->flags & (IR_FLAG(CONTRACTED) | IR_FLAG(SLICE)))
        return false;
    for (int i = 0; i < op->operands.count; i++)
        if (!is_steady_within(t, ir_operand(op, i), depth - 1))
            return false;
    return true;
}

bool is_steady(const TimeLoop *t, const IrValue *value)
{
    return is_steady_within(t, value, DEEPEST_STEADY_VALUE);
}

static bool is_carried(const TimeLoop *t, const IrValue *value)
{
    return value->kind == VALUE_ARGUMENT && value->region->parent == t->loop;
}

/* Then every step has the same arrays, under other names. */
static bool carried_refs_are_permuted(const TimeLoop *t)
{
    const IrOp *yield = t->loop->regions[0]->last;
    for (int i = 0; i < yield->operands.count; i++) {
        IrValue *next = array_in(t->loop, ir_operand(yield, i));
        if (next->type.kind != IR_REF)
            continue;
        if (!is_carried(t, next))
            return false;
        for (int j = 0; j < i; j++)
            if (array_in(t->loop, ir_operand(yield, j)) == next)
                return false;
    }
    return true;
}

bool rotates(const TimeLoop *t, const IrValue *ref)
{
    return is_carried(t, ref) && carried_refs_are_permuted(t);
}

Field *field_of(const TimeLoop *t, const IrValue *ref)
{
    for (int i = 0; i < t->fields.count; i++)
        for (int j = 0; j < t->fields.items[i]->refs.count; j++)
            if (t->fields.items[i]->refs.items[j] == ref)
                return t->fields.items[i];
    return NULL;
}

static void add_field(TimeLoop *t, IrValue *ref)
{
    Field *field = ARENA_NEW(t->arena, Field);
    *field = (Field){.number = t->fields.count, .dimension = NO_DIMENSION};
    VECTOR_PUSH(t->arena, &t->fields, field);
    const IrValueList *carried = &t->loop->regions[0]->arguments;
    if (!is_carried(t, ref))
        VECTOR_PUSH(t->arena, &field->refs, ref);
    for (int i = 0; i < carried->count && is_carried(t, ref); i++)
        if (ir_types_match(carried->items[i]->type, ref->type))
            VECTOR_PUSH(t->arena, &field->refs, carried->items[i]);
}

static IrOp *listed_window(const TimeLoop *t, const IrValue *storage, IrFlags kind)
{
    for (int i = 0; i < t->windows.count; i++)
        if (storage == ir_result(t->windows.items[i]) && t->windows.items[i]->flags & kind)
            return t->windows.items[i];
    return NULL;
}

IrOp *window_behind(const TimeLoop *t, const Access *access)
{
    return listed_window(t, storage_root(access->location.base), IR_FLAG(CONTRACTED));
}

static void add_written_arrays(TimeLoop *t, const Phase *phase, PointerMap *window_users)
{
    for (int i = 0; i < phase->effects.accesses.count; i++) {
        const Access *access = &phase->effects.accesses.items[i];
        const IrOp *window = window_behind(t, access);
        IrValue *ref = accessed_array(t, access);
        if (window) {
            if ((pointer_map_get(window_users, window) ?: phase) != phase)
                exclude(t, phase->ops.items[0], "shares a window with another statement");
            pointer_map_put(t->arena, window_users, window, (void *)phase);
        } else if (access->is_write && !field_of(t, ref)) {
            if (ref && (is_steady(t, ref) || rotates(t, ref) || listed_window(t, ref, IR_FLAG(SLICE))))
                add_field(t, ref);
            else
                exclude(t, phase->ops.items[0],
                        "writes a scalar in memory, or an array that changes from step to step");
        }
        if (access->is_write && access->location.with_owned && field_of(t, ref))
            field_of(t, ref)->with_owned = true;
    }
}

/* Aliases are decided for one trip of a loop, but what is carried has another name in the next. */
static bool may_overlap(const TimeLoop *t, Location location, Location written)
{
    return may_alias(location, written) ||
           (is_carried(t, written.base) && is_carried(t, array_in(t->loop, storage_root(location.base))));
}

/* The test compares the ends of two arrays. What their elements own lies elsewhere. */
static bool has_known_ends(const TimeLoop *t, Location location)
{
    IrValue *ref = array_in(t->loop, location.base);
    return !location.with_owned && !is_assumed_size(ref) && (is_steady(t, ref) || rotates(t, ref));
}

static void keep_apart(TimeLoop *t, IrValue *first, IrValue *second)
{
    for (int i = 0; i < t->must_be_apart.count; i++) {
        RefPair pair = t->must_be_apart.items[i];
        if ((pair.first == first && pair.second == second) || (pair.first == second && pair.second == first))
            return;
    }
    VECTOR_PUSH(t->arena, &t->must_be_apart, (RefPair){first, second});
}

static void separate_from(TimeLoop *t, const Phase *phase, IrValue *written, bool with_owned)
{
    Location whole = {.base = written, .size = UNKNOWN_SIZE, .with_owned = with_owned};
    if (hidden_may_reach(&phase->effects, whole, false))
        exclude(t, phase->ops.items[0], "calls a procedure that may read what the loop writes");
    for (int i = 0; i < phase->effects.accesses.count; i++) {
        const Access *access = &phase->effects.accesses.items[i];
        IrValue *ref = accessed_array(t, access);
        if (ref == written || window_behind(t, access) || !may_overlap(t, access->location, whole))
            continue;
        if (ref && has_known_ends(t, access->location) && has_known_ends(t, whole) &&
            storage_root(ref) != storage_root(written))
            keep_apart(t, ref, written);
        else
            exclude(t, phase->ops.items[0], "may reach an array that the loop writes, under another name");
    }
}

void find_fields(TimeLoop *t)
{
    PointerMap window_users = {0};
    for (int i = 0; i < t->phases.count; i++)
        add_written_arrays(t, t->phases.items[i], &window_users);
    for (int f = 0; f < t->fields.count; f++) {
        const IrValueList *refs = &t->fields.items[f]->refs;
        for (int r = 0; r < refs->count; r++) {
            for (int i = 0; i < t->phases.count; i++)
                separate_from(t, t->phases.items[i], refs->items[r], t->fields.items[f]->with_owned);
            for (int other = 0; other < r; other++)
                keep_apart(t, refs->items[other], refs->items[r]);
        }
    }
}
