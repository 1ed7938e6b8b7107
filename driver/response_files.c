#include "driver/response_files.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { MOST_FILES = 1000 };

typedef struct {
    Arena *arena;
    Diagnostics *diags;
    VECTOR(char *) words;
    int file_count;
} Expansion;

/* Unquotes the word at `*text` into `copy`, moves past it, and returns the end of the copy. */
static char *take_word(const char **text, char *copy)
{
    const char *next = *text;
    for (char quote = 0; *next && (quote || !isspace((unsigned char)*next)); next++) {
        if (*next == '\\' && next[1])
            *copy++ = *++next;
        else if (quote ? *next == quote : *next == '\'' || *next == '"')
            quote = (char)(quote ? 0 : *next);
        else
            *copy++ = *next;
    }
    *text = next;
    return copy;
}

static void add_word(Expansion *e, char *word)
{
    if (*word != '@') {
        VECTOR_PUSH(e->arena, &e->words, word);
        return;
    }
    if (++e->file_count > MOST_FILES) {
        if (!e->diags->error_count)
            diag_error(e->diags, (SourceRange){0}, "over %d files of options are read; does '%s' name itself?",
                       MOST_FILES, word + 1);
        return;
    }
    const SourceFile *file = source_read(&(SourceManager){.arena = e->arena}, word + 1);
    if (!file) {
        diag_error(e->diags, (SourceRange){0}, "cannot read '%s': %s", word + 1, strerror(errno));
        return;
    }
    char *copy = arena_alloc(e->arena, file->size + 1);
    for (const char *text = file->text; *(text += strspn(text, " \t\n\v\f\r"));) {
        char *start = copy;
        copy = take_word(&text, copy) + 1;
        add_word(e, start);
    }
}

char **expand_response_files(Arena *arena, Diagnostics *diags, char **words)
{
    Expansion e = {.arena = arena, .diags = diags};
    for (; *words && strcmp(*words, "--") != 0; words++)
        add_word(&e, *words);
    do
        VECTOR_PUSH(arena, &e.words, *words);
    while (*words++);
    return e.words.items;
}
