/* Fuzzes textual IR through the parser and the verifier. What passes both must pass them again once it is printed. */
#include "ir/text.h"
#include "ir/verify.h"
#include "tests/fuzz/harness.h"

#include <stdlib.h>

/* NULL after an error. */
static const IrModule *read_module(Trial *trial, const SourceFile *file)
{
    const IrModule *module = ir_parse_module(&trial->arena, &trial->diags, file);
    return module && ir_verify(module, &trial->diags) ? module : NULL;
}

static const SourceFile *printed(Trial *trial, const IrModule *module)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    ir_print_module(stream, module);
    fclose(stream);
    const SourceFile *file = trial_add_file(trial, "printed.sir", text, size);
    free(text);
    return file;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Trial trial;
    trial_begin(&trial);
    const IrModule *module = read_module(&trial, trial_add_file(&trial, "input.sir", bytes, size));
    if (module)
        trial_require(&trial, read_module(&trial, printed(&trial, module)), "printed IR cannot be read back");
    trial_end(&trial);
    return 0;
}
