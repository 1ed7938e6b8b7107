/* Scalar designators and whole arrays: where the thing that they name lies. Nothing is loaded but descriptors. */
#include "frontend/irgen/array/array.h"
#include "frontend/irgen/context.h"

static const Symbol *named_symbol(const Expr *expr)
{
    if (expr->kind == EXPR_COMPONENT)
        return expr->component.symbol;
    return expr->kind == EXPR_VARIABLE ? expr->symbol : NULL;
}

const char *designator_name(Generator *g, const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return expr->symbol->name;
    if (!expr_base(expr))
        return "a value";
    const char *base = designator_name(g, expr_base(expr));
    return expr->kind == EXPR_COMPONENT ? arena_format(g->arena, "%s%%%s", base, expr->component.symbol->name) : base;
}

/* Has the variable, or something that it is part of, one of these attributes? */
static bool inherits(const Expr *expr, unsigned attributes)
{
    for (; expr; expr = expr_base(expr)) {
        const Symbol *symbol = named_symbol(expr);
        if (symbol && symbol_has(symbol, attributes))
            return true;
        if (symbol && symbol_has(symbol, ATTR_ASSOCIATE_NAME))
            return inherits(symbol->value, attributes);
        if (expr_is_pointer_call(expr))
            return attributes & ATTR_POINTER;
    }
    return false;
}

IrFlags storage_flags(const Expr *variable)
{
    return inherits(variable, ATTR_TARGET | ATTR_POINTER | ATTR_VOLATILE | ATTR_ASYNCHRONOUS) ? IR_FLAG(TARGET) : 0;
}

bool is_volatile(const Expr *expr)
{
    return inherits(expr, ATTR_VOLATILE);
}

bool may_be_absent(const Expr *expr)
{
    const Symbol *symbol = named_symbol(expr);
    return expr_is_pointer_call(expr) ||
           (symbol && symbol_has(symbol, ATTR_OPTIONAL | ATTR_ALLOCATABLE | ATTR_POINTER));
}

/* ---- Checks */

void check_defined(Generator *g, const Expr *expr, IrValue *address_or_ref)
{
    const Symbol *symbol = named_symbol(expr);
    if (!g->options->check_all || !symbol || !may_be_absent(expr))
        return;
    const char *state = symbol_has(symbol, ATTR_ALLOCATABLE) ? "allocated" : "present";
    if (symbol_has(symbol, ATTR_POINTER))
        state = "associated";
    gen_failure_if(g, ir_is_null(g->b, address_or_ref), arena_format(g->arena, "'%s' is not %s", symbol->name, state),
                   NULL, 0);
}

void check_subscript(Generator *g, const Expr *array, IrValue *ref, int dimension, IrValue *subscript)
{
    IrBuilder *b = g->b;
    const Symbol *symbol = named_symbol(array);
    IrValue *lower = ir_ref_lower(b, ref, dimension), *extent = ir_ref_extent(b, ref, dimension);
    IrValue *upper = ir_add(b, lower, ir_add_constant(b, extent, -1));
    IrValue *is_outside =
        ir_binary(b, OP_OR, ir_binary(b, OP_LT, subscript, lower), ir_binary(b, OP_GT, subscript, upper));
    bool is_assumed = symbol && symbol->shape_kind == SHAPE_ASSUMED_SIZE && dimension == symbol->rank - 1;
    const char *name = symbol ? arena_format(g->arena, "'%s'", symbol->name) : "a constant";
    const char *format = arena_format(g->arena, "subscript %%ld is outside the bounds %%ld:%s of dimension %d of %s",
                                      is_assumed ? "*" : "%ld", dimension + 1, name);
    gen_failure_if(g, is_outside, format, IR_VALUES(subscript, lower, upper));
}

void check_substring(Generator *g, IrValue *first, IrValue *last, IrValue *length)
{
    IrBuilder *b = g->b;
    IrValue *is_outside =
        ir_binary(b, OP_OR, ir_binary(b, OP_LT, first, ir_index(b, 1)), ir_binary(b, OP_GT, last, length));
    gen_failure_if(g, ir_binary(b, OP_AND, ir_binary(b, OP_LE, first, last), is_outside),
                   "substring %ld:%ld is outside a string of length %ld", IR_VALUES(first, last, length));
}

/* ---- Whole variables and components */

Value gen_defined_designator(Generator *g, const Expr *expr)
{
    Value value = gen_value(g, expr);
    if (value.address)
        check_defined(g, expr, value.address);
    return value;
}

/* As a variable is bound, or as a component would be. */
static Binding gen_named(Generator *g, const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return binding_of(g, expr->symbol);
    const Symbol *component = expr->component.symbol;
    IrValue *address = offset_by(g, gen_defined_designator(g, expr->component.base).address, component->offset);
    return binding_at(g, component, address, declared_length(g, component->type));
}

IrValue *gen_descriptor_address(Generator *g, const Expr *expr)
{
    return gen_named(g, expr).address;
}

static IrValue *constant_array(Generator *g, const Expr *constant)
{
    IrShape shape = {.rank = constant->rank, .element_size = ir_index(g->b, type_size(constant->type))};
    for (int d = 0; d < constant->rank; d++) {
        shape.lowers[d] = ir_index(g->b, constant->constant.lowers ? constant->constant.lowers[d] : 1);
        shape.extents[d] = ir_index(g->b, constant->extents[d]);
    }
    return ir_array_ref(g->b, constant_address(g, constant), &shape, NULL);
}

IrValue *gen_whole_array(Generator *g, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT)
        return constant_array(g, expr);
    if (!named_symbol(expr))
        return gen_array(g, expr, "an array that is subscripted");
    return has_descriptor(named_symbol(expr)) ? load_whole(g, expr) : gen_named(g, expr).ref;
}

static Value gen_whole_scalar(Generator *g, const Expr *expr)
{
    const Symbol *symbol = named_symbol(expr);
    if (has_descriptor(symbol)) {
        Value value = value_of_ref(g, load_whole(g, expr), symbol->type);
        if (value.length && expr->kind == EXPR_VARIABLE && !has_deferred_length(symbol->type))
            value.length = binding_of(g, symbol).length;
        return value;
    }
    Binding binding = gen_named(g, expr);
    if (symbol->type.category != TYPE_PROCEDURE || binding.scalar)
        return (Value){.scalar = binding.scalar, .address = binding.address, .length = binding.length};
    if (!symbol_has(symbol, ATTR_OPTIONAL))
        return (Value){.scalar = ir_load(g->b, binding.address, ir_type(IR_PTR), 0)};
    IrOp *present = ir_begin_if(g->b, is_not_null(g, binding.address));
    IrValue *procedure = ir_load(g->b, binding.address, ir_type(IR_PTR), 0);
    ir_else(g->b, present, IR_VALUES(procedure));
    ir_end(g->b, present, IR_VALUES(null_address(g)));
    return (Value){.scalar = ir_result(present)};
}

/* ---- Parts */

static Value gen_element(Generator *g, const Expr *expr)
{
    const Expr *array = expr->subscript.base;
    IrValue *positions[IR_MAX_RANK];
    for (int d = 0; d < expr->subscript.count; d++)
        positions[d] = gen_index(g, expr->subscript.items[d].value);
    IrValue *ref = gen_whole_array(g, array);
    check_defined(g, array, ref);
    for (int d = 0; d < expr->subscript.count; d++) {
        if (g->options->check_bounds)
            check_subscript(g, array, ref, d, positions[d]);
        positions[d] = ir_sub(g->b, positions[d], ir_ref_lower(g->b, ref, d));
    }
    return (Value){.address = ir_element(g->b, ref, positions),
                   .length = is_string(expr->type) ? ir_ref_element_size(g->b, ref) : NULL};
}

IrValue *substring_length(Generator *g, IrValue *first, IrValue *last)
{
    return first == last ? ir_index(g->b, 1) : ir_trip_count(g->b, first, last, ir_index(g->b, 1));
}

static Value gen_substring(Generator *g, const Expr *expr)
{
    const Expr *start = expr->substring.first, *end = expr->substring.last;
    Value string = gen_defined_designator(g, expr->substring.base);
    IrValue *first = start ? gen_index(g, start) : ir_index(g->b, 1);
    IrValue *last = string.length;
    /* `s(i:i)` is common, and much gains from knowing that its length is 1. */
    if (end)
        last = expr_is_same_variable(start, end) ? first : gen_index(g, end);
    if (g->options->check_bounds)
        check_substring(g, first, last, string.length);
    return (Value){.address = ir_offset(g->b, string.address, ir_add_constant(g->b, first, -1)),
                   .length = substring_length(g, first, last)};
}

static Value gen_complex_part(Generator *g, const Expr *expr)
{
    Value whole = gen_defined_designator(g, expr->complex_part.base);
    bool is_imaginary = expr->complex_part.is_imaginary;
    Value part = {0};
    if (whole.scalar)
        part.scalar = ir_unary(g->b, is_imaginary ? OP_IMAGINARY_PART : OP_REAL_PART, whole.scalar);
    if (whole.address)
        part.address = offset_by(g, whole.address, is_imaginary ? expr->type.kind : 0);
    return part;
}

Value gen_designator(Generator *g, const Expr *expr)
{
    Value value;
    if (expr->kind == EXPR_SUBSCRIPT)
        value = gen_element(g, expr);
    else if (expr->kind == EXPR_SUBSTRING)
        value = gen_substring(g, expr);
    else if (expr->kind == EXPR_COMPLEX_PART)
        value = gen_complex_part(g, expr);
    else
        value = gen_whole_scalar(g, expr);
    value.is_volatile = is_volatile(expr);
    return value;
}
