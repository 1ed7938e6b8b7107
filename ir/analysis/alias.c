/* Decides overlap from the roots of two addresses, the descriptors that own those roots, and offsets. */
#include "ir/analysis/alias.h"

#include "ir/flow.h"
#include "ir/fold.h"

enum { MOST_WIDENINGS = 8, MOST_FOLLOWED = 48, DEEPEST_OWNER = 8 };

typedef enum {
    ROOT_LOCAL,      /* a local or a buffer */
    ROOT_ALLOCATION, /* made here; a descriptor may own it too */
    ROOT_GLOBAL,
    ROOT_PARAMETER,
    ROOT_OWNED, /* read from an allocatable's descriptor */
    ROOT_POINTEE,
} RootKind;

static RootKind root_kind(const IrValue *root)
{
    if (root->kind == VALUE_GLOBAL || root->kind == VALUE_FUNCTION)
        return ROOT_GLOBAL;
    if (root->kind == VALUE_ARGUMENT)
        return root->region->parent ? ROOT_POINTEE : ROOT_PARAMETER;
    IrOpcode opcode = root->kind == VALUE_RESULT ? root->op->opcode : OP_COUNT;
    if (opcode == OP_DESCRIPTOR_LOAD && root->op->flags & IR_FLAG(ALLOCATABLE))
        return ROOT_OWNED;
    if (opcode == OP_ALLOCATE || opcode == OP_FIT || opcode == OP_RESIZE)
        return ROOT_ALLOCATION;
    return opcode != OP_COUNT && ir_has_trait(root->op, IR_ALLOCATES) ? ROOT_LOCAL : ROOT_POINTEE;
}

static bool is_allocatable_storage(const IrValue *root)
{
    return root_kind(root) == ROOT_OWNED || root_kind(root) == ROOT_ALLOCATION;
}

Location whole_location(IrValue *pointer_or_ref)
{
    return (Location){.base = pointer_or_ref, .size = UNKNOWN_SIZE};
}

Location loaded_location(const IrOp *load)
{
    return (Location){.base = ir_operand(load, 0), .size = ir_access_size(load)};
}

/* ---- Owners: the descriptors that may hold a root */

typedef struct {
    IrValue *values[MOST_FOLLOWED];
    int count;
    Location descriptors[MOST_FOLLOWED];
    int descriptor_count;
    bool is_unknown;
} Owners;

static void follow(IrValue *value, void *context)
{
    Owners *owners = context;
    for (int i = 0; i < owners->count; i++)
        if (owners->values[i] == value)
            return;
    if (owners->count == MOST_FOLLOWED)
        owners->is_unknown = true;
    else
        owners->values[owners->count++] = value;
}

static void add_owner(Owners *owners, IrValue *address, int64_t size)
{
    if (owners->descriptor_count == MOST_FOLLOWED)
        owners->is_unknown = true;
    else
        owners->descriptors[owners->descriptor_count++] = (Location){.base = address, .size = size};
}

/* Only the uses that is_handover in ir.c lists are seen. */
static void find_owners(IrValue *root, Owners *owners)
{
    owners->count = owners->descriptor_count = 0;
    owners->is_unknown = false;
    if (root_kind(root) == ROOT_OWNED)
        add_owner(owners, ir_operand(root->op, 0), ir_access_size(root->op));
    else if (root_kind(root) == ROOT_ALLOCATION)
        follow(root, owners);
    for (int i = 0; i < owners->count; i++) {
        for (const IrUse *use = owners->values[i]->handovers; use; use = use->next_handover) {
            IrOp *user = use->user;
            if (user->opcode == OP_DESCRIPTOR_STORE)
                add_owner(owners, ir_operand(user, 1), ir_access_size(user));
            else if (user->opcode == OP_REBOUND || user->opcode == OP_FIT || user->opcode == OP_RESIZE)
                follow(ir_result(user), owners);
            else
                each_merge_fed(use, follow, owners);
        }
    }
}

/* ---- Properties that storage shares with what it owns */

typedef bool RootTest(IrValue *root, const void *context);

static bool any_root_or_owner(IrValue *value, RootTest *test, const void *context, int depth)
{
    Origins origins = storage_origins(value);
    if (origins.is_unknown || depth == DEEPEST_OWNER)
        return true;
    for (int i = 0; i < origins.count; i++) {
        if (test(origins.roots[i], context))
            return true;
        Owners owners;
        find_owners(origins.roots[i], &owners);
        for (int j = 0; j < owners.descriptor_count; j++)
            if (any_root_or_owner(owners.descriptors[j].base, test, context, depth + 1))
                return true;
        if (owners.is_unknown)
            return true;
    }
    return false;
}

/* F2018 15.5.2.13 keeps a dummy apart from every other name, whoever else has its address. */
static bool is_only_kept(const IrValue *root)
{
    return (ir_parameter_flags(root) & (IR_FLAG(TARGET) | IR_FLAG(KEPT))) == IR_FLAG(KEPT);
}

static bool is_marked_target(IrValue *root, const void *context)
{
    (void)context;
    switch (root_kind(root)) {
    case ROOT_POINTEE:
        return true;
    case ROOT_GLOBAL:
        return root->kind == VALUE_GLOBAL && root->global->flags & IR_FLAG(TARGET);
    case ROOT_PARAMETER:
        return ir_parameter_flags(root) & (IR_FLAG(TARGET) | IR_FLAG(KEPT));
    default:
        return root->op->flags & IR_FLAG(TARGET);
    }
}

bool may_be_target(IrValue *pointer_or_ref)
{
    return any_root_or_owner(pointer_or_ref, is_marked_target, NULL, 0);
}

static bool is_seen_outside(IrValue *root, const void *context)
{
    bool is_from_caller = root_kind(root) == ROOT_PARAMETER && !(ir_parameter_flags(root) & IR_FLAG(RESULT));
    return is_from_caller || root_kind(root) == ROOT_GLOBAL || is_marked_target(root, context);
}

bool is_private_to_thread(IrValue *pointer_or_ref)
{
    return !any_root_or_owner(pointer_or_ref, is_seen_outside, NULL, 0);
}

bool may_come_by_descriptor(IrValue *pointer_or_ref)
{
    Origins origins = storage_origins(pointer_or_ref);
    for (int i = 0; i < origins.count; i++)
        if (origins.roots[i]->type.kind == IR_REF && root_kind(origins.roots[i]) != ROOT_LOCAL &&
            !is_private_to_thread(origins.roots[i]))
            return true;
    return origins.is_unknown;
}

/* A pointer stays with an allocation when MOVE_ALLOC hands that to another target, here or in any callee. */
static bool may_have_any_target_as_owner(IrValue *root)
{
    return is_allocatable_storage(root) && root->op->flags & IR_FLAG(POINTER) && may_be_target(root);
}

IrFlags reach_of_load(const IrOp *load)
{
    IrValue *loaded = ir_result(load);
    if (root_kind(loaded) == ROOT_OWNED)
        return (load->flags & IR_FLAG(POINTER)) | (may_be_target(loaded) ? IR_FLAG(TARGET) : 0);
    return ir_is_address(loaded->type) ? IR_FLAG(POINTER) : 0;
}

void extend_reach(IrValue *value, IrFlags reach)
{
    Origins origins = reach ? storage_origins(value) : (Origins){0};
    for (int i = 0; i < origins.count; i++)
        if (is_allocatable_storage(origins.roots[i]))
            origins.roots[i]->op->flags |= reach;
}

bool may_have_other_owner(IrValue *ref, const IrValue *descriptor)
{
    Origins origins = storage_origins(ref);
    for (int i = 0; i < origins.count; i++)
        if (root_kind(origins.roots[i]) == ROOT_OWNED && ir_operand(origins.roots[i]->op, 0) != descriptor)
            return true;
    return origins.is_unknown;
}

static bool is_global(IrValue *root, const void *context)
{
    const IrGlobal *global = context;
    if (root->kind == VALUE_GLOBAL)
        return global ? root->global == global : !(root->global->flags & IR_FLAG(READONLY));
    bool is_indirect = root_kind(root) == ROOT_POINTEE || root_kind(root) == ROOT_PARAMETER;
    return (is_indirect ? is_marked_target(root, NULL) && !is_only_kept(root) : may_have_any_target_as_owner(root)) &&
           (!global || global->flags & IR_FLAG(TARGET));
}

bool may_be_global(IrValue *pointer_or_ref, const IrGlobal *global)
{
    return any_root_or_owner(pointer_or_ref, is_global, global, 0);
}

/* ---- Disjoint parts of one object */

static bool lies_within_element(Location location, const IrValue *ref)
{
    return location.offset >= 0 && location.size != UNKNOWN_SIZE &&
           location.offset + location.size <= ref->type.element_size;
}

/* Restates a location in terms of what its base was derived from. */
static bool widen(Location *location)
{
    IrValue *stripped = strip_constant_offsets(location->base, &location->offset);
    if (stripped != location->base) {
        location->base = stripped;
        return true;
    }
    const IrOp *op = location->base->kind == VALUE_RESULT ? location->base->op : NULL;
    IrType type = location->base->type;
    switch (op ? op->opcode : OP_COUNT) {
    case OP_ELEMENT:
    case OP_REF_BASE:
        if (!lies_within_element(*location, ir_operand(op, 0)))
            return false;
        break;
    case OP_COMPONENT:
        if (ir_operand(op, 1)->kind != VALUE_INTEGER)
            return false;
        if (location->size == UNKNOWN_SIZE && type.element_size != IR_DYNAMIC_SIZE)
            location->size = type.element_size - location->offset;
        location->offset += ir_operand(op, 1)->integer;
        break;
    case OP_ARRAY_REF:
        if (!type.contiguous)
            return false;
        location->offset = 0;
        location->size = ir_requested_bytes(op);
        break;
    case OP_SECTION:
    case OP_REBOUND:
        break;
    default:
        return false;
    }
    location->base = ir_operand(op, 0);
    return true;
}

Location in_any_trip(Location location, const IrOp *loop)
{
    while (ir_is_defined_inside(location.base, loop))
        if (!widen(&location))
            return (Location){storage_root(location.base), 0, UNKNOWN_SIZE, location.with_owned};
    return location;
}

static bool ends_before(Location first, Location second)
{
    return first.size != UNKNOWN_SIZE && first.offset + first.size <= second.offset;
}

static bool are_disjoint_parts(Location first, Location second)
{
    for (int i = 0; i < MOST_WIDENINGS; i++) {
        Location other = second;
        for (int j = 0; j < MOST_WIDENINGS; j++) {
            if (first.base == other.base && (ends_before(first, other) || ends_before(other, first)))
                return true;
            if (!widen(&other))
                break;
        }
        if (!widen(&first))
            break;
    }
    return false;
}

/* ---- The question itself */

static bool locations_may_alias(Location first, Location second, int depth);

static bool any_owner_may_alias(IrValue *root, Location location, int depth)
{
    if (may_have_any_target_as_owner(root) && may_be_target(location.base))
        return true;
    Owners owners;
    find_owners(root, &owners);
    for (int i = 0; i < owners.descriptor_count; i++)
        if (locations_may_alias(owners.descriptors[i], location, depth + 1))
            return true;
    return owners.is_unknown;
}

static bool roots_may_alias(IrValue *first, IrValue *second, int depth)
{
    if (first == second)
        return true;
    if (root_kind(first) > root_kind(second))
        return roots_may_alias(second, first, depth);
    RootKind kind = root_kind(first);
    switch (root_kind(second)) {
    case ROOT_POINTEE:
        return may_be_target(first);
    case ROOT_OWNED:
        if (kind == ROOT_PARAMETER)
            return may_be_target(first) && may_be_target(second) && !is_only_kept(first);
        if (is_allocatable_storage(first) && may_be_target(first) && may_be_target(second) &&
            (first->op->flags | second->op->flags) & IR_FLAG(POINTER))
            return true;
        return any_owner_may_alias(first, (Location){.base = ir_operand(second->op, 0), .size = sizeof(void *)}, depth);
    case ROOT_PARAMETER:
        return kind >= ROOT_GLOBAL && may_be_target(first) && may_be_target(second) && !is_only_kept(first) &&
               !is_only_kept(second);
    default:
        return false;
    }
}

static bool may_be_owned_by(const Origins *origins, Location owner, int depth)
{
    for (int i = 0; i < origins->count && owner.with_owned; i++)
        if (any_owner_may_alias(origins->roots[i], owner, depth))
            return true;
    return false;
}

/* What was at hand before an allocation was made is not that allocation, whatever comes to own it. */
static bool is_newer(Location location, Location other)
{
    const IrOp *allocation = ir_defined_by(storage_root(location.base), OP_ALLOCATE);
    return allocation && !location.with_owned && !other.with_owned &&
           ir_is_available_at(storage_root(other.base), allocation);
}

static bool locations_may_alias(Location first, Location second, int depth)
{
    if (are_disjoint_parts(first, second) || is_newer(first, second) || is_newer(second, first))
        return false;
    Origins first_origins = storage_origins(first.base);
    Origins second_origins = storage_origins(second.base);
    if (first_origins.is_unknown || second_origins.is_unknown || depth == DEEPEST_OWNER)
        return true;
    for (int i = 0; i < first_origins.count; i++)
        for (int j = 0; j < second_origins.count; j++)
            if (roots_may_alias(first_origins.roots[i], second_origins.roots[j], depth))
                return true;
    return may_be_owned_by(&first_origins, second, depth) || may_be_owned_by(&second_origins, first, depth);
}

bool may_alias(Location first, Location second)
{
    return locations_may_alias(first, second, 0);
}
