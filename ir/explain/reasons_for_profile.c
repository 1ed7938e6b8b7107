/* Gives each temporary the reason that --explain gives for it. */
#include "ir/explain/report.h"

#include <string.h>

static const char *line_key(Arena *arena, const IrSource *source)
{
    return arena_format(arena, "%d:%d:%s", source->line, source->column, source->path);
}

static const char *reason_of(const StatementReport *report, const IrOp *temporary)
{
    for (int i = 0; temporary->name && i < report->storage.count; i++)
        if (!strcmp(report->storage.items[i].holds, temporary->name))
            return report->storage.items[i].why;
    return report->outcome.why;
}

void attach_reasons_to_temporaries(IrModule *module)
{
    Arena *arena = module->arena;
    ReportList reports = report_module(arena, module);
    StringMap by_place = {0};
    for (int i = 0; i < reports.count; i++)
        if (reports.items[i]->storage.count)
            string_map_put(arena, &by_place, line_key(arena, &reports.items[i]->source), reports.items[i]);
    for (int i = 0; i < module->functions.count; i++) {
        const IrRegion *body = module->functions.items[i]->body;
        if (!body)
            continue;
        IR_EACH_NESTED_OP (op, body) {
            bool is_temporary = op->flags & IR_FLAG(TEMPORARY) && op->source;
            const StatementReport *report =
                is_temporary ? string_map_get(&by_place, line_key(arena, op->source)) : NULL;
            if (report && !op->text)
                op->text = reason_of(report, op);
        }
    }
}
