/* reuse-allocations: when a new allocation is filled and then replaces an old one, as a function's result replaces the
 * variable that it is assigned to, the old storage serves if it has the shape. Copy analysis then sees `u = f(u)` as
 * one statement on one array. It applies where that statement reads the old array only near the element that it writes.
 * Preserves: values and bounds. */
#include "ir/analysis/definition.h"
#include "ir/analysis/positions.h"
#include "ir/rewrite/simplify/simplify.h"
#include "ir/rewrite/uses.h"

#include <stdlib.h>

enum { FURTHEST_NEIGHBOUR = 8, FURTHEST_DEALLOCATION = 200 };

typedef struct {
    Arena *arena;
    IrOp *allocation, *deallocation;
    IrValue *old;
    IrShape shape;
    Definition *statement; /* the first to write the allocation */
    bool needs_same_bounds;
} Replacement;

static bool find_statement(Replacement *r)
{
    IrOp *store = NULL;
    IR_EACH_USE (use, ir_result(r->allocation))
        if (use->user->opcode == OP_ARRAY_MERGE_STORE && use->user->region == r->allocation->region &&
            (!store || ir_op_precedes(use->user, store)))
            store = use->user;
    r->statement = store ? match_definition(r->arena, store) : NULL;
    if (!r->statement)
        return false;
    IR_EACH_USE (use, ir_result(r->allocation))
        if (use->user != ir_operand(store, 0)->op && comes_before(use->user, store))
            return false;
    return ir_operand(store, 0)->op->region == store->region;
}

/* A read's distance from the element written, were the old array's lower bounds those of the new. */
static bool neighbour_distance(Replacement *r, const IrOp *fetch, int dimension, int64_t *distance)
{
    const Definition *statement = r->statement;
    if (statement->index[dimension] == NO_INDEX || statement->origin[dimension].count)
        return false;
    const IrValue *index = ir_loop_index(statement->loop, statement->index[dimension]);
    Track track = track_of(linear_form(ir_operand(fetch, 1 + dimension)), index, statement->loop);
    if (track.stray_count || track.slope != 1)
        return false;
    LinearForm rest = track.rest;
    *distance = rest.constant;
    if (rest.count) {
        const IrOp *lower = ir_defined_by(rest.terms[0].value, OP_REF_LOWER);
        if (rest.count > 1 || !lower || ir_operand(lower, 0) != r->old || lower->immediate != dimension ||
            rest.terms[0].coefficient != -1 || r->shape.lowers[dimension]->kind != VALUE_INTEGER)
            return false;
        *distance -= r->shape.lowers[dimension]->integer;
        r->needs_same_bounds = true;
    }
    return llabs(*distance) <= FURTHEST_NEIGHBOUR;
}

/* The position that CSHIFT reads for a short constant shift: the index plus that shift modulo the extent, wrapped. */
static bool is_periodic_neighbour(const Replacement *r, const IrOp *fetch, int dimension)
{
    const IrOp *wrap = ir_defined_by(ir_operand(fetch, 1 + dimension), OP_SELECT);
    const IrOp *sum = wrap ? ir_defined_by(ir_operand(wrap, 1), OP_ADD) : NULL;
    const IrOp *shift = sum ? ir_defined_by(ir_operand(sum, 1), OP_MODULO) : NULL;
    int index = r->statement->index[dimension];
    return shift && index != NO_INDEX && ir_operand(sum, 0) == ir_loop_index(r->statement->loop, index) &&
           ir_operand(shift, 0)->kind == VALUE_INTEGER && llabs(ir_operand(shift, 0)->integer) <= FURTHEST_NEIGHBOUR;
}

static bool reads_only_neighbours(Replacement *r)
{
    Effects effects = definition_effects(r->arena, r->statement);
    for (int i = 0; i < effects.accesses.count; i++) {
        const Access *access = &effects.accesses.items[i];
        if (!may_alias(access->location, whole_location(r->old)))
            continue;
        if (access->op->opcode != OP_ARRAY_FETCH || access->ref != r->old)
            return false;
        int64_t distance;
        for (int d = 0; d < r->shape.rank; d++)
            if (!is_periodic_neighbour(r, access->op, d) && !neighbour_distance(r, access->op, d, &distance))
                return false;
    }
    return !effects.hidden.count && !effects_are_observable(&effects);
}

static bool is_of_allocatable(IrValue *ref)
{
    Origins origins = storage_origins(ref);
    for (int i = 0; i < origins.count; i++) {
        const IrValue *root = origins.roots[i];
        bool is_made = ir_defined_by(root, OP_ALLOCATE) || ir_defined_by(root, OP_FIT);
        if (is_made ? root->op->flags & IR_FLAG(SEALED)
                    : !ir_defined_by(root, OP_DESCRIPTOR_LOAD) || !(root->op->flags & IR_FLAG(ALLOCATABLE)))
            return false;
    }
    return !origins.is_unknown && origins.count > 0 && storage_root(ref) == ref;
}

static bool can_serve(Replacement *r, IrOp *deallocation)
{
    r->deallocation = deallocation;
    r->old = ir_operand(deallocation, 0);
    r->needs_same_bounds = false;
    IrType type = ir_result(r->allocation)->type;
    Effects afterwards = effects_between(r->arena, r->statement->store, deallocation);
    Location old = whole_location(r->old);
    return r->old != ir_result(r->allocation) && is_of_allocatable(r->old) && r->old->type.rank == type.rank &&
           r->old->type.element_size == type.element_size && !afterwards.jumps && !afterwards.moves_ownership &&
           !effects_may_read(&afterwards, old) && !effects_may_write(&afterwards, old) && reads_only_neighbours(r) &&
           raise_above(r->old, r->statement->loop, false);
}

/* It does if the new allocation takes the old one's place in its descriptor, or is made of its elements. */
static bool holds_same_type(const Replacement *r)
{
    const IrOp *load = ir_defined_by(r->old, OP_DESCRIPTOR_LOAD);
    IR_EACH_USE (use, ir_result(r->allocation))
        if (load && use->user->opcode == OP_DESCRIPTOR_STORE && ir_operand(use->user, 1) == ir_operand(load, 0))
            return true;
    IR_EACH_NESTED_OP (fetch, r->statement->loop->regions[0])
        if (fetch->opcode == OP_ARRAY_FETCH && array_value_ref(ir_operand(fetch, 0)) == r->old &&
            ir_types_match(ir_result(fetch)->type, r->statement->value->type))
            return true;
    return false;
}

static void assume_same_bounds(Replacement *r, const IrMapping *mapping)
{
    IR_EACH_NESTED_OP (fetch, r->statement->loop->regions[0]) {
        if (fetch->opcode != OP_ARRAY_FETCH || array_value_ref(ir_operand(fetch, 0)) != r->old)
            continue;
        IrOp *copy = ir_mapped(mapping, ir_result(fetch))->op;
        IrBuilder b = ir_builder_before(copy);
        for (int d = 0; d < r->shape.rank; d++) {
            int64_t distance = 0;
            if (is_periodic_neighbour(r, fetch, d))
                continue;
            neighbour_distance(r, fetch, d, &distance);
            IrValue *index = ir_mapped(mapping, ir_loop_index(r->statement->loop, r->statement->index[d]));
            ir_set_operand(copy, 1 + d, ir_add_constant(&b, index, distance));
        }
    }
}

static IrValue *run_in_old_storage(IrBuilder *b, Replacement *r)
{
    IrFlags flags = r->allocation->flags | (may_be_target(r->old) ? IR_FLAG(TARGET) : 0);
    IrValue *storage = ir_fit(b, r->old, &r->shape, flags, storage_name(r->old) ?: r->allocation->name);
    IrMapping mapping = {.arena = r->arena};
    ir_map(&mapping, ir_result(r->allocation), storage);
    ir_clone_op(b, ir_operand(r->statement->store, 0)->op, &mapping);
    ir_clone_op(b, r->statement->loop, &mapping);
    ir_clone_op(b, r->statement->store, &mapping);
    assume_same_bounds(r, &mapping);
    ir_build(b, OP_RELEASE, IR_VALUES(r->old, storage));
    return ir_rebound(b, storage, r->shape.lowers);
}

/* Subscripts of the old array mean the expected positions only if it has the expected bounds; if not, all stays as it
 * was. With no such doubt the condition is true, and simplify removes the other way. */
static void reuse(Replacement *r)
{
    const Definition *statement = r->statement;
    raise_above(r->old, statement->loop, true);
    IrBuilder b = ir_builder_before(statement->loop);
    IrValue *is_expected = ir_bool(&b, true);
    for (int d = 0; d < r->shape.rank && r->needs_same_bounds; d++)
        is_expected =
            ir_binary(&b, OP_AND, is_expected, ir_binary(&b, OP_EQ, ir_ref_lower(&b, r->old, d), r->shape.lowers[d]));
    IrOp *branch = ir_begin_if(&b, is_expected);
    ir_else(&b, branch, IR_VALUES(run_in_old_storage(&b, r)));
    IrOp *original[] = {r->allocation, ir_operand(statement->store, 0)->op, statement->loop, statement->store,
                        r->deallocation};
    for (int i = 0; i < COUNT_OF(original); i++)
        ir_move_op(original[i], b.region, NULL);
    statement->loop->flags |= IR_FLAG(COLD);
    ir_end(&b, branch, IR_VALUES(ir_result(r->allocation)));
    IR_EACH_USE (use, ir_result(r->allocation))
        if (!ir_op_contains(branch, use->user))
            ir_set_operand(use->user, ir_use_index(use), ir_result(branch));
}

static bool reuse_for(Arena *arena, IrOp *allocation)
{
    Replacement r = {.arena = arena, .allocation = allocation, .shape = ir_requested_shape(allocation)};
    if (allocation->flags & (IR_FLAG(MAY_FAIL) | IR_FLAG(SEALED)) || !find_statement(&r) ||
        r.statement->loop->next != r.statement->store)
        return false;
    IrOp *op = r.statement->store;
    for (int distance = 0; op && distance < FURTHEST_DEALLOCATION; distance++, op = op->next) {
        if (op->opcode == OP_DEALLOCATE && can_serve(&r, op) && holds_same_type(&r)) {
            reuse(&r);
            return true;
        }
    }
    return false;
}

bool reuse_allocations(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)options;
    IrOpList ops = ir_collect_ops(scratch, function->body);
    bool changed = false;
    for (int i = 0; i < ops.count; i++)
        if (ops.items[i]->opcode == OP_ALLOCATE)
            changed |= reuse_for(scratch, ops.items[i]);
    return changed;
}
