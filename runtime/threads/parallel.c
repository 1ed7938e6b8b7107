/* Each thread starts with the same part of every loop, which keeps the arrays in its cache. One that finishes early
 * takes chunks from the far ends of the others' parts. */
#include "abi/runtime/parallel.h"

#include "runtime/threads/team.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
    DEFAULT_THRESHOLD = 100000, /* some 7 microseconds of vector code; waking the threads takes 1 or 2 */
    ALIGNMENT = 16,             /* a long loop's chunks are multiples of this, to hold whole vectors and cache lines */
    LONG_LOOP = 32 * ALIGNMENT,
};

int64_t situ_parallel_threshold = DEFAULT_THRESHOLD;

__attribute__((constructor)) static void read_threshold(void)
{
    const char *text = getenv("SITU_PARALLEL_THRESHOLD");
    char *rest = NULL;
    int64_t threshold = text ? strtoll(text, &rest, 10) : 0;
    if (threshold > 0 && !*rest)
        situ_parallel_threshold = threshold;
}

static int64_t smaller(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

/* A power of two shares out evenly among the usual numbers of threads. */
int64_t situ_chunk_count(int64_t work, int64_t most)
{
    if (work < situ_parallel_threshold || most < 2)
        return 1;
    int64_t limit = smaller(2 * smaller(work / situ_parallel_threshold, SITU_MOST_CHUNKS / 2), most);
    int64_t count = 2;
    while (2 * count <= limit)
        count *= 2;
    return count;
}

int64_t situ_share_count(int64_t work, int64_t most)
{
    int64_t count = situ_chunk_count(work, most);
    return count == 1 ? 1 : smaller(count, situ_team_size());
}

typedef struct {
    SituChunk *chunk;
    void *context;
    int64_t first, length, count;
    atomic_bool is_taken[SITU_MOST_CHUNKS];
} Job;

static int64_t chunk_start(const Job *job, int64_t number)
{
    int64_t offset = job->length / job->count * number + job->length % job->count * number / job->count;
    if (number < job->count && job->length >= LONG_LOOP && job->length / job->count >= ALIGNMENT)
        offset -= offset % ALIGNMENT;
    return job->first + offset;
}

static void run_chunk(const Job *job, int64_t number)
{
    job->chunk(job->context, number, chunk_start(job, number), chunk_start(job, number + 1));
}

static bool run_if_free(Job *job, int64_t number)
{
    if (atomic_exchange_explicit(&job->is_taken[number], true, memory_order_relaxed))
        return false;
    run_chunk(job, number);
    return true;
}

/* The first chunk of a part is left to its thread, which may only be slow to wake. */
static void work_on(void *data, int self, int team_size)
{
    Job *job = data;
    int64_t threads = smaller(team_size, job->count);
    if (self >= threads)
        return;
    for (int64_t number = job->count * self / threads; number < job->count * (self + 1) / threads; number++)
        run_if_free(job, number);
    for (int64_t step = 1; step < threads; step++) {
        int64_t other = (self + step) % threads, number = job->count * (other + 1) / threads - 1;
        while (number > job->count * other / threads && run_if_free(job, number))
            number--;
    }
}

void situ_run_chunks(SituChunk *chunk, void *context, int64_t first, int64_t end, int64_t count)
{
    Job job = {.chunk = chunk, .context = context, .first = first, .length = end - first, .count = count};
    if (count > 1 && situ_team_size() > 1) {
        situ_run_on_team(work_on, &job);
        return;
    }
    for (int64_t number = 0; number < count; number++)
        run_chunk(&job, number);
}
