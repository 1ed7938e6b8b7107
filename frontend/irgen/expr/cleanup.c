/* Clean-up: code that is put off until the end of a statement or scope, and repeated on every jump out of it. */
#include "frontend/irgen/expr/record.h"

struct Cleanup {
    CleanupAction *action; /* NULL once it is cancelled */
    void *data;
    const IrRegion *region;
    bool may_finalize, is_lasting;
};

typedef struct {
    IrValue *address_or_ref;
    Type type;
} Records;

int begin_cleanup_level(Generator *g)
{
    return g->procedure->cleanups.count;
}

void run_cleanups_above(Generator *g, int level)
{
    for (int i = g->procedure->cleanups.count - 1; i >= level; i--) {
        const Cleanup *cleanup = g->procedure->cleanups.items[i];
        if (cleanup->action)
            cleanup->action(g, cleanup->data);
    }
}

void end_cleanup_level(Generator *g, int level)
{
    ProcedureContext *procedure = g->procedure;
    int count = procedure->cleanups.count, kept = level;
    for (int i = count - 1; i >= level; i--) {
        const Cleanup *cleanup = procedure->cleanups.items[i];
        if (cleanup->action && !cleanup->is_lasting)
            cleanup->action(g, cleanup->data);
    }
    for (int i = level; i < count; i++)
        if (procedure->cleanups.items[i]->is_lasting)
            procedure->cleanups.items[kept++] = procedure->cleanups.items[i];
    procedure->cleanups.count = kept;
}

ConstructLevel begin_construct(Generator *g, bool keeps_results)
{
    ConstructLevel construct = {begin_cleanup_level(g), g->procedure->construct_region};
    g->procedure->construct_region = keeps_results ? g->b->region : NULL;
    return construct;
}

void end_construct(Generator *g, ConstructLevel construct)
{
    run_cleanups_above(g, construct.level);
    g->procedure->cleanups.count = construct.level;
    g->procedure->construct_region = construct.outer_region;
}

void make_lasting(Cleanup *cleanup)
{
    cleanup->is_lasting = true;
}

Cleanup *defer(Generator *g, CleanupAction *action, void *data)
{
    Cleanup *cleanup = ARENA_NEW(g->arena, Cleanup);
    *cleanup = (Cleanup){action, data, g->b->region, .may_finalize = false};
    VECTOR_PUSH(g->arena, &g->procedure->cleanups, cleanup);
    return cleanup;
}

bool cancel_cleanup(Generator *g, Cleanup *cleanup)
{
    if (!cleanup->action || cleanup->may_finalize || cleanup->region != g->b->region)
        return false;
    hand_over_cleanup(cleanup);
    return true;
}

void hand_over_cleanup(Cleanup *cleanup)
{
    cleanup->action = NULL;
}

static void destroy_records(Generator *g, void *data)
{
    const Records *records = data;
    destroy_components(g, records->address_or_ref, records->type);
}

Cleanup *defer_destroy(Generator *g, IrValue *address_or_ref, Type type)
{
    if (!has_allocatables(type))
        return NULL;
    return defer(g, destroy_records, arena_copy(g->arena, &(Records){address_or_ref, type}, sizeof(Records)));
}

/* Programs return a polymorphic result unallocated, to say that there is none. */
static void finalize_records(Generator *g, void *data)
{
    const Records *records = data;
    IrOp *exists = records->type.is_polymorphic ? ir_begin_if(g->b, is_not_null(g, records->address_or_ref)) : NULL;
    finalize_storage(g, records->address_or_ref, records->type);
    if (exists)
        ir_end(g->b, exists, NULL, 0);
}

Cleanup *defer_finalize(Generator *g, IrValue *address_or_ref, Type type)
{
    if (!may_finalize(g, type))
        return defer_destroy(g, address_or_ref, type);
    Cleanup *cleanup =
        defer(g, finalize_records, arena_copy(g->arena, &(Records){address_or_ref, type}, sizeof(Records)));
    cleanup->may_finalize = true;
    return cleanup;
}

static void deallocate_ref(Generator *g, void *ref)
{
    ir_build(g->b, OP_DEALLOCATE, IR_VALUES(ref));
}

Cleanup *defer_deallocate(Generator *g, IrValue *ref)
{
    return defer(g, deallocate_ref, ref);
}
