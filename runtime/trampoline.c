/* A pool of trampolines: executable pages, cut into slots that wait in a list. */
#include "abi/runtime/trampoline.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { SLOT_SIZE = 64, SLOTS_PER_MAPPING = 64 };

typedef union Slot {
    union Slot *next;
    char code[SLOT_SIZE];
} Slot;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Slot *free_slots;

static Slot *map_slots(void)
{
    Slot *slots = mmap(NULL, sizeof(Slot) * SLOTS_PER_MAPPING, PROT_READ | PROT_WRITE | PROT_EXEC,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (slots == MAP_FAILED) {
        perror("error: cannot get executable memory for a pointer to an internal procedure");
        exit(EXIT_FAILURE);
    }
    for (int i = 0; i + 1 < SLOTS_PER_MAPPING; i++)
        slots[i].next = &slots[i + 1];
    return slots;
}

void *situ_acquire_trampoline(void)
{
    pthread_mutex_lock(&lock);
    Slot *slot = free_slots ? free_slots : map_slots();
    free_slots = slot->next;
    pthread_mutex_unlock(&lock);
    return slot;
}

void situ_release_trampoline(void *code)
{
    Slot *slot = code;
    pthread_mutex_lock(&lock);
    slot->next = free_slots;
    free_slots = slot;
    pthread_mutex_unlock(&lock);
}
