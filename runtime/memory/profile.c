/* Ranks source lines by the bytes of their temporaries, as text or JSON. */
#include "runtime/memory/profile.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void situ_add_to_profile(Profile *profile, const SituTemporarySite *site)
{
    SituTemporarySite *lines = reallocarray(profile->lines, profile->count + 1, sizeof *lines);
    if (!lines)
        return;
    profile->lines = lines;
    lines[profile->count++] = *site;
}

static int compare_places(const SituTemporarySite *left, const SituTemporarySite *right)
{
    int order = strcmp(left->path, right->path);
    return order ? order : (left->line > right->line) - (left->line < right->line);
}

static int compare_sizes(const SituTemporarySite *left, const SituTemporarySite *right)
{
    return (left->bytes < right->bytes) - (left->bytes > right->bytes);
}

static int by_place(const void *left, const void *right)
{
    return compare_places(left, right) ? compare_places(left, right) : compare_sizes(left, right);
}

static int by_size(const void *left, const void *right)
{
    return compare_sizes(left, right) ? compare_sizes(left, right) : compare_places(left, right);
}

static void add_totals(SituTemporarySite *sum, const SituTemporarySite *site)
{
    sum->bytes += site->bytes;
    for (int origin = 0; origin < SITU_ORIGIN_COUNT; origin++)
        sum->counts[origin] += site->counts[origin];
}

/* Gives the totals of all lines. */
static SituTemporarySite rank_lines(Profile *profile)
{
    SituTemporarySite total = {0}, *lines = profile->lines;
    if (!profile->count)
        return total;
    qsort(lines, profile->count, sizeof *lines, by_place);
    size_t kept = 0;
    for (size_t i = 0; i < profile->count; i++) {
        add_totals(&total, &lines[i]);
        if (kept > 0 && compare_places(&lines[kept - 1], &lines[i]) == 0)
            add_totals(&lines[kept - 1], &lines[i]);
        else
            lines[kept++] = lines[i];
    }
    profile->count = kept;
    qsort(lines, kept, sizeof *lines, by_size);
    return total;
}

static uint64_t count_of(const SituTemporarySite *site)
{
    return site->counts[SITU_FROM_STACK] + site->counts[SITU_FROM_HEAP] + site->counts[SITU_REUSED];
}

/* Printed by hand, since the program's locale may have a decimal comma. */
static void print_percentage(FILE *stream, uint64_t part, uint64_t whole)
{
    unsigned tenths = whole ? (unsigned)(((unsigned __int128)part * 2000 / whole + 1) / 2) : 0;
    fprintf(stream, "%u.%u", tenths / 10, tenths % 10);
}

static void print_totals(FILE *stream, const SituTemporarySite *site)
{
    fprintf(stream,
            "%" PRIu64 " temporaries, %" PRIu64 " bytes (%" PRIu64 " on the stack, %" PRIu64 " on the heap, %" PRIu64
            " in reused heap storage)\n",
            count_of(site), site->bytes, site->counts[SITU_FROM_STACK], site->counts[SITU_FROM_HEAP],
            site->counts[SITU_REUSED]);
}

static void print_text(FILE *stream, const Profile *profile, const SituTemporarySite *total)
{
    for (const SituTemporarySite *line = profile->lines; line < profile->lines + profile->count; line++) {
        fprintf(stream, "%s:%" PRId64 ": ", line->path, line->line);
        print_totals(stream, line);
        fputs("    ", stream);
        print_percentage(stream, line->bytes, total->bytes);
        fprintf(stream, "%%: %s\n", line->reason);
    }
    fputs("total: ", stream);
    print_totals(stream, total);
}

static void print_string_field(FILE *stream, const char *name, const char *text)
{
    fprintf(stream, "\"%s\": \"", name);
    for (const unsigned char *next = (const unsigned char *)text; *next; next++)
        fprintf(stream, *next < ' ' || strchr("\"\\", *next) ? "\\u%04x" : "%c", *next);
    fputs("\", ", stream);
}

static void print_json(FILE *stream, const Profile *profile, const SituTemporarySite *total)
{
    fprintf(stream, "{\"version\": 1, \"bytes\": %" PRIu64 ", \"lines\": [", total->bytes);
    for (const SituTemporarySite *line = profile->lines; line < profile->lines + profile->count; line++) {
        fputs(line == profile->lines ? "\n  {" : ",\n  {", stream);
        print_string_field(stream, "file", line->path);
        fprintf(stream, "\"line\": %" PRId64 ", ", line->line);
        print_string_field(stream, "reason", line->reason);
        fprintf(stream, "\"count\": %" PRIu64 ", \"bytes\": %" PRIu64 ", \"percent\": ", count_of(line), line->bytes);
        print_percentage(stream, line->bytes, total->bytes);
        fputc('}', stream);
    }
    fputs("\n]}\n", stream);
}

void situ_print_profile(FILE *stream, Profile *profile, bool as_json)
{
    SituTemporarySite total = rank_lines(profile);
    (as_json ? print_json : print_text)(stream, profile, &total);
}
