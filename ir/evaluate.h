/* The values of integer operations, for folding, for examples and for estimates. */
#pragma once

#include "ir/ir.h"

bool comparison_holds(IrOpcode comparison, int64_t left, int64_t right);
IrOpcode negated_comparison(IrOpcode comparison); /* of integers */
uint64_t as_unsigned(int64_t number, IrType type);

/* The result before it is cut to its type. False for a division by zero, and for an op that is not evaluated. */
bool apply_to_integers(const IrOp *op, const int64_t *operands, Int128 *exact);

/* The op, if evaluate_integer looks through it; NULL if the value is a constant or an unknown. */
const IrOp *integer_computation(const IrValue *value);

/* False if an unknown has no value, a step fails or overflows, or there are very many steps. */
typedef bool UnknownValue(const IrValue *unknown, void *context, int64_t *number);
bool evaluate_integer(const IrValue *value, UnknownValue *find, void *context, int64_t *number);
