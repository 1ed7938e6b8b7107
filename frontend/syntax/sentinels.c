/* The comments that OpenMP gives a meaning, in both source forms: `!$` before code, and `!$omp` before a directive.
 * A directive's text starts with `!$omp` in either form, so it is good free form, as module files need.
 * Of GCC's directives only NO_ARG_CHECK changes what a program means. It is read as an attribute statement. */
#include "frontend/syntax/reader.h"

#include <string.h>
#include <strings.h>

static const char SENTINEL[] = "!$omp";
enum { SENTINEL_WIDTH = sizeof SENTINEL - 1, CONDITIONAL_WIDTH = 2, LAST_FIXED_COLUMN = 72 };

static bool is_blank(char character)
{
    return character && strchr(READER_BLANKS, character);
}

static const char *after_blanks(const char *text)
{
    return text + strspn(text, READER_BLANKS);
}

static bool starts_comment(const FrontendOptions *options, char character)
{
    return character && strchr(options->fixed_form ? "!cC*" : "!", character);
}

int conditional_sentinel_width(const FrontendOptions *options, const char *text)
{
    if (!(options->openmp || options->openmp_simd) || !starts_comment(options, *text) || text[1] != '$')
        return 0;
    if (!options->fixed_form)
        return is_blank(text[2]) || text[2] == '&' ? CONDITIONAL_WIDTH : 0;
    const char *after_label = text + CONDITIONAL_WIDTH + strspn(text + CONDITIONAL_WIDTH, " 0123456789");
    const char *mark = text + FIXED_FORM_MARK_COLUMN - 1;
    if (after_label >= mark && after_blanks(text + CONDITIONAL_WIDTH) < mark && !strchr(READER_BLANKS "0\n", *mark))
        return 0; /* a continuation line has no label */
    return after_label - text >= FIXED_FORM_MARK_COLUMN - 1 || *after_label == '\t' ? CONDITIONAL_WIDTH : 0;
}

/* NULL unless the word is next. */
static const char *after_word(const char *text, const char *word)
{
    return text && !strncasecmp(text, word, strlen(word)) ? after_blanks(text + strlen(word)) : NULL;
}

int attribute_sentinel_width(const FrontendOptions *options, const char *text)
{
    const char *attribute =
        starts_comment(options, *text) ? after_word(after_word(text + 1, "gcc$"), "attributes") : NULL;
    return after_word(after_word(attribute, "no_arg_check"), "::") ? (int)(attribute - text) : 0;
}

bool starts_openmp_directive(const FrontendOptions *options, const char *text)
{
    if (!(options->openmp || options->openmp_simd) || !starts_comment(options, *text) ||
        strncasecmp(text + 1, SENTINEL + 1, SENTINEL_WIDTH - 1) != 0)
        return false;
    return options->fixed_form || is_blank(text[SENTINEL_WIDTH]) || text[SENTINEL_WIDTH] == '&';
}

static bool continues_in_fixed_form(const char *line)
{
    return !strchr(READER_BLANKS "0\n", line[SENTINEL_WIDTH]);
}

/* Moves over comments to a line that continues the directive, if there is one. Returns its sentinel. */
static const char *find_continuation(Reader *reader, OpenFile *file)
{
    const FrontendOptions *options = reader->options;
    for (; *file->next; file->next = next_line(file->next)) {
        const char *first = after_blanks(file->next), *start = options->fixed_form ? file->next : first;
        if (starts_openmp_directive(options, start) || !strncasecmp(start, SENTINEL, SENTINEL_WIDTH))
            return !options->fixed_form || continues_in_fixed_form(start) ? start : NULL;
        bool is_remark =
            starts_comment(options, *start) || (*first == '!' && first - file->next != FIXED_FORM_MARK_COLUMN - 1);
        if (*start == '#')
            read_directive(reader, file, start);
        else if (conditional_sentinel_width(options, start) || (!is_remark && *first != '\n'))
            return NULL;
    }
    return NULL;
}

static const char *end_of_line(const FrontendOptions *options, const char *line)
{
    const char *end = strchrnul(line, '\n');
    int width = options->last_column ? options->last_column : LAST_FIXED_COLUMN;
    return options->fixed_form && width != EVERY_COLUMN && end - line > width ? line + width : end;
}

/* Returns whether it ends with an ampersand. */
static bool read_directive_line(Reader *reader, OpenFile *file, const char *sentinel, char *quote)
{
    bool is_fixed = reader->options->fixed_form;
    const char *next = sentinel + SENTINEL_WIDTH, *end = end_of_line(reader->options, sentinel);
    file->next = next_line(sentinel);
    if (is_fixed)
        next += next < end;
    else if (*after_blanks(next) == '&' && reader->statement.length > SENTINEL_WIDTH + 1)
        next = after_blanks(next) + 1;
    for (; next < end && (*quote || *next != '!'); next++) {
        const char *rest = *next == '&' && !is_fixed ? after_blanks(next + 1) : NULL;
        if (rest && (rest == end || (*rest == '!' && !*quote)))
            return true;
        if (*next == *quote)
            *quote = 0;
        else if (!*quote && (*next == '\'' || *next == '"'))
            *quote = *next;
        if (*quote || !is_blank(*next))
            statement_append(reader->arena, &reader->statement, next, 1, range_at(file, next).start);
        else if (!is_fixed)
            statement_append(reader->arena, &reader->statement, " ", 1, range_at(file, next).start);
    }
    return false;
}

bool join_openmp_directive(Reader *reader, OpenFile *file)
{
    StatementText *statement = &reader->statement;
    const char *sentinel = file->next;
    statement_append(reader->arena, statement, "!$omp ", SENTINEL_WIDTH + 1, range_at(file, sentinel).start);
    char quote = 0;
    while (sentinel) {
        SourceRange range = range_at(file, sentinel);
        bool is_promised = read_directive_line(reader, file, sentinel, &quote);
        sentinel = is_promised || reader->options->fixed_form ? find_continuation(reader, file) : NULL;
        if (is_promised && !sentinel)
            diag_error(reader->diags, range, "the line that continues this directive must start with !$omp");
    }
    while (statement->text[statement->length - 1] == ' ')
        statement->text[--statement->length] = '\0';
    return true;
}
