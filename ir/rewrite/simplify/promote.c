/* Turns the fields of locals into SSA values. A region op that stores to a field carries it, or yields it. */
#include "ir/analysis/alias.h"
#include "ir/builder.h"
#include "ir/rewrite/simplify/fields.h"
#include "ir/rewrite/simplify/simplify.h"

typedef struct {
    const Field *field;
    const IrOp *local;
    const char *name;
    bool keeps_stores;
    IrValue *current;
} Variable;

typedef struct {
    VECTOR(Variable *) variables;
} VariableSet;

typedef struct {
    IrValue *value;
    IrFlags reach;
} ReplacedLoad;

typedef struct {
    Arena arena;
    IrModule *module;
    PointerMap accessed;           /* load or store -> Variable */
    PointerMap changed;            /* region op, or local -> VariableSet */
    VECTOR(ReplacedLoad) replaced; /* origins can be traced only once every merge is complete */
    bool found_any;
} Promoter;

/* Returns false if the variable was there already. Variables are added one after another, so it would be the last. */
static bool note_change(Promoter *p, const IrOp *op, Variable *variable)
{
    VariableSet *set = pointer_map_entry(&p->arena, &p->changed, op, sizeof *set);
    if (set->variables.count && VECTOR_LAST(&set->variables) == variable)
        return false;
    VECTOR_PUSH(&p->arena, &set->variables, variable);
    return true;
}

static const char *declared_name(const IrOp *local)
{
    IR_EACH_USE (use, ir_result(local))
        if (use->user->opcode == OP_DECLARE)
            return use->user->name ?: "";
    return NULL;
}

static bool is_loaded(const Field *field)
{
    for (int i = 0; i < field->accesses.count; i++)
        if (field->accesses.items[i]->results.count)
            return true;
    return false;
}

static void add_variables(Promoter *p, IrOp *local, bool keep_variables)
{
    FieldList fields = split_into_fields(&p->arena, local);
    const char *name = fields.count ? declared_name(local) : NULL;
    for (int i = 0; i < fields.count; i++) {
        const Field *field = fields.items[i];
        if (keep_variables && name && !is_loaded(field))
            continue;
        Variable *variable = ARENA_NEW(&p->arena, Variable);
        *variable =
            (Variable){field, local, field->size == local->immediate ? name : NULL, keep_variables && name, NULL};
        note_change(p, local, variable);
        p->found_any = true;
        for (int j = 0; j < field->accesses.count; j++) {
            IrOp *op = field->accesses.items[j];
            pointer_map_put(&p->arena, &p->accessed, op, variable);
            for (bool is_store = !op->results.count; is_store && op->region != local->region;) {
                op = ir_parent(op);
                is_store = note_change(p, op, variable);
            }
        }
    }
}

static VariableSet changed_by(const Promoter *p, const IrOp *op)
{
    const VariableSet *set = pointer_map_get(&p->changed, op);
    return set ? *set : (VariableSet){0};
}

static void pass_current_values(IrOp *op, VariableSet set)
{
    for (int i = 0; i < set.variables.count; i++)
        ir_add_operand(op, set.variables.items[i]->current);
}

static void become(Variable *variable, IrValue *value)
{
    variable->current = value;
    if (!ir_is_constant(value) && !value->name)
        value->name = variable->name;
}

static void promote_region(Promoter *p, IrRegion *region);

static void promote_region_op(Promoter *p, IrOp *op)
{
    VariableSet set = changed_by(p, op);
    Variable **variables = set.variables.items;
    IrValue **on_entry = ARENA_ARRAY(&p->arena, IrValue *, set.variables.count);
    if (ir_has_trait(op, IR_LOOP))
        pass_current_values(op, set);
    for (int i = 0; i < set.variables.count; i++) {
        on_entry[i] = variables[i]->current;
        if (ir_has_trait(op, IR_LOOP))
            become(variables[i], ir_add_argument(op->regions[0], variables[i]->field->type));
    }
    for (int r = 0; r < 2 && op->regions[r]; r++) {
        promote_region(p, op->regions[r]);
        pass_current_values(op->regions[r]->last, set);
        for (int i = 0; i < set.variables.count; i++)
            variables[i]->current = on_entry[i];
    }
    for (int i = 0; i < set.variables.count && op->opcode != OP_LOOP; i++)
        become(variables[i], ir_add_result(op, variables[i]->field->type));
}

static void promote_access(Promoter *p, IrOp *op, Variable *variable)
{
    IrFlags reach = op->results.count ? reach_of_load(op) : 0;
    if (reach)
        VECTOR_PUSH(&p->arena, &p->replaced, (ReplacedLoad){variable->current, reach});
    if (op->results.count)
        ir_replace_uses(ir_result(op), variable->current);
    else
        become(variable, ir_operand(op, 0));
    if (op->results.count || !variable->keeps_stores)
        ir_erase_op(op);
}

static void promote_region(Promoter *p, IrRegion *region)
{
    IR_EACH_OP (op, region) {
        Variable *variable = pointer_map_get(&p->accessed, op);
        if (variable) {
            promote_access(p, op, variable);
        } else if (op->regions[0]) {
            promote_region_op(p, op);
        } else if (op->opcode == OP_LEAVE) {
            pass_current_values(op, changed_by(p, op->target));
        } else if (op->opcode == OP_LOCAL) {
            VariableSet set = changed_by(p, op);
            for (int i = 0; i < set.variables.count; i++)
                set.variables.items[i]->current = ir_undefined(p->module, set.variables.items[i]->field->type);
        }
    }
}

bool promote_locals(IrFunction *function, bool keep_variables)
{
    Promoter p = {.module = function->module};
    IrOpList locals = {0};
    IR_EACH_NESTED_OP (op, function->body)
        if (op->opcode == OP_LOCAL)
            VECTOR_PUSH(&p.arena, &locals, op);
    for (int i = 0; i < locals.count; i++)
        add_variables(&p, locals.items[i], keep_variables);
    if (p.found_any)
        promote_region(&p, function->body);
    for (int i = 0; i < p.replaced.count; i++)
        extend_reach(p.replaced.items[i].value, p.replaced.items[i].reach);
    arena_release(&p.arena);
    return p.found_any;
}
