/* Hands each call of a `launched` function to the runtime. Until here it has been an ordinary call, so that the
 * passes know exactly what a region reads and writes. Its first two arguments are a launcher and the launcher's request
 * (abi/runtime/openmp.h). The others go into a record, from which `NAME.start` loads them and makes the call.
 * Requires: placed buffers.  Preserves: that. No pass may run after it, since the record hides what is touched. */
#include "ir/passes/parallel/launch.h"

#include "ir/passes/parallel/captures.h"
#include "ir/rewrite/slots.h"
#include "support/integers.h"

enum { LAUNCHER, REQUEST, FIRST_ARGUMENT, FIELD_ALIGNMENT = 16, NO_FIELD = -1 };

/* Each thread has its own meaning for the address of a thread-local global. */
static bool is_same_in_every_thread(const IrValue *value)
{
    return ir_is_constant(value) && !is_thread_local(value);
}

typedef struct {
    IrOp *call;
    int64_t *offsets; /* by operand; NO_FIELD for a constant, and for a value that an earlier operand has */
    int64_t size;
} Record;

static Record lay_out_arguments(Arena *arena, IrOp *call)
{
    Record record = {call, ARENA_ARRAY(arena, int64_t, call->operands.count), 0};
    PointerMap seen = {0};
    for (int i = FIRST_ARGUMENT; i < call->operands.count; i++) {
        IrValue *value = ir_operand(call, i);
        bool is_known = is_same_in_every_thread(value) || !pointer_map_add(arena, &seen, value);
        record.offsets[i] = is_known ? NO_FIELD : record.size;
        record.size += is_known ? 0 : align_up(slot_size(value->type), FIELD_ALIGNMENT);
    }
    return record;
}

static IrFunction *define_start(Arena *arena, const Record *record)
{
    IrFunction *callee = record->call->callee;
    IrModule *module = callee->module;
    const char *name = ir_fresh_name(module, arena_format(module->arena, "%s.start", callee->name));
    IrFunction *start = ir_function_new(module, name, IR_FLAG(INTERNAL));
    start->source = callee->source;
    VECTOR_PUSH(module->arena, &start->parameters, (IrParameter){.type = ir_type(IR_PTR)});
    IrBuilder b = {.module = module, .region = ir_function_define(start), .source = start->source};

    int count = record->call->operands.count;
    IrValue **arguments = ARENA_ARRAY(arena, IrValue *, count);
    PointerMap loaded = {0};
    arguments[LAUNCHER] = arguments[REQUEST] = ir_null(module, ir_type(IR_PTR));
    for (int i = FIRST_ARGUMENT; i < count; i++) {
        IrValue *value = ir_operand(record->call, i);
        if (record->offsets[i] != NO_FIELD) {
            IrValue *field = ir_offset(&b, b.region->arguments.items[0], ir_index(&b, record->offsets[i]));
            pointer_map_put(arena, &loaded, value, load_slot(&b, field, value->type));
        }
        arguments[i] = pointer_map_get(&loaded, value) ?: value;
    }
    ir_call(&b, callee, arguments, count);
    ir_build(&b, OP_RETURN, NULL, 0);
    return start;
}

static void launch(Arena *arena, IrOp *call)
{
    Record record = lay_out_arguments(arena, call);
    IrBuilder b = ir_builder_before(call);
    IrValue *storage = ir_local(&b, record.size ?: 1, IR_FLAG(PUNNED));
    for (int i = FIRST_ARGUMENT; i < call->operands.count; i++)
        if (record.offsets[i] != NO_FIELD)
            store_slot(&b, ir_operand(call, i), ir_offset(&b, storage, ir_index(&b, record.offsets[i])));
    IrValue *start = define_start(arena, &record)->address;
    ir_call(&b, ir_operand(call, LAUNCHER)->function,
            IR_VALUES(ir_operand(call, REQUEST), start, storage, ir_index(&b, record.size)));
    ir_erase_op(call);
}

static bool is_to_be_launched(const IrOp *op)
{
    return op->opcode == OP_CALL && op->callee->flags & IR_FLAG(LAUNCHED) && op->operands.count >= FIRST_ARGUMENT &&
           ir_operand(op, LAUNCHER)->kind == VALUE_FUNCTION && !op->results.count;
}

void launch_regions(IrModule *module)
{
    Arena scratch = {0};
    IrOpList calls = {0};
    for (int i = 0; i < module->functions.count; i++) {
        const IrFunction *function = module->functions.items[i];
        if (!function->body)
            continue;
        IR_EACH_NESTED_OP (op, function->body)
            if (is_to_be_launched(op))
                VECTOR_PUSH(&scratch, &calls, op);
    }
    for (int i = 0; i < calls.count; i++)
        launch(&scratch, calls.items[i]);
    arena_release(&scratch);
}
