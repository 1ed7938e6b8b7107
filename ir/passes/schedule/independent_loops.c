/* independent-loops: marks an innermost `do` as `independent` when its subscripts show that no iteration touches what
 * another writes. LLVM sees only addresses, so it cannot know that a(i, j) and a(i + 1, j - 1) are different elements,
 * and would test for overlap before each run of the loop.
 * concurrent-loops: does so for a DO CONCURRENT of any depth whose writes are apart. F2018 11.1.7.5 lets iterations
 * share a variable if each defines it before reading it, so the reads then need no proof. It must come before `inline`.
 * Preserves: everything. */
#include "ir/analysis/dependence.h"
#include "ir/rewrite/loop_pass.h"

bool mark_independent_loops(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)options;
    IR_EACH_NESTED_OP (op, function->body)
        if (op->opcode == OP_DO && !contains_any(op, IR_LOOP | IR_CALLS | IR_ALLOCATES | IR_FREES) &&
            is_independent(scratch, op))
            op->flags |= IR_FLAG(INDEPENDENT);
    return false; /* there is nothing to simplify */
}

bool mark_concurrent_loops(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)options;
    IR_EACH_NESTED_OP (op, function->body)
        if (op->flags & IR_FLAG(CONCURRENT))
            op->flags = (op->flags & ~IR_FLAG(CONCURRENT)) | (writes_apart(scratch, op) ? IR_FLAG(INDEPENDENT) : 0);
    return false;
}
