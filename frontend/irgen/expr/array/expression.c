/* Prepares an expression according to its kind, and runs consumers over its elements. */
#include "frontend/irgen/expr/array/intrinsics.h"
#include "frontend/irgen/expr/designator.h"

/* ---- The simplest arrays */

IrValue *zero_of(Generator *g, Type type)
{
    return from_stored(g, ir_number(g->module, stored_type(type), 0), type);
}

Array array_like(const Array *source, int rank, ElementFunction *element)
{
    return (Array){.type = source->type,
                   .rank = rank,
                   .length = source->length,
                   .element = element,
                   .is_costly = source->is_costly};
}

typedef struct {
    Array array;
    Value value;
} Broadcast;

static Value broadcast_element(Generator *g, const Array *array, IrValue *const *positions)
{
    (void)g, (void)positions;
    return ((const Broadcast *)array)->value;
}

Array *broadcast(Generator *g, Value value, Type type)
{
    Broadcast *scalar = ARENA_NEW(g->arena, Broadcast);
    *scalar = (Broadcast){{.type = type, .length = value.length, .element = broadcast_element}, value};
    return &scalar->array;
}

Array *scalar_array(Generator *g, Value value, Type type)
{
    return broadcast(g, is_held_in_memory(type) ? value : (Value){.scalar = value_scalar(g, value, type)}, type);
}

typedef struct {
    Array array;
    IrValueList scalars;
} ScalarList;

static Value listed_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const IrValueList *scalars = &((const ScalarList *)array)->scalars;
    if (scalars->count == 0)
        return (Value){.scalar = zero_of(g, array->type)};
    return (Value){.scalar = pick_dimension(g, scalars->items, scalars->count, positions[0])};
}

Array *array_of_scalars(Generator *g, IrValueList scalars, Type type)
{
    ScalarList *list = ARENA_NEW(g->arena, ScalarList);
    list->array =
        (Array){.type = type, .rank = 1, .extents = {ir_index(g->b, scalars.count)}, .element = listed_element};
    list->scalars = scalars;
    return &list->array;
}

/* ---- Preparing */

static Array *new_array_for(Generator *g, const Expr *expr, bool may_stream)
{
    if (expr->rank == 0)
        return scalar_array(g, gen_value(g, expr), expr->type);
    if (expr->kind == EXPR_INVALID) /* a placeholder from a journal, whose substitute is a ref */
        return array_in(g, gen_value(g, expr).address, expr->type);
    if (is_designator(expr))
        return prepare_designator(g, expr);
    if (is_elemental_operation(expr) && has_finalizable_results(expr))
        return collect_results(g, prepare_elemental(g, expr, false), "the results of an elemental function");
    if (is_elemental_operation(expr))
        return prepare_elemental(g, expr, may_stream);
    if (expr->kind == EXPR_ARRAY)
        return prepare_constructor(g, expr, may_stream);
    if (expr->kind == EXPR_CALL)
        return temporary_in(g, gen_array_function(g, expr), expr->type);
    if (expr->kind == EXPR_INTRINSIC && intrinsic_preparer(expr))
        return intrinsic_preparer(expr)(g, expr);
    internal_error("an expression of kind %d is not an array", expr->kind);
}

static Array *prepare_by_kind(Generator *g, const Expr *expr, bool may_stream)
{
    Array *array = new_array_for(g, expr, may_stream);
    if (!array->origin)
        array->origin = expr;
    return array;
}

static const char *purpose_of(Generator *g, const Expr *expr)
{
    if (expr->kind == EXPR_INTRINSIC)
        return arena_format(g->arena, "the result of %s", expr->intrinsic.row->name);
    return expr->kind == EXPR_ARRAY ? "the array constructor" : "an operand";
}

Array *prepare_stream(Generator *g, const Expr *expr)
{
    return prepare_by_kind(g, expr, true);
}

Array *prepare_array(Generator *g, const Expr *expr)
{
    Array *array = prepare_by_kind(g, expr, false);
    return array->element ? array : materialize(g, array, purpose_of(g, expr));
}

Array *prepare_operand(Generator *g, const Expr *expr)
{
    Array *array = prepare_array(g, expr);
    return array->is_impure ? materialize(g, array, purpose_of(g, expr)) : array;
}

Array *prepare_reused(Generator *g, const Expr *expr)
{
    Array *array = prepare_operand(g, expr);
    return array->is_costly ? materialize(g, array, purpose_of(g, expr)) : array;
}

Array *measured(Generator *g, Array *array)
{
    if (array->rank == 0 || array->extents[0])
        return array;
    if (!array->measure)
        return materialize(g, array, "the array constructor");
    array->measure(g, array);
    return array;
}

Array *addressable(Generator *g, Array *array)
{
    if (!array || !is_held_in_memory(array->type) || array->storage || array->rank == 0)
        return array;
    return materialize(g, array, "an operand");
}

/* ---- Optional arguments. F2018 15.5.2.12: an unallocated or disassociated one is absent too. */

bool may_be_null(const Expr *argument)
{
    return expr_whole_symbol(argument) && may_be_absent(argument);
}

typedef struct {
    Array array;
    const Expr *variable;
} OptionalScalar;

static Value optional_scalar_element(Generator *g, const Array *array, IrValue *const *positions)
{
    (void)positions;
    return gen_value(g, ((const OptionalScalar *)array)->variable);
}

static IrValue *scalar_is_absent(Generator *g, const Expr *variable)
{
    const Symbol *whole = expr_whole_symbol(variable);
    if (!symbol_has(whole, ATTR_ALLOCATABLE | ATTR_POINTER))
        return ir_not(g->b, gen_is_present(g, whole));
    IrValue *descriptor = gen_descriptor_address_or_null(g, variable);
    Choice choice = begin_choice(g, ir_is_null(g->b, descriptor), intrinsic_type(TYPE_LOGICAL, 1));
    choose_otherwise(g, &choice, (Value){.scalar = ir_bool(g->b, true)});
    IrValue *is_null = ir_is_null(g->b, load_descriptor(g, variable, descriptor));
    return end_choice(g, &choice, (Value){.scalar = is_null}, NULL).scalar;
}

Array *prepare_optional(Generator *g, const Expr *expr)
{
    if (!expr || expr->kind == EXPR_NULL)
        return NULL;
    if (!may_be_null(expr))
        return prepare_operand(g, expr);
    if (expr->rank > 0) {
        Array *array = array_in(g, gen_whole_array_or_null(g, expr), expr->type);
        array->origin = expr;
        array->is_absent = ir_is_null(g->b, array->storage->ref);
        return array;
    }
    OptionalScalar *scalar = ARENA_NEW(g->arena, OptionalScalar);
    scalar->array = (Array){.type = expr->type, .element = optional_scalar_element};
    scalar->array.is_absent = scalar_is_absent(g, expr);
    scalar->variable = expr;
    return &scalar->array;
}

Value element_or(Generator *g, const Array *array, IrValue *const *positions, Value fallback)
{
    if (!array)
        return fallback;
    if (!array->is_absent)
        return element_at(g, array, positions);
    Choice choice = begin_choice(g, array->is_absent, array->type);
    choose_otherwise(g, &choice, fallback);
    return end_choice(g, &choice, element_at(g, array, positions), fallback.length);
}

IrValue *gen_optional_scalar(Generator *g, const Expr *argument, IrValue *fallback)
{
    const Array *scalar = prepare_optional(g, argument);
    if (!scalar)
        return fallback;
    IrValue *(*read)(Generator *, const Array *, IrValue *const *) =
        scalar->type.category == TYPE_INTEGER ? index_at : scalar_at;
    if (!scalar->is_absent)
        return read(g, scalar, NULL);
    Choice choice = begin_choice(g, scalar->is_absent, scalar->type);
    choose_otherwise(g, &choice, (Value){.scalar = fallback});
    return end_choice(g, &choice, (Value){.scalar = read(g, scalar, NULL)}, NULL).scalar;
}

/* ---- Elements */

IrValue *scalar_at(Generator *g, const Array *array, IrValue *const *positions)
{
    return value_scalar(g, element_at(g, array, positions), array->type);
}

IrValue *index_at(Generator *g, const Array *array, IrValue *const *positions)
{
    return ir_to_index(g->b, scalar_at(g, array, positions));
}

void consume_masked(Generator *g, Nest *nest, const Array *shape, const Array *array, const Array *mask,
                    const Consumer *consumer)
{
    int depth = nest->levels.count;
    bool was_ordered = nest->is_ordered;
    nest->is_ordered |= array->is_impure || !array->element;
    if (array->element) {
        IrValue **positions = shape->rank > 0 ? nest_loop(g, nest, shape->extents, shape->rank) : NULL;
        if (mask) {
            Value is_selected = element_or(g, mask, positions, (Value){.scalar = ir_bool(g->b, true)});
            nest_if(g, nest, value_scalar(g, is_selected, mask->type));
        }
        consumer->take(g, nest, consumer, element_at(g, array, positions), positions);
    } else {
        array->push(g, nest, array, consumer);
    }
    nest_close(g, nest, depth);
    nest->is_ordered = was_ordered;
}

void consume(Generator *g, Nest *nest, const Array *array, const Consumer *consumer)
{
    consume_masked(g, nest, array, array, NULL, consumer);
}

typedef struct {
    ElementVisitor *visit;
    void *data;
} Visit;

static void visit_element(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)nest, (void)positions;
    const Visit *visit = self->data;
    visit->visit(g, element, visit->data);
}

void gen_each_element(Generator *g, const Expr *expr, ElementVisitor *visit, void *data)
{
    if (expr->rank == 0) {
        visit(g, gen_value(g, expr), data);
        return;
    }
    Array *array = prepare_stream(g, expr);
    /* The visitor may define a variable's elements. */
    if (expr_is_variable(expr))
        array->element = element_in_memory;
    Nest nest = {.is_ordered = true};
    consume(g, &nest, array, &(Consumer){visit_element, &(Visit){visit, data}});
}
