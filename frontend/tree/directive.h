/* A checked OpenMP construct. A combined one arrives as several, each the only statement of the one around it. */
#pragma once

#include "abi/runtime/openmp.h"
#include "frontend/openmp.h"
#include "frontend/tree/stmt.h"

typedef enum {
    REDUCE_SUM,
    REDUCE_PRODUCT,
    REDUCE_AND, /* these three of logicals too */
    REDUCE_OR,
    REDUCE_XOR,
    REDUCE_EQV,
    REDUCE_MAX,
    REDUCE_MIN,
    REDUCE_DECLARED,
} Reducer;

/* Statements that run for each pair of elements, which the two scalars stand for. */
typedef struct {
    Symbol *of_original, *of_copy;
    Block statements;
} ElementAction;

/* A variable that has a copy for each thread or task. The construct's statements name the original, and mean the copy.
 */
typedef struct {
    Symbol *original, *copy;
    Block start;         /* runs once the copy exists; it and `finish` name both */
    Block finish;        /* runs where the last iteration or section ran */
    bool needs_defaults; /* `start` copies it only for the shapes of its components */
    Expr *linear_step;
    bool is_reduced;
    Reducer reducer;
    ElementAction initializer, combiner; /* of REDUCE_DECLARED */
} Private;

typedef VECTOR(Private) PrivateList;

typedef struct {
    Expr *variable;
    Expr *value;       /* what it is given, or NULL */
    Expr *old_value;   /* the part of `value` that is the variable, or NULL */
    ExprList operands; /* the other parts, which are evaluated once */
    Stmt *capture;     /* or NULL */
    Expr *captured;    /* the part of its value that is the variable */
    bool captures_old_value;
} Atomic;

typedef struct Directive {
    Leaf leaf;
    bool is_simd; /* which joins the loop construct that it is combined with, as DISTRIBUTE joins DO */
    bool has[CLAUSE_COUNT];
    Expr *values[CLAUSE_COUNT];
    struct Directive *outer;
    Block body; /* of SECTIONS: one SECTION after another */

    PrivateList privates;
    PrivateList broadcasts; /* COPYIN and COPYPRIVATE: `start` fills the copy, and `finish` reads it */

    Block loops;  /* the DO statements that it governs, from the outermost */
    int collapse; /* how many of them it shares out; the others belong to ORDERED(n) */
    SituSchedule schedule;
    SituBinding binding;
    bool is_cancellable;
    const char *name; /* of a CRITICAL */

    ExprList inputs, outputs; /* that a task depends on */
    VECTOR(ExprList) sinks;   /* the iterations that an ORDERED waits for */
    bool is_source;
    Atomic atomic;
} Directive;

/* Does its body run as a task of its own, which nothing inside can leave? */
static inline bool makes_tasks(Leaf leaf)
{
    return leaf == LEAF_PARALLEL || leaf == LEAF_TASK || leaf == LEAF_TASKLOOP || leaf == LEAF_TARGET ||
           leaf == LEAF_TEAMS;
}

/* The innermost such construct around this one, within its task; or NULL. */
static inline Directive *enclosing_leaf(const Directive *directive, Leaf leaf)
{
    Directive *outer = directive->outer;
    while (outer && outer->leaf != leaf && !makes_tasks(outer->leaf))
        outer = outer->outer;
    return outer && outer->leaf == leaf ? outer : NULL;
}
