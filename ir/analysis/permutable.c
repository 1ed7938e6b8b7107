/* Asks isl for two iterations that touch one element and lie the wrong way round. */
#include "ir/analysis/permutable.h"

#include "ir/analysis/affine.h"
#include "ir/analysis/dependence.h"

#include <isl/id.h>

typedef struct {
    Affine *affine;
    IrOp *outer, *inner;
    PointerMap instances[2]; /* access -> its set, as the earlier of a pair and as the later */
    VECTOR(isl_set *) owned;
} Nest;

static isl_pw_aff *unknown(Nest *nest, const char *name, int number)
{
    isl_id *id = isl_id_alloc(nest->affine->isl, arena_format(nest->affine->arena, "%s%d", name, number), NULL);
    return isl_pw_aff_param_on_domain_id(affine_universe(nest->affine), id);
}

static isl_set *equate(Nest *nest, isl_set *set, IrValue *value, isl_pw_aff *other)
{
    return isl_set_intersect(set, isl_pw_aff_eq_set(affine_value(nest->affine, value), other));
}

static isl_set *without_varying_values(const Nest *nest, isl_set *set)
{
    for (int i = isl_set_dim(set, isl_dim_param) - 1; i >= 0 && set; i--) {
        isl_id *id = isl_set_get_dim_id(set, isl_dim_param, (unsigned)i);
        const IrValue *value = isl_id_get_user(id);
        isl_id_free(id);
        if (value && ir_is_defined_inside(value, nest->outer))
            set = isl_set_project_out(set, isl_dim_param, (unsigned)i, 1);
    }
    return set;
}

/* Relates the two indices of one side of a pair to the position that the access has there. */
static isl_set *instances_of(Nest *nest, const Access *access, int side)
{
    isl_set *set = pointer_map_get(&nest->instances[side], access);
    if (set)
        return isl_set_copy(set);
    set = equate(nest, affine_universe(nest->affine), ir_loop_index(nest->outer, 0), unknown(nest, "outer", side));
    set = equate(nest, set, ir_loop_index(nest->inner, 0), unknown(nest, "inner", side));
    for (int d = 0; d < access->ref->type.rank; d++)
        set = equate(nest, set, access->positions[d].value, unknown(nest, "position", d));
    set = without_varying_values(nest, set);
    pointer_map_put(nest->affine->arena, &nest->instances[side], access, set);
    VECTOR_PUSH(nest->affine->arena, &nest->owned, set);
    return isl_set_copy(set);
}

static bool never_crosses(const Access *earlier, const Access *later, void *context)
{
    Nest *nest = context;
    if (!earlier->ref || earlier->ref != later->ref || ir_is_defined_inside(earlier->ref, nest->outer) ||
        !ir_op_contains(nest->inner, earlier->op) || !ir_op_contains(nest->inner, later->op))
        return false;
    isl_set *pairs = isl_set_intersect(instances_of(nest, earlier, 0), instances_of(nest, later, 1));
    pairs = isl_set_intersect(pairs, isl_pw_aff_lt_set(unknown(nest, "outer", 0), unknown(nest, "outer", 1)));
    pairs = isl_set_intersect(pairs, isl_pw_aff_gt_set(unknown(nest, "inner", 0), unknown(nest, "inner", 1)));
    bool is_empty = isl_set_is_empty(pairs) == isl_bool_true;
    isl_set_free(pairs);
    return is_empty;
}

bool are_permutable(Arena *arena, IrOp *outer, IrOp *inner)
{
    Nest nest = {.affine = affine_new(arena), .outer = outer, .inner = inner};
    Stage stage = stage_of(arena, outer);
    bool permutable =
        !stage.effects.jumps && !writes_hidden(&stage.effects) && each_dependence(&stage, &stage, never_crosses, &nest);
    for (int i = 0; i < nest.owned.count; i++)
        isl_set_free(nest.owned.items[i]);
    affine_free(nest.affine);
    return permutable;
}
