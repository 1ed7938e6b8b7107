/* Arrays whose elements lie in memory: variables, and the temporaries that expressions are evaluated into. */
#pragma once

#include "frontend/irgen/expr/array/expression.h"

/* How one dimension of a ref is subscripted: by a vector, by a slice, or by one position. */
typedef struct {
    IrSlice slice;
    Array *vector;
} Selection;

struct Storage {
    IrValue *whole; /* the array that is subscripted, with its bounds */
    IrValue *ref;   /* the same, narrowed to a component, substring or complex part of each element */
    Selection selections[MAX_RANK];
    const Expr *variable; /* that `whole` came from; NULL for other refs */
    bool is_whole;        /* there are no subscripts, and `ref` is `whole` */
    bool is_temporary;    /* contiguous, and nothing else refers to it */
    bool is_volatile;
};

/* ---- Designators (designator.c) */

/* A variable, a constant, or a call that returns a pointer. */
bool is_designator(const Expr *expr);
Array *prepare_designator(Generator *g, const Expr *expr);

/* The two halves of prepare_designator, which FORALL needs apart. `pivot` is the part that has the subscripts: the
 * first half evaluates everything but those. */
Storage *locate_storage(Generator *g, const Expr *expr, const Expr *pivot);
Array *select_elements(Generator *g, Storage *storage, const Expr *expr, const Expr *pivot);

Storage *whole_storage(Generator *g, IrValue *ref);
Array *array_in(Generator *g, IrValue *ref, Type type); /* all of a ref */
Array *temporary_in(Generator *g, IrValue *ref, Type type);

/* The first `rank` dimensions of a ref, at these positions in the rest. Its extents are left unknown. */
Array *layer_of(Generator *g, IrValue *ref, Type type, int rank, IrValue *const *positions);

void storage_positions(Generator *g, const Array *array, IrValue *const *positions, IrValue **in_ref);
Value element_in_memory(Generator *g, const Array *array, IrValue *const *positions); /* by address */
IrValue *ref_of(Generator *g, const Array *array); /* NULL unless it is in memory, with no vector subscript */

/* The same elements, whatever is later stored into its vector subscripts. */
Array *with_fixed_subscripts(Generator *g, const Array *array);

/* ---- Temporaries (temporary.c). They are cleaned up with the current level. */

Array *materialize(Generator *g, Array *array, const char *purpose);          /* unless it is a temporary already */
Array *materialize_in_order(Generator *g, Array *array, const char *purpose); /* by plain stores */
IrValue *materialized_ref(Generator *g, Array *array, const char *purpose);   /* no copy, if it has a ref */

/* The results of an elemental function, which are finalised together. */
Array *collect_results(Generator *g, Array *results, const char *purpose);

/* Evaluates an array or broadcasts a scalar into raw storage, where the mask, if any, is true. */
void construct_elements(Generator *g, Array *target, Array *value, Array *mask);

/* The string itself if it has this length, otherwise a copy that is padded or cut. */
Value with_length(Generator *g, Value string, Type type, IrValue *length);

/* A vector on the heap that a nest carries, and that doubles when it is full. */
typedef struct {
    int ref, count; /* places in the nest */
    IrValue *element_size;
    const char *purpose;
} GrowingVector;

GrowingVector begin_growing_vector(Generator *g, Nest *nest, IrValue *element_size, const char *purpose);
IrValue *append_element(Generator *g, Nest *nest, const GrowingVector *vector); /* returns its address */
IrValue *end_growing_vector(Generator *g, Nest *nest, const GrowingVector *vector);

/* ---- Run-time checks (checks.c). They make no code unless their option is on. */

typedef struct {
    IrValue *value; /* NULL if it is not known */
    int dimension;
    const Expr *origin; /* or NULL */
} Extent;

void check_extents(Generator *g, Extent expected, Extent found);

/* Of the strings of an intrinsic's first argument and of another, which may be NULL or absent. */
void check_lengths(Generator *g, const Array *first, const Array *other, const char *subject);

void check_position(Generator *g, const Storage *storage, int dimension, IrValue *position);
void check_stride(Generator *g, const Storage *storage, int dimension, IrValue *stride);
void check_slice(Generator *g, const Storage *storage, int dimension, IrSlice slice);
void check_distinct_subscripts(Generator *g, const Array *target);

/* Stops the program unless low <= value <= high. The message takes those three, the value first. */
void check_range(Generator *g, IrValue *value, IrValue *low, IrValue *high, const char *format);
void check_at_least(Generator *g, IrValue *value, IrValue *least, const char *format);
