/* Scalar expressions: constants, operators and conversions. */
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/environment.h"
#include "frontend/irgen/expr/intrinsic/intrinsic.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/tree/intrinsic.h"

/* ---- Types and values */

IrType stored_type(Type type)
{
    switch (type.category) {
    case TYPE_REAL:
        return ir_real_type(type.kind);
    case TYPE_COMPLEX:
        return ir_complex_type(ir_real_type(type.kind));
    case TYPE_PROCEDURE:
        return ir_type(IR_PTR);
    default:
        return ir_integer_type(type.kind);
    }
}

IrValue *to_stored(Generator *g, IrValue *scalar, Type type)
{
    return type.category == TYPE_LOGICAL ? ir_convert(g->b, scalar, stored_type(type), 0) : scalar;
}

IrValue *from_stored(Generator *g, IrValue *stored, Type type)
{
    if (type.category != TYPE_LOGICAL)
        return stored;
    return ir_binary(g->b, OP_NE, stored, ir_integer(g->module, stored->type, 0));
}

IrValue *element_size(Generator *g, Type type, IrValue *length)
{
    if (type.is_polymorphic)
        return dynamic_size(g, length, type);
    return is_string(type) && length ? length : ir_index(g->b, type_size(type));
}

IrValue *value_scalar(Generator *g, Value value, Type type)
{
    if (value.scalar)
        return value.scalar;
    return from_stored(g, ir_load(g->b, value.address, stored_type(type), access_flags(value)), type);
}

IrValue *value_address(Generator *g, Value value, Type type)
{
    return value.address ? value.address : temporary_copy(g, value, type, "an argument").address;
}

Value temporary_copy(Generator *g, Value value, Type type, const char *purpose)
{
    IrValue *address = scalar_storage(g, element_size(g, type, value.length), IR_FLAG(TEMPORARY), purpose);
    Value copy = {.address = address, .length = value.length};
    construct_value(g, copy, value, type);
    copy.owner = defer_destroy(g, storage_of_value(g, copy, type), type);
    return copy;
}

void substitute(Generator *g, const Expr *expr, Value value)
{
    pointer_map_put(g->arena, &g->procedure->substitutes, expr, arena_copy(g->arena, &value, sizeof value));
}

void remove_substitute(Generator *g, const Expr *expr)
{
    pointer_map_put(g->arena, &g->procedure->substitutes, expr, NULL);
}

const Value *find_substitute(Generator *g, const Expr *expr)
{
    return pointer_map_get(&g->procedure->substitutes, expr);
}

static IrValue *complex_constant(Generator *g, Type type, Scalar scalar)
{
    IrType part = ir_real_type(type.kind);
    IrValue *real = ir_wide_real(g->module, part, real_part(type, scalar));
    return ir_binary(g->b, OP_COMPLEX, real, ir_wide_real(g->module, part, imaginary_part(type, scalar)));
}

static Value gen_constant(Generator *g, const Expr *expr)
{
    Scalar scalar = expr->constant.elements[0];
    Type type = expr->type;
    switch (type.category) {
    case TYPE_CHARACTER:
    case TYPE_DERIVED:
        return (Value){.address = constant_address(g, expr), .length = declared_length(g, type)};
    case TYPE_LOGICAL:
        return (Value){.scalar = ir_bool(g->b, scalar.integer != 0)};
    case TYPE_REAL:
        return (Value){.scalar = ir_wide_real(g->module, stored_type(type), real_part(type, scalar))};
    case TYPE_COMPLEX:
        return (Value){.scalar = complex_constant(g, type, scalar)};
    default:
        return (Value){.scalar = ir_wide_integer(g->module, stored_type(type), scalar.integer)};
    }
}

/* ---- Operators */

static const IrOpcode opcodes[] = {
    [OPERATOR_ADD] = OP_ADD,   [OPERATOR_SUBTRACT] = OP_SUB, [OPERATOR_MULTIPLY] = OP_MUL, [OPERATOR_DIVIDE] = OP_DIV,
    [OPERATOR_POWER] = OP_POW, [OPERATOR_EQ] = OP_EQ,        [OPERATOR_NE] = OP_NE,        [OPERATOR_LT] = OP_LT,
    [OPERATOR_LE] = OP_LE,     [OPERATOR_GT] = OP_GT,        [OPERATOR_GE] = OP_GE,        [OPERATOR_AND] = OP_AND,
    [OPERATOR_OR] = OP_OR,     [OPERATOR_EQV] = OP_EQ,       [OPERATOR_NEQV] = OP_XOR,
};

/* Does the condition end with PRESENT, ALLOCATED or ASSOCIATED? */
static bool is_guard(const Expr *expr)
{
    if (expr->kind == EXPR_PARENS)
        return is_guard(expr->operand);
    if (expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY)
        return is_guard(expr->operation.right);
    if (expr->kind != EXPR_INTRINSIC)
        return false;
    IntrinsicId id = expr->intrinsic.row->id;
    return id == INTRINSIC_PRESENT || id == INTRINSIC_ALLOCATED || id == INTRINSIC_ASSOCIATED;
}

/* The standard allows but does not promise that `present(x) .and. x > 0` stops early. Programs count on it. */
static IrValue *gen_guarded(Generator *g, const Expr *expr)
{
    bool is_and = expr->operation.op == OPERATOR_AND;
    IrValue *left = gen_scalar(g, expr->operation.left);
    IrOp *undecided = ir_begin_if(g->b, is_and ? left : ir_not(g->b, left));
    IrValue *right = gen_condition(g, expr->operation.right);
    ir_else(g->b, undecided, IR_VALUES(right));
    ir_end(g->b, undecided, IR_VALUES(ir_bool(g->b, !is_and)));
    return ir_result(undecided);
}

static IrValue *gen_binary(Generator *g, const Expr *expr, IrFlags flags)
{
    const Expr *left = expr->operation.left, *right = expr->operation.right;
    IrOpcode opcode = opcodes[expr->operation.op];
    if (is_string(left->type)) {
        Value first = gen_value(g, left);
        IrValue *order = compare_strings(g, first, gen_value(g, right));
        return ir_binary(g->b, opcode, order, ir_integer(g->module, order->type, 0));
    }
    if ((opcode == OP_AND || opcode == OP_OR) && expr->rank == 0 && is_guard(left))
        return gen_guarded(g, expr);
    IrValue *first = gen_scalar(g, left), *second = gen_scalar(g, right);
    if (expr->type.category == TYPE_INTEGER && (opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL))
        return is_step_of_hash(g, expr) ? ir_binary_with(g->b, opcode, first, second, IR_FLAG(WRAPS))
                                        : gen_integer_arithmetic(g, opcode, first, second, expr->type.kind);
    signal_ordered_comparison(g, opcode, first, second);
    return ir_binary_with(g->b, opcode, first, second, flags);
}

static IrValue *gen_unary(Generator *g, const Expr *expr)
{
    IrValue *operand = gen_scalar(g, expr->operation.right);
    if (is_step_of_hash(g, expr))
        return ir_binary_with(g->b, OP_SUB, ir_number(g->module, operand->type, 0), operand, IR_FLAG(WRAPS));
    if (expr->type.category == TYPE_INTEGER && g->options->integer_overflow != OVERFLOW_UNDEFINED)
        return gen_integer_arithmetic(g, OP_SUB, ir_number(g->module, operand->type, 0), operand, expr->type.kind);
    return expr->operation.op == OPERATOR_NOT ? ir_not(g->b, operand) : ir_unary(g->b, OP_NEG, operand);
}

/* F2018 10.1.8: a product in parentheses is rounded before it is added to anything. */
static Value gen_parentheses(Generator *g, const Expr *operand)
{
    bool is_product = operand->kind == EXPR_BINARY && operand->operation.op == OPERATOR_MULTIPLY &&
                      operand->type.category != TYPE_INTEGER;
    if (is_product && !find_substitute(g, operand))
        return (Value){.scalar = gen_binary(g, operand, IR_FLAG(EXACT))};
    return gen_detached_value(g, operand);
}

static Value gen_conversion(Generator *g, const Expr *expr)
{
    if (expr->type.category == TYPE_DERIVED)
        return (Value){.address = gen_value(g, expr->operand).address};
    if (is_string(expr->type)) {
        Value string = gen_value(g, expr->operand);
        Value result = temporary_string(g, declared_length(g, expr->type), "a string of another length");
        assign_string(g, result, string);
        return result;
    }
    IrValue *operand = gen_scalar(g, expr->operand);
    if (expr->type.category != TYPE_LOGICAL)
        return (Value){.scalar = ir_convert(g->b, operand, stored_type(expr->type), 0)};
    return (Value){.scalar = operand->type.kind == IR_I1 ? operand : from_stored(g, operand, expr->type)};
}

Value gen_value_or_null(Generator *g, const Expr *expr)
{
    const Value *known = find_substitute(g, expr);
    if (known)
        return *known;
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return gen_constant(g, expr);
    case EXPR_VARIABLE:
    case EXPR_COMPONENT:
    case EXPR_SUBSCRIPT:
    case EXPR_SUBSTRING:
    case EXPR_COMPLEX_PART:
        return gen_designator(g, expr);
    case EXPR_PROCEDURE:
        return (Value){.scalar = gen_procedure_value(g, expr->symbol)};
    case EXPR_NULL:
        if (expr->type.category == TYPE_PROCEDURE)
            return (Value){.scalar = null_address(g)};
        return (Value){.address = null_address(g), .length = is_string(expr->type) ? ir_index(g->b, 0) : NULL};
    case EXPR_UNARY:
        return (Value){.scalar = gen_unary(g, expr)};
    case EXPR_BINARY:
        if (expr->operation.op == OPERATOR_CONCAT)
            return gen_concatenation(g, expr);
        return (Value){.scalar = gen_binary(g, expr, 0)};
    case EXPR_PARENS:
        return gen_parentheses(g, expr->operand);
    case EXPR_CONVERT:
        return gen_conversion(g, expr);
    case EXPR_CALL:
        return gen_function(g, expr);
    case EXPR_INTRINSIC:
        return gen_intrinsic_function(g, expr);
    case EXPR_STRUCTURE:
        return gen_structure(g, expr);
    default:
        internal_error("an expression of kind %d has no scalar value", expr->kind);
    }
}

Value gen_value(Generator *g, const Expr *expr)
{
    Value value = gen_value_or_null(g, expr);
    if (value.address && may_be_absent(expr) && !find_substitute(g, expr))
        check_defined(g, expr, value.address);
    return value;
}

Value gen_detached_value(Generator *g, const Expr *expr)
{
    if (!is_held_in_memory(expr->type))
        return (Value){.scalar = gen_scalar(g, expr)};
    Value value = gen_value(g, expr);
    /* TRIM, MERGE and their kin may give a part of their argument. */
    bool may_be_shared = expr_is_variable(expr) || expr->kind == EXPR_INTRINSIC || find_substitute(g, expr) ||
                         (expr->kind == EXPR_CONVERT && !is_string(expr->type));
    return may_be_shared ? temporary_copy(g, value, expr->type, "the value of an expression") : value;
}

IrValue *gen_scalar(Generator *g, const Expr *expr)
{
    return value_scalar(g, gen_value(g, expr), expr->type);
}

IrValue *gen_index(Generator *g, const Expr *expr)
{
    return ir_to_index(g->b, gen_scalar(g, expr));
}

IrValue *gen_condition(Generator *g, const Expr *expr)
{
    int level = begin_cleanup_level(g);
    IrValue *condition = gen_scalar(g, expr);
    end_cleanup_level(g, level);
    return condition;
}
