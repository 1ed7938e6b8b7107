/* DO and DO CONCURRENT. */
#include "frontend/irgen/expr/triplet.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/stmt/statements.h"
#include "ir/linear.h"

/* The values of an integer DO variable, in i64 or i128. The loop's index is the value itself, or else counts from 0. */
typedef struct {
    IrValue *first, *step;
    IrValue *start, *end; /* of the index */
    bool index_is_value;
    bool wraps; /* the distance from `first` may not fit */
} Iterations;

static void check_step(Generator *g, IrValue *step)
{
    if (g->options->check_all || g->options->check_loops)
        gen_failure_if(g, ir_binary(g->b, OP_EQ, step, ir_convert(g->b, ir_index(g->b, 0), step->type, 0)),
                       "the step of the loop is zero", NULL, 0);
}

static void check_unchanged(Generator *g, const Symbol *symbol, Value variable, IrValue *expected)
{
    if (g->options->check_loops)
        gen_failure_if(g, ir_binary(g->b, OP_NE, value_scalar(g, variable, symbol->type), expected),
                       arena_format(g->arena, "the loop variable %s has been changed", symbol->name), NULL, 0);
}

static Iterations gen_wide_iterations(Generator *g, const LoopControl *control)
{
    IrValue *first = gen_scalar(g, control->first), *last = gen_scalar(g, control->last);
    IrValue *step = gen_scalar(g, control->step);
    check_step(g, step);
    return (Iterations){first, step, ir_index(g->b, 0), gen_any_trip_count(g, first, last, step), .wraps = true};
}

static Iterations gen_iterations(Generator *g, const LoopControl *control)
{
    if (control->variable->type.kind == WIDEST_KIND)
        return gen_wide_iterations(g, control);
    IrValue *first = gen_index(g, control->first), *last = gen_index(g, control->last);
    IrValue *step = gen_index(g, control->step), *zero = ir_index(g->b, 0);
    if (ir_is_integer_constant(step, 1) && !may_be_near_limit(first))
        return (Iterations){first, step, first, gen_loop_end(g, last), .index_is_value = true};
    check_step(g, step);
    bool is_wide = may_be_near_limit(first) || may_be_near_limit(last) || may_be_near_limit(step);
    return (Iterations){first, step, zero, (is_wide ? gen_any_trip_count : gen_trip_count)(g, first, last, step),
                        .wraps = is_wide && !ir_is_integer_constant(step, 1)};
}

static IrValue *value_at(Generator *g, const Iterations *iterations, IrValue *index, Type type, IrFlags flags)
{
    IrFlags wraps = iterations->wraps || (!flags && may_be_near_limit(iterations->first)) ? IR_FLAG(WRAPS) : 0;
    if (!iterations->index_is_value)
        index = ir_binary_with(
            g->b, OP_ADD, iterations->first,
            ir_binary_with(g->b, OP_MUL, ir_convert(g->b, index, iterations->step->type, 0), iterations->step, wraps),
            wraps);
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
    check_step(g, step);
    IrValue *count = ir_binary(b, OP_DIV, ir_add(b, ir_sub(b, last, first), step), step);
    construct_value(g, variable, (Value){.scalar = first}, type);
    IrOp *loop = ir_begin_do(b, ir_index(b, 0), ir_convert(b, count, ir_type(IR_I64), 0), NULL, 0);
    IrValue *current = value_scalar(g, variable, type);
    run_body(g, body, data);
    check_unchanged(g, control->variable, variable, current);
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
    check_unchanged(g, control->variable, variable, current);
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
    /* The results in the condition last for one trip, or they could fill the memory. */
    ConstructLevel trip = begin_construct(g, true);
    if (stmt->loop.condition) {
        IrOp *finished = ir_begin_if(g->b, ir_not(g->b, gen_condition(g, stmt->loop.condition)));
        take_exit(g, pointer_map_get(&g->procedure->exits, stmt));
        ir_end(g->b, finished, NULL, 0);
    }
    gen_do_body(g, stmt);
    end_construct(g, trip);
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
    if (!ir_is_constant(iterations->step)) /* F2018 11.1.7.4.2 */
        ir_assume(g->b, ir_binary(g->b, OP_NE, iterations->step, ir_integer(g->module, iterations->step->type, 0)));
    IrOp *loop = ir_begin_do(g->b, iterations->start, iterations->end, NULL, 0);
    loop->flags |= IR_FLAG(CONCURRENT);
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
    Binding *originals = begin_reductions(g, &stmt->concurrent.reduced);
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
    end_reductions(g, &stmt->concurrent.reduced, originals);
}
