/* What option_table.c takes from other files, for the rows of options.def. */
#pragma once

#include "driver/option_table.h"

/* ---- option_values.c */

void reject_value(const OptionUse *use, const char *choices);

/* The index of a word among others that are separated by '|', or -1 after reporting it. */
int choose_word(const OptionUse *use, const char *word, const char *choices);

/* The value as a number in a range, or `least` after reporting it. */
int64_t number_between(const OptionUse *use, int64_t least, int64_t most);

StringList split_at_commas(const OptionUse *use);
const char *whole_option(const OptionUse *use);
void refuse_option(const OptionUse *use);

/* ---- fault_options.c */

void choose_sanitizers(const OptionUse *use);
void choose_warnings(const OptionUse *use);
void warn_of_extensions(const OptionUse *use);
void set_most_errors(const OptionUse *use);
void set_stack_protector(const OptionUse *use);
void set_standard(const OptionUse *use);
void preset_all_to_zero(const OptionUse *use);
void preset_reals(const OptionUse *use);
void preset_integers(const OptionUse *use);
void preset_logicals(const OptionUse *use);
void preset_characters(const OptionUse *use);
void set_checks(const OptionUse *use);
void set_traps(const OptionUse *use);
