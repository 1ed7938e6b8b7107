/* DATA statements (F2018 8.6.7): pairs objects with values, and turns each pair into an Initializer. */
#include "frontend/semantics/declarations/declarations.h"

enum { MOST_TRIPS = 1 << 21 };

/* The values of one set, as they are consumed. */
typedef struct {
    const SyntaxDataSet *set;
    int next;
    int64_t remaining; /* copies of the current value */
    const SyntaxExpr *syntax;
    Expr *value, *converted; /* NULL until an object needs them */
    int trips;               /* that the set's implied DO loops have made */
} ValueStream;

/* Moves past values that are used up. False at the end. */
static bool has_value(Sema *sema, ValueStream *values)
{
    while (values->remaining == 0) {
        if (values->next == values->set->values.count)
            return false;
        const SyntaxDataValue *item = &values->set->values.items[values->next++];
        values->syntax = item->value;
        values->value = values->converted = NULL;
        values->remaining = 1;
        if (item->repeat && !check_integer_constant(sema, item->repeat, "a repeat count", &values->remaining))
            values->remaining = 1;
        if (values->remaining < 0) {
            diag_error(sema->diags, item->repeat->range, "a repeat count cannot be negative");
            values->remaining = 1;
        }
    }
    return true;
}

static Expr *value_for(Sema *sema, ValueStream *values, const Expr *object)
{
    Symbol *whole = expr_whole_symbol(object);
    if (whole && symbol_has(whole, ATTR_POINTER))
        return check_initial_target(sema, whole, values->syntax);
    if (!values->value)
        values->value = check_constant(sema, values->syntax, "a DATA value");
    Expr *value = values->value;
    if (value->rank > 0 || value->kind == EXPR_NULL) {
        diag_error(sema->diags, value->range, "a DATA value must be a scalar constant");
        return NULL;
    }
    if (value->type.category == TYPE_CHARACTER && sema->options->is_legacy) /* as FORTRAN 66 programs were converted */
        (value = copy_expr(sema, value))->constant.is_hollerith = true;
    Expr *known = values->converted;
    if (!known || !types_match(known->type, object->type) || known->type.length != object->type.length)
        values->converted = convert_for_assignment(sema, value, object->type);
    return values->converted;
}

static void add_initializer(Sema *sema, Symbol *variable, Initializer initializer)
{
    Initializer *last = variable->initializers.count > 0 ? &VECTOR_LAST(&variable->initializers) : NULL;
    if (last && last->value == initializer.value &&
        last->offset + last->count * type_size(last->value->type) == initializer.offset)
        last->count += initializer.count;
    else
        VECTOR_PUSH(sema->arena, &variable->initializers, initializer);
}

static bool initialise_run(Sema *sema, ValueStream *values, const Expr *object, ElementRun run)
{
    while (run.count > 0) {
        if (!has_value(sema, values)) {
            diag_error(sema->diags, object->range, "this DATA statement has more objects than values");
            return false;
        }
        Expr *value = value_for(sema, values, object);
        if (!value || value->kind == EXPR_INVALID)
            return false;
        int64_t count = run.count < values->remaining ? run.count : values->remaining;
        add_initializer(sema, expr_root_symbol(object), (Initializer){run.offset, count, value});
        values->remaining -= count;
        run.count -= count;
        run.offset += count * type_size(object->type);
    }
    return true;
}

static const char *object_fault(const Sema *sema, const Expr *object)
{
    const Symbol *variable = expr_root_symbol(object), *whole = expr_whole_symbol(object);
    if (!variable || !expr_is_variable(object))
        return "DATA can initialise only variables";
    if (symbol_has(variable, ATTR_DUMMY | ATTR_RESULT | ATTR_ASSOCIATE_NAME))
        return "DATA cannot initialise a dummy argument, a function result or an associate name";
    if (symbol_has(variable, ATTR_ALLOCATABLE) || (whole && symbol_has(whole, ATTR_ALLOCATABLE)))
        return "DATA cannot initialise an allocatable";
    if (variable->scope->procedure != sema->scope->procedure || !scope_is_within(sema->scope, variable->scope))
        return "DATA cannot initialise a variable of a module or a host";
    if (variable->declaration->initial_value)
        return "this variable is already initialised in its declaration";
    if (sema->scope->procedure && sema->scope->procedure->is_pure)
        return "DATA is not allowed in a pure procedure";
    return NULL;
}

static bool initialise_objects(Sema *sema, ValueStream *values, const SyntaxExprList *objects);

static bool spend_trips(Sema *sema, ValueStream *values, const SyntaxExpr *loop, Int128 trips)
{
    values->trips += trips < 0 ? 0 : trips > MOST_TRIPS ? MOST_TRIPS + 1 : (int)trips;
    if (values->trips > MOST_TRIPS)
        diag_error(sema->diags, loop->range, "the implied DO loops of this DATA make over %d trips; use a section",
                   MOST_TRIPS);
    return values->trips <= MOST_TRIPS;
}

/* The index is a named constant that takes each value in turn, so the objects fold to constant subscripts. */
static bool initialise_implied_do(Sema *sema, ValueStream *values, const SyntaxExpr *loop)
{
    const SyntaxLoopControl *control = &loop->implied_do.control;
    const char *role = "a bound of an implied DO in DATA";
    int64_t first, last, step = 1;
    if (!check_integer_constant(sema, control->first, role, &first) ||
        !check_integer_constant(sema, control->last, role, &last) ||
        (control->step && !check_integer_constant(sema, control->step, role, &step)))
        return false;
    if (step == 0) {
        diag_error(sema->diags, control->step->range, "the step cannot be zero");
        return false;
    }
    scope_enter_construct(sema);
    Symbol *index = scope_declare_implied_index(sema, control);
    bool succeeded =
        index->type.category == TYPE_INTEGER && spend_trips(sema, values, loop, ((Int128)last - first + step) / step);
    index->kind = SYMBOL_CONSTANT;
    index->attributes = 0;
    for (int64_t i = first; succeeded && (step > 0 ? i <= last : i >= last); i += step) {
        index->value = make_integer(sema, i, index->type.kind, control->variable.range);
        succeeded = initialise_objects(sema, values, &loop->implied_do.items);
    }
    scope_leave(sema);
    return succeeded;
}

static bool initialise_object(Sema *sema, ValueStream *values, const SyntaxExpr *syntax)
{
    if (syntax->kind == SYNTAX_IMPLIED_DO)
        return initialise_implied_do(sema, values, syntax);
    Expr *object = check_reference(sema, syntax);
    if (object->type.category == TYPE_INVALID)
        return false;
    const char *fault = object_fault(sema, object);
    if (fault) {
        diag_error(sema->diags, syntax->range, "%s", fault);
        return false;
    }
    expr_root_symbol(object)->attributes |= ATTR_SAVE;
    ElementRuns runs = {0};
    bool succeeded = designator_elements(sema, object, &runs);
    for (int i = 0; succeeded && i < runs.count; i++)
        succeeded = initialise_run(sema, values, object, runs.items[i]);
    return succeeded;
}

static bool initialise_objects(Sema *sema, ValueStream *values, const SyntaxExprList *objects)
{
    for (int i = 0; i < objects->count; i++)
        if (!initialise_object(sema, values, objects->items[i]))
            return false;
    return true;
}

void check_data(Sema *sema, const SyntaxStmt *stmt)
{
    Sema inner = *sema;
    inner.needs_constant = true;
    for (int i = 0; i < stmt->data.count; i++) {
        ValueStream values = {.set = &stmt->data.items[i]};
        if (initialise_objects(&inner, &values, &values.set->objects) && has_value(&inner, &values))
            diag_warning(sema->diags, values.syntax->range, "this DATA statement has more values than objects");
    }
}
