/* How each intrinsic procedure is generated. Its row in intrinsics.def holds its recipe. Private to this folder. */
#pragma once

#include "frontend/irgen/expr/intrinsic/intrinsic.h"
#include "frontend/tree/intrinsic.h"

typedef struct Recipe Recipe;

/* A reference to an intrinsic. */
typedef struct {
    Generator *g;
    IrBuilder *b;
    const Expr *expr;
    const Recipe *recipe;
} Call;

/* One of the three functions is set. The other fields tell apart the intrinsics that share it. */
struct Recipe {
    IrValue *(*scalar)(const Call *call); /* a number is then converted to the result's type */
    Value (*value)(const Call *call);
    void (*subroutine)(const Call *call);
    IrOpcode opcode;
    const char *name; /* of a `math` op */
    const RuntimeFunction *runtime, *wide_runtime;
};

#define DECLARE_NONE
#define DECLARE_SCALAR(function, ...) IrValue *function(const Call *call);
#define DECLARE_VALUE(function, ...) Value function(const Call *call);
#define DECLARE_SUBROUTINE(function, ...) void function(const Call *call);
#define DECLARE_ARRAY(prepare)
#define INTRINSIC(id, name, class, result, folding, code, ...) DECLARE_##code
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC

/* ---- Arguments, by their position in the intrinsic's row. Each of these evaluates the argument again. */

static inline const Expr *argument(const Call *call, int position)
{
    return call->expr->intrinsic.arguments.items[position];
}

static inline IrValue *scalar_argument(const Call *call, int position)
{
    return gen_scalar(call->g, argument(call, position));
}

/* A real as the runtime takes it: an f64, or an f128 if it is wider than that. */
static inline IrValue *runtime_real(const Call *call, int position)
{
    IrValue *real = scalar_argument(call, position);
    return ir_convert(call->b, real, ir_type(ir_is_wide(real->type) ? IR_F128 : IR_F64), 0);
}

static inline Value value_argument(const Call *call, int position)
{
    return gen_value(call->g, argument(call, position));
}

/* Gives `count` values from an optional argument: those that `evaluate` stores if it is present at run time. `values`
 * holds those for when it is not. */
typedef void ArgumentEvaluator(const Call *call, const Expr *argument, IrValue **values);
void optional_argument(const Call *call, int position, ArgumentEvaluator *evaluate, IrValue **values, int count);

/* The same for a number or logical, converted to the type of `if_absent`. */
IrValue *optional_scalar(const Call *call, int position, IrValue *if_absent);

/* ---- Shared steps */

IrValue *has_storage(Generator *g, const Expr *variable); /* of a whole allocatable or pointer */

static inline IrValue *number_like(const Call *call, const IrValue *model, int64_t value)
{
    return ir_number(call->g->module, model->type, value);
}

/* The runtime function that the recipe names. */
IrValue *call_named(const Call *call, IrValue *const *values, int count);

/* Calls the runtime's function of doubles, or its counterpart for f128. */
#define RUNTIME_FOR_REALS(name) RUNTIME(name), RUNTIME(name##_wide)
IrValue *call_for_reals(const Call *call, const RuntimeFunction *narrow, const RuntimeFunction *wide,
                        IrValue *const *values, int count);

/* A result that is a record with one component. */
Value record_holding(const Call *call, IrValue *component);
