/* Fortran's operators, shared by the syntax tree and the checked tree. */
#pragma once

/* X(id, spelling). `.eq.` and its kin are the same operators as `==` and its kin. */
#define FORTRAN_OPERATORS(X)                                                                                           \
    X(ADD, "+")                                                                                                        \
    X(SUBTRACT, "-")                                                                                                   \
    X(MULTIPLY, "*")                                                                                                   \
    X(DIVIDE, "/")                                                                                                     \
    X(POWER, "**")                                                                                                     \
    X(CONCAT, "//")                                                                                                    \
    X(EQ, "==")                                                                                                        \
    X(NE, "/=")                                                                                                        \
    X(LT, "<")                                                                                                         \
    X(LE, "<=")                                                                                                        \
    X(GT, ">")                                                                                                         \
    X(GE, ">=")                                                                                                        \
    X(NOT, ".not.")                                                                                                    \
    X(AND, ".and.")                                                                                                    \
    X(OR, ".or.")                                                                                                      \
    X(EQV, ".eqv.")                                                                                                    \
    X(NEQV, ".neqv.")

typedef enum {
#define X(id, spelling) OPERATOR_##id,
    FORTRAN_OPERATORS(X)
#undef X
        OPERATOR_DEFINED
} Operator;

static inline const char *operator_spelling(Operator op)
{
#define X(id, spelling) spelling,
    static const char *const spellings[] = {FORTRAN_OPERATORS(X) "a defined operator"};
#undef X
    return spellings[op];
}
