/* Gives the unknowns their values, and runs through the iterations of one access. */
#include "ir/passes/copy/plan/trial.h"

#include "ir/fold.h"

enum { MOST_OPS_EVALUATED = 2000, INDICES_AT_EACH_END = 8, MOST_ITERATIONS = 512 };

static void add_within_budget(const Statement *statement, IrValueList *unknowns, IrValue *value, int *budget)
{
    const IrOp *op = integer_computation(value);
    for (int i = 0; op && i < op->operands.count && --*budget >= 0; i++)
        add_within_budget(statement, unknowns, ir_operand(op, i), budget);
    if (op || ir_is_constant(value) || !is_invariant(statement, value))
        return;
    for (int i = 0; i < unknowns->count; i++)
        if (unknowns->items[i] == value)
            return;
    VECTOR_PUSH(statement->arena, unknowns, value);
}

void add_unknowns(const Statement *statement, IrValueList *unknowns, IrValue *value)
{
    int budget = MOST_OPS_EVALUATED;
    add_within_budget(statement, unknowns, value, &budget);
}

static bool find_binding(const IrValue *unknown, void *context, int64_t *number)
{
    const Trial *trial = context;
    int i = trial->bindings.count - 1;
    while (i >= 0 && trial->bindings.items[i].value != unknown)
        i--;
    *number = i >= 0 ? trial->bindings.items[i].number : 0;
    return i >= 0;
}

bool trial_value(const Trial *trial, const IrValue *value, int64_t *number)
{
    return evaluate_integer(value, find_binding, (void *)trial, number);
}

/* ---- Iterations */

typedef struct {
    Trial *trial;
    const Access *access;
    IrValue *const *extents;
    const Level *innermost;
    int iterations_left;
} Sweep;

/* A section must be in bounds whatever its mask, so a condition that depends on data counts as met. */
static bool may_run(const Trial *trial, const IrOp *op)
{
    for (; op->region != trial->statement->merge->region; op = ir_parent(op)) {
        const IrOp *parent = ir_parent(op);
        int64_t condition;
        if (parent->opcode == OP_IF && trial_value(trial, ir_operand(parent, 0), &condition) &&
            op->region != parent->regions[!condition])
            return false;
    }
    return true;
}

static bool strays_now(const Sweep *sweep)
{
    for (int d = 0; d < sweep->access->ref->type.rank; d++) {
        int64_t position, extent;
        if (!trial_value(sweep->trial, sweep->access->positions[d].value, &position))
            continue;
        if (position < 0 ||
            (sweep->extents[d] && trial_value(sweep->trial, sweep->extents[d], &extent) && position >= extent))
            return may_run(sweep->trial, sweep->access->op);
    }
    return false;
}

static bool strays_from_depth(Sweep *sweep, int depth)
{
    const Level *level = sweep->innermost;
    if (depth == level_count(level)) {
        sweep->iterations_left--;
        return strays_now(sweep);
    }
    while (level->depth > depth)
        level = level->parent;
    Trial *trial = sweep->trial;
    int64_t extent;
    if (!trial_value(trial, level->extent, &extent))
        return false;
    bool strays = false;
    for (int64_t index = 0; index < extent && !strays && sweep->iterations_left > 0; index++) {
        if (index == INDICES_AT_EACH_END && index < extent - INDICES_AT_EACH_END)
            index = extent - INDICES_AT_EACH_END;
        VECTOR_PUSH(trial->statement->arena, &trial->bindings, (Binding){level->index, index});
        strays = strays_from_depth(sweep, depth + 1);
        trial->bindings.count--;
    }
    return strays;
}

bool strays_in_trial(Trial *trial, const Access *access, IrValue *const *extents)
{
    Sweep sweep = {trial, access, extents, level_of(trial->statement, access->op), MOST_ITERATIONS};
    return strays_from_depth(&sweep, 0);
}

bool depends_on_data(Trial *trial, const Access *access)
{
    int count = trial->bindings.count;
    for (const Level *level = level_of(trial->statement, access->op); level; level = level->parent)
        VECTOR_PUSH(trial->statement->arena, &trial->bindings, (Binding){level->index, 0});
    bool is_open = false;
    int64_t position;
    for (int d = 0; d < access->ref->type.rank; d++)
        is_open |= !trial_value(trial, access->positions[d].value, &position);
    trial->bindings.count = count;
    return is_open;
}
