/* The reader: statements come out whole and clean, and each byte knows where it came from. */
#include "frontend/syntax/reader.h"
#include "tests/unit/suite.h"

#include <string.h>

typedef struct {
    Arena arena;
    SourceManager sources;
    Diagnostics diags;
    FrontendOptions options;
    Reader reader;
} Fixture;

static void open_text(Fixture *fixture, const char *text)
{
    *fixture = (Fixture){
        .sources = {.arena = &fixture->arena},
        .diags = {.sources = &fixture->sources, .stream = stderr},
        .reader = {.arena = &fixture->arena, .diags = &fixture->diags, .options = &fixture->options},
    };
    reader_enter(&fixture->reader, source_add(&fixture->sources, "test.f90", text, strlen(text)));
}

static const struct {
    const char *source, *statements;
} CASES[] = {
    {"a = 1\nb = 2", "a = 1|b = 2|"},
    {"a = 1; b = 2 ;; c = 3;\n", "a = 1|b = 2|c = 3|"},
    {"\xEF\xBB\xBF\ta = 1 ! caf\xE9\r\n\r\n\fb = 2\r\n\x1a", "a = 1|b = 2|"},
    {"a = 1 +& ! why\n\n  ! between\n  2\n", "a = 1 + 2|"},
    {"ca&\r\n  &ll f\r\n", "call f|"},
    {"call&\nf\n", "call f|"},
    {"s = 'a;!&b''c\"' ! d'\n", "s = 'a;!&b''c\"'|"},
    {"s = 'a &\n! it's a comment\n  & ! b'\n", "s = 'a  ! b'|"},
    {"s = 'a & ! b'\n", "s = 'a & ! b'|"},
    {"1 format(3H!;', 1x2h\"!) ! c\n", "1 format(3H!;', 1x2h\"!)|"},
    {"1 FORMAT (4Ha&\n&!& , i2) ! c\nx2h = 1 ! c\n", "1 FORMAT (4Ha!& , i2)|x2h = 1|"},
    {"include = 'x'\n", "include = 'x'|"},
    {"!$omp parallel\n!dir$ ivdep\n", ""},
};

START_TEST(statements_are_joined_and_split)
{
    Fixture fixture;
    open_text(&fixture, CASES[_i].source);
    const char *all = "";
    for (const StatementText *statement; (statement = reader_next(&fixture.reader));)
        all = arena_format(&fixture.arena, "%s%s|", all, statement->text);
    ck_assert_str_eq(all, CASES[_i].statements);
    ck_assert_int_eq(fixture.diags.error_count, 0);
    arena_release(&fixture.arena);
}
END_TEST

START_TEST(positions_survive_continuation_and_line_markers)
{
    Fixture fixture;
    open_text(&fixture, "# 40 \"a \\\"b\\\".F90\"\nx = &\n! comment\n   & y\n");
    const StatementText *statement = reader_next(&fixture.reader);
    SourcePosition position = source_position(&fixture.sources, statement_offset(statement, statement->length - 1));
    ck_assert_str_eq(position.path, "a \"b\".F90");
    ck_assert_int_eq(position.line, 42);
    ck_assert_int_eq(position.column, 6);
    arena_release(&fixture.arena);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("reader");
    tcase_add_loop_test(tests, statements_are_joined_and_split, 0, COUNT_OF(CASES));
    tcase_add_test(tests, positions_survive_continuation_and_line_markers);
    Suite *suite = suite_create("reader");
    suite_add_tcase(suite, tests);
    return suite;
}
