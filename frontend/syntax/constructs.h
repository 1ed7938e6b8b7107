/* The things that a statement can begin and an END statement ends. */
#pragma once

#include "frontend/syntax/statement.h"

typedef struct {
    SyntaxStmtKind kind; /* of its node */
    const char *keyword; /* that follows END */
    const char *arms;    /* the statements that divide it, if any */
} ConstructInfo;

const ConstructInfo *construct_info(Construct construct);
Construct construct_of(SyntaxStmtKind kind);

/* A program unit, a subprogram or an interface body. */
static inline bool construct_is_unit(Construct construct)
{
    return construct <= CONSTRUCT_BLOCK_DATA;
}

static inline bool construct_is_executable(Construct construct)
{
    return construct >= CONSTRUCT_IF;
}

static inline bool construct_is_procedure(Construct construct)
{
    return construct >= CONSTRUCT_SUBROUTINE && construct <= CONSTRUCT_SEPARATE_PROCEDURE;
}
