/* Matches the arguments of an intrinsic procedure to its row, checks them by the row's rules, and types the result. */
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/warnings/warnings.h"

#include <stdlib.h>
#include <string.h>

static int count_arguments(const Intrinsic *row)
{
    int count = 0;
    while (count < MAX_INTRINSIC_ARGUMENTS && row->arguments[count].keyword)
        count++;
    return count;
}

static unsigned rules_at(const Intrinsic *row, int position)
{
    return is_variadic(row) && position > 1 ? row->arguments[1].rules | ARG_OPTIONAL : row->arguments[position].rules;
}

static int keyword_position(const Intrinsic *row, const char *keyword)
{
    if (row->id == INTRINSIC_ALLOCATED && strcmp(keyword, "scalar") == 0)
        return 0;
    if (row->id == INTRINSIC_TOKENIZE && (strcmp(keyword, "first") == 0 || strcmp(keyword, "last") == 0))
        keyword = *keyword == 'f' ? "tokens" : "separator";
    for (int i = 0; i < count_arguments(row); i++)
        if (strcmp(row->arguments[i].keyword, keyword) == 0)
            return i;
    return -1;
}

/* A3, A4... of MAX and MIN: their order does not matter, so they take the places after the first two. */
static bool is_further_operand(const Intrinsic *row, const char *keyword)
{
    char *end = NULL;
    return is_variadic(row) && keyword[0] == 'a' && strtol(keyword + 1, &end, 10) > 2 && *end == '\0';
}

/* In SUM(array, mask) and its kin, MASK is written where DIM would be. */
static bool skips_dim(const Intrinsic *row, int position, const Expr *value)
{
    return position + 1 < count_arguments(row) && (row->arguments[position].rules & ARG_IS_DIM) &&
           (row->arguments[position + 1].rules & ARG_LOGICAL) && value->type.category == TYPE_LOGICAL;
}

static bool match_arguments(Sema *sema, Expr *call, const ActualList *actuals)
{
    const Intrinsic *row = call->intrinsic.row;
    int count = is_variadic(row) && actuals->count > 2 ? actuals->count : count_arguments(row);
    Expr **slots = ARENA_ARRAY(sema->arena, Expr *, count);
    call->intrinsic.arguments = (ExprList){slots, count, count};
    int next = 0;
    for (int i = 0; i < actuals->count; i++) {
        const Actual *actual = &actuals->items[i];
        bool is_next = !actual->keyword || is_further_operand(row, actual->keyword);
        if (!actual->keyword && skips_dim(row, next, actual->value))
            next++;
        if (actual->keyword && is_next && next < 2)
            next = 2;
        int position = is_next ? next++ : keyword_position(row, actual->keyword);
        if (position < 0)
            return reject(sema, actual->range, "'%s' has no argument '%s'", row->name, actual->keyword);
        if (position >= count)
            return reject(sema, actual->range, "too many arguments: '%s' takes %d", row->name, count);
        if (slots[position])
            return reject(sema, actual->range, "argument '%s' is given twice", actual->keyword);
        slots[position] = actual->value;
    }
    for (int i = 0; i < count; i++)
        if (!slots[i] && !(rules_at(row, i) & ARG_OPTIONAL))
            return refuse_intrinsic_argument(sema, call, i, "is missing");
    return true;
}

static const struct {
    TypeCategory category;
    unsigned rule;
    const char *name;
} type_rules[] = {{TYPE_INTEGER, ARG_INTEGER, "integer"},
                  {TYPE_REAL, ARG_REAL, "real"},
                  {TYPE_COMPLEX, ARG_COMPLEX, "complex"},
                  {TYPE_LOGICAL, ARG_LOGICAL, "logical"},
                  {TYPE_CHARACTER, ARG_CHARACTER, "character"}};

static bool check_category(Sema *sema, const Expr *call, int position, unsigned rules)
{
    const Expr *argument = call->intrinsic.arguments.items[position];
    if (argument->type.category == TYPE_BOZ)
        return (rules & ARG_BOZ) || refuse_intrinsic_argument(sema, call, position, "cannot be a BOZ constant");
    const char *allowed = NULL;
    for (int i = 0; i < COUNT_OF(type_rules); i++)
        if ((rules & type_rules[i].rule) && argument->type.category == type_rules[i].category)
            return true;
    for (int i = 0; i < COUNT_OF(type_rules); i++)
        if (rules & type_rules[i].rule)
            allowed = allowed ? arena_format(sema->arena, "%s or %s", allowed, type_rules[i].name) : type_rules[i].name;
    return !allowed ||
           refuse_intrinsic_argument(sema, call, position, "must be %s, not %s", allowed, spell_type(sema, argument));
}

static bool check_rank(Sema *sema, const Expr *call, int position, unsigned rules)
{
    Expr *const *arguments = call->intrinsic.arguments.items;
    int rank = arguments[position]->rank;
    if ((rules & ARG_ARRAY) && rank == 0)
        return refuse_intrinsic_argument(sema, call, position, "must be an array, not a scalar");
    int expected = rank;
    if (rules & (ARG_SCALAR | ARG_VECTOR | ARG_MATRIX))
        expected = (rules & ARG_MATRIX) ? 2 : (rules & ARG_VECTOR) != 0;
    if (rank != expected)
        return refuse_intrinsic_argument(sema, call, position, "must be %s, not %s", spell_rank(sema, expected),
                                         spell_rank(sema, rank));
    return !(rules & ARG_CONFORMS) ||
           check_conformable(sema, arguments[0], arguments[position], "an array and its mask");
}

static bool check_by_rules(Sema *sema, Expr *call, int position)
{
    unsigned rules = rules_at(call->intrinsic.row, position);
    Expr *argument = call->intrinsic.arguments.items[position];
    if (is_opaque_object(argument) && !may_take_opaque(call->intrinsic.row, position, argument))
        return !is_invalid(require_value(sema, argument));
    if (is_assumed_rank(argument))
        return check_category(sema, call, position, rules);
    if (!(rules & ARG_REFERENCE) && !is_opaque_object(argument) && is_invalid(require_value(sema, argument)))
        return false;
    if (!check_category(sema, call, position, rules) || !check_rank(sema, call, position, rules))
        return false;
    if (!(rules & ARG_DEFINED))
        return true;
    if (!expr_is_variable(argument))
        return refuse_intrinsic_argument(sema, call, position, "must be a variable");
    IntrinsicId id = call->intrinsic.row->id;
    return check_definable(sema, argument, id == INTRINSIC_C_F_POINTER || id == INTRINSIC_C_F_PROCPOINTER);
}

/* An extension that other compilers have. */
static bool may_mix_kinds(IntrinsicId id)
{
    return id == INTRINSIC_MAX || id == INTRINSIC_MIN || id == INTRINSIC_MOD || id == INTRINSIC_MODULO ||
           id == INTRINSIC_DIM;
}

/* Gives the first argument and the ARG_SAME ones one type and kind. */
static bool unify_types(Sema *sema, Expr *call)
{
    const Intrinsic *row = call->intrinsic.row;
    ExprList *arguments = &call->intrinsic.arguments;
    const Expr *model = NULL;
    for (int i = 0; i < arguments->count; i++) {
        const Expr *argument = arguments->items[i];
        if (!argument || argument->type.category == TYPE_BOZ || (i > 0 && !(rules_at(row, i) & ARG_SAME)))
            continue;
        if (!model && i > 0 && !check_category(sema, call, i, row->arguments[0].rules))
            return false;
        bool widens = model && may_mix_kinds(row->id) && argument->type.category == model->type.category;
        if (model && !widens && !types_match(model->type, argument->type))
            return refuse_intrinsic_argument(sema, call, i, "must be %s like the first, not %s",
                                             spell_type(sema, model), spell_type(sema, argument));
        if (widens && argument->type.kind != model->type.kind && sema->options->standard)
            reject_extension(sema, argument->range, "mixing kinds in this intrinsic");
        if (!model || argument->type.kind > model->type.kind)
            model = argument;
    }
    for (int i = 0; model && model->type.category != TYPE_CHARACTER && i < arguments->count; i++)
        if (arguments->items[i] && (i == 0 || (rules_at(row, i) & ARG_SAME)))
            arguments->items[i] = i < 2 ? make_conversion(sema, arguments->items[i], model->type)
                                        : convert_unless_optional(sema, arguments->items[i], model->type);
    if (!model && arguments->count > 1 && (rules_at(row, 1) & ARG_SAME))
        return reject(sema, call->range, "the arguments of '%s' cannot all be BOZ constants", row->name);
    return true;
}

Expr *convert_unless_optional(Sema *sema, Expr *argument, Type type)
{
    return is_whole_with(argument, ATTR_OPTIONAL) ? argument : make_conversion(sema, argument, type);
}

static Type type_by_rule(const Sema *sema, IntrinsicResult rule, const Expr *first)
{
    static const TypeCategory defaults[] = {[RESULT_INTEGER] = TYPE_INTEGER,
                                            [RESULT_REAL] = TYPE_REAL,
                                            [RESULT_COMPLEX] = TYPE_COMPLEX,
                                            [RESULT_LOGICAL] = TYPE_LOGICAL,
                                            [RESULT_CHARACTER] = TYPE_CHARACTER};
    static const Type fixed[RESULT_SPECIAL + 1] = {
        [RESULT_TEXT] = {.category = TYPE_CHARACTER, .kind = 1, .length_kind = LENGTH_COMPUTED},
        [RESULT_INTEGER_2] = {.category = TYPE_INTEGER, .kind = 2},
        [RESULT_INTEGER_4] = {.category = TYPE_INTEGER, .kind = 4},
        [RESULT_INTEGER_8] = {.category = TYPE_INTEGER, .kind = 8},
        [RESULT_REAL_4] = {.category = TYPE_REAL, .kind = 4}};
    if (fixed[rule].category != TYPE_NONE)
        return fixed[rule];
    if (rule == RESULT_NONE || rule == RESULT_SPECIAL)
        return (Type){.category = TYPE_NONE};
    if (first && first->type.category == TYPE_COMPLEX && (rule == RESULT_PART_OF_FIRST || rule == RESULT_REAL))
        return intrinsic_type(TYPE_REAL, first->type.kind);
    if (first && (rule == RESULT_LIKE_FIRST || rule == RESULT_PART_OF_FIRST))
        return first->type;
    return default_type(sema, defaults[rule]);
}

static bool type_result(Sema *sema, Expr *call)
{
    const Intrinsic *row = call->intrinsic.row;
    const ExprList *arguments = &call->intrinsic.arguments;
    call->type = type_by_rule(sema, row->result, arguments->count ? arguments->items[0] : NULL);
    if (call->type.category == TYPE_CHARACTER)
        set_known_length(call, known_length(call));
    for (int i = 0; i < arguments->count; i++) {
        int64_t kind = 0;
        if (!arguments->items[i] || !(rules_at(row, i) & ARG_IS_KIND))
            continue;
        if (!expr_integer_value(arguments->items[i], &kind))
            return refuse_intrinsic_argument(sema, call, i, "must be a constant");
        if (!check_kind(sema, call->type.category, kind, arguments->items[i]->range))
            return false;
        call->type.kind = (int)kind;
    }
    return true;
}

static Type specific_argument_type(Sema *sema, const SpecificName *specific)
{
    Type type = default_type(sema, specific->argument);
    if (specific->is_double)
        type.kind = sema->double_precision_kind;
    return type;
}

/* As in gfortran, DMAX1, AMAX1 and their kin take any kinds, and give their own. */
static bool is_specific_extremum(const Intrinsic *named)
{
    return named->specific && (named->id == INTRINSIC_MAX || named->id == INTRINSIC_MIN);
}

static bool check_specific_name(Sema *sema, const Intrinsic *named, const ActualList *actuals)
{
    const SpecificName *specific = named->specific;
    for (int i = 0; specific && specific->argument != TYPE_NONE && i < actuals->count; i++) {
        const Expr *value = actuals->items[i].value;
        Type expected = specific_argument_type(sema, specific);
        bool needs_kind = specific->is_double && !is_specific_extremum(named);
        if (value->type.category != expected.category || (needs_kind && value->type.kind != expected.kind))
            return reject(sema, value->range, "the argument of '%s' must be %s, not %s", named->name,
                          type_spelling(sema->arena, expected), spell_type(sema, value));
    }
    return true;
}

static bool is_allowed_in_pure(const Intrinsic *row)
{
    if (row->class == INTRINSIC_IMPURE_FUNCTION)
        return false;
    return row->class != INTRINSIC_SUBROUTINE || row->id == INTRINSIC_MOVE_ALLOC || row->id == INTRINSIC_SPLIT ||
           row->id == INTRINSIC_C_F_POINTER || row->id == INTRINSIC_C_F_PROCPOINTER;
}

static Expr *check_against_row(Sema *sema, const Intrinsic *row, const CallSite *site)
{
    Expr *call = new_expr(sema, EXPR_INTRINSIC, (Type){.category = TYPE_NONE}, site->range);
    call->intrinsic.row = row;
    bool is_valid = check_purity(sema, row->name, is_allowed_in_pure(row), site->range) &&
                    match_arguments(sema, call, &site->actuals);
    for (int i = 0; is_valid && i < call->intrinsic.arguments.count; i++)
        is_valid = !call->intrinsic.arguments.items[i] || check_by_rules(sema, call, i);
    is_valid = is_valid && unify_types(sema, call) && type_result(sema, call) &&
               (is_gnu_intrinsic(row) ? check_gnu_rules(sema, call) : check_particular_rules(sema, call));
    return is_valid ? call : invalid_expr(sema, site->range);
}

/* ATAN(Y, X) is ATAN2. */
static IntrinsicId form_for(IntrinsicId id, const CallSite *site)
{
    if (site->actuals.count != 2)
        return id;
    return id == INTRINSIC_ATAN     ? INTRINSIC_ATAN2
           : id == INTRINSIC_ATAND  ? INTRINSIC_ATAN2D
           : id == INTRINSIC_ATANPI ? INTRINSIC_ATAN2PI
                                    : id;
}

bool arguments_fit_intrinsic(const Sema *sema, const Intrinsic *row, const CallSite *site)
{
    Sema quiet = *sema;
    quiet.diags = NULL;
    quiet.pure_context = NULL;
    return !is_invalid(check_against_row(&quiet, intrinsic_row(form_for(row->id, site)), site));
}

static Expr *check_bessel_sequence(Sema *sema, const Intrinsic *row, const CallSite *site)
{
    Intrinsic form = {.id = row->id, .name = row->name, .result = RESULT_SPECIAL};
    form.arguments[0] = (IntrinsicArgument){"n1", ARG_INTEGER | ARG_SCALAR};
    form.arguments[1] = (IntrinsicArgument){"n2", ARG_INTEGER | ARG_SCALAR};
    form.arguments[2] = (IntrinsicArgument){"x", ARG_REAL | ARG_SCALAR};
    Expr *call = check_against_row(sema, arena_copy(sema->arena, &form, sizeof form), site);
    return is_invalid(call) ? call : make_bessel_sequence(sema, call);
}

Expr *check_intrinsic_call(Sema *sema, const Intrinsic *named, const CallSite *site)
{
    IntrinsicId id = form_for(named->id, site);
    if (!check_specific_name(sema, named, &site->actuals))
        return invalid_expr(sema, site->range);
    if ((id == INTRINSIC_BESSEL_JN || id == INTRINSIC_BESSEL_YN) && site->actuals.count == 3)
        return check_bessel_sequence(sema, intrinsic_row(id), site);

    Intrinsic *as_written = arena_copy(sema->arena, intrinsic_row(id), sizeof(Intrinsic));
    as_written->name = named->name; /* for messages */
    Expr *call = check_against_row(sema, as_written, site);
    if (is_invalid(call))
        return call;
    call->intrinsic.row = intrinsic_row(id);
    const Expr *first = call->intrinsic.arguments.count ? call->intrinsic.arguments.items[0] : NULL;
    Expr *answer = first && is_opaque_object(first) ? rewrite_opaque_inquiry(sema, call) : NULL;
    if (answer)
        return answer;
    call = is_gnu_intrinsic(named) ? rewrite_gnu_intrinsic(sema, call) : rewrite_intrinsic(sema, call);
    if (named->specific && named->specific->result != TYPE_NONE)
        call = make_conversion(sema, call, default_type(sema, named->specific->result));
    else if (is_specific_extremum(named))
        call = make_conversion(sema, call, specific_argument_type(sema, named->specific));
    return call;
}

Expr *make_intrinsic(Sema *sema, IntrinsicId id, Type type, SourceRange range, Operands operands)
{
    int count = count_arguments(intrinsic_row(id));
    for (int i = 0; i < count; i++)
        if (is_invalid(operands.items[i]))
            return operands.items[i];
    Expr *call = new_expr(sema, EXPR_INTRINSIC, type, range);
    call->intrinsic.row = intrinsic_row(id);
    call->intrinsic.arguments = (ExprList){arena_copy(sema->arena, operands.items, sizeof operands), count, count};
    return complete_expr(sema, call);
}
