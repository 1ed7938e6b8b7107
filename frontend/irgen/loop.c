/* DO and DO CONCURRENT. */
#include "frontend/irgen/context.h"

/* The values of an integer DO variable, in i64. With a step of 1 the loop's index is the value itself, and otherwise it
 * counts from 0. */
typedef struct {
    IrValue *first, *step;
    IrValue *start, *end; /* of the index */
} Iterations;

/* Is it too small to make a bound overflow when it is added? That is known at once, except of an integer(8) variable.
 */
static IrValue *is_short_step(Generator *g, IrValue *step, const Expr *stride)
{
    if (!stride || type_size(stride->type) < (int64_t)sizeof(int64_t))
        return ir_bool(g->b, true);
    IrValue *is_above_least = ir_binary(g->b, OP_GE, step, ir_index(g->b, INT32_MIN));
    return ir_binary(g->b, OP_AND, is_above_least, ir_binary(g->b, OP_LE, step, ir_index(g->b, INT32_MAX)));
}

IrValue *gen_trip_count(Generator *g, IrValue *first, IrValue *last, IrValue *step, const Expr *stride)
{
    IrBuilder *b = g->b;
    if (ir_is_integer_constant(is_short_step(g, step, stride), true))
        return ir_trip_count(b, first, last, step);
    IrValue *ascends = ir_binary(b, OP_GT, step, ir_index(b, 0));
    IrValue *is_behind = ir_binary(b, OP_LT, last, first), *is_ahead = ir_binary(b, OP_GT, last, first);
    IrValue *is_empty = ir_select(b, ascends, is_behind, is_ahead);
    IrValue *distance = ir_sub(b, ir_select(b, is_empty, first, last), first);
    IrValue *count = ir_add_constant(b, ir_binary(b, OP_DIV, distance, step), 1);
    return ir_not_negative(b, ir_select(b, is_empty, ir_index(b, 0), count));
}

static Iterations gen_iterations(Generator *g, const LoopControl *control)
{
    IrValue *first = gen_index(g, control->first), *last = gen_index(g, control->last);
    IrValue *step = gen_index(g, control->step);
    if (ir_is_integer_constant(last, INT64_MAX)) /* as good as endless, and the end does not overflow */
        last = ir_select(g->b, is_short_step(g, step, control->step), ir_index(g->b, INT64_MAX / 2), last);
    if (ir_is_integer_constant(step, 1))
        return (Iterations){first, step, first, ir_add_constant(g->b, last, 1)};
    if (g->options->check_all)
        gen_failure_if(g, ir_binary(g->b, OP_EQ, step, ir_index(g->b, 0)), "the step of the loop is zero", NULL, 0);
    return (Iterations){first, step, ir_index(g->b, 0), gen_trip_count(g, first, last, step, control->step)};
}

static IrValue *value_at(Generator *g, const Iterations *iterations, IrValue *index, Type type, IrFlags flags)
{
    if (!ir_is_integer_constant(iterations->step, 1))
        index = ir_add(g->b, iterations->first, ir_mul(g->b, index, iterations->step));
    return ir_convert(g->b, index, stored_type(type), flags);
}

static void run_body(Generator *g, void (*body)(Generator *g, const void *data), const void *data)
{
    int level = begin_cleanup_level(g);
    body(g, data);
    end_cleanup_level(g, level);
}

/* A feature that Fortran 95 deleted: the step is added again and again, as often as is worked out beforehand. */
static void gen_real_loop(Generator *g, const LoopControl *control, Value variable,
                          void (*body)(Generator *g, const void *data), const void *data)
{
    IrBuilder *b = g->b;
    Type type = control->variable->type;
    IrValue *first = gen_scalar(g, control->first), *last = gen_scalar(g, control->last);
    IrValue *step = gen_scalar(g, control->step);
    IrValue *count = ir_binary(b, OP_DIV, ir_add(b, ir_sub(b, last, first), step), step);
    construct_value(g, variable, (Value){.scalar = first}, type);
    IrOp *loop = ir_begin_do(b, ir_index(b, 0), ir_convert(b, count, ir_type(IR_I64), 0), NULL, 0);
    run_body(g, body, data);
    construct_value(g, variable, (Value){.scalar = ir_add(b, value_scalar(g, variable, type), step)}, type);
    ir_end(b, loop, NULL, 0);
}

void gen_counted_loop(Generator *g, const LoopControl *control, void (*body)(Generator *g, const void *data),
                      const void *data)
{
    Type type = control->variable->type;
    Value variable = gen_value(g, &(Expr){.kind = EXPR_VARIABLE, .type = type, .symbol = control->variable});
    if (type.category == TYPE_REAL) {
        gen_real_loop(g, control, variable, body, data);
        return;
    }
    int level = begin_cleanup_level(g);
    Iterations iterations = gen_iterations(g, control);
    end_cleanup_level(g, level);

    IrOp *loop = ir_begin_do(g->b, iterations.start, iterations.end, NULL, 0);
    IrValue *current = value_at(g, &iterations, ir_loop_index(loop, 0), type, IR_FLAG(EXACT));
    construct_value(g, variable, (Value){.scalar = current}, type);
    run_body(g, body, data);
    ir_end(g->b, loop, NULL, 0);

    /* F2018 11.1.7.4.3: the variable is left one step past its last value, which need not fit its kind. */
    IrValue *final = value_at(g, &iterations, ir_binary(g->b, OP_MAX, iterations.start, iterations.end), type, 0);
    construct_value(g, variable, (Value){.scalar = final}, type);
}

static void gen_iteration(Generator *g, const Stmt *loop, const Block *body)
{
    Exit *cycle = begin_exit(g);
    pointer_map_put(g->arena, &g->procedure->cycles, loop, cycle);
    gen_block(g, body);
    end_exit(g, cycle);
}

static void gen_do_body(Generator *g, const void *data)
{
    const Stmt *loop = data;
    gen_iteration(g, loop, &loop->loop.body);
}

void gen_do(Generator *g, const Stmt *stmt)
{
    if (stmt->loop.control.variable) {
        gen_counted_loop(g, &stmt->loop.control, gen_do_body, stmt);
        return;
    }
    IrOp *loop = ir_begin_loop(g->b, NULL, 0);
    if (stmt->loop.condition) {
        IrOp *finished = ir_begin_if(g->b, ir_not(g->b, gen_condition(g, stmt->loop.condition)));
        take_exit(g, pointer_map_get(&g->procedure->exits, stmt));
        ir_end(g->b, finished, NULL, 0);
    }
    gen_do_body(g, stmt);
    ir_end(g->b, loop, NULL, 0);
}

static void gen_concurrent_body(Generator *g, const Stmt *stmt)
{
    const Scope *locals = stmt->concurrent.locals;
    IrOp *active = stmt->concurrent.mask ? ir_begin_if(g->b, gen_condition(g, stmt->concurrent.mask)) : NULL;
    int level = begin_cleanup_level(g);
    for (int i = 0; locals && i < locals->symbols.count; i++)
        create_variable(g, locals->symbols.items[i]);
    gen_iteration(g, stmt, &stmt->concurrent.body);
    end_cleanup_level(g, level);
    if (active)
        ir_end(g->b, active, NULL, 0);
}

static IrOp *begin_concurrent_loop(Generator *g, const Stmt *stmt, int control, const Iterations *iterations)
{
    const Symbol *index = stmt->concurrent.controls.items[control].variable;
    IrOp *loop = ir_begin_do(g->b, iterations->start, iterations->end, NULL, 0);
    if (index_separates_writes(g->arena, stmt, index))
        loop->flags |= IR_FLAG(INDEPENDENT);
    bind_index(g, index, value_at(g, iterations, ir_loop_index(loop, 0), index->type, IR_FLAG(EXACT)));
    return loop;
}

void gen_do_concurrent(Generator *g, const Stmt *stmt)
{
    int count = stmt->concurrent.controls.count, innermost = innermost_control(stmt);
    Iterations *iterations = ARENA_ARRAY(g->arena, Iterations, count);
    for (int i = 0; i < count; i++)
        iterations[i] = gen_iterations(g, &stmt->concurrent.controls.items[i]);

    /* Headers list their indices either from the fastest to the slowest, or the other way round. */
    IrOpList loops = {0};
    for (int i = 0; i < count; i++) {
        int control = innermost == 0 ? count - 1 - i : i;
        if (control != innermost)
            VECTOR_PUSH(g->arena, &loops, begin_concurrent_loop(g, stmt, control, &iterations[control]));
    }
    VECTOR_PUSH(g->arena, &loops, begin_concurrent_loop(g, stmt, innermost, &iterations[innermost]));
    gen_concurrent_body(g, stmt);
    while (loops.count > 0)
        ir_end(g->b, VECTOR_POP(&loops), NULL, 0);
}
