/* OpenMP's constructs as IR. Private to this folder. */
#pragma once

#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/stmt/statements.h"
#include "frontend/tree/directive.h"

/* ---- calls.c */

IrValue *is_not_zero(Generator *g, IrValue *answer);
IrValue *index_of_clause(Generator *g, const Directive *directive, ClauseKind clause); /* 0 if it has no value */
IrValue *critical_lock(Generator *g, const char *name);
void gen_barrier(Generator *g, const Directive *place);

/* ---- outline.c */

/* What is generated between these two becomes a function, which `launcher` runs. */
IrOp *begin_launched(Generator *g);
void end_launched(Generator *g, IrOp *scope, const RuntimeFunction *launcher, IrValue *request, IrFlags flags);

/* ---- privates.c */

/* The copies of one construct. */
typedef struct {
    const Directive *directive;
    IrValue **taken;  /* by a task when it is created: a scalar's value, or the address of a whole copy */
    IrValue **starts; /* of LINEAR variables */
    IrValue **steps;
    int cleanup_level;
} Copies;

Copies prepare_copies(Generator *g, const Directive *directive); /* where the construct is met */
void create_copies(Generator *g, Copies *copies);                /* where it runs */

/* Between these two, the name of an original means its copy. */
void use_copies(Generator *g, const Copies *copies);
void use_originals(Generator *g);

void set_linear_variables(Generator *g, const Copies *copies, IrValue *iteration);

/* `ran_last` is NULL where there is no last iteration. */
void finish_copies(Generator *g, const Copies *copies, IrValue *ran_last);

void create_copy(Generator *g, const Private *entry, unsigned attributes);
IrValue *storage_of(Generator *g, const Symbol *variable); /* its ref, or its address */

/* ---- defaults.c */

IrValue *elements_of(Generator *g, const Symbol *variable, Binding binding); /* as a ref, which may be null */

/* Gives components their default values again, and leaves all allocations as they are. */
void restore_defaults(Generator *g, const Symbol *variable);

/* ---- reductions.c */

void start_reduction(Generator *g, const Private *entry);
void finish_reduction(Generator *g, const Private *entry);

/* ---- constructs.c */

/* The statements of a construct that may be cancelled are inside an exit. */
Exit *begin_cancellable(Generator *g, const Directive *directive);

/* Runs `body` as a task that has the directive's copies, and gives `ran_last` for them. */
typedef IrValue *TaskBody(Generator *g, const Copies *copies, const void *data);
void gen_task(Generator *g, const Directive *directive, IrValue *request, TaskBody *body, const void *data);
IrValue *gen_request(Generator *g, const Directive *directive);

/* ---- loops.c */

void gen_shared_loop(Generator *g, const Directive *directive); /* DO, SECTIONS, SIMD and DISTRIBUTE */
void gen_taskloop(Generator *g, const Directive *directive);
void gen_doacross(Generator *g, const Directive *ordered);

/* ---- atomic.c */

void gen_atomic(Generator *g, const Atomic *atomic);
