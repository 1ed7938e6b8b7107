/* Arenas, containers and source positions. */
#include "support/map.h"
#include "support/source.h"
#include "tests/unit/suite.h"

#include <string.h>

START_TEST(arena_memory_is_zeroed_and_aligned)
{
    Arena arena = {0};
    for (size_t size = 1; size < 1 << 22; size *= 3) {
        const char *bytes = arena_alloc(&arena, size);
        ck_assert_uint_eq((uintptr_t)bytes % 16, 0);
        ck_assert(!bytes[0] && !bytes[size - 1]);
    }
    arena_release(&arena);
}
END_TEST

START_TEST(maps_keep_every_key_as_they_grow)
{
    enum { COUNT = 5000 };
    Arena arena = {0};
    StringMap by_name = {0};
    PointerMap by_address = {0};
    int *values = ARENA_ARRAY(&arena, int, COUNT);
    for (int i = 0; i < COUNT; i++) {
        string_map_put(&arena, &by_name, arena_format(&arena, "key%d", i), &values[i]);
        pointer_map_put(&arena, &by_address, &values[i], &values[COUNT - 1 - i]);
    }
    for (int i = 0; i < COUNT; i++) {
        ck_assert_ptr_eq(string_map_get(&by_name, arena_format(&arena, "key%d", i)), &values[i]);
        ck_assert_ptr_eq(pointer_map_get(&by_address, &values[i]), &values[COUNT - 1 - i]);
    }
    ck_assert_ptr_null(string_map_get(&by_name, "key"));
    arena_release(&arena);
}
END_TEST

START_TEST(positions_follow_files_and_line_markers)
{
    Arena arena = {0};
    SourceManager sources = {.arena = &arena};
    const char *marked = "\xEF\xBB\xBFone\r\ntwo\nthree";
    source_add(&sources, "first.f90", "x\n", 2);
    SourceFile *file = source_add(&sources, "second.F90", marked, strlen(marked));
    VECTOR_PUSH(&arena, &file->markers, (LineMarker){file->base + 5, "included.h", 40});

    SourcePosition position = source_position(&sources, file->base + 1);
    ck_assert_str_eq(position.path, "second.F90");
    ck_assert(position.line == 1 && position.column == 2 && position.line_length == 3);
    position = source_position(&sources, file->base + 9);
    ck_assert_str_eq(position.path, "included.h");
    ck_assert(position.line == 41 && position.column == 1);
    ck_assert_ptr_null(source_position(&sources, 0).path);
    arena_release(&arena);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("support");
    TCase *cases = tcase_create("support");
    tcase_add_test(cases, arena_memory_is_zeroed_and_aligned);
    tcase_add_test(cases, maps_keep_every_key_as_they_grow);
    tcase_add_test(cases, positions_follow_files_and_line_markers);
    suite_add_tcase(suite, cases);
    return suite;
}
