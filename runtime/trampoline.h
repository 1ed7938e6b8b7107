/* Executable memory for trampolines, so that no program needs an executable stack. Any thread may call these. */
#pragma once

/* Room for one trampoline. Failure ends the program. */
void *situ_acquire_trampoline(void);

void situ_release_trampoline(void *code);
