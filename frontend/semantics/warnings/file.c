/* Takes each check to the scopes, statements and calls of a file. */
#include "frontend/semantics/warnings/warnings.h"

BlockList blocks_within(Arena *arena, const Stmt *stmt)
{
    BlockList blocks = {0};
    switch (stmt->kind) {
    case STMT_IF:
    case STMT_SELECT_CASE:
    case STMT_WHERE:
        for (int i = 0; i < stmt->choice.branches.count; i++)
            VECTOR_PUSH(arena, &blocks, &stmt->choice.branches.items[i].body);
        break;
    case STMT_DO:
        VECTOR_PUSH(arena, &blocks, &stmt->loop.body);
        break;
    case STMT_DO_CONCURRENT:
    case STMT_FORALL:
        VECTOR_PUSH(arena, &blocks, &stmt->concurrent.body);
        break;
    case STMT_ASSOCIATE:
    case STMT_BLOCK:
        VECTOR_PUSH(arena, &blocks, &stmt->block.body);
        break;
    default:
        break;
    }
    return blocks;
}

static void examine_concurrent(Sema *sema, const Stmt *stmt)
{
    for (int i = 0; i < stmt->concurrent.controls.count; i++)
        warn_of_loop_control(sema, stmt, &stmt->concurrent.controls.items[i]);
    if (stmt->kind == STMT_DO_CONCURRENT)
        warn_of_concurrent_dependence(sema, stmt);
}

static void examine_block(Sema *sema, const Block *block)
{
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        const Symbol *counter = stmt->kind == STMT_DO ? stmt->loop.control.variable : NULL;
        if (counter && counter->type.category == TYPE_REAL)
            reject_extension(sema, stmt->range, "a real DO variable");
        else if (counter)
            warn_of_loop_control(sema, stmt, &stmt->loop.control);
        else if (stmt->kind == STMT_IO)
            warn_of_subscripts_in_items(sema, stmt, &stmt->io->items);
        else if (stmt->kind == STMT_DO_CONCURRENT || stmt->kind == STMT_FORALL)
            examine_concurrent(sema, stmt);
        else if (stmt->kind == STMT_BLOCK && stmt->block.scope)
            warn_of_unused_names(sema, stmt->block.scope);
        BlockList inner = blocks_within(sema->arena, stmt);
        for (int j = 0; j < inner.count; j++)
            examine_block(sema, inner.items[j]);
    }
}

static void examine_call(Sema *sema, const Expr *call)
{
    const Procedure *callee = call->call.callee->type.interface;
    if (callee->argument_forms)
        reject_extension(sema, call->range, "%VAL or %REF");
    if (callee->has_explicit_interface)
        warn_of_overlapping_arguments(sema, call);
    else
        diag_warn(sema->diags, WARN_IMPLICIT_INTERFACE, call->range, "'%s' is called with an implicit interface",
                  callee->name);
}

/* The warnings that need no option are given while the statements are checked. */
static bool has_anything_to_find(const Sema *sema)
{
    bool is_wanted = sema->options->standard != 0;
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        is_wanted |= !is_warning_wanted(&(WarningOptions){0}, warning) && diag_wants(sema->diags, warning);
    return is_wanted;
}

void warn_of_file(Sema *sema)
{
    const FileState *file = sema->file;
    if (!has_anything_to_find(sema))
        return;
    for (int i = 0; i < file->checked.modules.count; i++)
        warn_of_unused_names(sema, file->checked.modules.items[i]);
    for (int i = 0; i < file->bodies.count; i++) {
        const Procedure *procedure = file->bodies.items[i];
        if (procedure->scope->state->unit->unit.start) /* an ENTRY repeats its procedure's statements */
            continue;
        if (!procedure->has_entries) {
            warn_of_unused_names(sema, procedure->scope);
            warn_of_unset_variables(sema, procedure);
        }
        examine_block(sema, &procedure->body);
    }
    for (int i = 0; i < file->calls.count; i++)
        examine_call(sema, file->calls.items[i]);
}
