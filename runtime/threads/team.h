/* libgomp's team of threads. */
#pragma once

#include <stdint.h>

/* One inside a parallel region, and in a process forked after the team started. */
int situ_team_size(void);

/* Calls `body`, whose loops then run on the OpenMP team that the caller is in. The others must go to a barrier. */
void situ_lead_team(void (*body)(void *), void *data);

/* Each of `size` threads calls the function with its own number, and the caller's is 0. */
typedef void SituTask(void *data, int self, int size);
void situ_run_on_team(SituTask *task, void *data);

/* Returns once other threads have raised the counter this far. They may need the caller's processor to do so. */
void situ_wait_for(const _Atomic int64_t *counter, int64_t least);
