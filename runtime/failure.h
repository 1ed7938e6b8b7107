/* Ending the program. */
#pragma once

/* Returns only in the first thread that calls it: two must not end the program at once. */
void situ_begin_ending(void);
