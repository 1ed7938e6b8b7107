/* What may be done with a variable: giving it a value (F2018 19.6.7), and pointing at it (10.2.2). */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/expressions/expressions.h"

#include <inttypes.h>

bool is_pointer(const Expr *expr)
{
    return is_whole_with(expr, ATTR_POINTER) || expr_is_pointer_call(expr) || expr->kind == EXPR_NULL;
}

bool is_target(const Expr *expr)
{
    for (; expr; expr = expr_base(expr))
        if (is_pointer(expr) || is_whole_with(expr, ATTR_TARGET))
            return true;
    return false;
}

static bool is_intent_in(const Symbol *symbol)
{
    return symbol_has(symbol, ATTR_INTENT_IN) && !symbol_has(symbol, ATTR_INTENT_OUT);
}

/* F2018 C1594. Gives what the variable is, to the pure procedure that may not change it; or NULL. */
static const char *forbidden_by_purity(const Sema *sema, const Symbol *symbol)
{
    const Procedure *procedure = sema->scope->procedure;
    if (!procedure || !procedure->is_pure)
        return NULL;
    if (symbol->scope->procedure != procedure || (symbol->storage && symbol->storage->is_common))
        return "not local to";
    bool is_input = is_intent_in(symbol) || (procedure->result && !symbol_has(symbol, ATTR_VALUE));
    return symbol_has(symbol, ATTR_DUMMY) && is_input ? "an input of" : NULL;
}

/* Is the thing changed reached through a pointer? Then it is no part of the variable at the root. */
static bool is_behind_pointer(const Expr *expr, bool changes_association)
{
    for (expr = changes_association ? expr_base(expr) : expr; expr; expr = expr_base(expr))
        if (is_pointer(expr))
            return true;
    return false;
}

static bool check_root_definable(Sema *sema, const Symbol *root, bool is_part_of_root, SourceRange range)
{
    if (symbol_has(root, ATTR_ASSOCIATE_NAME)) {
        const Expr *selector = root->value;
        if (is_part_of_root && (!expr_is_variable(selector) || expr_has_vector_subscript(selector)))
            return reject(sema, range, "'%s' cannot be changed: it is associated with %s", root->name,
                          expr_is_variable(selector) ? "a section that has a vector subscript" : "an expression");
        root = expr_root_symbol(selector);
        return !root || check_root_definable(sema, root, is_part_of_root && !is_behind_pointer(selector, false), range);
    }
    if (is_part_of_root && is_intent_in(root))
        return reject(sema, range, "'%s' cannot be changed: it is INTENT(IN)", root->name);
    if (is_part_of_root && symbol_has(root, ATTR_PROTECTED) && !scope_is_within(sema->scope, root->scope))
        return reject(sema, range, "'%s' cannot be changed outside its module: it is PROTECTED", root->name);
    const char *relation = forbidden_by_purity(sema, root);
    return !relation || reject(sema, range, "'%s' cannot be changed: it is %s the pure procedure '%s'", root->name,
                               relation, sema->scope->procedure->name);
}

bool check_definable(Sema *sema, const Expr *expr, bool changes_association)
{
    if (is_invalid(expr))
        return false;
    const Symbol *root = expr_root_symbol(expr);
    if (root && symbol_has(root, ATTR_INDEX))
        return reject(sema, expr->range, "'%s' cannot be changed: it is an index", root->name);
    if (!expr_is_variable(expr) || (changes_association && !root))
        return reject(sema, expr->range, "%s cannot be changed: a variable is needed here",
                      is_constant(expr) ? "a constant" : "an expression");
    if (root && root->declaration)
        root->declaration->is_changed = true;
    return !root || check_root_definable(sema, root, !is_behind_pointer(expr, changes_association), expr->range);
}

Expr *make_null_like(Sema *sema, const Expr *context, SourceRange range)
{
    Expr *null = new_expr(sema, EXPR_NULL, context->type, range);
    set_shape(sema, null, context->rank, NULL);
    return null;
}

/* gfortran takes the name of a SELECT RANK to be simply contiguous. Here that is tested when the program runs. */
static bool has_selected_rank(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && symbol_has(expr->symbol, ATTR_ASSOCIATE_NAME) &&
           !shaping_selector(expr->symbol);
}

static bool check_data_target(Sema *sema, const Expr *pointer, const Expr *target, bool remaps_rank)
{
    SourceRange range = target->range;
    /* F2018 C1017: what cannot be named in a type guard is reached by pointing at it. */
    const DerivedType *record = pointer->type.derived;
    bool is_unchecked = is_unlimited(target->type) && record && (record->is_sequence || record->is_bind_c);
    if (!is_unchecked && !type_accepts(pointer->type, target->type))
        return reject(sema, range, "a pointer to %s cannot point at %s", spell_type(sema, pointer),
                      spell_type(sema, target));
    if (!is_target(target))
        return reject(sema, range, "the target of a pointer must have the TARGET or POINTER attribute");
    if (expr_has_vector_subscript(target))
        return reject(sema, range, "the target of a pointer cannot have a vector subscript");
    if (has_constant_length(pointer->type) && has_constant_length(target->type) &&
        pointer->type.length != target->type.length)
        return reject(sema, range, "a pointer to strings of length %" PRId64 " cannot point at length %" PRId64,
                      pointer->type.length, target->type.length);
    if (!remaps_rank && pointer->rank != target->rank)
        return reject(sema, range, "a pointer of rank %d cannot point at %s", pointer->rank,
                      spell_rank(sema, target->rank));
    if (remaps_rank && target->rank != 1 &&
        (target->rank == 0 || !(expr_is_simply_contiguous(target) || has_selected_rank(target))))
        return reject(sema, range, "a target whose rank is remapped must have rank 1 or be simply contiguous");
    return true;
}

Expr *check_pointer_target(Sema *sema, const Expr *pointer, Expr *target, bool remaps_rank)
{
    if (is_invalid(pointer) || is_invalid(target))
        return invalid_expr(sema, target->range);
    if (target->kind == EXPR_NULL && target->type.category == TYPE_NONE)
        return make_null_like(sema, pointer, target->range);
    const Symbol *symbol = expr_whole_symbol(pointer);
    bool is_valid = false;
    if (pointer->type.category == TYPE_PROCEDURE) {
        is_valid = check_interface(sema, target, pointer->type.interface, symbol ? symbol->name : "the pointer");
    } else {
        if (target->kind != EXPR_NULL && !(remaps_rank && is_whole_assumed_size(target)))
            target = require_value(sema, target);
        is_valid = !is_invalid(target) && check_data_target(sema, pointer, target, remaps_rank);
    }
    return is_valid ? target : invalid_expr(sema, target->range);
}
