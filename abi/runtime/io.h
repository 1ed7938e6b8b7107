/* Input and output, as compiled code sees them. A statement is these calls, in this order:
 *
 *   situ_io_begin;  its unit, specifiers and namelist items;  situ_io_start;  its items;  situ_io_end
 *
 * Every address given before situ_io_start is kept, and may be read or written, until situ_io_end returns. */
#pragma once

#include "abi/runtime/variable.h"

typedef struct SituIo SituIo;

typedef enum {
    SITU_IO_READ,
    SITU_IO_WRITE,
    SITU_IO_OPEN,
    SITU_IO_CLOSE,
    SITU_IO_INQUIRE,
    SITU_IO_REWIND,
    SITU_IO_BACKSPACE,
    SITU_IO_ENDFILE,
    SITU_IO_FLUSH,
    SITU_IO_WAIT,
    SITU_IO_LENGTH, /* INQUIRE with IOLENGTH= */
} SituIoStatement;

/* A condition with neither a branch nor IOSTAT= stops the program. */
typedef enum {
    SITU_IO_BRANCHES_ON_ERROR = 1 << 0,
    SITU_IO_BRANCHES_ON_END = 1 << 1,
    SITU_IO_BRANCHES_ON_END_OF_RECORD = 1 << 2,
    SITU_IO_LIST_DIRECTED = 1 << 3,
} SituIoOption;

typedef enum { SITU_IO_OK, SITU_IO_ERROR, SITU_IO_END, SITU_IO_END_OF_RECORD } SituIoOutcome;

typedef enum {
#define SPECIFIER(id, keyword) SITU_SPECIFIER_##id,
#include "abi/runtime/specifiers.def"
#undef SPECIFIER
    SITU_SPECIFIER_COUNT
} SituIoSpecifier;

typedef enum {
    SITU_ITEM_INTEGER,
    SITU_ITEM_REAL,
    SITU_ITEM_COMPLEX,
    SITU_ITEM_LOGICAL,
    SITU_ITEM_CHARACTER,
    SITU_ITEM_RECORD,        /* only in a namelist */
    SITU_ITEM_PARENT,        /* likewise: a parent component, whose name input may leave out */
    SITU_ITEM_EXTENDED_REAL, /* of kind 10, which has the size of kind 16 */
    SITU_ITEM_EXTENDED_COMPLEX,
} SituItemType;

/* The unit is `*` until another is given. */
SituIo *situ_io_begin(SituIoStatement statement, int32_t options, const char *path, int32_t line);
void situ_io_unit(SituIo *io, int64_t unit);
void situ_io_internal_unit(SituIo *io, char *record, int64_t length);
void situ_io_internal_records(SituIo *io, char *records, int64_t length, int64_t count); /* contiguous */

/* For any string, and for an integer or logical variable that the statement defines. */
void situ_io_specify(SituIo *io, SituIoSpecifier specifier, void *address, int64_t size);
void situ_io_specify_integer(SituIo *io, SituIoSpecifier specifier, int64_t value);

/* An array is contiguous, and its bounds follow it. A record is followed by its components, named "record%component",
 * with their addresses in its first element. */
void situ_io_namelist_item(SituIo *io, const char *name, void *address, SituItemType type, int64_t size, int32_t rank);
void situ_io_namelist_bounds(SituIo *io, int64_t lower, int64_t extent);

void situ_io_start(SituIo *io);

/* `size` and `stride` are in bytes. After a failure, items are ignored. */
void situ_io_read(SituIo *io, void *first, SituItemType type, int64_t size, int64_t count, int64_t stride);
void situ_io_write(SituIo *io, const void *first, SituItemType type, int64_t size, int64_t count, int64_t stride);

/* One number or logical of kind 8 or less, as the bits of its value or of its two parts. Printing so leaves a variable
 * in a register. */
void situ_io_write_scalar(SituIo *io, SituItemType type, int64_t size, int64_t bits, int64_t imaginary_bits);

SituIoOutcome situ_io_outcome(const SituIo *io); /* so far */
SituIoOutcome situ_io_end(SituIo *io);           /* frees `io` */
