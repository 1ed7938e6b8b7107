/* Cuts a range into nearly equal parts. */
#pragma once

#include "ir/builder.h"

typedef struct {
    IrValue *first, *length, *count;
    int64_t grain; /* every part but the last is a multiple of this */
} Parts;

/* Part `count` starts at the end of the range. */
IrValue *start_of_part(IrBuilder *b, Parts parts, IrValue *number);
