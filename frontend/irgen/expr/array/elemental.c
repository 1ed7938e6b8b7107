/* Elemental operations and calls. A tree of them is generated as a scalar expression, with substitutes for its leaves:
 * the elements of its array operands, and its scalar operands, which are evaluated once. */
#include "frontend/irgen/expr/array/intrinsics.h"

typedef struct {
    const Expr *expr;
    Array *array;
    bool is_optional;
} Leaf;

/* Which operations belong to the tree, and so are evaluated for each element. */
typedef enum { REACH_TOP, REACH_ARRAYS, REACH_SCALARS } Reach;

typedef struct {
    Array array;
    const Expr *expr;
    VECTOR(Leaf) leaves;
} Elemental;

/* ---- Operands */

static int operand_count(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CALL:
        return expr->call.arguments.count;
    case EXPR_INTRINSIC:
        return expr->intrinsic.arguments.count;
    case EXPR_BINARY:
        return 2;
    default:
        return 1;
    }
}

static const Expr *operand_of(const Expr *expr, int index)
{
    switch (expr->kind) {
    case EXPR_CALL:
        return expr->call.arguments.items[index];
    case EXPR_INTRINSIC:
        return expr->intrinsic.arguments.items[index];
    case EXPR_BINARY:
        return index == 0 ? expr->operation.left : expr->operation.right;
    case EXPR_UNARY:
        return expr->operation.right;
    default:
        return expr->operand;
    }
}

static bool operand_may_be_absent(const Expr *expr, int index)
{
    const Expr *operand = operand_of(expr, index);
    if (!may_be_null(operand))
        return false;
    if (expr->kind == EXPR_CALL)
        return symbol_has(expr->call.callee->type.interface->dummies.items[index], ATTR_OPTIONAL);
    if (expr->kind != EXPR_INTRINSIC)
        return false;
    /* No other elemental intrinsic has an optional argument among its first two. */
    int first_optional = expr->intrinsic.row->id == INTRINSIC_CMPLX ? 1 : 2;
    return index >= first_optional && symbol_has(expr_whole_symbol(operand), ATTR_OPTIONAL);
}

/* An array operand that is surely present, or NULL. */
static const Expr *operand_with_shape(const Expr *elemental)
{
    const Expr *best = NULL;
    for (int i = 0; i < operand_count(elemental); i++) {
        const Expr *operand = operand_of(elemental, i);
        if (!operand || operand->rank == 0 || operand->kind == EXPR_NULL || operand_may_be_absent(elemental, i))
            continue;
        if (!best || (is_designator(operand) && !is_designator(best)))
            best = operand;
    }
    return best;
}

const Expr *part_with_shape(const Expr *expr)
{
    while (is_elemental_operation(expr) && operand_with_shape(expr))
        expr = operand_with_shape(expr);
    return expr;
}

static bool is_within_reach(const Expr *expr, Reach reach)
{
    if (reach == REACH_TOP || !is_elemental_operation(expr) || is_impure_call(expr) ||
        (reach == REACH_ARRAYS && has_finalizable_results(expr)))
        return false;
    return expr->rank > 0 || (reach == REACH_SCALARS && !is_held_in_memory(expr->type) &&
                              (expr->kind == EXPR_CALL || reads_all_operands(expr)));
}

static bool divides_integers(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->operation.op == OPERATOR_DIVIDE && expr->type.category == TYPE_INTEGER &&
           expr->operation.right->kind != EXPR_CONSTANT;
}

/* MERGE guards the operations on scalars in its sources as WHERE does, if they can trap. */
static Reach reach_in_operand(const Generator *g, const Expr *expr, int index, Reach reach)
{
    bool is_source = expr->kind == EXPR_INTRINSIC && expr->intrinsic.row->id == INTRINSIC_MERGE && index < 2;
    if (!is_source || reach == REACH_SCALARS)
        return reach;
    return (g->options->float_traps || expr_contains(operand_of(expr, index), divides_integers)) ? REACH_SCALARS
                                                                                                 : reach;
}

/* Constants stay in the tree, and so do scalars that may be absent: whatever takes them tests for that. */
static void collect_leaves(Generator *g, Elemental *elemental, const Expr *expr, Reach reach)
{
    elemental->array.is_costly |= is_costly_operation(expr);
    elemental->array.is_impure |= is_impure_call(expr);
    for (int i = 0; i < operand_count(expr); i++) {
        const Expr *operand = operand_of(expr, i);
        if (!operand || operand->kind == EXPR_NULL)
            continue;
        bool is_optional = operand_may_be_absent(expr, i);
        if (operand->rank == 0 && (is_optional || operand->kind == EXPR_CONSTANT))
            continue;
        Reach inner = reach_in_operand(g, expr, i, reach);
        if (is_within_reach(operand, inner))
            collect_leaves(g, elemental, operand, inner);
        else
            VECTOR_PUSH(g->arena, &elemental->leaves, (Leaf){.expr = operand, .is_optional = is_optional});
    }
}

/* NULL if there are several. */
static Leaf *only_array_leaf(const Elemental *elemental)
{
    Leaf *found = NULL;
    for (int i = 0; i < elemental->leaves.count; i++) {
        if (elemental->leaves.items[i].expr->rank == 0)
            continue;
        if (found)
            return NULL;
        found = &elemental->leaves.items[i];
    }
    return found;
}

static void find_extents(Generator *g, Elemental *elemental)
{
    Array *array = &elemental->array;
    for (int i = 0; i < elemental->leaves.count; i++)
        if (!elemental->leaves.items[i].is_optional)
            conform(g, array, elemental->leaves.items[i].array);
    /* F2018 15.5.2.12: if every array may be absent, one must be present all the same. */
    bool has_extents = array->extents[0];
    for (int i = 0; i < elemental->leaves.count; i++) {
        const Leaf *leaf = &elemental->leaves.items[i];
        for (int d = 0; leaf->is_optional && !has_extents && d < array->rank; d++)
            array->extents[d] =
                array->extents[d] ? ir_select(g->b, leaf->array->is_absent, array->extents[d], leaf->array->extents[d])
                                  : leaf->array->extents[d];
    }
    for (int i = 0; i < elemental->leaves.count; i++)
        if (elemental->leaves.items[i].is_optional)
            conform(g, array, elemental->leaves.items[i].array);
}

/* ---- Elements */

static Value leaf_element(Generator *g, const Leaf *leaf, IrValue *const *positions)
{
    if (!leaf->is_optional) {
        Value element = element_at(g, leaf->array, positions);
        if (leaf->array->rank == 0)
            element.owner = NULL; /* the next element needs it too */
        return element;
    }
    Value element = element_in_memory(g, leaf->array, positions);
    element.address = ir_select(g->b, leaf->array->is_absent, null_address(g), element.address);
    return element;
}

/* `streamed`, unless it is NULL, is the element of the only array operand. */
static void substitute_leaves(Generator *g, const Elemental *elemental, IrValue *const *positions,
                              const Value *streamed)
{
    for (int i = 0; i < elemental->leaves.count; i++) {
        const Leaf *leaf = &elemental->leaves.items[i];
        substitute(g, leaf->expr, streamed && leaf->expr->rank > 0 ? *streamed : leaf_element(g, leaf, positions));
    }
}

static void remove_substitutes(Generator *g, const Elemental *elemental)
{
    for (int i = 0; i < elemental->leaves.count; i++)
        remove_substitute(g, elemental->leaves.items[i].expr);
}

static Value evaluate(Generator *g, const Elemental *elemental, IrValue *const *positions, const Value *streamed)
{
    substitute_leaves(g, elemental, positions, streamed);
    Value result = gen_value(g, elemental->expr);
    remove_substitutes(g, elemental);
    return result;
}

static Value elemental_element(Generator *g, const Array *array, IrValue *const *positions)
{
    return evaluate(g, (const Elemental *)array, positions, NULL);
}

/* F2018 C15103: the length of an elemental result cannot depend on the value of an argument. */
static IrValue *result_length(Generator *g, const Elemental *elemental)
{
    if (elemental->expr->type.length_kind == LENGTH_CONSTANT)
        return ir_index(g->b, elemental->expr->type.length);
    for (int i = 0; i < elemental->leaves.count; i++) {
        const Array *operand = elemental->leaves.items[i].array;
        Value stand_in = {.length = operand->length};
        if (operand->rank == 0)
            stand_in = element_at(g, operand, NULL);
        else if (is_held_in_memory(operand->type))
            stand_in.address = ir_local(g->b, 1, 0);
        else
            stand_in.scalar = zero_of(g, operand->type);
        substitute(g, elemental->leaves.items[i].expr, stand_in);
    }
    IrValue *length = gen_length(g, elemental->expr);
    remove_substitutes(g, elemental);
    return length;
}

/* ---- An operation on a stream is a stream */

typedef struct {
    const Elemental *elemental;
    const Consumer *next;
} Relay;

static void relay_element(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    const Relay *relay = self->data;
    relay->next->take(g, nest, relay->next, evaluate(g, relay->elemental, positions, &element), positions);
}

static void push_elemental(Generator *g, Nest *nest, const Array *array, const Consumer *consumer)
{
    const Elemental *elemental = (const Elemental *)array;
    consume(g, nest, only_array_leaf(elemental)->array, &(Consumer){relay_element, &(Relay){elemental, consumer}});
}

static void measure_elemental(Generator *g, Array *array)
{
    Leaf *leaf = only_array_leaf((Elemental *)array);
    leaf->array = measured(g, leaf->array);
    array->extents[0] = leaf->array->extents[0];
}

/* ---- Functions and subroutines */

static Elemental *new_elemental(Generator *g, const Expr *expr, Reach reach)
{
    Elemental *elemental = ARENA_NEW(g->arena, Elemental);
    elemental->array = (Array){.type = expr->type, .rank = expr->rank, .element = elemental_element};
    elemental->expr = expr;
    collect_leaves(g, elemental, expr, reach);
    return elemental;
}

static Array *prepare_tree(Generator *g, const Expr *expr, Reach reach, bool may_stream)
{
    Elemental *elemental = new_elemental(g, expr, reach);
    Array *array = &elemental->array;
    const Leaf *streamed = may_stream ? only_array_leaf(elemental) : NULL;
    for (int i = 0; i < elemental->leaves.count; i++) {
        Leaf *leaf = &elemental->leaves.items[i];
        leaf->array = leaf->is_optional  ? prepare_optional(g, leaf->expr)
                      : leaf == streamed ? prepare_stream(g, leaf->expr)
                                         : prepare_array(g, leaf->expr);
        array->is_costly |= leaf->array->is_costly;
        array->is_impure |= leaf->array->is_impure;
    }
    find_extents(g, elemental);
    if (expr->kind == EXPR_CONVERT && expr->keeps_bounds)
        array->converted = elemental->leaves.items[0].array->storage;
    if (is_string(expr->type))
        array->length = result_length(g, elemental);
    if (expr->type.is_polymorphic) /* parentheses, or MERGE */
        array->dynamic_type = elemental->leaves.items[0].array->dynamic_type;
    if (streamed && !streamed->array->element) {
        array->element = NULL;
        array->push = push_elemental;
        array->measure = streamed->array->measure ? measure_elemental : NULL;
        array->is_piecewise = streamed->array->is_piecewise;
    }
    return array;
}

Array *prepare_elemental(Generator *g, const Expr *expr, bool may_stream)
{
    return prepare_tree(g, expr, REACH_ARRAYS, may_stream);
}

Array *prepare_masked(Generator *g, const Expr *expr)
{
    if (expr->rank > 0 && is_elemental_operation(expr) && has_finalizable_results(expr))
        return prepare_elemental(g, expr, false);
    return is_within_reach(expr, REACH_SCALARS) ? prepare_tree(g, expr, REACH_SCALARS, false) : prepare_array(g, expr);
}

/* Variables go by address. Expressions are evaluated first, since they may read what the subroutine defines. */
static Array *prepare_subroutine_argument(Generator *g, const Expr *call, const Leaf *leaf)
{
    if (leaf->is_optional)
        return prepare_optional(g, leaf->expr);
    if (leaf->expr->rank == 0)
        return prepare_array(g, leaf->expr);
    /* MVBITS may take its other arguments from the variable that it defines. */
    bool may_overlap = call->kind == EXPR_INTRINSIC &&
                       leaf->expr != call->intrinsic.arguments.items[defined_position(call->intrinsic.row)];
    if (!is_designator(leaf->expr) || may_overlap)
        return materialize(g, prepare_stream(g, leaf->expr), "an argument");
    Array *variable = with_fixed_subscripts(g, prepare_designator(g, leaf->expr));
    variable->element = element_in_memory;
    return variable;
}

void gen_elemental_call(Generator *g, const Stmt *stmt)
{
    Elemental *call = new_elemental(g, stmt->expr, REACH_TOP);
    for (int i = 0; i < call->leaves.count; i++)
        call->leaves.items[i].array = prepare_subroutine_argument(g, stmt->expr, &call->leaves.items[i]);
    find_extents(g, call);
    Nest nest = {.is_ordered = true};
    substitute_leaves(g, call, nest_loop(g, &nest, call->array.extents, call->array.rank), NULL);
    gen_subroutine_call(g, stmt->expr);
    remove_substitutes(g, call);
    nest_close(g, &nest, 0);
}
