/* Recognises the statements that define a box, and tests whether an access lies in one. */
#include "ir/analysis/definition.h"

#include "ir/analysis/affine.h"
#include "ir/analysis/bounds.h"
#include "ir/analysis/positions.h"

#include <isl/space.h>

static bool match_box(Definition *definition, const IrOp *subscripted)
{
    const IrOp *loop = definition->loop;
    int index_count = loop ? ir_loop_index_count(loop) : 0;
    unsigned used = 0;
    for (int d = 0; d < definition->ref->type.rank; d++) {
        LinearForm position = linear_form(ir_operand(subscripted, 1 + d));
        int k = index_count - 1;
        while (k >= 0 && !linear_coefficient(&position, ir_loop_index(loop, k)))
            k--;
        Track track = track_of(position, k < 0 ? NULL : ir_loop_index(loop, k), loop);
        if (track.stray_count || (k >= 0 && (track.slope != 1 || used >> k & 1)))
            return false;
        definition->origin[d] = track.rest;
        definition->index[d] = k < 0 ? NO_INDEX : k;
        used |= k < 0 ? 0 : 1U << k;
    }
    return used == (1U << index_count) - 1 &&
           ir_type_size(definition->value->type) == definition->ref->type.element_size;
}

Definition *match_definition(Arena *arena, IrOp *store)
{
    Definition definition = {.store = store};
    const IrOp *subscripted = NULL;
    if (store->opcode == OP_STORE && !store->flags) {
        subscripted = ir_defined_by(ir_operand(store, 1), OP_ELEMENT);
        definition.ref = subscripted ? ir_operand(subscripted, 0) : NULL;
        definition.value = ir_operand(store, 0);
    } else if (store->opcode == OP_ARRAY_MERGE_STORE) {
        IrOp *loop = definition.loop = ir_defined_by(ir_operand(store, 1), OP_ARRAY_LOOP);
        if (!loop || loop->flags || loop->results.count != 1 || loop->region != store->region ||
            ir_last_operand(loop) != ir_operand(store, 0))
            return NULL;
        subscripted = definition.update = ir_defined_by(ir_operand(loop->regions[0]->last, 0), OP_ARRAY_UPDATE);
        if (!subscripted || subscripted->flags || ir_operand(subscripted, 0) != ir_loop_carried(loop, 0))
            return NULL;
        definition.ref = ir_operand(store, 2);
        definition.value = ir_last_operand(subscripted);
    }
    return subscripted && match_box(&definition, subscripted) ? arena_copy(arena, &definition, sizeof definition)
                                                              : NULL;
}

bool spans_dimension(const Definition *definition, int dimension)
{
    const LinearForm *origin = &definition->origin[dimension];
    if (origin->count || origin->constant)
        return false;
    IrValue *extent = ir_requested_shape(definition->ref->op).extents[dimension];
    if (definition->index[dimension] == NO_INDEX)
        return ir_is_integer_constant(extent, 1);
    IrValue *count = ir_operand(definition->loop, definition->index[dimension]);
    return count == extent || proves(definition->loop, count, OP_GE, extent);
}

bool defines_all(const Definition *definition)
{
    for (int d = 0; d < definition->ref->type.rank; d++)
        if (!spans_dimension(definition, d))
            return false;
    return true;
}

static isl_pw_aff *affine_form(Affine *affine, const LinearForm *form)
{
    isl_pw_aff *sum = affine_constant(affine, form->constant);
    for (int i = 0; i < form->count; i++)
        sum = isl_pw_aff_add(sum, isl_pw_aff_mul(affine_constant(affine, form->terms[i].coefficient),
                                                 affine_value(affine, form->terms[i].value)));
    return sum;
}

static isl_set *outside_box(Affine *affine, const IrOp *access, const Definition *definition)
{
    isl_set *outside = isl_set_empty(isl_space_params_alloc(affine->isl, 0));
    for (int d = 0; d < definition->ref->type.rank; d++) {
        isl_pw_aff *from_origin = isl_pw_aff_sub(affine_value(affine, ir_operand(access, 1 + d)),
                                                 affine_form(affine, &definition->origin[d]));
        int index = definition->index[d];
        isl_pw_aff *count =
            index == NO_INDEX ? affine_constant(affine, 1) : affine_value(affine, ir_operand(definition->loop, index));
        outside = isl_set_union(outside, isl_pw_aff_lt_set(isl_pw_aff_copy(from_origin), affine_constant(affine, 0)));
        outside = isl_set_union(outside, isl_pw_aff_ge_set(from_origin, count));
    }
    return outside;
}

bool is_covered(const IrOp *access, Definition *const *definitions, int count)
{
    if (!count)
        return false;
    Arena scratch = {0};
    Affine *affine = affine_new(&scratch);
    IrShape shape = ir_requested_shape(definitions[0]->ref->op);
    isl_set *uncovered = affine_universe(affine);
    for (int d = 0; d < shape.rank; d++) {
        isl_pw_aff *position = affine_value(affine, ir_operand(access, 1 + d));
        uncovered = isl_set_intersect(uncovered, isl_pw_aff_nonneg_set(isl_pw_aff_copy(position)));
        uncovered = isl_set_intersect(uncovered, isl_pw_aff_lt_set(position, affine_value(affine, shape.extents[d])));
    }
    for (int i = 0; i < count; i++)
        uncovered = isl_set_coalesce(isl_set_intersect(uncovered, outside_box(affine, access, definitions[i])));
    uncovered = affine_restrict(affine, uncovered, access);
    bool is_empty = is_proved_empty(uncovered);
    affine_free(affine);
    arena_release(&scratch);
    return is_empty;
}

Effects definition_effects(Arena *arena, const Definition *definition)
{
    Effects effects = {.arena = arena};
    if (!definition->loop)
        return effects;
    effects_add(&effects, definition->loop);
    int kept = 0;
    for (int i = 0; i < effects.accesses.count; i++)
        if (effects.accesses.items[i].op != definition->update)
            effects.accesses.items[kept++] = effects.accesses.items[i];
    effects.accesses.count = kept;
    return effects;
}
