/* Coarrays on one image. Programs call these through the intrinsic module situ_images. */
#include "abi/runtime/allocator.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* A descriptor has no room for cobounds, so those of an allocation are found by its address. They stay until another
 * coarray is allocated there. */
typedef struct {
    int64_t address;
    int64_t *values; /* lower and upper, for each codimension */
} Cobounds;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *known;

static int compare_addresses(const void *left_item, const void *right_item)
{
    const Cobounds *left = left_item, *right = right_item;
    return (left->address > right->address) - (left->address < right->address);
}

int32_t situ_image_count(void)
{
    return 1;
}

void situ_keep_cobounds(int64_t address, const int64_t *values, int64_t count)
{
    size_t size = (size_t)count * sizeof *values;
    Cobounds *fresh = malloc(sizeof *fresh + size);
    if (!fresh)
        situ_out_of_memory("ALLOCATE", 0, "cobounds", size);
    *fresh = (Cobounds){address, memcpy(fresh + 1, values, size)};
    pthread_mutex_lock(&lock);
    Cobounds **entry = (Cobounds **)tsearch(fresh, &known, compare_addresses);
    if (!entry)
        situ_out_of_memory("ALLOCATE", 0, "cobounds", size);
    if (*entry != fresh)
        free(*entry);
    *entry = fresh;
    pthread_mutex_unlock(&lock);
}

int64_t situ_cobound(int64_t address, int64_t index)
{
    pthread_mutex_lock(&lock);
    Cobounds **entry = (Cobounds **)tfind(&(Cobounds){.address = address}, &known, compare_addresses);
    int64_t value = entry ? (*entry)->values[index] : 1;
    pthread_mutex_unlock(&lock);
    return value;
}
