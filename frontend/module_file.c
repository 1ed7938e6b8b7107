/* Writes and reads module files. */
#include "frontend/module_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1 };

/* The first line is a comment, so that the whole file parses: this, the version, then the recorded options. */
static const char SIGNATURE[] = "! situ module file, version ";

/* The options that change what a module's statements mean. */
static const struct {
    const char *flag;
    size_t offset;
} RECORDED_OPTIONS[] = {
    {" -fdefault-real-8", offsetof(FrontendOptions, default_real_8)},
    {" -fdefault-double-8", offsetof(FrontendOptions, default_double_8)},
    {" -fdefault-integer-8", offsetof(FrontendOptions, default_integer_8)},
    {" -fimplicit-none", offsetof(FrontendOptions, implicit_none)},
    {" -fallow-argument-mismatch", offsetof(FrontendOptions, allow_argument_mismatch)},
    {" -fbackslash", offsetof(FrontendOptions, backslash_escapes)},
};

static bool *recorded_option(FrontendOptions *options, int index)
{
    return (bool *)((char *)options + RECORDED_OPTIONS[index].offset);
}

static const char *path_in(Arena *arena, const char *directory, const char *module)
{
    return directory ? arena_format(arena, "%s/%s.mod", directory, module) : arena_format(arena, "%s.mod", module);
}

const char *module_file_path(Arena *arena, const FrontendOptions *options, const char *module)
{
    return path_in(arena, options->module_directory, module);
}

static const char *module_text(Arena *arena, FrontendOptions options, const SyntaxStmt *module)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    fprintf(stream, "%s%d", SIGNATURE, FORMAT_VERSION);
    for (int i = 0; i < COUNT_OF(RECORDED_OPTIONS); i++)
        if (*recorded_option(&options, i))
            fputs(RECORDED_OPTIONS[i].flag, stream);
    for (int i = 0; i < module->unit.statement_texts.count; i++)
        fprintf(stream, "\n%s", module->unit.statement_texts.items[i]);
    fputc('\n', stream);
    fclose(stream);
    const char *text = arena_string(arena, bytes, size);
    free(bytes);
    return text;
}

static bool file_holds(Arena *arena, const char *path, const char *text)
{
    SourceManager sources = {.arena = arena};
    const SourceFile *file = source_read(&sources, path);
    return file && !strcmp(file->text, text);
}

/* By renaming, so that a compiler that runs beside this one never reads half a file. Sets errno on failure. */
static bool replace_file(const char *path, const char *draft, const char *text)
{
    FILE *stream = fopen(draft, "w");
    if (!stream)
        return false;
    bool was_written = fputs(text, stream) != EOF;
    if (fclose(stream) == 0 && was_written && rename(draft, path) == 0)
        return true;
    int failure = errno;
    unlink(draft);
    errno = failure;
    return false;
}

void module_file_write(Arena *arena, Diagnostics *diags, const FrontendOptions *options, const SyntaxStmt *module)
{
    const char *path = module_file_path(arena, options, module->unit.name.text);
    const char *text = module_text(arena, *options, module);
    if (file_holds(arena, path, text))
        return;
    const char *draft = arena_format(arena, "%s.%d", path, (int)getpid());
    if (options->draft)
        *options->draft = draft;
    if (!replace_file(path, draft, text))
        diag_error(diags, module->unit.name.range, "cannot write '%s': %s", path, strerror(errno));
    if (options->draft)
        *options->draft = NULL;
}

static const char *find_module_file(Arena *arena, const FrontendOptions *options, const char *module)
{
    for (int i = 0; i < options->module_path.count; i++) {
        const char *path = path_in(arena, options->module_path.items[i], module);
        if (access(path, F_OK) == 0)
            return path;
    }
    return NULL;
}

/* NULL if the first line says that this version of situ wrote the file. */
static const char *why_foreign(const char *text)
{
    if (!strncmp(text, "\x1f\x8b", 2) || !strncmp(text, "GFORTRAN", strlen("GFORTRAN")))
        return "was written by gfortran";
    if (strlen(text) <= strlen(SIGNATURE) && !strncmp(text, SIGNATURE, strlen(text)))
        return "is damaged";
    if (strncmp(text, SIGNATURE, strlen(SIGNATURE)) != 0)
        return "was written by another compiler";
    long version = strtol(text + strlen(SIGNATURE), NULL, 10);
    if (version != FORMAT_VERSION)
        return version > FORMAT_VERSION ? "was written by a newer version of situ"
                                        : "was written by an older version of situ";
    return NULL;
}

static SyntaxStmt *parse_module(Arena *arena, Diagnostics *diags, FrontendOptions *options, SourceFile *file,
                                SyntaxName name)
{
    const char *first_line = arena_string(arena, file->text, strcspn(file->text, "\n"));
    for (int i = 0; i < COUNT_OF(RECORDED_OPTIONS); i++)
        *recorded_option(options, i) = strstr(first_line, RECORDED_OPTIONS[i].flag) != NULL;
    options->fixed_form = false;
    int errors_before = diags->error_count;
    SyntaxBlock units = parse_file(arena, diags, options, file);
    if (diags->error_count == errors_before && units.count == 1 && units.items[0]->kind == SYNTAX_MODULE &&
        !strcmp(units.items[0]->unit.name.text, name.text))
        return units.items[0];
    diag_error(diags, name.range, "'%s' is damaged; compile module '%s' again", file->path, name.text);
    return NULL;
}

ModuleFile module_file_read(Arena *arena, Diagnostics *diags, const FrontendOptions *options, SyntaxName name)
{
    const char *path = find_module_file(arena, options, name.text);
    ModuleFile result = {.path = path, .options = *options};
    if (!path)
        return result;
    SourceFile *file = source_read(diags->sources, path);
    if (!file)
        diag_error(diags, name.range, "cannot read '%s': %s", path, strerror(errno));
    else if (why_foreign(file->text))
        diag_error(diags, name.range, "'%s' %s; compile module '%s' again with this compiler", path,
                   why_foreign(file->text), name.text);
    else
        result.module = parse_module(arena, diags, &result.options, file, name);
    return result;
}
