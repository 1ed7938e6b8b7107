/* GNU's clocks and calendars. */
#include "runtime/io/gnu/arguments.h"

#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, FIRST_YEAR = 1900 };

/* ---- Processor time */

typedef struct {
    double user, system;
} Usage;

static double seconds_of(struct timeval span)
{
    return (double)span.tv_sec + (double)span.tv_usec * 1e-6;
}

static Usage usage_so_far(void)
{
    struct rusage used = {0};
    getrusage(RUSAGE_SELF, &used);
    return (Usage){seconds_of(used.ru_utime), seconds_of(used.ru_stime)};
}

static double give_usage(Usage usage, SituVariable values, SituExtent extent, SituVariable total)
{
    for (int i = 0; i < 2 && i < extent.count; i++)
        store_real(situ_vector_element(values, extent, i).address, (int)values.size, i ? usage.system : usage.user);
    if (total.address)
        store_real(total.address, (int)total.size, usage.user + usage.system);
    return usage.user + usage.system;
}

double situ_gnu_etime(SituVariable values, SituExtent extent, SituVariable total)
{
    return give_usage(usage_so_far(), values, extent, total);
}

double situ_gnu_dtime(SituVariable values, SituExtent extent, SituVariable total)
{
    static _Atomic double last_user, last_system;
    Usage now = usage_so_far(), since = {now.user - last_user, now.system - last_system};
    last_user = now.user;
    last_system = now.system;
    return give_usage(since, values, extent, total);
}

double situ_gnu_second(void)
{
    Usage usage = usage_so_far();
    return usage.user + usage.system;
}

int64_t situ_gnu_mclock(void)
{
    return clock();
}

/* ---- The date */

/* Not time(), which may lag behind the clock that DATE_AND_TIME reads. */
static struct timeval present(void)
{
    struct timeval now = {0};
    gettimeofday(&now, NULL);
    return now;
}

static struct tm local_date(time_t moment)
{
    struct tm date = {0};
    tzset();
    localtime_r(&moment, &date);
    return date;
}

int64_t situ_gnu_time(void)
{
    return present().tv_sec;
}

/* Since midnight, less the time of day at the start, which may have been on the day before. */
double situ_gnu_secnds(SituVariable start)
{
    struct timeval now = present();
    struct tm date = local_date(now.tv_sec);
    now.tv_sec = date.tm_hour * HOUR + date.tm_min * MINUTE + date.tm_sec;
    double time_of_day = (double)round_to_kind(seconds_of(now), (int)start.size);
    double since = time_of_day - (double)fmodf128(load_real(start.address, (int)start.size), DAY);
    return since < 0 ? since + DAY : since;
}

static void give_date_as_text(time_t moment, SituVariable text)
{
    enum { LONGEST_DATE = 64 };
    char written[LONGEST_DATE];
    struct tm date = local_date(moment);
    give_text(text, strftime(written, sizeof written, "%a %b %e %H:%M:%S %Y", &date) ? written : NULL);
}

void situ_gnu_ctime(SituVariable moment, SituVariable text)
{
    give_date_as_text(situ_load_integer(moment, 0), text);
}

void situ_gnu_fdate(SituVariable text)
{
    give_date_as_text(situ_gnu_time(), text);
}

static void give_date(struct tm date, SituVariable values, SituExtent extent)
{
    const int64_t fields[] = {date.tm_sec,  date.tm_min,  date.tm_hour, date.tm_mday, date.tm_mon,
                              date.tm_year, date.tm_wday, date.tm_yday, date.tm_isdst};
    give_integers(values, extent, fields, sizeof fields / sizeof *fields);
}

void situ_gnu_gmtime(SituVariable moment, SituVariable values, SituExtent extent)
{
    struct tm date = {0};
    gmtime_r(&(time_t){situ_load_integer(moment, 0)}, &date);
    give_date(date, values, extent);
}

void situ_gnu_ltime(SituVariable moment, SituVariable values, SituExtent extent)
{
    give_date(local_date(situ_load_integer(moment, 0)), values, extent);
}

void situ_gnu_idate(SituVariable values, SituExtent extent)
{
    struct tm date = local_date(situ_gnu_time());
    give_integers(values, extent, (int64_t[]){date.tm_mday, date.tm_mon + 1, date.tm_year + FIRST_YEAR}, 3);
}

void situ_gnu_itime(SituVariable values, SituExtent extent)
{
    struct tm date = local_date(situ_gnu_time());
    give_integers(values, extent, (int64_t[]){date.tm_hour, date.tm_min, date.tm_sec}, 3);
}
