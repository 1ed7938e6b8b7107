/* The binary interface of libgfortran.so.5, as far as situ uses it. Nothing outside this folder includes this. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Arrays */

typedef enum { GF_INTEGER = 1, GF_LOGICAL, GF_REAL, GF_COMPLEX, GF_DERIVED, GF_CHARACTER } GfTypeCode;

typedef struct {
    size_t element_size;
    int32_t version;
    int8_t rank, code;
    int16_t attribute;
} GfType;

/* A descriptor of rank one. */
typedef struct {
    void *base;
    ptrdiff_t offset;
    GfType type;
    ptrdiff_t span;
    ptrdiff_t stride, lower, upper; /* the stride is in elements */
} GfVector;

static inline GfVector gf_contiguous_vector(void *base, GfTypeCode code, int64_t element_size, int64_t count)
{
    return (GfVector){.base = base,
                      .offset = -1,
                      .type = {.element_size = (size_t)element_size, .rank = 1, .code = (int8_t)code},
                      .span = element_size,
                      .stride = 1,
                      .lower = 1,
                      .upper = count};
}

/* ---- The parameter blocks of I/O statements. A bit in `flags` says that a field is in use. */

typedef struct {
    char *text;
    size_t length;
} GfTextFirst;

typedef struct {
    size_t length;
    char *text;
} GfLengthFirst;

enum {
    GF_OUTCOME_MASK = 3,
    GF_HAS_ERR = 1 << 2,
    GF_HAS_END = 1 << 3,
    GF_HAS_EOR = 1 << 4,
    GF_HAS_IOSTAT = 1 << 5,
    GF_LIST_DIRECTED = 1 << 7,
    GF_READS_NAMELIST = 1 << 8,
    GF_HAS_INTERNAL_UNIT = 1 << 14,
    GF_HAS_POS = 1 << 17,
    GF_HAS_DECIMAL = 1 << 20,
    GF_HAS_ROUND = 1 << 23,
    GF_DEC_EXTENSIONS = 1 << 27,
};
#define GF_HAS_MORE_FLAGS (UINT32_C(1) << 31)

enum { GF_INTERNAL_UNIT = -1, GF_INPUT_UNIT = 5, GF_OUTPUT_UNIT = 6 };
enum { GF_ERROR_END = -1, GF_ERROR_END_OF_RECORD = -2, GF_ERROR_BAD_UNIT = 5005, GF_ERROR_RECURSIVE_IO = 5021 };

typedef struct {
    uint32_t flags;
    int32_t unit;
    const char *path;
    int32_t line;
    GfLengthFirst iomsg;
    int32_t *iostat;
} GfCommon;

typedef struct {
    GfCommon common;
    int64_t recl;
    GfLengthFirst file;
    GfTextFirst status;
    GfLengthFirst access;
    GfTextFirst form;
    GfLengthFirst blank;
    GfTextFirst position;
    GfLengthFirst action;
    GfTextFirst delim;
    GfLengthFirst pad;
    GfTextFirst convert;
    GfLengthFirst decimal;
    GfTextFirst encoding;
    GfLengthFirst round;
    GfTextFirst sign;
    GfLengthFirst asynchronous;
    int32_t *newunit;
    int64_t is_read_only; /* an int, and padding */
    GfLengthFirst carriage_control;
    GfTextFirst share;
} GfOpen;

typedef struct {
    GfCommon common;
    GfTextFirst status;
} GfClose;

typedef struct {
    GfCommon common;
    int32_t *exist, *opened, *number, *named;
    int64_t *nextrec, *recl, *pos;
    GfTextFirst file;
    GfLengthFirst access;
    GfTextFirst form;
    GfLengthFirst blank;
    GfTextFirst position;
    GfLengthFirst action;
    GfTextFirst delim;
    GfLengthFirst pad;
    GfTextFirst name;
    GfLengthFirst sequential;
    GfTextFirst direct;
    GfLengthFirst formatted;
    GfTextFirst unformatted;
    GfLengthFirst read;
    GfTextFirst write;
    GfLengthFirst readwrite;
    GfTextFirst convert;
    uint32_t more_flags; /* for the fields below */
    GfTextFirst asynchronous;
    GfLengthFirst decimal;
    GfTextFirst encoding;
    GfLengthFirst round;
    GfTextFirst sign;
    int32_t *pending;
    int64_t *size;
    int32_t *id;
    GfTextFirst stream;
    GfLengthFirst share;
    GfTextFirst carriage_control;
} GfInquire;

/* The start of the library's own state. Whether input has passed the end of its record is kept for each statement, so
 * a child's must be carried over to its parent. */
typedef struct {
    char unused[48];
    int32_t format_ended_record;
    int32_t advance;
    unsigned other_flags : 7, list_ended_record : 1;
} GfProgress;

typedef struct {
    GfCommon common;
    int64_t rec;
    int64_t *size, *iolength;
    GfVector *internal_records;
    GfTextFirst format;
    GfLengthFirst advance;
    GfTextFirst internal_unit;
    GfLengthFirst namelist;
    int32_t *id;
    int64_t pos;
    GfTextFirst asynchronous;
    GfLengthFirst blank;
    GfTextFirst decimal;
    GfLengthFirst delim;
    GfTextFirst pad;
    GfLengthFirst round;
    GfTextFirst sign;
    union {
        GfProgress progress;
        char library_state[384]; /* it needs 256 */
    };
} GfTransfer;

typedef union {
    GfCommon common;
    GfOpen open;
    GfClose close;
    GfInquire inquire;
    GfTransfer transfer;
} GfParameters;

/* ---- Functions. Each is declared as gf_NAME, and linked to _gfortran_NAME. */

#define GF_FUNCTION(result, name, ...) result gf_##name(__VA_ARGS__) __asm__("_gfortran_" #name)

GF_FUNCTION(void, st_read, GfParameters *);
GF_FUNCTION(void, st_read_done, GfParameters *);
GF_FUNCTION(void, st_write, GfParameters *);
GF_FUNCTION(void, st_write_done, GfParameters *);
GF_FUNCTION(void, st_iolength, GfParameters *);
GF_FUNCTION(void, st_iolength_done, GfParameters *);
GF_FUNCTION(void, st_open, GfParameters *);
GF_FUNCTION(void, st_close, GfParameters *);
GF_FUNCTION(void, st_inquire, GfParameters *);
GF_FUNCTION(void, st_rewind, GfParameters *);
GF_FUNCTION(void, st_backspace, GfParameters *);
GF_FUNCTION(void, st_endfile, GfParameters *);
GF_FUNCTION(void, st_flush, GfParameters *);
GF_FUNCTION(void, st_wait, GfParameters *);
GF_FUNCTION(void, generate_error, GfParameters *, int code, const char *message);

GF_FUNCTION(void, st_set_nml_var, GfParameters *, void *address, const char *name, int32_t kind, size_t length, GfType);
GF_FUNCTION(void, st_set_nml_var_dim, GfParameters *, int32_t dimension, ptrdiff_t stride, ptrdiff_t lower,
            ptrdiff_t upper);

/* In a namelist, the procedure's first argument is the address of a GfObject. */
typedef struct {
    void *address, *context;
} GfObject;

GF_FUNCTION(void, st_set_nml_dtio_var, GfParameters *, void *address, const char *name, int32_t kind, size_t length,
            GfType, void *procedure, void *context);
GF_FUNCTION(void, transfer_derived, GfParameters *, void *first_argument, void *procedure);

/* Each of these serves input and output. */
GF_FUNCTION(void, transfer_integer, GfParameters *, void *address, int kind);
/* These two take any kind. Unlike those without a number, they bring the conversions of kind 16 into a static link. */
GF_FUNCTION(void, transfer_real128, GfParameters *, void *address, int kind);
GF_FUNCTION(void, transfer_complex128, GfParameters *, void *address, int kind);
GF_FUNCTION(void, transfer_logical, GfParameters *, void *address, int kind);
GF_FUNCTION(void, transfer_character, GfParameters *, void *address, size_t length);
GF_FUNCTION(void, transfer_array, GfParameters *, GfVector *, int kind, size_t length);

GF_FUNCTION(void, set_args, int count, char **arguments);
GF_FUNCTION(void, set_options, int count, const int *options);
GF_FUNCTION(void, set_fpe, int traps);
GF_FUNCTION(void, set_convert, int byte_order);
GF_FUNCTION(void, set_record_marker, int bytes);
GF_FUNCTION(void, set_max_subrecord_length, int bytes);
GF_FUNCTION(void, pause_numeric, int64_t code);
GF_FUNCTION(void, pause_string, const char *text, size_t length);
GF_FUNCTION(_Noreturn void, stop_numeric, int code, bool quiet);
GF_FUNCTION(_Noreturn void, stop_string, const char *text, size_t length, bool quiet);
GF_FUNCTION(_Noreturn void, error_stop_numeric, int code, bool quiet);
GF_FUNCTION(_Noreturn void, error_stop_string, const char *text, size_t length, bool quiet);
GF_FUNCTION(_Noreturn void, os_error, const char *message);
GF_FUNCTION(_Noreturn void, abort, void);

GF_FUNCTION(int32_t, iargc, void);
GF_FUNCTION(void, get_command_i4, char *command, int32_t *length, int32_t *status, size_t command_size);
GF_FUNCTION(void, get_command_argument_i4, const int32_t *number, char *value, int32_t *length, int32_t *status,
            size_t value_size);
GF_FUNCTION(void, get_environment_variable_i4, const char *name, char *value, int32_t *length, int32_t *status,
            const int32_t *trim_name, size_t name_size, size_t value_size);
GF_FUNCTION(void, execute_command_line_i4, const char *command, const int32_t *wait, int32_t *exit_status,
            int32_t *status, char *message, size_t command_size, size_t message_size);
GF_FUNCTION(void, flush_i4, const int32_t *unit);
GF_FUNCTION(void, cpu_time_8, double *time);
GF_FUNCTION(void, system_clock_4, int32_t *count, int32_t *rate, int32_t *maximum);
GF_FUNCTION(void, system_clock_8, int64_t *count, int64_t *rate, int64_t *maximum);
GF_FUNCTION(void, date_and_time, char *date, char *time, char *zone, GfVector *values, size_t date_size,
            size_t time_size, size_t zone_size);

GF_FUNCTION(void, random_r4, void *harvest);
GF_FUNCTION(void, random_r8, void *harvest);
GF_FUNCTION(void, random_r10, void *harvest);
GF_FUNCTION(void, random_r16, void *harvest);
GF_FUNCTION(void, arandom_r4, GfVector *harvest);
GF_FUNCTION(void, arandom_r8, GfVector *harvest);
GF_FUNCTION(void, arandom_r10, GfVector *harvest);
GF_FUNCTION(void, arandom_r16, GfVector *harvest);
GF_FUNCTION(void, random_seed_i4, int32_t *size, GfVector *put, GfVector *get);
GF_FUNCTION(void, random_seed_i8, int64_t *size, GfVector *put, GfVector *get);
GF_FUNCTION(void, random_init, int32_t repeatable, int32_t image_distinct, int32_t image);
