/* In a virtual machine, Linux often starts or wakes a thread on its creator's processor although another is idle.
 * libgomp waits by spinning, so that costs several time slices. Binding would cure it, but would crowd programs that
 * run side by side. Instead, the first thread gives way, and one that finds itself beside it moves. */
#include "runtime/threads/team.h"

#include "runtime/intrinsics/ieee.h"
#include "runtime/threads/libgomp.h"

#include <immintrin.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { SPINS_BEFORE_YIELDING = 200 };

typedef struct {
    SituTask *task;
    void *data;
    int first_processor;
    _Atomic int64_t arrivals;
    _Atomic uint32_t status; /* the first thread's floating-point modes, and the flags of all */
} Team;

static _Thread_local bool has_team, has_lost_team;
static _Thread_local bool is_leading; /* the rest of an OpenMP team waits at a barrier, where it takes tasks */

/* A child of fork has none of its parent's other threads, and libgomp would wait for them for ever. */
static void note_fork(void)
{
    has_lost_team = has_team;
}

static __attribute__((constructor)) void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

int situ_team_size(void)
{
    if (is_leading)
        return omp_get_num_threads();
    return has_lost_team || omp_in_parallel() ? 1 : omp_get_max_threads();
}

void situ_wait_for(const _Atomic int64_t *counter, int64_t least)
{
    for (int64_t spins = 0; atomic_load_explicit(counter, memory_order_acquire) < least; spins++) {
        if (spins < SPINS_BEFORE_YIELDING)
            _mm_pause();
        else
            sched_yield();
    }
}

static void leave_processor(int processor)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) || CPU_COUNT(&allowed) < omp_get_max_threads())
        return;
    cpu_set_t others = allowed;
    CPU_CLR(processor, &others);
    sched_setaffinity(0, sizeof others, &others);
    sched_setaffinity(0, sizeof allowed, &allowed);
}

static void take_part(void *data)
{
    Team *team = data;
    int self = omp_get_thread_num(), size = omp_get_num_threads();
    if (self && sched_getcpu() == team->first_processor)
        leave_processor(team->first_processor);
    if (self)
        atomic_fetch_add_explicit(&team->arrivals, 1, memory_order_relaxed);
    if (team->task) {
        situ_set_status(team->status);
        team->task(team->data, self, size);
        team->status |= situ_get_status() & SITU_STATUS_FLAGS;
    }
    if (!self)
        situ_wait_for(&team->arrivals, size - 1);
}

/* libgomp sleeps while its threads start only if they outnumber the processors. The extra one ends at once. */
static void start_without_spinning(void)
{
    int size = omp_get_max_threads();
    if (size == omp_get_num_procs())
        gomp_parallel(take_part, &(Team){.first_processor = sched_getcpu()}, (unsigned)size + 1, 0);
}

void situ_lead_team(void (*body)(void *), void *data)
{
    bool was_leading = is_leading;
    is_leading = true;
    body(data);
    is_leading = was_leading;
}

typedef struct {
    SituTask *task;
    void *data;
    int self, size;
} Part;

static void run_part(void *data)
{
    const Part *part = data;
    part->task(part->data, part->self, part->size);
}

static void run_on_waiting_team(SituTask *task, void *data)
{
    int size = omp_get_num_threads();
    is_leading = false;
    gomp_taskgroup_start();
    for (int self = 1; self < size; self++)
        gomp_task(run_part, &(Part){task, data, self, size}, NULL, sizeof(Part), _Alignof(Part), true, 0, NULL, 0,
                  NULL);
    task(data, 0, size);
    gomp_taskgroup_end();
    is_leading = true;
}

void situ_run_on_team(SituTask *task, void *data)
{
    if (is_leading) {
        run_on_waiting_team(task, data);
        return;
    }
    if (!has_team)
        start_without_spinning();
    has_team = true;
    Team team = {task, data, .first_processor = sched_getcpu(), .status = situ_get_status()};
    gomp_parallel(take_part, &team, 0, 0);
    situ_set_status(team.status);
}
