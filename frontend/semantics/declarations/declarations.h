/* The checking of specification parts. Private to frontend/semantics.
 *
 * Declarations may come in almost any order, so a scope is checked in three steps. `collect_specification` records what
 * each statement says about each name, and evaluates nothing. A symbol is then *settled* (given its type, shape and
 * value) when it is first looked up, which settles whatever it depends on. `finish_specification` settles the rest. */
#pragma once

#include "frontend/semantics/check_expr.h"
#include "frontend/tree/bindings.h"

typedef VECTOR(Scope *) ModuleList;

typedef enum { UNSETTLED, SETTLING_TYPE, SETTLING, SETTLED } Progress;

/* What the statements of a scope say about one name. */
typedef struct Declaration {
    Progress progress;
    const SyntaxType *type;
    const SyntaxExpr *length, *initial_value;
    bool initial_is_target;
    SyntaxExprList dimensions, codimensions;
    SyntaxName interface; /* of `procedure(interface)` */
    PassedObject object;  /* of a procedure pointer component */
    const SyntaxAttribute *bind;
    const SyntaxStmt *definition; /* of a derived type or a statement function */
    SyntaxNameList member_names;  /* of a generic or a namelist */
    bool is_enumerator, is_abstract, is_equivalenced, is_cray_pointer, is_automatic, is_unchecked;
    bool is_mentioned;    /* its name has been sought */
    bool is_changed;      /* some statement gives it a value */
    bool is_shared;       /* some DO CONCURRENT names it in SHARED or REDUCE */
    Symbol *counted_from; /* of an enumerator with no value of its own: the latest with one, or the first */
    int steps;            /* from that one */
    struct CommonBlock *common;
    const char *refusal; /* of an entity of gfortran's that situ cannot use: what is not supported */
    Symbol *rivals[2];   /* if set, the name is ambiguous: modules give it both of these meanings */
} Declaration;

typedef struct CommonBlock {
    SyntaxName name;
    const SyntaxAttribute *bind;
    SharedStorage storage;
} CommonBlock;

/* All the USE statements of a scope for one module. */
typedef struct {
    const char *name;
    const SyntaxStmt *unsought; /* one of them, until the module has been sought */
    Scope *module;
    bool is_whole;         /* some statement has no ONLY */
    bool serves_interface; /* of the scope's procedure */
    StringMap renamed;     /* names of the module that have another name here */
} ModuleUse;

/* What one item of an ONLY list or a rename asks for. Several may give one local name. */
typedef struct ListedName {
    ModuleUse *use;
    SyntaxName remote;
    Symbol *symbol; /* once it has been sought: what this and all the earlier ones give */
    struct ListedName *earlier;
    bool is_mentioned; /* of the latest */
} ListedName;

typedef struct {
    SyntaxName name;
    bool is_private;
} Access;

enum { LETTER_COUNT = 26 };

typedef struct ScopeState {
    const FrontendOptions *options;
    const char *qualified_name; /* the prefix of the link names of its variables */
    const SyntaxStmt *unit;
    SymbolList declared; /* in order of first appearance */
    int first_executable, block_count;
    bool is_collected, saves_all, is_evaluating_bounds;
    SyntaxBlock data_statements;
    SyntaxExprList equivalences;
    VECTOR(Scope *) interface_bodies;
    VECTOR(CommonBlock *) common_blocks;
    StringMap common_block_named;

    const SyntaxType *implicit_types[LETTER_COUNT];
    bool has_implicit_none, requires_external;
    PointerMap declared_types; /* by syntax, which the entries of a procedure share */

    VECTOR(ModuleUse *) whole_modules;
    bool lacks_module; /* one could not be loaded, and any unknown name may be its */
    StringMap use_of_module;
    StringMap listed; /* the latest ListedName, by local name */
    StringList listed_names, renamed_names;
    StringMap used; /* remembers the answers of find_used_symbol */
    int module_number;
    unsigned char *visible_modules; /* bits, by number: this module, and those whose names it passes on wholesale */
    bool is_private_by_default, gives_access_to_modules;
    StringMap access;
    VECTOR(Access *) access_list;

    /* Of a module. */
    struct ModuleFile *file; /* once it has been written or opened */
    StringList published;    /* the names whose meaning it decides, rather than passes on */
    StringMap is_published;
    Symbol *(*build_symbol)(Sema *sema, Scope *module, const char *name); /* of one that has no statements */
    bool is_checked_whole, lacks_statements, has_separate_procedures;

    /* What a module file needs to know of a procedure. */
    ModuleList modules_within;  /* used here or in any scope inside; of a module, outside its procedures */
    bool has_interface;         /* it is settled, and what follows does not change it */
    int interface_symbol_count; /* the first of the scope's symbols are those that it needed */
    StringMap listed_for_interface;

    bool is_only_interface;     /* a procedure of an imported module, whose statements are never checked */
    Symbol *separate_interface; /* of the definition of a separate module procedure */
    bool is_interface_body, imports_all, imports_only;
    StringMap imports;

    struct CalledNames *called_names;
    SymbolList mentioned; /* symbols of enclosing procedures */
    PointerMap is_mentioned;
} ScopeState;

typedef struct FileState {
    CheckedFile checked;
    const FrontendOptions *options;
    ModuleLibrary *library;
    StringMap modules, intrinsic_modules, global_names;
    StringMap modules_naming; /* name -> the modules that declare, list, rename, hide or publish it */
    int module_count;
    VECTOR(CommonBlock *) common_blocks;
    ProcedureList bodies; /* every procedure whose statements have been checked */
    ExprList calls;
    ExprList external_calls;           /* through implicit interfaces */
    VECTOR(DerivedType *) bound_types; /* those with bindings or final subroutines */
    int open_types;                    /* derived types that are being laid out */
    SymbolList deferred;               /* to settle once there are none */
} FileState;

/* scopes.c */
Scope *scope_new(Sema *sema, ScopeKind kind, const char *name, Scope *host);
Sema sema_for_scope(const Sema *sema, Scope *scope);
void scope_enter_with_intrinsic(Sema *sema, SyntaxName name, const Intrinsic *intrinsic);
Symbol *symbol_new(Sema *sema, SymbolKind kind, SyntaxName name);
Symbol *invalid_variable(Sema *sema, SyntaxName name); /* stands for a name once its fault is reported */
void scope_add(Sema *sema, Symbol *symbol);
Symbol *find_symbol(Sema *sema, Scope *scope, const char *name); /* like scope_lookup, but settles nothing */
Symbol *find_behind_generics(Sema *sema, const char *name);
Symbol *declare_local(Sema *sema, SyntaxName name);
Symbol *declare_new(Sema *sema, SymbolKind kind, SyntaxName name);
Symbol *lookup_variable(Sema *sema, SyntaxName name);
bool report_if_ambiguous(Sema *sema, const Symbol *symbol, SyntaxName name);

/* implicit_typing.c */
void collect_implicit(Sema *sema, const SyntaxStmt *stmt);
Type implicit_type(Sema *sema, SyntaxName name);
bool has_implicit_type(Sema *sema, const char *name);
const char *nearest_name(Sema *sema, const char *name);

/* use_association.c */
void collect_use(Sema *sema, const SyntaxStmt *stmt);
Symbol *find_used_symbol(Sema *sema, Scope *scope, const char *name);
bool passes_on_names_of(const Scope *module, const ModuleUse *use); /* by default */
void settle_imported(Sema *sema, Symbol *symbol);
void add_specifics(Sema *sema, Symbol *generic, const SymbolList *specifics);
void use_whole_module(Sema *sema, const char *name, Scope *module); /* NULL if it could not be found */
void publish_names(Sema *sema, const StringList *names);            /* once its whole modules are known */
void publish_declared_names(Sema *sema);

/* modules.c, intrinsic_modules.c */
void check_module(Sema *sema, const SyntaxStmt *unit);
Scope *find_module(Sema *sema, const SyntaxStmt *use);
Scope *find_parent_module(Sema *sema, SyntaxName identifier); /* of the submodule that is being checked */
Scope *find_intrinsic_module(Sema *sema, const char *name);
void note_access_to_ieee_modules(Sema *sema, Procedure *procedure);
Scope *module_new(Sema *sema, const char *name, const FrontendOptions *options, bool is_imported);
void check_module_statements(Sema *sema, Scope *module, const SyntaxStmt *unit); /* but for its procedures' */
void load_module(Sema *sema, Scope *module); /* does that for an imported one, once */
void import_called_bodies(Sema *sema);

/* submodules.c */
bool is_separate_procedure(const SyntaxStmt *unit); /* its interface body or its definition */
const Scope *ancestor_module(const Scope *scope);
void attach_to_parent(Sema *sema, Scope *submodule, SyntaxName parent_name);
void note_separate_interface(Sema *sema, Procedure *interface, bool is_abstract);
Procedure *define_separate_procedure(Sema *sema, const SyntaxStmt *unit); /* NULL after an error */
void inherit_interface(Sema *sema, Procedure *procedure);
void compare_with_separate_interface(Sema *sema, const Procedure *procedure);

/* specification.c */
bool is_specification_statement(const SyntaxStmt *stmt);
void collect_uses(Sema *sema, const SyntaxBlock *body);
void collect_specification(Sema *sema, const SyntaxBlock *body);
void finish_specification(Sema *sema);
void finish_scope(Sema *sema);                  /* after its statements, which may declare more */
void finish_symbol(Sema *sema, Symbol *symbol); /* what that does for one symbol that shares no storage */

/* attributes.c */
void collect_declaration(Sema *sema, const SyntaxStmt *stmt);
void describe_entity(Sema *sema, Symbol *symbol, const SyntaxStmt *stmt, const SyntaxEntity *entity);
void give_dimensions(Sema *sema, Symbol *symbol, const SyntaxEntity *entity);
void set_access(Sema *sema, SyntaxName name, bool is_private);
const SyntaxAttribute *find_attribute(const SyntaxAttributeList *attributes, SyntaxAttributeKind kind);
const char *binding_label(Sema *sema, const SyntaxAttribute *bind, const char *name);

/* constraints.c */
void check_entity_constraints(Sema *sema, Symbol *symbol);

/* type_specs.c */
Type declared_type(Sema *sema, const SyntaxType *syntax);
Symbol *find_derived_type(Sema *sema, SyntaxName name);
void set_length(Sema *sema, Type *type, const SyntaxExpr *syntax);
Expr *check_specification_expr(Sema *sema, const SyntaxExpr *syntax, const char *role);

/* entities.c */
void settle_symbol(Sema *sema, Symbol *symbol);
void settle_shape(Sema *sema, Symbol *symbol);
void make_unchecked(Sema *sema, Symbol *dummy); /* NO_ARG_CHECK: it takes the address of anything */
Expr *check_initial_value(Sema *sema, Symbol *symbol);
Expr *check_initial_target(Sema *sema, Symbol *pointer, const SyntaxExpr *syntax);
bool has_constant_size(const Symbol *symbol);

/* derived_types.c */
void collect_derived_type(Sema *sema, const SyntaxStmt *stmt);
void append_component(Sema *sema, DerivedType *type, Symbol *component);
void complete_layout(DerivedType *type);
void settle_derived_type(Sema *sema, Symbol *symbol);

/* bindings.c */
void define_bindings(Sema *sema, DerivedType *type, const SyntaxBlock *statements);
void settle_bindings(Sema *sema, const DerivedType *type);
void settle_all_bindings(Sema *sema);
PassedObject passed_object_of(Sema *sema, const SyntaxAttributeList *attributes);
bool is_accessible(const Sema *sema, bool is_private, const Scope *home);
/* These give one that is private too, if there is no other. */
const SpecificBinding *find_specific_binding(const Sema *sema, const DerivedType *type, const char *name);
const GenericBinding *find_generic_binding(const DerivedType *type, const char *name);

/* binding_constraints.c */
void check_bindings(Sema *sema, const DerivedType *type);
const Symbol *find_impure_final(const DerivedType *type);

/* interfaces.c */
const char *generic_member_fault(const char *generic, const Procedure *specific, const Procedure *first);
void collect_interface(Sema *sema, const SyntaxStmt *stmt);
void collect_generic_statement(Sema *sema, const SyntaxStmt *stmt);
void settle_generic(Sema *sema, Symbol *generic);
void settle_procedure_symbol(Sema *sema, Symbol *symbol);
void give_implicit_interface(Sema *sema, Symbol *symbol, Type result_type);
Symbol *find_interface(Sema *sema, SyntaxName name);
void check_generic(Sema *sema, const Symbol *generic);

/* procedures.c */
Procedure *procedure_new(Sema *sema, const SyntaxStmt *unit, ProcedureKind kind);
void declare_contained_procedures(Sema *sema, ProcedureList *procedures);
void settle_interface(Sema *sema, Procedure *procedure);
void check_procedure(Sema *sema, Procedure *procedure);

/* entries.c */
void declare_other_entries(Sema *sema, const SyntaxStmt *unit); /* their dummies and results */
void join_entry_results(Sema *sema, Procedure *function);

/* cray_pointers.c */
void collect_cray_pointers(Sema *sema, const SyntaxStmt *stmt);
Type cray_pointer_type(void);
void settle_pointee(Sema *sema, Symbol *pointee);
const char *cray_fault(const Symbol *symbol); /* as those of constraints.c */

/* statement_functions.c */
bool collect_statement_function(Sema *sema, const SyntaxStmt *stmt);
void settle_statement_function(Sema *sema, Symbol *function);

/* captures.c */
void note_mention(Sema *sema, Symbol *symbol);
void find_captures(Sema *sema, Procedure *host);

/* called_names.c */
typedef enum { NOT_CALLED, CALLED_AS_FUNCTION, CALLED_AS_SUBROUTINE, PERHAPS_CALLED } CallForm;
CallForm how_name_is_called(Sema *sema, const char *name);
bool is_name_called(const Scope *scope, const char *name); /* as far as the former has seen */

/* storage.c */
CommonBlock *common_block_named(Sema *sema, SyntaxName name);
void collect_common(Sema *sema, const SyntaxStmt *stmt);
void collect_equivalence(Sema *sema, const SyntaxStmt *stmt);
void lay_out_shared_storage(Sema *sema);
void name_static_storage(Sema *sema, Symbol *symbol);
void unify_common_sizes(Sema *sema);

/* lifetimes.c */
void note_address_taken(const Expr *variable);
void settle_lifetimes(Sema *sema);

/* link_names.c */
const char *external_link_name(Sema *sema, const char *name); /* of a procedure or a COMMON block */
void check_link_names(Sema *sema);

/* data.c */
void check_data(Sema *sema, const SyntaxStmt *stmt);

/* element_offsets.c: `count` adjacent elements, the first `offset` bytes into the variable. */
typedef struct {
    int64_t offset, count;
} ElementRun;
typedef VECTOR(ElementRun) ElementRuns;

/* Appends the elements of a designator in order. Reports one whose subscripts are not constant or in bounds. */
bool designator_elements(Sema *sema, const Expr *designator, ElementRuns *runs);
