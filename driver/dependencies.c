/* Writes the make rule of -M and -MD. */
#include "driver/dependencies.h"

#include "frontend/modules/library.h"
#include "support/map.h"

#include <string.h>

typedef struct {
    Arena *arena;
    StringList paths; /* quoted */
    StringMap seen;
} Prerequisites;

const char *quote_for_make(Arena *arena, const char *path)
{
    char *quoted = arena_alloc(arena, 2 * strlen(path) + 1), *end = quoted;
    for (; *path; path++) {
        if (strchr(" \t#:$", *path))
            *end++ = *path == '$' ? '$' : '\\';
        *end++ = *path;
    }
    return quoted;
}

/* `<stdin>` and the preprocessor's `<built-in>` are not files. */
static void add_prerequisite(Prerequisites *prerequisites, const char *path)
{
    if (*path == '<' || string_map_get(&prerequisites->seen, path))
        return;
    string_map_put(prerequisites->arena, &prerequisites->seen, path, prerequisites);
    VECTOR_PUSH(prerequisites->arena, &prerequisites->paths, quote_for_make(prerequisites->arena, path));
}

static StringList find_prerequisites(Driver *driver, const StringList *module_files)
{
    Prerequisites prerequisites = {.arena = &driver->arena};
    for (int i = 0; i < driver->sources.files.count; i++) {
        const SourceFile *file = driver->sources.files.items[i];
        if (file->is_generated)
            continue;
        add_prerequisite(&prerequisites, file->path);
        for (int j = 0; j < file->markers.count; j++)
            add_prerequisite(&prerequisites, file->markers.items[j].path);
    }
    for (int i = 0; i < module_files->count; i++)
        add_prerequisite(&prerequisites, module_files->items[i]);
    return prerequisites.paths;
}

static void print_targets(Driver *driver, FILE *stream, const char *object, const SyntaxBlock *units)
{
    Arena *arena = &driver->arena;
    for (int i = 0; i < units->count; i++)
        if (units->items[i]->kind == SYNTAX_MODULE) {
            const char *path = module_file_path(arena, &driver->options.frontend, units->items[i]->unit.identifier);
            fprintf(stream, "%s ", quote_for_make(arena, path));
        }
    const StringList *targets = &driver->options.dependencies.targets;
    for (int i = 0; i < targets->count; i++)
        fprintf(stream, "%s%s", i ? " " : "", targets->items[i]);
    fprintf(stream, "%s:", targets->count ? "" : quote_for_make(arena, object));
}

bool write_dependencies(Driver *driver, const Input *input, const SyntaxBlock *units, const StringList *module_files)
{
    const Options *options = &driver->options;
    bool is_only_goal = options->goal == GOAL_DEPENDENCIES;
    const char *object =
        options->output && !is_only_goal ? options->output : renamed(&driver->arena, input->path, ".o");
    const char *path = options->dependencies.path;
    if (!path && is_only_goal)
        path = options->output ? options->output : "-";
    FILE *stream = open_output(driver, path ? path : with_suffix(&driver->arena, object, ".d"));
    if (!stream)
        return false;
    print_targets(driver, stream, object, units);
    StringList prerequisites = find_prerequisites(driver, module_files);
    for (int i = 0; i < prerequisites.count; i++)
        fprintf(stream, " %s", prerequisites.items[i]);
    fputc('\n', stream);
    for (int i = 1; options->dependencies.phony_targets && i < prerequisites.count; i++)
        fprintf(stream, "%s:\n", prerequisites.items[i]);
    return close_output(driver, stream);
}
