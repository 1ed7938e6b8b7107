/* Whether a procedure has the characteristics that a dummy procedure or a pointer asks for (F2018 15.3). */
#include "frontend/semantics/expressions/expressions.h"

/* What differs between two dummies or two results, or NULL. */
static const char *entity_difference(const Symbol *actual, const Symbol *expected)
{
    static const struct {
        unsigned attributes;
        const char *name;
    } compared[] = {{ATTR_INTENT_IN | ATTR_INTENT_OUT, "intent"},
                    {ATTR_OPTIONAL, "OPTIONAL attribute"},
                    {ATTR_ALLOCATABLE, "ALLOCATABLE attribute"},
                    {ATTR_POINTER, "POINTER attribute"},
                    {ATTR_VALUE, "VALUE attribute"}};
    if (actual->type.category == TYPE_INVALID || expected->type.category == TYPE_INVALID)
        return NULL;
    bool are_procedures = actual->type.category == TYPE_PROCEDURE && expected->type.category == TYPE_PROCEDURE;
    if (!are_procedures &&
        (!types_match(actual->type, expected->type) || actual->type.is_polymorphic != expected->type.is_polymorphic))
        return "type";
    if (actual->rank != expected->rank ||
        (actual->shape_kind == SHAPE_ASSUMED_RANK) != (expected->shape_kind == SHAPE_ASSUMED_RANK))
        return "rank";
    if ((actual->convention == CONVENTION_GFORTRAN) != (expected->convention == CONVENTION_GFORTRAN))
        return "calling convention";
    if ((actual->shape_kind == SHAPE_ASSUMED) != (expected->shape_kind == SHAPE_ASSUMED))
        return "shape";
    for (int i = 0; i < COUNT_OF(compared); i++)
        if ((actual->attributes ^ expected->attributes) & compared[i].attributes)
            return compared[i].name;
    return NULL;
}

static const char *dummy_difference(Sema *sema, const Procedure *actual, const Procedure *expected)
{
    if (actual->dummies.count != expected->dummies.count)
        return arena_format(sema->arena, "it takes %d argument%s, not %d", actual->dummies.count,
                            actual->dummies.count == 1 ? "" : "s", expected->dummies.count);
    for (int i = 0; i < actual->dummies.count; i++) {
        const char *what = entity_difference(actual->dummies.items[i], expected->dummies.items[i]);
        if (what)
            return arena_format(sema->arena, "the %s of argument '%s' differs", what, actual->dummies.items[i]->name);
    }
    return NULL;
}

/* With an implicit interface and no type, a procedure may turn out to be either a function or a subroutine. */
static bool is_known_subroutine(const Procedure *procedure)
{
    return procedure->has_explicit_interface && !procedure->result;
}

const char *procedure_difference(Sema *sema, const Procedure *actual, const Procedure *expected)
{
    if (is_known_subroutine(actual) && expected->result)
        return "it is a subroutine, not a function";
    if (is_known_subroutine(expected) && actual->result)
        return "it is a function, not a subroutine";
    if (expected->is_pure && !actual->is_pure)
        return "it is not pure";
    const char *what = actual->result && expected->result ? entity_difference(actual->result, expected->result) : NULL;
    if (what)
        return arena_format(sema->arena, "the %s of its result differs", what);
    if (actual->has_explicit_interface && expected->has_explicit_interface)
        return dummy_difference(sema, actual, expected);
    return NULL;
}

bool check_interface(Sema *sema, const Expr *procedure, const Procedure *expected, const char *name)
{
    if (procedure->type.category != TYPE_PROCEDURE)
        return reject(sema, procedure->range, "'%s' must be given a procedure, not %s", name,
                      spell_type(sema, procedure));
    const Procedure *actual = procedure->type.interface;
    if (procedure->kind == EXPR_PROCEDURE && actual->is_elemental)
        return reject(sema, procedure->range, "the elemental procedure '%s' can only be called", actual->name);
    const char *reason = actual == expected ? NULL : procedure_difference(sema, actual, expected);
    return !reason ||
           reject(sema, procedure->range, "this procedure does not match the interface of '%s': %s", name, reason);
}
