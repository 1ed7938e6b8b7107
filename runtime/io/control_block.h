/* The state of one I/O statement. Private to the bridge. */
#pragma once

#include "abi/runtime/io.h"
#include "runtime/io/libgfortran.h"
#include "runtime/io/namelist_text.h"

/* The library writes a result here in the kind that it chooses; the program's variable gets it at the end. */
typedef struct {
    SituVariable variable;
    SituIoSpecifier specifier;
    bool is_wide;
    union {
        int32_t narrow;
        int64_t wide;
    };
} IoResult;

enum { MAX_IO_RESULTS = 10 }; /* those of INQUIRE */

typedef enum { HIDDEN_NONE, HIDDEN_ASYNCHRONOUS, HIDDEN_UTF8 } HiddenMode;

typedef struct {
    NamelistName *names;
    bool has_parents;
    char *text; /* which the library then reads in place of the file, in the file's modes */
    char decimal[sizeof "COMMA"], round[sizeof "PROCESSOR_DEFINED"];
    char message[128];
} GroupInput;

struct SituIo {
    GfParameters parameters;
    SituIoStatement statement;
    bool has_external_unit, has_namelist;
    HiddenMode hidden_mode;
    const SituIo *enclosing; /* the transfer whose list called the function that holds this statement */
    const char *unit_error;  /* why the statement cannot start, or NULL */
    int32_t unit_error_code;
    int32_t unwanted_status;
    GfVector internal_records;
    int32_t namelist_dimension; /* the next one of the latest item */
    int64_t namelist_stride;
    GroupInput group;
    int result_count;
    IoResult results[MAX_IO_RESULTS];
};

void situ_io_note_namelist_name(SituIo *io, const char *path, int rank, bool is_parent);
void situ_io_take_group(SituIo *io); /* turns a namelist READ into one of an internal file, or sets `unit_error` */
void situ_io_release_group(SituIo *io);

/* An OPEN or INQUIRE with one specifier, on the unit of `io`. A failure is left for `io` itself to meet. */
void situ_io_run_aside(const SituIo *io, SituIoStatement statement, SituIoSpecifier specifier, SituVariable text);

/* Before and after the library's part of a statement. */
void situ_io_hide_mode(SituIo *io);
void situ_io_restore_mode(const SituIo *io);

/* Is this thread within a transfer on the external unit, or on any if `unit` is NULL? The library has then locked the
 * unit, and would wait for itself for ever. */
bool situ_io_is_busy(const int32_t *unit);
