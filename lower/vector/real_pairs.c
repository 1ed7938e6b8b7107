/* Vector code for inner loops that store two neighbouring reals at a time, as an FFT does that spells out its complex
 * numbers. Starting from the stores, the two values of each pair are matched with each other, and so are their operands
 * in turn. All loads come first and all stores last. */
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "lower/vector/pairs.h"

#include <stdlib.h>

enum { LOOKAHEAD = 3, SHUFFLES_TO_PART = 4, SHUFFLES_TO_JOIN = 6 };

typedef enum { NODE_SCALARS, NODE_LOAD, NODE_MIX, NODE_ARITHMETIC, NODE_STORE } NodeKind;

/* One vector, and the two values that it holds for each trip. */
typedef struct Node {
    NodeKind kind;
    const IrValue *values[2];
    struct Node *operands[2];
    const IrOp *access; /* of the lower address */
    int step;
    LLVMValueRef vector;
} Node;

typedef struct {
    Arena *arena;
    const IrOp *loop;
    int64_t size;
    IrOpList loads, stores;
    VECTOR(Node *) nodes;
    PointerMap holders; /* value -> the first node that holds it */
    bool fills_vectors, has_unknown_step;
    int cost, cost_apart; /* for four trips, here and with a lane for each trip */
} Plan;

/* ---- The loop's accesses */

static bool is_lane_arithmetic(const IrOp *op, IrType real_type)
{
    return (ir_has_trait(op, IR_MAY_OVERFLOW) || op->opcode == OP_DIV || op->opcode == OP_NEG) &&
           ir_result(op)->type.kind == real_type.kind;
}

static bool survey(Plan *plan, IrType real_type)
{
    IR_EACH_OP (op, plan->loop->regions[0]) {
        if (op->opcode == OP_LOAD || op->opcode == OP_STORE) {
            if (op->flags || accessed_type(op).kind != real_type.kind)
                return false;
            VECTOR_PUSH(plan->arena, op->opcode == OP_LOAD ? &plan->loads : &plan->stores, op);
        } else if (is_lane_arithmetic(op, real_type)) {
            plan->cost_apart++;
        } else if (!ir_has_trait(op, IR_DEBUG | IR_TERMINATOR) && !serves_addresses(op)) {
            return false;
        }
    }
    return true;
}

/* The access to the next real in memory, or with a direction of -1 the one before. */
static const IrOp *neighbour(const Plan *plan, const IrOp *access, int direction)
{
    const IrOpList *kind = access->opcode == OP_LOAD ? &plan->loads : &plan->stores;
    int64_t bytes = 0;
    for (int i = 0; i < kind->count; i++)
        if (bytes_between(access, kind->items[i], &bytes) && bytes == direction * plan->size)
            return kind->items[i];
    return NULL;
}

/* In reals. Where it is not `wanted` or its negation, the loop runs one trip at a time. That beats LLVM's code only if
 * the step is not a constant. */
static int step_for_vectors(Plan *plan, const IrOp *access, int wanted)
{
    int64_t bytes = 0;
    bool is_known = bytes_per_trip(plan->loop, access, &bytes), suits = is_known && llabs(bytes) == wanted * plan->size;
    plan->fills_vectors &= suits;
    plan->has_unknown_step |= !is_known;
    return suits && bytes < 0 ? -wanted : wanted;
}

static Node *add_node(Plan *plan, Node node)
{
    Node *added = arena_copy(plan->arena, &node, sizeof node);
    VECTOR_PUSH(plan->arena, &plan->nodes, added);
    for (int side = 0; side < 2 && node.kind != NODE_STORE; side++)
        if (!pointer_map_get(&plan->holders, node.values[side]))
            pointer_map_put(plan->arena, &plan->holders, node.values[side], added);
    plan->cost += 2 * (node.kind == NODE_MIX || node.kind == NODE_ARITHMETIC || node.step < 0);
    return added;
}

static bool is_same_in_every_trip(const Plan *plan, const IrValue *value)
{
    return !ir_is_defined_inside(value, plan->loop) ||
           (ir_defined_by(value, OP_LOAD) && !ir_is_defined_inside(ir_operand(value->op, 0), plan->loop));
}

/* Of a run of neighbours, the first, the third and so on begin pairs. */
static bool begins_pair(const Plan *plan, const IrOp *access)
{
    const IrOp *before = neighbour(plan, access, -1);
    return neighbour(plan, access, 1) && !(before && begins_pair(plan, before));
}

static void plan_loads(Plan *plan)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < plan->loads.count; i++) {
            const IrOp *load = plan->loads.items[i];
            if (is_same_in_every_trip(plan, ir_result(load)) || pointer_map_get(&plan->holders, ir_result(load)) ||
                (!pass && !begins_pair(plan, load)))
                continue;
            const IrOp *other = pass ? load : neighbour(plan, load, 1);
            add_node(plan, (Node){NODE_LOAD,
                                  {ir_result(load), ir_result(other)},
                                  .access = load,
                                  .step = step_for_vectors(plan, load, 2 - pass)});
            plan->cost_apart += pass ? 0 : SHUFFLES_TO_PART;
        }
    }
}

/* ---- Matching values */

static bool is_sum(const IrOp *op)
{
    return op->opcode == OP_ADD || op->opcode == OP_SUB;
}

static bool is_at_hand(const Plan *plan, const IrValue *value)
{
    return is_same_in_every_trip(plan, value) || pointer_map_get(&plan->holders, value);
}

static bool can_compute_together(const Plan *plan, const IrValue *even, const IrValue *odd)
{
    return !is_at_hand(plan, even) && !is_at_hand(plan, odd) && even->op->flags == odd->op->flags &&
           (even->op->opcode == odd->op->opcode || (is_sum(even->op) && is_sum(odd->op)));
}

static int fit_of(const Plan *plan, const IrValue *even, const IrValue *odd, int depth);

/* `swapped` says which of the two ops has its operands exchanged: 0 for neither, or 1 plus its side. */
static const IrValue *operand_of(const IrValue *const values[2], int side, int index, int swapped)
{
    const IrOp *op = values[side]->op;
    return ir_operand(op, op->operands.count == 1 ? 0 : index ^ (swapped == 1 + side));
}

static int best_order(const Plan *plan, const IrValue *const values[2], int depth, int *best_fit)
{
    int best = 0;
    *best_fit = -1;
    for (int swapped = 0; swapped <= 2; swapped++) {
        if (swapped && !ir_has_trait(values[swapped - 1]->op, IR_COMMUTATIVE))
            continue;
        int fit = 0;
        for (int i = 0; i < 2; i++)
            fit += fit_of(plan, operand_of(values, 0, i, swapped), operand_of(values, 1, i, swapped), depth);
        if (fit > *best_fit) {
            *best_fit = fit;
            best = swapped;
        }
    }
    return best;
}

/* The higher, the less it takes to have the two in one vector. */
static int fit_of(const Plan *plan, const IrValue *even, const IrValue *odd, int depth)
{
    enum { IN_TWO_VECTORS = 2, TO_COMPUTE, IN_ONE_VECTOR = 5, READY };
    if (is_at_hand(plan, even) && is_at_hand(plan, odd)) {
        const Node *holder = pointer_map_get(&plan->holders, even);
        if (is_same_in_every_trip(plan, even) && is_same_in_every_trip(plan, odd))
            return READY;
        return holder != pointer_map_get(&plan->holders, odd)          ? IN_TWO_VECTORS
               : holder->values[0] == even && holder->values[1] == odd ? READY
                                                                       : IN_ONE_VECTOR;
    }
    int fit = 0;
    if (even == odd || !can_compute_together(plan, even, odd))
        return 0;
    if (depth)
        best_order(plan, (const IrValue *[]){even, odd}, depth - 1, &fit);
    return TO_COMPUTE + fit / 3;
}

static const IrValue *unnegated(const Plan *plan, const IrValue *value)
{
    return !is_at_hand(plan, value) && ir_defined_by(value, OP_NEG) ? ir_operand(value->op, 0) : value;
}

static Node *node_for(Plan *plan, const IrValue *even, const IrValue *odd)
{
    for (int i = 0; i < plan->nodes.count; i++)
        if (plan->nodes.items[i]->values[0] == even && plan->nodes.items[i]->values[1] == odd)
            return plan->nodes.items[i];
    Node node = {.values = {even, odd}};
    if (is_same_in_every_trip(plan, even) && is_same_in_every_trip(plan, odd))
        return add_node(plan, node);
    node.kind = can_compute_together(plan, even, odd) ? NODE_ARITHMETIC : NODE_MIX;
    if (node.kind == NODE_MIX && (unnegated(plan, even) != even || unnegated(plan, odd) != odd))
        node_for(plan, unnegated(plan, even), unnegated(plan, odd));
    int fit = 0, swapped = node.kind == NODE_ARITHMETIC ? best_order(plan, node.values, LOOKAHEAD, &fit) : 0;
    for (int i = 0; i < 2; i++)
        node.operands[i] = node.kind == NODE_ARITHMETIC
                               ? node_for(plan, operand_of(node.values, 0, i, swapped), operand_of(node.values, 1, i, swapped))
                               : pointer_map_get(&plan->holders, node.values[i]) ?: node_for(plan, node.values[i], node.values[i]);
    return add_node(plan, node);
}

static bool plan_stores(Plan *plan)
{
    int paired = 0;
    for (int i = 0; i < plan->stores.count; i++) {
        const IrOp *store = plan->stores.items[i];
        if (neighbour(plan, store, -1) || !neighbour(plan, store, 1) || neighbour(plan, neighbour(plan, store, 1), 1))
            continue;
        Node *value = node_for(plan, ir_operand(store, 0), ir_operand(neighbour(plan, store, 1), 0));
        add_node(plan,
                 (Node){NODE_STORE, .operands = {value}, .access = store, .step = step_for_vectors(plan, store, 2)});
        plan->cost_apart += SHUFFLES_TO_JOIN;
        paired += 2;
    }
    return paired == plan->stores.count;
}

/* ---- One vector of trips */

/* LLVM makes one instruction of a difference in the even lanes and a sum in the odd, and of either order if the first
 * term is a product. A product with 1 or -1 is exact. */
static LLVMValueRef add_and_subtract(const Pairs *p, const Node *node, LLVMValueRef left, LLVMValueRef right)
{
    const IrOp *even = node->values[0]->op, *odd = node->values[1]->op;
    if (even->opcode == OP_SUB ||
        (node->operands[0]->kind == NODE_ARITHMETIC && node->operands[0]->values[0]->op->opcode == OP_MUL))
        return mix_lanes(p, real_arithmetic(p->l, even, real_opcode(even->opcode), left, right), 0,
                         real_arithmetic(p->l, odd, real_opcode(odd->opcode), left, right), 1);
    LLVMTypeRef real = part_type(p->l, p->real_type, 0);
    LLVMValueRef signs = repeat_pair(p, LLVMConstReal(real, 1), LLVMConstReal(real, -1));
    return call_intrinsic(p->l, "llvm.fma", LLVMTypeOf(left), ARGUMENTS(right, signs, left));
}

static LLVMValueRef compute(const Pairs *p, const Node *node)
{
    const IrOp *op = node->values[0]->op;
    LLVMValueRef left = node->operands[0]->vector, right = node->operands[1]->vector;
    set_source_location(p->l, op->source);
    if (op->opcode != node->values[1]->op->opcode)
        return add_and_subtract(p, node, left, right);
    return op->opcode == OP_NEG ? LLVMBuildFNeg(p->l->builder, left, "")
                                : real_arithmetic(p->l, op, real_opcode(op->opcode), left, right);
}

static LLVMValueRef vector_of(const Pairs *p, const Node *node)
{
    Node *const *from = node->operands;
    switch (node->kind) {
    case NODE_SCALARS:
        return repeat_pair(p, *parts_of(p->l, node->values[0]), *parts_of(p->l, node->values[1]));
    case NODE_LOAD:
        return load_pairs(p, operand(p->l, node->access, 0), node->step);
    case NODE_MIX:
        return mix_lanes(p, from[0]->vector, from[0]->values[0] != node->values[0], from[1]->vector,
                         from[1]->values[1] == node->values[1]);
    case NODE_ARITHMETIC:
        return compute(p, node);
    default:
        store_pairs(p, from[0]->vector, operand(p->l, node->access, 1), node->step);
        return NULL;
    }
}

static void lower_trips(Pairs *p)
{
    const Plan *plan = p->context;
    IR_EACH_OP (op, p->loop->regions[0])
        if (serves_addresses(op) || (op->opcode == OP_LOAD && is_same_in_every_trip(plan, ir_result(op))))
            lower_op(p->l, op);
    for (int i = 0; i < plan->nodes.count; i++)
        plan->nodes.items[i]->vector = vector_of(p, plan->nodes.items[i]);
}

bool lower_loop_of_pairs(Lowering *l, const IrOp *loop)
{
    const IrOp *last = loop->regions[0]->last;
    while (last && last->opcode != OP_STORE)
        last = last->previous;
    if (!last || !may_run_in_pairs(l, loop) || !ir_is_real(accessed_type(last)) || ir_is_wide(accessed_type(last)) ||
        op_count(loop) > LONGEST_PAIRED_BODY)
        return false;
    Plan plan = {l->arena, loop, ir_access_size(last), .fills_vectors = true};
    if (!survey(&plan, accessed_type(last)) || may_revisit_a_store(loop))
        return false;
    plan_loads(&plan);
    if (!plan_stores(&plan) || plan.cost > plan.cost_apart ||
        !(plan.fills_vectors || (plan.has_unknown_step && plan.size == sizeof(double))))
        return false;
    lower_in_pairs(&(Pairs){l, loop, accessed_type(last), .lower_trips = lower_trips, .context = &plan},
                   plan.fills_vectors);
    return true;
}
