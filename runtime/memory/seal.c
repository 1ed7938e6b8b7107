/* Tells a whole allocation from a part of one, and from storage that was never allocated. */
#include "abi/runtime/seal.h"

#include "abi/runtime/allocator.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>

static uintptr_t word_at(const char *address)
{
    uintptr_t word;
    memcpy(&word, address, sizeof word);
    return word;
}

static bool is_on_stack(const char *address)
{
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return false;
    void *start;
    size_t size;
    pthread_attr_getstack(&attributes, &start, &size);
    pthread_attr_destroy(&attributes);
    return (uintptr_t)address - (uintptr_t)start < size;
}

/* glibc keeps the size of each block in the word before it. Gives the bytes that can be used, or 0 if that word does
 * not suit a request of this size. */
static size_t malloc_size(const char *base, size_t size)
{
    enum { FLAGS = 7, IS_MAPPED = 2, HEADER = 8, MOST_ROUNDING = 40, PAGE = 4096 };
    size_t word = word_at(base - HEADER), usable = (word & ~(size_t)FLAGS) - (word & IS_MAPPED ? 2 * HEADER : HEADER);
    bool is_well_formed = word % SITU_LEAST_ALIGNMENT <= FLAGS && word >= 2 * SITU_LEAST_ALIGNMENT;
    return is_well_formed && usable - size <= (word & IS_MAPPED ? PAGE : MOST_ROUNDING) ? usable : 0;
}

int32_t situ_is_whole_target(const void *base, size_t size)
{
    const char *bytes = base;
    uintptr_t seal = ~(uintptr_t)base;
    if ((uintptr_t)base % SITU_LEAST_ALIGNMENT)
        return false;
    if (word_at(bytes + size) == seal)
        return true;
    Dl_info library;
    size_t usable = malloc_size(bytes, size);
    for (size_t end = size; end + SITU_SEAL_SIZE <= usable; end++)
        if ((word_at(bytes + end) | SITU_SEAL_OF_ALLOCATABLE) == seal)
            return false;
    return usable && !dladdr(base, &library) && !is_on_stack(bytes);
}
