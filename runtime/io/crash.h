/* Keeps the output of a program that a signal ends. Private to the bridge. */
#pragma once

/* Follows the library's own start, whose handlers print the cause and a backtrace. */
void situ_catch_crashes(void);

/* Writes out what every unit has buffered. The program must then end without doing so again. */
void situ_save_output(void);
