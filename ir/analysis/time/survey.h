/* A time loop, seen as phases that each sweep over the columns of some arrays. A column is all that has one position in
 * the dimension that the sweeps follow: an element at rank 1, a plane at rank 3. If the wavefront must descend, columns
 * are numbered by minus their positions. What belongs to no phase reads nothing that a phase writes, so it can be
 * computed again at any time.
 *
 * Periodic edges join the last columns to the first, in a seam. What depends on the seam waits until the wavefront has
 * passed: see passes/schedule/time/seam.h. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/linear.h"

enum { NO_DIMENSION = -1 };

/* An array that the loop writes, or all those that it rotates. */
typedef struct {
    IrValueList refs;
    int number;
    int dimension;   /* with none, it counts as one column */
    bool is_history; /* each step has a part of its own */
    bool with_owned; /* a call may write the allocatable components of its elements */
} Field;

typedef VECTOR(LinearForm) Periods;

/* Iteration j of a sweep touches columns from unit*j + low to unit*j + high. Any other phase has only iteration 0. */
typedef struct {
    const Access *access;
    const Field *field; /* NULL for a window, which only stages list */
    LinearForm low, high;
    Periods periods; /* the column may be any multiple of these away */
} Touch;

typedef struct Phase {
    IrOpList ops; /* of one region, in order */
    Effects effects;
    IrValue *unit;    /* of a sweep, which is one `do`; at least 1 */
    bool is_mirrored; /* it goes against the wavefront, so j is minus its index. Its iterations are independent */
    VECTOR(Touch) touches;
    /* Edges that were written in one loop run apart: each of these has the same ops, but keeps only its own stores. */
    VECTOR(struct Phase *) edges;

    /* These are for a loop with a seam. */
    bool joins_far_columns;        /* and is no sweep */
    VECTOR(struct Phase *) stages; /* the sweep means what these independent loops do, one after another */
    IrOpList windows;              /* between its stages */
    const struct Phase *sweep;     /* of a stage */
} Phase;

typedef struct {
    IrValue *first, *second;
} RefPair;

/* An array that sweeps read or write, and so needs room in the cache. */
typedef struct {
    IrValue *ref;
    int dimension;
} Swept;

typedef struct {
    Arena *arena;
    IrOp *loop;          /* a `do` or a `loop` */
    PointerMap excluded; /* regions that end a pass when they run, and ops that prevent tiling */
    const IrOp *obstacle;
    const char *why;
    bool is_prevented, has_stencil, has_seam;
    bool may_be_periodic; /* so a survey that allows a seam may do better */

    /* These are made anew whenever a region is excluded. */
    bool is_outdated, descends;
    PointerMap phase_of; /* by op */
    VECTOR(Phase *) phases;
    VECTOR(Field *) fields;
    VECTOR(RefPair) must_be_apart; /* which is tested at run time */
    VECTOR(Swept) swept;
    IrOpList work_arrays; /* buffers that all steps can share */
    IrOpList windows;     /* contracted buffers and saved slices, of which each step needs its own */
} TimeLoop;

/* ---- phases.c */

/* Does it only keep an allocatable as it is, so long as the shapes fit? */
bool is_idle(const IrOp *op);

/* Returns whether the loop can be tiled. If not, but it `has_stencil`, there may be an `obstacle`. */
bool survey_time_loop(TimeLoop *t);

/* The op cannot run in a wavefront. So the branch around it ends a pass, or nothing is tiled. */
void exclude(TimeLoop *t, const IrOp *op, const char *why);

/* ---- fields.c */

IrValue *accessed_array(const TimeLoop *t, const Access *access); /* NULL if it is not to one element */
bool is_steady(const TimeLoop *t,
               const IrValue *value); /* the same in all steps of a pass, and known at the end of each */
bool rotates(const TimeLoop *t, const IrValue *ref);
Field *field_of(const TimeLoop *t, const IrValue *ref);
IrOp *window_behind(const TimeLoop *t, const Access *access); /* not a saved slice, which is a field */
void find_fields(TimeLoop *t);

/* ---- columns.c */

const IrOp *loop_of(const Phase *phase); /* that could be cut into waves, or NULL */
bool is_made_in(const TimeLoop *t, const Phase *phase, const IrValue *value);
bool is_form_made_in(const TimeLoop *t, const Phase *phase, const LinearForm *form); /* any of its terms */
bool is_single_trip(const IrOp *op);

/* Fills in the columns of a touch that has its access. The unit is NULL if it does not move. */
bool bound_touch(const TimeLoop *t, const Phase *phase, IrValue *position, Touch *touch, IrValue **unit);

/* False if the steps go along an array, so that this is an ordinary loop. */
bool find_touches(TimeLoop *t);

/* ---- wraps.c */

/* The position, but for multiples of the periods that it adds. Terms may be narrower than i64. */
LinearForm unwrapped_position(const TimeLoop *t, const Phase *phase, IrValue *position, Periods *periods);

/* ---- stages.c */

void find_stages(TimeLoop *t);
