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

/* With one image, CRITICAL is a BLOCK that starts by setting its status. */
void set_critical(Parser *parser, SyntaxStmt *status, const Token *name)
{
    SyntaxStmt *block = build_block(parser, SYNTAX_BLOCK, status->range, NO_EXPRS);
    VECTOR_PUSH(parser->arena, &block->block.body, status);
    set_construct(parser, block, name);
    parser->statement.construct = CONSTRUCT_CRITICAL;
}
