/* version-strides: assumed-shape arrays and pointers nearly always have a first stride of one element, but only at run
 * time. A loop nest that steps along such arrays gets a copy in which those strides are constants, which can be
 * vectorised, behind a test of them all. The original stays for other strides, marked `cold`. Each op is copied at most
 * once, and a nest that is too large is versioned further in.
 * Preserves: the order of every effect. */
#include "ir/builder.h"
#include "ir/passes/passes.h"
#include "ir/rewrite/loops.h"

enum { LARGEST_NEST = 2000, MOST_ARRAYS = 32, LONGEST_DERIVATION = 12 };

typedef struct {
    Arena *arena;
    IrOp *loop;
    IrValue *arrays[MOST_ARRAYS]; /* refs from outside the nest, whose first stride is not known */
    int count;
    bool must_go_deeper;
} Nest;

/* ---- Which arrays */

static void add_array(Nest *nest, IrValue *ref)
{
    if (ref->type.contiguous || ref->type.element_size == IR_DYNAMIC_SIZE || ir_is_constant(ref))
        return;
    for (int i = 0; i < nest->count; i++)
        if (nest->arrays[i] == ref)
            return;
    if (ir_is_defined_inside(ref, nest->loop))
        nest->must_go_deeper = true;
    else if (nest->count < MOST_ARRAYS)
        nest->arrays[nest->count++] = ref;
}

static void add_arrays_behind_stride(Nest *nest, IrValue *stride, int depth);

/* Finds the array whose first stride this dimension of `ref` has, if there is one. */
static void add_array_behind(Nest *nest, IrValue *ref, int dimension, int depth)
{
    for (; ir_is_view(ref); ref = ir_operand(ref->op, 0)) {
        if (ref->op->opcode == OP_SECTION && !(ref->op->immediate & 1))
            return;
    }
    if (ir_defined_by(ref, OP_ARRAY_REF))
        add_arrays_behind_stride(nest, ir_stated(ref->op, OP_REF_STRIDE, dimension), depth + 1);
    else if (dimension == 0)
        add_array(nest, ref);
}

static void add_arrays_behind_stride(Nest *nest, IrValue *stride, int depth)
{
    if (depth > LONGEST_DERIVATION)
        return;
    if (ir_defined_by(stride, OP_REF_STRIDE))
        add_array_behind(nest, ir_operand(stride->op, 0), (int)stride->op->immediate, depth);
    else if (ir_defined_by(stride, OP_MUL) && ir_is_constant(ir_operand(stride->op, 1)))
        add_arrays_behind_stride(nest, ir_operand(stride->op, 0), depth + 1);
}

static bool makes_temporary(const IrOp *op)
{
    return (op->flags & IR_FLAG(TEMPORARY)) && op->opcode != OP_LOCAL;
}

static void survey(Nest *nest)
{
    int size = 0;
    IR_EACH_NESTED_OP (op, nest->loop->regions[0]) {
        /* Whoever lists a program's temporaries should meet each once. */
        if (++size > LARGEST_NEST || makes_temporary(op) || op->opcode == OP_COPY_IN) {
            nest->must_go_deeper = true;
            return;
        }
        if (op->opcode != OP_ELEMENT)
            continue;
        for (int d = 0; d < ir_operand(op, 0)->type.rank; d++)
            if (ir_is_defined_inside(ir_operand(op, 1 + d), nest->loop) &&
                (d == 0 || ir_defined_by(ir_operand(op, 0), OP_ARRAY_REF)))
                add_array_behind(nest, ir_operand(op, 0), d, 0);
    }
}

/* ---- The copy */

static IrValue *with_unit_stride(IrBuilder *b, IrValue *ref)
{
    IrShape shape = ir_ref_shape(b, ref);
    IrValue *strides[IR_MAX_RANK] = {shape.element_size};
    for (int d = 1; d < shape.rank; d++)
        strides[d] = ir_ref_stride(b, ref, d);
    return ir_array_ref(b, ir_ref_base(b, ref), &shape, strides);
}

/* Views and strides that were derived from the arrays before the nest are derived again, from the new ones. */
static void derive_again(IrBuilder *b, IrValue *value, IrMapping *mapping, int depth)
{
    if (value->kind != VALUE_RESULT || depth > LONGEST_DERIVATION || pointer_map_get(&mapping->copies, value))
        return;
    IrOp *op = value->op;
    if (!ir_is_view(value) && op->opcode != OP_ARRAY_REF && op->opcode != OP_REF_STRIDE && op->opcode != OP_MUL)
        return;
    bool has_changed = false;
    for (int i = 0; i < op->operands.count; i++) {
        derive_again(b, ir_operand(op, i), mapping, depth + 1);
        has_changed |= ir_mapped(mapping, ir_operand(op, i)) != ir_operand(op, i);
    }
    if (has_changed)
        ir_clone_op(b, op, mapping);
    else
        ir_map(mapping, value, value);
}

static IrOp *copy_nest(IrBuilder *b, const Nest *nest)
{
    IrMapping mapping = {.arena = nest->arena};
    for (int i = 0; i < nest->count; i++)
        ir_map(&mapping, nest->arrays[i], with_unit_stride(b, nest->arrays[i]));
    IR_EACH_NESTED_OP (op, nest->loop->regions[0])
        for (int i = 0; i < op->operands.count; i++)
            if (!ir_is_defined_inside(ir_operand(op, i), nest->loop))
                derive_again(b, ir_operand(op, i), &mapping, 0);
    return ir_clone_op(b, nest->loop, &mapping);
}

/* An absent array is not touched, so it does not stand in the way. */
static IrValue *has_unit_stride(IrBuilder *b, IrValue *ref)
{
    IrValue *stride = ir_ref_stride(b, ref, 0);
    IrValue *is_unit = ir_binary(b, OP_EQ, stride, ir_ref_element_size(b, ref));
    return ir_parameter_flags(ref) & IR_FLAG(OPTIONAL) ? ir_binary(b, OP_OR, ir_is_null(b, ref), is_unit) : is_unit;
}

static void mark_cold(IrOp *loop)
{
    loop->flags |= IR_FLAG(COLD);
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if (ir_has_trait(op, IR_LOOP))
            op->flags |= IR_FLAG(COLD);
    }
}

static void version(const Nest *nest, const IrPassOptions *options)
{
    IrOp *loop = nest->loop;
    IrBuilder b = ir_builder_before(loop);
    IrValue *all_unit = ir_bool(&b, true);
    for (int i = 0; i < nest->count; i++)
        all_unit = ir_binary(&b, OP_AND, all_unit, has_unit_stride(&b, nest->arrays[i]));
    if (options->makes_versions)
        all_unit = ir_finish(ir_build(&b, OP_TUNED, IR_VALUES(all_unit)), all_unit->type);
    IrOp *branch = ir_begin_if(&b, all_unit);
    IrOp *copy = copy_nest(&b, nest);
    end_version(&b, branch, copy->results.items, loop);
    mark_cold(loop);
}

static void version_region(IrRegion *region, Arena *scratch, const IrPassOptions *options)
{
    IR_EACH_OP (op, region) {
        if (ir_has_trait(op, IR_LOOP)) {
            if (op->flags & IR_FLAG(COLD))
                continue;
            Nest nest = {.arena = scratch, .loop = op};
            survey(&nest);
            if (!nest.must_go_deeper) {
                if (nest.count)
                    version(&nest, options);
                continue;
            }
        }
        for (int i = 0; i < ir_op_table[op->opcode].region_count; i++)
            version_region(op->regions[i], scratch, options);
    }
}

bool version_strides(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    version_region(function->body, scratch, options);
    return false;
}
