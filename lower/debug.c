/* DWARF for -g: a line for every instruction. */
#include "lower/lowering.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

typedef struct DebugInfo {
    LLVMDIBuilderRef builder;
    LLVMMetadataRef subprogram;
} DebugInfo;

static LLVMMetadataRef debug_file(Lowering *l, const char *path)
{
    return LLVMDIBuilderCreateFile(l->debug->builder, path, strlen(path), "", 0);
}

void begin_debug_info(Lowering *l)
{
    if (!l->passes->debug_info)
        return;
    l->debug = ARENA_NEW(l->arena, DebugInfo);
    l->debug->builder = LLVMCreateDIBuilder(l->module);
    LLVMDIBuilderCreateCompileUnit(l->debug->builder, LLVMDWARFSourceLanguageFortran08,
                                   debug_file(l, l->source->source_path), "situ", 4, l->optimizes, "", 0, 0, "", 0,
                                   LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
    LLVMAddModuleFlag(l->module, LLVMModuleFlagBehaviorWarning, "Debug Info Version", 18,
                      LLVMValueAsMetadata(LLVMConstInt(l->i32, LLVMDebugMetadataVersion(), false)));
}

void begin_function_debug_info(Lowering *l, const IrFunction *function)
{
    if (!l->debug)
        return;
    IrSource source = function->source ? *function->source : (IrSource){.path = l->source->source_path};
    LLVMMetadataRef file = debug_file(l, source.path);
    LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(l->debug->builder, file, NULL, 0, LLVMDIFlagZero);
    l->debug->subprogram = LLVMDIBuilderCreateFunction(l->debug->builder, file, function->name, strlen(function->name),
                                                       "", 0, file, (unsigned)source.line, type, false, true,
                                                       (unsigned)source.line, LLVMDIFlagZero, l->optimizes);
    LLVMSetSubprogram(l->function, l->debug->subprogram);
    set_source_location(l, &source);
}

void set_source_location(Lowering *l, const IrSource *source)
{
    if (l->debug && source)
        LLVMSetCurrentDebugLocation2(l->builder, LLVMDIBuilderCreateDebugLocation(l->context, (unsigned)source->line, 0,
                                                                                  l->debug->subprogram, NULL));
}

void describe_variable(Lowering *l, const IrOp *declare)
{
    (void)l;
    (void)declare;
}

void end_debug_info(Lowering *l)
{
    if (!l->debug)
        return;
    LLVMDIBuilderFinalize(l->debug->builder);
    LLVMDisposeDIBuilder(l->debug->builder);
}
