/* The effects of operations. */
#include "ir/analysis/effects.h"

#include "abi/runtime/io.h"
#include "ir/fold.h"

#include <string.h>

typedef struct {
    Effects *effects;
    const IrOp *outermost;
    IrOp *op;
} Collector;

static void record(const Collector *c, Access access)
{
    IrValue *root = storage_root(access.location.base);
    if (is_storage_inside(root, c->outermost) || root->kind == VALUE_NULL || root->kind == VALUE_FUNCTION)
        return;
    access.op = c->op;
    VECTOR_PUSH(c->effects->arena, &c->effects->accesses, access);
}

/* A size for one string or one element, however long; UNKNOWN_SIZE may reach later ones, by sequence association. */
enum { ONE_VALUE = -2 };
enum { DEEPEST_CHOICE = 4 };

static bool stays_in_element(const IrValue *ref, int64_t offset, int64_t size)
{
    if (size < 0)
        return size == ONE_VALUE;
    return offset >= 0 && offset + size <= ref->type.element_size;
}

static int64_t size_of_run(const IrValue *address, const IrValue *size)
{
    const IrOp *element = ir_defined_by(address, OP_ELEMENT);
    const IrOp *query = ir_defined_by(size, OP_REF_ELEMENT_SIZE);
    const IrOp *ref = element && ir_operand(element, 0)->kind == VALUE_RESULT ? ir_operand(element, 0)->op : NULL;
    bool is_stated =
        ref && ((ref->opcode == OP_ARRAY_REF && ir_operand(ref, 1) == size) ||
                ((ref->opcode == OP_BUFFER_ALLOC || ref->opcode == OP_ALLOCATE) && ir_operand(ref, 0) == size));
    if (size->kind == VALUE_INTEGER)
        return size->integer;
    return is_stated || (element && query && ir_operand(query, 0) == ir_operand(element, 0)) ? ONE_VALUE : UNKNOWN_SIZE;
}

static void access_memory(const Collector *c, IrValue *address, int64_t size, bool is_write, bool with_owned)
{
    Access access = {.is_write = is_write, .location = {address, 0, size < 0 ? UNKNOWN_SIZE : size, with_owned}};
    const IrOp *offset = ir_defined_by(address, OP_OFFSET);
    bool has_offset = offset && ir_operand(offset, 1)->kind == VALUE_INTEGER;
    int64_t bytes = has_offset ? ir_operand(offset, 1)->integer : 0;
    const IrOp *element = ir_defined_by(has_offset ? ir_operand(offset, 0) : address, OP_ELEMENT);
    if (element && stays_in_element(ir_operand(element, 0), bytes, size)) {
        access.ref = ir_operand(element, 0);
        access.positions = element->operands.items + 1;
        access.location = (Location){access.ref, bytes, access.location.size, with_owned};
    }
    record(c, access);
}

static void access_operand(const Collector *c, int index, int64_t size, bool is_write)
{
    access_memory(c, ir_operand(c->op, index), size, is_write, false);
}

static void access_array_value(const Collector *c, int64_t size, bool is_write)
{
    IrValue *ref = array_value_ref(ir_operand(c->op, 0));
    Location location = {ref, c->op->immediate, size, c->op->opcode == OP_ARRAY_MODIFY};
    record(c, (Access){.is_write = is_write, .location = location, .ref = ref, .positions = c->op->operands.items + 1});
}

static bool has_hidden_accesses(const EffectSummary *summary)
{
    return summary->reads_any_global || summary->writes_any_global || summary->reads_targets ||
           summary->writes_targets || summary->globals_read.count || summary->globals_written.count;
}

/* The runtime's record of an I/O statement is no storage of the program's, and its users keep their order as I/O. */
static bool is_io_handle(const IrOp *call, const IrValue *argument)
{
    const IrOp *maker = call->callee->flags & IR_FLAG(IO) ? ir_defined_by(argument, OP_CALL) : NULL;
    return maker && strcmp(maker->callee->name, RUNTIME(situ_io_begin)->name) == 0;
}

static void add_call(const Collector *c)
{
    IrFunction *callee = c->op->callee;
    const EffectSummary *summary = effect_summary(callee);
    int first = c->op->opcode == OP_CALL_INDIRECT;
    for (int i = 0; i < callee->parameters.count; i++) {
        IrValue *argument = ir_operand(c->op, first + i);
        if (is_io_handle(c->op, argument))
            continue;
        const IrParameter *parameter = &callee->parameters.items[i];
        int64_t size = parameter->size ?: parameter->flags & IR_FLAG(STRING) ? ONE_VALUE : UNKNOWN_SIZE;
        bool with_owned = !(callee->flags & IR_FLAG(ISOLATED));
        if (summary->reads_parameter[i])
            access_memory(c, argument, size, false, with_owned);
        if (summary->writes_parameter[i])
            access_memory(c, argument, size, true, with_owned);
    }
    c->effects->does_io |= summary->does_io;
    c->effects->may_stop |= summary->may_stop;
    if (has_hidden_accesses(summary))
        VECTOR_PUSH(c->effects->arena, &c->effects->hidden, c->op);
}

static void access_run(const Collector *c, int index, bool is_write)
{
    access_operand(c, index, size_of_run(ir_operand(c->op, index), ir_operand(c->op, 2)), is_write);
}

/* All that it names may be touched as its traits say. */
static void add_by_traits(const Collector *c)
{
    for (int i = 0; i < c->op->operands.count; i++) {
        IrTypeKind kind = ir_operand(c->op, i)->type.kind;
        if (kind != IR_PTR && kind != IR_REF)
            continue;
        if (ir_has_trait(c->op, IR_READS))
            access_memory(c, ir_operand(c->op, i), UNKNOWN_SIZE, false, c->op->opcode == OP_CLOBBER);
        if (ir_has_trait(c->op, IR_WRITES | IR_FREES))
            access_memory(c, ir_operand(c->op, i), UNKNOWN_SIZE, true, c->op->opcode == OP_CLOBBER);
    }
}

static void add_own_effects(const Collector *c)
{
    IrOp *op = c->op;
    c->effects->does_io |= op->flags & IR_FLAG(VOLATILE) && !ir_has_trait(op, IR_DEBUG);
    c->effects->moves_ownership |= (op->flags & IR_FLAG(MOVES)) != 0;
    switch (op->opcode) {
    case OP_LOAD:
    case OP_DESCRIPTOR_LOAD:
        access_operand(c, 0, ir_access_size(op), false);
        break;
    case OP_STORE:
    case OP_DESCRIPTOR_STORE:
        access_operand(c, 1, ir_access_size(op), true);
        break;
    case OP_COPY:
        access_run(c, 1, false);
        access_run(c, 0, true);
        break;
    case OP_FILL:
        access_run(c, 0, true);
        break;
    case OP_COPY_OUT:
        access_operand(c, 0, UNKNOWN_SIZE, false);
        access_operand(c, 1, UNKNOWN_SIZE, true);
        break;
    case OP_RELEASE:
        access_operand(c, 0, UNKNOWN_SIZE, true);
        break;
    case OP_MATMUL:
        access_operand(c, 0, UNKNOWN_SIZE, true);
        for (int i = ir_operand(op, 4) == ir_number(ir_module_of(op), ir_operand(op, 4)->type, 0); i < 3; i++)
            access_operand(c, i, UNKNOWN_SIZE, false);
        break;
    case OP_ARRAY_FETCH:
        access_array_value(c, ir_type_size(ir_result(op)->type), false);
        break;
    case OP_ARRAY_UPDATE:
        access_array_value(c, ir_type_size(ir_last_operand(op)->type), true);
        break;
    case OP_ARRAY_MODIFY:
        access_memory(c, ir_operand(op, op->operands.count - 2),
                      ir_last_operand(op)->kind == VALUE_INTEGER ? ir_last_operand(op)->integer : ONE_VALUE, false,
                      true);
        access_array_value(c, UNKNOWN_SIZE, true);
        break;
    case OP_CALL:
    case OP_CALL_INDIRECT:
        add_call(c);
        break;
    case OP_LEAVE:
        c->effects->jumps |= !ir_op_contains(c->outermost, op->target);
        break;
    case OP_UNREACHABLE:
        c->effects->may_stop = true;
        break;
    case OP_ARRAY_LOAD:
    case OP_ARRAY_MERGE_STORE:
        break;
    default:
        if (ir_has_trait(op, IR_READS | IR_WRITES | IR_FREES))
            add_by_traits(c);
    }
}

static void load_from_each(const Collector *c, IrValue *address, int depth)
{
    const IrOp *choice = depth ? ir_defined_by(address, OP_SELECT) : NULL;
    for (int i = 1; choice && i <= 2; i++)
        load_from_each(c, ir_operand(choice, i), depth - 1);
    if (!choice)
        access_memory(c, address, ir_access_size(c->op), false, false);
}

void separate_chosen_loads(Effects *effects)
{
    Effects old = *effects;
    effects->accesses = (Effects){0}.accesses;
    for (int i = 0; i < old.accesses.count; i++) {
        Access access = old.accesses.items[i];
        if (access.op->opcode == OP_LOAD && ir_defined_by(ir_operand(access.op, 0), OP_SELECT))
            load_from_each(&(Collector){effects, access.op, access.op}, ir_operand(access.op, 0), DEEPEST_CHOICE);
        else
            VECTOR_PUSH(effects->arena, &effects->accesses, access);
    }
}

void effects_add(Effects *effects, IrOp *op)
{
    Collector collector = {effects, op, op};
    add_own_effects(&collector);
    for (int i = 0; i < 2 && op->regions[i]; i++) {
        IR_EACH_NESTED_OP (inner, op->regions[i]) {
            collector.op = inner;
            add_own_effects(&collector);
        }
    }
}

Effects effects_of(Arena *arena, IrOp *op)
{
    Effects effects = {.arena = arena};
    effects_add(&effects, op);
    return effects;
}

bool call_may_reach(const IrOp *call, Location location, bool by_writing)
{
    const EffectSummary *summary = effect_summary(call->callee);
    if (summary->synchronises && !is_private_to_thread(location.base))
        return true;
    if (summary->returns_after_transfer && may_come_by_descriptor(location.base))
        return true;
    if ((by_writing ? summary->writes_targets : summary->reads_targets) && may_be_target(location.base))
        return true;
    if (by_writing ? summary->writes_any_global : summary->reads_any_global)
        return may_be_global(location.base, NULL);
    const IrGlobalList *globals = by_writing ? &summary->globals_written : &summary->globals_read;
    for (int i = 0; i < globals->count; i++)
        if (may_be_global(location.base, globals->items[i]))
            return true;
    return false;
}

static IrOp *call_that_may_reach(const Effects *effects, Location location, bool by_writing)
{
    for (int i = 0; i < effects->hidden.count; i++)
        if (call_may_reach(effects->hidden.items[i], location, by_writing))
            return effects->hidden.items[i];
    return NULL;
}

bool hidden_may_reach(const Effects *effects, Location location, bool by_writing)
{
    return call_that_may_reach(effects, location, by_writing);
}

IrOp *op_that_may_access(const Effects *effects, Location location, bool by_writing)
{
    for (int i = 0; i < effects->accesses.count; i++)
        if (effects->accesses.items[i].is_write == by_writing &&
            may_alias(effects->accesses.items[i].location, location))
            return effects->accesses.items[i].op;
    return call_that_may_reach(effects, location, by_writing);
}

bool effects_may_read(const Effects *effects, Location location)
{
    return op_that_may_access(effects, location, false);
}

bool effects_may_write(const Effects *effects, Location location)
{
    return op_that_may_access(effects, location, true);
}

bool writes_hidden(const Effects *effects)
{
    for (int i = 0; i < effects->hidden.count; i++) {
        const EffectSummary *summary = effect_summary(effects->hidden.items[i]->callee);
        if (summary->writes_any_global || summary->writes_targets || summary->globals_written.count)
            return true;
    }
    return false;
}

bool effects_are_observable(const Effects *effects)
{
    for (int i = 0; i < effects->accesses.count; i++)
        if (effects->accesses.items[i].is_write)
            return true;
    return effects->does_io || effects->may_stop || effects->jumps || writes_hidden(effects);
}

static bool does_anything(const Effects *effects)
{
    return effects->accesses.count || effects->hidden.count || effects->does_io || effects->may_stop || effects->jumps;
}

static bool unnamed_effects_disturb(const Effects *one, const Effects *other)
{
    if (((one->jumps || one->moves_ownership) && does_anything(other)) || (writes_hidden(one) && other->hidden.count))
        return true;
    for (int i = 0; i < other->accesses.count && one->hidden.count; i++) {
        const Access *access = &other->accesses.items[i];
        if (hidden_may_reach(one, access->location, true) ||
            (access->is_write && hidden_may_reach(one, access->location, false)))
            return true;
    }
    return false;
}

/* A stop in the first may be the check that makes the second safe. */
bool only_accesses_conflict(const Effects *first, const Effects *second)
{
    if ((first->does_io && (second->does_io || second->may_stop)) || (first->may_stop && does_anything(second)))
        return false;
    return !unnamed_effects_disturb(first, second) && !unnamed_effects_disturb(second, first);
}

bool effects_conflict(const Effects *first, const Effects *second)
{
    if (!only_accesses_conflict(first, second))
        return true;
    for (int i = 0; i < first->accesses.count; i++) {
        const Access *access = &first->accesses.items[i];
        for (int j = 0; j < second->accesses.count; j++) {
            const Access *other = &second->accesses.items[j];
            if ((access->is_write || other->is_write) && may_alias(access->location, other->location))
                return true;
        }
    }
    return false;
}

bool share_an_array(const Effects *first, const Effects *second, bool counting_overwrites)
{
    for (int i = 0; i < first->accesses.count; i++) {
        const Access *access = &first->accesses.items[i];
        for (int j = 0; access->ref && j < second->accesses.count; j++) {
            const Access *other = &second->accesses.items[j];
            if (other->ref == access->ref && (counting_overwrites || !access->is_write || !other->is_write))
                return true;
        }
    }
    return false;
}
