/* Turns the lines of free-form source into the text of one statement at a time. */
#include "frontend/syntax/reader.h"

#include "frontend/syntax/parse.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEEPEST_INCLUDE = 64, MOST_INCLUDES = 100000, LARGEST_LINE_NUMBER = 1 << 30, FIXED_FORM_LAST_COLUMN = 72 };

/* Control-Z ends some files that were saved under DOS. */
static const char BLANKS[] = " \t\r\f\v\x1a";

struct OpenFile {
    SourceFile *source;
    const char *next;
    bool within_line; /* `next` follows a semicolon */
    char *buffer;     /* for one statement, which is never longer than its file */
};

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, BLANKS);
}

static bool ends_line(char character)
{
    return character == '\n' || !character;
}

static const char *next_line(const char *text)
{
    text = strchrnul(text, '\n');
    return *text ? text + 1 : text;
}

static SourceRange range_at(const OpenFile *file, const char *text)
{
    uint32_t offset = file->source->base + (uint32_t)(text - file->source->text);
    return (SourceRange){offset, offset + 1};
}

/* NULL if the file can be read. */
static const char *why_unreadable(const SourceFile *file)
{
    const char *text = file->text;
    bool has_wide_mark = !strncmp(text, "\xFF\xFE", 2) || !strncmp(text, "\xFE\xFF", 2);
    if (has_wide_mark || (file->size >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3]))
        return "is encoded in UTF-16; save it as UTF-8";
    if (strlen(text) != file->size)
        return "is a binary file, not source text: it holds NUL bytes";
    const char *carriage_return = strchr(text, '\r');
    if (carriage_return && *skip_blanks(carriage_return) && !strchr(text, '\n'))
        return "ends its lines with carriage returns alone; save it with LF or CRLF line endings";
    return NULL;
}

bool check_is_text(Diagnostics *diags, const SourceFile *file)
{
    const char *reason = why_unreadable(file);
    if (reason)
        diag_error(diags, (SourceRange){0}, "'%s' %s", file->path, reason);
    return !reason;
}

void reader_enter(Reader *reader, SourceFile *file)
{
    if (!check_is_text(reader->diags, file))
        return;
    OpenFile *open = ARENA_NEW(reader->arena, OpenFile);
    *open = (OpenFile){.source = file, .next = file->text, .buffer = arena_alloc(reader->arena, file->size + 2)};
    VECTOR_PUSH(reader->arena, &reader->files, open);
}

void reader_refuse_fixed_form(Reader *reader, SourceRange range)
{
    diag_unsupported(reader->diags, range, "fixed-form source");
    if (reader->options->fixed_form)
        diag_note(reader->diags, (SourceRange){0}, "if the file is in free form, name it .f90 or pass -ffree-form");
    reader->has_stopped = true;
}

/* The preprocessor puts a backslash before each quote and backslash in a path. */
static const char *marker_path(Arena *arena, const char *quoted)
{
    char *path = arena_alloc(arena, strcspn(quoted, "\n") + 1);
    char *end = path;
    for (const char *next = quoted + 1; *next != '"' && !ends_line(*next); next++) {
        if (*next == '\\' && !ends_line(next[1]))
            next++;
        *end++ = *next;
    }
    return path;
}

/* `# 12 "path"` says where the next line came from. Ignoring `#ifdef` and its kin would change the program. */
static void read_directive(Reader *reader, OpenFile *file, const char *hash)
{
    const char *text = skip_blanks(hash + 1);
    if (!strncmp(text, "line", strlen("line")))
        text = skip_blanks(text + strlen("line"));
    if (isdigit((unsigned char)*text)) {
        char *after = NULL;
        long line = strtol(text, &after, 10);
        LineMarker marker = {.offset = range_at(file, next_line(text)).start,
                             .line = line < LARGEST_LINE_NUMBER ? (int)line : LARGEST_LINE_NUMBER};
        text = skip_blanks(after);
        marker.path = *text == '"' ? marker_path(reader->arena, text)
                                   : source_position(reader->diags->sources, marker.offset).path;
        VECTOR_PUSH(reader->arena, &file->source->markers, marker);
    } else if (!ends_line(*text) && strncmp(text, "pragma", strlen("pragma")) != 0) {
        diag_error(reader->diags, range_at(file, hash),
                   "a preprocessor directive needs '#' in column 1, and -cpp or a file name that ends in .F90");
    }
}

/* What the text so far says about the next character of a statement. */
typedef struct {
    char quote; /* the delimiter of the open string, if any */
    bool is_format;
    int number;         /* in a FORMAT statement: the value of the digits just read */
    int hollerith_left; /* characters that an H edit descriptor has yet to take */
} Context;

static Context context_at_start(const char *statement)
{
    size_t digits = strspn(statement, "0123456789");
    const char *keyword = skip_blanks(statement + digits);
    if (!digits || strncasecmp(keyword, "format", strlen("format")) != 0)
        return (Context){0};
    char after = *skip_blanks(keyword + strlen("format"));
    return (Context){.is_format = after == '(' || after == '&'};
}

static bool is_in_literal(const Context *context)
{
    return context->quote || context->hollerith_left;
}

static void step_over(Context *context, char character)
{
    enum { LARGEST_COUNT = 1000000 };
    int number = context->number;
    context->number = 0;
    if (context->hollerith_left)
        context->hollerith_left--;
    else if (context->quote && character == context->quote)
        context->quote = 0;
    else if (!context->quote && (character == '\'' || character == '"'))
        context->quote = character;
    else if (context->quote || !context->is_format)
        return;
    else if (character == 'h' || character == 'H')
        context->hollerith_left = number;
    else if (isdigit((unsigned char)character) && number < LARGEST_COUNT)
        context->number = 10 * number + (character - '0');
    else if (character == ' ')
        context->number = number;
}

/* Where a line's part of a statement ends: at a comment, a semicolon, a continuation mark or the end of the line. */
static const char *find_end_of_code(const char *text, Context *context)
{
    for (; !ends_line(*text); step_over(context, *text++)) {
        const char *after = *text == '&' ? skip_blanks(text + 1) : NULL;
        if (after && ends_line(*after))
            break;
        if (!is_in_literal(context) && (*text == '!' || *text == ';' || (after && *after == '!')))
            break;
    }
    return text;
}

/* Whether a line of a fixed-form file means the same in free form. The probes that CMake compiles are of that sort. */
static bool fits_both_forms(const char *line)
{
    size_t label_field = strspn(line, " 0123456789"), indent = strspn(line, " ");
    if (indent != FIXED_FORM_MARK_COLUMN - 1 && (*skip_blanks(line) == '!' || ends_line(*skip_blanks(line))))
        return true;
    Context context = context_at_start(skip_blanks(line));
    const char *end = find_end_of_code(line, &context);
    while (*end == ';')
        end = find_end_of_code(end + 1, &context);
    if (*end == '&')
        return false;
    while (end > line && strchr(BLANKS, end[-1]))
        end--;
    bool has_blank_mark = label_field >= FIXED_FORM_MARK_COLUMN && line[FIXED_FORM_MARK_COLUMN - 1] == ' ';
    return end == line || (has_blank_mark && end - line <= FIXED_FORM_LAST_COLUMN);
}

/* Moves to the first character of the next line that holds code. False at the end of the file. */
static bool find_code_line(Reader *reader, OpenFile *file, bool in_string)
{
    for (; *file->next; file->next = next_line(file->next)) {
        const char *first = skip_blanks(file->next);
        if (*first == '#' && (!in_string || first == file->next)) {
            read_directive(reader, file, first);
        } else if (reader->options->fixed_form && !fits_both_forms(file->next)) {
            reader_refuse_fixed_form(reader, range_at(file, first));
            return false;
        } else if (*first != '!' && !ends_line(*first)) {
            file->next = first;
            return true;
        }
    }
    return false;
}

static void append(Reader *reader, const OpenFile *file, const char *start, const char *end)
{
    StatementText *statement = &reader->statement;
    VECTOR_PUSH(reader->arena, &statement->pieces, (TextPiece){statement->length, range_at(file, start).start});
    memcpy(statement->text + statement->length, start, (size_t)(end - start));
    statement->length += (size_t)(end - start);
}

/* F2018 6.3.2.4. False if no line follows. */
static bool continue_statement(Reader *reader, OpenFile *file, const char *ampersand, bool in_string)
{
    if (!find_code_line(reader, file, in_string)) {
        diag_error(reader->diags, range_at(file, ampersand), "the file ends where '&' promises a continuation line");
        return false;
    }
    if (*file->next == '&')
        file->next++;
    else if (!in_string)
        reader->statement.text[reader->statement.length++] = ' ';
    return true;
}

static void join_statement(Reader *reader, OpenFile *file)
{
    StatementText *statement = &reader->statement;
    statement->text = file->buffer;
    statement->length = 0;
    statement->pieces.count = 0;
    file->next = skip_blanks(file->next);
    Context context = context_at_start(file->next);
    const char *end = NULL;
    do {
        end = find_end_of_code(file->next, &context);
        append(reader, file, file->next, end);
        file->within_line = *end == ';';
        file->next = file->within_line ? end + 1 : next_line(end);
    } while (*end == '&' && continue_statement(reader, file, end, is_in_literal(&context)));
    while (statement->length && strchr(BLANKS, statement->text[statement->length - 1]))
        statement->length--;
    statement->text[statement->length] = statement->text[statement->length + 1] = '\0';
}

/* The path in an INCLUDE line, or NULL for any other text. */
static const char *included_path(Arena *arena, const char *text)
{
    if (strncasecmp(text, "include", strlen("include")) != 0)
        return NULL;
    const char *open = skip_blanks(text + strlen("include"));
    const char *close = *open == '\'' || *open == '"' ? strchr(open + 1, *open) : NULL;
    return close && !close[1] ? arena_string(arena, open + 1, (size_t)(close - open - 1)) : NULL;
}

/* A file is sought beside those that include it, then in the -I directories, then in the working directory. */
static StringList include_candidates(Reader *reader, const char *path)
{
    StringList candidates = {0};
    if (*path != '/') {
        for (int i = reader->files.count - 1; i >= 0; i--) {
            const char *includer = reader->files.items[i]->source->path;
            const char *slash = strrchr(includer, '/');
            int length = slash ? (int)(slash + 1 - includer) : 0;
            VECTOR_PUSH(reader->arena, &candidates, arena_format(reader->arena, "%.*s%s", length, includer, path));
        }
        const StringList *directories = &reader->options->include_directories;
        for (int i = 0; i < directories->count; i++)
            VECTOR_PUSH(reader->arena, &candidates, arena_format(reader->arena, "%s/%s", directories->items[i], path));
    }
    VECTOR_PUSH(reader->arena, &candidates, path);
    return candidates;
}

static void include_file(Reader *reader, const char *path)
{
    const StatementText *line = &reader->statement;
    SourceRange range = {statement_offset(line, 0), statement_offset(line, line->length - 1) + 1};
    if (reader->files.count > DEEPEST_INCLUDE) {
        diag_error(reader->diags, range, "INCLUDE lines are nested over %d deep; does '%s' include itself?",
                   DEEPEST_INCLUDE, path);
        reader->files.count = 1;
        return;
    }
    if (++reader->include_count > MOST_INCLUDES) {
        diag_error(reader->diags, range, "over %d INCLUDE lines are read for this file", MOST_INCLUDES);
        reader->has_stopped = true;
        return;
    }
    StringList candidates = include_candidates(reader, strcmp(path, "-") ? path : "./-"); /* not standard input */
    for (int i = 0; i < candidates.count; i++) {
        SourceFile *file = source_read(reader->diags->sources, candidates.items[i]);
        if (file) {
            reader_enter(reader, file);
            return;
        }
        if (errno != ENOENT && errno != ENOTDIR)
            break;
    }
    diag_error(reader->diags, range, "cannot include '%s': %s", path, strerror(errno));
}

StatementText *reader_next(Reader *reader)
{
    while (reader->files.count && !reader->has_stopped) {
        OpenFile *file = VECTOR_LAST(&reader->files);
        if (!file->within_line && !find_code_line(reader, file, false)) {
            reader->files.count--;
            continue;
        }
        join_statement(reader, file);
        const char *path = included_path(reader->arena, reader->statement.text);
        if (path)
            include_file(reader, path);
        else if (reader->statement.length)
            return &reader->statement;
    }
    return NULL;
}
