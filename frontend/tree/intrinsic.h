/* Intrinsic procedures. Each is a row of intrinsics.def, which gives its id, its arguments and its result. */
#pragma once

#include "frontend/tree/expr.h"

typedef enum {
#define INTRINSIC(id, ...) INTRINSIC_##id,
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC
    NUMBER_OF_INTRINSICS
} IntrinsicId;

typedef enum {
    INTRINSIC_ELEMENTAL,
    INTRINSIC_INQUIRY,
    INTRINSIC_TRANSFORMATIONAL,
    INTRINSIC_IMPURE_FUNCTION,
    INTRINSIC_SUBROUTINE,
    INTRINSIC_ELEMENTAL_SUBROUTINE,
} IntrinsicClass;

/* What an argument may be. With none of the types, it may have any. */
typedef enum {
    ARG_INTEGER = 1 << 0,
    ARG_REAL = 1 << 1,
    ARG_COMPLEX = 1 << 2,
    ARG_LOGICAL = 1 << 3,
    ARG_CHARACTER = 1 << 4,
    ARG_BOZ = 1 << 5,
    ARG_SAME = 1 << 6, /* has the type and kind of the first argument */
    ARG_SCALAR = 1 << 7,
    ARG_ARRAY = 1 << 8,
    ARG_VECTOR = 1 << 9,
    ARG_MATRIX = 1 << 10,
    ARG_CONFORMS = 1 << 11, /* to the first argument */
    ARG_OPTIONAL = 1 << 12,
    ARG_DEFINED = 1 << 13,    /* the procedure stores into it */
    ARG_REFERENCE = 1 << 14,  /* may be a procedure, NULL() or a whole assumed-size array */
    ARG_IS_KIND = 1 << 15,    /* the kind of the result */
    ARG_IS_DIM = 1 << 16,     /* a dimension of the first argument */
    ARG_IS_REPEATED = 1 << 17 /* any number may follow */
} ArgumentRule;

typedef struct {
    const char *keyword; /* NULL past the last */
    unsigned rules;
} IntrinsicArgument;

/* A KIND argument overrides the kind that is given here. */
typedef enum {
    RESULT_NONE,
    RESULT_LIKE_FIRST,
    RESULT_PART_OF_FIRST, /* real for a complex argument */
    RESULT_INTEGER,
    RESULT_REAL,
    RESULT_COMPLEX,
    RESULT_LOGICAL,
    RESULT_CHARACTER, /* of length one, unless the intrinsic's own check says otherwise */
    RESULT_TEXT,      /* a string whose length is known only at run time */
    RESULT_INTEGER_2,
    RESULT_INTEGER_4,
    RESULT_INTEGER_8,
    RESULT_REAL_4,
    RESULT_SPECIAL,
} IntrinsicResult;

/* The values inside a TYPE(IEEE_CLASS_TYPE). */
typedef enum {
    IEEE_OTHER_VALUE,
    IEEE_SIGNALING_NAN,
    IEEE_QUIET_NAN,
    IEEE_NEGATIVE_INF,
    IEEE_NEGATIVE_NORMAL,
    IEEE_NEGATIVE_SUBNORMAL,
    IEEE_NEGATIVE_ZERO,
    IEEE_POSITIVE_ZERO,
    IEEE_POSITIVE_SUBNORMAL,
    IEEE_POSITIVE_NORMAL,
    IEEE_POSITIVE_INF,
} IeeeClass;

/* What DESCRIPTION gives. */
typedef enum {
    DESCRIBED_ADDRESS,
    DESCRIBED_ELEMENT_SIZE,
    DESCRIBED_RANK,
    DESCRIBED_SELECTED_RANK, /* -1 for an assumed size */
    DESCRIBED_LOWER,
    DESCRIBED_EXTENT,
    DESCRIBED_COUNT,
    DESCRIBED_CONTIGUITY,
} Description;

enum { MAX_INTRINSIC_ARGUMENTS = 6 };

struct Intrinsic {
    IntrinsicId id;
    const char *name;
    IntrinsicClass class;
    IntrinsicResult result;
    IntrinsicArgument arguments[MAX_INTRINSIC_ARGUMENTS];
    const struct SpecificName *specific; /* of a name such as DSQRT; NULL in the rows that expressions hold */
};

const Intrinsic *intrinsic_row(IntrinsicId id);

/* The argument with this keyword; NULL if it is absent, or if the row has no such argument. */
Expr *intrinsic_argument(const Expr *call, const char *keyword);

/* Of the first argument that the procedure stores into; 0 if there is none. */
int defined_position(const Intrinsic *row);

/* Any number of arguments may follow its last. */
bool is_variadic(const Intrinsic *row);

bool is_gnu_intrinsic(const Intrinsic *row);

/* A reference to a procedure, intrinsic or not, that may have side effects. */
bool is_impure_call(const Expr *expr);
