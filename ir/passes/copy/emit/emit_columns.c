/* Emits a statement that moves whole columns: the runtime puts the moves in order, and each is a plain copy. */
#include "abi/runtime/moves.h"
#include "ir/analysis/placement.h"
#include "ir/passes/copy/emit/emit.h"

typedef struct {
    IrBuilder *b;
    const Definition *box;
    IrShape shape; /* of a column */
    IrValue *origins[IR_MAX_RANK];
    IrValue *spare;
} Columns;

static IrShape column_shape(IrBuilder *b, const Definition *box)
{
    IrShape shape = {.rank = box->ref->type.rank - 1, .element_size = ir_index(b, box->ref->type.element_size)};
    for (int d = 0; d < shape.rank; d++)
        shape.extents[d] = ir_not_negative(b, ir_operand(box->loop, d));
    return shape;
}

IrValue *has_long_columns(Emitter *emitter, const ColumnMoves *moves)
{
    IrBuilder *b = &emitter->b;
    IrShape shape = column_shape(b, moves->box);
    IrValue *bytes = ir_mul(b, ir_element_count(b, &shape), shape.element_size);
    return ir_binary(b, OP_GE, bytes, ir_index(b, SHORTEST_MOVED_COLUMN));
}

static IrValue *computed_again(IrBuilder *b, IrValue *value, const IrOp *loop, IrMapping *mapping)
{
    if (ir_is_defined_inside(value, loop) && ir_mapped(mapping, value) == value) {
        for (int i = 0; i < value->op->operands.count; i++)
            computed_again(b, ir_operand(value->op, i), loop, mapping);
        ir_clone_op(b, value->op, mapping);
    }
    return ir_mapped(mapping, value);
}

static void list_sources(const Columns *c, IrValue *source, IrValue *work, IrValue *count, Arena *arena)
{
    IrOp *loop = ir_begin_do(c->b, ir_index(c->b, 0), count, NULL, 0);
    IrValue *column = ir_loop_index(loop, 0);
    IrMapping mapping = {.arena = arena};
    ir_map(&mapping, ir_loop_index(c->box->loop, c->shape.rank), column);
    IrValue *position = computed_again(c->b, source, c->box->loop, &mapping);
    ir_store(c->b, ir_sub(c->b, position, c->origins[c->shape.rank]), ir_element(c->b, work, &column));
    ir_end(c->b, loop, NULL, 0);
}

/* A NULL column is the spare one. */
static IrValue *address_in(const Columns *c, IrValue *column, IrValue *const *indices)
{
    if (!column)
        return ir_element(c->b, c->spare, indices);
    IrValue *positions[IR_MAX_RANK];
    for (int d = 0; d <= c->shape.rank; d++)
        positions[d] = ir_add(c->b, c->origins[d], d < c->shape.rank ? indices[d] : column);
    return ir_element(c->b, c->box->ref, positions);
}

static void copy_column(const Columns *c, IrValue *to, IrValue *from)
{
    IrValue *indices[IR_MAX_RANK];
    ir_begin_nest(c->b, &c->shape, IR_FLAG(INDEPENDENT), indices);
    IrValue *value = ir_load(c->b, address_in(c, from, indices), c->box->value->type, 0);
    ir_store(c->b, value, address_in(c, to, indices));
    ir_end_nest(c->b, &c->shape);
}

static void emit_move(const Columns *c, IrValue *to, IrValue *from)
{
    IrBuilder *b = c->b;
    IrOp *saves = ir_begin_if(b, ir_binary(b, OP_EQ, to, ir_index(b, SITU_SPARE_COLUMN)));
    copy_column(c, NULL, from);
    ir_else(b, saves, NULL, 0);
    IrOp *restores = ir_begin_if(b, ir_binary(b, OP_EQ, from, ir_index(b, SITU_SPARE_COLUMN)));
    copy_column(c, to, NULL);
    ir_else(b, restores, NULL, 0);
    copy_column(c, to, from);
    ir_end(b, restores, NULL, 0);
    ir_end(b, saves, NULL, 0);
}

static IrValue *load_work(IrBuilder *b, IrValue *work, IrValue *position)
{
    return ir_load(b, ir_element(b, work, &position), ir_type(IR_I64), 0);
}

void emit_column_moves(Emitter *emitter, const ColumnMoves *moves)
{
    IrBuilder *b = &emitter->b;
    Columns c = {b, moves->box, .shape = column_shape(b, moves->box)};
    for (int d = 0; d <= c.shape.rank; d++)
        c.origins[d] = linear_build(b, &c.box->origin[d]);
    c.spare = ir_buffer_alloc(b, &c.shape, IR_FLAG(TEMPORARY), storage_label(emitter, STORAGE_SLICE));
    IrValue *count = ir_not_negative(b, ir_operand(c.box->loop, c.shape.rank));
    IrShape room = {1, ir_index(b, sizeof(int64_t)), .extents = {ir_mul(b, count, ir_index(b, SITU_WORK_PER_COLUMN))}};
    IrValue *work = ir_buffer_alloc(b, &room, IR_FLAG(TEMPORARY), storage_label(emitter, STORAGE_MOVES));
    list_sources(&c, moves->source, work, count, emitter->statement->arena);
    IrValue *move_count = ir_call_runtime(b, RUNTIME(situ_order_moves), IR_VALUES(ir_ref_base(b, work), count));
    IrValue *first = ir_mul(b, count, ir_index(b, SITU_WORK_BEFORE_MOVES));
    IrOp *loop = ir_begin_do(b, ir_index(b, 0), move_count, NULL, 0);
    IrValue *pair = ir_add(b, first, ir_mul(b, ir_loop_index(loop, 0), ir_index(b, 2)));
    IrValue *to = load_work(b, work, pair), *from = load_work(b, work, ir_add_constant(b, pair, 1));
    emit_move(&c, to, from);
    ir_end(b, loop, NULL, 0);
}
