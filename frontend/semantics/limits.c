/* The limits of code generation, which semantics reports so that -fsyntax-only finds every error. */
#include "frontend/semantics/limits.h"
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/tree/presets.h"

/* ---- Initial values. Their bytes are held in memory several times on their way to the object file. */

enum { MEBIBYTE = 1 << 20, MOST_INITIAL_BYTES = 512 * MEBIBYTE };

static bool are_zeros(const char *bytes, int64_t size)
{
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size <= 0;
}

static bool is_all_zeros(const Expr *value);

static bool is_zero_scalar(Type type, Scalar scalar)
{
    if (type.category == TYPE_DERIVED)
        return is_all_zeros(scalar.structure);
    if (type.category == TYPE_CHARACTER)
        return are_zeros(scalar.string, type.length);
    char bytes[LARGEST_NUMBER_SIZE] = {0};
    store_number(type, scalar, bytes);
    return are_zeros(bytes, sizeof bytes);
}

/* Of an initial value, or of NULL for none. */
static bool is_all_zeros(const Expr *value)
{
    if (!value || value->kind == EXPR_NULL || value->kind == EXPR_INVALID)
        return true;
    if (value->kind != EXPR_CONSTANT && value->kind != EXPR_STRUCTURE)
        return false;
    bool is_structure = value->kind == EXPR_STRUCTURE;
    int64_t count = is_structure ? value->values.count : expr_element_count(value);
    for (int64_t i = 0; i < count; i++)
        if (is_structure ? !is_all_zeros(value->values.items[i])
                         : !is_zero_scalar(value->type, value->constant.elements[i]))
            return false;
    return true;
}

static bool has_zero_defaults(const Symbol *symbol)
{
    if (symbol->type.category != TYPE_DERIVED || !symbol->type.derived->has_default_value ||
        symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE))
        return true;
    const SymbolList *components = &symbol->type.derived->components;
    for (int i = 0; i < components->count; i++) {
        const Symbol *component = components->items[i];
        if (component->value ? !is_all_zeros(component->value) : !has_zero_defaults(component))
            return false;
    }
    return true;
}

static bool starts_as_zeros(Sema *sema, const Symbol *variable)
{
    for (int i = 0; i < variable->initializers.count; i++)
        if (!is_all_zeros(variable->initializers.items[i].value))
            return false;
    bool is_preset = variable->initializers.count == 0 && takes_preset(variable);
    const char *preset = is_preset ? preset_bytes(sema->arena, &sema->options->presets, variable->type) : NULL;
    int64_t size = variable->type.category == TYPE_CHARACTER ? 1 : type_size(variable->type);
    return (!preset || are_zeros(preset, size)) && has_zero_defaults(variable);
}

void check_initial_sizes(Sema *sema)
{
    for (int i = 0; i < sema->scope->symbols.count && !sema->scope->is_imported; i++) {
        const Symbol *symbol = sema->scope->symbols.items[i];
        if (symbol->kind != SYMBOL_VARIABLE || symbol->type.category == TYPE_INVALID || !symbol_is_static(symbol))
            continue;
        int64_t size = symbol->storage ? symbol->storage->size : symbol_storage_size(symbol);
        if (size > MOST_INITIAL_BYTES && !starts_as_zeros(sema, symbol))
            diag_error(sema->diags, symbol->range,
                       "the initial value of '%s' takes more than %d MiB; assign it at run time", symbol->name,
                       MOST_INITIAL_BYTES / MEBIBYTE);
    }
}

/* ---- FORALL. A mask that must be stored has a dimension for each index around it, besides its own. */

static int rank_of_statement(const Stmt *stmt);

static int rank_of_block(const Block *block, int at_least)
{
    for (int i = 0; i < block->count; i++) {
        int rank = rank_of_statement(block->items[i]);
        at_least = rank > at_least ? rank : at_least;
    }
    return at_least;
}

static int rank_of_statement(const Stmt *stmt)
{
    if (stmt->kind == STMT_FORALL)
        return stmt->concurrent.controls.count + rank_of_block(&stmt->concurrent.body, 0);
    int rank = 0;
    for (int i = 0; stmt->kind == STMT_WHERE && i < stmt->choice.branches.count; i++) {
        const Branch *branch = &stmt->choice.branches.items[i];
        rank = rank_of_block(&branch->body, branch->condition ? branch->condition->rank : rank);
    }
    return rank;
}

void check_forall_rank(Sema *sema, const Stmt *forall)
{
    int within = rank_of_block(&forall->concurrent.body, 0);
    if (within <= MAX_RANK && within + forall->concurrent.controls.count > MAX_RANK)
        diag_unsupported(sema->diags, forall->range,
                         "a FORALL whose indices and masks have more than 15 dimensions together");
}

/* ---- Calls */

/* F2018 18.3.6 would pass it by a descriptor. */
static void refuse_strings_for_c(Sema *sema, const Procedure *procedure, SourceRange range)
{
    for (int i = 0; procedure->is_bind_c && i < procedure->dummies.count; i++) {
        const Symbol *dummy = procedure->dummies.items[i];
        if ((dummy->shape_kind == SHAPE_EXPLICIT || dummy->shape_kind == SHAPE_ASSUMED_SIZE) &&
            type_size(dummy->type) < 0) {
            diag_unsupported(sema->diags, range,
                             "an explicit-shape or assumed-size array of assumed length in a BIND(C) procedure");
            return;
        }
    }
}

static void check_call_convention(Sema *sema, const Expr *call)
{
    const Expr *callee = call->call.callee;
    const Procedure *interface = callee->type.interface;
    refuse_strings_for_c(sema, interface, call->range);
    bool is_dummy = callee->kind == EXPR_PROCEDURE && symbol_has(callee->symbol, ATTR_DUMMY);
    if (interface->result && interface->result->type.length_kind == LENGTH_ASSUMED && !is_dummy)
        diag_unsupported(sema->diags, call->range, "a call to a function whose result has an assumed length");
    for (int i = 0; interface->has_explicit_interface && i < interface->dummies.count; i++) {
        const Symbol *dummy = interface->dummies.items[i];
        const Expr *actual = call->call.arguments.items[i];
        if (actual && actual->rank == 0 && dummy->rank > 0 && symbol_has(dummy, ATTR_VALUE))
            diag_unsupported(sema->diags, actual->range, "a scalar as the start of a VALUE array");
    }
}

void check_conventions(Sema *sema)
{
    const FileState *file = sema->file;
    for (int i = 0; i < file->bodies.count; i++)
        refuse_strings_for_c(sema, file->bodies.items[i], file->bodies.items[i]->range);
    for (int i = 0; i < file->calls.count; i++)
        check_call_convention(sema, file->calls.items[i]);
}
