/* The names of OpenMP's directives and clauses, as openmp.def lists them. */
#pragma once

#include <stdint.h>

#define OPENMP_VERSION "201511"

typedef enum {
#define LEAF(id, ...) LEAF_##id,
#include "frontend/openmp.def"
    LEAF_COUNT
} Leaf;

typedef uint64_t LeafSet;
#define LEAF_BIT(leaf) ((LeafSet)1 << (leaf))

typedef enum {
#define CLAUSE(id, ...) CLAUSE_##id,
#include "frontend/openmp.def"
    CLAUSE_COUNT
} ClauseKind;

/* What follows a directive. */
typedef enum { GOVERNS_BLOCK, GOVERNS_LOOP, GOVERNS_ASSIGNMENT, GOVERNS_ALONE, GOVERNS_DECLARATION } LeafForm;

typedef enum {
    TAKES_NONE,
    TAKES_WORD,
    TAKES_LOGICAL,
    TAKES_INTEGER,
    TAKES_CONSTANT,
    TAKES_PERHAPS_CONSTANT,
    TAKES_LIST,
    TAKES_WORD_AND_LIST,  /* reduction(+: a, b) */
    TAKES_LIST_AND_VALUE, /* linear(a, b: 2) */
    TAKES_SCHEDULE,
} ClauseForm;

typedef struct {
    const char *spelling;
    LeafForm form;
} LeafInfo;

typedef struct {
    const char *spelling;
    ClauseForm form;
    LeafSet leaves;
} ClauseInfo;

extern const LeafInfo leaf_table[LEAF_COUNT];
extern const ClauseInfo clause_table[CLAUSE_COUNT];

/* The set must not be empty. */
static inline Leaf innermost_leaf(LeafSet leaves)
{
    return (Leaf)(63 - __builtin_clzll(leaves));
}
