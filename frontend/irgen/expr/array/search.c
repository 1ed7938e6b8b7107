/* MAXLOC, MINLOC and FINDLOC, and the extremes of strings: ordered loops that select, and do not branch.
 * The nest carries the subscripts found so far, which are zero until there are any, and then the best value. */
#include "frontend/irgen/expr/array/intrinsics.h"

typedef struct {
    const Search *search;
    const Array *array;
} Scan;

static IrValue *string_order(Generator *g, IrOpcode comparison, Value left, Value right)
{
    IrValue *order = compare_strings(g, left, right);
    return ir_binary(g->b, comparison, order, ir_integer(g->module, order->type, 0));
}

static IrValue *takes_match(Generator *g, const Scan *scan, Value element, IrValue *is_first)
{
    Type type = scan->array->type;
    IrValue *matches = is_string(type)
                           ? string_order(g, OP_EQ, element, scan->search->sought)
                           : ir_binary(g->b, OP_EQ, value_scalar(g, element, type), scan->search->sought.scalar);
    return ir_binary(g->b, OP_AND, matches, ir_binary(g->b, OP_OR, scan->search->back, is_first));
}

/* Is the candidate worse than the best so far, or as good and too late? False if either is a NaN. */
static IrValue *loses(Generator *g, const Search *search, IrValue *candidate, IrValue *best)
{
    bool is_maximum = search->id == INTRINSIC_MAXLOC;
    return ir_select(g->b, search->back, ir_binary(g->b, is_maximum ? OP_LT : OP_GT, candidate, best),
                     ir_binary(g->b, is_maximum ? OP_LE : OP_GE, candidate, best));
}

/* A NaN is taken only as the first element, and any number then replaces it. */
static IrValue *takes_extreme(Generator *g, const Scan *scan, IrValue *candidate, IrValue *best, IrValue *is_first)
{
    IrValue *length = scan->array->length;
    if (length) {
        Value rival = {.address = ir_select(g->b, is_first, candidate, best), .length = length};
        candidate = compare_strings(g, (Value){.address = candidate, .length = length}, rival);
        best = ir_integer(g->module, candidate->type, 0);
    }
    IrValue *wins = ir_not(g->b, loses(g, scan->search, candidate, best));
    if (ir_is_real(candidate->type))
        wins = ir_binary(g->b, OP_AND, wins, ir_binary(g->b, OP_EQ, candidate, candidate));
    return ir_binary(g->b, OP_OR, wins, is_first);
}

static void scan_element(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    const Scan *scan = self->data;
    const Array *array = scan->array;
    IrValue **carried = nest->carried.items;
    IrValue *is_first = ir_binary(g->b, OP_EQ, carried[0], ir_index(g->b, 0));
    IrValue *takes;
    if (scan->search->id == INTRINSIC_FINDLOC) {
        takes = takes_match(g, scan, element, is_first);
    } else {
        IrValue *candidate = array->length ? element.address : value_scalar(g, element, array->type);
        takes = takes_extreme(g, scan, candidate, carried[array->rank], is_first);
        carried[array->rank] = ir_select(g->b, takes, candidate, carried[array->rank]);
    }
    for (int d = 0; d < array->rank; d++)
        carried[d] = ir_select(g->b, takes, ir_add_constant(g->b, positions[d], 1), carried[d]);
}

static IrValueList run_scan(Generator *g, const Search *search, const Array *array, const Array *mask,
                            IrValue *first_best)
{
    Nest nest = {.is_ordered = true};
    for (int d = 0; d < array->rank; d++)
        nest_carry(g, &nest, ir_index(g->b, 0));
    if (first_best)
        nest_carry(g, &nest, first_best);
    consume_masked(g, &nest, array, array, mask, &(Consumer){scan_element, &(Scan){search, array}});
    return nest.carried;
}

IrValueList locate_element(Generator *g, const Search *search, const Array *array, const Array *mask)
{
    IrValue *first_best = NULL;
    if (search->id != INTRINSIC_FINDLOC)
        first_best = array->length ? null_address(g) : ir_number(g->module, stored_type(array->type), 0);
    IrValueList subscripts = run_scan(g, search, array, mask, first_best);
    subscripts.count = array->rank;
    return subscripts;
}

Value extreme_string(Generator *g, bool is_maximum, const Array *array, const Array *mask)
{
    Search search = {.id = is_maximum ? INTRINSIC_MAXLOC : INTRINSIC_MINLOC, .back = ir_bool(g->b, false)};
    Value result = temporary_string(g, array->length, is_maximum ? "the result of maxval" : "the result of minval");
    IrValueList found = run_scan(g, &search, array, mask, null_address(g));
    Nest nest = {0};
    nest_if(g, &nest, ir_binary(g->b, OP_EQ, found.items[0], ir_index(g->b, 0)));
    ir_fill(g->b, result.address, is_maximum ? 0 : -1, array->length);
    nest_else(g, &nest);
    ir_copy(g->b, result.address, found.items[array->rank], array->length);
    nest_close(g, &nest, 0);
    return result;
}
