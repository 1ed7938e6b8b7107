#include "frontend/syntax/entries.h"

static SyntaxStmt *procedure_of_entry(Arena *arena, const SyntaxStmt *primary, const SyntaxStmt *entry)
{
    SyntaxStmt *procedure = arena_copy(arena, primary, sizeof *primary);
    procedure->range = entry->range;
    procedure->unit.name = entry->unit.name;
    procedure->unit.result_name = entry->unit.result_name;
    procedure->unit.result_type = NULL;
    procedure->unit.dummies = entry->unit.dummies;
    procedure->unit.alternate_returns = entry->unit.alternate_returns;
    procedure->unit.attributes = entry->unit.attributes;
    procedure->unit.start = entry;
    for (int i = 0; i < primary->unit.attributes.count; i++)
        if (primary->unit.attributes.items[i].kind != SYNTAX_ATTR_BIND)
            VECTOR_PUSH(arena, &procedure->unit.attributes, primary->unit.attributes.items[i]);
    return procedure;
}

void add_entries(Arena *arena, Diagnostics *diags, SyntaxStmt *procedure, SyntaxBlock *siblings)
{
    SyntaxBlock *headings = &procedure->unit.headings;
    for (int i = 0; i < procedure->unit.body.count; i++) {
        SyntaxStmt *entry = procedure->unit.body.items[i];
        if (entry->kind != SYNTAX_ENTRY)
            continue;
        if (procedure->kind == SYNTAX_SUBROUTINE && entry->unit.result_name.text)
            diag_error(diags, entry->range, "an entry of a subroutine has no RESULT");
        if (procedure->kind == SYNTAX_FUNCTION && entry->unit.alternate_returns)
            diag_error(diags, entry->range, "an entry of a function cannot have alternate returns");
        if (!headings->count)
            VECTOR_PUSH(arena, headings, procedure);
        VECTOR_PUSH(arena, headings, entry);
    }
    for (int i = 1; i < headings->count; i++)
        VECTOR_PUSH(arena, siblings, procedure_of_entry(arena, procedure, headings->items[i]));
}
