/* What the files of this folder share. They read gfortran's module files, and build a symbol when its name is wanted.
 * What situ could not use as gfortran's code expects gets a refusal, which is reported where the program uses it. */
#pragma once

#include "frontend/modules/gfortran/items.h"
#include "frontend/modules/module_file.h"

/* One entry of the file's table of symbols. */
typedef struct {
    const Item *name, *module, *label; /* where it was defined, and its name there; a type's begins with a capital */
    const Item *attributes, *components, *type, *dummies, *value, *shape, *bindings;
    int64_t next_in_common, result;
    Symbol *symbol; /* once it is built */
} Entry;

/* The first items of a list of attributes. Words follow them. */
enum {
    ATTRIBUTE_FLAVOUR,
    ATTRIBUTE_INTENT,
    ATTRIBUTE_PROCEDURE,
    ATTRIBUTE_SOURCE,
    ATTRIBUTE_DIRECTIVES = 5,
    ATTRIBUTE_EXTENDS
};

/* The items of a type. The second is a kind, or the number of a derived type. */
enum { TYPE_WORD, TYPE_KIND, TYPE_INTERFACE, TYPE_LENGTH = 6 };

typedef struct GfortranModule {
    Item sections;
    const Item *commons, *equivalences;
    Entry *entries; /* by number */
    int entry_count;
    StringMap meanings; /* by name */
    Scope *scope;
    int depth;             /* of the entries that are being built */
    SymbolList open_types; /* built since the outermost one began */
    bool has_cycle;        /* among those */
} GfortranModule;

typedef struct {
    Sema *sema;
    GfortranModule *module;
    SourceRange range;   /* of the USE statement: the entities have no place of their own */
    const char *refusal; /* of the entity that is being built: the first thing in it that cannot be matched */
} Import;

#define MALFORMED "a description that makes no sense"

static inline bool refuse_import(Import *import, const char *reason)
{
    import->refusal = import->refusal ? import->refusal : reason;
    return false;
}

static inline Entry *entry_numbered(const GfortranModule *module, int64_t number)
{
    return number > 0 && number < module->entry_count && module->entries[number].name ? &module->entries[number] : NULL;
}

static inline bool entry_is(const Entry *entry, const char *flavour)
{
    return item_is(item_at(entry->attributes, ATTRIBUTE_FLAVOUR), flavour);
}

/* ---- entities.c */

Symbol *import_entry(const Import *user, Entry *entry);
Symbol *new_imported_symbol(const Import *import, SymbolKind kind, const Item *name);
unsigned import_attributes(const Item *attributes);
const char *module_link_name(const Import *import, const Entry *entry);
void refuse_symbol(const Import *import, Symbol *symbol, const char *home);

/* ---- types.c. These give false once they have set a refusal. */

bool import_type(Import *import, const Item *type, Type *result);
bool import_shape(Import *import, const Item *shape, Symbol *symbol);
bool import_fixed_object(Import *import, const Item *type, const Item *shape, Symbol *symbol); /* not a dummy */
void import_derived_type(Import *import, const Entry *entry, Symbol *symbol);

/* ---- procedures.c */

void import_procedure(Import *import, Entry *entry, Symbol *symbol);
void import_procedure_component(Import *import, const Item *type, Symbol *component);

/* ---- expressions.c. These give NULL for what they cannot read. */

Expr *import_integer_expr(Import *import, const Item *expr); /* a bound or a length */
Expr *import_value(Import *import, const Item *expr, Symbol *holder);
