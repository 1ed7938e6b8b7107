/* The course of an I/O statement: its unit, its start and its end. */
#include "runtime/io/control_block.h"

#include <stdlib.h>
#include <string.h>

typedef void Step(GfParameters *parameters);

static const struct {
    Step *start, *finish;
} steps[] = {
    [SITU_IO_READ] = {gf_st_read, gf_st_read_done},
    [SITU_IO_WRITE] = {gf_st_write, gf_st_write_done},
    [SITU_IO_OPEN] = {gf_st_open, NULL},
    [SITU_IO_CLOSE] = {gf_st_close, NULL},
    [SITU_IO_INQUIRE] = {gf_st_inquire, NULL},
    [SITU_IO_REWIND] = {gf_st_rewind, NULL},
    [SITU_IO_BACKSPACE] = {gf_st_backspace, NULL},
    [SITU_IO_ENDFILE] = {gf_st_endfile, NULL},
    [SITU_IO_FLUSH] = {gf_st_flush, NULL},
    [SITU_IO_WAIT] = {gf_st_wait, NULL},
    [SITU_IO_LENGTH] = {gf_st_iolength, gf_st_iolength_done},
};

static _Thread_local SituIo *innermost_statement;

bool situ_io_is_busy(const int32_t *unit)
{
    for (const SituIo *io = innermost_statement; io; io = io->enclosing)
        if (io->has_external_unit && (!unit || *unit == io->parameters.common.unit))
            return true;
    return false;
}

static uint32_t flags_for(int32_t options)
{
    return (options & SITU_IO_BRANCHES_ON_ERROR ? GF_HAS_ERR : 0) |
           (options & SITU_IO_BRANCHES_ON_END ? GF_HAS_END : 0) |
           (options & SITU_IO_BRANCHES_ON_END_OF_RECORD ? GF_HAS_EOR : 0) |
           (options & SITU_IO_LIST_DIRECTED ? GF_LIST_DIRECTED : 0) |
           (options & SITU_IO_DEC_DEFAULTS ? GF_DEC_EXTENSIONS : 0);
}

/* The block is on the heap, so that its size is no part of the ABI, nor of any procedure's frame. */
SituIo *situ_io_begin(SituIoStatement statement, int32_t options, const char *path, int32_t line)
{
    SituIo *io = malloc(sizeof *io);
    if (!io)
        gf_os_error("Cannot start an I/O statement");
    memset(io, 0, offsetof(SituIo, results));
    io->statement = statement;
    io->has_defined_items = options & SITU_IO_HAS_DEFINED_ITEMS;
    io->parameters.common = (GfCommon){.flags = flags_for(options), .path = path, .line = line};
    if (statement == SITU_IO_READ || statement == SITU_IO_WRITE)
        situ_io_unit(io, statement == SITU_IO_READ ? GF_INPUT_UNIT : GF_OUTPUT_UNIT);
    /* To the library, output that does not fit is an end of record or file, which ERR= alone would not survive. */
    if (statement == SITU_IO_WRITE && options & SITU_IO_BRANCHES_ON_ERROR) {
        io->parameters.common.flags |= GF_HAS_IOSTAT;
        io->parameters.common.iostat = &io->unwanted_status;
    }
    return io;
}

static void refuse_unit(SituIo *io, int32_t code, const char *message)
{
    io->unit_error = message;
    io->unit_error_code = code;
}

void situ_io_unit(SituIo *io, int64_t unit)
{
    io->has_external_unit = unit == (int32_t)unit;
    if (io->has_external_unit)
        io->parameters.common.unit = (int32_t)unit;
    else if (io->statement == SITU_IO_INQUIRE)
        io->parameters.common.unit = INT32_MIN; /* it does not exist, which is no error */
    else
        refuse_unit(io, GF_ERROR_BAD_UNIT,
                    unit < 0 ? "Unit number in I/O statement too small" : "Unit number in I/O statement too large");
}

void situ_io_internal_unit(SituIo *io, char *record, int64_t length)
{
    io->has_external_unit = false;
    io->parameters.common.unit = GF_INTERNAL_UNIT;
    io->parameters.common.flags |= GF_HAS_INTERNAL_UNIT;
    io->parameters.transfer.internal_unit = (GfTextFirst){record, (size_t)length};
}

void situ_io_internal_records(SituIo *io, char *records, int64_t length, int64_t count)
{
    if (count == 0)
        refuse_unit(io, GF_ERROR_END, "End of file");
    situ_io_internal_unit(io, records, length);
    io->internal_records = gf_contiguous_vector(records, GF_CHARACTER, length, count);
    io->parameters.transfer.internal_records = &io->internal_records;
}

/* F2018 12.12: a procedure for defined input/output may use its parent's unit, but not connect or position it. */
static SituIo *parent_of(const SituIo *io)
{
    const unsigned allowed =
        1 << SITU_IO_READ | 1 << SITU_IO_WRITE | 1 << SITU_IO_INQUIRE | 1 << SITU_IO_FLUSH | 1 << SITU_IO_WAIT;
    int32_t unit = io->parameters.common.unit;
    for (SituIo *outer = innermost_statement; outer && io->has_external_unit; outer = outer->enclosing) {
        if (outer->unit_of_child && *outer->unit_of_child == unit)
            return allowed >> io->statement & 1 ? outer : NULL;
        if (outer->has_external_unit && outer->parameters.common.unit == unit)
            break;
    }
    return NULL;
}

void situ_io_start(SituIo *io)
{
    io->parent = parent_of(io);
    if (io->has_external_unit && !io->parent && situ_io_is_busy(&io->parameters.common.unit))
        refuse_unit(io, GF_ERROR_RECURSIVE_IO, "Recursive I/O not allowed"); /* F2018 12.12 */
    if (io->group.needs_spelling && !io->unit_error && !io->parent)
        situ_io_take_group(io);
    if (io->has_defined_items && io->parameters.transfer.format.text)
        situ_io_hide_dt_values(io);
    io->enclosing = innermost_statement;
    innermost_statement = io;
    if (io->unit_error) {
        gf_generate_error(&io->parameters, io->unit_error_code, io->unit_error);
        return;
    }
    if (!io->parent)
        situ_io_hide_mode(io);
    steps[io->statement].start(&io->parameters);
}

SituIoOutcome situ_io_outcome(const SituIo *io)
{
    SituIoOutcome outcome = io->parameters.common.flags & GF_OUTCOME_MASK; /* the library numbers them alike */
    return outcome != SITU_IO_OK && io->statement == SITU_IO_WRITE ? SITU_IO_ERROR : outcome;
}

static void store_result(const IoResult *result, SituIoOutcome outcome)
{
    if (result->specifier == SITU_SPECIFIER_NEWUNIT && outcome != SITU_IO_OK)
        return; /* F2018 12.5.6.12 */
    int64_t value = result->is_wide ? result->wide : result->narrow;
    situ_store_integer(result->variable, situ_nearest_in_kind(value, result->variable.size));
}

SituIoOutcome situ_io_end(SituIo *io)
{
    if (io->parent && io->statement == SITU_IO_READ)
        situ_io_tell_parent(io);
    if (steps[io->statement].finish && !io->unit_error)
        steps[io->statement].finish(&io->parameters);
    if (io->group.is_cut_short && situ_io_outcome(io) == SITU_IO_OK)
        gf_generate_error(&io->parameters, GF_ERROR_END, "End of file");
    situ_io_restore_mode(io);
    innermost_statement = io->enclosing;
    SituIoOutcome outcome = situ_io_outcome(io);
    for (int i = 0; i < io->result_count; i++)
        store_result(&io->results[i], outcome);
    situ_io_release_group(io);
    situ_io_release_transfers(io);
    free(io);
    return outcome;
}
