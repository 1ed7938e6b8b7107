/* What -std= rejects for being newer than the standard that it names: statements, attributes, specifiers and forms of
 * declarations. Rules that a later standard only relaxed are not checked. */
#include "frontend/semantics/warnings/warnings.h"

#include <string.h>

typedef struct {
    int year;
    const char *name;
} Feature;

static const Feature STATEMENTS[SYNTAX_DIRECTIVE + 1] = {
    [SYNTAX_ASSOCIATE] = {2003, "ASSOCIATE"},
    [SYNTAX_ENUM] = {2003, "ENUM"},
    [SYNTAX_FLUSH] = {2003, "FLUSH"},
    [SYNTAX_IMPORT] = {2003, "IMPORT"},
    [SYNTAX_PROCEDURE] = {2003, "a PROCEDURE declaration"},
    [SYNTAX_SELECT_TYPE] = {2003, "SELECT TYPE"},
    [SYNTAX_WAIT] = {2003, "WAIT"},
    [SYNTAX_BLOCK] = {2008, "BLOCK"},
    [SYNTAX_DO_CONCURRENT] = {2008, "DO CONCURRENT"},
    [SYNTAX_ERROR_STOP] = {2008, "ERROR STOP"},
    [SYNTAX_SYNC_ALL... SYNTAX_UNLOCK] = {2008, "image control"},
    [SYNTAX_EVENT_POST... SYNTAX_EVENT_WAIT] = {2018, "an event"},
    [SYNTAX_FORM_TEAM... SYNTAX_CHANGE_TEAM] = {2018, "a team"},
    [SYNTAX_GENERIC] = {2018, "GENERIC outside a type"},
    [SYNTAX_IMPORT_ONLY] = {2018, "IMPORT with ONLY or NONE"},
    [SYNTAX_SELECT_RANK] = {2018, "SELECT RANK"},
};

static const Feature ATTRIBUTES[SYNTAX_ATTR_RECURSIVE + 1] = {
    [SYNTAX_ATTR_ABSTRACT] = {2003, "ABSTRACT"},
    [SYNTAX_ATTR_ASYNCHRONOUS] = {2003, "ASYNCHRONOUS"},
    [SYNTAX_ATTR_BIND] = {2003, "BIND"},
    [SYNTAX_ATTR_EXTENDS] = {2003, "EXTENDS"},
    [SYNTAX_ATTR_PROTECTED] = {2003, "PROTECTED"},
    [SYNTAX_ATTR_VALUE] = {2003, "VALUE"},
    [SYNTAX_ATTR_VOLATILE] = {2003, "VOLATILE"},
    [SYNTAX_ATTR_CODIMENSION] = {2008, "a coarray"},
    [SYNTAX_ATTR_CONTIGUOUS] = {2008, "CONTIGUOUS"},
    [SYNTAX_ATTR_IMPURE] = {2008, "IMPURE"},
    [SYNTAX_ATTR_MODULE] = {2008, "the prefix MODULE"},
    [SYNTAX_ATTR_NON_RECURSIVE] = {2018, "NON_RECURSIVE"},
};

static const Feature SPECIFIERS[] = {
    {2003, "asynchronous"}, {2003, "decimal"}, {2003, "encoding"}, {2003, "errmsg"},  {2003, "id"},
    {2003, "iomsg"},        {2003, "pending"}, {2003, "pos"},      {2003, "round"},   {2003, "sign"},
    {2003, "source"},       {2003, "stream"},  {2008, "mold"},     {2008, "newunit"}, {2018, "quiet"},
};

static const Feature MODULES[] = {{2003, "ieee_arithmetic"},
                                  {2003, "ieee_exceptions"},
                                  {2003, "ieee_features"},
                                  {2003, "iso_c_binding"},
                                  {2003, "iso_fortran_env"}};

void require_standard(Sema *sema, SourceRange range, int year, const char *feature)
{
    int wanted = sema->file->options->standard;
    if (wanted && wanted < year && is_written_by_user(sema, range))
        diag_error(sema->diags, range, "%s is from Fortran %d, but -std= asks for Fortran %d", feature, year, wanted);
}

static int year_of(const char *name, const Feature *features, int count)
{
    for (int i = 0; i < count; i++)
        if (!strcmp(name, features[i].name))
            return features[i].year;
    return 0;
}

static void date_specifiers(Sema *sema, const SyntaxExprList *arguments)
{
    for (int i = 0; i < arguments->count; i++) {
        if (arguments->items[i]->kind != SYNTAX_KEYWORD)
            continue;
        SyntaxName name = arguments->items[i]->keyword.name;
        require_standard(sema, name.range, year_of(name.text, SPECIFIERS, COUNT_OF(SPECIFIERS)), "this specifier");
    }
}

static void date_dimensions(Sema *sema, const SyntaxExprList *dimensions)
{
    enum { MOST_DIMENSIONS_OF_2003 = 7 };
    if (dimensions->count > MOST_DIMENSIONS_OF_2003)
        require_standard(sema, dimensions->items[0]->range, 2008, "a rank above 7");
    else if (dimensions->count && dimensions->items[0]->kind == SYNTAX_DOTS)
        require_standard(sema, dimensions->items[0]->range, 2018, "assumed rank");
}

static void date_attributes(Sema *sema, const SyntaxAttributeList *attributes)
{
    for (int i = 0; i < attributes->count; i++) {
        const SyntaxAttribute *attribute = &attributes->items[i];
        require_standard(sema, attribute->range, ATTRIBUTES[attribute->kind].year, ATTRIBUTES[attribute->kind].name);
        if (attribute->kind == SYNTAX_ATTR_DIMENSION)
            date_dimensions(sema, &attribute->arguments);
    }
}

static void date_type(Sema *sema, const SyntaxType *type)
{
    if (!type)
        return;
    if (type->is_polymorphic)
        require_standard(sema, type->range, 2003, "CLASS");
    if (type->kind == SYNTAX_TYPE_ASSUMED)
        require_standard(sema, type->range, 2018, "TYPE(*)");
    for (int i = 0; i < type->selectors.count; i++) {
        const SyntaxExpr *selector = type->selectors.items[i];
        if ((selector->kind == SYNTAX_KEYWORD ? selector->keyword.value : selector)->kind == SYNTAX_RANGE)
            require_standard(sema, selector->range, 2003, "a deferred length");
    }
}

static bool is_null_call(const SyntaxExpr *value)
{
    return value->kind == SYNTAX_APPLY && value->apply.base->kind == SYNTAX_NAME &&
           !strcmp(value->apply.base->name, "null");
}

static void date_declaration(Sema *sema, const SyntaxStmt *stmt)
{
    date_type(sema, stmt->declaration.type);
    date_attributes(sema, &stmt->declaration.attributes);
    for (int i = 0; i < stmt->declaration.entities.count; i++) {
        const SyntaxEntity *entity = &stmt->declaration.entities.items[i];
        date_dimensions(sema, &entity->dimensions);
        if (entity->codimensions.count)
            require_standard(sema, entity->name.range, 2008, "a coarray");
        if (entity->initial_is_target && !is_null_call(entity->initial_value))
            require_standard(sema, entity->initial_value->range, 2008, "an initial target");
    }
}

static void date_definition(Sema *sema, const SyntaxStmt *stmt)
{
    date_attributes(sema, &stmt->definition.attributes);
    if (stmt->kind == SYNTAX_INTERFACE && stmt->definition.is_abstract)
        require_standard(sema, stmt->range, 2003, "an abstract interface");
    if (stmt->definition.bindings.count)
        require_standard(sema, stmt->definition.bindings.items[0]->range, 2003, "a type-bound procedure");
    for (int i = 0; stmt->kind == SYNTAX_DERIVED_TYPE && i < stmt->definition.body.count; i++) {
        const SyntaxStmt *line = stmt->definition.body.items[i];
        if (line->kind == SYNTAX_DECLARATION && find_attribute(&line->declaration.attributes, SYNTAX_ATTR_ALLOCATABLE))
            require_standard(sema, line->range, 2003, "an allocatable component");
    }
}

static void date_concurrent_header(Sema *sema, const SyntaxStmt *stmt)
{
    if (stmt->concurrent.index_type)
        require_standard(sema, stmt->concurrent.index_type->range, 2008, "a type for the indices");
    if (stmt->concurrent.reduced.count)
        require_standard(sema, stmt->concurrent.reduced.items[0].range, 2023, "REDUCE");
    else if (stmt->concurrent.locals.count || stmt->concurrent.initialised_locals.count ||
             stmt->concurrent.shared.count)
        require_standard(sema, stmt->range, 2018, "locality");
}

void reject_newer_features_in(Sema *sema, const SyntaxStmt *stmt)
{
    require_standard(sema, stmt->range, STATEMENTS[stmt->kind].year, STATEMENTS[stmt->kind].name);
    switch (stmt->kind) {
    case SYNTAX_PROGRAM ... SYNTAX_BLOCK_DATA:
        date_type(sema, stmt->unit.result_type);
        date_attributes(sema, &stmt->unit.attributes);
        if (stmt->unit.parent.text)
            require_standard(sema, stmt->range, 2008, "a submodule");
        break;
    case SYNTAX_USE:
        if (!stmt->use.is_non_intrinsic)
            require_standard(sema, stmt->use.module.range, year_of(stmt->use.module.text, MODULES, COUNT_OF(MODULES)),
                             "this module");
        break;
    case SYNTAX_IMPLICIT:
        if (stmt->implicit.none_of.count)
            require_standard(sema, stmt->range, 2018, "IMPLICIT NONE with a list");
        break;
    case SYNTAX_DECLARATION:
    case SYNTAX_PROCEDURE:
    case SYNTAX_ATTRIBUTE:
        date_declaration(sema, stmt);
        break;
    case SYNTAX_DERIVED_TYPE:
    case SYNTAX_INTERFACE:
        date_definition(sema, stmt);
        break;
    case SYNTAX_DO_CONCURRENT:
    case SYNTAX_FORALL:
        date_concurrent_header(sema, stmt);
        break;
    case SYNTAX_ALLOCATE:
        if (stmt->allocate.type)
            require_standard(sema, stmt->allocate.type->range, 2003, "a type in ALLOCATE");
        date_specifiers(sema, &stmt->allocate.arguments);
        break;
    case SYNTAX_STOP:
    case SYNTAX_ERROR_STOP:
    case SYNTAX_DEALLOCATE:
        date_specifiers(sema, &stmt->arguments);
        break;
    case SYNTAX_READ ... SYNTAX_WAIT:
        date_specifiers(sema, &stmt->io.controls);
        break;
    default:
        break;
    }
}

void reject_newer_constructor(Sema *sema, const SyntaxExpr *constructor)
{
    if (!sema->file->options->standard || !is_written_by_user(sema, constructor->range))
        return;
    SourcePosition start = source_position(sema->diags->sources, constructor->range.start);
    if (constructor->constructor.type)
        require_standard(sema, constructor->range, 2003, "a type in an array constructor");
    else if (start.line_text[start.column - 1] == '[')
        require_standard(sema, constructor->range, 2003, "an array constructor in square brackets");
    for (int i = 0; i < constructor->constructor.items.count; i++) {
        const SyntaxExpr *item = constructor->constructor.items.items[i];
        if (item->kind == SYNTAX_IMPLIED_DO && item->implied_do.control.type)
            require_standard(sema, item->range, 2018, "a type in an implied DO");
    }
}
