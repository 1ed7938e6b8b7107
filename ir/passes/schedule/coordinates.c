/* coordinates: an inner loop that goes along x(1, j), x(2, j) and so on, or along the components of p(j), spends much
 * of its time on parting and joining lanes. Where the loop around it has it do so again and again, as for all pairs of
 * particles, each coordinate is held in an array of its own meanwhile.
 * Preserves: the order of the operations on each element. An element that keeps its value is not stored. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/dependence.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "ir/fold.h"
#include "ir/passes/passes.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/ranges.h"

enum { MOST_COORDINATES = 16, LARGEST_NEST = 600, FEWEST_REVISITS = 32, MOST_POINTS = 1 << 16 };

typedef struct {
    IrValue *ref;
    int64_t row, offset; /* the first position if there are two, and the place in the element */
    IrType type;
    bool is_written;
    IrValue *held, *original;
} Coordinate;

typedef struct {
    Arena *arena;
    IrOp *outer;
    const IrOp *inner;
    Effects effects;
    VECTOR(Coordinate) coordinates;
    IrValueList points; /* the last positions of all their accesses */
} Nest;

static bool describe(const IrOp *access, Coordinate *c)
{
    const IrOp *element = accessed_element(access);
    if (!element || access->flags)
        return false;
    *c = (Coordinate){ir_operand(element, 0), .type = accessed_type(access)};
    strip_constant_offsets(ir_last_operand(access), &c->offset);
    const IrValue *row = ir_operand(element, c->ref->type.rank > 0);
    c->row = c->ref->type.rank == 2 && row->kind == VALUE_INTEGER ? row->integer : 0;
    return ir_is_real(c->type) && !ir_is_wide(c->type) &&
           (c->ref->type.rank == 2 ? row->kind == VALUE_INTEGER
                                   : c->ref->type.rank == 1 && c->ref->type.element_size > ir_type_size(c->type));
}

static Coordinate *find_coordinate(const Nest *nest, const Coordinate *c)
{
    for (Coordinate *known = nest->coordinates.items; known < nest->coordinates.items + nest->coordinates.count;
         known++)
        if (known->ref == c->ref && known->row == c->row && known->offset == c->offset)
            return known;
    return NULL;
}

static IrValue *point_of(const IrOp *access)
{
    return ir_last_operand(accessed_element(access));
}

static bool is_conditional(const Nest *nest, const IrOp *access)
{
    while (access != nest->outer && access->opcode != OP_IF)
        access = ir_parent(access);
    return access != nest->outer || ir_parent(nest->inner) != nest->outer;
}

/* Nothing may reach the array but as coordinates of one type, at points whose range can be found. A dummy may be
 * declared larger than it is, and a pointer may dangle, so there the range must be one that the nest really visits. */
static bool can_hold(const Nest *nest, const Coordinate *wanted)
{
    Coordinate c;
    bool has_true_extents = exists_unless_null(storage_root(wanted->ref)) && stays_in_storage(nest->outer, wanted->ref);
    for (int i = 0; i < nest->effects.accesses.count; i++) {
        const Access *access = &nest->effects.accesses.items[i];
        if (may_alias(in_any_trip(access->location, nest->outer), whole_location(wanted->ref)) &&
            !(describe(access->op, &c) && c.ref == wanted->ref && c.type.kind == wanted->type.kind &&
              c.offset % ir_type_size(c.type) == 0 && has_range(nest->outer, point_of(access->op)) &&
              (has_true_extents || !is_conditional(nest, access->op))))
            return false;
    }
    return !ir_is_defined_inside(wanted->ref, nest->outer) && !is_assumed_size(wanted->ref);
}

static void hold_array(Nest *nest, const IrValue *ref)
{
    Coordinate c;
    for (int i = 0; i < nest->effects.accesses.count; i++) {
        const Access *access = &nest->effects.accesses.items[i];
        if (!describe(access->op, &c) || c.ref != ref)
            continue;
        if (!find_coordinate(nest, &c))
            VECTOR_PUSH(nest->arena, &nest->coordinates, c);
        find_coordinate(nest, &c)->is_written |= access->is_write;
        VECTOR_PUSH(nest->arena, &nest->points, point_of(access->op));
    }
}

static void choose_coordinates(Nest *nest)
{
    IR_EACH_OP (op, nest->inner->regions[0]) {
        Coordinate c;
        int64_t slope = 0, unused = 0;
        if (describe(op, &c) && !find_coordinate(nest, &c) && slope_in(nest->inner, point_of(op), &slope) &&
            slope == 1 && !depends_on(point_of(op), ir_loop_index(nest->outer, 0), true) &&
            !(bytes_per_trip(nest->inner, op, &unused) && unused == ir_access_size(op)) && can_hold(nest, &c))
            hold_array(nest, c.ref);
    }
}

/* ---- The version that holds them */

static IrValue *inner_runs_in_trip(IrBuilder *b, const Nest *nest, IrValue *index)
{
    IrValue *first = value_in_trip(b, nest->outer, ir_do_first(nest->inner), index);
    return ir_binary(b, OP_LT, first, value_in_trip(b, nest->outer, ir_do_end(nest->inner), index));
}

/* A band of no width has a range all the same, but does not show that its arrays exist. */
static IrValue *inner_runs(IrBuilder *b, const Nest *nest)
{
    if (ir_parent(nest->inner) != nest->outer)
        return ir_bool(b, true);
    IrValue *at_first = inner_runs_in_trip(b, nest, ir_do_first(nest->outer));
    IrValue *last = ir_wrapping(b, OP_SUB, ir_do_end(nest->outer), ir_index(b, 1));
    return ir_binary(b, OP_OR, at_first, inner_runs_in_trip(b, nest, last));
}

/* Every coordinate is copied for the whole range, so it must exist there; and the copies must pay. */
static IrValue *test_nest(IrBuilder *b, const Nest *nest, Range points)
{
    IrValue *count = ir_sub(b, points.end, points.first),
            *trips = ir_sub(b, ir_do_end(nest->outer), ir_do_first(nest->outer));
    Range visited = range_of(b, nest->outer, ir_loop_index(nest->inner, 0));
    IrValue *tests[] = {ir_binary(b, OP_GE, trips, ir_index(b, FEWEST_REVISITS)), inner_runs(b, nest),
                        ir_binary(b, OP_GE, points.first, ir_index(b, 0)),
                        ir_binary_with(b, OP_LE, count, ir_index(b, MOST_POINTS), IR_FLAG(UNSIGNED)),
                        ir_binary(b, OP_LE, count, ir_mul(b, ir_sub(b, visited.end, visited.first), ir_index(b, 2)))};
    IrValue *all = ir_bool(b, true);
    for (int i = 0; i < COUNT_OF(tests); i++)
        all = ir_binary(b, OP_AND, all, tests[i]);
    for (const Coordinate *c = nest->coordinates.items; c < nest->coordinates.items + nest->coordinates.count; c++) {
        all = ir_binary(b, OP_AND, all, ir_not(b, ir_is_null(b, storage_root(c->ref))));
        all =
            ir_binary(b, OP_AND, all, ir_binary(b, OP_LE, points.end, ir_ref_extent(b, c->ref, c->ref->type.rank - 1)));
        all = ir_binary(b, OP_AND, all,
                        ir_binary_with(b, OP_LT, ir_index(b, c->row), ir_ref_extent(b, c->ref, 0), IR_FLAG(UNSIGNED)));
    }
    return all;
}

static IrValue *held_at(IrBuilder *b, IrValue *buffer, IrValue *point, Range points)
{
    return ir_element(b, buffer, (IrValue *[]){ir_sub(b, point, points.first)});
}

/* Other threads may own the elements that the nest left alone. */
static void copy_coordinate(IrBuilder *b, const Coordinate *c, IrValue *point, Range points, bool is_back)
{
    IrValue *positions[] = {ir_index(b, c->row), point};
    IrValue *home = ir_offset(b, ir_element(b, c->ref, positions + 2 - c->ref->type.rank), ir_index(b, c->offset));
    IrValue *value = ir_load(b, is_back ? held_at(b, c->held, point, points) : home, c->type, 0);
    if (!is_back) {
        ir_store(b, value, held_at(b, c->held, point, points));
        if (c->is_written)
            ir_store(b, value, held_at(b, c->original, point, points));
    } else if (c->is_written) {
        IrOp *changed =
            ir_begin_if(b, bits_differ(b, value, ir_load(b, held_at(b, c->original, point, points), c->type, 0)));
        ir_store(b, value, home);
        ir_end(b, changed, NULL, 0);
    }
}

static void copy_coordinates(IrBuilder *b, const Nest *nest, Range points, bool is_back)
{
    IrOp *loop = ir_begin_do(b, points.first, points.end, NULL, 0);
    loop->flags = IR_FLAG(INDEPENDENT) | IR_FLAG(COLD);
    for (int i = 0; i < nest->coordinates.count; i++)
        copy_coordinate(b, &nest->coordinates.items[i], ir_loop_index(loop, 0), points, is_back);
    ir_end(b, loop, NULL, 0);
}

static void emit_version(Nest *nest)
{
    IrBuilder b = ir_builder_before(nest->outer);
    Range points = range_of(&b, nest->outer, nest->points.items[0]);
    for (int i = 1; i < nest->points.count; i++)
        points = joined_ranges(&b, points, range_of(&b, nest->outer, nest->points.items[i]));
    IrOp *branch = ir_begin_if(&b, test_nest(&b, nest, points));
    for (Coordinate *c = nest->coordinates.items; c < nest->coordinates.items + nest->coordinates.count; c++) {
        IrShape shape = {1, ir_index(&b, ir_type_size(c->type)), .extents = {ir_sub(&b, points.end, points.first)}};
        c->held = ir_buffer_alloc(&b, &shape, IR_FLAG(CONTRACTED), storage_name(c->ref));
        c->original = c->is_written ? ir_buffer_alloc(&b, &shape, IR_FLAG(CONTRACTED), storage_name(c->ref)) : NULL;
    }
    copy_coordinates(&b, nest, points, false);
    IrOp *copy = ir_clone_op(&b, nest->outer, &(IrMapping){.arena = nest->arena});
    IR_EACH_NESTED_OP (op, copy->regions[0]) {
        Coordinate c;
        const Coordinate *held = describe(op, &c) ? find_coordinate(nest, &c) : NULL;
        IrBuilder here = ir_builder_before(op);
        if (held)
            ir_set_operand(op, op->operands.count - 1, held_at(&here, held->held, point_of(op), points));
    }
    copy_coordinates(&b, nest, points, true);
    end_version(&b, branch, copy->results.items, nest->outer);
}

static void note_dependence(const IrOp *first, const IrOp *second, void *context)
{
    IrOp **loop = context;
    if (*loop && ir_is_defined_inside(ir_last_operand(first), *loop) &&
        ir_is_defined_inside(ir_last_operand(second), *loop))
        *loop = NULL;
}

/* It may still update one element in every trip, which `accumulate` will hold in a register. */
static const IrOp *if_independent(Arena *scratch, IrOp *loop)
{
    Stage stage = stage_of(scratch, loop);
    return each_carried_pair(&stage, note_dependence, (void *)&loop) ? loop : NULL;
}

static const IrOp *vector_loop_in(Arena *scratch, const IrOp *outer)
{
    IR_EACH_NESTED_OP (op, outer->regions[0])
        if (op->opcode == OP_DO && !(op->flags & IR_FLAG(COLD)) && !has_fewer_trips(op, FEWEST_REVISITS))
            return is_innermost_loop(op) && has_range(outer, ir_loop_index(op, 0)) ? if_independent(scratch, op) : NULL;
    return NULL;
}

bool hold_coordinates_apart(Arena *scratch, IrOp *outer)
{
    if (outer->flags & ~IR_FLAG(INDEPENDENT) || has_fewer_trips(outer, FEWEST_REVISITS) ||
        contains_any(outer, IR_CALLS | IR_JUMPS | IR_FREES) || op_count(outer) > LARGEST_NEST)
        return false;
    const IrOp *inner = vector_loop_in(scratch, outer);
    if (!inner)
        return false;
    Nest nest = {scratch, outer, inner, .effects = effects_of(scratch, outer)};
    choose_coordinates(&nest);
    if (nest.coordinates.count < 2 || nest.coordinates.count > MOST_COORDINATES)
        return false;
    emit_version(&nest);
    return true;
}
