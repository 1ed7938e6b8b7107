/* What operations and functions read and write. */
#pragma once

#include "ir/analysis/alias.h"
#include "ir/flow.h"

typedef VECTOR(IrGlobal *) IrGlobalList;
typedef VECTOR(IrFunction *) IrFunctionList;

/* What a function may do beyond its own storage. */
typedef struct EffectSummary {
    bool *reads_parameter, *writes_parameter; /* the memory that each addresses, and what that owns */
    IrGlobalList globals_read, globals_written;
    bool reads_any_global, writes_any_global;
    bool reads_targets, writes_targets; /* through pointers */
    bool does_io;                       /* or touches something volatile */
    bool may_stop;
    bool synchronises; /* other threads may meanwhile touch all that they can see, dummy arguments too */
    bool may_transfer; /* an unseen subroutine may start or finish a transfer of an array that was lent earlier */
    bool returns_after_transfer; /* unlike a routine that reports an error and stops */
} EffectSummary;

/* Gives every function its summary. One stays true as the function is transformed. */
void summarize_effects(IrModule *module);

/* The functions that have bodies, each after those that it calls, but for cycles. */
IrFunctionList functions_callees_first(Arena *arena, const IrModule *module);

/* Without summarize_effects, this is what the function's flags promise. */
const EffectSummary *effect_summary(IrFunction *function);

/* One read or write. When it is known to be of one element, `ref` and `positions` say which, and the location is those
 * bytes of each element of `ref`. An update counts as a write where it stands; a merge store and an array_load are no
 * access. Freeing storage is a write to it. */
typedef struct {
    IrOp *op;
    bool is_write;
    Location location;
    IrValue *ref;
    const IrUse *positions; /* one for each dimension of `ref` */
} Access;

/* All that some ops do. Calls reach globals and targets without naming them: `hidden` holds those summaries. */
typedef struct {
    Arena *arena;
    VECTOR(Access) accesses;
    IrOpList hidden;
    bool does_io, may_stop;
    bool moves_ownership; /* allocatable storage changes its owner, so alias results from before and after do not mix */
    bool jumps;           /* a leave goes to a scope outside the op */
} Effects;

/* Adds an op and everything inside it, but for accesses to locals and buffers that are allocated inside it. */
void effects_add(Effects *effects, IrOp *op);
Effects effects_of(Arena *arena, IrOp *op);

/* Lists a load from a choice of addresses, as of an array or its saved slice, as an access to each. */
void separate_chosen_loads(Effects *effects);

/* Of a call in `hidden`. */
bool call_may_reach(const IrOp *call, Location location, bool by_writing);

/* Of all the calls in `hidden`. */
bool hidden_may_reach(const Effects *effects, Location location, bool by_writing);
bool writes_hidden(const Effects *effects);

/* The first op that may read it, or write it; or NULL. */
IrOp *op_that_may_access(const Effects *effects, Location location, bool by_writing);

bool effects_may_read(const Effects *effects, Location location);
bool effects_may_write(const Effects *effects, Location location);

/* Does it write memory, do I/O, stop or jump? */
bool effects_are_observable(const Effects *effects);

/* Could swapping the two change what the program does? */
bool effects_conflict(const Effects *first, const Effects *second);

/* Could it not be seen whether the hidden parts, I/O, jumps and moves of one run before or after the other? What is
 * left to check is then only pairs of `accesses`. */
bool only_accesses_conflict(const Effects *first, const Effects *second);

/* Do both name elements of one array? Only speed depends on the answer. */
bool share_an_array(const Effects *first, const Effects *second, bool counting_overwrites);
