/* Values that a pass keeps in memory of its own: counters, stashes, and the records that other threads read. */
#pragma once

#include "ir/builder.h"

/* A slot holds any value, a condition or a ref too. */
int64_t slot_size(IrType type);
void store_slot(IrBuilder *b, IrValue *value, IrValue *slot);
IrValue *load_slot(IrBuilder *b, IrValue *slot, IrType type);

/* A local i64. */
IrValue *new_counter(IrBuilder *b, IrValue *initial);
IrValue *load_counter(IrBuilder *b, IrValue *counter);
