/* Turns the lines of fixed-form source (F2018 6.3.3) into the text of one statement at a time. Blanks mean nothing, so
 * they are dropped outside literals; word_breaks.c puts back those that free form needs. */
#include "frontend/syntax/literals.h"
#include "frontend/syntax/reader.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LABEL_WIDTH = FIXED_FORM_MARK_COLUMN - 1, STANDARD_LAST_COLUMN = 72 };

typedef struct {
    const char *label, *label_end;
    const char *code, *end; /* columns 7 to 72 */
    int missing_columns;    /* that a short line lacks */
    bool is_continuation;
} Line;

static bool is_blank(char character)
{
    return character && strchr(READER_BLANKS, character);
}

static const char *first_mark(const char *text, const char *end)
{
    while (text < end && is_blank(*text))
        text++;
    return text;
}

/* How many characters at the start of a line stand for blanks; negative if they make it a comment. */
static int marker_width(const FrontendOptions *options, const char *text)
{
    if (tolower((unsigned char)*text) == 'd' && options->d_lines != D_LINES_REFUSED)
        return options->d_lines == D_LINES_AS_CODE ? 1 : -1;
    return conditional_sentinel_width(options, text) ?: strchr("cC*!", *text) ? -1 : 0;
}

/* A tab ends the label. If a digit other than zero follows, that is the continuation mark. */
static void find_fields(Line *line, const char *text)
{
    const char *next = text;
    while (next < line->end && next < text + LABEL_WIDTH && *next != '\t')
        next++;
    line->label_end = line->code = next;
    if (next == line->end)
        return;
    line->is_continuation = *next == '\t' ? next[1] >= '1' && next[1] <= '9' : !is_blank(*next) && *next != '0';
    line->code = next + 1 + (*next == '\t' && line->is_continuation);
}

/* False for a comment. */
static bool split_line(const FrontendOptions *options, const char *text, Line *line)
{
    const char *attribute = text + attribute_sentinel_width(options, text);
    if (attribute != text) {
        *line = (Line){attribute, attribute, attribute, strchrnul(text, '\n'), 0, false};
        return true;
    }
    int marker = marker_width(options, text);
    if (marker < 0)
        return false;
    *line = (Line){.label = text + marker, .end = strchrnul(text, '\n')};
    line->end -= line->end > text && line->end[-1] == '\r';
    find_fields(line, text);
    const char *first = first_mark(line->label, line->end);
    if (first <= line->label_end && !strncasecmp(first, "include", strlen("include")))
        *line = (Line){first, first, first, line->end, 0, false};
    int width = (options->last_column ? options->last_column : STANDARD_LAST_COLUMN) - FIXED_FORM_MARK_COLUMN;
    if (options->last_column != EVERY_COLUMN && line->end - line->code > width)
        line->end = line->code + width;
    if (options->last_column != EVERY_COLUMN && !options->keeps_lines_short)
        line->missing_columns = width - (int)(line->end - line->code);
    return first < line->end && (*first != '!' || (first == line->label_end && line->is_continuation));
}

/* Moves to the next line that holds code, or a directive, which has no fields. False at the end of the file. */
static bool find_line(Reader *reader, OpenFile *file, Line *line)
{
    for (; *file->next; file->next = next_line(file->next)) {
        if (starts_openmp_directive(reader->options, file->next)) {
            *line = (Line){0};
            return true;
        }
        if (*file->next == '#')
            read_directive(reader, file, file->next);
        else if (split_line(reader->options, file->next, line))
            return true;
    }
    return false;
}

static bool refuse_line(Reader *reader, SourceRange range, const char *message)
{
    diag_error(reader->diags, range, "%s", message);
    diag_note(reader->diags, (SourceRange){0}, "if the file is in free form, name it .f90 or pass -ffree-form");
    reader->has_stopped = true;
    return false;
}

static bool read_label(Reader *reader, const OpenFile *file, const Line *line)
{
    for (const char *next = line->label; next < line->label_end; next++) {
        if (is_blank(*next))
            continue;
        if (!isdigit((unsigned char)*next))
            return refuse_line(reader, range_at(file, next), "in fixed form, columns 1 to 5 hold only a label");
        if (line->is_continuation)
            return refuse_line(reader, range_at(file, next), "a continuation line, marked in column 6, has no label");
        statement_append(reader->arena, &reader->statement, next, 1, range_at(file, next).start);
    }
    return true;
}

/* Returns where the line's part of the statement ends: at a comment, a semicolon or the last column. */
static const char *read_code(Reader *reader, const OpenFile *file, const Line *line, Literals *literals)
{
    const char *next = line->code;
    for (; next < line->end && (is_in_literal(literals) || (*next != '!' && *next != ';')); next++) {
        if (is_in_literal(literals) || !is_blank(*next))
            statement_append(reader->arena, &reader->statement, next, 1, range_at(file, next).start);
        step_over(literals, *next);
    }
    for (int i = 0; i < line->missing_columns && is_in_literal(literals); i++) {
        statement_add_blank(reader->arena, &reader->statement, reader->statement.length);
        step_over(literals, ' ');
    }
    return next;
}

bool join_fixed_statement(Reader *reader, OpenFile *file)
{
    StatementText *statement = &reader->statement;
    Line line;
    if (!find_line(reader, file, &line))
        return false;
    if (!line.code)
        return join_openmp_directive(reader, file);
    if (file->after_semicolon)
        line.code = file->after_semicolon;
    else if (!read_label(reader, file, &line))
        return false;
    else if (line.is_continuation)
        return refuse_line(reader, range_at(file, line.code - 1), "column 6 marks a continuation, but of no statement");
    Literals literals = {.ignores_blanks = true, .has_label = statement->length > 0};
    if (literals.has_label)
        statement_add_blank(reader->arena, statement, statement->length);
    do {
        const char *end = read_code(reader, file, &line, &literals);
        file->after_semicolon = end < line.end && *end == ';' ? end + 1 : NULL;
        if (file->after_semicolon)
            break;
        file->next = next_line(file->next);
    } while (find_line(reader, file, &line) && line.is_continuation && read_label(reader, file, &line));
    return !reader->has_stopped;
}
