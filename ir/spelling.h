/* The words of .sir text, shared by the printer and the parser. */
#pragma once

#include "ir/ir.h"

static inline const char *type_kind_spelling(IrTypeKind kind)
{
    static const char *const spellings[] = {"void", "i1",  "i8",  "i16", "i32",  "i64", "i128", "f32",   "f64",  "f80",
                                            "f128", "c32", "c64", "c80", "c128", "ptr", "ref",  "array", "token"};
    return spellings[kind];
}

static inline const char *flag_spelling(int bit)
{
    static const char *const spellings[] = {
#define FLAG(id, spelling) spelling,
#include "ir/flags.def"
#undef FLAG
    };
    return spellings[bit];
}

static inline bool has_descriptor_form(const IrOp *op)
{
    return op->opcode == OP_DESCRIPTOR_LOAD || op->opcode == OP_DESCRIPTOR_STORE;
}

static inline const char *immediate_spelling(IrOpcode opcode)
{
    switch (opcode) {
    case OP_LOCAL:
        return "size";
    case OP_REF_LOWER:
    case OP_REF_EXTENT:
    case OP_REF_STRIDE:
        return "dimension";
    case OP_SECTION:
        return "keep";
    case OP_DECLARE:
        return "rank";
    default:
        return ir_op_table[opcode].traits & IR_SUBSCRIPTED ? "offset" : "immediate";
    }
}

static inline bool is_name_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '.' ||
           c == '$';
}
