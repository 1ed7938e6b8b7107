/* Input and output statements (F2018 12): their specifiers and lists. */
#include "frontend/semantics/statements/defined_io.h"
#include "frontend/semantics/statements/statements.h"
#include "frontend/semantics/warnings/warnings.h"

#include <stdlib.h>
#include <string.h>

enum {
    READ = 1 << IO_READ,
    WRITE = 1 << IO_WRITE,
    OPEN = 1 << IO_OPEN,
    CLOSE = 1 << IO_CLOSE,
    INQUIRE = 1 << IO_INQUIRE,
    WAIT = 1 << IO_WAIT,
    TRANSFER = READ | WRITE,
    EVERY = (1 << (IO_WAIT + 1)) - 1,
};

static const char *const STATEMENT_NAMES[] = {"READ",   "WRITE",     "OPEN",    "CLOSE", "INQUIRE",
                                              "REWIND", "BACKSPACE", "ENDFILE", "FLUSH", "WAIT"};

/* The statements that read a specifier's value, and those that give it one. */
static const struct {
    const char *keyword;
    TypeCategory category;
    unsigned read_by, set_by;
} SPECIFIERS[] = {
    {"access", TYPE_CHARACTER, OPEN, INQUIRE},
    {"action", TYPE_CHARACTER, OPEN, INQUIRE},
    {"advance", TYPE_CHARACTER, TRANSFER, 0},
    {"asynchronous", TYPE_CHARACTER, OPEN | TRANSFER, INQUIRE},
    {"blank", TYPE_CHARACTER, OPEN | READ, INQUIRE},
    {"carriagecontrol", TYPE_CHARACTER, OPEN, INQUIRE},
    {"convert", TYPE_CHARACTER, OPEN, INQUIRE},
    {"decimal", TYPE_CHARACTER, OPEN | TRANSFER, INQUIRE},
    {"delim", TYPE_CHARACTER, OPEN | WRITE, INQUIRE},
    {"direct", TYPE_CHARACTER, 0, INQUIRE},
    {"encoding", TYPE_CHARACTER, OPEN, INQUIRE},
    {"exist", TYPE_LOGICAL, 0, INQUIRE},
    {"file", TYPE_CHARACTER, OPEN | INQUIRE, 0},
    {"form", TYPE_CHARACTER, OPEN, INQUIRE},
    {"formatted", TYPE_CHARACTER, 0, INQUIRE},
    {"id", TYPE_INTEGER, INQUIRE | WAIT, TRANSFER},
    {"iolength", TYPE_INTEGER, 0, INQUIRE},
    {"iomsg", TYPE_CHARACTER, 0, EVERY},
    {"iostat", TYPE_INTEGER, 0, EVERY},
    {"name", TYPE_CHARACTER, 0, INQUIRE},
    {"named", TYPE_LOGICAL, 0, INQUIRE},
    {"newunit", TYPE_INTEGER, 0, OPEN},
    {"nextrec", TYPE_INTEGER, 0, INQUIRE},
    {"number", TYPE_INTEGER, 0, INQUIRE},
    {"opened", TYPE_LOGICAL, 0, INQUIRE},
    {"pad", TYPE_CHARACTER, OPEN | READ, INQUIRE},
    {"pending", TYPE_LOGICAL, 0, INQUIRE},
    {"pos", TYPE_INTEGER, TRANSFER, INQUIRE},
    {"position", TYPE_CHARACTER, OPEN, INQUIRE},
    {"read", TYPE_CHARACTER, 0, INQUIRE},
    {"readwrite", TYPE_CHARACTER, 0, INQUIRE},
    {"rec", TYPE_INTEGER, TRANSFER, 0},
    {"recl", TYPE_INTEGER, OPEN, INQUIRE},
    {"round", TYPE_CHARACTER, OPEN | TRANSFER, INQUIRE},
    {"sequential", TYPE_CHARACTER, 0, INQUIRE},
    {"share", TYPE_CHARACTER, OPEN, INQUIRE},
    {"sign", TYPE_CHARACTER, OPEN | WRITE, INQUIRE},
    {"size", TYPE_INTEGER, 0, READ | INQUIRE},
    {"status", TYPE_CHARACTER, OPEN | CLOSE, 0},
    {"stream", TYPE_CHARACTER, 0, INQUIRE},
    {"unformatted", TYPE_CHARACTER, 0, INQUIRE},
    {"write", TYPE_CHARACTER, 0, INQUIRE},
};

typedef struct {
    Body *body;
    IoStatement *io;
    StringMap given; /* the syntax of each specifier's value, by keyword */
} IoCheck;

static bool is_one_of(const IoStatement *io, unsigned statements)
{
    return statements >> io->kind & 1;
}

static bool has(const IoCheck *check, const char *keyword)
{
    return string_map_get(&check->given, keyword) != NULL;
}

static void check_unit(IoCheck *check, const SyntaxExpr *syntax)
{
    Sema *sema = check->body->sema;
    IoStatement *io = check->io;
    if (syntax->kind == SYNTAX_STAR && is_one_of(io, TRANSFER))
        return;
    Expr *unit = io->unit = check_expr(sema, syntax);
    bool is_internal = unit->type.category == TYPE_CHARACTER && is_one_of(io, TRANSFER);
    if (is_internal && (!expr_is_variable(unit) || expr_has_vector_subscript(unit)))
        diag_error(sema->diags, syntax->range, "an internal unit must be a character variable");
    else if (is_internal && io->kind == IO_WRITE)
        check_definable(sema, unit, false);
    else if (!is_internal && unit->type.category != TYPE_INVALID &&
             (unit->type.category != TYPE_INTEGER || unit->rank > 0))
        diag_error(sema->diags, syntax->range, "a unit must be a scalar integer%s",
                   is_one_of(io, TRANSFER) ? ", '*' or a character variable" : "");
}

static int label_of(const SyntaxExpr *syntax)
{
    enum { MOST_DIGITS = 5, DECIMAL = 10 };
    bool is_label = syntax->kind == SYNTAX_INTEGER && !syntax->literal.kind && syntax->literal.length <= MOST_DIGITS;
    return is_label ? (int)strtol(syntax->literal.text, NULL, DECIMAL) : 0;
}

static Symbol *namelist_named(Sema *sema, const SyntaxExpr *syntax)
{
    const Symbol *symbol = syntax->kind == SYNTAX_NAME ? find_symbol(sema, sema->scope, syntax->name) : NULL;
    return symbol && symbol->kind == SYMBOL_NAMELIST ? scope_lookup(sema, (SyntaxName){syntax->name, syntax->range})
                                                     : NULL;
}

static void check_format(IoCheck *check, const SyntaxExpr *syntax)
{
    Sema *sema = check->body->sema;
    IoStatement *io = check->io;
    if (syntax->kind == SYNTAX_STAR) {
        io->is_list_directed = true;
    } else if (label_of(syntax)) {
        use_format_label(check->body, label_of(syntax), syntax->range, &io->format);
    } else {
        io->format = check_expr(sema, syntax);
        /* An array of any plain type may hold Hollerith text. */
        TypeCategory category = io->format->type.category;
        bool holds_text = category == TYPE_CHARACTER || (io->format->rank > 0 && category != TYPE_DERIVED);
        if (category == TYPE_INTEGER && io->format->rank == 0 && syntax->kind == SYNTAX_NAME)
            use_assigned_format(check->body, syntax, &io->format);
        else if (!holds_text && category != TYPE_INVALID)
            diag_error(sema->diags, syntax->range, "a format must be '*', a string or the label of a FORMAT");
        else if (io->format->kind == EXPR_CONSTANT && io->format->rank == 0)
            check_format_text(sema, io->format->constant.elements[0].string, io->format->type.length, syntax->range);
    }
}

/* The generic for the statement's defined input/output, or NULL. */
static const char *generic_for(const IoCheck *check)
{
    if (!is_one_of(check->io, TRANSFER))
        return NULL;
    if (has(check, "fmt") || has(check, "nml"))
        return check->io->kind == IO_READ ? "read(formatted)" : "write(formatted)";
    return check->io->kind == IO_READ ? "read(unformatted)" : "write(unformatted)";
}

static void check_transferable(IoCheck *check, const Expr *item)
{
    Sema *sema = check->body->sema;
    check_item_type(sema, check->io, generic_for(check), item);
    if (item->type.category == TYPE_BOZ)
        diag_error(sema->diags, item->range, "a BOZ literal has no type, so it cannot be written");
    else if (check->io->kind == IO_READ)
        check_assignable(check->body, item);
}

static void check_namelist(IoCheck *check, const SyntaxExpr *syntax)
{
    Sema *sema = check->body->sema;
    const Symbol *namelist = check->io->namelist = namelist_named(sema, syntax);
    if (!namelist)
        diag_error(sema->diags, syntax->range, "NML= must be the name of a namelist group");
    for (int i = 0; namelist && i < namelist->members.count; i++)
        check_transferable(check, make_variable(sema, namelist->members.items[i], syntax->range));
}

static Stmt **branch_slot(IoStatement *io, const char *keyword)
{
    if (strcmp(keyword, "err") == 0)
        return &io->on_error;
    if (!is_one_of(io, READ | WAIT))
        return NULL;
    return strcmp(keyword, "end") == 0 ? &io->on_end : strcmp(keyword, "eor") == 0 ? &io->on_end_of_record : NULL;
}

static void check_plain_specifier(IoCheck *check, SyntaxName keyword, const SyntaxExpr *syntax)
{
    Sema *sema = check->body->sema;
    IoStatement *io = check->io;
    for (int i = 0; i < COUNT_OF(SPECIFIERS); i++) {
        if (strcmp(SPECIFIERS[i].keyword, keyword.text) != 0 ||
            !is_one_of(io, SPECIFIERS[i].read_by | SPECIFIERS[i].set_by))
            continue;
        const char *role = arena_format(sema->arena, "the specifier '%s'", keyword.text);
        Expr *value = check_scalar(sema, syntax, SPECIFIERS[i].category, role);
        if (is_one_of(io, SPECIFIERS[i].set_by))
            check_assignable(check->body, value);
        VECTOR_PUSH(sema->arena, &io->specifiers, (IoSpecifier){SPECIFIERS[i].keyword, value});
        return;
    }
    diag_error(sema->diags, keyword.range, "%s has no specifier '%s'", STATEMENT_NAMES[io->kind], keyword.text);
}

static void add_text_specifier(IoCheck *check, const char *keyword, const char *text, SourceRange range)
{
    Sema *sema = check->body->sema;
    VECTOR_PUSH(sema->arena, &check->io->specifiers,
                (IoSpecifier){keyword, make_string(sema, text, (int64_t)strlen(text), range)});
}

/* DEC's OPEN has READONLY, SHARED and NOSHARED, which take no value. Gives whether this is one. */
static bool check_bare_word(IoCheck *check, SyntaxExpr *syntax)
{
    Sema *sema = check->body->sema;
    const char *word = check->io->kind == IO_OPEN && syntax->kind == SYNTAX_NAME ? syntax->name : "";
    if (strcmp(word, "readonly") == 0)
        VECTOR_PUSH(sema->arena, &check->io->specifiers, (IoSpecifier){word, make_integer(sema, 1, 4, syntax->range)});
    else if (strcmp(word, "shared") == 0 || strcmp(word, "noshared") == 0)
        add_text_specifier(check, "share", *word == 's' ? "denynone" : "denyrw", syntax->range);
    else
        return false;
    reject_extension(sema, syntax->range, "a specifier without a value");
    string_map_put(sema->arena, &check->given, word, syntax);
    return true;
}

static void check_control(IoCheck *check, SyntaxExpr *syntax, int position)
{
    Sema *sema = check->body->sema;
    IoStatement *io = check->io;
    SyntaxName keyword = {.range = syntax->range};
    if (syntax->kind == SYNTAX_KEYWORD) {
        keyword = syntax->keyword.name;
        syntax = syntax->keyword.value;
    } else if (position == 0) {
        keyword.text = "unit";
    } else if (position == 1 && is_one_of(io, TRANSFER)) {
        keyword.text = namelist_named(sema, syntax) ? "nml" : "fmt";
    } else {
        if (!check_bare_word(check, syntax))
            diag_error(sema->diags, syntax->range, "this specifier needs its keyword");
        return;
    }
    if (has(check, keyword.text)) {
        diag_error(sema->diags, keyword.range, "the specifier '%s' is given twice", keyword.text);
        return;
    }
    string_map_put(sema->arena, &check->given, keyword.text, syntax);

    Stmt **branch = branch_slot(io, keyword.text);
    if (branch && label_of(syntax))
        use_jump_label(check->body, label_of(syntax), syntax->range, branch);
    else if (branch)
        diag_error(sema->diags, syntax->range, "the specifier '%s' needs a statement label", keyword.text);
    else if (strcmp(keyword.text, "unit") == 0)
        check_unit(check, syntax);
    else if (strcmp(keyword.text, "fmt") == 0 && is_one_of(io, TRANSFER))
        check_format(check, syntax);
    else if (strcmp(keyword.text, "nml") == 0 && is_one_of(io, TRANSFER))
        check_namelist(check, syntax);
    else
        check_plain_specifier(check, keyword, syntax);
}

static ExprList check_items(IoCheck *check, const SyntaxExprList *list)
{
    Sema *sema = check->body->sema;
    ExprList items = {0};
    for (int i = 0; i < list->count; i++) {
        const SyntaxExpr *syntax = list->items[i];
        Expr *item;
        if (syntax->kind == SYNTAX_IMPLIED_DO) {
            if (syntax->implied_do.control.type)
                diag_error(sema->diags, syntax->range, "an implied DO in an I/O list cannot give its variable a type");
            item = ARENA_NEW(sema->arena, Expr);
            *item = (Expr){.kind = EXPR_IMPLIED_DO, .range = syntax->range};
            item->implied_do.control = check_do_control(check->body, &syntax->implied_do.control);
            item->implied_do.items = check_items(check, &syntax->implied_do.items);
        } else {
            item = check_expr(sema, syntax);
            check_transferable(check, item);
        }
        VECTOR_PUSH(sema->arena, &items, item);
    }
    return items;
}

static bool is_internal(const IoStatement *io)
{
    return io->unit && io->unit->type.category == TYPE_CHARACTER;
}

/* F2018 12.6.2.1. */
static const char *transfer_fault(const IoCheck *check)
{
    const IoStatement *io = check->io;
    bool is_free_form = io->is_list_directed || has(check, "nml");
    if (has(check, "nml") && (has(check, "fmt") || io->items.count > 0))
        return "a namelist transfer takes no format and no list";
    if (is_internal(io) && !has(check, "fmt") && !has(check, "nml"))
        return "an internal unit needs a format";
    if ((is_internal(io) || !io->unit) && (has(check, "rec") || has(check, "pos")))
        return "REC= and POS= need a numbered unit";
    if (has(check, "rec") && (is_free_form || has(check, "end") || has(check, "pos")))
        return "REC= cannot be combined with END=, POS=, a namelist or the format '*'";
    if (has(check, "advance") && (is_free_form || !has(check, "fmt") || is_internal(io)))
        return "ADVANCE= needs an explicit format and an external unit";
    if (has(check, "eor") && !has(check, "advance"))
        return "EOR= needs ADVANCE=";
    return NULL;
}

static const char *statement_fault(const IoCheck *check)
{
    const IoStatement *io = check->io;
    if (io->kind == IO_INQUIRE && has(check, "iolength"))
        return check->given.table.count > 1 ? "IOLENGTH= takes no other specifier" : NULL;
    if (io->items.count > 0 && !is_one_of(io, TRANSFER))
        return "this statement takes no list";
    if (io->kind == IO_INQUIRE)
        return has(check, "unit") == has(check, "file") ? "INQUIRE needs either a unit or FILE=" : NULL;
    if (io->kind == IO_OPEN && has(check, "newunit"))
        return has(check, "unit") ? "OPEN needs either a unit or NEWUNIT=" : NULL;
    if (!has(check, "unit"))
        return "this statement needs a unit";
    return is_one_of(io, TRANSFER) ? transfer_fault(check) : NULL;
}

void check_io(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    IoStatement *io = ARENA_NEW(sema->arena, IoStatement);
    io->kind = (IoKind)(IO_READ + (syntax->kind - SYNTAX_READ));
    add_statement(body, STMT_IO, syntax->range)->io = io;
    IoCheck check = {.body = body, .io = io};
    for (int i = 0; i < syntax->io.controls.count; i++)
        check_control(&check, syntax->io.controls.items[i], i);
    if (has(&check, "readonly") && !has(&check, "action"))
        add_text_specifier(&check, "action", "read", syntax->range);
    io->items = check_items(&check, &syntax->io.items);

    const char *fault = statement_fault(&check);
    bool unit_is_invalid = io->unit && io->unit->type.category == TYPE_INVALID;
    if (!fault && sema->scope->procedure->is_pure && !is_internal(io) && !unit_is_invalid)
        fault = "a pure procedure can do input and output only on internal units";
    if (fault)
        diag_error(sema->diags, syntax->range, "%s", fault);
    else if (io->kind == IO_READ && has(&check, "size") && !has(&check, "advance"))
        diag_unsupported(sema->diags, syntax->range, "SIZE= in advancing input");
}
