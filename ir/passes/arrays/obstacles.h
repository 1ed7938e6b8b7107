/* What keeps a pass from removing an array. The pass finds it, and obstacles.c puts it into words. */
#pragma once

#include "ir/analysis/effects.h"

typedef enum {
    NO_OBSTACLE,
    /* To `substitute` */
    OBSTACLE_ESCAPES,        /* not all its uses can be seen */
    OBSTACLE_NEEDS_MEMORY,   /* `op` is neither a fetch nor a statement that defines a box and does nothing else */
    OBSTACLE_NESTED_PIECE,   /* `op` defines it under a condition or in a loop */
    OBSTACLE_MANY_PIECES,    /* `op` is one definition too many */
    OBSTACLE_UPDATED,        /* `op` reads it to define it */
    OBSTACLE_READ_AGAIN,     /* `op` is the last of several readers */
    OBSTACLE_READ_IN_LOOP,   /* `op` reads the same elements in each trip */
    OBSTACLE_READ_ALONE,     /* `op` reads one element, or a part of each */
    OBSTACLE_INTERVENING_OP, /* `op` may write `variable`, or cannot be passed; it may be NULL */
    /* To `in-destination` */
    OBSTACLE_DESTINATION_IN_USE, /* `op` may read or write `variable` too early; it may be NULL */
    OBSTACLE_DESTINATION_UNREADY,
} ObstacleKind;

typedef struct {
    ObstacleKind kind;
    IrOp *op;
    IrValue *variable;
} Obstacle;

/* Neither changes the IR. An array that no statement takes into a variable has no obstacle of the second kind. */
Obstacle obstacle_to_substitution(Arena *arena, IrOp *buffer);
Obstacle obstacle_to_destination(Arena *arena, IrOp *buffer);
