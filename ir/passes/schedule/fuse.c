/* fuse: runs the loops of neighbouring statements together, by element where each iteration needs only its counterpart
 * and by row otherwise, and shrinks the buffers that then live for only an element or a few rows.
 * Requires: simplified IR after array-value-copy.  Preserves: the order of the operations on each element, and so every
 * value, bit for bit. */
#include "ir/passes/schedule/steps.h"
#include "ir/rewrite/simplify/simplify.h"

static bool merge_at_every_depth(IrRegion *region)
{
    bool changed = merge_loops(region);
    IR_EACH_OP (op, region)
        for (int i = 0; i < 2 && op->regions[i]; i++)
            changed |= merge_at_every_depth(op->regions[i]);
    return changed;
}

/* Inner regions go first, so that what has been slid is not slid again. The rows of one statement are left whole. */
static bool slide_at_every_depth(IrRegion *region, const IrPassOptions *options)
{
    bool changed = false;
    IR_EACH_OP (op, region)
        for (int i = 0; i < 2 && op->regions[i] && !(op->flags & (IR_FLAG(INDEPENDENT) | IR_FLAG(SLIDING))); i++)
            changed |= slide_at_every_depth(op->regions[i], options);
    return slide_rows(region, options) || changed;
}

/* It runs again once other passes have reordered nests, since their outer loops may then be in step. */
bool fuse_by_element(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)options;
    bool changed = merge_at_every_depth(function->body);
    return contract_private_buffers(scratch, function) || changed;
}

bool fuse_function(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    if (unroll_plane_loops(scratch, function))
        simplify_function(function, options);
    bool changed = split_planes(scratch, function);
    if (fuse_by_element(scratch, function, options) || changed)
        simplify_function(function, options);
    return slide_at_every_depth(function->body, options);
}
