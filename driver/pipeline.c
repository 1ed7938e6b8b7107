/* Chooses which passes run, and runs them in order. */
#include "driver/pipeline.h"

#include "ir/text.h"
#include "ir/verify.h"

#include <string.h>

typedef struct {
    const char *name;
    void (*run)(IrModule *module, const IrPassOptions *options);
    PassCondition condition;
} Pass;

static const Pass PIPELINE[] = {
#define PASS(name, function, condition) {name, function, condition},
#include "ir/passes/passes.def"
#undef PASS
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
    return find_pass(name)->condition == RUN_ALWAYS;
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
        return options->goal > GOAL_IR && pass->condition == RUN_ALWAYS && !is_listed(&options->pass_list, pass->name);
    if (is_listed(&options->disabled_passes, pass->name))
        return false;
    bool optimising = options->passes.optimization_level > 0;
    if (pass->condition == RUN_MINIMAL)
        return optimising && options->passes.temporaries == TEMPORARIES_MINIMAL;
    return pass->condition != RUN_OPTIMIZED || optimising;
}

static bool run_pass(const Pass *pass, IrModule *module, const Options *options, Diagnostics *diags)
{
    pass->run(module, &options->passes);
    if (options->print_after_all || is_listed(&options->print_after, pass->name)) {
        printf("// after %s\n", pass->name);
        ir_print_module(stdout, module);
        fflush(stdout);
    }
    if (!(options->verify_each || options->has_pass_list) || ir_verify(module, diags))
        return true;
    diag_note(diags, (SourceRange){0}, "the IR became invalid in the pass '%s'", pass->name);
    return false;
}

bool run_passes(IrModule *module, const Options *options, Diagnostics *diags)
{
    for (int i = 0; i < options->pass_list.count; i++)
        if (!run_pass(find_pass(options->pass_list.items[i]), module, options, diags))
            return false;
    for (int i = 0; i < COUNT_OF(PIPELINE); i++)
        if (is_wanted(&PIPELINE[i], options) && !run_pass(&PIPELINE[i], module, options, diags))
            return false;
    return ir_verify(module, diags);
}
