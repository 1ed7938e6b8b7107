#include "frontend/tree/mpi.h"

#include <string.h>

static const MpiProcedure procedures[] = {
#define MPI_PROCEDURE(name, use, buffer) {name, BUFFER_IS_##use, buffer},
#include "frontend/tree/mpi.def"
#undef MPI_PROCEDURE
};

/* NULL if `text` does not start so. */
static const char *after(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

/* MPI 4.0, 19.1.5: the specific procedures behind one generic name. */
static bool is_specific_suffix(const char *suffix)
{
    static const char *const suffixes[] = {"", "_f08", "_f08ts", "_fts", "_c", "_c_f08", "_c_f08ts", "_f08ts_large"};
    for (int i = 0; i < COUNT_OF(suffixes); i++)
        if (strcmp(suffix, suffixes[i]) == 0)
            return true;
    return false;
}

/* What follows `mpi_` or `pmpi_`. NULL unless the procedure is a subroutine of MPI's. */
static const char *mpi_name(const Procedure *procedure)
{
    if (!procedure || !procedure->name || procedure->has_body || procedure->kind == PROCEDURE_MODULE ||
        procedure->result)
        return NULL;
    return after(procedure->name + (procedure->name[0] == 'p'), "mpi_");
}

bool mpi_moves_lent_data(const Procedure *procedure)
{
    static const char *const families[] = {"start", "wait", "test", "request_get_status", "pready", "parrived", "win_"};
    const char *name = mpi_name(procedure);
    for (int i = 0; name && i < COUNT_OF(families); i++)
        if (after(name, families[i]))
            return true;
    return false;
}

const MpiProcedure *mpi_procedure_keeping_addresses(const Expr *call)
{
    const char *name = mpi_name(called_procedure(call));
    for (int i = 0; name && i < COUNT_OF(procedures); i++) {
        const char *suffix = after(name, procedures[i].name);
        if (suffix && is_specific_suffix(suffix))
            return &procedures[i];
    }
    return NULL;
}
