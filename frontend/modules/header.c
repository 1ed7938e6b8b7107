/* The header of a module file: a line that gives the format, lines of words, and the checksum of all those. */
#include "frontend/modules/module_file.h"
#include "support/checksum.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 2 };

static const char SIGNATURE[] = "! situ module file, version ";
static const char DAMAGED[] = "is damaged";

static const struct {
    const char *flag;
    size_t offset;
} LANGUAGE_OPTIONS[] = {
    {" -fdefault-real-8", offsetof(FrontendOptions, default_real_8)},
    {" -fdefault-double-8", offsetof(FrontendOptions, default_double_8)},
    {" -fdefault-integer-8", offsetof(FrontendOptions, default_integer_8)},
    {" -fimplicit-none", offsetof(FrontendOptions, implicit_none)},
    {" -fallow-argument-mismatch", offsetof(FrontendOptions, allow_argument_mismatch)},
    {" -fopenmp", offsetof(FrontendOptions, openmp)},
    {" -fopenmp-simd", offsetof(FrontendOptions, openmp_simd)},
    {" -fcoarray=single", offsetof(FrontendOptions, coarrays)},
    {" -fbackslash", offsetof(FrontendOptions, backslash_escapes)},
    {" -fdec-operators", offsetof(FrontendOptions, has_dec_operators)},
    {" -fdec-char-conversions", offsetof(FrontendOptions, converts_strings)},
    {" -fdec-format-defaults", offsetof(FrontendOptions, has_default_widths)},
    {" -fno-align-commons", offsetof(FrontendOptions, packs_common)},
    {" -fmodule-private", offsetof(FrontendOptions, modules_are_private)},
    {" -fno-sign-zero", offsetof(FrontendOptions, ignores_sign_of_zero)},
    {" -fno-intrinsics=f2003", offsetof(FrontendOptions, hides_intrinsics[INTRINSICS_OF_2003])},
    {" -fno-intrinsics=f2008", offsetof(FrontendOptions, hides_intrinsics[INTRINSICS_OF_2008])},
    {" -fno-intrinsics=f2018", offsetof(FrontendOptions, hides_intrinsics[INTRINSICS_OF_2018])},
    {" -fno-intrinsics=f2023", offsetof(FrontendOptions, hides_intrinsics[INTRINSICS_OF_2023])},
    {" -fno-intrinsics=gnu", offsetof(FrontendOptions, hides_intrinsics[INTRINSICS_OF_GNU])},
    {" -std=legacy", offsetof(FrontendOptions, is_legacy)},
    {" -fno-range-check", offsetof(FrontendOptions, ignores_ranges)},
    {" -fdefault-real-10", offsetof(FrontendOptions, default_real_10)},
    {" -fdefault-real-16", offsetof(FrontendOptions, default_real_16)},
    {" -finteger-4-integer-8", offsetof(FrontendOptions, integer_4_as_8)},
    {" -freal-4-real-8", offsetof(FrontendOptions, real_4_as_8)},
    {" -freal-4-real-10", offsetof(FrontendOptions, real_4_as_10)},
    {" -freal-4-real-16", offsetof(FrontendOptions, real_4_as_16)},
    {" -freal-8-real-4", offsetof(FrontendOptions, real_8_as_4)},
    {" -freal-8-real-10", offsetof(FrontendOptions, real_8_as_10)},
    {" -freal-8-real-16", offsetof(FrontendOptions, real_8_as_16)},
};

static bool *language_option(FrontendOptions *options, int index)
{
    return (bool *)((char *)options + LANGUAGE_OPTIONS[index].offset);
}

const char *language_options(Arena *arena, FrontendOptions options)
{
    Text text = {.arena = arena};
    for (int i = 0; i < COUNT_OF(LANGUAGE_OPTIONS); i++)
        if (*language_option(&options, i))
            text_add(&text, "%s", LANGUAGE_OPTIONS[i].flag);
    return text_string(&text);
}

/* ---- Printing */

static void print_section(Text *text, Section section)
{
    text_add(text, " %zx %zx %" PRIx64 "\n", section.offset, section.size, section.checksum);
}

const char *print_header(Arena *arena, ModuleFile *file)
{
    Text text = {.arena = arena};
    text_add(&text, "%s%d\nmodule %s %" PRIx64 " %d %d\nlanguage%s\n", SIGNATURE, FORMAT_VERSION, file->name,
             file->version, file->is_private_by_default, file->is_checked_whole,
             language_options(arena, file->options));
    if (file->bodies.count)
        text_add(&text, "code %s\n", file->options.code_options);
    for (int i = 0; i < file->uses.count; i++) {
        const UsedModule *use = &file->uses.items[i];
        text_add(&text, "use %s %" PRIx64 " %" PRIx64 " %d %s\n", use->name, use->version, use->content,
                 use->is_passed_on, use->folder);
    }
    text_add(&text, "names");
    for (int i = 0; i < file->names.count; i++)
        text_add(&text, " %s", file->names.items[i]);
    text_add(&text, "\ninterface");
    print_section(&text, file->interface);
    for (int i = 0; i < file->bodies.count; i++) {
        text_add(&text, "body %s %" PRIx64, file->bodies.items[i].name, file->bodies.items[i].version);
        print_section(&text, file->bodies.items[i].text);
    }
    file->content = checksum_of(text.bytes, text.size);
    text_add(&text, "content %" PRIx64 "\n", file->content);
    return text.bytes;
}

/* ---- Parsing. The checksum vouches for the lines, so a field that is missing simply reads as empty. */

static const char *next_word(char **rest)
{
    return *rest ? strsep(rest, " ") : "";
}

static uint64_t next_number(char **rest)
{
    return strtoull(next_word(rest), NULL, 16);
}

static Section parse_section(char **rest)
{
    Section section = {.offset = next_number(rest)};
    section.size = next_number(rest);
    section.checksum = next_number(rest);
    return section;
}

static UsedModule parse_use(char *rest)
{
    UsedModule use = {.name = next_word(&rest)};
    use.version = next_number(&rest);
    use.content = next_number(&rest);
    use.is_passed_on = next_number(&rest);
    use.folder = rest ? rest : ".";
    return use;
}

static bool has_option(const char *line, const char *flag)
{
    const char *found = strstr(line, flag);
    return found && strchr(" ", found[strlen(flag)]);
}

static void parse_line(Arena *arena, char *rest, ModuleFile *file)
{
    const char *line = rest, *keyword = strncmp(line, "language", strlen("language")) ? next_word(&rest) : "language";
    if (!strcmp(keyword, "module")) {
        file->name = next_word(&rest);
        file->version = next_number(&rest);
        file->is_private_by_default = next_number(&rest);
        file->is_checked_whole = next_number(&rest);
    } else if (!strcmp(keyword, "language")) {
        for (int i = 0; i < COUNT_OF(LANGUAGE_OPTIONS); i++)
            *language_option(&file->options, i) = has_option(line, LANGUAGE_OPTIONS[i].flag);
    } else if (!strcmp(keyword, "code")) {
        file->options.code_options = rest;
    } else if (!strcmp(keyword, "use")) {
        VECTOR_PUSH(arena, &file->uses, parse_use(rest));
    } else if (!strcmp(keyword, "names")) {
        while (rest)
            VECTOR_PUSH(arena, &file->names, next_word(&rest));
    } else if (!strcmp(keyword, "interface")) {
        file->interface = parse_section(&rest);
    } else if (!strcmp(keyword, "body")) {
        OfferedBody body = {.name = next_word(&rest)};
        body.version = next_number(&rest);
        body.text = parse_section(&rest);
        VECTOR_PUSH(arena, &file->bodies, body);
    }
}

/* NULL if the line says that this version of situ wrote the file. */
static const char *why_foreign(const char *line)
{
    if (strlen(line) <= strlen(SIGNATURE) && !strncmp(line, SIGNATURE, strlen(line)))
        return DAMAGED;
    if (strncmp(line, SIGNATURE, strlen(SIGNATURE)) != 0)
        return "was written by another compiler";
    long version = strtol(line + strlen(SIGNATURE), NULL, 10);
    if (version == FORMAT_VERSION)
        return NULL;
    return version > FORMAT_VERSION ? "was written by a newer version of situ"
                                    : "was written by an older version of situ";
}

const char *parse_header(Arena *arena, FILE *stream, ModuleFile *file)
{
    enum { LONGEST_FIRST_LINE = 64 };
    static const char LAST[] = "content ";
    char first[LONGEST_FIRST_LINE] = "";
    const char *fault = why_foreign(fgets(first, sizeof first, stream) ? first : "");
    if (fault)
        return fault;
    Text lines = {.arena = arena};
    text_add_bytes(&lines, first, strlen(first));
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    while ((length = getline(&line, &capacity, stream)) > 0 && strncmp(line, LAST, strlen(LAST)) != 0)
        text_add_bytes(&lines, line, (size_t)length);
    file->content = checksum_of(lines.bytes, lines.size);
    file->header_size = lines.size + (size_t)length;
    bool is_whole = length > 0 && strtoull(line + strlen(LAST), NULL, 16) == file->content;
    free(line);
    for (char *rest = lines.bytes; rest && is_whole;)
        parse_line(arena, strsep(&rest, "\n"), file);
    return file->name ? NULL : DAMAGED;
}
