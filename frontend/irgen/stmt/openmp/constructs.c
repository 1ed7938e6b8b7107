/* The choice among OpenMP's constructs, and all of them that are not loops. */
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/stmt/openmp/openmp.h"

#include <stddef.h>

Exit *begin_cancellable(Generator *g, const Directive *directive)
{
    Exit *exit = begin_exit(g);
    pointer_map_put(g->arena, &g->procedure->exits, directive, exit);
    return exit;
}

static IrValue *gen_plain_body(Generator *g, const Copies *copies, const void *data)
{
    (void)data;
    Exit *cancelled = begin_cancellable(g, copies->directive);
    gen_block(g, &copies->directive->body);
    end_exit(g, cancelled);
    return NULL;
}

static void gen_with_copies(Generator *g, Copies *copies, TaskBody *body, const void *data)
{
    create_copies(g, copies);
    use_copies(g, copies);
    IrValue *ran_last = body(g, copies, data);
    use_originals(g);
    finish_copies(g, copies, ran_last);
}

static void gen_in_place(Generator *g, const Directive *directive)
{
    Copies copies = prepare_copies(g, directive);
    gen_with_copies(g, &copies, gen_plain_body, NULL);
}

/* ---- Constructs that the runtime launches */

static IrValue *address_depended_on(Generator *g, const Expr *item)
{
    return item->rank > 0 ? ir_ref_base(g->b, gen_array_or_null(g, item, "a dependence"))
                          : gen_value_or_null(g, item).address;
}

IrValue *gen_request(Generator *g, const Directive *directive)
{
    IrBuilder *b = g->b;
    int outputs = directive->outputs.count, count = outputs + directive->inputs.count;
    IrValue *request = ir_local(b, (int64_t)(sizeof(SituLaunch) + (size_t)count * sizeof(void *)), IR_FLAG(PUNNED));
    IrValue *is_wanted = directive->values[CLAUSE_IF] ? index_of_clause(g, directive, CLAUSE_IF) : ir_index(b, 1);
    IrValue *threads = index_of_clause(g, directive, CLAUSE_NUM_THREADS);
    ir_store(b, ir_select(b, is_not_zero(g, is_wanted), threads, ir_index(b, 1)),
             offset_by(g, request, offsetof(SituLaunch, threads)));
    ir_store(b, ir_index(b, directive->binding), offset_by(g, request, offsetof(SituLaunch, binding)));
    ir_store(b, is_wanted, offset_by(g, request, offsetof(SituLaunch, may_defer)));
    ir_store(b, index_of_clause(g, directive, CLAUSE_FINAL), offset_by(g, request, offsetof(SituLaunch, is_final)));
    ir_store(b, index_of_clause(g, directive, CLAUSE_PRIORITY), offset_by(g, request, offsetof(SituLaunch, priority)));
    ir_store(b, ir_index(b, count), offset_by(g, request, offsetof(SituLaunch, dependence_count)));
    ir_store(b, ir_index(b, outputs), offset_by(g, request, offsetof(SituLaunch, output_count)));
    for (int i = 0; i < count; i++) {
        const Expr *item = i < outputs ? directive->outputs.items[i] : directive->inputs.items[i - outputs];
        ir_store(b, address_depended_on(g, item),
                 offset_by(g, request, (int64_t)(offsetof(SituLaunch, dependences) + (size_t)i * sizeof(void *))));
    }
    return request;
}

void gen_task(Generator *g, const Directive *directive, IrValue *request, TaskBody *body, const void *data)
{
    Copies copies = prepare_copies(g, directive);
    IrOp *region = begin_launched(g);
    gen_with_copies(g, &copies, body, data);
    end_launched(g, region, RUNTIME(situ_omp_task), request, 0);
}

/* COPYIN goes through a copy that the first thread makes, so no thread need wait for the others to have read it. */
static void gen_team(Generator *g, const Directive *directive, const RuntimeFunction *launcher)
{
    const PrivateList *broadcasts = &directive->broadcasts;
    IrValue *request = gen_request(g, directive);
    for (int i = 0; i < broadcasts->count; i++) {
        create_copy(g, &broadcasts->items[i], 0);
        gen_block(g, &broadcasts->items[i].start);
    }
    IrOp *region = begin_launched(g);
    if (broadcasts->count) {
        IrOp *other = ir_begin_if(
            g->b, ir_not(g->b, is_not_zero(g, ir_call_runtime(g->b, RUNTIME(situ_omp_is_master), NULL, 0))));
        for (int i = 0; i < broadcasts->count; i++)
            gen_block(g, &broadcasts->items[i].finish);
        ir_end(g->b, other, NULL, 0);
    }
    gen_in_place(g, directive);
    end_launched(g, region, launcher, request, 0);
}

/* One thread runs the statements, as -fparallel would, and the others take its chunks while they wait. So NOWAIT
 * cannot spare them the barrier, unless the end of the region is one. */
static void gen_workshare(Generator *g, const Directive *directive)
{
    IrOp *region = begin_launched(g);
    gen_block(g, &directive->body);
    end_launched(g, region, RUNTIME(situ_omp_workshare), null_address(g), IR_FLAG(WORKSHARE));
    gen_barrier(g, directive);
}

/* ---- Constructs that run in place */

/* Each thread has storage for the copies, but all read those of the thread that ran the block. */
static void gen_single_with_broadcast(Generator *g, const Directive *directive)
{
    const PrivateList *broadcasts = &directive->broadcasts;
    const int64_t entry = sizeof(void *);
    IrValue *own_table = ir_local(g->b, broadcasts->count * entry, IR_FLAG(TARGET));
    for (int i = 0; i < broadcasts->count; i++) {
        create_copy(g, &broadcasts->items[i], ATTR_TARGET);
        IrValue *storage = storage_of(g, broadcasts->items[i].copy);
        ir_store(g->b, storage->type.kind == IR_REF ? ir_ref_base(g->b, storage) : storage,
                 offset_by(g, own_table, i * entry));
    }
    IrValue *table = ir_call_runtime(g->b, RUNTIME(situ_omp_broadcast_start), NULL, 0);
    IrOp *is_chosen = ir_begin_if(g->b, ir_is_null(g->b, table));
    gen_in_place(g, directive);
    for (int i = 0; i < broadcasts->count; i++)
        gen_block(g, &broadcasts->items[i].start);
    ir_call_runtime(g->b, RUNTIME(situ_omp_broadcast_end), &own_table, 1);
    ir_else(g->b, is_chosen, NULL, 0);
    for (int i = 0; i < broadcasts->count; i++) {
        const Symbol *copy = broadcasts->items[i].copy;
        Binding own = binding_of(g, copy);
        IrValue *address = ir_load(g->b, offset_by(g, table, i * entry), ir_type(IR_PTR), 0);
        bind_symbol(g, copy, binding_at(g, copy, address, declared_length(g, copy->type)));
        gen_block(g, &broadcasts->items[i].finish);
        bind_symbol(g, copy, own);
    }
    ir_end(g->b, is_chosen, NULL, 0);
    ir_call_runtime(g->b, RUNTIME(situ_omp_barrier), NULL, 0);
}

static void gen_if_chosen(Generator *g, const Directive *directive, const RuntimeFunction *question)
{
    IrOp *is_chosen = ir_begin_if(g->b, is_not_zero(g, ir_call_runtime(g->b, question, NULL, 0)));
    gen_in_place(g, directive);
    ir_end(g->b, is_chosen, NULL, 0);
}

static void gen_single(Generator *g, const Directive *directive)
{
    if (directive->broadcasts.count) {
        gen_single_with_broadcast(g, directive);
        return;
    }
    gen_if_chosen(g, directive, RUNTIME(situ_omp_single));
    if (!directive->has[CLAUSE_NOWAIT])
        gen_barrier(g, directive);
}

static void gen_between(Generator *g, const Directive *directive, const RuntimeFunction *start,
                        const RuntimeFunction *end, IrValue *lock)
{
    ir_call_runtime(g->b, start, &lock, lock != NULL);
    gen_block(g, &directive->body);
    ir_call_runtime(g->b, end, &lock, lock != NULL);
}

static void gen_ordered(Generator *g, const Directive *directive)
{
    if (directive->has[CLAUSE_DEPEND])
        gen_doacross(g, directive);
    else if (directive->has[CLAUSE_SIMD] && !directive->has[CLAUSE_THREADS])
        gen_block(g, &directive->body);
    else
        gen_between(g, directive, RUNTIME(situ_omp_ordered_start), RUNTIME(situ_omp_ordered_end), NULL);
}

static void gen_cancel(Generator *g, const Directive *directive)
{
    const Directive *target = directive->outer->leaf == LEAF_SECTION ? directive->outer->outer : directive->outer;
    SituCancel construct = target->leaf == LEAF_PARALLEL   ? SITU_CANCEL_PARALLEL
                           : target->leaf == LEAF_DO       ? SITU_CANCEL_DO
                           : target->leaf == LEAF_SECTIONS ? SITU_CANCEL_SECTIONS
                                                           : SITU_CANCEL_TASKS;
    IrValue *is_asked = directive->values[CLAUSE_IF] ? index_of_clause(g, directive, CLAUSE_IF)
                                                     : ir_index(g->b, directive->leaf == LEAF_CANCEL);
    IrValue *answer = ir_call_runtime(g->b, RUNTIME(situ_omp_cancel), IR_VALUES(ir_index(g->b, construct), is_asked));
    IrOp *cancelled = ir_begin_if(g->b, is_not_zero(g, answer));
    take_exit(g, pointer_map_get(&g->procedure->exits, target));
    ir_end(g->b, cancelled, NULL, 0);
}

void gen_directive(Generator *g, const Directive *directive)
{
    switch (directive->leaf) {
    case LEAF_PARALLEL:
        gen_team(g, directive, RUNTIME(situ_omp_parallel));
        break;
    case LEAF_TARGET:
    case LEAF_TARGET_ENTER_DATA:
    case LEAF_TARGET_EXIT_DATA:
    case LEAF_TARGET_UPDATE: /* on the host, these three only wait for what they depend on */
        gen_team(g, directive, RUNTIME(situ_omp_target));
        break;
    case LEAF_TEAMS:
        if (directive->values[CLAUSE_THREAD_LIMIT])
            ir_call_runtime(g->b, RUNTIME(situ_omp_limit_threads),
                            IR_VALUES(index_of_clause(g, directive, CLAUSE_THREAD_LIMIT)));
        gen_in_place(g, directive);
        break;
    case LEAF_TASK:
        gen_task(g, directive, gen_request(g, directive), gen_plain_body, NULL);
        break;
    case LEAF_TASKLOOP:
        gen_taskloop(g, directive);
        break;
    case LEAF_DO:
    case LEAF_SECTIONS:
    case LEAF_SIMD:
    case LEAF_DISTRIBUTE:
        gen_shared_loop(g, directive);
        break;
    case LEAF_WORKSHARE:
        gen_workshare(g, directive);
        break;
    case LEAF_SINGLE:
        gen_single(g, directive);
        break;
    case LEAF_MASTER:
        gen_if_chosen(g, directive, RUNTIME(situ_omp_is_master));
        break;
    case LEAF_CRITICAL:
        gen_between(g, directive, RUNTIME(situ_omp_critical_start), RUNTIME(situ_omp_critical_end),
                    critical_lock(g, directive->name));
        break;
    case LEAF_TASKGROUP:
        gen_between(g, directive, RUNTIME(situ_omp_taskgroup_start), RUNTIME(situ_omp_taskgroup_end), NULL);
        break;
    case LEAF_ORDERED:
        gen_ordered(g, directive);
        break;
    case LEAF_ATOMIC:
        gen_atomic(g, &directive->atomic);
        break;
    case LEAF_BARRIER:
        gen_barrier(g, directive);
        break;
    case LEAF_FLUSH:
        ir_call_runtime(g->b, RUNTIME(situ_omp_flush), NULL, 0);
        break;
    case LEAF_TASKWAIT:
        ir_call_runtime(g->b, RUNTIME(situ_omp_taskwait), NULL, 0);
        break;
    case LEAF_TASKYIELD:
        ir_call_runtime(g->b, RUNTIME(situ_omp_taskyield), NULL, 0);
        break;
    case LEAF_CANCEL:
    case LEAF_CANCELLATION_POINT:
        gen_cancel(g, directive);
        break;
    default: /* SECTION and TARGET DATA */
        gen_block(g, &directive->body);
    }
}
