/* Builds the tree from a flat series of statements, with a stack of the constructs that are open. */
#include "frontend/syntax/nesting.h"

#include "frontend/syntax/constructs.h"
#include "frontend/syntax/entries.h"

#include <string.h>

enum { DEEPEST_NESTING = 2000 };

static OpenConstruct *innermost(const Nesting *nesting)
{
    return &VECTOR_LAST(&nesting->open);
}

static const char *keyword_of(Construct construct)
{
    return construct_info(construct)->keyword;
}

static SyntaxStmt *new_node(const Nesting *nesting, SyntaxStmtKind kind, SourceRange range)
{
    SyntaxStmt node = {.kind = kind, .range = range};
    return arena_copy(nesting->arena, &node, sizeof node);
}

/* Reports a statement that is out of place, unless an earlier error may be the cause. */
__attribute__((format(printf, 3, 4))) static bool misplaced(Nesting *nesting, SourceRange range, const char *format,
                                                            ...)
{
    if (nesting->has_lost_track)
        return false;
    va_list arguments;
    va_start(arguments, format);
    diag_error(nesting->diags, range, "%s", arena_vformat(nesting->arena, format, arguments));
    va_end(arguments);
    return true;
}

static SyntaxName name_of(const OpenConstruct *open)
{
    if (construct_is_unit(open->construct))
        return open->node->unit.name;
    if (open->construct == CONSTRUCT_TYPE || open->construct == CONSTRUCT_INTERFACE)
        return open->node->definition.name;
    return open->node->construct_name;
}

/* Where the next statement goes. NULL in an ENUM, and before the first CASE. */
static SyntaxBlock *current_body(const OpenConstruct *open)
{
    SyntaxStmt *node = open->node;
    if (construct_is_unit(open->construct))
        return open->after_contains ? &node->unit.contained : &node->unit.body;
    switch (node->kind) {
    case SYNTAX_DERIVED_TYPE:
    case SYNTAX_INTERFACE:
        return open->after_contains ? &node->definition.bindings : &node->definition.body;
    case SYNTAX_IF:
    case SYNTAX_SELECT_TYPE:
    case SYNTAX_SELECT_RANK:
    case SYNTAX_SELECT_CASE:
    case SYNTAX_WHERE:
        return node->choice.branches.count ? &VECTOR_LAST(&node->choice.branches).body : NULL;
    case SYNTAX_DO:
        return &node->loop.body;
    case SYNTAX_DO_CONCURRENT:
    case SYNTAX_FORALL:
        return &node->concurrent.body;
    case SYNTAX_ASSOCIATE:
    case SYNTAX_BLOCK:
        return &node->block.body;
    default:
        return NULL;
    }
}

static void append(Nesting *nesting, SyntaxStmt *node)
{
    SyntaxBlock *body = nesting->open.count ? current_body(innermost(nesting)) : &nesting->units;
    if (body)
        VECTOR_PUSH(nesting->arena, body, node);
}

static void push(Nesting *nesting, OpenConstruct open)
{
    if (nesting->open.count == DEEPEST_NESTING) {
        diag_error(nesting->diags, open.node->range, "constructs are nested over %d deep", DEEPEST_NESTING);
        nesting->has_given_up = true;
    }
    append(nesting, open.node);
    VECTOR_PUSH(nesting->arena, &nesting->open, open);
}

/* Closes all but the outermost `depth` constructs, whose END statements are missing before `range`. */
static void abandon(Nesting *nesting, int depth, SourceRange range)
{
    if (nesting->open.count <= depth)
        return;
    const OpenConstruct *open = innermost(nesting);
    const char *keyword = keyword_of(open->construct);
    bool reported = open->last_label
                        ? misplaced(nesting, range, "expected the label %d that ends a DO", open->last_label)
                        : misplaced(nesting, range, "expected END %s before this statement", keyword);
    if (reported)
        diag_note(nesting->diags, open->node->range, "the %s begins here", keyword);
    nesting->has_lost_track = true;
    nesting->open.count = depth;
}

/* The index of the innermost open construct of this sort, or -1. Only a unit is sought beyond the innermost unit. */
static int find_open(const Nesting *nesting, Construct sought)
{
    for (int i = nesting->open.count - 1; i >= 0; i--) {
        Construct construct = nesting->open.items[i].construct;
        if (construct == sought || (sought == CONSTRUCT_ANY_UNIT && construct_is_unit(construct)))
            return i;
        if (construct_is_unit(construct) && construct_is_executable(sought))
            break;
    }
    return -1;
}

static void check_name(Nesting *nesting, const Statement *statement)
{
    const OpenConstruct *open = innermost(nesting);
    if (open->is_damaged || statement->is_damaged)
        return;
    const char *keyword = keyword_of(open->construct), *expected = name_of(open).text;
    SyntaxName given = statement->name;
    if (given.text && !expected)
        misplaced(nesting, given.range, "'%s' is not the name of this %s, which has none", given.text, keyword);
    else if (given.text && strcmp(given.text, expected) != 0)
        misplaced(nesting, given.range, "this %s is named '%s', not '%s'", keyword, expected, given.text);
    else if (!given.text && expected && statement->role == ROLE_END && construct_is_executable(open->construct))
        misplaced(nesting, statement->range, "expected the name '%s' after END %s", expected, keyword);
}

static bool is_component_statement(const SyntaxStmt *node)
{
    if (node->kind == SYNTAX_ATTRIBUTE)
        return node->declaration.attributes.items[0].kind == SYNTAX_ATTR_PRIVATE && !node->declaration.entities.count;
    return node->kind == SYNTAX_DECLARATION || node->kind == SYNTAX_PROCEDURE || node->kind == SYNTAX_SEQUENCE;
}

static bool is_binding_statement(const SyntaxStmt *node)
{
    if (node->kind == SYNTAX_ATTRIBUTE)
        return is_component_statement(node);
    return node->kind == SYNTAX_PROCEDURE || node->kind == SYNTAX_GENERIC || node->kind == SYNTAX_FINAL;
}

/* NULL if the statement may stand where it does, as far as its kind tells. A procedure is checked elsewhere. */
static const char *why_misplaced(const OpenConstruct *open, const Statement *statement)
{
    const SyntaxStmt *node = statement->node;
    bool is_enumerator = node->kind == SYNTAX_ENUM && statement->role == ROLE_SIMPLE;
    if (open->construct == CONSTRUCT_TYPE && open->after_contains)
        return is_binding_statement(node) ? NULL : "expected PROCEDURE, GENERIC, FINAL or END TYPE";
    if (open->construct == CONSTRUCT_TYPE)
        return is_component_statement(node) ? NULL : "expected a component or END TYPE";
    if (open->construct == CONSTRUCT_INTERFACE)
        return node->kind == SYNTAX_SPECIFICS ? NULL : "expected a procedure or END INTERFACE";
    if (open->construct == CONSTRUCT_ENUM)
        return is_enumerator ? NULL : "expected ENUMERATOR or END ENUM";
    if (open->after_contains)
        return "only subroutines and functions can follow CONTAINS";
    if (!current_body(open) && open->node->kind == SYNTAX_SELECT_RANK)
        return "expected RANK or END SELECT";
    if (!current_body(open))
        return open->node->kind == SYNTAX_SELECT_TYPE ? "expected TYPE IS, CLASS IS, CLASS DEFAULT or END SELECT"
                                                      : "expected CASE or END SELECT";
    if (node->kind == SYNTAX_FINAL)
        return "FINAL is allowed only after CONTAINS in a derived type";
    if (is_enumerator)
        return "ENUMERATOR is allowed only in an ENUM";
    if (node->kind == SYNTAX_ENTRY && !construct_is_procedure(open->construct))
        return "ENTRY is allowed only in a subroutine or a function, outside any construct";
    if (node->kind == SYNTAX_SEQUENCE)
        return "SEQUENCE is allowed only in a derived type";
    if (node->kind == SYNTAX_SPECIFICS)
        return "MODULE PROCEDURE is allowed only in an interface block";
    return NULL;
}

static void check_place(Nesting *nesting, const Statement *statement)
{
    const char *reason = why_misplaced(innermost(nesting), statement);
    if (reason && !statement->is_damaged && misplaced(nesting, statement->range, "%s", reason))
        nesting->has_lost_track = true;
}

static void check_place_of_procedure(Nesting *nesting, const Statement *statement)
{
    if (!nesting->open.count || innermost(nesting)->construct == CONSTRUCT_INTERFACE)
        return;
    int host = find_open(nesting, CONSTRUCT_ANY_UNIT);
    abandon(nesting, host + 1, statement->range);
    OpenConstruct *open = innermost(nesting);
    if (open->after_contains)
        return;
    misplaced(nesting, statement->range, "expected CONTAINS or END %s before this procedure",
              keyword_of(open->construct));
    nesting->has_lost_track = true;
}

static void begin_construct(Nesting *nesting, const Statement *statement)
{
    if (construct_is_procedure(statement->construct))
        check_place_of_procedure(nesting, statement);
    else if (construct_is_unit(statement->construct))
        abandon(nesting, 0, statement->range);
    else
        check_place(nesting, statement);
    push(nesting, (OpenConstruct){statement->construct, statement->node, statement->last_label,
                                  .is_damaged = statement->is_damaged});
}

/* In an interface block, `procedure a, b` lists specific procedures. */
static SyntaxStmt *as_specifics(const Nesting *nesting, SyntaxStmt *procedure)
{
    if (procedure->declaration.type || procedure->declaration.interface.text || procedure->declaration.attributes.count)
        return procedure;
    SyntaxStmt *specifics = new_node(nesting, SYNTAX_SPECIFICS, procedure->range);
    for (int i = 0; i < procedure->declaration.entities.count; i++)
        VECTOR_PUSH(nesting->arena, &specifics->names, procedure->declaration.entities.items[i].name);
    return specifics;
}

/* After CONTAINS, `module procedure name` begins a subprogram. */
static void begin_separate_procedure(Nesting *nesting, SyntaxStmt *node)
{
    SyntaxNameList names = node->names;
    if (names.count > 1)
        misplaced(nesting, names.items[1].range, "here MODULE PROCEDURE defines one procedure");
    *node = (SyntaxStmt){SYNTAX_SUBROUTINE, node->range, .first_text = node->first_text,
                         .unit = {.name = names.items[0], .inherits_interface = true}};
    push(nesting, (OpenConstruct){CONSTRUCT_SEPARATE_PROCEDURE, .node = node});
}

static void add_simple(Nesting *nesting, Statement *statement)
{
    const OpenConstruct *open = innermost(nesting);
    SyntaxStmt *node = statement->node;
    if (node->kind == SYNTAX_SPECIFICS && construct_is_unit(open->construct) && open->after_contains) {
        begin_separate_procedure(nesting, node);
        return;
    }
    if (node->kind == SYNTAX_PROCEDURE && open->construct == CONSTRUCT_INTERFACE)
        node = statement->node = as_specifics(nesting, node);
    check_place(nesting, statement);
    append(nesting, node);
    if (node->kind == SYNTAX_ENUM && open->construct == CONSTRUCT_ENUM)
        for (int i = 0; i < node->declaration.entities.count; i++)
            VECTOR_PUSH(nesting->arena, &open->node->declaration.entities, node->declaration.entities.items[i]);
}

static void add_arm(Nesting *nesting, const Statement *statement)
{
    const ConstructInfo *info = construct_info(statement->construct);
    int index = find_open(nesting, statement->construct);
    if (index < 0) {
        misplaced(nesting, statement->range, "%s is not inside any %s construct", info->arms, info->keyword);
        nesting->has_lost_track = true;
        return;
    }
    abandon(nesting, index + 1, statement->range);
    check_name(nesting, statement);
    SyntaxStmt *choice = innermost(nesting)->node;
    if (statement->construct != CONSTRUCT_SELECT && choice->choice.branches.count &&
        !VECTOR_LAST(&choice->choice.branches).tests.count)
        misplaced(nesting, statement->range, "expected END %s: the %s before this one has no condition", info->keyword,
                  info->arms);
    if (statement->construct == CONSTRUCT_SELECT && statement->select != choice->kind && !statement->is_damaged &&
        !innermost(nesting)->is_damaged)
        misplaced(nesting, statement->range, "this statement belongs in another kind of SELECT construct");
    VECTOR_PUSH(nesting->arena, &choice->choice.branches,
                (SyntaxBranch){.range = statement->range, .tests = statement->tests, .guard = statement->guard});
}

static void add_contains(Nesting *nesting, const Statement *statement)
{
    if (innermost(nesting)->construct != CONSTRUCT_TYPE)
        abandon(nesting, find_open(nesting, CONSTRUCT_ANY_UNIT) + 1, statement->range);
    OpenConstruct *open = innermost(nesting);
    Construct host = nesting->open.count > 1 ? open[-1].construct : CONSTRUCT_MODULE;
    if (open->after_contains)
        misplaced(nesting, statement->range, "this %s already has a CONTAINS", keyword_of(open->construct));
    else if (open->construct == CONSTRUCT_BLOCK_DATA || host == CONSTRUCT_INTERFACE)
        misplaced(nesting, statement->range, "CONTAINS is not allowed in BLOCK DATA or an interface body");
    else if (open->construct != CONSTRUCT_TYPE && host != CONSTRUCT_MODULE && host != CONSTRUCT_SUBMODULE)
        misplaced(nesting, statement->range, "an internal procedure cannot contain other procedures");
    open->after_contains = true;
}

static void append_entries(Nesting *nesting, SyntaxStmt *procedure)
{
    SyntaxBlock entries = {0};
    add_entries(nesting->arena, nesting->diags, procedure, &entries);
    Construct host = nesting->open.count ? innermost(nesting)->construct : CONSTRUCT_MODULE;
    if (entries.count && host != CONSTRUCT_MODULE && host != CONSTRUCT_SUBMODULE)
        misplaced(nesting, entries.items[0]->range, "ENTRY is allowed only in an external or module procedure");
    for (int i = 0; i < entries.count; i++)
        append(nesting, entries.items[i]);
}

/* Pops the innermost construct. A label on its END becomes a CONTINUE at the place that a jump to it reaches. */
static void close_construct(Nesting *nesting, const Statement *end)
{
    OpenConstruct *open = innermost(nesting);
    Construct construct = open->construct;
    bool label_follows = construct == CONSTRUCT_IF || construct == CONSTRUCT_SELECT;
    bool label_ends_body = construct == CONSTRUCT_PROGRAM || construct_is_procedure(construct) ||
                           construct == CONSTRUCT_DO || construct >= CONSTRUCT_ASSOCIATE;
    SyntaxStmt *target = end->label ? new_node(nesting, SYNTAX_CONTINUE, end->range) : NULL;
    if (target)
        target->label = end->label;
    open->after_contains = false;
    open->node->last_text = nesting->text_count;
    if (target && label_ends_body)
        append(nesting, target);
    nesting->open.count--;
    if (target && label_follows)
        append(nesting, target);
    if (construct == CONSTRUCT_TEAM && end->node)
        append(nesting, end->node);
    if (construct_is_procedure(construct))
        append_entries(nesting, open->node);
}

static void end_construct(Nesting *nesting, Statement *statement)
{
    if (statement->construct == CONSTRUCT_BLOCK_DATA && innermost(nesting)->construct == CONSTRUCT_BLOCK) {
        statement->construct = CONSTRUCT_BLOCK;
        statement->name = (SyntaxName){"data", statement->range};
    }
    int index = find_open(nesting, statement->construct);
    if (index < 0 && construct_is_unit(statement->construct)) {
        index = find_open(nesting, CONSTRUCT_ANY_UNIT);
        misplaced(nesting, statement->range, "expected END %s", keyword_of(nesting->open.items[index].construct));
        statement->is_damaged = true;
    } else if (index < 0) {
        const char *keyword = keyword_of(statement->construct);
        misplaced(nesting, statement->range, "END %s has no %s to end", keyword, keyword);
        return;
    }
    abandon(nesting, index + 1, statement->range);
    int last_label = innermost(nesting)->last_label;
    if (last_label && last_label != statement->label)
        misplaced(nesting, statement->range, "this END DO needs the label %d", last_label);
    check_name(nesting, statement);
    close_construct(nesting, statement);
}

/* One statement can end several loops. */
static void end_labelled_loops(Nesting *nesting, int label)
{
    while (nesting->open.count && innermost(nesting)->last_label == label)
        nesting->open.count--;
}

static void keep_text(Nesting *nesting, const StatementText *text)
{
    SyntaxStmt *unit = VECTOR_LAST(&nesting->units);
    if (unit->kind == SYNTAX_MODULE)
        VECTOR_PUSH(nesting->arena, &unit->unit.statement_texts, statement_text_copy(nesting->arena, text));
    nesting->text_count++;
}

void nesting_add(Nesting *nesting, Statement *statement, const StatementText *text)
{
    if (!nesting->open.count) {
        bool begins_unit = statement->role == ROLE_BEGIN && construct_is_unit(statement->construct);
        if (!begins_unit && (nesting->has_lost_track || statement->role == ROLE_NONE)) {
            nesting->has_lost_track = true;
            return;
        }
        nesting->has_lost_track = false;
        nesting->text_count = 0;
        if (!begins_unit)
            push(nesting,
                 (OpenConstruct){CONSTRUCT_PROGRAM, .node = new_node(nesting, SYNTAX_PROGRAM, statement->range)});
    }
    if (statement->node) {
        statement->node->range = statement->range;
        statement->node->label = statement->role == ROLE_END ? 0 : statement->label;
        statement->node->first_text = statement->node->last_text = nesting->text_count;
    }
    switch (statement->role) {
    case ROLE_NONE:
        nesting->has_lost_track |= statement->is_damaged;
        break;
    case ROLE_SIMPLE:
        add_simple(nesting, statement);
        break;
    case ROLE_BEGIN:
        begin_construct(nesting, statement);
        break;
    case ROLE_ARM:
        add_arm(nesting, statement);
        break;
    case ROLE_CONTAINS:
        add_contains(nesting, statement);
        break;
    case ROLE_END:
        end_construct(nesting, statement);
        break;
    }
    if (statement->label && statement->role != ROLE_BEGIN)
        end_labelled_loops(nesting, statement->label);
    keep_text(nesting, text);
}

void nesting_finish(Nesting *nesting)
{
    if (!nesting->open.count)
        return;
    const OpenConstruct *open = innermost(nesting);
    const char *keyword = keyword_of(open->construct);
    misplaced(nesting, open->node->range, "the file ends before END %s", keyword);
}
