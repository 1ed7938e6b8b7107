/* Type descriptors. What one holds follows from the type's definition alone, so each file that needs it defines it, and
 * the passes can read it there. The linker keeps one, whose address identifies the type. */
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/record.h"
#include "support/text.h"

#include <string.h>

static void put_address(Generator *g, IrGlobal *global, size_t offset, IrValue *address, int64_t addend)
{
    if (address)
        VECTOR_PUSH(g->arena, &global->relocations, (IrRelocation){(int64_t)offset, address, addend});
}

static void put_action(Generator *g, IrGlobal *global, size_t offset, RecordAction action, Type type)
{
    if (type_needs(action, type))
        put_address(g, global, offset, record_helper(g, action, type.derived)->address, 0);
}

static void put_actions(Generator *g, IrGlobal *global, Type type)
{
    put_action(g, global, offsetof(TypeDescriptor, initialize), RECORD_INITIALIZE, type);
    put_action(g, global, offsetof(TypeDescriptor, destroy), RECORD_DESTROY, type);
    if (may_finalize(g, type))
        put_address(g, global, offsetof(TypeDescriptor, finalize), scalar_finalizer(g, type)->address, 0);
    else
        put_action(g, global, offsetof(TypeDescriptor, finalize), RECORD_DESTROY, type);
    put_action(g, global, offsetof(TypeDescriptor, copy), RECORD_COPY, type);
    put_action(g, global, offsetof(TypeDescriptor, clone), may_assign(g, type) ? RECORD_CLONE : RECORD_COPY, type);
    if (is_finalizable(type))
        put_address(g, global, offsetof(TypeDescriptor, finalize_array), array_finalizer(g, type)->address, 0);
}

static void put_bindings(Generator *g, IrGlobal *global, const DerivedType *record)
{
    for (int i = 0; i < record->bindings.count; i++) {
        const SpecificBinding *binding = record->bindings.items[i];
        if (!binding->is_deferred)
            put_address(g, global, offsetof(TypeDescriptor, bindings) + (size_t)i * sizeof(void *),
                        procedure_address(g, binding->procedure->procedure), 0);
    }
}

/* Returns the offset that follows them. */
static size_t put_ancestors(Generator *g, IrGlobal *global, size_t offset, const DerivedType *record)
{
    if (record->parent)
        offset = put_ancestors(g, global, offset, record->parent);
    put_address(g, global, offset, type_descriptor(g, record), 0);
    return offset + sizeof(void *);
}

IrValue *type_descriptor(Generator *g, const DerivedType *record)
{
    static const DerivedType any_intrinsic = {.name = "intrinsic"};
    record = record ? record : &any_intrinsic;
    const char *name = arena_format(g->arena, "%s.type", record->link_name ? record->link_name : record->name);
    IrValue *known = ir_find_symbol(g->module, name);
    if (known)
        return known;
    Type type = {.category = TYPE_DERIVED, .derived = (DerivedType *)record};
    TypeDescriptor numbers = {.size = record->size, .depth = extension_depth(record)};
    numbers.is_movable = !may_finalize(g, type) && !may_assign(g, type);
    size_t ancestors = sizeof numbers + (size_t)record->bindings.count * sizeof(void *);
    size_t size = ancestors + (size_t)(numbers.depth + 1) * sizeof(void *);
    IrGlobal *global =
        ir_global_new(g->module, name, (int64_t)size, record->is_file_local ? IR_FLAG(INTERNAL) : IR_FLAG(COMMON));
    global->bytes = memcpy(arena_alloc(g->arena, size), &numbers, sizeof numbers);
    put_address(g, global, offsetof(TypeDescriptor, ancestors), global->address, (int64_t)ancestors);
    if (!record->is_abstract)
        put_actions(g, global, type);
    put_bindings(g, global, record);
    put_ancestors(g, global, ancestors, record);
    /* Only now may loads from it be folded: its procedures refer to it. */
    global->flags |= IR_FLAG(READONLY);
    return global->address;
}

const char *likely_types(Generator *g, const DerivedType *declared)
{
    enum { MOST_LIKELY_TYPES = 4 };
    if (declared->family.count > MOST_LIKELY_TYPES)
        return NULL;
    Text names = {.arena = g->arena};
    for (int i = 0; i < declared->family.count; i++)
        text_add(&names, "%s%s", i ? " " : "", type_descriptor(g, declared->family.items[i])->global->name);
    return names.bytes;
}
