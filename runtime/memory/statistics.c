/* -fstats: counts the temporaries that a program makes, and reports them when it ends.
 *
 * If SITU_STATS names a file, the report there is of every process that has ended since the file was made. Each adds
 * its sites to FILE.counts, under a lock, and writes the report anew. A site there is a line of numbers, then its path
 * and its reason, which each end with a zero byte. */
#include "runtime/memory/profile.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static SituTemporarySite *sites;

static void write_sites(FILE *counts)
{
    for (const SituTemporarySite *site = sites; site; site = site->next)
        fprintf(counts, "%" PRId64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n%s%c%s%c", site->line,
                site->bytes, site->counts[SITU_FROM_STACK], site->counts[SITU_FROM_HEAP], site->counts[SITU_REUSED],
                site->path, 0, site->reason, 0);
}

/* NULL at the end of the file. */
static char *read_until(FILE *counts, int end)
{
    char *text = NULL;
    if (getdelim(&text, &(size_t){0}, end, counts) > 0)
        return text;
    free(text);
    return NULL;
}

static bool read_site(FILE *counts, SituTemporarySite *site)
{
    char *numbers = read_until(counts, '\n'), *next = numbers;
    char *path = read_until(counts, '\0'), *reason = read_until(counts, '\0');
    bool is_whole = numbers && path && reason;
    if (is_whole) {
        *site = (SituTemporarySite){.path = path, .reason = reason, .line = strtoll(next, &next, 10)};
        site->bytes = strtoull(next, &next, 10);
        for (int origin = 0; origin < SITU_ORIGIN_COUNT; origin++)
            site->counts[origin] = strtoull(next, &next, 10);
    } else {
        free(path);
        free(reason);
    }
    free(numbers);
    return is_whole;
}

/* These two set errno on failure. */
static bool add_to_counts(FILE *counts, const char *path, Profile *profile)
{
    if (flock(fileno(counts), LOCK_EX) != 0 || (access(path, F_OK) != 0 && ftruncate(fileno(counts), 0) != 0))
        return false;
    write_sites(counts);
    if (fseek(counts, 0, SEEK_SET) != 0)
        return false;
    for (SituTemporarySite site; read_site(counts, &site);)
        situ_add_to_profile(profile, &site);
    return true;
}

static bool update_file(const char *path, Profile *profile)
{
    char *counts_path = NULL;
    if (asprintf(&counts_path, "%s.counts", path) < 0)
        return false;
    FILE *counts = fopen(counts_path, "a+");
    free(counts_path);
    FILE *stream = counts && add_to_counts(counts, path, profile) ? fopen(path, "w") : NULL;
    const char *suffix = strrchr(path, '.');
    if (stream)
        situ_print_profile(stream, profile, suffix && !strcmp(suffix, ".json"));
    bool is_written = stream && fclose(stream) == 0;
    if (counts)
        fclose(counts);
    return is_written;
}

static void report(void)
{
    static Profile profile; /* so that no leak checker reports it */
    const char *path = getenv("SITU_STATS");
    pthread_mutex_lock(&lock);
    if (!path || !*path) {
        for (const SituTemporarySite *site = sites; site; site = site->next)
            situ_add_to_profile(&profile, site);
        situ_print_profile(stderr, &profile, false);
    } else if (!update_file(path, &profile)) {
        fprintf(stderr, "cannot write the profile '%s': %s\n", path, strerror(errno));
    }
    pthread_mutex_unlock(&lock);
}

void situ_count_temporary(SituTemporarySite *site, const char *path, int line, const char *reason, size_t size,
                          SituStorageOrigin origin)
{
    pthread_mutex_lock(&lock);
    if (!sites)
        atexit(report);
    if (!site->path) {
        *site = (SituTemporarySite){.next = sites, .path = path, .reason = reason, .line = line};
        sites = site;
    }
    site->bytes += size;
    site->counts[origin]++;
    pthread_mutex_unlock(&lock);
}
