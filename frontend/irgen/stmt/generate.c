/* A file as a whole: which procedures and static variables it defines, and which it only refers to. */
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/signature.h"
#include "frontend/irgen/expr/static_data.h"
#include "frontend/irgen/stmt/debugger.h"
#include "frontend/irgen/stmt/io/io.h"
#include "frontend/irgen/stmt/statements.h"

/* The wrapper of an intrinsic is internal, and is made when it is mentioned. */
static void define_procedures(Generator *g, const ProcedureList *procedures)
{
    for (int i = 0; i < procedures->count; i++) {
        const Procedure *procedure = procedures->items[i];
        if (procedure->kind == PROCEDURE_INTERNAL || procedure->kind == PROCEDURE_MAIN)
            continue;
        schedule_definition(g, procedure, procedure->link_name, 0);
        if (procedure->stamp)
            ir_global_new(g->module, procedure->stamp, 0, IR_FLAG(READONLY));
    }
}

static void define_main_program(Generator *g, const ProcedureList *procedures)
{
    for (int i = 0; i < procedures->count; i++) {
        if (procedures->items[i]->kind != PROCEDURE_MAIN)
            continue;
        const char *name = ir_fresh_name(g->module, "MAIN__");
        gen_entry_point(g, schedule_definition(g, procedures->items[i], name, IR_FLAG(INTERNAL))->function);
    }
}

static void define_variables(Generator *g, const Scope *module)
{
    for (int i = 0; i < module->symbols.count; i++) {
        const Symbol *symbol = module->symbols.items[i];
        if (needs_storage(symbol) && symbol_is_static(symbol))
            describe_module_variable(g, symbol, static_global(g, symbol));
    }
}

IrModule *generate_ir(Arena *arena, const SourceManager *sources, const FrontendOptions *options,
                      const CheckedFile *file, const char *source_path)
{
    FileContext context = {0};
    IrBuilder builder = {.module = ir_module_new(arena, source_path)};
    Generator g = {arena, sources, options, builder.module, &builder, &context, NULL};

    /* Definitions claim their names before any reference can. */
    for (int i = 0; i < file->modules.count; i++)
        define_procedures(&g, &file->modules.items[i]->procedures);
    define_procedures(&g, &file->procedures);
    define_main_program(&g, &file->procedures);
    for (int i = 0; i < file->modules.count; i++)
        define_variables(&g, file->modules.items[i]);

    for (int i = 0; i < context.pending.count; i++) {
        gen_procedure(&g, context.pending.items[i]);
        describe_signature(&g, context.pending.items[i]);
    }
    return g.module;
}
