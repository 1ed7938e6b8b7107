/* Strings of kind 4. */
#include "abi/characters.h"
#include "abi/runtime/intrinsics.h"

static Characters wide(const char *bytes, int64_t length)
{
    return (Characters){bytes, length, UCS4_KIND};
}

void situ_fill_wide(char *string, int64_t length, int32_t code)
{
    fill_characters(string, length, UCS4_KIND, (uint32_t)code);
}

void situ_widen(char *result, const char *string, int64_t length)
{
    assign_characters(result, length * UCS4_KIND, UCS4_KIND, (Characters){string, length, 1});
}

void situ_narrow(char *result, const char *string, int64_t length)
{
    assign_characters(result, length / UCS4_KIND, 1, wide(string, length));
}

int64_t situ_len_trim_wide(const char *string, int64_t length)
{
    return trimmed_length(wide(string, length));
}

int situ_compare_strings_wide(const char *left, int64_t left_length, const char *right, int64_t right_length)
{
    return compare_characters(wide(left, left_length), wide(right, right_length));
}

void situ_adjustl_wide(char *result, const char *string, int64_t length)
{
    adjust_characters(result, wide(string, length), true);
}

void situ_adjustr_wide(char *result, const char *string, int64_t length)
{
    adjust_characters(result, wide(string, length), false);
}

int64_t situ_index_wide(const char *string, int64_t length, const char *sought, int64_t sought_length, int32_t back)
{
    return find_characters(wide(string, length), wide(sought, sought_length), SEEK_SUBSTRING, back);
}

int64_t situ_scan_wide(const char *string, int64_t length, const char *set, int64_t set_length, int32_t back)
{
    return find_characters(wide(string, length), wide(set, set_length), SEEK_MEMBER, back);
}

int64_t situ_verify_wide(const char *string, int64_t length, const char *set, int64_t set_length, int32_t back)
{
    return find_characters(wide(string, length), wide(set, set_length), SEEK_STRANGER, back);
}
