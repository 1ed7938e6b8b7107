/* Fusion by element: loops over the same range, whose iterations depend only on their counterparts, become one. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/loops.h"
#include "ir/passes/schedule/gathering.h"
#include "ir/passes/schedule/steps.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/uses.h"

enum { LARGEST_MERGED_LOOP = 900, FURTHEST_PARTNER = 400 };

static bool have_one_range(const IrOp *first, const IrOp *second)
{
    return proves(second, ir_do_first(first), OP_EQ, ir_do_first(second)) &&
           proves(second, ir_do_end(first), OP_EQ, ir_do_end(second));
}

static bool is_candidate(const IrOp *op)
{
    return op->opcode == OP_DO && (op->flags & (IR_FLAG(INDEPENDENT) | IR_FLAG(COLD))) == IR_FLAG(INDEPENDENT);
}

static bool should_merge(const Stage *first, const Stage *second)
{
    bool loses_vectors = (is_innermost_loop(first->op) || is_innermost_loop(second->op)) &&
                         is_vectorizable(first->op) != is_vectorizable(second->op);
    return share_an_array(&first->effects, &second->effects, false) && !loses_vectors &&
           op_count(first->op) + op_count(second->op) <= LARGEST_MERGED_LOOP && may_fuse(first, second) &&
           have_one_range(first->op, second->op);
}

static bool reads_work_array(const Stage *writer, const Stage *reader)
{
    for (int i = 0; i < writer->effects.accesses.count; i++) {
        const Access *access = &writer->effects.accesses.items[i];
        if (access->is_write && access->ref && ir_defined_by(access->ref, OP_BUFFER_ALLOC) &&
            effects_may_read(&reader->effects, access->location))
            return true;
    }
    return false;
}

/* Loops in between are deferred. If that holds back the reader of a work array, it becomes `wanted`: they are then
 * raised instead, and no other loop will do. */
static bool merge_next_partner(IrOp *loop, const IrOp *wanted)
{
    Arena scratch = {0};
    Stage first = stage_of(&scratch, loop);
    Gathering gathering = gathering_from(&scratch, &first);
    gathering.raises_loops = wanted;
    IrOp *partner = NULL;
    IrOp *op = loop->next;
    for (int distance = 0; !partner && distance < FURTHEST_PARTNER; distance++, op = op->next) {
        Stage second = stage_of(&scratch, op);
        bool is_eligible = is_candidate(op) && (!wanted || op == wanted),
             is_free = is_eligible && can_gather(&gathering, &second);
        if (is_free && should_merge(&first, &second)) {
            gather(&gathering, &second);
            partner = op;
        } else if (is_eligible && !is_free && !wanted && reads_work_array(&first, &second) &&
                   merge_next_partner(loop, op)) {
            arena_release(&scratch);
            return true;
        } else if (op == wanted || !pass_over(&gathering, &second)) {
            break;
        }
    }
    if (partner) {
        close_ranks(&gathering);
        if (partner->source != loop->source && is_innermost_loop(partner)) {
            IrBuilder b = ir_builder_before(loop);
            b.source = partner->source;
            ir_remark(&b, "fused", arena_format(b.module->arena, "by element, into the loop of %s", line_phrase(loop)));
        }
        join_loops(loop, partner);
    }
    arena_release(&scratch);
    return partner;
}

bool merge_loops(IrRegion *region)
{
    bool changed = false;
    for (IrOp *op = region->first; op; op = op->next)
        while (is_candidate(op) && merge_next_partner(op, NULL))
            changed = true;
    return changed;
}
