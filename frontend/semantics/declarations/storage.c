/* Storage that is shared or static: COMMON, EQUIVALENCE, and the link names of variables, which are gfortran's. */
#include "frontend/semantics/declarations/declarations.h"
#include "support/integers.h"

CommonBlock *common_block_named(Sema *sema, SyntaxName name)
{
    ScopeState *state = sema->scope->state;
    const char *key = name.text ? name.text : "";
    CommonBlock *block = string_map_get(&state->common_block_named, key);
    if (block)
        return block;
    block = ARENA_NEW(sema->arena, CommonBlock);
    *block = (CommonBlock){.name = name, .storage.is_common = true};
    string_map_put(sema->arena, &state->common_block_named, key, block);
    VECTOR_PUSH(sema->arena, &state->common_blocks, block);
    return block;
}

void collect_common(Sema *sema, const SyntaxStmt *stmt)
{
    for (int i = 0; i < stmt->groups.count; i++) {
        const SyntaxGroup *group = &stmt->groups.items[i];
        CommonBlock *block = common_block_named(sema, group->name);
        for (int j = 0; j < group->members.count; j++) {
            const SyntaxEntity *entity = &group->members.items[j];
            Symbol *member = declare_local(sema, entity->name);
            give_dimensions(sema, member, entity);
            if (member->declaration->common) {
                diag_error(sema->diags, entity->name.range, "'%s' is already in a COMMON block", member->name);
                continue;
            }
            member->declaration->common = block;
            VECTOR_PUSH(sema->arena, &block->storage.members, member);
        }
    }
}

void collect_equivalence(Sema *sema, const SyntaxStmt *stmt)
{
    for (int i = 0; i < stmt->arguments.count; i++) {
        const SyntaxExpr *set = stmt->arguments.items[i];
        for (int j = 0; set->kind == SYNTAX_PARENS && j < set->items.count; j++) {
            const SyntaxExpr *root = set->items.items[j];
            while (root->kind == SYNTAX_APPLY)
                root = root->apply.base;
            if (root->kind == SYNTAX_NAME)
                declare_local(sema, (SyntaxName){root->name, root->range})->declaration->is_equivalenced = true;
        }
        VECTOR_PUSH(sema->arena, &sema->scope->state->equivalences, stmt->arguments.items[i]);
    }
}

static void place(SharedStorage *storage, Symbol *member, int64_t offset)
{
    member->storage = storage;
    member->offset = offset;
    int64_t end = offset + symbol_storage_size(member);
    if (end > storage->size)
        storage->size = end;
}

/* Members are padded to their alignment, as gfortran does by default. */
static void lay_out_common(Sema *sema, CommonBlock *block)
{
    SharedStorage *storage = &block->storage;
    if (storage->members.count == 0 && block->bind)
        diag_error(sema->diags, block->name.range, "there is no COMMON block '%s'", block->name.text);
    if (block->bind)
        storage->link_name = binding_label(sema, block->bind, block->name.text);
    if (!storage->link_name)
        storage->link_name = block->name.text ? external_link_name(sema, block->name.text) : "__BLNK__";
    for (int i = 0; i < storage->members.count; i++) {
        Symbol *member = storage->members.items[i];
        const DerivedType *derived = symbol_has(member, ATTR_POINTER) ? NULL : member->type.derived;
        if (derived && derived->has_allocatables)
            diag_error(sema->diags, member->range, "'%s' has allocatable components, so it cannot be in COMMON",
                       member->name);
        place(storage, member,
              sema->options->packs_common ? storage->size : align_up(storage->size, symbol_alignment(member)));
    }
    VECTOR_PUSH(sema->arena, &sema->file->common_blocks, block);
}

/* A union-find node: the variable starts `offset` bytes after its parent does. */
typedef struct Alias {
    Symbol *variable;
    struct Alias *parent;
    int64_t offset;
    SharedStorage *storage; /* of a root: where its class lives, */
    int64_t start;          /* and where in that the root starts */
} Alias;

typedef struct {
    PointerMap of_variable;
    VECTOR(Alias *) all;
} Aliases;

/* Afterwards the alias is a root, or a child of one. */
static Alias *root_of(Alias *alias)
{
    Alias *root = alias;
    int64_t distance = 0;
    for (; root->parent; root = root->parent)
        distance += root->offset;
    while (alias->parent) {
        Alias *parent = alias->parent;
        int64_t step = alias->offset;
        alias->parent = root;
        alias->offset = distance;
        distance -= step;
        alias = parent;
    }
    return root;
}

/* The alias of an object's variable, and the object's offset in it. NULL after an error. */
static Alias *check_object(Sema *sema, Aliases *aliases, const SyntaxExpr *syntax, int64_t *offset)
{
    Expr *object = check_expr(sema, syntax);
    Symbol *variable = expr_root_symbol(object);
    if (object->type.category == TYPE_INVALID)
        return NULL;
    if (!variable || variable->scope != sema->scope || (object->rank > 0 && object->kind == EXPR_SUBSCRIPT) ||
        !variable->declaration->is_equivalenced) {
        diag_error(sema->diags, syntax->range, "EQUIVALENCE takes local variables, array elements and substrings");
        return NULL;
    }
    ElementRuns runs = {0};
    if (!designator_elements(sema, object, &runs))
        return NULL;
    *offset = runs.count > 0 ? runs.items[0].offset : 0;
    Alias *alias = pointer_map_get(&aliases->of_variable, variable);
    if (!alias) {
        alias = ARENA_NEW(sema->arena, Alias);
        alias->variable = variable;
        pointer_map_put(sema->arena, &aliases->of_variable, variable, alias);
        VECTOR_PUSH(sema->arena, &aliases->all, alias);
    }
    return alias;
}

static void join_set(Sema *sema, Aliases *aliases, const SyntaxExpr *set)
{
    if (set->kind != SYNTAX_PARENS || set->items.count < 2) {
        diag_error(sema->diags, set->range, "an EQUIVALENCE set needs at least two objects");
        return;
    }
    Alias *first_root = NULL;
    int64_t first_position = 0;
    for (int i = 0; i < set->items.count; i++) {
        int64_t offset;
        Alias *alias = check_object(sema, aliases, set->items.items[i], &offset);
        if (!alias)
            continue;
        Alias *root = root_of(alias);
        int64_t position = alias->offset + offset;
        if (!first_root) {
            first_root = root;
            first_position = position;
        } else if (root != first_root) {
            root->parent = first_root;
            root->offset = first_position - position;
        } else if (position != first_position) {
            diag_error(sema->diags, set->items.items[i]->range, "this EQUIVALENCE gives '%s' two different places",
                       alias->variable->name);
        }
    }
}

static void anchor_in_common(Sema *sema, Alias *alias)
{
    Alias *root = root_of(alias);
    const Symbol *member = alias->variable;
    int64_t start = member->offset - alias->offset;
    if (root->storage && (root->storage != member->storage || root->start != start))
        diag_error(sema->diags, member->range, "EQUIVALENCE cannot join '%s' to another place in COMMON", member->name);
    root->storage = member->storage;
    root->start = start;
}

static void lay_out_aliases(Sema *sema, const Aliases *aliases)
{
    for (int i = 0; i < aliases->all.count; i++)
        if (aliases->all.items[i]->variable->storage)
            anchor_in_common(sema, aliases->all.items[i]);
    for (int i = 0; i < aliases->all.count; i++) {
        Alias *alias = aliases->all.items[i], *root = root_of(alias);
        if (!root->storage)
            root->storage = ARENA_NEW(sema->arena, SharedStorage);
        if (!root->storage->is_common && root->start + alias->offset < 0)
            root->start = -alias->offset;
    }
    for (int i = 0; i < aliases->all.count; i++) {
        Alias *alias = aliases->all.items[i], *root = root_of(alias);
        Symbol *variable = alias->variable;
        if (variable->storage)
            continue;
        if (root->start + alias->offset < 0)
            diag_error(sema->diags, variable->range, "'%s' would start before its COMMON block", variable->name);
        place(root->storage, variable, root->start + alias->offset);
        VECTOR_PUSH(sema->arena, &root->storage->members, variable);
    }
}

void lay_out_shared_storage(Sema *sema)
{
    const ScopeState *state = sema->scope->state;
    for (int i = 0; i < state->common_blocks.count; i++)
        lay_out_common(sema, state->common_blocks.items[i]);
    Aliases aliases = {0};
    for (int i = 0; i < state->equivalences.count; i++)
        join_set(sema, &aliases, state->equivalences.items[i]);
    lay_out_aliases(sema, &aliases);
}

void name_static_storage(Sema *sema, Symbol *symbol)
{
    const char *prefix = sema->scope->state->qualified_name;
    const char **link_name = symbol->storage ? &symbol->storage->link_name : &symbol->link_name;
    if (symbol->declaration->bind && symbol->kind == SYMBOL_VARIABLE && !symbol->storage)
        *link_name = binding_label(sema, symbol->declaration->bind, symbol->name);
    if (!*link_name)
        *link_name = arena_format(sema->arena, "%s%s%s", prefix, symbol->name, symbol->storage ? ".eq" : "");
}

void unify_common_sizes(Sema *sema)
{
    const FileState *file = sema->file;
    StringMap largest = {0};
    for (int i = 0; i < file->common_blocks.count; i++) {
        SharedStorage *block = &file->common_blocks.items[i]->storage;
        const SharedStorage *rival = string_map_get(&largest, block->link_name);
        if (!rival || rival->size < block->size)
            string_map_put(sema->arena, &largest, block->link_name, block);
    }
    for (int i = 0; i < file->common_blocks.count; i++) {
        SharedStorage *block = &file->common_blocks.items[i]->storage;
        block->size = ((const SharedStorage *)string_map_get(&largest, block->link_name))->size;
    }
}
