#include "tests/fuzz/harness.h"

#include "frontend/irgen/stmt/generate.h"
#include "frontend/modules/library.h"
#include "ir/verify.h"

#include <stdlib.h>

void trial_begin(Trial *trial)
{
    *trial = (Trial){.sources = {.arena = &trial->arena}, .diags = {.sources = &trial->sources}};
    trial->diags.stream = open_memstream(&trial->messages, &trial->messages_size);
}

void trial_end(Trial *trial)
{
    fclose(trial->diags.stream);
    free(trial->messages);
    arena_release(&trial->arena);
}

SourceFile *trial_add_file(Trial *trial, const char *path, const void *bytes, size_t size)
{
    return source_add(&trial->sources, path, arena_string(&trial->arena, bytes, size), size);
}

bool trial_save(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *stream = fopen(path, "wb");
    if (!stream)
        return false;
    bool was_written = fwrite(bytes, 1, size, stream) == size;
    return fclose(stream) == 0 && was_written;
}

void trial_require(Trial *trial, bool condition, const char *fault)
{
    if (condition)
        return;
    fflush(trial->diags.stream);
    fprintf(stderr, "%sfault: %s\n", trial->messages, fault);
    abort();
}

void trial_compile(Trial *trial, const FrontendOptions *options, SourceFile *file)
{
    Diagnostics *diags = &trial->diags;
    SyntaxBlock units = parse_file(&trial->arena, diags, options, file);
    if (diags->error_count)
        return;
    CheckedFile checked = check_file(&trial->arena, diags, options, module_library_new(&trial->arena), &units);
    if (diags->error_count)
        return;
    const IrModule *module = generate_ir(&trial->arena, diags->sources, options, &checked, file->path);
    trial_require(trial, ir_verify(module, diags), "an accepted program gave invalid IR");
}
