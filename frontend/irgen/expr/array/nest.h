/* A stack of open loops and conditions, and the values that flow through them. */
#pragma once

#include "frontend/irgen/expr/context.h"

typedef struct {
    IrOp *op;
    int cleanup_level;
    IrValueList entering; /* what was carried where it opened */
} NestLevel;

/* A zeroed nest is empty. The innermost body replaces items of `carried`; closing a level makes them its results. */
typedef struct {
    IrValueList carried;
    VECTOR(NestLevel) levels;
    bool is_ordered; /* applies to the loops that are opened while it is set */
} Nest;

/* Returns the value's place in `carried`. It is dropped when the level that is now innermost closes. */
int nest_carry(Generator *g, Nest *nest, IrValue *first);

/* Adds one to a carried integer, and returns the value that it had. */
IrValue *nest_advance(Generator *g, Nest *nest, int counter);

IrValue **nest_loop(Generator *g, Nest *nest, IrValue *const *extents, int rank); /* returns the positions */
void nest_if(Generator *g, Nest *nest, IrValue *condition);
void nest_else(Generator *g, Nest *nest);
void nest_close(Generator *g, Nest *nest, int depth); /* until `depth` levels are left */

/* An `if` that gives one of two elements. A string or record must live outside it. */
typedef struct {
    Nest nest;
    Type type;
} Choice;

Choice begin_choice(Generator *g, IrValue *condition, Type type);
void choose_otherwise(Generator *g, Choice *choice, Value if_true);
Value end_choice(Generator *g, Choice *choice, Value if_false, IrValue *length);

/* The values of a loop index, as i64. */
typedef struct {
    IrValue *first, *step, *count;
} IndexRange;

IndexRange gen_index_range(Generator *g, const LoopControl *control);
void bind_index_at(Generator *g, const LoopControl *control, IndexRange range, IrValue *position);
