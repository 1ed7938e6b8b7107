/* The default allocator: malloc, with a per-thread cache of large blocks in front of it.
 *
 * malloc gives large blocks back to the kernel, so a time step that frees and allocates its work arrays spends most of
 * its time in page faults. The cache keeps them, but only while they and the live blocks together stay near the most
 * that has ever been live. */
#include "abi/runtime/allocator.h"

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
    SURELY_MAPPED = 32 << 20, /* malloc's highest threshold */
    SPARE_BYTES = 24 << 20,   /* the cache may always hold these */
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
    size_t live, peak; /* bytes in use, of blocks of any size */
    void *newest;      /* the latest large block that did not come from the cache */
    unsigned fresh_count;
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

/* malloc would keep the pages of a block in the middle of its heap. */
static void give_back(Block block)
{
    char *start = (char *)block.address + PAGE - (uintptr_t)block.address % PAGE;
    if (block.size >= HUGE_PAGE / 2)
        madvise(start, block.size / PAGE * PAGE - PAGE, MADV_DONTNEED);
    free(block.address);
}

static void release_oldest(Cache *cache, size_t bytes)
{
    for (size_t released = 0; released < bytes && cache->count;) {
        Block block = remove_block(cache, 0);
        released += block.size;
        give_back(block);
    }
}

static bool suits(size_t block_size, size_t size)
{
    return block_size >= size && block_size - size <= size / 8;
}

/* How many bytes the cache would have to give up for so many more to be live. */
static size_t excess_after(const Cache *cache, size_t growth)
{
    size_t live = cache->live + growth, peak = live > cache->peak ? live : cache->peak;
    size_t room = peak - live + peak / 16 + SPARE_BYTES;
    return cache->bytes > room ? cache->bytes - room : 0;
}

static void *count_live(Cache *cache, void *block, size_t size)
{
    cache->live += size;
    if (cache->live > cache->peak)
        cache->peak = cache->live;
    if (cache->bytes > SPARE_BYTES)
        release_oldest(cache, excess_after(cache, 0));
    return block;
}

/* Another thread, or C, may have allocated it. */
static void count_dead(Cache *cache, size_t size)
{
    cache->live -= size < cache->live ? size : cache->live;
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
static void advise(char *block, int advice)
{
    char *start = block - 1 - (uintptr_t)(block - 1) % PAGE;
    madvise(start, (size_t)(block - start) + malloc_usable_size(block), advice);
}

/* Blocks that malloc maps would all start at one offset in a page, so a loop over several would use one set of the
 * cache and see false dependences between its loads and stores. Alignments that take turns spread them out. */
static void *fresh_block(Cache *cache, size_t size)
{
    static const size_t alignments[] = {CACHE_LINE, PAGE / 2, PAGE / 4, PAGE / 8, PAGE, PAGE / 16};
    return memalign(alignments[cache->fresh_count++ % (sizeof alignments / sizeof *alignments)], size);
}

/* A block that would have to go anyway is remapped to the size, and keeps its pages. */
static void *remapped_block(Cache *cache, size_t size)
{
    for (int i = cache->count - 1; i >= 0 && size >= SURELY_MAPPED; i--) {
        if (cache->blocks[i].size < SURELY_MAPPED)
            continue;
        void *old = remove_block(cache, i).address;
        advise(old, MADV_NOHUGEPAGE);
        void *block = realloc(old, size);
        if (!block)
            free(old);
        return block;
    }
    return NULL;
}

static void *new_block(Cache *cache, size_t size)
{
    void *block = excess_after(cache, size) ? remapped_block(cache, size) : NULL;
    release_oldest(cache, excess_after(cache, size));
    if (block || (block = fresh_block(cache, size)))
        return block;
    release_oldest(cache, SIZE_MAX);
    return fresh_block(cache, size);
}

static __attribute__((noinline)) void *allocate_large(size_t size)
{
    if (size > PTRDIFF_MAX)
        return NULL;
    Cache *cache = &thread_cache;
    for (int i = cache->count - 1; i >= 0 && is_caching; i--)
        if (suits(cache->blocks[i].size, size))
            return remove_block(cache, i).address;
    return cache->newest = is_caching ? new_block(cache, size) : malloc(size);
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
    void *block = size < LARGE_BLOCK ? malloc(size) : allocate_large(size);
    return count_live(&thread_cache, block, malloc_usable_size(block));
}

/* A huge page is resident as soon as one byte of it is touched, so only these blocks get them. */
void *situ_alloc_filled(size_t size)
{
    void *block = situ_alloc(size);
    if (size >= HUGE_PAGE && block && block == thread_cache.newest) {
        advise(block, MADV_HUGEPAGE);
        thread_cache.newest = NULL;
    }
    return block;
}

/* realloc moves the pages of a mapped block, not its bytes. */
__attribute__((weak)) void *situ_realloc(void *block, size_t size)
{
    Cache *cache = &thread_cache;
    size_t old_size = malloc_usable_size(block);
    if (is_caching && size >= LARGE_BLOCK && suits(old_size, size))
        return block;
    void *resized = size <= PTRDIFF_MAX ? realloc(block, size) : NULL;
    if (!resized)
        return NULL;
    if (is_caching && old_size < HUGE_PAGE && size >= HUGE_PAGE)
        advise(resized, MADV_HUGEPAGE);
    count_dead(cache, old_size);
    return count_live(cache, resized, malloc_usable_size(resized));
}

__attribute__((weak)) void situ_free(void *block)
{
    if (!block) /* as most components of a wide record are */
        return;
    size_t size = malloc_usable_size(block);
    count_dead(&thread_cache, size);
    if (size >= LARGE_BLOCK && size <= MOST_CACHED_BYTES && is_caching && (uintptr_t)block % CACHE_LINE == 0)
        keep_large((Block){block, size});
    else
        free(block);
}
