/* Constructors of types, specification statements and procedure headings. */
#include "frontend/syntax/build.h"

#include <string.h>

static const char *const INTRINSIC_TYPE_NAMES[SYNTAX_TYPE_DERIVED] = {
    [SYNTAX_TYPE_INTEGER] = "integer",
    [SYNTAX_TYPE_REAL] = "real",
    [SYNTAX_TYPE_DOUBLE_PRECISION] = "doubleprecision",
    [SYNTAX_TYPE_COMPLEX] = "complex",
    [SYNTAX_TYPE_DOUBLE_COMPLEX] = "doublecomplex",
    [SYNTAX_TYPE_LOGICAL] = "logical",
    [SYNTAX_TYPE_CHARACTER] = "character",
};

static SyntaxTypeKind type_named(const char *name)
{
    SyntaxTypeKind kind = 0;
    while (kind < SYNTAX_TYPE_DERIVED && strcmp(name, INTRINSIC_TYPE_NAMES[kind]) != 0)
        kind++;
    return kind;
}

static bool is_name(const SyntaxExpr *expr, const char *name)
{
    return expr->kind == SYNTAX_NAME && !strcmp(expr->name, name);
}

static bool is_binary(const SyntaxExpr *expr, Operator op)
{
    return expr->kind == SYNTAX_BINARY && expr->operation.op == op;
}

SyntaxType *build_type(Parser *parser, SyntaxTypeKind kind, SourceRange range)
{
    SyntaxType *type = ARENA_NEW(parser->arena, SyntaxType);
    type->kind = kind;
    type->range = range;
    return type;
}

/* Reads `name`, `name(selectors)` or `name*length` as a type. */
SyntaxType *build_type_from_expr(Parser *parser, SyntaxExpr *expr)
{
    SyntaxType *type = build_type(parser, SYNTAX_TYPE_DERIVED, expr->range);
    const SyntaxExpr *name = expr;
    if (expr->kind == SYNTAX_APPLY) {
        name = expr->apply.base;
        type->selectors = expr->apply.arguments;
    } else if (is_binary(expr, OPERATOR_MULTIPLY)) {
        name = expr->operation.left;
        type->star = expr->operation.right;
    }
    if (name->kind == SYNTAX_NAME)
        type->kind = type_named(name->name);
    if (type->kind != SYNTAX_TYPE_DERIVED)
        return type;
    if (name->kind != SYNTAX_NAME || type->star)
        diag_error(parser->diags, expr->range, "expected a type");
    else if (name != expr)
        diag_unsupported(parser->diags, expr->range, FEATURE_PARAMETERISED_TYPES);
    else
        type->derived_name = (SyntaxName){name->name, name->range};
    return type;
}

SyntaxType *build_class(Parser *parser, SourceRange range, SyntaxExpr *name_or_star)
{
    SyntaxType *type = name_or_star->kind == SYNTAX_STAR ? build_type(parser, SYNTAX_TYPE_DERIVED, range)
                                                         : build_type_from_expr(parser, name_or_star);
    if (type->kind != SYNTAX_TYPE_DERIVED)
        diag_error(parser->diags, name_or_star->range, "CLASS needs a derived type, not an intrinsic one");
    type->range = range;
    type->is_polymorphic = true;
    return type;
}

SyntaxExpr *build_double_type_name(Parser *parser, const Token *keyword)
{
    return build_name(parser, (SyntaxName){INTRINSIC_TYPE_NAMES[keyword->value], keyword->range});
}

SyntaxAttribute *build_attribute(Parser *parser, SyntaxAttributeKind kind, SourceRange range, SyntaxExprList arguments)
{
    SyntaxAttribute attribute = {kind, range, arguments};
    return arena_copy(parser->arena, &attribute, sizeof attribute);
}

SyntaxAttributeList add_attribute(Parser *parser, SyntaxAttributeList list, const SyntaxAttribute *attribute)
{
    if (attribute)
        VECTOR_PUSH(parser->arena, &list, *attribute);
    return list;
}

SyntaxEntity *build_entity(Parser *parser, SyntaxName name, SyntaxExprList dimensions)
{
    SyntaxEntity entity = {.name = name, .dimensions = dimensions};
    return arena_copy(parser->arena, &entity, sizeof entity);
}

SyntaxName build_operator_name(Parser *parser, SourceRange range, const Token *op)
{
    const char *spelling = op->value == OPERATOR_DEFINED ? op->text : operator_spelling(op->value);
    return (SyntaxName){arena_format(parser->arena, "operator(%s)", spelling), range};
}

SyntaxStmt *build_declaration(Parser *parser, SourceRange range, SyntaxType *type, SyntaxAttributeList attributes,
                              SyntaxEntityList entities)
{
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_DECLARATION, range);
    stmt->declaration.type = type;
    stmt->declaration.attributes = attributes;
    stmt->declaration.entities = entities;
    return stmt;
}

SyntaxStmt *build_procedure_declaration(Parser *parser, SourceRange range, SyntaxExpr *interface,
                                        SyntaxAttributeList attributes, SyntaxEntityList entities)
{
    SyntaxStmt *stmt = build_declaration(parser, range, NULL, attributes, entities);
    stmt->kind = SYNTAX_PROCEDURE;
    if (!interface)
        return stmt;
    const SyntaxExpr *applied = interface->kind == SYNTAX_APPLY ? interface->apply.base : NULL;
    if (interface->kind == SYNTAX_NAME && type_named(interface->name) == SYNTAX_TYPE_DERIVED)
        stmt->declaration.interface = (SyntaxName){interface->name, interface->range};
    else if (applied && is_name(applied, "class") && interface->apply.arguments.count == 1)
        stmt->declaration.type = build_class(parser, interface->range, interface->apply.arguments.items[0]);
    else if (applied && is_name(applied, "type") && interface->apply.arguments.count == 1)
        stmt->declaration.type = build_type_from_expr(parser, interface->apply.arguments.items[0]);
    else
        stmt->declaration.type = build_type_from_expr(parser, interface);
    return stmt;
}

SyntaxStmt *build_attribute_stmt(Parser *parser, SourceRange range, const SyntaxAttribute *attribute,
                                 SyntaxEntityList entities)
{
    SyntaxStmt *stmt =
        build_declaration(parser, range, NULL, add_attribute(parser, NO_ATTRIBUTES, attribute), entities);
    stmt->kind = SYNTAX_ATTRIBUTE;
    return stmt;
}

SyntaxStmt *build_keyword_stmt(Parser *parser, SourceRange range, const Token *keyword, SyntaxEntityList entities)
{
    const SyntaxAttribute *attribute = build_attribute(parser, keyword->value, keyword->range, NO_EXPRS);
    return build_attribute_stmt(parser, range, attribute, entities);
}

SyntaxStmt *build_generic(Parser *parser, SourceRange range, SyntaxAttributeList attributes, SyntaxName name,
                          SyntaxNameList specifics)
{
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_GENERIC, range);
    stmt->generic.name = name;
    stmt->generic.attributes = attributes;
    stmt->generic.specifics = specifics;
    return stmt;
}

SyntaxStmt *build_use(Parser *parser, SyntaxName nature, SyntaxName module)
{
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_USE, module.range);
    stmt->use.module = module;
    stmt->use.is_intrinsic = nature.text && !strcmp(nature.text, "intrinsic");
    stmt->use.is_non_intrinsic = nature.text && !strcmp(nature.text, "non_intrinsic");
    if (nature.text && !stmt->use.is_intrinsic && !stmt->use.is_non_intrinsic)
        diag_error(parser->diags, nature.range, "expected INTRINSIC or NON_INTRINSIC");
    return stmt;
}

void add_rename(Parser *parser, SyntaxStmt *use, SyntaxRename rename)
{
    if (!use->use.only && rename.local.range.start == rename.remote.range.start)
        diag_error(parser->diags, rename.local.range, "expected 'only:' before '%s', or '=>' after it",
                   rename.local.text);
    VECTOR_PUSH(parser->arena, &use->use.renames, rename);
}

/* From 0 for 'a'; negative for anything but a letter. */
static int letter_index(const SyntaxExpr *expr)
{
    return expr->kind == SYNTAX_NAME && !expr->name[1] ? expr->name[0] - 'a' : -1;
}

void add_implicit_rule(Parser *parser, SyntaxStmt *implicit, SyntaxType *type, SyntaxExprList letters)
{
    SyntaxImplicitRule rule = {.type = type};
    for (int i = 0; i < letters.count; i++) {
        const SyntaxExpr *item = letters.items[i];
        bool is_range = is_binary(item, OPERATOR_SUBTRACT);
        int first = letter_index(is_range ? item->operation.left : item);
        int last = letter_index(is_range ? item->operation.right : item);
        if (first < 0 || last < first)
            diag_error(parser->diags, item->range, "expected a letter, or a range of letters in alphabetical order");
        else
            rule.letters |= (2U << last) - (1U << first);
    }
    VECTOR_PUSH(parser->arena, &implicit->implicit.rules, rule);
}

void add_equivalence(Parser *parser, SyntaxStmt *equivalence, SourceRange range, SyntaxExprList objects)
{
    if (objects.count < 2)
        diag_error(parser->diags, range, "an EQUIVALENCE set needs at least two objects");
    SyntaxExpr *set = build_expr(parser, SYNTAX_PARENS, range);
    set->items = objects;
    VECTOR_PUSH(parser->arena, &equivalence->arguments, set);
}

SyntaxDataSet *add_data_value(Parser *parser, SyntaxDataSet *set, SyntaxExpr *repeat, SyntaxExpr *value)
{
    if (!set)
        set = ARENA_NEW(parser->arena, SyntaxDataSet);
    VECTOR_PUSH(parser->arena, &set->values, (SyntaxDataValue){repeat, value});
    return set;
}

SyntaxStmt *add_group(Parser *parser, SyntaxStmt *stmt, SyntaxStmtKind kind, SyntaxName name, const SyntaxEntity *first)
{
    if (!stmt)
        stmt = build_stmt(parser, kind, first->name.range);
    SyntaxGroup group = {.name = name};
    VECTOR_PUSH(parser->arena, &group.members, *first);
    VECTOR_PUSH(parser->arena, &stmt->groups, group);
    return stmt;
}

SyntaxStmt *build_prefix(Parser *parser, SyntaxAttributeList before, SyntaxType *type, SyntaxAttributeList after)
{
    SyntaxStmt *stmt = ARENA_NEW(parser->arena, SyntaxStmt);
    stmt->unit.result_type = type;
    stmt->unit.attributes = before;
    for (int i = 0; i < after.count; i++)
        VECTOR_PUSH(parser->arena, &stmt->unit.attributes, after.items[i]);
    return stmt;
}

SyntaxStmt *build_procedure(Parser *parser, SyntaxStmtKind kind, SyntaxStmt *prefix, SyntaxName name,
                            SyntaxNameList dummies)
{
    SyntaxStmt *stmt = prefix ? prefix : ARENA_NEW(parser->arena, SyntaxStmt);
    stmt->kind = kind;
    stmt->unit.name = name;
    set_dummies(parser, stmt, dummies);
    return stmt;
}

void add_result(Parser *parser, SyntaxStmt *procedure, SyntaxName name)
{
    if (procedure->kind == SYNTAX_SUBROUTINE)
        diag_error(parser->diags, name.range, "a subroutine has no RESULT");
    else if (procedure->unit.result_name.text)
        diag_error(parser->diags, name.range, "a function has only one RESULT");
    procedure->unit.result_name = name;
}
