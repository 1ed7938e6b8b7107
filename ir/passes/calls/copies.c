/* A function of another file is copied if it is small, so that LLVM may inline it as it would in one file. Any function
 * that is not private is copied for calls that give it short constant extents or counts, so that it can be specialised.
 * Its address stays that of the original. */
#include "ir/passes/calls/copies.h"

#include "ir/analysis/effects.h"
#include "ir/analysis/loops.h"
#include "ir/builder.h"
#include "ir/passes/calls/constants.h"
#include "support/text.h"

/* Sizes count ops. */
enum { LARGEST_FOR_INLINING = 250, LARGEST_FOR_EXTENTS = 1500, MOST_COPIED = 8000, LONGEST_SHORT_EXTENT = 32 };
enum { LONGEST_SHORT_COUNT = 8, MOST_LONG_LOOPS = 2 };

typedef struct {
    Arena arena;
    StringMap copies; /* by the function's name and the extents */
    PointerMap sizes;
    IrFunctionList callers;
    int copied;
} Copier;

/* Too large if it does I/O, beside which a call costs nothing. */
static int size_of(Copier *c, IrFunction *function)
{
    int *size = pointer_map_get(&c->sizes, function);
    if (size)
        return *size;
    size = ARENA_NEW(&c->arena, int);
    IR_EACH_NESTED_OP (op, function->body) {
        bool does_io = op->callee && (op->callee->flags & (IR_FLAG(IO) | IR_FLAG(NORETURN))) == IR_FLAG(IO);
        *size += does_io && op->region == function->body ? LARGEST_FOR_EXTENTS : !ir_has_trait(op, IR_DEBUG);
    }
    pointer_map_put(&c->arena, &c->sizes, function, size);
    return *size;
}

/* Nor does a call cost much beside a nest of long loops, several such loops, or an ALLOCATE. */
static bool outweighs_its_call(const IrFunction *function)
{
    int loops = 0;
    IR_EACH_NESTED_OP (op, function->body) {
        int depth = ir_has_trait(op, IR_LOOP) ? loop_depth(op->regions[0]->last) : 0;
        loops += depth > 0;
        if (depth > 1 || loops > MOST_LONG_LOOPS || op->opcode == OP_ALLOCATE)
            return true;
    }
    return false;
}

/* Empty if there are none. */
static const char *short_extents(Arena *arena, IrOp *call)
{
    Text text = {.arena = arena};
    IrBuilder b = ir_builder_before(call);
    for (int i = 0; i < call->operands.count; i++) {
        IrValue *ref = ir_operand(call, i);
        const IrValue *count = constant_argument(call, i);
        if (count && (uint64_t)count->integer <= LONGEST_SHORT_COUNT && counts_inner_trips(call->callee, i))
            text_add(&text, " %d=%d", i, (int)count->integer);
        if (ref->type.kind != IR_REF || call->callee->parameters.items[i].flags & (IR_FLAG(OPTIONAL) | IR_FLAG(RESULT)))
            continue;
        for (int d = 0; d < ref->type.rank; d++) {
            const IrValue *extent = ir_ref_extent(&b, ref, d);
            if (extent->kind == VALUE_INTEGER && extent->integer <= LONGEST_SHORT_EXTENT)
                text_add(&text, " %d.%d=%d", i, d, (int)extent->integer);
        }
    }
    return text_string(&text);
}

IrFunction *private_copy(Arena *scratch, const IrFunction *original)
{
    IrModule *module = original->module;
    const char *name = ir_fresh_name(module, arena_format(module->arena, "%s.copy", original->name));
    IrFlags linkage = IR_FLAG(IMPORTED) | IR_FLAG(COMMON);
    IrFunction *copy = ir_function_new(module, name, (original->flags & ~linkage) | IR_FLAG(INTERNAL));
    for (int i = 0; i < original->parameters.count; i++)
        VECTOR_PUSH(module->arena, &copy->parameters, original->parameters.items[i]);
    copy->results = original->results;
    copy->source = original->source;
    copy->summary = original->summary;
    IrBuilder b = ir_builder_at_end(ir_function_define(copy));
    IrMapping mapping = {.arena = scratch};
    for (int i = 0; i < original->parameters.count; i++)
        ir_map(&mapping, original->body->arguments.items[i], copy->body->arguments.items[i]);
    IR_EACH_OP (op, original->body)
        ir_clone_op(&b, op, &mapping);
    return copy;
}

static void add_caller(Copier *c, IrFunction *function)
{
    if (string_map_get(&c->copies, function->name))
        return;
    string_map_put(&c->arena, &c->copies, function->name, function);
    VECTOR_PUSH(&c->arena, &c->callers, function);
}

static void redirect(Copier *c, IrOp *call)
{
    IrFunction *callee = call->callee;
    if (callee->flags & IR_FLAG(INTERNAL)) {
        add_caller(c, callee);
        return;
    }
    const char *extents = short_extents(&c->arena, call);
    const char *key = arena_format(&c->arena, "%s:%s", callee->name, extents);
    IrFunction *copy = string_map_get(&c->copies, key);
    int size = size_of(c, callee);
    bool is_light = !outweighs_its_call(callee);
    int largest = *extents && (is_light || loop_depth(call))                    ? LARGEST_FOR_EXTENTS
                  : *extents || (is_light && callee->flags & IR_FLAG(IMPORTED)) ? LARGEST_FOR_INLINING
                                                                                : 0;
    if (!copy && size <= largest && c->copied + size <= MOST_COPIED && callee != call->region->function) {
        c->copied += size;
        copy = private_copy(&c->arena, callee);
        string_map_put(&c->arena, &c->copies, key, copy);
        add_caller(c, copy);
    }
    if (copy)
        call->callee = copy;
}

static void drop_body(IrFunction *function)
{
    while (function->body->last)
        ir_erase_op(function->body->last);
    function->body = NULL;
    function->flags &= ~IR_FLAG(IMPORTED);
}

void call_private_copies(IrModule *module)
{
    Copier c = {0};
    for (int i = 0; i < module->functions.count; i++) {
        IrFunction *function = module->functions.items[i];
        bool is_program = !(function->flags & (IR_FLAG(IMPORTED) | IR_FLAG(INTERNAL)));
        if (function->body && is_program)
            add_caller(&c, function);
    }
    for (int i = 0; i < c.callers.count; i++) {
        IrOpList ops = ir_collect_ops(&c.arena, c.callers.items[i]->body);
        for (int j = 0; j < ops.count; j++)
            if (ops.items[j]->opcode == OP_CALL && ops.items[j]->callee->body)
                redirect(&c, ops.items[j]);
    }
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i]->body && module->functions.items[i]->flags & IR_FLAG(IMPORTED))
            drop_body(module->functions.items[i]);
    arena_release(&c.arena);
}
