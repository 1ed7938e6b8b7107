/* How far each loop of a group runs behind the others. Decisions rest on estimates, which take an allocatable's unknown
 * lower bounds to be 1; the code that is built uses the true values, so a wrong estimate costs only speed. */
#pragma once

#include "ir/analysis/dependence.h"
#include "ir/rewrite/slide.h"

typedef struct Member Member;

/* The member runs at least `distance` behind an earlier one. */
typedef struct {
    const Member *earlier;
    LinearForm distance;
} Delay;

struct Member {
    Stage stage;
    VECTOR(Delay) delays;
    LinearForm own_lag; /* if it has no delays */
    LinearForm estimate;
    IrValue *lag; /* once built */
};

/* The access is at `offset` past the member's index; a member of one iteration has the index 0. */
bool offset_of(const Member *member, const Access *access, int dimension, LinearForm *offset);

void place_at(Member *member, const LinearForm *lag);

/* Adds the delays that `later` needs. False if some dependence is not at a small, fixed distance. */
bool lag_behind(Arena *arena, const Member *earlier, Member *later);

/* Can its lag be worked out, and compared with that of the first member, without overflow? */
bool stays_near(const Member *member, const Member *first);

bool has_few_live_rows(const Member *members, int count, const IrValue *buffer);

/* Members are built in order, and before their buffers. */
IrValue *build_lag(IrBuilder *b, Member *member);
SlideBuffer build_live_rows(IrBuilder *b, const Member *members, int count, IrOp *buffer);
