/* Where an address or a ref comes from. */
#include "ir/analysis/effects.h"
#include "ir/flow.h"

enum { MOST_MERGES = 64 };

IrValue *root_ref(IrValue *ref)
{
    while (ir_is_view(ref))
        ref = ir_operand(ref->op, 0);
    return ref;
}

static IrValue *derived_from(const IrValue *value)
{
    if (value->kind == VALUE_ARGUMENT) {
        const IrOp *modify = value->region->parent;
        if (!modify || modify->opcode != OP_ARRAY_MODIFY)
            return NULL;
        return value->index ? ir_operand(modify, modify->operands.count - 2) : array_value_ref(ir_operand(modify, 0));
    }
    IrOpcode opcode = value->kind == VALUE_RESULT ? value->op->opcode : OP_COUNT;
    bool is_derived = ir_is_view(value) || opcode == OP_OFFSET || opcode == OP_ELEMENT || opcode == OP_REF_BASE ||
                      opcode == OP_ARRAY_REF;
    return is_derived ? ir_operand(value->op, 0) : NULL;
}

IrValue *storage_root(IrValue *pointer_or_ref)
{
    for (IrValue *from; (from = derived_from(pointer_or_ref));)
        pointer_or_ref = from;
    return pointer_or_ref;
}

bool is_storage_inside(IrValue *pointer_or_ref, const IrOp *op)
{
    const IrValue *root = storage_root(pointer_or_ref);
    return (ir_defined_by(root, OP_LOCAL) || ir_defined_by(root, OP_BUFFER_ALLOC)) && ir_is_defined_inside(root, op);
}

typedef struct {
    IrValue *seen[MOST_MERGES];
    int seen_count;
    bool overflowed;
} RootSearch;

static void reach(IrValue *value, void *context)
{
    RootSearch *search = context;
    value = storage_root(value);
    for (int i = 0; i < search->seen_count; i++)
        if (search->seen[i] == value)
            return;
    if (search->seen_count == MOST_MERGES)
        search->overflowed = true;
    else
        search->seen[search->seen_count++] = value;
}

Origins storage_origins(IrValue *pointer_or_ref)
{
    RootSearch search;
    search.seen_count = 0;
    search.overflowed = false;
    Origins origins = {0};
    reach(pointer_or_ref, &search);
    for (int i = 0; i < search.seen_count; i++) {
        IrValue *root = search.seen[i];
        if (root->kind == VALUE_NULL || root->kind == VALUE_UNDEFINED || each_merged_value(root, reach, &search))
            continue;
        if (ir_defined_by(root, OP_FIT) || ir_defined_by(root, OP_RESIZE) || ir_defined_by(root, OP_COPY_IN))
            reach(ir_operand(root->op, 0), &search);
        if (origins.count == MOST_ORIGINS)
            search.overflowed = true;
        else
            origins.roots[origins.count++] = root;
    }
    origins.is_unknown = search.overflowed;
    return origins;
}

static const char *declared_name(const IrValue *value)
{
    const IrOp *oldest = NULL;
    for (const IrUse *use = value->uses; use; use = use->next) {
        const IrOp *user = use->user;
        const char *name = user->opcode == OP_REBOUND ? declared_name(ir_result(user)) : NULL;
        if (name && !oldest)
            return name;
        if (user->opcode == OP_DECLARE && (!oldest || ir_operand(user, 1)->id < ir_operand(oldest, 1)->id))
            oldest = user;
    }
    return oldest ? oldest->name : NULL;
}

/* Each statement asks, and each adds to the uses, so the answer is kept. */
static const char *own_name(IrValue *value)
{
    if (value->kind == VALUE_RESULT && value->op->name && value->type.kind == IR_REF)
        return value->op->name;
    if (!value->declared_name)
        value->declared_name = declared_name(value);
    return value->declared_name;
}

const char *storage_name(IrValue *pointer_or_ref)
{
    const char *name = NULL;
    for (IrValue *value = root_ref(pointer_or_ref); value && !name; value = derived_from(value))
        name = own_name(value);
    Origins origins = name ? (Origins){0} : storage_origins(pointer_or_ref);
    for (int i = 0; i < origins.count && !name; i++)
        name = own_name(origins.roots[i]);
    return name;
}
