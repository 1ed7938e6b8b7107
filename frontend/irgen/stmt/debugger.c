/* Tells the debugger of signatures, constructs and module variables. The head of lower/debug.c gives the notation. */
#include "frontend/irgen/stmt/debugger.h"

#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/static_data.h"
#include "support/text.h"

#include <string.h>

void describe_signature(Generator *g, const Procedure *procedure)
{
    if (!g->options->debug_info)
        return;
    Text text = {.arena = g->arena};
    text_add(&text, " ");
    for (int i = 0; i < procedure->dummies.count; i++)
        text_add(&text, "%s ", procedure->dummies.items[i]->name);
    const Symbol *result = procedure->result;
    if (result && result->rank == 0 && !symbol_has(result, ATTR_POINTER | ATTR_ALLOCATABLE) &&
        (type_is_numeric(result->type) || result->type.category == TYPE_LOGICAL))
        text_add(&text, ":%s", type_with_layout(g, result->type));
    IR_EACH_OP (op, procedure_address(g, procedure)->function->body)
        if (op->opcode == OP_DUMMY_SCOPE && op->name)
            op->text = text.bytes;
}

void describe_module_variable(Generator *g, const Symbol *variable, IrGlobal *global)
{
    if (g->options->debug_info && !variable->storage && variable->type.category != TYPE_PROCEDURE &&
        variable->scope->kind == SCOPE_MODULE)
        global->text = entity_with_layout(g, variable);
}

IrOp *begin_named_construct(Generator *g)
{
    if (!g->options->debug_info || !g->b->source)
        return NULL;
    IrOp *construct = ir_build(g->b, OP_DUMMY_SCOPE, NULL, 0);
    ir_add_result(construct, ir_type(IR_TOKEN));
    return construct;
}

/* The constructs inside have taken their own variables already. */
void end_named_construct(Generator *g, IrOp *construct)
{
    if (!construct)
        return;
    int last_line = 0;
    for (IrOp *op = construct; op; op = ir_next_nested(op, construct->region)) {
        if (op->source && op->source->line > last_line && !strcmp(op->source->path, construct->source->path))
            last_line = op->source->line;
        if (op->opcode == OP_DECLARE && ir_operand(op, 1) == ir_result(g->procedure->activation))
            ir_set_operand(op, 1, ir_result(construct));
    }
    construct->text = arena_format(g->arena, "%d", last_line);
}
