/* Procedures that the runtime carries out whole: the command line, clocks, random numbers and kinds. It takes each
 * argument as a SituVariable, followed for a vector by a SituExtent (abi/runtime/variable.h). */
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"
#include "frontend/irgen/expr/runs.h"

enum { SCALAR_WORDS = 2, VECTOR_WORDS = 4, MAX_WORDS = MAX_INTRINSIC_ARGUMENTS * VECTOR_WORDS };

typedef struct {
    IrValue *values[MAX_WORDS];
    char access[MAX_WORDS + 1]; /* as RuntimeFunction has it */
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
    if (expr->rank > 0) {
        spread_run(vector_run(g, gen_array(g, expr, "the argument")), words);
        return;
    }
    Value value = gen_value(g, expr);
    words[0] = value_address(g, value, expr->type);
    words[1] =
        expr->type.category == TYPE_REAL ? ir_index(g->b, expr->type.kind) : element_size(g, expr->type, value.length);
}

static void add_word(Words *words, IrValue *value, char access)
{
    words->access[words->count] = access;
    words->values[words->count++] = value;
}

static Words gen_words(const Call *call)
{
    Words words = {0};
    for (int i = 0; i < MAX_INTRINSIC_ARGUMENTS && call->expr->intrinsic.row->arguments[i].keyword; i++) {
        unsigned rules = call->expr->intrinsic.row->arguments[i].rules;
        int count = rules & ARG_VECTOR ? VECTOR_WORDS : SCALAR_WORDS;
        IrValue **values = &words.values[words.count];
        add_word(&words, ir_null(call->g->module, ir_type(IR_PTR)), rules & ARG_DEFINED ? 'w' : 'r');
        for (int word = 1; word < count; word++)
            add_word(&words, ir_index(call->b, 0), 'v');
        if (rules & ARG_OPTIONAL)
            optional_argument(call, i, evaluate_words, values, count);
        else
            evaluate_words(call, argument(call, i), values);
    }
    return words;
}

static IrValue *forward_function(const Call *call)
{
    Words words = gen_words(call);
    return call_named(call, IR_I32, words.access, words.values, words.count);
}

static void forward_subroutine(const Call *call)
{
    Words words = gen_words(call);
    call_named(call, IR_VOID, words.access, words.values, words.count);
    if (call->recipe->flags & IR_FLAG(NORETURN))
        ir_build(call->b, OP_UNREACHABLE, NULL, 0);
}

static void gen_system_clock(const Call *call)
{
    Words words = gen_words(call);
    const Expr *rate = argument(call, 1);
    add_word(&words, ir_integer(call->g->module, ir_type(IR_I32), rate && rate->type.category == TYPE_REAL), 'v');
    call_named(call, IR_VOID, words.access, words.values, words.count);
}

static void harvest_run(Generator *g, Run run, const void *call)
{
    IrValue *kind = ir_index(g->b, argument(call, 0)->type.kind);
    call_named(call, IR_VOID, "wvvv", IR_VALUES(run.first, kind, run.count, run.stride));
}

static void gen_random_number(const Call *call)
{
    const Expr *harvest = argument(call, 0);
    if (harvest->rank > 0) {
        gen_each_run(call->g, gen_array(call->g, harvest, "the harvest"), harvest_run, call);
        return;
    }
    IrValue *size = ir_index(call->b, type_size(harvest->type));
    harvest_run(call->g, dense_run(value_argument(call, 0).address, size, ir_index(call->b, 1)), call);
}

#define SUBROUTINE(generate, runtime_name)                                                                             \
    {                                                                                                                  \
        .subroutine = (generate), .name = (runtime_name), .flags = IR_FLAG(IO)                                         \
    }
#define ENDS_PROGRAM(runtime_name)                                                                                     \
    {                                                                                                                  \
        .subroutine = forward_subroutine, .name = (runtime_name), .flags = IR_FLAG(IO) | IR_FLAG(NORETURN)             \
    }

const RecipeTable system_recipes = {
    [INTRINSIC_SELECTED_CHAR_KIND] = {forward_function, .name = "situ_selected_char_kind"},
    [INTRINSIC_SELECTED_INT_KIND] = {forward_function, .name = "situ_selected_int_kind"},
    [INTRINSIC_SELECTED_REAL_KIND] = {forward_function, .name = "situ_selected_real_kind"},
    [INTRINSIC_COMMAND_ARGUMENT_COUNT] = {forward_function, .name = "situ_command_argument_count",
                                          .flags = IR_FLAG(IO)},

    [INTRINSIC_ABORT] = ENDS_PROGRAM("situ_abort"),
    [INTRINSIC_EXIT] = ENDS_PROGRAM("situ_exit"),
    [INTRINSIC_CPU_TIME] = SUBROUTINE(forward_subroutine, "situ_cpu_time"),
    [INTRINSIC_DATE_AND_TIME] = SUBROUTINE(forward_subroutine, "situ_date_and_time"),
    [INTRINSIC_EXECUTE_COMMAND_LINE] = SUBROUTINE(forward_subroutine, "situ_execute_command_line"),
    [INTRINSIC_FLUSH] = SUBROUTINE(forward_subroutine, "situ_flush"),
    [INTRINSIC_GET_COMMAND] = SUBROUTINE(forward_subroutine, "situ_get_command"),
    [INTRINSIC_GET_COMMAND_ARGUMENT] = SUBROUTINE(forward_subroutine, "situ_get_command_argument"),
    [INTRINSIC_GET_ENVIRONMENT_VARIABLE] = SUBROUTINE(forward_subroutine, "situ_get_environment_variable"),
    [INTRINSIC_RANDOM_INIT] = SUBROUTINE(forward_subroutine, "situ_random_init"),
    [INTRINSIC_RANDOM_NUMBER] = SUBROUTINE(gen_random_number, "situ_random_number"),
    [INTRINSIC_RANDOM_SEED] = SUBROUTINE(forward_subroutine, "situ_random_seed"),
    [INTRINSIC_SLEEP] = SUBROUTINE(forward_subroutine, "situ_sleep"),
    [INTRINSIC_SYSTEM_CLOCK] = SUBROUTINE(gen_system_clock, "situ_system_clock"),
};
