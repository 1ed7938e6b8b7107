/* Copies of functions for the dynamic types that their callers know. In one, dispatch and SELECT TYPE fold away. */
#include "ir/dynamic_types.h"
#include "ir/passes/calls/by_type.h"
#include "ir/passes/calls/copies.h"
#include "ir/rewrite/simplify/simplify.h"
#include "support/text.h"

/* Sizes count ops. */
enum { SMALL = 60, LARGEST_VERSION = 1500, MOST_COPIED = 10000 };

typedef struct {
    int size;
    bool has_loops;
} Bulk;

static Bulk bulk_of(const IrFunction *function)
{
    Bulk bulk = {0};
    IR_EACH_NESTED_OP (op, function->body) {
        bulk.size += !ir_has_trait(op, IR_DEBUG | IR_TERMINATOR);
        bulk.has_loops |= ir_has_trait(op, IR_LOOP) && !(op->flags & IR_FLAG(COLD));
    }
    return bulk;
}

static bool gains_from_knowing(Versioner *v, const IrFunction *function, int parameter);

/* One indirect call or test costs little, unless it is repeated or keeps a small function from being inlined. */
static bool use_gains(Versioner *v, const IrUse *use, Bulk bulk)
{
    const IrOp *user = use->user;
    if (user->opcode == OP_CALL)
        return gains_from_knowing(v, user->callee, ir_use_index(use));
    bool asks =
        user->opcode == OP_OFFSET || user->opcode == OP_LOAD || user->opcode == OP_EQ || user->opcode == OP_BITCAST;
    return asks && (bulk.has_loops || bulk.size <= SMALL);
}

static bool gains_from_knowing(Versioner *v, const IrFunction *function, int parameter)
{
    if (!function->body)
        return false;
    const IrValue *argument = function->body->arguments.items[parameter];
    bool *gains = pointer_map_get(&v->gains, argument);
    if (gains)
        return *gains;
    gains = ARENA_NEW(v->arena, bool);
    pointer_map_put(v->arena, &v->gains, argument, gains);
    Bulk bulk = bulk_of(function);
    for (const IrUse *use = argument->uses; use && !*gains && bulk.size <= LARGEST_VERSION; use = use->next)
        *gains = use_gains(v, use, bulk);
    return *gains;
}

static bool is_worth_fixing(Versioner *v, const IrOp *call, int parameter)
{
    return ir_is_known_type(ir_operand(call, parameter)) && gains_from_knowing(v, call->callee, parameter);
}

/* Empty if there are none. */
static const char *types_worth_fixing(Versioner *v, const IrOp *call)
{
    Text text = {.arena = v->arena};
    for (int i = 0; i < call->operands.count; i++) {
        const IrValue *type = ir_operand(call, i);
        if (!is_worth_fixing(v, call, i))
            continue;
        if (ir_is_type_descriptor(type))
            text_add(&text, " %d=%s", i, type->global->name);
        else
            text_add(&text, " %d=%lld", i, (long long)ir_operand(type->op, 0)->integer);
    }
    return text_string(&text);
}

static IrFunction *make_version(Versioner *v, const IrOp *call)
{
    IrFunction *version = private_copy(v->arena, call->callee);
    for (int i = 0; i < call->operands.count; i++) {
        IrValue *type = ir_operand(call, i);
        if (!is_worth_fixing(v, call, i))
            continue;
        IrBuilder b = ir_builder_before(version->body->first);
        ir_replace_uses(version->body->arguments.items[i],
                        ir_is_constant(type) ? type : ir_bitcast(&b, ir_operand(type->op, 0), type->type));
    }
    simplify_function(version, v->options);
    return version;
}

bool call_version_for_types(Versioner *v, IrOp *call)
{
    const char *types = v->options->optimization_level >= 2 ? types_worth_fixing(v, call) : "";
    if (!*types)
        return false;
    const char *key = arena_format(v->arena, "%s:%s", call->callee->name, types);
    IrFunction *version = string_map_get(&v->versions, key);
    if (!version && v->copied < MOST_COPIED) {
        v->copied += bulk_of(call->callee).size;
        version = make_version(v, call);
        string_map_put(v->arena, &v->versions, key, version);
    }
    if (version)
        call->callee = version;
    return version != NULL;
}
