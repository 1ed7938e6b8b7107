/* When a buffer's storage is first and last needed. Everything is found before anything is moved, since each change to
 * a region would otherwise make the next question renumber it. */
#include "ir/flow.h"
#include "ir/passes/buffers/steps.h"

/* ---- The first use */

/* A `declare` beside the buffer makes no code, so it goes wherever the buffer goes. */
static bool is_real_use(const IrUse *use)
{
    const IrOp *user = use->user, *owner = use->value->op;
    return user->opcode != OP_DECLARE || user->region != owner->region ||
           !ir_is_available_at(ir_operand(user, 1), owner);
}

/* The region of `op` that holds every use, if there is one and it runs at most once. */
static IrRegion *only_region_using(const IrValue *buffer, const IrOp *op)
{
    if (op->opcode != OP_IF && op->opcode != OP_SCOPE)
        return NULL;
    for (int i = 0; i < ir_op_table[op->opcode].region_count; i++) {
        const IrUse *use = buffer->uses;
        while (use && (!is_real_use(use) || (ir_ancestor_in(use->user, op->regions[i]))))
            use = use->next;
        if (!use)
            return op->regions[i];
    }
    return NULL;
}

static IrOp *first_user_in(const IrValue *buffer, const IrRegion *region)
{
    IrOp *first = NULL;
    for (const IrUse *use = buffer->uses; use; use = use->next) {
        IrOp *user = is_real_use(use) ? ir_ancestor_in(use->user, region) : NULL;
        if (user && (!first || ir_op_precedes(user, first)))
            first = user;
    }
    return first;
}

/* ---- The last use */

typedef struct {
    Arena *arena;
    IrValueList pending; /* aliases whose uses are still to be seen */
    PointerMap seen;
} AliasWalk;

static void add_alias(IrValue *value, void *context)
{
    AliasWalk *walk = context;
    if (ir_is_address(value->type) && pointer_map_add(walk->arena, &walk->seen, value))
        VECTOR_PUSH(walk->arena, &walk->pending, value);
}

/* Adds what a use derives from an alias. False if the address goes where it cannot be followed. */
static bool follow_use(AliasWalk *walk, const IrUse *use)
{
    const IrOp *user = use->user;
    int index = ir_use_index(use);
    switch (user->opcode) {
    case OP_STORE:
    case OP_DESCRIPTOR_STORE:
        return index != 0;
    case OP_BITCAST:
    case OP_TRAMPOLINE:
        return false;
    case OP_LOAD:
    case OP_DESCRIPTOR_LOAD:
        return true;
    default:
        break;
    }
    if (each_merge_fed(use, add_alias, walk))
        return true;
    for (int i = 0; i < user->results.count; i++)
        add_alias(user->results.items[i], walk);
    if (user->opcode == OP_BUFFER_ALLOC)
        return !(user->flags & IR_FLAG(TARGET));
    if (!ir_has_trait(user, IR_CALLS))
        return true;
    int parameter = index - (user->opcode == OP_CALL_INDIRECT);
    return parameter < 0 || !(user->callee->parameters.items[parameter].flags & (IR_FLAG(CAPTURED) | IR_FLAG(TARGET)));
}

/* Programs lend variables to libraries such as MPI until a later call, and seldom declare them ASYNCHRONOUS. */
static bool may_be_lent(const IrOp *owner, const IrOp *user)
{
    bool is_variable = owner->name && !(owner->flags & IR_FLAG(TEMPORARY));
    return is_variable && ir_has_trait(user, IR_CALLS) && !(user->callee->flags & (IR_FLAG(PURE) | IR_FLAG(ISOLATED)));
}

/* The op in the owner's region that its storage must outlive: never the terminator. */
static IrOp *end_of_life(IrOp *owner, Arena *scratch)
{
    IrOp *last = owner, *end_of_region = owner->region->last->previous;
    if (owner->flags & IR_FLAG(TARGET))
        return end_of_region;
    AliasWalk walk = {.arena = scratch};
    add_alias(ir_result(owner), &walk);
    while (walk.pending.count) {
        for (const IrUse *use = VECTOR_POP(&walk.pending)->uses; use; use = use->next) {
            IrOp *user = ir_ancestor_in(use->user, owner->region);
            if (!user || user == owner->region->last || may_be_lent(owner, use->user) || !follow_use(&walk, use))
                return end_of_region;
            if (use->user->opcode != OP_DECLARE && ir_op_precedes(last, user))
                last = user;
        }
    }
    return last;
}

Lifetimes find_lifetimes(IrFunction *function, Arena *scratch)
{
    Lifetimes lifetimes = {0};
    IR_EACH_NESTED_OP (op, function->body) {
        if (!owns_storage(op))
            continue;
        IrOpList *owners =
            pointer_map_entry(scratch, &lifetimes.ending_after, end_of_life(op, scratch), sizeof *owners);
        VECTOR_PUSH(scratch, owners, op);
    }
    return lifetimes;
}

IrOpList owners_ending_after(const Lifetimes *lifetimes, const IrOp *op)
{
    const IrOpList *owners = pointer_map_get(&lifetimes->ending_after, op);
    return owners ? *owners : (IrOpList){0};
}

/* ---- Sinking */

/* An address that is stored, or passed on by a yield, is used after the region that mentions it. */
static bool stays_inside(IrOp *owner, const IrRegion *region, Arena *scratch)
{
    AliasWalk walk = {.arena = scratch};
    add_alias(ir_result(owner), &walk);
    while (walk.pending.count)
        for (const IrUse *use = VECTOR_POP(&walk.pending)->uses; use; use = use->next)
            if (use->user->opcode != OP_DECLARE &&
                (!ir_ancestor_in(use->user, region) || may_be_lent(owner, use->user) || !follow_use(&walk, use)))
                return false;
    return !(owner->flags & IR_FLAG(TARGET));
}

/* The op that the owner should stand just before; NULL if nothing uses it. */
static IrOp *latest_place(IrOp *owner, Arena *scratch)
{
    IrOp *first = first_user_in(ir_result(owner), owner->region);
    while (first) {
        const IrRegion *inner = only_region_using(ir_result(owner), first);
        if (!inner || !stays_inside(owner, inner, scratch))
            break;
        first = first_user_in(ir_result(owner), inner);
    }
    return first;
}

typedef struct {
    IrOpList ops; /* an owner and its declares */
    IrOp *place;
} Move;

static Move plan_move(IrOp *owner, Arena *scratch)
{
    Move move = {.place = latest_place(owner, scratch)};
    VECTOR_PUSH(scratch, &move.ops, owner);
    for (const IrUse *use = ir_result(owner)->uses; use; use = use->next)
        if (!is_real_use(use))
            VECTOR_PUSH(scratch, &move.ops, use->user);
    return move;
}

void sink_buffers(IrFunction *function, Arena *scratch)
{
    VECTOR(Move) moves = {0};
    IR_EACH_NESTED_OP (op, function->body)
        if (owns_storage(op))
            VECTOR_PUSH(scratch, &moves, plan_move(op, scratch));
    for (int i = 0; i < moves.count; i++) {
        Move *move = &moves.items[i];
        for (int j = 0; move->place && j < move->ops.count; j++)
            ir_move_op(move->ops.items[j], move->place->region, move->place);
        while (!move->place && move->ops.count)
            ir_erase_op(VECTOR_POP(&move->ops));
    }
}
