/* An OpenMP directive as it was written. It is one statement, and so is its END: semantic analysis pairs them. */
#pragma once

#include "frontend/openmp.h"
#include "frontend/syntax/tree.h"

typedef struct {
    ClauseKind kind;
    SourceRange range;
    const char *modifier; /* what stands before a colon; words have no blanks and are in lower case */
    const char *word;     /* of DEFAULT, SCHEDULE and their kin */
    SyntaxExprList items; /* a COMMON block is a name with its slashes */
    SyntaxExpr *value;
} SyntaxClause;

typedef struct SyntaxDirective {
    const char *spelling, *text;
    LeafSet leaves;
    bool is_end;
    SyntaxExprList items; /* in parentheses after its name */
    VECTOR(SyntaxClause) clauses;

    /* DECLARE REDUCTION */
    const char *reduction_name;
    VECTOR(SyntaxType *) types;
    SyntaxStmt *combiner, *initializer;
} SyntaxDirective;

static inline const SyntaxClause *find_clause(const SyntaxDirective *directive, ClauseKind kind)
{
    for (int i = 0; i < directive->clauses.count; i++)
        if (directive->clauses.items[i].kind == kind)
            return &directive->clauses.items[i];
    return NULL;
}
