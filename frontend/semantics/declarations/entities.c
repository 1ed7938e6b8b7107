/* Settles a symbol: works out its type, shape and value from what its declarations say. */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/warnings/warnings.h"

static void invalidate(Symbol *symbol)
{
    symbol->type = (Type){.category = TYPE_INVALID};
    if (symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_INTRINSIC)
        symbol->kind = SYMBOL_VARIABLE;
}

bool has_constant_size(const Symbol *symbol)
{
    if (symbol->type.category == TYPE_CHARACTER && symbol->type.length_kind != LENGTH_CONSTANT &&
        symbol->type.length_kind != LENGTH_DEFERRED)
        return false;
    for (int i = 0; symbol->shape_kind != SHAPE_DEFERRED && i < symbol->rank; i++)
        if (symbol_extent(symbol, i) == UNKNOWN_EXTENT)
            return false;
    return true;
}

/* The syntax of one dimension. An assumed or deferred shape has no upper bound. */
typedef struct {
    const SyntaxExpr *lower, *upper;
} DimensionSyntax;

static DimensionSyntax split_dimension(const SyntaxExpr *syntax)
{
    return syntax->kind == SYNTAX_RANGE ? (DimensionSyntax){syntax->triplet.first, syntax->triplet.last}
                                        : (DimensionSyntax){NULL, syntax};
}

static bool is_star(const SyntaxExpr *syntax)
{
    return syntax && syntax->kind == SYNTAX_STAR;
}

static const char *dimension_fault(const Symbol *symbol, int index, bool is_constant)
{
    const SyntaxExprList *dimensions = &symbol->declaration->dimensions;
    const SyntaxExpr *syntax = dimensions->items[index];
    DimensionSyntax dimension = split_dimension(syntax), last = split_dimension(VECTOR_LAST(dimensions));
    if (syntax->kind == SYNTAX_RANGE && (syntax->triplet.step || (dimension.upper && !dimension.lower)))
        return "a dimension is written 'upper', 'lower:upper', 'lower:' or ':'";
    if (!dimension.upper != !last.upper)
        return "either every dimension has an upper bound, or none has";
    if (is_star(dimension.upper) && index < dimensions->count - 1 && !is_constant)
        return "only the last upper bound can be '*'";
    return NULL;
}

static ShapeKind classify_shape(const Symbol *symbol)
{
    const SyntaxExprList *dimensions = &symbol->declaration->dimensions;
    const SyntaxExpr *last_upper = split_dimension(VECTOR_LAST(dimensions)).upper;
    if (last_upper)
        return is_star(last_upper) ? SHAPE_ASSUMED_SIZE : SHAPE_EXPLICIT;
    for (int i = 0; i < dimensions->count; i++)
        if (split_dimension(dimensions->items[i]).lower)
            return SHAPE_ASSUMED;
    return symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE) ? SHAPE_DEFERRED : SHAPE_ASSUMED;
}

static Expr *check_bound(Sema *sema, Symbol *symbol, const SyntaxExpr *syntax)
{
    Expr *bound = check_specification_expr(sema, syntax, "an array bound");
    if (bound->kind != EXPR_INVALID)
        return bound;
    invalidate(symbol);
    return make_integer(sema, 1, sema->default_integer_kind, syntax->range);
}

/* A bound may inquire about earlier dimensions of the same array, so the shape is valid at every step. */
static void settle_bounds(Sema *sema, Symbol *symbol, bool is_constant)
{
    const SyntaxExprList *dimensions = &symbol->declaration->dimensions;
    if (dimensions->count == 0)
        return;
    if (dimensions->count == 1 && dimensions->items[0]->kind == SYNTAX_DOTS && !is_constant) {
        symbol->shape_kind = SHAPE_ASSUMED_RANK;
        return;
    }
    symbol->rank = dimensions->count;
    symbol->shape_kind = classify_shape(symbol);
    if (symbol->shape_kind == SHAPE_DEFERRED)
        return;
    symbol->bounds = ARENA_ARRAY(sema->arena, Bounds, symbol->rank);
    for (int i = 0; i < symbol->rank; i++)
        symbol->bounds[i].lower = make_integer(sema, 1, sema->default_integer_kind, dimensions->items[i]->range);
    for (int i = 0; i < symbol->rank; i++) {
        const char *fault = dimension_fault(symbol, i, is_constant);
        if (fault) {
            diag_error(sema->diags, dimensions->items[i]->range, "%s", fault);
            invalidate(symbol);
            return;
        }
        DimensionSyntax dimension = split_dimension(dimensions->items[i]);
        if (dimension.lower)
            symbol->bounds[i].lower = check_bound(sema, symbol, dimension.lower);
        if (dimension.upper && !is_star(dimension.upper))
            symbol->bounds[i].upper = check_bound(sema, symbol, dimension.upper);
    }
}

void settle_shape(Sema *sema, Symbol *symbol)
{
    settle_bounds(sema, symbol, false);
}

/* F2018 7.5.4.6: NULL(), a procedure, or a fixed part of a variable that exists for the whole run. */
bool check_is_initial_target(Sema *sema, const Expr *target)
{
    if (target->kind == EXPR_INVALID || target->kind == EXPR_NULL)
        return target->kind == EXPR_NULL;
    Symbol *root = target->kind == EXPR_PROCEDURE ? target->symbol : expr_root_symbol(target);
    if (root && root->kind == SYMBOL_PROCEDURE && !symbol_has(root, ATTR_DUMMY | ATTR_POINTER) &&
        !root->procedure->host)
        return true;
    const Scope *scope = root ? root->scope : NULL;
    if (root && root->kind == SYMBOL_VARIABLE && !symbol_has(root, ATTR_DUMMY | ATTR_RESULT) &&
        (symbol_is_static(root) || root->declaration->initial_value || root->declaration->common ||
         scope->state->saves_all || !scope->procedure || scope->procedure->kind == PROCEDURE_MAIN)) {
        root->attributes |= ATTR_SAVE;
        ElementRuns elements = {0};
        return designator_elements(sema, target, &elements);
    }
    return reject(sema, target->range, "an initial target must be NULL(), a saved variable or a global procedure");
}

Expr *check_initial_target(Sema *sema, Symbol *pointer, const SyntaxExpr *syntax)
{
    const Expr *variable = make_variable(sema, pointer, pointer->range);
    Expr *target = check_target_reference(sema, variable, syntax);
    /* A component's interface may be waiting for its type, so check_bindings compares the two. */
    bool is_compared_later = pointer->kind == SYMBOL_COMPONENT && pointer->procedure && target->kind == EXPR_PROCEDURE;
    if (!is_compared_later)
        target = check_pointer_target(sema, variable, target, false);
    return check_is_initial_target(sema, target) ? target : NULL;
}

static bool fits_shape(Sema *sema, const Symbol *symbol, const Expr *value)
{
    if (value->rank != 0 && value->rank != symbol->rank) {
        diag_error(sema->diags, value->range, "'%s' has rank %d, but its value has rank %d", symbol->name, symbol->rank,
                   value->rank);
        return false;
    }
    for (int i = 0; i < value->rank; i++) {
        int64_t extent = symbol_extent(symbol, i);
        if (extent != UNKNOWN_EXTENT && extent != value->extents[i]) {
            diag_error(sema->diags, value->range, "'%s' has %lld elements in dimension %d, but its value has %lld",
                       symbol->name, (long long)extent, i + 1, (long long)value->extents[i]);
            return false;
        }
    }
    return true;
}

/* The constant after `=`, in the symbol's type; it may be a scalar. NULL after an error. */
static Expr *check_constant_value(Sema *sema, Symbol *symbol, const char *role)
{
    Sema inner = *sema;
    inner.needs_constant = true;
    Expr *value = check_constant(&inner, symbol->declaration->initial_value, role);
    if (value->kind == EXPR_INVALID || symbol->type.category == TYPE_INVALID)
        return NULL;
    if (value->kind == EXPR_NULL) {
        diag_error(sema->diags, value->range, "NULL() initialises only a pointer, with '=>'");
        return NULL;
    }
    if (symbol->type.length_kind == LENGTH_ASSUMED && value->type.category == TYPE_CHARACTER)
        symbol->type = character_type(value->type.length);
    warn_of_assigned_value(&inner, symbol->declaration->initial_value, value, symbol->type);
    value = convert_for_assignment(&inner, value, symbol->type);
    return value->kind == EXPR_CONSTANT && fits_shape(sema, symbol, value) ? value : NULL;
}

/* Of a variable or a component. NULL after an error. */
Expr *check_initial_value(Sema *sema, Symbol *symbol)
{
    const Declaration *declaration = symbol->declaration;
    bool is_pointer = symbol_has(symbol, ATTR_POINTER);
    if (symbol->type.category == TYPE_INVALID)
        return NULL;
    if (is_pointer != declaration->initial_is_target) {
        diag_error(sema->diags, symbol->range, "'%s' is %s pointer, so it is initialised with '%s'", symbol->name,
                   is_pointer ? "a" : "not a", is_pointer ? "=>" : "=");
        return NULL;
    }
    if (symbol->kind != SYMBOL_COMPONENT)
        symbol->attributes |= ATTR_SAVE;
    return is_pointer ? check_initial_target(sema, symbol, declaration->initial_value)
                      : check_constant_value(sema, symbol, "an initial value");
}

/* Gives an implied-shape constant its upper bounds, and the value the constant's shape. */
static Expr *shape_constant(Sema *sema, Symbol *symbol, Expr *value)
{
    int64_t *extents = ARENA_ARRAY(sema->arena, int64_t, symbol->rank);
    int64_t *lowers = ARENA_ARRAY(sema->arena, int64_t, symbol->rank);
    for (int i = 0; i < symbol->rank; i++) {
        Bounds *bounds = symbol->bounds ? &symbol->bounds[i] : NULL;
        bool has_lower = bounds && expr_integer_value(bounds->lower, &lowers[i]);
        if (has_lower && !bounds->upper && symbol->shape_kind == SHAPE_ASSUMED_SIZE && value->rank > 0)
            bounds->upper = make_integer(sema, lowers[i] + value->extents[i] - 1, 8, symbol->range);
        extents[i] = symbol_extent(symbol, i);
        if (extents[i] == UNKNOWN_EXTENT) {
            diag_error(sema->diags, symbol->range,
                       "the named constant '%s' needs constant bounds, or '*' and an array value", symbol->name);
            return NULL;
        }
    }
    symbol->shape_kind = SHAPE_EXPLICIT;
    value = constant_with_shape(sema, value, symbol->rank, extents, lowers);
    return value->kind == EXPR_CONSTANT ? value : NULL;
}

static Expr *parameter_value(Sema *sema, Symbol *symbol)
{
    if (!symbol->declaration->initial_value || symbol->declaration->initial_is_target) {
        diag_error(sema->diags, symbol->range, "the named constant '%s' needs a value", symbol->name);
        return NULL;
    }
    if (symbol->type.length_kind == LENGTH_COMPUTED || symbol->type.length_kind == LENGTH_DEFERRED) {
        diag_error(sema->diags, symbol->range, "the named constant '%s' needs a constant length, or '*'", symbol->name);
        return NULL;
    }
    Expr *value = check_constant_value(sema, symbol, "the value of a named constant");
    return value && symbol->rank > 0 ? shape_constant(sema, symbol, value) : value;
}

static Expr *enumerator_value(Sema *sema, Symbol *symbol)
{
    const Declaration *declaration = symbol->declaration;
    int64_t value = 0;
    if (declaration->initial_value) {
        if (!check_integer_constant(sema, declaration->initial_value, "an enumerator", &value))
            return NULL;
    } else if (declaration->counted_from) {
        settle_symbol(sema, declaration->counted_from);
        if (!expr_integer_value(declaration->counted_from->value, &value))
            return NULL;
        value += declaration->steps;
    }
    if (value < INT32_MIN || value > INT32_MAX) {
        diag_error(sema->diags, symbol->range, "the enumerator '%s' does not fit in a C int", symbol->name);
        return NULL;
    }
    return make_integer(sema, value, symbol->type.kind, symbol->range);
}

static void settle_type(Sema *sema, Symbol *symbol)
{
    Declaration *declaration = symbol->declaration;
    declaration->progress = SETTLING_TYPE;
    if (declaration->is_enumerator)
        symbol->type = intrinsic_type(TYPE_INTEGER, sizeof(int32_t));
    else if (declaration->type)
        symbol->type = declared_type(sema, declaration->type);
    else if (declaration->is_cray_pointer)
        symbol->type = cray_pointer_type();
    else
        symbol->type = implicit_type(sema, (SyntaxName){symbol->name, symbol->range});
    if (declaration->length)
        set_length(sema, &symbol->type, declaration->length);
    declaration->progress = SETTLING;
}

/* Until it has a value it is a variable, which is all that `eps = epsilon(eps)` needs. */
static void settle_constant(Sema *sema, Symbol *symbol)
{
    symbol->kind = SYMBOL_VARIABLE;
    sema->needs_constant = true;
    settle_type(sema, symbol);
    settle_bounds(sema, symbol, true);
    symbol->value = symbol->declaration->is_enumerator ? enumerator_value(sema, symbol) : parameter_value(sema, symbol);
    if (symbol->value)
        symbol->kind = SYMBOL_CONSTANT;
    else
        invalidate(symbol);
}

static bool could_be_procedure(const Symbol *symbol)
{
    const Declaration *declaration = symbol->declaration;
    return !(symbol->attributes & ~(unsigned)(ATTR_DUMMY | ATTR_OPTIONAL)) && declaration->dimensions.count == 0 &&
           !declaration->initial_value && !declaration->common && !declaration->is_equivalenced &&
           !declaration->is_cray_pointer && !symbol->cray_pointer && symbol->scope->kind != SCOPE_MODULE;
}

/* Callers need to know what a dummy is before the statements that use it are checked. */
static SymbolKind classify_entity(Sema *sema, const Symbol *symbol)
{
    if (!could_be_procedure(symbol))
        return SYMBOL_VARIABLE;
    if (!symbol_has(symbol, ATTR_DUMMY))
        return SYMBOL_UNKNOWN;
    CallForm form = how_name_is_called(sema, symbol->name);
    return form == NOT_CALLED ? SYMBOL_VARIABLE : form == PERHAPS_CALLED ? SYMBOL_UNKNOWN : SYMBOL_PROCEDURE;
}

void make_unchecked(Sema *sema, Symbol *dummy)
{
    dummy->attributes &= ~(unsigned)(ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_VALUE);
    dummy->type = assumed_type();
    dummy->convention = CONVENTION_UNCHECKED;
    dummy->shape_kind = SHAPE_ASSUMED_SIZE;
    dummy->rank = 1;
    dummy->bounds = ARENA_NEW(sema->arena, Bounds);
    dummy->bounds->lower = make_integer(sema, 1, sema->default_integer_kind, dummy->range);
}

static void settle_unchecked(Sema *sema, Symbol *symbol)
{
    if (symbol->kind == SYMBOL_VARIABLE && symbol_has(symbol, ATTR_DUMMY) &&
        !symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_VALUE))
        make_unchecked(sema, symbol);
    else
        diag_error(sema->diags, symbol->range,
                   "NO_ARG_CHECK needs a dummy variable without POINTER, ALLOCATABLE or VALUE");
}

static void settle_namelist(Sema *sema, Symbol *namelist)
{
    const SyntaxNameList *names = &namelist->declaration->member_names;
    for (int i = 0; i < names->count; i++) {
        Symbol *member = lookup_variable(sema, names->items[i]);
        if (member->shape_kind == SHAPE_ASSUMED_SIZE)
            diag_error(sema->diags, names->items[i].range, "the assumed-size array '%s' cannot be in a namelist",
                       member->name);
        VECTOR_PUSH(sema->arena, &namelist->members, member);
        VECTOR_PUSH(sema->arena, &namelist->member_names, names->items[i].text);
    }
}

static void settle_intrinsic(Sema *sema, Symbol *symbol)
{
    symbol->intrinsic = intrinsic_named(symbol->name, NULL);
    if (symbol->intrinsic) {
        reject_hidden_intrinsic(sema, (SyntaxName){symbol->name, symbol->range});
        return;
    }
    diag_error(sema->diags, symbol->range, "'%s' is not an intrinsic procedure", symbol->name);
    invalidate(symbol);
}

static void settle_by_kind(Sema *sema, Symbol *symbol)
{
    switch (symbol->kind) {
    case SYMBOL_CONSTANT:
        settle_constant(sema, symbol);
        break;
    case SYMBOL_PROCEDURE:
        settle_procedure_symbol(sema, symbol);
        break;
    case SYMBOL_STATEMENT_FUNCTION:
        settle_type(sema, symbol);
        settle_statement_function(sema, symbol);
        break;
    case SYMBOL_INTRINSIC:
        settle_intrinsic(sema, symbol);
        break;
    case SYMBOL_GENERIC:
        settle_generic(sema, symbol);
        break;
    case SYMBOL_DERIVED_TYPE:
        settle_derived_type(sema, symbol);
        break;
    case SYMBOL_NAMELIST:
        settle_namelist(sema, symbol);
        break;
    default:
        settle_type(sema, symbol);
        settle_shape(sema, symbol);
    }
}

void settle_symbol(Sema *sema, Symbol *symbol)
{
    if (!symbol->declaration || symbol->declaration->progress != UNSETTLED)
        return;
    Sema owner = sema_for_scope(sema, symbol->scope);
    symbol->declaration->progress = SETTLING;
    if (symbol->kind == SYMBOL_UNKNOWN)
        symbol->kind = classify_entity(&owner, symbol);
    settle_by_kind(&owner, symbol);
    if (symbol->declaration->is_unchecked)
        settle_unchecked(&owner, symbol);
    if (symbol->cray_pointer)
        settle_pointee(&owner, symbol);
    symbol->declaration->progress = SETTLED;
    VECTOR_PUSH(sema->arena, &symbol->scope->symbols, symbol);
    if (symbol->scope->kind == SCOPE_MODULE && !symbol->scope->state->is_checked_whole)
        finish_symbol(&owner, symbol);
}
