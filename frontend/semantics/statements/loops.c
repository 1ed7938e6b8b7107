/* DO, DO CONCURRENT and FORALL. */
#include "frontend/semantics/limits.h"
#include "frontend/semantics/statements/statements.h"

#include "frontend/semantics/openmp/directives.h"

#include <string.h>

/* Fortran 95 deleted real loop variables and bounds, but old programs have them. */
static bool can_count(Type type)
{
    return type.category == TYPE_INTEGER || type.category == TYPE_REAL;
}

static Expr *check_bound(Sema *sema, const SyntaxExpr *syntax, bool may_be_real, const char *role)
{
    Expr *bound = check_expr(sema, syntax);
    bool is_real = may_be_real && bound->type.category == TYPE_REAL;
    return require_scalar(sema, bound, is_real ? TYPE_REAL : TYPE_INTEGER, role);
}

/* The bounds are still in their own kinds. */
static LoopControl check_loop_bounds(Sema *sema, const SyntaxLoopControl *syntax, bool may_be_real)
{
    LoopControl control = {
        .first = check_bound(sema, syntax->first, may_be_real, "a loop bound"),
        .last = check_bound(sema, syntax->last, may_be_real, "a loop bound"),
        .step = syntax->step ? check_bound(sema, syntax->step, may_be_real, "a loop step")
                             : make_integer(sema, 1, sema->default_integer_kind, syntax->variable.range),
    };
    int64_t step;
    if (expr_integer_value(control.step, &step) && step == 0)
        diag_error(sema->diags, control.step->range, "the step of a loop cannot be zero");
    return control;
}

static void set_loop_variable(Sema *sema, LoopControl *control, Symbol *variable)
{
    control->variable = variable;
    if (!can_count(variable->type))
        return;
    control->first = convert_for_assignment(sema, control->first, variable->type);
    control->last = convert_for_assignment(sema, control->last, variable->type);
    control->step = convert_for_assignment(sema, control->step, variable->type);
}

/* Of a DO construct, or of an implied DO in an I/O list. */
LoopControl check_do_control(Body *body, const SyntaxLoopControl *syntax)
{
    Sema *sema = body->sema;
    Symbol *variable = lookup_variable(sema, syntax->variable);
    SourceRange range = syntax->variable.range;
    if (variable->type.category != TYPE_INVALID && (!can_count(variable->type) || variable->rank > 0))
        diag_error(sema->diags, range, "the DO variable '%s' must be a scalar integer", variable->name);
    else
        check_assignable(body, make_variable(sema, variable, range));
    note_loop_variable(sema, variable);
    LoopControl control = check_loop_bounds(sema, syntax, true);
    set_loop_variable(sema, &control, variable);
    return control;
}

void check_do(Body *body, Stmt *stmt, const SyntaxStmt *syntax)
{
    if (syntax->loop.control.variable.text)
        stmt->loop.control = check_do_control(body, &syntax->loop.control);
    stmt->loop.condition =
        check_scalar(body->sema, syntax->loop.condition, TYPE_LOGICAL, "the condition of a DO WHILE");
    stmt->loop.body = check_block(body, &syntax->loop.body, 0);
}

/* `lbound(name, dimension)` or `ubound(name, dimension)`. */
static Expr *bound_inquiry(Sema *sema, const char *function, SyntaxName name, int dimension)
{
    const char *digits = arena_format(sema->arena, "%d", dimension);
    SyntaxExpr callee = {.kind = SYNTAX_NAME, .range = name.range, .name = function};
    SyntaxExpr array = {.kind = SYNTAX_NAME, .range = name.range, .name = name.text};
    SyntaxExpr number = {.kind = SYNTAX_INTEGER, .range = name.range, .literal = {digits, strlen(digits), NULL}};
    SyntaxExpr *arguments[] = {&array, &number};
    SyntaxExpr call = {.kind = SYNTAX_APPLY, .range = name.range, .apply = {&callee, {arguments, 2, 2}}};

    scope_enter_with_intrinsic(sema, (SyntaxName){function, name.range}, intrinsic_named(function, NULL));
    Expr *bound = check_expr(sema, &call);
    scope_leave(sema);
    return bound;
}

/* F2018 11.1.7.5: a variable like the one outside, with its bounds. Returns the one outside. */
static Symbol *declare_iteration_local(Sema *sema, SyntaxName name)
{
    Symbol *outer = lookup_variable(sema, name), *local = symbol_new(sema, SYMBOL_VARIABLE, name);
    if (symbol_has(outer, ATTR_ALLOCATABLE | ATTR_OPTIONAL | ATTR_INDEX) || outer->shape_kind == SHAPE_ASSUMED_SIZE)
        diag_error(sema->diags, name.range,
                   "'%s' cannot be LOCAL: it is allocatable, optional, assumed-size or an index", name.text);
    else if (outer->type.category == TYPE_CHARACTER && outer->type.length_kind != LENGTH_CONSTANT)
        diag_unsupported(sema->diags, name.range, "a LOCAL string whose length is not constant");
    local->attributes = outer->attributes & (ATTR_POINTER | ATTR_TARGET | ATTR_CONTIGUOUS | ATTR_VOLATILE);
    local->type = outer->type;
    local->rank = outer->rank;
    local->shape_kind = outer->shape_kind;
    if (outer->rank > 0 && !symbol_has(outer, ATTR_POINTER)) {
        local->shape_kind = SHAPE_EXPLICIT;
        local->bounds = ARENA_ARRAY(sema->arena, Bounds, outer->rank);
        for (int i = 0; i < outer->rank; i++)
            local->bounds[i] =
                (Bounds){bound_inquiry(sema, "lbound", name, i + 1), bound_inquiry(sema, "ubound", name, i + 1)};
    }
    scope_add(sema, local);
    return outer;
}

/* Enters the scope of the locals, and returns the assignments that LOCAL_INIT asks for. */
static Block declare_iteration_locals(Sema *sema, Stmt *stmt, const SyntaxStmt *syntax)
{
    Block assignments = {0};
    Body start = {.sema = sema, .block = &assignments};
    for (int i = 0; i < syntax->concurrent.shared.count; i++) {
        Symbol *shared = lookup_variable(sema, syntax->concurrent.shared.items[i]);
        if (shared && shared->declaration)
            shared->declaration->is_shared = true;
    }
    for (int i = 0; i < syntax->concurrent.reduced.count; i++) {
        Symbol *reduced = lookup_variable(sema, syntax->concurrent.reduced.items[i]);
        if (reduced->declaration)
            reduced->declaration->is_shared = true;
        VECTOR_PUSH(sema->arena, &stmt->concurrent.reduced, reduced);
    }
    Scope *scope = scope_enter_construct(sema);
    for (int i = 0; i < syntax->concurrent.locals.count; i++)
        declare_iteration_local(sema, syntax->concurrent.locals.items[i]);
    for (int i = 0; i < syntax->concurrent.initialised_locals.count; i++) {
        SyntaxName name = syntax->concurrent.initialised_locals.items[i];
        Symbol *outer = declare_iteration_local(sema, name);
        Stmt *copy =
            add_statement(&start, symbol_has(outer, ATTR_POINTER) ? STMT_POINTER_ASSIGN : STMT_ASSIGN, name.range);
        copy->assign.target = make_variable(sema, VECTOR_LAST(&scope->symbols), name.range);
        copy->assign.value = make_variable(sema, outer, name.range);
    }
    stmt->concurrent.locals = scope->symbols.count > 0 ? scope : NULL;
    return assignments;
}

/* F2018 C1123. The bounds were checked outside the scope of the indices, where such a name means something else. */
static bool report_index_in_bound(const Expr *expr, void *context)
{
    Sema *sema = context;
    if (expr->kind == EXPR_VARIABLE && !symbol_has(expr->symbol, ATTR_INDEX) &&
        string_map_get(&sema->scope->names, expr->symbol->name))
        diag_error(sema->diags, expr->range, "the index '%s' cannot be used in the bounds of its own statement",
                   expr->symbol->name);
    return true;
}

/* Enters the scope of the indices. */
static void check_concurrent_controls(Sema *sema, Stmt *stmt, const SyntaxStmt *syntax)
{
    const SyntaxType *type_syntax = syntax->concurrent.index_type;
    Type index_type = type_syntax ? check_type_spec(sema, type_syntax) : (Type){0};
    int count = syntax->concurrent.controls.count;
    for (int i = 0; i < count; i++)
        VECTOR_PUSH(sema->arena, &stmt->concurrent.controls,
                    check_loop_bounds(sema, &syntax->concurrent.controls.items[i], false));

    scope_enter_construct(sema);
    for (int i = 0; i < count; i++) {
        SyntaxName name = syntax->concurrent.controls.items[i].variable;
        const Symbol *outer = find_symbol(sema, sema->scope->host, name.text);
        if (outer && symbol_has(outer, ATTR_INDEX) && stmt->kind == STMT_FORALL)
            diag_error(sema->diags, name.range, "'%s' is already the index of an enclosing construct", name.text);
        set_loop_variable(sema, &stmt->concurrent.controls.items[i],
                          scope_declare_index(sema, name, type_syntax ? &index_type : NULL));
    }
    for (int i = 0; i < count; i++) {
        const LoopControl *control = &stmt->concurrent.controls.items[i];
        expr_walk(control->first, report_index_in_bound, sema);
        expr_walk(control->last, report_index_in_bound, sema);
        expr_walk(control->step, report_index_in_bound, sema);
    }
}

void check_concurrent(Body *body, Stmt *stmt, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    check_concurrent_controls(sema, stmt, syntax);
    const char *outer_context = sema->pure_context;
    sema->pure_context = stmt->kind == STMT_FORALL ? "FORALL" : "DO CONCURRENT";
    stmt->concurrent.mask = check_scalar(sema, syntax->concurrent.mask, TYPE_LOGICAL, "the mask");
    stmt->concurrent.body = declare_iteration_locals(sema, stmt, syntax);
    Block statements = check_block(body, &syntax->concurrent.body, 0);
    for (int i = 0; i < statements.count; i++)
        VECTOR_PUSH(sema->arena, &stmt->concurrent.body, statements.items[i]);
    if (stmt->kind == STMT_FORALL)
        check_forall_rank(sema, stmt);
    sema->pure_context = outer_context;
    scope_leave(sema);
    scope_leave(sema);
}
