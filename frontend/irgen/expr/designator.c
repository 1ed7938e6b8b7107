/* Scalar designators and whole arrays: where the thing that they name lies. Nothing is loaded but descriptors. */
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/variable.h"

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
    return inherits(variable, ATTR_POINTER | ATTRS_OF_TARGETS) ? IR_FLAG(TARGET) : 0;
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

bool is_read_only(const Expr *variable)
{
    for (const Expr *part = variable; part; part = expr_base(part)) {
        const Symbol *symbol = named_symbol(part);
        if (symbol && symbol_has(symbol, ATTR_POINTER))
            return false;
        if (symbol && symbol_has(symbol, ATTR_ASSOCIATE_NAME))
            return is_read_only(symbol->value);
        if (symbol && symbol_has(symbol, ATTR_INTENT_IN))
            return !symbol_has(symbol, ATTR_INTENT_OUT);
    }
    return !expr_is_variable(variable);
}

bool may_stand_for_constant(const Expr *variable)
{
    for (const Expr *part = variable; part; part = expr_base(part)) {
        const Symbol *symbol = named_symbol(part);
        if (expr_is_pointer_call(part) || (symbol && symbol_has(symbol, ATTR_POINTER)))
            return true;
        if (symbol && symbol_has(symbol, ATTR_ASSOCIATE_NAME))
            return may_stand_for_constant(symbol->value);
        if (symbol && symbol_has(symbol, ATTR_ALLOCATABLE | ATTR_INTENT_OUT | ATTR_VALUE))
            return false;
        if (symbol && symbol_has(symbol, ATTR_DUMMY))
            return true;
    }
    return false;
}

/* ---- Whole variables and components */

/* As a variable is bound, or as a component would be. */
static Binding gen_named(Generator *g, const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return binding_of(g, expr->symbol);
    const Symbol *component = expr->component.symbol;
    IrValue *address = offset_by(g, gen_value(g, expr->component.base).address, component->offset);
    return binding_at(g, component, address, declared_length(g, component->type));
}

IrValue *gen_descriptor_address_or_null(Generator *g, const Expr *expr)
{
    return gen_named(g, expr).address;
}

IrValue *gen_descriptor_address(Generator *g, const Expr *expr)
{
    check_present(g, expr);
    return gen_descriptor_address_or_null(g, expr);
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

IrValue *gen_whole_array_or_null(Generator *g, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT)
        return constant_array(g, expr);
    if (!named_symbol(expr))
        return gen_array(g, expr, "an array that is subscripted");
    return has_descriptor(named_symbol(expr)) ? load_whole(g, expr) : gen_named(g, expr).ref;
}

IrValue *gen_whole_array(Generator *g, const Expr *expr)
{
    IrValue *ref = gen_whole_array_or_null(g, expr);
    check_defined(g, expr, ref);
    return ref;
}

static Value gen_whole_scalar(Generator *g, const Expr *expr)
{
    const Symbol *symbol = named_symbol(expr);
    if (has_descriptor(symbol)) {
        Value value = value_of_ref(g, load_whole(g, expr), symbol->type);
        if (is_string(symbol->type) && expr->kind == EXPR_VARIABLE && !has_deferred_length(symbol->type))
            value.length = binding_of(g, symbol).length; /* also when it is absent */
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
    for (int d = 0; d < expr->subscript.count; d++) {
        check_subscript(g, array, ref, d, positions[d]);
        positions[d] = ir_sub(g->b, positions[d], ir_ref_lower(g->b, ref, d));
    }
    return (Value){.address = ir_element(g->b, ref, positions), .length = length_or_type_of(g, ref, expr->type)};
}

IrValue *substring_length(Generator *g, IrValue *first, IrValue *last)
{
    return first == last ? ir_index(g->b, 1) : gen_trip_count(g, first, last, ir_index(g->b, 1));
}

static Value gen_substring(Generator *g, const Expr *expr)
{
    const Expr *start = expr->substring.first, *end = expr->substring.last;
    Value string = gen_value(g, expr->substring.base);
    IrValue *first = start ? gen_index(g, start) : ir_index(g->b, 1);
    IrValue *last = string.length;
    /* `s(i:i)` is common, and much gains from knowing that its length is 1. */
    if (end)
        last = expr_is_same_variable(start, end) ? first : gen_index(g, end);
    check_substring(g, expr, first, last, string.length);
    return (Value){.address = ir_offset(g->b, string.address, ir_add_constant(g->b, first, -1)),
                   .length = substring_length(g, first, last)};
}

static Value gen_complex_part(Generator *g, const Expr *expr)
{
    Value whole = gen_value(g, expr->complex_part.base);
    bool is_imaginary = expr->complex_part.is_imaginary;
    Value part = {0};
    if (whole.scalar)
        part.scalar = ir_unary(g->b, is_imaginary ? OP_IMAGINARY_PART : OP_REAL_PART, whole.scalar);
    if (whole.address)
        part.address = offset_by(g, whole.address, is_imaginary ? type_size(expr->type) : 0);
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
