/* The character intrinsics. Positions count from 1, and 0 means none. */
#include "runtime/intrinsics/intrinsics.h"

#include <string.h>
#include <strings.h>

int64_t situ_len_trim(const char *string, int64_t length)
{
    /* Buffers are mostly blank, so take them a word at a time. */
    static const char blanks[] = "        ";
    const int64_t word = sizeof blanks - 1;
    while (length >= word && memcmp(string + length - word, blanks, word) == 0)
        length -= word;
    while (length > 0 && string[length - 1] == ' ')
        length--;
    return length;
}

bool situ_spells(SituVariable text, const char *word)
{
    size_t length = (size_t)situ_len_trim(text.address, text.size);
    return length == strlen(word) && strncasecmp(text.address, word, length) == 0;
}

void situ_adjustl(char *result, const char *string, int64_t length)
{
    int64_t blanks = 0;
    while (blanks < length && string[blanks] == ' ')
        blanks++;
    memcpy(result, string + blanks, (size_t)(length - blanks));
    memset(result + length - blanks, ' ', (size_t)blanks);
}

void situ_adjustr(char *result, const char *string, int64_t length)
{
    int64_t blanks = length - situ_len_trim(string, length);
    memset(result, ' ', (size_t)blanks);
    memcpy(result + blanks, string, (size_t)(length - blanks));
}

void situ_repeat(char *result, const char *string, int64_t length, int64_t copies)
{
    if (length == 1) {
        memset(result, *string, (size_t)copies);
        return;
    }
    for (int64_t offset = 0; offset < length * copies; offset += length)
        memcpy(result + offset, string, (size_t)length);
}

int64_t situ_index(const char *string, int64_t length, const char *substring, int64_t substring_length, int32_t back)
{
    if (!back) {
        const char *found = memmem(string, (size_t)length, substring, (size_t)substring_length);
        return found ? found - string + 1 : 0;
    }
    for (int64_t start = length - substring_length; start >= 0; start--)
        if (memcmp(string + start, substring, (size_t)substring_length) == 0)
            return start + 1;
    return 0;
}

static int64_t find_character(const char *string, int64_t length, const char *set, int64_t set_length, bool back,
                              bool is_in_set)
{
    for (int64_t step = 0; step < length; step++) {
        int64_t i = back ? length - 1 - step : step;
        if ((memchr(set, string[i], (size_t)set_length) != NULL) == is_in_set)
            return i + 1;
    }
    return 0;
}

int64_t situ_scan(const char *string, int64_t length, const char *set, int64_t set_length, int32_t back)
{
    return find_character(string, length, set, set_length, back, true);
}

int64_t situ_verify(const char *string, int64_t length, const char *set, int64_t set_length, int32_t back)
{
    return find_character(string, length, set, set_length, back, false);
}

/* F2023 16.9.196: moves to the next separator, or to just outside the string. */
void situ_split(SituVariable string, SituVariable set, SituVariable position, SituVariable back)
{
    int64_t step = situ_load_integer(back, false) ? -1 : 1, at = situ_load_integer(position, 0) + step;
    const char *text = string.address;
    while (at >= 1 && at <= string.size && !memchr(set.address, text[at - 1], (size_t)set.size))
        at += step;
    situ_store_integer(position, at);
}
