/* Clean-up: code that is put off until the end of a statement or scope, and repeated on every jump out of it. */
#include "frontend/irgen/expr/context.h"

struct Cleanup {
    CleanupAction *action; /* NULL once it is cancelled */
    void *data;
    const IrRegion *region;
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
    run_cleanups_above(g, level);
    g->procedure->cleanups.count = level;
}

Cleanup *defer(Generator *g, CleanupAction *action, void *data)
{
    Cleanup *cleanup = ARENA_NEW(g->arena, Cleanup);
    *cleanup = (Cleanup){action, data, g->b->region};
    VECTOR_PUSH(g->arena, &g->procedure->cleanups, cleanup);
    return cleanup;
}

bool cancel_cleanup(Generator *g, Cleanup *cleanup)
{
    if (!cleanup->action || cleanup->region != g->b->region)
        return false;
    cleanup->action = NULL;
    return true;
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

static void deallocate_ref(Generator *g, void *ref)
{
    ir_build(g->b, OP_DEALLOCATE, IR_VALUES(ref));
}

Cleanup *defer_deallocate(Generator *g, IrValue *ref)
{
    return defer(g, deallocate_ref, ref);
}
