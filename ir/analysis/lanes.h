/* What differs from lane to lane when several trips of a `do` run together, one in each lane of a vector. Loops and
 * branches inside it run once for all the lanes, under a mask where the lanes disagree. */
#pragma once

#include "ir/ir.h"

typedef struct {
    Arena *arena;
    const IrOp *loop;
    PointerMap varying;
} Lanes;

/* Storage that the body allocates counts as one copy for each lane. */
Lanes find_lanes(Arena *arena, IrOp *loop);

bool varies(const Lanes *lanes, const IrValue *value);
/* May the lanes take different ways through the op's regions? */
bool diverges(const Lanes *lanes, const IrOp *op);
/* With all that is inside it. */
bool can_run_in_lanes(const Lanes *lanes, const IrOp *op);

/* Where the elements of a load or a store lie. */
typedef enum { LANES_SHARE, LANES_ADJOIN, LANES_SCATTER } LaneLayout;
LaneLayout layout_of(const Lanes *lanes, const IrOp *access);
/* May all the lanes make an adjoining access, if the mask holds in only one? A store then keeps the others' values. */
bool may_ignore_mask(const Lanes *lanes, const IrOp *access);
/* Is it arithmetic that needs no scalar code for each lane? */
bool has_vector_form(const IrOp *op);

/* In the units of op_cost, with all that is inside the op. */
typedef struct {
    double of_trip;  /* as it is, with any innermost loops as vector code */
    double of_lanes; /* for `width` trips together */
} LaneCost;

LaneCost cost_in_lanes(const Lanes *lanes, const IrOp *op, int width);
/* Is it an innermost loop whose trips each wait for a real from the one before? Only lanes around it can hide that. */
bool is_real_recurrence(Arena *arena, IrOp *loop);
