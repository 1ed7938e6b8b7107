/* Clocks and the date. */
#include "abi/runtime/program.h"
#include "runtime/io/libgfortran.h"

#include <unistd.h>

static void define_real(SituVariable variable, double value)
{
    if (variable.address)
        store_real(variable.address, (int)variable.size, value);
}

void situ_cpu_time(SituVariable time)
{
    double seconds = 0;
    gf_cpu_time_8(&seconds);
    define_real(time, seconds);
}

typedef struct {
    int64_t count, rate, maximum;
} Clock;

/* Nanoseconds for kind 8 and milliseconds for kind 4. Smaller kinds have no clock (F2018 16.9.186). */
static Clock read_clock(int64_t kind)
{
    Clock clock = {0};
    if (kind == sizeof(int64_t)) {
        gf_system_clock_8(&clock.count, &clock.rate, &clock.maximum);
    } else if (kind == sizeof(int32_t)) {
        int32_t count = 0, rate = 0, maximum = 0;
        gf_system_clock_4(&count, &rate, &maximum);
        clock = (Clock){count, rate, maximum};
    } else {
        clock.count = kind == 1 ? -INT8_MAX : -INT16_MAX;
    }
    return clock;
}

static int64_t smaller_kind(int64_t kind, SituVariable variable)
{
    return variable.address && variable.size < kind ? variable.size : kind;
}

void situ_system_clock(SituVariable count, SituVariable rate, SituVariable maximum, int32_t rate_is_real)
{
    Clock clock = read_clock(smaller_kind(smaller_kind(smaller_kind(sizeof(int64_t), count), rate), maximum));
    situ_store_integer(count, clock.count);
    situ_store_integer(maximum, clock.maximum);
    if (rate_is_real)
        define_real(rate, (double)clock.rate);
    else
        situ_store_integer(rate, clock.rate);
}

void situ_date_and_time(SituVariable date, SituVariable time, SituVariable zone, SituVariable values,
                        SituExtent values_extent)
{
    enum { FIELD_COUNT = 8 };
    int32_t fields[FIELD_COUNT] = {0};
    GfVector vector = gf_contiguous_vector(fields, GF_INTEGER, sizeof *fields, FIELD_COUNT);
    gf_date_and_time(date.address, time.address, zone.address, &vector, (size_t)date.size, (size_t)time.size,
                     (size_t)zone.size);
    for (int i = 0; i < FIELD_COUNT && i < values_extent.count; i++)
        situ_store_integer(situ_vector_element(values, values_extent, i), fields[i]);
}

void situ_sleep(SituVariable seconds)
{
    int64_t duration = situ_load_integer(seconds, 0);
    if (duration > 0)
        sleep((unsigned)duration);
}
