/* The verifier: checks each op against its row in ops.def, and against the ops around it. */
#include "ir/verify.h"

#include "ir/builder.h"
#include "ir/flow.h"

#include <ctype.h>

typedef struct {
    Arena arena;
    Diagnostics *diags;
    const IrFunction *function;
    int fault_count;
} Verifier;

static bool fault(Verifier *v, const IrOp *op, const char *message)
{
    const char *place = op && op->source ? arena_format(&v->arena, " (line %d)", op->source->line) : "";
    diag_error(v->diags, (SourceRange){0}, "invalid IR in @%s: %s%s: %s", v->function->name,
               op ? ir_op_table[op->opcode].spelling : "func", place, message);
    v->fault_count++;
    return false;
}

static bool require(Verifier *v, const IrOp *op, bool condition, const char *message)
{
    return condition || fault(v, op, message);
}

static bool fits_letter(char letter, IrType type, const IrOp *op)
{
    switch (letter) {
    case 'b':
        return type.kind == IR_I1;
    case 'x':
        return type.kind == IR_I64;
    case 'i':
        return ir_is_integer(type);
    case 'n':
        return type.kind >= IR_I1 && type.kind <= IR_C128;
    case 'p':
        return type.kind == IR_PTR;
    case 'r':
        return type.kind == IR_REF;
    case 'a':
        return type.kind == IR_ARRAY;
    case 't':
        return type.kind == IR_TOKEN;
    case 'v':
        return type.kind >= IR_I1 && type.kind <= IR_REF;
    case 'm':
        return ir_is_address(type);
    case '=':
        return op->operands.count && ir_types_match(type, ir_operand(op, 0)->type);
    default:
        return type.kind != IR_VOID;
    }
}

static int dimension_count(const IrOp *op)
{
    IrType first = op->operands.count ? ir_operand(op, 0)->type : ir_type(IR_VOID);
    if (first.kind == IR_REF || first.kind == IR_ARRAY)
        return first.rank;
    return op->results.count ? ir_result(op)->type.rank : 0;
}

static bool fits_pattern(const IrOp *op, const char *pattern, bool of_results)
{
    int count = of_results ? op->results.count : op->operands.count;
    int at = 0;
    for (const char *c = pattern; *c; c++) {
        int repeat = isdigit((unsigned char)*c) ? *c++ - '0' : 1;
        char letter = *c;
        if (letter == '#') {
            letter = 'x';
            repeat *= dimension_count(op);
        } else if (c[1] == '*') {
            repeat = count - at;
            c++;
        }
        for (; repeat > 0; repeat--, at++)
            if (at == count ||
                !fits_letter(letter, (of_results ? op->results.items[at] : ir_operand(op, at))->type, op))
                return false;
    }
    return at == count;
}

/* Do the op's operands from `first` on have the types of the values from `first_value` on? */
static bool passes_values(const IrOp *op, int first, const IrValueList *values, int first_value)
{
    if (op->operands.count - first != values->count - first_value)
        return false;
    for (int i = first; i < op->operands.count; i++)
        if (!ir_types_match(ir_operand(op, i)->type, values->items[i - first + first_value]->type))
            return false;
    return true;
}

static void verify_terminator(Verifier *v, const IrOp *op)
{
    const IrOp *parent = ir_parent(op);
    if (!require(v, op, !op->next && (op->opcode == OP_RETURN) == !parent, "stands where no such region ends"))
        return;
    bool matches = true;
    if (!parent) {
        matches = op->operands.count == v->function->results.count;
        for (int i = 0; matches && i < op->operands.count; i++)
            matches = ir_types_match(ir_operand(op, i)->type, v->function->results.items[i]);
    } else if (ir_has_trait(parent, IR_LOOP)) {
        matches = passes_values(op, 0, &op->region->arguments, ir_loop_index_count(parent));
    } else {
        matches = parent->opcode == OP_ARRAY_MODIFY ? !op->operands.count : passes_values(op, 0, &parent->results, 0);
    }
    require(v, op, matches, "its operands are not what the region must give");
}

static void verify_loop(Verifier *v, const IrOp *loop)
{
    int bounds = ir_loop_bound_count(loop);
    int arrays = 0;
    for (int i = 0; i < loop->operands.count; i++) {
        arrays += ir_operand(loop, i)->type.kind == IR_ARRAY;
        require(v, loop, i >= bounds || ir_operand(loop, i)->type.kind == IR_I64, "a bound is not an i64");
    }
    require(v, loop, arrays <= 1, "carries more than one array value");
    require(v, loop,
            passes_values(loop, bounds, &loop->regions[0]->arguments, ir_loop_index_count(loop)) &&
                (loop->opcode == OP_LOOP || passes_values(loop, bounds, &loop->results, 0)),
            "what it carries does not match its arguments and results");
}

static void verify_call(Verifier *v, const IrOp *call)
{
    const IrFunction *callee = call->callee;
    int first = call->opcode == OP_CALL_INDIRECT;
    bool matches =
        call->operands.count - first == callee->parameters.count && call->results.count == callee->results.count;
    for (int i = 0; matches && i < callee->parameters.count; i++)
        matches = ir_types_match(ir_operand(call, first + i)->type, callee->parameters.items[i].type);
    for (int i = 0; matches && i < callee->results.count; i++)
        matches = ir_types_match(call->results.items[i]->type, callee->results.items[i]);
    if (!matches)
        fault(v, call, arena_format(&v->arena, "does not match the signature of @%s", callee->name));
}

/* A write or a free of the loaded ref itself, between the load and the loop that fetches. */
static bool is_overwritten_before(const IrOp *load, const IrOp *fetch)
{
    const IrValue *ref = ir_operand(load, 0);
    const IrOp *loop = ir_ancestor_in(fetch, load->region);
    for (const IrOp *op = load->next; op && op != loop; op = op->next) {
        bool frees = op->opcode == OP_DEALLOCATE || op->opcode == OP_BUFFER_FREE || op->opcode == OP_RESIZE;
        if ((frees && op->operands.count && ir_operand(op, 0) == ref) ||
            (op->opcode == OP_ARRAY_MERGE_STORE && op->operands.count && ir_last_operand(op) == ref))
            return true;
    }
    return false;
}

static void verify_array_op(Verifier *v, const IrOp *op)
{
    const IrOp *load = ir_defined_by(ir_operand(op, 0), OP_ARRAY_LOAD);
    if (op->opcode == OP_ARRAY_FETCH) {
        if (require(v, op, load, "reads an array value that was not loaded"))
            require(v, op, !is_overwritten_before(load, op), "its variable is written or freed after the load");
    } else if (op->opcode == OP_ARRAY_MERGE_STORE) {
        require(v, op, load && load->operands.count && ir_operand(load, 0) == ir_operand(op, 2),
                "its first operand is not a load of the same reference");
        require(v, op, array_value_origin(ir_operand(op, 1)) == ir_operand(op, 0),
                "its second operand is not an update of the first");
    }
}

/* Uses in the two arms of one `if` are alternatives, and so still one chain. */
static bool are_exclusive(const IrOp *first, const IrOp *second)
{
    for (const IrOp *op = first; ir_parent(op); op = ir_parent(op))
        if (ir_op_contains(ir_parent(op), second))
            return !ir_ancestor_in(second, op->region);
    return false;
}

static bool continues_chain(const IrUse *use)
{
    IrOpcode user = use->user->opcode;
    return user != OP_ARRAY_FETCH && !(user == OP_ARRAY_MERGE_STORE && ir_use_index(use) == 0);
}

static void verify_one_chain(Verifier *v, const IrUse *use)
{
    for (const IrUse *other = use->next; other && continues_chain(use); other = other->next)
        if (continues_chain(other) && !are_exclusive(use->user, other->user))
            fault(v, use->user, "an array value has more than one chain of updates");
}

static bool has_consistent_types(const IrOp *op)
{
    IrType first = op->operands.count ? ir_operand(op, 0)->type : ir_type(IR_VOID);
    IrType result = op->results.count ? ir_result(op)->type : ir_type(IR_VOID);
    switch (op->opcode) {
    case OP_SELECT:
        return ir_types_match(result, ir_operand(op, 1)->type) && ir_types_match(result, ir_operand(op, 2)->type);
    case OP_BITCAST:
        return ir_type_size(first) == ir_type_size(result) && first.kind != IR_REF && result.kind != IR_REF;
    case OP_LOAD:
    case OP_ARRAY_FETCH:
        return result.kind != IR_I1 && result.kind != IR_REF;
    case OP_DESCRIPTOR_LOAD:
        return op->immediate != DESCRIPTOR_ADDRESS || result.rank == 0;
    case OP_DESCRIPTOR_STORE:
        return op->immediate != DESCRIPTOR_ADDRESS || first.rank == 0;
    case OP_STORE:
        return first.kind != IR_I1 && first.kind != IR_REF;
    case OP_REF_LOWER:
    case OP_REF_EXTENT:
    case OP_REF_STRIDE:
        return op->immediate < first.rank;
    case OP_SECTION:
        return op->immediate >> first.rank == 0 && __builtin_popcountll((uint64_t)op->immediate) == result.rank;
    case OP_COMPONENT:
    case OP_REBOUND:
    case OP_FIT:
    case OP_RESIZE:
    case OP_COPY_IN:
    case OP_ARRAY_LOAD:
    case OP_ARRAY_UPDATE:
    case OP_ARRAY_MODIFY:
        return first.rank == result.rank;
    case OP_RELEASE:
    case OP_COPY_OUT:
        return first.rank == ir_operand(op, 1)->type.rank;
    case OP_MATMUL:
        return first.rank == 2 && ir_operand(op, 1)->type.rank == 2 && ir_operand(op, 2)->type.rank == 2 &&
               ir_is_real(ir_operand(op, 3)->type) && !ir_is_wide(ir_operand(op, 3)->type) &&
               ir_types_match(ir_operand(op, 3)->type, ir_operand(op, 4)->type);
    case OP_COMPLEX:
        return ir_is_complex(result) && ir_part_type(result).kind == first.kind;
    case OP_REAL_PART:
    case OP_IMAGINARY_PART:
        return ir_is_complex(first) && ir_part_type(first).kind == result.kind;
    case OP_ABS:
        return result.kind == (ir_is_complex(first) ? ir_part_type(first) : first).kind;
    case OP_POW:
        return ir_is_integer(ir_operand(op, 1)->type) || ir_types_match(first, ir_operand(op, 1)->type);
    case OP_MATH:
        return op->name;
    default:
        return true;
    }
}

/* What can be checked from the op alone. */
static void verify_form(Verifier *v, const IrOp *op)
{
    const IrOpInfo *info = &ir_op_table[op->opcode];
    for (int i = 0; i < op->operands.count; i++)
        if (!ir_is_available_at(ir_operand(op, i), op))
            fault(v, op, arena_format(&v->arena, "operand %d is not defined here", i));
    for (int i = 0; i < info->region_count; i++)
        require(v, op, op->regions[i]->last && op->regions[i]->last->opcode == OP_YIELD, "a region has no yield");
    if (!require(v, op, fits_pattern(op, info->operands, false), "its operands have the wrong number or types") ||
        !require(v, op, fits_pattern(op, info->results, true), "its results have the wrong number or types"))
        return;
    require(v, op, has_consistent_types(op), "its types and attributes do not agree");
    if (info->traits & IR_TERMINATOR)
        verify_terminator(v, op);
    else if (info->traits & IR_LOOP)
        verify_loop(v, op);
    else if (info->traits & IR_CALLS)
        verify_call(v, op);
    else if (op->opcode == OP_LEAVE &&
             require(v, op, op->target && ir_op_contains(op->target, op), "is outside its scope"))
        require(v, op, passes_values(op, 0, &op->target->results, 0), "its operands are not the scope's results");
}

static void verify_function(Verifier *v, const IrFunction *function)
{
    v->function = function;
    int earlier_faults = v->fault_count;
    require(v, NULL, function->body->last && function->body->last->opcode == OP_RETURN, "does not end with a return");
    IR_EACH_NESTED_OP (op, function->body)
        verify_form(v, op);
    if (v->fault_count > earlier_faults)
        return;
    IR_EACH_NESTED_OP (op, function->body) {
        if (op->opcode == OP_ARRAY_FETCH || op->opcode == OP_ARRAY_MERGE_STORE)
            verify_array_op(v, op);
        for (int i = 0; i < op->operands.count; i++)
            if (ir_operand(op, i)->type.kind == IR_ARRAY)
                verify_one_chain(v, &op->operands.items[i]);
    }
}

bool ir_verify(const IrModule *module, Diagnostics *diags)
{
    Verifier v = {.diags = diags};
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i]->body)
            verify_function(&v, module->functions.items[i]);
    arena_release(&v.arena);
    return !v.fault_count;
}

unsigned ir_traits_in(const IrModule *module)
{
    unsigned traits = 0;
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i]->body)
            IR_EACH_NESTED_OP (op, module->functions.items[i]->body)
                traits |= ir_op_table[op->opcode].traits;
    return traits;
}

bool ir_verify_absent(const IrModule *module, unsigned traits, const char *pass, Diagnostics *diags)
{
    unsigned found = ir_traits_in(module) & traits;
    if (found)
        diag_error(diags, (SourceRange){0}, "the pass '%s' needs IR %s", pass,
                   found & IR_ON_ARRAY_VALUES ? "without array statements" : "whose buffers are not yet placed");
    return !found;
}
