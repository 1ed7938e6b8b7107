/* How values pass through regions: what a result or a carried value may be, and where a yielded value goes. */
#pragma once

#include "ir/ir.h"

typedef void ValueVisitor(IrValue *value, void *context);

/* Visits what control flow or a select may make `value` equal to. Returns false if it is not such a merge. */
bool each_merged_value(IrValue *value, ValueVisitor *visit, void *context);

/* Visits the merges that this use feeds. Returns false if it feeds none. */
bool each_merge_fed(const IrUse *use, ValueVisitor *visit, void *context);

/* Does control never reach the region's terminator? Only a jump that stands directly before it is seen. */
static inline bool region_ends_in_jump(const IrRegion *region)
{
    return region->last && region->last->previous && ir_has_trait(region->last->previous, IR_JUMPS);
}

/* The ref that an array value was loaded from, through updates, loops and branches. */
IrValue *array_value_ref(IrValue *array);
IrValue *array_value_origin(IrValue *array); /* the loaded value itself */
