/* The comparison of strings (F2018 10.1.5.5.1). */
#include "abi/runtime/intrinsics.h"

#include <string.h>

static int compare_with_blanks(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] != ' ')
            return (unsigned char)text[i] - ' ';
    return 0;
}

int situ_compare_strings(const char *left, size_t left_length, const char *right, size_t right_length)
{
    size_t common = left_length < right_length ? left_length : right_length;
    int order = common > 0 ? memcmp(left, right, common) : 0;
    if (order != 0)
        return order;
    if (left_length > common)
        return compare_with_blanks(left + common, left_length - common);
    return -compare_with_blanks(right + common, right_length - common);
}
