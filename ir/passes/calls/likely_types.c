/* Tests for the few types that a dispatch is likely to meet, so that each arm has a direct call. An array result is
 * made and used up inside the arm, where the callee's statements can then be fused with the caller's. */
#include "ir/analysis/alias.h"
#include "ir/dynamic_types.h"
#include "ir/fold.h"
#include "ir/passes/calls/by_type.h"

#include <string.h>

/* Sizes count ops. */
enum { MOST_TYPES = 4, MOST_COMBINATIONS = 9, LARGEST_SCALAR_CALLEE = 100, LARGEST_SPAN = 300 };

/* Consecutive ops of one region. */
typedef struct {
    IrOp *first, *last;
} Span;

typedef struct {
    IrValue *descriptor, *procedure;
} Arm;

static bool is_in_loop(const IrOp *op)
{
    while (op && !ir_has_trait(op, IR_LOOP))
        op = ir_parent(op);
    return op;
}

static IrValue *procedure_at(const IrGlobal *descriptor, int64_t offset)
{
    for (int i = 0; i < descriptor->relocations.count; i++)
        if (descriptor->relocations.items[i].offset == offset)
            return descriptor->relocations.items[i].address;
    return NULL;
}

static bool is_worth_an_arm(const IrValue *procedure, bool takes_temporary)
{
    if (!procedure || procedure->kind != VALUE_FUNCTION || !procedure->function->body)
        return false;
    int size = 0;
    bool has_loops = false, has_array_loops = false;
    IR_EACH_NESTED_OP (op, procedure->function->body) {
        size += !ir_has_trait(op, IR_DEBUG | IR_TERMINATOR);
        has_loops |= ir_has_trait(op, IR_LOOP);
        has_array_loops |= op->opcode == OP_ARRAY_LOOP;
    }
    return takes_temporary ? has_array_loops : !has_loops && size <= LARGEST_SCALAR_CALLEE;
}

static int find_arms(Arena *scratch, const IrOp *call, int64_t offset, bool takes_temporary, Arm *arms)
{
    int count = 0;
    for (const char *name = call->text; *name && count < MOST_TYPES; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        IrValue *descriptor = ir_find_symbol(ir_module_of(call), arena_string(scratch, name, length));
        IrValue *procedure =
            descriptor && ir_is_type_descriptor(descriptor) ? procedure_at(descriptor->global, offset) : NULL;
        if (is_worth_an_arm(procedure, takes_temporary))
            arms[count++] = (Arm){descriptor, procedure};
        name += length;
    }
    return count;
}

/* ---- What is repeated */

/* The first of the buffers that were made for the call; the call itself if there is none. */
static IrOp *first_temporary(IrOp *call)
{
    IrOp *first = call;
    for (int i = 1; i < call->operands.count; i++) {
        IrOp *buffer = ir_defined_by(storage_root(ir_operand(call, i)), OP_BUFFER_ALLOC);
        if (buffer && buffer->flags & IR_FLAG(TEMPORARY) && buffer->region == call->region &&
            ir_op_precedes(buffer, first))
            first = buffer;
    }
    return first;
}

static bool can_go_before(const IrOp *op, const IrOp *place)
{
    bool can_go = ir_has_trait(op, IR_PURE) && !ir_has_trait(op, IR_MAY_TRAP);
    for (int i = 0; can_go && i < op->operands.count; i++)
        can_go = ir_is_available_at(ir_operand(op, i), place);
    return can_go;
}

/* Only numbers may come out of the arms. */
static void extend_to_last_use(Span *span, const IrOp *op)
{
    for (int i = 0; i < op->results.count; i++) {
        IrType type = op->results.items[i]->type;
        if (!ir_is_address(type) && type.kind != IR_ARRAY && type.kind != IR_TOKEN)
            continue;
        IR_EACH_USE (use, op->results.items[i]) {
            IrOp *user = ir_ancestor_in(use->user, op->region);
            if (ir_op_precedes(span->last, user))
                span->last = user;
        }
    }
}

/* An array value has one chain of updates. */
static int count_repeatable_ops(const IrOp *op, const IrOp *first)
{
    int count = 1;
    for (int i = 0; i < op->operands.count; i++)
        if (ir_operand(op, i)->type.kind == IR_ARRAY && ir_is_available_at(ir_operand(op, i), first))
            return LARGEST_SPAN;
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_OP (inner, op->regions[i])
            count += count_repeatable_ops(inner, first);
    return count;
}

/* Moves out of it what does not depend on it. */
static bool find_span(Span *span)
{
    int size = 0;
    for (IrOp *op = span->first, *next = NULL; op; op = next) {
        next = op->next;
        if (op != span->last && can_go_before(op, span->first)) {
            ir_move_op(op, op->region, span->first);
            continue;
        }
        size += count_repeatable_ops(op, span->first);
        if (size >= LARGEST_SPAN || ir_has_trait(op, IR_TERMINATOR | IR_JUMPS))
            return false;
        extend_to_last_use(span, op);
        if (op == span->last)
            break;
    }
    return true;
}

typedef struct {
    Arena *scratch;
    IrOpList ops;
    IrValueList outputs;
    IrValue *type, *pointer;
} Repetition;

static bool has_likely_types(const IrOp *op)
{
    return op->opcode == OP_CALL_INDIRECT && op->text && ir_defined_by(ir_operand(op, 0), OP_LOAD);
}

static IrValue *dispatched_type(const IrOp *call, int64_t *offset)
{
    return strip_constant_offsets(ir_operand(ir_operand(call, 0)->op, 0), offset);
}

/* Each arm would get arms for the next object that the span dispatches on, and so on. Beyond a few combinations, those
 * calls stay indirect. */
static void limit_combinations(Arena *scratch, Span span, IrValue *type, int combinations)
{
    PointerMap is_tested = {0};
    pointer_map_put(scratch, &is_tested, type, type);
    for (IrOp *op = span.first; op != span.last->next; op = ir_next_nested(op, span.first->region)) {
        if (!has_likely_types(op))
            continue;
        int64_t offset = 0;
        IrValue *other = dispatched_type(op, &offset);
        Arm arms[MOST_TYPES];
        int count = find_arms(scratch, op, offset, first_temporary(op) != op, arms);
        if (count == 0 || pointer_map_get(&is_tested, other))
            continue;
        if (combinations * count > MOST_COMBINATIONS) {
            op->text = NULL;
            continue;
        }
        combinations *= count;
        pointer_map_put(scratch, &is_tested, other, other);
    }
}

/* Where one type is unlikely, the others are not worth a test. */
static void forget_likely_types(IrRegion *region)
{
    IR_EACH_NESTED_OP (op, region)
        if (has_likely_types(op))
            op->text = NULL;
}

static IrValue **build_arms(IrBuilder *b, const Repetition *r, const Arm *arms, int count)
{
    IrOp *test = count ? ir_begin_if(b, ir_binary(b, OP_EQ, r->type, arms->descriptor)) : NULL;
    IrMapping mapping = {.arena = r->scratch};
    if (test)
        ir_map(&mapping, r->type, arms->descriptor);
    for (int i = 0; i < r->ops.count; i++) {
        IrOp *copy = ir_clone_op(b, r->ops.items[i], &mapping);
        if (test && copy->opcode == OP_CALL_INDIRECT && ir_operand(r->ops.items[i], 0) == r->pointer)
            ir_set_operand(copy, 0, arms->procedure);
    }
    IrValue **outputs = ARENA_ARRAY(r->scratch, IrValue *, r->outputs.count + 1);
    for (int i = 0; i < r->outputs.count; i++)
        outputs[i] = ir_mapped(&mapping, r->outputs.items[i]);
    if (!test) {
        forget_likely_types(b->region);
        return outputs;
    }
    ir_else(b, test, outputs, r->outputs.count);
    ir_end(b, test, build_arms(b, r, arms + 1, count - 1), r->outputs.count);
    return test->results.items;
}

static void repeat_span(Repetition *r, Span span, const Arm *arms, int count)
{
    for (IrOp *op = span.first; op != span.last->next; op = op->next) {
        VECTOR_PUSH(r->scratch, &r->ops, op);
        for (int i = 0; i < op->results.count; i++)
            if (ir_is_used_after(op->results.items[i], span.last))
                VECTOR_PUSH(r->scratch, &r->outputs, op->results.items[i]);
    }
    IrBuilder b = ir_builder_before(span.first);
    IrValue **outputs = build_arms(&b, r, arms, count);
    for (int i = 0; i < r->outputs.count; i++)
        ir_replace_uses(r->outputs.items[i], outputs[i]);
    while (r->ops.count)
        ir_erase_op(VECTOR_POP(&r->ops));
}

bool test_likely_types(Arena *scratch, IrOp *call)
{
    if (!has_likely_types(call))
        return false;
    int64_t offset = 0;
    IrValue *pointer = ir_operand(call, 0), *type = dispatched_type(call, &offset);
    Span span = {first_temporary(call), call};
    bool takes_temporary = span.first != call;
    Arm arms[MOST_TYPES];
    int count = takes_temporary || is_in_loop(call) ? find_arms(scratch, call, offset, takes_temporary, arms) : 0;
    if (count == 0 || ir_is_constant(type) || !find_span(&span) || !ir_is_available_at(type, span.first))
        return false;
    call->text = NULL;
    limit_combinations(scratch, span, type, count);
    repeat_span(&(Repetition){.scratch = scratch, .type = type, .pointer = pointer}, span, arms, count);
    return true;
}
