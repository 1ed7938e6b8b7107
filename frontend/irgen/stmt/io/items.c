/* Input and output lists. Arrays that exist go to the runtime in runs; other array expressions go an element at a time,
 * so none needs a temporary. */
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/runs.h"
#include "frontend/irgen/stmt/io/call_sequence.h"
#include "frontend/irgen/stmt/statements.h"
#include "frontend/tree/bindings.h"

typedef struct {
    const CallSequence *calls;
    Type type;
    IrValue *dynamic_type; /* if it is polymorphic */
} Item;

IrValue *item_type_code(Generator *g, Type type)
{
    static const SituItemType codes[] = {
        [TYPE_INTEGER] = SITU_ITEM_INTEGER, [TYPE_REAL] = SITU_ITEM_REAL,           [TYPE_COMPLEX] = SITU_ITEM_COMPLEX,
        [TYPE_LOGICAL] = SITU_ITEM_LOGICAL, [TYPE_CHARACTER] = SITU_ITEM_CHARACTER, [TYPE_DERIVED] = SITU_ITEM_RECORD,
    };
    if (is_wide_floating(type) && type.kind == EXTENDED_KIND)
        return c_int(g, type.category == TYPE_REAL ? SITU_ITEM_EXTENDED_REAL : SITU_ITEM_EXTENDED_COMPLEX);
    return c_int(g, codes[type.category]);
}

static void transfer_run(Generator *g, Run run, const void *data);

static int64_t component_element_count(const Symbol *component)
{
    int64_t count = 1;
    for (int dimension = 0; dimension < component->rank; dimension++)
        count *= symbol_extent(component, dimension);
    return count;
}

/* F2018 12.6.3: a record stands for its components, in order. */
static void transfer_components(Generator *g, const Item *record, IrValue *address)
{
    const SymbolList *components = &record->type.derived->components;
    for (int i = 0; i < components->count; i++) {
        const Symbol *component = components->items[i];
        Run run =
            dense_run(ir_offset(g->b, address, ir_index(g->b, component->offset)),
                      ir_index(g->b, type_size(component->type)), ir_index(g->b, component_element_count(component)));
        transfer_run(g, run, &(Item){record->calls, component->type, NULL});
    }
}

IoProcedure io_procedure(Generator *g, const DefinedIo *defined, Type type, IrValue *dynamic_type)
{
    Symbol *const *dummies = defined->interface->dummies.items;
    IoProcedure procedure = {.dynamic_type = null_address(g), .kind = c_int(g, dummies[1]->type.kind)};
    if (dummies[0]->type.is_polymorphic)
        procedure.dynamic_type = dynamic_type_of(g, (Value){.dynamic_type = dynamic_type}, type);
    bool dispatches = defined->binding && (type.is_polymorphic || !defined->procedure);
    procedure.address = dispatches ? bound_procedure(g, procedure.dynamic_type, defined->binding->slot)
                                   : gen_value(g, defined->procedure).scalar;
    return procedure;
}

static void call_procedure(Generator *g, const Item *record, const DefinedIo *defined, IrValue *address)
{
    IoProcedure procedure = io_procedure(g, defined, record->type, record->dynamic_type);
    ir_call_runtime(
        g->b, RUNTIME(situ_io_defined),
        IR_VALUES(record->calls->handle, address, procedure.address, procedure.dynamic_type, procedure.kind));
}

static void transfer_record(Generator *g, const Item *record, IrValue *address)
{
    const IoStatement *io = record->calls->io;
    const DefinedIo *defined = defined_io_of(io, record->type);
    if (!defined) {
        transfer_components(g, record, address);
    } else if (io->format && defined->has_components && !record->type.is_polymorphic) {
        IrValue *is_at_dt = ir_call_runtime(g->b, RUNTIME(situ_io_is_at_dt), IR_VALUES(record->calls->handle));
        IrOp *choice = ir_begin_if(g->b, ir_binary(g->b, OP_NE, is_at_dt, c_int(g, false)));
        call_procedure(g, record, defined, address);
        ir_else(g->b, choice, NULL, 0);
        transfer_components(g, record, address);
        ir_end(g->b, choice, NULL, 0);
    } else {
        call_procedure(g, record, defined, address);
    }
}

static void transfer_run(Generator *g, Run run, const void *data)
{
    const Item *item = data;
    if (item->type.category != TYPE_DERIVED) {
        ir_call_runtime(g->b, item->calls->io->kind == IO_READ ? RUNTIME(situ_io_read) : RUNTIME(situ_io_write),
                        IR_VALUES(item->calls->handle, run.first, item_type_code(g, item->type), run.element_size,
                                  run.count, run.stride));
    } else if (ir_is_integer_constant(run.count, 1)) {
        transfer_record(g, item, run.first);
    } else {
        IrOp *loop = ir_begin_do(g->b, ir_index(g->b, 0), run.count, NULL, 0);
        loop->flags |= IR_FLAG(COLD);
        transfer_record(g, item, ir_offset(g->b, run.first, ir_mul(g->b, ir_loop_index(loop, 0), run.stride)));
        ir_end(g->b, loop, NULL, 0);
    }
}

static IrValue *bits_of(IrBuilder *b, IrValue *number)
{
    if (ir_is_real(number->type))
        number = ir_bitcast(b, number, ir_integer_type(ir_type_size(number->type)));
    return ir_convert(b, number, ir_type(IR_I64), 0);
}

static void write_scalar(Generator *g, const Item *item, IrValue *scalar)
{
    IrValue *imaginary_bits = ir_index(g->b, 0);
    if (item->type.category == TYPE_COMPLEX) {
        imaginary_bits = bits_of(g->b, ir_unary(g->b, OP_IMAGINARY_PART, scalar));
        scalar = ir_unary(g->b, OP_REAL_PART, scalar);
    }
    IrValue *bits = bits_of(g->b, scalar);
    IrValue *size = ir_index(g->b, type_size(item->type));
    ir_call_runtime(g->b, RUNTIME(situ_io_write_scalar),
                    IR_VALUES(item->calls->handle, item_type_code(g, item->type), size, bits, imaginary_bits));
}

static void transfer_element(Generator *g, Value element, void *data)
{
    Item *item = data;
    item->dynamic_type = element.dynamic_type;
    if (item->calls->io->kind != IO_READ && !is_held_in_memory(item->type) && !ir_is_wide(stored_type(item->type))) {
        write_scalar(g, item, value_scalar(g, element, item->type));
        return;
    }
    transfer_run(g,
                 dense_run(value_address(g, element, item->type), element_size(g, item->type, element.length),
                           ir_index(g->b, 1)),
                 item);
}

static void transfer_array(Generator *g, IrValue *ref, Item *item)
{
    item->dynamic_type = length_or_type_of(g, ref, item->type);
    gen_each_run(g, ref, transfer_run, item);
}

static bool is_stored_array(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT || (expr_is_variable(expr) && !expr_has_vector_subscript(expr));
}

typedef struct {
    const CallSequence *calls;
    const ExprList *items;
} ImpliedDo;

/* F2018 12.11: a condition ends the list. Later subscripts and bounds may depend on what was not read. */
static void leave_after_failure(Generator *g, const CallSequence *calls)
{
    if (!calls->list)
        return;
    IrValue *outcome = ir_call_runtime(g->b, RUNTIME(situ_io_outcome), IR_VALUES(calls->handle));
    IrOp *failure = ir_begin_if(g->b, ir_binary(g->b, OP_NE, outcome, c_int(g, SITU_IO_OK)));
    ir_leave(g->b, calls->list, NULL, 0);
    ir_end(g->b, failure, NULL, 0);
}

/* Leaving at once keeps the loop's variable where input ended, which old programs count on. */
static void gen_implied_do_body(Generator *g, const void *data)
{
    const ImpliedDo *loop = data;
    gen_io_list(g, loop->calls, loop->items);
    leave_after_failure(g, loop->calls);
}

static void gen_item(Generator *g, const CallSequence *calls, const Expr *expr)
{
    Item item = {calls, expr->type, NULL};
    if (expr->kind == EXPR_IMPLIED_DO)
        gen_counted_loop(g, &expr->implied_do.control, gen_implied_do_body,
                         &(ImpliedDo){calls, &expr->implied_do.items});
    else if (expr->rank == 0)
        transfer_element(g, gen_value(g, expr), &item);
    else if (is_stored_array(expr))
        transfer_array(g, gen_array(g, expr, "the item"), &item);
    else
        gen_each_element(g, expr, transfer_element, &item);
}

void gen_io_list(Generator *g, const CallSequence *calls, const ExprList *items)
{
    for (int i = 0; i < items->count; i++) {
        if (i > 0 && items->items[i]->kind != EXPR_VARIABLE)
            leave_after_failure(g, calls);
        int level = begin_cleanup_level(g);
        gen_item(g, calls, items->items[i]);
        end_cleanup_level(g, level);
    }
}
