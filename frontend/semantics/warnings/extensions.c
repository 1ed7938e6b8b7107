/* What -std=f2008 and its kin reject: extensions, and deleted features. -pedantic warns of them. */
#include "frontend/semantics/warnings/warnings.h"

#include <string.h>

bool is_written_by_user(const Sema *sema, SourceRange range)
{
    return sema->diags && !(sema->scope && sema->scope->is_imported) &&
           !source_position(sema->diags->sources, range.start).is_generated;
}

void reject_extension(Sema *sema, SourceRange range, const char *feature)
{
    int standard = sema->file->options->standard;
    if (!is_written_by_user(sema, range))
        return;
    if (standard)
        diag_error(sema->diags, range, "%s is not part of Fortran %d, which -std= asks for", feature, standard);
    else
        diag_warn(sema->diags, WARN_PEDANTIC, range, "%s is not standard Fortran", feature);
}

void reject_extended_literal(Sema *sema, const SyntaxExpr *literal)
{
    if (literal->kind == SYNTAX_HOLLERITH)
        reject_extension(sema, literal->range, "a Hollerith constant");
    else if (literal->kind == SYNTAX_REAL && strchr(literal->literal.text, 'q'))
        reject_extension(sema, literal->range, "the exponent letter Q");
}

static void reject_in_type(Sema *sema, const SyntaxType *type)
{
    if (type && type->kind == SYNTAX_TYPE_DOUBLE_COMPLEX)
        reject_extension(sema, type->range, "DOUBLE COMPLEX");
    else if (type && type->star && type->kind != SYNTAX_TYPE_CHARACTER)
        reject_extension(sema, type->range, "a size in bytes");
}

static void reject_in_name(Sema *sema, SyntaxName name)
{
    if (name.text && strchr(name.text, '$'))
        reject_extension(sema, name.range, "'$' in a name");
}

static void reject_in_declaration(Sema *sema, const SyntaxStmt *stmt)
{
    reject_in_type(sema, stmt->declaration.type);
    const SyntaxAttribute *automatic = find_attribute(&stmt->declaration.attributes, SYNTAX_ATTR_AUTOMATIC);
    if (automatic)
        reject_extension(sema, automatic->range, "AUTOMATIC");
    for (int i = 0; i < stmt->declaration.entities.count; i++) {
        const SyntaxEntity *entity = &stmt->declaration.entities.items[i];
        reject_in_name(sema, entity->name);
        if (entity->data)
            reject_extension(sema, entity->name.range, "an initial value between slashes");
    }
}

static void reject_in_statement(Sema *sema, const SyntaxStmt *stmt)
{
    reject_newer_features_in(sema, stmt);
    switch (stmt->kind) {
    case SYNTAX_PROGRAM:
    case SYNTAX_MODULE:
    case SYNTAX_SUBROUTINE:
    case SYNTAX_FUNCTION:
    case SYNTAX_BLOCK_DATA:
        if (stmt->unit.start)
            break;
        reject_in_name(sema, stmt->unit.name);
        reject_in_type(sema, stmt->unit.result_type);
        reject_extensions_in(sema, &stmt->unit.body);
        reject_extensions_in(sema, &stmt->unit.contained);
        break;
    case SYNTAX_IMPLICIT:
        for (int i = 0; i < stmt->implicit.rules.count; i++)
            reject_in_type(sema, stmt->implicit.rules.items[i].type);
        break;
    case SYNTAX_DECLARATION:
    case SYNTAX_PROCEDURE:
    case SYNTAX_ATTRIBUTE:
        reject_in_declaration(sema, stmt);
        break;
    case SYNTAX_DERIVED_TYPE:
    case SYNTAX_INTERFACE:
        reject_extensions_in(sema, &stmt->definition.body);
        break;
    case SYNTAX_IF:
    case SYNTAX_SELECT_CASE:
    case SYNTAX_SELECT_TYPE:
    case SYNTAX_SELECT_RANK:
        for (int i = 0; i < stmt->choice.branches.count; i++)
            reject_extensions_in(sema, &stmt->choice.branches.items[i].body);
        break;
    case SYNTAX_DO:
        reject_extensions_in(sema, &stmt->loop.body);
        break;
    case SYNTAX_DO_CONCURRENT:
        reject_extensions_in(sema, &stmt->concurrent.body);
        break;
    case SYNTAX_ASSOCIATE:
    case SYNTAX_BLOCK:
        reject_extensions_in(sema, &stmt->block.body);
        break;
    case SYNTAX_CRAY_POINTERS:
        reject_extension(sema, stmt->range, "a Cray pointer");
        break;
    case SYNTAX_ASSIGN_LABEL:
    case SYNTAX_ASSIGNED_GO_TO:
        reject_extension(sema, stmt->range, "a label in a variable");
        break;
    case SYNTAX_ARITHMETIC_IF:
        if (sema->file->options->standard >= 2018)
            reject_extension(sema, stmt->range, "an arithmetic IF");
        break;
    case SYNTAX_PAUSE:
        reject_extension(sema, stmt->range, "PAUSE");
        break;
    default:
        break;
    }
}

void reject_extensions_in(Sema *sema, const SyntaxBlock *statements)
{
    bool is_wanted = sema->file->options->standard || diag_wants(sema->diags, WARN_PEDANTIC);
    for (int i = 0; is_wanted && i < statements->count; i++)
        reject_in_statement(sema, statements->items[i]);
}
