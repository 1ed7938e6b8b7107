/* Prints the IR as text. docs/ir.md gives the grammar. */
#include "ir/spelling.h"
#include "ir/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *stream;
    const IrModule *module;
    Arena arena;
    PointerMap names; /* of values and scopes */
    StringMap taken;
    int next_number;
    const IrSource *source;
} Printer;

static void print_bytes(const Printer *p, const char *bytes, size_t size)
{
    fputc('"', p->stream);
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            fprintf(p->stream, "\\%02X", byte);
        else
            fputc(byte, p->stream);
    }
    fputc('"', p->stream);
}

static void print_string(const Printer *p, const char *before, const char *text)
{
    fputs(before, p->stream);
    print_bytes(p, text, strlen(text));
}

static bool is_plain_name(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!is_name_character(*c))
            return false;
    return *name;
}

static void print_symbol(const Printer *p, const char *name)
{
    if (is_plain_name(name))
        fprintf(p->stream, "@%s", name);
    else
        print_string(p, "@", name);
}

static void print_ir_type(const Printer *p, IrType type)
{
    fputs(type_kind_spelling(type.kind), p->stream);
    if (type.kind == IR_ARRAY)
        fprintf(p->stream, "<%d>", type.rank);
    if (type.kind != IR_REF)
        return;
    if (type.element_size == IR_DYNAMIC_SIZE)
        fprintf(p->stream, "<%d x ?", type.rank);
    else
        fprintf(p->stream, "<%d x %" PRId64, type.rank, type.element_size);
    fputs(type.contiguous ? ", contiguous>" : ">", p->stream);
}

static void print_flags(const Printer *p, IrFlags flags)
{
    for (int bit = 0; bit < IR_FLAG_COUNT; bit++)
        if (flags >> bit & 1)
            fprintf(p->stream, " %s", flag_spelling(bit));
}

static const char *name_of(Printer *p, const void *node, const char *hint)
{
    const char *name = pointer_map_get(&p->names, node);
    if (name)
        return name;
    if (hint && is_plain_name(hint) && !isdigit((unsigned char)*hint)) {
        name = hint;
        for (int suffix = 1; string_map_get(&p->taken, name); suffix += 1 + suffix / 8)
            name = arena_format(&p->arena, "%s.%d", hint, suffix);
        string_map_put(&p->arena, &p->taken, name, p);
    } else {
        name = arena_format(&p->arena, "%d", p->next_number++);
    }
    pointer_map_put(&p->arena, &p->names, node, (void *)name);
    return name;
}

static void print_digits(const Printer *p, Unsigned128 number)
{
    if (number >= 10)
        print_digits(p, number / 10);
    fputc('0' + (int)(number % 10), p->stream);
}

static void print_wide_integer(const Printer *p, Int128 integer)
{
    fputs(integer < 0 ? "-" : "", p->stream);
    print_digits(p, integer < 0 ? 0 - (Unsigned128)integer : (Unsigned128)integer);
}

static void print_wide_real(const Printer *p, Quad real)
{
    char text[64];
    strfromf128(text, sizeof text, "%.36g", real);
    fputs(text, p->stream);
}

/* The shortest of two forms that reads back exactly. */
static void print_real(const Printer *p, IrType type, double real)
{
    if (ir_is_wide(type)) {
        print_wide_real(p, real);
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.15g", real);
    if (strtod(text, NULL) != real)
        snprintf(text, sizeof text, "%.17g", real);
    fputs(text, p->stream);
}

static void print_number(const Printer *p, const IrValue *value)
{
    if (value->type.kind == IR_I1) {
        fputs(value->integer ? "true" : "false", p->stream);
    } else if (value->type.kind == IR_I64) {
        fprintf(p->stream, "%" PRId64, value->integer);
    } else {
        fprintf(p->stream, "%s(", type_kind_spelling(value->type.kind));
        if (value->kind == VALUE_INTEGER)
            fprintf(p->stream, "%" PRId64, value->integer);
        else if (value->kind != VALUE_WIDE)
            print_real(p, value->type, value->real);
        else if (ir_is_real(value->type))
            print_wide_real(p, value->wide_real);
        else
            print_wide_integer(p, value->wide_integer);
        if (value->kind == VALUE_COMPLEX) {
            fputs(", ", p->stream);
            print_real(p, value->type, value->imaginary);
        }
        fputc(')', p->stream);
    }
}

static void print_value(Printer *p, const char *before, const IrValue *value)
{
    fputs(before, p->stream);
    if (!ir_is_constant(value)) {
        fprintf(p->stream, "%%%s", name_of(p, value, value->name));
    } else if (value->kind == VALUE_GLOBAL || value->kind == VALUE_FUNCTION) {
        print_symbol(p, value->kind == VALUE_GLOBAL ? value->global->name : value->function->name);
    } else if (value->kind == VALUE_NULL && value->type.kind == IR_PTR) {
        fputs("null", p->stream);
    } else if (value->kind == VALUE_NULL || value->kind == VALUE_UNDEFINED) {
        fputs(value->kind == VALUE_NULL ? "null(" : "undefined(", p->stream);
        print_ir_type(p, value->type);
        fputc(')', p->stream);
    } else {
        print_number(p, value);
    }
}

static void print_place(const Printer *p, const IrSource *source)
{
    fputs("at", p->stream);
    if (!source) {
        fputs(" nowhere", p->stream);
        return;
    }
    if (source->path && (!p->module->source_path || strcmp(source->path, p->module->source_path) != 0))
        print_string(p, " ", source->path);
    fprintf(p->stream, " %d:%d", source->line, source->column);
    if (source->text)
        print_string(p, " ", source->text);
}

static void print_loop_header(Printer *p, const IrOp *loop)
{
    IrValue *const *arguments = loop->regions[0]->arguments.items;
    int indices = ir_loop_index_count(loop);
    int bounds = ir_loop_bound_count(loop);
    for (int d = 0; d < indices; d++) {
        print_value(p, d ? ", " : " ", arguments[d]);
        if (loop->opcode == OP_DO)
            print_value(p, " = ", ir_operand(loop, 0));
        print_value(p, " < ", ir_operand(loop, bounds - indices + d));
    }
    for (int i = bounds; i < loop->operands.count; i++) {
        print_value(p, i == bounds ? " carry(" : ", ", arguments[i - bounds + indices]);
        fputs(": ", p->stream);
        print_ir_type(p, arguments[i - bounds + indices]->type);
        print_value(p, " = ", ir_operand(loop, i));
    }
    if (loop->operands.count > bounds)
        fputc(')', p->stream);
}

static void print_operands(Printer *p, const IrOp *op)
{
    int positions = ir_has_trait(op, IR_SUBSCRIPTED) && op->operands.count ? ir_operand(op, 0)->type.rank : 0;
    for (int i = 0; i < op->operands.count; i++) {
        const char *separator = i ? ", " : " ";
        if (i == 1 && positions)
            separator = "[";
        else if (i == 2 && op->opcode == OP_ARRAY_MERGE_STORE)
            separator = " to ";
        print_value(p, separator, ir_operand(op, i));
        if (i && i == positions)
            fputc(']', p->stream);
    }
}

static void print_attributes(const Printer *p, const IrOp *op)
{
    if (op->immediate && has_descriptor_form(op))
        fprintf(p->stream, " form=%s", descriptor_form_name(op->immediate));
    else if (op->immediate && op->opcode != OP_ARRAY_LOOP)
        fprintf(p->stream, " %s=%" PRId64, immediate_spelling(op->opcode), op->immediate);
    if (op->name)
        print_string(p, " name=", op->name);
    if (op->text)
        print_string(p, " text=", op->text);
    for (int i = 0; i < op->results.count && !ir_has_trait(op, IR_LOOP); i++) {
        fputs(i ? ", " : " : ", p->stream);
        print_ir_type(p, op->results.items[i]->type);
    }
}

static void print_region(Printer *p, const IrRegion *region, int depth);

static bool is_bare_yield(const IrOp *op)
{
    return op->opcode == OP_YIELD && !op->operands.count;
}

static bool is_same_place(const IrSource *first, const IrSource *second)
{
    return first == second ||
           (first && second && first->line == second->line && first->column == second->column &&
            !strcmp(first->path ?: "", second->path ?: "") && !strcmp(first->text ?: "", second->text ?: ""));
}

static void print_op(Printer *p, const IrOp *op, int depth)
{
    if (!is_same_place(op->source, p->source) && !ir_has_trait(op, IR_TERMINATOR)) {
        fprintf(p->stream, "%*s", 2 * depth, "");
        print_place(p, op->source);
        fputc('\n', p->stream);
        p->source = op->source;
    }
    fprintf(p->stream, "%*s", 2 * depth, "");
    for (int i = 0; i < op->results.count; i++)
        print_value(p, i ? ", " : "", op->results.items[i]);
    fprintf(p->stream, "%s%s", op->results.count ? " = " : "", ir_op_table[op->opcode].spelling);
    print_flags(p, op->flags);
    if (op->callee)
        print_value(p, " ", op->callee->address);
    if (op->opcode == OP_SCOPE || op->target)
        fprintf(p->stream, " ^%s", name_of(p, op->target ? op->target : op, NULL));
    if (ir_has_trait(op, IR_LOOP))
        print_loop_header(p, op);
    else
        print_operands(p, op);
    print_attributes(p, op);
    if (op->opcode == OP_ARRAY_MODIFY) {
        print_value(p, " (", op->regions[0]->arguments.items[0]);
        print_value(p, ", ", op->regions[0]->arguments.items[1]);
        fputc(')', p->stream);
    }
    if (op->regions[0])
        print_region(p, op->regions[0], depth);
    if (op->regions[1] && op->regions[1]->first && !is_bare_yield(op->regions[1]->first)) {
        fputs(" else", p->stream);
        print_region(p, op->regions[1], depth);
    }
    fputc('\n', p->stream);
}

static void print_region(Printer *p, const IrRegion *region, int depth)
{
    fputs(" {\n", p->stream);
    IR_EACH_OP (op, region)
        if (op != region->last || !is_bare_yield(op))
            print_op(p, op, depth + 1);
    fprintf(p->stream, "%*s}", 2 * depth, "");
}

static void print_parameter(Printer *p, const IrFunction *function, int index)
{
    const IrParameter *parameter = &function->parameters.items[index];
    fputs(index ? ", " : "", p->stream);
    if (function->body) {
        print_value(p, "", function->body->arguments.items[index]);
        fputs(": ", p->stream);
    }
    print_ir_type(p, parameter->type);
    print_flags(p, parameter->flags);
    if (parameter->size)
        fprintf(p->stream, " size=%" PRId64, parameter->size);
    if (parameter->c_type_code)
        fprintf(p->stream, " c_type=%d", parameter->c_type_code);
}

static void print_function(FILE *stream, const IrFunction *function)
{
    Printer p = {.stream = stream, .module = function->module};
    print_value(&p, "func ", function->address);
    fputc('(', stream);
    for (int i = 0; i < function->parameters.count; i++)
        print_parameter(&p, function, i);
    fputc(')', stream);
    for (int i = 0; i < function->results.count; i++) {
        fputs(i ? ", " : " -> ", stream);
        print_ir_type(&p, function->results.items[i]);
    }
    print_flags(&p, function->flags);
    if (function->source) {
        fputc(' ', stream);
        print_place(&p, function->source);
    }
    if (function->body)
        print_region(&p, function->body, 0);
    fputc('\n', stream);
    arena_release(&p.arena);
}

static void print_global(Printer *p, const IrGlobal *global)
{
    print_value(p, "global ", global->address);
    fprintf(p->stream, " size=%" PRId64, global->size);
    print_flags(p, global->flags);
    if (global->bytes) {
        fputc(' ', p->stream);
        print_bytes(p, global->bytes, (size_t)global->size);
    }
    for (int i = 0; i < global->relocations.count; i++) {
        const IrRelocation *relocation = &global->relocations.items[i];
        fprintf(p->stream, " [%" PRId64, relocation->offset);
        print_value(p, ": ", relocation->address);
        fprintf(p->stream, ", %" PRId64 "]", relocation->addend);
    }
    if (global->text)
        print_string(p, " text=", global->text);
    fputc('\n', p->stream);
}

void ir_print_module(FILE *stream, const IrModule *module)
{
    Printer p = {.stream = stream, .module = module};
    fprintf(stream, "sir %d", IR_TEXT_VERSION);
    if (module->source_path)
        print_string(&p, " ", module->source_path);
    fputc('\n', stream);
    for (int i = 0; i < module->globals.count; i++)
        print_global(&p, module->globals.items[i]);
    for (int i = 0; i < module->functions.count; i++) {
        if (module->functions.items[i]->body)
            fputc('\n', stream);
        print_function(stream, module->functions.items[i]);
    }
}
