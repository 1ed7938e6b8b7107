/* Alias analysis: each of Fortran's rules, and the cases that must stay "maybe". */
#include "ir/analysis/alias.h"
#include "ir/text.h"
#include "tests/unit/suite.h"

#include <string.h>

static const char TEXT[] = "global @common size=160\n"
                           "func @f(%dummy: ref<1 x 16>, %other: ref<1 x 16>, %target: ref<1 x 16> target, "
                           "%target2: ref<1 x 16> target, %record: ptr, %c: i1) {\n"
                           "  %pointee = descriptor_load %record : ref<1 x 16>\n"
                           "  %at_u = offset %record, 48 : ptr\n"
                           "  %at_v = offset %record, 96 : ptr\n"
                           "  %u = descriptor_load allocatable %at_u : ref<1 x 16>\n"
                           "  %u_again = descriptor_load allocatable %at_u : ref<1 x 16>\n"
                           "  %v = descriptor_load allocatable %at_v : ref<1 x 16>\n"
                           "  %refitted = fit %u, 16, 1, 9 : ref<1 x 16, contiguous>\n"
                           "  %x = component %dummy, 0, 8 : ref<1 x 8>\n"
                           "  %y = component %dummy, 8, 8 : ref<1 x 8>\n"
                           "  %low = array_ref @common, 8, 1, 10, 8 : ref<1 x 8, contiguous>\n"
                           "  %at_middle = offset @common, 40 : ptr\n"
                           "  %middle = array_ref %at_middle, 8, 1, 10, 8 : ref<1 x 8, contiguous>\n"
                           "  %at_high = offset @common, 80 : ptr\n"
                           "  %high = array_ref %at_high, 8, 1, 10, 8 : ref<1 x 8, contiguous>\n"
                           "  %either = select %c, %dummy, %v : ref<1 x 16>\n"
                           "  return\n"
                           "}\n";

static const struct {
    const char *first, *second;
    bool may_alias;
} CASES[] = {
    {"dummy", "other", false},   {"dummy", "target", false}, {"target", "target2", true}, {"pointee", "target", true},
    {"pointee", "dummy", false}, {"pointee", "u", false},    {"u", "v", false},           {"u", "u_again", true},
    {"refitted", "u", true},     {"refitted", "v", false},   {"x", "y", false},           {"x", "dummy", true},
    {"low", "high", false},      {"low", "middle", true},    {"either", "v", true},       {"either", "other", false},
};

static IrValue *value_named(const IrRegion *body, const char *name)
{
    for (int i = 0; i < body->arguments.count; i++)
        if (!strcmp(body->arguments.items[i]->name, name))
            return body->arguments.items[i];
    IR_EACH_OP (op, body)
        if (op->results.count && !strcmp(ir_result(op)->name, name))
            return ir_result(op);
    ck_abort_msg("no value is named %s", name);
}

START_TEST(answers_by_the_rules)
{
    Arena arena = {0};
    SourceManager sources = {.arena = &arena};
    Diagnostics diags = {.sources = &sources, .stream = stderr};
    const IrModule *module = ir_parse_module(&arena, &diags, source_add(&sources, "alias.sir", TEXT, strlen(TEXT)));
    ck_assert_ptr_nonnull(module);
    Location first = whole_location(value_named(module->functions.items[0]->body, CASES[_i].first));
    Location second = whole_location(value_named(module->functions.items[0]->body, CASES[_i].second));
    ck_assert_msg(may_alias(first, second) == CASES[_i].may_alias, "%s, %s", CASES[_i].first, CASES[_i].second);
    ck_assert(may_alias(second, first) == CASES[_i].may_alias);
    arena_release(&arena);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("alias");
    TCase *cases = tcase_create("alias");
    tcase_add_loop_test(cases, answers_by_the_rules, 0, COUNT_OF(CASES));
    suite_add_tcase(suite, cases);
    return suite;
}
