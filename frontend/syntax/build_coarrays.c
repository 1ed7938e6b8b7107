/* The statements of coarrays. */
#include "frontend/syntax/build.h"

void require_coarrays(Parser *parser, SourceRange range)
{
    if (!parser->options->coarrays)
        diag_unsupported(parser->diags, range, COARRAYS_WITHOUT_OPTION);
}

SyntaxStmt *build_image_control(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExprList arguments)
{
    require_coarrays(parser, range);
    return build_with_arguments(parser, kind, range, arguments);
}

/* With one image, CRITICAL is a BLOCK that starts by setting its status, and CHANGE TEAM one that starts by changing.
 */
void set_image_block(Parser *parser, SyntaxStmt *first, const Token *name)
{
    SyntaxStmt *block = build_block(parser, SYNTAX_BLOCK, first->range, NO_EXPRS);
    VECTOR_PUSH(parser->arena, &block->block.body, first);
    set_construct(parser, block, name);
    parser->statement.construct = first->kind == SYNTAX_CHANGE_TEAM ? CONSTRUCT_TEAM : CONSTRUCT_CRITICAL;
}

/* The team is left after the BLOCK, which is where an EXIT goes. */
void set_end_team(Parser *parser, const Token *keyword, SyntaxExprList arguments, SyntaxName name)
{
    set_end(parser, keyword, name);
    parser->statement.node = build_with_arguments(parser, SYNTAX_END_TEAM, keyword->range, arguments);
}
