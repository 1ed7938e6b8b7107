/* A value that is computed for a call is gone when the call returns, which is too soon for MPI's non-blocking ones. */
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/tree/mpi.h"

static bool has_storage(const Expr *actual)
{
    const Expr *whole = actual;
    while (expr_base(whole))
        whole = expr_base(whole);
    return (expr_is_variable(actual) || is_constant(whole)) && !expr_has_vector_subscript(actual);
}

static void check_mpi_call(Sema *sema, const Expr *call, const MpiProcedure *procedure)
{
    for (int i = 0; i < call->call.arguments.count; i++) {
        const Expr *actual = call->call.arguments.items[i];
        if (!actual || has_storage(actual) || (actual->rank == 0 && i != procedure->buffer))
            continue;
        const char *message = arena_format(
            sema->arena, "mpi_%s may use this value after it returns, when it is gone; assign it to a variable first",
            procedure->name);
        /* Libraries send so short a message at once, and programs rely on that. */
        if (actual->rank == 0)
            diag_warning(sema->diags, actual->range, "%s", message);
        else
            reject(sema, actual->range, "%s", message);
    }
}

void check_mpi_calls(Sema *sema, const ExprList *calls)
{
    for (int i = 0; i < calls->count; i++) {
        const MpiProcedure *procedure = mpi_procedure_keeping_addresses(calls->items[i]);
        if (procedure)
            check_mpi_call(sema, calls->items[i], procedure);
    }
}
