/* The pairs of an update and a read that may touch the same bytes, and the iterations in which they do.
 * A hazard is such a pair of iterations in which the update runs first. */
#pragma once

#include "ir/analysis/affine.h"
#include "ir/analysis/positions.h"
#include "ir/passes/copy/plan/statement.h"

#include <isl/map.h>

typedef enum {
    SAME_ARRAY,  /* both are elements of one array, so positions tell */
    ANY_ELEMENT, /* the read may be of any element of the array */
    MAY_OVERLAP, /* they are reached through different refs, so only addresses tell */
    HIDDEN_READ, /* a callee may reach the array without being passed it */
} ConflictKind;

typedef struct {
    ConflictKind kind;
    const Access *write, *read; /* for HIDDEN_READ, `read` has only its op */
    const Level *common;        /* the innermost level around both, or NULL */
    const int64_t *distances;   /* by depth: the read's index minus the update's, if all are constant */
    isl_map *relation;          /* from the update's indices to the read's; made on first use */
} Conflict;

typedef VECTOR(Conflict *) ConflictList;

typedef enum { ASCENDING = 1, DESCENDING = -1 } Direction;

/* How a hazard comes about: `level` runs in `direction`, or, with no level, the update comes first in the body. */
typedef struct {
    const Level *level;
    Direction direction;
} Order;

typedef struct {
    Arena *arena;
    const Statement *statement;
    ConflictList conflicts;
    bool has_too_many; /* `conflicts` is then incomplete */
    Affine *affine;    /* made on first use */
    isl_set *guarded;  /* what the guards around the plan being made have tested, or NULL */
    PointerMap access_maps;
    VECTOR(isl_map *) owned;
} Analysis;

Analysis *analysis_new(const Statement *statement);
void analysis_free(Analysis *analysis);

bool has_hazard(Analysis *analysis, Conflict *conflict, Order order);

/* ---- relation.c. What these return belongs to the caller; they take the isl objects that they are passed. */

Affine *analysis_affine(Analysis *analysis);

/* Lets the parameters that are not invariant take any value. */
isl_set *without_variants(const Statement *statement, isl_set *set);

/* From the indices of the levels around an access to the positions that it may touch. Its parameters are invariant. */
isl_map *access_map(Analysis *analysis, const Access *access);

/* What is known of the parameters whenever the access runs. */
isl_set *access_context(Analysis *analysis, const Access *access);

/* Are its positions functions of the indices and of invariant values, and is all of that modelled? */
bool is_affine_access(Analysis *analysis, const Access *access);

/* Those for which an access with this map, if it is certain to happen, lies within these extents; some may be NULL. */
isl_set *in_bounds_parameters(Analysis *analysis, const Access *access, isl_map *map, IrValue *const *extents);

/* The pairs of iterations that agree on the outermost `depth` levels. */
isl_map *conflict_pairs(Analysis *analysis, Conflict *conflict, int depth);
isl_map *hazard_pairs(Analysis *analysis, Conflict *conflict, Order order);

bool is_proved_unrelated(isl_map *map); /* false when isl gives up */

/* The size of a box that holds the set whatever the parameters. An unbounded side counts as very long. */
double box_volume(isl_set *set);

/* The greatest value of the first dimension, whatever the parameters. False if there is none. */
bool find_greatest(isl_set *set, int64_t *greatest);

isl_set *only_dimension(isl_set *set, int dimension);
