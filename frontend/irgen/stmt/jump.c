/* Blocks of statements, and jumps. The IR has no labels: a jump leaves a scope that ends at its target, or at the end
 * of a loop that starts with it. */
#include "frontend/irgen/stmt/jump.h"
#include "frontend/irgen/stmt/statements.h"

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

static void route(Label *label, Exit *exit, IrValue *state)
{
    label->exit = exit;
    label->state = state;
}

static void go_to_label(Generator *g, const Label *label)
{
    if (label->state)
        ir_store(g->b, ir_index(g->b, label->place), label->state);
    take_exit(g, label->exit);
}

void gen_jump(Generator *g, const Stmt *target)
{
    go_to_label(g, label_of(g, target));
}

void gen_jump_if(Generator *g, IrOpcode comparison, IrValue *selector, int number, const Stmt *target)
{
    IrOp *taken =
        ir_begin_if(g->b, ir_binary(g->b, comparison, selector, ir_number(g->module, selector->type, number)));
    gen_jump(g, target);
    ir_end(g->b, taken, NULL, 0);
}

static void gen_dispatch(Generator *g, const JumpLoop *loop)
{
    for (int i = 0; i < loop->dispatched.count; i++) {
        const Label *label = loop->dispatched.items[i];
        IrValue *wanted = ir_load(g->b, loop->state, ir_type(IR_I64), 0);
        IrOp *branch = ir_begin_if(g->b, ir_binary(g->b, OP_EQ, wanted, ir_index(g->b, label->place)));
        go_to_label(g, label);
        ir_end(g->b, branch, NULL, 0);
    }
}

static void create_state(Generator *g, JumpLoop *loop)
{
    if (loop->state || loop->dispatched.count == 0)
        return;
    loop->state = ir_local(g->b, sizeof(int64_t), 0);
    ir_store(g->b, ir_index(g->b, loop->first), loop->state);
}

static void open_span(Generator *g, Span *span)
{
    JumpLoop *loop = span->loop;
    if (loop)
        create_state(g, loop);
    span->exit = begin_exit(g);
    if (!loop) {
        route(span->label, span->exit, NULL);
    } else if (span->kind == SPAN_ENTRY) {
        for (int i = 0; i < loop->entered.count; i++)
            route(loop->entered.items[i], span->exit, loop->state);
    } else {
        loop->op = ir_begin_loop(g->b, NULL, 0);
        loop->again = begin_exit(g);
    }
}

static void close_span(Generator *g, const Span *span)
{
    if (span->kind == SPAN_LOOP) {
        take_exit(g, span->exit);
        end_exit(g, span->loop->again);
        ir_end(g->b, span->loop->op, NULL, 0);
    }
    end_exit(g, span->exit);
}

void gen_block(Generator *g, const Block *block)
{
    Span **starts = plan_jumps(g, block);
    VECTOR(Span *) open = {0};
    const JumpLoop *loop = NULL; /* the latest */
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        for (Span *span = starts[i]; span; span = span->inner) {
            open_span(g, span);
            VECTOR_PUSH(g->arena, &open, span);
            loop = span->kind == SPAN_LOOP ? span->loop : loop;
        }
        if (loop && loop->first == i)
            gen_dispatch(g, loop);
        if (loop && stmt->is_backward_target)
            route(label_of(g, stmt), loop->again, loop->state);
        gen_statement(g, stmt);
        while (open.count > 0 && VECTOR_LAST(&open)->end == i + 1)
            close_span(g, VECTOR_POP(&open));
    }
}
