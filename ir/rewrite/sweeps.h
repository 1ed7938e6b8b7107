/* The bytes that an array or an access covers, for tests at run time. */
#pragma once

#include "ir/builder.h"

/* `size` bytes at `origin`, moved by each stride up to its count less one times. All are i64. */
typedef struct {
    IrValue *origin, *size;
    IrValueList strides, counts; /* innermost first */
    IrFlags flags;               /* `wraps`, if they may be anything */
} Sweep;

Sweep sweep_of_ref(IrBuilder *b, IrValue *ref);
void add_stride(IrBuilder *b, Sweep *sweep, IrValue *stride, IrValue *count);
void add_strides_of(IrBuilder *b, Sweep *sweep, IrValue *ref);

IrValue *sweep_travel(IrBuilder *b, const Sweep *sweep, int level); /* how far that stride moves it in all */

/* With OP_MIN its lowest address, and with OP_MAX the one past its highest. */
IrValue *sweep_end(IrBuilder *b, const Sweep *sweep, IrOpcode extreme);

IrValue *are_apart(IrBuilder *b, const Sweep *first, const Sweep *second);
