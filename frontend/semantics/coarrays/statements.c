/* Image control statements, and the atomic and collective subroutines. Each is what it comes to on one image, written
 * in Fortran. That text is checked inside ISO_FORTRAN_ENV, with the arguments as associate names. */
#include "frontend/semantics/coarrays/coarrays.h"
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/syntax/parse.h"
#include "support/text.h"

#include <string.h>

/* In `code`, a line that starts with `?name` is for when that argument is given, and with `~name` for when it is not.
 * STAT is 0 unless the code says otherwise. */
typedef struct {
    const char *name, *keywords;
    int required;
    const char *code;
} Expansion;

#define FAILS_IF(condition, code, message)                                                                             \
    "?stat if (" condition ") stat = " code "\n?errmsg if (" condition ") errmsg = '" message "'\n"                    \
    "~stat if (" condition ") error stop '" message "'\n"
#define ATOMIC(name, update)                                                                                           \
    {"atomic_" name, "atom value stat", 2, "atom = " update "\n"},                                                     \
    {                                                                                                                  \
        "atomic_fetch_" name, "atom value old stat", 3, "old = atom\natom = " update "\n"                              \
    }
#define WITH_RUNTIME(line) "block\nuse, intrinsic :: situ_images\n" line "\nend block\n"

static const Expansion EXPANSIONS[] = {
    {"sync all", "stat errmsg", 0, ""},
    {"sync memory", "stat errmsg", 0, ""},
    {"sync images", "images stat errmsg", 1,
     FAILS_IF("any([images] /= 1)", "3", "SYNC IMAGES names an image that does not exist")},
    {"lock", "lock acquired_lock stat errmsg", 1,
     FAILS_IF("lock%is_locked", "stat_locked",
              "this image holds the lock already") "?acquired_lock acquired_lock = .not. "
                                                   "lock%is_locked\nlock%is_locked = .true.\n"},
    {"unlock", "lock stat errmsg", 1,
     FAILS_IF(".not. lock%is_locked", "stat_unlocked", "the lock is not locked") "lock%is_locked = .false.\n"},
    {"event post", "event stat errmsg", 1, "event%count = event%count + 1\n"},
    {"event wait", "event until_count stat errmsg", 1,
     "~until_count event%count = event%count - 1\n?until_count event%count = event%count - max(1, int(until_count))\n"
     "if (event%count < 0) error stop 'EVENT WAIT would wait for ever, since there is no other image'\n"},
    {"form team", "team_number team_variable new_index stat errmsg", 2,
     WITH_RUNTIME("team_variable = situ_form_team(int(team_number, 8))")},
    {"sync team", "team stat errmsg", 1, ""},
    {"change team", "team stat errmsg", 1, WITH_RUNTIME("call situ_enter_team(team)")},
    {"end team", "stat errmsg", 0, WITH_RUNTIME("call situ_enter_team(situ_get_team(int(parent_team, 8)))")},
    {"event_query", "event count stat", 2, "count = event%count\n"},
    {"atomic_define", "atom value stat", 2, "atom = value\n"},
    {"atomic_ref", "value atom stat", 2, "value = atom\n"},
    {"atomic_cas", "atom old compare new stat", 4,
     "old = atom\nif (transfer(old, 0) == transfer(compare, 0)) atom = new\n"},
    ATOMIC("add", "atom + value"),
    ATOMIC("and", "iand(atom, int(value, kind(atom)))"),
    ATOMIC("or", "ior(atom, int(value, kind(atom)))"),
    ATOMIC("xor", "ieor(atom, int(value, kind(atom)))"),
    {"co_broadcast", "a source_image stat errmsg", 2, ""},
    {"co_max", "a result_image stat errmsg", 1, ""},
    {"co_min", "a result_image stat errmsg", 1, ""},
    {"co_sum", "a result_image stat errmsg", 1, ""},
    {"co_reduce", "a operation result_image stat errmsg", 2, ""},
};

enum { INTEGERS = 1 << TYPE_INTEGER, LOGICALS = 1 << TYPE_LOGICAL, ANY_TYPE = 0 };

/* An argument that is not listed is a scalar integer value. */
static const struct {
    const char *keyword;
    unsigned categories;
    bool is_defined, may_be_array;
    const char *type_name;
} ARGUMENTS[] = {
    {"stat", INTEGERS, true, false, NULL},
    {"count", INTEGERS, true, false, NULL},
    {"errmsg", 1 << TYPE_CHARACTER, true, false, NULL},
    {"acquired_lock", LOGICALS, true, false, NULL},
    {"images", INTEGERS, false, true, NULL},
    {"lock", 1 << TYPE_DERIVED, true, false, "lock_type"},
    {"event", 1 << TYPE_DERIVED, false, false, "event_type"},
    {"team", 1 << TYPE_DERIVED, false, false, "team_type"},
    {"team_variable", 1 << TYPE_DERIVED, true, false, "team_type"},
    {"atom", INTEGERS | LOGICALS, false, false, NULL},
    {"value", INTEGERS | LOGICALS, false, false, NULL},
    {"old", INTEGERS | LOGICALS, true, false, NULL},
    {"compare", INTEGERS | LOGICALS, false, false, NULL},
    {"new", INTEGERS | LOGICALS, false, false, NULL},
    {"a", ANY_TYPE, true, true, NULL},
    {"operation", 1 << TYPE_PROCEDURE, false, false, NULL},
    {"", INTEGERS, false, false, NULL},
};

static const Expansion *expansion_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(EXPANSIONS); i++)
        if (!strcmp(EXPANSIONS[i].name, name))
            return &EXPANSIONS[i];
    return NULL;
}

bool check_image_argument(Sema *sema, const char *name, const char *keyword, const Expr *value)
{
    int row = 0;
    while (*ARGUMENTS[row].keyword && strcmp(ARGUMENTS[row].keyword, keyword) != 0)
        row++;
    unsigned categories = ARGUMENTS[row].categories;
    const char *type_name = ARGUMENTS[row].type_name;
    if ((categories && !(categories & 1U << value->type.category)) ||
        (value->rank > 0 && !ARGUMENTS[row].may_be_array) ||
        (type_name && strcmp(value->type.derived->name, type_name) != 0))
        return reject(sema, value->range, "'%s' of '%s' cannot be %s of type %s", keyword, name,
                      spell_rank(sema, value->rank), spell_type(sema, value));
    return !ARGUMENTS[row].is_defined || check_definable(sema, value, false);
}

static void associate(Sema *sema, const char *keyword, Expr *value)
{
    Symbol *name = symbol_new(sema, SYMBOL_VARIABLE, (SyntaxName){keyword, value->range});
    name->attributes = ATTR_ASSOCIATE_NAME;
    name->value = value;
    name->type = value->type;
    if (name->type.category == TYPE_CHARACTER && !has_constant_length(name->type))
        name->type = (Type){.category = TYPE_CHARACTER, .kind = value->type.kind, .length_kind = LENGTH_ASSUMED};
    name->rank = value->rank;
    name->shape_kind = value->rank > 0 ? SHAPE_DEFERRED : SHAPE_SCALAR;
    scope_add(sema, name);
}

/* The lines that suit the names in the scope. */
static const char *chosen_lines(Sema *sema, const char *code)
{
    Text text = {.arena = sema->arena};
    for (const char *line = code; *line; line = strchr(line, '\n') + 1) {
        const char *start = line;
        if (*line == '?' || *line == '~') {
            bool is_given = string_map_get(&sema->scope->names, keyword_at(sema->arena, line + 1, 0));
            start = is_given == (*line == '?') ? strchr(line, ' ') : strchr(line, '\n');
        }
        text_add_bytes(&text, start, strcspn(start, "\n") + 1);
    }
    text_add(&text, "end\n");
    return text.bytes;
}

static Block check_code(Sema *sema, const Expansion *expansion)
{
    const char *text = chosen_lines(sema, arena_format(sema->arena, "?stat stat = 0\n%s", expansion->code));
    SourceFile *file = source_add(sema->diags->sources, expansion->name, text, strlen(text));
    file->is_generated = true;
    SyntaxBlock units = parse_file(sema->arena, sema->diags, &(FrontendOptions){0}, file);
    return check_block(&(Body){.sema = sema}, &units.items[0]->unit.body, 0);
}

static void expand(Body *body, const Expansion *expansion, const CallSite *site)
{
    Sema *sema = body->sema, inner = *sema;
    Expr *arguments[MOST_IMAGE_ARGUMENTS] = {0};
    if (!match_image_arguments(sema, expansion->name, expansion->keywords, expansion->required, site, arguments))
        return;
    inner.scope = scope_new(sema, SCOPE_CONSTRUCT, NULL, find_intrinsic_module(sema, "iso_fortran_env"));
    inner.scope->procedure = sema->scope->procedure;
    inner.scope->is_imported = sema->scope->is_imported;
    inner.pure_context = NULL;
    for (int i = 0; i < MOST_IMAGE_ARGUMENTS; i++) {
        const char *keyword = keyword_at(sema->arena, expansion->keywords, i);
        if (arguments[i] && !check_image_argument(sema, expansion->name, keyword, arguments[i]))
            return;
        if (arguments[i] && (*expansion->code || !strcmp(keyword, "stat")))
            associate(&inner, keyword, arguments[i]);
    }
    if (!inner.scope->symbols.count && !*expansion->code)
        return;
    Stmt *stmt = add_statement(body, STMT_ASSOCIATE, site->range);
    stmt->block.scope = inner.scope;
    stmt->block.body = check_code(&inner, expansion);
    /* Without a STAT that is an absent optional dummy, a collective has nothing to do. */
    const Symbol *stat = string_map_get(&inner.scope->names, "stat");
    if (!stat || *expansion->code || !is_whole_with(stat->value, ATTR_OPTIONAL))
        return;
    body->block->count--;
    Branch given = {.range = site->range};
    given.condition = make_intrinsic(sema, INTRINSIC_PRESENT, default_type(sema, TYPE_LOGICAL), site->range,
                                     (Operands){{stat->value}});
    VECTOR_PUSH(sema->arena, &given.body, stmt);
    Stmt *test = add_statement(body, STMT_IF, site->range);
    VECTOR_PUSH(sema->arena, &test->choice.branches, given);
}

void check_image_control(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    static const char *const NAMES[] = {"sync all",  "sync images", "sync memory", "lock",
                                        "unlock",    "event post",  "event wait",  "form team",
                                        "sync team", "change team", "end team"};
    if (sema->pure_context)
        diag_error(sema->diags, syntax->range, "an image control statement is not allowed in %s", sema->pure_context);
    CallSite site = {.range = syntax->range};
    SyntaxExprList arguments = syntax->arguments;
    if (syntax->kind == SYNTAX_SYNC_IMAGES && arguments.count && arguments.items[0]->kind == SYNTAX_STAR) {
        VECTOR_PUSH(sema->arena, &site.actuals,
                    (Actual){.value = make_integer(sema, 1, sema->default_integer_kind, site.range)});
        arguments = (SyntaxExprList){arguments.items + 1, arguments.count - 1, 0};
    }
    if (syntax->kind == SYNTAX_CHANGE_TEAM)
        body->constructs->changes_team = true;
    if (check_actuals(sema, &arguments, &site.actuals))
        expand(body, expansion_named(NAMES[syntax->kind - SYNTAX_SYNC_ALL]), &site);
}

bool check_image_subroutine(Body *body, const SyntaxStmt *call)
{
    Sema *sema = body->sema;
    const SyntaxExpr *callee = call->expr->kind == SYNTAX_APPLY ? call->expr->apply.base : NULL;
    bool may_be_one = callee && callee->kind == SYNTAX_NAME && strchr(callee->name, '_');
    const Expansion *expansion = may_be_one ? expansion_named(callee->name) : NULL;
    if (!expansion || !sema->options->coarrays || find_symbol(sema, sema->scope, callee->name))
        return false;
    CallSite site = {.range = call->range, .is_subroutine = true};
    if (check_actuals(sema, &call->expr->apply.arguments, &site.actuals))
        expand(body, expansion, &site);
    return true;
}
