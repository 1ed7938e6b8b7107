/* Types, symbols and constants: what a module owns outside its functions' bodies. */
#include "ir/ir.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int64_t ir_type_size(IrType type)
{
    static const int64_t sizes[IR_TOKEN + 1] = {
        [IR_I1] = 1,    [IR_I8] = 1,   [IR_I16] = 2,   [IR_I32] = 4,  [IR_I64] = 8,
        [IR_F32] = 4,   [IR_F64] = 8,  [IR_C32] = 8,   [IR_C64] = 16, [IR_PTR] = 8,
        [IR_I128] = 16, [IR_F80] = 16, [IR_F128] = 16, [IR_C80] = 32, [IR_C128] = 32,
    };
    return type.kind == IR_REF ? descriptor_size(ir_descriptor_form(type), type.rank) : sizes[type.kind];
}

bool ir_is_exact_function(const char *name)
{
    static const char *const names[] = {"fabs",  "sqrt",      "copysign", "floor", "ceil",
                                        "trunc", "nearbyint", "rint",     "round", "fma"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

int64_t ir_access_size(const IrOp *access)
{
    IrType type = access->results.count ? ir_result(access)->type : ir_operand(access, 0)->type;
    return type.kind == IR_REF ? descriptor_size(access->immediate, type.rank) : ir_type_size(type);
}

IrType ir_integer_type(int64_t size)
{
    return ir_type((IrTypeKind)(IR_I8 + __builtin_ctzll((uint64_t)size)));
}

IrType ir_real_type(int kind)
{
    return ir_type((IrTypeKind)(IR_F32 + (real_model(kind) - real_models)));
}

int ir_real_kind(IrType real_type)
{
    return real_models[real_type.kind - IR_F32].kind;
}

IrType ir_complex_type(IrType part_type)
{
    return ir_type(part_type.kind + (IR_C32 - IR_F32));
}

IrType ir_part_type(IrType complex_type)
{
    return ir_type(complex_type.kind - (IR_C32 - IR_F32));
}

IrModule *ir_module_new(Arena *arena, const char *source_path)
{
    IrModule *module = ARENA_NEW(arena, IrModule);
    *module = (IrModule){.arena = arena, .target = BASELINE_TARGET, .source_path = source_path};
    return module;
}

static IrValue *allocate_constant(IrModule *module, IrValue content)
{
    content.id = ++module->value_count;
    return arena_copy(module->arena, &content, sizeof content);
}

IrFunction *ir_function_new(IrModule *module, const char *name, IrFlags flags)
{
    IrFunction *function = ARENA_NEW(module->arena, IrFunction);
    *function = (IrFunction){.name = name, .module = module, .flags = flags};
    function->address =
        allocate_constant(module, (IrValue){.kind = VALUE_FUNCTION, .type = ir_type(IR_PTR), .function = function});
    string_map_put(module->arena, &module->symbols, name, function->address);
    VECTOR_PUSH(module->arena, &module->functions, function);
    return function;
}

IrGlobal *ir_global_new(IrModule *module, const char *name, int64_t size, IrFlags flags)
{
    IrGlobal *global = ARENA_NEW(module->arena, IrGlobal);
    *global = (IrGlobal){.name = name, .flags = flags, .size = size};
    global->address =
        allocate_constant(module, (IrValue){.kind = VALUE_GLOBAL, .type = ir_type(IR_PTR), .global = global});
    string_map_put(module->arena, &module->symbols, name, global->address);
    VECTOR_PUSH(module->arena, &module->globals, global);
    return global;
}

IrValue *ir_find_symbol(const IrModule *module, const char *name)
{
    return string_map_get(&module->symbols, name);
}

const char *ir_fresh_name(IrModule *module, const char *stem)
{
    const char *name = stem;
    for (int suffix = module->functions.count + module->globals.count; ir_find_symbol(module, name); suffix++)
        name = arena_format(module->arena, "%s.%d", stem, suffix);
    return name;
}

IrRegion *ir_function_define(IrFunction *function)
{
    function->body = ARENA_NEW(function->module->arena, IrRegion);
    function->body->function = function;
    for (int i = 0; i < function->parameters.count; i++)
        ir_add_argument(function->body, function->parameters.items[i].type);
    return function->body;
}

static char *append_hex(char *text, uint64_t bits)
{
    for (; bits; bits >>= 4)
        *text++ = "0123456789abcdef"[bits & 15];
    *text++ = ' ';
    return text;
}

/* `first` and `second` are the bits that tell it from other constants of its kind and type. */
static IrValue *unique_constant(IrModule *module, IrValue content, uint64_t first, uint64_t second)
{
    char key[64] = {(char)('A' + content.kind), (char)('A' + content.type.kind)};
    char *end = append_hex(append_hex(key + 2, first), second);
    IrValue *value = string_map_get(&module->constants, key);
    if (!value) {
        value = allocate_constant(module, content);
        string_map_put(module->arena, &module->constants, arena_string(module->arena, key, (size_t)(end - key)), value);
    }
    return value;
}

static uint64_t bits_of(double real)
{
    uint64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

IrValue *ir_integer(IrModule *module, IrType type, int64_t value)
{
    int unused_bits = type.kind == IR_I128 ? 0 : 64 - 8 * (int)ir_type_size(type);
    value = type.kind == IR_I1 ? value & 1 : (int64_t)((uint64_t)value << unused_bits) >> unused_bits;
    return unique_constant(module, (IrValue){.kind = VALUE_INTEGER, .type = type, .integer = value}, (uint64_t)value,
                           0);
}

IrValue *ir_real(IrModule *module, IrType type, double value)
{
    if (type.kind == IR_F32)
        value = (float)value;
    return unique_constant(module, (IrValue){.kind = VALUE_REAL, .type = type, .real = value}, bits_of(value), 0);
}

IrValue *ir_complex(IrModule *module, IrType type, double real, double imaginary)
{
    IrValue content = {.kind = VALUE_COMPLEX, .type = type};
    content.real = ir_real(module, ir_part_type(type), real)->real;
    content.imaginary = ir_real(module, ir_part_type(type), imaginary)->real;
    return unique_constant(module, content, bits_of(content.real), bits_of(content.imaginary));
}

static IrValue *wide_constant(IrModule *module, IrValue content)
{
    return unique_constant(module, content, (uint64_t)content.wide_integer, (uint64_t)(content.wide_integer >> 64));
}

IrValue *ir_wide_integer(IrModule *module, IrType type, Int128 value)
{
    if (type.kind != IR_I128 || value == (int64_t)value)
        return ir_integer(module, type, (int64_t)value);
    return wide_constant(module, (IrValue){.kind = VALUE_WIDE, .type = type, .wide_integer = value});
}

IrValue *ir_wide_real(IrModule *module, IrType type, Quad value)
{
    value = round_to_kind(value, ir_real_kind(type));
    if (!ir_is_wide(type) || value == (double)value)
        return ir_real(module, type, (double)value);
    return wide_constant(module, (IrValue){.kind = VALUE_WIDE, .type = type, .wide_real = value});
}

IrValue *ir_number(IrModule *module, IrType type, int64_t value)
{
    if (ir_is_integer(type))
        return ir_integer(module, type, value);
    return ir_is_real(type) ? ir_real(module, type, (double)value) : ir_complex(module, type, (double)value, 0);
}

static IrValue *typed_constant(IrModule *module, IrValueKind kind, IrType type)
{
    return unique_constant(module, (IrValue){.kind = kind, .type = type}, 2 * (uint64_t)type.rank + type.contiguous,
                           (uint64_t)type.element_size);
}

IrValue *ir_null(IrModule *module, IrType type)
{
    return typed_constant(module, VALUE_NULL, type);
}

IrValue *ir_undefined(IrModule *module, IrType type)
{
    return typed_constant(module, VALUE_UNDEFINED, type);
}

IrValue *ir_constant_bytes(IrModule *module, const void *bytes, int64_t size)
{
    uint64_t hash = 0;
    for (int64_t i = 0; i < size; i++)
        hash = hash * 1000003 + ((const unsigned char *)bytes)[i];
    const char *key = arena_format(module->arena, "bytes %" PRIx64 " %" PRId64, hash, size);
    IrValue *known = string_map_get(&module->constants, key);
    if (known && (!size || !memcmp(known->global->bytes, bytes, (size_t)size)))
        return known;
    IrGlobal *global =
        ir_global_new(module, ir_fresh_name(module, "constant.bytes"), size + 1, IR_FLAG(READONLY) | IR_FLAG(INTERNAL));
    global->bytes = arena_string(module->arena, bytes, (size_t)size);
    string_map_put(module->arena, &module->constants, key, global->address);
    return global->address;
}
