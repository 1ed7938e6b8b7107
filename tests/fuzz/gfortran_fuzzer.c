/* Fuzzes the reader of gfortran's module files, which also takes them unpacked. One program asks for every name in the
 * input, and others use one of them in each way that might give code. */
#include "support/checksum.h"
#include "support/text.h"
#include "tests/fuzz/harness.h"

#include <ctype.h>
#include <stdlib.h>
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

typedef struct {
    size_t start, size;
} Word;

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_' || byte == '-';
}

/* The next word or number from a place. It is empty at the end. */
static Word word_from(const uint8_t *bytes, size_t size, size_t place)
{
    while (place < size && (!is_in_word(bytes[place]) || (place > 0 && is_in_word(bytes[place - 1]))))
        place++;
    Word word = {place, 0};
    while (place + word.size < size && is_in_word(bytes[place + word.size]))
        word.size++;
    return word;
}

static size_t replace_word(uint8_t *bytes, size_t size, size_t most, unsigned *seed)
{
    Word old = word_from(bytes, size, (size_t)rand_r(seed) % size),
         new = word_from(bytes, size, (size_t)rand_r(seed) % size);
    uint8_t text[LONGEST_NAME];
    if (!old.size || !new.size || new.size > sizeof text || size - old.size + new.size > most ||
        !isdigit(bytes[old.start]) != !isdigit(bytes[new.start]))
        return size;
    memcpy(text, bytes + new.start, new.size);
    memmove(bytes + old.start + new.size, bytes + old.start + old.size, size - old.start - old.size);
    memcpy(bytes + old.start, text, new.size);
    return size - old.size + new.size;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);

/* A changed byte seldom gets past the parser, so most mutations put one of the input's words in the place of another.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed)
{
    enum { WORD_MUTATIONS_PER_OTHER = 8, BYTES_PER_REPLACEMENT = 400 };
    if (size == 0 || seed % WORD_MUTATIONS_PER_OTHER == 0)
        return LLVMFuzzerMutate(bytes, size, most);
    for (size_t count = 1 + (size_t)rand_r(&seed) % (1 + size / BYTES_PER_REPLACEMENT); count > 0; count--)
        size = replace_word(bytes, size, most, &seed);
    return size;
}
// NOLINTEND(readability-identifier-naming)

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
    static const char *const USES[] = {"type(used) :: v, w\nv = w",
                                       "print *, used",
                                       "call used(x)",
                                       "print *, used(x)",
                                       "print *, used(['a'], 'b')",
                                       "procedure(used), pointer :: p\np => used"};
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
