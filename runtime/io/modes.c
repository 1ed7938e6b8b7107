/* Two modes of a connection under which libgfortran goes wrong. An OPEN of a connected unit only records a mode, so the
 * bridge sets these apart from the statement that they would harm. */
#include "runtime/intrinsics/intrinsics.h"
#include "runtime/io/control_block.h"

#include <string.h>

void situ_io_run_aside(const SituIo *io, SituIoStatement statement, SituIoSpecifier specifier, SituVariable text)
{
    SituIo aside = {.statement = statement};
    aside.parameters.common = (GfCommon){.flags = GF_HAS_ERR, .unit = io->parameters.common.unit};
    situ_io_specify(&aside, specifier, text.address, text.size);
    (statement == SITU_IO_OPEN ? gf_st_open : gf_st_inquire)(&aside.parameters);
}

static void set_mode(const SituIo *io, SituIoSpecifier specifier, const char *value)
{
    situ_io_run_aside(io, SITU_IO_OPEN, specifier, (SituVariable){(char *)value, (int64_t)strlen(value)});
}

/* A new connection with ASYNCHRONOUS='YES' gets a thread, and then a READ that does not use it is never finished. */
static void defer_asynchronous(SituIo *io)
{
    GfOpen *open = &io->parameters.open;
    SituVariable value = {open->asynchronous.text, (int64_t)open->asynchronous.length};
    if (!situ_spells(value, "yes"))
        return;
    open->asynchronous = (GfLengthFirst){strlen("no"), "no"};
    io->hidden_mode = HIDDEN_ASYNCHRONOUS;
}

/* In a UTF-8 file, the library takes every string of a namelist group to have four bytes a character. */
static void suspend_utf8(SituIo *io)
{
    char encoding[sizeof "UTF-8"] = "";
    SituVariable text = {encoding, sizeof encoding};
    situ_io_run_aside(io, SITU_IO_INQUIRE, SITU_SPECIFIER_ENCODING, text);
    if (!situ_spells(text, "utf-8"))
        return;
    set_mode(io, SITU_SPECIFIER_ENCODING, "default");
    io->hidden_mode = HIDDEN_UTF8;
}

void situ_io_hide_mode(SituIo *io)
{
    if (io->statement == SITU_IO_OPEN)
        defer_asynchronous(io);
    else if (io->has_external_unit && io->has_namelist)
        suspend_utf8(io);
}

void situ_io_restore_mode(const SituIo *io)
{
    if (io->hidden_mode == HIDDEN_UTF8)
        set_mode(io, SITU_SPECIFIER_ENCODING, "utf-8");
    else if (io->hidden_mode == HIDDEN_ASYNCHRONOUS && situ_io_outcome(io) == SITU_IO_OK)
        set_mode(io, SITU_SPECIFIER_ASYNCHRONOUS, "yes");
}
