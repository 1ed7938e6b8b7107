/* libgomp lacks these two routines of omp_lib. A hint may be ignored. */
#include <stdint.h>

void omp_init_lock_(int32_t *lock);
void omp_init_nest_lock_(int64_t *lock);

void omp_init_lock_with_hint_(int32_t *lock, const int32_t *hint)
{
    (void)hint;
    omp_init_lock_(lock);
}

void omp_init_nest_lock_with_hint_(int64_t *lock, const int32_t *hint)
{
    (void)hint;
    omp_init_nest_lock_(lock);
}
