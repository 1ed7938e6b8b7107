#include "abi/runtime/openmp.h"

#include "abi/runtime/allocator.h"
#include "runtime/threads/libgomp.h"
#include "runtime/threads/team.h"

#include <stdatomic.h>
#include <string.h>

enum { RECORD_ALIGNMENT = 16 };

/* ---- Regions */

static void **dependences_of(SituLaunch *launch)
{
    return launch->dependence_count ? (void **)&launch->dependence_count : NULL;
}

void situ_omp_parallel(SituLaunch *launch, SituBody *body, void *record, int64_t size)
{
    (void)size;
    gomp_parallel(body, record, launch->threads > 0 ? (unsigned)launch->threads : 0, (unsigned)launch->binding);
}

void situ_omp_task(SituLaunch *launch, SituBody *body, void *record, int64_t size)
{
    unsigned flags = GOMP_TASK_HAS_PRIORITY | (launch->is_final ? GOMP_TASK_IS_FINAL : 0) |
                     (launch->dependence_count ? GOMP_TASK_HAS_DEPENDENCES : 0);
    gomp_task(body, record, NULL, size, RECORD_ALIGNMENT, launch->may_defer, flags, dependences_of(launch),
              (int)launch->priority, NULL);
}

/* With nothing to map, libgomp hands the table of addresses to the body as it is. */
void situ_omp_target(SituLaunch *launch, SituBody *body, void *record, int64_t size)
{
    (void)size;
    gomp_target_ext(GOMP_ON_THE_HOST, body, 0, record, NULL, NULL, 0, dependences_of(launch), &(void *){NULL});
}

void situ_omp_workshare(SituLaunch *launch, SituBody *body, void *record, int64_t size)
{
    (void)launch;
    (void)size;
    if (omp_get_thread_num() == 0)
        situ_lead_team(body, record);
}

void *situ_omp_keep(int64_t size)
{
    void *storage = situ_alloc(size > 0 ? (size_t)size : 1);
    if (!storage)
        situ_out_of_memory("a task", 0, "its copy of a variable", (size_t)size);
    return storage;
}

void situ_omp_release(void *storage)
{
    situ_free(storage);
}

/* ---- Loops */

int64_t situ_omp_share_start(int64_t count, int64_t offset)
{
    int64_t size = omp_get_num_threads(), self = omp_get_thread_num() + offset, longer_shares = count % size;
    return count / size * self + (self < longer_shares ? self : longer_shares);
}

static int64_t valid_chunk(int64_t schedule, int64_t chunk)
{
    return chunk > 0 ? chunk : schedule != SITU_SCHEDULE_STATIC;
}

void situ_omp_loop_start(SituLoop *loop, int64_t count, int64_t schedule, int64_t chunk, int64_t is_ordered)
{
    *loop = (SituLoop){.is_ordered = is_ordered, .is_unread = true};
    loop->has_chunk = (is_ordered ? gomp_loop_ordered_start : gomp_loop_start)(
        0, count, 1, schedule, valid_chunk(schedule, chunk), &loop->first, &loop->end, NULL, NULL);
}

void situ_omp_doacross_start(SituLoop *loop, int64_t depth, int64_t *counts, int64_t schedule, int64_t chunk)
{
    *loop = (SituLoop){.is_unread = true};
    loop->has_chunk = gomp_loop_doacross_start((unsigned)depth, counts, schedule, valid_chunk(schedule, chunk),
                                               &loop->first, &loop->end, NULL, NULL);
}

int64_t situ_omp_loop_next(SituLoop *loop)
{
    if (!loop->is_unread)
        return (loop->is_ordered ? gomp_loop_ordered_runtime_next : gomp_loop_runtime_next)(&loop->first, &loop->end);
    loop->is_unread = false;
    return loop->has_chunk;
}

void situ_omp_doacross_post(int64_t *iteration)
{
    gomp_doacross_post(iteration);
}

void situ_omp_doacross_wait(const int64_t *iteration, int64_t depth)
{
    long at[SITU_MOST_ORDERED_LOOPS] = {0};
    memcpy(at, iteration, (size_t)depth * sizeof *at);
    gomp_doacross_wait(at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[9], at[10], at[11], at[12],
                       at[13], at[14], at[15]);
}

int64_t situ_omp_task_count(int64_t count, int64_t grain, int64_t wanted)
{
    if (grain > 0)
        wanted = count < grain ? 1 : count / grain;
    else if (wanted <= 0)
        wanted = omp_get_num_threads();
    return wanted < count ? wanted : count;
}

/* ---- Synchronisation */

#define PASS_ON(name, entry)                                                                                           \
    void situ_omp_##name(void)                                                                                         \
    {                                                                                                                  \
        gomp_##entry();                                                                                                \
    }

PASS_ON(loop_end, loop_end_nowait)
PASS_ON(ordered_start, ordered_start)
PASS_ON(ordered_end, ordered_end)
PASS_ON(barrier, barrier)
PASS_ON(taskwait, taskwait)
PASS_ON(taskyield, taskyield)
PASS_ON(taskgroup_start, taskgroup_start)
PASS_ON(taskgroup_end, taskgroup_end)

void situ_omp_flush(void)
{
    atomic_thread_fence(memory_order_seq_cst);
}

int64_t situ_omp_is_master(void)
{
    return omp_get_thread_num() == 0;
}

int64_t situ_omp_single(void)
{
    return gomp_single_start();
}

void *situ_omp_broadcast_start(void)
{
    return gomp_single_copy_start();
}

void situ_omp_broadcast_end(void *addresses)
{
    gomp_single_copy_end(addresses);
}

void situ_omp_critical_start(void **lock)
{
    if (lock)
        gomp_critical_name_start(lock);
    else
        gomp_critical_start();
}

void situ_omp_critical_end(void **lock)
{
    if (lock)
        gomp_critical_name_end(lock);
    else
        gomp_critical_end();
}

void situ_omp_limit_threads(int64_t limit)
{
    gomp_teams(1, (unsigned)limit);
}

int64_t situ_omp_cancel(int64_t construct, int64_t is_asked)
{
    return gomp_cancel((int)construct, is_asked);
}

int64_t situ_omp_barrier_or_cancel(void)
{
    return gomp_barrier_cancel();
}

/* ---- Atomics. What is wider than a register takes the lock that gfortran's code takes. */

#define BY_SIZE(size, action)                                                                                          \
    switch (size) {                                                                                                    \
    case sizeof(int8_t):                                                                                               \
        return action(int8_t);                                                                                         \
    case sizeof(int16_t):                                                                                              \
        return action(int16_t);                                                                                        \
    case sizeof(int32_t):                                                                                              \
        return action(int32_t);                                                                                        \
    case sizeof(int64_t):                                                                                              \
        return action(int64_t);                                                                                        \
    default:                                                                                                           \
        break;                                                                                                         \
    }
#define LOAD(type) __atomic_load((type *)variable, (type *)old, __ATOMIC_SEQ_CST)
#define EXCHANGE(type)                                                                                                 \
    __atomic_compare_exchange_n((type *)variable, (type *)old, *(const type *)value, false, __ATOMIC_SEQ_CST,          \
                                __ATOMIC_SEQ_CST)

void situ_omp_atomic_read(void *variable, void *old, int64_t size)
{
    BY_SIZE(size, LOAD)
    gomp_atomic_start();
    memcpy(old, variable, (size_t)size);
    gomp_atomic_end();
}

int64_t situ_omp_atomic_replace(void *variable, void *old, const void *value, int64_t size)
{
    BY_SIZE(size, EXCHANGE)
    gomp_atomic_start();
    bool is_unchanged = !memcmp(variable, old, (size_t)size);
    memcpy(is_unchanged ? variable : old, is_unchanged ? value : variable, (size_t)size);
    gomp_atomic_end();
    return is_unchanged;
}
