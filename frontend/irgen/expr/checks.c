/* The checks of -fcheck on scalars and whole variables. Each makes no code unless its option is on. */
#include "frontend/irgen/expr/checks.h"
#include "abi/runtime/program.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/tree/intrinsic.h"

enum { FAILURE_VALUE_COUNT = 4 };

void gen_failure_if(Generator *g, IrValue *failed, const char *format, IrValue *const *values, int count)
{
    if (ir_is_integer_constant(failed, 0))
        return;
    const IrSource *source = g->b->source;
    const char *place = source ? arena_format(g->arena, "%s:%d:%d", source->path, source->line, source->column)
                               : g->module->source_path;
    IrValue *arguments[2 + FAILURE_VALUE_COUNT] = {string_constant(g, place).address,
                                                   string_constant(g, format).address};
    for (int i = 0; i < FAILURE_VALUE_COUNT; i++)
        arguments[2 + i] = i < count ? values[i] : ir_index(g->b, 0);
    IrOp *branch = ir_begin_if(g->b, failed);
    branch->flags |= IR_FLAG(COLD);
    ir_call_runtime(g->b, g->options->debug_info ? RUNTIME(situ_fail_with_backtrace) : RUNTIME(situ_fail), arguments,
                    COUNT_OF(arguments));
    ir_build(g->b, OP_UNREACHABLE, NULL, 0);
    ir_end(g->b, branch, NULL, 0);
}

/* A component's `%` is doubled. */
static const char *name_in_format(Generator *g, const Expr *designator)
{
    if (designator->kind == EXPR_VARIABLE)
        return designator->symbol->name;
    if (!expr_base(designator))
        return NULL;
    const char *base = name_in_format(g, expr_base(designator));
    if (designator->kind != EXPR_COMPONENT)
        return base;
    const char *component = designator->component.symbol->name;
    return base ? arena_format(g->arena, "%s%%%%%s", base, component) : component;
}

static const char *callee_name(Generator *g, const Expr *callee)
{
    return callee->kind == EXPR_PROCEDURE ? callee->symbol->name : name_in_format(g, callee);
}

const char *describe(Generator *g, const Expr *expr)
{
    const char *name = name_in_format(g, expr);
    if (name)
        return arena_format(g->arena, "'%s'", name);
    while (expr_base(expr))
        expr = expr_base(expr);
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return "a constant";
    case EXPR_ARRAY:
        return "the array constructor";
    case EXPR_CALL:
        return arena_format(g->arena, "the result of %s", callee_name(g, expr->call.callee));
    case EXPR_INTRINSIC:
        return arena_format(g->arena, "the result of %s", expr->intrinsic.row->name);
    default:
        return "a value";
    }
}

/* ---- Absent, unallocated and disassociated variables */

static void fail_unless(Generator *g, IrValue *holds, const Expr *expr, const char *state)
{
    gen_failure_if(g, ir_not(g->b, holds), arena_format(g->arena, "%s is not %s", describe(g, expr), state), NULL, 0);
}

void check_present(Generator *g, const Expr *expr)
{
    if (g->options->check_all && expr->kind == EXPR_VARIABLE && symbol_has(expr->symbol, ATTR_OPTIONAL))
        fail_unless(g, gen_is_present(g, expr->symbol), expr, "present");
}

void check_defined(Generator *g, const Expr *expr, IrValue *address_or_ref)
{
    if (!g->options->check_all)
        return;
    check_present(g, expr);
    const Symbol *symbol =
        expr->kind == EXPR_CALL ? expr->call.callee->type.interface->result : expr_whole_symbol(expr);
    if (symbol && has_descriptor(symbol))
        fail_unless(g, is_not_null(g, address_or_ref), expr,
                    symbol_has(symbol, ATTR_POINTER) ? "associated" : "allocated");
}

/* ---- Subscripts and lengths */

void check_subscript(Generator *g, const Expr *array, IrValue *ref, int dimension, IrValue *subscript)
{
    if (!g->options->check_bounds)
        return;
    IrBuilder *b = g->b;
    IrValue *lower = ir_ref_lower(b, ref, dimension), *extent = ir_ref_extent(b, ref, dimension);
    IrValue *upper = ir_add(b, lower, ir_add_constant(b, extent, -1));
    IrValue *is_outside =
        ir_binary(b, OP_OR, ir_binary(b, OP_LT, subscript, lower), ir_binary(b, OP_GT, subscript, upper));
    bool is_assumed = is_assumed_size(array) && dimension == array->rank - 1;
    const char *format = arena_format(g->arena, "subscript %%ld is outside the bounds %%ld:%s of dimension %d of %s",
                                      is_assumed ? "*" : "%ld", dimension + 1, describe(g, array));
    gen_failure_if(g, is_outside, format, IR_VALUES(subscript, lower, upper));
}

void check_substring(Generator *g, const Expr *string, IrValue *first, IrValue *last, IrValue *length)
{
    if (!g->options->check_bounds)
        return;
    IrBuilder *b = g->b;
    IrValue *is_outside =
        ir_binary(b, OP_OR, ir_binary(b, OP_LT, first, ir_index(b, 1)), ir_binary(b, OP_GT, last, length));
    gen_failure_if(
        g, ir_binary(b, OP_AND, ir_binary(b, OP_LE, first, last), is_outside),
        arena_format(g->arena, "substring %%ld:%%ld is outside the bounds 1:%%ld of %s", describe(g, string)),
        IR_VALUES(first, last, length));
}

void check_same_length(Generator *g, IrValue *first, IrValue *second, const char *subject)
{
    if (g->options->check_bounds && first && second && first != second && ir_is_integer(first->type))
        gen_failure_if(g, ir_binary(g->b, OP_NE, first, second),
                       arena_format(g->arena, "%s have different lengths, %%ld and %%ld", subject),
                       IR_VALUES(first, second));
}
