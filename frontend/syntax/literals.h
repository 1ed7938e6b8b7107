/* Follows a statement character by character, to tell where its strings and Hollerith constants are. */
#pragma once

#include <stdbool.h>

/* Zeroed but for the first field, it stands before a statement's label. */
typedef struct {
    bool ignores_blanks; /* fixed form */
    char quote;          /* the delimiter of the open string, if any */
    int hollerith_left;  /* characters that a Hollerith constant or an H edit descriptor has yet to take */
    int count;           /* the value of the digits just read, where they could be the count of one */
    bool may_count;      /* a constant could start here */
    bool has_label, is_format;
    bool is_past_first_word;
    int format_letters; /* how much of FORMAT the first word has matched; negative once it differs */
} Literals;

static inline bool is_in_literal(const Literals *literals)
{
    return literals->quote || literals->hollerith_left;
}

void step_over(Literals *literals, char character);
