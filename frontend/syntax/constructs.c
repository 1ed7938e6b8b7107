/* The table of constructs and program units that an END statement closes. */
#include "frontend/syntax/constructs.h"

static const ConstructInfo CONSTRUCTS[] = {
    [CONSTRUCT_ANY_UNIT] = {SYNTAX_PROGRAM, "", NULL},
    [CONSTRUCT_PROGRAM] = {SYNTAX_PROGRAM, "PROGRAM", NULL},
    [CONSTRUCT_MODULE] = {SYNTAX_MODULE, "MODULE", NULL},
    [CONSTRUCT_SUBMODULE] = {SYNTAX_MODULE, "SUBMODULE", NULL},
    [CONSTRUCT_SUBROUTINE] = {SYNTAX_SUBROUTINE, "SUBROUTINE", NULL},
    [CONSTRUCT_FUNCTION] = {SYNTAX_FUNCTION, "FUNCTION", NULL},
    [CONSTRUCT_SEPARATE_PROCEDURE] = {SYNTAX_SUBROUTINE, "PROCEDURE", NULL},
    [CONSTRUCT_BLOCK_DATA] = {SYNTAX_BLOCK_DATA, "BLOCK DATA", NULL},
    [CONSTRUCT_TYPE] = {SYNTAX_DERIVED_TYPE, "TYPE", NULL},
    [CONSTRUCT_INTERFACE] = {SYNTAX_INTERFACE, "INTERFACE", NULL},
    [CONSTRUCT_ENUM] = {SYNTAX_ENUM, "ENUM", NULL},
    [CONSTRUCT_IF] = {SYNTAX_IF, "IF", "ELSE"},
    [CONSTRUCT_SELECT] = {SYNTAX_SELECT_CASE, "SELECT", "CASE"},
    [CONSTRUCT_WHERE] = {SYNTAX_WHERE, "WHERE", "ELSEWHERE"},
    [CONSTRUCT_DO] = {SYNTAX_DO, "DO", NULL},
    [CONSTRUCT_FORALL] = {SYNTAX_FORALL, "FORALL", NULL},
    [CONSTRUCT_ASSOCIATE] = {SYNTAX_ASSOCIATE, "ASSOCIATE", NULL},
    [CONSTRUCT_BLOCK] = {SYNTAX_BLOCK, "BLOCK", NULL},
    [CONSTRUCT_CRITICAL] = {SYNTAX_BLOCK, "CRITICAL", NULL},
};

const ConstructInfo *construct_info(Construct construct)
{
    return &CONSTRUCTS[construct];
}

Construct construct_of(SyntaxStmtKind kind)
{
    if (kind == SYNTAX_DO_CONCURRENT)
        return CONSTRUCT_DO;
    if (kind == SYNTAX_SELECT_TYPE || kind == SYNTAX_SELECT_RANK)
        return CONSTRUCT_SELECT;
    Construct construct = CONSTRUCT_PROGRAM;
    while (CONSTRUCTS[construct].kind != kind)
        construct++;
    return construct;
}
