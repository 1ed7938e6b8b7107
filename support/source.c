/* Loads source files, and turns offsets into lines and columns. */
#include "support/source.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

SourceFile *source_add(SourceManager *sources, const char *path, const char *text, size_t size)
{
    size_t mark = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ? 0 : strlen(BYTE_ORDER_MARK);
    const SourceFile *previous = sources->files.count ? VECTOR_LAST(&sources->files) : NULL;
    SourceFile *file = ARENA_NEW(sources->arena, SourceFile);
    *file = (SourceFile){.path = path, .text = text + mark, .size = size - mark};
    file->base = previous ? previous->base + (uint32_t)previous->size + 1 : 1;
    VECTOR_PUSH(sources->arena, &file->line_starts, file->base);
    for (size_t i = 0; i < file->size; i++)
        if (file->text[i] == '\n')
            VECTOR_PUSH(sources->arena, &file->line_starts, file->base + (uint32_t)i + 1);
    VECTOR_PUSH(sources->arena, &sources->files, file);
    return file;
}

SourceFile *source_read(SourceManager *sources, const char *path)
{
    bool is_standard_input = !strcmp(path, "-");
    FILE *input = is_standard_input ? stdin : fopen(path, "rb");
    if (!input)
        return NULL;
    char *bytes = NULL;
    size_t size = 0;
    FILE *copy = open_memstream(&bytes, &size);
    char block[BUFSIZ];
    for (size_t count; (count = fread(block, 1, sizeof block, input));)
        fwrite(block, 1, count, copy);
    int failure = ferror(input) ? errno : 0;
    fclose(copy);
    if (!is_standard_input)
        fclose(input);
    const char *text = arena_string(sources->arena, bytes, size);
    free(bytes);
    errno = failure;
    return failure ? NULL : source_add(sources, is_standard_input ? "<stdin>" : path, text, size);
}

static const SourceFile *file_at(const SourceManager *sources, uint32_t offset)
{
    for (int i = sources->files.count - 1; i >= 0; i--)
        if (sources->files.items[i]->base <= offset)
            return sources->files.items[i];
    return NULL;
}

static int line_index(const SourceFile *file, uint32_t offset)
{
    int low = 0;
    for (int high = file->line_starts.count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (file->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

SourcePosition source_position(const SourceManager *sources, uint32_t offset)
{
    const SourceFile *file = file_at(sources, offset);
    if (!file)
        return (SourcePosition){0};
    int index = line_index(file, offset);
    uint32_t line_start = file->line_starts.items[index];
    const char *text = file->text + (line_start - file->base);
    SourcePosition position = {file->path, index + 1, (int)(offset - line_start) + 1, text, (int)strcspn(text, "\r\n")};
    for (int i = file->markers.count - 1; i >= 0; i--) {
        const LineMarker *marker = &file->markers.items[i];
        if (marker->offset <= offset) {
            position.path = marker->path;
            position.line = marker->line + index - line_index(file, marker->offset);
            break;
        }
    }
    return position;
}
