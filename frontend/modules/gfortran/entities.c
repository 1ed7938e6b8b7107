/* Builds the symbol of an entry. A file repeats all that it takes from other modules, so an entity is known by the
 * module that defines it and its name there, and is built once. */
#include "frontend/modules/gfortran/gfortran.h"
#include "support/integers.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_ENTRY = 100 };

Symbol *new_imported_symbol(const Import *import, SymbolKind kind, const Item *name)
{
    char *text = arena_format(import->sema->arena, "%s", item_text(import->sema->arena, name));
    *text = (char)tolower((unsigned char)*text);
    Symbol *symbol = symbol_new(import->sema, kind, (SyntaxName){text, import->range});
    symbol->declaration->progress = SETTLED;
    return symbol;
}

unsigned import_attributes(const Item *attributes)
{
    static const struct {
        const char *word;
        unsigned bits;
    } WORDS[] = {{"ALLOCATABLE", ATTR_ALLOCATABLE},
                 {"ASYNCHRONOUS", ATTR_ASYNCHRONOUS},
                 {"CONTIGUOUS", ATTR_CONTIGUOUS},
                 {"IN", ATTR_INTENT_IN},
                 {"INOUT", ATTR_INTENT_IN | ATTR_INTENT_OUT},
                 {"OPTIONAL", ATTR_OPTIONAL},
                 {"OUT", ATTR_INTENT_OUT},
                 {"POINTER", ATTR_POINTER},
                 {"PROC_POINTER", ATTR_POINTER},
                 {"PROTECTED", ATTR_PROTECTED},
                 {"TARGET", ATTR_TARGET},
                 {"VALUE", ATTR_VALUE},
                 {"VOLATILE", ATTR_VOLATILE}};
    unsigned bits = 0;
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        bits |= item_has(attributes, WORDS[i].word) ? WORDS[i].bits : 0;
    return bits;
}

const char *module_link_name(const Import *import, const Entry *entry)
{
    Arena *arena = import->sema->arena;
    const char *label = item_text(arena, entry->label);
    return *label ? label
                  : arena_format(arena, "__%s_MOD_%s", item_text(arena, entry->module), item_text(arena, entry->name));
}

/* A procedure keeps its interface, so that a generic can still choose it. */
void refuse_symbol(const Import *import, Symbol *symbol, const char *home)
{
    const char *message = arena_format(import->sema->arena, "'%s' of gfortran's module '%s', which has %s",
                                       symbol->name, home, import->refusal);
    if (symbol->kind == SYMBOL_PROCEDURE) {
        symbol->procedure->refusal = message;
        return;
    }
    *symbol = (Symbol){SYMBOL_VARIABLE,
                       symbol->name,
                       symbol->range,
                       symbol->scope,
                       .type = {.category = TYPE_INVALID},
                       .declaration = symbol->declaration};
    symbol->declaration->refusal = message;
}

/* ---- Variables */

static const char *identity_of(const Import *import, const Entry *entry)
{
    Arena *arena = import->sema->arena;
    return arena_format(arena, "%s %s", item_text(arena, entry->module), item_text(arena, entry->name));
}

static bool is_equivalenced(const GfortranModule *module, const Entry *entry)
{
    enum { VARIABLE_NUMBER = 3 };
    for (int i = 0; i < item_count(module->equivalences); i++) {
        const Item *set = item_at(module->equivalences, i);
        for (int j = 0; j < item_count(set); j++)
            if (entry_numbered(module, item_number(item_at(item_at(set, j), VARIABLE_NUMBER))) == entry)
                return true;
    }
    return false;
}

enum { COMMON_NAME, COMMON_FIRST, COMMON_FLAGS, COMMON_LABEL = 4, COMMON_IS_THREADPRIVATE = 2 };

/* Each member gets a block of its own, whose link name makes it the same bytes as the others'. */
static bool place_in_common(Import *import, const Item *common, const Entry *sought, Symbol *symbol)
{
    Sema *sema = import->sema;
    const Entry *member = entry_numbered(import->module, item_number(item_at(common, COMMON_FIRST)));
    Import members = {.sema = sema, .module = import->module, .range = import->range};
    bool is_member = false;
    int64_t size = 0;
    for (int count = 0; member && count < import->module->entry_count; count++) {
        Symbol layout = {.attributes = import_attributes(member->attributes)};
        bool is_known = import_fixed_object(&members, member->type, member->shape, &layout) && size < INT64_MAX / 4;
        size = is_known ? align_up(size, symbol_alignment(&layout)) : size;
        is_member |= member == sought;
        symbol->offset = member == sought ? size : symbol->offset;
        size += is_known ? symbol_storage_size(&layout) : 0;
        member = entry_numbered(import->module, member->next_in_common);
    }
    if (!is_member)
        return false;
    if (members.refusal || member || item_number(item_at(common, COMMON_FLAGS)) & COMMON_IS_THREADPRIVATE)
        refuse_import(import, "a COMMON block that cannot be laid out");
    const char *name = item_text(sema->arena, item_at(common, COMMON_NAME));
    const char *label = item_text(sema->arena, item_at(common, COMMON_LABEL));
    CommonBlock *block = ARENA_NEW(sema->arena, CommonBlock);
    block->storage = (SharedStorage){.is_common = true, .size = size};
    block->storage.link_name = *label ? label : *name == '_' ? name : arena_format(sema->arena, "%s_", name);
    VECTOR_PUSH(sema->arena, &block->storage.members, symbol);
    VECTOR_PUSH(sema->arena, &sema->file->common_blocks, block);
    symbol->storage = &block->storage;
    return true;
}

static void import_variable(Import *import, const Entry *entry, Symbol *symbol)
{
    symbol->attributes = import_attributes(entry->attributes) & ~(unsigned)(ATTR_OPTIONAL | ATTR_VALUE);
    if (item_has(entry->attributes, "THREADPRIVATE") || item_has(entry->attributes, "CRAY_POINTEE"))
        refuse_import(import, "storage of a special sort");
    if (is_equivalenced(import->module, entry))
        refuse_import(import, "an EQUIVALENCE");
    if (!import_fixed_object(import, entry->type, entry->shape, symbol))
        return;
    if (!item_has(entry->attributes, "IN_COMMON")) {
        symbol->attributes |= ATTR_SAVE;
        symbol->link_name = module_link_name(import, entry);
        return;
    }
    for (int i = 0; i < item_count(import->module->commons); i++)
        if (place_in_common(import, item_at(import->module->commons, i), entry, symbol))
            return;
    refuse_import(import, MALFORMED);
}

static void import_constant(Import *import, const Entry *entry, Symbol *symbol)
{
    if (!import_fixed_object(import, entry->type, entry->shape, symbol))
        return;
    symbol->value = import_value(import, entry->value, symbol);
    if (!is_constant(symbol->value))
        refuse_import(import, "a value that cannot be read");
}

/* ---- Any entry */

/* What gfortran took from an intrinsic module is situ's own entity of that name. */
static Symbol *intrinsic_entity(const Import *import, const Entry *entry, const char *name)
{
    const char *home = item_text(import->sema->arena, entry->module);
    home += strspn(home, "_");
    bool is_standard = !strncmp(home, "iso_", strlen("iso_")) || !strncmp(home, "ieee_", strlen("ieee_"));
    Scope *module = is_standard ? find_intrinsic_module(import->sema, home) : NULL;
    return module ? find_symbol(import->sema, module, name) : NULL;
}

static void build_entity(Import *import, Entry *entry, Symbol *symbol)
{
    if (import->module->depth > DEEPEST_ENTRY) {
        refuse_import(import, "types or interfaces that are nested too deeply");
    } else if (item_has(entry->attributes, "INTRINSIC")) {
        symbol->kind = SYMBOL_INTRINSIC;
        symbol->intrinsic = intrinsic_named(symbol->name, NULL);
        if (!symbol->intrinsic)
            refuse_import(import, "an intrinsic that only gfortran knows");
    } else if (entry_is(entry, "PROCEDURE")) {
        import_procedure(import, entry, symbol);
    } else if (entry_is(entry, "DERIVED")) {
        import_derived_type(import, entry, symbol);
    } else if (entry_is(entry, "PARAMETER")) {
        symbol->kind = SYMBOL_CONSTANT;
        import_constant(import, entry, symbol);
    } else if (entry_is(entry, "VARIABLE") && !item_has(entry->attributes, "DUMMY")) {
        import_variable(import, entry, symbol);
    } else {
        refuse_import(import, entry_is(entry, "NAMELIST") ? "a namelist" : MALFORMED);
    }
}

Symbol *import_entry(const Import *user, Entry *entry)
{
    StringMap *built = &library_of(user->sema)->gfortran_entities;
    const char *home = item_text(user->sema->arena, entry->module);
    if (!entry->symbol && *home)
        entry->symbol = string_map_get(built, identity_of(user, entry));
    if (entry->symbol)
        return entry->symbol;
    Sema inside = sema_for_scope(user->sema, user->module->scope);
    Import import = {.sema = &inside, .module = user->module, .range = user->range};
    Symbol *symbol = new_imported_symbol(&import, SYMBOL_VARIABLE, entry->name);
    Symbol *own = intrinsic_entity(&import, entry, symbol->name);
    entry->symbol = own ? own : symbol;
    if (own)
        return own;
    string_map_put(inside.arena, built, identity_of(user, entry), symbol);
    import.module->depth++;
    build_entity(&import, entry, symbol);
    import.module->depth--;
    if (import.refusal)
        refuse_symbol(&import, symbol, *home ? home : import.module->scope->name);
    return symbol;
}
