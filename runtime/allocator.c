/* The default allocator: malloc, with a per-thread cache of large blocks in front of it.
 *
 * malloc gives large blocks back to the kernel, so a time step that frees and allocates its work arrays spends most of
 * its time in page faults. The cache keeps them. To leave the peak of memory where it was, a request that the cache
 * cannot meet first releases as many bytes from it, unless that has just proved to be a mistake for this size. */
#include "runtime/allocator.h"

#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    PAGE = 4096,
    CACHE_LINE = 64,
    LARGE_BLOCK = 16 << 10, /* below this, malloc's own caches do well */
    HUGE_PAGE = 2 << 20,
    MOST_CACHED_BLOCKS = 64,
    MOST_CACHED_BYTES = 512 << 20,
};

typedef struct {
    void *address;
    size_t size;
} Block;

typedef struct {
    Block blocks[MOST_CACHED_BLOCKS]; /* oldest first */
    int count;
    size_t bytes;
    size_t released_sizes[MOST_CACHED_BLOCKS]; /* a ring */
    unsigned released_count, fresh_count;
    bool is_registered;
} Cache;

static _Thread_local Cache thread_cache;
static pthread_key_t cache_key; /* only for its destructor */
static bool is_caching;

/* ---- The cache */

static Block remove_block(Cache *cache, int index)
{
    Block block = cache->blocks[index];
    memmove(&cache->blocks[index], &cache->blocks[index + 1], (size_t)(--cache->count - index) * sizeof(Block));
    cache->bytes -= block.size;
    return block;
}

static void release_oldest(Cache *cache, size_t bytes)
{
    for (size_t released = 0; released < bytes && cache->count;) {
        Block block = remove_block(cache, 0);
        cache->released_sizes[cache->released_count++ % MOST_CACHED_BLOCKS] = block.size;
        released += block.size;
        free(block.address);
    }
}

static bool suits(size_t block_size, size_t size)
{
    return block_size >= size && block_size - size <= size / 4;
}

static void make_room(Cache *cache, size_t size)
{
    for (int i = 0; i < MOST_CACHED_BLOCKS; i++) {
        if (suits(cache->released_sizes[i], size)) {
            cache->released_sizes[i] = 0;
            return;
        }
    }
    release_oldest(cache, size);
}

static void empty_cache(void *cache)
{
    release_oldest(cache, SIZE_MAX);
    ((Cache *)cache)->is_registered = false;
}

/* A cached block would hide a use after free from valgrind and AddressSanitizer. */
extern void address_sanitizer(void) __asm__("__asan_init") __attribute__((weak));

__attribute__((constructor)) static void start_caching(void)
{
    const char *preloaded = getenv("LD_PRELOAD");
    bool is_checked = address_sanitizer || (preloaded && strstr(preloaded, "vgpreload"));
    is_caching = !is_checked && pthread_key_create(&cache_key, empty_cache) == 0;
}

/* The key's destructor must not outlive a shared library that holds it. */
__attribute__((destructor)) static void stop_caching(void)
{
    if (is_caching)
        pthread_key_delete(cache_key);
    is_caching = false;
}

/* ---- Large blocks */

/* The advice covers malloc's header too: a mapping that is split in two could not be remapped. */
static void ask_for_huge_pages(char *block, size_t size)
{
    if (!block || size < HUGE_PAGE)
        return;
    char *start = block - 1 - (uintptr_t)(block - 1) % PAGE;
    madvise(start, (size_t)(block - start) + malloc_usable_size(block), MADV_HUGEPAGE);
}

/* Blocks that malloc maps would all start at one offset in a page, so a loop over several would use one set of the
 * cache and see false dependences between its loads and stores. Alignments that take turns spread them out. */
static void *fresh_block(Cache *cache, size_t size)
{
    static const size_t alignments[] = {CACHE_LINE, PAGE / 2, PAGE / 4, PAGE / 8, PAGE, PAGE / 16};
    void *block = memalign(alignments[cache->fresh_count++ % (sizeof alignments / sizeof *alignments)], size);
    ask_for_huge_pages(block, size);
    return block;
}

static __attribute__((noinline)) void *allocate_large(size_t size)
{
    if (size > PTRDIFF_MAX)
        return NULL;
    if (!is_caching)
        return malloc(size);
    Cache *cache = &thread_cache;
    for (int i = cache->count - 1; i >= 0; i--)
        if (suits(cache->blocks[i].size, size))
            return remove_block(cache, i).address;
    make_room(cache, size);
    void *block = fresh_block(cache, size);
    if (block)
        return block;
    release_oldest(cache, SIZE_MAX);
    return fresh_block(cache, size);
}

static __attribute__((noinline)) void keep_large(Block block)
{
    Cache *cache = &thread_cache;
    if (!cache->is_registered)
        cache->is_registered = pthread_setspecific(cache_key, cache) == 0;
    while (cache->count == MOST_CACHED_BLOCKS || cache->bytes + block.size > MOST_CACHED_BYTES)
        release_oldest(cache, 1);
    cache->blocks[cache->count++] = block;
    cache->bytes += block.size;
}

/* ---- The interface */

__attribute__((weak)) void *situ_alloc(size_t size)
{
    return size < LARGE_BLOCK ? malloc(size) : allocate_large(size);
}

/* realloc moves the pages of a mapped block, not its bytes. */
__attribute__((weak)) void *situ_realloc(void *block, size_t size)
{
    if (size > PTRDIFF_MAX)
        return NULL;
    size_t old_size = malloc_usable_size(block);
    if (!is_caching || size < LARGE_BLOCK)
        return realloc(block, size);
    if (suits(old_size, size))
        return block;
    if (size > old_size)
        release_oldest(&thread_cache, size - old_size);
    void *resized = realloc(block, size);
    if (old_size < HUGE_PAGE)
        ask_for_huge_pages(resized, size);
    return resized;
}

__attribute__((weak)) void situ_free(void *block)
{
    size_t size = malloc_usable_size(block);
    if (size >= LARGE_BLOCK && size <= MOST_CACHED_BYTES && is_caching && (uintptr_t)block % CACHE_LINE == 0)
        keep_large((Block){block, size});
    else
        free(block);
}
