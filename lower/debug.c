/* DWARF for -g: a line for every instruction, and a variable for each `declare`.
 *
 * The `text` of a procedure's `dummy_scope` has its dummies between blanks, then ":" and its result's type. One with no
 * name is a construct, and its text is its last line. A module variable's is as for a component. */
#include "lower/lowering.h"

#include <limits.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DWARF_DEREF = 0x06 };
enum { DWARF_VERSION = 4 }; /* valgrind 3.19 cannot read the version 5 that LLVM writes */

/* A BLOCK or an ASSOCIATE. An instruction is inside it if its line is. */
typedef struct {
    const IrOp *start;
    long last_line;
    LLVMMetadataRef scope;
} Construct;

typedef struct DebugInfo {
    LLVMDIBuilderRef builder;
    const char *directory;
    LLVMMetadataRef unit, subprogram;
    VECTOR(Construct) constructs; /* of this function, outer ones first */
    const IrValue *activation;    /* the function's own; other tokens come from inlining */
    const char *path;             /* of `scope`, which differs from the subprogram in included and inlined code */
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
    l->debug->unit = LLVMDIBuilderCreateCompileUnit(
        l->debug->builder, LLVMDWARFSourceLanguageFortran08, debug_file(l, source_path(l, NULL)), producer,
        sizeof producer - 1, l->optimizes, "", 0, 0, "", 0, LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
    set_module_flag(l, "Debug Info Version", LLVMDebugMetadataVersion());
    set_module_flag(l, "Dwarf Version", DWARF_VERSION);
}

/* It is known everywhere by its name alone. */
static void describe_global(Lowering *l, const IrGlobal *global)
{
    const DebugInfo *debug = l->debug;
    const char *name = global->text;
    const char *place = name ? strchr(name, '@') : NULL, *spelling = place ? strchr(place, ':') : NULL;
    LLVMMetadataRef type = spelling ? debug_type_named(l, spelling + 1) : NULL;
    LLVMValueRef variable = LLVMGetNamedGlobal(l->module, global->name);
    if (!type || !variable || LLVMIsDeclaration(variable))
        return;
    LLVMMetadataRef description = LLVMDIBuilderCreateGlobalVariableExpression(
        debug->builder, debug->unit, name, (size_t)(place - name), "", 0, debug_file(l, source_path(l, NULL)), 0, type,
        false, LLVMDIBuilderCreateExpression(debug->builder, NULL, 0), NULL, 0);
    LLVMGlobalSetMetadata(variable, LLVMGetMDKindIDInContext(l->context, "dbg", strlen("dbg")), description);
}

void end_debug_info(Lowering *l)
{
    if (!l->debug)
        return;
    for (int i = 0; i < l->source->globals.count; i++)
        describe_global(l, l->source->globals.items[i]);
    LLVMDIBuilderFinalize(l->debug->builder);
    LLVMDisposeDIBuilder(l->debug->builder);
}

/* ---- Lines */

static const Construct *construct_at(const DebugInfo *debug, const IrSource *source)
{
    for (int i = debug->constructs.count - 1; i >= 0 && source->path; i--) {
        const Construct *construct = &debug->constructs.items[i];
        const IrSource *start = construct->start->source;
        if (source->line >= start->line && source->line <= construct->last_line && !strcmp(source->path, start->path))
            return construct;
    }
    return NULL;
}

static bool is_construct(const IrOp *op)
{
    return op->opcode == OP_DUMMY_SCOPE && !op->name && op->text && op->source && op->source->path;
}

static void find_constructs(Lowering *l, const IrFunction *function)
{
    DebugInfo *debug = l->debug;
    debug->constructs.count = 0;
    IR_EACH_NESTED_OP (op, function->body) {
        if (!is_construct(op))
            continue;
        const Construct *outer = construct_at(debug, op->source);
        LLVMMetadataRef scope = LLVMDIBuilderCreateLexicalBlock(
            debug->builder, outer ? outer->scope : debug->subprogram, debug_file(l, op->source->path),
            (unsigned)op->source->line, (unsigned)op->source->column);
        VECTOR_PUSH(l->arena, &debug->constructs, (Construct){op, strtol(op->text, NULL, 10), scope});
    }
}

static LLVMMetadataRef function_type(Lowering *l, const IrOp *activation, LLVMMetadataRef file)
{
    const char *spelling = activation && activation->text ? strchr(activation->text, ':') : NULL;
    LLVMMetadataRef result = spelling ? debug_type_named(l, spelling + 1) : NULL;
    return LLVMDIBuilderCreateSubroutineType(l->debug->builder, file, &result, result != NULL, LLVMDIFlagZero);
}

void begin_function_debug_info(Lowering *l, const IrFunction *function)
{
    DebugInfo *debug = l->debug;
    if (!debug)
        return;
    const IrOp *activation = function->body->first;
    while (activation && (activation->opcode != OP_DUMMY_SCOPE || is_construct(activation)))
        activation = activation->next;
    const char *name = activation && activation->name ? activation->name : function->name;
    unsigned line = function->source ? (unsigned)function->source->line : 0;
    debug->activation = activation ? ir_result(activation) : NULL;
    debug->path = source_path(l, function->source);
    LLVMMetadataRef file = debug_file(l, debug->path);
    LLVMMetadataRef type = function_type(l, activation, file);
    debug->scope = debug->subprogram =
        LLVMDIBuilderCreateFunction(debug->builder, file, name, strlen(name), "", 0, file, line, type, false, true,
                                    line, LLVMDIFlagZero, l->optimizes);
    LLVMSetSubprogram(l->function, debug->subprogram);
    find_constructs(l, function);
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
    const Construct *construct = construct_at(debug, source);
    LLVMSetCurrentDebugLocation2(
        l->builder, LLVMDIBuilderCreateDebugLocation(l->context, (unsigned)source->line, (unsigned)source->column,
                                                     construct ? construct->scope : debug->scope, NULL));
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

/* NULL for a variable of an inlined procedure. */
static LLVMMetadataRef scope_of(const DebugInfo *debug, const IrValue *activation)
{
    for (int i = 0; i < debug->constructs.count; i++)
        if (ir_result(debug->constructs.items[i].start) == activation)
            return debug->constructs.items[i].scope;
    return activation == debug->activation ? debug->subprogram : NULL;
}

/* From 1; 0 if it is not a dummy of this procedure. */
static unsigned argument_number(Lowering *l, const IrOp *declare)
{
    const char *list = ir_operand(declare, 1)->op->text;
    bool is_dummy = list && declare->flags & IR_FLAG(DUMMY);
    const char *found = is_dummy ? strstr(list, arena_format(l->arena, " %s ", declare->name)) : NULL;
    unsigned number = 0;
    for (; found && list <= found; list++)
        number += *list == ' ';
    return number;
}

static LLVMMetadataRef new_variable(Lowering *l, const IrOp *declare, LLVMMetadataRef type)
{
    const DebugInfo *debug = l->debug;
    LLVMMetadataRef scope = scope_of(debug, ir_operand(declare, 1));
    unsigned number = argument_number(l, declare), line = declare->source ? (unsigned)declare->source->line : 0;
    if (number)
        return LLVMDIBuilderCreateParameterVariable(debug->builder, scope, declare->name, strlen(declare->name), number,
                                                    NULL, 0, type, true, LLVMDIFlagZero);
    return LLVMDIBuilderCreateAutoVariable(debug->builder, scope, declare->name, strlen(declare->name),
                                           debug_file(l, debug->path), line, type, true, LLVMDIFlagZero, 0);
}

void describe_variable(Lowering *l, const IrOp *declare)
{
    DebugInfo *debug = l->debug;
    if (!debug || !scope_of(debug, ir_operand(declare, 1)) || !declare->name || !declare->text)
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
    locate_variable(l, new_variable(l, declare, type), address);
}
