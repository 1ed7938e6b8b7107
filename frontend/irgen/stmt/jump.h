/* GO TO without labels. jump_plan.c covers a block with properly nested spans of statements, and jump.c makes each a
 * scope or a loop. Statements are named by their place in the block, and a jump by the statement that holds it. */
#pragma once

#include "frontend/irgen/expr/context.h"

typedef struct {
    int place;
    int first_source, last_source; /* of the jumps to it; both start as `place` */
    const int *surveyed_place;     /* while its block is being surveyed */

    /* The way to it from where the builder now is. If that is through the top of a loop, `place` goes into `state`. */
    Exit *exit;
    IrValue *state;
} Label;

/* Backward jumps that overlap share one loop. Each turn starts by going to the statement that a variable names. */
typedef struct {
    int first, end;
    VECTOR(Label *) entered;    /* from before the loop */
    VECTOR(Label *) dispatched; /* entered or jumped back to, but for the first statement */
    IrValue *state;             /* NULL if nothing is dispatched */
    IrOp *op;
    Exit *again;
} JumpLoop;

typedef enum {
    SPAN_FORWARD, /* is left to get to `label`, which follows it */
    SPAN_ENTRY,   /* is left to get into `loop`, which follows it */
    SPAN_LOOP,
} SpanKind;

typedef struct Span {
    SpanKind kind;
    int first, end;
    Label *label;
    JumpLoop *loop;
    struct Span *inner; /* the next that starts at the same statement */
    Exit *exit;
} Span;

static inline bool is_jump_target(const Stmt *stmt)
{
    return stmt->is_forward_target || stmt->is_backward_target;
}

static inline Label *label_of(Generator *g, const Stmt *target)
{
    return pointer_map_get(&g->procedure->labels, target);
}

/* For each statement, the outermost span that starts there. The block's procedure must have been surveyed. */
Span **plan_jumps(Generator *g, const Block *block);
