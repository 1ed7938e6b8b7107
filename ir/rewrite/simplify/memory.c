/* Keeps the known contents of memory, and forgets what a write may change. */
#include "ir/rewrite/simplify/memory.h"

/* Only the newest contents are kept in mind, which keeps the walk linear. */
enum { MOST_CONTENTS = 96 };

static int oldest_considered(const KnownMemory *memory)
{
    int oldest = memory->contents.count - MOST_CONTENTS;
    return oldest > memory->first_visible ? oldest : memory->first_visible;
}

IrValue *known_content(const KnownMemory *memory, const IrValue *address, IrType type, int64_t size)
{
    for (int i = memory->contents.count - 1; i >= oldest_considered(memory); i--) {
        const Content *content = &memory->contents.items[i];
        if (content->address == address && content->value && content->size == size &&
            ir_types_match(content->value->type, type))
            return content->value;
    }
    return NULL;
}

static IrValue *private_root(IrValue *address)
{
    IrValue *root = storage_root(address);
    bool is_variable = ir_parameter_of(root) || root->kind == VALUE_GLOBAL || ir_defined_by(root, OP_LOCAL) ||
                       ir_defined_by(root, OP_BUFFER_ALLOC);
    return is_variable && !may_be_target(root) ? root : NULL;
}

void remember_content(Arena *arena, KnownMemory *memory, IrValue *address, IrValue *value, int64_t size)
{
    /* What falls out of sight is no longer checked against writes, so it must not come back. */
    if (memory->contents.count >= MOST_CONTENTS)
        memory->contents.items[memory->contents.count - MOST_CONTENTS].value = NULL;
    VECTOR_PUSH(arena, &memory->contents, (Content){address, value, size, private_root(address)});
}

static Location location_of(const Content *content)
{
    return (Location){.base = content->address, .size = content->size};
}

static void forget_location(KnownMemory *memory, Location written)
{
    Origins origins = storage_origins(written.base);
    for (int i = oldest_considered(memory); i < memory->contents.count; i++) {
        Content *content = &memory->contents.items[i];
        bool may_share_root = !content->root || origins.is_unknown;
        for (int j = 0; j < origins.count; j++)
            may_share_root |= origins.roots[j] == content->root;
        if (content->value && may_share_root && may_alias(location_of(content), written))
            content->value = NULL;
    }
}

/* The answer is costly and depends only on the root, so it is asked once for each. */
static void forget_hidden_writes(Arena *scratch, KnownMemory *memory, const Effects *effects)
{
    PointerMap unwritten = {0};
    for (int i = oldest_considered(memory); i < memory->contents.count; i++) {
        Content *content = &memory->contents.items[i];
        if (effects->moves_ownership && !content->root)
            content->value = NULL;
        IrValue *root = content->value && effects->hidden.count ? storage_root(content->address) : NULL;
        if (!root || pointer_map_get(&unwritten, root))
            continue;
        if (hidden_may_reach(effects, whole_location(root), true))
            content->value = NULL;
        else
            pointer_map_put(scratch, &unwritten, root, root);
    }
}

bool forget_what_is_written(KnownMemory *memory, IrOp *op)
{
    Arena scratch = {0};
    Effects effects = effects_of(&scratch, op);
    bool writes = effects_are_observable(&effects);
    if (op->opcode == OP_ARRAY_MERGE_STORE) {
        Location variable = whole_location(ir_last_operand(op));
        variable.with_owned = writes = true;
        forget_location(memory, variable);
    }
    for (int i = 0; i < effects.accesses.count; i++)
        if (effects.accesses.items[i].is_write)
            forget_location(memory, effects.accesses.items[i].location);
    forget_hidden_writes(&scratch, memory, &effects);
    arena_release(&scratch);
    return writes;
}
