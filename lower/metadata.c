/* Building LLVM metadata. */
#include "lower/lowering.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/IRReader.h>
#include <string.h>

LLVMMetadataRef metadata_string(Lowering *l, const char *text)
{
    return LLVMMDStringInContext2(l->context, text, strlen(text));
}

LLVMMetadataRef metadata_node(Lowering *l, LLVMMetadataRef *items, int count)
{
    return LLVMMDNodeInContext2(l->context, items, (size_t)count);
}

LLVMMetadataRef unique_metadata_node(Lowering *l, LLVMMetadataRef *items, int count)
{
    items[0] = LLVMTemporaryMDNode(l->context, NULL, 0);
    LLVMMetadataRef result = metadata_node(l, items, count);
    LLVMMetadataReplaceAllUsesWith(items[0], result);
    return result;
}

/* The node belongs to the context, so it outlives the module that is parsed to get it. */
LLVMMetadataRef parse_metadata(Lowering *l, const char *node)
{
    const char *text = arena_format(l->arena, "!parsed = !{!0}\n!0 = %s\n", node);
    LLVMModuleRef holder = NULL;
    char *message = NULL;
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "", true);
    LLVMContextSetDiscardValueNames(l->context, false); /* the parser insists */
    if (LLVMParseIRInContext(l->context, buffer, &holder, &message))
        internal_error("%s", message);
    LLVMContextSetDiscardValueNames(l->context, true);
    LLVMValueRef parsed = NULL;
    LLVMGetNamedMetadataOperands(holder, "parsed", &parsed);
    LLVMDisposeModule(holder);
    return LLVMValueAsMetadata(parsed);
}

void set_metadata(Lowering *l, LLVMValueRef instruction, const char *kind, LLVMMetadataRef node)
{
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(l->context, kind, (unsigned)strlen(kind)),
                    LLVMMetadataAsValue(l->context, node));
}
