/* -fstats: counts the temporaries that a program makes, and reports them by source line when it ends. */
#include "abi/runtime/allocator.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static SituTemporarySite *sites; /* in the order of the report */

static int64_t compare_places(const SituTemporarySite *left, const SituTemporarySite *right)
{
    int order = strcmp(left->path, right->path);
    return order ? order : left->line - right->line;
}

static void add_totals(SituTemporarySite *sum, const SituTemporarySite *site)
{
    sum->bytes += site->bytes;
    for (int origin = 0; origin < SITU_ORIGIN_COUNT; origin++)
        sum->counts[origin] += site->counts[origin];
}

static void print_totals(const SituTemporarySite *site)
{
    const uint64_t *counts = site->counts;
    fprintf(stderr,
            "%" PRIu64 " temporaries, %" PRIu64 " bytes (%" PRIu64 " on the stack, %" PRIu64 " on the heap, %" PRIu64
            " in reused heap storage)\n",
            counts[SITU_FROM_STACK] + counts[SITU_FROM_HEAP] + counts[SITU_REUSED], site->bytes,
            counts[SITU_FROM_STACK], counts[SITU_FROM_HEAP], counts[SITU_REUSED]);
}

static void report(void)
{
    SituTemporarySite total = {0};
    for (const SituTemporarySite *site = sites; site;) {
        SituTemporarySite line = {.path = site->path, .line = site->line};
        for (; site && compare_places(site, &line) == 0; site = site->next)
            add_totals(&line, site);
        fprintf(stderr, "%s:%" PRId64 ": ", line.path, line.line);
        print_totals(&line);
        add_totals(&total, &line);
    }
    fputs("total: ", stderr);
    print_totals(&total);
}

static void insert_site(SituTemporarySite *site)
{
    if (!sites)
        atexit(report);
    SituTemporarySite **link = &sites;
    while (*link && compare_places(*link, site) < 0)
        link = &(*link)->next;
    site->next = *link;
    *link = site;
}

void situ_count_temporary(SituTemporarySite *site, const char *path, int line, size_t size, SituStorageOrigin origin)
{
    pthread_mutex_lock(&lock);
    if (!site->path) {
        site->path = path;
        site->line = line;
        insert_site(site);
    }
    site->bytes += size;
    site->counts[origin]++;
    pthread_mutex_unlock(&lock);
}
