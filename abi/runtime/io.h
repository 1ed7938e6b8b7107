/* Input and output, as compiled code sees them. A statement is these calls, in this order:
 *
 *   situ_io_begin;  its unit, specifiers and namelist items;  situ_io_start;  its items;  situ_io_end
 *
 * Every address given before situ_io_start is kept, and may be read or written, until situ_io_end returns. */
#pragma once

#include "abi/runtime/signature.h"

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
    SITU_IO_DEC_DEFAULTS = 1 << 7,
    SITU_IO_HAS_DEFINED_ITEMS = 1 << 4,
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
SITU_FUNCTION(SituIo *, situ_io_begin, IO, (VALUE, SituIoStatement, statement), (VALUE, int32_t, options),
              (READS, const char *, path), (VALUE, int32_t, line));
SITU_FUNCTION(void, situ_io_unit, IO, (VALUE, SituIo *, io), (VALUE, int64_t, unit));
SITU_FUNCTION(void, situ_io_internal_unit, IO, (VALUE, SituIo *, io), (KEEPS, char *, record),
              (VALUE, int64_t, length));
SITU_FUNCTION(void, situ_io_internal_records, IO, (VALUE, SituIo *, io), (KEEPS, char *, records),
              (VALUE, int64_t, length), (VALUE, int64_t, count)); /* contiguous */

/* For any string, and for an integer or logical variable that the statement defines. */
SITU_FUNCTION(void, situ_io_specify, IO, (VALUE, SituIo *, io), (VALUE, SituIoSpecifier, specifier),
              (KEEPS, void *, address), (VALUE, int64_t, size));
SITU_FUNCTION(void, situ_io_specify_integer, IO, (VALUE, SituIo *, io), (VALUE, SituIoSpecifier, specifier),
              (VALUE, int64_t, value));

/* An array is contiguous, and its bounds follow it. A record is followed by its components, named "record%component",
 * with their addresses in its first element. */
SITU_FUNCTION(void, situ_io_namelist_item, IO, (VALUE, SituIo *, io), (READS, const char *, name),
              (KEEPS, void *, address), (VALUE, SituItemType, type), (VALUE, int64_t, size), (VALUE, int32_t, rank));
SITU_FUNCTION(void, situ_io_namelist_bounds, IO, (VALUE, SituIo *, io), (VALUE, int64_t, lower),
              (VALUE, int64_t, extent));

SITU_FUNCTION(void, situ_io_start, IO, (VALUE, SituIo *, io));

/* `size` and `stride` are in bytes. After a failure, items are ignored. */
SITU_FUNCTION(void, situ_io_read, IO, (VALUE, SituIo *, io), (WRITES, void *, first), (VALUE, SituItemType, type),
              (VALUE, int64_t, size), (VALUE, int64_t, count), (VALUE, int64_t, stride));
SITU_FUNCTION(void, situ_io_write, IO, (VALUE, SituIo *, io), (READS, const void *, first), (VALUE, SituItemType, type),
              (VALUE, int64_t, size), (VALUE, int64_t, count), (VALUE, int64_t, stride));

/* One number or logical of kind 8 or less, as the bits of its value or of its two parts. Printing so leaves a variable
 * in a register. */
SITU_FUNCTION(void, situ_io_write_scalar, IO, (VALUE, SituIo *, io), (VALUE, SituItemType, type),
              (VALUE, int64_t, size), (VALUE, int64_t, bits), (VALUE, int64_t, imaginary_bits));

/* Defined input/output (F2018 12.6.4.8). The procedure is called as situ calls it. `dynamic_type` is NULL unless its
 * first dummy is polymorphic, and `kind` is that of its integer dummies. */
SITU_FUNCTION(void, situ_io_defined, CALLS_BACK, (VALUE, SituIo *, io), (WRITES, void *, item),
              (VALUE, const void *, procedure), (VALUE, const void *, dynamic_type), (VALUE, int32_t, kind));

/* Will the next item meet a DT edit descriptor, in an explicit format? */
SITU_FUNCTION(int32_t, situ_io_is_at_dt, IO, (VALUE, const SituIo *, io));

/* The namelist item that comes next has a procedure, and so no components. Such a group is transferred by
 * situ_io_end_calling_back, in place of situ_io_end. */
SITU_FUNCTION(void, situ_io_namelist_procedure, IO, (VALUE, SituIo *, io), (VALUE, const void *, procedure),
              (VALUE, const void *, dynamic_type), (VALUE, int32_t, kind));
SITU_FUNCTION(SituIoOutcome, situ_io_end_calling_back, CALLS_BACK, (VALUE, SituIo *, io));

SITU_FUNCTION(SituIoOutcome, situ_io_outcome, IO, (VALUE, const SituIo *, io)); /* so far */
SITU_FUNCTION(SituIoOutcome, situ_io_end, IO, (VALUE, SituIo *, io));           /* frees `io` */
