/* Carries out a plan: builds `do` loops, loads and stores before the statement, as copies of its ops. */
#pragma once

#include "ir/passes/copy/emit/delay.h"
#include "ir/passes/copy/plan/plan.h"

/* A saved slice at run time. */
typedef struct {
    const SavedSlice *plan;
    IrValue *buffer;
    IrValue *starts[IR_MAX_RANK];
    IrValue *first, *last;
} SliceCopy;

typedef struct {
    IrBuilder b;
    const Statement *statement;
    const IrPassOptions *options;
    const char *variable; /* the target's name */
    IrMapping mapping;
    IrValue **extents; /* by level */
    const Plan *plan;
    VECTOR(SliceCopy) slices;
    const Delay *delay; /* NULL while stores take effect at once */
    bool is_draining;
    bool is_cold;
    IrFlags store_flags;
} Emitter;

/* Replaces the statement. */
void rewrite_statement(const Statement *statement, const Plan *plan, const IrPassOptions *options);

/* ---- Between the emit_*.c files */

void emit_plan(Emitter *emitter, const Plan *plan);

/* The levels of a loop from `place` inwards, and its body, as part of a delay. The loop carries no scalars. */
void emit_delayed(Emitter *emitter, const Delay *delay, bool is_draining, int place);

/* Starts a `do` over first..end. */
IrOp *begin_level(Emitter *emitter, IrValue *first, IrValue *end, bool is_independent, IrValueList carried);

/* "WHAT of VARIABLE", in the module's arena. */
const char *storage_label(const Emitter *emitter, const char *what);

void emit_guard(Emitter *emitter, const Guard *guard);
void emit_saved_slices(Emitter *emitter);
void emit_window(Emitter *emitter, const Level *level, int place);
void emit_swap(Emitter *emitter, const Level *level, int place);
void emit_column_moves(Emitter *emitter, const ColumnMoves *moves);
IrValue *has_long_columns(Emitter *emitter, const ColumnMoves *moves);
void emit_resized(Emitter *emitter, const Plan *plan);

/* Sends the reads in an op's copy, or through one operand, to the saved slices. */
void redirect_reads(const Emitter *emitter, const IrOp *original, IrOp *copy);
IrValue *redirect_operand(IrBuilder *b, const Emitter *emitter, const IrUse *use);

void release_early(const Statement *statement);
