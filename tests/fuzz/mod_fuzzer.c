/* Fuzzes module files: saves the input in the working directory, and compiles a program that uses it, together with
 * the bodies of its procedures. */
#include "tests/fuzz/harness.h"

#include <string.h>
#include <unistd.h>

enum { LONGEST_NAME = 63 };

/* The file must bear the name that its first statement gives. */
static const char *module_name(Arena *arena, const char *text)
{
    static const char OPENING[] = "\nmodule ";
    const char *statement = strstr(text, OPENING);
    const char *name = statement ? statement + strlen(OPENING) : "";
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return length > 0 && length <= LONGEST_NAME ? arena_string(arena, name, length) : "unnamed";
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Trial trial;
    trial_begin(&trial);
    Arena *arena = &trial.arena;
    const char *name = module_name(arena, arena_string(arena, (const char *)bytes, size));
    const char *path = arena_format(arena, "%s.mod", name);
    trial_require(&trial, trial_save(path, bytes, size), "cannot write the module file");

    FrontendOptions options = {.shares_bodies = true, .code_options = ""};
    VECTOR_PUSH(arena, &options.module_path, NULL);
    const char *user = arena_format(arena, "use %s\nend\n", name);
    trial_compile(&trial, &options, trial_add_file(&trial, "user.f90", user, strlen(user)));
    unlink(path);
    trial_end(&trial);
    return 0;
}
