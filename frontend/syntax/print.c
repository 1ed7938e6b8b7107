/* Prints the syntax tree: a statement on each line, nested by indentation. */
#include "frontend/syntax/directive.h"
#include "frontend/syntax/parse.h"
#include "frontend/syntax/print_expr.h"

enum { INDENT = 2, LETTERS = 26 };

static const char *const ATTRIBUTE_NAMES[] = {
    [SYNTAX_ATTR_ABSTRACT] = "abstract",
    [SYNTAX_ATTR_ALLOCATABLE] = "allocatable",
    [SYNTAX_ATTR_ASYNCHRONOUS] = "asynchronous",
    [SYNTAX_ATTR_AUTOMATIC] = "automatic",
    [SYNTAX_ATTR_BIND] = "bind",
    [SYNTAX_ATTR_CODIMENSION] = "codimension",
    [SYNTAX_ATTR_CONTIGUOUS] = "contiguous",
    [SYNTAX_ATTR_DEFERRED] = "deferred",
    [SYNTAX_ATTR_DIMENSION] = "dimension",
    [SYNTAX_ATTR_EXTENDS] = "extends",
    [SYNTAX_ATTR_EXTERNAL] = "external",
    [SYNTAX_ATTR_INTENT_IN] = "intent(in)",
    [SYNTAX_ATTR_INTENT_OUT] = "intent(out)",
    [SYNTAX_ATTR_INTENT_INOUT] = "intent(inout)",
    [SYNTAX_ATTR_INTRINSIC] = "intrinsic",
    [SYNTAX_ATTR_NO_ARG_CHECK] = "no_arg_check",
    [SYNTAX_ATTR_NON_OVERRIDABLE] = "non_overridable",
    [SYNTAX_ATTR_NOPASS] = "nopass",
    [SYNTAX_ATTR_OPTIONAL] = "optional",
    [SYNTAX_ATTR_PARAMETER] = "parameter",
    [SYNTAX_ATTR_PASS] = "pass",
    [SYNTAX_ATTR_POINTER] = "pointer",
    [SYNTAX_ATTR_PRIVATE] = "private",
    [SYNTAX_ATTR_PROTECTED] = "protected",
    [SYNTAX_ATTR_PUBLIC] = "public",
    [SYNTAX_ATTR_SAVE] = "save",
    [SYNTAX_ATTR_TARGET] = "target",
    [SYNTAX_ATTR_VALUE] = "value",
    [SYNTAX_ATTR_VOLATILE] = "volatile",
    [SYNTAX_ATTR_ELEMENTAL] = "elemental",
    [SYNTAX_ATTR_IMPURE] = "impure",
    [SYNTAX_ATTR_NON_RECURSIVE] = "non_recursive",
    [SYNTAX_ATTR_PURE] = "pure",
    [SYNTAX_ATTR_MODULE] = "module",
    [SYNTAX_ATTR_RECURSIVE] = "recursive",
};

static void print_block(FILE *stream, const SyntaxBlock *block, int depth);

static void print_attributes(FILE *stream, const SyntaxAttributeList *attributes)
{
    for (int i = 0; i < attributes->count; i++) {
        fprintf(stream, " %s", ATTRIBUTE_NAMES[attributes->items[i].kind]);
        print_arguments(stream, &attributes->items[i].arguments);
    }
}

static void print_entities(FILE *stream, const char *lead, const SyntaxEntityList *entities)
{
    for (int i = 0; i < entities->count; i++) {
        const SyntaxEntity *entity = &entities->items[i];
        const char *slash = entity->is_common_block ? "/" : "";
        fprintf(stream, "%s%s%s%s", i ? ", " : lead, slash, entity->name.text, slash);
        print_arguments(stream, &entity->dimensions);
        print_after(stream, "*", entity->length);
        print_after(stream, entity->initial_is_target ? " => " : " = ", entity->initial_value);
    }
}

/* Each of these prints what follows a statement's keyword, then the statements nested in it. */

static void print_unit(FILE *stream, const SyntaxStmt *stmt, int depth)
{
    print_name(stream, " ", stmt->unit.name);
    print_name(stream, " of ", stmt->unit.parent);
    fputs(stmt->unit.inherits_interface ? " as-declared" : "", stream);
    print_names(stream, "(", &stmt->unit.dummies, ")");
    print_name(stream, " result ", stmt->unit.result_name);
    print_type(stream, " ", stmt->unit.result_type, "");
    print_attributes(stream, &stmt->unit.attributes);
    print_block(stream, &stmt->unit.body, depth + 1);
    if (stmt->unit.contained.count)
        fprintf(stream, "\n%*scontains", depth * INDENT, "");
    print_block(stream, &stmt->unit.contained, depth + 1);
}

static void print_definition(FILE *stream, const SyntaxStmt *stmt, int depth)
{
    print_name(stream, " ", stmt->definition.name);
    fputs(stmt->definition.is_abstract ? " abstract" : "", stream);
    print_attributes(stream, &stmt->definition.attributes);
    print_block(stream, &stmt->definition.body, depth + 1);
    if (stmt->definition.bindings.count)
        fprintf(stream, "\n%*scontains", depth * INDENT, "");
    print_block(stream, &stmt->definition.bindings, depth + 1);
}

static void print_choice(FILE *stream, const SyntaxStmt *stmt, int depth)
{
    print_after(stream, " ", stmt->choice.selector);
    for (int i = 0; i < stmt->choice.branches.count; i++) {
        const SyntaxBranch *branch = &stmt->choice.branches.items[i];
        fprintf(stream, "\n%*s", (depth + 1) * INDENT, "");
        print_list(stream, branch->tests.count || branch->guard ? "when " : "otherwise", &branch->tests, "");
        print_type(stream, "", branch->guard, "");
        print_block(stream, &branch->body, depth + 2);
    }
}

static void print_loop(FILE *stream, const SyntaxStmt *stmt, int depth)
{
    print_control(stream, " ", &stmt->loop.control);
    print_after(stream, " while ", stmt->loop.condition);
    print_block(stream, &stmt->loop.body, depth + 1);
}

static void print_concurrent(FILE *stream, const SyntaxStmt *stmt, int depth)
{
    print_type(stream, " ", stmt->concurrent.index_type, " ::");
    for (int i = 0; i < stmt->concurrent.controls.count; i++)
        print_control(stream, i ? ", " : " ", &stmt->concurrent.controls.items[i]);
    print_after(stream, " when ", stmt->concurrent.mask);
    print_names(stream, " local(", &stmt->concurrent.locals, ")");
    print_names(stream, " local_init(", &stmt->concurrent.initialised_locals, ")");
    print_names(stream, " shared(", &stmt->concurrent.shared, ")");
    print_names(stream, " reduce(", &stmt->concurrent.reduced, ")");
    print_block(stream, &stmt->concurrent.body, depth + 1);
}

static void print_scope(FILE *stream, const SyntaxStmt *stmt, int depth)
{
    print_arguments(stream, &stmt->block.associations);
    print_block(stream, &stmt->block.body, depth + 1);
}

/* Each of these prints what follows the keyword of a statement that nests no others. */

static void print_use(FILE *stream, const SyntaxStmt *stmt)
{
    print_name(stream, " ", stmt->use.module);
    fputs(stmt->use.is_intrinsic ? " intrinsic" : stmt->use.is_non_intrinsic ? " non_intrinsic" : "", stream);
    fputs(stmt->use.only ? " only" : "", stream);
    for (int i = 0; i < stmt->use.renames.count; i++) {
        const SyntaxRename *rename = &stmt->use.renames.items[i];
        print_name(stream, i ? ", " : " ", rename->local);
        if (rename->remote.text != rename->local.text)
            print_name(stream, " => ", rename->remote);
    }
}

static void print_implicit(FILE *stream, const SyntaxStmt *stmt)
{
    fputs(stmt->implicit.rules.count ? "" : " none", stream);
    print_arguments(stream, &stmt->implicit.none_of);
    for (int i = 0; i < stmt->implicit.rules.count; i++) {
        print_type(stream, i ? ", " : " ", stmt->implicit.rules.items[i].type, " ");
        for (int letter = 0; letter < LETTERS; letter++)
            if (stmt->implicit.rules.items[i].letters >> letter & 1)
                fputc('a' + letter, stream);
    }
}

static void print_declaration(FILE *stream, const SyntaxStmt *stmt)
{
    print_type(stream, " ", stmt->declaration.type, "");
    print_name(stream, " ", stmt->declaration.interface);
    print_attributes(stream, &stmt->declaration.attributes);
    print_entities(stream, " :: ", &stmt->declaration.entities);
}

static void print_generic(FILE *stream, const SyntaxStmt *stmt)
{
    print_attributes(stream, &stmt->generic.attributes);
    print_name(stream, " :: ", stmt->generic.name);
    print_names(stream, " => ", &stmt->generic.specifics, "");
}

static void print_data(FILE *stream, const SyntaxStmt *stmt)
{
    for (int i = 0; i < stmt->data.count; i++) {
        const SyntaxDataSet *set = &stmt->data.items[i];
        print_list(stream, " ", &set->objects, " /");
        for (int j = 0; j < set->values.count; j++) {
            fputs(j ? ", " : "", stream);
            print_after(stream, "", set->values.items[j].repeat);
            print_after(stream, set->values.items[j].repeat ? " times " : "", set->values.items[j].value);
        }
        fputc('/', stream);
    }
}

static void print_groups(FILE *stream, const SyntaxStmt *stmt)
{
    for (int i = 0; i < stmt->groups.count; i++) {
        const SyntaxGroup *group = &stmt->groups.items[i];
        fprintf(stream, " /%s/", group->name.text ? group->name.text : "");
        print_entities(stream, " ", &group->members);
    }
}

static void print_stmt_names(FILE *stream, const SyntaxStmt *stmt)
{
    print_names(stream, " ", &stmt->names, "");
}

static void print_stmt_arguments(FILE *stream, const SyntaxStmt *stmt)
{
    print_arguments(stream, &stmt->arguments);
}

static void print_format(FILE *stream, const SyntaxStmt *stmt)
{
    fputs(stmt->format, stream);
}

static void print_assignment(FILE *stream, const SyntaxStmt *stmt)
{
    print_after(stream, " ", stmt->assignment.target);
    print_after(stream, stmt->kind == SYNTAX_ASSIGNMENT ? " = " : " => ", stmt->assignment.value);
}

static void print_call(FILE *stream, const SyntaxStmt *stmt)
{
    print_after(stream, " ", stmt->expr);
}

static void print_jump(FILE *stream, const SyntaxStmt *stmt)
{
    for (int i = 0; i < stmt->jump.labels.count; i++)
        fprintf(stream, " %d", stmt->jump.labels.items[i]);
    print_after(stream, " on ", stmt->jump.selector);
}

static void print_allocate(FILE *stream, const SyntaxStmt *stmt)
{
    print_type(stream, " ", stmt->allocate.type, " ::");
    print_list(stream, " ", &stmt->allocate.arguments, "");
}

static void print_directive(FILE *stream, const SyntaxStmt *stmt)
{
    fprintf(stream, " %s", stmt->directive->text);
}

static void print_io(FILE *stream, const SyntaxStmt *stmt)
{
    print_arguments(stream, &stmt->io.controls);
    print_list(stream, stmt->io.items.count ? " " : "", &stmt->io.items, "");
}

static const struct {
    const char *keyword;
    void (*print_simple)(FILE *stream, const SyntaxStmt *stmt);
    void (*print_nested)(FILE *stream, const SyntaxStmt *stmt, int depth);
} STATEMENTS[] = {
    [SYNTAX_PROGRAM] = {"program", NULL, print_unit},
    [SYNTAX_MODULE] = {"module", NULL, print_unit},
    [SYNTAX_SUBROUTINE] = {"subroutine", NULL, print_unit},
    [SYNTAX_FUNCTION] = {"function", NULL, print_unit},
    [SYNTAX_BLOCK_DATA] = {"block-data", NULL, print_unit},
    [SYNTAX_USE] = {"use", print_use, NULL},
    [SYNTAX_IMPORT] = {"import", print_stmt_names, NULL},
    [SYNTAX_IMPORT_ONLY] = {"import-only", print_stmt_names, NULL},
    [SYNTAX_IMPLICIT] = {"implicit", print_implicit, NULL},
    [SYNTAX_DECLARATION] = {"declare", print_declaration, NULL},
    [SYNTAX_PROCEDURE] = {"procedure", print_declaration, NULL},
    [SYNTAX_ATTRIBUTE] = {"attribute", print_declaration, NULL},
    [SYNTAX_DERIVED_TYPE] = {"type", NULL, print_definition},
    [SYNTAX_SEQUENCE] = {"sequence", NULL, NULL},
    [SYNTAX_GENERIC] = {"generic", print_generic, NULL},
    [SYNTAX_FINAL] = {"final", print_stmt_names, NULL},
    [SYNTAX_INTERFACE] = {"interface", NULL, print_definition},
    [SYNTAX_SPECIFICS] = {"specifics", print_stmt_names, NULL},
    [SYNTAX_ENUM] = {"enum", print_declaration, NULL},
    [SYNTAX_DATA] = {"data", print_data, NULL},
    [SYNTAX_COMMON] = {"common", print_groups, NULL},
    [SYNTAX_NAMELIST] = {"namelist", print_groups, NULL},
    [SYNTAX_EQUIVALENCE] = {"equivalence", print_stmt_arguments, NULL},
    [SYNTAX_CRAY_POINTERS] = {"cray-pointers", print_groups, NULL},
    [SYNTAX_ENTRY] = {"entry", NULL, print_unit},
    [SYNTAX_DECLARATIVE] = {"openmp", print_directive, NULL},
    [SYNTAX_DIRECTIVE] = {"openmp", print_directive, NULL},
    [SYNTAX_SYNC_ALL] = {"sync-all", print_stmt_arguments, NULL},
    [SYNTAX_SYNC_IMAGES] = {"sync-images", print_stmt_arguments, NULL},
    [SYNTAX_SYNC_MEMORY] = {"sync-memory", print_stmt_arguments, NULL},
    [SYNTAX_LOCK] = {"lock", print_stmt_arguments, NULL},
    [SYNTAX_UNLOCK] = {"unlock", print_stmt_arguments, NULL},
    [SYNTAX_EVENT_POST] = {"event-post", print_stmt_arguments, NULL},
    [SYNTAX_EVENT_WAIT] = {"event-wait", print_stmt_arguments, NULL},
    [SYNTAX_FORM_TEAM] = {"form-team", print_stmt_arguments, NULL},
    [SYNTAX_SYNC_TEAM] = {"sync-team", print_stmt_arguments, NULL},
    [SYNTAX_CHANGE_TEAM] = {"change-team", print_stmt_arguments, NULL},
    [SYNTAX_END_TEAM] = {"end-team", print_stmt_arguments, NULL},
    [SYNTAX_FORMAT] = {"format", print_format, NULL},
    [SYNTAX_ASSIGNMENT] = {"assign", print_assignment, NULL},
    [SYNTAX_POINTER_ASSIGNMENT] = {"point", print_assignment, NULL},
    [SYNTAX_CALL] = {"call", print_call, NULL},
    [SYNTAX_IF] = {"if", NULL, print_choice},
    [SYNTAX_SELECT_CASE] = {"select", NULL, print_choice},
    [SYNTAX_SELECT_RANK] = {"select-rank", NULL, print_choice},
    [SYNTAX_SELECT_TYPE] = {"select-type", NULL, print_choice},
    [SYNTAX_WHERE] = {"where", NULL, print_choice},
    [SYNTAX_DO] = {"do", NULL, print_loop},
    [SYNTAX_DO_CONCURRENT] = {"do-concurrent", NULL, print_concurrent},
    [SYNTAX_FORALL] = {"forall", NULL, print_concurrent},
    [SYNTAX_ASSOCIATE] = {"associate", NULL, print_scope},
    [SYNTAX_BLOCK] = {"block", NULL, print_scope},
    [SYNTAX_EXIT] = {"exit", print_stmt_names, NULL},
    [SYNTAX_CYCLE] = {"cycle", print_stmt_names, NULL},
    [SYNTAX_GO_TO] = {"go-to", print_jump, NULL},
    [SYNTAX_ARITHMETIC_IF] = {"arithmetic-if", print_jump, NULL},
    [SYNTAX_CONTINUE] = {"continue", NULL, NULL},
    [SYNTAX_RETURN] = {"return", print_call, NULL},
    [SYNTAX_BRANCHING_CALL] = {"branching-call", print_jump, NULL},
    [SYNTAX_ASSIGN_LABEL] = {"assign-label", print_jump, NULL},
    [SYNTAX_ASSIGNED_GO_TO] = {"assigned-go-to", print_jump, NULL},
    [SYNTAX_STOP] = {"stop", print_stmt_arguments, NULL},
    [SYNTAX_ERROR_STOP] = {"error-stop", print_stmt_arguments, NULL},
    [SYNTAX_PAUSE] = {"pause", print_stmt_arguments, NULL},
    [SYNTAX_ALLOCATE] = {"allocate", print_allocate, NULL},
    [SYNTAX_DEALLOCATE] = {"deallocate", print_stmt_arguments, NULL},
    [SYNTAX_NULLIFY] = {"nullify", print_stmt_arguments, NULL},
    [SYNTAX_READ] = {"read", print_io, NULL},
    [SYNTAX_WRITE] = {"write", print_io, NULL},
    [SYNTAX_OPEN] = {"open", print_io, NULL},
    [SYNTAX_CLOSE] = {"close", print_io, NULL},
    [SYNTAX_INQUIRE] = {"inquire", print_io, NULL},
    [SYNTAX_REWIND] = {"rewind", print_io, NULL},
    [SYNTAX_BACKSPACE] = {"backspace", print_io, NULL},
    [SYNTAX_ENDFILE] = {"endfile", print_io, NULL},
    [SYNTAX_FLUSH] = {"flush", print_io, NULL},
    [SYNTAX_WAIT] = {"wait", print_io, NULL},
};

static void print_stmt(FILE *stream, const SyntaxStmt *stmt, int depth)
{
    if (stmt->label)
        fprintf(stream, "%d ", stmt->label);
    if (stmt->construct_name.text)
        fprintf(stream, "%s: ", stmt->construct_name.text);
    fputs(STATEMENTS[stmt->kind].keyword, stream);
    if (STATEMENTS[stmt->kind].print_simple)
        STATEMENTS[stmt->kind].print_simple(stream, stmt);
    if (STATEMENTS[stmt->kind].print_nested)
        STATEMENTS[stmt->kind].print_nested(stream, stmt, depth);
}

static void print_block(FILE *stream, const SyntaxBlock *block, int depth)
{
    for (int i = 0; i < block->count; i++) {
        fprintf(stream, "\n%*s", depth * INDENT, "");
        print_stmt(stream, block->items[i], depth);
    }
}

void syntax_print(FILE *stream, const SyntaxBlock *units)
{
    for (int i = 0; i < units->count; i++) {
        print_stmt(stream, units->items[i], 0);
        fputc('\n', stream);
    }
}
