/* Array constructors (F2018 7.8).
 * One of a few simple items has an element form: conditions on the position choose the item, and an implied DO maps
 * positions to its indices. Any other is a stream. */
#include "frontend/irgen/expr/array/storage.h"
#include "frontend/irgen/expr/checks.h"

enum { MAX_PIECES = 9 };

static const char *const ITEMS = "strings in an array constructor";

typedef struct {
    Array array;
    const Expr *expr;
    VECTOR(Array *) pieces; /* the items, if they have been prepared; otherwise each is evaluated as it is pushed */
    IrValueList ends;       /* of the pieces, for the element form */
} Constructor;

static bool bounds_satisfy(const LoopControl *control, bool (*test)(const Expr *part))
{
    return expr_contains(control->first, test) || expr_contains(control->last, test) ||
           expr_contains(control->step, test);
}

/* The implied DOs around an item, innermost first. */
typedef struct Enclosing {
    const Symbol *index;
    const struct Enclosing *outer;
} Enclosing;

/* Can the bounds be evaluated before the loops around them, and more than once? */
static bool has_fixed_bounds(const LoopControl *control, const Enclosing *around)
{
    for (; around; around = around->outer)
        if (expr_mentions(control->first, around->index) || expr_mentions(control->last, around->index) ||
            expr_mentions(control->step, around->index))
            return false;
    return !bounds_satisfy(control, is_impure_call);
}

/* ---- Implied DOs of one pure number */

typedef struct {
    Array array;
    const Expr *item;
    int depth;
    const LoopControl *controls[MAX_RANK]; /* innermost first */
    IndexRange ranges[MAX_RANK];
    IrValue *counts[MAX_RANK];
} IndexMap;

/* How many implied DOs are nested around the number; 0 if the item is anything else. */
static int index_map_depth(const Expr *loop, const Enclosing *around)
{
    const LoopControl *control = &loop->implied_do.control;
    if (loop->implied_do.items.count != 1 || !has_fixed_bounds(control, around))
        return 0;
    const Expr *item = loop->implied_do.items.items[0];
    if (item->kind != EXPR_IMPLIED_DO)
        return item->rank == 0 && !is_held_in_memory(item->type) && !expr_contains(item, is_impure_call);
    int inner = index_map_depth(item, &(Enclosing){control->variable, around});
    return inner > 0 && inner < MAX_RANK ? inner + 1 : 0;
}

static Value index_map_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const IndexMap *map = (const IndexMap *)array;
    IrValue *trips[MAX_RANK];
    split_position(g, positions[0], map->counts, map->depth, trips);
    for (int i = 0; i < map->depth; i++)
        bind_index_at(g, map->controls[i], map->ranges[i], trips[i]);
    return (Value){.scalar = gen_scalar(g, map->item)};
}

static Array *prepare_index_map(Generator *g, const Expr *loop, Type type)
{
    IndexMap *map = ARENA_NEW(g->arena, IndexMap);
    map->array = (Array){.type = type, .rank = 1, .extents = {ir_index(g->b, 1)}, .element = index_map_element};
    map->depth = index_map_depth(loop, NULL);
    map->item = loop;
    for (int i = map->depth - 1; i >= 0; i--) {
        map->controls[i] = &map->item->implied_do.control;
        map->ranges[i] = gen_index_range(g, map->controls[i]);
        map->counts[i] = map->ranges[i].count;
        map->array.extents[0] = ir_mul(g->b, map->array.extents[0], map->counts[i]);
        map->item = map->item->implied_do.items.items[0];
    }
    map->array.is_costly = expr_contains(map->item, is_costly_operation);
    return &map->array;
}

/* ---- Streams */

typedef struct {
    const Constructor *constructor;
    const Consumer *next;
    int counter;
} Emitter;

static void emit_element(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)positions;
    const Emitter *emitter = self->data;
    const Array *array = &emitter->constructor->array;
    if (!emitter->constructor->expr->array.has_type_spec)
        check_same_length(g, array->length, element.length, ITEMS);
    IrValue *position = nest_advance(g, nest, emitter->counter);
    emitter->next->take(g, nest, emitter->next, with_length(g, element, array->type, array->length), &position);
}

static void push_items(Generator *g, Nest *nest, const ExprList *items, const Consumer *emit)
{
    for (int i = 0; i < items->count; i++) {
        const Expr *item = items->items[i];
        int level = begin_cleanup_level(g);
        if (item->kind == EXPR_IMPLIED_DO) {
            int depth = nest->levels.count;
            IndexRange range = gen_index_range(g, &item->implied_do.control);
            bind_index_at(g, &item->implied_do.control, range, nest_loop(g, nest, &range.count, 1)[0]);
            push_items(g, nest, &item->implied_do.items, emit);
            nest_close(g, nest, depth);
        } else {
            consume(g, nest, prepare_stream(g, item), emit);
        }
        end_cleanup_level(g, level);
    }
}

static void push_constructor(Generator *g, Nest *nest, const Array *array, const Consumer *consumer)
{
    const Constructor *constructor = (const Constructor *)array;
    Emitter emitter = {constructor, consumer, nest_carry(g, nest, ir_index(g->b, 0))};
    Consumer emit = {emit_element, &emitter};
    for (int i = 0; i < constructor->pieces.count; i++)
        consume(g, nest, constructor->pieces.items[i], &emit);
    if (constructor->pieces.count == 0)
        push_items(g, nest, &constructor->expr->array.items, &emit);
    nest->carried.count = emitter.counter;
}

static void measure_pieces(Generator *g, Array *array)
{
    Constructor *constructor = (Constructor *)array;
    array->extents[0] = ir_index(g->b, 0);
    for (int i = 0; i < constructor->pieces.count; i++) {
        constructor->pieces.items[i] = measured(g, constructor->pieces.items[i]);
        array->extents[0] = ir_add(g->b, array->extents[0], size_of(g, constructor->pieces.items[i]));
        VECTOR_PUSH(g->arena, &constructor->ends, array->extents[0]);
    }
}

static bool is_countable(const ExprList *items, const Enclosing *around)
{
    for (int i = 0; i < items->count; i++) {
        const Expr *item = items->items[i];
        if (item->kind != EXPR_IMPLIED_DO
                ? expr_element_count(item) == UNKNOWN_EXTENT
                : !has_fixed_bounds(&item->implied_do.control, around) ||
                      !is_countable(&item->implied_do.items, &(Enclosing){item->implied_do.control.variable, around}))
            return false;
    }
    return true;
}

static IrValue *count_items(Generator *g, const ExprList *items)
{
    IrValue *total = ir_index(g->b, 0);
    for (int i = 0; i < items->count; i++) {
        const Expr *item = items->items[i];
        if (item->kind == EXPR_IMPLIED_DO) {
            IrValue *trips = gen_index_range(g, &item->implied_do.control).count;
            total = ir_add(g->b, total, ir_mul(g->b, trips, count_items(g, &item->implied_do.items)));
        } else {
            total = ir_add_constant(g->b, total, expr_element_count(item));
        }
    }
    return total;
}

static void measure_items(Generator *g, Array *array)
{
    array->extents[0] = count_items(g, &((Constructor *)array)->expr->array.items);
}

/* ---- The element form */

static Value element_from_piece(Generator *g, const Constructor *constructor, int index, IrValue *position)
{
    Choice choice = {0};
    bool is_last = index == constructor->pieces.count - 1;
    if (!is_last)
        choice =
            begin_choice(g, ir_binary(g->b, OP_LT, position, constructor->ends.items[index]), constructor->array.type);
    IrValue *in_piece = index == 0 ? position : ir_sub(g->b, position, constructor->ends.items[index - 1]);
    Value element = element_at(g, constructor->pieces.items[index], &in_piece);
    if (is_last)
        return element;
    choose_otherwise(g, &choice, element);
    return end_choice(g, &choice, element_from_piece(g, constructor, index + 1, position), NULL);
}

static Value constructor_element(Generator *g, const Array *array, IrValue *const *positions)
{
    return element_from_piece(g, (const Constructor *)array, 0, positions[0]);
}

/* ---- Strings whose length only an impure function can tell */

typedef struct {
    Type type;
    GrowingVector characters;
    int count, length; /* places in the nest */
} Text;

static void append_string(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)positions;
    const Text *text = self->data;
    IrValue *is_first = ir_binary(g->b, OP_EQ, nest_advance(g, nest, text->count), ir_index(g->b, 0));
    IrValue *length = ir_select(g->b, is_first, element.length, nest->carried.items[text->length]);
    check_same_length(g, length, element.length, ITEMS);
    nest->carried.items[text->length] = length;
    Value string = with_length(g, element, text->type, length);
    int depth = nest->levels.count;
    IrValue *character = ir_offset(g->b, string.address, nest_loop(g, nest, &length, 1)[0]);
    ir_copy(g->b, append_element(g, nest, &text->characters), character, ir_index(g->b, 1));
    nest_close(g, nest, depth);
}

/* No item is evaluated just for its length: the characters are collected, and then cut into elements. */
static Array *collect_strings(Generator *g, const Expr *expr)
{
    Nest nest = {.is_ordered = true};
    Text text = {.type = expr->type,
                 .characters = begin_growing_vector(g, &nest, ir_index(g->b, 1), "the array constructor")};
    text.count = nest_carry(g, &nest, ir_index(g->b, 0));
    text.length = nest_carry(g, &nest, ir_index(g->b, 0));
    push_items(g, &nest, &expr->array.items, &(Consumer){append_string, &text});
    IrValue *characters = ir_ref_base(g->b, end_growing_vector(g, &nest, &text.characters));
    IrShape shape = {
        .rank = 1, .element_size = nest.carried.items[text.length], .extents = {nest.carried.items[text.count]}};
    return temporary_in(g, ir_array_ref(g->b, characters, &shape, NULL), expr->type);
}

/* ---- Choosing the form */

/* The length of an item; in an implied DO, on its first trip. */
static IrValue *first_length(Generator *g, const Expr *item)
{
    if (item->kind != EXPR_IMPLIED_DO)
        return gen_length(g, item);
    IndexRange range = gen_index_range(g, &item->implied_do.control);
    Nest nest = {0};
    nest_carry(g, &nest, ir_index(g->b, 0));
    nest_if(g, &nest, ir_binary(g->b, OP_GT, range.count, ir_index(g->b, 0)));
    bind_index_at(g, &item->implied_do.control, range, ir_index(g->b, 0));
    nest.carried.items[0] = first_length(g, item->implied_do.items.items[0]);
    nest_close(g, &nest, 0);
    return nest.carried.items[0];
}

static IrValue *constructor_length(Generator *g, const Constructor *constructor)
{
    const Expr *expr = constructor->expr;
    if (expr->type.length_kind == LENGTH_CONSTANT)
        return ir_index(g->b, expr->type.length);
    if (expr->array.has_type_spec)
        return ir_not_negative(g->b, gen_index(g, expr->type.length_expr));
    if (constructor->pieces.count > 0)
        return constructor->pieces.items[0]->length;
    /* An implied DO may have no trips, so ask the items in turn until one is sure to exist. */
    IrValue *length = ir_index(g->b, 0);
    for (int i = 0; i < expr->array.items.count; i++) {
        length = ir_binary(g->b, OP_MAX, length, first_length(g, expr->array.items.items[i]));
        if (expr->array.items.items[i]->kind != EXPR_IMPLIED_DO)
            break;
    }
    return length;
}

static bool has_simple_items(const Expr *expr, bool may_stream)
{
    const ExprList *items = &expr->array.items;
    for (int i = 0; i < items->count; i++) {
        /* Nested loops are cheaper than dividing a position. */
        int depth = items->items[i]->kind == EXPR_IMPLIED_DO ? index_map_depth(items->items[i], NULL) : 1;
        if (depth == 0 || (depth > 1 && may_stream))
            return false;
    }
    return items->count > 0 && items->count <= MAX_PIECES;
}

static void prepare_pieces(Generator *g, Constructor *constructor)
{
    const ExprList *items = &constructor->expr->array.items;
    for (int i = 0; i < items->count; i++) {
        const Expr *item = items->items[i];
        Array *piece = item->kind == EXPR_IMPLIED_DO ? prepare_index_map(g, item, constructor->array.type)
                                                     : prepare_stream(g, item);
        if (piece->is_impure)
            piece = materialize(g, piece, "an item of the array constructor");
        constructor->array.is_costly |= piece->is_costly;
        VECTOR_PUSH(g->arena, &constructor->pieces, piece);
    }
}

static Array *best_form_of_pieces(Generator *g, Constructor *constructor)
{
    Array *array = &constructor->array;
    Array *first = constructor->pieces.items[0];
    if (constructor->pieces.count == 1 && first->rank == 1 && !first->storage && first->length == array->length)
        return first;
    array->measure = measure_pieces;
    if (is_held_in_memory(array->type))
        return array;
    IrValueList scalars = {0};
    for (int i = 0; i < constructor->pieces.count; i++) {
        const Array *piece = constructor->pieces.items[i];
        if (piece->rank > 1 || !piece->element)
            return array;
        if (piece->rank == 0)
            VECTOR_PUSH(g->arena, &scalars, scalar_at(g, piece, NULL));
    }
    if (scalars.count == constructor->pieces.count)
        return array_of_scalars(g, scalars, array->type);
    measure_pieces(g, array);
    array->element = constructor_element;
    array->is_piecewise = false;
    return array;
}

Array *prepare_constructor(Generator *g, const Expr *expr, bool may_stream)
{
    const ExprList *items = &expr->array.items;
    Constructor *constructor = ARENA_NEW(g->arena, Constructor);
    Array *array = &constructor->array;
    *array = (Array){.type = expr->type, .rank = 1, .push = push_constructor, .is_piecewise = true};
    constructor->expr = expr;
    if (has_simple_items(expr, may_stream))
        prepare_pieces(g, constructor);
    else if (has_varying_length(expr) && !expr->array.has_type_spec && expr_contains(expr, is_impure_call))
        return collect_strings(g, expr);
    if (is_string(expr->type))
        array->length = constructor_length(g, constructor);
    if (constructor->pieces.count > 0)
        return best_form_of_pieces(g, constructor);
    array->is_impure = expr_contains(expr, is_impure_call);
    array->measure = is_countable(items, NULL) ? measure_items : NULL;
    /* A consumer's code is repeated for each item that feeds it. */
    bool is_long = items->count > MAX_PIECES;
    return is_long || items->count == 0 ? materialize_in_order(g, array, "the array constructor") : array;
}
