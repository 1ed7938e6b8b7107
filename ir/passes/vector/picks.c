/* picks: an element whose subscript a test picks from two, as in upwind schemes, becomes a branch between two
 * contiguous loads, which vector code does under masks.
 * Preserves: every value, and which elements are read. */
#include "ir/rewrite/loop_pass.h"

enum { DEEPEST_PICK = 6, LARGEST_BODY = 300, FEWEST_TRIPS = 16 };

static bool is_made_in(const IrValue *value, const IrOp *loop)
{
    return value->kind == VALUE_RESULT && ir_is_defined_inside(value, loop) && ir_has_trait(value->op, IR_PURE) &&
           !ir_has_trait(value->op, IR_MAY_TRAP);
}

/* The test of reals that the address depends on, or NULL. One of integers is a matter for split-loops. */
static IrValue *picking_test(const IrValue *value, const IrOp *loop, int depth)
{
    if (!depth || !is_made_in(value, loop))
        return NULL;
    IrValue *test = value->op->opcode == OP_SELECT ? ir_operand(value->op, 0) : NULL;
    if (test)
        return is_made_in(test, loop) && ir_is_real(ir_operand(test->op, 0)->type) ? test : NULL;
    for (int i = 0; i < value->op->operands.count && !test; i++)
        test = picking_test(ir_operand(value->op, i), loop, depth - 1);
    return test;
}

static IrValue *on_side(IrBuilder *b, IrValue *value, const IrOp *loop, const IrValue *test, bool holds, int depth)
{
    if (picking_test(value, loop, depth) != test)
        return value;
    const IrOp *op = value->op;
    if (op->opcode == OP_SELECT)
        return ir_operand(op, 2 - holds);
    IrValue *operands[1 + IR_MAX_RANK];
    for (int i = 0; i < op->operands.count; i++)
        operands[i] = on_side(b, ir_operand(op, i), loop, test, holds, depth - 1);
    IrOp *copy = ir_build(b, op->opcode, operands, op->operands.count);
    copy->flags = op->flags;
    copy->immediate = op->immediate;
    return ir_finish(copy, value->type);
}

static IrValue *test_of_load(const IrOp *op, const IrOp *loop)
{
    const IrOp *element = op->opcode == OP_LOAD && !op->flags ? ir_defined_by(ir_operand(op, 0), OP_ELEMENT) : NULL;
    if (!element || !ir_is_real(ir_result(op)->type) || ir_is_defined_inside(ir_operand(element, 0), loop))
        return NULL;
    return picking_test(ir_result(element), loop, DEEPEST_PICK);
}

/* LLVM would make one load of the two again, if it saw that both values are taken as they are. */
static IrValue *disguised(IrBuilder *b, IrValue *value, IrValue *zero)
{
    IrType bits = ir_integer_type(ir_type_size(value->type));
    return ir_bitcast(b, ir_binary(b, OP_XOR, ir_bitcast(b, value, bits), ir_convert(b, zero, bits, 0)), value->type);
}

/* False if some side is not contiguous. */
static bool load_either_side(IrOp *load, IrOp *loop, IrValue *test)
{
    IrBuilder b = ir_builder_before(load), before = ir_builder_before(loop);
    IrValue *sides[2];
    for (int holds = 0; holds < 2; holds++) {
        sides[holds] = on_side(&b, ir_operand(load, 0), loop, test, holds, DEEPEST_PICK);
        if (!ir_defined_by(sides[holds], OP_ELEMENT) || stride_in(loop, sides[holds]->op) == STRIDE_WIDE)
            return false;
    }
    IrValue *zero = ir_opaque_zero(&before);
    IrOp *branch = ir_begin_if(&b, test);
    ir_else(&b, branch, IR_VALUES(disguised(&b, ir_load(&b, sides[true], ir_result(load)->type, 0), zero)));
    ir_end(&b, branch, IR_VALUES(ir_load(&b, sides[false], ir_result(load)->type, 0)));
    ir_replace_op(load, branch->results.items);
    return true;
}

bool load_picked_sides(Arena *scratch, IrOp *loop)
{
    if (!is_innermost_loop(loop) || !is_vectorizable(loop) || op_count(loop) > LARGEST_BODY ||
        has_fewer_trips(loop, FEWEST_TRIPS))
        return false;
    IrOpList ops = ir_collect_ops(scratch, loop->regions[0]);
    bool changed = false;
    for (int i = 0; i < ops.count; i++) {
        IrValue *test = ops.items[i]->region ? test_of_load(ops.items[i], loop) : NULL;
        changed |= test && load_either_side(ops.items[i], loop, test);
    }
    return changed;
}
