/* Finds the parts of an array statement, and orders its loops. */
#include "ir/passes/copy/plan/statement.h"

#include "ir/analysis/positions.h"
#include "ir/flow.h"
#include "support/diagnostics.h"

bool is_update(const IrOp *op)
{
    return op->opcode == OP_ARRAY_UPDATE || op->opcode == OP_ARRAY_MODIFY;
}

bool is_chain_op(const IrOp *op)
{
    for (int i = 0; i < op->results.count; i++)
        if (op->results.items[i]->type.kind == IR_ARRAY)
            return op->opcode != OP_ARRAY_LOAD;
    return false;
}

IrValue *chain_input(IrValue *array)
{
    IrOp *op = array->op;
    if (is_update(op))
        return ir_operand(op, 0);
    if (op->opcode == OP_ARRAY_LOOP)
        return ir_loop_initial(op, array->index);
    IrValue *input = ir_operand(op->regions[region_ends_in_jump(op->regions[0])]->last, array->index);
    while (input->kind == VALUE_RESULT && ir_is_defined_inside(input, op) && is_chain_op(input->op))
        input = chain_input(input);
    return input;
}

IrOp *first_chain_op(IrOp *merge)
{
    IrOp *first = merge;
    for (IrValue *array = ir_operand(merge, 1); array->kind == VALUE_RESULT && is_chain_op(array->op);
         array = chain_input(array)) {
        if (array->op->region != merge->region)
            internal_error("an array statement's updates are in another region than its merge store");
        first = array->op;
    }
    return first;
}

bool is_invariant(const Statement *statement, const IrValue *value)
{
    return ir_is_available_at(value, statement->first);
}

const Level *level_at(const Statement *statement, const IrOp *loop, int place)
{
    const Level *outermost = pointer_map_get(&statement->outermost_levels, loop);
    return outermost + place;
}

const Level *level_of(const Statement *statement, const IrOp *op)
{
    for (; op->region != statement->merge->region; op = ir_parent(op))
        if (pointer_map_get(&statement->outermost_levels, ir_parent(op)))
            return level_at(statement, ir_parent(op), ir_loop_index_count(ir_parent(op)) - 1);
    return NULL;
}

const Level *common_level(const Level *first, const Level *second)
{
    while (first != second) {
        if (level_count(first) > level_count(second))
            first = first->parent;
        else
            second = second->parent;
    }
    return first;
}

bool level_contains(const Level *level, const Level *inner)
{
    return common_level(level, inner) == level;
}

IrOp *element_op(const Access *access)
{
    if (!access->ref || access->ref->type.rank == 0 || access->positions->user->opcode != OP_ELEMENT)
        return NULL;
    return access->positions->user;
}

/* What happens there is part of the update. */
static bool is_inside_modify(const IrOp *op)
{
    return ir_enclosing(op, OP_ARRAY_MODIFY);
}

bool has_side_effects(const Effects *effects)
{
    for (int i = 0; i < effects->accesses.count; i++) {
        const Access *access = &effects->accesses.items[i];
        if (access->is_write && !is_update(access->op) && !is_inside_modify(access->op))
            return true;
    }
    return writes_hidden(effects) || effects->does_io || effects->jumps;
}

/* ---- The order of the loops */

/* The first dimension of the target along which an index moves the loop's first update. */
static int dimension_moved(const IrOp *loop, const IrValue *index)
{
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if (!is_update(op))
            continue;
        for (int d = 0; d < ir_operand(op, 0)->type.rank; d++)
            if (depends_on(ir_operand(op, 1 + d), index, true))
                return d;
        break;
    }
    return IR_MAX_RANK;
}

/* The index that moves the update least goes innermost; ties and ordered loops keep the first index innermost. */
static void add_levels(Statement *statement, IrOp *loop)
{
    int rank = ir_loop_index_count(loop);
    if (rank == 0)
        return;
    Level *levels = ARENA_ARRAY(statement->arena, Level, rank);
    int *moved = ARENA_ARRAY(statement->arena, int, rank);
    for (int d = 0; d < rank; d++) {
        moved[d] = rank == 1 || loop->flags & IR_FLAG(ORDERED) ? 0 : dimension_moved(loop, ir_loop_index(loop, d));
        int place = d;
        for (; place > 0 && moved[levels[place - 1].dimension] <= moved[d]; place--)
            levels[place] = levels[place - 1];
        levels[place] = (Level){loop, ir_loop_index(loop, d), ir_operand(loop, d), .dimension = d};
    }
    const Level *parent = level_of(statement, loop);
    for (Level *level = levels; level < levels + rank; parent = level++) {
        level->parent = parent;
        level->depth = level_count(parent);
        level->number = statement->levels.count;
        VECTOR_PUSH(statement->arena, &statement->levels, level);
    }
    pointer_map_put(statement->arena, &statement->outermost_levels, loop, levels);
}

/* ---- The statement */

static bool only_copies_bytes(const IrOp *modify)
{
    IR_EACH_OP (op, modify->regions[0])
        if (!ir_has_trait(op, IR_PURE | IR_TERMINATOR) && op->opcode != OP_COPY && op->opcode != OP_FILL)
            return false;
    return true;
}

static void survey_op(Statement *statement, IrOp *op)
{
    statement->op_count++;
    if (is_chain_op(op)) {
        statement->has_modify |= op->opcode == OP_ARRAY_MODIFY;
        statement->modifies_deeply |= op->opcode == OP_ARRAY_MODIFY && !only_copies_bytes(op);
        statement->carries_scalars |= op->results.count > 1;
        if (op->opcode == OP_ARRAY_LOOP)
            add_levels(statement, op);
    }
    for (int r = 0; r < ir_op_table[op->opcode].region_count; r++)
        IR_EACH_OP (inner, op->regions[r])
            survey_op(statement, inner);
}

static void sort_effects(Statement *statement)
{
    const Effects *effects = &statement->effects;
    for (int i = 0; i < effects->accesses.count; i++) {
        const Access *access = &effects->accesses.items[i];
        if (is_inside_modify(access->op))
            continue;
        if (!access->is_write)
            VECTOR_PUSH(statement->arena, &statement->reads, access);
        else if (is_update(access->op))
            VECTOR_PUSH(statement->arena, &statement->writes, access);
    }
    for (int i = 0; i < effects->hidden.count; i++)
        if (!is_inside_modify(effects->hidden.items[i]))
            VECTOR_PUSH(statement->arena, &statement->hidden_calls, effects->hidden.items[i]);
    statement->has_side_effects = has_side_effects(effects);
}

IrValue *existing_extent(const Statement *statement, IrValue *ref, int dimension)
{
    IR_EACH_USE (use, ref)
        if (use->user->opcode == OP_REF_EXTENT && use->user->immediate == dimension &&
            is_invariant(statement, ir_result(use->user)))
            return ir_result(use->user);
    return NULL;
}

/* The release that ends a reallocation for this statement. The target may also be an earlier statement's fit. */
static IrOp *find_release(const Statement *statement)
{
    const IrOp *fit = ir_defined_by(statement->target, OP_FIT);
    if (!fit || fit->region != statement->merge->region)
        return NULL;
    IR_EACH_USE (use, statement->target) {
        IrOp *user = use->user;
        if (user->opcode == OP_RELEASE && ir_operand(user, 0) == ir_operand(fit, 0) && user->region == fit->region &&
            ir_op_precedes(statement->merge, user))
            return user;
    }
    return NULL;
}

static void find_old_extents(Statement *statement, IrValue *old)
{
    IrBuilder b = ir_builder_before(statement->first);
    for (int d = 0; d < old->type.rank; d++) {
        IrValue *extent = existing_extent(statement, old, d);
        statement->old_extents[d] = extent ? extent : ir_ref_extent(&b, old, d);
    }
}

Statement *statement_new(Arena *arena, IrOp *merge)
{
    Statement *statement = ARENA_NEW(arena, Statement);
    *statement =
        (Statement){arena, first_chain_op(merge), merge, .target = ir_operand(merge, 2), .effects = {.arena = arena}};
    for (IrOp *op = statement->first; op != merge; op = op->next) {
        survey_op(statement, op);
        effects_add(&statement->effects, op);
        for (int i = 0; i < op->results.count; i++)
            statement->values_escape |= ir_is_used_after(op->results.items[i], merge);
    }
    sort_effects(statement);
    statement->release = find_release(statement);
    if (statement->release)
        find_old_extents(statement, ir_operand(statement->target->op, 0));
    return statement;
}
