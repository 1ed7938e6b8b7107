/* Finds where jumps come from, and the shortest spans that serve them, so that the IR is no deeper than it must be. */
#include "frontend/irgen/stmt/jump.h"
#include "frontend/irgen/stmt/statements.h"
#include "frontend/tree/directive.h"

/* ---- The survey */

static void note_jump(Generator *g, const Stmt *target)
{
    if (!target)
        return;
    Label *label = label_of(g, target);
    int source = *label->surveyed_place;
    if (source < label->first_source)
        label->first_source = source;
    if (source > label->last_source)
        label->last_source = source;
}

static void survey_statement(Generator *g, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_IF:
    case STMT_SELECT_CASE:
        for (int i = 0; i < stmt->choice.branches.count; i++)
            survey_jumps(g, &stmt->choice.branches.items[i].body);
        break;
    case STMT_DO:
        survey_jumps(g, &stmt->loop.body);
        break;
    case STMT_DO_CONCURRENT:
        survey_jumps(g, &stmt->concurrent.body);
        break;
    case STMT_ASSOCIATE:
    case STMT_BLOCK:
        survey_jumps(g, &stmt->block.body);
        break;
    case STMT_DIRECTIVE:
        survey_jumps(g, &stmt->directive->body);
        break;
    case STMT_GO_TO:
    case STMT_ARITHMETIC_IF:
        for (int i = 0; i < stmt->jump.targets.count; i++)
            note_jump(g, stmt->jump.targets.items[i]);
        break;
    case STMT_IO:
        note_jump(g, stmt->io->on_error);
        note_jump(g, stmt->io->on_end);
        note_jump(g, stmt->io->on_end_of_record);
        break;
    default:
        break;
    }
}

void survey_jumps(Generator *g, const Block *block)
{
    int *place = ARENA_NEW(g->arena, int);
    for (int i = 0; i < block->count; i++) {
        Label label = {.place = i, .first_source = i, .last_source = i, .surveyed_place = place};
        if (is_jump_target(block->items[i]))
            pointer_map_put(g->arena, &g->procedure->labels, block->items[i],
                            arena_copy(g->arena, &label, sizeof label));
    }
    for (; *place < block->count; ++*place)
        survey_statement(g, block->items[*place]);
}

/* ---- The plan */

typedef struct {
    Generator *g;
    const Block *block;
    Span **starts;
    VECTOR(Span *) outermost; /* of those so far, in order */
} Plan;

/* Spans are added by increasing end. One that overlaps earlier ones starts soon enough to hold them. */
static void add_span(Plan *plan, Span span)
{
    if (span.first == span.end)
        return;
    while (plan->outermost.count > 0 && VECTOR_LAST(&plan->outermost)->end > span.first) {
        int earlier = VECTOR_POP(&plan->outermost)->first;
        span.first = earlier < span.first ? earlier : span.first;
    }
    span.inner = plan->starts[span.first];
    plan->starts[span.first] = arena_copy(plan->g->arena, &span, sizeof span);
    VECTOR_PUSH(plan->g->arena, &plan->outermost, plan->starts[span.first]);
}

static void add_forward_span(Plan *plan, Label *label, int first)
{
    add_span(plan, (Span){.kind = SPAN_FORWARD, .first = first, .end = label->place, .label = label});
}

static JumpLoop *find_loop(Plan *plan, int first)
{
    Arena *arena = plan->g->arena;
    JumpLoop *loop = ARENA_NEW(arena, JumpLoop);
    *loop = (JumpLoop){.first = first, .end = first + 1};
    for (int i = first; i < loop->end; i++) {
        Label *label = label_of(plan->g, plan->block->items[i]);
        if (!label)
            continue;
        if (label->last_source >= loop->end)
            loop->end = label->last_source + 1;
        if (label->first_source < first)
            VECTOR_PUSH(arena, &loop->entered, label);
        if (i > first && (label->first_source < first || plan->block->items[i]->is_backward_target))
            VECTOR_PUSH(arena, &loop->dispatched, label);
    }
    return loop;
}

static void add_loop_spans(Plan *plan, JumpLoop *loop)
{
    int earliest = loop->first;
    for (int i = 0; i < loop->entered.count; i++)
        if (loop->entered.items[i]->first_source < earliest)
            earliest = loop->entered.items[i]->first_source;
    add_span(plan, (Span){.kind = SPAN_ENTRY, .first = earliest, .end = loop->first, .loop = loop});
    for (int i = loop->first + 1, next = 0; i < loop->end; i++) {
        Label *label = label_of(plan->g, plan->block->items[i]);
        bool is_dispatched = next < loop->dispatched.count && loop->dispatched.items[next] == label;
        next += is_dispatched;
        if (label)
            add_forward_span(plan, label, is_dispatched ? loop->first : label->first_source);
    }
    add_span(plan, (Span){.kind = SPAN_LOOP, .first = loop->first, .end = loop->end, .loop = loop});
}

Span **plan_jumps(Generator *g, const Block *block)
{
    Plan plan = {.g = g, .block = block, .starts = ARENA_ARRAY(g->arena, Span *, block->count)};
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        if (stmt->is_backward_target) {
            JumpLoop *loop = find_loop(&plan, i);
            add_loop_spans(&plan, loop);
            i = loop->end - 1;
        } else if (stmt->is_forward_target) {
            add_forward_span(&plan, label_of(g, stmt), label_of(g, stmt)->first_source);
        }
    }
    return plan.starts;
}
