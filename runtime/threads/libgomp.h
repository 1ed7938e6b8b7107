/* The entry points of libgomp that the runtime calls. They are declared here so that no header need be installed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define GOMP(name, ...) gomp_##name(__VA_ARGS__) __asm__("GOMP_" #name)

void GOMP(parallel, void (*function)(void *), void *data, unsigned threads, unsigned flags);
void GOMP(task, void (*function)(void *), void *data, void (*copy)(void *, void *), long size, long alignment,
          bool may_defer, unsigned flags, void **dependences, int priority, void *event);
void GOMP(target_ext, int device, void (*function)(void *), size_t count, void **addresses, size_t *sizes,
          unsigned short *kinds, unsigned flags, void **dependences, void **arguments);
void GOMP(teams, unsigned teams, unsigned thread_limit);

bool GOMP(loop_start, long start, long end, long step, long schedule, long chunk, long *first, long *limit,
          void *reductions, void *memory);
bool GOMP(loop_ordered_start, long start, long end, long step, long schedule, long chunk, long *first, long *limit,
          void *reductions, void *memory);
bool GOMP(loop_doacross_start, unsigned depth, long *counts, long schedule, long chunk, long *first, long *limit,
          void *reductions, void *memory);
bool GOMP(loop_runtime_next, long *first, long *limit);
bool GOMP(loop_ordered_runtime_next, long *first, long *limit);
void GOMP(loop_end_nowait, void);
void GOMP(ordered_start, void);
void GOMP(ordered_end, void);
void GOMP(doacross_post, long *iteration);
void GOMP(doacross_wait, long first, ...);

void GOMP(barrier, void);
bool GOMP(barrier_cancel, void);
bool GOMP(cancel, int construct, bool is_asked);
bool GOMP(single_start, void);
void *GOMP(single_copy_start, void);
void GOMP(single_copy_end, void *data);
void GOMP(critical_start, void);
void GOMP(critical_end, void);
void GOMP(critical_name_start, void **lock);
void GOMP(critical_name_end, void **lock);
void GOMP(atomic_start, void);
void GOMP(atomic_end, void);
void GOMP(taskwait, void);
void GOMP(taskyield, void);
void GOMP(taskgroup_start, void);
void GOMP(taskgroup_end, void);

int omp_get_max_threads(void);
int omp_get_num_procs(void);
int omp_get_num_threads(void);
int omp_get_thread_num(void);
int omp_in_parallel(void);

enum { GOMP_TASK_IS_FINAL = 2, GOMP_TASK_HAS_DEPENDENCES = 8, GOMP_TASK_HAS_PRIORITY = 16, GOMP_ON_THE_HOST = -2 };
