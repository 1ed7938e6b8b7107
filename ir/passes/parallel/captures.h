/* What a loop's body takes from the function around it, and what it may still assume in a function of its own. */
#pragma once

#include "ir/builder.h"

static inline bool is_thread_local(const IrValue *value)
{
    return value->kind == VALUE_GLOBAL && value->global->flags & IR_FLAG(THREAD_LOCAL);
}

typedef struct {
    IrValue *value;
    IrFlags flags; /* of the parameter that it becomes */
} Capture;

/* Only the roots of storage are captured. Views and addresses are derived from them again, so that it stays plain
 * which are parts of one array, and what their strides are. */
typedef struct {
    VECTOR(Capture) values;
    IrOpList derivations; /* each after those that it uses */
} Captures;

/* False if the body may reach some storage both through a captured value and in another way, which the rules for
 * parameters forbid. */
bool survey_captures(Arena *arena, IrOp *loop, Captures *captures);
