/* Flags and modes. A status is the word of the SSE unit, which kinds 4, 8 and 16 go by. The x87, which computes in kind
 * 10, gets the same modes; its flags move to that word whenever it is set, since there they would trap at the next
 * instruction once halting is on. */
#include "abi/runtime/ieee.h"

#include "abi/runtime/program.h"
#include "runtime/intrinsics/ieee.h"

enum {
    FLAGS = SITU_STATUS_FLAGS,
    MASK_SHIFT = 7, /* a flag whose mask is set does not halt */
    ROUNDING_SHIFT = 13,
    ROUNDING = 3 << ROUNDING_SHIFT,
    FLUSH_TO_ZERO = 1 << 15,
    X87_ROUNDING_SHIFT = 10,
    X87_FULL_PRECISION = 0x340,
};

static const SituRounding roundings[] = {SITU_ROUND_NEAREST, SITU_ROUND_DOWN, SITU_ROUND_UP, SITU_ROUND_TO_ZERO};

uint32_t situ_get_status(void)
{
    uint32_t status = 0;
    uint16_t x87_status = 0;
    __asm__ volatile("stmxcsr %0; fnstsw %1" : "=m"(status), "=m"(x87_status));
    return status | (x87_status & FLAGS);
}

void situ_set_status(uint32_t status)
{
    uint16_t x87_control = (uint16_t)(X87_FULL_PRECISION | (status >> MASK_SHIFT & FLAGS) |
                                      (status & ROUNDING) >> ROUNDING_SHIFT << X87_ROUNDING_SHIFT);
    __asm__ volatile("fnclex; fldcw %0; ldmxcsr %1" : : "m"(x87_control), "m"(status));
}

static void replace_bits(uint32_t which, uint32_t bits)
{
    situ_set_status((situ_get_status() & ~which) | (bits & which));
}

static uint32_t word_of(SituVariable variable)
{
    return (uint16_t)situ_load_integer(variable, 0);
}

static uint32_t ones_if(SituVariable logical)
{
    return situ_load_integer(logical, false) ? UINT32_MAX : 0;
}

void situ_ieee_get_flag(SituVariable flag, SituVariable is_signaling)
{
    situ_store_integer(is_signaling, (situ_get_status() & word_of(flag)) != 0);
}

void situ_ieee_set_flag(SituVariable flag, SituVariable is_signaling)
{
    replace_bits(word_of(flag) & FLAGS, ones_if(is_signaling));
}

void situ_ieee_get_halting_mode(SituVariable flag, SituVariable halts)
{
    situ_store_integer(halts, !(situ_get_status() >> MASK_SHIFT & word_of(flag)));
}

void situ_ieee_set_halting_mode(SituVariable flag, SituVariable halts)
{
    replace_bits((word_of(flag) & FLAGS) << MASK_SHIFT, ~ones_if(halts));
}

void situ_ieee_get_rounding_mode(SituVariable rounding, SituVariable radix)
{
    bool is_binary = situ_load_integer(radix, 2) == 2;
    situ_store_integer(rounding,
                       is_binary ? roundings[(situ_get_status() & ROUNDING) >> ROUNDING_SHIFT] : SITU_ROUND_OTHER);
}

/* No kind is decimal, so a decimal mode changes nothing. */
void situ_ieee_set_rounding_mode(SituVariable rounding, SituVariable radix)
{
    if (situ_load_integer(radix, 2) != 2)
        return;
    for (uint32_t mode = 0; mode < sizeof roundings / sizeof *roundings; mode++) {
        if (roundings[mode] == word_of(rounding)) {
            replace_bits(ROUNDING, mode << ROUNDING_SHIFT);
            return;
        }
    }
    situ_fail("ieee_set_rounding_mode", "IEEE_SUPPORT_ROUNDING is false for this mode", 0, 0, 0, 0);
}

void situ_ieee_get_underflow_mode(SituVariable is_gradual)
{
    situ_store_integer(is_gradual, !(situ_get_status() & FLUSH_TO_ZERO));
}

void situ_ieee_set_underflow_mode(SituVariable is_gradual)
{
    replace_bits(FLUSH_TO_ZERO, ~ones_if(is_gradual));
}

void situ_ieee_get_status(SituVariable status)
{
    situ_store_integer(status, situ_get_status());
}

void situ_ieee_set_status(SituVariable status)
{
    situ_set_status(word_of(status));
}

void situ_ieee_set_modes(SituVariable modes)
{
    replace_bits(~(uint32_t)FLAGS, word_of(modes));
}

void situ_ieee_signal_invalid(void)
{
    volatile float zero = 0;
    zero = zero / zero; /* NOLINT(misc-redundant-expression) */
}

int32_t situ_ieee_enter(void)
{
    uint32_t status = situ_get_status();
    situ_set_status(status & ~(uint32_t)FLAGS);
    return (int32_t)status;
}

void situ_ieee_leave(int32_t callers_status)
{
    situ_set_status((uint32_t)callers_status | (situ_get_status() & FLAGS));
}
