/* The character functions. */
#include "abi/runtime/intrinsics.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"

IrValue *gen_len(const Call *call)
{
    const Expr *string = argument(call, 0);
    const Symbol *whole = expr_whole_symbol(string);
    check_present(call->g, string);
    if (call->g->options->check_all && whole && has_deferred_length(whole->type))
        check_defined(call->g, string, load_whole(call->g, string));
    return gen_length(call->g, string);
}

Value gen_trim(const Call *call)
{
    Value string = value_argument(call, 0);
    return (Value){.address = string.address,
                   .length =
                       ir_call_runtime(call->b, RUNTIME(situ_len_trim), IR_VALUES(string.address, string.length))};
}

IrValue *gen_len_trim(const Call *call)
{
    return gen_trim(call).length;
}

Value gen_adjust(const Call *call)
{
    Value string = value_argument(call, 0);
    Value result = temporary_string(call->g, string.length, "the adjusted string");
    call_named(call, IR_VALUES(result.address, string.address, string.length));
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
    Value result = record_holding(call, ir_convert(call->b, scalar_argument(call, 0), ir_type(IR_I8), 0));
    result.length = ir_index(call->b, 1);
    return result;
}

IrValue *gen_ichar(const Call *call)
{
    IrValue *byte = ir_load(call->b, value_argument(call, 0).address, ir_type(IR_I8), 0);
    return ir_convert(call->b, byte, stored_type(call->expr->type), IR_FLAG(UNSIGNED));
}

IrValue *gen_string_search(const Call *call)
{
    Value string = value_argument(call, 0);
    Value sought = value_argument(call, 1);
    IrValue *back = optional_scalar(call, 2, ir_integer(call->g->module, ir_type(IR_I32), false));
    return call_named(call, IR_VALUES(string.address, string.length, sought.address, sought.length, back));
}
