/* Opens and closes the loops and conditions of array statements. Each is a clean-up level. */
#include "frontend/irgen/expr/array/nest.h"

int nest_carry(Generator *g, Nest *nest, IrValue *first)
{
    VECTOR_PUSH(g->arena, &nest->carried, first);
    return nest->carried.count - 1;
}

IrValue *nest_advance(Generator *g, Nest *nest, int counter)
{
    IrValue *count = nest->carried.items[counter];
    nest->carried.items[counter] = ir_add_constant(g->b, count, 1);
    return count;
}

static void set_carried(Nest *nest, const IrValueList *values)
{
    nest->carried.count = values->count;
    for (int i = 0; i < values->count; i++)
        nest->carried.items[i] = values->items[i];
}

static void open_level(Generator *g, Nest *nest, IrOp *op)
{
    NestLevel level = {.op = op, .cleanup_level = begin_cleanup_level(g)};
    for (int i = 0; i < nest->carried.count; i++)
        VECTOR_PUSH(g->arena, &level.entering, nest->carried.items[i]);
    VECTOR_PUSH(g->arena, &nest->levels, level);
}

IrValue **nest_loop(Generator *g, Nest *nest, IrValue *const *extents, int rank)
{
    IrOp *loop = ir_begin_array_loop(g->b, extents, rank, nest->carried.items, nest->carried.count);
    if (nest->is_ordered)
        loop->flags |= IR_FLAG(ORDERED);
    open_level(g, nest, loop);
    for (int i = 0; i < nest->carried.count; i++)
        nest->carried.items[i] = ir_loop_carried(loop, i);
    IrValue **positions = ARENA_ARRAY(g->arena, IrValue *, rank + 1);
    for (int d = 0; d < rank; d++)
        positions[d] = ir_loop_index(loop, d);
    return positions;
}

void nest_if(Generator *g, Nest *nest, IrValue *condition)
{
    open_level(g, nest, ir_begin_if(g->b, condition));
}

void nest_else(Generator *g, Nest *nest)
{
    NestLevel *level = &VECTOR_LAST(&nest->levels);
    end_cleanup_level(g, level->cleanup_level);
    ir_else(g->b, level->op, nest->carried.items, level->entering.count);
    level->cleanup_level = begin_cleanup_level(g);
    set_carried(nest, &level->entering);
}

void nest_close(Generator *g, Nest *nest, int depth)
{
    while (nest->levels.count > depth) {
        IrOp *op = VECTOR_LAST(&nest->levels).op;
        if (op->opcode == OP_IF && g->b->region == op->regions[0])
            nest_else(g, nest);
        NestLevel level = VECTOR_POP(&nest->levels);
        end_cleanup_level(g, level.cleanup_level);
        ir_end(g->b, op, nest->carried.items, level.entering.count);
        set_carried(nest, &op->results);
    }
}

Choice begin_choice(Generator *g, IrValue *condition, Type type)
{
    Choice choice = {.type = type};
    nest_carry(g, &choice.nest, NULL);
    nest_if(g, &choice.nest, condition);
    return choice;
}

static void choose(Generator *g, Choice *choice, Value value)
{
    choice->nest.carried.items[0] =
        is_held_in_memory(choice->type) ? value.address : value_scalar(g, value, choice->type);
}

void choose_otherwise(Generator *g, Choice *choice, Value if_true)
{
    choose(g, choice, if_true);
    nest_else(g, &choice->nest);
}

Value end_choice(Generator *g, Choice *choice, Value if_false, IrValue *length)
{
    choose(g, choice, if_false);
    nest_close(g, &choice->nest, 0);
    IrValue *chosen = choice->nest.carried.items[0];
    return is_held_in_memory(choice->type) ? (Value){.address = chosen, .length = length} : (Value){.scalar = chosen};
}

static IrValue *gen_control_value(Generator *g, const Expr *expr)
{
    IrValue *value = gen_scalar(g, expr), *index = ir_to_index(g->b, value);
    if (ir_is_wide(value->type))
        gen_failure_if(g, ir_binary(g->b, OP_NE, ir_convert(g->b, index, value->type, 0), value),
                       "not supported: an index beyond 64 bits in FORALL or an array constructor", NULL, 0);
    return index;
}

IndexRange gen_index_range(Generator *g, const LoopControl *control)
{
    IrValue *first = gen_control_value(g, control->first);
    IrValue *last = gen_control_value(g, control->last);
    IrValue *step = gen_control_value(g, control->step);
    if (g->options->check_bounds)
        gen_failure_if(g, ir_binary(g->b, OP_EQ, step, ir_index(g->b, 0)),
                       arena_format(g->arena, "the step of '%s' is zero", control->variable->name), NULL, 0);
    return (IndexRange){first, step, gen_trip_count(g, first, last, step)};
}

void bind_index_at(Generator *g, const LoopControl *control, IndexRange range, IrValue *position)
{
    IrValue *index = ir_add(g->b, range.first, ir_mul(g->b, position, range.step));
    bind_index(g, control->variable, ir_convert(g->b, index, stored_type(control->variable->type), IR_FLAG(EXACT)));
}
