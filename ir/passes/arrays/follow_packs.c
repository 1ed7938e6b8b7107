/* follow-packs: a statement that only goes through the elements of a packed vector, as in a(indices_where(mask)) = 0,
 * runs in the packing loop instead, under its mask. The vector then vanishes, and so may the count of its elements.
 * Requires: simplified IR with array statements.  Preserves: every value, and the order of the elements. */
#include "ir/analysis/definition.h"
#include "ir/passes/passes.h"
#include "ir/rewrite/uses.h"

typedef struct {
    Arena *arena;
    IrOp *buffer;
    Definition pack; /* of no box: only its ops and its value are set */
    IrOp *branch;    /* around its update */
    IrOp *consumer;
} Stream;

static bool is_increment(const IrValue *value, const IrValue *counter)
{
    const IrOp *sum = ir_defined_by(value, OP_ADD);
    return sum && ir_operand(sum, 0) == counter && ir_is_integer_constant(ir_operand(sum, 1), 1);
}

static int use_count(const IrValue *value)
{
    int count = 0;
    IR_EACH_USE (use, value)
        count++;
    return count;
}

/* The loop ends with `if (mask) { vector(counter++) = value }`, and looks at the counter nowhere else. */
static bool match_append(Stream *s)
{
    enum { COUNTER_USES = 3 };
    const IrOp *loop = s->pack.loop, *next = loop->regions[0]->last;
    const IrValue *vector = ir_loop_carried(loop, 0), *counter = ir_loop_carried(loop, 1);
    IrOp *branch = s->branch = ir_defined_by(ir_operand(next, 0), OP_IF);
    if (!branch || branch->next != next || branch->results.count != 2 || ir_operand(next, 0) != ir_result(branch) ||
        ir_operand(next, 1) != branch->results.items[1])
        return false;
    const IrOp *taken = branch->regions[0]->last, *skipped = branch->regions[1]->first;
    IrOp *update = s->pack.update = ir_defined_by(ir_operand(taken, 0), OP_ARRAY_UPDATE);
    if (!update || update->flags || update->immediate || skipped->opcode != OP_YIELD)
        return false;
    s->pack.value = ir_last_operand(update);
    return ir_operand(update, 0) == vector && ir_operand(update, 1) == counter &&
           is_increment(ir_operand(taken, 1), counter) && ir_has_one_use(ir_operand(taken, 1)) &&
           ir_operand(skipped, 0) == vector && ir_operand(skipped, 1) == counter && use_count(counter) == COUNTER_USES;
}

static bool match_pack(Stream *s, IrOp *store)
{
    IrOp *loop = store->opcode == OP_ARRAY_MERGE_STORE ? ir_defined_by(ir_operand(store, 1), OP_ARRAY_LOOP) : NULL;
    s->pack = (Definition){.store = store, .loop = loop, .ref = ir_result(s->buffer)};
    return loop && store->region == s->buffer->region && ir_operand(store, 2) == s->pack.ref &&
           ir_loop_index_count(loop) == 1 && loop->results.count == 2 && !loop->results.items[1]->uses &&
           ir_loop_initial(loop, 0) == ir_operand(store, 0) && ir_is_integer_constant(ir_loop_initial(loop, 1), 0) &&
           match_append(s);
}

/* One loop over the whole vector, whose index serves for nothing else. */
static bool match_consumer(Stream *s, BufferUseList uses)
{
    IrOp *loop = s->consumer = statement_loop(uses.items[1].op, s->buffer->region);
    if (loop->opcode != OP_ARRAY_LOOP || ir_loop_index_count(loop) != 1 || repeats_within(loop, s->buffer->region) ||
        ir_operand(loop, 0) != ir_requested_shape(s->buffer).extents[0])
        return false;
    for (int i = 1; i < uses.count; i++) {
        const IrOp *fetch = uses.items[i].op;
        if (uses.items[i].subscripted != fetch || fetch->flags || fetch->immediate ||
            ir_operand(fetch, 1) != ir_loop_index(loop, 0) ||
            !ir_types_match(ir_result(fetch)->type, s->pack.value->type))
            return false;
    }
    return use_count(ir_loop_index(loop, 0)) == uses.count - 1;
}

static bool can_be_delayed(const Stream *s)
{
    Effects reads = definition_effects(s->arena, &s->pack);
    Effects passed = effects_until_reads_end(s->arena, s->pack.store, s->consumer);
    return !effects_are_observable(&reads) && !passed.does_io && !effects_conflict(&reads, &passed);
}

/* Leaves the builder in the branch, and returns that. */
static IrOp *begin_selected_element(const Stream *s, IrBuilder *b, IrMapping *mapping)
{
    for (const IrOp *op = s->pack.loop->regions[0]->first; op != s->branch; op = op->next)
        ir_clone_op(b, op, mapping);
    IrOp *branch = ir_begin_if(b, ir_mapped(mapping, ir_operand(s->branch, 0)));
    const IrOp *yield = s->branch->regions[0]->last;
    for (const IrOp *op = s->branch->regions[0]->first; op != yield; op = op->next)
        if (op != s->pack.update && op != ir_operand(yield, 1)->op)
            ir_clone_op(b, op, mapping);
    return branch;
}

static void run_under_mask(const Stream *s, BufferUseList uses)
{
    IrOp *consumer = s->consumer;
    IrBuilder b = ir_builder_before(consumer);
    IrMapping mapping = {.arena = s->arena};
    reload_arrays(&b, s->pack.loop, &mapping);
    int count = consumer->results.count;
    IrValue **carried = ARENA_ARRAY(s->arena, IrValue *, count + 1);
    for (int i = 0; i < count; i++)
        carried[i] = ir_loop_initial(consumer, i);
    IrOp *loop = ir_begin_array_loop(&b, IR_VALUES(ir_operand(s->pack.loop, 0)), carried, count);
    loop->flags = consumer->flags;
    ir_map(&mapping, ir_loop_index(s->pack.loop, 0), ir_loop_index(loop, 0));
    IrOp *branch = begin_selected_element(s, &b, &mapping);
    for (int i = 1; i < uses.count; i++)
        ir_replace_op(uses.items[i].op, (IrValue *[]){ir_mapped(&mapping, s->pack.value)});
    for (int i = 0; i < count; i++) {
        ir_replace_uses(ir_loop_carried(consumer, i), ir_loop_carried(loop, i));
        carried[i] = ir_loop_next(consumer, i);
    }
    ir_splice_ops(&b, consumer->regions[0]);
    ir_else(&b, branch, carried, count);
    ir_end(&b, branch, ir_all_carried(loop).items, count);
    ir_end(&b, loop, branch->results.items, count);
    ir_replace_op(consumer, loop->results.items);
}

static bool follow_pack(Arena *scratch, IrOp *buffer)
{
    Stream s = {.arena = scratch, .buffer = buffer};
    BufferUseList uses;
    if (ir_result(buffer)->type.rank != 1 || !collect_buffer_uses(scratch, buffer, &uses) || uses.count < 2 ||
        !match_pack(&s, uses.items[0].op) || !match_consumer(&s, uses) || !can_be_delayed(&s))
        return false;
    IrBuilder b = ir_builder_before(s.pack.loop);
    ir_remark(&b, "substituted",
              arena_format(b.module->arena, "%s is not stored: %s runs under its mask", buffer->name ?: "the vector",
                           line_phrase(s.consumer)));
    run_under_mask(&s, uses);
    ir_erase_op(s.pack.store);
    ir_erase_op(s.pack.loop);
    return true;
}

bool follow_packs(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)options;
    return transform_buffers(scratch, function, follow_pack);
}
