/* What OpenMP's constructs call. These pass the work on to libgomp, so code from gfortran can share a team with them.
 */
#pragma once

#include "abi/runtime/signature.h"

/* ---- Regions that are functions. A launcher runs `body` on `record`, or on a copy of its `size` bytes. */

typedef enum { SITU_BIND_AS_SET, SITU_BIND_MASTER = 2, SITU_BIND_CLOSE, SITU_BIND_SPREAD } SituBinding;

typedef struct {
    int64_t threads; /* 0 for the usual number */
    int64_t binding;
    int64_t may_defer, is_final, priority;
    int64_t dependence_count, output_count; /* from here on, as libgomp takes them */
    void *dependences[];                    /* the outputs come first */
} SituLaunch;

typedef void SituBody(void *record);

#define SITU_LAUNCHER(name)                                                                                            \
    SITU_FUNCTION(void, name, SYNCHRONISES, (KEEPS, SituLaunch *, launch), (VALUE, SituBody *, body),                  \
                  (KEEPS, void *, record), (VALUE, int64_t, size))

SITU_LAUNCHER(situ_omp_parallel);
SITU_LAUNCHER(situ_omp_task);
SITU_LAUNCHER(situ_omp_target);
SITU_LAUNCHER(situ_omp_workshare); /* one thread runs it, and the others take the chunks of its loops */

/* Storage that a task takes over from its creator. */
SITU_FUNCTION(void *, situ_omp_keep, IO, (VALUE, int64_t, size));
SITU_FUNCTION(void, situ_omp_release, IO, (WRITES, void *, storage));

/* ---- Loops, whose iterations are numbered from 0 */

typedef enum { SITU_SCHEDULE_RUNTIME, SITU_SCHEDULE_STATIC, SITU_SCHEDULE_DYNAMIC, SITU_SCHEDULE_GUIDED } SituSchedule;

enum { SITU_MOST_ORDERED_LOOPS = 16 };

typedef struct {
    int64_t first, end; /* of the latest chunk */
    int64_t is_ordered, is_unread, has_chunk;
} SituLoop;

/* Where the calling thread's even share starts; or, with an `offset` of 1, the next thread's. */
SITU_FUNCTION(int64_t, situ_omp_share_start, IO, (VALUE, int64_t, count), (VALUE, int64_t, offset));

SITU_FUNCTION(void, situ_omp_loop_start, IO, (WRITES, SituLoop *, loop), (VALUE, int64_t, count),
              (VALUE, int64_t, schedule), (VALUE, int64_t, chunk), (VALUE, int64_t, is_ordered));
SITU_FUNCTION(void, situ_omp_doacross_start, IO, (WRITES, SituLoop *, loop), (VALUE, int64_t, depth),
              (WRITES, int64_t *, counts), (VALUE, int64_t, schedule), (VALUE, int64_t, chunk));
SITU_FUNCTION(int64_t, situ_omp_loop_next, IO, (WRITES, SituLoop *, loop));
SITU_FUNCTION(void, situ_omp_loop_end, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_omp_ordered_start, SYNCHRONISES, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_omp_ordered_end, SYNCHRONISES, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_omp_doacross_post, SYNCHRONISES, (WRITES, int64_t *, iteration));
SITU_FUNCTION(void, situ_omp_doacross_wait, SYNCHRONISES, (READS, const int64_t *, iteration), (VALUE, int64_t, depth));

/* How many tasks a TASKLOOP makes. A clause that is left out is 0. */
SITU_FUNCTION(int64_t, situ_omp_task_count, IO, (VALUE, int64_t, count), (VALUE, int64_t, grain),
              (VALUE, int64_t, wanted));

/* ---- Synchronisation */

SITU_FUNCTION(void, situ_omp_barrier, SYNCHRONISES, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_omp_flush, SYNCHRONISES, SITU_NO_PARAMETERS);
SITU_FUNCTION(int64_t, situ_omp_is_master, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(int64_t, situ_omp_single, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(void *, situ_omp_broadcast_start, SYNCHRONISES,
              SITU_NO_PARAMETERS); /* NULL for one thread, and for the others what that one passes on */
SITU_FUNCTION(void, situ_omp_broadcast_end, SYNCHRONISES, (KEEPS, void *, addresses));
SITU_FUNCTION(void, situ_omp_critical_start, SYNCHRONISES, (KEEPS, void **, lock)); /* NULL if it has no name */
SITU_FUNCTION(void, situ_omp_critical_end, SYNCHRONISES, (KEEPS, void **, lock));
SITU_FUNCTION(void, situ_omp_taskwait, SYNCHRONISES, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_omp_taskyield, SYNCHRONISES, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_omp_taskgroup_start, SYNCHRONISES, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_omp_taskgroup_end, SYNCHRONISES, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_omp_limit_threads, IO, (VALUE, int64_t, limit));

/* The second stores `value` if the variable still holds `old`; if not, it reads it anew and returns 0. */
SITU_FUNCTION(void, situ_omp_atomic_read, SYNCHRONISES, (WRITES, void *, variable), (WRITES, void *, old),
              (VALUE, int64_t, size));
SITU_FUNCTION(int64_t, situ_omp_atomic_replace, SYNCHRONISES, (WRITES, void *, variable), (WRITES, void *, old),
              (READS, const void *, value), (VALUE, int64_t, size));

typedef enum {
    SITU_CANCEL_PARALLEL = 1,
    SITU_CANCEL_DO = 2,
    SITU_CANCEL_SECTIONS = 4,
    SITU_CANCEL_TASKS = 8
} SituCancel;

/* These say whether the construct has been cancelled. */
SITU_FUNCTION(int64_t, situ_omp_cancel, SYNCHRONISES, (VALUE, int64_t, construct), (VALUE, int64_t, is_asked));
SITU_FUNCTION(int64_t, situ_omp_barrier_or_cancel, SYNCHRONISES, SITU_NO_PARAMETERS);
