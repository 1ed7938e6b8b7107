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
    bool needs_spelling;
    bool is_cut_short; /* by the end of the file, which the library is not shown */
    char *text;        /* which the library then reads in place of the file, in the file's modes */
    char decimal[sizeof "COMMA"], round[sizeof "PROCESSOR_DEFINED"];
    char message[128];
} GroupInput;

/* A procedure for defined input/output, and what it is to be called with. */
typedef struct DefinedTransfer {
    struct DefinedTransfer *next;
    SituIo *parent;
    const void *procedure, *dynamic_type;
    int32_t kind;
} DefinedTransfer;

struct SituIo {
    GfParameters parameters;
    SituIoStatement statement;
    bool has_external_unit, has_namelist;
    HiddenMode hidden_mode;
    SituIo *parent;         /* of a child statement */
    SituIo *enclosing;      /* the transfer whose list called the function that holds this statement */
    const char *unit_error; /* why the statement cannot start, or NULL */
    int32_t unit_error_code;
    int32_t unwanted_status;
    GfVector internal_records;
    int32_t namelist_dimension; /* the next one of the latest item */
    int64_t namelist_stride;
    GroupInput group;
    bool has_defined_items;
    GfTextFirst format_as_given; /* if there are, the library gets a copy */
    char *format_copy;
    int64_t descriptors_used;     /* data edit descriptors, by the items so far */
    DefinedTransfer *transfers;   /* of the namelist's items, the latest first */
    bool next_item_is_defined;    /* by the first of those */
    const int32_t *unit_of_child; /* while a procedure for defined input/output runs */
    int result_count;
    IoResult results[MAX_IO_RESULTS];
};

void situ_io_note_namelist_name(SituIo *io, const char *path, int rank, bool is_parent);
void situ_io_take_group(SituIo *io); /* turns a namelist READ into one of an internal file, or sets `unit_error` */
void situ_io_release_group(SituIo *io);

void situ_io_tell_parent(const SituIo *child); /* where input has got to */
void situ_io_hide_dt_values(SituIo *io);

/* How many values the next item's DT has. Stores them from `first` on, unless that is absent. */
int64_t situ_io_dt_values(const SituIo *io, SituVariable first);

void situ_io_describe_defined_item(SituIo *io, const char *name, void *address, GfType type);
void situ_io_release_transfers(SituIo *io);

/* An OPEN or INQUIRE with one specifier, on the unit of `io`. A failure is left for `io` itself to meet. */
void situ_io_run_aside(const SituIo *io, SituIoStatement statement, SituIoSpecifier specifier, SituVariable text);

/* Before and after the library's part of a statement. */
void situ_io_hide_mode(SituIo *io);
void situ_io_restore_mode(const SituIo *io);

/* Is this thread within a transfer on the external unit, or on any if `unit` is NULL? The library has then locked the
 * unit, and would wait for itself for ever. */
bool situ_io_is_busy(const int32_t *unit);
