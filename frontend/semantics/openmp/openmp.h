/* The checking of OpenMP's directives. Private to this folder; directives.h has what the rest of semantics calls. */
#pragma once

#include "frontend/semantics/openmp/directives.h"
#include "frontend/syntax/directive.h"
#include "frontend/tree/directive.h"

typedef enum {
    SHARING_SHARED = 1 << 0,
    SHARING_PRIVATE = 1 << 1,
    SHARING_FIRST = 1 << 2,
    SHARING_LAST = 1 << 3,
    SHARING_REDUCED = 1 << 4,
    SHARING_LINEAR = 1 << 5,
} Sharing;

/* A variable from outside a construct that is named in it. */
typedef struct {
    Symbol *variable;
    SourceRange range;
    unsigned sharing; /* 0 until a clause or a rule settles it */
    bool is_loop_variable;
    bool is_only_model; /* a construct inside takes no more than its shape */
    bool is_combined;   /* shared, because a later part of the same directive copies it */
    const SyntaxClause *clause;
    Expr *step;
} Mention;

typedef enum { DEFAULT_NOT_GIVEN, DEFAULT_SHARED, DEFAULT_PRIVATE, DEFAULT_FIRSTPRIVATE, DEFAULT_NONE } Default;

/* A construct whose statements are being checked. */
typedef struct Region {
    Directive *directive;
    const SyntaxDirective *syntax, *end; /* the latter may be NULL */
    SourceRange range;
    LeafSet leaves; /* the whole directive's */
    Scope *scope;
    Default default_sharing;
    VECTOR(Mention *) mentions;
    PointerMap mention_of;
    struct Region *outer;
    VECTOR(struct Region *) inner;
} Region;

const char *leaf_name(Sema *sema, const char *spelling); /* in capitals */

/* clauses.c */
Leaf construct_of_leaf(LeafSet leaves, Leaf leaf); /* the one that it joins, or itself */
bool check_clauses_belong(Sema *sema, const SyntaxDirective *syntax, LeafSet leaves);
void check_clauses(Body *body, Region *region);
SymbolList listed_variables(Sema *sema, const SyntaxExpr *item);

/* sharing.c */
Mention *mention(Sema *sema, Region *region, Symbol *variable, SourceRange range);
void give_sharing(Sema *sema, Region *region, Symbol *variable, SourceRange range, Sharing sharing);
void close_region(Sema *sema, Region *region);

/* copies.c */
Private make_private(Sema *sema, const Mention *mention);
Private make_broadcast(Sema *sema, Symbol *variable, SourceRange range);

/* reductions.c */
void check_reduction(Sema *sema, Private *entry, const SyntaxClause *clause, SourceRange range);

/* loops.c */
void find_governed_loops(Sema *sema, Region *region);
void check_sinks(Sema *sema, const Directive *ordered, SourceRange range);

/* atomic.c */
void check_atomic(Sema *sema, Directive *directive, SourceRange range);
