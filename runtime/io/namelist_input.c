/* Namelist input with designators that the library misreads. An inherited component has several names, of which it can
 * know only one; and given `x(:)%a(1)`, it fills `x(1)%a`. So such a group is read here, spelled in full, and given to
 * the library as an internal file. */
#include "runtime/io/control_block.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} Buffer;

static void *needed(void *memory)
{
    if (!memory)
        gf_os_error("Cannot read a namelist group");
    return memory;
}

static void open_buffer(Buffer *buffer)
{
    buffer->stream = needed(open_memstream(&buffer->bytes, &buffer->size));
}

static void close_buffer(Buffer *buffer)
{
    needed(fclose(buffer->stream) == 0 ? buffer->bytes : NULL);
}

static bool is_part_of_an_array(const NamelistName *part)
{
    for (const NamelistName *name = part->next; name; name = name->next) {
        size_t length = strlen(name->path);
        if (name->rank && !strncmp(part->path, name->path, length) && part->path[length] == '%')
            return true;
    }
    return false;
}

void situ_io_note_namelist_name(SituIo *io, const char *path, int rank, bool is_parent)
{
    NamelistName *name = needed(malloc(sizeof *name));
    *name = (NamelistName){io->group.names, path, rank, is_parent};
    io->group.names = name;
    io->group.needs_spelling |= is_parent || (rank && strchr(path, '%') && is_part_of_an_array(name));
}

void situ_io_release_group(SituIo *io)
{
    for (NamelistName *name = io->group.names, *next; name; name = next) {
        next = name->next;
        free(name);
    }
    free(io->group.text);
}

static void specify_text(SituIo *io, SituIoSpecifier specifier, const char *text)
{
    situ_io_specify(io, specifier, (char *)text, (int64_t)strlen(text));
}

/* Another statement on the same unit. */
static SituIo *begin_part(const SituIo *io, SituIoStatement statement, int32_t *status)
{
    const GfCommon *common = &io->parameters.common;
    SituIo *part = situ_io_begin(statement, 0, common->path, common->line);
    situ_io_unit(part, common->unit);
    situ_io_specify(part, SITU_SPECIFIER_IOSTAT, status, sizeof *status);
    return part;
}

static void run_part(SituIo *part)
{
    situ_io_start(part);
    situ_io_end(part);
}

/* Gives IOSTAT. The first piece takes over the statement's POS=. */
static int32_t read_piece(SituIo *io, FILE *record)
{
    char piece[BUFSIZ];
    int32_t status = 0;
    int64_t size = 0;
    GfCommon *common = &io->parameters.common;
    SituIo *part = begin_part(io, SITU_IO_READ, &status);
    specify_text(part, SITU_SPECIFIER_FMT, "(a)");
    specify_text(part, SITU_SPECIFIER_ADVANCE, "no");
    specify_text(part, SITU_SPECIFIER_PAD, "yes");
    situ_io_specify(part, SITU_SPECIFIER_IOMSG, io->group.message, sizeof io->group.message - 1);
    situ_io_specify(part, SITU_SPECIFIER_SIZE, &size, sizeof size);
    if (common->flags & GF_HAS_POS)
        situ_io_specify_integer(part, SITU_SPECIFIER_POS, io->parameters.transfer.pos);
    common->flags &= ~(uint32_t)GF_HAS_POS;
    situ_io_start(part);
    situ_io_read(part, piece, SITU_ITEM_CHARACTER, sizeof piece, 1, 0);
    situ_io_end(part);
    fwrite(piece, 1, (size_t)size, record);
    return status;
}

/* After nonadvancing input, the library takes the end of the file for one more, empty record. So the last record is
 * passed again, by advancing input. A pipe, which cannot go back, has no size. Gives IOSTAT. */
static int32_t finish_record(const SituIo *io)
{
    int64_t size = 0;
    int32_t status = 0;
    SituIo *part = begin_part(io, SITU_IO_INQUIRE, &status);
    situ_io_specify(part, SITU_SPECIFIER_SIZE, &size, sizeof size);
    run_part(part);
    if (size <= 0)
        return 0;
    run_part(begin_part(io, SITU_IO_BACKSPACE, &status));
    if (status)
        return status;
    part = begin_part(io, SITU_IO_READ, &status);
    specify_text(part, SITU_SPECIFIER_FMT, "()");
    run_part(part);
    return status;
}

/* Gives the IOSTAT that ended the last record. */
static int32_t scan_external_file(SituIo *io, GroupScan *scan)
{
    int32_t status = GF_ERROR_END_OF_RECORD;
    situ_io_hide_mode(io);
    while (!scan->has_ended && status == GF_ERROR_END_OF_RECORD) {
        Buffer record;
        open_buffer(&record);
        do
            status = read_piece(io, record.stream);
        while (status == 0);
        close_buffer(&record);
        situ_scan_namelist_record(scan, record.bytes, record.size);
        free(record.bytes);
    }
    int32_t last = status == GF_ERROR_END_OF_RECORD ? finish_record(io) : status;
    if (last == GF_ERROR_END) /* as after the library's own search, the next group may be missing too */
        run_part(begin_part(io, SITU_IO_BACKSPACE, &last));
    situ_io_restore_mode(io);
    io->hidden_mode = HIDDEN_NONE;
    return status;
}

/* A scalar often holds several lines. */
static void scan_internal_file(const SituIo *io, GroupScan *scan)
{
    const GfTransfer *transfer = &io->parameters.transfer;
    const char *next = transfer->internal_unit.text;
    for (int64_t i = 0; i < (transfer->internal_records ? io->internal_records.upper : 1); i++) {
        for (const char *end = next + transfer->internal_unit.length; next < end;) {
            const char *newline = memchr(next, '\n', (size_t)(end - next));
            situ_scan_namelist_record(scan, next, (size_t)((newline ? newline : end) - next));
            next = newline ? newline + 1 : end;
        }
    }
}

static void inherit_mode(SituIo *io, SituIoSpecifier specifier, uint32_t is_given, SituVariable mode)
{
    if (io->parameters.common.flags & is_given)
        return;
    situ_io_run_aside(io, SITU_IO_INQUIRE, specifier, mode);
    if (*(const char *)mode.address && strncmp(mode.address, "UN", 2) != 0) /* UNDEFINED, UNKNOWN, UNSPECIFIED */
        situ_io_specify(io, specifier, mode.address, mode.size);
}

static void read_from(SituIo *io, const Buffer *body)
{
    GroupInput *group = &io->group;
    if (io->has_external_unit) {
        inherit_mode(io, SITU_SPECIFIER_DECIMAL, GF_HAS_DECIMAL, (SituVariable){group->decimal, sizeof group->decimal});
        inherit_mode(io, SITU_SPECIFIER_ROUND, GF_HAS_ROUND, (SituVariable){group->round, sizeof group->round});
    }
    Buffer spelled;
    open_buffer(&spelled);
    situ_spell_out_designators(spelled.stream, body->bytes, body->size, group->names);
    close_buffer(&spelled);
    group->text = spelled.bytes;
    io->parameters.transfer.internal_records = NULL;
    situ_io_internal_unit(io, spelled.bytes, (int64_t)spelled.size);
}

static void fail_with(SituIo *io, int32_t status)
{
    char *message = io->group.message;
    for (size_t length = strlen(message); length > 0 && message[length - 1] == ' ';)
        message[--length] = '\0';
    io->unit_error_code = status;
    io->unit_error = status == GF_ERROR_END ? "End of file" : message;
}

void situ_io_take_group(SituIo *io)
{
    Buffer body;
    open_buffer(&body);
    const GfLengthFirst *name = &io->parameters.transfer.namelist;
    GroupScan scan = {name->text, name->length, .body = body.stream};
    int32_t status = GF_ERROR_END;
    if (io->has_external_unit)
        status = scan_external_file(io, &scan);
    else
        scan_internal_file(io, &scan);
    /* Once libgfortran 12 has met the end of an internal file, its next namelist input from one reads nothing. */
    io->group.is_cut_short = scan.has_begun && !scan.has_ended && status == GF_ERROR_END;
    if (io->group.is_cut_short)
        fprintf(body.stream, "%c/", scan.quote ?: ' ');
    close_buffer(&body);
    if (scan.has_ended || io->group.is_cut_short)
        read_from(io, &body);
    else
        fail_with(io, status);
    free(body.bytes);
}
