/* USE statements (F2018 14.2.2). A module's names are not copied into the scopes that use it: each is sought on demand
 * and remembered. The search skips the modules that only pass a name on, so a long chain of them costs little. */
#include "frontend/semantics/declarations/declarations.h"

#include <limits.h>
#include <string.h>

/* F2018 8.6.1: PUBLIC or PRIVATE of a module's name sets the default for what comes from it. Until its statements are
 * read, an imported module knows only the modules that it passes on. */
bool passes_on_names_of(const Scope *module, const ModuleUse *use)
{
    const Access *access = string_map_get(&module->state->access, use->name);
    return !module->state->unit || !(access ? access->is_private : module->state->is_private_by_default);
}

static Symbol *exported_symbol(Sema *sema, Scope *module, const char *name);

static bool is_public_by_default(Sema *sema, const Scope *module, const char *name)
{
    const ScopeState *state = module->state;
    if (string_map_get(&module->names, name) || (state->unit && !state->gives_access_to_modules))
        return !state->is_private_by_default;
    if (!state->unit && !state->is_private_by_default)
        return true;
    for (const ListedName *item = string_map_get(&state->listed, name); item; item = item->earlier)
        if (passes_on_names_of(module, item->use))
            return true;
    for (int i = 0; i < state->whole_modules.count; i++) {
        const ModuleUse *use = state->whole_modules.items[i];
        if (passes_on_names_of(module, use) && !string_map_get(&use->renamed, name) &&
            exported_symbol(sema, use->module, name))
            return true;
    }
    return false;
}

static Symbol *exported_symbol(Sema *sema, Scope *module, const char *name)
{
    if (module->state->build_symbol)
        return module->state->build_symbol(sema, module, name);
    if (string_map_get(&module->state->is_published, name)) {
        load_module(sema, module);
        if (module->state->lacks_statements)
            return invalid_variable(sema, (SyntaxName){.text = name});
    }
    const Access *access = string_map_get(&module->state->access, name);
    if (access ? access->is_private : !is_public_by_default(sema, module, name))
        return NULL;
    Symbol *symbol = string_map_get(&module->names, name);
    return symbol ? symbol : find_used_symbol(sema, module, name);
}

static bool passes_on(const Scope *module, const Scope *source)
{
    int number = source->state->module_number;
    return number <= module->state->module_number &&
           module->state->visible_modules[number / CHAR_BIT] & 1 << number % CHAR_BIT;
}

/* Where to ask what `module` exports under a name: the one module behind it that names it, or `module` itself if there
 * may be several. NULL if there is none. */
static Scope *deciding_module(Scope *module, const ModuleList *naming)
{
    enum { MOST_COMPARED = 32 };
    if (naming->count > MOST_COMPARED)
        return module;
    Scope *found = NULL;
    for (int i = 0; i < naming->count; i++)
        if (passes_on(module, naming->items[i]))
            found = found ? module : naming->items[i];
    return found;
}

void add_specifics(Sema *sema, Symbol *generic, const SymbolList *specifics)
{
    Arena scratch = {0};
    PointerMap present = {0};
    for (int i = 0; i < generic->members.count; i++)
        pointer_map_put(&scratch, &present, generic->members.items[i], generic);
    for (int i = 0; i < specifics->count; i++) {
        if (!pointer_map_get(&present, specifics->items[i]))
            VECTOR_PUSH(sema->arena, &generic->members, specifics->items[i]);
        pointer_map_put(&scratch, &present, specifics->items[i], generic);
    }
    arena_release(&scratch);
}

/* Until then, a generic has no specifics, and a name that is declared EXTERNAL or INTRINSIC has no meaning. */
void settle_imported(Sema *sema, Symbol *symbol)
{
    if (symbol->scope && symbol->scope->is_imported)
        settle_symbol(sema, symbol);
}

static bool is_same_entity(const Symbol *left, const Symbol *right)
{
    if (left == right)
        return true;
    if (left->kind != right->kind)
        return false;
    if (left->kind == SYMBOL_INTRINSIC)
        return left->intrinsic == right->intrinsic;
    return left->kind == SYMBOL_PROCEDURE && !symbol_has(left, ATTR_POINTER) && !symbol_has(right, ATTR_POINTER) &&
           left->procedure->link_name && right->procedure->link_name &&
           strcmp(left->procedure->link_name, right->procedure->link_name) == 0;
}

static Symbol *symbol_for_both(Sema *sema, Scope *scope, const char *name, SymbolKind kind)
{
    Symbol *symbol = symbol_new(sema, kind, (SyntaxName){.text = name});
    symbol->scope = scope;
    symbol->declaration->progress = SETTLED;
    return symbol;
}

/* Two meanings of one name are an error only if the name is referenced. */
static Symbol *ambiguous_symbol(Sema *sema, Scope *scope, const char *name, Symbol *left, Symbol *right)
{
    Symbol *symbol = symbol_for_both(sema, scope, name, SYMBOL_VARIABLE);
    symbol->type.category = TYPE_INVALID;
    symbol->declaration->rivals[0] = left;
    symbol->declaration->rivals[1] = right;
    return symbol;
}

static Symbol *non_generic_meaning(Symbol *symbol)
{
    return symbol->kind == SYMBOL_GENERIC ? symbol->hidden : symbol;
}

/* What a name means when USE statements give it two meanings, either of which may be NULL. */
static Symbol *merge_meanings(Sema *sema, Scope *scope, const char *name, Symbol *left, Symbol *right)
{
    if (!left || !right)
        return left ? left : right;
    if (left != right) {
        settle_imported(sema, left);
        settle_imported(sema, right);
    }
    if (is_same_entity(left, right) || left->declaration->rivals[0])
        return left;
    if (right->declaration->rivals[0])
        return right;
    if (left->kind != SYMBOL_GENERIC && right->kind != SYMBOL_GENERIC)
        return ambiguous_symbol(sema, scope, name, left, right);

    Symbol *hidden = merge_meanings(sema, scope, name, non_generic_meaning(left), non_generic_meaning(right));
    if (hidden && (hidden->kind == SYMBOL_VARIABLE || hidden->kind == SYMBOL_CONSTANT)) {
        if (left->kind != right->kind)
            return ambiguous_symbol(sema, scope, name, left, right);
        hidden = NULL; /* two specifics that only share the generic's name */
    }
    Symbol *generic = symbol_for_both(sema, scope, name, SYMBOL_GENERIC);
    generic->hidden = hidden;
    add_specifics(sema, generic, &left->members);
    add_specifics(sema, generic, &right->members);
    return generic;
}

static Scope *used_module(Sema *sema, Scope *scope, ModuleUse *use)
{
    if (use->unsought) {
        Sema owner = sema_for_scope(sema, scope);
        const SyntaxStmt *stmt = use->unsought;
        use->unsought = NULL;
        use->module = find_module(&owner, stmt);
    }
    return use->module;
}

static Symbol *remote_symbol(Sema *sema, Scope *module, SyntaxName name)
{
    if (!module)
        return invalid_variable(sema, name);
    Symbol *symbol = exported_symbol(sema, module, name.text);
    if (symbol)
        return symbol;
    load_module(sema, module);
    Sema inside = sema_for_scope(sema, module);
    if (module->state->lacks_module)
        return invalid_variable(sema, name);
    if (find_symbol(sema, module, name.text))
        diag_error(sema->diags, name.range, "'%s' is private to module '%s'", name.text, module->name);
    else
        diag_error(sema->diags, name.range, "module '%s' has nothing called '%s'%s", module->name, name.text,
                   nearest_name(&inside, name.text));
    return invalid_variable(sema, name);
}

static Symbol *listed_symbol(Sema *sema, Scope *scope, const char *name, ListedName *item)
{
    if (item && !item->symbol) {
        Symbol *earlier = listed_symbol(sema, scope, name, item->earlier);
        Symbol *symbol = remote_symbol(sema, used_module(sema, scope, item->use), item->remote);
        item->symbol = merge_meanings(sema, scope, name, earlier, symbol);
    }
    return item ? item->symbol : NULL;
}

Symbol *find_used_symbol(Sema *sema, Scope *scope, const char *name)
{
    ScopeState *state = scope->state;
    ListedName *listed = string_map_get(&state->listed, name);
    if (listed)
        listed->is_mentioned = true;
    for (ListedName *item = listed; item && !state->has_interface; item = item->earlier) {
        item->use->serves_interface = true;
        string_map_put(sema->arena, &state->listed_for_interface, name, item);
    }
    Symbol *symbol = listed_symbol(sema, scope, name, listed);
    const ModuleList *naming = state->whole_modules.count ? string_map_get(&sema->file->modules_naming, name) : NULL;
    if (!naming)
        return symbol;
    Symbol **answer = string_map_get(&state->used, name);
    if (answer)
        return *answer;
    for (int i = 0; i < state->whole_modules.count; i++) {
        ModuleUse *use = state->whole_modules.items[i];
        Scope *module = string_map_get(&use->renamed, name) ? NULL : deciding_module(use->module, naming);
        Symbol *exported = module ? exported_symbol(sema, module, name) : NULL;
        use->serves_interface |= exported && !state->has_interface;
        symbol = merge_meanings(sema, scope, name, symbol, exported);
    }
    string_map_put(sema->arena, &state->used, name, arena_copy(sema->arena, &symbol, sizeof(Symbol *)));
    return symbol;
}

static ModuleUse *use_of_module(Sema *sema, const char *name, const SyntaxStmt *stmt)
{
    StringMap *uses = &sema->scope->state->use_of_module;
    ModuleUse *use = string_map_get(uses, name);
    if (!use) {
        use = ARENA_NEW(sema->arena, ModuleUse);
        use->name = name;
        use->unsought = stmt;
        string_map_put(sema->arena, uses, name, use);
    }
    return use;
}

void use_whole_module(Sema *sema, const char *name, Scope *module)
{
    ScopeState *state = sema->scope->state;
    ModuleUse *use = use_of_module(sema, name, NULL);
    state->lacks_module |= !module || module->state->lacks_module;
    if (module && !use->is_whole) {
        use->module = module;
        use->is_whole = true;
        VECTOR_PUSH(sema->arena, &state->whole_modules, use);
    }
}

static void note_module_within(Sema *sema, Scope *module)
{
    for (Scope *scope = sema->scope; scope; scope = scope->host) {
        VECTOR_PUSH(sema->arena, &scope->state->modules_within, module);
        if (scope->kind == SCOPE_MODULE ||
            (scope->kind == SCOPE_PROCEDURE && scope->procedure->kind == PROCEDURE_MODULE))
            break;
    }
}

/* The lists of an imported scope are known to be right, so their modules are not opened until a name is wanted. */
void collect_use(Sema *sema, const SyntaxStmt *stmt)
{
    Scope *scope = sema->scope;
    ScopeState *state = scope->state;
    ModuleUse *use = use_of_module(sema, stmt->use.module.text, stmt);
    if (stmt->use.is_intrinsic && use->module && find_module(sema, stmt) != use->module &&
        find_intrinsic_module(sema, use->module->name))
        diag_error(sema->diags, stmt->range, "'%s' is used both as an intrinsic module and as another",
                   use->module->name);
    if (!stmt->use.only)
        use_whole_module(sema, stmt->use.module.text, used_module(sema, scope, use));
    if (!scope->is_imported && used_module(sema, scope, use))
        note_module_within(sema, use->module);
    for (int i = 0; i < stmt->use.renames.count; i++) {
        SyntaxRename rename = stmt->use.renames.items[i];
        const char *name = rename.local.text;
        ListedName *item = ARENA_NEW(sema->arena, ListedName);
        *item = (ListedName){use, rename.remote, .earlier = string_map_get(&state->listed, name)};
        string_map_put(sema->arena, &state->listed, name, item);
        VECTOR_PUSH(sema->arena, &state->listed_names, name);
        if (!scope->is_imported)
            listed_symbol(sema, scope, name, item);
        if (strcmp(name, rename.remote.text) != 0) {
            string_map_put(sema->arena, &use->renamed, rename.remote.text, use);
            VECTOR_PUSH(sema->arena, &state->renamed_names, rename.remote.text);
        }
    }
}

static void publish_name(Sema *sema, const char *name)
{
    ScopeState *state = sema->scope->state;
    if (string_map_get(&state->is_published, name))
        return;
    string_map_put(sema->arena, &state->is_published, name, state);
    VECTOR_PUSH(sema->arena, &state->published, name);
    ModuleList *naming = string_map_get(&sema->file->modules_naming, name);
    if (!naming) {
        naming = ARENA_NEW(sema->arena, ModuleList);
        string_map_put(sema->arena, &sema->file->modules_naming, name, naming);
    }
    VECTOR_PUSH(sema->arena, naming, sema->scope);
}

/* The modules that this one uses are complete, and so have lower numbers. */
static void number_module(Sema *sema)
{
    ScopeState *state = sema->scope->state;
    int number = state->module_number = sema->file->module_count++;
    state->visible_modules = ARENA_ARRAY(sema->arena, unsigned char, number / CHAR_BIT + 1);
    state->visible_modules[number / CHAR_BIT] = 1 << number % CHAR_BIT;
    for (int i = 0; i < state->whole_modules.count; i++) {
        if (!passes_on_names_of(sema->scope, state->whole_modules.items[i]))
            continue;
        const ScopeState *used = state->whole_modules.items[i]->module->state;
        for (int byte = 0; byte <= used->module_number / CHAR_BIT; byte++)
            state->visible_modules[byte] |= used->visible_modules[byte];
    }
}

void publish_names(Sema *sema, const StringList *names)
{
    number_module(sema);
    for (int i = 0; i < names->count; i++)
        publish_name(sema, names->items[i]);
}

void publish_declared_names(Sema *sema)
{
    const Scope *module = sema->scope;
    const ScopeState *state = module->state;
    number_module(sema);
    for (int i = 0; i < state->access_list.count; i++)
        if (!state->is_private_by_default || !state->access_list.items[i]->is_private)
            publish_name(sema, state->access_list.items[i]->name.text);
    if (state->is_private_by_default && !state->gives_access_to_modules)
        return;
    for (int i = 0; i < module->symbols.count; i++)
        publish_name(sema, module->symbols.items[i]->name);
    for (int i = 0; i < state->listed_names.count; i++)
        publish_name(sema, state->listed_names.items[i]);
    for (int i = 0; i < state->renamed_names.count; i++)
        publish_name(sema, state->renamed_names.items[i]);
}
