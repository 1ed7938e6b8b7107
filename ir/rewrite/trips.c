/* Clones the body of a `do` for one index, for a range, or for every trip. */
#include "ir/rewrite/trips.h"

#include "ir/analysis/loops.h"

IrValueList first_carried(Arena *scratch, const IrOp *loop)
{
    IrValueList values = {0};
    for (int i = 0; i < loop->results.count; i++)
        VECTOR_PUSH(scratch, &values, ir_loop_initial(loop, i));
    return values;
}

IrValueList clone_trip(IrBuilder *b, const IrOp *loop, IrMapping *mapping, IrValue *index, IrValue *const *carried)
{
    ir_map(mapping, ir_loop_index(loop, 0), index);
    for (int i = 0; i < loop->results.count; i++)
        ir_map(mapping, ir_loop_carried(loop, i), carried[i]);
    ir_clone_ops(b, loop->regions[0], mapping);
    IrValueList next = {0};
    for (int i = 0; i < loop->results.count; i++)
        VECTOR_PUSH(mapping->arena, &next, ir_mapped(mapping, ir_loop_next(loop, i)));
    return next;
}

IrOp *clone_range(IrBuilder *b, Arena *scratch, const IrOp *loop, IrValue *first, IrValue *end, IrValue *const *carried)
{
    IrOp *copy = ir_clone_op(b, loop, &(IrMapping){.arena = scratch});
    ir_set_operand(copy, 0, first);
    ir_set_operand(copy, 1, end);
    for (int i = 0; i < loop->results.count; i++)
        ir_set_initial(copy, i, carried[i]);
    return copy;
}

void replace_op(IrOp *op, IrValue *const *results)
{
    for (int i = 0; i < op->results.count; i++)
        ir_replace_uses(op->results.items[i], results[i]);
    ir_erase_op(op);
}

void move_into_branch(IrOp *loop, IrOp *branch, int side)
{
    IrOp *yield = branch->regions[side]->last;
    ir_move_op(loop, yield->region, yield);
    for (int i = 0; i < loop->results.count; i++) {
        ir_replace_uses(loop->results.items[i], branch->results.items[i]);
        ir_set_operand(yield, i, loop->results.items[i]);
    }
}

void unroll_loop(IrOp *loop)
{
    Arena scratch = {0};
    IrBuilder b = ir_builder_before(loop);
    IrValueList carried = first_carried(&scratch, loop);
    for (int64_t trip = 0, trips = constant_trips(loop); trip < trips; trip++) {
        IrValue *index = ir_add_constant(&b, ir_do_first(loop), trip);
        carried = clone_trip(&b, loop, &(IrMapping){.arena = &scratch}, index, carried.items);
    }
    replace_op(loop, carried.items);
    arena_release(&scratch);
}
