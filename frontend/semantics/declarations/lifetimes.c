/* Storage that others can see. The standard lets a callee keep an argument's address only if both sides say TARGET or
 * ASYNCHRONOUS, but programs leave those out, as with MPI's requests, and other compilers cope. So this finds the
 * variables whose address may be kept, and gives those of the main program storage that outlives it. */
#include "frontend/semantics/declarations/declarations.h"

typedef struct {
    Arena arena;
    PointerMap passed_to; /* a dummy -> the variables that are passed to it */
    bool keeps_numbers;   /* tasks may share any dummy argument, and unoptimised code has no reason to assume less */
} Passings;

typedef enum { OBJECTS = 1 << 0, OTHERS = 1 << 1 } Arguments; /* the first are those of polymorphic dummies */

/* Through associate names; NULL if it is not part of a variable, or is reached through a pointer anyway. */
static Symbol *variable_behind(const Expr *actual)
{
    for (const Expr *part = actual; part; part = expr_base(part)) {
        const Symbol *whole = expr_whole_symbol(part);
        if (whole && symbol_has(whole, ATTR_POINTER) && !symbol_has(whole, ATTR_ASSOCIATE_NAME))
            return NULL;
    }
    Symbol *root = actual && expr_is_variable(actual) ? expr_root_symbol(actual) : NULL;
    return root && symbol_has(root, ATTR_ASSOCIATE_NAME) ? variable_behind(root->value) : root;
}

void note_address_taken(const Expr *variable)
{
    Symbol *root = variable_behind(variable);
    if (root)
        root->attributes |= ATTR_KEPT;
}

static void mark_kept(const Passings *passings, Symbol *variable)
{
    if (symbol_has(variable, ATTR_KEPT))
        return;
    variable->attributes |= ATTR_KEPT;
    const SymbolList *actuals = pointer_map_get(&passings->passed_to, variable);
    for (int i = 0; actuals && i < actuals->count; i++)
        mark_kept(passings, actuals->items[i]);
}

static void note_passing(Passings *passings, const Symbol *dummy, Symbol *variable)
{
    SymbolList *actuals = pointer_map_get(&passings->passed_to, dummy);
    if (!actuals) {
        actuals = ARENA_NEW(&passings->arena, SymbolList);
        pointer_map_put(&passings->arena, &passings->passed_to, dummy, actuals);
    }
    VECTOR_PUSH(&passings->arena, actuals, variable);
    if (symbol_has(dummy, ATTR_KEPT))
        mark_kept(passings, variable);
}

/* A number given to a module procedure is taken to be used and forgotten. */
static bool unseen_callee_may_keep(const Passings *passings, const Procedure *callee, const Expr *actual)
{
    bool is_number = actual->rank == 0 && actual->type.category != TYPE_DERIVED && actual->kind == EXPR_VARIABLE;
    return !callee->is_pure && !(is_number && callee->kind == PROCEDURE_MODULE && !passings->keeps_numbers);
}

/* `named` is NULL if it is not known which procedure is called. */
static void examine_arguments(Passings *passings, const Expr *call, const Procedure *named, Arguments which)
{
    const Procedure *callee = named ? named : call->call.callee->type.interface;
    callee = named && named->definition ? named->definition : callee;
    for (int i = 0; i < call->call.arguments.count; i++) {
        const Expr *actual = call->call.arguments.items[i];
        const Symbol *dummy = i < callee->dummies.count ? callee->dummies.items[i] : NULL;
        Symbol *variable = variable_behind(actual);
        if (!variable || (dummy && symbol_has(dummy, ATTR_VALUE)) ||
            !(which & (dummy && dummy->type.is_polymorphic ? OBJECTS : OTHERS)))
            continue;
        bool is_seen = named && callee->has_body && dummy;
        if ((dummy && symbol_has(dummy, ATTR_TARGET | ATTR_ASYNCHRONOUS)) ||
            (!is_seen && unseen_callee_may_keep(passings, callee, actual)))
            mark_kept(passings, variable);
        else if (is_seen)
            note_passing(passings, dummy, variable);
    }
}

/* Programs leave TARGET off buffers, not off polymorphic dummies, so for those the extensions in view stand for all. */
static void examine_call(Passings *passings, const Expr *call)
{
    const Expr *callee = call->call.callee;
    int seen = callee->kind == EXPR_BINDING ? callee->binding.declared->family.count : 0;
    for (int i = 0; i < seen; i++) {
        const DerivedType *type = callee->binding.declared->family.items[i];
        examine_arguments(passings, call, type->bindings.items[callee->binding.specific->slot]->procedure->procedure,
                          OBJECTS);
    }
    examine_arguments(passings, call, called_procedure(call), seen ? OTHERS : OBJECTS | OTHERS);
}

static void make_static(Sema *sema, Symbol *symbol)
{
    if (symbol_is_static(symbol))
        return;
    Sema owner = sema_for_scope(sema, symbol->scope);
    symbol->attributes |= ATTR_SAVE;
    name_static_storage(&owner, symbol);
}

/* F2018 8.5.16 saves them all. The others stay local, which no program can tell, so that passes may remove them. */
static void save_visible_variables(Sema *sema, const Procedure *program)
{
    for (int i = 0; i < program->scope->symbols.count; i++) {
        Symbol *symbol = program->scope->symbols.items[i];
        if (symbol->kind == SYMBOL_VARIABLE &&
            (symbol->storage || symbol_has(symbol, ATTR_TARGET | ATTR_VOLATILE | ATTR_ASYNCHRONOUS | ATTR_KEPT)))
            make_static(sema, symbol);
    }
}

/* An internal procedure whose address is taken reaches its host's variables from anywhere. Equivalenced ones overlap
 * as its parameters. */
static void share_with_internals(Sema *sema, const Procedure *host)
{
    for (int i = 0; i < host->internals.count; i++) {
        const Procedure *internal = host->internals.items[i];
        for (int j = 0; j < internal->captured.count; j++) {
            Symbol *symbol = internal->captured.items[j];
            if (internal->address_is_taken && host->kind == PROCEDURE_MAIN)
                make_static(sema, symbol);
            else if (!symbol_is_static(symbol) && (internal->address_is_taken || symbol->storage))
                symbol->attributes |= ATTR_SHARED;
        }
    }
}

/* F2018 15.5.2.13 forbids an internal procedure to change a dummy and use the host's name for it too, but programs do
 * so with a status or a counter, and other compilers cope. */
static void share_scalars_named_twice(const Expr *call)
{
    const Procedure *callee = called_procedure(call);
    if (!callee || !callee->host || !callee->has_body)
        return;
    for (int i = 0; i < call->call.arguments.count; i++) {
        const Expr *actual = call->call.arguments.items[i];
        Symbol *dummy = callee->dummies.items[i];
        if (actual && actual->kind == EXPR_VARIABLE && actual->rank == 0 && !symbol_has(dummy, ATTR_VALUE) &&
            dummy->declaration && dummy->declaration->is_changed &&
            pointer_map_get(&callee->scope->state->is_mentioned, actual->symbol)) {
            dummy->attributes |= ATTR_SHARED;
            actual->symbol->attributes |= ATTR_SHARED;
        }
    }
}

void settle_lifetimes(Sema *sema)
{
    const FileState *file = sema->file;
    Passings passings = {.keeps_numbers = sema->options->openmp || !sema->options->shares_bodies};
    for (int i = 0; i < file->calls.count; i++) {
        examine_call(&passings, file->calls.items[i]);
        share_scalars_named_twice(file->calls.items[i]);
    }
    arena_release(&passings.arena);
    for (int i = 0; i < file->bodies.count; i++) {
        if (file->bodies.items[i]->kind == PROCEDURE_MAIN)
            save_visible_variables(sema, file->bodies.items[i]);
        share_with_internals(sema, file->bodies.items[i]);
    }
}
