/* What the grammar's actions call. `build_` makes a node, `add_` extends one, `set_` gives a statement its role. */
#pragma once

#include "frontend/syntax/parser.h"

#define NO_EXPRS ((SyntaxExprList){0})
#define NO_ATTRIBUTES ((SyntaxAttributeList){0})

typedef enum { LOCALITY_LOCAL, LOCALITY_LOCAL_INIT, LOCALITY_SHARED, LOCALITY_REDUCE } Locality;

/* build_expr.c */
SyntaxExprList list_of(Parser *parser, SyntaxExpr *only);
SyntaxExpr *build_expr(Parser *parser, SyntaxExprKind kind, SourceRange range);
SyntaxExpr *build_literal(Parser *parser, const Token *token);
char read_character(const Parser *parser, const char **text); /* of a string or a format; knows -fbackslash */
SyntaxExpr *build_name(Parser *parser, SyntaxName name);
SyntaxExpr *build_apply(Parser *parser, SourceRange range, SyntaxExpr *base, SyntaxExprList arguments);
SyntaxExpr *build_member(Parser *parser, SyntaxExpr *base, SyntaxName name);
SyntaxExpr *build_operation(Parser *parser, SyntaxExpr *left, const Token *op, SyntaxExpr *right);
SyntaxExpr *build_parens(Parser *parser, SourceRange range, SyntaxExprList items);
SyntaxExpr *build_implied_do(Parser *parser, SourceRange range, SyntaxExprList items, const SyntaxLoopControl *control);
SyntaxExpr *build_constructor(Parser *parser, SourceRange range, SyntaxType *type, SyntaxExprList items);
SyntaxExpr *build_keyword(Parser *parser, SyntaxName name, SyntaxExpr *value);
SyntaxExpr *build_triplet(Parser *parser, SourceRange range, SyntaxExpr *first, SyntaxExpr *last, SyntaxExpr *step);
SyntaxLoopControl *build_control(Parser *parser, SyntaxName variable, SyntaxExpr *first, SyntaxExpr *last,
                                 SyntaxExpr *step);

/* build_stmt.c */
int build_label(Parser *parser, const Token *digits);
SyntaxStmt *build_stmt(Parser *parser, SyntaxStmtKind kind, SourceRange range);
SyntaxStmt *build_with_arguments(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExprList arguments);
SyntaxStmt *build_with_names(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxNameList names);
SyntaxStmt *build_assignment(Parser *parser, SyntaxStmtKind kind, SyntaxExpr *target, SyntaxExpr *value);
SyntaxStmt *build_call(Parser *parser, SourceRange range, SyntaxExpr *call);
SyntaxStmt *build_allocate(Parser *parser, SourceRange range, SyntaxType *type, SyntaxExprList arguments);
SyntaxStmt *build_stop(Parser *parser, const Token *verb, SourceRange range, SyntaxExpr *code, SyntaxExpr *quiet);
SyntaxStmt *build_leave(Parser *parser, const Token *verb, SourceRange range, SyntaxName construct);
SyntaxStmt *build_go_to(Parser *parser, SourceRange range, int label);
SyntaxStmt *build_branch_on(Parser *parser, SyntaxStmt *labels, SyntaxStmtKind kind, SourceRange range,
                            SyntaxExpr *selector);
SyntaxStmt *build_io(Parser *parser, const Token *verb, SourceRange range, SyntaxExprList controls,
                     SyntaxExprList items);
SyntaxStmt *build_default_unit_io(Parser *parser, const Token *verb, SourceRange range, SyntaxExpr *format,
                                  SyntaxExprList items);
SyntaxStmt *build_format(Parser *parser, SourceRange range, const Token *text);
/* An IF or a WHERE. As for FORALL, `action` is that of the one-line form, or NULL. */
SyntaxStmt *build_guarded(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExpr *test, SyntaxStmt *action);
SyntaxStmt *build_select(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExpr *selector);
SyntaxStmt *build_do(Parser *parser, SourceRange range, const SyntaxLoopControl *control, SyntaxExpr *condition);
SyntaxStmt *build_concurrent(Parser *parser, SyntaxType *index_type, const SyntaxLoopControl *first);
SyntaxStmt *build_forall(Parser *parser, SyntaxStmt *header, SourceRange range, SyntaxStmt *action);
SyntaxStmt *build_block(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExprList associations);
void add_locality(Parser *parser, SyntaxStmt *loop, Locality locality, SyntaxNameList names);

/* build_declaration.c */
SyntaxType *build_type(Parser *parser, SyntaxTypeKind kind, SourceRange range);
SyntaxType *build_type_from_expr(Parser *parser, SyntaxExpr *expr);
SyntaxType *build_class(Parser *parser, SourceRange range, SyntaxExpr *name_or_star);
SyntaxExpr *build_double_type_name(Parser *parser, const Token *keyword);
SyntaxAttribute *build_attribute(Parser *parser, SyntaxAttributeKind kind, SourceRange range, SyntaxExprList arguments);
/* A refused attribute is NULL, and is left out. */
SyntaxAttributeList add_attribute(Parser *parser, SyntaxAttributeList list, const SyntaxAttribute *attribute);
SyntaxEntity *build_entity(Parser *parser, SyntaxName name, SyntaxExprList dimensions);
SyntaxName build_operator_name(Parser *parser, SourceRange range, const Token *op);
SyntaxStmt *build_declaration(Parser *parser, SourceRange range, SyntaxType *type, SyntaxAttributeList attributes,
                              SyntaxEntityList entities);
SyntaxStmt *build_procedure_declaration(Parser *parser, SourceRange range, SyntaxExpr *interface,
                                        SyntaxAttributeList attributes, SyntaxEntityList entities);
SyntaxStmt *build_attribute_stmt(Parser *parser, SourceRange range, const SyntaxAttribute *attribute,
                                 SyntaxEntityList entities);
SyntaxStmt *build_keyword_stmt(Parser *parser, SourceRange range, const Token *keyword, SyntaxEntityList entities);
SyntaxStmt *build_generic(Parser *parser, SourceRange range, SyntaxAttributeList attributes, SyntaxName name,
                          SyntaxNameList specifics);
SyntaxStmt *build_use(Parser *parser, SyntaxName nature, SyntaxName module);
void add_rename(Parser *parser, SyntaxStmt *use, SyntaxRename rename);
void add_implicit_rule(Parser *parser, SyntaxStmt *implicit, SyntaxType *type, SyntaxExprList letters);
void add_equivalence(Parser *parser, SyntaxStmt *equivalence, SourceRange range, SyntaxExprList objects);
/* These two make the set or the statement if it is NULL. */
SyntaxDataSet *add_data_value(Parser *parser, SyntaxDataSet *set, SyntaxExpr *repeat, SyntaxExpr *value);
SyntaxStmt *add_group(Parser *parser, SyntaxStmt *stmt, SyntaxStmtKind kind, SyntaxName name,
                      const SyntaxEntity *first);
/* A procedure's heading so far: what comes before FUNCTION or SUBROUTINE. */
SyntaxStmt *build_prefix(Parser *parser, SyntaxAttributeList before, SyntaxType *type, SyntaxAttributeList after);
SyntaxStmt *build_procedure(Parser *parser, SyntaxStmtKind kind, SyntaxStmt *prefix, SyntaxName name,
                            SyntaxNameList dummies);
void add_result(Parser *parser, SyntaxStmt *procedure, SyntaxName name);

/* build_old.c */
SyntaxType *build_byte_type(Parser *parser, SourceRange range);
void read_hollerith(Parser *parser, SyntaxExpr *literal, const Token *token);
SyntaxExpr *build_label_argument(Parser *parser, SourceRange range, int label);
SyntaxStmt *build_branching_call(Parser *parser, SyntaxStmt *stmt); /* the CALL itself, if it has no labels */
void set_dummies(Parser *parser, SyntaxStmt *heading, SyntaxNameList dummies); /* an asterisk has no name */
/* %VAL and %REF arrive as keywords, with their sign. */
SyntaxExpr *build_argument_function(Parser *parser, SourceRange range, SyntaxName name, SyntaxExpr *operand);
SyntaxStmt *build_assigned(Parser *parser, SyntaxStmt *labels, SyntaxStmtKind kind, SourceRange range, SyntaxName name);
void add_slashed_values(Parser *parser, SyntaxEntity *entity, SyntaxDataSet *values);

/* build_coarrays.c */
void require_coarrays(Parser *parser, SourceRange range);
SyntaxStmt *build_image_control(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExprList arguments);
void set_image_block(Parser *parser, SyntaxStmt *first, const Token *name);
void set_end_team(Parser *parser, const Token *keyword, SyntaxExprList arguments, SyntaxName name);

/* build_role.c */
void set_simple(Parser *parser, SyntaxStmt *node);
void set_construct(Parser *parser, SyntaxStmt *node, const Token *name);
void set_unit(Parser *parser, Construct construct, SyntaxName name);
void set_submodule(Parser *parser, SyntaxName ancestor, SyntaxName parent, SyntaxName name);
void set_interface(Parser *parser, SyntaxName name, bool is_abstract);
void set_derived_type(Parser *parser, SyntaxName name, SyntaxAttributeList attributes);
void set_arm(Parser *parser, Construct construct, SyntaxExprList tests, SyntaxName name);
void set_type_guard(Parser *parser, SyntaxType *guard, SyntaxName name); /* NULL for CLASS DEFAULT */
void set_rank_guard(Parser *parser, SyntaxExprList rank, SyntaxName name);
void set_end(Parser *parser, const Token *keyword, SyntaxName name);
