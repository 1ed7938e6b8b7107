/* The Fortran in a module file, cut from the module's own statements. The interface keeps of each procedure only what
 * its characteristics need, so that editing the rest leaves it as it is. */
#include "frontend/modules/module_file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Text text;
    const StatementText *statements;
    ModuleList *needed;
    const Scope *scope; /* of the procedure that is being cut */
    StringMap kept;     /* the names that it declares and its interface needs */
} Excerpt;

static const StatementText *statements_of(const Scope *scope)
{
    return enclosing_module(scope)->state->unit->unit.statement_texts.items;
}

static void add_statements(Excerpt *e, int first, int last)
{
    for (int i = first; i <= last; i++)
        text_add(&e->text, "%s\n", e->statements[i].text);
}

static void add_whole(Excerpt *e, const SyntaxStmt *stmt)
{
    add_statements(e, stmt->first_text, stmt->last_text);
}

static bool is_kept(const Excerpt *e, SyntaxName name)
{
    return name.text && string_map_get(&e->kept, name.text);
}

static void need_modules_of(Excerpt *e, const Scope *scope)
{
    for (int i = 0; i < scope->state->modules_within.count; i++)
        VECTOR_PUSH(e->text.arena, e->needed, scope->state->modules_within.items[i]);
}

static void add_use(Excerpt *e, const SyntaxStmt *stmt)
{
    const ScopeState *state = e->scope->state;
    const ModuleUse *use = string_map_get(&state->use_of_module, stmt->use.module.text);
    if (!use->serves_interface)
        return;
    VECTOR_PUSH(e->text.arena, e->needed, use->module);
    if (use->is_whole) {
        add_whole(e, stmt);
        return;
    }
    for (int i = 0; i < stmt->use.renames.count; i++) {
        SyntaxRename item = stmt->use.renames.items[i];
        if (string_map_get(&state->listed_for_interface, item.local.text))
            text_add(&e->text, "use%s %s, only: %s => %s\n", stmt->use.is_intrinsic ? ", intrinsic ::" : "",
                     stmt->use.module.text, item.local.text, item.remote.text);
    }
}

static size_t entity_start(const StatementText *statement, const SyntaxEntity *entity)
{
    return statement_index(statement, entity->name.range.start);
}

/* One statement for each entity, so that it does not matter which others shared its statement. */
static void add_declarations(Excerpt *e, const SyntaxStmt *stmt)
{
    const SyntaxEntityList *entities = &stmt->declaration.entities;
    const StatementText *statement = &e->statements[stmt->first_text];
    if (stmt->kind == SYNTAX_ATTRIBUTE && find_attribute(&stmt->declaration.attributes, SYNTAX_ATTR_SAVE))
        return;
    bool is_parenthesised =
        stmt->kind == SYNTAX_ATTRIBUTE && find_attribute(&stmt->declaration.attributes, SYNTAX_ATTR_PARAMETER);
    for (int i = 0; i < entities->count; i++) {
        if (!is_kept(e, entities->items[i].name) || entities->items[i].is_common_block)
            continue;
        bool is_last = i + 1 == entities->count;
        size_t start = entity_start(statement, &entities->items[i]);
        size_t end = is_last ? statement->length : entity_start(statement, &entities->items[i + 1]);
        while (strchr(", \t/", statement->text[end - 1]) && !is_last)
            end--;
        text_add(&e->text, "%.*s%.*s%s\n", (int)entity_start(statement, &entities->items[0]), statement->text,
                 (int)(end - start), statement->text + start, is_parenthesised && !is_last ? ")" : "");
    }
}

static bool defines_kept_name(const Excerpt *e, const SyntaxStmt *stmt)
{
    bool found = stmt->kind != SYNTAX_ENUM && is_kept(e, stmt->definition.name);
    for (int i = 0; stmt->kind == SYNTAX_ENUM && i < stmt->declaration.entities.count; i++)
        found |= is_kept(e, stmt->declaration.entities.items[i].name);
    for (int i = 0; stmt->kind == SYNTAX_INTERFACE && i < stmt->definition.body.count; i++) {
        const SyntaxStmt *item = stmt->definition.body.items[i];
        found |= item->kind != SYNTAX_SPECIFICS && is_kept(e, item->unit.name);
    }
    return found;
}

static void add_if_needed(Excerpt *e, const SyntaxStmt *stmt)
{
    switch (stmt->kind) {
    case SYNTAX_USE:
        add_use(e, stmt);
        break;
    case SYNTAX_IMPORT_ONLY:
    case SYNTAX_IMPLICIT:
        add_whole(e, stmt);
        break;
    case SYNTAX_DECLARATION:
    case SYNTAX_PROCEDURE:
    case SYNTAX_ATTRIBUTE:
        add_declarations(e, stmt);
        break;
    case SYNTAX_GENERIC:
        if (is_kept(e, stmt->generic.name))
            add_whole(e, stmt);
        break;
    case SYNTAX_DERIVED_TYPE:
    case SYNTAX_INTERFACE:
    case SYNTAX_ENUM:
        if (defines_kept_name(e, stmt))
            add_whole(e, stmt);
        break;
    default:
        break;
    }
}

/* A dummy that is not declared to be a procedure is known as one by how it is called. */
static void add_calls_of_dummies(Excerpt *e, const Procedure *procedure)
{
    for (int i = 0; i < procedure->dummies.count; i++) {
        const Symbol *dummy = procedure->dummies.items[i];
        if (dummy->kind == SYMBOL_PROCEDURE && !dummy->procedure->has_explicit_interface &&
            is_name_called(procedure->scope, dummy->name))
            text_add(&e->text, dummy->procedure->result ? "if (%s()) continue\n" : "call %s\n", dummy->name);
    }
}

static void add_interface(Excerpt *e, const Procedure *procedure)
{
    const Scope *scope = e->scope = procedure->scope;
    const SyntaxStmt *unit = scope->state->unit;
    bool needs_all = procedure->has_entries;
    if (unit->unit.start) /* its procedure brings it back */
        return;
    e->kept = (StringMap){0};
    for (int i = 0; i < scope->state->interface_symbol_count; i++) {
        Symbol *symbol = scope->symbols.items[i];
        string_map_put(e->text.arena, &e->kept, symbol->name, symbol);
        needs_all |= symbol->storage || symbol->declaration->is_cray_pointer ||
                     (symbol->procedure && symbol->procedure->host == procedure);
        if (symbol->procedure && symbol->procedure->scope && symbol->procedure->scope->host == scope)
            need_modules_of(e, symbol->procedure->scope);
    }
    if (needs_all) {
        need_modules_of(e, scope);
        add_whole(e, unit);
        return;
    }
    add_statements(e, unit->first_text, unit->first_text);
    for (int i = 0; i < unit->unit.body.count; i++)
        add_if_needed(e, unit->unit.body.items[i]);
    add_calls_of_dummies(e, procedure);
    text_add(&e->text, "end\n");
}

const char *interface_text(Arena *arena, const Scope *module, ModuleList *needed)
{
    Excerpt e = {.text = {.arena = arena}, .statements = statements_of(module), .needed = needed};
    const SyntaxStmt *unit = module->state->unit;
    add_statements(&e, 0,
                   (unit->unit.contained.count ? unit->unit.contained.items[0]->first_text : unit->last_text) - 1);
    need_modules_of(&e, module);
    for (int i = 0; i < module->procedures.count; i++)
        if (!module->procedures.items[i]->scope->state->separate_interface)
            add_interface(&e, module->procedures.items[i]);
    text_add(&e.text, "end\n");
    return e.text.bytes;
}

/* ---- Bodies */

/* Users are compiled in other folders, so the path is absolute. It is quoted as the preprocessor would quote it. */
static void add_marker(Text *text, SourcePosition position)
{
    char *absolute = realpath(position.path, NULL);
    text_add(text, "# %d \"", position.line);
    for (const char *next = absolute ? absolute : position.path; *next; next++)
        text_add(text, "%s%c", strchr("\"\\", *next) ? "\\" : "", *next == '\n' ? '?' : *next);
    text_add(text, "\"\n");
    free(absolute);
}

/* The first piece that comes from a later line than piece `first` does, or the count. */
static int end_of_line(const StatementText *statement, int first, const SourceManager *sources)
{
    const TextPiece *pieces = statement->pieces.items;
    const char *line = source_position(sources, pieces[first].offset).line_text;
    int end = first + 1;
    while (end < statement->pieces.count &&
           (pieces[end].index >= statement->length || source_position(sources, pieces[end].offset).line_text == line))
        end++;
    return end;
}

/* `next` is where the text's next line is taken to stand. */
static void add_in_place(Text *text, const StatementText *statement, const SourceManager *sources, SourcePosition *next)
{
    enum { LONGEST_GAP = 40, WIDEST_INDENT = 500 };
    for (int i = 0, end = 0; i < statement->pieces.count; i = end) {
        const TextPiece *piece = &statement->pieces.items[i];
        bool is_directive = statement->text[0] == '!'; /* its continuation lines would need sentinels */
        end = is_directive ? statement->pieces.count : end_of_line(statement, i, sources);
        bool is_last = end == statement->pieces.count;
        size_t length = (is_last ? statement->length : statement->pieces.items[end].index) - piece->index;
        SourcePosition position = source_position(sources, piece->offset);
        int gap = position.line - next->line, indent = position.column - 1 - (i > 0 && position.column > 1);
        if (position.path != next->path || gap < 0 || gap > LONGEST_GAP)
            add_marker(text, position);
        for (; position.path == next->path && gap > 0 && gap <= LONGEST_GAP; gap--)
            text_add(text, "\n");
        text_add(text, "%*s%s%.*s%s\n", indent < WIDEST_INDENT ? indent : WIDEST_INDENT, "", i > 0 ? "&" : "",
                 (int)length, statement->text + piece->index, is_last ? "" : "&");
        *next = position;
        next->line++;
    }
}

const char *procedure_text(Arena *arena, const Procedure *procedure, const SourceManager *sources)
{
    Excerpt e = {.text = {.arena = arena}, .statements = statements_of(procedure->scope)};
    const SyntaxStmt *unit = procedure->scope->state->unit;
    SourcePosition next = {0};
    for (int i = unit->first_text; sources && i <= unit->last_text; i++)
        add_in_place(&e.text, &e.statements[i], sources, &next);
    if (!sources)
        add_whole(&e, unit);
    return e.text.bytes;
}
