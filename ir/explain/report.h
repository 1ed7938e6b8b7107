/* What the final IR says about each statement, before it is put into words. */
#pragma once

#include "ir/explain/explain.h"

typedef struct {
    const char *holds;
    int rank;
    int64_t bytes;       /* or IR_DYNAMIC_SIZE */
    bool is_whole;       /* it holds a whole array, not a row or an edge of it */
    bool grows;          /* and that has no small fixed size */
    bool is_conditional; /* it is whole, and a test at run time decides whether it is used */
    const char *why;
} StorageReport;

typedef struct {
    const char *what, *why;
} Note;

typedef struct {
    IrSource source;
    const char *procedure; /* the first that has this outcome: its own, or one that it was inlined into */
    Note outcome;          /* the rung and its reason */
    VECTOR(StorageReport) storage;
    VECTOR(Note) notes; /* its other remarks */
} StatementReport;

typedef VECTOR(StatementReport *) ReportList;

/* One for each distinct outcome of each statement, in the order of the source. They do not point into the module. */
ReportList report_module(Arena *arena, const IrModule *module);

struct Explanation {
    Arena *arena;
    ReportList statements;
};
