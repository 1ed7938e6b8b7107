/* Strings: assignment, comparison, concatenation, and lengths that are known without the characters. */
#include "abi/runtime/intrinsics.h"
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/tree/intrinsic.h"

#include <string.h>

Value string_constant(Generator *g, const char *text)
{
    int64_t length = (int64_t)strlen(text);
    return (Value){.address = ir_constant_bytes(g->module, text, length), .length = ir_index(g->b, length)};
}

Value temporary_string(Generator *g, IrValue *length, const char *purpose)
{
    return (Value){.address = scalar_storage(g, length, IR_FLAG(TEMPORARY), purpose), .length = length};
}

void assign_string(Generator *g, Value target, Value value)
{
    IrValue *kept = target.length == value.length ? value.length : ir_binary(g->b, OP_MIN, target.length, value.length);
    IrFlags flags = access_flags(target) | access_flags(value);
    ir_copy(g->b, target.address, value.address, kept)->flags |= flags;
    if (kept != target.length)
        ir_fill(g->b, ir_offset(g->b, target.address, kept), ' ', ir_sub(g->b, target.length, kept))->flags |= flags;
}

static IrValue *character_code(Generator *g, Value string)
{
    return ir_convert(g->b, ir_load(g->b, string.address, ir_type(IR_I8), 0), ir_type(IR_I32), IR_FLAG(UNSIGNED));
}

IrValue *compare_strings(Generator *g, Value left, Value right)
{
    if (!ir_is_integer_constant(left.length, 1) || !ir_is_integer_constant(right.length, 1))
        return ir_call_runtime(g->b, RUNTIME(situ_compare_strings),
                               IR_VALUES(left.address, left.length, right.address, right.length));
    IrValue *first = character_code(g, left);
    return ir_sub(g->b, first, character_code(g, right));
}

/* ---- Concatenation. A whole chain goes into one temporary. */

typedef VECTOR(Value) Pieces;

static void gather_pieces(Generator *g, const Expr *expr, Pieces *pieces)
{
    if (expr->kind != EXPR_BINARY || find_substitute(g, expr)) {
        VECTOR_PUSH(g->arena, pieces, gen_value(g, expr));
        return;
    }
    gather_pieces(g, expr->operation.left, pieces);
    gather_pieces(g, expr->operation.right, pieces);
}

Value gen_concatenation(Generator *g, const Expr *expr)
{
    Pieces pieces = {0};
    gather_pieces(g, expr, &pieces);
    IrValue **offsets = ARENA_ARRAY(g->arena, IrValue *, pieces.count);
    IrValue *length = ir_index(g->b, 0);
    for (int i = 0; i < pieces.count; i++) {
        offsets[i] = length;
        length = ir_add(g->b, length, pieces.items[i].length);
    }
    Value result = temporary_string(g, length, "a concatenation");
    for (int i = 0; i < pieces.count; i++)
        ir_copy(g->b, ir_offset(g->b, result.address, offsets[i]), pieces.items[i].address, pieces.items[i].length);
    return result;
}

/* ---- Lengths */

static IrValue *length_by_evaluation(Generator *g, const Expr *expr)
{
    if (expr->rank == 0)
        return gen_value(g, expr).length;
    return ir_ref_element_size(g->b, gen_array(g, expr, "an array whose length is needed"));
}

static IrValue *variable_length(Generator *g, const Expr *expr)
{
    if (expr->kind == EXPR_COMPONENT || (has_descriptor(expr->symbol) && has_deferred_length(expr->symbol->type)))
        return ir_ref_element_size(g->b, load_whole(g, expr));
    Binding binding = binding_of(g, expr->symbol);
    return binding.ref ? ir_ref_element_size(g->b, binding.ref) : binding.length;
}

static IrValue *intrinsic_length(Generator *g, const Expr *call)
{
    const Intrinsic *row = call->intrinsic.row;
    const ExprList *arguments = &call->intrinsic.arguments;
    if (row->id == INTRINSIC_TRANSFER)
        return gen_length(g, intrinsic_argument(call, "mold"));
    if (row->result != RESULT_LIKE_FIRST)
        return length_by_evaluation(g, call);
    IrValue *length = gen_length(g, arguments->items[0]);
    for (int i = 1; i < arguments->count && (row->id == INTRINSIC_MAX || row->id == INTRINSIC_MIN); i++)
        length = ir_binary(g->b, OP_MAX, length, gen_length(g, arguments->items[i]));
    return length;
}

/* All the items of a constructor have one length. That of the first may depend on the indices around it. */
static IrValue *first_item_length(Generator *g, const ExprList *items)
{
    if (items->count == 0)
        return ir_index(g->b, 0);
    const Expr *item = items->items[0];
    if (item->kind != EXPR_IMPLIED_DO)
        return gen_length(g, item);
    const LoopControl *control = &item->implied_do.control;
    IrValue *first = gen_scalar(g, control->first), *last = gen_index(g, control->last);
    IrValue *count = gen_trip_count(g, ir_to_index(g->b, first), last, gen_index(g, control->step));
    Frame frame = {.outer = g->procedure->frame};
    g->procedure->frame = &frame;
    bind_index(g, control->variable, first);
    IrOp *runs = ir_begin_if(g->b, ir_binary(g->b, OP_GT, count, ir_index(g->b, 0)));
    int level = begin_cleanup_level(g);
    IrValue *length = first_item_length(g, &item->implied_do.items);
    end_cleanup_level(g, level);
    g->procedure->frame = frame.outer;
    ir_else(g->b, runs, IR_VALUES(length));
    IrValue *later = first_item_length(g, &(ExprList){.items = items->items + 1, .count = items->count - 1});
    ir_end(g->b, runs, IR_VALUES(later));
    return ir_result(runs);
}

IrValue *gen_length(Generator *g, const Expr *expr)
{
    const Value *known = find_substitute(g, expr);
    if (known && known->length)
        return known->length;
    if (expr->type.length_kind == LENGTH_CONSTANT)
        return declared_length(g, expr->type);
    switch (expr->kind) {
    case EXPR_VARIABLE:
    case EXPR_COMPONENT:
        return variable_length(g, expr);
    case EXPR_SUBSCRIPT:
        return gen_length(g, expr->subscript.base);
    case EXPR_SUBSTRING: {
        IrValue *first = expr->substring.first ? gen_index(g, expr->substring.first) : ir_index(g->b, 1);
        const Expr *last = expr->substring.last;
        return substring_length(g, first, last ? gen_index(g, last) : gen_length(g, expr->substring.base));
    }
    case EXPR_BINARY: {
        IrValue *left = gen_length(g, expr->operation.left);
        return ir_add(g->b, left, gen_length(g, expr->operation.right));
    }
    case EXPR_PARENS:
        return gen_length(g, expr->operand);
    case EXPR_INTRINSIC:
        return intrinsic_length(g, expr);
    case EXPR_ARRAY:
        return expr->array.has_type_spec ? declared_length(g, expr->type) : first_item_length(g, &expr->array.items);
    case EXPR_CALL:
        return expr->call.callee->type.interface->is_elemental ? gen_result_length(g, expr)
                                                               : length_by_evaluation(g, expr);
    default:
        return length_by_evaluation(g, expr);
    }
}
