/* The copies that a construct makes of variables. Each is a local variable of its own; while the construct's statements
 * are generated, the original's name is bound to it. */
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/stmt/openmp/openmp.h"

IrValue *storage_of(Generator *g, const Symbol *variable)
{
    Binding binding = binding_of(g, variable);
    return binding.ref ? binding.ref : binding.address;
}

static IrOp *begin_if_present(Generator *g, const Private *entry)
{
    return symbol_has(entry->original, ATTR_OPTIONAL) ? ir_begin_if(g->b, gen_is_present(g, entry->original)) : NULL;
}

static void end_if_present(Generator *g, IrOp *test)
{
    if (test)
        ir_end(g->b, test, NULL, 0);
}

static void gen_if_present(Generator *g, const Private *entry, const Block *statements)
{
    IrOp *test = statements->count ? begin_if_present(g, entry) : NULL;
    gen_block(g, statements);
    end_if_present(g, test);
}

/* Who else may reach a variable is known only once the whole file is checked, and is recorded on the original. */
static void inherit_attributes(const Private *entry, unsigned attributes)
{
    entry->copy->attributes |= attributes | (entry->original->attributes & (ATTRS_OF_TARGETS | ATTR_FILLED));
}

/* A copy asks for the bounds of its original, which is no fault even if that is absent. */
static Generator *without_checks(const Generator *g)
{
    FrontendOptions *options = arena_copy(g->arena, g->options, sizeof *options);
    options->check_all = options->check_bounds = false;
    Generator *unchecked = arena_copy(g->arena, g, sizeof *g);
    unchecked->options = options;
    return unchecked;
}

void create_copy(Generator *g, const Private *entry, unsigned attributes)
{
    const IrSource *source = g->b->source;
    inherit_attributes(entry, attributes);
    create_variable(without_checks(g), entry->copy);
    g->b->source = source;
}

static Value scalar_of(Generator *g, Symbol *variable)
{
    return gen_value(g, &(Expr){.kind = EXPR_VARIABLE, .type = variable->type, .symbol = variable});
}

/* ---- A task may start after its originals have changed or gone, so it takes what it needs when it is created */

static bool is_plain_number(const Private *entry)
{
    const Symbol *original = entry->original;
    return original->rank == 0 && !is_held_in_memory(original->type) &&
           !symbol_has(original, ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_OPTIONAL);
}

static Binding bind_copy_at(Generator *g, const Symbol *copy, IrValue *address)
{
    Binding binding = binding_at(g, copy, address, declared_length(g, copy->type));
    declare_symbol(g, copy, binding);
    return binding;
}

static IrValue *size_of_copy(Generator *g, const Symbol *copy)
{
    if (symbol_storage_size(copy) >= 0)
        return ir_index(g->b, symbol_storage_size(copy));
    IrValue *element = element_size(g, copy->type, declared_length(g, copy->type));
    IrShape shape = shape_of_bounds(g, copy->bounds, copy->rank, element);
    return ir_mul(g->b, element, ir_element_count(g->b, &shape));
}

static IrValue *take_for_task(Generator *g, const Private *entry)
{
    if (is_plain_number(entry))
        return value_scalar(g, scalar_of(g, entry->original), entry->original->type);
    inherit_attributes(entry, ATTR_TARGET);
    IrValue *address = ir_call_runtime(g->b, RUNTIME(situ_omp_keep), IR_VALUES(size_of_copy(g, entry->copy)));
    initialize_variable(g, entry->copy, bind_copy_at(g, entry->copy, address));
    gen_if_present(g, entry, &entry->start);
    return address;
}

static void release_storage(Generator *g, void *address)
{
    ir_call_runtime(g->b, RUNTIME(situ_omp_release), IR_VALUES(address));
}

static void take_over(Generator *g, const Private *entry, IrValue *taken)
{
    if (is_plain_number(entry)) {
        create_copy(g, entry, 0);
        construct_value(g, scalar_of(g, entry->copy), (Value){.scalar = taken}, entry->copy->type);
    } else {
        defer(g, release_storage, taken);
        defer_end_of_variable(g, entry->copy);
    }
}

/* ---- Any construct */

Copies prepare_copies(Generator *g, const Directive *directive)
{
    int count = directive->privates.count;
    Copies copies = {.directive = directive,
                     .taken = ARENA_ARRAY(g->arena, IrValue *, count),
                     .starts = ARENA_ARRAY(g->arena, IrValue *, count),
                     .steps = ARENA_ARRAY(g->arena, IrValue *, count)};
    for (int i = 0; i < count; i++) {
        const Private *entry = &directive->privates.items[i];
        if ((directive->leaf == LEAF_TASK || directive->leaf == LEAF_TASKLOOP) && entry->start.count)
            copies.taken[i] = take_for_task(without_checks(g), entry);
        if (entry->linear_step) {
            copies.starts[i] = ir_to_index(g->b, value_scalar(g, scalar_of(g, entry->original), entry->copy->type));
            copies.steps[i] = gen_index(g, entry->linear_step);
        }
    }
    return copies;
}

/* Does one thread read at the start what another may write at the end? */
static bool starts_may_meet_finishes(const Directive *directive)
{
    for (int i = 0; i < directive->privates.count; i++) {
        const Private *entry = &directive->privates.items[i];
        if ((entry->finish.count && (entry->start.count || entry->linear_step)) || entry->initializer.statements.count)
            return directive->leaf == LEAF_DO || directive->leaf == LEAF_SECTIONS || directive->leaf == LEAF_PARALLEL;
    }
    return false;
}

void create_copies(Generator *g, Copies *copies)
{
    const Directive *directive = copies->directive;
    copies->cleanup_level = begin_cleanup_level(g);
    for (int i = 0; i < directive->privates.count; i++) {
        const Private *entry = &directive->privates.items[i];
        if (copies->taken[i]) {
            take_over(g, entry, copies->taken[i]);
        } else {
            create_copy(g, entry, 0);
            gen_if_present(g, entry, &entry->start);
        }
        if (entry->needs_defaults)
            restore_defaults(g, entry->copy);
        if (entry->is_reduced) {
            IrOp *test = begin_if_present(g, entry);
            start_reduction(g, entry);
            end_if_present(g, test);
        }
    }
    if (starts_may_meet_finishes(directive))
        gen_barrier(g, directive);
}

/* The copy of a polymorphic dummy is an allocatable. */
static Binding binding_as_original(Generator *g, const Private *entry)
{
    const Symbol *copy = entry->copy;
    Binding binding = binding_of(g, copy);
    if (has_descriptor(copy) == has_descriptor(entry->original))
        return binding;
    IrValue *ref = load_symbol_descriptor(g, copy, binding.address, symbol_flags(copy), copy->name);
    if (copy->rank > 0)
        return (Binding){.ref = ref};
    Value value = value_of_ref(g, ref, copy->type);
    return (Binding){.address = value.address, .dynamic_type = value.dynamic_type};
}

void use_copies(Generator *g, const Copies *copies)
{
    Frame *frame = ARENA_NEW(g->arena, Frame);
    *frame = (Frame){.outer = g->procedure->frame, .holds_copies = true};
    g->procedure->frame = frame;
    for (int i = 0; i < copies->directive->privates.count; i++) {
        const Private *entry = &copies->directive->privates.items[i];
        Binding binding = binding_as_original(g, entry);
        IrValue **storage = binding.ref ? &binding.ref : &binding.address;
        if (symbol_has(entry->original, ATTR_OPTIONAL))
            *storage =
                ir_select(g->b, gen_is_present(g, entry->original), *storage, ir_null(g->module, (*storage)->type));
        bind_symbol(g, entry->original, binding);
    }
}

void use_originals(Generator *g)
{
    g->procedure->frame = g->procedure->frame->outer;
}

void set_linear_variables(Generator *g, const Copies *copies, IrValue *iteration)
{
    for (int i = 0; i < copies->directive->privates.count; i++) {
        Symbol *copy = copies->directive->privates.items[i].copy;
        if (!copies->steps[i])
            continue;
        IrValue *value = ir_add(g->b, copies->starts[i], ir_mul(g->b, iteration, copies->steps[i]));
        construct_value(g, scalar_of(g, copy), (Value){.scalar = ir_convert(g->b, value, stored_type(copy->type), 0)},
                        copy->type);
    }
}

static void combine_reductions(Generator *g, const Directive *directive)
{
    IrValue *lock = NULL;
    for (int i = 0; i < directive->privates.count; i++) {
        const Private *entry = &directive->privates.items[i];
        if (!entry->is_reduced)
            continue;
        if (directive->is_simd && leaf_table[directive->leaf].form == GOVERNS_LOOP &&
            entry->reducer != REDUCE_DECLARED && entry->copy->rank == 0)
            allow_regrouping(g, storage_of(g, entry->copy));
        if (!lock && directive->leaf != LEAF_SIMD) {
            lock = critical_lock(g, ".reduction");
            ir_call_runtime(g->b, RUNTIME(situ_omp_critical_start), &lock, 1);
        }
        IrOp *test = begin_if_present(g, entry);
        finish_reduction(g, entry);
        end_if_present(g, test);
    }
    if (lock)
        ir_call_runtime(g->b, RUNTIME(situ_omp_critical_end), &lock, 1);
}

void finish_copies(Generator *g, const Copies *copies, IrValue *ran_last)
{
    const PrivateList *privates = &copies->directive->privates;
    if (ran_last) {
        IrOp *last = ir_begin_if(g->b, ran_last);
        for (int i = 0; i < privates->count; i++)
            gen_if_present(g, &privates->items[i], &privates->items[i].finish);
        ir_end(g->b, last, NULL, 0);
    }
    combine_reductions(g, copies->directive);
    end_cleanup_level(g, copies->cleanup_level);
}
