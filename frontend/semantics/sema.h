/* Semantic analysis's view of names. Private to frontend/semantics. */
#pragma once

#include "frontend/semantics/check.h"

/* What a name means here, by host and use association too; NULL if nothing. The symbol is ready for use: its type
 * (implicit if need be), shape and value are settled. Inside a function, its name finds the result variable. */
Symbol *scope_lookup(Sema *sema, SyntaxName name);

/* Like scope_lookup, from a given scope outwards: generics of one name in nested scopes are tried in turn. */
Symbol *scope_lookup_from(Sema *sema, Scope *scope, SyntaxName name);

/* Declares an unknown name as a variable of its implicit type, or reports it and gives TYPE_INVALID. */
Symbol *scope_declare_implicitly(Sema *sema, SyntaxName name);

/* Makes `symbol` (a SYMBOL_UNKNOWN, or NULL if new) an external or dummy procedure with an implicit interface. */
Symbol *scope_declare_external(Sema *sema, SyntaxName name, Symbol *symbol, bool is_function);

/* Every reference to a variable or procedure is announced: it settles a SYMBOL_UNKNOWN as a variable, and tells what
 * internal procedures capture. */
void scope_note_reference(Sema *sema, Symbol *symbol);

/* A construct scope for ATTR_INDEX variables. With no type, an index has the one that its name has outside. */
Scope *scope_enter_construct(Sema *sema);
Symbol *scope_declare_index(Sema *sema, SyntaxName name, const Type *type);
Symbol *scope_declare_implied_index(Sema *sema, const SyntaxLoopControl *control);
void scope_leave(Sema *sema);

/* Is `inner` that scope, or inside it? For PRIVATE components and PROTECTED variables. */
bool scope_is_within(const Scope *inner, const Scope *outer);

Type check_type_spec(Sema *sema, const SyntaxType *syntax);

/* default_kinds.c: what the options make of the default kinds, and of a kind that a declaration or a literal states. */
void set_default_kinds(Sema *sema);
int promoted_kind(const FrontendOptions *options, TypeCategory category, int kind);

/* Reports a kind that the intrinsic type does not have. */
bool check_kind(Sema *sema, TypeCategory category, int64_t kind, SourceRange range);

/* TYPE(C_PTR), TYPE(C_FUNPTR) or TYPE(IEEE_CLASS_TYPE). */
Type builtin_type(Sema *sema, BuiltinType which);

/* Adds a procedure that expression checking made up (the wrapper of an intrinsic that is an actual argument) to the
 * file. It has a body, PROCEDURE_INTERNAL as its kind, and no host. */
void sema_add_procedure(Sema *sema, Procedure *procedure);

/* Every call is announced, for the analyses that need the whole file. */
void sema_note_call(Sema *sema, Expr *call);
