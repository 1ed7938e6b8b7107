/* One walk in program order that folds, gives equal computations one value, forwards loads, and uses what branches and
 * assumptions say. What it learns inside a region is forgotten at the region's end. */
#include "ir/dynamic_types.h"
#include "ir/flow.h"
#include "ir/fold.h"
#include "ir/rewrite/simplify/memory.h"
#include "ir/rewrite/simplify/simplify.h"

#include <string.h>

enum { BUCKET_COUNT = 1 << 12 };

typedef struct {
    IrOp *op;
    unsigned bucket;
    int shadowed; /* 1 + the index of the bucket's previous entry */
    int epoch;
} Computation;

typedef struct {
    Arena arena;
    int buckets[BUCKET_COUNT];
    VECTOR(Computation) computations;
    int first_visible;
    PointerMap equals; /* a value -> the one that stands for it */
    IrValueList equated;
    KnownMemory memory;
    PointerMap leaves; /* a scope -> the IrOpList of those seen so far */
    int epoch;         /* counts writes, so that a fetch is not reused across one */
    bool changed;
} Forwarder;

static IrValue *representative(const Forwarder *f, IrValue *value)
{
    for (IrValue *equal; f->equated.count && (equal = pointer_map_get(&f->equals, value));)
        value = equal;
    return value;
}

static void equate(Forwarder *f, IrValue *first, IrValue *second)
{
    first = representative(f, first);
    second = representative(f, second);
    if (first == second || (ir_is_constant(first) && ir_is_constant(second)))
        return;
    bool second_is_older = ir_is_constant(second) || (!ir_is_constant(first) && first->kind == VALUE_RESULT &&
                                                      ir_is_available_at(second, first->op));
    IrValue *replaced = second_is_older ? first : second;
    pointer_map_put(&f->arena, &f->equals, replaced, second_is_older ? second : first);
    VECTOR_PUSH(&f->arena, &f->equated, replaced);
}

static unsigned bucket_of(const IrOp *op)
{
    unsigned hash = op->opcode * 31U + (unsigned)op->immediate;
    for (int i = 0; i < op->operands.count; i++) {
        unsigned id = (unsigned)ir_operand(op, i)->id * 0x9e3779b1U;
        hash = ir_has_trait(op, IR_COMMUTATIVE) ? hash + id : hash * 33 + id;
    }
    return (hash ^ hash >> 15) % BUCKET_COUNT;
}

static bool computes_the_same(const IrOp *first, const IrOp *second)
{
    if (first->opcode != second->opcode || first->flags != second->flags || first->immediate != second->immediate ||
        first->operands.count != second->operands.count ||
        !ir_types_match(ir_result(first)->type, ir_result(second)->type) ||
        (first->opcode == OP_MATH && strcmp(first->name, second->name) != 0))
        return false;
    if (ir_has_trait(first, IR_COMMUTATIVE) && ir_is_integer(ir_result(first)->type) &&
        ir_operand(first, 0) == ir_operand(second, 1) && ir_operand(first, 1) == ir_operand(second, 0))
        return true;
    for (int i = 0; i < first->operands.count; i++)
        if (ir_operand(first, i) != ir_operand(second, i))
            return false;
    return true;
}

static IrValue *find_computation(const Forwarder *f, const IrOp *op)
{
    for (int at = f->buckets[bucket_of(op)]; at > f->first_visible; at = f->computations.items[at - 1].shadowed) {
        const Computation *known = &f->computations.items[at - 1];
        if (known->op->region && computes_the_same(known->op, op) &&
            (op->opcode != OP_ARRAY_FETCH || known->epoch == f->epoch))
            return ir_result(known->op);
    }
    return NULL;
}

/* Of a test of two addresses, the opposite test if that has been computed; otherwise NULL. */
static IrValue *find_opposite(const Forwarder *f, const IrValue *test)
{
    const IrOp *op = ir_defined_by(test, OP_EQ) ?: ir_defined_by(test, OP_NE);
    if (!op || ir_operand(op, 0)->type.kind != IR_PTR)
        return NULL;
    IrOp opposite = *op;
    opposite.opcode = op->opcode == OP_EQ ? OP_NE : OP_EQ;
    return find_computation(f, &opposite);
}

static void know_condition(Forwarder *f, IrOp *branch, bool value)
{
    IrValue *condition = ir_operand(branch, 0), *opposite = find_opposite(f, condition);
    equate(f, condition, ir_integer(ir_module_of(branch), ir_type(IR_I1), value));
    if (opposite)
        equate(f, opposite, ir_integer(ir_module_of(branch), ir_type(IR_I1), !value));
}

static IrValue *number_value(Forwarder *f, IrOp *op)
{
    IrValue *known = find_computation(f, op);
    if (!known) {
        unsigned bucket = bucket_of(op);
        VECTOR_PUSH(&f->arena, &f->computations, (Computation){op, bucket, f->buckets[bucket], f->epoch});
        f->buckets[bucket] = f->computations.count;
    }
    return known;
}

/* `a = a + b` has read a's extents, so a is allocated, and it has the shape that is asked for. */
static bool keeps_its_shape(Forwarder *f, IrOp *fit)
{
    IrValue *old = ir_operand(fit, 0);
    IrShape shape = ir_requested_shape(fit);
    bool is_same = shape.rank && ir_is_integer_constant(shape.element_size, old->type.element_size);
    IrBuilder b = ir_builder_before(fit);
    for (int d = 0; d < shape.rank && is_same; d++) {
        IrOp *query = ir_build(&b, OP_REF_EXTENT, &old, 1);
        query->immediate = d;
        ir_add_result(query, ir_type(IR_I64));
        IrValue *extent = find_computation(f, query);
        if (!extent && is_never_null(old))
            extent = ir_fold(query);
        is_same = extent && representative(f, extent) == shape.extents[d];
        ir_erase_op(query);
    }
    return is_same;
}

static IrValue *forward_load(Forwarder *f, IrOp *load)
{
    IrValue *result = ir_result(load);
    if (load->flags & IR_FLAG(VOLATILE))
        return NULL;
    IrValue *known = known_content(&f->memory, ir_operand(load, 0), result->type, ir_access_size(load));
    if (known)
        extend_reach(known, reach_of_load(load));
    else
        remember_content(&f->arena, &f->memory, ir_operand(load, 0), result, ir_access_size(load));
    return known;
}

static IrValue *simpler_value(Forwarder *f, IrOp *op)
{
    IrValue *folded = ir_fold(op);
    if (folded)
        return folded;
    IrValue *opposite = find_opposite(f, ir_result(op));
    if (opposite && ir_is_constant(representative(f, opposite)))
        return ir_integer(ir_module_of(op), opposite->type, !representative(f, opposite)->integer);
    if (op->opcode == OP_LOAD || op->opcode == OP_DESCRIPTOR_LOAD)
        return forward_load(f, op);
    if (op->opcode == OP_FIT)
        return keeps_its_shape(f, op) ? ir_operand(op, 0) : NULL;
    bool is_numbered = op->opcode == OP_ARRAY_FETCH || (ir_has_trait(op, IR_PURE) && op->opcode != OP_ARRAY_UPDATE);
    return is_numbered ? number_value(f, op) : NULL;
}

static bool does_nothing(const Forwarder *f, const IrOp *op)
{
    IrValue *first = op->operands.count ? ir_operand(op, 0) : NULL;
    switch (first ? op->opcode : OP_COUNT) {
    case OP_STORE:
    case OP_DESCRIPTOR_STORE:
        return !(op->flags & IR_FLAG(VOLATILE)) &&
               known_content(&f->memory, ir_operand(op, 1), first->type, ir_access_size(op)) == first;
    case OP_RELEASE:
    case OP_COPY_OUT:
        return first == ir_operand(op, 1) || first->kind == VALUE_NULL;
    case OP_DEALLOCATE:
        return first->kind == VALUE_NULL;
    case OP_COPY:
    case OP_FILL:
        return (first == ir_operand(op, 1) && !(op->flags & IR_FLAG(VOLATILE))) ||
               ir_is_integer_constant(ir_operand(op, 2), 0);
    case OP_ASSUME:
        return ir_is_constant(first);
    default:
        return false;
    }
}

/* Storage that has changed its owner is loaded anew, so that alias analysis sees whose it is. */
static bool can_forward_from(const IrOp *op)
{
    if ((op->opcode != OP_STORE && op->opcode != OP_DESCRIPTOR_STORE) || op->flags & IR_FLAG(VOLATILE))
        return false;
    return !(op->flags & IR_FLAG(MOVES)) || !may_have_other_owner(ir_operand(op, 0), ir_operand(op, 1));
}

static void note_leave(Forwarder *f, IrOp *leave)
{
    IrOpList *leaves = pointer_map_entry(&f->arena, &f->leaves, leave->target, sizeof *leaves);
    VECTOR_PUSH(&f->arena, leaves, leave);
}

static void learn_from(Forwarder *f, IrOp *op)
{
    if (ir_has_trait(op, IR_WRITES | IR_FREES | IR_CALLS))
        f->epoch += forget_what_is_written(&f->memory, op);
    if (can_forward_from(op))
        remember_content(&f->arena, &f->memory, ir_operand(op, 1), ir_operand(op, 0), ir_access_size(op));
    if (op->opcode == OP_ASSUME) {
        const IrOp *equality = ir_defined_by(ir_operand(op, 0), OP_EQ);
        if (equality && ir_operand(equality, 0)->type.kind == IR_I64)
            equate(f, ir_operand(equality, 0), ir_operand(equality, 1));
        know_condition(f, op, true);
    }
    if (op->opcode == OP_LEAVE)
        note_leave(f, op);
    if (ir_has_trait(op, IR_JUMPS))
        f->changed |= erase_after_jump(op);
}

static void forward_region(Forwarder *f, IrRegion *region);

/* An array_modify's region runs later, and may be moved away from the loop: it starts knowing nothing. */
static void forward_nested(Forwarder *f, IrOp *op, int index)
{
    int computations = f->computations.count;
    int equated = f->equated.count;
    int contents = f->memory.contents.count;
    int first_visible = f->first_visible;
    int first_visible_content = f->memory.first_visible;
    PointerMap equals = f->equals;
    if (op->opcode == OP_ARRAY_MODIFY) {
        f->first_visible = computations;
        f->memory.first_visible = contents;
        f->equals = (PointerMap){0};
    } else if (op->opcode == OP_IF) {
        know_condition(f, op, index == 0);
    }
    forward_region(f, op->regions[index]);
    while (f->computations.count > computations) {
        Computation forgotten = VECTOR_POP(&f->computations);
        f->buckets[forgotten.bucket] = forgotten.shadowed;
    }
    while (f->equated.count > equated)
        pointer_map_put(&f->arena, &f->equals, VECTOR_POP(&f->equated), NULL);
    if (op->opcode == OP_ARRAY_MODIFY)
        f->equals = equals;
    f->memory.contents.count = contents;
    f->memory.first_visible = first_visible_content;
    f->first_visible = first_visible;
}

/* Returns whether the op is gone. */
static bool forward_region_op(Forwarder *f, IrOp *op)
{
    if (dissolve_region_op(op))
        return true;
    if (ir_has_trait(op, IR_LOOP))
        f->changed |= bypass_trivial_merges(op);
    if (ir_has_trait(op, IR_LOOP) || op->opcode == OP_ARRAY_MODIFY)
        f->epoch += forget_what_is_written(&f->memory, op);
    for (int i = 0; i < 2 && op->regions[i]; i++)
        forward_nested(f, op, i);
    const IrOpList *leaves = pointer_map_get(&f->leaves, op);
    f->changed |= leaves ? bypass_scope_results(op, leaves) : bypass_trivial_merges(op);
    if (op->opcode == OP_SCOPE && !leaves) {
        replace_with_region(op, op->regions[0]);
        return true;
    }
    for (int i = 0; i < 2 && op->opcode == OP_IF; i++)
        if (region_ends_in_jump(op->regions[i]) && !region_ends_in_jump(op->regions[!i]))
            know_condition(f, op, i == 1);
    return false;
}

static bool leaves_at_scope_end(IrOp *op)
{
    if (op->opcode != OP_LEAVE || op->target != ir_parent(op) || op->next != op->region->last)
        return false;
    for (int i = 0; i < op->operands.count; i++)
        ir_set_operand(op->next, i, ir_operand(op, i));
    return true;
}

/* Returns whether the op is gone. */
static bool forward_op(Forwarder *f, IrOp *op)
{
    for (int i = 0; i < op->operands.count; i++) {
        IrValue *equal = representative(f, ir_operand(op, i));
        if (equal != ir_operand(op, i)) {
            ir_set_operand(op, i, equal);
            f->changed = true;
        }
    }
    if (op->regions[0])
        return forward_region_op(f, op);
    f->changed |= resolve_indirect_call(op);
    IrValue *simpler = op->results.count == 1 ? simpler_value(f, op) : NULL;
    if (simpler) {
        if (!ir_is_constant(simpler) && !simpler->name)
            simpler->name = ir_result(op)->name;
        ir_replace_uses(ir_result(op), simpler);
    } else if (!does_nothing(f, op) && !leaves_at_scope_end(op)) {
        learn_from(f, op);
        return false;
    }
    ir_erase_op(op);
    return true;
}

/* The walk goes on with whatever took an op's place. */
static void forward_region(Forwarder *f, IrRegion *region)
{
    for (IrOp *op = region->first; op;) {
        IrOp *previous = op->previous;
        IrOp *next = op->next;
        bool was_scope = op->opcode == OP_SCOPE;
        if (forward_op(f, op)) {
            f->changed = true;
            op = was_scope ? next : previous ? previous->next : region->first;
        } else {
            op = op->next;
        }
    }
}

bool forward_values(IrFunction *function)
{
    Arena scratch = {0};
    Forwarder *f = ARENA_NEW(&scratch, Forwarder);
    forward_region(f, function->body);
    bool changed = f->changed;
    arena_release(&f->arena);
    arena_release(&scratch);
    return changed;
}
