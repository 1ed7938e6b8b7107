/* DWARF for -g: a line for every instruction, and a variable for each `declare`. */
#include "lower/lowering.h"

#include <limits.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>
#include <unistd.h>

enum { DWARF_DEREF = 0x06 };
enum { DWARF_VERSION = 4 }; /* valgrind 3.19 cannot read the version 5 that LLVM writes */

typedef struct DebugInfo {
    LLVMDIBuilderRef builder;
    const char *directory;
    LLVMMetadataRef subprogram;
    const IrValue *activation; /* the function's own; other tokens come from inlining */
    const char *path;          /* of `scope`, which differs from the subprogram in included and inlined code */
    LLVMMetadataRef scope;
} DebugInfo;

static LLVMMetadataRef debug_file(Lowering *l, const char *path)
{
    const char *directory = l->debug->directory;
    return LLVMDIBuilderCreateFile(l->debug->builder, path, strlen(path), directory, strlen(directory));
}

static void set_module_flag(Lowering *l, const char *name, unsigned value)
{
    LLVMAddModuleFlag(l->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                      LLVMValueAsMetadata(LLVMConstInt(l->i32, value, false)));
}

void begin_debug_info(Lowering *l)
{
    static const char producer[] = "situ";
    if (!l->passes->debug_info)
        return;
    char directory[PATH_MAX];
    l->debug = ARENA_NEW(l->arena, DebugInfo);
    l->debug->builder = LLVMCreateDIBuilder(l->module);
    l->debug->directory = arena_format(l->arena, "%s", getcwd(directory, sizeof directory) ? directory : "");
    LLVMDIBuilderCreateCompileUnit(l->debug->builder, LLVMDWARFSourceLanguageFortran08,
                                   debug_file(l, source_path(l, NULL)), producer, sizeof producer - 1, l->optimizes, "",
                                   0, 0, "", 0, LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
    set_module_flag(l, "Debug Info Version", LLVMDebugMetadataVersion());
    set_module_flag(l, "Dwarf Version", DWARF_VERSION);
}

void end_debug_info(Lowering *l)
{
    if (!l->debug)
        return;
    LLVMDIBuilderFinalize(l->debug->builder);
    LLVMDisposeDIBuilder(l->debug->builder);
}

/* ---- Lines */

void begin_function_debug_info(Lowering *l, const IrFunction *function)
{
    DebugInfo *debug = l->debug;
    if (!debug)
        return;
    const IrOp *activation = function->body->first;
    while (activation && activation->opcode != OP_DUMMY_SCOPE)
        activation = activation->next;
    const char *name = activation && activation->name ? activation->name : function->name;
    unsigned line = function->source ? (unsigned)function->source->line : 0;
    debug->activation = activation ? ir_result(activation) : NULL;
    debug->path = source_path(l, function->source);
    LLVMMetadataRef file = debug_file(l, debug->path);
    LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(debug->builder, file, NULL, 0, LLVMDIFlagZero);
    debug->scope = debug->subprogram =
        LLVMDIBuilderCreateFunction(debug->builder, file, name, strlen(name), "", 0, file, line, type, false, true,
                                    line, LLVMDIFlagZero, l->optimizes);
    LLVMSetSubprogram(l->function, debug->subprogram);
    LLVMSetCurrentDebugLocation2(l->builder, LLVMDIBuilderCreateDebugLocation(l->context, line, 0, debug->scope, NULL));
}

void set_source_location(Lowering *l, const IrSource *source)
{
    DebugInfo *debug = l->debug;
    if (!debug || !source)
        return;
    if (strcmp(source_path(l, source), debug->path) != 0) {
        debug->path = source_path(l, source);
        debug->scope =
            LLVMDIBuilderCreateLexicalBlockFile(debug->builder, debug->subprogram, debug_file(l, debug->path), 0);
    }
    LLVMSetCurrentDebugLocation2(l->builder,
                                 LLVMDIBuilderCreateDebugLocation(l->context, (unsigned)source->line,
                                                                  (unsigned)source->column, debug->scope, NULL));
}

/* ---- Variables */

/* Without optimisation, what is only in registers is copied to the frame, so that it can be seen on every line. */
static void locate_variable(Lowering *l, LLVMMetadataRef variable, LLVMValueRef address)
{
    LLVMDIBuilderRef builder = l->debug->builder;
    LLVMMetadataRef place = LLVMGetCurrentDebugLocation2(l->builder);
    LLVMBasicBlockRef block = LLVMGetInsertBlock(l->builder);
    bool is_slot = LLVMIsAAllocaInst(address);
    LLVMMetadataRef expression = LLVMDIBuilderCreateExpression(builder, &(uint64_t){DWARF_DEREF}, is_slot ? 0 : 1);
    if (!is_slot && l->optimizes) {
        LLVMDIBuilderInsertDbgValueRecordAtEnd(builder, address, variable, expression, place, block);
        return;
    }
    LLVMValueRef slot = is_slot ? address : copy_to_frame(l, ir_type(IR_PTR), &address);
    LLVMDIBuilderInsertDeclareRecordAtEnd(builder, slot, variable, expression, place, block);
}

void describe_variable(Lowering *l, const IrOp *declare)
{
    DebugInfo *debug = l->debug;
    if (!debug || ir_operand(declare, 1) != debug->activation || !declare->name || !declare->text)
        return;
    const IrValue *storage = ir_operand(declare, 0);
    bool is_ref = storage->type.kind == IR_REF;
    if (is_ref && l->optimizes) /* a copy of it would change the code */
        return;
    LLVMMetadataRef type = debug_type_of(l, declare);
    if (!type)
        return;
    LLVMValueRef address = parts_of(l, storage)[0];
    if (is_ref)
        address = copy_to_frame(l, ir_ref_type(storage->type.rank, IR_DYNAMIC_SIZE, false), parts_of(l, storage));
    unsigned line = declare->source ? (unsigned)declare->source->line : 0;
    locate_variable(l,
                    LLVMDIBuilderCreateAutoVariable(debug->builder, debug->subprogram, declare->name,
                                                    strlen(declare->name), debug_file(l, debug->path), line, type, true,
                                                    LLVMDIFlagZero, 0),
                    address);
}
