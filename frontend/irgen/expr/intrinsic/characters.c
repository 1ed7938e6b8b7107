/* The character functions. */
#include "abi/runtime/intrinsics.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"
#include "frontend/irgen/expr/values.h"

static IrValue *call_for_kind(const Call *call, IrValue *const *values, int count)
{
    bool is_wide = is_wide_string(argument(call, 0)->type);
    return ir_call_runtime(call->b, is_wide ? call->recipe->wide_runtime : call->recipe->runtime, values, count);
}

IrValue *gen_len(const Call *call)
{
    const Expr *string = argument(call, 0);
    const Symbol *whole = expr_whole_symbol(string);
    check_present(call->g, string);
    if (call->g->options->check_all && whole && has_deferred_length(whole->type))
        check_defined(call->g, string, load_whole(call->g, string));
    return to_characters(call->g, gen_length(call->g, string), string->type);
}

Value gen_trim(const Call *call)
{
    Value string = value_argument(call, 0);
    const RuntimeFunction *measure =
        is_wide_string(argument(call, 0)->type) ? RUNTIME(situ_len_trim_wide) : RUNTIME(situ_len_trim);
    return (Value){.address = string.address,
                   .length = ir_call_runtime(call->b, measure, IR_VALUES(string.address, string.length))};
}

IrValue *gen_len_trim(const Call *call)
{
    return to_characters(call->g, gen_trim(call).length, argument(call, 0)->type);
}

Value gen_adjust(const Call *call)
{
    Value string = value_argument(call, 0);
    Value result = temporary_string(call->g, string.length, "the adjusted string");
    call_for_kind(call, IR_VALUES(result.address, string.address, string.length));
    return result;
}

Value gen_repeat(const Call *call)
{
    Value string = value_argument(call, 0);
    IrValue *copies = gen_index(call->g, argument(call, 1));
    gen_failure_if(call->g, ir_binary(call->b, OP_LT, copies, ir_index(call->b, 0)), "REPEAT cannot make %ld copies",
                   IR_VALUES(copies));
    Value result = temporary_string(call->g, ir_mul(call->b, string.length, copies), "the result of REPEAT");
    call_named(call, IR_VALUES(result.address, string.address, string.length, copies));
    return result;
}

Value gen_char(const Call *call)
{
    int kind = call->expr->type.kind;
    Value result = record_holding(call, ir_convert(call->b, scalar_argument(call, 0), ir_integer_type(kind), 0));
    result.length = ir_index(call->b, kind);
    return result;
}

IrValue *gen_ichar(const Call *call)
{
    return character_code(call->g, value_argument(call, 0), argument(call, 0)->type, stored_type(call->expr->type));
}

IrValue *gen_string_search(const Call *call)
{
    Value string = value_argument(call, 0);
    Value sought = value_argument(call, 1);
    IrValue *back = optional_scalar(call, 2, ir_integer(call->g->module, ir_type(IR_I32), false));
    return call_for_kind(call, IR_VALUES(string.address, string.length, sought.address, sought.length, back));
}
