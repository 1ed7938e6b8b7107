/* GNU's intrinsics on units, which libgfortran owns. */
#include "abi/runtime/program.h"
#include "runtime/io/control_block.h"
#include "runtime/io/gnu/arguments.h"

int gf_fgetc(const int32_t *unit, char *character, size_t length) __asm__("_gfortran_fgetc");
int gf_fputc(const int32_t *unit, const char *character, size_t length) __asm__("_gfortran_fputc");
int32_t gf_fnum(const int32_t *unit) __asm__("_gfortran_fnum_i4");
void gf_fseek(const int32_t *unit, const int64_t *offset, const int32_t *whence,
              int32_t *status) __asm__("_gfortran_fseek_sub");
int64_t gf_ftell(const int32_t *unit) __asm__("_gfortran_ftell");
int32_t gf_isatty(const int32_t *unit) __asm__("_gfortran_isatty_l4");
void gf_ttynam(const int32_t *unit, char *name, size_t length) __asm__("_gfortran_ttynam_sub");

enum { STANDARD_INPUT = 5, STANDARD_OUTPUT = 6 };

/* The library would wait for ever for a unit that a statement of this thread holds. */
static int32_t idle_unit(SituVariable unit)
{
    int32_t number = load_int(unit);
    if (situ_io_is_busy(&number))
        situ_fail("input or output", "an intrinsic cannot use unit %ld during a transfer on it", number, 0, 0, 0);
    return number;
}

int32_t situ_gnu_fgetc(SituVariable unit, SituVariable character, SituVariable status)
{
    int32_t number = idle_unit(unit);
    return give_status(status, character.size ? gf_fgetc(&number, character.address, (size_t)character.size) : 0);
}

int32_t situ_gnu_fputc(SituVariable unit, SituVariable character, SituVariable status)
{
    int32_t number = idle_unit(unit);
    return give_status(status, character.size ? gf_fputc(&number, character.address, (size_t)character.size) : 0);
}

int32_t situ_gnu_fget(SituVariable character, SituVariable status)
{
    return situ_gnu_fgetc((SituVariable){&(int32_t){STANDARD_INPUT}, sizeof(int32_t)}, character, status);
}

int32_t situ_gnu_fput(SituVariable character, SituVariable status)
{
    return situ_gnu_fputc((SituVariable){&(int32_t){STANDARD_OUTPUT}, sizeof(int32_t)}, character, status);
}

int32_t situ_gnu_fnum(SituVariable unit)
{
    return gf_fnum(&(int32_t){idle_unit(unit)});
}

void situ_gnu_fseek(SituVariable unit, SituVariable offset, SituVariable whence, SituVariable status)
{
    int32_t outcome = 0;
    gf_fseek(&(int32_t){idle_unit(unit)}, &(int64_t){situ_load_integer(offset, 0)}, &(int32_t){load_int(whence)},
             &outcome);
    situ_store_integer(status, outcome);
}

int64_t situ_gnu_ftell(SituVariable unit, SituVariable offset)
{
    int64_t position = gf_ftell(&(int32_t){idle_unit(unit)});
    situ_store_integer(offset, position);
    return position;
}

int32_t situ_gnu_isatty(SituVariable unit)
{
    return gf_isatty(&(int32_t){idle_unit(unit)});
}

void situ_gnu_ttynam(SituVariable unit, SituVariable name)
{
    gf_ttynam(&(int32_t){idle_unit(unit)}, name.address, (size_t)name.size);
}
