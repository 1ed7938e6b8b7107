/* A file as a whole: which procedures and static variables it defines, and which it only refers to. */
#include "frontend/irgen/io/io.h"
#include "frontend/irgen/signature.h"

/* Code that was made with a body in view links only with the object that holds that body. */
static void refer_to_stamp(Generator *g, const char *stamp)
{
    IrFlags flags = IR_FLAG(INTERNAL) | IR_FLAG(READONLY) | IR_FLAG(RETAINED);
    IrGlobal *reference = ir_global_new(g->module, ir_fresh_name(g->module, "stamp"), sizeof(void *), flags);
    IrValue *address = ir_global_new(g->module, stamp, 0, IR_FLAG(IMPORTED) | IR_FLAG(READONLY))->address;
    VECTOR_PUSH(g->arena, &reference->relocations, (IrRelocation){.address = address});
}

/* Declares a function whose body is to follow. */
static IrValue *schedule_definition(Generator *g, const Procedure *procedure, const char *name, IrFlags linkage)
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

static void define_procedures(Generator *g, const ProcedureList *procedures)
{
    for (int i = 0; i < procedures->count; i++) {
        const Procedure *procedure = procedures->items[i];
        if (procedure->kind == PROCEDURE_INTERNAL) /* the wrapper of an intrinsic, made when it is mentioned */
            continue;
        if (procedure->kind == PROCEDURE_MAIN) {
            IrValue *address = schedule_definition(g, procedure, ir_fresh_name(g->module, "MAIN__"), IR_FLAG(INTERNAL));
            gen_entry_point(g, address->function);
        } else if (ir_find_symbol(g->module, procedure->link_name)) {
            diag_error(g->diags, procedure->range, "the global name '%s' is already in use", procedure->link_name);
        } else {
            schedule_definition(g, procedure, procedure->link_name, 0);
            if (procedure->stamp)
                ir_global_new(g->module, procedure->stamp, 0, IR_FLAG(READONLY));
        }
    }
}

static void define_variables(Generator *g, const Scope *module)
{
    for (int i = 0; i < module->symbols.count; i++) {
        const Symbol *symbol = module->symbols.items[i];
        if (needs_storage(symbol) && symbol_is_static(symbol))
            static_global(g, symbol);
    }
}

IrModule *generate_ir(Arena *arena, Diagnostics *diags, const FrontendOptions *options, const CheckedFile *file,
                      const char *source_path)
{
    FileContext context = {0};
    IrBuilder builder = {.module = ir_module_new(arena, source_path)};
    Generator g = {arena, diags, options, builder.module, &builder, &context, NULL};

    /* Definitions claim their names before any reference can. */
    for (int i = 0; i < file->modules.count; i++)
        define_procedures(&g, &file->modules.items[i]->procedures);
    define_procedures(&g, &file->procedures);
    for (int i = 0; i < file->modules.count; i++)
        define_variables(&g, file->modules.items[i]);

    for (int i = 0; i < context.pending.count; i++)
        gen_procedure(&g, context.pending.items[i]);
    return g.module;
}
