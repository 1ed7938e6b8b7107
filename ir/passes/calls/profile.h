/* Which calls `inline` takes, and why it leaves the others. `profiles` maps each function that is done to its Profile.
 */
#pragma once

#include "ir/ir.h"

typedef struct {
    int size;
    int clutter;     /* how much of it no fusion reaches */
    int widest_rank; /* of the arrays that it subscripts in loops */
    bool has_do_loops, has_array_loops, is_inlinable, is_unfinished;
    bool mixes_columns; /* some first subscript of an array statement is not just its index */
    bool has_recurrence, has_long_loops, has_calls, has_buffers;
    bool has_stages; /* a loop over array statements, as long as an allocatable is */
    /* These three count what it calls, too. */
    int whole_size;
    bool has_stencil, is_opaque;
} Profile;

Profile *profile_of(Arena *arena, const IrFunction *function, const PointerMap *profiles);

bool exchanges_temporary(const IrOp *call, const Profile *callee);
bool is_worth_inlining(const IrOp *call, const Profile *callee);

/* While the callee runs, pointers may reach a TARGET dummy although its actual argument is no target. */
bool targets_stay_targets(const IrOp *call);

/* The steps of a time loop can be tiled only if all its sweeps are in sight. */
bool is_time_loop(const IrOp *loop, const PointerMap *profiles);

const char *why_kept(const IrOp *call, const Profile *callee); /* the profile may be NULL */
