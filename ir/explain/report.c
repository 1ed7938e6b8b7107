/* Gathers the remarks and the temporaries of a module by statement. */
#include "ir/explain/report.h"

#include "ir/builder.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SMALL_STORAGE = 1024 };

/* From the cheapest. A statement that is several loops is named after the dearest of them. */
static const char *const rungs[] = {"in place",    "ordered", "guarded", "swap",
                                    "saved slice", "window",  "resize",  "temporary"};

static int rung_cost(const char *name)
{
    for (int i = 0; i < COUNT_OF(rungs); i++)
        if (strcmp(name, rungs[i]) == 0)
            return i;
    return -1;
}

typedef struct {
    Arena *arena;
    const IrModule *module;
    StringMap by_place; /* of the current function */
    StringMap seen;     /* its notes and storage, with their places */
    ReportList reports;
} Gatherer;

static const char *copy_text(Arena *arena, const char *text)
{
    return arena_format(arena, "%s", text ? text : "");
}

static const char *place_key(Arena *arena, const IrSource *source)
{
    return arena_format(arena, "%d:%d:%s", source->line, source->column, source->path);
}

static StatementReport *report_for(Gatherer *gatherer, const IrOp *op)
{
    Arena *arena = gatherer->arena;
    const IrFunction *function = op->region->function;
    const IrSource *known = op->source ? op->source : function->source;
    IrSource source = known ? *known : (IrSource){gatherer->module->source_path, 0, 0, NULL};
    source.path = copy_text(arena, source.path);
    const char *key = place_key(arena, &source);
    StatementReport *report = string_map_get(&gatherer->by_place, key);
    if (!report) {
        report = ARENA_NEW(arena, StatementReport);
        report->source = source;
        report->procedure =
            copy_text(arena, function->source && function->source->text ? function->source->text : function->name);
        report->source.text = copy_text(arena, source.text);
        string_map_put(arena, &gatherer->by_place, key, report);
        VECTOR_PUSH(arena, &gatherer->reports, report);
    }
    return report;
}

static bool is_first_of(Arena *arena, StringMap *seen, const char *key)
{
    bool is_first = !string_map_get(seen, key);
    string_map_put(arena, seen, key, seen);
    return is_first;
}

static const char *note_key(Arena *arena, Note note)
{
    return arena_format(arena, "%s\n%s\n", note.what, note.why);
}

static const char *storage_key(Arena *arena, StorageReport storage)
{
    return arena_format(arena, "%s\n%d %d %d %s\n", storage.holds, storage.rank, storage.grows, storage.is_conditional,
                        storage.why ?: "");
}

static bool is_new(Gatherer *gatherer, const StatementReport *report, const char *key)
{
    Arena *arena = gatherer->arena;
    return is_first_of(arena, &gatherer->seen, arena_format(arena, "%s%s", key, place_key(arena, &report->source)));
}

static void add_remark(Gatherer *gatherer, const IrOp *op)
{
    StatementReport *report = report_for(gatherer, op);
    Note note = {copy_text(gatherer->arena, op->name), copy_text(gatherer->arena, op->text)};
    if (!is_new(gatherer, report, note_key(gatherer->arena, note)))
        return;
    if (rung_cost(note.what) >= (report->outcome.what ? rung_cost(report->outcome.what) : 0)) {
        Note cheaper = report->outcome;
        report->outcome = note;
        note = cheaper;
    }
    if (note.what && rung_cost(note.what) != 0)
        VECTOR_PUSH(gatherer->arena, &report->notes, note);
}

static int64_t constant_bytes(const IrOp *op)
{
    if (op->opcode != OP_BUFFER_ALLOC)
        return IR_DYNAMIC_SIZE;
    IrShape shape = ir_requested_shape(op);
    int64_t bytes = 1;
    for (int d = -1; d < shape.rank; d++) {
        const IrValue *factor = d < 0 ? shape.element_size : shape.extents[d];
        if (factor->kind != VALUE_INTEGER || __builtin_mul_overflow(bytes, factor->integer, &bytes))
            return IR_DYNAMIC_SIZE;
    }
    return bytes;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_conditional(const IrOp *op)
{
    for (const IrOp *outer = ir_parent(op); outer && outer->source == op->source; outer = ir_parent(outer))
        if (outer->opcode == OP_IF)
            return true;
    return op->opcode == OP_COPY_IN;
}

static void add_storage(Gatherer *gatherer, const IrOp *op)
{
    StatementReport *report = report_for(gatherer, op);
    StorageReport storage = {copy_text(gatherer->arena, op->name ? op->name : "an intermediate value"),
                             ir_result(op)->type.rank, .bytes = constant_bytes(op)};
    storage.why = op->text ? copy_text(gatherer->arena, op->text) : NULL;
    bool is_part_for_rung = starts_with(storage.holds, STORAGE_WINDOW) || starts_with(storage.holds, STORAGE_SLICE) ||
                            starts_with(storage.holds, STORAGE_MOVES);
    storage.is_whole = !(op->flags & IR_FLAG(CONTRACTED)) && !is_part_for_rung;
    if (!storage.is_whole && !is_part_for_rung)
        storage.why = "the loops that fill it and read it are fused, so only the part in flight between them is kept";
    storage.grows = storage.is_whole && (storage.bytes == IR_DYNAMIC_SIZE || storage.bytes > LARGEST_SMALL_STORAGE);
    storage.is_conditional = storage.is_whole && is_conditional(op);
    if (is_new(gatherer, report, storage_key(gatherer->arena, storage)))
        VECTOR_PUSH(gatherer->arena, &report->storage, storage);
}

static const char *bare_reason(Arena *arena, const StorageReport *storage)
{
    return arena_format(arena, "%s %s stored as an array of its own", storage->holds,
                        storage->is_conditional ? "may have to be" : "is");
}

/* Storage that no remark accounts for decides the outcome: an argument, say, or the result of a function. */
static void settle_outcome(Arena *arena, StatementReport *report)
{
    for (int i = 0; i < report->storage.count; i++) {
        const StorageReport *storage = &report->storage.items[i];
        const char *rung = storage->is_conditional ? "guarded" : "temporary";
        if (!storage->is_whole || (report->outcome.what && rung_cost(report->outcome.what) >= rung_cost(rung)))
            continue;
        if (report->outcome.what && rung_cost(report->outcome.what) > 0)
            VECTOR_PUSH(arena, &report->notes, report->outcome);
        report->outcome = (Note){rung, storage->why ?: bare_reason(arena, storage)};
    }
    if (report->outcome.what)
        return;
    /* It has no loop of its own: another pass has removed the statement, or shrunk the array that it declares. */
    if (report->notes.count > 0)
        report->outcome = VECTOR_POP(&report->notes);
    else
        report->outcome = (Note){"window", "only the part of its storage that is live is kept"};
}

/* What the copy analysis allocates is explained by its remark, which is a note if something dearer is the outcome. */
static void settle_reasons(StatementReport *report)
{
    const Note *dearest = NULL;
    for (int i = 0; i < report->notes.count; i++)
        if (rung_cost(report->notes.items[i].what) > (dearest ? rung_cost(dearest->what) : 0))
            dearest = &report->notes.items[i];
    bool outcome_is_taken = false;
    for (int i = 0; i < report->storage.count; i++)
        outcome_is_taken |= report->storage.items[i].why == report->outcome.why;
    for (int i = 0; i < report->storage.count; i++)
        if (!report->storage.items[i].why)
            report->storage.items[i].why = outcome_is_taken && dearest ? dearest->why : report->outcome.why;
}

static const char *outcome_key(Arena *arena, const StatementReport *report)
{
    const char *key =
        arena_format(arena, "%s\n%s", place_key(arena, &report->source), note_key(arena, report->outcome));
    for (int i = 0; i < report->storage.count; i++)
        key = arena_format(arena, "%s%s", key, storage_key(arena, report->storage.items[i]));
    for (int i = 0; i < report->notes.count; i++)
        key = arena_format(arena, "%s%s", key, note_key(arena, report->notes.items[i]));
    return key;
}

static int compare_reports(const void *left, const void *right)
{
    const StatementReport *first = *(StatementReport *const *)left, *second = *(StatementReport *const *)right;
    int order = strcmp(first->source.path, second->source.path);
    order = order ? order : first->source.line - second->source.line;
    order = order ? order : first->source.column - second->source.column;
    order = order ? order : rung_cost(first->outcome.what) - rung_cost(second->outcome.what);
    return order ? order : strcmp(first->procedure, second->procedure);
}

ReportList report_module(Arena *arena, const IrModule *module)
{
    Gatherer gatherer = {.arena = arena, .module = module};
    for (int f = 0; f < module->functions.count; f++) {
        const IrFunction *function = module->functions.items[f];
        if (!function->body || function->flags & IR_FLAG(IMPORTED))
            continue;
        gatherer.by_place = gatherer.seen = (StringMap){0};
        IR_EACH_NESTED_OP (op, function->body) {
            if (op->opcode == OP_REMARK)
                add_remark(&gatherer, op);
            else if (op->flags & IR_FLAG(TEMPORARY) && ir_has_trait(op, IR_ALLOCATES) && ir_result(op)->type.rank > 0)
                add_storage(&gatherer, op);
        }
    }
    ReportList distinct = {0};
    StringMap seen = {0};
    for (int i = 0; i < gatherer.reports.count; i++) {
        settle_outcome(arena, gatherer.reports.items[i]);
        settle_reasons(gatherer.reports.items[i]);
        if (is_first_of(arena, &seen, outcome_key(arena, gatherer.reports.items[i])))
            VECTOR_PUSH(arena, &distinct, gatherer.reports.items[i]);
    }
    if (distinct.count > 0)
        qsort(distinct.items, (size_t)distinct.count, sizeof *distinct.items, compare_reports);
    return distinct;
}

Explanation *explanation_new(Arena *arena)
{
    Explanation *explanation = ARENA_NEW(arena, Explanation);
    explanation->arena = arena;
    return explanation;
}

void explanation_add_module(Explanation *explanation, const IrModule *module)
{
    ReportList reports = report_module(explanation->arena, module);
    for (int i = 0; i < reports.count; i++)
        VECTOR_PUSH(explanation->arena, &explanation->statements, reports.items[i]);
}
