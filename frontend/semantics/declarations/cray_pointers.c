/* Cray pointers: an integer holds the address of a variable that has no storage of its own, its pointee. */
#include "frontend/semantics/declarations/declarations.h"

enum { ADDRESS_KIND = 8 };

void collect_cray_pointers(Sema *sema, const SyntaxStmt *stmt)
{
    for (int i = 0; i < stmt->groups.count; i++) {
        const SyntaxGroup *pair = &stmt->groups.items[i];
        Symbol *pointer = declare_local(sema, pair->name), *pointee = declare_local(sema, pair->members.items->name);
        pointer->declaration->is_cray_pointer = true;
        if (pointee->cray_pointer || pointee == pointer)
            diag_error(sema->diags, pair->name.range, "'%s' can be the pointee of only one other name", pointee->name);
        else
            pointee->cray_pointer = pointer;
        give_dimensions(sema, pointee, pair->members.items);
    }
}

Type cray_pointer_type(void)
{
    return intrinsic_type(TYPE_INTEGER, ADDRESS_KIND);
}

const char *cray_fault(const Symbol *symbol)
{
    const Declaration *declaration = symbol->declaration;
    if (declaration->is_cray_pointer &&
        (!types_match(symbol->type, cray_pointer_type()) || symbol->rank > 0 || symbol->kind != SYMBOL_VARIABLE ||
         symbol->cray_pointer || symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE)))
        return "is a Cray pointer, so it must be a plain integer(8) variable";
    if (!symbol->cray_pointer)
        return NULL;
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_PROCEDURE)
        return "is a Cray pointee, so it must be a variable or a procedure";
    unsigned own_storage =
        ATTR_DUMMY | ATTR_RESULT | ATTR_ALLOCATABLE | (symbol->kind == SYMBOL_VARIABLE ? ATTR_POINTER : 0);
    if (symbol_has(symbol, own_storage) || declaration->common || declaration->is_equivalenced ||
        declaration->initial_value)
        return "is a Cray pointee, so it cannot have storage of its own";
    return NULL;
}

typedef struct {
    Arena *arena;
    SymbolList *needed;
} Needs;

static bool add_member(const Expr *expr, void *context)
{
    const Needs *needs = context;
    if (expr->kind == EXPR_VARIABLE)
        VECTOR_PUSH(needs->arena, needs->needed, expr->symbol);
    return true;
}

void settle_pointee(Sema *sema, Symbol *pointee)
{
    Needs needs = {sema->arena, &pointee->members};
    VECTOR_PUSH(sema->arena, &pointee->members, pointee->cray_pointer);
    for (int i = 0; pointee->bounds && i < pointee->rank; i++) {
        expr_walk(pointee->bounds[i].lower, add_member, &needs);
        expr_walk(pointee->bounds[i].upper, add_member, &needs);
    }
    if (pointee->type.length_kind == LENGTH_COMPUTED)
        expr_walk(pointee->type.length_expr, add_member, &needs);
    pointee->attributes |= pointee->kind == SYMBOL_PROCEDURE ? ATTR_POINTER : ATTR_TARGET;
    settle_symbol(sema, pointee->cray_pointer);
}
