/* u = u(:, order): a statement that only moves whole columns, or planes, needs room for one of them, whatever the
 * subscripts. Short columns keep their temporary, since following the moves would cost more than copying twice. */
#include "ir/passes/copy/plan/plan.h"

static bool varies_within_column(const IrValue *value, const IrOp *loop, int depth)
{
    if (!ir_is_defined_inside(value, loop))
        return false;
    if (value->kind == VALUE_ARGUMENT)
        return value != ir_loop_index(loop, ir_loop_index_count(loop) - 1);
    bool varies = depth == 0;
    for (int i = 0; i < value->op->operands.count && !varies; i++)
        varies = varies_within_column(ir_operand(value->op, i), loop, depth - 1);
    return varies;
}

static bool only_computes_and_loads(const Definition *box)
{
    IR_EACH_OP (op, box->loop->regions[0])
        if (!ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR) && (op->opcode != OP_LOAD || op->flags))
            return false;
    return true;
}

static bool reads_own_row(const Statement *statement, const Definition *box, const IrOp *element)
{
    enum { DEEPEST_POSITION = 10 };
    IrValue *read = ir_operand(element, 0);
    int rank = box->ref->type.rank;
    if (read != (statement->release ? ir_operand(box->ref->op, 0) : box->ref) || rank < 2)
        return false;
    for (int d = 0; d < rank; d++)
        if (box->index[d] != d || (d < rank - 1 && ir_operand(element, 1 + d) != ir_operand(box->update, 1 + d)))
            return false;
    return !varies_within_column(ir_last_operand(element), box->loop, DEEPEST_POSITION);
}

static const ColumnMoves *match_column_moves(const Analysis *analysis)
{
    const Statement *statement = analysis->statement;
    const Definition *box = match_definition(analysis->arena, statement->merge);
    if (!box || statement->first != box->loop || box->loop->next != statement->merge || analysis->conflicts.count != 1)
        return NULL;
    const IrOp *load = ir_defined_by(box->value, OP_LOAD);
    const IrOp *element = load ? ir_defined_by(ir_operand(load, 0), OP_ELEMENT) : NULL;
    if (!element || analysis->conflicts.items[0]->read->op != load || !only_computes_and_loads(box) ||
        !reads_own_row(statement, box, element))
        return NULL;
    return arena_copy(analysis->arena, &(ColumnMoves){box, ir_last_operand(element)}, sizeof(ColumnMoves));
}

/* IR_DYNAMIC_SIZE if only the run can tell. */
static int64_t column_bytes(const Definition *box)
{
    int64_t bytes = box->ref->type.element_size;
    for (int d = 0; d < box->ref->type.rank - 1; d++) {
        const IrValue *extent = ir_operand(box->loop, d);
        if (extent->kind != VALUE_INTEGER || __builtin_mul_overflow(bytes, extent->integer, &bytes))
            return IR_DYNAMIC_SIZE;
    }
    return bytes;
}

static Plan *instead_of_temporary(Analysis *analysis, Plan *temporary)
{
    const ColumnMoves *moves = temporary->rung == RUNG_TEMPORARY ? match_column_moves(analysis) : NULL;
    int64_t bytes = moves ? column_bytes(moves->box) : 0;
    if (bytes != IR_DYNAMIC_SIZE && bytes < SHORTEST_MOVED_COLUMN)
        return temporary;
    Plan *plan = plan_new(analysis, RUNG_SAVED_SLICE);
    plan->moves = moves;
    plan->cause = temporary->cause;
    plan->cause_order = temporary->cause_order;
    if (bytes != IR_DYNAMIC_SIZE)
        return plan;
    return plan_guarded(analysis, (Guard){GUARD_LONG_COLUMNS, .if_true = plan, .if_false = temporary});
}

Plan *plan_column_moves(Analysis *analysis, Plan *plan)
{
    const Statement *statement = analysis->statement;
    if (plan->guard && plan->guard->kind == GUARD_FRESH) {
        Guard guard = *plan->guard;
        guard.if_false = instead_of_temporary(analysis, guard.if_false);
        return guard.if_false == plan->guard->if_false ? plan : plan_guarded(analysis, guard);
    }
    bool may_be_new =
        plan->rung == RUNG_TEMPORARY && statement->release && !keeps_shape(statement, statement->target->op);
    return may_be_new ? plan : instead_of_temporary(analysis, plan);
}
