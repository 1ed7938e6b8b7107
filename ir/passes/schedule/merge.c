/* Fusion by element: loops over the same range, whose iterations depend only on their counterparts, become one. */
#include "ir/analysis/affine.h"
#include "ir/analysis/loops.h"
#include "ir/passes/schedule/gathering.h"
#include "ir/passes/schedule/steps.h"
#include "ir/rewrite/uses.h"

enum { LARGEST_MERGED_LOOP = 900, FURTHEST_PARTNER = 400 };

typedef struct {
    const Stage *first, *second;
} Pair;

static bool is_in_step(const Access *earlier, const Access *later, void *context)
{
    const Pair *pair = context;
    return moves_in_step(pair->first, earlier, pair->second, later);
}

static bool have_one_range(const IrOp *first, const IrOp *second)
{
    for (int i = 0; i < 2; i++) {
        int64_t difference;
        if (constant_difference(ir_operand(first, i), ir_operand(second, i), &difference)
                ? difference != 0
                : !affine_proves(second, ir_operand(first, i), OP_EQ, ir_operand(second, i)))
            return false;
    }
    return true;
}

static bool is_candidate(const IrOp *op)
{
    return op->opcode == OP_DO && (op->flags & (IR_FLAG(INDEPENDENT) | IR_FLAG(COLD))) == IR_FLAG(INDEPENDENT);
}

static bool should_merge(const Stage *first, const Stage *second)
{
    bool loses_vectors = (is_innermost_loop(first->op) || is_innermost_loop(second->op)) &&
                         is_vectorizable(first->op) != is_vectorizable(second->op);
    return share_an_array(first, second, false) && !loses_vectors &&
           op_count(first->op) + op_count(second->op) <= LARGEST_MERGED_LOOP &&
           each_dependence(first, second, is_in_step, &(Pair){first, second}) && have_one_range(first->op, second->op);
}

static void absorb(IrOp *first, IrOp *second)
{
    IrRegion *body = first->regions[0];
    ir_replace_uses(ir_loop_index(second, 0), ir_loop_index(first, 0));
    for (int i = 0; i < second->results.count; i++) {
        IrValue *carried = ir_loop_carried(second, i);
        ir_add_operand(first, ir_loop_initial(second, i));
        ir_replace_uses(carried, ir_add_argument(body, carried->type));
        ir_replace_uses(second->results.items[i], ir_add_result(first, carried->type));
    }
    for (int i = 0; i < second->results.count; i++)
        ir_add_operand(body->last, ir_operand(second->regions[0]->last, i));
    IrBuilder b = ir_builder_at_end(body);
    ir_splice_ops(&b, second->regions[0]);
    ir_erase_op(second);
}

/* If `wanted` is given, no other loop will do. */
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
        if (is_candidate(op) && (!wanted || op == wanted) && can_gather(&gathering, &second) &&
            should_merge(&first, &second)) {
            gather(&gathering, &second);
            partner = op;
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
        absorb(loop, partner);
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

bool merge_pair(IrOp *first, IrOp *second)
{
    return is_candidate(first) && merge_next_partner(first, second);
}
