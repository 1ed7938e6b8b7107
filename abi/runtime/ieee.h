/* The flags and modes of the IEEE modules, as compiled code sees them. */
#pragma once

#include "abi/runtime/signature.h"

/* The values inside a TYPE(IEEE_ROUND_TYPE). Those inside a TYPE(IEEE_FLAG_TYPE) are the processor's bits. */
typedef enum {
    SITU_ROUND_OTHER,
    SITU_ROUND_DOWN,
    SITU_ROUND_NEAREST,
    SITU_ROUND_TO_ZERO,
    SITU_ROUND_UP,
    SITU_ROUND_AWAY, /* the processor has no such mode */
} SituRounding;

/* Each of the modules' types is one integer(4). */
SITU_FUNCTION(void, situ_ieee_get_flag, IO, (READS, SituVariable, flag), (WRITES, SituVariable, is_signaling));
SITU_FUNCTION(void, situ_ieee_set_flag, IO, (READS, SituVariable, flag), (READS, SituVariable, is_signaling));
SITU_FUNCTION(void, situ_ieee_get_halting_mode, IO, (READS, SituVariable, flag), (WRITES, SituVariable, halts));
SITU_FUNCTION(void, situ_ieee_set_halting_mode, IO, (READS, SituVariable, flag), (READS, SituVariable, halts));
SITU_FUNCTION(void, situ_ieee_get_rounding_mode, IO, (WRITES, SituVariable, rounding), (READS, SituVariable, radix));
SITU_FUNCTION(void, situ_ieee_set_rounding_mode, IO, (READS, SituVariable, rounding), (READS, SituVariable, radix));
SITU_FUNCTION(void, situ_ieee_get_underflow_mode, IO, (WRITES, SituVariable, is_gradual));
SITU_FUNCTION(void, situ_ieee_set_underflow_mode, IO, (READS, SituVariable, is_gradual));
SITU_FUNCTION(void, situ_ieee_get_status, IO, (WRITES, SituVariable, status));
SITU_FUNCTION(void, situ_ieee_set_status, IO, (READS, SituVariable, status));
SITU_FUNCTION(void, situ_ieee_set_modes, IO, (READS, SituVariable, modes)); /* of a status */

/* Raises IEEE_INVALID as an operation would, so the program halts if that mode is on. */
SITU_FUNCTION(void, situ_ieee_signal_invalid, IO, SITU_NO_PARAMETERS);

/* F2018 17.3 to 17.6: a procedure starts with quiet flags. On return its caller's signal again, beside any new ones,
 * and the modes are the caller's. */
SITU_FUNCTION(int32_t, situ_ieee_enter, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_ieee_leave, IO, (VALUE, int32_t, callers_status));
