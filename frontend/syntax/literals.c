#include "frontend/syntax/literals.h"

#include <ctype.h>
#include <string.h>

enum { LARGEST_COUNT = 100000 };

static void step_in_first_word(Literals *literals, int character)
{
    static const char FORMAT[] = "format(";
    if (isdigit(character) && literals->format_letters == 0) {
        literals->has_label = true;
        return;
    }
    bool matches = literals->format_letters >= 0 && character == FORMAT[literals->format_letters];
    literals->format_letters = matches ? literals->format_letters + 1 : -1;
    literals->is_format = matches && literals->has_label && character == '(';
    literals->is_past_first_word = !isalpha(character);
    /* In REAL*8 HEAP the digits are a length. */
    literals->may_count = !isalnum(character) && !strchr("_$*", character);
}

static void step_in_code(Literals *literals, int character)
{
    int count = literals->count;
    literals->count = 0;
    if (character == '\'' || character == '"')
        literals->quote = (char)character;
    if (isspace(character)) {
        literals->count = literals->ignores_blanks || literals->is_format ? count : 0;
    } else if (!literals->is_past_first_word) {
        step_in_first_word(literals, character);
    } else if (!isdigit(character)) {
        literals->hollerith_left = character == 'h' ? count : 0;
        literals->may_count = !isalpha(character) && !strchr("_$", character);
    } else if ((literals->may_count || literals->is_format) && count < LARGEST_COUNT) {
        literals->count = 10 * count + (character - '0');
    }
}

void step_over(Literals *literals, char character)
{
    if (literals->hollerith_left)
        literals->hollerith_left--;
    else if (!literals->quote)
        step_in_code(literals, tolower((unsigned char)character));
    else if (character == literals->quote)
        literals->quote = 0;
}
