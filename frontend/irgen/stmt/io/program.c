/* How a program starts and stops. */
#include "abi/runtime/program.h"
#include "frontend/irgen/stmt/io/call_sequence.h"

static IrValue *gen_c_int(Generator *g, const Expr *expr)
{
    return ir_convert(g->b, gen_scalar(g, expr), ir_type(IR_I32), 0);
}

static Value gen_stop_text(Generator *g, const Expr *code)
{
    return code ? gen_value(g, code)
                : (Value){.address = ir_null(g->module, ir_type(IR_PTR)), .length = ir_index(g->b, 0)};
}

static void gen_pause(Generator *g, const Expr *code)
{
    if (code && code->type.category == TYPE_INTEGER) {
        ir_call_runtime(g->b, RUNTIME(situ_pause_code), IR_VALUES(gen_index(g, code)));
        return;
    }
    Value text = gen_stop_text(g, code);
    ir_call_runtime(g->b, RUNTIME(situ_pause_text), IR_VALUES(text.address, text.length));
}

void gen_stop(Generator *g, const Stmt *stmt)
{
    const Expr *code = stmt->stop.code;
    if (stmt->stop.is_pause) {
        gen_pause(g, code);
        return;
    }
    IrValue *is_error = c_int(g, stmt->stop.is_error);
    IrValue *is_quiet = stmt->stop.quiet ? gen_c_int(g, stmt->stop.quiet) : c_int(g, false);
    if (code && code->type.category == TYPE_INTEGER) {
        ir_call_runtime(g->b, RUNTIME(situ_stop_code), IR_VALUES(is_error, is_quiet, gen_c_int(g, code)));
    } else {
        Value text = gen_stop_text(g, code);
        ir_call_runtime(g->b, RUNTIME(situ_stop_text), IR_VALUES(is_error, is_quiet, text.address, text.length));
    }
    ir_build(g->b, OP_UNREACHABLE, NULL, 0);
}

void gen_entry_point(Generator *g, IrFunction *main_program)
{
    IrFunction *entry = ir_function_new(g->module, "main", 0);
    entry->source = main_program->source;
    VECTOR_PUSH(g->module->arena, &entry->parameters, (IrParameter){.type = ir_type(IR_I32)});
    VECTOR_PUSH(g->module->arena, &entry->parameters, (IrParameter){.type = ir_type(IR_PTR)});
    VECTOR_PUSH(g->module->arena, &entry->results, ir_type(IR_I32));

    IrRegion *body = ir_function_define(entry);
    IrBuilder b = ir_builder_at_end(body);
    b.source = entry->source;
    IrValue *traps = c_int(g, g->options->float_traps);
    ir_call_runtime(&b, RUNTIME(situ_start), IR_VALUES(body->arguments.items[0], body->arguments.items[1], traps));
    const FrontendOptions *options = g->options;
    int habits = (options->is_legacy ? SITU_LEGACY : 0) | (options->ignores_sign_of_zero ? SITU_UNSIGNED_ZERO : 0) |
                 (options->check_bounds ? SITU_CHECKS_ARGUMENTS : 0);
    if (habits || options->byte_order || options->record_marker || options->longest_subrecord)
        ir_call_runtime(&b, RUNTIME(situ_configure),
                        IR_VALUES(c_int(g, habits), c_int(g, options->byte_order), c_int(g, options->record_marker),
                                  c_int(g, options->longest_subrecord)));
    ir_call(&b, main_program, NULL, 0);
    ir_build(&b, OP_RETURN, IR_VALUES(c_int(g, 0)));
}
