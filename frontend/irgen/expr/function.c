/* The functions of the IR: declaring one for a procedure, starting its body, and the places of its statements. */
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/signature.h"

#include <string.h>

const IrSource *statement_source(Generator *g, SourceRange range)
{
    SourcePosition position = source_position(g->sources, range.start);
    if (!position.path)
        return g->b->source;
    const char *start = position.line_text + position.column - 1;
    size_t rest_of_line = strcspn(start, "\r\n"), length = range.end - range.start;
    IrSource source = {position.path, position.line, position.column,
                       arena_string(g->arena, start, length < rest_of_line ? length : rest_of_line)};
    return arena_copy(g->arena, &source, sizeof source);
}

/* Code that was made with a body in view links only with the object that holds that body. */
static void refer_to_stamp(Generator *g, const char *stamp)
{
    IrFlags flags = IR_FLAG(INTERNAL) | IR_FLAG(READONLY) | IR_FLAG(RETAINED);
    IrGlobal *reference = ir_global_new(g->module, ir_fresh_name(g->module, "stamp"), sizeof(void *), flags);
    IrValue *address = ir_global_new(g->module, stamp, 0, IR_FLAG(IMPORTED) | IR_FLAG(READONLY))->address;
    VECTOR_PUSH(g->arena, &reference->relocations, (IrRelocation){.address = address});
}

IrValue *schedule_definition(Generator *g, const Procedure *procedure, const char *name, IrFlags linkage)
{
    IrFunction *function = function_with_signature(g, signature_of(g, procedure), name, linkage);
    pointer_map_put(g->arena, &g->file->functions, procedure, function->address);
    VECTOR_PUSH(g->arena, &g->file->pending, procedure);
    return function->address;
}

IrValue *procedure_address(Generator *g, const Procedure *procedure)
{
    IrValue *address = pointer_map_get(&g->file->functions, procedure);
    if (address)
        return address;
    if (procedure->has_body) {
        const char *stem =
            arena_format(g->arena, "%s.%s", procedure->host ? procedure->host->name : "intrinsic", procedure->name);
        return schedule_definition(g, procedure, ir_fresh_name(g->module, stem), IR_FLAG(INTERNAL));
    }
    address = ir_find_symbol(g->module, procedure->link_name);
    if (address)
        return address;
    if (procedure->definition) {
        refer_to_stamp(g, procedure->stamp);
        return schedule_definition(g, procedure->definition, procedure->link_name, IR_FLAG(IMPORTED));
    }
    return function_with_signature(g, signature_of(g, procedure), procedure->link_name, 0)->address;
}

Generator *begin_function(const Generator *g, IrFunction *function, const char *name)
{
    Generator *inner = arena_copy(g->arena, g, sizeof *g);
    IrBuilder builder = ir_builder_at_end(ir_function_define(function));
    builder.source = function->source;
    inner->b = arena_copy(g->arena, &builder, sizeof builder);

    ProcedureContext *context = ARENA_NEW(g->arena, ProcedureContext);
    context->frame = &context->own_frame;
    context->activation = ir_build(inner->b, OP_DUMMY_SCOPE, NULL, 0);
    context->activation->name = name;
    ir_add_result(context->activation, ir_type(IR_TOKEN));
    inner->procedure = context;
    return inner;
}
