/* Regions as basic blocks, and the choice of who lowers each op. Code that cannot be reached is not lowered. */
#include "lower/vector/vector.h"

/* ---- Blocks */

/* It joins the function when it is entered, so blocks stand in the order of the source. */
LLVMBasicBlockRef new_block(Lowering *l)
{
    return LLVMCreateBasicBlockInContext(l->context, "");
}

void enter_block(Lowering *l, LLVMBasicBlockRef block)
{
    LLVMAppendExistingBasicBlock(l->function, block);
    LLVMPositionBuilderAtEnd(l->builder, block);
}

void branch_rarely(Lowering *l, LLVMValueRef condition, LLVMBasicBlockRef rare, LLVMBasicBlockRef usual)
{
    enum { USUAL_WEIGHT = 2000 };
    LLVMMetadataRef weights[] = {metadata_string(l, "branch_weights"),
                                 LLVMValueAsMetadata(LLVMConstInt(l->i32, 1, false)),
                                 LLVMValueAsMetadata(LLVMConstInt(l->i32, USUAL_WEIGHT, false))};
    set_metadata(l, LLVMBuildCondBr(l->builder, condition, rare, usual), "prof",
                 metadata_node(l, weights, COUNT_OF(weights)));
}

static void branch(Lowering *l, LLVMValueRef condition, bool is_rare, LLVMBasicBlockRef taken, LLVMBasicBlockRef other)
{
    if (is_rare)
        branch_rarely(l, condition, taken, other);
    else
        LLVMBuildCondBr(l->builder, condition, taken, other);
}

Conditional begin_conditional(Lowering *l, LLVMValueRef condition, bool is_rare)
{
    Conditional conditional = {LLVMGetInsertBlock(l->builder), new_block(l)};
    LLVMBasicBlockRef taken = new_block(l);
    branch(l, condition, is_rare, taken, conditional.after);
    enter_block(l, taken);
    return conditional;
}

void end_conditional(Lowering *l, Conditional conditional, LLVMValueRef *values, const LLVMValueRef *otherwise,
                     int count)
{
    LLVMBasicBlockRef sources[] = {LLVMGetInsertBlock(l->builder), conditional.before};
    LLVMBuildBr(l->builder, conditional.after);
    enter_block(l, conditional.after);
    for (int i = 0; i < count; i++) {
        if (values[i] == otherwise[i])
            continue;
        LLVMValueRef incoming[] = {values[i], otherwise[i]};
        values[i] = LLVMBuildPhi(l->builder, LLVMTypeOf(incoming[0]), "");
        LLVMAddIncoming(values[i], incoming, sources, 2);
    }
}

/* ---- Joins: a block that defines IR values, with a phi for each of their parts */

typedef struct {
    LLVMBasicBlockRef block;
    ValueList parts;
} Edge;

typedef struct {
    const IrValueList *values;
    LLVMBasicBlockRef block; /* made with the first edge */
    VECTOR(Edge) edges;
    ValueList phis; /* made when the block is entered */
} Join;

static void push_operands(Lowering *l, ValueList *list, const IrOp *op, int first)
{
    for (int i = first; i < op->operands.count; i++)
        for (int part = 0; part < part_count(ir_operand(op, i)->type); part++)
            VECTOR_PUSH(l->arena, list, operand_parts(l, op, i)[part]);
}

/* An edge from the current block. It passes `index`, if there is one, and the operands of `op` from `first` on. */
static LLVMBasicBlockRef add_edge(Lowering *l, Join *join, LLVMValueRef index, const IrOp *op, int first)
{
    Edge edge = {.block = LLVMGetInsertBlock(l->builder)};
    if (index)
        VECTOR_PUSH(l->arena, &edge.parts, index);
    push_operands(l, &edge.parts, op, first);
    VECTOR_PUSH(l->arena, &join->edges, edge);
    for (int i = 0; i < join->phis.count; i++)
        LLVMAddIncoming(join->phis.items[i], &edge.parts.items[i], &edge.block, 1);
    if (!join->block)
        join->block = new_block(l);
    return join->block;
}

static LLVMValueRef jump(Lowering *l, Join *join, const IrOp *op)
{
    return LLVMBuildBr(l->builder, add_edge(l, join, NULL, op, 0));
}

/* False if nothing jumps to it. */
static bool enter_join(Lowering *l, Join *join)
{
    if (!join->block)
        return false;
    enter_block(l, join->block);
    const ValueList *first = &join->edges.items[0].parts;
    for (int i = 0; i < first->count; i++) {
        LLVMValueRef phi = LLVMBuildPhi(l->builder, LLVMTypeOf(first->items[i]), "");
        for (Edge *edge = join->edges.items; edge < join->edges.items + join->edges.count; edge++)
            LLVMAddIncoming(phi, &edge->parts.items[i], &edge->block, 1);
        VECTOR_PUSH(l->arena, &join->phis, phi);
    }
    for (int i = 0, part = 0; i < join->values->count; part += part_count(join->values->items[i++]->type))
        define_value(l, join->values->items[i], join->phis.items + part);
    return true;
}

/* ---- Structured ops. Each says whether control goes on after it. */

static void lower_region_into(Lowering *l, const IrRegion *region, Join *join)
{
    if (lower_region(l, region))
        jump(l, join, region->last);
}

/* The shape of a dummy or of an allocatable is always defined, and so is an index. */
static bool may_be_undefined(const IrValue *value, int depth)
{
    if (value->kind == VALUE_ARGUMENT)
        return !value->region->parent && value->type.kind != IR_REF;
    if (value->kind != VALUE_RESULT)
        return value->kind == VALUE_UNDEFINED;
    const IrOp *op = value->op;
    if (!ir_has_trait(op, IR_PURE))
        return !ir_has_trait(op, IR_ALLOCATES) && !(op->flags & IR_FLAG(ALLOCATABLE));
    for (int i = 0; i < op->operands.count; i++)
        if (depth == 0 || may_be_undefined(ir_operand(op, i), depth - 1))
            return true;
    return false;
}

/* Passes choose among versions of a loop by values that the loop may never use, and that need not be defined then. Any
 * version will do, but to LLVM a branch on such a value cannot be reached. */
static void freeze_condition(Lowering *l, LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef current = LLVMGetInsertBlock(l->builder);
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    LLVMPositionBuilderBefore(l->builder, branch);
    LLVMSetCondition(branch, LLVMBuildFreeze(l->builder, LLVMGetCondition(branch), ""));
    LLVMPositionBuilderAtEnd(l->builder, current);
}

/* Says whether the region has a loop. */
static bool lower_side(Lowering *l, LLVMBasicBlockRef block, const IrRegion *region, Join *end)
{
    int loops_before = l->loop_count;
    enter_block(l, block);
    lower_region_into(l, region, end);
    return l->loop_count > loops_before;
}

static bool lower_if(Lowering *l, const IrOp *op)
{
    enum { DEEPEST_CONDITION = 8 };
    Join end = {.values = &op->results};
    const IrRegion *otherwise = op->regions[1];
    bool has_else = otherwise->first != otherwise->last;
    LLVMBasicBlockRef before = LLVMGetInsertBlock(l->builder), then_block = new_block(l);
    LLVMBasicBlockRef else_block = has_else ? new_block(l) : add_edge(l, &end, NULL, otherwise->last, 0);
    branch(l, operand(l, op, 0), op->flags & IR_FLAG(COLD), then_block, else_block);
    bool then_loops = lower_side(l, then_block, op->regions[0], &end);
    bool else_loops = has_else && lower_side(l, else_block, otherwise, &end);
    if (then_loops && else_loops && l->optimizes && may_be_undefined(ir_operand(op, 0), DEEPEST_CONDITION))
        freeze_condition(l, before);
    return enter_join(l, &end);
}

/* A test for no trips, then a loop that tests at its bottom: the form that LLVM would give it. */
static bool lower_do(Lowering *l, const IrOp *op)
{
    const IrRegion *region = op->regions[0];
    Join body = {.values = &region->arguments}, end = {.values = &op->results};
    LLVMValueRef first = operand(l, op, 0), limit = operand(l, op, 1), back_edge = NULL;
    enter_loop(l, op);
    LLVMValueRef has_trips = LLVMBuildICmp(l->builder, LLVMIntSLT, first, limit, "");
    LLVMBuildCondBr(l->builder, has_trips, add_edge(l, &body, first, op, 2), add_edge(l, &end, NULL, op, 2));
    enter_join(l, &body);
    if (lower_region(l, region)) {
        set_source_location(l, op->source);
        LLVMValueRef next = LLVMBuildNSWAdd(l->builder, body.phis.items[0], index_constant(l, 1), "");
        back_edge =
            LLVMBuildCondBr(l->builder, LLVMBuildICmp(l->builder, LLVMIntSLT, next, limit, ""),
                            add_edge(l, &body, next, region->last, 0), add_edge(l, &end, NULL, region->last, 0));
    }
    exit_loop(l, back_edge);
    return enter_join(l, &end);
}

static bool lower_loop(Lowering *l, const IrOp *op)
{
    const IrRegion *region = op->regions[0];
    Join body = {.values = &region->arguments};
    enter_loop(l, op);
    jump(l, &body, op);
    enter_join(l, &body);
    exit_loop(l, lower_region(l, region) ? jump(l, &body, region->last) : NULL);
    return false;
}

static bool lower_scope(Lowering *l, const IrOp *op)
{
    Join *end = ARENA_NEW(l->arena, Join);
    end->values = &op->results;
    pointer_map_put(l->arena, &l->scope_exits, op, end);
    lower_region_into(l, op->regions[0], end);
    return enter_join(l, end);
}

/* ---- Every op */

static void make_no_code(Lowering *l, const IrOp *op)
{
    if (op->results.count)
        define_result(l, op, NULL);
}

/* clang-format off */
static void (*const straight_line_lowerings[OP_COUNT])(Lowering *, const IrOp *) = {
    [OP_ADD] = lower_arithmetic, [OP_SUB] = lower_arithmetic, [OP_MUL] = lower_arithmetic, [OP_DIV] = lower_arithmetic,
    [OP_REM] = lower_arithmetic, [OP_MODULO] = lower_arithmetic, [OP_NEG] = lower_arithmetic,
    [OP_ABS] = lower_arithmetic, [OP_MIN] = lower_arithmetic, [OP_MAX] = lower_arithmetic,
    [OP_AND] = lower_arithmetic, [OP_OR] = lower_arithmetic, [OP_XOR] = lower_arithmetic,
    [OP_SHL] = lower_arithmetic, [OP_LSHR] = lower_arithmetic, [OP_ASHR] = lower_arithmetic,
    [OP_EQ] = lower_comparison, [OP_NE] = lower_comparison, [OP_LT] = lower_comparison, [OP_LE] = lower_comparison,
    [OP_GT] = lower_comparison, [OP_GE] = lower_comparison,
    [OP_SELECT] = lower_selection, [OP_COMPLEX] = lower_selection, [OP_REAL_PART] = lower_selection,
    [OP_IMAGINARY_PART] = lower_selection,
    [OP_CONVERT] = lower_conversion, [OP_BITCAST] = lower_conversion,
    [OP_POW] = lower_power, [OP_MATH] = lower_math,

    [OP_LOAD] = lower_memory_access, [OP_STORE] = lower_memory_access, [OP_COPY] = lower_memory_access,
    [OP_FILL] = lower_memory_access, [OP_DESCRIPTOR_LOAD] = lower_memory_access,
    [OP_DESCRIPTOR_STORE] = lower_memory_access,
    [OP_OFFSET] = lower_reference, [OP_ARRAY_REF] = lower_reference, [OP_REF_BASE] = lower_reference,
    [OP_REF_ELEMENT_SIZE] = lower_reference, [OP_REF_LOWER] = lower_reference, [OP_REF_EXTENT] = lower_reference,
    [OP_REF_STRIDE] = lower_reference, [OP_SECTION] = lower_reference, [OP_COMPONENT] = lower_reference,
    [OP_REBOUND] = lower_reference, [OP_ASSUMED_EXTENT] = lower_reference, [OP_ELEMENT] = lower_reference,
    [OP_LOCAL] = lower_storage, [OP_BUFFER_POOL] = lower_storage, [OP_BUFFER_ALLOC] = lower_storage,
    [OP_BUFFER_FREE] = lower_storage, [OP_ALLOCATE] = lower_storage, [OP_DEALLOCATE] = lower_storage,
    [OP_FIT] = lower_storage, [OP_RELEASE] = lower_storage, [OP_RESIZE] = lower_storage,

    [OP_CALL] = lower_call, [OP_CALL_INDIRECT] = lower_call, [OP_TRAMPOLINE] = lower_trampoline,
    [OP_MATMUL] = lower_matmul, [OP_OPAQUE] = lower_opaque, [OP_TUNED] = lower_tuned,
    [OP_DECLARE] = describe_variable,
    /* LLVM sees for itself that an address that the runtime keeps has escaped, so a clobber says nothing new. */
    [OP_CLOBBER] = make_no_code, [OP_ASSUME] = make_no_code, [OP_DUMMY_SCOPE] = make_no_code, [OP_REMARK] = make_no_code,
};
/* clang-format on */

bool lower_op(Lowering *l, const IrOp *op)
{
    switch (op->opcode) {
    case OP_IF:
        return lower_if(l, op);
    case OP_DO:
        return (l->version != VERSION_PLAIN &&
                (lower_across_lanes(l, op) || lower_complex_loop(l, op) || lower_loop_of_pairs(l, op))) ||
               lower_do(l, op);
    case OP_LOOP:
        return lower_loop(l, op);
    case OP_SCOPE:
        return lower_scope(l, op);
    case OP_LEAVE:
        jump(l, pointer_map_get(&l->scope_exits, op->target), op);
        return false;
    case OP_UNREACHABLE:
        LLVMBuildUnreachable(l->builder);
        return false;
    default:
        if (!straight_line_lowerings[op->opcode])
            internal_error("'%s' reached lowering", ir_op_table[op->opcode].spelling);
        straight_line_lowerings[op->opcode](l, op);
        return true;
    }
}

bool lower_region(Lowering *l, const IrRegion *region)
{
    int run = 0;
    for (const IrOp *op = region->first; op != region->last; op = op->next) {
        set_source_location(l, op->source);
        run = op->regions[0] ? 0 : run + !ir_has_trait(op, IR_DEBUG);
        /* An inner loop of any size may be vector code. */
        if (run > (region->parent && region->parent->opcode == OP_DO ? 6 : 1) * MOST_OPS_IN_A_BLOCK && l->optimizes) {
            cut_block(l);
            run = 0;
        }
        if (!lower_op(l, op))
            return false;
    }
    return true;
}
