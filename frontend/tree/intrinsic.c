/* The rows of intrinsics.def, and the short words that they are written in. */
#include "frontend/tree/intrinsic.h"

#include <string.h>

enum {
    ANY_TYPE = 0,
    INTEGER = ARG_INTEGER,
    REAL = ARG_REAL,
    COMPLEX = ARG_COMPLEX,
    LOGICAL = ARG_LOGICAL,
    CHARACTER = ARG_CHARACTER,
    BOZ = ARG_BOZ,
    BITS = INTEGER | BOZ,
    ORDERED = INTEGER | REAL,
    FLOATING = REAL | COMPLEX,
    NUMERIC = INTEGER | FLOATING,
    BUILT_IN = NUMERIC | LOGICAL | CHARACTER,
    SAME = ARG_SAME,
    SCALAR = ARG_SCALAR,
    ARRAY = ARG_ARRAY,
    VECTOR = ARG_VECTOR,
    MATRIX = ARG_MATRIX,
    CONFORMS = ARG_CONFORMS,
    OPTIONAL = ARG_OPTIONAL,
    DEFINED = ARG_DEFINED,
    REFERENCE = ARG_REFERENCE,
    IS_REPEATED = ARG_IS_REPEATED,
    OPTIONAL_SCALAR = OPTIONAL | SCALAR,
    OUTPUT = OPTIONAL_SCALAR | DEFINED,
};

/* clang-format off */
#define KIND {"kind", INTEGER | OPTIONAL_SCALAR | ARG_IS_KIND}
#define DIM {"dim", INTEGER | OPTIONAL_SCALAR | ARG_IS_DIM}
#define MASK {"mask", LOGICAL | OPTIONAL | CONFORMS}
#define STATUS {"status", INTEGER | OUTPUT}
#define BACK {"back", LOGICAL | OPTIONAL_SCALAR}
/* clang-format on */

static const Intrinsic rows[] = {
#define INTRINSIC(id, name, class, result, folding, code, ...)                                                         \
    {INTRINSIC_##id, name, INTRINSIC_##class, RESULT_##result, {__VA_ARGS__}, NULL},
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC
};

const Intrinsic *intrinsic_row(IntrinsicId id)
{
    return &rows[id];
}

Expr *intrinsic_argument(const Expr *call, const char *keyword)
{
    const IntrinsicArgument *arguments = call->intrinsic.row->arguments;
    for (int i = 0; i < MAX_INTRINSIC_ARGUMENTS && arguments[i].keyword; i++)
        if (strcmp(arguments[i].keyword, keyword) == 0)
            return call->intrinsic.arguments.items[i];
    return NULL;
}

int defined_position(const Intrinsic *row)
{
    for (int i = 0; i < MAX_INTRINSIC_ARGUMENTS; i++)
        if (row->arguments[i].rules & ARG_DEFINED)
            return i;
    return 0;
}

bool is_variadic(const Intrinsic *row)
{
    return row->arguments[1].rules & ARG_IS_REPEATED;
}

bool is_gnu_intrinsic(const Intrinsic *row)
{
    static const bool is_gnu[NUMBER_OF_INTRINSICS] = {
#define INTRINSIC(id, ...) [INTRINSIC_##id] = true,
#include "frontend/tree/gnu_intrinsics.def"
#undef INTRINSIC
    };
    return is_gnu[row->id];
}

bool is_impure_call(const Expr *expr)
{
    if (expr->kind == EXPR_INTRINSIC)
        return expr->intrinsic.row->class == INTRINSIC_IMPURE_FUNCTION;
    return expr->kind == EXPR_CALL && !expr->call.callee->type.interface->is_pure;
}
