/* WHERE (F2018 10.2.3), and the blocks that WHERE and FORALL control.
 * Each statement is an assignment of its own. A mask that controls several is stored first, since they may change what
 * it reads; a stored mask is false wherever its branch was not reached. */
#include "frontend/irgen/stmt/array/statement.h"
#include "frontend/irgen/stmt/statements.h"

enum { MOST_PENDING_MASKS = 8 };

/* True where `outer` is, and where this mask is not `is_negated`. */
struct ControlMask {
    const ControlMask *outer;
    const Expr *condition;
    IrValue *stored;         /* or NULL: the condition is evaluated where it is used */
    IrValue *stored_extents; /* at each point of a FORALL, for -fcheck; or NULL */
    bool is_negated;
};

typedef struct {
    Array array;
    const Array *outer, *mask;
    bool is_negated;
} Conjunction;

static Value conjunction_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const Conjunction *both = (const Conjunction *)array;
    IrValue *is_reached = both->outer ? scalar_at(g, both->outer, positions) : ir_bool(g->b, true);
    if (both->is_negated)
        return (Value){.scalar =
                           ir_binary(g->b, OP_AND, is_reached, ir_not(g->b, scalar_at(g, both->mask, positions)))};
    if (!both->outer)
        return (Value){.scalar = scalar_at(g, both->mask, positions)};
    Choice choice = begin_choice(g, is_reached, array->type);
    choose_otherwise(g, &choice, (Value){.scalar = scalar_at(g, both->mask, positions)});
    return end_choice(g, &choice, (Value){.scalar = ir_bool(g->b, false)}, NULL);
}

static IrValue *extent_address(Generator *g, IrValue *buffer, const ForallPoint *point, int dimension)
{
    return offset_by(g, ir_element(g->b, buffer, point->items), dimension * (int64_t)sizeof(int64_t));
}

static Array *stored_mask(Generator *g, const ControlMask *mask, const ForallPoint *point)
{
    Array *layer = point->count == 0 ? array_in(g, mask->stored, mask_type())
                                     : layer_of(g, mask->stored, mask_type(), mask->condition->rank, point->items);
    layer->origin = part_with_shape(mask->condition);
    for (int d = 0; mask->stored_extents && d < layer->rank; d++)
        layer->extents[d] = ir_load(g->b, extent_address(g, mask->stored_extents, point, d), ir_type(IR_I64), 0);
    return layer;
}

Array *prepare_control_mask(Generator *g, const ControlMask *mask, const ForallPoint *point)
{
    if (!mask)
        return NULL;
    Array *outer = prepare_control_mask(g, mask->outer, point);
    /* A mask that is not stored is evaluated by its assignment, but a mistake in it is on its own line. */
    const IrSource *statement = g->b->source;
    if (g->options->check_bounds || g->options->check_all)
        g->b->source = statement_source(g, mask->condition->range);
    Array *own;
    if (mask->stored)
        own = stored_mask(g, mask, point);
    else
        own = outer ? prepare_masked(g, mask->condition) : prepare_array(g, mask->condition);
    Conjunction *both = ARENA_NEW(g->arena, Conjunction);
    *both = (Conjunction){.outer = outer, .mask = own, .is_negated = mask->is_negated};
    both->array = (Array){.type = mask_type(), .rank = own->rank, .element = conjunction_element};
    both->array.is_impure = own->is_impure;
    conform(g, &both->array, outer);
    conform(g, &both->array, own);
    g->b->source = statement;
    return &both->array;
}

/* ---- Storing masks */

/* Inside a FORALL, the shape of a mask may depend on the indices. */
static IrShape largest_shape(Generator *g, const Expr *condition, const Forall *forall)
{
    Nest nest = {0};
    for (int d = 0; d < condition->rank; d++)
        nest_carry(g, &nest, ir_index(g->b, 0));
    enter_forall(g, &nest, forall);
    IrShape shape = gen_shape(g, condition);
    for (int d = 0; d < condition->rank; d++)
        nest.carried.items[d] = ir_binary(g->b, OP_MAX, nest.carried.items[d], shape.extents[d]);
    nest_close(g, &nest, 0);
    IrShape largest = {.rank = condition->rank, .element_size = ir_index(g->b, 1)};
    for (int d = 0; d < condition->rank; d++)
        largest.extents[d] = ir_is_constant(shape.extents[d]) ? shape.extents[d] : nest.carried.items[d];
    return largest;
}

static IrValue *store_indexed_mask(Generator *g, const ControlMask *mask, const Forall *forall)
{
    const Expr *condition = mask->condition;
    IrValue *buffer = buffer_for_each_point(g, forall, largest_shape(g, condition, forall), "the mask");
    Nest nest = {0};
    IrValue *loaded = begin_updates(g, &nest, buffer);
    ForallPoint point = enter_forall(g, &nest, forall);
    Assignment assignment = {.target = layer_of(g, buffer, mask_type(), condition->rank, point.items),
                             .value = prepare_control_mask(g, mask, &point)};
    if (mask->stored) { /* stored masks do not know their shape at this point */
        IrShape shape = gen_shape(g, condition);
        for (int d = 0; d < condition->rank; d++)
            assignment.target->extents[d] = shape.extents[d];
    }
    conform(g, assignment.target, assignment.value);
    update_elements(g, &nest, &assignment);
    end_updates(g, &nest, loaded, buffer);
    return buffer;
}

static IrValue *store_extents(Generator *g, const Expr *condition, const Forall *forall)
{
    IrShape extents = {.element_size = ir_index(g->b, condition->rank * (int64_t)sizeof(int64_t))};
    IrValue *buffer = buffer_for_each_point(g, forall, extents, "the check of the mask");
    Nest nest = {.is_ordered = true};
    ForallPoint point = enter_forall(g, &nest, forall);
    IrShape shape = gen_shape(g, condition);
    for (int d = 0; d < condition->rank; d++)
        ir_store(g->b, shape.extents[d], extent_address(g, buffer, &point, d));
    nest_close(g, &nest, 0);
    return buffer;
}

static IrValue *store_mask(Generator *g, const ControlMask *mask, const Forall *forall)
{
    if (forall)
        return store_indexed_mask(g, mask, forall);
    return ref_of(g, materialize(g, prepare_control_mask(g, mask, &(ForallPoint){0}), "the mask"));
}

/* What is left for the branches after the one whose mask has just been stored. Each of those tests all the masks before
 * it, so a long chain is replaced by its value. */
static const ControlMask *pending_after(Generator *g, ControlMask taken, const Forall *forall, int branch)
{
    taken.is_negated = true;
    if (branch % MOST_PENDING_MASKS == MOST_PENDING_MASKS - 1)
        taken = (ControlMask){.condition = taken.condition, .stored = store_mask(g, &taken, forall)};
    return arena_copy(g->arena, &taken, sizeof taken);
}

/* ---- Constructs */

bool is_single_assignment(const Block *block)
{
    if (block->count != 1)
        return false;
    const Stmt *stmt = block->items[0];
    if (stmt->kind == STMT_FORALL)
        return is_single_assignment(&stmt->concurrent.body);
    if (stmt->kind == STMT_WHERE)
        return stmt->choice.branches.count == 1 && is_single_assignment(&stmt->choice.branches.items[0].body);
    return true;
}

static void gen_nested_where(Generator *g, const Stmt *stmt, const Forall *forall, const ControlMask *pending)
{
    for (int i = 0; i < stmt->choice.branches.count; i++) {
        const Branch *branch = &stmt->choice.branches.items[i];
        ControlMask own = {.outer = pending, .condition = branch->condition};
        bool is_last = i == stmt->choice.branches.count - 1;
        if (!branch->condition) {
            gen_controlled_block(g, &branch->body, forall, pending);
        } else if (is_last && is_single_assignment(&branch->body) && !expr_contains(own.condition, is_impure_call)) {
            gen_controlled_block(g, &branch->body, forall, &own);
        } else {
            g->b->source = statement_source(g, i == 0 ? stmt->range : branch->range);
            own.stored = store_mask(g, &own, forall);
            if (forall && g->options->check_bounds)
                own.stored_extents = store_extents(g, own.condition, forall);
            pending = is_last ? NULL : pending_after(g, own, forall, i);
            own.outer = NULL;
            gen_controlled_block(g, &branch->body, forall, &own);
        }
    }
}

void gen_controlled_block(Generator *g, const Block *block, const Forall *forall, const ControlMask *mask)
{
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        int level = begin_cleanup_level(g);
        g->b->source = statement_source(g, stmt->range);
        if (stmt->kind == STMT_WHERE)
            gen_nested_where(g, stmt, forall, mask);
        else if (stmt->kind == STMT_FORALL)
            gen_nested_forall(g, stmt, forall);
        else if (forall)
            gen_forall_assignment(g, stmt, forall, mask);
        else
            gen_masked_assignment(g, stmt, prepare_control_mask(g, mask, &(ForallPoint){0}));
        end_cleanup_level(g, level);
    }
}

void gen_where(Generator *g, const Stmt *stmt)
{
    gen_nested_where(g, stmt, NULL, NULL);
}
