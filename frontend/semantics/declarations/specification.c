/* The specification part of a program unit or a BLOCK: which statements belong to it, and the steps of checking it. */
#include "frontend/semantics/coarrays/coarrays.h"
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/limits.h"
#include "frontend/semantics/openmp/directives.h"

bool is_specification_statement(const SyntaxStmt *stmt)
{
    return stmt->kind >= SYNTAX_USE && stmt->kind <= SYNTAX_FORMAT;
}

static void collect_import(Sema *sema, const SyntaxStmt *stmt)
{
    Scope *scope = sema->scope;
    if (!scope->host) {
        if (!scope->state->lacks_module)
            diag_error(sema->diags, stmt->range, "IMPORT needs a host: it belongs in an interface body");
        return;
    }
    bool is_exclusive = stmt->kind == SYNTAX_IMPORT_ONLY;
    if (scope->state->imports_only && !is_exclusive)
        diag_error(sema->diags, stmt->range, "after IMPORT with ONLY or NONE, every IMPORT needs ONLY");
    scope->state->imports_only |= is_exclusive;
    scope->state->imports_all = !is_exclusive && (scope->state->imports_all || stmt->names.count == 0);
    for (int i = 0; i < stmt->names.count; i++) {
        SyntaxName name = stmt->names.items[i];
        if (!scope->is_imported && !find_symbol(sema, scope->host, name.text))
            diag_error(sema->diags, name.range, "cannot import '%s': the host has no such name", name.text);
        string_map_put(sema->arena, &scope->state->imports, name.text, scope);
    }
}

/* Comes first, so that every declaration can be compared with what the modules provide. */
void collect_uses(Sema *sema, const SyntaxBlock *body)
{
    bool follows_declarations = false;
    for (int i = 0; i < body->count; i++) {
        const SyntaxStmt *stmt = body->items[i];
        if (stmt->kind != SYNTAX_USE && stmt->kind != SYNTAX_IMPORT && stmt->kind != SYNTAX_IMPORT_ONLY) {
            follows_declarations = true;
            continue;
        }
        if (follows_declarations)
            diag_error(sema->diags, stmt->range, "%s must come before all other declarations and statements",
                       stmt->kind == SYNTAX_USE ? "USE" : "IMPORT");
        if (stmt->kind == SYNTAX_USE)
            collect_use(sema, stmt);
        else
            collect_import(sema, stmt);
    }
}

static void collect_enum(Sema *sema, const SyntaxStmt *stmt)
{
    Symbol *anchor = NULL;
    int steps = 0;
    for (int i = 0; i < stmt->declaration.entities.count; i++) {
        const SyntaxEntity *entity = &stmt->declaration.entities.items[i];
        Symbol *enumerator = declare_new(sema, SYMBOL_CONSTANT, entity->name);
        *enumerator->declaration = (Declaration){
            .is_enumerator = true, .counted_from = anchor, .steps = ++steps, .initial_value = entity->initial_value};
        if (!anchor || entity->initial_value) {
            anchor = enumerator;
            steps = 0;
        }
    }
}

static void collect_namelist(Sema *sema, const SyntaxStmt *stmt)
{
    for (int i = 0; i < stmt->groups.count; i++) {
        const SyntaxGroup *group = &stmt->groups.items[i];
        Symbol *namelist = string_map_get(&sema->scope->names, group->name.text);
        if (!namelist || namelist->kind != SYMBOL_NAMELIST)
            namelist = declare_new(sema, SYMBOL_NAMELIST, group->name);
        for (int j = 0; j < group->members.count; j++)
            VECTOR_PUSH(sema->arena, &namelist->declaration->member_names, group->members.items[j].name);
    }
}

static void collect_statement(Sema *sema, SyntaxStmt *stmt)
{
    bool is_in_block = sema->scope->kind == SCOPE_CONSTRUCT;
    if (is_in_block && (stmt->kind == SYNTAX_IMPLICIT || stmt->kind == SYNTAX_COMMON ||
                        stmt->kind == SYNTAX_EQUIVALENCE || stmt->kind == SYNTAX_NAMELIST)) {
        diag_error(sema->diags, stmt->range, "this statement is not allowed in a BLOCK construct");
        return;
    }
    switch (stmt->kind) {
    case SYNTAX_IMPLICIT:
        collect_implicit(sema, stmt);
        break;
    case SYNTAX_DECLARATION:
    case SYNTAX_PROCEDURE:
    case SYNTAX_ATTRIBUTE:
        collect_declaration(sema, stmt);
        break;
    case SYNTAX_DERIVED_TYPE:
        collect_derived_type(sema, stmt);
        break;
    case SYNTAX_INTERFACE:
        collect_interface(sema, stmt);
        break;
    case SYNTAX_GENERIC:
        collect_generic_statement(sema, stmt);
        break;
    case SYNTAX_ENUM:
        collect_enum(sema, stmt);
        break;
    case SYNTAX_DATA:
        VECTOR_PUSH(sema->arena, &sema->scope->state->data_statements, stmt);
        break;
    case SYNTAX_COMMON:
        collect_common(sema, stmt);
        break;
    case SYNTAX_CRAY_POINTERS:
        collect_cray_pointers(sema, stmt);
        break;
    case SYNTAX_DECLARATIVE:
        collect_declarative(sema, stmt);
        break;
    case SYNTAX_NAMELIST:
        collect_namelist(sema, stmt);
        break;
    case SYNTAX_EQUIVALENCE:
        collect_equivalence(sema, stmt);
        break;
    case SYNTAX_SEQUENCE:
    case SYNTAX_SPECIFICS:
        diag_error(sema->diags, stmt->range, "this statement belongs in %s",
                   stmt->kind == SYNTAX_SEQUENCE ? "a type definition" : "an interface block");
        break;
    default:
        break;
    }
}

static bool has_execution_part(const Scope *scope)
{
    return scope->kind == SCOPE_CONSTRUCT || (scope->kind == SCOPE_PROCEDURE && !scope->state->is_interface_body);
}

/* Declarations that stray among the executable statements are collected too, and reported with those statements. */
void collect_specification(Sema *sema, const SyntaxBlock *body)
{
    ScopeState *state = sema->scope->state;
    state->first_executable = body->count;
    bool has_declarations = false;
    for (int i = 0; i < body->count; i++) {
        SyntaxStmt *stmt = body->items[i];
        bool is_executing = i > state->first_executable;
        if (stmt->kind == SYNTAX_IMPLICIT && has_declarations && !is_executing)
            diag_error(sema->diags, stmt->range, "IMPLICIT must come before type declarations");
        has_declarations |= stmt->kind == SYNTAX_DECLARATION;
        if (is_specification_statement(stmt)) {
            if (!is_executing || stmt->kind != SYNTAX_DATA)
                collect_statement(sema, stmt);
        } else if (!has_execution_part(sema->scope)) {
            if (stmt->kind != SYNTAX_CONTINUE || !stmt->label)
                diag_error(sema->diags, stmt->range, "an executable statement is not allowed in %s",
                           sema->scope->kind == SCOPE_MODULE ? "a module, outside its procedures" : "this unit");
        } else if (!is_executing && !collect_statement_function(sema, stmt)) {
            state->first_executable = i;
        }
    }
    state->is_collected = true;
}

static void apply_access_statements(Sema *sema)
{
    const ScopeState *state = sema->scope->state;
    for (int i = 0; i < state->access_list.count; i++) {
        SyntaxName name = state->access_list.items[i]->name;
        if (!find_symbol(sema, sema->scope, name.text) && !string_map_get(&state->use_of_module, name.text))
            scope_declare_implicitly(sema, name);
    }
}

static void initialise_variable(Sema *sema, Symbol *variable)
{
    Expr *value = check_initial_value(sema, variable);
    if (!value)
        return;
    bool is_repeated = value->rank == 0 && !symbol_has(variable, ATTR_POINTER);
    int64_t count = 1;
    for (int i = 0; is_repeated && i < variable->rank; i++)
        count *= symbol_extent(variable, i);
    VECTOR_PUSH(sema->arena, &variable->initializers, (Initializer){.count = count, .value = value});
}

void finish_specification(Sema *sema)
{
    ScopeState *state = sema->scope->state;
    for (int i = 0; i < state->declared.count; i++)
        settle_symbol(sema, state->declared.items[i]);
    apply_access_statements(sema);
    for (int i = 0; i < state->declared.count; i++) {
        Symbol *symbol = state->declared.items[i];
        int earlier_errors = sema->diags->error_count;
        check_codimensions(sema, symbol);
        if (symbol->kind == SYMBOL_GENERIC)
            check_generic(sema, symbol);
        else if (symbol->kind == SYMBOL_DERIVED_TYPE)
            check_bindings(sema, symbol->type.derived);
        else
            check_entity_constraints(sema, symbol);
        if (symbol->declaration->initial_value && symbol->kind != SYMBOL_CONSTANT &&
            sema->diags->error_count == earlier_errors)
            initialise_variable(sema, symbol);
    }
    for (int i = 0; i < state->interface_bodies.count; i++) {
        Sema inner = sema_for_scope(sema, state->interface_bodies.items[i]);
        finish_specification(&inner);
    }
    lay_out_shared_storage(sema);
    for (int i = 0; i < state->data_statements.count; i++)
        check_data(sema, state->data_statements.items[i]);
}

static bool can_be_saved(const Symbol *symbol)
{
    bool has_storage =
        symbol->kind == SYMBOL_VARIABLE || (symbol->kind == SYMBOL_PROCEDURE && symbol_has(symbol, ATTR_POINTER));
    return has_storage && !(symbol->declaration && symbol->declaration->is_automatic && symbol->scope->procedure) &&
           !symbol->cray_pointer && !symbol_has(symbol, ATTR_DUMMY | ATTR_RESULT) && has_constant_size(symbol);
}

/* -fno-automatic and -fmax-stack-var-size. The latter must not keep a variable from being initialised on entry. */
static bool is_saved_by_option(const Sema *sema, const Symbol *symbol)
{
    const FrontendOptions *options = sema->file->options;
    const Procedure *procedure = sema->scope->procedure;
    if (!procedure || (options->openmp && !options->saves_locals) || procedure->is_recursive || procedure->is_pure ||
        procedure->kind == PROCEDURE_INTERFACE)
        return false;
    bool starts_undefined = !symbol_has(symbol, ATTR_ALLOCATABLE | ATTR_POINTER) && !symbol->type.derived;
    return options->saves_locals ||
           (options->smallest_static_local && starts_undefined && symbol->kind == SYMBOL_VARIABLE &&
            symbol_storage_size(symbol) >= options->smallest_static_local);
}

void finish_symbol(Sema *sema, Symbol *symbol)
{
    if (symbol->kind == SYMBOL_UNKNOWN)
        symbol->kind = SYMBOL_VARIABLE;
    if ((sema->scope->state->saves_all || sema->scope->kind == SCOPE_MODULE || is_saved_by_option(sema, symbol)) &&
        can_be_saved(symbol))
        symbol->attributes |= ATTR_SAVE;
    if (symbol->is_threadprivate)
        finish_threadprivate(sema, symbol, can_be_saved(symbol));
    if (symbol_has(symbol, ATTR_SAVE))
        name_static_storage(sema, symbol);
}

void finish_scope(Sema *sema)
{
    for (int i = 0; i < sema->scope->symbols.count; i++)
        finish_symbol(sema, sema->scope->symbols.items[i]);
    check_initial_sizes(sema);
}
