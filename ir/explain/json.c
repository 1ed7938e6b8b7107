/* --explain=json. docs/temporaries.md lists the fields; a later version may add some, and never changes one. */
#include "ir/explain/report.h"

#include <inttypes.h>

enum { JSON_VERSION = 1 };

/* The length of the well-formed UTF-8 sequence of several bytes that starts here, or 0. */
static int sequence_length(const unsigned char *bytes)
{
    int length = bytes[0] < 0xC2 || bytes[0] > 0xF4 ? 0 : bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    unsigned low = bytes[0] == 0xE0 ? 0xA0 : bytes[0] == 0xF0 ? 0x90 : 0x80;
    unsigned high = bytes[0] == 0xED ? 0x9F : bytes[0] == 0xF4 ? 0x8F : 0xBF;
    for (int i = 1; i < length; i++, low = 0x80, high = 0xBF)
        if (bytes[i] < low || bytes[i] > high)
            return 0;
    return length;
}

/* A byte that is not UTF-8 is taken as Latin-1. */
static void print_field(FILE *stream, const char *name, const char *text)
{
    fprintf(stream, "\"%s\": \"", name);
    for (const unsigned char *next = (const unsigned char *)text; *next;) {
        int length = sequence_length(next);
        if (length > 0)
            fwrite(next, 1, (size_t)length, stream);
        else if (*next < ' ' || *next > '~')
            fprintf(stream, "\\u%04x", *next);
        else
            fprintf(stream, "%s%c", *next == '"' || *next == '\\' ? "\\" : "", *next);
        next += length > 0 ? length : 1;
    }
    fputc('"', stream);
}

static void print_storage(FILE *stream, const StorageReport *storage)
{
    fputc('{', stream);
    print_field(stream, "holds", storage->holds);
    fprintf(stream, ", \"rank\": %d, \"bytes\": ", storage->rank);
    if (storage->bytes == IR_DYNAMIC_SIZE)
        fputs("null", stream);
    else
        fprintf(stream, "%" PRId64, storage->bytes);
    fprintf(stream, ", \"grows\": %s, \"conditional\": %s, ", storage->grows ? "true" : "false",
            storage->grows && storage->is_conditional ? "true" : "false");
    print_field(stream, "reason", storage->why);
    fputc('}', stream);
}

static void print_statement(FILE *stream, const StatementReport *report)
{
    fputs("  {", stream);
    print_field(stream, "file", report->source.path);
    fprintf(stream, ", \"line\": %d, \"column\": %d, ", report->source.line, report->source.column);
    print_field(stream, "source", report->source.text);
    fputs(", ", stream);
    print_field(stream, "procedure", report->procedure);
    fputs(", ", stream);
    print_field(stream, "rung", report->outcome.what);
    fputs(", ", stream);
    print_field(stream, "reason", report->outcome.why);
    fputs(", \"storage\": [", stream);
    for (int i = 0; i < report->storage.count; i++) {
        fputs(i > 0 ? ", " : "", stream);
        print_storage(stream, &report->storage.items[i]);
    }
    fputs("], \"notes\": [", stream);
    for (int i = 0; i < report->notes.count; i++) {
        fputs(i > 0 ? ", {" : "{", stream);
        print_field(stream, "kind", report->notes.items[i].what);
        fputs(", ", stream);
        print_field(stream, "reason", report->notes.items[i].why);
        fputc('}', stream);
    }
    fputs("]}", stream);
}

void explanation_print_json(const Explanation *explanation, FILE *stream)
{
    fprintf(stream, "{\"version\": %d, \"statements\": [", JSON_VERSION);
    for (int i = 0; i < explanation->statements.count; i++) {
        fputs(i > 0 ? ",\n" : "\n", stream);
        print_statement(stream, explanation->statements.items[i]);
    }
    fputs("\n]}\n", stream);
}
