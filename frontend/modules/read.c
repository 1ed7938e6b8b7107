/* Finds and reads module files. A source file names a module; a module file names one version of it. */
#include "frontend/modules/module_file.h"
#include "support/checksum.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *folder_of(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? arena_string(arena, path, (size_t)(slash - path) + (slash == path)) : ".";
}

const char *module_path_in(Arena *arena, const char *folder, const char *module)
{
    bool is_here = !folder || !strcmp(folder, ".");
    return arena_format(arena, "%s%s%s.%s", is_here ? "" : folder, is_here ? "" : "/", module,
                        strchr(module, '@') ? "smod" : "mod");
}

static void report(const Sema *sema, const ModuleFile *file, const char *name, const char *fault)
{
    diag_error(sema->diags, file->wanted_at, "'%s' %s; compile module '%s' again with this compiler", file->path, fault,
               name);
}

/* NULL if there is no such file. */
static ModuleFile *read_header(Sema *sema, const char *folder, SyntaxName name, const char **fault)
{
    const char *path = module_path_in(sema->arena, folder, name.text);
    FILE *stream = fopen(path, "rb");
    if (!stream && (errno == ENOENT || errno == ENOTDIR))
        return NULL;
    ModuleFile *file = ARENA_NEW(sema->arena, ModuleFile);
    *file = (ModuleFile){.path = path, .wanted_at = name.range};
    if (!stream) {
        *fault = arena_format(sema->arena, "cannot be read (%s)", strerror(errno));
    } else if (is_gfortran_file(stream)) {
        file->name = name.text;
        *fault = read_gfortran_file(sema->arena, file);
    } else {
        *fault = parse_header(sema->arena, stream, file);
    }
    if (!*fault && strcmp(file->name, name.text) != 0)
        *fault = "holds another module";
    if (stream)
        fclose(stream);
    return file;
}

static Scope *open_used(Sema *sema, const ModuleFile *user, const UsedModule *use);

static Scope *open_file(Sema *sema, ModuleFile *file)
{
    Library *library = library_of(sema);
    const char *key = version_key(sema->arena, file->name, file->version);
    Scope *module = string_map_get(&library->versions, key);
    if (module)
        return module;
    module = module_new(sema, file->name, &file->options, true);
    module->state->file = file;
    if (file->gfortran)
        attach_gfortran_file(module);
    module->state->is_private_by_default = file->is_private_by_default;
    module->state->is_checked_whole = file->is_checked_whole;
    string_map_put(sema->arena, &library->versions, key, module);
    VECTOR_PUSH(sema->arena, &library->paths, file->path);
    Sema inner = sema_for_scope(sema, module);
    for (int i = 0; i < file->uses.count; i++)
        if (file->uses.items[i].is_passed_on)
            use_whole_module(&inner, file->uses.items[i].name, open_used(sema, file, &file->uses.items[i]));
    publish_names(&inner, &file->names);
    return module;
}

/* First beside its user and where it was when that was compiled, and then on the search path. */
static Scope *open_used(Sema *sema, const ModuleFile *user, const UsedModule *use)
{
    if (!use->version)
        return find_intrinsic_module(sema, use->name);
    Scope *module = string_map_get(&library_of(sema)->versions, version_key(sema->arena, use->name, use->version));
    if (module)
        return module;
    const StringList *path = &sema->file->options->module_path;
    const char *beside = folder_of(sema->arena, user->path), *rival_fault = NULL;
    const char *first[] = {beside, arena_format(sema->arena, "%s%s", beside, use->folder + (*use->folder == '.'))};
    const ModuleFile *rival = NULL;
    for (int i = -COUNT_OF(first); i < path->count; i++) {
        const char *fault = NULL, *folder = i < 0 ? first[i + COUNT_OF(first)] : path->items[i];
        ModuleFile *file = read_header(sema, folder, (SyntaxName){use->name, user->wanted_at}, &fault);
        if (file && !fault && file->version == use->version)
            return open_file(sema, file);
        rival_fault = rival ? rival_fault : fault;
        rival = rival ? rival : file;
    }
    if (!rival)
        diag_error(sema->diags, user->wanted_at,
                   "cannot find module '%s', which '%s' uses: name the folder of %s with -I", use->name, user->path,
                   module_path_in(sema->arena, NULL, use->name));
    else if (rival_fault)
        report(sema, rival, use->name, rival_fault);
    else
        diag_error(sema->diags, user->wanted_at,
                   "'%s' was compiled with another module '%s' than the one in '%s'; compile module '%s' again, or "
                   "name the folder of its own %s with -I",
                   user->path, use->name, rival->path, user->name, module_path_in(sema->arena, NULL, use->name));
    return NULL;
}

static Scope *open_for_module(Sema *sema, const Scope *user, const char *name)
{
    const ModuleFile *file = user->state->file;
    for (int i = 0; i < file->uses.count; i++)
        if (!strcmp(file->uses.items[i].name, name))
            return open_used(sema, file, &file->uses.items[i]);
    report(sema, file, file->name, "is damaged");
    return NULL;
}

static Scope *open_by_name(Sema *sema, SyntaxName name, bool *exists)
{
    const StringList *path = &sema->file->options->module_path;
    const char *fault = NULL;
    ModuleFile *file = NULL;
    for (int i = 0; i < path->count && !file; i++)
        file = read_header(sema, path->items[i], name, &fault);
    *exists = file != NULL;
    if (fault)
        report(sema, file, name.text, fault);
    return file && !fault ? open_file(sema, file) : NULL;
}

/* ---- Sections */

/* NULL unless the file still holds them. */
static const char *read_bytes(Arena *arena, const ModuleFile *file, Section section)
{
    FILE *stream = fopen(file->path, "rb");
    if (!stream)
        return NULL;
    struct stat status;
    bool fits = fstat(fileno(stream), &status) == 0 && section.size <= (size_t)status.st_size;
    char *bytes = fits ? arena_alloc(arena, section.size + 1) : NULL;
    off_t start = (off_t)(file->header_size + section.offset);
    bool is_read = fits && pread(fileno(stream), bytes, section.size, start) == (ssize_t)section.size;
    fclose(stream);
    return is_read && checksum_of(bytes, section.size) == section.checksum ? bytes : NULL;
}

/* Shows a file of the working directory as its own compilation would. */
static void shorten_paths(Arena *arena, SourceFile *source)
{
    char here[BUFSIZ];
    const char *prefix = source->markers.count && getcwd(here, sizeof here) ? arena_format(arena, "%s/", here) : "";
    for (int i = 0; i < source->markers.count; i++)
        if (!strncmp(source->markers.items[i].path, prefix, strlen(prefix)))
            source->markers.items[i].path += strlen(prefix);
}

static bool is_unit_named(const SyntaxStmt *unit, const char *name)
{
    const char *own = unit->kind == SYNTAX_MODULE ? unit->unit.identifier : unit->unit.name.text;
    return own && !strcmp(own, name);
}

static const SyntaxStmt *read_unit(Sema *sema, const ModuleFile *file, Section section, const char *name)
{
    const char *text = read_bytes(sema->arena, file, section);
    if (text) {
        SourceFile *source = source_add(sema->diags->sources, file->path, text, section.size);
        source->is_generated = true;
        int earlier_errors = sema->diags->error_count;
        SyntaxBlock units =
            parse_one_of_many(sema->arena, sema->diags, &file->options, source, &library_of(sema)->keywords);
        shorten_paths(sema->arena, source);
        if (sema->diags->error_count == earlier_errors && units.count == 1 && is_unit_named(units.items[0], name))
            return units.items[0];
    }
    report(sema, file, file->name, "is damaged");
    return NULL;
}

static const SyntaxStmt *read_interface(Sema *sema, const Scope *module)
{
    return read_unit(sema, module->state->file, module->state->file->interface, module->name);
}

/* Inlined, a body would be compiled with its user's options. So it is taken only if those are its own. */
static const SyntaxStmt *read_body(Sema *sema, Procedure *procedure)
{
    const ModuleFile *file = procedure->scope->host->state->file;
    if (!file || !file->options.code_options ||
        strcmp(file->options.code_options, sema->file->options->code_options) != 0)
        return NULL;
    for (const OfferedBody *body = file->bodies.items; body < file->bodies.items + file->bodies.count; body++) {
        if (strcmp(body->name, procedure->name) != 0)
            continue;
        procedure->stamp = body_stamp(sema->arena, procedure, body->version);
        return read_unit(sema, file, body->text, body->name);
    }
    return NULL;
}

ModuleLibrary *module_library_new(Arena *arena)
{
    Library *library = ARENA_NEW(arena, Library);
    library->actions = (ModuleLibrary){open_by_name, open_for_module, read_interface, read_body, write_module};
    return &library->actions;
}

StringList module_library_paths(const ModuleLibrary *library)
{
    return ((const Library *)library)->paths;
}
