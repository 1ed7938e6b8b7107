/* Fuzzes the reader of gfortran's module files, which also takes them unpacked. One program asks for every name in the
 * input, and others use one of them in each way that might give code. */
#include "support/checksum.h"
#include "support/text.h"
#include "tests/fuzz/harness.h"

#include <string.h>
#include <unistd.h>

enum { LONGEST_NAME = 63, MOST_NAMES = 100 };

static StringList quoted_names(Arena *arena, const char *text)
{
    StringList names = {0};
    for (const char *quote = strchr(text, '\''); quote; quote = strchr(quote + 1, '\'')) {
        size_t length = strspn(quote + 1, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (quote[1] >= 'a' && length > 0 && length <= LONGEST_NAME && quote[length + 1] == '\'')
            VECTOR_PUSH(arena, &names, arena_string(arena, quote + 1, length));
    }
    return names;
}

static void compile_user(const char *text)
{
    Trial trial;
    trial_begin(&trial);
    FrontendOptions options = {.code_options = ""};
    VECTOR_PUSH(&trial.arena, &options.module_path, NULL);
    trial_compile(&trial, &options, trial_add_file(&trial, "user.f90", text, strlen(text)));
    trial_end(&trial);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const USES[] = {"type(used) :: v, w\nv = w", "print *, used", "call used(x)", "print *, used(x)",
                                       "print *, used(['a'], 'b')", "procedure(used), pointer :: p\np => used"};
    Trial trial;
    trial_begin(&trial);
    Arena *arena = &trial.arena;
    trial_require(&trial, trial_save("library.mod", bytes, size), "cannot write the module file");
    StringList names = quoted_names(arena, arena_string(arena, (const char *)bytes, size));
    Text all = {.arena = arena};
    for (int i = names.count - 1; i >= 0 && i >= names.count - MOST_NAMES; i--) /* the table of names comes last */
        text_add(&all, "use library, only: %s\n", names.items[i]);
    text_add(&all, "use library, only: operator(+), assignment(=)\nend\n");
    compile_user(all.bytes);
    uint64_t choice = checksum_of((const char *)bytes, size);
    for (int i = 0; names.count > 0 && i < COUNT_OF(USES); i++)
        compile_user(arena_format(arena, "use library, only: used => %s\nreal :: x(2) = 1\n%s\nend\n",
                                  names.items[choice % (uint64_t)names.count], USES[i]));
    unlink("library.mod");
    trial_end(&trial);
    return 0;
}
