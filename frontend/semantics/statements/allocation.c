/* ALLOCATE and DEALLOCATE (F2018 9.7). */
#include "frontend/semantics/coarrays/coarrays.h"
#include "frontend/semantics/statements/statements.h"

#include <string.h>

static Expr *check_status_variable(Body *body, const SyntaxExpr *syntax, TypeCategory category, const char *role)
{
    Expr *variable = check_scalar(body->sema, syntax, category, role);
    check_assignable(body, variable);
    return variable;
}

static void check_option(Body *body, Stmt *stmt, const SyntaxExpr *option)
{
    Sema *sema = body->sema;
    const char *keyword = option->keyword.name.text;
    const SyntaxExpr *value = option->keyword.value;
    bool takes_model =
        stmt->kind == STMT_ALLOCATE && !stmt->allocate.source && !stmt->allocate.mold && !stmt->allocate.type_spec;
    if (strcmp(keyword, "stat") == 0 && !stmt->allocate.stat)
        stmt->allocate.stat = check_status_variable(body, value, TYPE_INTEGER, "STAT=");
    else if (strcmp(keyword, "errmsg") == 0 && !stmt->allocate.errmsg)
        stmt->allocate.errmsg = check_status_variable(body, value, TYPE_CHARACTER, "ERRMSG=");
    else if (strcmp(keyword, "source") == 0 && takes_model)
        stmt->allocate.source = check_expr(sema, value);
    else if (strcmp(keyword, "mold") == 0 && takes_model)
        stmt->allocate.mold = check_expr(sema, value);
    else
        diag_error(sema->diags, option->keyword.name.range,
                   "'%s' is not allowed here: the options are STAT=, ERRMSG=%s", keyword,
                   stmt->kind == STMT_ALLOCATE ? ", and one of a type, SOURCE= and MOLD=" : ", once each");
}

/* NULL after an error. */
static Expr *check_object(Sema *sema, const SyntaxExpr *syntax)
{
    Expr *object = check_expr(sema, syntax);
    if (object->type.category == TYPE_INVALID)
        return NULL;
    const Symbol *symbol = expr_whole_symbol(object);
    if (symbol && symbol_has(symbol, ATTR_ALLOCATABLE | ATTR_POINTER))
        return check_definable(sema, object, true) ? object : NULL;
    if (symbol)
        diag_error(sema->diags, syntax->range, "'%s' is neither allocatable nor a pointer", symbol->name);
    else
        diag_error(sema->diags, syntax->range, "this must be a whole allocatable variable or pointer");
    return NULL;
}

static Bounds *check_bounds(Sema *sema, const SyntaxExpr *syntax, int rank)
{
    const SyntaxExprList *list = &syntax->apply.arguments;
    if (list->count != rank || rank == 0)
        diag_error(sema->diags, syntax->range, "the object has rank %d, but bounds are given for %d", rank,
                   list->count);
    Bounds *bounds = ARENA_ARRAY(sema->arena, Bounds, list->count + 1);
    for (int i = 0; i < list->count; i++) {
        const SyntaxExpr *item = list->items[i];
        bool is_range = item->kind == SYNTAX_RANGE;
        if (is_range && (!item->triplet.first || !item->triplet.last || item->triplet.step)) {
            diag_error(sema->diags, item->range, "ALLOCATE needs 'upper' or 'lower:upper' for each dimension");
            continue;
        }
        bounds[i].lower = is_range ? check_index(sema, item->triplet.first, "an array bound")
                                   : make_integer(sema, 1, sema->default_integer_kind, item->range);
        bounds[i].upper = check_index(sema, is_range ? item->triplet.last : item, "an array bound");
    }
    return bounds;
}

static void check_against_model(Sema *sema, const Stmt *stmt, const Allocation *allocation)
{
    const Expr *object = allocation->object;
    const Expr *model = stmt->allocate.source ? stmt->allocate.source : stmt->allocate.mold;
    const Type *type = model ? &model->type : stmt->allocate.type_spec;
    const Symbol *symbol = expr_whole_symbol(object);
    if (type && type->category == TYPE_INVALID)
        return;
    if (!type && object->type.is_polymorphic && (is_unlimited(object->type) || object->type.derived->is_abstract))
        diag_error(sema->diags, object->range, "'%s' is %s, so it needs a type, SOURCE= or MOLD=", symbol->name,
                   type_spelling(sema->arena, object->type));
    else if (type && !type_accepts(object->type, *type))
        diag_error(sema->diags, object->range, "'%s' is %s, and cannot be allocated as %s", symbol->name,
                   type_spelling(sema->arena, object->type), type_spelling(sema->arena, *type));
    else if (model && model->rank > 0 && model->rank != object->rank)
        diag_error(sema->diags, object->range, "'%s' has rank %d, but its SOURCE= or MOLD= has rank %d", symbol->name,
                   object->rank, model->rank);
    else if (object->rank > 0 && !allocation->bounds && !(model && model->rank > 0))
        diag_error(sema->diags, object->range, "'%s' needs bounds, or an array as SOURCE= or MOLD=", symbol->name);
    else if (!type && symbol->type.length_kind == LENGTH_DEFERRED)
        diag_error(sema->diags, object->range,
                   "'%s' has a deferred length, so it needs a type, SOURCE= or MOLD=", symbol->name);
}

static void check_length(Sema *sema, const Type *type_spec, const Expr *object)
{
    const Symbol *symbol = expr_whole_symbol(object);
    if (!type_spec || type_spec->category != TYPE_CHARACTER || symbol->type.category != TYPE_CHARACTER)
        return;
    if (type_spec->length_kind == LENGTH_ASSUMED && symbol->type.length_kind != LENGTH_ASSUMED)
        diag_error(sema->diags, object->range, "the length '*' is only for a dummy argument of assumed length");
    else if (type_size(*type_spec) >= 0 && type_size(symbol->type) >= 0 && type_spec->length != symbol->type.length)
        diag_error(sema->diags, object->range, "'%s' has length %lld, and cannot be allocated with another",
                   symbol->name, (long long)symbol->type.length);
}

static void check_source_extents(Sema *sema, const Expr *source, const Allocation *allocation)
{
    for (int i = 0; source && allocation->bounds && source->rank == allocation->object->rank && i < source->rank; i++) {
        int64_t extent = symbol_extent(&(Symbol){.bounds = allocation->bounds}, i);
        if (extent != UNKNOWN_EXTENT && source->extents[i] != UNKNOWN_EXTENT && extent != source->extents[i])
            diag_error(sema->diags, source->range, "SOURCE= has %lld elements in dimension %d, but %lld are allocated",
                       (long long)source->extents[i], i + 1, (long long)extent);
    }
}

static void add_object(Sema *sema, Stmt *stmt, const SyntaxExpr *syntax)
{
    if (stmt->kind == STMT_ALLOCATE && syntax->kind == SYNTAX_COINDEXED)
        syntax = syntax->apply.base;
    bool has_bounds = stmt->kind == STMT_ALLOCATE && syntax->kind == SYNTAX_APPLY;
    Allocation allocation = {.object = check_object(sema, has_bounds ? syntax->apply.base : syntax)};
    if (!allocation.object)
        return;
    int earlier_errors = sema->diags->error_count;
    if (has_bounds)
        allocation.bounds = check_bounds(sema, syntax, allocation.object->rank);
    if (stmt->kind == STMT_ALLOCATE && sema->diags->error_count == earlier_errors) {
        check_against_model(sema, stmt, &allocation);
        check_length(sema, stmt->allocate.type_spec, allocation.object);
        check_source_extents(sema, stmt->allocate.source, &allocation);
    }
    VECTOR_PUSH(sema->arena, &stmt->allocate.objects, allocation);
}

void check_allocation(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    bool allocates = syntax->kind == SYNTAX_ALLOCATE;
    const SyntaxExprList *arguments = allocates ? &syntax->allocate.arguments : &syntax->arguments;
    Stmt *stmt = add_statement(body, allocates ? STMT_ALLOCATE : STMT_DEALLOCATE, syntax->range);
    if (allocates && syntax->allocate.type) {
        Type type = check_type_spec(sema, syntax->allocate.type);
        if (type.length_kind == LENGTH_DEFERRED)
            diag_error(sema->diags, syntax->allocate.type->range, "the length in an ALLOCATE cannot be ':'");
        stmt->allocate.type_spec = arena_copy(sema->arena, &type, sizeof type);
    }
    for (int i = 0; i < arguments->count; i++)
        if (arguments->items[i]->kind == SYNTAX_KEYWORD)
            check_option(body, stmt, arguments->items[i]);
    for (int i = 0; i < arguments->count; i++)
        if (arguments->items[i]->kind != SYNTAX_KEYWORD)
            add_object(sema, stmt, arguments->items[i]);
    if (allocates && sema->options->coarrays)
        check_allocated_cobounds(body, arguments);
}
