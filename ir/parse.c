/* Parses .sir text. A first pass over the lines declares the symbols, so that they may be used in any order. */
#include "ir/builder.h"
#include "ir/scan.h"
#include "ir/spelling.h"
#include "ir/text.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_REGION = 20000 };

typedef struct {
    IrScanner scanner;
    IrScanner *s;
    IrModule *module;
    StringMap values, scopes, sources;
    const IrSource *source;
    int depth;
    int64_t version;
} Parser;

static void bind_value_name(Parser *p, const char *name, IrValue *value)
{
    if (string_map_get(&p->values, name))
        scan_fail(p->s, "'%%%s' is defined twice", name);
    string_map_put(p->module->arena, &p->values, name, value);
    if (!isdigit((unsigned char)*name))
        value->name = name;
}

static const char *parse_sigil_name(Parser *p, const char *sigil)
{
    scan_expect(p->s, sigil);
    return scan_name(p->s);
}

static IrValue *parse_symbol(Parser *p)
{
    const char *name = parse_sigil_name(p, "@");
    IrValue *address = ir_find_symbol(p->module, name);
    if (!address)
        scan_fail(p->s, "'@%s' is not declared", name);
    return address;
}

static double parse_complex_part(Parser *p, IrType type)
{
    if (!ir_is_wide(type))
        return scan_real(p->s);
    Quad part = scan_wide_real(p->s);
    if (part == part && part != (double)part)
        scan_fail(p->s, "a part of a complex constant must fit an f64; use the operation 'complex'");
    return (double)part;
}

static IrValue *parse_typed_number(Parser *p, IrType type)
{
    scan_expect(p->s, "(");
    IrValue *value;
    if (type.kind == IR_I128) {
        value = ir_wide_integer(p->module, type, scan_wide_integer(p->s));
    } else if (ir_is_real(type) && ir_is_wide(type)) {
        value = ir_wide_real(p->module, type, scan_wide_real(p->s));
    } else if (ir_is_integer(type)) {
        value = ir_integer(p->module, type, scan_integer(p->s, INT64_MIN, INT64_MAX));
    } else if (ir_is_real(type)) {
        value = ir_real(p->module, type, scan_real(p->s));
    } else if (ir_is_complex(type)) {
        double real = parse_complex_part(p, type);
        scan_expect(p->s, ",");
        value = ir_complex(p->module, type, real, parse_complex_part(p, type));
    } else {
        scan_fail(p->s, "there are no numbers of this type");
    }
    scan_expect(p->s, ")");
    return value;
}

static IrType parse_parenthesised_type(Parser *p)
{
    scan_expect(p->s, "(");
    IrType type = scan_type(p->s);
    scan_expect(p->s, ")");
    return type;
}

/* NULL if no value stands here. */
static IrValue *accept_value(Parser *p)
{
    IrTypeKind kind;
    if (*p->s->at == '@')
        return parse_symbol(p);
    if (*p->s->at == '%') {
        const char *name = parse_sigil_name(p, "%");
        IrValue *value = string_map_get(&p->values, name);
        if (!value)
            scan_fail(p->s, "'%%%s' is not defined", name);
        return value;
    }
    if (*p->s->at == '-' || isdigit((unsigned char)*p->s->at))
        return ir_integer(p->module, ir_type(IR_I64), scan_integer(p->s, INT64_MIN, INT64_MAX));
    if (scan_accept(p->s, "true") || scan_accept(p->s, "false"))
        return ir_integer(p->module, ir_type(IR_I1), *p->s->token == 't');
    if (scan_accept(p->s, "undefined"))
        return ir_undefined(p->module, parse_parenthesised_type(p));
    if (scan_accept(p->s, "null")) {
        IrType type = *p->s->at == '(' ? parse_parenthesised_type(p) : ir_type(IR_PTR);
        if (!ir_is_address(type))
            scan_fail(p->s, "only a ptr or a ref can be null");
        return ir_null(p->module, type);
    }
    return scan_accept_type_kind(p->s, &kind) ? parse_typed_number(p, ir_type(kind)) : NULL;
}

static IrValue *parse_value(Parser *p)
{
    IrValue *value = accept_value(p);
    if (!value)
        scan_expected(p->s, "a value");
    return value;
}

/* Equal places share a node, as they did before printing. */
static const IrSource *parse_place(Parser *p)
{
    if (scan_accept(p->s, "nowhere"))
        return NULL;
    Arena *arena = p->module->arena;
    IrSource place = {.path = *p->s->at == '"' ? scan_string(p->s, NULL) : p->module->source_path};
    place.line = (int)scan_integer(p->s, 0, INT32_MAX);
    scan_expect(p->s, ":");
    place.column = (int)scan_integer(p->s, 0, INT32_MAX);
    place.text = *p->s->at == '"' ? scan_string(p->s, NULL) : NULL;
    const char *key = arena_format(arena, "%s:%d:%d:%s", place.path, place.line, place.column, place.text ?: "");
    if (!string_map_get(&p->sources, key))
        string_map_put(arena, &p->sources, key, arena_copy(arena, &place, sizeof place));
    return string_map_get(&p->sources, key);
}

static void parse_loop_header(Parser *p, IrOp *loop)
{
    for (bool more = loop->opcode != OP_LOOP && *p->s->at == '%'; more;) {
        bind_value_name(p, parse_sigil_name(p, "%"), ir_add_argument(loop->regions[0], ir_type(IR_I64)));
        if (loop->opcode == OP_DO) {
            scan_expect(p->s, "=");
            ir_add_operand(loop, parse_value(p));
        }
        scan_expect(p->s, "<");
        ir_add_operand(loop, parse_value(p));
        loop->immediate += loop->opcode == OP_ARRAY_LOOP;
        more = loop->opcode == OP_ARRAY_LOOP && scan_accept(p->s, ",");
    }
    if (loop->opcode == OP_DO && !loop->operands.count)
        scan_expected(p->s, "the loop's index");
    if (!scan_accept(p->s, "carry"))
        return;
    scan_expect(p->s, "(");
    do {
        const char *name = parse_sigil_name(p, "%");
        IrType stated = scan_accept(p->s, ":") ? scan_type(p->s) : ir_type(IR_VOID);
        scan_expect(p->s, "=");
        ir_add_operand(loop, parse_value(p));
        IrType type = stated.kind == IR_VOID ? ir_last_operand(loop)->type : stated;
        bind_value_name(p, name, ir_add_argument(loop->regions[0], type));
        if (loop->opcode != OP_LOOP)
            ir_add_result(loop, type);
    } while (scan_accept(p->s, ","));
    scan_expect(p->s, ")");
}

static void parse_operands(Parser *p, IrOp *op)
{
    IrValue *first = accept_value(p);
    if (!first)
        return;
    ir_add_operand(op, first);
    if (scan_accept(p->s, "[")) {
        do
            ir_add_operand(op, parse_value(p));
        while (scan_accept(p->s, ","));
        scan_expect(p->s, "]");
    }
    while (scan_accept(p->s, ",") || scan_accept(p->s, "to"))
        ir_add_operand(op, parse_value(p));
}

static void parse_callee_and_label(Parser *p, IrOp *op)
{
    if (ir_has_trait(op, IR_CALLS) || op->opcode == OP_TRAMPOLINE) {
        IrValue *callee = parse_symbol(p);
        if (callee->kind != VALUE_FUNCTION)
            scan_fail(p->s, "expected a function");
        op->callee = callee->function;
    } else if (op->opcode == OP_SCOPE) {
        string_map_put(p->module->arena, &p->scopes, parse_sigil_name(p, "^"), op);
    } else if (op->opcode == OP_LEAVE) {
        IrOp *scope = string_map_get(&p->scopes, parse_sigil_name(p, "^"));
        if (!scope)
            scan_fail(p->s, "no scope has this name");
        ir_set_target(op, scope);
    }
}

/* Version 1 gave a store's size in its place. */
static DescriptorForm parse_descriptor_form(Parser *p)
{
    if (p->version == 1) {
        bool is_address = scan_integer(p->s, 0, INT64_MAX) == descriptor_size(DESCRIPTOR_ADDRESS, 0);
        return is_address ? DESCRIPTOR_ADDRESS : DESCRIPTOR_FULL;
    }
    for (DescriptorForm form = 0; form < DESCRIPTOR_FORM_COUNT; form++)
        if (scan_accept(p->s, descriptor_form_name(form)))
            return form;
    scan_expected(p->s, "the form of a descriptor");
}

/* In version 1 it follows from the ref's type. */
static DescriptorForm unstated_form(const Parser *p, const IrOp *op)
{
    if (p->version > 1 || op->operands.count == 0)
        return DESCRIPTOR_FULL;
    return ir_descriptor_form(op->results.count ? ir_result(op)->type : ir_operand(op, 0)->type);
}

/* Version 1 gave an assumed-size array a last extent of 2^40. */
static void migrate_assumed_size(Parser *p, IrOp *array_ref)
{
    int last_extent = array_ref->operands.count - 2;
    if (last_extent <= 1 || !ir_is_integer_constant(ir_operand(array_ref, last_extent), INT64_C(1) << 40))
        return;
    IrOp *extent = ir_op_new(array_ref->region, array_ref, OP_ASSUMED_EXTENT);
    extent->source = p->source;
    ir_set_operand(array_ref, last_extent, ir_add_result(extent, ir_type(IR_I64)));
}

static void parse_attributes(Parser *p, IrOp *op)
{
    DescriptorForm form = DESCRIPTOR_FORM_COUNT;
    bool has_integer_key = op->opcode != OP_ARRAY_LOOP && !has_descriptor_form(op);
    for (;;) {
        if (has_descriptor_form(op) && scan_accept_key(p->s, p->version == 1 ? "size" : "form"))
            form = parse_descriptor_form(p);
        else if (has_integer_key && scan_accept_key(p->s, immediate_spelling(op->opcode)))
            op->immediate = scan_integer(p->s, 0, INT64_MAX);
        else if (scan_accept_key(p->s, "name"))
            op->name = scan_string(p->s, NULL);
        else if (scan_accept_key(p->s, "text"))
            op->text = scan_string(p->s, NULL);
        else
            break;
    }
    for (bool more = !ir_has_trait(op, IR_LOOP) && scan_accept(p->s, ":"); more; more = scan_accept(p->s, ","))
        ir_add_result(op, scan_type(p->s));
    if (has_descriptor_form(op))
        op->immediate = form == DESCRIPTOR_FORM_COUNT ? unstated_form(p, op) : form;
}

static void parse_region(Parser *p, IrRegion *region);

static void parse_regions(Parser *p, IrOp *op)
{
    for (int i = 0; i < 2 && op->opcode == OP_ARRAY_MODIFY; i++) {
        scan_expect(p->s, i ? "," : "(");
        bind_value_name(p, parse_sigil_name(p, "%"), ir_add_argument(op->regions[0], ir_type(IR_PTR)));
        if (i)
            scan_expect(p->s, ")");
    }
    if (op->regions[0])
        parse_region(p, op->regions[0]);
    if (op->regions[1] && scan_accept(p->s, "else"))
        parse_region(p, op->regions[1]);
    else if (op->regions[1])
        ir_op_new(op->regions[1], NULL, OP_YIELD)->source = p->source;
}

static void parse_op(Parser *p, IrRegion *region)
{
    StringList result_names = {0};
    if (*p->s->at == '%') {
        do
            VECTOR_PUSH(p->module->arena, &result_names, parse_sigil_name(p, "%"));
        while (scan_accept(p->s, ","));
        scan_expect(p->s, "=");
    }
    IrOpcode opcode = 0;
    while (opcode < OP_COUNT && !scan_accept(p->s, ir_op_table[opcode].spelling))
        opcode++;
    if (opcode == OP_COUNT)
        scan_expected(p->s, "an operation");
    const char *start = p->s->token;
    IrOp *op = ir_op_new(region, NULL, opcode);
    op->source = p->source;
    op->flags = scan_flags(p->s);
    parse_callee_and_label(p, op);
    if (ir_has_trait(op, IR_LOOP))
        parse_loop_header(p, op);
    else
        parse_operands(p, op);
    parse_attributes(p, op);
    parse_regions(p, op);
    if (p->version == 1 && opcode == OP_ARRAY_REF)
        migrate_assumed_size(p, op);
    p->s->token = start;
    if (result_names.count != op->results.count)
        scan_fail(p->s, "%d results are named, but %d have types", result_names.count, op->results.count);
    for (int i = 0; i < result_names.count; i++)
        bind_value_name(p, result_names.items[i], op->results.items[i]);
}

static void parse_region(Parser *p, IrRegion *region)
{
    scan_expect(p->s, "{");
    if (++p->depth > DEEPEST_REGION)
        scan_fail(p->s, "regions are nested more than %d deep", DEEPEST_REGION);
    for (scan_end_of_line(p->s); !scan_accept(p->s, "}"); scan_end_of_line(p->s)) {
        if (scan_accept(p->s, "at"))
            p->source = parse_place(p);
        else
            parse_op(p, region);
    }
    p->depth--;
    if (region->parent && (!region->last || !ir_has_trait(region->last, IR_TERMINATOR)))
        ir_op_new(region, NULL, OP_YIELD)->source = p->source;
}

static const char *parse_parameter(Parser *p, IrFunction *function)
{
    const char *name = *p->s->at == '%' ? parse_sigil_name(p, "%") : NULL;
    if (name)
        scan_expect(p->s, ":");
    IrParameter parameter = {.type = scan_type(p->s)};
    parameter.flags = scan_flags(p->s);
    if (scan_accept_key(p->s, "size"))
        parameter.size = scan_integer(p->s, 0, INT64_MAX);
    if (scan_accept_key(p->s, "c_type"))
        parameter.c_type_code = (int)scan_integer(p->s, INT16_MIN, INT16_MAX);
    VECTOR_PUSH(p->module->arena, &function->parameters, parameter);
    return name;
}

static void parse_function(Parser *p)
{
    IrFunction *function = parse_symbol(p)->function;
    StringList names = {0};
    scan_expect(p->s, "(");
    for (bool more = *p->s->at != ')'; more; more = scan_accept(p->s, ","))
        VECTOR_PUSH(p->module->arena, &names, parse_parameter(p, function));
    scan_expect(p->s, ")");
    for (bool more = scan_accept(p->s, "->"); more; more = scan_accept(p->s, ","))
        VECTOR_PUSH(p->module->arena, &function->results, scan_type(p->s));
    function->flags = scan_flags(p->s);
    if (scan_accept(p->s, "at"))
        function->source = parse_place(p);
    if (*p->s->at != '{')
        return;
    p->values = p->scopes = (StringMap){0};
    p->source = NULL;
    IrRegion *body = ir_function_define(function);
    for (int i = 0; i < names.count; i++)
        if (names.items[i])
            bind_value_name(p, names.items[i], body->arguments.items[i]);
    parse_region(p, body);
}

static void parse_global(Parser *p)
{
    IrGlobal *global = parse_symbol(p)->global;
    if (!scan_accept_key(p->s, "size"))
        scan_expected(p->s, "'size='");
    global->size = scan_integer(p->s, 0, INT64_MAX);
    global->flags = scan_flags(p->s);
    if (*p->s->at == '"') {
        size_t size;
        global->bytes = scan_string(p->s, &size);
        if (size != (size_t)global->size)
            scan_fail(p->s, "the string has %zu bytes, which is not the global's size", size);
    }
    for (int64_t free_from = 0; scan_accept(p->s, "["); scan_expect(p->s, "]")) {
        IrRelocation relocation = {.offset = scan_integer(p->s, free_from, global->size - (int64_t)sizeof(void *))};
        scan_expect(p->s, ":");
        relocation.address = parse_symbol(p);
        scan_expect(p->s, ",");
        relocation.addend = scan_integer(p->s, INT64_MIN, INT64_MAX);
        VECTOR_PUSH(p->module->arena, &global->relocations, relocation);
        free_from = relocation.offset + (int64_t)sizeof(void *);
    }
    if (scan_accept_key(p->s, "text"))
        global->text = scan_string(p->s, NULL);
}

static void declare_symbols(Parser *p)
{
    const char *start = p->s->at;
    for (; *p->s->at; scan_skip_line(p->s)) {
        bool is_function = scan_accept(p->s, "func");
        if (!is_function && !scan_accept(p->s, "global"))
            continue;
        const char *name = parse_sigil_name(p, "@");
        if (ir_find_symbol(p->module, name))
            scan_fail(p->s, "'@%s' is declared twice", name);
        if (is_function)
            ir_function_new(p->module, name, 0);
        else
            ir_global_new(p->module, name, 0, 0);
    }
    p->s->at = start;
}

/* Text with no version line is version 1. */
static void parse_module(Parser *p)
{
    scan_blank_lines(p->s);
    p->version = 1;
    if (scan_accept(p->s, "sir")) {
        p->version = scan_integer(p->s, 1, INT32_MAX);
        if (p->version > IR_TEXT_VERSION)
            scan_fail(p->s, "this file was written by a newer situ: versions up to %d can be read", IR_TEXT_VERSION);
        if (*p->s->at == '"')
            p->module->source_path = scan_string(p->s, NULL);
        scan_end_of_line(p->s);
    }
    declare_symbols(p);
    for (; p->s->at < p->s->file->text + p->s->file->size; scan_end_of_line(p->s)) {
        if (scan_accept(p->s, "func"))
            parse_function(p);
        else if (scan_accept(p->s, "global"))
            parse_global(p);
        else
            scan_expected(p->s, "'func' or 'global'");
    }
}

IrModule *ir_parse_module(Arena *arena, Diagnostics *diags, const SourceFile *file)
{
    Parser *p = ARENA_NEW(arena, Parser);
    p->scanner = (IrScanner){.arena = arena, .diags = diags, .file = file, .at = file->text, .token = file->text};
    p->s = &p->scanner;
    p->module = ir_module_new(arena, file->path);
    if (setjmp(p->scanner.failure))
        return NULL;
    parse_module(p);
    return p->module;
}
