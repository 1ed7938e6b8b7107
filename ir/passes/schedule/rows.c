/* Fusion by row: loops that read each other at an offset advance together, each lagging as far as its dependences
 * demand, and the buffers between them keep only their live rows. */
#include "ir/analysis/cost.h"
#include "ir/analysis/loops.h"
#include "ir/passes/schedule/gathering.h"
#include "ir/passes/schedule/lags.h"
#include "ir/passes/schedule/steps.h"
#include "ir/rewrite/uses.h"

enum { MOST_STAGES = 24, FURTHEST_STAGE = 600, BYTES_PER_ITERATION = 32 };

typedef struct {
    Arena *arena;
    Member members[MOST_STAGES];
    int count;
    bool shares_arrays;
} Group;

static const Access *first_write(const Stage *stage)
{
    for (int i = 0; i < stage->effects.accesses.count; i++)
        if (stage->effects.accesses.items[i].is_write)
            return &stage->effects.accesses.items[i];
    return NULL;
}

static bool is_buffer(const IrValue *ref)
{
    return ref && ir_defined_by(ref, OP_BUFFER_ALLOC) && ref->type.rank && !(ref->op->flags & IR_FLAG(CONTRACTED));
}

/* What writes one row of a buffer is one iteration, whatever loops it has. With no dependence to obey, a member writes
 * row t at time t. */
static bool make_member(const Stage *stage, Member *member)
{
    IrOp *op = stage->op;
    const Access *write = first_write(stage);
    *member = (Member){.stage = *stage};
    if ((op->opcode != OP_DO && op->opcode != OP_STORE) || op->flags & (IR_FLAG(COLD) | IR_FLAG(SLIDING)))
        return false;
    Track track;
    bool is_tracked =
        write && write->ref && write->ref->type.rank && find_track(stage, write, write->ref->type.rank - 1, &track);
    if (is_tracked)
        place_at(member, &track.rest);
    if (is_tracked && !track.slope && is_buffer(write->ref) && !op->results.count)
        member->stage.index = NULL;
    else if (op->opcode == OP_STORE)
        return false;
    return true;
}

/* A loop that the programmer wrote joins only to shrink a buffer. */
static bool is_related(const Group *group, const Member *member, bool *shares_array)
{
    const Access *write = first_write(&member->stage);
    bool has_buffer = false;
    for (int i = 0; i < member->stage.effects.accesses.count; i++)
        has_buffer |= is_buffer(member->stage.effects.accesses.items[i].ref);
    for (int i = 0; i < group->count; i++)
        *shares_array |= share_an_array(&group->members[i].stage.effects, &member->stage.effects, true);
    bool is_statement = member->stage.op->flags & IR_FLAG(INDEPENDENT);
    return (write && is_buffer(write->ref)) || ((*shares_array || !group->count) && (has_buffer || is_statement));
}

static bool try_to_add(Group *group, const Stage *stage)
{
    Member *member = &group->members[group->count];
    bool shares_array = false;
    if (group->count == MOST_STAGES || !make_member(stage, member) || !is_related(group, member, &shares_array))
        return false;
    for (int i = 0; i < group->count; i++)
        if (!lag_behind(group->arena, &group->members[i], member))
            return false;
    if (!stays_near(member, &group->members[0]))
        return false;
    group->shares_arrays |= shares_array && member->stage.index && member->delays.count;
    group->count++;
    return true;
}

static bool is_used_only_by(const Group *group, const IrOp *buffer)
{
    BufferUseList uses;
    if (!collect_buffer_uses(group->arena, buffer, &uses) || repeats_within(group->members[0].stage.op, buffer->region))
        return false;
    for (int i = 0; i < uses.count; i++) {
        bool is_in_member = false;
        for (int m = 0; m < group->count; m++)
            is_in_member |= ir_op_contains(group->members[m].stage.op, uses.items[i].op);
        if (!is_in_member || !uses.items[i].subscripted)
            return false;
    }
    return true;
}

static IrOpList contractible_buffers(const Group *group)
{
    IrOpList list = {0};
    PointerMap seen = {0};
    for (int m = 0; m < group->count; m++) {
        const Effects *effects = &group->members[m].stage.effects;
        for (int i = 0; i < effects->accesses.count; i++) {
            IrValue *ref = effects->accesses.items[i].ref;
            if (is_buffer(ref) && pointer_map_add(group->arena, &seen, ref) &&
                has_few_live_rows(group->members, group->count, ref) && is_used_only_by(group, ref->op))
                VECTOR_PUSH(group->arena, &list, ref->op);
        }
    }
    return list;
}

/* How many elements the loop visits, if that is constant; otherwise a great many. */
static int64_t iteration_count(const IrOp *loop)
{
    int64_t trips = constant_trips(loop), inner = 1;
    if (trips == UNKNOWN_TRIPS || trips > INT32_MAX)
        return INT32_MAX;
    IR_EACH_OP (op, loop->regions[0])
        if (op->opcode == OP_DO && iteration_count(op) > inner)
            inner = iteration_count(op);
    return trips * inner < INT32_MAX ? trips * inner : INT32_MAX;
}

static const Member *leading_loop(const Group *group)
{
    for (int m = 0; m < group->count; m++)
        if (group->members[m].stage.index &&
            iteration_count(group->members[m].stage.op) >
                cached_count(ir_module_of(group->members[m].stage.op), BYTES_PER_ITERATION))
            return &group->members[m];
    return NULL;
}

static IrValue *row_bytes(IrBuilder *b, const Group *group)
{
    const Access *widest = NULL;
    int row_rank = -1;
    for (int m = 0; m < group->count; m++) {
        const Member *member = &group->members[m];
        for (int i = 0; member->stage.index && i < member->stage.effects.accesses.count; i++) {
            const Access *access = &member->stage.effects.accesses.items[i];
            LinearForm offset;
            for (int d = access->ref ? access->ref->type.rank - 1 : -1; d > row_rank; d--) {
                if (offset_of(member, access, d, &offset)) {
                    widest = access;
                    row_rank = d;
                }
            }
        }
    }
    IrValue *bytes = widest ? ir_ref_element_size(b, widest->ref) : ir_index(b, sizeof(double));
    if (bytes->kind == VALUE_INTEGER && bytes->integer < (int64_t)sizeof(float))
        bytes = ir_index(b, sizeof(float));
    for (int d = 0; d < row_rank; d++)
        bytes = ir_mul(b, bytes, ir_ref_extent(b, widest->ref, d));
    return bytes;
}

static IrOp *as_loop(const Member *member)
{
    IrOp *op = member->stage.op;
    if (member->stage.index)
        return op;
    IrBuilder b = ir_builder_before(op);
    IrOp *once = ir_begin_do(&b, ir_index(&b, 0), ir_index(&b, 1), NULL, 0);
    ir_move_op(op, b.region, NULL);
    ir_end(&b, once, NULL, 0);
    return once;
}

/* An address that does not vary was hoisted out of its loop, but will vary with the window. */
static void sink_elements(Arena *arena, const IrOp *buffer)
{
    BufferUseList uses;
    collect_buffer_uses(arena, buffer, &uses);
    IrOpList originals = {0};
    IR_EACH_USE (use, ir_result(buffer))
        if (use->user->opcode == OP_ELEMENT)
            VECTOR_PUSH(arena, &originals, use->user);
    for (int i = 0; i < uses.count; i++) {
        IrOp *access = uses.items[i].op;
        const IrOp *element = uses.items[i].subscripted;
        IrBuilder b = ir_builder_before(access);
        ir_set_operand(access, access->operands.count - 1,
                       ir_result(ir_clone_op(&b, element, &(IrMapping){.arena = arena})));
    }
    for (int i = 0; i < originals.count; i++)
        erase_storage(originals.items[i]);
}

static void explain_group(IrBuilder b, const Group *group, const IrOpList *live)
{
    Arena *arena = b.module->arena;
    const IrOp *first = group->members[0].stage.op;
    for (int m = 1; m < group->count; m++) {
        b.source = group->members[m].stage.op->source;
        if (b.source != first->source)
            ir_remark(&b, "fused", arena_format(arena, "by row, with %s", line_phrase(first)));
    }
    for (int i = 0; i < live->count; i++) {
        const IrOp *buffer = live->items[i];
        b.source = buffer->source;
        ir_remark(&b, "contracted",
                  arena_format(arena, "%s shrinks to its live %s", buffer->name ?: "the array",
                               ir_result(buffer)->type.rank == 1 ? "strip" : "rows"));
    }
}

static void slide_group(Group *group, const IrOpList *live, const IrPassOptions *options)
{
    SlideStage stages[MOST_STAGES];
    SlideBuffer *buffers = ARENA_ARRAY(group->arena, SlideBuffer, live->count);
    IrBuilder b = ir_builder_before(group->members[0].stage.op);
    explain_group(b, group, live);
    IrValue *bytes = row_bytes(&b, group);
    for (int m = 0; m < group->count; m++)
        stages[m].lag = build_lag(&b, &group->members[m]);
    for (int i = 0; i < live->count; i++)
        buffers[i] = build_live_rows(&b, group->members, group->count, live->items[i]);
    for (int m = 0; m < group->count; m++)
        stages[m].loop = as_loop(&group->members[m]);
    for (int i = 0; i < live->count; i++)
        sink_elements(group->arena, live->items[i]);
    slide_for_threads(stages, group->count, buffers, live->count, bytes, options);
}

static void explain_refusal(const Group *group, const Stage *stage)
{
    for (int m = 0; m < group->count; m++) {
        const Access *write = first_write(&group->members[m].stage);
        const IrOp *writer = group->members[m].stage.op;
        if (!write || !is_buffer(write->ref) || writer->source == stage->op->source ||
            !(stage->op->flags & IR_FLAG(INDEPENDENT)) ||
            !effects_may_read(&stage->effects, whole_location(write->ref)))
            continue;
        IrBuilder b = ir_builder_before(stage->op);
        ir_remark(&b, "not fused",
                  arena_format(b.module->arena, "it cannot start until %s has finished with %s", line_phrase(writer),
                               write->ref->op->name ?: "its array"));
        return;
    }
}

/* Returns the op after the fused loops, or NULL if there are none. */
static IrOp *slide_from(Arena *arena, IrOp *start, const IrPassOptions *options)
{
    Group *group = ARENA_NEW(arena, Group);
    group->arena = arena;
    Stage stage = stage_of(arena, start);
    if (!try_to_add(group, &stage))
        return NULL;
    Gathering gathering = gathering_from(arena, &stage);
    IrOp *op = start->next;
    for (int distance = 0; distance < FURTHEST_STAGE; distance++, op = op->next) {
        stage = stage_of(arena, op);
        if (can_gather(&gathering, &stage) && try_to_add(group, &stage)) {
            gather(&gathering, &stage);
            continue;
        }
        if (op->opcode == OP_DO)
            explain_refusal(group, &stage);
        if (!pass_over(&gathering, &stage))
            break;
    }
    if (group->count < 2 || !leading_loop(group))
        return NULL;
    IrOpList live = contractible_buffers(group);
    /* With no buffer to shrink, a single row at the start gains nothing from the others. */
    if (!live.count && (!group->shares_arrays || !group->members[0].stage.index))
        return NULL;
    close_ranks(&gathering);
    IrOp *after = gathering.last->next;
    slide_group(group, &live, options);
    return after;
}

bool slide_rows(IrRegion *region, const IrPassOptions *options)
{
    bool changed = false;
    for (IrOp *op = region->first; op;) {
        Arena scratch = {0};
        IrOp *after = op->opcode == OP_DO || op->opcode == OP_STORE ? slide_from(&scratch, op, options) : NULL;
        arena_release(&scratch);
        changed |= after != NULL;
        op = after ? after : op->next;
        while (op && !op->region)
            op = op->next;
    }
    return changed;
}
