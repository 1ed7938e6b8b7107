/* Blocks of statements, and jumps. The IR has no labels: a jump leaves a scope that ends at its target. From its first
 * backward target on, a block is a loop, and each turn starts by going to the statement that a variable names. */
#include "frontend/irgen/context.h"

/* How to get to a statement from where the builder now is. */
typedef struct {
    Exit *exit;
    IrValue *state; /* if the way leads through the top of the loop: where to store `number` */
    int number;     /* the statement's place in its block */
    bool is_dispatched;
} Label;

/* The loop that a block with backward targets becomes. */
typedef struct {
    IrValue *state;
    Exit *again;
} Dispatch;

Exit *begin_exit(Generator *g)
{
    Exit *exit = ARENA_NEW(g->arena, Exit);
    *exit = (Exit){.scope = ir_begin_scope(g->b), .cleanup_level = begin_cleanup_level(g)};
    return exit;
}

void end_exit(Generator *g, Exit *exit)
{
    end_cleanup_level(g, exit->cleanup_level);
    ir_end(g->b, exit->scope, NULL, 0);
    if (exit->is_used)
        return;
    ir_splice_ops(g->b, exit->scope->regions[0]);
    ir_erase_op(exit->scope);
}

void take_exit(Generator *g, Exit *exit)
{
    run_cleanups_above(g, exit->cleanup_level);
    ir_leave(g->b, exit->scope, NULL, 0);
    exit->is_used = true;
}

static bool is_target(const Stmt *stmt)
{
    return stmt->is_forward_target || stmt->is_backward_target;
}

static Label *label_of(Generator *g, const Stmt *target)
{
    Label *label = pointer_map_get(&g->procedure->labels, target);
    if (!label) {
        label = ARENA_NEW(g->arena, Label);
        pointer_map_put(g->arena, &g->procedure->labels, target, label);
    }
    return label;
}

static void route(Generator *g, const Block *block, int index, Exit *exit, IrValue *state)
{
    Label *label = label_of(g, block->items[index]);
    label->exit = exit;
    label->state = state;
    label->number = index;
}

void gen_jump(Generator *g, const Stmt *target)
{
    Label *label = label_of(g, target);
    if (label->state) {
        ir_store(g->b, ir_index(g->b, label->number), label->state);
        label->is_dispatched = true;
    }
    take_exit(g, label->exit);
}

static void gen_dispatch(Generator *g, const Block *block, int first, IrValue *state)
{
    for (int i = first + 1; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        if (!is_target(stmt) || !(stmt->is_backward_target || label_of(g, stmt)->is_dispatched))
            continue;
        IrValue *wanted = ir_load(g->b, state, ir_type(IR_I64), 0);
        IrOp *branch = ir_begin_if(g->b, ir_binary(g->b, OP_EQ, wanted, ir_index(g->b, i)));
        gen_jump(g, stmt);
        ir_end(g->b, branch, NULL, 0);
    }
}

static void gen_statements(Generator *g, const Block *block, int first, int end, const Dispatch *dispatch)
{
    for (int i = end - 1; i > first; i--)
        if (is_target(block->items[i]))
            route(g, block, i, begin_exit(g), NULL);
    if (dispatch)
        gen_dispatch(g, block, first, dispatch->state);
    for (int i = first; i < end; i++) {
        const Stmt *stmt = block->items[i];
        if (i > first && is_target(stmt))
            end_exit(g, label_of(g, stmt)->exit);
        if (dispatch && stmt->is_backward_target)
            route(g, block, i, dispatch->again, dispatch->state);
        gen_statement(g, stmt);
    }
}

void gen_block(Generator *g, const Block *block)
{
    int loop_start = 0;
    while (loop_start < block->count && !block->items[loop_start]->is_backward_target)
        loop_start++;
    if (loop_start == block->count) {
        gen_statements(g, block, 0, block->count, NULL);
        return;
    }
    IrValue *state = ir_local(g->b, sizeof(int64_t), 0);
    ir_store(g->b, ir_index(g->b, loop_start), state);
    Exit *entry = begin_exit(g);
    for (int i = loop_start; i < block->count; i++)
        if (is_target(block->items[i]))
            route(g, block, i, entry, state);
    gen_statements(g, block, 0, loop_start, NULL);
    end_exit(g, entry);

    Exit *done = begin_exit(g);
    IrOp *loop = ir_begin_loop(g->b, NULL, 0);
    Dispatch dispatch = {state, begin_exit(g)};
    gen_statements(g, block, loop_start, block->count, &dispatch);
    take_exit(g, done);
    end_exit(g, dispatch.again);
    ir_end(g->b, loop, NULL, 0);
    end_exit(g, done);
}
