/* Derives where each stage starts in a chunk from the dependences between the stages. */
#include "ir/rewrite/skew.h"

#include "ir/analysis/dependence.h"

enum { DEEPEST_CHOICE = 3 };

/* The dependences of one stage on another. A distance is the later one's iteration minus the earlier one's. */
typedef struct {
    IrBuilder *b;
    const Stage *earlier, *later;
    IrValue *to_end;   /* the distance from the earlier one's first iteration to the end of all times */
    IrValue *longest;  /* NULL while there are none */
    IrValue *trailing; /* see Skews */
} Distances;

/* The index of a stage that runs once is 0, so any coefficient is true of it. */
static bool runs_once(const Stage *stage)
{
    return ir_is_integer_constant(ir_operand(stage->op, 0), 0) && ir_is_integer_constant(ir_operand(stage->op, 1), 1);
}

/* 0 if they have none. */
static int64_t common_coefficient(const Distances *distances, int64_t earlier, int64_t later)
{
    if (runs_once(distances->earlier))
        return runs_once(distances->later) ? 1 : later;
    return runs_once(distances->later) || earlier == later ? earlier : 0;
}

/* A wrapped distance that is most of the array reaches only the last few times. */
static void note_distance(Distances *distances, IrValue *distance, bool may_wrap)
{
    IrBuilder *b = distances->b;
    if (may_wrap) {
        IrValue *reached = ir_sub(b, distances->to_end, distance), *zero = ir_index(b, 0);
        IrValue *is_far = ir_binary(b, OP_LT, reached, distance);
        distances->trailing = running_maximum(b, distances->trailing, ir_select(b, is_far, reached, zero));
        distance = ir_select(b, is_far, zero, distance);
    }
    distances->longest = running_maximum(b, distances->longest, distance);
}

static bool note_position(Distances *distances, LinearForm position, const Track *later, int depth);

/* A shifted position is a choice between two, either of which may be the one. */
static bool note_choices(Distances *distances, LinearForm position, LinearTerm term, const Track *later, int depth)
{
    const IrOp *choice = ir_defined_by(term.value, OP_SELECT);
    if (!choice || depth == DEEPEST_CHOICE || !linear_add(&position, &(LinearForm){.count = 1, .terms = {term}}, -1))
        return false;
    for (int i = 1; i <= 2; i++) {
        LinearForm chosen = position, alternative = linear_form(ir_operand(choice, i));
        if (!linear_add(&chosen, &alternative, term.coefficient) || !note_position(distances, chosen, later, depth + 1))
            return false;
    }
    return true;
}

static bool note_position(Distances *distances, LinearForm position, const Track *later, int depth)
{
    const Stage *stage = distances->earlier;
    LinearForm offset = {.constant = position.constant};
    for (int i = 0; i < position.count; i++) {
        LinearTerm term = position.terms[i];
        if (!ir_is_defined_inside(term.value, stage->op))
            offset.terms[offset.count++] = term;
        else if (term.value != stage->index)
            return note_choices(distances, position, term, later, depth);
    }
    int64_t coefficient =
        common_coefficient(distances, linear_coefficient(&position, stage->index), later->coefficient);
    if (!coefficient || !linear_add(&offset, &later->offset, -1))
        return false;
    IrBuilder *b = distances->b;
    note_distance(distances, ir_binary(b, OP_DIV, linear_build(b, &offset), ir_index(b, coefficient)), depth > 0);
    return true;
}

static bool note_element(Distances *distances, const IrValue *ref, const IrUse *positions, const Access *later)
{
    for (int d = ref == later->ref ? ref->type.rank - 1 : -1; d >= 0; d--) {
        Track track;
        if (track_of(distances->later, later, d, &track) &&
            note_position(distances, linear_form(positions[d].value), &track, 0))
            return true;
    }
    return false;
}

/* A load may choose between an element and its copy in a saved slice. */
static bool note_address(Distances *distances, IrValue *address, int64_t size, const Access *later, int depth)
{
    if (!may_alias((Location){.base = address, .size = size}, later->location))
        return true;
    if (ir_defined_by(address, OP_SELECT) && depth < DEEPEST_CHOICE)
        return note_address(distances, ir_operand(address->op, 1), size, later, depth + 1) &&
               note_address(distances, ir_operand(address->op, 2), size, later, depth + 1);
    const IrOp *element = ir_defined_by(address, OP_ELEMENT);
    return element && size <= ir_operand(element, 0)->type.element_size &&
           note_element(distances, ir_operand(element, 0), element->operands.items + 1, later);
}

static bool note_dependence(const Access *earlier, const Access *later, void *distances)
{
    if (earlier->ref)
        return note_element(distances, earlier->ref, earlier->positions, later);
    return earlier->op->opcode == OP_LOAD &&
           note_address(distances, ir_operand(earlier->op, 0), ir_type_size(ir_result(earlier->op)->type), later, 0);
}

bool find_skews(IrBuilder *b, Arena *arena, const SlideStage *stages, int count, IrValue *least, IrValue *end,
                Skews *skews)
{
    Stage *surveyed = ARENA_ARRAY(arena, Stage, count);
    *skews = (Skews){.of_stage = ARENA_ARRAY(arena, IrValue *, count)};
    for (int i = 0; i < count; i++) {
        surveyed[i] = stage_of(arena, stages[i].loop);
        skews->of_stage[i] = least;
        for (int j = 0; j < i; j++) {
            IrValue *to_end = ir_sub(b, ir_sub(b, end, stages[i].lag), ir_do_first(stages[j].loop));
            Distances distances = {b, &surveyed[j], &surveyed[i], to_end, NULL, skews->trailing};
            if (!each_dependence(&surveyed[j], &surveyed[i], note_dependence, &distances))
                return false;
            skews->trailing = distances.trailing;
            if (!distances.longest)
                continue;
            IrValue *delay = ir_add(b, distances.longest, ir_sub(b, stages[i].lag, stages[j].lag));
            skews->of_stage[i] = running_maximum(b, skews->of_stage[i], ir_add(b, skews->of_stage[j], delay));
        }
    }
    return true;
}
