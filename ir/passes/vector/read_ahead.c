/* read-ahead: LLVM leaves a(k+1:n) = a(k+1:n) + a(1:n-k) scalar, as it sees only that the two ranges overlap. If no
 * trip reads what an earlier one wrote, by the loop's flag or by a test, the loop runs in strips: one vector loop
 * computes a strip's values, and a second stores them.
 * Preserves: every value. */
#include "ir/analysis/dependence.h"
#include "ir/rewrite/strips.h"

enum { STRIP_WIDTH = 256, FEWEST_TRIPS = 16, LARGEST_BODY = 200 };

/* How the reads that may meet the store lie to it. */
typedef struct {
    Stage stage;
    const IrOp *store;
    int64_t direction;        /* of the store, along its first dimension */
    VECTOR(LinearForm) leads; /* by how many trips a read is ahead, where that is not constant */
    int reads_met;
    bool has_constant_lead, has_other_ref, has_other_pace;
} Survey;

static bool note_read(const Distance *distance, void *context)
{
    Survey *s = context;
    LinearForm lead = {0};
    if (distance->later->is_write) /* the store with itself, or a pair that also comes the other way round */
        return true;
    s->reads_met++;
    if (!distance->earlier->ref || distance->earlier->ref != distance->later->ref)
        s->has_other_ref = true;
    else if (distance->pace != 1 || !linear_add(&lead, &distance->gap, -1))
        s->has_other_pace = true;
    else if (lead.count)
        VECTOR_PUSH(s->stage.effects.arena, &s->leads, lead);
    else
        s->has_constant_lead = true;
    return lead.count || lead.constant >= 0 || s->stage.op->flags & IR_FLAG(READS_AHEAD);
}

/* LLVM does not see that other columns of the array are out of the way. */
static bool reads_other_slices(const Survey *s)
{
    const Effects *effects = &s->stage.effects;
    const IrValue *stored = ir_operand(accessed_element(s->store), 0);
    int reads = 0;
    for (int i = 0; i < effects->accesses.count; i++)
        reads += !effects->accesses.items[i].is_write && effects->accesses.items[i].ref == stored;
    return reads > s->reads_met;
}

/* LLVM copes with constant leads alone, and has a test of its own for the others alone. */
static bool needs_strips(const Survey *s)
{
    bool is_testable = !s->has_other_ref && !s->has_other_pace;
    return (is_testable || s->stage.op->flags & IR_FLAG(READS_AHEAD)) &&
           (s->has_other_pace ||
            (s->has_constant_lead && (s->leads.count || s->has_other_ref || reads_other_slices(s))));
}

static IrOp *final_store(const IrOp *loop)
{
    IrOp *op = loop->regions[0]->last->previous;
    return op && op->opcode == OP_STORE ? op : NULL;
}

static bool only_computes_and_stores(const IrOp *loop, const IrOp *store)
{
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (op != store && op->opcode != OP_LOAD && op->opcode != OP_IF &&
            !ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR))
            return false;
    const IrOp *element = accessed_element(store);
    return element && stride_in(loop, element) == STRIDE_UNIT && !store->flags && accessed_type(store).kind < IR_PTR;
}

/* Lanes go up through memory, whichever way the loop goes. */
static void emit_lanes(IrBuilder *b, const Survey *s, const Strips *strips, const LaneVariable *values, bool is_storing)
{
    IrValue *index;
    IrOp *lanes = begin_lanes(b, strips, NULL, 0, &index);
    IrValue *lane = ir_loop_index(lanes, 0);
    if (s->direction < 0)
        index = ir_sub(b, ir_add_constant(b, ir_add(b, strips->first, strips->count), -1), lane);
    IrMapping mapping = {.arena = s->stage.effects.arena};
    ir_map(&mapping, s->stage.index, index);
    if (is_storing) {
        ir_store(b, load_lane(b, values, lane), value_in_trip(b, s->stage.op, ir_operand(s->store, 1), index));
    } else {
        for (const IrOp *op = s->store->region->first; op != s->store; op = op->next)
            ir_clone_op(b, op, &mapping);
        store_lane(b, values, lane, ir_mapped(&mapping, ir_operand(s->store, 0)));
    }
    ir_end(b, lanes, NULL, 0);
}

static void add_strips(const Survey *s)
{
    IrOp *loop = s->stage.op;
    IrBuilder b = ir_builder_before(loop);
    IrValue *trips = ir_sub(&b, ir_do_end(loop), ir_do_first(loop));
    IrValue *suits = ir_binary(&b, OP_GE, trips, ir_index(&b, FEWEST_TRIPS));
    for (int i = 0; i < s->leads.count && !(loop->flags & IR_FLAG(READS_AHEAD)); i++)
        suits =
            ir_binary(&b, OP_AND, suits, ir_binary(&b, OP_GE, linear_build(&b, &s->leads.items[i]), ir_index(&b, 0)));
    IrOp *branch = ir_begin_if(&b, suits);
    Strips strips = begin_strips(&b, loop, STRIP_WIDTH, NULL, 0);
    LaneVariable values = new_lane_variable(&strips, accessed_type(s->store));
    emit_lanes(&b, s, &strips, &values, false);
    emit_lanes(&b, s, &strips, &values, true);
    ir_end(&b, strips.loop, NULL, 0);
    end_version(&b, branch, NULL, loop);
    if (loop->flags & IR_FLAG(READS_AHEAD))
        loop->flags |= IR_FLAG(COLD);
}

bool read_ahead(Arena *scratch, IrOp *loop)
{
    const IrOp *store = final_store(loop);
    if (!store || loop->flags & ~IR_FLAG(READS_AHEAD) || loop->results.count ||
        !only_computes_and_stores(loop, store) || has_fewer_trips(loop, FEWEST_TRIPS) || op_count(loop) > LARGEST_BODY)
        return false;
    Survey s = {.stage = stage_of(scratch, loop), .store = store};
    const IrOp *element = accessed_element(store);
    for (int i = element->operands.count - 1; i > 0; i--) /* the first dimension comes last */
        if (!slope_in(loop, ir_operand(element, i), &s.direction))
            return false;
    if (!each_distance(&s.stage, &s.stage, note_read, &s) || !needs_strips(&s))
        return false;
    add_strips(&s);
    return true;
}
