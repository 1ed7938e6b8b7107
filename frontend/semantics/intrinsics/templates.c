/* Intrinsics that are written in Fortran. Each reference gets a function of its own, for the types and ranks of its
 * arguments, which the passes then treat as any other. */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/intrinsics/check.h"
#include "support/text.h"

#include <string.h>

/* The function's host, which sees nothing of the program but the names that are lent to it. */
static Sema enter_template(Sema *sema)
{
    Scope *host = scope_new(sema, SCOPE_CONSTRUCT, NULL, NULL);
    host->state->qualified_name = "intrinsic.";
    return sema_for_scope(sema, host);
}

static Symbol *lend_name(Sema *host, SymbolKind kind, const char *name, Type type)
{
    Symbol *symbol = symbol_new(host, kind, (SyntaxName){.text = name});
    symbol->type = type;
    scope_add(host, symbol);
    return symbol;
}

static Procedure *check_template(Sema *host, const char *name, const char *text)
{
    static const FrontendOptions free_form = {0};
    SourceFile *file = source_add(host->diags->sources, name, text, strlen(text));
    file->is_generated = true;
    SyntaxBlock units = parse_file(host->arena, host->diags, &free_form, file);
    Procedure *function = procedure_new(host, units.items[0], PROCEDURE_INTERNAL);
    check_procedure(host, function);
    return function;
}

/* The function's dummies have the keywords of the intrinsic. */
static Expr *call_template(Sema *sema, Procedure *function, const Expr *call)
{
    CallSite site = {.range = call->range, .is_subroutine = !function->result};
    for (int i = 0; i < function->dummies.count; i++) {
        const char *keyword = function->dummies.items[i]->name;
        Expr *value = intrinsic_argument(call, keyword);
        if (value)
            VECTOR_PUSH(sema->arena, &site.actuals,
                        (Actual){.keyword = keyword, .value = value, .range = value->range});
    }
    return check_call(sema, made_up_reference(sema, function, call->range), &site);
}

/* For a function that ends by assigning an expression of its first dummy: a constant, if that is given one. */
static Expr *fold_or_call_template(Sema *sema, Procedure *function, const Expr *call)
{
    Binding given = {.symbol = function->dummies.items[0], .value = call->intrinsic.arguments.items[0]};
    Expr *value =
        is_constant(given.value) ? substitute_values(sema, VECTOR_LAST(&function->body)->assign.value, &given) : NULL;
    return is_constant(value) ? value : call_template(sema, function, call);
}

/* Of an argument that may be left out. */
static int kind_of(const Sema *sema, const Expr *call, const char *keyword)
{
    const Expr *argument = intrinsic_argument(call, keyword);
    return argument ? argument->type.kind : sema->default_integer_kind;
}

/* ---- OUT_OF_RANGE (F2018 16.9.146) */

static const char *rounded_operand(const Expr *round)
{
    if (round && !(is_constant(round) && round->rank == 0))
        return "merge(anint(x), aint(x), rounds)";
    return round && round->constant.elements->integer ? "anint(x)" : "aint(x)";
}

static const char *range_test(Arena *arena, Type from, Type to, const Expr *round)
{
    if (from.category == TYPE_INTEGER && to.category == TYPE_INTEGER)
        return arena_format(arena, "x > huge(0_%d) .or. x < -huge(0_%d) - 1_1", to.kind, to.kind);
    if (from.category == TYPE_INTEGER)
        return "x > huge(x)"; /* every real kind reaches beyond every integer kind */
    if (to.category == TYPE_REAL)
        return arena_format(arena, "abs(x) <= huge(x) .and. abs(x) > huge(0._%d)", to.kind);
    const char *whole = rounded_operand(round), *limit = arena_format(arena, "2._%d**%d", from.kind, 8 * to.kind - 1);
    return arena_format(arena, ".not. (%s >= -%s .and. %s < %s)", whole, limit, whole, limit);
}

Expr *expand_out_of_range(Sema *sema, const Expr *call)
{
    Expr *x = intrinsic_argument(call, "x"), *round = intrinsic_argument(call, "round");
    Type to = intrinsic_argument(call, "mold")->type;
    if (round && (x->type.category != TYPE_REAL || to.category != TYPE_INTEGER))
        return expr_error(sema, round->range,
                          "argument 'round' of 'out_of_range' needs a real 'x' and an integer 'mold'");
    Sema host = enter_template(sema);
    Procedure *function = check_template(&host, "out_of_range",
                                         arena_format(sema->arena,
                                                      "elemental logical function out_of_range(x, round)\n"
                                                      "%s, intent(in) :: x\n"
                                                      "logical(%d), intent(in), optional :: round\n"
                                                      "logical rounds\n"
                                                      "rounds = .false.\n"
                                                      "if (present(round)) rounds = round\n"
                                                      "out_of_range = %s\n"
                                                      "end\n",
                                                      type_spelling(sema->arena, x->type), kind_of(sema, call, "round"),
                                                      range_test(sema->arena, x->type, to, round)));
    return fold_or_call_template(sema, function, call);
}

/* ---- Fortran 2023 */

Expr *expand_selected_logical_kind(Sema *sema, const Expr *call)
{
    Sema host = enter_template(sema);
    const char *text = arena_format(sema->arena,
                                    "pure integer(%d) function selected_logical_kind(bits)\n"
                                    "integer(%d), intent(in) :: bits\n"
                                    "selected_logical_kind = merge(-1, 2**count(bits > [8, 16, 32, 64]), bits > 128)\n"
                                    "end\n",
                                    call->type.kind, kind_of(sema, call, "bits"));
    return fold_or_call_template(sema, check_template(&host, "selected_logical_kind", text), call);
}

Expr *expand_f_c_string(Sema *sema, const Expr *call)
{
    Sema host = enter_template(sema);
    const char *text = arena_format(sema->arena,
                                    "pure function f_c_string(string, asis) result(text)\n"
                                    "character(*), intent(in) :: string\n"
                                    "logical(%d), intent(in), optional :: asis\n"
                                    "character(:), allocatable :: text\n"
                                    "logical trims\n"
                                    "trims = .true.\n"
                                    "if (present(asis)) trims = .not. asis\n"
                                    "text = string(:merge(len_trim(string, 8), len(string, 8), trims)) // achar(0)\n"
                                    "end\n",
                                    kind_of(sema, call, "asis"));
    return call_template(sema, check_template(&host, "f_c_string", text), call);
}

/* In the second form, `tokens` and `separator` are FIRST and LAST. */
Expr *expand_tokenize(Sema *sema, const Expr *call)
{
    static const char TEXTS[] = "character(:), allocatable, intent(out) :: tokens(:), separator(:)\n"
                                "optional separator\n";
    static const char COPY[] = "allocate (character(maxval(cuts(2:) - cuts(:n)) - 1) :: tokens(n))\n"
                               "do i = 1, n; tokens(i) = string(cuts(i) + 1:cuts(i + 1) - 1); end do\n"
                               "if (present(separator)) separator = [(string(cuts(i):cuts(i)), i = 2, n)]\n";
    static const char LOCATE[] = "tokens = cuts(:n) + 1\n"
                                 "separator = cuts(2:) - 1\n";
    bool gives_text = intrinsic_argument(call, "tokens")->type.category == TYPE_CHARACTER;
    const char *positions = arena_format(sema->arena,
                                         "integer(%d), allocatable, intent(out) :: tokens(:)\n"
                                         "integer(%d), allocatable, intent(out) :: separator(:)\n",
                                         kind_of(sema, call, "tokens"), kind_of(sema, call, "separator"));
    const char *text =
        arena_format(sema->arena,
                     "pure subroutine tokenize(string, set, tokens, separator)\n"
                     "character(*), intent(in) :: string, set\n"
                     "%s"
                     "integer(8) i, n\n"
                     "integer(8), allocatable :: cuts(:)\n"
                     "n = len(string, 8)\n"
                     "cuts = [0_8, pack([(i, i = 1, n)], [(index(set, string(i:i)) > 0, i = 1, n)]), n + 1]\n"
                     "n = size(cuts, kind=8) - 1\n"
                     "%s"
                     "end\n",
                     gives_text ? TEXTS : positions, gives_text ? COPY : LOCATE);
    Sema host = enter_template(sema);
    return call_template(sema, check_template(&host, "tokenize", text), call);
}

/* ---- REDUCE (F2018 16.9.161) */

static bool is_plain_scalar(const Symbol *symbol, Type type)
{
    return symbol->rank == 0 && symbol->shape_kind == SHAPE_SCALAR && types_match(symbol->type, type) &&
           !symbol_has(symbol, ATTR_ALLOCATABLE | ATTR_POINTER | ATTR_OPTIONAL);
}

static bool combines_two(const Procedure *operation, Type type)
{
    return operation && operation->is_pure && operation->result && operation->dummies.count == 2 &&
           is_plain_scalar(operation->result, type) && is_plain_scalar(operation->dummies.items[0], type) &&
           is_plain_scalar(operation->dummies.items[1], type);
}

static const char *assumed_shape(Arena *arena, int rank)
{
    return rank ? arena_format(arena, "(%.*s)", 2 * rank - 1, ":,:,:,:,:,:,:,:,:,:,:,:,:,:,:") : "";
}

static const char *shape_without_dim(Arena *arena, int rank)
{
    Text text = {.arena = arena};
    for (int d = 1; d < rank; d++)
        text_add(&text, "%ssize(array, merge(%d, %d, %d < dim), 8)%s", d == 1 ? "(" : ", &\n", d, d + 1, d,
                 d + 1 == rank ? ")" : "");
    return text_string(&text);
}

/* The array is seen as one of rank 3, whose middle dimension is reduced. */
static const char *reduction_text(Sema *sema, const Expr *call, const char *given, const char *made)
{
    Arena *arena = sema->arena;
    const Expr *mask = intrinsic_argument(call, "mask");
    int rank = intrinsic_argument(call, "array")->rank, mask_rank = mask ? mask->rank : 0;
    bool has_dim = intrinsic_argument(call, "dim") && rank > 1;
    Text text = {.arena = arena};
    text_add(&text, "pure function reduce(array, operation, mask, identity%s)\n", has_dim ? ", dim" : "");
    text_add(&text, "%s, intent(in) :: array%s\n", given, assumed_shape(arena, rank));
    text_add(&text, "procedure(combination) :: operation\n");
    text_add(&text, "logical(%d), intent(in), optional :: mask%s\n", kind_of(sema, call, "mask"),
             assumed_shape(arena, mask_rank));
    text_add(&text, "%s, intent(in), optional :: identity\n", given);
    if (has_dim)
        text_add(
            &text,
            "integer(%d), intent(in) :: dim\n"
            "%s :: reduce%s\n"
            "integer(8) :: extents(%d)\n"
            "extents = shape(array, 8)\n"
            "call fold(array, product(extents(:dim - 1)), extents(dim), product(extents(dim + 1:)), mask, reduce)\n",
            kind_of(sema, call, "dim"), made, shape_without_dim(arena, rank), rank);
    else
        text_add(
            &text,
            "%s :: reduce, only(1)\ncall fold(array, 1_8, size(array, kind=8), 1_8, mask, only)\nreduce = only(1)\n",
            made);
    text_add(&text,
             "contains\n"
             "pure subroutine fold(values, before, count, after, chosen, results)\n"
             "integer(8), intent(in) :: before, count, after\n"
             "%s, intent(in) :: values(before, count, after)\n"
             "logical(%d), intent(in), optional :: chosen%s\n"
             "%s, intent(inout) :: results(before, after)\n"
             "integer(8) :: i, j, k\n"
             "logical :: has_value\n"
             "do k = 1, after; do i = 1, before\n"
             "has_value = .false.\n"
             "do j = 1, count\n"
             "if (present(chosen)) then; if (.not. chosen%s) cycle; end if\n"
             "if (has_value) results(i, k) = operation(results(i, k), values(i, j, k))\n"
             "if (.not. has_value) results(i, k) = values(i, j, k)\n"
             "has_value = .true.\n"
             "end do\n"
             "if (has_value) cycle\n"
             "if (.not. present(identity)) error stop 'REDUCE has no elements to combine, and no IDENTITY'\n"
             "results(i, k) = identity\n"
             "end do; end do\n"
             "end subroutine\n"
             "end\n",
             given, kind_of(sema, call, "mask"), mask_rank ? "(before, count, after)" : "", given,
             mask_rank ? "(i, j, k)" : "");
    return text.bytes;
}

Expr *expand_reduce(Sema *sema, const Expr *call)
{
    const Expr *array = intrinsic_argument(call, "array"), *operation = intrinsic_argument(call, "operation");
    const Expr *dim = intrinsic_argument(call, "dim");
    if (!combines_two(operation->type.interface, array->type))
        return expr_error(sema, operation->range,
                          "argument 'operation' of 'reduce' must be a pure function that takes two scalars of %s and "
                          "gives a third",
                          spell_type(sema, array));
    int64_t number = 1;
    if (expr_integer_value(dim, &number) && (number < 1 || number > array->rank))
        return expr_error(sema, dim->range, "argument 'dim' of 'reduce' must be from 1 to %d", array->rank);
    Sema host = enter_template(sema);
    lend_name(&host, SYMBOL_PROCEDURE, "combination", operation->type)->procedure = operation->type.interface;
    const char *given = type_spelling(sema->arena, array->type), *made = given;
    if (array->type.category == TYPE_DERIVED) {
        lend_name(&host, SYMBOL_DERIVED_TYPE, "element", array->type);
        given = made = "type(element)";
    } else if (array->type.category == TYPE_CHARACTER) {
        given = "character(*)";
        made = "character(len(array))";
    }
    return call_template(sema, check_template(&host, "reduce", reduction_text(sema, call, given, made)), call);
}
