/* Finds an intrinsic's recipe and follows it; and the steps that recipes share. */
#include "abi/runtime/gnu.h"
#include "abi/runtime/ieee.h"
#include "abi/runtime/intrinsics.h"
#include "abi/runtime/program.h"
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"

#define GNU(name) .runtime = RUNTIME(situ_gnu_##name)
#define CODE_NONE .scalar = NULL
#define CODE_SCALAR(...) .scalar = __VA_ARGS__
#define CODE_VALUE(...) .value = __VA_ARGS__
#define CODE_SUBROUTINE(...) .subroutine = __VA_ARGS__
#define CODE_ARRAY(prepare) CODE_NONE

static const Recipe recipes[] = {
#define INTRINSIC(id, name, class, result, folding, code, ...) {CODE_##code},
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC
};

static Call prepare_call(Generator *g, const Expr *expr)
{
    const Recipe *recipe = &recipes[expr->intrinsic.row->id];
    if (!recipe->scalar && !recipe->value && !recipe->subroutine)
        internal_error("no recipe for the intrinsic '%s'", expr->intrinsic.row->name);
    return (Call){g, g->b, expr, recipe};
}

Value gen_intrinsic_function(Generator *g, const Expr *expr)
{
    Value result = {0};
    if (gen_array_intrinsic(g, expr, &result))
        return result;
    Call call = prepare_call(g, expr);
    if (call.recipe->value)
        return call.recipe->value(&call);
    IrValue *scalar = call.recipe->scalar(&call);
    if (expr->type.category == TYPE_DERIVED)
        return record_holding(&call, scalar);
    if (expr->type.category != TYPE_LOGICAL)
        scalar = ir_convert(g->b, scalar, stored_type(expr->type), 0);
    return (Value){.scalar = scalar};
}

void gen_intrinsic_subroutine(Generator *g, const Expr *expr)
{
    Call call = prepare_call(g, expr);
    call.recipe->subroutine(&call);
}

/* ---- Optional arguments */

IrValue *has_storage(Generator *g, const Expr *variable)
{
    return is_not_null(g, load_whole(g, variable));
}

/* F2018 15.5.2.12: an absent dummy, a disassociated pointer and an unallocated variable are absent arguments. Returns
 * NULL if the argument is surely present. */
static IrValue *gen_argument_is_present(const Call *call, const Expr *expr)
{
    const Symbol *symbol = expr_whole_symbol(expr);
    if (!symbol)
        return NULL;
    bool is_elemental_array = expr->rank > 0 && call->expr->rank > 0;
    if (symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE) && !is_elemental_array)
        return has_storage(call->g, expr);
    return symbol_has(symbol, ATTR_OPTIONAL) ? gen_is_present(call->g, symbol) : NULL;
}

void optional_argument(const Call *call, int position, ArgumentEvaluator *evaluate, IrValue **values, int count)
{
    const Expr *expr = argument(call, position);
    if (!expr)
        return;
    IrValue *is_present = gen_argument_is_present(call, expr);
    if (!is_present) {
        evaluate(call, expr, values);
        return;
    }
    IrValue **if_absent = arena_copy(call->g->arena, values, (size_t)count * sizeof(IrValue *));
    IrOp *branch = ir_begin_if(call->b, is_present);
    int level = begin_cleanup_level(call->g);
    evaluate(call, expr, values);
    end_cleanup_level(call->g, level);
    ir_else(call->b, branch, values, count);
    ir_end(call->b, branch, if_absent, count);
    for (int i = 0; i < count; i++)
        values[i] = branch->results.items[i];
}

static void evaluate_scalar(const Call *call, const Expr *expr, IrValue **value)
{
    *value = ir_convert(call->b, gen_scalar(call->g, expr), (*value)->type, 0);
}

IrValue *optional_scalar(const Call *call, int position, IrValue *if_absent)
{
    IrValue *value = if_absent;
    optional_argument(call, position, evaluate_scalar, &value, 1);
    return value;
}

/* ---- Shared recipes and steps */

IrValue *apply_opcode(const Call *call)
{
    IrValue *left = scalar_argument(call, 0);
    return ir_binary(call->b, call->recipe->opcode, left, scalar_argument(call, 1));
}

IrValue *apply_math(const Call *call)
{
    return ir_math(call->b, call->recipe->name, IR_VALUES(scalar_argument(call, 0)));
}

IrValue *call_named(const Call *call, IrValue *const *values, int count)
{
    return ir_call_runtime(call->b, call->recipe->runtime, values, count);
}

IrValue *call_for_reals(const Call *call, const RuntimeFunction *narrow, const RuntimeFunction *wide,
                        IrValue *const *values, int count)
{
    bool is_wide = ir_is_wide(values[0]->type) || ir_is_wide(values[count - 1]->type);
    return ir_call_runtime(call->b, is_wide ? wide : narrow, values, count);
}

Value record_holding(const Call *call, IrValue *component)
{
    IrValue *address = ir_local(call->b, ir_type_size(component->type), 0);
    ir_store(call->b, component, address);
    return (Value){.address = address};
}
