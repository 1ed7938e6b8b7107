/* An I/O statement's control list: its unit, format, specifiers and branches. */
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/stmt/io/call_sequence.h"
#include "frontend/irgen/stmt/statements.h"

#include <string.h>

static SituIoSpecifier specifier_named(const char *keyword)
{
    static const char *const keywords[] = {
#define SPECIFIER(id, spelling) spelling,
#include "abi/runtime/specifiers.def"
#undef SPECIFIER
    };
    for (int i = 0; i < COUNT_OF(keywords); i++)
        if (strcmp(keywords[i], keyword) == 0)
            return i;
    internal_error("the runtime has no specifier '%s'", keyword);
}

static bool has_specifier(const IoStatement *io, SituIoSpecifier wanted)
{
    for (int i = 0; i < io->specifiers.count; i++)
        if (specifier_named(io->specifiers.items[i].keyword) == wanted)
            return true;
    return false;
}

static SituIoStatement statement_code(const IoStatement *io)
{
    static const SituIoStatement codes[] = {
        [IO_READ] = SITU_IO_READ,           [IO_WRITE] = SITU_IO_WRITE,     [IO_OPEN] = SITU_IO_OPEN,
        [IO_CLOSE] = SITU_IO_CLOSE,         [IO_INQUIRE] = SITU_IO_INQUIRE, [IO_REWIND] = SITU_IO_REWIND,
        [IO_BACKSPACE] = SITU_IO_BACKSPACE, [IO_ENDFILE] = SITU_IO_ENDFILE, [IO_FLUSH] = SITU_IO_FLUSH,
        [IO_WAIT] = SITU_IO_WAIT,
    };
    return has_specifier(io, SITU_SPECIFIER_IOLENGTH) ? SITU_IO_LENGTH : codes[io->kind];
}

static IrValue *gen_begin(Generator *g, const IoStatement *io)
{
    int options =
        (io->on_error ? SITU_IO_BRANCHES_ON_ERROR : 0) | (io->on_end ? SITU_IO_BRANCHES_ON_END : 0) |
        (io->on_end_of_record ? SITU_IO_BRANCHES_ON_END_OF_RECORD : 0) |
        (io->is_list_directed ? SITU_IO_LIST_DIRECTED : 0) |
        (g->options->has_default_widths && (io->kind == IO_READ || io->kind == IO_WRITE) ? SITU_IO_DEC_DEFAULTS : 0) |
        (io->defined.count ? SITU_IO_HAS_DEFINED_ITEMS : 0);
    const IrSource *source = g->b->source;
    IrValue *path = ir_constant_bytes(g->module, source->path, (int64_t)strlen(source->path));
    return ir_call_runtime(g->b, RUNTIME(situ_io_begin),
                           IR_VALUES(c_int(g, statement_code(io)), c_int(g, options), path, c_int(g, source->line)));
}

static void gen_unit(Generator *g, CallSequence *calls, const Expr *unit)
{
    if (unit->type.category != TYPE_CHARACTER) {
        ir_call_runtime(g->b, RUNTIME(situ_io_unit), IR_VALUES(calls->handle, gen_index(g, unit)));
    } else if (unit->rank == 0) {
        Value record = gen_value(g, unit);
        IrValue *address = lend_scalar(g, calls, record.address);
        ir_call_runtime(g->b, RUNTIME(situ_io_internal_unit), IR_VALUES(calls->handle, address, record.length));
    } else {
        const char *purpose = "the internal file";
        IrValue *ref = gen_array(g, unit, purpose);
        IrShape shape = ir_ref_shape(g->b, ref);
        IrValue *address = lend_array(g, calls, ref, calls->io->kind == IO_WRITE, purpose);
        IrValue *count = ir_element_count(g->b, &shape);
        ir_call_runtime(g->b, RUNTIME(situ_io_internal_records),
                        IR_VALUES(calls->handle, address, shape.element_size, count));
    }
}

static void specify(Generator *g, const CallSequence *calls, SituIoSpecifier specifier, IrValue *address, IrValue *size)
{
    ir_call_runtime(g->b, RUNTIME(situ_io_specify), IR_VALUES(calls->handle, c_int(g, specifier), address, size));
}

/* Is it an integer that the statement reads, and does not define? */
static bool is_integer_operand(IoKind kind, SituIoSpecifier specifier)
{
    if (specifier == SITU_SPECIFIER_ID)
        return kind == IO_WAIT || kind == IO_INQUIRE;
    return kind != IO_INQUIRE && (specifier == SITU_SPECIFIER_REC || specifier == SITU_SPECIFIER_POS ||
                                  specifier == SITU_SPECIFIER_RECL || specifier == SITU_SPECIFIER_READONLY);
}

static void gen_specifier(Generator *g, CallSequence *calls, SituIoSpecifier specifier, const Expr *expr)
{
    if (is_integer_operand(calls->io->kind, specifier)) {
        IrValue *integer = gen_index(g, expr);
        ir_call_runtime(g->b, RUNTIME(situ_io_specify_integer), IR_VALUES(calls->handle, c_int(g, specifier), integer));
        return;
    }
    Value value = gen_value(g, expr);
    specify(g, calls, specifier, lend_scalar(g, calls, value.address), element_size(g, expr->type, value.length));
}

/* F2018 13.2.2: the elements of an array are joined. */
static void gen_format(Generator *g, CallSequence *calls, const Expr *format)
{
    if (format->rank == 0) {
        gen_specifier(g, calls, SITU_SPECIFIER_FMT, format);
        return;
    }
    const char *purpose = "the format";
    IrValue *ref = gen_array(g, format, purpose);
    IrShape shape = ir_ref_shape(g->b, ref);
    IrValue *length = ir_mul(g->b, ir_element_count(g->b, &shape), shape.element_size);
    specify(g, calls, SITU_SPECIFIER_FMT, lend_array(g, calls, ref, false, purpose), length);
}

static void gen_namelist(Generator *g, CallSequence *calls, const Symbol *group)
{
    int64_t length = (int64_t)strlen(group->name);
    specify(g, calls, SITU_SPECIFIER_NML, ir_constant_bytes(g->module, group->name, length), ir_index(g->b, length));
    gen_namelist_items(g, calls);
}

static void gen_items(Generator *g, CallSequence *calls)
{
    const IoStatement *io = calls->io;
    bool survives_failure =
        io->on_error || io->on_end || io->on_end_of_record || has_specifier(io, SITU_SPECIFIER_IOSTAT);
    if (io->kind == IO_READ && survives_failure)
        calls->list = ir_begin_scope(g->b);
    gen_io_list(g, calls, &io->items);
    if (calls->list)
        ir_end(g->b, calls->list, NULL, 0);
}

static void gen_branch(Generator *g, IrValue *outcome, SituIoOutcome condition, const Stmt *target)
{
    if (target)
        gen_jump_if(g, OP_EQ, outcome, condition, target);
}

void gen_io_statement(Generator *g, const IoStatement *io)
{
    CallSequence calls = {.io = io, .handle = gen_begin(g, io)};
    if (io->unit)
        gen_unit(g, &calls, io->unit);
    if (io->format)
        gen_format(g, &calls, io->format);
    if (io->namelist)
        gen_namelist(g, &calls, io->namelist);
    for (int i = 0; i < io->specifiers.count; i++)
        gen_specifier(g, &calls, specifier_named(io->specifiers.items[i].keyword), io->specifiers.items[i].value);

    ir_call_runtime(g->b, RUNTIME(situ_io_start), IR_VALUES(calls.handle));
    gen_items(g, &calls);
    bool calls_back = io->namelist && io->defined.count > 0;
    IrValue *outcome = ir_call_runtime(g->b, calls_back ? RUNTIME(situ_io_end_calling_back) : RUNTIME(situ_io_end),
                                       IR_VALUES(calls.handle));
    end_loans(g, &calls);

    gen_branch(g, outcome, SITU_IO_ERROR, io->on_error);
    gen_branch(g, outcome, SITU_IO_END, io->on_end);
    gen_branch(g, outcome, SITU_IO_END_OF_RECORD, io->on_end_of_record);
}
