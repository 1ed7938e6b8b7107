/* Jumps into an IF, a SELECT CASE or a DO, which FORTRAN 66 allowed and compilers still accept. The IR cannot enter a
 * construct from the side, so such a construct is taken apart into jumps among the statements around it. */
#include "frontend/semantics/statements/statements.h"

static bool is_choice(const Stmt *stmt)
{
    return stmt->kind == STMT_IF || stmt->kind == STMT_SELECT_CASE;
}

bool can_enter(const Extent *block, int position)
{
    for (; block->owner; block = block->outer) {
        bool has_scope = block->owner->kind == STMT_BLOCK || block->owner->kind == STMT_ASSOCIATE;
        if (!is_choice(block->owner) && block->owner->kind != STMT_DO && !(has_scope && extent_holds(block, position)))
            return false;
    }
    return true;
}

static Stmt *new_target(Body *body, SourceRange range)
{
    Stmt target = {.kind = STMT_CONTINUE, .range = range, .is_forward_target = true};
    return arena_copy(body->sema->arena, &target, sizeof target);
}

static bool ends_loop(const Extent *block, const Stmt *stmt)
{
    return block->owner && block->owner->kind == STMT_DO && block->last_statement == stmt;
}

Stmt *shared_loop_end(Body *body, const Extent *block, const Stmt *label, int position)
{
    const Stmt *last = label;
    for (; ends_loop(block, last) && !extent_holds(block, position); block = block->outer)
        last = block->owner;
    if (!ends_loop(block, last))
        return NULL;
    Block *trip = &block->owner->loop.body;
    if (VECTOR_LAST(trip) == last)
        VECTOR_PUSH(body->sema->arena, trip, new_target(body, label->range));
    return VECTOR_LAST(trip);
}

void note_entry(Body *body, const Extent *block, int position)
{
    for (; !extent_holds(block, position); block = block->outer)
        pointer_map_put(body->sema->arena, &body->entered, block->owner, block->owner);
}

/* ---- Taking constructs apart. Each function appends to the body's block. */

static void add(Body *body, Stmt *stmt)
{
    VECTOR_PUSH(body->sema->arena, body->block, stmt);
}

static void become_jump(Body *body, Stmt *stmt, Stmt *target)
{
    *stmt = (Stmt){.kind = STMT_GO_TO, .range = stmt->range};
    VECTOR_PUSH(body->sema->arena, &stmt->jump.targets, target);
}

static Block jump_to(Body *body, Stmt *target)
{
    Block block = {0};
    VECTOR_PUSH(body->sema->arena, &block, new_target(body, target->range));
    become_jump(body, block.items[0], target);
    return block;
}

static void add_jump(Body *body, Stmt *target)
{
    add(body, jump_to(body, target).items[0]);
}

static void redirect(Body *body, const Stmt *construct, StmtKind kind, Stmt *target)
{
    for (int i = 0; i < body->leaves.count; i++)
        if (body->leaves.items[i]->kind == kind && body->leaves.items[i]->construct == construct)
            become_jump(body, body->leaves.items[i], target);
}

static void add_all(Body *body, const Block *block);

static void add_choice(Body *body, Stmt *choice, Stmt *end)
{
    add(body, choice);
    for (int i = 0; i < choice->choice.branches.count; i++) {
        Branch *branch = &choice->choice.branches.items[i];
        Stmt *start = new_target(body, branch->range);
        add_jump(body, end);
        add(body, start);
        add_all(body, &branch->body);
        branch->body = jump_to(body, start);
    }
}

static void add_assignment(Body *body, Expr *target, Expr *value)
{
    Stmt *stmt = add_statement(body, STMT_ASSIGN, target->range);
    stmt->assign.target = target;
    stmt->assign.value = convert_for_assignment(body->sema, value, target->type);
}

/* A variable that starts as zero, so that a loop which is entered before it has begun makes no further trip. */
static Expr *add_counter(Body *body, const char *role, Type type, Expr *value, SourceRange range)
{
    Sema *sema = body->sema;
    const char *name = arena_format(sema->arena, "%s.%d", role, body->preamble.count);
    Symbol *symbol = symbol_new(sema, SYMBOL_VARIABLE, (SyntaxName){name, range});
    symbol->type = type;
    scope_add(sema, symbol);
    Expr *counter = make_variable(sema, symbol, range);
    add_assignment(body, counter, value);
    add_assignment(&(Body){.sema = sema, .block = &body->preamble}, counter, make_integer(sema, 0, 1, range));
    return counter;
}

/* Returns the statements that end a trip, and sets the condition for another. */
static Block start_counting(Body *body, const Stmt *loop, Expr **condition)
{
    Sema *sema = body->sema;
    const LoopControl *control = &loop->loop.control;
    SourceRange range = loop->range;
    Type type = control->variable->type, count_type = intrinsic_type(TYPE_INTEGER, sizeof(int64_t));
    Type wide = type.category == TYPE_INTEGER ? common_type(type, count_type) : type;
    Expr *variable = make_variable(sema, control->variable, range);
    Expr *first = add_counter(body, "first", wide, control->first, range);
    Expr *step = add_counter(body, "step", wide, control->step, range);
    Expr *distance = make_binary(sema, OPERATOR_SUBTRACT, control->last, first, range);
    Expr *count =
        make_binary(sema, OPERATOR_DIVIDE, make_binary(sema, OPERATOR_ADD, distance, step, range), step, range);
    Expr *trips = add_counter(body, "trips", count_type, count, range);
    add_assignment(body, variable, first);
    *condition = make_binary(sema, OPERATOR_GT, trips, make_integer(sema, 0, 1, range), range);
    Block advance = {0};
    Body end = {.sema = sema, .block = &advance};
    add_assignment(&end, variable, make_binary(sema, OPERATOR_ADD, variable, step, range));
    add_assignment(&end, trips, make_binary(sema, OPERATOR_SUBTRACT, trips, make_integer(sema, 1, 1, range), range));
    return advance;
}

static void add_loop(Body *body, const Stmt *loop, Stmt *end)
{
    Arena *arena = body->sema->arena;
    Expr *condition = loop->loop.condition;
    Block advance = loop->loop.control.variable ? start_counting(body, loop, &condition) : (Block){0};
    Stmt *top = add_statement(body, STMT_CONTINUE, loop->range), *next = new_target(body, loop->range);
    top->is_backward_target = true;
    if (condition) {
        Stmt *test = add_statement(body, STMT_IF, loop->range);
        VECTOR_PUSH(arena, &test->choice.branches, (Branch){loop->range, .condition = condition});
        VECTOR_PUSH(arena, &test->choice.branches, (Branch){loop->range, .body = jump_to(body, end)});
    }
    redirect(body, loop, STMT_CYCLE, next);
    add_all(body, &loop->loop.body);
    add(body, next);
    add_all(body, &advance);
    add_jump(body, top);
}

static void flatten_block(Body *body, Block *block)
{
    Block flat = {0}, *outer = body->block;
    body->block = &flat;
    add_all(body, block);
    body->block = outer;
    *block = flat;
}

static void add_all(Body *body, const Block *block)
{
    for (int i = 0; i < block->count; i++) {
        Stmt *stmt = block->items[i];
        if (pointer_map_get(&body->entered, stmt)) {
            Stmt *end = new_target(body, stmt->range);
            redirect(body, stmt, STMT_EXIT, end);
            if (stmt->kind == STMT_DO)
                add_loop(body, stmt, end);
            else
                add_choice(body, stmt, end);
            add(body, end);
            continue;
        }
        add(body, stmt);
        for (int j = 0; is_choice(stmt) && j < stmt->choice.branches.count; j++)
            flatten_block(body, &stmt->choice.branches.items[j].body);
        if (stmt->kind == STMT_DO || stmt->kind == STMT_BLOCK || stmt->kind == STMT_ASSOCIATE)
            flatten_block(body, stmt->kind == STMT_DO ? &stmt->loop.body : &stmt->block.body);
    }
}

void flatten_entered_constructs(Body *body, Block *block)
{
    if (!body->entered.table.count || body->sema->diags->error_count)
        return;
    flatten_block(body, block);
    for (int i = 0; i < block->count; i++)
        VECTOR_PUSH(body->sema->arena, &body->preamble, block->items[i]);
    *block = body->preamble;
}
