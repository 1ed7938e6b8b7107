/* What `use omp_lib` and `include 'omp_lib.h'` declare. The procedures are libgomp's, which every program is linked
 * with; those that end in _8 take 8-byte arguments. The lines suit both source forms. */
#include "frontend/syntax/omp_lib.h"

#include "frontend/openmp.h"

#define LINE(text) "      " text "\n"
#define CONSTANT(name, value) LINE("integer(4), parameter :: " #name " = " #value)
#define QUERY(type, name) LINE(type " function " #name "(); end")
#define BODY(what, name, dummies, declarations) LINE(what " " name "(" dummies ")") LINE(declarations) LINE("end")
#define GENERIC(what, name, dummies, type, rest)                                                                       \
    LINE("interface " #name)                                                                                           \
    BODY(what, #name, dummies, type "(4)" rest) BODY(what, #name "_8", dummies, type "(8)" rest) LINE("end interface")
#define SETTER(type, name, dummy) GENERIC("subroutine", name, #dummy, type, ", intent(in) :: " #dummy)
#define GETTER(name, dummy) GENERIC("integer(4) function", name, #dummy, "integer", ", intent(in) :: " #dummy)
#define LOCKS(lock, dummy, kind, tested)                                                                               \
    BODY("subroutine", "omp_init_" lock, dummy, "integer(" kind "), intent(out) :: " dummy)                            \
    BODY("subroutine", "omp_destroy_" lock, dummy, "integer(" kind "), intent(inout) :: " dummy)                       \
    BODY("subroutine", "omp_set_" lock, dummy, "integer(" kind "), intent(inout) :: " dummy)                           \
    BODY("subroutine", "omp_unset_" lock, dummy, "integer(" kind "), intent(inout) :: " dummy)                         \
    BODY(tested "(4) function", "omp_test_" lock, dummy, "integer(" kind "), intent(inout) :: " dummy)                 \
    BODY("subroutine", "omp_init_" lock "_with_hint", dummy ", hint", "integer(" kind ") " dummy "; integer(4) hint")

/* clang-format off */
#define KINDS                                                                                                          \
    CONSTANT(omp_lock_kind, 4) CONSTANT(omp_nest_lock_kind, 8) CONSTANT(omp_sched_kind, 4)                             \
    CONSTANT(omp_proc_bind_kind, 4) CONSTANT(omp_lock_hint_kind, 4)                                                    \
    CONSTANT(omp_sched_static, 1) CONSTANT(omp_sched_dynamic, 2) CONSTANT(omp_sched_guided, 3)                         \
    CONSTANT(omp_sched_auto, 4)                                                                                        \
    CONSTANT(omp_proc_bind_false, 0) CONSTANT(omp_proc_bind_true, 1) CONSTANT(omp_proc_bind_master, 2)                 \
    CONSTANT(omp_proc_bind_close, 3) CONSTANT(omp_proc_bind_spread, 4)                                                 \
    CONSTANT(omp_lock_hint_none, 0) CONSTANT(omp_lock_hint_uncontended, 1) CONSTANT(omp_lock_hint_contended, 2)        \
    CONSTANT(omp_lock_hint_nonspeculative, 4) CONSTANT(omp_lock_hint_speculative, 8)

#define PROCEDURES                                                                                                     \
    LINE("integer(4), parameter :: openmp_version = " OPENMP_VERSION)                                                  \
    LINE("interface")                                                                                                  \
    QUERY("real(8)", omp_get_wtime) QUERY("real(8)", omp_get_wtick)                                                    \
    QUERY("integer(4)", omp_get_thread_num) QUERY("integer(4)", omp_get_num_threads)                                   \
    QUERY("integer(4)", omp_get_max_threads) QUERY("integer(4)", omp_get_num_procs)                                    \
    QUERY("integer(4)", omp_get_thread_limit) QUERY("integer(4)", omp_get_max_active_levels)                           \
    QUERY("integer(4)", omp_get_level) QUERY("integer(4)", omp_get_active_level)                                       \
    QUERY("integer(4)", omp_get_proc_bind) QUERY("integer(4)", omp_get_num_places)                                     \
    QUERY("integer(4)", omp_get_place_num) QUERY("integer(4)", omp_get_partition_num_places)                           \
    QUERY("integer(4)", omp_get_default_device) QUERY("integer(4)", omp_get_num_devices)                               \
    QUERY("integer(4)", omp_get_num_teams) QUERY("integer(4)", omp_get_team_num)                                       \
    QUERY("integer(4)", omp_get_initial_device) QUERY("integer(4)", omp_get_max_task_priority)                         \
    QUERY("logical(4)", omp_in_parallel) QUERY("logical(4)", omp_in_final) QUERY("logical(4)", omp_get_dynamic)        \
    QUERY("logical(4)", omp_get_nested) QUERY("logical(4)", omp_get_cancellation)                                      \
    QUERY("logical(4)", omp_is_initial_device)                                                                         \
    LOCKS("lock", "svar", "4", "logical") LOCKS("nest_lock", "nvar", "8", "integer")                                   \
    LINE("end interface")                                                                                              \
    SETTER("integer", omp_set_num_threads, num_threads) SETTER("integer", omp_set_max_active_levels, max_levels)       \
    SETTER("integer", omp_set_default_device, device_num)                                                              \
    SETTER("logical", omp_set_dynamic, dynamic_threads) SETTER("logical", omp_set_nested, nested)                      \
    GETTER(omp_get_ancestor_thread_num, level) GETTER(omp_get_team_size, level)                                        \
    GETTER(omp_get_place_num_procs, place_num)                                                                         \
    GENERIC("subroutine", omp_set_schedule, "kind, chunk_size", "integer", " chunk_size; integer(4) kind")             \
    GENERIC("subroutine", omp_get_schedule, "kind, chunk_size", "integer", " chunk_size; integer(4) kind")             \
    GENERIC("subroutine", omp_get_place_proc_ids, "place_num, ids", "integer", " place_num, ids(*)")                   \
    GENERIC("subroutine", omp_get_partition_place_nums, "place_nums", "integer", " place_nums(*)")

const char OMP_LIB_HEADER[] = KINDS PROCEDURES;
const char OMP_LIB_KINDS[] = "module omp_lib_kinds\n" KINDS "end module\n";
const char OMP_LIB[] = "module omp_lib\nuse, intrinsic :: omp_lib_kinds\n" PROCEDURES "end module\n";
/* clang-format on */
