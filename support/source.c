/* Loads source files, and turns offsets into lines and columns. */
#include "support/source.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For all the files of a manager together, which also keeps their offsets within 32 bits. */
static const size_t MOST_BYTES = (size_t)128 << 20;

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static uint32_t next_base(const SourceManager *sources)
{
    const SourceFile *last = sources->files.count ? VECTOR_LAST(&sources->files) : NULL;
    return last ? last->base + (uint32_t)last->size + 1 : 1;
}

SourceFile *source_add(SourceManager *sources, const char *path, const char *text, size_t size)
{
    size_t mark = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) ? 0 : strlen(BYTE_ORDER_MARK);
    SourceFile *file = ARENA_NEW(sources->arena, SourceFile);
    *file = (SourceFile){.path = path, .text = text + mark, .size = size - mark, .base = next_base(sources)};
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
    size_t total = next_base(sources);
    for (size_t count; total <= MOST_BYTES && (count = fread(block, 1, sizeof block, input)); total += count)
        fwrite(block, 1, count, copy);
    int failure = total > MOST_BYTES ? EFBIG : ferror(input) || ferror(copy) ? errno : 0;
    fclose(copy);
    if (!is_standard_input)
        fclose(input);
    const char *text = failure ? NULL : arena_string(sources->arena, bytes, size);
    free(bytes);
    errno = failure;
    return failure ? NULL : source_add(sources, is_standard_input ? "<stdin>" : path, text, size);
}

typedef uint32_t StartOf(const void *items, int index);

static uint32_t file_start(const void *files, int index)
{
    return ((SourceFile *const *)files)[index]->base;
}

static uint32_t line_start(const void *starts, int index)
{
    return ((const uint32_t *)starts)[index];
}

static uint32_t marker_start(const void *markers, int index)
{
    return ((const LineMarker *)markers)[index].offset;
}

/* The index of the last item that starts at or before the offset, or -1. */
static int find_by_offset(const void *items, int count, StartOf *start_of, uint32_t offset)
{
    int low = -1;
    for (int high = count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (start_of(items, middle) <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static int line_index(const SourceFile *file, uint32_t offset)
{
    return find_by_offset(file->line_starts.items, file->line_starts.count, line_start, offset);
}

SourcePosition source_position(const SourceManager *sources, uint32_t offset)
{
    int file_index = find_by_offset((const void *)sources->files.items, sources->files.count, file_start, offset);
    if (file_index < 0)
        return (SourcePosition){0};
    const SourceFile *file = sources->files.items[file_index];
    int index = line_index(file, offset);
    uint32_t start = file->line_starts.items[index];
    const char *text = file->text + (start - file->base);
    SourcePosition position = {
        file->path, index + 1, (int)(offset - start) + 1, text, (int)strcspn(text, "\r\n"), file->is_generated};
    int marker_index = find_by_offset(file->markers.items, file->markers.count, marker_start, offset);
    if (marker_index >= 0) {
        const LineMarker *marker = &file->markers.items[marker_index];
        position.path = marker->path;
        position.line = marker->line + (index - line_index(file, marker->offset));
    }
    return position;
}
