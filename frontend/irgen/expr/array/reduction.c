/* Reductions: loops that carry scalars. With DIM, each element of the result reduces one line of the argument. */
#include "frontend/irgen/expr/array/intrinsics.h"
#include "frontend/irgen/expr/checks.h"

#include <math.h>
#include <string.h>

/* ---- Folds by one operation */

typedef struct {
    IrOpcode opcode;
    int identity;
} FoldRule;

static const FoldRule fold_rules[NUMBER_OF_INTRINSICS] = {
    [INTRINSIC_SUM] = {OP_ADD, 0}, [INTRINSIC_PRODUCT] = {OP_MUL, 1}, [INTRINSIC_ALL] = {OP_AND, 1},
    [INTRINSIC_ANY] = {OP_OR, 0},  [INTRINSIC_PARITY] = {OP_XOR, 0},  [INTRINSIC_IALL] = {OP_AND, -1},
    [INTRINSIC_IANY] = {OP_OR, 0}, [INTRINSIC_IPARITY] = {OP_XOR, 0},
};

typedef struct {
    IrOpcode opcode;
    Type type;
    IrValue *square_scale; /* if set, each element is multiplied by it, then squared */
    bool counts;           /* the nest also carries the number of elements */
} Fold;

static bool is_floating(Type type)
{
    return type.category == TYPE_REAL || type.category == TYPE_COMPLEX;
}

static bool rounds(const Fold *fold)
{
    return is_floating(fold->type) && (fold->opcode == OP_ADD || fold->opcode == OP_MUL);
}

static bool traps(const Generator *g, const Fold *fold)
{
    return traps_overflow(g, fold->type) && (fold->opcode == OP_ADD || fold->opcode == OP_MUL);
}

/* Regrouped, factors that balance each other would overflow. */
static bool keeps_order(const Generator *g, const Fold *fold)
{
    return traps(g, fold) || (rounds(fold) && (g->options->strict_floating_point || fold->opcode == OP_MUL));
}

static IrFlags step_flags(const Generator *g, const Fold *fold)
{
    if (rounds(fold))
        return keeps_order(g, fold) ? 0 : IR_FLAG(REASSOCIATE);
    /* In another order, a partial result may overflow although the whole does not. */
    return fold->opcode == OP_ADD || fold->opcode == OP_MUL ? IR_FLAG(WRAPS) : 0;
}

static void fold_step(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)positions;
    const Fold *fold = self->data;
    IrValue *term = value_scalar(g, element, fold->type);
    if (fold->square_scale) {
        if (!ir_is_constant(fold->square_scale))
            term = ir_mul(g->b, term, fold->square_scale);
        term = ir_mul(g->b, term, term);
    }
    IrValue *so_far = nest->carried.items[0];
    term = ir_convert(g->b, term, so_far->type, 0);
    nest->carried.items[0] = traps(g, fold) ? gen_integer_arithmetic(g, fold->opcode, so_far, term, fold->type.kind)
                                            : ir_binary_with(g->b, fold->opcode, so_far, term, step_flags(g, fold));
    if (fold->counts)
        nest_advance(g, nest, 1);
}

static IrValueList run_fold(Generator *g, const Fold *fold, IrValue *first, const Array *shape, const Array *array,
                            const Array *mask)
{
    Nest nest = {.is_ordered = keeps_order(g, fold)};
    nest_carry(g, &nest, first);
    if (fold->counts)
        nest_carry(g, &nest, ir_index(g->b, 0));
    consume_masked(g, &nest, shape, array, mask, &(Consumer){fold_step, fold});
    return nest.carried;
}

IrValue *fold_elements(Generator *g, IntrinsicId id, const Array *array, const Array *mask)
{
    FoldRule rule = fold_rules[id];
    IrValue *identity = array->type.category == TYPE_LOGICAL
                            ? ir_bool(g->b, rule.identity)
                            : ir_number(g->module, stored_type(array->type), rule.identity);
    return run_fold(g, &(Fold){.opcode = rule.opcode, .type = array->type}, identity, array, array, mask).items[0];
}

IrValue *count_true(Generator *g, const Array *shape, const Array *mask, IrType type)
{
    return run_fold(g, &(Fold){.opcode = OP_ADD, .type = mask->type}, ir_integer(g->module, type, 0), shape, mask, NULL)
        .items[0];
}

/* ---- MAXVAL, MINVAL and NORM2 */

/* NaNs are ignored, unless there is nothing else. No elements give the finite value at the far end of the range. */
static IrValue *extreme_number(Generator *g, bool is_maximum, const Array *array, const Array *mask)
{
    Fold fold = {.opcode = is_maximum ? OP_MAX : OP_MIN, .type = array->type};
    IrType type = stored_type(array->type);
    if (ir_is_integer(type)) {
        Int128 huge = largest_integer(array->type.kind);
        return run_fold(g, &fold, ir_wide_integer(g->module, type, is_maximum ? -huge - 1 : huge), array, array, mask)
            .items[0];
    }
    fold.counts = mask || !array->extents[0];
    IrValueList results = run_fold(g, &fold, ir_real(g->module, type, NAN), array, array, mask);
    IrValue *is_empty = ir_binary(g->b, OP_EQ, fold.counts ? results.items[1] : size_of(g, array), ir_index(g->b, 0));
    Quad huge = largest_real(array->type.kind);
    return ir_select(g->b, is_empty, ir_wide_real(g->module, type, is_maximum ? -huge : huge), results.items[0]);
}

static IrValue *sum_of_squares(Generator *g, const Array *array, IrValue *scale)
{
    Fold fold = {.opcode = OP_ADD, .type = array->type, .square_scale = scale};
    return run_fold(g, &fold, ir_real(g->module, scale->type, 0), array, array, NULL).items[0];
}

static void hypotenuse_step(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)positions;
    const Array *array = self->data;
    nest->carried.items[0] =
        ir_math(g->b, "hypot", IR_VALUES(nest->carried.items[0], value_scalar(g, element, array->type)));
}

/* Slower, but no square overflows or underflows on the way. */
static IrValue *norm_without_exceptions(Generator *g, const Array *array)
{
    Nest nest = {.is_ordered = true};
    nest_carry(g, &nest, zero_of(g, array->type));
    consume(g, &nest, array, &(Consumer){hypotenuse_step, array});
    return nest.carried.items[0];
}

/* If the plain sum overflowed, or is so small that squares may have underflowed, a second pass scales the elements by a
 * power of two that brings any such sum into range. That pass does no harm if it is run needlessly. */
static IrValue *euclidean_norm(Generator *g, const Array *array)
{
    IrType type = stored_type(array->type);
    int kind = array->type.kind;
    Quad scale = scalblnf128(1, kind == 4 ? 100 : kind == 8 ? 600 : 10000);
    IrValue *one = ir_real(g->module, type, 1);
    IrValue *up = ir_wide_real(g->module, type, scale), *down = ir_wide_real(g->module, type, 1 / scale);
    IrValue *sum = sum_of_squares(g, array, one);
    IrValue *smallest = ir_wide_real(g->module, type, smallest_normal_real(kind) / real_epsilon(kind));
    IrValue *is_small = ir_binary(g->b, OP_LT, sum, smallest);
    IrValue *is_large = ir_binary(g->b, OP_GT, sum, ir_wide_real(g->module, type, largest_real(kind)));

    Nest nest = {0};
    int squares = nest_carry(g, &nest, sum), unscale = nest_carry(g, &nest, one);
    nest_if(g, &nest, ir_binary(g->b, OP_OR, is_small, is_large));
    VECTOR_LAST(&nest.levels).op->flags |= IR_FLAG(COLD);
    IrValue *factor = ir_select(g->b, is_small, up, ir_select(g->b, is_large, down, one));
    nest.carried.items[squares] = sum_of_squares(g, array, factor);
    nest.carried.items[unscale] = ir_select(g->b, is_small, down, up);
    nest_close(g, &nest, 0);
    IrValue *root = ir_math(g->b, "sqrt", &nest.carried.items[squares], 1);
    return ir_binary_with(g->b, OP_MUL, root, nest.carried.items[unscale], IR_FLAG(EXACT));
}

/* ---- Calls */

typedef struct {
    Array array;
    Search search; /* its id is that of any reduction */
    Array *source, *mask;
    IrValue *dimension;
} Reduction;

static bool is_search(IntrinsicId id)
{
    return id == INTRINSIC_MAXLOC || id == INTRINSIC_MINLOC || id == INTRINSIC_FINDLOC;
}

static IrValueList search_result(Generator *g, const Reduction *reduction, const Array *source, const Array *mask)
{
    IrValueList subscripts = locate_element(g, &reduction->search, source, mask);
    for (int d = 0; d < subscripts.count; d++)
        subscripts.items[d] = ir_convert(g->b, subscripts.items[d], stored_type(reduction->array.type), 0);
    return subscripts;
}

static Value reduce(Generator *g, const Reduction *reduction, const Array *source, const Array *mask)
{
    IntrinsicId id = reduction->search.id;
    if (is_search(id))
        return (Value){.scalar = search_result(g, reduction, source, mask).items[0]};
    if (is_string(source->type))
        return extreme_string(g, id == INTRINSIC_MAXVAL, source, mask);
    switch (id) {
    case INTRINSIC_MAXVAL:
    case INTRINSIC_MINVAL:
        return (Value){.scalar = extreme_number(g, id == INTRINSIC_MAXVAL, source, mask)};
    case INTRINSIC_NORM2:
        return (Value){.scalar =
                           g->options->float_traps ? norm_without_exceptions(g, source) : euclidean_norm(g, source)};
    case INTRINSIC_COUNT:
        return (Value){.scalar = count_true(g, source, source, stored_type(reduction->array.type))};
    default:
        return (Value){.scalar = fold_elements(g, id, source, mask)};
    }
}

static Value reduction_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const Reduction *reduction = (const Reduction *)array;
    return reduce(g, reduction, line_of(g, reduction->source, reduction->dimension, positions),
                  line_of(g, reduction->mask, reduction->dimension, positions));
}

static void prepare_arguments(Generator *g, Reduction *reduction, const Expr *call, bool is_total)
{
    const Expr *source = first_argument(call);
    bool reduces_mask = !strcmp(call->intrinsic.row->arguments[0].keyword, "mask");
    const Expr *mask = reduces_mask ? NULL : intrinsic_argument(call, "mask");
    bool is_one_pass = is_total && !mask && reduction->search.id != INTRINSIC_NORM2;
    reduction->source = is_one_pass ? prepare_stream(g, source) : prepare_operand(g, source);
    if (reduction->search.id == INTRINSIC_FINDLOC)
        reduction->search.sought = element_at(g, prepare_array(g, intrinsic_argument(call, "value")), NULL);
    else
        reduction->source = addressable(g, reduction->source);
    reduction->mask = prepare_optional(g, mask);
    conform(g, reduction->source, reduction->mask);
    reduction->search.back = gen_optional_scalar(g, intrinsic_argument(call, "back"), ir_bool(g->b, false));
}

Array *prepare_reduction(Generator *g, const Expr *call)
{
    Reduction *reduction = ARENA_NEW(g->arena, Reduction);
    Array *array = &reduction->array;
    *array = (Array){.type = call->type, .rank = call->rank, .element = reduction_element, .is_costly = true};
    reduction->search.id = call->intrinsic.row->id;
    bool has_dim = intrinsic_argument(call, "dim");
    prepare_arguments(g, reduction, call, !has_dim || call->rank == 0);
    const Array *source = reduction->source;
    reduction->dimension = gen_dimension(g, call, source->rank);
    if (call->rank == 0)
        return scalar_array(g, reduce(g, reduction, source, reduction->mask), call->type);
    if (!has_dim)
        return array_of_scalars(g, search_result(g, reduction, source, reduction->mask), call->type);
    remove_dimension(g, source->extents, source->rank, reduction->dimension, array->extents);
    array->length = is_string(call->type) ? source->length : NULL;
    return array;
}
