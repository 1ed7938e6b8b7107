/* A function that compiled code calls is declared once, in this folder:
 *
 *   SITU_FUNCTION(result type, name, effects, (access, type, name) for each parameter);
 *
 * That is its prototype, against which the C compiler checks its definition in the runtime. It is also RUNTIME(name),
 * from which situ declares it in the IR, and against which it checks the arguments of each call. */
#pragma once

#include "abi/runtime/variable.h"

typedef enum {
    RUNTIME_ISOLATED,     /* it reads and writes only what its parameters address */
    RUNTIME_IO,           /* and has effects outside the program, which keep their order */
    RUNTIME_ENDS,         /* and does not return */
    RUNTIME_CALLS_BACK,   /* it runs compiled code, which may do anything */
    RUNTIME_SYNCHRONISES, /* and other threads may meanwhile touch all that they can see */
} RuntimeEffects;

typedef enum {
    RUNTIME_VALUE,  /* a number, or an address of nothing that compiled code reads or writes */
    RUNTIME_READS,  /* the memory that it addresses */
    RUNTIME_STRING, /* reads one string */
    RUNTIME_WRITES, /* and may read */
    RUNTIME_KEEPS,  /* the address, to read and write during later calls */
} RuntimeAccess;

typedef enum {
    RUNTIME_VOID,
    RUNTIME_I32,
    RUNTIME_I64,
    RUNTIME_F32,
    RUNTIME_F64,
    RUNTIME_F128,
    RUNTIME_POINTER,
    RUNTIME_VARIABLE, /* two arguments: a pointer and an i64 */
    RUNTIME_EXTENT,   /* two i64 */
} RuntimeType;

typedef struct {
    RuntimeAccess access;
    RuntimeType type; /* RUNTIME_VOID past the last */
} RuntimeParameter;

enum { MOST_RUNTIME_PARAMETERS = 15 };

typedef struct {
    const char *name;
    RuntimeEffects effects;
    RuntimeType result;
    RuntimeParameter parameters[MOST_RUNTIME_PARAMETERS + 1];
} RuntimeFunction;

#define RUNTIME(name) (&name##_signature)

/* clang-format off */
#define SITU_FUNCTION(result, name, effects, ...)                                                                      \
    SITU_SPECIFIER_OF_##effects result name(SITU_EACH(SITU_DECLARE, __VA_ARGS__));                                     \
    __attribute__((unused)) static const RuntimeFunction name##_signature = {                                          \
        #name, RUNTIME_##effects, SITU_TYPE_OF(result), {SITU_EACH(SITU_DESCRIBE, __VA_ARGS__)}}

#define SITU_NO_PARAMETERS (VALUE, void, )

#define SITU_SPECIFIER_OF_ISOLATED
#define SITU_SPECIFIER_OF_IO
#define SITU_SPECIFIER_OF_ENDS _Noreturn
#define SITU_SPECIFIER_OF_CALLS_BACK
#define SITU_SPECIFIER_OF_SYNCHRONISES

#define SITU_DECLARE(access, type, name) type name
#define SITU_DESCRIBE(access, type, name) {RUNTIME_##access, SITU_TYPE_OF(type)}
#define SITU_TYPE_OF(type)                                                                                             \
    _Generic((__typeof__(type) *)0,                                                                                    \
             void *: RUNTIME_VOID,                                                                                     \
             int32_t *: RUNTIME_I32, uint32_t *: RUNTIME_I32,                                                          \
             int64_t *: RUNTIME_I64, uint64_t *: RUNTIME_I64,                                                          \
             float *: RUNTIME_F32, double *: RUNTIME_F64, Quad *: RUNTIME_F128,                                        \
             SituVariable *: RUNTIME_VARIABLE, SituExtent *: RUNTIME_EXTENT,                                           \
             default: RUNTIME_POINTER)

/* Applies a macro to each of some parenthesised lists. Each scan by the preprocessor takes one more of them. */
#define SITU_EACH(macro, ...) SITU_SCAN_4(SITU_SCAN_4(SITU_SCAN_4(SITU_SCAN_4(SITU_STEP(macro, __VA_ARGS__)))))
#define SITU_SCAN_4(...) SITU_SCAN(SITU_SCAN(SITU_SCAN(__VA_ARGS__)))
#define SITU_SCAN(...) __VA_ARGS__
#define SITU_STEP(macro, first, ...) macro first __VA_OPT__(, SITU_NEXT_STEP SITU_PARENTHESES(macro, __VA_ARGS__))
#define SITU_NEXT_STEP() SITU_STEP
#define SITU_PARENTHESES ()
/* clang-format on */
