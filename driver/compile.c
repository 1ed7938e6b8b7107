/* The stages that one source file goes through: preprocess, parse, check, generate IR, run the passes, lower.
 * Each stage hands its result to the next, unless it fails or is the goal. */
#include "driver/dependencies.h"
#include "driver/pipeline.h"
#include "frontend/irgen/stmt/generate.h"
#include "frontend/modules/library.h"
#include "ir/text.h"
#include "ir/verify.h"

#include <errno.h>
#include <string.h>

static const char *text_output(const Driver *driver)
{
    return driver->options.output ? driver->options.output : "-";
}

/* NULL after reporting an error. */
static const char *code_output(Driver *driver, Input *input)
{
    const Options *options = &driver->options;
    if (options->goal >= GOAL_RUN)
        return input->object = scratch_path(driver, input->path, ".o");
    if (options->output || options->goal < GOAL_ASSEMBLY)
        return text_output(driver);
    return renamed(&driver->arena, input->path, options->goal == GOAL_ASSEMBLY ? ".s" : ".o");
}

static bool write_code(Driver *driver, const IrModule *module, LowerOutput form, const char *path)
{
    LowerOptions options = driver->options.lower;
    options.output = form;
    LoweredCode code = lower_module(module, &driver->options.passes, &options, &driver->diags);
    FILE *stream = code.bytes && path ? open_output(driver, path) : NULL;
    if (stream)
        fwrite(code.bytes, 1, code.size, stream);
    return stream && close_output(driver, stream);
}

/* As in GCC, what -save-temps keeps lies beside the output. */
static const char *saved_path(Driver *driver, const Input *input, const char *suffix)
{
    const char *output = driver->options.output;
    bool is_file = output && strcmp(output, "/dev/null") != 0;
    return arena_format(&driver->arena, "%s/%s", is_file ? directory_of(&driver->arena, output) : ".",
                        renamed(&driver->arena, input->path, suffix));
}

static bool lower(Driver *driver, Input *input, const IrModule *module)
{
    Goal goal = driver->options.goal;
    if (driver->options.passes.whole_program && !ir_find_symbol(module, "main")) {
        diag_error(&driver->diags, (SourceRange){0}, "'%s' has no main program; -c compiles without linking",
                   input->path);
        return false;
    }
    if (driver->options.saves_temporaries && goal >= GOAL_OBJECT &&
        !write_code(driver, module, OUTPUT_ASSEMBLY, saved_path(driver, input, ".s")))
        return false;
    LowerOutput form = goal == GOAL_LLVM ? OUTPUT_LLVM : goal == GOAL_ASSEMBLY ? OUTPUT_ASSEMBLY : OUTPUT_OBJECT;
    return write_code(driver, module, form, code_output(driver, input));
}

static bool print_ir(Driver *driver, const IrModule *module)
{
    FILE *stream = open_output(driver, text_output(driver));
    if (stream)
        ir_print_module(stream, module);
    return stream && close_output(driver, stream);
}

/* Whether the passes would have something to say, although no code is to be made. */
static bool passes_are_observed(const Options *options)
{
    return options->passes.explain || options->print_after.count || options->print_after_all;
}

static bool compile_module(Driver *driver, Input *input, IrModule *module)
{
    const Options *options = &driver->options;
    bool prints_first = options->goal == GOAL_IR && !options->has_pass_list;
    if ((prints_first && !print_ir(driver, module)) || !ir_verify(module, &driver->diags))
        return false;
    if (prints_first && !passes_are_observed(options))
        return true;
    if (!run_passes(module, options, &driver->diags))
        return false;
    if (options->array_temporaries)
        warn_of_array_temporaries(module, &driver->diags, options->array_temporaries == TEMPORARIES_ERROR);
    if (options->passes.statistics)
        attach_reasons_to_temporaries(module);
    if (options->explain)
        explanation_add_module(driver->explanation, module);
    if (driver->diags.error_count)
        return false;
    if (options->goal == GOAL_IR && !prints_first)
        return print_ir(driver, module);
    return options->goal <= GOAL_IR || lower(driver, input, module);
}

static SourceFile *read_file(Driver *driver, const char *path)
{
    SourceFile *file = source_read(&driver->sources, path);
    if (!file)
        diag_error(&driver->diags, (SourceRange){0}, "cannot read '%s': %s", path, strerror(errno));
    return file;
}

/* A file is read before the preprocessor sees it, so that a missing or binary one gets the usual message. */
static bool preprocess_checked(Driver *driver, const char *source, const char *output)
{
    if (strcmp(source, "-") != 0) {
        const SourceFile *file = read_file(driver, source);
        if (!file || !check_is_text(&driver->diags, file))
            return false;
    }
    return output && preprocess(driver, source, output);
}

static SourceFile *read_fortran(Driver *driver, const Input *input)
{
    if (!input->needs_preprocessing)
        return read_file(driver, input->path);
    const char *preprocessed =
        driver->options.saves_temporaries ? saved_path(driver, input, ".fii") : scratch_path(driver, input->path, ".i");
    SourceFile *file = preprocess_checked(driver, input->path, preprocessed) ? read_file(driver, preprocessed) : NULL;
    if (!file)
        return NULL;
    file->path = strcmp(input->path, "-") ? input->path : "<stdin>";
    if (strlen(file->text) == file->size)
        return file;
    diag_error(&driver->diags, (SourceRange){0}, "'%s' includes a file that is binary or encoded in UTF-16",
               file->path);
    return NULL;
}

/* As in gfortran, modules are sought in the working directory, beside the source, under -I and under -J. A program
 * that is only run keeps its own modules in the workspace, and those come first. */
static FrontendOptions frontend_options(Driver *driver, const Input *input)
{
    Arena *arena = &driver->arena;
    FrontendOptions options = driver->options.frontend;
    options.fixed_form = input->is_fixed_form;
    options.draft = &driver->workspace.unfinished_output;
    if (driver->options.goal == GOAL_RUN && !options.module_directory) {
        options.module_directory = workspace_directory(&driver->workspace, arena, &driver->diags);
        VECTOR_PUSH(arena, &options.module_path, options.module_directory);
    }
    VECTOR_PUSH(arena, &options.module_path, NULL);
    VECTOR_PUSH(arena, &options.module_path, directory_of(arena, input->path));
    for (int i = 0; i < options.include_directories.count; i++)
        VECTOR_PUSH(arena, &options.module_path, options.include_directories.items[i]);
    VECTOR_PUSH(arena, &options.module_path, options.module_directory);
    return options;
}

static bool print_ast(Driver *driver, const SyntaxBlock *units)
{
    FILE *stream = open_output(driver, text_output(driver));
    if (stream)
        syntax_print(stream, units);
    return stream && close_output(driver, stream);
}

static bool compile_fortran(Driver *driver, Input *input)
{
    const Options *options = &driver->options;
    Diagnostics *diags = &driver->diags;
    if (options->goal == GOAL_PREPROCESS)
        return preprocess_checked(driver, input->path, text_output(driver));

    SourceFile *file = read_fortran(driver, input);
    if (!file)
        return false;

    FrontendOptions frontend = frontend_options(driver, input);
    SyntaxBlock units = parse_file(&driver->input_arena, diags, &frontend, file);
    if (diags->error_count)
        return false;
    if (options->goal == GOAL_AST)
        return print_ast(driver, &units);

    ModuleLibrary *library = module_library_new(&driver->input_arena);
    CheckedFile checked = check_file(&driver->input_arena, diags, &frontend, library, &units);
    if (diags->error_count)
        return false;
    bool wants_dependencies = options->dependencies.enabled || options->goal == GOAL_DEPENDENCIES;
    StringList module_files = module_library_paths(library);
    if (wants_dependencies && !write_dependencies(driver, input, &units, &module_files))
        return false;
    if (options->goal <= GOAL_CHECK && !passes_are_observed(options))
        return true;

    IrModule *module = generate_ir(&driver->input_arena, diags->sources, &frontend, &checked, file->path);
    return compile_module(driver, input, module);
}

static bool compile_ir(Driver *driver, Input *input)
{
    const SourceFile *file = read_file(driver, input->path);
    if (!file || !check_is_text(&driver->diags, file))
        return false;
    IrModule *module = ir_parse_module(&driver->input_arena, &driver->diags, file);
    return module && compile_module(driver, input, module);
}

bool compile_input(Driver *driver, Input *input)
{
    Goal goal = driver->options.goal;
    if (input->kind == INPUT_FORTRAN)
        return compile_fortran(driver, input);
    if (input->kind == INPUT_IR && goal >= GOAL_CHECK)
        return compile_ir(driver, input);
    if (input->kind == INPUT_C && (goal == GOAL_PREPROCESS || goal >= GOAL_ASSEMBLY)) {
        const char *output = code_output(driver, input);
        return output && compile_c(driver, input->path, output);
    }
    if (input->kind < INPUT_LINKER_FILE)
        diag_error(&driver->diags, (SourceRange){0}, "'%s' is not Fortran, so it has no such stage", input->path);
    return input->kind >= INPUT_LINKER_FILE;
}
