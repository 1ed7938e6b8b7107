/* Cuts a loop's range into strips, and keeps a value for each lane of a strip. */
#pragma once

#include "ir/rewrite/loop_pass.h"

typedef struct {
    IrOp *loop;
    int64_t width;
    IrValue *first, *count; /* of the current strip, which is not empty */
} Strips;

/* Begins a loop over the strips of `loop`'s range, which carries the values given. End it with ir_end. */
Strips begin_strips(IrBuilder *b, const IrOp *loop, int64_t width, IrValue *const *carried, int count);

/* Begins an independent loop over the lanes of the current strip, and gives the index that the lane stands for. */
IrOp *begin_lanes(IrBuilder *b, const Strips *strips, IrValue *const *carried, int count, IrValue **index);

/* A complex number is kept as two arrays, which is how vectors compute with it. */
typedef struct {
    IrType type;
    IrValue *parts[2];
} LaneVariable;

LaneVariable new_lane_variable(const Strips *strips, IrType type);
IrValue *load_lane(IrBuilder *b, const LaneVariable *variable, IrValue *lane);
void store_lane(IrBuilder *b, const LaneVariable *variable, IrValue *lane, IrValue *value);

/* Makes a finished loop find whether a condition in its body ever holds. The answer is built just after the loop. */
IrValue *carry_any(IrOp *lanes, IrValue *condition);

void leave_if(IrBuilder *b, IrValue *condition, IrOp *scope, IrValue *const *values, int count);
