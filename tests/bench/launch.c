/* launch REPORT SECONDS COMMAND...: runs the command under a time limit, and writes its time and peak memory to REPORT.
 * A child of Python itself would count Python's memory as its own. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

int main(int count, char **words)
{
    if (count < 4)
        return EXIT_FAILURE;
    double start = now();
    pid_t child = fork();
    if (child == 0) {
        alarm((unsigned)strtoul(words[2], NULL, 10));
        execvp(words[3], words + 3);
        perror(words[3]);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child)
        return EXIT_FAILURE;
    double seconds = now() - start;
    FILE *report = fopen(words[1], "w");
    if (!report || fprintf(report, "%.6f %ld\n", seconds, usage.ru_maxrss * 1024) < 0 || fclose(report))
        return EXIT_FAILURE;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
