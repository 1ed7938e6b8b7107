/* Translates integer values and conditions into isl. */
#include "ir/analysis/affine.h"

#include "ir/analysis/positions.h"
#include "ir/fold.h"
#include "ir/linear.h"

#include <isl/id.h>
#include <isl/options.h>
#include <isl/space.h>
#include <isl/val.h>

enum {
    OPERATION_BUDGET = 400000,
    MOST_DEPTH = 24,        /* of definitions looked through */
    MOST_PIECES = 8,        /* of one value or one set of facts */
    MOST_OPS_SCANNED = 400, /* in search of assumptions */
    MOST_ASSUMPTIONS = 24,
    MOST_ENCLOSING = 16,
    LEAST_USEFUL_BOUND = -1024, /* one below this says no more than the value's type */
};

Affine *affine_new(Arena *arena)
{
    Affine *affine = ARENA_NEW(arena, Affine);
    affine->arena = arena;
    affine->isl = isl_ctx_alloc();
    isl_options_set_on_error(affine->isl, ISL_ON_ERROR_CONTINUE);
    isl_ctx_set_max_operations(affine->isl, OPERATION_BUDGET);
    return affine;
}

void affine_free(Affine *affine)
{
    for (int i = 0; i < affine->owned.count; i++)
        isl_pw_aff_free(affine->owned.items[i]);
    isl_ctx_free(affine->isl);
}

isl_set *affine_universe(Affine *affine)
{
    return isl_set_universe(isl_space_params_alloc(affine->isl, 0));
}

isl_pw_aff *affine_constant(Affine *affine, int64_t constant)
{
    return isl_pw_aff_val_on_domain(affine_universe(affine), isl_val_int_from_si(affine->isl, constant));
}

isl_id *affine_id(Affine *affine, IrValue *value)
{
    return isl_id_alloc(affine->isl, "value", value);
}

IrValue *parameter_at(isl_set *set, int position)
{
    isl_id *id = isl_set_get_dim_id(set, isl_dim_param, (unsigned)position);
    IrValue *value = isl_id_get_user(id);
    isl_id_free(id);
    return value;
}

bool is_proved_empty(isl_set *set)
{
    bool is_empty = isl_set_is_empty(set) == isl_bool_true;
    isl_set_free(set);
    return is_empty;
}

static isl_pw_aff *parameter(Affine *affine, IrValue *value)
{
    return isl_pw_aff_param_on_domain_id(affine_universe(affine), affine_id(affine, value));
}

static isl_pw_aff *operand_value(Affine *affine, const IrOp *op, int index)
{
    return affine_value(affine, ir_operand(op, index));
}

static isl_pw_aff *plus(Affine *affine, isl_pw_aff *value, int64_t constant)
{
    return isl_pw_aff_add(value, affine_constant(affine, constant));
}

/* least <= value <= most */
static isl_set *between(Affine *affine, IrValue *value, isl_pw_aff *least, isl_pw_aff *most)
{
    return isl_set_intersect(isl_pw_aff_ge_set(parameter(affine, value), least),
                             isl_pw_aff_le_set(parameter(affine, value), most));
}

/* ---- What is known of parameters */

/* A result lies below a positive divisor. A constant dividend keeps it near one end, so a wrapped edge is thin. */
static isl_set *modulo_facts(Affine *affine, const IrOp *op)
{
    IrValue *dividend = ir_operand(op, 0);
    isl_pw_aff *divisor = operand_value(affine, op, 1);
    isl_set *facts =
        between(affine, ir_result(op), affine_constant(affine, 0), plus(affine, isl_pw_aff_copy(divisor), -1));
    if (dividend->kind == VALUE_INTEGER) {
        isl_pw_aff *result = parameter(affine, ir_result(op));
        isl_set *near = dividend->integer >= 0
                            ? isl_pw_aff_le_set(result, affine_value(affine, dividend))
                            : isl_pw_aff_ge_set(result, plus(affine, isl_pw_aff_copy(divisor), dividend->integer));
        facts = isl_set_intersect(facts, near);
    }
    return isl_set_union(facts, isl_pw_aff_le_set(divisor, affine_constant(affine, 0)));
}

/* An index that is wrapped by hand, as in mod(i, n) + 1, stays within a few periods, and is affine in each. */
static isl_set *period_facts(Affine *affine, const IrOp *op)
{
    const IrOp *loop = ir_parent(op);
    while (loop && loop->opcode == OP_IF)
        loop = ir_parent(loop);
    if (!loop || !ir_is_defined_inside(ir_operand(op, 0), loop) || ir_is_defined_inside(ir_operand(op, 1), loop))
        return affine_universe(affine);
    isl_set *facts = affine_universe(affine);
    for (int period = op->opcode == OP_MODULO ? -1 : 0; period <= 2; period++) {
        isl_pw_aff *start = isl_pw_aff_mul(operand_value(affine, op, 1), affine_constant(affine, period));
        isl_pw_aff *rest = isl_pw_aff_sub(operand_value(affine, op, 0), start);
        isl_set *inside = isl_set_intersect(isl_pw_aff_nonneg_set(isl_pw_aff_copy(rest)),
                                            isl_pw_aff_lt_set(isl_pw_aff_copy(rest), operand_value(affine, op, 1)));
        isl_set *differs = isl_pw_aff_ne_set(rest, parameter(affine, ir_result(op)));
        facts = isl_set_subtract(facts, isl_set_intersect(inside, differs));
    }
    return facts;
}

typedef struct {
    int64_t least, most;
} Growth;

static bool find_growth(IrValue *value, IrValue *counter, int *budget, Growth *growth);

static bool find_either_growth(IrValue *first, IrValue *second, IrValue *counter, int *budget, Growth *growth)
{
    Growth other;
    if (!find_growth(first, counter, budget, growth) || !find_growth(second, counter, budget, &other))
        return false;
    growth->least = other.least < growth->least ? other.least : growth->least;
    growth->most = other.most > growth->most ? other.most : growth->most;
    return true;
}

/* By how much does `value` exceed `counter`? */
static bool find_growth(IrValue *value, IrValue *counter, int *budget, Growth *growth)
{
    *growth = (Growth){0, 0};
    if (value == counter)
        return true;
    if (value->kind != VALUE_RESULT || --*budget < 0)
        return false;
    const IrOp *op = value->op;
    if (op->opcode == OP_SELECT)
        return find_either_growth(ir_operand(op, 1), ir_operand(op, 2), counter, budget, growth);
    if (op->opcode == OP_IF)
        return find_either_growth(ir_operand(op->regions[0]->last, value->index),
                                  ir_operand(op->regions[1]->last, value->index), counter, budget, growth);
    if (op->opcode != OP_ADD || op->flags & IR_FLAG(WRAPS))
        return false;
    for (int side = 0; side < 2; side++) {
        IrValue *step = ir_operand(op, side);
        const IrOp *conversion = ir_defined_by(step, OP_CONVERT);
        bool is_one = ir_is_integer_constant(step, 1);
        if (!is_one && !(conversion && ir_operand(conversion, 0)->type.kind == IR_I1))
            continue;
        if (!find_growth(ir_operand(op, 1 - side), counter, budget, growth))
            return false;
        growth->least += is_one;
        growth->most++;
        return true;
    }
    return false;
}

static isl_pw_aff *first_index(Affine *affine, const IrOp *loop)
{
    return loop->opcode == OP_DO ? operand_value(affine, loop, 0) : affine_constant(affine, 0);
}

static isl_pw_aff *end_index(Affine *affine, const IrOp *loop, int dimension)
{
    return operand_value(affine, loop, loop->opcode == OP_DO ? 1 : dimension);
}

/* `value` is what a loop carries in place `carried`, inside the loop or after it. */
static isl_set *counter_facts(Affine *affine, const IrOp *loop, int carried, IrValue *value)
{
    Growth growth;
    int budget = MOST_DEPTH;
    bool is_in_order = loop->opcode == OP_DO || loop->flags & IR_FLAG(ORDERED);
    if (!is_in_order || ir_loop_index_count(loop) != 1 ||
        !find_growth(ir_loop_next(loop, carried), ir_loop_carried(loop, carried), &budget, &growth))
        return affine_universe(affine);
    isl_pw_aff *reached = value->kind == VALUE_ARGUMENT
                              ? affine_value(affine, ir_loop_index(loop, 0))
                              : isl_pw_aff_max(end_index(affine, loop, 0), first_index(affine, loop));
    isl_pw_aff *trips = isl_pw_aff_sub(reached, first_index(affine, loop));
    isl_pw_aff *initial = operand_value(affine, loop, ir_loop_bound_count(loop) + carried);
    isl_pw_aff *least = isl_pw_aff_mul(isl_pw_aff_copy(trips), affine_constant(affine, growth.least));
    isl_pw_aff *most = isl_pw_aff_mul(trips, affine_constant(affine, growth.most));
    least = isl_pw_aff_add(least, isl_pw_aff_copy(initial));
    return between(affine, value, least, isl_pw_aff_add(most, initial));
}

static bool is_counted_loop(const IrOp *op)
{
    return op && (op->opcode == OP_DO || op->opcode == OP_ARRAY_LOOP);
}

static isl_set *definition_facts(Affine *affine, IrValue *value)
{
    if (value->kind == VALUE_ARGUMENT && is_counted_loop(value->region->parent)) {
        const IrOp *loop = value->region->parent;
        if (value->index >= ir_loop_index_count(loop))
            return counter_facts(affine, loop, value->index - ir_loop_index_count(loop), value);
        return between(affine, value, first_index(affine, loop),
                       plus(affine, end_index(affine, loop, value->index), -1));
    }
    if (value->kind == VALUE_RESULT && is_counted_loop(value->op))
        return counter_facts(affine, value->op, value->index, value);
    if (ir_defined_by(value, OP_MODULO))
        return isl_set_intersect(modulo_facts(affine, value->op), period_facts(affine, value->op));
    return ir_defined_by(value, OP_REM) ? period_facts(affine, value->op) : affine_universe(affine);
}

static isl_pw_aff *known_parameter(Affine *affine, IrValue *value)
{
    isl_set *facts = affine->depth <= MOST_DEPTH ? definition_facts(affine, value) : affine_universe(affine);
    int64_t least = value->type.kind == IR_I1 ? 0 : known_lower_bound(value);
    if (least >= LEAST_USEFUL_BOUND)
        facts = isl_set_intersect(facts, isl_pw_aff_ge_set(parameter(affine, value), affine_constant(affine, least)));
    return isl_pw_aff_intersect_domain(parameter(affine, value), isl_set_coalesce(facts));
}

/* ---- Values */

static isl_pw_aff *choice(Affine *affine, const IrOp *select)
{
    isl_pw_aff *sides[2];
    for (int side = 0; side < 2; side++)
        sides[side] = isl_pw_aff_intersect_domain(operand_value(affine, select, 1 + side),
                                                  affine_condition(affine, ir_operand(select, 0), side == 0));
    return isl_pw_aff_union_max(sides[0], sides[1]);
}

static isl_pw_aff *quotient(Affine *affine, const IrOp *op)
{
    IrValue *divisor = ir_operand(op, 1);
    if (divisor->kind != VALUE_INTEGER || divisor->integer == 0 || divisor->integer == INT64_MIN ||
        (divisor->integer < 0 && op->opcode == OP_MODULO))
        return NULL;
    /* A formula for a small remainder would otherwise be built from its dividend, and might overflow. */
    if (op->opcode == OP_MODULO && may_be_near_limit(ir_operand(op, 0)))
        return NULL;
    isl_pw_aff *dividend = operand_value(affine, op, 0);
    if (op->opcode == OP_MODULO)
        return isl_pw_aff_mod_val(dividend, isl_val_int_from_si(affine->isl, divisor->integer));
    isl_pw_aff *size = affine_constant(affine, divisor->integer < 0 ? -divisor->integer : divisor->integer);
    if (op->opcode == OP_REM)
        return isl_pw_aff_tdiv_r(dividend, size);
    return isl_pw_aff_tdiv_q(divisor->integer < 0 ? isl_pw_aff_neg(dividend) : dividend, size);
}

/* NULL if the op is not quasi-affine. */
static isl_pw_aff *translate_op(Affine *affine, const IrOp *op)
{
    static isl_pw_aff *(*const binary[OP_COUNT])(isl_pw_aff *, isl_pw_aff *) = {
        [OP_ADD] = isl_pw_aff_add, [OP_SUB] = isl_pw_aff_sub, [OP_MUL] = isl_pw_aff_mul,
        [OP_MIN] = isl_pw_aff_min, [OP_MAX] = isl_pw_aff_max,
    };
    if (op->flags & IR_FLAG(WRAPS))
        return NULL;
    switch (op->opcode) {
    case OP_NEG:
        return isl_pw_aff_neg(operand_value(affine, op, 0));
    case OP_CONVERT:
        return keeps_its_value(op) ? operand_value(affine, op, 0) : NULL;
    case OP_SELECT:
        return choice(affine, op);
    case OP_DIV:
    case OP_REM:
    case OP_MODULO:
        return quotient(affine, op);
    case OP_MUL:
        if (ir_operand(op, 0)->kind != VALUE_INTEGER && ir_operand(op, 1)->kind != VALUE_INTEGER)
            return NULL;
        break;
    default:
        if (!binary[op->opcode])
            return NULL;
    }
    isl_pw_aff *left = operand_value(affine, op, 0);
    return binary[op->opcode](left, operand_value(affine, op, 1));
}

isl_pw_aff *affine_value(Affine *affine, IrValue *value)
{
    if (value->kind == VALUE_INTEGER)
        return affine_constant(affine, value->integer);
    isl_pw_aff *result = pointer_map_get(&affine->translations, value);
    if (result || isl_ctx_last_error(affine->isl) == isl_error_quota)
        return isl_pw_aff_copy(result);
    if (++affine->depth <= MOST_DEPTH && value->kind == VALUE_RESULT && value->type.kind != IR_I1)
        result = translate_op(affine, value->op);
    if (!result || isl_pw_aff_n_piece(result) > MOST_PIECES) {
        isl_pw_aff_free(result);
        result = known_parameter(affine, value);
    }
    affine->depth--;
    pointer_map_put(affine->arena, &affine->translations, value, result);
    VECTOR_PUSH(affine->arena, &affine->owned, result);
    return isl_pw_aff_copy(result);
}

/* ---- Conditions */

static isl_set *(*const comparisons[OP_COUNT])(isl_pw_aff *, isl_pw_aff *) = {
    [OP_EQ] = isl_pw_aff_eq_set, [OP_NE] = isl_pw_aff_ne_set, [OP_LT] = isl_pw_aff_lt_set,
    [OP_GE] = isl_pw_aff_ge_set, [OP_LE] = isl_pw_aff_le_set, [OP_GT] = isl_pw_aff_gt_set,
};

static isl_set *compare(Affine *affine, IrValue *left, IrOpcode comparison, IrValue *right, bool holds)
{
    isl_pw_aff *first = affine_value(affine, left);
    return comparisons[holds ? comparison : negated_comparison(comparison)](first, affine_value(affine, right));
}

static isl_set *translate_condition(Affine *affine, IrValue *condition, bool holds, int *budget)
{
    const IrOp *op = condition->kind == VALUE_RESULT && --*budget >= 0 ? condition->op : NULL;
    if (op && ir_has_trait(op, IR_COMPARES) && !(op->flags & IR_FLAG(UNSIGNED))) {
        IrType type = ir_operand(op, 0)->type;
        if (ir_is_integer(type) && type.kind != IR_I1 && !ir_is_wide(type)) /* formulas are computed in i64 */
            return compare(affine, ir_operand(op, 0), op->opcode, ir_operand(op, 1), holds);
    }
    if (op && op->opcode == OP_XOR && ir_is_integer_constant(ir_operand(op, 1), 1))
        return translate_condition(affine, ir_operand(op, 0), !holds, budget);
    if (op && (op->opcode == OP_AND || op->opcode == OP_OR)) {
        isl_set *left = translate_condition(affine, ir_operand(op, 0), holds, budget);
        isl_set *right = translate_condition(affine, ir_operand(op, 1), holds, budget);
        return (op->opcode == OP_AND) == holds ? isl_set_intersect(left, right) : isl_set_union(left, right);
    }
    return comparisons[holds ? OP_GT : OP_LE](affine_value(affine, condition), affine_constant(affine, 0));
}

isl_set *affine_condition(Affine *affine, IrValue *condition, bool holds)
{
    int budget = MOST_DEPTH;
    return translate_condition(affine, condition, holds, &budget);
}

/* ---- What is known at an op */

static bool shares_a_parameter(isl_set *set, isl_set *fact)
{
    bool shares = false;
    for (int i = 0; i < isl_set_dim(fact, isl_dim_param) && !shares; i++) {
        isl_id *id = isl_set_get_dim_id(fact, isl_dim_param, (unsigned)i);
        shares = id && isl_set_find_dim_by_id(set, isl_dim_param, id) >= 0;
        isl_id_free(id);
    }
    return shares;
}

/* A fact may always be left out. That is done when it is about other values, or would shatter the set. */
static isl_set *add_fact(isl_set *set, isl_set *fact)
{
    if (!shares_a_parameter(set, fact)) {
        isl_set_free(fact);
        return set;
    }
    isl_set *narrowed = isl_set_coalesce(isl_set_intersect(isl_set_copy(set), fact));
    bool is_shattered = isl_set_n_basic_set(narrowed) > MOST_PIECES + isl_set_n_basic_set(set) / 2;
    isl_set_free(is_shattered ? narrowed : set);
    return is_shattered ? set : narrowed;
}

static isl_set *add_enclosing(Affine *affine, isl_set *set, const IrOp *op)
{
    const IrOp *parent = ir_parent(op);
    if (parent->opcode == OP_IF)
        return add_fact(set, affine_condition(affine, ir_operand(parent, 0), op->region == parent->regions[0]));
    for (int d = 0; is_counted_loop(parent) && d < ir_loop_index_count(parent); d++)
        set = add_fact(set, isl_pw_aff_domain(affine_value(affine, ir_loop_index(parent, d))));
    return set;
}

isl_set *affine_restrict(Affine *affine, isl_set *set, const IrOp *at)
{
    int depth = 0;
    for (const IrOp *op = at; ir_parent(op) && depth++ < MOST_ENCLOSING; op = ir_parent(op))
        set = add_enclosing(affine, set, op);
    int assumptions = 0;
    const IrOp *op = at;
    for (int scanned = 0; scanned < MOST_OPS_SCANNED && assumptions < MOST_ASSUMPTIONS; scanned++) {
        op = op->previous ? op->previous : ir_parent(op);
        if (!op)
            break;
        if (op->opcode == OP_ASSUME) {
            set = add_fact(set, affine_condition(affine, ir_operand(op, 0), true));
            assumptions++;
        }
    }
    return set;
}

bool affine_proves(const IrOp *at, IrValue *left, IrOpcode comparison, IrValue *right)
{
    Arena scratch = {0};
    Affine *affine = affine_new(&scratch);
    isl_set *counterexamples = affine_restrict(affine, compare(affine, left, comparison, right, false), at);
    bool proved = is_proved_empty(counterexamples);
    affine_free(affine);
    arena_release(&scratch);
    return proved;
}

isl_set *affine_forget_inside(isl_set *set, const IrOp *op)
{
    for (int i = isl_set_dim(set, isl_dim_param) - 1; i >= 0 && set; i--)
        if (parameter_at(set, i) && ir_is_defined_inside(parameter_at(set, i), op))
            set = isl_set_project_out(set, isl_dim_param, (unsigned)i, 1);
    return set;
}
