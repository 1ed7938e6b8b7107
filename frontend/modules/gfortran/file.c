/* Opens a gfortran module file, of version 15 or 16, and finds what each of its names stands for. */
#include "frontend/modules/gfortran/gfortran.h"
#include "support/checksum.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { OLDEST_VERSION = 15, NEWEST_VERSION = 16, MOST_MEBIBYTES = 64, MEBIBYTE = 1 << 20 };

enum {
    SECTION_OPERATORS,
    SECTION_DEFINED_OPERATORS,
    SECTION_GENERICS,
    SECTION_COMMONS,
    SECTION_EQUIVALENCES,
    SECTION_REDUCTIONS,
    SECTION_SYMBOLS,
    SECTION_NAMES,
    SECTION_COUNT
};

/* The lists of SECTION_OPERATORS. Unary and binary signs are apart, as are `==` and `.eq.`. */
static const char *const OPERATORS[] = {"+",    "-",     "+",      "-",  "*",  "/",  "**",   "//", ".and.",
                                        ".or.", ".eqv.", ".neqv.", "==", "/=", ">",  ">=",   "<",  "<=",
                                        "==",   "/=",    ">",      ">=", "<",  "<=", ".not."};

static const char DAMAGED[] = "is damaged";

/* All that one name stands for. */
typedef struct {
    VECTOR(Entry *) specifics;
    Entry *entity;
    const char *ieee_name; /* of the generic of the IEEE modules that it is, or extends */
    bool is_ambiguous;
} Meaning;

/* ---- The text */

/* It is compressed, unless it is very old or someone has unpacked it. */
bool is_gfortran_file(FILE *stream)
{
    enum { GZIP_FIRST_BYTE = 0x1f };
    int first = ungetc(getc(stream), stream);
    return first == GZIP_FIRST_BYTE || first == 'G';
}

static const char *inflate_file(const char *path, Text *text)
{
    gzFile stream = gzopen(path, "rb");
    if (!stream)
        return "cannot be read";
    char block[BUFSIZ];
    int count = 0;
    while (text->size <= (size_t)MOST_MEBIBYTES * MEBIBYTE && (count = gzread(stream, block, sizeof block)) > 0)
        text_add_bytes(text, block, (size_t)count);
    bool is_whole = gzclose(stream) == Z_OK && count == 0;
    if (text->size > (size_t)MOST_MEBIBYTES * MEBIBYTE)
        return arena_format(text->arena, "holds more than %d MiB of text", MOST_MEBIBYTES);
    return is_whole ? NULL : DAMAGED;
}

static const char *check_first_line(Arena *arena, const char *text)
{
    static const char OPENING[] = "GFORTRAN module version '";
    if (strncmp(text, OPENING, strlen(OPENING)) != 0 || !strchr(text, '\n'))
        return DAMAGED;
    long version = strtol(text + strlen(OPENING), NULL, 10);
    if (version >= OLDEST_VERSION && version <= NEWEST_VERSION)
        return NULL;
    return arena_format(arena, "is a gfortran module file of version %ld, and only versions %d and %d can be read",
                        version, OLDEST_VERSION, NEWEST_VERSION);
}

/* ---- The tables */

/* Items that do not apply are left out, so the others move up. */
static Entry read_entry(const Item *head)
{
    const Item *body = &head[5];
    int next = 0;
    Entry entry = {.name = &head[1], .module = &head[2], .label = &head[3], .attributes = item_at(body, next++)};
    entry.components = item_at(body, next++);
    next += item_count(entry.components) > 0; /* their default access */
    entry.type = item_at(body, next++);
    next++; /* the scope of its dummies */
    entry.next_in_common = item_number(item_at(body, next++));
    entry.dummies = item_at(body, next++);
    entry.value = item_at(body, entry_is(&entry, "PARAMETER") ? next++ : -1);
    entry.shape = item_at(body, next++);
    entry.result = item_number(item_at(body, next++));
    entry.bindings = item_at(body, next);
    return entry;
}

/* Components take numbers too, and each takes more room in the file than SHORTEST_ENTRY. */
static bool index_symbols(Arena *arena, GfortranModule *module, size_t text_size)
{
    enum { ITEMS_PER_ENTRY = 6, SHORTEST_ENTRY = 16, SPARE_NUMBERS = 1000 };
    const Item *table = item_at(&module->sections, SECTION_SYMBOLS);
    int64_t largest = 0;
    for (int i = 0; i < item_count(table); i += ITEMS_PER_ENTRY) {
        int64_t number = item_number(item_at(table, i));
        if (number < 1 || item_at(table, i + ITEMS_PER_ENTRY - 1)->kind != ITEM_LIST)
            return false;
        largest = number > largest ? number : largest;
    }
    if (largest > (int64_t)text_size / SHORTEST_ENTRY + SPARE_NUMBERS)
        return false;
    module->entry_count = (int)largest + 1;
    module->entries = ARENA_ARRAY(arena, Entry, module->entry_count);
    for (int i = 0; i < item_count(table); i += ITEMS_PER_ENTRY)
        module->entries[item_number(item_at(table, i))] = read_entry(item_at(table, i));
    return true;
}

static Meaning *meaning_of(Arena *arena, ModuleFile *file, const char *name)
{
    Meaning *meaning = string_map_get(&file->gfortran->meanings, name);
    if (!meaning) {
        meaning = ARENA_NEW(arena, Meaning);
        string_map_put(arena, &file->gfortran->meanings, name, meaning);
        VECTOR_PUSH(arena, &file->names, name);
    }
    return meaning;
}

/* gfortran's IEEE modules are made of specifics such as `_gfortran_ieee_rem_4_8`, where situ has intrinsics. Those of
 * their operators have no such prefix. NULL for any other procedure. */
static const char *ieee_generic_of(Arena *arena, const Entry *specific, const char *generic)
{
    static const char prefix[] = "_gfortran_";
    const char *home = item_text(arena, specific->module), *name = item_text(arena, specific->name);
    if (strcmp(home, "ieee_arithmetic") != 0 && strcmp(home, "ieee_exceptions") != 0)
        return NULL;
    if (strncmp(name, prefix, strlen(prefix)) != 0)
        return generic;
    name += strlen(prefix);
    const char *suffix = strpbrk(name, "0123456789") ?: strstr(name, "noarg");
    return suffix && suffix > name ? arena_string(arena, name, (size_t)(suffix - name) - 1) : name;
}

/* Every type has a generic of its name, which lists it. */
static bool index_specifics(Arena *arena, ModuleFile *file, const char *name, const Item *list, int first)
{
    for (int i = first; i < item_count(list); i++) {
        Entry *entry = entry_numbered(file->gfortran, item_number(item_at(list, i)));
        if (!entry)
            return false;
        Meaning *meaning = meaning_of(arena, file, name);
        if (entry_is(entry, "DERIVED"))
            meaning->entity = entry;
        else if (ieee_generic_of(arena, entry, name))
            meaning->ieee_name = ieee_generic_of(arena, entry, name);
        else
            VECTOR_PUSH(arena, &meaning->specifics, entry);
    }
    return true;
}

static bool index_generics(Arena *arena, ModuleFile *file)
{
    enum { FIRST_SPECIFIC = 2 };
    const Item *sections = &file->gfortran->sections, *operators = item_at(sections, SECTION_OPERATORS);
    bool is_sound = index_specifics(arena, file, "assignment(=)", item_at(operators, COUNT_OF(OPERATORS)), 0);
    for (int i = 0; i < COUNT_OF(OPERATORS); i++)
        is_sound &=
            index_specifics(arena, file, arena_format(arena, "operator(%s)", OPERATORS[i]), item_at(operators, i), 0);
    for (int section = SECTION_DEFINED_OPERATORS; section <= SECTION_GENERICS; section++) {
        for (int i = 0; i < item_count(item_at(sections, section)); i++) {
            const Item *generic = item_at(item_at(sections, section), i);
            const char *name = item_text(arena, item_at(generic, 0));
            name = section == SECTION_GENERICS ? name : arena_format(arena, "operator(.%s.)", name);
            is_sound &= index_specifics(arena, file, name, generic, FIRST_SPECIFIC);
        }
    }
    return is_sound;
}

/* The table also names modules, and generics that have no procedure of their name. */
static bool is_entity(const Entry *entry)
{
    bool is_only_generic = item_has(entry->attributes, "GENERIC") &&
                           item_is(item_at(entry->attributes, ATTRIBUTE_PROCEDURE), "UNKNOWN-PROC");
    return !entry_is(entry, "MODULE") && !(is_only_generic && !item_has(entry->attributes, "EXTERNAL"));
}

static bool index_names(Arena *arena, ModuleFile *file)
{
    enum { NAME, IS_AMBIGUOUS, NUMBER, ITEMS_PER_NAME };
    const Item *table = item_at(&file->gfortran->sections, SECTION_NAMES);
    for (int i = 0; i < item_count(table); i += ITEMS_PER_NAME) {
        const char *name = item_text(arena, item_at(table, i + NAME));
        Entry *entry = entry_numbered(file->gfortran, item_number(item_at(table, i + NUMBER)));
        if (!entry)
            return false;
        if (!isalpha((unsigned char)*name) || !is_entity(entry))
            continue;
        Meaning *meaning =
            meaning_of(arena, file, arena_format(arena, "%c%s", tolower((unsigned char)*name), name + 1));
        meaning->is_ambiguous |=
            item_number(item_at(table, i + IS_AMBIGUOUS)) && !item_has(entry->attributes, "GENERIC");
        if (!meaning->entity || entry_is(entry, "DERIVED"))
            meaning->entity = entry;
    }
    return true;
}

const char *read_gfortran_file(Arena *arena, ModuleFile *file)
{
    Text text = {.arena = arena};
    const char *fault = inflate_file(file->path, &text);
    fault = fault ? fault : check_first_line(arena, text_string(&text));
    if (fault)
        return fault;
    const char *rest = strchr(text.bytes, '\n');
    size_t size = text.size - (size_t)(rest - text.bytes);
    GfortranModule *module = file->gfortran = ARENA_NEW(arena, GfortranModule);
    file->version = file->content = checksum_of(rest, size);
    bool is_sound = parse_items(arena, rest, size, &module->sections) && module->sections.count == SECTION_COUNT &&
                    index_symbols(arena, module, size) && index_generics(arena, file) && index_names(arena, file);
    module->commons = item_at(&module->sections, SECTION_COMMONS);
    module->equivalences = item_at(&module->sections, SECTION_EQUIVALENCES);
    return is_sound ? NULL : DAMAGED;
}

/* ---- Names */

/* One that is refused may take arguments more loosely than it should, so it is tried last. */
static void add_imported_specifics(const Import *import, const Meaning *meaning, Symbol *generic)
{
    SymbolList specifics = {0};
    for (int are_refused = 0; are_refused <= 1; are_refused++) {
        for (int i = 0; i < meaning->specifics.count; i++) {
            Symbol *specific = import_entry(import, meaning->specifics.items[i]);
            if (specific->kind != SYMBOL_PROCEDURE)
                refuse_symbol(&(Import){.sema = import->sema, .refusal = MALFORMED}, generic,
                              import->module->scope->name);
            else if ((specific->procedure->refusal != NULL) == are_refused)
                VECTOR_PUSH(import->sema->arena, &specifics, specific);
        }
    }
    add_specifics(import->sema, generic, &specifics);
}

static Symbol *build_meaning(Import *import, const Meaning *meaning, const char *name)
{
    Symbol *entity = meaning->entity ? import_entry(import, meaning->entity) : NULL;
    if (meaning->ieee_name)
        entity = find_symbol(import->sema, find_intrinsic_module(import->sema, "ieee_arithmetic"), meaning->ieee_name);
    if (!meaning->specifics.count && !meaning->is_ambiguous)
        return entity;
    Symbol *generic = new_imported_symbol(import, SYMBOL_GENERIC, &(Item){ITEM_WORD, (int)strlen(name), .text = name});
    generic->hidden = entity && entity->kind == SYMBOL_GENERIC ? NULL : entity;
    add_imported_specifics(import, meaning, generic);
    if (meaning->is_ambiguous) {
        import->refusal = "two meanings";
        refuse_symbol(import, generic, import->module->scope->name);
    }
    return generic;
}

static Symbol *build_named_symbol(Sema *sema, Scope *scope, const char *name)
{
    const ModuleFile *file = scope->state->file;
    const Meaning *meaning = string_map_get(&file->gfortran->meanings, name);
    Symbol *symbol = string_map_get(&scope->names, name);
    if (symbol || !meaning)
        return symbol;
    Sema inside = sema_for_scope(sema, scope);
    symbol =
        build_meaning(&(Import){.sema = &inside, .module = file->gfortran, .range = file->wanted_at}, meaning, name);
    string_map_put(sema->arena, &scope->names, name, symbol);
    return symbol;
}

void attach_gfortran_file(Scope *module)
{
    module->state->file->gfortran->scope = module;
    module->state->build_symbol = build_named_symbol;
}
