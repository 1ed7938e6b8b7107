/* Chooses which passes run, and runs them in order. */
#include "driver/pipeline.h"

#include "ir/passes/parallel/launch.h"
#include "ir/rewrite/loop_pass.h"
#include "ir/text.h"
#include "ir/verify.h"

#include <string.h>

typedef struct {
    const char *name;
    int level;
    unsigned conditions;
    PassRequirement requirement;
    ModulePass *on_module;
    FunctionPass *on_function;
    LoopPass *on_loop;
} Pass;

static const Pass PIPELINE[] = {
#define MODULE_PASS(name, function, ...) {name, __VA_ARGS__, .on_module = function},
#define FUNCTION_PASS(name, function, ...) {name, __VA_ARGS__, .on_function = function},
#define LOOP_PASS(name, function, ...) {name, __VA_ARGS__, .on_loop = function},
#include "ir/passes/passes.def"
};

static const Pass *find_pass(const char *name)
{
    for (int i = 0; i < COUNT_OF(PIPELINE); i++)
        if (!strcmp(PIPELINE[i].name, name))
            return &PIPELINE[i];
    return NULL;
}

bool is_pass(const char *name)
{
    return find_pass(name) != NULL;
}

bool pass_is_required(const char *name)
{
    return find_pass(name)->conditions & RUN_ALWAYS;
}

const char *list_passes(Arena *arena)
{
    const char *list = PIPELINE[0].name;
    for (int i = 1; i < COUNT_OF(PIPELINE); i++)
        if (find_pass(PIPELINE[i].name) == &PIPELINE[i])
            list = arena_format(arena, "%s, %s", list, PIPELINE[i].name);
    return list;
}

static bool is_listed(const StringList *names, const char *name)
{
    for (int i = 0; i < names->count; i++)
        if (!strcmp(names->items[i], name))
            return true;
    return false;
}

/* After a list of passes, lowering still needs the required ones that the list leaves out. */
static bool is_wanted(const Pass *pass, const Options *options)
{
    if (options->has_pass_list)
        return options->goal > GOAL_IR && pass->conditions & RUN_ALWAYS && !is_listed(&options->pass_list, pass->name);
    return !is_listed(&options->disabled_passes, pass->name) && options->passes.optimization_level >= pass->level &&
           (!(pass->conditions & IF_MINIMAL) || options->passes.temporaries == TEMPORARIES_MINIMAL);
}

/* Under -fopenmp, the passes for threads serve WORKSHARE. */
static bool is_allowed(const Pass *pass, const Options *all_options)
{
    const IrPassOptions *options = &all_options->passes;
    bool has_threads = options->parallel || all_options->frontend.openmp;
    return !(pass->conditions &
             ((has_threads ? 0 : IF_PARALLEL) | (options->traps ? IF_NO_TRAPS : 0) |
              (options->strict_floating_point ? IF_RELAXED : 0) | (all_options->lower.fast_math ? IF_ORDERED : 0)));
}

/* Neighbouring rows of one name are the steps of one pass. */
static bool has_next_step(const Pass *pass)
{
    return pass + 1 < PIPELINE + COUNT_OF(PIPELINE) && !strcmp(pass[1].name, pass->name);
}

static bool run_pass(const Pass *pass, IrModule *module, const Options *options, Diagnostics *diags)
{
    bool verifies = options->verify_each || options->has_pass_list;
    if (verifies && !ir_verify_absent(module, pass->requirement, pass->name, diags))
        return false;
    for (const Pass *step = pass; step == pass || has_next_step(step - 1); step++) {
        if (is_allowed(step, options) && step->on_module)
            step->on_module(module, &options->passes);
        else if (is_allowed(step, options))
            run_on_functions(module, &options->passes, step->on_function, step->on_loop);
    }
    if (options->print_after_all || is_listed(&options->print_after, pass->name)) {
        printf("// after %s\n", pass->name);
        ir_print_module(stdout, module);
        fflush(stdout);
    }
    if (!verifies || ir_verify(module, diags))
        return true;
    diag_note(diags, (SourceRange){0}, "the IR became invalid in the pass '%s'", pass->name);
    return false;
}

bool run_passes(IrModule *module, const Options *options, Diagnostics *diags)
{
    module->target = lower_target(options->lower.cpu);
    for (int i = 0; i < options->pass_list.count; i++)
        if (!run_pass(find_pass(options->pass_list.items[i]), module, options, diags))
            return false;
    /* Text that was printed late in the pipeline has had the passes that it is now too late for. */
    unsigned too_late = ir_traits_in(module) & NEEDS_UNPLACED;
    for (const Pass *pass = PIPELINE; pass < PIPELINE + COUNT_OF(PIPELINE); pass++) {
        bool is_first_step = pass == PIPELINE || !has_next_step(pass - 1);
        if (is_first_step && is_wanted(pass, options) && !(pass->requirement & too_late) &&
            !run_pass(pass, module, options, diags))
            return false;
    }
    if (options->goal > GOAL_IR)
        launch_regions(module);
    return ir_verify(module, diags);
}
