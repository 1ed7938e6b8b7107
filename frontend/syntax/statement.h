/* One parsed statement, before it is nested among the others. */
#pragma once

#include "frontend/syntax/tree.h"

typedef enum {
    CONSTRUCT_ANY_UNIT, /* what a bare END closes */
    CONSTRUCT_PROGRAM,
    CONSTRUCT_MODULE,
    CONSTRUCT_SUBMODULE,
    CONSTRUCT_SUBROUTINE,
    CONSTRUCT_FUNCTION,
    CONSTRUCT_SEPARATE_PROCEDURE,
    CONSTRUCT_BLOCK_DATA,
    CONSTRUCT_TYPE,
    CONSTRUCT_INTERFACE,
    CONSTRUCT_ENUM,
    CONSTRUCT_IF,
    CONSTRUCT_SELECT,
    CONSTRUCT_WHERE,
    CONSTRUCT_DO,
    CONSTRUCT_FORALL,
    CONSTRUCT_ASSOCIATE,
    CONSTRUCT_BLOCK,
    CONSTRUCT_CRITICAL,
    CONSTRUCT_TEAM,
} Construct;

typedef enum {
    ROLE_NONE, /* has been refused, or was not understood */
    ROLE_SIMPLE,
    ROLE_BEGIN,
    ROLE_ARM, /* ELSE IF, ELSE, ELSEWHERE, CASE */
    ROLE_CONTAINS,
    ROLE_END,
} StatementRole;

typedef struct {
    StatementRole role;
    Construct construct; /* that it begins, continues or ends */
    SourceRange range;
    int label;
    SyntaxStmt *node;      /* ROLE_SIMPLE and ROLE_BEGIN; for ROLE_END, what follows the construct */
    SyntaxName name;       /* that follows ROLE_ARM and ROLE_END */
    SyntaxExprList tests;  /* ROLE_ARM */
    SyntaxType *guard;     /* ROLE_ARM */
    SyntaxStmtKind select; /* ROLE_ARM: the kind of SELECT that it belongs in */
    int last_label;        /* `do 10` */
    bool is_damaged;       /* has a syntax error: only its role is known */
} Statement;

/* Features that more than one statement can reveal. */
#define FEATURE_STRUCTURES "DEC structures"
#define FEATURE_PARAMETERISED_TYPES "parameterised derived types"
