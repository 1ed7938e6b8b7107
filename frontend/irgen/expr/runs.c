/* Cuts an array into runs. */
#include "frontend/irgen/expr/runs.h"

Run dense_run(IrValue *first, IrValue *element_size, IrValue *count)
{
    return (Run){first, element_size, count, element_size};
}

Run vector_run(Generator *g, IrValue *ref)
{
    Run run = {.first = ir_ref_base(g->b, ref)};
    run.element_size = ir_ref_element_size(g->b, ref);
    run.count = ir_ref_extent(g->b, ref, 0);
    run.stride = ir_ref_stride(g->b, ref, 0);
    return run;
}

void gen_each_run(Generator *g, IrValue *ref, RunVisitor *visit, const void *data)
{
    IrBuilder *b = g->b;
    IrShape shape = ir_ref_shape(b, ref);
    if (ref->type.contiguous) {
        IrValue *count = ir_element_count(b, &shape);
        visit(g, dense_run(ir_ref_base(b, ref), shape.element_size, count), data);
        return;
    }
    IrSlice column[IR_MAX_RANK] = {{ir_index(b, 0), shape.extents[0], ir_index(b, 1)}};
    IrOp *loops[IR_MAX_RANK] = {0};
    for (int dimension = shape.rank - 1; dimension > 0; dimension--) {
        loops[dimension] = ir_begin_do(b, ir_index(b, 0), shape.extents[dimension], NULL, 0);
        loops[dimension]->flags |= IR_FLAG(COLD);
        column[dimension].first = ir_loop_index(loops[dimension], 0);
    }
    visit(g, vector_run(g, ir_section(b, ref, column)), data);
    for (int dimension = 1; dimension < shape.rank; dimension++)
        ir_end(b, loops[dimension], NULL, 0);
}
