/* Which function prepares each intrinsic. */
#include "frontend/irgen/expr/array/intrinsics.h"

#define CODE_NONE NULL
#define CODE_SCALAR(...) NULL
#define CODE_VALUE(...) NULL
#define CODE_SUBROUTINE(...) NULL
#define CODE_ARRAY(prepare) prepare

static IntrinsicPreparer *const preparers[] = {
#define INTRINSIC(id, name, class, result, folding, code, ...) CODE_##code,
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC
};

IntrinsicPreparer *intrinsic_preparer(const Expr *call)
{
    return preparers[call->intrinsic.row->id];
}

bool gen_array_intrinsic(Generator *g, const Expr *call, Value *result)
{
    IntrinsicPreparer *prepare = intrinsic_preparer(call);
    if (prepare)
        *result = element_at(g, prepare(g, call), NULL);
    return prepare;
}
