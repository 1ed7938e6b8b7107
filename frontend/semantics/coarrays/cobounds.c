/* Codimensions, image selectors, and the functions that ask about them. */
#include "frontend/semantics/coarrays/coarrays.h"
#include "frontend/semantics/intrinsics/check.h"

#include <string.h>

static int corank_of(const Symbol *symbol)
{
    return symbol && symbol->declaration ? symbol->declaration->codimensions.count : 0;
}

/* The variable or component that a designator ends with, but for its subscripts. NULL unless that is a coarray. */
static Symbol *coarray_of(const Expr *designator)
{
    for (; designator; designator = expr_base(designator)) {
        Symbol *symbol = expr_whole_symbol(designator);
        if (corank_of(symbol))
            return symbol;
        if (symbol && symbol_has(symbol, ATTR_ASSOCIATE_NAME))
            return coarray_of(symbol->value);
    }
    return NULL;
}

static const SyntaxExpr *upper_cobound(const SyntaxExpr *codimension)
{
    return codimension->kind == SYNTAX_RANGE ? codimension->triplet.last : codimension;
}

static bool are_explicit(const SyntaxExprList *codimensions)
{
    for (int i = 0; i < codimensions->count; i++) {
        const SyntaxExpr *item = codimensions->items[i], *upper = upper_cobound(item);
        if (!upper || (upper->kind == SYNTAX_STAR) != (i == codimensions->count - 1) ||
            (item->kind == SYNTAX_RANGE && (!item->triplet.first || item->triplet.step)))
            return false;
    }
    return true;
}

void check_codimensions(Sema *sema, const Symbol *symbol)
{
    const SyntaxExprList *codimensions = &symbol->declaration->codimensions;
    if (!codimensions->count)
        return;
    bool is_allocatable = symbol_has(symbol, ATTR_ALLOCATABLE), is_deferred = true;
    for (int i = 0; i < codimensions->count; i++)
        is_deferred &= !upper_cobound(codimensions->items[i]) && !codimensions->items[i]->triplet.first;
    if (symbol_has(symbol, ATTR_POINTER | ATTR_RESULT | ATTR_VALUE) || symbol->kind == SYMBOL_CONSTANT)
        diag_error(sema->diags, symbol->range, "a pointer, a result, a constant or a VALUE cannot be a coarray");
    else if (is_allocatable && !is_deferred)
        diag_error(sema->diags, symbol->range, "'%s' is allocatable, so each of its codimensions is ':'", symbol->name);
    else if (!is_allocatable && !are_explicit(codimensions))
        diag_error(sema->diags, symbol->range, "'%s' needs cobounds, of which only the last upper one is '*'",
                   symbol->name);
}

/* Every team holds just this image, so which one a selector names does not matter. */
static void check_selector_specifier(Sema *sema, const SyntaxExpr *specifier)
{
    const char *keyword = specifier->keyword.name.text;
    if (!strcmp(keyword, "stat")) {
        diag_unsupported(sema->diags, specifier->range, "STAT= in an image selector");
    } else if (strcmp(keyword, "team") != 0 && strcmp(keyword, "team_number") != 0) {
        diag_error(sema->diags, specifier->range, "an image selector does not take '%s'", keyword);
    } else {
        const Expr *value = check_expr(sema, specifier->keyword.value);
        if (!is_invalid(value))
            check_image_argument(sema, "[]", keyword, value);
    }
}

Expr *check_coindexed(Sema *sema, const SyntaxExpr *syntax)
{
    Expr *base = check_reference(sema, syntax->apply.base);
    if (is_invalid(base))
        return base;
    SyntaxExprList cosubscripts = syntax->apply.arguments;
    const Symbol *coarray = coarray_of(base);
    if (!coarray)
        return expr_error(sema, syntax->range, "this is not a coarray, so it takes no image selector");
    while (cosubscripts.count && VECTOR_LAST(&cosubscripts)->kind == SYNTAX_KEYWORD)
        check_selector_specifier(sema, cosubscripts.items[--cosubscripts.count]);
    if (cosubscripts.count != corank_of(coarray))
        return expr_error(sema, syntax->range, "'%s' has corank %d, but %d cosubscripts are given", coarray->name,
                          corank_of(coarray), cosubscripts.count);
    for (int i = 0; i < cosubscripts.count; i++)
        check_scalar(sema, cosubscripts.items[i], TYPE_INTEGER, "a cosubscript");
    return base;
}

/* ---- Made-up calls */

static CallSite site_with(Sema *sema, SourceRange range, Operands operands)
{
    CallSite site = {.range = range};
    for (int i = 0; i < MAX_INTRINSIC_ARGUMENTS && operands.items[i]; i++)
        VECTOR_PUSH(sema->arena, &site.actuals, (Actual){.value = operands.items[i], .range = range});
    return site;
}

static Expr *call_intrinsic(Sema *sema, const char *name, SourceRange range, Operands operands)
{
    CallSite site = site_with(sema, range, operands);
    for (int i = 0; i < site.actuals.count; i++)
        if (is_invalid(site.actuals.items[i].value))
            return site.actuals.items[i].value;
    return check_intrinsic_call(sema, intrinsic_named(name, NULL), &site);
}

static Expr *call_runtime(Sema *sema, const char *name, SourceRange range, Operands operands)
{
    Symbol *procedure = find_symbol(sema, find_intrinsic_module(sema, "situ_images"), name);
    CallSite site = site_with(sema, range, operands);
    site.is_subroutine = !procedure->procedure->result;
    return check_named_call(sema, (SyntaxName){name, range}, procedure, &site);
}

static Expr *wide_integer(Sema *sema, int64_t value, SourceRange range)
{
    return make_integer(sema, value, sizeof value, range);
}

static Expr *widened(Sema *sema, Expr *value)
{
    return is_invalid(value) ? value : make_conversion(sema, value, intrinsic_type(TYPE_INTEGER, sizeof(int64_t)));
}

static Expr *vector_of(Sema *sema, ExprList items, SourceRange range)
{
    for (int i = 0; i < items.count; i++)
        if (is_invalid(items.items[i]))
            return items.items[i];
    Expr *vector = new_expr(sema, EXPR_ARRAY, intrinsic_type(TYPE_INTEGER, sizeof(int64_t)), range);
    vector->array.items = items;
    set_shape(sema, vector, 1, &(int64_t){items.count});
    return complete_expr(sema, vector);
}

/* ---- Cobounds. The runtime keeps those of an allocatable, by its address. */

/* The last upper cobound is the lower one, since there is one image. NULL stands for 1. */
static const SyntaxExpr *cobound_syntax(const SyntaxExpr *codimension, bool is_upper)
{
    const SyntaxExpr *upper = upper_cobound(codimension);
    if (is_upper && upper->kind != SYNTAX_STAR)
        return upper;
    return codimension->kind == SYNTAX_RANGE ? codimension->triplet.first : NULL;
}

static void add_cobounds_call(Body *body, Expr *object, const SyntaxExpr *syntax)
{
    Sema *sema = body->sema;
    SourceRange range = syntax->range;
    ExprList values = {0};
    for (int i = 0; i < 2 * syntax->apply.arguments.count; i++) {
        const SyntaxExpr *bound = cobound_syntax(syntax->apply.arguments.items[i / 2], i % 2);
        VECTOR_PUSH(sema->arena, &values,
                    bound ? widened(sema, check_scalar(sema, bound, TYPE_INTEGER, "a cobound"))
                          : wide_integer(sema, 1, range));
    }
    Expr *address = call_intrinsic(sema, "loc", range, (Operands){{object}}),
         *cobounds = vector_of(sema, values, range);
    if (!is_invalid(address) && !is_invalid(cobounds))
        add_statement(body, STMT_CALL, range)->expr =
            call_runtime(sema, "situ_keep_cobounds", range,
                         (Operands){{address, cobounds, wide_integer(sema, values.count, range)}});
}

static bool is_in_change_team(const Body *body)
{
    for (const Construct *construct = body->constructs; construct; construct = construct->outer)
        if (construct->changes_team)
            return true;
    return false;
}

void check_allocated_cobounds(Body *body, const SyntaxExprList *objects)
{
    Sema *sema = body->sema;
    const Stmt *allocate = VECTOR_LAST(body->block);
    for (int i = 0; i < allocate->allocate.objects.count && !sema->diags->error_count; i++) {
        Expr *object = allocate->allocate.objects.items[i].object;
        const SyntaxExpr *syntax = objects->items[i];
        const Symbol *symbol = expr_whole_symbol(object);
        int given = syntax->kind == SYNTAX_COINDEXED ? syntax->apply.arguments.count : 0;
        if (given != corank_of(symbol))
            diag_error(sema->diags, syntax->range, "'%s' has corank %d, but cobounds are given for %d", symbol->name,
                       corank_of(symbol), given);
        else if (given && !are_explicit(&syntax->apply.arguments))
            diag_error(sema->diags, syntax->range, "of these cobounds, the last upper one and no other must be '*'");
        else if (given && is_in_change_team(body))
            diag_unsupported(sema->diags, syntax->range, "allocating a coarray inside CHANGE TEAM");
        else if (given)
            add_cobounds_call(body, object, syntax);
    }
}

/* One that is not constant has the value that it had on entry: a hidden array of the scope has it as its bounds. */
static Expr *declared_cobound(Sema *sema, Symbol *coarray, const SyntaxExpr *syntax, SourceRange range)
{
    Sema owner = sema_for_scope(sema, coarray->scope);
    owner.region = NULL;
    Expr *value = syntax ? check_specification_expr(&owner, syntax, "a cobound") : wide_integer(sema, 1, range);
    if (is_constant(value) || is_invalid(value))
        return widened(sema, value);
    const char *name = arena_format(sema->arena, "%s.cobound%d", coarray->name, coarray->scope->symbols.count);
    Symbol *holder = symbol_new(&owner, SYMBOL_VARIABLE, (SyntaxName){name, coarray->range});
    holder->type = intrinsic_type(TYPE_LOGICAL, 1);
    holder->rank = 1;
    holder->shape_kind = SHAPE_EXPLICIT;
    holder->bounds = arena_copy(sema->arena, &(Bounds){value, value}, sizeof(Bounds));
    scope_add(&owner, holder);
    Sema user = *sema;
    user.region = NULL;
    scope_note_reference(&user, holder);
    Operands operands = {{make_variable(sema, holder, range), wide_integer(sema, 1, range)}};
    return make_intrinsic(sema, INTRINSIC_LBOUND, intrinsic_type(TYPE_INTEGER, sizeof(int64_t)), range, operands);
}

static Expr *cobounds_of(Sema *sema, Expr *designator, bool is_upper, SourceRange range)
{
    Symbol *coarray = coarray_of(designator);
    if (!coarray)
        return expr_error(sema, designator->range, "this argument must be a coarray");
    while (expr_whole_symbol(designator) != coarray)
        designator = expr_base(designator) ?: designator->symbol->value;
    ExprList values = {0};
    for (int i = 0; i < corank_of(coarray); i++) {
        const SyntaxExpr *codimension = coarray->declaration->codimensions.items[i];
        Expr *value = NULL;
        if (symbol_has(coarray, ATTR_ALLOCATABLE))
            value = call_runtime(sema, "situ_cobound", range,
                                 (Operands){{call_intrinsic(sema, "loc", range, (Operands){{designator}}),
                                             wide_integer(sema, 2 * i + is_upper, range)}});
        else if (upper_cobound(codimension))
            value = declared_cobound(sema, coarray, cobound_syntax(codimension, is_upper), range);
        VECTOR_PUSH(sema->arena, &values, value ?: invalid_expr(sema, range));
    }
    return vector_of(sema, values, range);
}

/* ---- Functions */

static Expr *element_at(Sema *sema, Expr *vector, Expr *dim, SourceRange range)
{
    int64_t number = 1;
    if (is_invalid(vector))
        return vector;
    if (dim->type.category != TYPE_INTEGER || dim->rank > 0 ||
        (expr_integer_value(dim, &number) && (number < 1 || number > vector->extents[0])))
        return expr_error(sema, dim->range, "DIM must be an integer from 1 to the corank");
    ExprList numbers = {0};
    for (int i = 1; i <= vector->extents[0]; i++)
        VECTOR_PUSH(sema->arena, &numbers, wide_integer(sema, i, range));
    Expr *is_chosen = make_binary(sema, OPERATOR_EQ, vector_of(sema, numbers, range), widened(sema, dim), range);
    return call_intrinsic(sema, "sum", range, (Operands){{vector, wide_integer(sema, 1, range), is_chosen}});
}

static Expr *image_index(Sema *sema, Expr *lowers, Expr *cosubscripts, SourceRange range)
{
    if (is_invalid(lowers))
        return lowers;
    if (cosubscripts->type.category != TYPE_INTEGER || cosubscripts->rank != 1)
        return expr_error(sema, cosubscripts->range, "SUB must be a vector of integers");
    Expr *matches = make_binary(sema, OPERATOR_EQ, lowers, widened(sema, cosubscripts), range);
    return call_intrinsic(sema, "merge", range,
                          (Operands){{wide_integer(sema, 1, range), wide_integer(sema, 0, range),
                                      call_intrinsic(sema, "all", range, (Operands){{matches}})}});
}

static const struct {
    const char *name, *keywords;
    int required;
} FUNCTIONS[] = {{"num_images", "team_number", 0},
                 {"team_number", "team", 0},
                 {"get_team", "level", 0},
                 {"this_image", "coarray dim", 0},
                 {"image_index", "coarray sub team_number", 2},
                 {"lcobound", "coarray dim kind", 1},
                 {"ucobound", "coarray dim kind", 1}};

static int function_row(const char *name)
{
    int row = 0;
    while (row < COUNT_OF(FUNCTIONS) && strcmp(FUNCTIONS[row].name, name) != 0)
        row++;
    return row;
}

bool is_image_function(const char *name)
{
    return function_row(name) < COUNT_OF(FUNCTIONS);
}

/* Every team holds just this image, so THIS_IMAGE, NUM_IMAGES and IMAGE_INDEX need not know which is meant. */
static CallSite without_team(const CallSite *site)
{
    CallSite rest = *site;
    const Actual *last = site->actuals.count ? &VECTOR_LAST(&site->actuals) : NULL;
    if (last && (!last->keyword || !strcmp(last->keyword, "team")) && last->value->type.category == TYPE_DERIVED &&
        !strcmp(last->value->type.derived->name, "team_type"))
        rest.actuals.count--;
    return rest;
}

/* The number of images is no constant, or code that is meant for several would be found at fault while compiling. */
Expr *check_image_function(Sema *sema, const char *name, const CallSite *site)
{
    int row = function_row(name);
    SourceRange range = site->range;
    Expr *arguments[MOST_IMAGE_ARGUMENTS] = {0}, *value;
    CallSite rest = strstr(name, "image") ? without_team(site) : *site;
    if (!check_images_are_enabled(sema, range) ||
        !match_image_arguments(sema, name, FUNCTIONS[row].keywords, FUNCTIONS[row].required, &rest, arguments))
        return invalid_expr(sema, range);
    const char *first = keyword_at(sema->arena, FUNCTIONS[row].keywords, 0);
    bool is_index = !strcmp(name, "image_index"), has_coarray = arguments[0] && !strcmp(first, "coarray");
    if ((arguments[0] && !has_coarray && !check_image_argument(sema, name, first, arguments[0])) ||
        (is_index && arguments[2] && !check_image_argument(sema, name, "team_number", arguments[2])))
        return invalid_expr(sema, range);
    if (!strcmp(name, "get_team"))
        return call_runtime(sema, "situ_get_team", range,
                            (Operands){{arguments[0] ? widened(sema, arguments[0]) : NULL}});
    if (has_coarray)
        value = cobounds_of(sema, arguments[0], !strcmp(name, "ucobound"), range);
    else if (!strcmp(name, "team_number"))
        value = call_runtime(sema, "situ_team_number", range, (Operands){{arguments[0]}});
    else
        value = call_runtime(sema, "situ_image_count", range, (Operands){0});
    if (arguments[1])
        value = (is_index ? image_index : element_at)(sema, value, arguments[1], range);
    Expr *kind = arguments[2] && !is_index ? arguments[2] : wide_integer(sema, sema->default_integer_kind, range);
    return call_intrinsic(sema, "int", range, (Operands){{value, kind}});
}
