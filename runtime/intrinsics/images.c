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

/* ---- Teams. Each holds this image alone, so it is just a number and a parent. A TEAM_TYPE holds its address. */

typedef struct ImageTeam {
    int64_t number;
    struct ImageTeam *parent, *first_child, *next_sibling;
} ImageTeam;

enum { INITIAL_TEAM, PARENT_TEAM, CURRENT_TEAM }; /* as in ISO_FORTRAN_ENV */

static ImageTeam initial_team = {.number = -1, .parent = &initial_team};
static ImageTeam *current_team = &initial_team;

void *situ_get_team(const int64_t *level)
{
    if (!level || *level == CURRENT_TEAM)
        return current_team;
    return *level == PARENT_TEAM ? current_team->parent : &initial_team;
}

int64_t situ_team_number(void *const *team)
{
    const ImageTeam *given = team ? *team : current_team;
    return given->number;
}

/* Teams are never freed, so one that is formed again is found again. */
void *situ_form_team(int64_t number)
{
    for (ImageTeam *child = current_team->first_child; child; child = child->next_sibling)
        if (child->number == number)
            return child;
    ImageTeam *team = malloc(sizeof *team);
    if (!team)
        situ_out_of_memory("FORM TEAM", 0, "team", sizeof *team);
    *team = (ImageTeam){number, current_team, .next_sibling = current_team->first_child};
    current_team->first_child = team;
    return team;
}

void situ_enter_team(void *const *team)
{
    current_team = *team;
}
