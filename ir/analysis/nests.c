/* Asks whether any dependence in a nest has a given direction: of constant distances first, and then of isl. */
#include "ir/analysis/affine.h"
#include "ir/analysis/bounds.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/pairs.h"
#include "ir/analysis/reductions.h"

#include <isl/id.h>

/* The signs are those of the later iteration minus the earlier; 0 stands for any. */
typedef struct {
    Arena *arena;
    IrOp *const *loops;
    const int *signs;
    int depth;
    bool asks_isl;
    Affine *affine;          /* made on first use */
    PointerMap instances[2]; /* access -> its set, as the earlier of a pair and as the later */
    VECTOR(isl_set *) owned;
} Question;

static isl_pw_aff *unknown(Question *q, const char *name, int number)
{
    isl_id *id = isl_id_alloc(q->affine->isl, arena_format(q->arena, "%s%d", name, number), NULL);
    return isl_pw_aff_param_on_domain_id(affine_universe(q->affine), id);
}

static isl_set *equate(Question *q, isl_set *set, IrValue *value, isl_pw_aff *other)
{
    return isl_set_intersect(set, isl_pw_aff_eq_set(affine_value(q->affine, value), other));
}

/* Relates the indices of one side of a pair to the positions that the access has there. */
static isl_set *instances_of(Question *q, const Access *access, int side)
{
    isl_set *set = pointer_map_get(&q->instances[side], access);
    if (set)
        return isl_set_copy(set);
    set = affine_universe(q->affine);
    for (int k = 0; k < q->depth; k++)
        set = equate(q, set, ir_loop_index(q->loops[k], 0), unknown(q, side ? "later" : "earlier", k));
    for (int d = 0; d < access->ref->type.rank; d++)
        set = equate(q, set, access->positions[d].value, unknown(q, "position", d));
    set = affine_forget_inside(set, q->loops[0]);
    pointer_map_put(q->arena, &q->instances[side], access, set);
    VECTOR_PUSH(q->arena, &q->owned, set);
    return isl_set_copy(set);
}

static bool isl_refutes(Question *q, const Access *earlier, const Access *later)
{
    if (!earlier->ref || earlier->ref != later->ref || ir_is_defined_inside(earlier->ref, q->loops[0]))
        return false;
    q->affine = q->affine ?: affine_new(q->arena);
    isl_set *pairs = isl_set_intersect(instances_of(q, earlier, 0), instances_of(q, later, 1));
    for (int k = 0; k < q->depth; k++)
        if (q->signs[k])
            pairs = isl_set_intersect(pairs, (q->signs[k] > 0 ? isl_pw_aff_lt_set : isl_pw_aff_gt_set)(
                                                 unknown(q, "earlier", k), unknown(q, "later", k)));
    return is_proved_empty(pairs);
}

static bool refutes(Touch earlier, Touch later, void *context)
{
    Question *q = context;
    const IrOp *innermost = q->loops[q->depth - 1];
    if (!ir_op_contains(innermost, earlier.access->op) || !ir_op_contains(innermost, later.access->op))
        return false;
    bool is_settled = true;
    for (int k = 0; k < q->depth; k++) {
        Stage level = {.op = q->loops[0], .index = ir_loop_index(q->loops[k], 0)};
        int64_t steps = 0;
        bool is_known =
            q->signs[k] && find_steps((Touch){&level, earlier.access}, (Touch){&level, later.access}, &steps);
        if (is_known && (q->signs[k] > 0 ? steps <= 0 : steps >= 0))
            return true;
        is_settled &= is_known || !q->signs[k];
    }
    return q->asks_isl && !is_settled && isl_refutes(q, earlier.access, later.access);
}

static bool lacks_direction(const Stage *outer, Question q)
{
    q.arena = outer->effects.arena;
    bool lacks = !outer->effects.jumps && !writes_hidden(&outer->effects) && each_pair(outer, outer, refutes, &q);
    for (int i = 0; i < q.owned.count; i++)
        isl_set_free(q.owned.items[i]);
    if (q.affine)
        affine_free(q.affine);
    return lacks;
}

/* Each pair comes both ways round, so one sign is enough. */
static bool carries_nothing(const Stage *stage, bool asks_isl)
{
    return lacks_direction(stage,
                           (Question){.loops = &stage->op, .signs = (int[]){1}, .depth = 1, .asks_isl = asks_isl});
}

bool is_independent(Arena *scratch, IrOp *loop)
{
    if (loop->flags & IR_FLAG(INDEPENDENT))
        return true;
    Stage stage = stage_of(scratch, loop);
    return carries_nothing(&stage, false);
}

typedef struct {
    void (*visit)(const IrOp *, const IrOp *, void *);
    void *context;
} OpPairVisitor;

static bool visit_if_carried(Touch earlier, Touch later, void *context)
{
    const OpPairVisitor *visitor = context;
    if (!are_in_step(earlier, later, NULL))
        visitor->visit(earlier.access->op, later.access->op, visitor->context);
    return true;
}

bool each_carried_pair(const Stage *loop, void (*visit)(const IrOp *, const IrOp *, void *), void *context)
{
    Stage named = {loop->op, loop->index, {.arena = loop->effects.arena, .accesses = loop->effects.accesses}};
    return loop->op->flags & IR_FLAG(INDEPENDENT) ||
           each_pair(&named, &named, visit_if_carried, &(OpPairVisitor){visit, context});
}

bool are_inner_loops_independent(Arena *scratch, IrOp *const *loops, int depth)
{
    assert(depth > 1 && depth <= 1 + IR_MAX_RANK);
    Stage stage = stage_of(scratch, loops[0]);
    for (int k = 1; k < depth; k++) {
        int signs[1 + IR_MAX_RANK] = {0};
        signs[k] = 1;
        if (!lacks_direction(&stage, (Question){.loops = loops, .signs = signs, .depth = depth}))
            return false;
    }
    return true;
}

bool are_permutable(Arena *scratch, IrOp *outer, IrOp *inner)
{
    assert(ir_parent(inner) == outer);
    Stage stage = stage_of(scratch, outer);
    return lacks_direction(
        &stage, (Question){.loops = (IrOp *[]){outer, inner}, .signs = (int[]){1, -1}, .depth = 2, .asks_isl = true});
}

/* Each trip of a window's stage has a row of its own in the ring. */
static bool is_ring_of_stage(const IrValue *ref, const IrOp *loop)
{
    const IrOp *blocks = ir_parent(loop);
    return blocks && blocks->flags == IR_FLAG(SLIDING) && ir_defined_by(ref, OP_BUFFER_ALLOC) &&
           ref->op->flags & IR_FLAG(CONTRACTED) && ref->op->region == blocks->region;
}

static bool stay_apart_unmasked(Touch first, Touch second, void *unmasked)
{
    const IrValue *ref = first.access->ref;
    return (!ir_op_contains(unmasked, first.access->op) && !ir_op_contains(unmasked, second.access->op)) ||
           (ref && ref == second.access->ref && is_ring_of_stage(ref, first.stage->op)) ||
           are_in_step(first, second, NULL);
}

bool is_independent_unmasked(Arena *scratch, const IrOp *op)
{
    for (IrOp *loop = ir_parent(op); loop; loop = ir_parent(loop)) {
        /* Chunks were set apart by their subscripts alone. */
        if (loop->opcode != OP_DO || !(loop->flags & IR_FLAG(INDEPENDENT)) || loop->flags & IR_FLAG(CHUNKS))
            continue;
        Stage stage = stage_of(scratch, loop);
        if (!each_pair(&stage, &stage, stay_apart_unmasked, (void *)op))
            return false;
    }
    return true;
}

/* Follows a write up through components to an `element` of an array from outside the loop, or as far as it can. */
static IrValue *holder_of(const Access *write, const IrOp *loop)
{
    IrValue *place = write->location.base;
    int64_t size = write->ref || write->location.offset ? UNKNOWN_SIZE : write->location.size; /* from `place` on */
    for (; ir_is_defined_inside(place, loop) && place->kind == VALUE_RESULT; place = ir_operand(place->op, 0)) {
        const IrOp *op = place->op;
        if (op->opcode == OP_ELEMENT && !ir_is_defined_inside(ir_operand(op, 0), loop))
            return size >= 0 && size <= ir_operand(op, 0)->type.element_size ? place : NULL;
        if (op->opcode == OP_OFFSET && size >= 0 && ir_operand(op, 1)->kind == VALUE_INTEGER &&
            ir_operand(op, 1)->integer >= 0)
            size += ir_operand(op, 1)->integer;
        else if (op->opcode == OP_DESCRIPTOR_LOAD && op->flags & IR_FLAG(ALLOCATABLE))
            size = ir_access_size(op);
        else if (op->opcode == OP_FIT || storage_root(place) != place)
            size = op->opcode == OP_ARRAY_REF && place->type.contiguous ? ir_requested_bytes(op) : UNKNOWN_SIZE;
        else
            break;
    }
    return place;
}

/* It is new in each iteration, or stands for the element of an array_modify, which counts as a write already. */
static bool needs_no_proof(const IrValue *holder, const IrOp *loop)
{
    if (!ir_is_defined_inside(holder, loop))
        return holder->kind == VALUE_NULL;
    if (holder->kind == VALUE_ARGUMENT)
        return holder->region->parent->opcode == OP_ARRAY_MODIFY && holder->index == 0;
    return holder->op->opcode == OP_LOCAL || holder->op->opcode == OP_BUFFER_ALLOC || holder->op->opcode == OP_ALLOCATE;
}

bool writes_apart(Arena *scratch, IrOp *loop)
{
    Effects all = effects_of(scratch, loop);
    Stage writes = {loop, ir_loop_index(loop, 0), {.arena = scratch}};
    for (int i = 0; i < all.accesses.count; i++) {
        Access write = all.accesses.items[i];
        if (write.is_write && (!write.ref || ir_is_defined_inside(write.ref, loop))) {
            const IrValue *holder = holder_of(&write, loop);
            if (holder && needs_no_proof(holder, loop))
                continue;
            if (!holder || !ir_defined_by(holder, OP_ELEMENT) || !ir_is_defined_inside(holder, loop))
                return false;
            write.ref = ir_operand(holder->op, 0);
            write.positions = holder->op->operands.items + 1;
            write.location = (Location){write.ref, 0, UNKNOWN_SIZE, true};
        }
        if (write.is_write)
            VECTOR_PUSH(scratch, &writes.effects.accesses, write);
    }
    return !all.jumps && !all.does_io && !writes_hidden(&all) && each_pair(&writes, &writes, are_in_step, NULL);
}

const char *why_iterations_depend(Arena *scratch, IrOp *loop, bool keeps_real_order)
{
    Stage stage = stage_of(scratch, loop);
    if (stage.effects.jumps)
        return "it may end early";
    if (stage.effects.does_io || writes_hidden(&stage.effects))
        return "it does I/O, or calls a procedure that has side effects";
    if (!(loop->flags & IR_FLAG(INDEPENDENT)) && constant_trips(loop) != 1 && !carries_nothing(&stage, true))
        return "an iteration may touch what another writes";
    for (int i = 0; i < loop->results.count; i++) {
        Reduction reduction = find_reduction(scratch, loop, i);
        if (reduction.opcode == OP_COUNT)
            return "each iteration needs a value from the one before";
        if (!reduction.may_regroup || (keeps_real_order && !ir_is_integer(loop->results.items[i]->type)))
            return "its floating-point operations must keep their order";
    }
    return NULL;
}
