/* Makes formulas from isl's sets and functions, and turns them into ops or into text. */
#include "ir/passes/copy/plan/formula.h"

#include "ir/analysis/alias.h"

#include <inttypes.h>
#include <isl/ast.h>
#include <isl/ast_build.h>
#include <isl/id.h>
#include <isl/val.h>

static Formula *new_formula(Arena *arena, Formula formula)
{
    return arena_copy(arena, &formula, sizeof formula);
}

const Formula *formula_constant(Arena *arena, int64_t constant)
{
    return new_formula(arena, (Formula){FORMULA_CONSTANT, .constant = constant});
}

const Formula *formula_value(Arena *arena, IrValue *value)
{
    return new_formula(arena, (Formula){FORMULA_VALUE, .value = value});
}

const Formula *formula_op(Arena *arena, IrOpcode opcode, const Formula *left, const Formula *right)
{
    if (!left || !right)
        return NULL;
    if (opcode == OP_MAX && left->kind == FORMULA_CONSTANT && right->kind == FORMULA_CONSTANT)
        return left->constant > right->constant ? left : right;
    return new_formula(arena, (Formula){FORMULA_OP, .opcode = opcode, .operands = {left, right}});
}

/* ---- From isl */

static const Formula *convert(Arena *arena, isl_ast_expr *expr);

static const Formula *convert_operation(Arena *arena, isl_ast_expr *expr)
{
    static const IrOpcode opcodes[] = {
        [isl_ast_expr_op_and] = OP_AND,    [isl_ast_expr_op_and_then] = OP_AND, [isl_ast_expr_op_or] = OP_OR,
        [isl_ast_expr_op_or_else] = OP_OR, [isl_ast_expr_op_max] = OP_MAX,      [isl_ast_expr_op_min] = OP_MIN,
        [isl_ast_expr_op_add] = OP_ADD,    [isl_ast_expr_op_sub] = OP_SUB,      [isl_ast_expr_op_mul] = OP_MUL,
        [isl_ast_expr_op_div] = OP_DIV,    [isl_ast_expr_op_pdiv_q] = OP_DIV,   [isl_ast_expr_op_pdiv_r] = OP_REM,
        [isl_ast_expr_op_zdiv_r] = OP_REM, [isl_ast_expr_op_eq] = OP_EQ,        [isl_ast_expr_op_le] = OP_LE,
        [isl_ast_expr_op_lt] = OP_LT,      [isl_ast_expr_op_ge] = OP_GE,        [isl_ast_expr_op_gt] = OP_GT,
    };
    enum isl_ast_expr_op_type type = isl_ast_expr_op_get_type(expr);
    const Formula *result = convert(arena, isl_ast_expr_op_get_arg(expr, 0));
    if (type == isl_ast_expr_op_minus)
        return formula_op(arena, OP_SUB, formula_constant(arena, 0), result);
    const Formula *second = convert(arena, isl_ast_expr_op_get_arg(expr, 1));
    if (type == isl_ast_expr_op_cond || type == isl_ast_expr_op_select) {
        const Formula *third = convert(arena, isl_ast_expr_op_get_arg(expr, 2));
        Formula select = {FORMULA_OP, .opcode = OP_SELECT, .operands = {result, second, third}};
        return result && second && third ? new_formula(arena, select) : NULL;
    }
    if (type == isl_ast_expr_op_fdiv_q) {
        const Formula *multiple = formula_op(arena, OP_SUB, result, formula_op(arena, OP_MODULO, result, second));
        return formula_op(arena, OP_DIV, multiple, second);
    }
    if (type < 0 || type >= COUNT_OF(opcodes))
        return NULL;
    result = formula_op(arena, opcodes[type], result, second);
    for (int i = 2; i < isl_ast_expr_op_get_n_arg(expr); i++)
        result = formula_op(arena, opcodes[type], result, convert(arena, isl_ast_expr_op_get_arg(expr, i)));
    return result;
}

static const Formula *convert(Arena *arena, isl_ast_expr *expr)
{
    const Formula *result = NULL;
    if (isl_ast_expr_get_type(expr) == isl_ast_expr_op) {
        result = convert_operation(arena, expr);
    } else if (isl_ast_expr_get_type(expr) == isl_ast_expr_id) {
        isl_id *id = isl_ast_expr_id_get_id(expr);
        result = formula_value(arena, isl_id_get_user(id));
        isl_id_free(id);
    } else if (isl_ast_expr_get_type(expr) == isl_ast_expr_int) {
        isl_val *value = isl_ast_expr_int_get_val(expr);
        if (isl_val_cmp_si(value, INT64_MAX) < 0 && isl_val_cmp_si(value, INT64_MIN) > 0)
            result = formula_constant(arena, isl_val_get_num_si(value));
        isl_val_free(value);
    }
    isl_ast_expr_free(expr);
    return result;
}

const Formula *formula_of_set(Affine *affine, isl_set *set, isl_set *context)
{
    set = isl_set_coalesce(isl_set_gist(set, context));
    isl_ast_build *build = isl_ast_build_from_context(isl_set_universe(isl_set_get_space(set)));
    const Formula *formula = convert(affine->arena, isl_ast_build_expr_from_set(build, set));
    isl_ast_build_free(build);
    return formula;
}

const Formula *formula_of_function(Affine *affine, isl_pw_aff *function, isl_pw_aff *otherwise, isl_set *context)
{
    otherwise = isl_pw_aff_subtract_domain(otherwise, isl_pw_aff_domain(isl_pw_aff_copy(function)));
    function = isl_pw_aff_intersect_domain(isl_pw_aff_union_max(function, otherwise), isl_set_copy(context));
    function = isl_pw_aff_gist(isl_pw_aff_coalesce(function), context);
    if (isl_pw_aff_n_piece(function) == 0) {
        isl_pw_aff_free(function);
        return formula_constant(affine->arena, 0);
    }
    isl_ast_build *build = isl_ast_build_from_context(isl_set_universe(isl_pw_aff_get_domain_space(function)));
    const Formula *formula = convert(affine->arena, isl_ast_build_expr_from_pw_aff(build, function));
    isl_ast_build_free(build);
    return formula;
}

/* ---- To ops */

static IrValue *build(IrBuilder *b, const Formula *formula)
{
    if (formula->kind == FORMULA_CONSTANT)
        return ir_index(b, formula->constant);
    if (formula->kind == FORMULA_VALUE)
        return formula->value;
    bool is_logical = formula->opcode == OP_AND || formula->opcode == OP_OR;
    IrValue *(*build_operand)(IrBuilder *, const Formula *) =
        is_logical ? formula_build_condition : formula_build_integer;
    IrValue *second = build_operand(b, formula->operands[1]);
    if (formula->opcode != OP_SELECT)
        return ir_binary(b, formula->opcode, build_operand(b, formula->operands[0]), second);
    IrValue *third = build_operand(b, formula->operands[2]);
    return ir_select(b, formula_build_condition(b, formula->operands[0]), second, third);
}

IrValue *formula_build_integer(IrBuilder *b, const Formula *formula)
{
    return ir_convert(b, build(b, formula), ir_type(IR_I64), 0);
}

IrValue *formula_build_condition(IrBuilder *b, const Formula *formula)
{
    IrValue *value = build(b, formula);
    return value->type.kind == IR_I1 ? value : ir_binary(b, OP_NE, value, ir_integer(b->module, value->type, 0));
}

/* ---- To text */

const char *value_text(Arena *arena, IrValue *value)
{
    const IrOp *op = value->kind == VALUE_RESULT ? value->op : NULL;
    if (op && (op->opcode == OP_REF_EXTENT || op->opcode == OP_REF_LOWER)) {
        const char *inquiry = op->opcode == OP_REF_EXTENT ? "size" : "lbound";
        const char *array = storage_name(ir_operand(op, 0));
        return array ? arena_format(arena, "%s(%s, %" PRId64 ")", inquiry, array, op->immediate + 1) : NULL;
    }
    if (op && op->opcode == OP_LOAD && storage_root(ir_operand(op, 0)) == ir_operand(op, 0))
        return storage_name(ir_operand(op, 0));
    return value->name;
}

enum { LOGICAL_OR = 1, LOGICAL_AND, COMPARISON, SUM, PRODUCT };

/* An op with no precedence is written as a call. */
static const struct {
    const char *text;
    int precedence;
} spellings[OP_COUNT] = {
    [OP_OR] = {" .or. ", LOGICAL_OR},
    [OP_AND] = {" .and. ", LOGICAL_AND},
    [OP_EQ] = {" == ", COMPARISON},
    [OP_LE] = {" <= ", COMPARISON},
    [OP_LT] = {" < ", COMPARISON},
    [OP_GE] = {" >= ", COMPARISON},
    [OP_GT] = {" > ", COMPARISON},
    [OP_ADD] = {" + ", SUM},
    [OP_SUB] = {" - ", SUM},
    [OP_MUL] = {"*", PRODUCT},
    [OP_DIV] = {"/", PRODUCT},
    [OP_REM] = {"mod", 0},
    [OP_MODULO] = {"modulo", 0},
    [OP_MIN] = {"min", 0},
    [OP_MAX] = {"max", 0},
};

static const char *text_within(Arena *arena, const Formula *formula, int surrounding)
{
    if (formula->kind == FORMULA_CONSTANT)
        return arena_format(arena, "%" PRId64, formula->constant);
    if (formula->kind == FORMULA_VALUE)
        return value_text(arena, formula->value);
    int precedence = spellings[formula->opcode].precedence;
    const char *spelling = spellings[formula->opcode].text;
    const char *left = text_within(arena, formula->operands[0], precedence);
    const char *right = text_within(arena, formula->operands[1], precedence + (precedence >= SUM));
    const char *third = formula->opcode == OP_SELECT ? text_within(arena, formula->operands[2], 0) : "";
    if (!left || !right || !third)
        return NULL;
    if (formula->opcode == OP_SELECT)
        return arena_format(arena, "merge(%s, %s, %s)", right, third, left);
    if (precedence == 0)
        return arena_format(arena, "%s(%s, %s)", spelling, left, right);
    return arena_format(arena, precedence < surrounding ? "(%s%s%s)" : "%s%s%s", left, spelling, right);
}

const char *formula_text(Arena *arena, const Formula *formula)
{
    return text_within(arena, formula, 0);
}
