/* Intrinsic operations (F2018 10.1.5). Where the operands do not suit one, a defined operator is tried. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/warnings/warnings.h"

#include <string.h>

static bool is_comparison(Operator op)
{
    return op >= OPERATOR_EQ && op <= OPERATOR_GE;
}

static bool is_logical_operator(Operator op)
{
    return op >= OPERATOR_NOT && op <= OPERATOR_NEQV;
}

static bool is_equality(Operator op)
{
    return op == OPERATOR_EQ || op == OPERATOR_NE;
}

static bool suits_types(Operator op, Type left, Type right)
{
    bool are_strings = left.category == TYPE_CHARACTER && right.category == TYPE_CHARACTER;
    bool are_numbers = type_is_numeric(left) && type_is_numeric(right);
    if (op == OPERATOR_DEFINED)
        return false;
    if (op == OPERATOR_CONCAT)
        return are_strings;
    if (is_logical_operator(op))
        return left.category == TYPE_LOGICAL && right.category == TYPE_LOGICAL;
    if (!is_comparison(op))
        return are_numbers;
    return are_strings || (are_numbers && (is_equality(op) || common_type(left, right).category != TYPE_COMPLEX));
}

Expr *make_binary(Sema *sema, Operator op, Expr *left, Expr *right, SourceRange range)
{
    if (is_invalid(left) || is_invalid(right))
        return invalid_expr(sema, range);
    Type type = left->type;
    if (type.category != TYPE_CHARACTER) {
        type = common_type(left->type, right->type);
        left = make_conversion(sema, left, type);
        if (op != OPERATOR_POWER || right->type.category != TYPE_INTEGER || type.category == TYPE_INTEGER)
            right = make_conversion(sema, right, type);
    }
    Expr *expr = new_expr(sema, EXPR_BINARY, is_comparison(op) ? default_type(sema, TYPE_LOGICAL) : type, range);
    expr->operation.op = op;
    expr->operation.left = left;
    expr->operation.right = right;
    return complete_expr(sema, expr);
}

static const char *spelling_of(const SyntaxExpr *syntax)
{
    Operator op = syntax->operation.op;
    return op == OPERATOR_DEFINED ? syntax->operation.defined_name : operator_spelling(op);
}

static Expr *check_unary(Sema *sema, const SyntaxExpr *syntax)
{
    Operator op = syntax->operation.op;
    if (op == OPERATOR_SUBTRACT && syntax->operation.right->kind == SYNTAX_INTEGER)
        return check_negative_integer(sema, syntax->operation.right, syntax->range);
    Expr *operand = check_expr(sema, syntax->operation.right);
    if (is_invalid(operand))
        return operand;
    if (!suits_types(op, operand->type, operand->type)) {
        Expr *call = resolve_defined_operator(sema, spelling_of(syntax), NULL, operand, syntax->range);
        if (!call)
            call = check_old_operation(sema, syntax, NULL, operand);
        return call ? call
                    : expr_error(sema, syntax->range, "'%s' is not defined for %s", spelling_of(syntax),
                                 spell_type(sema, operand));
    }
    if (op == OPERATOR_ADD)
        return make_parens(sema, operand, syntax->range);
    Expr *expr = new_expr(sema, EXPR_UNARY, operand->type, syntax->range);
    expr->operation.op = op;
    expr->operation.right = operand;
    return complete_expr(sema, expr);
}

static Expr *combine(Sema *sema, const SyntaxExpr *syntax, Expr *left, Expr *right)
{
    Operator op = syntax->operation.op;
    if (is_invalid(left) || is_invalid(right))
        return invalid_expr(sema, syntax->range);
    if (is_equality(op) && are_comparable_ieee_values(left, right))
        return make_binary(sema, op, ieee_number(sema, left), ieee_number(sema, right), syntax->range);
    if (is_comparison(op) && is_hollerith_for(left, right->type))
        left = hollerith_as(sema, left, right->type, 0);
    if (is_comparison(op) && is_hollerith_for(right, left->type))
        right = hollerith_as(sema, right, left->type, 0);
    bool suits = suits_types(op, left->type, right->type);
    bool ranks_conform = left->rank == right->rank || left->rank == 0 || right->rank == 0;
    if (!suits || !ranks_conform) {
        Expr *call = resolve_defined_operator(sema, spelling_of(syntax), left, right, syntax->range);
        if (call)
            return call;
    }
    warn_of_operands(sema, syntax, left, right);
    if (suits)
        return make_binary(sema, op, left, right, syntax->range);
    Expr *old = check_old_operation(sema, syntax, left, right);
    if (old)
        return old;
    if (is_equality(op) && left->type.category == TYPE_LOGICAL && right->type.category == TYPE_LOGICAL)
        return expr_error(sema, syntax->range, "logical values are compared with '%s', not '%s'",
                          op == OPERATOR_EQ ? ".eqv." : ".neqv.", spelling_of(syntax));
    Expr *error = expr_error(sema, syntax->range, "'%s' is not defined for %s and %s", spelling_of(syntax),
                             spell_type(sema, left), spell_type(sema, right));
    note_operator_candidates(sema, spelling_of(syntax), left, right, syntax->range);
    return error;
}

static bool is_constant_string(const Expr *expr)
{
    return is_constant(expr) && expr->rank == 0 && expr->type.category == TYPE_CHARACTER;
}

static Expr *join_strings(Sema *sema, Expr *const *strings, int count)
{
    int64_t length = 0;
    for (int i = 0; i < count; i++)
        length += strings[i]->type.length;
    Expr *refusal = charge_for_folding(sema, strings[0], 1 + length / CHARACTERS_PER_ELEMENT);
    if (refusal)
        return refusal;
    char *text = arena_alloc(sema->arena, (size_t)length + 1);
    char *end = text;
    for (int i = 0; i < count; i++)
        end = mempcpy(end, strings[i]->constant.elements->string, (size_t)strings[i]->type.length);
    return make_string(sema, text, length, source_span(strings[0]->range, strings[count - 1]->range));
}

/* The constants that open a chain of `//` are joined at once: two at a time would take quadratic space. */
static Expr *check_concatenation(Sema *sema, const SyntaxExpr *syntax)
{
    VECTOR(const SyntaxExpr *) chain = {0};
    for (; syntax->kind == SYNTAX_BINARY && syntax->operation.op == OPERATOR_CONCAT; syntax = syntax->operation.left)
        VECTOR_PUSH(sema->arena, &chain, syntax);
    Expr **operands = ARENA_ARRAY(sema->arena, Expr *, chain.count + 1);
    operands[0] = check_expr(sema, syntax);
    for (int i = 1; i <= chain.count; i++)
        operands[i] = check_expr(sema, chain.items[chain.count - i]->operation.right);
    int constants = 0;
    while (constants <= chain.count && is_constant_string(operands[constants]))
        constants++;
    Expr *result = constants > 1 ? join_strings(sema, operands, constants) : operands[0];
    for (int i = constants > 1 ? constants : 1; i <= chain.count; i++)
        result = combine(sema, chain.items[chain.count - i], result, operands[i]);
    return result;
}

Expr *check_operation(Sema *sema, const SyntaxExpr *syntax)
{
    if (syntax->kind == SYNTAX_UNARY)
        return check_unary(sema, syntax);
    if (syntax->operation.op == OPERATOR_CONCAT)
        return check_concatenation(sema, syntax);
    Expr *left = check_expr(sema, syntax->operation.left);
    return combine(sema, syntax, left, check_expr(sema, syntax->operation.right));
}
