/* Vector code for a loop that is marked `across`, with a lane for each trip. LLVM vectorises only innermost loops. Here
 * the loops and branches inside stay, and a mask says which lanes are still in them; it is never empty.
 * A number that varies is a vector. An address that varies has no value of its own: it is computed for each lane. */
#include "ir/analysis/lanes.h"
#include "ir/analysis/cost.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "lower/vector/vector.h"

enum { MOST_LANES = 32, ALL_LANES = -1, DEEPEST_RECOMPUTATION = 7, CHEAPEST_SKIPPED = 5 };

typedef struct {
    Lowering *l;
    Lanes lanes;
    int width;
    LLVMValueRef mask_slot;
    int masks;        /* how many of the ops around diverge */
    PointerMap slots; /* a value that control flow merges -> a slot for each part; a scope -> the lanes that left it */
} Vectors;

/* ---- Values */

static LLVMValueRef widened(const Vectors *v, LLVMValueRef value)
{
    if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind)
        return value;
    LLVMValueRef none = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(value), (unsigned)v->width));
    LLVMValueRef first = LLVMBuildInsertElement(v->l->builder, none, value, index_constant(v->l, 0), "");
    return LLVMBuildShuffleVector(v->l->builder, first, none,
                                  LLVMConstNull(LLVMVectorType(v->l->i32, (unsigned)v->width)), "");
}

static LLVMTypeRef vector_type(const Vectors *v, IrType type)
{
    return LLVMVectorType(part_type(v->l, type, 0), (unsigned)v->width);
}

static LLVMValueRef in_lane(const Vectors *v, LLVMValueRef vector, int lane)
{
    return LLVMBuildExtractElement(v->l->builder, vector, index_constant(v->l, lane), "");
}

static LLVMValueRef mask(const Vectors *v)
{
    return LLVMBuildLoad2(v->l->builder, vector_type(v, ir_type(IR_I1)), v->mask_slot, "");
}

static void set_mask(const Vectors *v, LLVMValueRef lanes)
{
    LLVMBuildStore(v->l->builder, lanes, v->mask_slot);
}

static Parts lower_for_lane(Vectors *v, const IrOp *op, int lane, int depth);

static bool is_subscript_arithmetic(const IrOp *op)
{
    return ir_is_integer(ir_result(op)->type) && ir_result(op)->type.kind != IR_I1 && !ir_has_trait(op, IR_MAY_TRAP) &&
           ir_is_integer(ir_last_operand(op)->type) && op->opcode != OP_SELECT;
}

/* Subscripts are computed again as scalars, which costs less than to take them out of vectors. */
static Parts parts_in(Vectors *v, const IrValue *value, int lane, int depth)
{
    bool is_number = value->type.kind < IR_PTR;
    if (!varies(&v->lanes, value) && (lane != ALL_LANES || !is_number))
        return parts_of(v->l, value);
    const IrOp *op = ir_defined_with(value, IR_PURE);
    if (lane != ALL_LANES && op && (!is_number || (depth && is_subscript_arithmetic(op))))
        return lower_for_lane(v, op, lane, depth - is_number);
    Parts parts = new_parts(v->l, value->type);
    for (int i = 0; i < part_count(value->type); i++)
        parts[i] =
            lane == ALL_LANES ? widened(v, parts_of(v->l, value)[i]) : in_lane(v, parts_of(v->l, value)[i], lane);
    return parts;
}

/* Lowers a pure op as usual, with other operands for the moment. */
static Parts lower_with(Lowering *l, const IrOp *op, const Parts *operands)
{
    Parts *usual = ARENA_ARRAY(l->arena, Parts, op->operands.count), old_result = l->values[ir_result(op)->id];
    for (int i = 0; i < op->operands.count; i++) {
        usual[i] = l->values[ir_operand(op, i)->id];
        l->values[ir_operand(op, i)->id] = operands[i];
    }
    lower_op(l, op);
    for (int i = op->operands.count - 1; i >= 0; i--)
        l->values[ir_operand(op, i)->id] = usual[i];
    Parts result = l->values[ir_result(op)->id];
    l->values[ir_result(op)->id] = old_result;
    return result;
}

/* Idle lanes may hold anything. A one neither traps nor takes a function's slow path. */
static Parts harmless_when_idle(const Vectors *v, IrType type, Parts parts, int lane)
{
    Lowering *l = v->l;
    Parts one = unit_parts(l, type), result = new_parts(l, type);
    for (int i = 0; i < part_count(type); i++)
        result[i] = lane == ALL_LANES ? LLVMBuildSelect(l->builder, mask(v), parts[i], widened(v, one[i]), "")
                                      : LLVMBuildSelect(l->builder, in_lane(v, mask(v), lane), parts[i], one[i], "");
    return result;
}

static bool minds_idle_lanes(const IrOp *op)
{
    return ir_has_trait(op, IR_MAY_TRAP) && (ir_is_integer(ir_last_operand(op)->type) || op_cost(op) >= FUNCTION_COST);
}

static Parts lower_for_lane(Vectors *v, const IrOp *op, int lane, int depth)
{
    Parts *operands = ARENA_ARRAY(v->l->arena, Parts, op->operands.count);
    for (int i = 0; i < op->operands.count; i++) {
        const IrValue *value = ir_operand(op, i);
        operands[i] = parts_in(v, value, lane, depth);
        if (v->masks && minds_idle_lanes(op) && !ir_is_constant(value))
            operands[i] = harmless_when_idle(v, value->type, operands[i], lane);
    }
    return lower_with(v->l, op, operands);
}

static void put_in_lane(const Vectors *v, Parts vectors, IrType type, Parts scalars, int lane)
{
    for (int i = 0; i < part_count(type); i++)
        vectors[i] = LLVMBuildInsertElement(v->l->builder, vectors[i] ?: LLVMGetPoison(vector_type(v, type)),
                                            scalars[i], index_constant(v->l, lane), "");
}

static void lower_pure(Vectors *v, const IrOp *op)
{
    const IrValue *result = ir_result(op);
    if (ir_is_address(result->type))
        return;
    if (has_vector_form(op)) {
        define_value(v->l, result, lower_for_lane(v, op, ALL_LANES, 0));
        return;
    }
    Parts vectors = new_parts(v->l, result->type);
    for (int lane = 0; lane < v->width; lane++)
        put_in_lane(v, vectors, result->type, lower_for_lane(v, op, lane, DEEPEST_RECOMPUTATION), lane);
    define_value(v->l, result, vectors);
}

/* ---- Memory */

/* Lanes first, first + step and so on of two vectors end to end; with a step of 0, the lanes of the two in turn. */
static LLVMValueRef shuffled(const Vectors *v, LLVMValueRef one, LLVMValueRef other, int first, int step)
{
    LLVMValueRef sources[2 * MOST_LANES];
    int count = step ? v->width : 2 * v->width;
    for (int i = 0; i < count; i++)
        sources[i] = LLVMConstInt(v->l->i32, (uint64_t)(step ? first + i * step : i / 2 + i % 2 * v->width), false);
    return LLVMBuildShuffleVector(v->l->builder, one, other, LLVMConstVector(sources, (unsigned)count), "");
}

static LLVMValueRef whole_row(const Vectors *v, const IrOp *access, LLVMValueRef instruction)
{
    IrType type = accessed_type(access);
    LLVMSetAlignment(instruction, (unsigned)(ir_type_size(type) / part_count(type)));
    describe_access(v->l, instruction, access, type);
    return instruction;
}

static Parts load_row(const Vectors *v, const IrOp *access, LLVMValueRef address)
{
    IrType type = accessed_type(access);
    LLVMTypeRef row_type = LLVMVectorType(part_type(v->l, type, 0), (unsigned)(v->width * part_count(type)));
    LLVMValueRef row = whole_row(v, access, LLVMBuildLoad2(v->l->builder, row_type, address, ""));
    Parts parts = new_parts(v->l, type);
    for (int i = 0; i < part_count(type); i++)
        parts[i] = ir_is_complex(type) ? shuffled(v, row, row, i, 2) : row;
    return parts;
}

static void store_row(Vectors *v, const IrOp *store, LLVMValueRef address)
{
    IrType type = accessed_type(store);
    Parts parts = parts_in(v, ir_operand(store, 0), ALL_LANES, 0), old = v->masks ? load_row(v, store, address) : NULL;
    for (int i = 0; old && i < part_count(type); i++)
        parts[i] = LLVMBuildSelect(v->l->builder, mask(v), parts[i], old[i], "");
    LLVMValueRef row = ir_is_complex(type) ? shuffled(v, parts[0], parts[1], 0, 0) : parts[0];
    whole_row(v, store, LLVMBuildStore(v->l->builder, row, address));
}

/* Idle lanes are sent to a slot that nothing else uses, so that they need no branch. */
static void access_each_lane(Vectors *v, const IrOp *access)
{
    Lowering *l = v->l;
    IrType type = accessed_type(access);
    LLVMValueRef elsewhere = v->masks ? stack_slot(l, ir_type_size(type)) : NULL;
    Parts loaded = new_parts(l, type);
    for (int lane = 0; lane < v->width; lane++) {
        LLVMValueRef address = *parts_in(v, ir_last_operand(access), lane, DEEPEST_RECOMPUTATION);
        if (elsewhere)
            address = LLVMBuildSelect(l->builder, in_lane(v, mask(v), lane), address, elsewhere, "");
        if (access->opcode == OP_LOAD)
            put_in_lane(v, loaded, type, load_parts(l, type, address, access), lane);
        else
            store_parts(l, type, parts_in(v, ir_operand(access, 0), lane, 0), address, access);
    }
    if (access->opcode == OP_LOAD)
        define_value(l, ir_result(access), loaded);
}

static void lower_access(Vectors *v, const IrOp *access)
{
    if (layout_of(&v->lanes, access) != LANES_ADJOIN || (v->masks && !may_ignore_mask(&v->lanes, access))) {
        access_each_lane(v, access);
        return;
    }
    LLVMValueRef address = *parts_in(v, ir_last_operand(access), 0, DEEPEST_RECOMPUTATION);
    if (access->opcode == OP_LOAD)
        define_value(v->l, ir_result(access), load_row(v, access, address));
    else
        store_row(v, access, address);
}

/* ---- Control. What it merges is kept in slots, which LLVM turns into phis. */

static Parts slots_of(Vectors *v, const IrValue *merge)
{
    Parts slots = pointer_map_get(&v->slots, merge);
    if (slots)
        return slots;
    slots = new_parts(v->l, merge->type);
    for (int i = 0; i < part_count(merge->type); i++)
        slots[i] = LLVMBuildAlloca(
            v->l->entry_builder,
            varies(&v->lanes, merge) ? vector_type(v, merge->type) : part_type(v->l, merge->type, i), "");
    pointer_map_put(v->l->arena, &v->slots, merge, slots);
    return slots;
}

static LLVMValueRef content(const Vectors *v, LLVMValueRef slot)
{
    return LLVMBuildLoad2(v->l->builder, LLVMGetAllocatedType(slot), slot, "");
}

static IrValueList merges_of(const IrOp *op)
{
    return ir_has_trait(op, IR_LOOP) ? ir_all_carried(op) : op->results;
}

/* Gives what `owner` merges the last operands of `source`. */
static void assign(Vectors *v, const IrOp *owner, const IrOp *source, bool spares_idle_lanes)
{
    IrValueList merges = merges_of(owner);
    for (int i = 0; i < merges.count; i++) {
        const IrValue *value = ir_operand(source, source->operands.count - merges.count + i);
        Parts slots = slots_of(v, merges.items[i]);
        Parts parts = varies(&v->lanes, merges.items[i]) ? parts_in(v, value, ALL_LANES, 0) : parts_of(v->l, value);
        for (int part = 0; part < part_count(value->type); part++) {
            LLVMValueRef next = parts[part];
            if (spares_idle_lanes)
                next = LLVMBuildSelect(v->l->builder, mask(v), next, content(v, slots[part]), "");
            LLVMBuildStore(v->l->builder, next, slots[part]);
        }
    }
}

static void define_from_slots(Vectors *v, const IrOp *owner, IrValueList values)
{
    for (int i = 0; i < values.count; i++) {
        Parts slots = slots_of(v, merges_of(owner).items[i]), parts = new_parts(v->l, values.items[i]->type);
        for (int part = 0; part < part_count(values.items[i]->type); part++)
            parts[part] = content(v, slots[part]);
        define_value(v->l, values.items[i], parts);
    }
}

static void go_on_if(const Vectors *v, LLVMValueRef condition, LLVMBasicBlockRef otherwise)
{
    LLVMBasicBlockRef next = new_block(v->l);
    LLVMBuildCondBr(v->l->builder, condition, next, otherwise);
    enter_block(v->l, next);
}

static void go_on_if_any_lane(const Vectors *v, LLVMBasicBlockRef otherwise)
{
    LLVMTypeRef bits = LLVMIntTypeInContext(v->l->context, (unsigned)v->width);
    go_on_if(v, LLVMBuildIsNotNull(v->l->builder, LLVMBuildBitCast(v->l->builder, mask(v), bits, ""), ""), otherwise);
}

static void arrive(const Vectors *v, LLVMBasicBlockRef block)
{
    LLVMBuildBr(v->l->builder, block);
    enter_block(v->l, block);
}

/* Takes the lanes for which the condition fails out of the mask, and returns them. */
static LLVMValueRef keep_lanes(const Vectors *v, LLVMValueRef condition)
{
    LLVMBuilderRef b = v->l->builder;
    LLVMValueRef before = mask(v), kept = LLVMBuildAnd(b, before, LLVMBuildFreeze(b, condition, ""), "");
    set_mask(v, kept);
    return LLVMBuildXor(b, before, kept, "");
}

static LLVMValueRef new_set_of_lanes(const Vectors *v)
{
    LLVMTypeRef type = vector_type(v, ir_type(IR_I1));
    LLVMValueRef slot = LLVMBuildAlloca(v->l->entry_builder, type, "");
    LLVMBuildStore(v->l->builder, LLVMConstNull(type), slot);
    return slot;
}

static void add_lanes(const Vectors *v, LLVMValueRef set, LLVMValueRef lanes)
{
    LLVMBuildStore(v->l->builder, LLVMBuildOr(v->l->builder, content(v, set), lanes, ""), set);
}

static void lower_in_lanes(Vectors *v, const IrOp *op);

static void lower_body(Vectors *v, const IrRegion *region, bool spares_idle_lanes)
{
    LLVMBasicBlockRef end = new_block(v->l);
    const IrOp *op = region->first;
    for (; op != region->last && op->opcode != OP_LEAVE; op = op->next) {
        set_source_location(v->l, op->source);
        lower_in_lanes(v, op);
        if (has_exit(op))
            go_on_if_any_lane(v, end);
    }
    assign(v, op->target ?: region->parent, op, spares_idle_lanes || op->target);
    if (op->target) {
        add_lanes(v, pointer_map_get(&v->slots, op->target), mask(v));
        set_mask(v, LLVMConstNull(vector_type(v, ir_type(IR_I1))));
    }
    arrive(v, end);
}

/* A few operations that can do no harm run even if no lane needs them. */
static bool may_run_idly(const IrRegion *region)
{
    int cost = 0;
    IR_EACH_OP (op, region) {
        if (!ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR | IR_JUMPS) || ir_has_trait(op, IR_MAY_TRAP))
            return false;
        cost += op_cost(op);
    }
    return cost < CHEAPEST_SKIPPED;
}

static void lower_masked_side(Vectors *v, const IrRegion *side, bool spares_idle_lanes)
{
    LLVMBasicBlockRef end = new_block(v->l);
    if (!may_run_idly(side))
        go_on_if_any_lane(v, end);
    lower_body(v, side, spares_idle_lanes);
    arrive(v, end);
}

static void lower_masked_if(Vectors *v, const IrOp *op)
{
    LLVMValueRef before = mask(v), others = keep_lanes(v, operand(v->l, op, 0));
    lower_masked_side(v, op->regions[0], false);
    LLVMValueRef done = mask(v);
    set_mask(v, others);
    lower_masked_side(v, op->regions[1], true);
    set_mask(v, has_exit(op) ? LLVMBuildOr(v->l->builder, done, mask(v), "") : before);
}

static void lower_shared_if(Vectors *v, const IrOp *op)
{
    LLVMBasicBlockRef otherwise = new_block(v->l), end = new_block(v->l);
    go_on_if(v, LLVMBuildFreeze(v->l->builder, operand(v->l, op, 0), ""), otherwise);
    lower_body(v, op->regions[0], false);
    LLVMBuildBr(v->l->builder, end);
    enter_block(v->l, otherwise);
    lower_body(v, op->regions[1], false);
    arrive(v, end);
}

/* Ends the loop at `end` when no lane has a trip left; those that have none are added to `finished`. */
static void count_trip(Vectors *v, const IrOp *loop, LLVMValueRef counter, LLVMValueRef finished, LLVMBasicBlockRef end)
{
    LLVMBuilderRef b = v->l->builder;
    LLVMValueRef index = content(v, counter), limit = operand(v->l, loop, 1);
    if (finished) {
        add_lanes(v, finished, keep_lanes(v, LLVMBuildICmp(b, LLVMIntSLT, widened(v, index), limit, "")));
        go_on_if_any_lane(v, end);
    } else {
        go_on_if(v, LLVMBuildICmp(b, LLVMIntSLT, index, limit, ""), end);
    }
    define_value(v->l, ir_loop_index(loop, 0), &index);
    LLVMBuildStore(b, LLVMBuildNSWAdd(b, index, index_constant(v->l, 1), ""), counter);
}

static void lower_inner_loop(Vectors *v, const IrOp *loop)
{
    Lowering *l = v->l;
    LLVMValueRef counter = loop->opcode == OP_DO ? LLVMBuildAlloca(l->entry_builder, l->i64, "") : NULL;
    LLVMValueRef finished = diverges(&v->lanes, loop) ? new_set_of_lanes(v) : NULL;
    LLVMBasicBlockRef top = new_block(l), end = new_block(l);
    if (counter)
        LLVMBuildStore(l->builder, operand(l, loop, 0), counter);
    assign(v, loop, loop, false);
    arrive(v, top);
    if (counter)
        count_trip(v, loop, counter, finished, end);
    define_from_slots(v, loop, merges_of(loop));
    lower_body(v, loop->regions[0], finished);
    if (has_exit(loop) || !counter)
        go_on_if_any_lane(v, end);
    LLVMBuildBr(l->builder, top);
    enter_block(l, end);
    if (finished)
        set_mask(v, content(v, finished));
}

static void lower_scope(Vectors *v, const IrOp *scope)
{
    LLVMValueRef before = mask(v), left = new_set_of_lanes(v);
    pointer_map_put(v->l->arena, &v->slots, scope, left);
    lower_body(v, scope->regions[0], true);
    set_mask(v, has_exit(scope) ? LLVMBuildOr(v->l->builder, content(v, left), mask(v), "") : before);
}

static void lower_control(Vectors *v, const IrOp *op)
{
    bool is_masked = diverges(&v->lanes, op);
    v->masks += is_masked;
    if (op->opcode == OP_IF)
        (is_masked ? lower_masked_if : lower_shared_if)(v, op);
    else
        (op->opcode == OP_SCOPE ? lower_scope : lower_inner_loop)(v, op);
    v->masks -= is_masked;
    define_from_slots(v, op, op->results);
}

static void lower_in_lanes(Vectors *v, const IrOp *op)
{
    if (ir_has_trait(op, IR_DEBUG))
        return;
    if (op->regions[0])
        lower_control(v, op);
    else if (op->opcode != OP_STORE && !varies(&v->lanes, ir_result(op)))
        lower_op(v->l, op);
    else if (ir_has_trait(op, IR_PURE))
        lower_pure(v, op);
    else
        lower_access(v, op);
}

static void define_index(const Vectors *v, const IrOp *loop)
{
    LLVMValueRef lanes[MOST_LANES];
    for (int i = 0; i < v->width; i++)
        lanes[i] = index_constant(v->l, i);
    define_value(v->l, ir_loop_index(loop, 0), (LLVMValueRef[]){LLVMConstVector(lanes, (unsigned)v->width)});
}

bool lower_across_lanes(Lowering *l, const IrOp *loop)
{
    if (loop->flags != (IR_FLAG(ACROSS) | IR_FLAG(INDEPENDENT)) || l->traps || !l->optimizes || loop->results.count ||
        !ir_is_integer_constant(ir_do_first(loop), 0) || constant_trips(loop) < 1 || constant_trips(loop) > MOST_LANES)
        return false;
    Vectors v = {l, find_lanes(l->arena, (IrOp *)loop), .width = (int)constant_trips(loop)};
    IR_EACH_OP (op, loop->regions[0])
        if (!can_run_in_lanes(&v.lanes, op))
            return false;
    v.mask_slot = new_set_of_lanes(&v);
    set_mask(&v, LLVMConstAllOnes(vector_type(&v, ir_type(IR_I1))));
    define_index(&v, loop);
    enter_loop(l, loop);
    lower_body(&v, loop->regions[0], false);
    exit_loop(l, NULL);
    return true;
}
