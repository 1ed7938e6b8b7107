/* Writes the file of a module that has been checked. */
#include "frontend/modules/module_file.h"
#include "support/checksum.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In bytes, without comments and indentation. Nothing longer would be inlined. */
enum { LONGEST_OFFERED_BODY = 8000 };

typedef struct {
    Arena *arena;
    ModuleFile *file;
    Text sections;
    StringMap is_listed; /* the names in `file->uses` */
} Writer;

const char *module_file_path(Arena *arena, const FrontendOptions *options, const char *module)
{
    return module_path_in(arena, options->module_directory, module);
}

/* Relative, so that a build tree can be moved, and says nothing of where it was. */
static const char *way_between(Arena *arena, const char *from_file, const char *to_file)
{
    char *from = realpath(folder_of(arena, from_file), NULL), *to = realpath(folder_of(arena, to_file), NULL);
    Text way = {.arena = arena};
    text_add(&way, ".");
    if (from && to && !strchr(to, '\n')) {
        const char *start = arena_format(arena, "%s/", from), *end = arena_format(arena, "%s/", to);
        size_t shared = 0;
        for (size_t i = 0; start[i] && start[i] == end[i]; i++)
            shared = start[i] == '/' ? i : shared;
        for (const char *next = start + shared + 1; *next; next++)
            text_add(&way, "%s", *next == '/' ? "/.." : "");
        text_add(&way, "%s", to + shared);
    }
    free(from);
    free(to);
    return way.bytes;
}

static bool is_passed_on(const Scope *module, const Scope *used)
{
    const ModuleUse *use = string_map_get(&module->state->use_of_module, used->name);
    return use && use->is_whole && passes_on_names_of(module, use);
}

static void list_uses(Writer *w, const Scope *module, Scope *const *used, int count)
{
    for (int i = 0; i < count; i++) {
        const ModuleFile *file = used[i]->state->file;
        if (string_map_get(&w->is_listed, used[i]->name))
            continue;
        string_map_put(w->arena, &w->is_listed, used[i]->name, used[i]);
        UsedModule use = {.name = used[i]->name, .is_passed_on = is_passed_on(module, used[i]), .folder = "."};
        if (file) {
            use.version = file->version;
            use.content = file->content;
            use.folder = way_between(w->arena, w->file->path, file->path);
        }
        VECTOR_PUSH(w->arena, &w->file->uses, use);
    }
}

/* Of a text whose meaning depends on `context` and on some modules. */
static uint64_t version_of(Arena *arena, const char *text, const char *context, Scope *const *used, int count)
{
    Text all = {.arena = arena};
    text_add(&all, "%s\n%s", context, text);
    for (int i = 0; i < count; i++)
        if (used[i]->state->file)
            text_add(&all, " %" PRIx64, used[i]->state->file->version);
    return checksum_of(all.bytes, all.size);
}

static Section add_section(Writer *w, const char *text)
{
    Section section = {w->sections.size, strlen(text), checksum_of(text, strlen(text))};
    text_add_bytes(&w->sections, text, section.size);
    return section;
}

/* The linker prints this name when it is missing. */
const char *body_stamp(Arena *arena, const Procedure *procedure, uint64_t version)
{
    return arena_format(arena, "%s%s.has_changed.recompile_the_file_that_refers_to_it.%" PRIx64,
                        procedure->scope->host->state->qualified_name, procedure->name, version);
}

/* An empty procedure is often there to be replaced when the program is linked. */
static bool is_stub(const Procedure *procedure)
{
    return procedure->body.count == 0;
}

/* A body that is not offered has its stamp too, so that its file can be compiled again without optimisation. */
static void offer_body(Writer *w, const Sema *sema, Procedure *procedure)
{
    const char *text = procedure_text(w->arena, procedure, NULL);
    if (strlen(text) > LONGEST_OFFERED_BODY || procedure->has_entries || is_stub(procedure) ||
        procedure->scope->state->separate_interface)
        return;
    const ScopeState *state = procedure->scope->state;
    const char *context = arena_format(w->arena, "%" PRIx64 " %s", w->file->version, sema->options->code_options);
    OfferedBody body = {.name = procedure->name};
    body.version = version_of(w->arena, text, context, state->modules_within.items, state->modules_within.count);
    procedure->stamp = body_stamp(sema->arena, procedure, body.version);
    if (!sema->options->shares_bodies)
        return;
    list_uses(w, procedure->scope->host, state->modules_within.items, state->modules_within.count);
    body.text = add_section(w, procedure_text(w->arena, procedure, sema->diags->sources));
    VECTOR_PUSH(w->arena, &w->file->bodies, body);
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

static void save(Sema *sema, Arena *scratch, const Scope *module, const char *path, const char *text)
{
    const FrontendOptions *options = sema->options;
    if (file_holds(scratch, path, text))
        return;
    const char *draft = arena_format(sema->arena, "%s.%d", path, (int)getpid());
    if (options->draft)
        *options->draft = draft;
    if (!replace_file(path, draft, text))
        diag_error(sema->diags, module->state->unit->unit.name.range, "cannot write '%s': %s", path, strerror(errno));
    if (options->draft)
        *options->draft = NULL;
}

void write_module(Sema *sema, Scope *module)
{
    Arena scratch = {0};
    ScopeState *state = module->state;
    ModuleFile file = {
        .name = module->name,
        .path = module_file_path(sema->arena, sema->options, module->name),
        .is_private_by_default = state->is_private_by_default,
        .is_checked_whole =
            module->symbols.count != state->declared.count || state->common_blocks.count || state->equivalences.count,
        .options = *sema->options,
        .names = state->published,
    };
    Writer w = {.arena = &scratch, .file = &file, .sections = {.arena = &scratch}};
    ModuleList needed = {0};
    const char *interface = interface_text(&scratch, module, &needed);
    file.version =
        version_of(&scratch, interface, language_options(&scratch, file.options), needed.items, needed.count);
    file.interface = add_section(&w, interface);
    list_uses(&w, module, needed.items, needed.count);
    for (int i = 0; i < module->procedures.count; i++)
        offer_body(&w, sema, module->procedures.items[i]);
    const char *text = arena_format(&scratch, "%s%s", print_header(&scratch, &file), w.sections.bytes);

    state->file = ARENA_NEW(sema->arena, ModuleFile);
    *state->file = (ModuleFile){.name = file.name, .path = file.path, .version = file.version, .content = file.content};
    string_map_put(sema->arena, &library_of(sema)->versions, version_key(sema->arena, file.name, file.version), module);
    save(sema, &scratch, module, file.path, text);
    /* Submodules read NAME.mod, which holds the private entities too. Build rules for GNU compilers await this copy. */
    if (state->has_separate_procedures && !module->host)
        save(sema, &scratch, module,
             arena_format(sema->arena, "%.*ssmod", (int)(strlen(file.path) - strlen("mod")), file.path), text);
    arena_release(&scratch);
}
