/* Finds the plain faults in a constant format. The runtime library has the last word: it takes many extensions, such
 * as missing commas, so the order of the items is not checked here. */
#include "frontend/semantics/statements/statements.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *name;
    bool needs_number;
} EditDescriptor;

/* F2018 13.3.2. A name comes before any that is its prefix. An exponent's width reads as one more E. */
/* clang-format off */
static const EditDescriptor DESCRIPTORS[] = {
    {"BN", false}, {"BZ", false}, {"DC", false}, {"DP", false}, {"DT", false}, {"RC", false}, {"RD", false},
    {"RN", false}, {"RP", false}, {"RU", false}, {"RZ", false}, {"EN", true}, {"ES", true}, {"EX", true},
    {"TL", true}, {"TR", true}, {"A", false}, {"L", false}, {"P", false}, {"S", false}, {"X", false}, {"B", true},
    {"D", true}, {"E", true}, {"F", true}, {"G", true}, {"I", true}, {"O", true}, {"T", true}, {"Z", true},
};
/* clang-format on */

typedef struct {
    Arena *arena;
    const char *next, *end;
    bool has_default_widths;
} FormatReader;

/* The next character that is not a blank, in upper case, or 0 at the end. */
static int peek(FormatReader *reader)
{
    while (reader->next < reader->end && isspace((unsigned char)*reader->next))
        reader->next++;
    return reader->next < reader->end ? toupper((unsigned char)*reader->next) : 0;
}

static bool accept(FormatReader *reader, const char *word)
{
    FormatReader ahead = *reader;
    for (; *word; word++, ahead.next++)
        if (peek(&ahead) != *word)
            return false;
    *reader = ahead;
    return true;
}

/* Each of these reads one item, and gives its fault or NULL. */

static const char *read_string(FormatReader *reader)
{
    char quote = *reader->next++;
    const char *close = memchr(reader->next, quote, (size_t)(reader->end - reader->next));
    if (!close)
        return "a string in the format has no closing quote";
    reader->next = close + 1;
    return NULL;
}

/* A number, with the text that it counts if H follows. */
static const char *read_number(FormatReader *reader)
{
    int64_t count = 0;
    for (; isdigit(peek(reader)); reader->next++)
        if (count <= INT32_MAX)
            count = 10 * count + (*reader->next - '0');
    if (!accept(reader, "H"))
        return NULL;
    if (count > reader->end - reader->next)
        return "the format ends within the text of an H edit descriptor";
    reader->next += count;
    return NULL;
}

static const char *read_descriptor(FormatReader *reader)
{
    for (int i = 0; i < COUNT_OF(DESCRIPTORS); i++) {
        if (!accept(reader, DESCRIPTORS[i].name))
            continue;
        if (DESCRIPTORS[i].needs_number && !reader->has_default_widths && !isdigit(peek(reader)))
            return arena_format(reader->arena, "the edit descriptor %s needs a number after it", DESCRIPTORS[i].name);
        return NULL;
    }
    if (!isgraph(peek(reader)))
        return "the format has a character that belongs only in a string";
    return arena_format(reader->arena, "'%c' in the format is not an edit descriptor", *reader->next);
}

/* F2018 13.2.2: whatever follows the closing parenthesis has no effect. */
static const char *find_fault(FormatReader *reader)
{
    if (!accept(reader, "("))
        return "a format must begin with '('";
    const char *fault = NULL;
    for (int depth = 1; depth > 0 && !fault;) {
        int first = peek(reader);
        if (!first) {
            fault = "the format lacks a closing ')'";
        } else if (strchr("(),./:*$+-", first)) {
            depth += (first == '(') - (first == ')');
            reader->next++;
        } else if (first == '\'' || first == '"') {
            fault = read_string(reader);
        } else {
            fault = isdigit(first) ? read_number(reader) : read_descriptor(reader);
        }
    }
    return fault;
}

void check_format_text(Sema *sema, const char *text, int64_t length, SourceRange range)
{
    const char *fault =
        find_fault(&(FormatReader){sema->arena, text, text + length, sema->options->has_default_widths});
    if (fault)
        diag_error(sema->diags, range, "%s", fault);
}
