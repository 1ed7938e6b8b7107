/* The selector and the case values of SELECT CASE (F2018 11.1.9). */
#include "frontend/semantics/statements/statements.h"

#include <stdlib.h>

/* Strings compare as if padded with blanks. */
static int compare_values(const Expr *left, const Expr *right)
{
    Scalar first = left->constant.elements[0], second = right->constant.elements[0];
    if (left->type.category != TYPE_CHARACTER)
        return (first.integer > second.integer) - (first.integer < second.integer);
    for (int64_t i = 0; i < left->type.length || i < right->type.length; i++) {
        int difference = (i < left->type.length ? (unsigned char)first.string[i] : ' ') -
                         (i < right->type.length ? (unsigned char)second.string[i] : ' ');
        if (difference != 0)
            return difference;
    }
    return 0;
}

typedef struct {
    CaseRange values;
    SourceRange range;
} Case;

typedef VECTOR(Case) CaseList;

static int compare_cases(const void *left_case, const void *right_case)
{
    const Case *left = left_case, *right = right_case;
    int order = left->values.low && right->values.low ? compare_values(left->values.low, right->values.low)
                                                      : (left->values.low != NULL) - (right->values.low != NULL);
    return order != 0 ? order : (left->range.start > right->range.start) - (left->range.start < right->range.start);
}

static void check_disjoint(Sema *sema, CaseList *cases)
{
    if (cases->count > 1)
        qsort(cases->items, (size_t)cases->count, sizeof(Case), compare_cases);
    for (int i = 1; i < cases->count; i++) {
        const Case *lower = &cases->items[i - 1], *higher = &cases->items[i];
        if (lower->values.high && higher->values.low && compare_values(lower->values.high, higher->values.low) < 0)
            continue;
        bool is_in_order = lower->range.start < higher->range.start;
        diag_error(sema->diags, (is_in_order ? higher : lower)->range, "this CASE overlaps an earlier one");
        diag_note(sema->diags, (is_in_order ? lower : higher)->range, "the earlier one is here");
    }
}

/* False after an error. NULL syntax is an open end. */
static bool check_case_value(Sema *sema, const SyntaxExpr *syntax, Type selector, Expr **value)
{
    if (!syntax)
        return true;
    *value = check_constant(sema, syntax, "a CASE value");
    if ((*value)->kind == EXPR_INVALID || selector.category == TYPE_INVALID)
        return false;
    if ((*value)->type.category != selector.category || (*value)->rank > 0) {
        diag_error(sema->diags, syntax->range, "a CASE value must be a scalar of the selector's type, %s",
                   type_spelling(sema->arena, selector));
        return false;
    }
    return true;
}

/* Gives the values the selector's kind, keeping only those that it can hold. False if none is left. */
static bool narrow_case(Sema *sema, CaseRange *values, Type selector)
{
    if (selector.category == TYPE_LOGICAL)
        values->low = values->high = convert_for_assignment(sema, values->low, selector);
    if (selector.category != TYPE_INTEGER)
        return true;
    Int128 largest = largest_integer(selector.kind), smallest = -largest - 1;
    Int128 low = values->low ? values->low->constant.elements->integer : smallest;
    Int128 high = values->high ? values->high->constant.elements->integer : largest;
    if (low > largest || high < smallest)
        return false;
    bool is_single = values->low == values->high;
    if (values->low)
        values->low = make_integer(sema, low < smallest ? smallest : low, selector.kind, values->low->range);
    if (values->high)
        values->high = is_single
                           ? values->low
                           : make_integer(sema, high > largest ? largest : high, selector.kind, values->high->range);
    return true;
}

static bool check_case(Sema *sema, const SyntaxExpr *syntax, Type selector, CaseRange *values)
{
    if (syntax->kind != SYNTAX_RANGE) {
        bool is_valid = check_case_value(sema, syntax, selector, &values->low);
        values->high = values->low;
        return is_valid;
    }
    if (selector.category == TYPE_LOGICAL || syntax->triplet.step ||
        (!syntax->triplet.first && !syntax->triplet.last)) {
        diag_error(sema->diags, syntax->range, "a CASE range is 'low:high', 'low:' or ':high', of integers or strings");
        return false;
    }
    return check_case_value(sema, syntax->triplet.first, selector, &values->low) &&
           check_case_value(sema, syntax->triplet.last, selector, &values->high);
}

static Type check_selector(Sema *sema, Stmt *select, const SyntaxExpr *syntax)
{
    const Expr *selector = select->choice.selector = check_expr(sema, syntax);
    TypeCategory category = selector->type.category;
    if (selector->rank == 0 && (category == TYPE_INTEGER || category == TYPE_LOGICAL || category == TYPE_CHARACTER))
        return selector->type;
    if (category != TYPE_INVALID)
        diag_error(sema->diags, syntax->range, "SELECT CASE needs a scalar integer, logical or string");
    return (Type){.category = TYPE_INVALID};
}

/* The branches are there already, in source order. CASE DEFAULT is moved to the end. */
void check_cases(Sema *sema, Stmt *select, const SyntaxStmt *syntax)
{
    Type selector = check_selector(sema, select, syntax->choice.selector);
    CaseList cases = {0};
    Branch *branches = select->choice.branches.items, fallback = {0};
    bool has_fallback = false;
    int kept = 0;
    for (int i = 0; i < select->choice.branches.count; i++) {
        const SyntaxExprList *tests = &syntax->choice.branches.items[i].tests;
        Branch branch = branches[i];
        for (int j = 0; j < tests->count; j++) {
            CaseRange values = {0};
            if (!check_case(sema, tests->items[j], selector, &values) || !narrow_case(sema, &values, selector))
                continue;
            VECTOR_PUSH(sema->arena, &branch.cases, values);
            if (!values.low || !values.high || compare_values(values.low, values.high) <= 0)
                VECTOR_PUSH(sema->arena, &cases, (Case){values, tests->items[j]->range});
        }
        if (tests->count > 0) {
            if (branch.cases.count > 0)
                branches[kept++] = branch;
            continue;
        }
        if (has_fallback)
            diag_error(sema->diags, branch.range, "there is already a CASE DEFAULT");
        has_fallback = true;
        fallback = branch;
    }
    if (has_fallback)
        branches[kept++] = fallback;
    select->choice.branches.count = kept;
    check_disjoint(sema, &cases);
}
