/* Turns the lines of free-form source into the text of one statement at a time, and follows INCLUDE lines. */
#include "frontend/syntax/reader.h"

#include "frontend/syntax/literals.h"
#include "frontend/syntax/omp_lib.h"
#include "frontend/syntax/parse.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEEPEST_INCLUDE = 64, MOST_INCLUDES = 100000, LARGEST_LINE_NUMBER = 1 << 30 };

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, READER_BLANKS);
}

static bool ends_line(char character)
{
    return character == '\n' || !character;
}

const char *next_line(const char *text)
{
    text = strchrnul(text, '\n');
    return *text ? text + 1 : text;
}

SourceRange range_at(const OpenFile *file, const char *text)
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
    *open = (OpenFile){.source = file, .next = file->text};
    VECTOR_PUSH(reader->arena, &reader->files, open);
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
void read_directive(Reader *reader, OpenFile *file, const char *hash)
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

/* Where a line's part of a statement ends: at a comment, a semicolon, a continuation mark or the end of the line. */
static const char *find_end_of_code(const char *text, Literals *literals)
{
    for (; !ends_line(*text); step_over(literals, *text++)) {
        const char *after = *text == '&' ? skip_blanks(text + 1) : NULL;
        if (after && ends_line(*after))
            break;
        if (!is_in_literal(literals) && (*text == '!' || *text == ';' || (after && *after == '!')))
            break;
    }
    return text;
}

/* Moves to the first character of the next line that holds code. False at the end of the file. */
static bool find_code_line(Reader *reader, OpenFile *file, bool in_string)
{
    for (; *file->next; file->next = next_line(file->next)) {
        const char *first = skip_blanks(file->next);
        first += attribute_sentinel_width(reader->options, first);
        first = skip_blanks(first + conditional_sentinel_width(reader->options, first));
        if (*first == '#' && (!in_string || first == file->next)) {
            read_directive(reader, file, first);
        } else if ((*first != '!' && !ends_line(*first)) || starts_openmp_directive(reader->options, first)) {
            file->next = first;
            return true;
        }
    }
    return false;
}

/* Whether a doubled quote is cut in two by the end of a line: its second half starts the next. Like gfortran and flang,
 * this allows blanks before it. */
static bool completes_doubled_quote(const StatementText *statement, const char *next)
{
    return (*next == '\'' || *next == '"') && statement->length && statement->text[statement->length - 1] == *next;
}

/* F2018 6.3.2.4. False if no line follows. */
static bool continue_statement(Reader *reader, OpenFile *file, const char *ampersand, bool in_string)
{
    if (!find_code_line(reader, file, in_string)) {
        diag_error(reader->diags, range_at(file, ampersand), "the file ends where '&' promises a continuation line");
        return false;
    }
    if (*file->next == '!') {
        diag_error(reader->diags, range_at(file, ampersand),
                   "a directive follows where '&' promises a continuation line");
        return false;
    }
    if (*file->next == '&')
        file->next++;
    else if (!in_string && !completes_doubled_quote(&reader->statement, file->next))
        statement_add_blank(reader->arena, &reader->statement, reader->statement.length);
    return true;
}

/* False at the end of the file. */
static bool join_free_statement(Reader *reader, OpenFile *file)
{
    if (!file->after_semicolon && !find_code_line(reader, file, false))
        return false;
    if (!file->after_semicolon && *file->next == '!')
        return join_openmp_directive(reader, file);
    StatementText *statement = &reader->statement;
    file->next = skip_blanks(file->next);
    Literals literals = {0};
    const char *end = NULL;
    do {
        end = find_end_of_code(file->next, &literals);
        statement_append(reader->arena, statement, file->next, (size_t)(end - file->next),
                         range_at(file, file->next).start);
        file->after_semicolon = *end == ';' ? end + 1 : NULL;
        file->next = file->after_semicolon ? file->after_semicolon : next_line(end);
    } while (*end == '&' && continue_statement(reader, file, end, is_in_literal(&literals)));
    while (statement->length && strchr(READER_BLANKS, statement->text[statement->length - 1]))
        statement->text[--statement->length] = '\0';
    return true;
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
    /* The installed file, which is there for the preprocessor, cannot include itself by its own name. */
    if (!strcmp(path, "omp_lib.h") || !strcmp(path, "<omp_lib.h>")) {
        SourceFile *file = source_add(reader->diags->sources, path, OMP_LIB_HEADER, strlen(OMP_LIB_HEADER));
        file->is_generated = true;
        reader_enter(reader, file);
        return;
    }
    diag_error(reader->diags, range, "cannot include '%s': %s", path, strerror(errno));
}

StatementText *reader_next(Reader *reader)
{
    while (reader->files.count && !reader->has_stopped) {
        OpenFile *file = VECTOR_LAST(&reader->files);
        reader->statement.length = 0;
        reader->statement.pieces.count = 0;
        if (!(reader->options->fixed_form ? join_fixed_statement : join_free_statement)(reader, file)) {
            reader->files.count--;
            continue;
        }
        if (!reader->statement.length)
            continue;
        const char *path = included_path(reader->arena, reader->statement.text);
        if (!path)
            return &reader->statement;
        include_file(reader, path);
    }
    return NULL;
}
