/* in-destination: builds a result where it is going. When a temporary's last reader is a statement that takes it
 * element by element into a variable, and nothing looks at that variable meanwhile, the variable takes the temporary's
 * place. A matrix product that is only added to a variable is accumulated into it.
 * Preserves: every value; bit for bit under -ffp-model=strict. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/definition.h"
#include "ir/fold.h"
#include "ir/passes/arrays/obstacles.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/simplify/simplify.h"
#include "ir/rewrite/uses.h"

enum { DEEPEST_FACTOR = 8 };

typedef struct {
    Arena *arena;
    IrOp *buffer;
    BufferUseList uses;
    IrOp *fetch; /* the one that the final statement has */
    Definition *consumer;
} Transfer;

static IrOp *merge_store_of(const IrOp *loop)
{
    const IrUse *use = loop->opcode == OP_ARRAY_LOOP && loop->results.count == 1 ? ir_result(loop)->uses : NULL;
    return use && use->user->opcode == OP_ARRAY_MERGE_STORE ? use->user : NULL;
}

static bool takes_each_element_in_turn(const Transfer *t)
{
    IrShape shape = ir_requested_shape(t->buffer);
    const IrOp *loop = t->consumer->loop;
    int kept = 0;
    for (int d = 0; d < t->consumer->ref->type.rank; d++)
        if (t->consumer->index[d] != NO_INDEX && t->consumer->index[d] != kept++)
            return false;
    for (int d = 0; d < shape.rank && kept == shape.rank; d++)
        if (ir_operand(t->fetch, 1 + d) != ir_loop_index(loop, d) ||
            (ir_operand(loop, d) != shape.extents[d] && !proves(loop, ir_operand(loop, d), OP_EQ, shape.extents[d])))
            return false;
    return kept == shape.rank && !t->fetch->immediate &&
           ir_types_match(ir_result(t->fetch)->type, t->consumer->value->type) &&
           ir_result(t->buffer)->type.element_size == t->consumer->ref->type.element_size;
}

static bool find_consumer(Transfer *t)
{
    if (!collect_buffer_uses(t->arena, t->buffer, &t->uses) || t->uses.count < 2)
        return false;
    t->fetch = VECTOR_LAST(&t->uses).op;
    IrOp *loop = ir_ancestor_in(t->fetch, t->buffer->region);
    IrOp *store = VECTOR_LAST(&t->uses).subscripted == t->fetch ? merge_store_of(loop) : NULL;
    t->consumer = store ? match_definition(t->arena, store) : NULL;
    return t->consumer && !ir_op_contains(loop, t->uses.items[t->uses.count - 2].op) &&
           storage_root(t->consumer->ref) != ir_result(t->buffer) && takes_each_element_in_turn(t);
}

/* The part of the variable that the consumer writes, with the buffer's extents. */
static IrValue *written_section(IrBuilder *b, const Transfer *t)
{
    IrShape shape = ir_requested_shape(t->buffer);
    IrSlice slices[IR_MAX_RANK];
    for (int d = 0; d < t->consumer->ref->type.rank; d++) {
        int index = t->consumer->index[d];
        slices[d] =
            (IrSlice){linear_build(b, &t->consumer->origin[d]), index == NO_INDEX ? NULL : shape.extents[index], NULL};
    }
    return ir_rebound(b, ir_section(b, t->consumer->ref, slices), shape.lowers);
}

static void erase_consumer(const Transfer *t)
{
    ir_erase_op(t->consumer->store);
    ir_erase_op(t->consumer->loop);
}

static void remark_on(const Transfer *t, const char *how)
{
    IrBuilder b = ir_builder_before(t->consumer->loop);
    ir_remark(&b, "in destination",
              arena_format(b.module->arena, "%s is %s %s", t->buffer->name ?: "the value", how,
                           storage_name(t->consumer->ref) ?: "the variable"));
}

/* ---- Accumulation */

/* `term` is the product's element, or that times an invariant: the factor. */
static IrValue *factor_of_product(const Transfer *t, const IrValue *term)
{
    IrValue *element = ir_result(t->fetch);
    if (term == element)
        return ir_number(ir_module_of(t->fetch), element->type, 1);
    const IrOp *product = ir_defined_by(term, OP_MUL);
    if (!product || term->uses->next || (ir_operand(product, 0) != element && ir_operand(product, 1) != element))
        return NULL;
    return ir_operand(product, ir_operand(product, 0) == element);
}

static bool can_hoist(const IrValue *value, const IrOp *loop, int depth)
{
    if (!ir_is_defined_inside(value, loop))
        return true;
    const IrOp *op = depth && !ir_defined_by(value, OP_MATH) ? ir_defined_with(value, IR_ARITHMETIC) : NULL;
    for (int i = 0; op && i < op->operands.count; i++)
        if (!can_hoist(ir_operand(op, i), loop, depth - 1))
            return false;
    return op && (ir_is_real(value->type) || can_run_anywhere(op));
}

static bool is_own_element(const Definition *consumer, const IrValue *value)
{
    const IrOp *fetch = ir_defined_by(value, OP_ARRAY_FETCH);
    bool is_own = fetch && array_value_ref(ir_operand(fetch, 0)) == consumer->ref;
    for (int d = 0; is_own && d < consumer->ref->type.rank; d++)
        is_own = ir_operand(fetch, 1 + d) == ir_operand(consumer->update, 1 + d);
    return is_own;
}

/* As in the trailing update of a factorisation, where the operands are other blocks of the same matrix. */
static bool lies_beside_written_box(const Transfer *t, IrValue *operand)
{
    const IrOp *section = ir_defined_by(operand, OP_SECTION);
    const Definition *consumer = t->consumer;
    IrBuilder b = ir_builder_before(consumer->loop);
    for (int d = 0; section && ir_operand(section, 0) == consumer->ref && d < consumer->ref->type.rank; d++) {
        IrSlice slice = ir_slice_of(section, d);
        if (!ir_is_integer_constant(slice.step, 1) || consumer->index[d] == NO_INDEX)
            continue;
        IrValue *end = ir_add(&b, slice.first, slice.count);
        IrValue *written =
            ir_add(&b, linear_build(&b, &consumer->origin[d]), ir_operand(consumer->loop, consumer->index[d]));
        if (proves(consumer->update, end, OP_LE, linear_build(&b, &consumer->origin[d])) ||
            proves(consumer->update, written, OP_LE, slice.first))
            return true;
    }
    return false;
}

static bool operands_outlast_consumer(const Transfer *t, IrOp *matmul)
{
    Effects passed = effects_between(t->arena, matmul, t->consumer->loop);
    Effects own = definition_effects(t->arena, t->consumer);
    for (int i = 1; i <= 2; i++) {
        Location operand = whole_location(ir_operand(matmul, i));
        if (effects_may_write(&passed, operand) || effects_may_write(&own, operand) ||
            (may_alias(operand, whole_location(t->consumer->ref)) && !lies_beside_written_box(t, operand.base)))
            return false;
    }
    return !passed.moves_ownership && !passed.does_io;
}

/* x = rest + factor*matmul(a, b) becomes x = rest, then a product that adds to x. */
static bool accumulate_product(const Transfer *t)
{
    IrOp *matmul = t->uses.items[0].op;
    const IrOp *sum = t->consumer->value->kind == VALUE_RESULT ? t->consumer->value->op : NULL;
    if (t->uses.count != 2 || matmul->opcode != OP_MATMUL || matmul->region != t->buffer->region ||
        ir_operand(matmul, 0) != ir_result(t->buffer) || ir_result(t->fetch)->uses->next || !sum ||
        (sum->opcode != OP_ADD && sum->opcode != OP_SUB))
        return false;
    int side = factor_of_product(t, ir_operand(sum, 1)) || sum->opcode == OP_SUB;
    IrValue *factor = factor_of_product(t, ir_operand(sum, side));
    if (!factor || !can_hoist(factor, t->consumer->loop, DEEPEST_FACTOR) || !operands_outlast_consumer(t, matmul))
        return false;
    move_before(factor, t->consumer->loop);
    remark_on(t, "accumulated into");
    IrBuilder b = ir_builder_after(t->consumer->store);
    factor = ir_mul(&b, sum->opcode == OP_SUB ? ir_unary(&b, OP_NEG, factor) : factor, ir_operand(matmul, 3));
    ir_set_operand(matmul, 0, written_section(&b, t));
    ir_set_operand(matmul, 3, factor);
    ir_set_operand(matmul, 4, ir_number(b.module, factor->type, 1));
    ir_move_op(matmul, b.region, b.before);
    if (is_own_element(t->consumer, ir_operand(sum, !side)))
        erase_consumer(t);
    else
        ir_set_operand(t->consumer->update, t->consumer->update->operands.count - 1, ir_operand(sum, !side));
    return true;
}

/* ---- Taking the temporary's place */

static bool needs_contiguity(const IrValue *value)
{
    IR_EACH_USE (use, value) {
        IrOpcode user = use->user->opcode;
        if (user == OP_ELEMENT || user == OP_REBOUND
                ? needs_contiguity(ir_result(use->user))
                : user != OP_LOAD && user != OP_STORE && user != OP_ARRAY_LOAD && user != OP_ARRAY_MERGE_STORE &&
                      user != OP_MATMUL && user != OP_DECLARE)
            return true;
    }
    return false;
}

static void forget_contiguity(const IrValue *ref)
{
    IR_EACH_USE (use, ref) {
        if (use->user->opcode == OP_REBOUND) {
            ir_result(use->user)->type.contiguous = false;
            forget_contiguity(ir_result(use->user));
        }
    }
}

/* What only statements write is better substituted or contracted, unless it is a result that they update in steps. */
static bool is_left_to_fusion(const Transfer *t)
{
    bool is_temporary = t->buffer->flags & IR_FLAG(TEMPORARY);
    bool is_updated = false;
    bool was_read = false;
    for (int i = 0; i < t->uses.count; i++) {
        const BufferUse *use = &t->uses.items[i];
        if (use->is_write && use->op->opcode != OP_ARRAY_MERGE_STORE)
            return false;
        is_updated |= use->is_write && was_read;
        was_read |= use->is_read;
    }
    return !(is_temporary && is_updated);
}

static bool raise_destination(const Transfer *t, IrOp *above, bool apply)
{
    bool is_possible = raise_above(t->consumer->ref, above, apply);
    for (int d = 0; d < t->consumer->ref->type.rank; d++)
        for (int i = 0; i < t->consumer->origin[d].count; i++)
            is_possible = is_possible && raise_above(t->consumer->origin[d].terms[i].value, above, apply);
    return is_possible;
}

static IrOp *first_mention(const IrOp *buffer)
{
    IrOp *first = NULL;
    IR_EACH_USE (use, ir_result(buffer)) {
        IrOp *user = ir_ancestor_in(use->user, buffer->region);
        first = !first || ir_op_precedes(user, first) ? user : first;
    }
    return first;
}

static Obstacle early_use_of_destination(const Transfer *t, IrOp *first)
{
    Effects meanwhile = effects_between(t->arena, first->previous, t->consumer->loop);
    Effects own = definition_effects(t->arena, t->consumer);
    Location destination = whole_location(t->consumer->ref);
    IrOp *user = op_that_may_access(&own, destination, false) ?: op_that_may_access(&own, destination, true);
    user = user ?: op_that_may_access(&meanwhile, destination, false);
    user = user ?: op_that_may_access(&meanwhile, destination, true);
    bool is_in_use = user || meanwhile.jumps || meanwhile.moves_ownership;
    return (Obstacle){is_in_use ? OBSTACLE_DESTINATION_IN_USE : NO_OBSTACLE, user, t->consumer->ref};
}

/* A stop may be the check that the destination exists and has room. For a temporary that check follows its producer;
 * for a work array the programmer may put it anywhere. */
static bool may_stop_before_transfer(const Transfer *t, const IrOp *first)
{
    const IrOp *producer = ir_ancestor_in(t->uses.items[t->uses.count - 2].op, t->buffer->region);
    const IrOp *from = t->buffer->flags & IR_FLAG(TEMPORARY) ? producer : first->previous;
    return effects_between(t->arena, from, t->consumer->store).may_stop;
}

/* Gives the consumer loads of its own, just before its loop, so that a copy back can precede them. */
static void reload_before_loop(const Transfer *t, IrValue *section)
{
    IrOp *loop = t->consumer->loop;
    IrBuilder b = ir_builder_before(loop);
    IrValue *loaded = ir_array_load(&b, t->consumer->ref);
    ir_set_operand(loop, loop->operands.count - 1, loaded);
    ir_set_operand(t->consumer->store, 0, loaded);
    ir_set_operand(t->fetch, 0, ir_array_load(&b, section));
}

static Obstacle obstacle_to_transfer(const Transfer *t, IrOp *first)
{
    Obstacle obstacle = early_use_of_destination(t, first);
    if (!obstacle.kind && (may_stop_before_transfer(t, first) || !raise_destination(t, first, false)))
        obstacle.kind = OBSTACLE_DESTINATION_UNREADY;
    return obstacle;
}

Obstacle obstacle_to_destination(Arena *arena, IrOp *buffer)
{
    Transfer t = {.arena = arena, .buffer = buffer};
    bool is_candidate = find_consumer(&t) && (t.consumer->value == ir_result(t.fetch) || !is_left_to_fusion(&t));
    return is_candidate ? obstacle_to_transfer(&t, first_mention(buffer)) : (Obstacle){0};
}

static bool build_in_destination(const Transfer *t)
{
    bool is_plain_copy = t->consumer->value == ir_result(t->fetch);
    IrOp *first = first_mention(t->buffer);
    if ((!is_plain_copy && is_left_to_fusion(t)) || obstacle_to_transfer(t, first).kind)
        return false;
    raise_destination(t, first, true);
    remark_on(t, "built in");
    IrBuilder b = ir_builder_before(first);
    b.source = t->buffer->source;
    IrValue *section = written_section(&b, t);
    IrValue *storage = section;
    reload_before_loop(t, section);
    if (!section->type.contiguous && needs_contiguity(ir_result(t->buffer))) {
        storage = ir_copy_in(&b, section, IR_FLAG(UNDEFINED) | IR_FLAG(TEMPORARY), t->buffer->name);
        b = ir_builder_before(ir_operand(t->consumer->store, 0)->op);
        ir_build(&b, OP_COPY_OUT, IR_VALUES(storage, section));
    } else if (!section->type.contiguous) {
        forget_contiguity(ir_result(t->buffer));
    }
    ir_replace_uses(ir_result(t->buffer), storage);
    if (is_plain_copy)
        erase_consumer(t);
    ir_erase_op(t->buffer);
    return true;
}

bool build_results_in_place(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    IrOpList buffers = collect_buffers(scratch, function);
    bool changed = false;
    for (int i = buffers.count - 1; i >= 0; i--) {
        Transfer t = {.arena = scratch, .buffer = buffers.items[i]};
        if (find_consumer(&t))
            changed |= build_in_destination(&t) ||
                       (!options->strict_floating_point && !options->traps && accumulate_product(&t));
    }
    return changed;
}
