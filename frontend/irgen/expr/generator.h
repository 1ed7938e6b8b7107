/* The state of IR generation, and scalars: values, variables, calls and clean-up. Private to frontend/irgen. */
#pragma once

#include "frontend/options.h"
#include "frontend/tree/stmt.h"
#include "ir/builder.h"
#include "support/diagnostics.h"

typedef struct {
    Arena *arena;
    const SourceManager *sources;
    const FrontendOptions *options;
    IrModule *module;
    IrBuilder *b;
    struct FileContext *file;
    struct ProcedureContext *procedure;
} Generator;

typedef struct Cleanup Cleanup;

/* A scalar. A number or logical has `scalar`, or `address`, or both; a string has `address` and `length`; a record has
 * `address`; a procedure has `scalar`. */
typedef struct {
    IrValue *scalar; /* a logical is an i1 */
    IrValue *address;
    union {
        IrValue *length;       /* i64, never negative */
        IrValue *dynamic_type; /* of what is polymorphic. It goes wherever a length would */
    };
    bool is_volatile;
    Cleanup *owner; /* of a temporary record: cancelling it takes over the allocatable components */
} Value;

/* ---- Types */

static inline bool is_held_in_memory(Type type)
{
    return type.category == TYPE_CHARACTER || type.category == TYPE_DERIVED;
}

/* Any dynamic type may have. */
static inline bool has_allocatables(Type type)
{
    return type.category == TYPE_DERIVED && (type.derived->has_allocatables || type.is_polymorphic);
}

static inline bool is_finalizable(Type type)
{
    return type.category == TYPE_DERIVED && type.derived->is_finalizable;
}

/* Its assignment is more than a copy of bytes. */
static inline bool has_lifecycle(Type type)
{
    return has_allocatables(type) || is_finalizable(type) || (type.derived && type.derived->assigns_components);
}

IrType stored_type(Type type); /* of a number or logical in memory: a logical is an integer there */
IrValue *to_stored(Generator *g, IrValue *scalar, Type type);
IrValue *from_stored(Generator *g, IrValue *stored, Type type);
IrValue *element_size(Generator *g, Type type, IrValue *length); /* or its dynamic type */

/* ---- Expressions. These ignore rank: an elemental operation on arrays is generated for one element, once its array
 * operands have been given substitutes. */

Value gen_value(Generator *g, const Expr *expr);              /* a variable is not copied */
IrValue *gen_scalar(Generator *g, const Expr *expr);          /* of a number or logical */
IrValue *gen_condition(Generator *g, const Expr *expr);       /* its temporaries end with it */
IrValue *gen_index(Generator *g, const Expr *expr);           /* any integer, as i64 */
IrValue *value_scalar(Generator *g, Value value, Type type);  /* loads it if need be */
IrValue *value_address(Generator *g, Value value, Type type); /* puts it in a local if need be */

/* Of a triplet whose values could all be held in memory, in i64. */
IrValue *gen_trip_count(Generator *g, IrValue *first, IrValue *last, IrValue *step);

/* The address is null if the variable is absent, unallocated or disassociated. Elsewhere -fcheck=all reports that. */
Value gen_value_or_null(Generator *g, const Expr *expr);

/* Until it is removed, gen_value gives `value` for this node. A null address stands for an absent optional argument. */
void substitute(Generator *g, const Expr *expr, Value value);
void remove_substitute(Generator *g, const Expr *expr);

/* The length of a string, or of an array's strings, evaluating as little as possible; a substitute's length counts. */
IrValue *gen_length(Generator *g, const Expr *expr);

void bind_index(Generator *g, const Symbol *index, IrValue *value); /* an ATTR_INDEX, in its own type */

/* ---- Variables */

/* Of a whole array variable, array constant or array component of a scalar, with its own bounds. An assumed-size
 * array's last extent is an `assumed_extent`. */
IrValue *gen_whole_array(Generator *g, const Expr *expr);
IrValue *gen_whole_array_or_null(Generator *g, const Expr *expr);

/* Of a whole allocatable or pointer. */
IrValue *gen_descriptor_address(Generator *g, const Expr *expr);
IrValue *gen_descriptor_address_or_null(Generator *g, const Expr *expr);
IrValue *load_descriptor(Generator *g, const Expr *expr,
                         IrValue *descriptor_address); /* with its type, flags and name */
IrFlags storage_flags(const Expr *variable);           /* `target`, if it is one */
IrValue *gen_is_present(Generator *g, const Symbol *dummy);
IrValue *gen_is_associated(Generator *g, const Expr *pointer, const Expr *target); /* the target may be NULL */

/* The bytes of an EXPR_CONSTANT, in read-only memory. */
IrValue *constant_address(Generator *g, const Expr *constant);

/* ---- Scalar assignment, and records with allocatable components */

/* Intrinsic assignment to storage that is already defined or initialised: pads, cuts, finalises, copies deeply,
 * and calls the defined assignments of components. The two may overlap. */
void assign_value(Generator *g, Value target, Value value, Type type);

/* A copy into raw storage, which calls no procedure of the program. */
void construct_value(Generator *g, Value target, Value value, Type type);

/* Both deallocate the allocatable components of one record, or of each element of a ref. Only the second finalises: the
 * first is for copies that the program does not know of. */
void destroy_components(Generator *g, IrValue *address_or_ref, Type type);
void finalize_storage(Generator *g, IrValue *address_or_ref, Type type);

/* Default initialisation of raw storage, for one record or each element of a ref. */
void initialize_storage(Generator *g, IrValue *address_or_ref, Type type);

/* Any assignment whose target is a scalar, also an allocatable one; and any pointer assignment. */
void gen_scalar_assignment(Generator *g, const Expr *target, const Expr *value);
void gen_pointer_assignment(Generator *g, IrValue *descriptor_address, const Symbol *pointer, const Expr *target,
                            const Bounds *bounds);

Value temporary_string(Generator *g, IrValue *length, const char *purpose); /* a buffer */
IrValue *compare_strings(Generator *g, Value left, Value right);            /* an i32, negative if left is less */

/* ---- Calls */

/* A subroutine, or one element of an elemental one. */
void gen_subroutine_call(Generator *g, const Expr *call);

/* A function that is not elemental and returns an array. Lower bounds are 1, unless the result is a pointer. */
IrValue *gen_array_function(Generator *g, const Expr *expr);

/* ---- Clean-up. What is deferred runs, last first, when its level ends and on every jump out of it. Each statement is
 * a level; so must be each region that evaluates expressions, since what they defer uses the region's values. */

typedef void CleanupAction(Generator *g, void *data);

int begin_cleanup_level(Generator *g);
void end_cleanup_level(Generator *g, int level);
Cleanup *defer(Generator *g, CleanupAction *action, void *data);
Cleanup *defer_destroy(Generator *g, IrValue *address_or_ref, Type type);  /* destroy_components; NULL if it has none */
Cleanup *defer_finalize(Generator *g, IrValue *address_or_ref, Type type); /* likewise finalize_storage */
Cleanup *defer_deallocate(Generator *g, IrValue *ref);

/* A level for an executable construct. What is made lasting outlives the levels inside it. Unless it `keeps_results`,
 * those of functions end as other temporaries do: so it is where threads or trips would share them. */
typedef struct {
    int level;
    const IrRegion *outer_region;
} ConstructLevel;

ConstructLevel begin_construct(Generator *g, bool keeps_results);
void end_construct(Generator *g, ConstructLevel construct);
void make_lasting(Cleanup *cleanup);

void run_cleanups_above(Generator *g, int level); /* for a jump: they stay deferred */

/* Fails, and the clean-up stays, if it may finalise, or was deferred in another region than the builder's. */
bool cancel_cleanup(Generator *g, Cleanup *cleanup);
void hand_over_cleanup(Cleanup *cleanup); /* the caller sees to it instead */

/* ---- Places and failures */

/* The node for a statement's ops. Set `g->b->source` to it. */
const IrSource *statement_source(Generator *g, SourceRange range);

/* If `failed`, stops the program with the statement's place and a message. The format takes only %ld, for up to four
 * i64 values. */
void gen_failure_if(Generator *g, IrValue *failed, const char *format, IrValue *const *values, int count);
