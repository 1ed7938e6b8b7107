/* Names procedures and places in the programmer's words. */
#include "ir/rewrite/phrases.h"

#include <string.h>

const char *procedure_name(const IrFunction *function)
{
    if (function->source && function->source->text)
        return function->source->text;
    if (function->body)
        IR_EACH_OP (op, function->body)
            if (op->opcode == OP_DUMMY_SCOPE && op->name)
                return op->name;
    const char *in_module = strstr(function->name, "_MOD_");
    if (in_module)
        return in_module + strlen("_MOD_");
    int length = (int)strlen(function->name);
    return arena_format(function->module->arena, "%.*s", length - (function->name[length - 1] == '_'), function->name);
}

const char *place_phrase(const IrOp *op)
{
    if (!op->source || !op->source->path)
        return "another statement";
    const char *folder_end = strrchr(op->source->path, '/');
    return arena_format(ir_module_of(op)->arena, "%s:%d", folder_end ? folder_end + 1 : op->source->path,
                        op->source->line);
}
