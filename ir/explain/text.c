/* --explain as text, and -Warray-temporaries. */
#include "ir/explain/report.h"

#include <inttypes.h>
#include <string.h>

static void print_storage(const StorageReport *storage, FILE *stream)
{
    fprintf(stream, "    storage: %s", storage->holds);
    if (storage->bytes != IR_DYNAMIC_SIZE)
        fprintf(stream, ", %" PRId64 " bytes", storage->bytes);
    if (storage->grows)
        fputs(", grows with the array", stream);
    fputs(storage->is_conditional ? ", used only if needed at run time\n" : "\n", stream);
}

static bool is_same_statement(const ReportList *reports, int first, int second)
{
    if (first < 0 || second >= reports->count)
        return false;
    const IrSource *one = &reports->items[first]->source, *other = &reports->items[second]->source;
    return one->line == other->line && one->column == other->column && strcmp(one->path, other->path) == 0;
}

static bool has_reason_of_storage(const StatementReport *report, const char *why)
{
    for (int i = 0; i < report->storage.count; i++)
        if (strcmp(report->storage.items[i].why, why) == 0)
            return true;
    return false;
}

static void print_statement(const ReportList *reports, int index, FILE *stream)
{
    const StatementReport *report = reports->items[index];
    const IrSource *source = &report->source;
    fprintf(stream, "%s:%d:%d: %s: %s\n", source->path, source->line, source->column, report->outcome.what,
            source->text);
    if (is_same_statement(reports, index - 1, index) || is_same_statement(reports, index, index + 1))
        fprintf(stream, "    as compiled into: %s\n", report->procedure);
    if (report->storage.count == 0)
        fputs("    storage: none\n", stream);
    for (int i = 0; i < report->storage.count; i++) {
        const StorageReport *storage = &report->storage.items[i];
        print_storage(storage, stream);
        if (i + 1 == report->storage.count || strcmp(storage->why, storage[1].why) != 0)
            fprintf(stream, "    reason: %s\n", storage->why);
    }
    if (!has_reason_of_storage(report, report->outcome.why))
        fprintf(stream, "    reason: %s\n", report->outcome.why);
    for (int i = 0; i < report->notes.count; i++)
        if (!has_reason_of_storage(report, report->notes.items[i].why))
            fprintf(stream, "    %s: %s\n", report->notes.items[i].what, report->notes.items[i].why);
}

static bool mentions(const StatementReport *report, const char *what)
{
    for (int i = 0; i < report->notes.count; i++)
        if (strcmp(report->notes.items[i].what, what) == 0)
            return true;
    return strcmp(report->outcome.what, what) == 0;
}

static const StorageReport *largest_storage(const StatementReport *report)
{
    const StorageReport *largest = NULL;
    for (int i = 0; i < report->storage.count; i++)
        if (report->storage.items[i].grows && (!largest || largest->is_conditional))
            largest = &report->storage.items[i];
    return largest;
}

void explanation_print_text(const Explanation *explanation, bool lists_all, FILE *stream)
{
    const ReportList *reports = &explanation->statements;
    int statements = 0, needy = 0, growing = 0;
    bool is_needy = false, is_growing = false; /* in any of its outcomes so far */
    for (int i = 0; i < reports->count; i++) {
        const StatementReport *report = reports->items[i];
        bool has_need = report->storage.count > 0 || mentions(report, "guarded");
        if (lists_all || has_need || mentions(report, "tiled") || mentions(report, "not tiled"))
            print_statement(reports, i, stream);
        is_needy |= has_need;
        is_growing |= largest_storage(report) != NULL;
        if (is_same_statement(reports, i, i + 1))
            continue;
        statements++;
        needy += is_needy;
        growing += is_growing;
        is_needy = is_growing = false;
    }
    fprintf(stream, "statements: %d; with storage or a guard: %d; with storage that grows with the array: %d\n",
            statements, needy, growing);
}

/* ---- Warnings */

/* The IR keeps lines and columns, and messages want offsets. */
static StringMap index_lines(Arena *arena, const SourceManager *sources)
{
    StringMap starts = {0};
    for (int f = 0; f < sources->files.count; f++) {
        const SourceFile *file = sources->files.items[f];
        for (int i = 0; i < file->line_starts.count; i++) {
            SourcePosition position = source_position(sources, file->line_starts.items[i]);
            string_map_put(arena, &starts, arena_format(arena, "%d:%s", position.line, position.path),
                           &file->line_starts.items[i]);
        }
    }
    return starts;
}

static SourceRange range_of(Arena *arena, const StringMap *line_starts, const IrSource *source)
{
    const uint32_t *line_start = string_map_get(line_starts, arena_format(arena, "%d:%s", source->line, source->path));
    uint32_t start = line_start ? *line_start + (uint32_t)source->column - 1 : 0;
    return (SourceRange){start, line_start ? start + (uint32_t)strlen(source->text) : 0};
}

void warn_of_array_temporaries(const IrModule *module, Diagnostics *diags, bool as_errors)
{
    Arena arena = {0};
    ReportList reports = report_module(&arena, module);
    StringMap line_starts = index_lines(&arena, diags->sources), warned = {0};
    for (int i = 0; i < reports.count; i++) {
        const StatementReport *report = reports.items[i];
        const StorageReport *storage = largest_storage(report);
        const char *place =
            arena_format(&arena, "%d:%d:%s", report->source.line, report->source.column, report->source.path);
        if (!storage || string_map_get(&warned, place))
            continue;
        string_map_put(&arena, &warned, place, &warned);
        (as_errors ? diag_error : diag_warning)(diags, range_of(&arena, &line_starts, &report->source),
                                                "an array temporary %s %s: %s [-W%sarray-temporaries]",
                                                storage->is_conditional ? "may hold" : "holds", storage->holds,
                                                storage->why, as_errors ? "error=" : "");
    }
    arena_release(&arena);
}
