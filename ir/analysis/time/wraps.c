/* Sees through the arithmetic that takes a position round a periodic edge: CSHIFT's, MODULO, or a choice of index. */
#include "ir/analysis/positions.h"
#include "ir/analysis/time/survey.h"
#include "ir/evaluate.h"

#include <stdlib.h>

enum { DEEPEST_WRAP = 6 };

typedef struct {
    const TimeLoop *t;
    const Phase *phase;
    Periods *periods; /* NULL to look only through conversions */
} Unwrapper;

static LinearForm unwrap(const Unwrapper *u, IrValue *value, int depth);

static LinearForm without_conversions(IrValue *value)
{
    return unwrap(&(Unwrapper){0}, value, DEEPEST_WRAP);
}

static bool varies(const Unwrapper *u, const LinearForm *form)
{
    return is_form_made_in(u->t, u->phase, form);
}

static bool note_period(const Unwrapper *u, LinearForm period)
{
    if (varies(u, &period))
        return false;
    VECTOR_PUSH(u->t->arena, u->periods, period);
    return true;
}

/* Given that the form is not negative, is it zero? So it is if it reaches zero at an end of the loop, and no more. */
static bool can_only_be_zero(const Unwrapper *u, LinearForm form)
{
    const IrOp *loop = loop_of(u->phase);
    int64_t slope = linear_coefficient(&form, ir_loop_index(loop, 0));
    LinearForm way_to_end = without_conversions(ir_operand(loop, slope > 0));
    LinearForm index = linear_form(ir_loop_index(loop, 0));
    way_to_end.constant -= slope > 0;
    return linear_add(&way_to_end, &index, -1) && linear_add(&form, &way_to_end, slope) && !form.count &&
           form.constant <= 0;
}

/* Finds a form that is zero whenever the condition has this truth. */
static bool zero_when(const Unwrapper *u, IrValue *condition, bool truth, LinearForm *zero)
{
    const IrOp *test = condition->kind == VALUE_RESULT ? condition->op : NULL;
    if (!test || !ir_has_trait(test, IR_COMPARES) || test->flags || !ir_is_integer(ir_operand(test, 0)->type))
        return false;
    IrOpcode comparison = truth ? test->opcode : negated_comparison(test->opcode);
    bool is_less = comparison == OP_LT || comparison == OP_LE;
    LinearForm subtrahend = without_conversions(ir_operand(test, !is_less));
    *zero = without_conversions(ir_operand(test, is_less));
    subtrahend.constant += comparison == OP_LT || comparison == OP_GT;
    return linear_add(zero, &subtrahend, -1) && comparison != OP_NE &&
           (comparison == OP_EQ || can_only_be_zero(u, *zero));
}

/* The two sides must be a period apart: always, or at the one index for which the fixed side is chosen. */
static bool unwrap_choice(const Unwrapper *u, const IrOp *choice, int depth, LinearForm *form)
{
    LinearForm sides[2] = {unwrap(u, ir_operand(choice, 1), depth), unwrap(u, ir_operand(choice, 2), depth)};
    int fixed = varies(u, &sides[0]);
    LinearForm period = *form = sides[!fixed], zero;
    if (!varies(u, form) || !linear_add(&period, &sides[fixed], -1))
        return false;
    if (varies(u, &period) && zero_when(u, ir_operand(choice, 0), !fixed, &zero)) {
        const IrValue *index = ir_loop_index(loop_of(u->phase), 0);
        bool have_one_sign = (linear_coefficient(&period, index) > 0) == (linear_coefficient(&zero, index) > 0);
        if (!linear_add(&period, &zero, have_one_sign ? -1 : 1))
            return false;
    }
    return note_period(u, period);
}

static bool unwrap_term(const Unwrapper *u, const IrOp *op, int depth, LinearForm *form)
{
    bool is_remainder = (op->opcode == OP_MODULO || op->opcode == OP_REM) && !op->flags;
    if ((op->opcode == OP_CONVERT && keeps_its_value(op) && !ir_is_wide(ir_operand(op, 0)->type)) ||
        (u->periods && is_remainder && note_period(u, without_conversions(ir_operand(op, 1))))) {
        *form = unwrap(u, ir_operand(op, 0), depth);
        return true;
    }
    return u->periods && op->opcode == OP_SELECT && is_made_in(u->t, u->phase, ir_result(op)) &&
           unwrap_choice(u, op, depth, form);
}

static LinearForm unwrap(const Unwrapper *u, IrValue *value, int depth)
{
    LinearForm form = linear_form(value), sum = {.constant = form.constant};
    for (int i = 0; i < form.count; i++) {
        IrValue *term = form.terms[i].value;
        LinearForm part;
        if (!depth || term->kind != VALUE_RESULT || !unwrap_term(u, term->op, depth - 1, &part))
            part = (LinearForm){.count = 1, .terms = {{term, 1}}};
        if (!linear_add(&sum, &part, form.terms[i].coefficient))
            return form;
    }
    return sum;
}

static bool looks_smaller(const LinearForm *form, const LinearForm *other)
{
    return form->count != other->count ? form->count < other->count : llabs(form->constant) < llabs(other->constant);
}

LinearForm unwrapped_position(const TimeLoop *t, const Phase *phase, IrValue *position, Periods *periods)
{
    LinearForm plain = linear_form(position);
    bool may_wrap = false;
    for (int i = 0; t->has_seam && loop_of(phase) && i < plain.count; i++)
        may_wrap |= plain.terms[i].value->kind == VALUE_RESULT && is_made_in(t, phase, plain.terms[i].value);
    if (!may_wrap)
        return plain;
    LinearForm form = unwrap(&(Unwrapper){t, phase, periods}, position, DEEPEST_WRAP);
    for (int i = 0; i < periods->count; i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            LinearForm moved = form;
            if (linear_add(&moved, &periods->items[i], sign) && looks_smaller(&moved, &form))
                form = moved;
        }
    }
    return form;
}
