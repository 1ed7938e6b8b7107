/* Chooses, when the program loads, which version of each function runs. SITU_AVX2=0 chooses the plain one. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

__attribute__((visibility("hidden"))) bool situ_has_avx2;

__attribute__((constructor)) static void choose_versions(void)
{
    const char *wish = getenv("SITU_AVX2");
    __builtin_cpu_init();
    situ_has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && !(wish && strcmp(wish, "0") == 0);
}
