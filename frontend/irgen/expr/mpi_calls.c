/* The arguments of MPI's non-blocking, persistent and one-sided calls. No array is copied: it is contiguous, or a
 * datatype describes its gaps, or the program stops. */
#include "abi/runtime/descriptors.h"
#include "abi/runtime/mpi.h"
#include "frontend/irgen/expr/array/expression.h"
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/opaque.h"
#include "frontend/irgen/expr/variable.h"

typedef struct {
    Generator *g;
    const MpiProcedure *procedure;
    const Signature *signature;
    const ExprList *actuals;
    IrValue **arguments;
} MpiCall;

static bool may_have_gaps(const Expr *actual)
{
    if (is_opaque_object(actual))
        return has_opaque_descriptor(actual->symbol);
    return !expr_is_simply_contiguous(actual);
}

/* Gives a descriptor of the array. */
static IrValue *pass_first_element(const MpiCall *call, const Slot *slot, const Expr *actual)
{
    Generator *g = call->g;
    IrValue *descriptor;
    if (is_opaque_object(actual)) {
        Symbol any_rank = {.type = slot->symbol->type, .shape_kind = SHAPE_ASSUMED_RANK};
        pass_opaque(g, &(Slot){&any_rank, .length_parameter = NO_PARAMETER}, actual->symbol, &descriptor);
        call->arguments[slot->parameter] = ir_load(g->b, descriptor, ir_type(IR_PTR), IR_FLAG(PUNNED));
        return descriptor;
    }
    IrValue *ref = gen_array(g, actual, "an argument");
    call->arguments[slot->parameter] = ir_ref_base(g->b, ref);
    if (slot->length_parameter != NO_PARAMETER)
        call->arguments[slot->length_parameter] = ir_ref_element_size(g->b, ref);
    return descriptor_for_inquiries(g, ref);
}

static bool is_constant_number(const Expr *actual)
{
    return actual->kind == EXPR_CONSTANT && actual->rank == 0 && !is_held_in_memory(actual->type);
}

/* Other calls get a copy on the stack. */
static void pass_lasting_constant(const MpiCall *call, const Slot *slot, const Expr *actual)
{
    Generator *g = call->g;
    IrValue *address = constant_address(g, actual);
    call->arguments[slot->parameter] =
        slot->passing == PASS_REF ? scalar_ref(g, address, ir_index(g->b, type_size(actual->type))) : address;
}

static bool is_handle(const MpiCall *call, int position)
{
    return position < call->actuals->count && call->actuals->items[position] &&
           call->signature->dummies[position].passing == PASS_ADDRESS &&
           type_size(call->actuals->items[position]->type) == sizeof(int32_t);
}

static IrValue *pass_copy_of_handle(const MpiCall *call, int position)
{
    Generator *g = call->g;
    IrValue **argument = &call->arguments[call->signature->dummies[position].parameter];
    IrValue *copy = scalar_storage(g, ir_index(g->b, sizeof(int32_t)), IR_FLAG(TEMPORARY), "an argument");
    ir_store(g->b, ir_load(g->b, *argument, ir_type(IR_I32), IR_FLAG(PUNNED)), copy);
    *argument = copy;
    return copy;
}

typedef struct {
    IrValue *is_made, *datatype;
} MadeDatatype;

static void free_datatype(Generator *g, void *data)
{
    const MadeDatatype *made = data;
    IrOp *branch = ir_begin_if(g->b, made->is_made);
    ir_call_runtime(g->b, RUNTIME(situ_mpi_free_datatype), IR_VALUES(made->datatype));
    ir_end(g->b, branch, NULL, 0);
}

static IrValue *is_zero(Generator *g, IrValue *answer)
{
    return ir_binary(g->b, OP_EQ, ir_to_index(g->b, answer), ir_index(g->b, 0));
}

static void describe_gaps(const MpiCall *call, int position, IrValue *descriptor, IrValue *has_gaps)
{
    Generator *g = call->g;
    IrValue *count = pass_copy_of_handle(call, position + 1), *datatype = pass_copy_of_handle(call, position + 2);
    IrOp *branch = ir_begin_if(g->b, has_gaps);
    IrValue *outcome =
        ir_call_runtime(g->b, RUNTIME(situ_mpi_describe_section), IR_VALUES(descriptor, count, datatype));
    gen_failure_if(g, is_zero(g, outcome),
                   arena_format(g->arena, "%s has gaps, and the count and datatype of mpi_%s do not fit its elements",
                                describe(g, call->actuals->items[position]), call->procedure->name),
                   NULL, 0);
    ir_end(g->b, branch, NULL, 0);
    defer(g, free_datatype, arena_copy(g->arena, &(MadeDatatype){has_gaps, datatype}, sizeof(MadeDatatype)));
}

static void settle_gaps(const MpiCall *call, int position, IrValue *descriptor)
{
    Generator *g = call->g;
    BufferUse use = position == call->procedure->buffer ? call->procedure->use : BUFFER_IS_STORAGE;
    if (use == BUFFER_IS_ADDRESS)
        return;
    IrValue *has_gaps = is_zero(g, ir_call_runtime(g->b, RUNTIME(situ_is_contiguous), IR_VALUES(descriptor)));
    if (use == BUFFER_IS_MESSAGE && is_handle(call, position + 1) && is_handle(call, position + 2))
        describe_gaps(call, position, descriptor, has_gaps);
    else
        gen_failure_if(g, has_gaps,
                       arena_format(g->arena, "%s is not contiguous, and mpi_%s would go on using a copy of it",
                                    describe(g, call->actuals->items[position]), call->procedure->name),
                       NULL, 0);
}

void pass_mpi_arguments(Generator *g, const MpiProcedure *procedure, const Signature *signature,
                        const ExprList *actuals, IrValue **arguments)
{
    MpiCall call = {g, procedure, signature, actuals, arguments};
    IrValue **descriptors = ARENA_ARRAY(g->arena, IrValue *, actuals->count);
    for (int i = 0; i < actuals->count; i++) {
        const Slot *slot = &signature->dummies[i];
        const Expr *actual = actuals->items[i];
        bool is_plain = actual && !symbol_has(slot->symbol, ATTR_OPTIONAL | ATTR_VALUE | ATTR_POINTER);
        if (is_plain && slot->passing == PASS_ADDRESS && !has_opaque_descriptor(slot->symbol) && may_have_gaps(actual))
            descriptors[i] = pass_first_element(&call, slot, actual);
        else if (is_plain && is_constant_number(actual))
            pass_lasting_constant(&call, slot, actual);
        else
            pass_argument(g, signature, slot, actual, arguments);
    }
    for (int i = 0; i < actuals->count; i++)
        if (descriptors[i])
            settle_gaps(&call, i, descriptors[i]);
}
