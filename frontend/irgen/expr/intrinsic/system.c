/* Procedures that the runtime carries out whole: the command line, clocks, random numbers, kinds, and most of GNU's. It
 * takes each argument as a SituVariable, followed for a vector by a SituExtent (abi/runtime/variable.h). */
#include "abi/runtime/intrinsics.h"
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/context.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"
#include "frontend/irgen/expr/runs.h"

enum { SCALAR_WORDS = 2, VECTOR_WORDS = 4, MAX_WORDS = MAX_INTRINSIC_ARGUMENTS * VECTOR_WORDS };

typedef struct {
    IrValue *values[MAX_WORDS];
    int count;
} Words;

static void spread_run(Run run, IrValue **words)
{
    words[0] = run.first;
    words[1] = run.element_size;
    words[2] = run.count;
    words[3] = run.stride;
}

static void evaluate_words(const Call *call, const Expr *expr, IrValue **words)
{
    Generator *g = call->g;
    if (expr->rank > 0 && call->expr->intrinsic.row->class != INTRINSIC_ELEMENTAL_SUBROUTINE) {
        spread_run(vector_run(g, gen_array(g, expr, "the argument")), words);
        words[1] = ir_index(g->b, expr->type.kind);
        return;
    }
    Value value = gen_value(g, expr);
    if (expr->type.category == TYPE_PROCEDURE) {
        words[0] = value.scalar;
        return;
    }
    words[0] = value_address(g, value, expr->type);
    words[1] =
        expr->type.category == TYPE_REAL ? ir_index(g->b, expr->type.kind) : element_size(g, expr->type, value.length);
}

static void add_word(Words *words, IrValue *value)
{
    words->values[words->count++] = value;
}

static Words gen_words(const Call *call)
{
    Words words = {0};
    for (int i = 0; i < MAX_INTRINSIC_ARGUMENTS && call->expr->intrinsic.row->arguments[i].keyword; i++) {
        unsigned rules = call->expr->intrinsic.row->arguments[i].rules;
        int count = rules & ARG_VECTOR ? VECTOR_WORDS : SCALAR_WORDS;
        IrValue **values = &words.values[words.count];
        add_word(&words, ir_null(call->g->module, ir_type(IR_PTR)));
        for (int word = 1; word < count; word++)
            add_word(&words, ir_index(call->b, 0));
        if (rules & ARG_OPTIONAL)
            optional_argument(call, i, evaluate_words, values, count);
        else
            evaluate_words(call, argument(call, i), values);
    }
    return words;
}

/* The runtime's function may take further variables, for another form of the intrinsic. They are absent. */
static IrValue *call_with_words(const Call *call, Words *words)
{
    for (int i = words->count / SCALAR_WORDS; call->recipe->runtime->parameters[i].type == RUNTIME_VARIABLE; i++) {
        add_word(words, null_address(call->g));
        add_word(words, ir_index(call->b, 0));
    }
    return call_named(call, words->values, words->count);
}

IrValue *forward_function(const Call *call)
{
    Words words = gen_words(call);
    IrValue *result = call_with_words(call, &words);
    return call->expr->type.category == TYPE_LOGICAL ? from_stored(call->g, result, call->expr->type) : result;
}

/* The result is what the subroutine form stores in its last argument, without trailing blanks. */
Value forward_text_function(const Call *call)
{
    enum { LONGEST_TEXT = 256 };
    Words words = gen_words(call);
    Value text = temporary_string(call->g, ir_index(call->b, LONGEST_TEXT), "the result of an intrinsic");
    add_word(&words, text.address);
    add_word(&words, text.length);
    call_with_words(call, &words);
    text.length = ir_call_runtime(call->b, RUNTIME(situ_len_trim), IR_VALUES(text.address, text.length));
    return text;
}

void forward_subroutine(const Call *call)
{
    Words words = gen_words(call);
    call_with_words(call, &words);
    if (call->recipe->runtime->effects == RUNTIME_ENDS)
        ir_build(call->b, OP_UNREACHABLE, NULL, 0);
}

void gen_system_clock(const Call *call)
{
    Words words = gen_words(call);
    const Expr *rate = argument(call, 1);
    add_word(&words, ir_integer(call->g->module, ir_type(IR_I32), rate && rate->type.category == TYPE_REAL));
    call_named(call, words.values, words.count);
}

static void harvest_run(Generator *g, Run run, const void *call)
{
    IrValue *kind = ir_index(g->b, argument(call, 0)->type.kind);
    call_named(call, IR_VALUES(run.first, kind, run.count, run.stride));
}

void gen_random_number(const Call *call)
{
    const Expr *harvest = argument(call, 0);
    if (harvest->rank > 0) {
        gen_each_run(call->g, gen_array(call->g, harvest, "the harvest"), harvest_run, call);
        return;
    }
    IrValue *size = ir_index(call->b, type_size(harvest->type));
    harvest_run(call->g, dense_run(value_argument(call, 0).address, size, ir_index(call->b, 1)), call);
}
