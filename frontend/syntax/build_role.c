/* Gives a parsed statement its role in the nesting of constructs. */
#include "frontend/syntax/build.h"
#include "frontend/syntax/constructs.h"

void set_simple(Parser *parser, SyntaxStmt *node)
{
    parser->statement.role = node ? ROLE_SIMPLE : ROLE_NONE;
    parser->statement.node = node;
}

void set_construct(Parser *parser, SyntaxStmt *node, const Token *name)
{
    if (name)
        node->construct_name = (SyntaxName){name->text, name->range};
    parser->statement.role = ROLE_BEGIN;
    parser->statement.construct = construct_of(node->kind);
    parser->statement.node = node;
}

void set_unit(Parser *parser, Construct construct, SyntaxName name)
{
    SyntaxStmt *node = build_stmt(parser, construct_info(construct)->kind, name.range);
    node->unit.name = name;
    node->unit.identifier = name.text;
    set_construct(parser, node, NULL);
    parser->statement.construct = construct;
}

void set_submodule(Parser *parser, SyntaxName ancestor, SyntaxName parent, SyntaxName name)
{
    set_unit(parser, CONSTRUCT_SUBMODULE, name);
    SyntaxStmt *node = parser->statement.node;
    node->unit.identifier = arena_format(parser->arena, "%s@%s", ancestor.text, name.text);
    node->unit.parent = ancestor;
    if (parent.text)
        node->unit.parent = (SyntaxName){arena_format(parser->arena, "%s@%s", ancestor.text, parent.text),
                                         source_span(ancestor.range, parent.range)};
}

void set_interface(Parser *parser, SyntaxName name, bool is_abstract)
{
    SyntaxStmt *node = build_stmt(parser, SYNTAX_INTERFACE, name.range);
    node->definition.name = name;
    node->definition.is_abstract = is_abstract;
    set_construct(parser, node, NULL);
}

void set_derived_type(Parser *parser, SyntaxName name, SyntaxAttributeList attributes)
{
    SyntaxStmt *node = build_stmt(parser, SYNTAX_DERIVED_TYPE, name.range);
    node->definition.name = name;
    node->definition.attributes = attributes;
    set_construct(parser, node, NULL);
}

void set_arm(Parser *parser, Construct construct, SyntaxExprList tests, SyntaxName name)
{
    parser->statement.role = ROLE_ARM;
    parser->statement.construct = construct;
    parser->statement.tests = tests;
    parser->statement.name = name;
    parser->statement.select = SYNTAX_SELECT_CASE;
}

void set_type_guard(Parser *parser, SyntaxType *guard, SyntaxName name)
{
    set_arm(parser, CONSTRUCT_SELECT, NO_EXPRS, name);
    parser->statement.select = SYNTAX_SELECT_TYPE;
    parser->statement.guard = guard;
}

void set_rank_guard(Parser *parser, SyntaxExprList rank, SyntaxName name)
{
    set_arm(parser, CONSTRUCT_SELECT, rank, name);
    parser->statement.select = SYNTAX_SELECT_RANK;
}

void set_end(Parser *parser, const Token *keyword, SyntaxName name)
{
    parser->statement.role = ROLE_END;
    parser->statement.construct = keyword->value;
    parser->statement.name = name;
}
