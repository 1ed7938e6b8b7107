/* Copies an argument back only if the callee changed it. This is not generated inline, since LLVM may take an element
 * that is still undefined to equal anything. */
#include "abi/runtime/copy_back.h"

#include <stdint.h>
#include <string.h>

static inline void copy_from_first_change(char *original, ptrdiff_t stride, const char *copy, ptrdiff_t count,
                                          size_t size)
{
    ptrdiff_t i = 0;
    while (i < count && memcmp(original + i * stride, copy + (size_t)i * size, size) == 0)
        i++;
    for (; i < count; i++)
        memcpy(original + i * stride, copy + (size_t)i * size, size);
}

/* With a constant size, an element takes one instruction. */
void situ_copy_back(char *original, ptrdiff_t stride, const char *copy, ptrdiff_t count, size_t element_size)
{
    if (element_size == sizeof(int32_t))
        copy_from_first_change(original, stride, copy, count, sizeof(int32_t));
    else if (element_size == sizeof(int64_t))
        copy_from_first_change(original, stride, copy, count, sizeof(int64_t));
    else if (element_size == 2 * sizeof(int64_t))
        copy_from_first_change(original, stride, copy, count, 2 * sizeof(int64_t));
    else
        copy_from_first_change(original, stride, copy, count, element_size);
}
