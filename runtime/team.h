/* libgomp's interface, declared here so that omp.h need not be installed. */
#pragma once

void run_on_team(void (*function)(void *), void *data, unsigned threads, unsigned flags) __asm__("GOMP_parallel");
int omp_get_max_threads(void);
int omp_get_num_threads(void);
int omp_get_thread_num(void);
int omp_in_parallel(void);

static inline int available_threads(void)
{
    return omp_in_parallel() ? 1 : omp_get_max_threads();
}
