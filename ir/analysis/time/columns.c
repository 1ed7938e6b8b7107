/* Which columns each iteration of a phase touches. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/dependence.h"
#include "ir/analysis/positions.h"
#include "ir/analysis/time/survey.h"

#include <stdlib.h>

enum { MOST_SUBSTITUTIONS = 24, WIDEST_EDGE = 16, WIDEST_UNIT = 1 << 16 };

bool is_made_in(const TimeLoop *t, const Phase *phase, const IrValue *value)
{
    if (phase->sweep)
        return ir_is_defined_inside(value, phase->ops.items[0]);
    const IrOp *op = value->kind == VALUE_RESULT     ? value->op
                     : value->kind == VALUE_ARGUMENT ? value->region->parent
                                                     : NULL;
    op = op ? ir_ancestor_in(op, phase->ops.items[0]->region) : NULL;
    return op && pointer_map_get(&t->phase_of, op) == phase;
}

bool is_form_made_in(const TimeLoop *t, const Phase *phase, const LinearForm *form)
{
    for (int i = 0; i < form->count; i++)
        if (is_made_in(t, phase, form->terms[i].value))
            return true;
    return false;
}

const IrOp *loop_of(const Phase *phase)
{
    const IrOp *op = phase->ops.items[0];
    return phase->ops.count == 1 && op->opcode == OP_DO && !op->results.count ? op : NULL;
}

/* What the term multiplies the loop's index by. A window's blocks have a length that is known only at run time. */
static IrValue *unit_of(const IrOp *loop, LinearTerm term)
{
    if (loop && term.value == ir_loop_index(loop, 0))
        return llabs(term.coefficient) <= WIDEST_UNIT
                   ? ir_integer(ir_module_of(loop), ir_type(IR_I64), term.coefficient)
                   : NULL;
    const IrOp *product = loop && term.coefficient == 1 ? ir_defined_by(term.value, OP_MUL) : NULL;
    for (int i = 0; product && i < 2; i++) {
        IrValue *factor = ir_operand(product, !i);
        if (ir_operand(product, i) == ir_loop_index(loop, 0) && !ir_is_defined_inside(factor, loop) &&
            known_lower_bound(factor) >= 1)
            return factor;
    }
    return NULL;
}

/* Puts a bound of the term's value in its place. */
static bool widen_term(const TimeLoop *t, const Phase *phase, LinearForm *form, LinearTerm term, bool upwards)
{
    bool is_upper = upwards == (term.coefficient > 0);
    const IrValue *value = term.value;
    const IrOp *loop = loop_of_index(value);
    const IrOp *clamp = ir_defined_by(value, is_upper ? OP_MIN : OP_MAX);
    LinearForm bound, old = {.count = 1, .terms = {term}};
    if (loop && loop != loop_of(phase)) {
        bound = linear_form(ir_operand(loop, is_upper));
        bound.constant -= is_upper;
    } else if (clamp) {
        bound = linear_form(ir_operand(clamp, !is_made_in(t, phase, ir_operand(clamp, 0))));
    } else {
        return false;
    }
    return linear_add(form, &old, -1) && linear_add(form, &bound, term.coefficient);
}

/* In a window, what is done once stands in a loop from 0 to 1 that is cut to the current block. */
bool is_single_trip(const IrOp *op)
{
    if (op->opcode != OP_DO || ir_is_constant(ir_do_first(op)))
        return false;
    const IrOp *clamp = ir_defined_by(ir_do_end(op), OP_MIN);
    return ir_is_integer_constant(clamp ? ir_operand(clamp, 1) : ir_do_end(op), 1) &&
           proves(NULL, ir_do_first(op), OP_GE, ir_integer(ir_module_of(op), ir_type(IR_I64), 0));
}

static IrValue *index_of_single_trip(const Phase *phase, const IrOp *op)
{
    for (op = ir_parent(op); loop_of(phase) && op && op != loop_of(phase); op = ir_parent(op))
        if (is_single_trip(op))
            return ir_loop_index(op, 0);
    return NULL;
}

/* Turns a position into a `rest`: it is at least, or at most, `unit` times the index, plus that. */
static bool bound_position(const TimeLoop *t, const Phase *phase, const Access *access, bool upwards, LinearForm *rest,
                           IrValue **unit)
{
    LinearForm zero = {.count = 1, .terms = {{index_of_single_trip(phase, access->op), 1}}};
    if (zero.terms[0].value && !linear_coefficient(rest, zero.terms[0].value) && !linear_add(rest, &zero, 1))
        return false;
    int substitutions = 0;
    for (int i = 0; i < rest->count; i++) {
        if (!is_made_in(t, phase, rest->terms[i].value) || unit_of(loop_of(phase), rest->terms[i]))
            continue;
        if (++substitutions > MOST_SUBSTITUTIONS || !widen_term(t, phase, rest, rest->terms[i], upwards))
            return false;
        i = -1;
    }
    *unit = NULL;
    for (int i = rest->count - 1; i >= 0; i--) {
        LinearForm moving = {.count = 1, .terms = {rest->terms[i]}};
        if (!is_made_in(t, phase, moving.terms[0].value))
            continue;
        if (*unit)
            return false;
        *unit = unit_of(loop_of(phase), moving.terms[0]);
        linear_add(rest, &moving, -1);
    }
    return true;
}

bool bound_touch(const TimeLoop *t, const Phase *phase, IrValue *position, Touch *touch, IrValue **unit)
{
    IrValue *high_unit;
    touch->low = touch->high = unwrapped_position(t, phase->sweep ?: phase, position, &touch->periods);
    return bound_position(t, phase, touch->access, false, &touch->low, unit) &&
           bound_position(t, phase, touch->access, true, &touch->high, &high_unit) && *unit == high_unit &&
           (!touch->periods.count || (*unit && touch->field && !is_assumed_size(accessed_array(t, touch->access))));
}

static int swept_dimension(const TimeLoop *t, const Phase *phase, const Access *access)
{
    for (int d = access->ref->type.rank - 1; d >= 0; d--) {
        LinearForm rest = unwrapped_position(t, phase, access->positions[d].value, &(Periods){0});
        IrValue *unit;
        if (bound_position(t, phase, access, false, &rest, &unit) && unit)
            return d;
    }
    return NO_DIMENSION;
}

static void note_swept(TimeLoop *t, IrValue *ref, int dimension)
{
    for (int i = 0; i < t->swept.count; i++) {
        Swept *known = &t->swept.items[i];
        if (known->ref == ref) {
            known->dimension = dimension > known->dimension ? dimension : known->dimension;
            return;
        }
    }
    VECTOR_PUSH(t->arena, &t->swept, (Swept){ref, dimension});
}

/* ---- Fields */

static bool follows_the_steps(const TimeLoop *t, IrValue *position)
{
    int64_t slope;
    return t->loop->opcode == OP_DO && slope_in(t->loop, position, &slope) && slope;
}

/* One phase has it, and all its accesses agree on a subscript that differs in each step. */
static bool is_history_along(const TimeLoop *t, const Field *field, int dimension)
{
    const Phase *user = NULL;
    IrValue *position = NULL;
    for (int s = 0; s < t->phases.count; s++) {
        const Phase *phase = t->phases.items[s];
        for (int i = 0; i < phase->effects.accesses.count; i++) {
            const Access *access = &phase->effects.accesses.items[i];
            if (field_of(t, accessed_array(t, access)) != field)
                continue;
            if (user && (user != phase || position != access->positions[dimension].value))
                return false;
            user = phase;
            position = access->positions[dimension].value;
        }
    }
    return position && follows_the_steps(t, position);
}

static void choose_dimensions(TimeLoop *t)
{
    for (int f = 0; f < t->fields.count; f++) {
        Field *field = t->fields.items[f];
        for (int d = 0; d < field->refs.items[0]->type.rank && field->refs.count == 1; d++)
            field->is_history |= is_history_along(t, field, d);
    }
    for (int s = 0; s < t->phases.count; s++) {
        const Phase *phase = t->phases.items[s];
        for (int i = 0; i < phase->effects.accesses.count && loop_of(phase); i++) {
            const Access *access = &phase->effects.accesses.items[i];
            Field *field = field_of(t, accessed_array(t, access));
            int dimension = field ? swept_dimension(t, phase, access) : NO_DIMENSION;
            if (field && dimension > field->dimension)
                field->dimension = dimension;
        }
    }
}

/* ---- Edges */

static bool are_near(const LinearForm *first, const LinearForm *second)
{
    int64_t difference;
    return linear_constant_difference(*first, second, &difference) && difference <= WIDEST_EDGE &&
           difference >= -WIDEST_EDGE;
}

static bool is_narrow(const TimeLoop *t, const Phase *phase)
{
    for (int i = 0; i < phase->touches.count; i++) {
        const Touch *touch = &phase->touches.items[i];
        for (int j = 0; j < phase->touches.count; j++)
            if (accessed_array(t, touch->access) == accessed_array(t, phase->touches.items[j].access) &&
                !are_near(&touch->high, &phase->touches.items[j].low))
                return false;
    }
    return true;
}

/* Adds the op's own touch, and those of the loads that it needs. */
static void add_touches_behind(TimeLoop *t, const Phase *phase, const IrOp *op, Phase *edge, PointerMap *seen)
{
    if (!pointer_map_add(t->arena, seen, op))
        return;
    for (int i = 0; i < phase->touches.count; i++)
        if (phase->touches.items[i].access->op == op)
            VECTOR_PUSH(t->arena, &edge->touches, phase->touches.items[i]);
    for (int i = 0; i < op->operands.count; i++)
        if (ir_operand(op, i)->kind == VALUE_RESULT && is_made_in(t, phase, ir_operand(op, i)))
            add_touches_behind(t, phase, ir_operand(op, i)->op, edge, seen);
}

static Phase *edge_at(TimeLoop *t, Phase *phase, const LinearForm *column)
{
    for (int i = 0; i < phase->edges.count; i++)
        if (are_near(&phase->edges.items[i]->touches.items[0].low, column))
            return phase->edges.items[i];
    Phase *edge = ARENA_NEW(t->arena, Phase);
    edge->ops = phase->ops;
    VECTOR_PUSH(t->arena, &phase->edges, edge);
    return edge;
}

static bool split_edges(TimeLoop *t, Phase *phase)
{
    if (!loop_of(phase))
        return false;
    int stores = 0;
    IR_EACH_NESTED_OP (op, loop_of(phase)->regions[0]) {
        bool is_plain = ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR) || op->opcode == OP_LOAD ||
                        op->opcode == OP_STORE || (op->opcode == OP_DO && !op->results.count);
        if (!is_plain)
            return false;
        stores += op->opcode == OP_STORE;
    }
    for (int i = 0; i < phase->touches.count; i++) {
        const Touch *touch = &phase->touches.items[i];
        PointerMap seen = {0};
        if (touch->access->is_write)
            add_touches_behind(t, phase, touch->access->op, edge_at(t, phase, &touch->low), &seen);
        stores -= touch->access->is_write;
    }
    for (int i = 0; i < phase->edges.count; i++)
        if (!is_narrow(t, phase->edges.items[i]))
            return false;
    IR_EACH_NESTED_OP (op, loop_of(phase)->regions[0])
        for (int i = 0; op->opcode == OP_DO && i < 2; i++)
            if (is_made_in(t, phase, ir_operand(op, i)))
                return false;
    return stores == 0;
}

/* As a periodic boundary does, it may wait for the seam. A sum touches all the columns between. */
static bool touches_single_columns(const Phase *phase)
{
    for (int i = 0; i < phase->touches.count; i++)
        if (!are_near(&phase->touches.items[i].high, &phase->touches.items[i].low))
            return false;
    return true;
}

/* ---- Phases */

static bool add_touch(TimeLoop *t, Phase *phase, const Access *access, const Field *field)
{
    Touch touch = {.access = access, .field = field};
    IrValue *unit = NULL;
    int d = field->dimension;
    if (d != NO_DIMENSION && !bound_touch(t, phase, access->positions[d].value, &touch, &unit))
        return false;
    if (phase->touches.count && unit != phase->unit)
        return false;
    phase->unit = unit;
    VECTOR_PUSH(t->arena, &phase->touches, touch);
    return true;
}

static bool reads_neighbours(const TimeLoop *t, const Phase *phase)
{
    for (int i = 0; i < phase->touches.count; i++) {
        for (int j = 0; j < i; j++) {
            const Touch *touch = &phase->touches.items[i], *other = &phase->touches.items[j];
            LinearForm difference = touch->low;
            if (accessed_array(t, touch->access) == accessed_array(t, other->access) &&
                linear_add(&difference, &other->low, -1) && (difference.count || difference.constant))
                return true;
        }
    }
    return false;
}

/* As a sweep over one row reads the rows beside it. */
static bool reads_beside_its_step(const TimeLoop *t, const Phase *sweep)
{
    IrValue *seen = NULL;
    for (int i = 0; i < sweep->effects.accesses.count; i++) {
        const Access *access = &sweep->effects.accesses.items[i];
        for (int d = 0; access->ref && ir_is_defined_inside(ir_last_operand(access->op), sweep->ops.items[0]) &&
                        d < access->ref->type.rank;
             d++) {
            IrValue *position = access->positions[d].value;
            if (follows_the_steps(t, position) && (seen = seen ?: position) != position)
                return true;
        }
    }
    return false;
}

/* Then no later step comes back to what this one reads. */
static bool moves_with_the_steps(const TimeLoop *t, const Access *access)
{
    for (int d = 0; d < access->ref->type.rank; d++)
        if (follows_the_steps(t, access->positions[d].value))
            return true;
    return false;
}

/* Enough of a stencil for --explain to say why it is not tiled, although its columns are not known. */
static bool reads_several_places(const TimeLoop *t, const Phase *phase)
{
    const Effects *effects = &phase->effects;
    for (int i = 0; i < effects->accesses.count && loop_of(phase) && t->loop->opcode == OP_DO; i++) {
        const Access *access = &effects->accesses.items[i];
        if (!field_of(t, accessed_array(t, access)))
            continue;
        int last = access->ref->type.rank - 1;
        for (int d = 0; d <= last; d++)
            if (depends_on(access->positions[d].value, ir_loop_index(t->loop, 0), true))
                return false;
        for (const Access *other = effects->accesses.items; other < access && last >= 0; other++)
            if (other->ref == access->ref && other->positions[last].value != access->positions[last].value)
                return true;
    }
    return false;
}

static bool goes_along(const TimeLoop *t, const Phase *sweep)
{
    for (int i = 0; i < sweep->touches.count && t->loop->opcode == OP_DO; i++) {
        const Access *access = sweep->touches.items[i].access;
        /* As in a matrix that is stored as a vector. */
        if (access->ref->type.rank == 1 && depends_on(access->positions[0].value, ir_loop_index(t->loop, 0), false))
            return true;
        for (int d = 0; d < access->ref->type.rank; d++) {
            LinearForm position = linear_form(access->positions[d].value);
            if (linear_coefficient(&position, ir_loop_index(t->loop, 0)))
                return true;
        }
    }
    return false;
}

static void touch_fields(TimeLoop *t, Phase *phase)
{
    const char *why = NULL;
    for (int i = 0; i < phase->effects.accesses.count; i++) {
        const Access *access = &phase->effects.accesses.items[i];
        const Field *field = field_of(t, accessed_array(t, access));
        if (field && !field->is_history && !add_touch(t, phase, access, field))
            why = "does not go through the columns in order, at fixed distances";
    }
    t->has_stencil |= (phase->unit && reads_neighbours(t, phase)) || (why && reads_several_places(t, phase));
    t->may_be_periodic |= why != NULL;
    if (!why && !phase->unit && !is_narrow(t, phase) && !split_edges(t, phase)) {
        phase->edges.count = 0;
        phase->joins_far_columns = touches_single_columns(phase);
        t->may_be_periodic |= phase->joins_far_columns;
        if (!phase->joins_far_columns || !t->has_seam)
            why = "needs columns that lie far apart, as a sum does";
    }
    if (why)
        exclude(t, phase->ops.items[0], why);
}

/* ---- Direction */

static bool descends(const Phase *phase)
{
    return phase->unit && phase->unit->kind == VALUE_INTEGER && phase->unit->integer < 0;
}

static bool must_keep_its_direction(const TimeLoop *t, const Phase *phase)
{
    return phase->unit && !is_independent(t->arena, phase->ops.items[0]);
}

static bool negate_columns(Phase *phase)
{
    bool fits = true;
    for (int i = 0; i < phase->touches.count; i++) {
        Touch *touch = &phase->touches.items[i], old = *touch;
        touch->low = touch->high = (LinearForm){0};
        fits &= linear_add(&touch->low, &old.high, -1) && linear_add(&touch->high, &old.low, -1);
    }
    for (int i = 0; i < phase->edges.count; i++)
        fits &= negate_columns(phase->edges.items[i]);
    return fits;
}

/* The wavefront ascends, unless the first sweep that has no choice descends. Afterwards every unit is positive. */
static bool choose_direction(TimeLoop *t)
{
    int first = 0;
    while (first < t->phases.count && !must_keep_its_direction(t, t->phases.items[first]))
        first++;
    t->descends = first < t->phases.count && descends(t->phases.items[first]);
    for (int s = 0; s < t->phases.count; s++) {
        Phase *phase = t->phases.items[s];
        phase->is_mirrored = phase->unit && descends(phase) != t->descends;
        if (phase->is_mirrored && must_keep_its_direction(t, phase))
            exclude(t, phase->ops.items[0], "must go through the columns the other way from an earlier statement");
        if (descends(phase))
            phase->unit = ir_integer(ir_module_of(t->loop), phase->unit->type, -phase->unit->integer);
        if (t->descends && !negate_columns(phase))
            return false;
    }
    return true;
}

bool find_touches(TimeLoop *t)
{
    choose_dimensions(t);
    for (int s = 0; s < t->phases.count; s++) {
        Phase *phase = t->phases.items[s];
        touch_fields(t, phase);
        if (phase->unit && (goes_along(t, phase) || reads_beside_its_step(t, phase)))
            return false;
        for (int i = 0; i < phase->effects.accesses.count && phase->unit; i++) {
            const Access *access = &phase->effects.accesses.items[i];
            IrValue *ref = accessed_array(t, access);
            int dimension =
                ref && (is_steady(t, ref) || rotates(t, ref)) ? swept_dimension(t, phase, access) : NO_DIMENSION;
            if (dimension != NO_DIMENSION && !moves_with_the_steps(t, access))
                note_swept(t, ref, dimension);
        }
    }
    return !t->has_stencil || choose_direction(t);
}
