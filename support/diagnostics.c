/* Prints errors, warnings and notes, each with the source line that it points at. */
#include "support/diagnostics.h"

#include <stdlib.h>

enum { MOST_ERRORS_SHOWN = 50, WIDEST_EXCERPT = 240, EXIT_INTERNAL_ERROR = 70 };

typedef struct {
    const char *name, *colour;
} Severity;

static const Severity ERROR = {"error", "\033[1;31m"};
static const Severity WARNING = {"warning", "\033[1;35m"};
static const Severity NOTE = {"note", "\033[1;36m"};
static const char BOLD[] = "\033[1m", GREEN[] = "\033[1;32m", PLAIN[] = "\033[0m";

static const char *paint(const Diagnostics *diags, const char *escape)
{
    return diags->colour ? escape : "";
}

static bool starts_character(char byte)
{
    return ((unsigned char)byte & 0xC0) != 0x80;
}

/* Tabs are repeated and a UTF-8 character takes one column, so that the caret lines up. */
static void print_excerpt(const Diagnostics *diags, SourcePosition position, int width)
{
    int caret = position.column - 1;
    int first = caret > WIDEST_EXCERPT / 2 && position.line_length > WIDEST_EXCERPT ? caret - WIDEST_EXCERPT / 2 : 0;
    int end = position.line_length < first + WIDEST_EXCERPT ? position.line_length : first + WIDEST_EXCERPT;
    if (first > end)
        return;
    fprintf(diags->stream, "%.*s\n", end - first, position.line_text + first);
    for (int i = first; i < caret && i < end; i++)
        if (starts_character(position.line_text[i]))
            fputc(position.line_text[i] == '\t' ? '\t' : ' ', diags->stream);
    fprintf(diags->stream, "%s^", paint(diags, GREEN));
    for (int i = caret + 1; i < caret + width && i < end; i++)
        if (starts_character(position.line_text[i]))
            fputc('~', diags->stream);
    fprintf(diags->stream, "%s\n", paint(diags, PLAIN));
}

__attribute__((format(printf, 4, 0))) static void report(Diagnostics *diags, const Severity *severity,
                                                         SourceRange range, const char *format, va_list arguments)
{
    int most_errors = diags->most_errors ? diags->most_errors : MOST_ERRORS_SHOWN;
    diags->error_count += severity == &ERROR;
    if (severity == &ERROR && !diags->hides_all && diags->errors_not_hidden++ == most_errors)
        fputs("situ: note: further errors are not shown\n", diags->stream);
    if (severity != &NOTE)
        diags->last_was_hidden = diags->hides_all || diags->errors_not_hidden > most_errors ||
                                 (severity == &WARNING && diags->hide_warnings);
    if (diags->last_was_hidden)
        return;
    SourcePosition position = source_position(diags->sources, range.start);
    fputs(paint(diags, BOLD), diags->stream);
    if (position.path)
        fprintf(diags->stream, "%s:%d:%d: ", position.path, position.line, position.column);
    else
        fputs("situ: ", diags->stream);
    fprintf(diags->stream, "%s%s:%s ", paint(diags, severity->colour), severity->name, paint(diags, PLAIN));
    vfprintf(diags->stream, format, arguments);
    fputc('\n', diags->stream);
    if (position.path)
        print_excerpt(diags, position, (int)(range.end - range.start));
}

__attribute__((format(printf, 4, 5))) static void report_text(Diagnostics *diags, const Severity *severity,
                                                              SourceRange range, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diags, severity, range, format, arguments);
    va_end(arguments);
}

void diag_error(Diagnostics *diags, SourceRange range, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diags, diags->errors_are_notes ? &NOTE : &ERROR, range, format, arguments);
    va_end(arguments);
}

void diag_warning(Diagnostics *diags, SourceRange range, const char *format, ...)
{
    if (source_position(diags->sources, range.start).is_generated) {
        diags->last_was_hidden = true;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    bool is_error = diags->warnings_are_errors && !diags->hide_warnings;
    diags->fatal_warning_count += is_error;
    report(diags, is_error ? &ERROR : &WARNING, range, format, arguments);
    va_end(arguments);
}

bool diag_wants(const Diagnostics *diags, Warning warning)
{
    return !diags->hide_warnings && is_warning_wanted(&diags->warnings, warning);
}

void diag_warn(Diagnostics *diags, Warning warning, SourceRange range, const char *format, ...)
{
    if (!diag_wants(diags, warning) || source_position(diags->sources, range.start).is_generated)
        return;
    char message[BUFSIZ];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Wish fatal = diags->warnings.fatal[warning];
    bool is_error = fatal == WISH_UNSAID ? diags->warnings_are_errors : fatal == WISH_YES;
    diags->fatal_warning_count += is_error;
    report_text(diags, is_error ? &ERROR : &WARNING, range, "%s [-W%s]", message, warning_name(warning));
}

void diag_note(Diagnostics *diags, SourceRange range, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diags, &NOTE, range, format, arguments);
    va_end(arguments);
}

void diag_unsupported(Diagnostics *diags, SourceRange range, const char *feature)
{
    diag_error(diags, range, "not supported: %s", feature);
}

void internal_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("situ: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_INTERNAL_ERROR);
}
