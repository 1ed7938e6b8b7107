/* Emits guards: the test, and a version of the statement for each outcome. */
#include "ir/passes/copy/emit/emit.h"
#include "ir/rewrite/sweeps.h"

/* A linear position at index zero; or, given an index, how far a step of that moves it. */
static IrValue *linear_part(Emitter *emitter, IrValue *value, const IrValue *index)
{
    IrBuilder *b = &emitter->b;
    if (is_invariant(emitter->statement, value))
        return index ? ir_index(b, 0) : ir_to_index(b, value);
    if (value->kind == VALUE_ARGUMENT)
        return ir_index(b, value == index);
    const IrOp *op = value->op;
    if (op->opcode == OP_MUL) {
        int factor = is_invariant(emitter->statement, ir_operand(op, 0)) ? 0 : 1;
        IrValue *part = linear_part(emitter, ir_operand(op, 1 - factor), index);
        return ir_mul(b, part, ir_to_index(b, ir_operand(op, factor)));
    }
    IrValue *first = linear_part(emitter, ir_operand(op, 0), index);
    if (op->operands.count == 1)
        return op->opcode == OP_NEG ? ir_unary(b, OP_NEG, first) : first;
    return ir_binary(b, op->opcode, first, linear_part(emitter, ir_operand(op, 1), index));
}

static IrValue *linear_bytes(Emitter *emitter, const Access *access, const IrValue *index)
{
    IrBuilder *b = &emitter->b;
    IrValue *bytes = ir_index(b, 0);
    for (int d = 0; d < access->ref->type.rank; d++) {
        IrValue *positions = linear_part(emitter, access->positions[d].value, index);
        bytes = ir_add(b, bytes, ir_mul(b, positions, ir_ref_stride(b, access->ref, d)));
    }
    return bytes;
}

/* A linear access has a stride for each level. Any other may touch its whole ref. */
static Sweep sweep_of(Emitter *emitter, const Access *access)
{
    IrBuilder *b = &emitter->b;
    const Statement *statement = emitter->statement;
    Location location = access->location;
    bool is_ref = location.base->type.kind == IR_REF;
    IrValue *start = ir_bitcast(b, is_ref ? ir_ref_base(b, location.base) : location.base, ir_type(IR_I64));
    Sweep sweep = {.origin = ir_add_constant(b, start, location.offset), .size = ir_index(b, location.size)};
    if (location.size == UNKNOWN_SIZE)
        sweep.size = ir_add_constant(b, ir_ref_element_size(b, location.base), -location.offset);
    if (moves_linearly(statement, access)) {
        sweep.origin = ir_add(b, sweep.origin, linear_bytes(emitter, access, NULL));
        for (const Level *level = level_of(statement, access->op); level; level = level->parent)
            add_stride(b, &sweep, linear_bytes(emitter, access, level->index), level->extent);
    } else {
        add_strides_of(b, &sweep, location.base);
    }
    return sweep;
}

static IrValue *both(IrBuilder *b, IrValue *left, IrValue *right)
{
    return ir_binary(b, OP_AND, left, right);
}

/* Bytes in the direction in which the innermost level moves. */
static IrValue *along(IrBuilder *b, const Sweep *sweep, IrValue *bytes)
{
    IrValue *is_downward = ir_binary(b, OP_LT, sweep->strides.items[0], ir_index(b, 0));
    return ir_select(b, is_downward, ir_unary(b, OP_NEG, bytes), bytes);
}

/* Does each iteration touch bytes beyond those of all before it? */
static IrValue *is_monotonic(IrBuilder *b, const Sweep *sweep)
{
    IrValue *holds = ir_bool(b, true), *covered = sweep->size;
    for (int i = 0; i < sweep->strides.count; i++) {
        IrValue *clears = ir_binary(b, OP_GE, along(b, sweep, sweep->strides.items[i]), covered);
        IrValue *is_single = ir_binary(b, OP_LE, sweep->counts.items[i], ir_index(b, 1));
        holds = both(b, holds, ir_binary(b, OP_OR, clears, is_single));
        covered = ir_add(b, covered, along(b, sweep, sweep_travel(b, sweep, i)));
    }
    return holds;
}

static IrValue *keeps_step(IrBuilder *b, const Sweep *write, const Sweep *read, GuardKind kind)
{
    IrValue *lead = along(b, write, ir_sub(b, read->origin, write->origin));
    IrValue *holds = ir_binary(b, kind == GUARD_AHEAD ? OP_GE : OP_LE, lead, ir_index(b, 0));
    holds = both(b, holds, ir_binary(b, OP_EQ, read->size, write->size));
    for (int i = 0; i < write->strides.count; i++)
        holds = both(b, holds, ir_binary(b, OP_EQ, read->strides.items[i], write->strides.items[i]));
    return holds;
}

static IrValue *test_addresses(Emitter *emitter, const Guard *guard)
{
    IrBuilder *b = &emitter->b;
    IrValue *holds = ir_bool(b, true);
    const Access *swept = NULL;
    Sweep write = {0};
    for (int i = 0; i < guard->conflicts.count; i++) {
        const Conflict *conflict = guard->conflicts.items[i];
        if (conflict->write != swept) {
            swept = conflict->write;
            write = sweep_of(emitter, swept);
            holds = guard->kind == GUARD_APART ? holds : both(b, holds, is_monotonic(b, &write));
        }
        Sweep read = sweep_of(emitter, conflict->read);
        IrValue *is_safe = are_apart(b, &write, &read);
        if (guard->kind != GUARD_APART && moves_linearly(emitter->statement, conflict->read))
            is_safe = ir_binary(b, OP_OR, is_safe, keeps_step(b, &write, &read, guard->kind));
        holds = both(b, holds, is_safe);
    }
    return holds;
}

static IrValue *test(Emitter *emitter, const Guard *guard)
{
    IrBuilder *b = &emitter->b;
    if (guard->formula)
        return formula_build_condition(b, guard->formula);
    if (guard->kind == GUARD_LONG_COLUMNS)
        return has_long_columns(emitter, guard->if_true->moves);
    if (guard->kind != GUARD_FRESH)
        return test_addresses(emitter, guard);
    IrValue *target = emitter->statement->target;
    IrValue *old_base = ir_ref_base(b, ir_operand(target->op, 0));
    return ir_binary(b, OP_NE, old_base, ir_ref_base(b, target));
}

/* The second version comes first, because only the first region of an `if` can be cold. */
void emit_guard(Emitter *emitter, const Guard *guard)
{
    IrBuilder *b = &emitter->b;
    bool was_cold = emitter->is_cold;
    bool is_unlikely =
        guard->if_false->rung == RUNG_TEMPORARY && guard->kind != GUARD_FRESH && guard->kind != GUARD_LONG_COLUMNS;
    IrValue *holds = test(emitter, guard);
    if (holds->kind == VALUE_INTEGER) {
        emit_plan(emitter, holds->integer ? guard->if_true : guard->if_false);
        return;
    }
    IrOp *branch = ir_begin_if(b, ir_not(b, holds));
    if (is_unlikely)
        branch->flags |= IR_FLAG(COLD);
    /* Between arrays that overlap in an unforeseen way, short code matters more than fast code. */
    emitter->is_cold |= is_unlikely && guard->kind != GUARD_FORMULA;
    emit_plan(emitter, guard->if_false);
    emitter->is_cold = was_cold;
    ir_else(b, branch, NULL, 0);
    emit_plan(emitter, guard->if_true);
    ir_end(b, branch, NULL, 0);
}
