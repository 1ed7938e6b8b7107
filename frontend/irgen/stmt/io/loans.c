/* Storage that the runtime uses during later calls than the one that names it. The optimiser cannot see those uses, so
 * each loan ends with a `clobber`. */
#include "frontend/irgen/stmt/io/call_sequence.h"

IrValue *lend_scalar(Generator *g, CallSequence *calls, IrValue *address)
{
    bool is_literal = address->kind == VALUE_GLOBAL && (address->global->flags & IR_FLAG(READONLY));
    if (!is_literal)
        VECTOR_PUSH(g->arena, &calls->loans, (Loan){.storage = address});
    return address;
}

IrValue *lend_array(Generator *g, CallSequence *calls, IrValue *ref, bool is_written, const char *purpose)
{
    Loan loan = {.storage = ref};
    if (!ref->type.contiguous)
        loan = (Loan){ir_copy_in(g->b, ref, IR_FLAG(TEMPORARY), purpose), is_written ? ref : NULL};
    VECTOR_PUSH(g->arena, &calls->loans, loan);
    return ir_ref_base(g->b, loan.storage);
}

void end_loans(Generator *g, const CallSequence *calls)
{
    for (int i = 0; i < calls->loans.count; i++) {
        Loan loan = calls->loans.items[i];
        ir_build(g->b, OP_CLOBBER, IR_VALUES(loan.storage));
        if (loan.original)
            ir_build(g->b, OP_COPY_OUT, IR_VALUES(loan.storage, loan.original));
    }
}
