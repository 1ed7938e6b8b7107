/* Names, components, subscripts and substrings (F2018 9.4 and 9.5), and telling these from function references. */
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/warnings/warnings.h"

#include <inttypes.h>
#include <string.h>

Expr *make_procedure_reference(Sema *sema, Symbol *symbol, SourceRange range)
{
    scope_note_reference(sema, symbol);
    Expr *expr = make_variable(sema, symbol, range);
    if (!is_invalid(expr) && !symbol_has(symbol, ATTR_POINTER))
        expr->kind = EXPR_PROCEDURE;
    return expr;
}

static Expr *check_procedure_name(Sema *sema, Symbol *symbol, SourceRange range)
{
    if (symbol->procedure && symbol->procedure->refusal)
        return expr_error(sema, range, "not supported: %s", symbol->procedure->refusal);
    if (symbol->procedure && !symbol_has(symbol, ATTR_POINTER | ATTR_DUMMY))
        symbol->procedure->address_is_taken = true;
    return make_procedure_reference(sema, symbol, range);
}

Expr *check_name(Sema *sema, SyntaxName name, Symbol *symbol)
{
    if (!symbol)
        symbol = scope_declare_implicitly(sema, name);
    if (symbol->type.category == TYPE_INVALID)
        return invalid_expr(sema, name.range);
    switch (symbol->kind) {
    case SYMBOL_CONSTANT: {
        Expr *value = copy_expr(sema, symbol->value);
        value->range = name.range;
        value->constant.element = NULL;
        return value;
    }
    case SYMBOL_PROCEDURE:
        return check_procedure_name(sema, symbol, name.range);
    case SYMBOL_INTRINSIC:
        return make_intrinsic_wrapper(sema, symbol, name.range);
    case SYMBOL_GENERIC:
        if (symbol->hidden)
            return check_name(sema, name, symbol->hidden);
        return expr_error(sema, name.range, "'%s' is a generic name, which can only be called", name.text);
    case SYMBOL_STATEMENT_FUNCTION:
        return expr_error(sema, name.range, "'%s' is a statement function, which can only be called", name.text);
    case SYMBOL_DERIVED_TYPE:
        return expr_error(sema, name.range, "'%s' is a type, not a value", name.text);
    case SYMBOL_NAMELIST:
        return expr_error(sema, name.range, "'%s' is a namelist group, not a value", name.text);
    default:
        scope_note_reference(sema, symbol);
        return is_opaque(symbol) ? report_opaque_use(sema, symbol, name.range)
                                 : make_variable(sema, symbol, name.range);
    }
}

Expr *check_actual(Sema *sema, const SyntaxExpr *syntax)
{
    if (syntax->kind != SYNTAX_NAME)
        return check_reference(sema, syntax);
    SyntaxName name = {syntax->name, syntax->range};
    Symbol *symbol = scope_lookup(sema, name);
    if (!symbol || !is_opaque(symbol))
        return check_name(sema, name, symbol);
    scope_note_reference(sema, symbol);
    return make_variable(sema, symbol, name.range);
}

static Symbol *own_component(const DerivedType *type, const char *name)
{
    if (type->components.count == 0)
        return NULL;
    return string_map_get(&type->components.items[0]->scope->names, name);
}

Symbol *find_component(const DerivedType *type, const char *name)
{
    Symbol *component = NULL;
    for (; type && !component; type = type->parent)
        component = own_component(type, name);
    return component;
}

bool check_component_access(Sema *sema, const Symbol *component, SourceRange range)
{
    if (!symbol_has(component, ATTR_PRIVATE) || scope_is_within(sema->scope, component->scope))
        return true;
    return reject(sema, range, "the component '%s' is private", component->name);
}

/* `%re`, `%im`, `%kind` and `%len`. */
static Expr *check_intrinsic_member(Sema *sema, Expr *base, SyntaxName name, SourceRange range)
{
    bool is_imaginary = strcmp(name.text, "im") == 0;
    if (base->type.category == TYPE_COMPLEX && (is_imaginary || strcmp(name.text, "re") == 0)) {
        Expr *part = new_expr(sema, EXPR_COMPLEX_PART, intrinsic_type(TYPE_REAL, base->type.kind), range);
        part->complex_part.base = base;
        part->complex_part.is_imaginary = is_imaginary;
        return complete_expr(sema, part);
    }
    if (strcmp(name.text, "kind") == 0)
        return make_integer(sema, base->type.kind, sema->default_integer_kind, range);
    if (base->type.category == TYPE_CHARACTER && strcmp(name.text, "len") == 0)
        return make_intrinsic(sema, INTRINSIC_LEN, default_type(sema, TYPE_INTEGER), range, (Operands){{base}});
    return expr_error(sema, name.range, "a value of type %s has no component '%s'", spell_type(sema, base), name.text);
}

static Expr *report_two_arrays(Sema *sema, SourceRange range)
{
    return expr_error(sema, range, "only one part of a designator can be an array");
}

Expr *check_object_of(Sema *sema, const SyntaxExpr *member)
{
    Expr *base = check_reference(sema, member->member.base);
    if (base->type.category == TYPE_DERIVED || base->type.category == TYPE_PROCEDURE || base->kind == EXPR_NULL)
        base = require_value(sema, base);
    if (!is_invalid(base) && !is_constant(base) && base->kind != EXPR_VARIABLE && !expr_base(base))
        return expr_error(sema, member->member.name.range,
                          "'%%' cannot follow a function reference; use ASSOCIATE or a variable");
    return base;
}

Expr *select_member(Sema *sema, Expr *base, const SyntaxExpr *syntax, int *declared_rank)
{
    SyntaxName name = syntax->member.name;
    if (is_invalid(base))
        return base;
    if (base->type.category != TYPE_DERIVED)
        return check_intrinsic_member(sema, base, name, syntax->range);
    Symbol *component = find_component(base->type.derived, name.text);
    if (!component && names_procedure_of(sema, base, name.text))
        return expr_error(sema, name.range, "the binding '%s' can only be called", name.text);
    if (!component)
        return expr_error(sema, name.range, "%s has no component '%s'", spell_type(sema, base), name.text);
    if (!check_component_access(sema, component, name.range))
        return invalid_expr(sema, syntax->range);
    if (base->rank && symbol_has(component, ATTR_POINTER | ATTR_ALLOCATABLE))
        return expr_error(sema, name.range, "the %s component '%s' cannot be taken from an array",
                          symbol_has(component, ATTR_POINTER) ? "pointer" : "allocatable", name.text);
    if (declared_rank)
        *declared_rank = component->rank;
    else if (base->rank && component->rank)
        return report_two_arrays(sema, syntax->range);
    for (const DerivedType *type = base->type.derived; own_component(type, name.text) != component; type = type->parent)
        base = make_component(sema, base, type->components.items[0], syntax->range);
    return make_component(sema, base, component, syntax->range);
}

static Expr *truncate_real(Sema *sema, Expr *value, const char *feature)
{
    if (value->type.category != TYPE_REAL)
        return value;
    if (sema->options->standard)
        reject_extension(sema, value->range, feature);
    else if (sema->diags && !sema->options->is_legacy)
        diag_warning(sema->diags, value->range, "%s is an extension, and is truncated", feature);
    return make_conversion(sema, value, default_type(sema, TYPE_INTEGER));
}

Expr *check_index(Sema *sema, const SyntaxExpr *syntax, const char *role)
{
    if (!syntax)
        return NULL;
    return require_scalar(sema, truncate_real(sema, check_expr(sema, syntax), "a real bound or stride"), TYPE_INTEGER,
                          role);
}

static bool check_triplet(Sema *sema, const SyntaxExpr *syntax, const char *role, Subscript *item)
{
    int64_t step = 1;
    item->kind = SUBSCRIPT_TRIPLET;
    item->first = check_index(sema, syntax->triplet.first, role);
    item->last = check_index(sema, syntax->triplet.last, role);
    item->step = check_index(sema, syntax->triplet.step, "a stride");
    if (expr_integer_value(item->step, &step) && step == 0)
        return reject(sema, item->step->range, "a stride cannot be zero");
    return !is_invalid(item->first) && !is_invalid(item->last) && !is_invalid(item->step);
}

static bool check_subscript(Sema *sema, const SyntaxExpr *syntax, Subscript *item)
{
    if (syntax->kind == SYNTAX_RANGE)
        return check_triplet(sema, syntax, "a bound of a section", item);
    Expr *value = truncate_real(sema, check_expr(sema, syntax), "a real subscript");
    if (is_invalid(value))
        return false;
    if (value->type.category != TYPE_INTEGER)
        return reject(sema, value->range, "a subscript must be integer, not %s", spell_type(sema, value));
    if (value->rank > 1)
        return reject(sema, value->range, "a vector subscript must have rank 1, not %d", value->rank);
    *item = (Subscript){.kind = value->rank ? SUBSCRIPT_VECTOR : SUBSCRIPT_SCALAR, .value = value};
    return true;
}

static Expr *check_subscripts(Sema *sema, Expr *array, const SyntaxExpr *syntax, const char *name)
{
    bool is_inside_array = array->kind == EXPR_COMPONENT && array->component.base->rank;
    int rank = is_inside_array ? array->component.symbol->rank : array->rank;
    int count = syntax->apply.arguments.count;
    if (count != rank)
        return expr_error(sema, syntax->range, "'%s' has rank %d, but is given %d subscript%s", name, rank, count,
                          count == 1 ? "" : "s");
    Subscript *items = ARENA_ARRAY(sema->arena, Subscript, rank);
    for (int d = 0; d < rank; d++) {
        if (!check_subscript(sema, syntax->apply.arguments.items[d], &items[d]))
            return invalid_expr(sema, syntax->range);
        if (is_inside_array && items[d].kind != SUBSCRIPT_SCALAR)
            return report_two_arrays(sema, syntax->range);
        if (!is_inside_array)
            warn_of_constant_subscript(sema, array, d, &items[d], syntax->apply.arguments.items[d]->range);
    }
    if (is_whole_assumed_size(array) && items[rank - 1].kind == SUBSCRIPT_TRIPLET && !items[rank - 1].last)
        return require_value(sema, array);
    Expr *expr = new_expr(sema, EXPR_SUBSCRIPT, array->type, syntax->range);
    expr->subscript.base = array;
    expr->subscript.items = items;
    expr->subscript.count = rank;
    return complete_expr(sema, expr);
}

static bool has_substring_form(const SyntaxExpr *syntax)
{
    return syntax->apply.arguments.count == 1 && syntax->apply.arguments.items[0]->kind == SYNTAX_RANGE;
}

static Expr *check_substring(Sema *sema, Expr *string, const SyntaxExpr *syntax)
{
    Subscript range = {0};
    if (!has_substring_form(syntax) || syntax->apply.arguments.items[0]->triplet.step)
        return expr_error(sema, syntax->range, "a substring is written (first:last)");
    if (!is_constant(string) && string->kind != EXPR_VARIABLE && !expr_base(string))
        return expr_error(sema, syntax->range, "a substring cannot be taken from a function result");
    if (!check_triplet(sema, syntax->apply.arguments.items[0], "a bound of a substring", &range))
        return invalid_expr(sema, syntax->range);
    Expr *expr = new_expr(sema, EXPR_SUBSTRING, string->type, syntax->range);
    expr->substring.base = string;
    expr->substring.first = range.first;
    expr->substring.last = range.last;
    return complete_expr(sema, expr);
}

static bool is_called(const Symbol *symbol, const SyntaxExpr *syntax)
{
    if (!symbol || (symbol->kind == SYMBOL_UNKNOWN && symbol->rank == 0))
        return !has_substring_form(syntax);
    return symbol->kind != SYMBOL_UNKNOWN && symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_CONSTANT;
}

/* `name` is that of the variable or component before the parentheses, or NULL if other parentheses are there. */
static Expr *apply_to(Sema *sema, Expr *base, const SyntaxExpr *syntax, const char *name, int declared_rank)
{
    if (is_invalid(base))
        return base;
    if (declared_rank)
        return check_subscripts(sema, base, syntax, name);
    if (base->type.category == TYPE_CHARACTER)
        return check_substring(sema, base, syntax);
    if (!name)
        return expr_error(sema, syntax->range, "only a string can be followed by a second pair of parentheses");
    return expr_error(sema, syntax->range, "'%s' is neither an array nor a function", name);
}

static Expr *apply_to_member(Sema *sema, const SyntaxExpr *syntax)
{
    const SyntaxExpr *member = syntax->apply.base;
    Expr *object = check_object_of(sema, member);
    if (names_procedure_of(sema, object, member->member.name.text)) {
        CallSite site = {.range = syntax->range};
        return check_actuals(sema, &syntax->apply.arguments, &site.actuals)
                   ? check_member_call(sema, object, member, &site)
                   : invalid_expr(sema, syntax->range);
    }
    int rank = 0;
    Expr *base = select_member(sema, object, member, &rank);
    return apply_to(sema, base, syntax, member->member.name.text, rank);
}

Expr *check_apply(Sema *sema, const SyntaxExpr *syntax)
{
    const SyntaxExpr *base = syntax->apply.base;
    if (base->kind == SYNTAX_MEMBER)
        return apply_to_member(sema, syntax);
    if (base->kind != SYNTAX_NAME)
        return apply_to(sema, check_expr(sema, base), syntax, NULL, 0);
    SyntaxName name = {base->name, base->range};
    Symbol *symbol = scope_lookup(sema, name);
    if (!is_called(symbol, syntax)) {
        Expr *data = check_name(sema, name, symbol);
        return apply_to(sema, data, syntax, name.text, data->rank);
    }
    return check_function_reference(sema, syntax, symbol);
}
