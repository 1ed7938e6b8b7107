/* Fuzzes Fortran source through parsing, semantic analysis and IR generation. Module files are written to the working
 * directory but never sought, so that no input depends on an earlier one. */
#include "tests/fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Trial trial;
    trial_begin(&trial);
    bool checks = size % 2;
    FrontendOptions options = {.check_bounds = checks, .check_all = checks, .debug_info = checks, .code_options = ""};
    trial_compile(&trial, &options, trial_add_file(&trial, "input.f90", bytes, size));
    trial_end(&trial);
    return 0;
}
