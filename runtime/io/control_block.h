/* The state of one I/O statement. Private to the bridge. */
#pragma once

#include "runtime/io/io.h"
#include "runtime/io/libgfortran.h"

/* The library writes a result here in the kind that it chooses; the program's variable gets it at the end. */
typedef struct {
    SituVariable variable;
    bool is_wide;
    union {
        int32_t narrow;
        int64_t wide;
    };
} IoResult;

enum { MAX_IO_RESULTS = 10 }; /* those of INQUIRE */

struct SituIo {
    GfParameters parameters;
    SituIoStatement statement;
    const char *unit_error; /* why the statement cannot start, or NULL */
    int32_t unit_error_code;
    GfVector internal_records;
    int32_t namelist_dimension; /* the next one of the latest item */
    int64_t namelist_stride;
    int result_count;
    IoResult results[MAX_IO_RESULTS];
};
