/* Evaluates integer arithmetic and conditions, and runs through the iterations of one access. */
#include "ir/passes/copy/plan/trial.h"

#include "ir/fold.h"

enum { MOST_OPS_EVALUATED = 2000, INDICES_AT_EACH_END = 8, MOST_ITERATIONS = 512 };

/* NULL unless the value is plain arithmetic on integers. */
static const IrOp *computation_of(const IrValue *value)
{
    const IrOp *op = value->kind == VALUE_RESULT ? value->op : NULL;
    if (!op || op->opcode > OP_CONVERT || op->opcode == OP_POW || (op->opcode >= OP_SHL && op->opcode <= OP_ASHR))
        return NULL;
    bool is_plain = !(op->flags & (IR_FLAG(WRAPS) | IR_FLAG(UNSIGNED)));
    return is_plain && ir_is_integer(value->type) && ir_is_integer(ir_operand(op, 0)->type) ? op : NULL;
}

static void add_within_budget(const Statement *statement, IrValueList *unknowns, IrValue *value, int *budget)
{
    const IrOp *op = computation_of(value);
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

/* ---- Values */

static __int128 apply(IrOpcode opcode, const int64_t *operands)
{
    __int128 left = operands[0], right = operands[1];
    switch (opcode) {
    case OP_ADD:
        return left + right;
    case OP_SUB:
        return left - right;
    case OP_MUL:
        return left * right;
    case OP_DIV:
        return left / right;
    case OP_REM:
        return left % right;
    case OP_MODULO:
        return (left % right + right) % right;
    case OP_NEG:
        return -left;
    case OP_ABS:
        return left < 0 ? -left : left;
    case OP_MIN:
        return left < right ? left : right;
    case OP_MAX:
        return left > right ? left : right;
    case OP_AND:
        return left & right;
    case OP_OR:
        return left | right;
    case OP_XOR:
        return left ^ right;
    case OP_SELECT:
        return left ? right : operands[2];
    case OP_CONVERT:
        return left;
    default:
        return comparison_holds(opcode, operands[0], operands[1]);
    }
}

static bool evaluate(const Trial *trial, const IrValue *value, int64_t *number, int *budget)
{
    if (value->kind == VALUE_INTEGER) {
        *number = value->integer;
        return true;
    }
    const IrOp *op = computation_of(value);
    if (!op) {
        int i = trial->bindings.count - 1;
        while (i >= 0 && trial->bindings.items[i].value != value)
            i--;
        *number = i >= 0 ? trial->bindings.items[i].number : 0;
        return i >= 0;
    }
    int64_t operands[3] = {0};
    for (int i = 0; i < op->operands.count; i++)
        if (--*budget < 0 || !evaluate(trial, ir_operand(op, i), &operands[i], budget))
            return false;
    bool divides_by_zero = ir_has_trait(op, IR_MAY_TRAP) && operands[1] == 0;
    return !divides_by_zero && !__builtin_add_overflow(apply(op->opcode, operands), 0, number);
}

bool trial_value(const Trial *trial, const IrValue *value, int64_t *number)
{
    int budget = MOST_OPS_EVALUATED;
    return evaluate(trial, value, number, &budget);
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
