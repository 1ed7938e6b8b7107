/* Two functions are made. `NAME.loop` is the loop, with its bounds, its first values and the captured values as
 * parameters. `NAME.chunk` reads these from a record in the caller's frame, calls it, and writes the results there. */
#include "ir/passes/parallel/outline.h"

#include "abi/runtime/parallel.h"
#include "ir/analysis/reductions.h"
#include "ir/rewrite/slots.h"
#include "support/integers.h"

enum { BOUND_COUNT = 2, FIELD_ALIGNMENT = 8, PARTIAL_BYTES = 2 * sizeof(Quad) };

typedef struct {
    Arena *arena;
    IrOp *loop;
    const Captures *captures;
    IrOpcode *combiners; /* for each carried value */
    IrValueList inputs;  /* a chunk's first values, then the captured values */
    int64_t *offsets;    /* in the record: of each input, then of the chunks' results */
} Outline;

/* ---- The record */

static void lay_out_record(Outline *outline)
{
    outline->offsets = ARENA_ARRAY(outline->arena, int64_t, outline->inputs.count + 1);
    for (int i = 0; i < outline->inputs.count; i++)
        outline->offsets[i + 1] =
            outline->offsets[i] + align_up(slot_size(outline->inputs.items[i]->type), FIELD_ALIGNMENT);
}

static IrValue *input_address(IrBuilder *b, const Outline *outline, IrValue *record, int index)
{
    return ir_offset(b, record, ir_index(b, outline->offsets[index]));
}

static IrValue *partial_offset(IrBuilder *b, const Outline *outline, IrValue *chunk, int index)
{
    IrValue *row = ir_mul(b, chunk, ir_index(b, (int64_t)outline->loop->results.count * PARTIAL_BYTES));
    return ir_add_constant(b, row, outline->offsets[outline->inputs.count] + (int64_t)index * PARTIAL_BYTES);
}

/* ---- Reductions */

/* Where combining a value twice does no harm, every chunk starts from the loop's own first value. */
static IrValue *first_value_of_chunk(IrModule *module, IrOpcode combiner, IrValue *first)
{
    if (combiner == OP_ADD && ir_is_complex(first->type))
        return ir_complex(module, first->type, -0.0, -0.0);
    if (combiner == OP_ADD && ir_is_real(first->type))
        return ir_real(module, first->type, -0.0);
    if (combiner == OP_ADD || combiner == OP_XOR || combiner == OP_MUL)
        return ir_number(module, first->type, combiner == OP_MUL);
    return first;
}

/* A part of an integer sum may overflow although the whole does not. */
static IrFlags step_flags(IrOpcode combiner, IrType type)
{
    return ir_is_integer(type) && (combiner == OP_ADD || combiner == OP_MUL) ? IR_FLAG(WRAPS) : 0;
}

static void prepare_reductions(Outline *outline)
{
    IrOp *loop = outline->loop;
    outline->combiners = ARENA_ARRAY(outline->arena, IrOpcode, loop->results.count);
    for (int i = 0; i < loop->results.count; i++) {
        Reduction reduction = find_reduction(outline->arena, loop, i);
        IrValue *first = ir_loop_initial(loop, i);
        for (int j = 0; j < reduction.steps.count; j++)
            reduction.steps.items[j].op->flags |= step_flags(reduction.opcode, first->type);
        outline->combiners[i] = reduction.opcode;
        VECTOR_PUSH(outline->arena, &outline->inputs,
                    first_value_of_chunk(ir_module_of(loop), reduction.opcode, first));
    }
}

static IrValueList combine_in_order(IrBuilder *b, const Outline *outline, IrValue *record, IrValue *chunk_count)
{
    int count = outline->loop->results.count;
    if (!count)
        return (IrValueList){0};
    IrValue **values = ARENA_ARRAY(outline->arena, IrValue *, count);
    for (int i = 0; i < count; i++)
        values[i] = ir_loop_initial(outline->loop, i);
    IrOp *chunks = ir_begin_do(b, ir_index(b, 0), chunk_count, values, count);
    chunks->flags |= IR_FLAG(COLD);
    for (int i = 0; i < count; i++) {
        IrType type = values[i]->type;
        IrValue *address = ir_offset(b, record, partial_offset(b, outline, ir_loop_index(chunks, 0), i));
        values[i] = ir_binary_with(b, outline->combiners[i], ir_loop_carried(chunks, i), load_slot(b, address, type),
                                   step_flags(outline->combiners[i], type));
    }
    ir_end(b, chunks, values, count);
    return chunks->results;
}

/* ---- The functions */

static IrFunction *new_function(const IrOp *loop, const char *suffix)
{
    IrModule *module = ir_module_of(loop);
    const char *stem = arena_format(module->arena, "%s.%s", loop->region->function->name, suffix);
    IrFunction *function = ir_function_new(module, ir_fresh_name(module, stem), IR_FLAG(INTERNAL));
    function->source = loop->source;
    return function;
}

static void add_parameter(IrFunction *function, IrType type, IrFlags flags)
{
    VECTOR_PUSH(function->module->arena, &function->parameters, (IrParameter){.type = type, .flags = flags});
}

/* Short leading extents matter to the vectoriser, and a parameter's type does not hold them. */
static IrValue *with_constant_extents(IrBuilder *b, IrValue *parameter, const IrValue *captured)
{
    if (parameter->type.rank < 2 || !(ir_defined_by(captured, OP_BUFFER_ALLOC) || ir_defined_by(captured, OP_ALLOCATE)))
        return parameter;
    IrShape requested = ir_requested_shape(captured->op);
    if (requested.extents[0]->kind != VALUE_INTEGER || captured->op->flags & IR_FLAG(MAY_FAIL))
        return parameter;
    IrShape shape = ir_ref_shape(b, parameter);
    for (int d = 0; d < shape.rank; d++)
        if (requested.extents[d]->kind == VALUE_INTEGER)
            shape.extents[d] = requested.extents[d];
    return ir_array_ref(b, ir_ref_base(b, parameter), &shape, NULL);
}

/* The serial loop keeps the names, the remarks and the temporaries, so that --explain meets each once. */
static void remove_descriptions(Arena *arena, const IrOp *copy, const IrPassOptions *options)
{
    IrOpList ops = ir_collect_ops(arena, copy->regions[0]);
    for (int i = ops.count - 1; i >= 0; i--) {
        if (!options->statistics)
            ops.items[i]->flags &= ~IR_FLAG(TEMPORARY);
        if (ir_has_trait(ops.items[i], IR_DEBUG))
            ir_erase_op(ops.items[i]);
    }
}

static IrFunction *define_loop_function(const Outline *outline, const IrPassOptions *options)
{
    const IrOp *loop = outline->loop;
    const Captures *captures = outline->captures;
    IrFunction *function = new_function(loop, "loop");
    for (int i = 0; i < loop->operands.count; i++)
        add_parameter(function, ir_operand(loop, i)->type, 0);
    for (int i = 0; i < captures->values.count; i++)
        add_parameter(function, captures->values.items[i].value->type, captures->values.items[i].flags);
    for (int i = 0; i < loop->results.count; i++)
        VECTOR_PUSH(function->module->arena, &function->results, loop->results.items[i]->type);

    IrRegion *body = ir_function_define(function);
    IrBuilder b = {.module = function->module, .region = body, .source = loop->source};
    IrMapping mapping = {.arena = outline->arena};
    for (int i = 0; i < captures->values.count; i++) {
        IrValue *captured = captures->values.items[i].value;
        ir_map(&mapping, captured,
               with_constant_extents(&b, body->arguments.items[loop->operands.count + i], captured));
    }
    for (int i = 0; i < captures->derivations.count; i++)
        ir_clone_op(&b, captures->derivations.items[i], &mapping);
    IrOp *copy = ir_clone_op(&b, loop, &mapping);
    for (int i = 0; i < copy->operands.count; i++)
        ir_set_operand(copy, i, body->arguments.items[i]);
    ir_build(&b, OP_RETURN, copy->results.items, copy->results.count);
    remove_descriptions(outline->arena, copy, options);
    return function;
}

/* Its parameters are those of a SituChunk. */
static IrFunction *define_chunk_function(const Outline *outline, IrFunction *loop_function)
{
    IrFunction *function = new_function(outline->loop, "chunk");
    add_parameter(function, ir_type(IR_PTR), 0);
    for (int i = 0; i <= BOUND_COUNT; i++)
        add_parameter(function, ir_type(IR_I64), 0);
    IrRegion *body = ir_function_define(function);
    IrBuilder b = {.module = function->module, .region = body, .source = function->source};
    IrValue *record = body->arguments.items[0], *number = body->arguments.items[1];

    IrValueList arguments = {0};
    for (int i = 0; i < BOUND_COUNT; i++)
        VECTOR_PUSH(outline->arena, &arguments, body->arguments.items[2 + i]);
    for (int i = 0; i < outline->inputs.count; i++)
        VECTOR_PUSH(outline->arena, &arguments,
                    load_slot(&b, input_address(&b, outline, record, i), outline->inputs.items[i]->type));
    IrOp *call = ir_call(&b, loop_function, arguments.items, arguments.count);
    for (int i = 0; i < call->results.count; i++)
        store_slot(&b, call->results.items[i], ir_offset(&b, record, partial_offset(&b, outline, number, i)));
    ir_build(&b, OP_RETURN, NULL, 0);
    return function;
}

/* Returns the record. */
static IrValue *hand_to_runtime(IrBuilder *b, Outline *outline, const RuntimeFunction *runner, IrValue *count,
                                const IrPassOptions *options)
{
    const IrOp *loop = outline->loop;
    prepare_reductions(outline);
    for (int i = 0; i < outline->captures->values.count; i++)
        VECTOR_PUSH(outline->arena, &outline->inputs, outline->captures->values.items[i].value);
    lay_out_record(outline);
    IrFunction *chunk = define_chunk_function(outline, define_loop_function(outline, options));

    IrValue *size = partial_offset(b, outline, ir_index(b, SITU_MOST_CHUNKS), 0);
    IrValue *record = ir_local(b, size->integer ?: 1, IR_FLAG(PUNNED));
    for (int i = 0; i < outline->inputs.count; i++)
        store_slot(b, outline->inputs.items[i], input_address(b, outline, record, i));
    ir_call_runtime(b, runner, IR_VALUES(chunk->address, record, ir_do_first(loop), ir_do_end(loop), count));
    /* These also keep buffers alive until the threads are done. */
    for (int i = 0; i < outline->inputs.count; i++)
        if (ir_is_address(outline->inputs.items[i]->type))
            ir_build(b, OP_CLOBBER, &outline->inputs.items[i], 1);
    return record;
}

IrValueList run_in_chunks(IrBuilder *b, Arena *arena, IrOp *loop, const Captures *captures, IrValue *chunk_count,
                          const IrPassOptions *options)
{
    Outline outline = {.arena = arena, .loop = loop, .captures = captures};
    IrValue *record = hand_to_runtime(b, &outline, RUNTIME(situ_run_chunks), chunk_count, options);
    return combine_in_order(b, &outline, record, chunk_count);
}

void run_as_wavefront(IrBuilder *b, Arena *arena, IrOp *loop, const Captures *captures, IrValue *tiles_per_band,
                      const IrPassOptions *options)
{
    Outline outline = {.arena = arena, .loop = loop, .captures = captures};
    hand_to_runtime(b, &outline, RUNTIME(situ_run_wavefront), tiles_per_band, options);
}
