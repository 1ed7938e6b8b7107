/* The grammar of one statement. There are no precedence declarations, so nothing hides a conflict.
 * It accepts more than Fortran does: semantic analysis rejects the rest, and can say why. */
%require "3.6"
%expect 0
%define api.prefix {fortran_}
%define api.pure full
%define api.push-pull push
%define api.token.raw
%define api.token.prefix {TOKEN_}
%define api.location.type {SourceRange}
%define parse.lac full
%define parse.error custom
%locations
%parse-param {Parser *parser}

%code requires {
#include "frontend/syntax/build.h"
}

%code {
#define YYLLOC_DEFAULT(result, parts, count)                                                                           \
    ((result) = (count) ? source_span(YYRHSLOC(parts, 1), YYRHSLOC(parts, count))                                      \
                        : (SourceRange){YYRHSLOC(parts, 0).end, YYRHSLOC(parts, 0).end})

#define EMPTY(value) ((value) = (__typeof__(value)){0})
#define PUSH(list, ...) VECTOR_PUSH(parser->arena, &(list), __VA_ARGS__)
#define ONE(list, ...) do { EMPTY(list); PUSH(list, __VA_ARGS__); } while (0)
#define REFUSE(range, feature) diag_unsupported(parser->diags, range, feature)

/* Syntax errors go to yyreport_syntax_error, so this is called only when the stack is full. */
static void fortran_error(const SourceRange *range, Parser *parser, const char *message)
{
    (void)message;
    report_too_deep(parser, *range);
}
}

%union {
    const Token *token;
    int number;
    SyntaxName name;
    SyntaxNameList names;
    SyntaxExpr *expr;
    SyntaxExprList exprs;
    SyntaxLoopControl *control;
    SyntaxType *type;
    SyntaxAttribute *attribute;
    SyntaxAttributeList attributes;
    SyntaxEntity *entity;
    SyntaxEntityList entities;
    SyntaxDataSet *data_set;
    SyntaxRename rename;
    SyntaxStmt *stmt;
}

%token <token> NAME DIGITS LITERAL SIGN STAR "*" SLASH "/" POWER "**" CONCAT "//" RELATION NOT AND OR EQV DEFINED_OPERATOR
%token OPEN_PAREN "(" CLOSE_PAREN ")" OPEN_BRACKET "[" CLOSE_BRACKET "]" OPEN_CONSTRUCTOR "(/" CLOSE_CONSTRUCTOR "/)"
%token COMMA "," COLON ":" COLONS "::" DOTS ".." EQUALS "=" ARROW "=>" PERCENT "%"
%token STRAY /* a character that no rule takes */

/* Made by parse.c: a mark before an assignment, the name before a construct, the "(" of an I/O control list, all
 * that follows FORMAT, and the comma that may end CHARACTER*3. */
%token <token> ASSIGNS CONSTRUCT_NAME OPEN_CONTROLS FORMAT_TEXT LENGTH_COMMA

/* See keywords.def. */
%token <token> ABSTRACT ACCESS ALL ALLOCATE ASSIGNMENT ASSOCIATE BASE_TYPE BIND BINDING_FLAG BLOCK BLOCK_DATA CALL CASE CLASS
    CODIMENSION COMMON CONCURRENT CONTAINS CONTINUE DATA DEFAULT DIMENSION DIRECTION DO DOUBLE_TYPE ELSE ELSE_IF
    ELSE_WHERE END END_INTERFACE END_NAMED ENUM ENUMERATOR EQUIVALENCE EXTENDS FILE_VERB FINAL FLAG FORALL FORMAT FUNCTION GENERIC
    GO_TO IF IMPLICIT IMPORT INQUIRE INTENT INTERFACE IS LEAVE LOCALITY MODULE NAMELIST NONE NOPASS ONLY OPERATOR
    PARAMETER PASS POINTER POSITION PREFIX PRINT PROCEDURE PROGRAM RANK READ REDUCE REFUSED RELEASE RESULT RETURN SAVE
    SELECT_CASE SELECT_RANK SELECT_TYPE SEQUENCE STOP SUBMODULE SUBROUTINE THEN TYPE TYPE_PARAMETER USE WHERE WHILE WRITE
%token <token> ASSIGN BYTE ENTRY TO
%token <token> CHANGE_TEAM CRITICAL END_TEAM IMAGE_CONTROL

%type <token> operator
%type <number> label
%type <name> name name_opt dummy generic generic_opt common_name
%type <names> names dummies dummies_opt dummy_list
%type <expr> expr expr_opt equivalence disjunction conjunction negation relation concatenation sum term factor power
    unary primary designator literal argument argument_value length association allocation format data_object
    data_constant signed_term elements interface selector
%type <exprs> coindices exprs arguments team arguments_opt parens_opt associations allocations io_tail io_items data_objects
%type <control> do_range implied_range index_range
%type <type> type selected_type base_type type_prefix type_argument
%type <attribute> attribute flag intent bind prefix
%type <attributes> attributes prefixes
%type <entity> entity sized shaped listed parameter
%type <entities> entities listed_entities parameters generics
%type <rename> rename
%type <stmt> entry cray_pointers
%type <data_set> data_set data_values
%type <stmt> image_block action assignment io jump_labels construct loop concurrent concurrent_header indices
    procedure_heading typed_prefix declaration use use_module use_list implicit data common namelist equivalence_sets

%%

line
    : statement
    | DIGITS statement
    ;

statement
    : action                                    { set_simple(parser, $action); }
    | declaration                               { set_simple(parser, $declaration); }
    | IF "(" expr ")" action                    { set_simple(parser, build_guarded(parser, SYNTAX_IF, @$, $expr, $action)); }
    | FORMAT FORMAT_TEXT[text]                  { set_simple(parser, build_format(parser, @$, $text)); }
    | construct                                 { set_construct(parser, $construct, NULL); }
    | CONSTRUCT_NAME[name] ":" construct        { set_construct(parser, $construct, $name); }
    | image_block                               { set_image_block(parser, $image_block, NULL); }
    | CONSTRUCT_NAME[name] ":" image_block      { set_image_block(parser, $image_block, $name); }
    | CONSTRUCT_NAME ":" REFUSED                { REFUSE(@REFUSED, $REFUSED->text); }
    | heading
    | arm
    | CONTAINS                                  { parser->statement.role = ROLE_CONTAINS; }
    | END                                       { set_end(parser, $END, (SyntaxName){0}); }
    | END_NAMED name_opt                        { set_end(parser, $END_NAMED, $name_opt); }
    | END_TEAM parens_opt name_opt              { set_end_team(parser, $END_TEAM, $parens_opt, $name_opt); }
    | END_INTERFACE generic_opt                 { set_end(parser, $END_INTERFACE, $generic_opt); }
    ;

/* ---- Executable statements. One that is refused is NULL. ---- */

action
    : assignment
    | io
    | CALL designator                           { $$ = build_branching_call(parser, build_call(parser, @$, $designator)); }
    | WHERE "(" expr ")" assignment             { $$ = build_guarded(parser, SYNTAX_WHERE, @$, $expr, $assignment); }
    | FORALL concurrent_header assignment       { $$ = build_forall(parser, $concurrent_header, @$, $assignment); }
    | ALLOCATE "(" allocations ")"              { $$ = build_allocate(parser, @$, NULL, $allocations); }
    | ALLOCATE "(" type_prefix allocations ")"  { $$ = build_allocate(parser, @$, $type_prefix, $allocations); }
    | IMAGE_CONTROL parens_opt                  { $$ = build_image_control(parser, $IMAGE_CONTROL->value, @$, $parens_opt); }
    | RELEASE "(" arguments ")"                 { $$ = build_with_arguments(parser, $RELEASE->value, @$, $arguments); }
    | STOP expr_opt                             { $$ = build_stop(parser, $STOP, @$, $expr_opt, NULL); }
    | STOP expr_opt "," argument                { $$ = build_stop(parser, $STOP, @$, $expr_opt, $argument); }
    | LEAVE name_opt                            { $$ = build_leave(parser, $LEAVE, @$, $name_opt); }
    | CONTINUE                                  { $$ = build_stmt(parser, SYNTAX_CONTINUE, @$); }
    | RETURN                                    { $$ = build_stmt(parser, SYNTAX_RETURN, @$); }
    | GO_TO label                               { $$ = build_go_to(parser, @$, $label); }
    | GO_TO "(" jump_labels ")" comma_opt expr  { $$ = build_branch_on(parser, $jump_labels, SYNTAX_GO_TO, @$, $expr); }
    | IF "(" expr ")" jump_labels               { $$ = build_branch_on(parser, $jump_labels, SYNTAX_ARITHMETIC_IF, @$, $expr); }
    | ASSIGN label TO name                      { $$ = build_assigned(parser, build_go_to(parser, @$, $label), SYNTAX_ASSIGN_LABEL, @$, $name); }
    | GO_TO name                                { $$ = build_assigned(parser, NULL, SYNTAX_ASSIGNED_GO_TO, @$, $name); }
    | GO_TO name comma_opt "(" jump_labels ")"  { $$ = build_assigned(parser, $jump_labels, SYNTAX_ASSIGNED_GO_TO, @$, $name); }
    | RETURN expr                               { $$ = build_stmt(parser, SYNTAX_RETURN, @$); $$->expr = $expr; }
    | REFUSED                                   { $$ = NULL; REFUSE(@$, $REFUSED->text); }
    ;

assignment
    : ASSIGNS designator "=" expr               { $$ = build_assignment(parser, SYNTAX_ASSIGNMENT, $designator, $expr); }
    | ASSIGNS designator "=>" expr              { $$ = build_assignment(parser, SYNTAX_POINTER_ASSIGNMENT, $designator, $expr); }
    ;

jump_labels
    : label                                     { $$ = build_go_to(parser, @$, $label); }
    | jump_labels "," label                     { PUSH($$->jump.labels, $label); }
    ;

allocations
    : allocation                                { ONE($$, $allocation); }
    | allocations "," allocation                { PUSH($$, $allocation); }
    ;

allocation
    : expr
    | name "=" expr                             { $$ = build_keyword(parser, $name, $expr); }
    ;

io
    : PRINT format io_tail                      { $$ = build_default_unit_io(parser, $1, @$, $format, $io_tail); }
    | READ format io_tail                       { $$ = build_default_unit_io(parser, $1, @$, $format, $io_tail); }
    | READ OPEN_CONTROLS arguments ")" io_items { $$ = build_io(parser, $1, @$, $arguments, $io_items); }
    | WRITE "(" arguments ")" io_items          { $$ = build_io(parser, $1, @$, $arguments, $io_items); }
    | INQUIRE "(" arguments ")" io_items        { $$ = build_io(parser, $1, @$, $arguments, $io_items); }
    | FILE_VERB "(" arguments ")"               { $$ = build_io(parser, $1, @$, $arguments, NO_EXPRS); }
    | POSITION OPEN_CONTROLS arguments ")"      { $$ = build_io(parser, $1, @$, $arguments, NO_EXPRS); }
    | POSITION expr                             { $$ = build_io(parser, $1, @$, list_of(parser, $expr), NO_EXPRS); }
    ;

format
    : expr
    | "*"                                       { $$ = build_expr(parser, SYNTAX_STAR, @$); }
    ;

io_items
    : io_tail
    | exprs
    ;

io_tail
    : %empty                                    { EMPTY($$); }
    | "," exprs                                 { $$ = $exprs; }
    ;

/* ---- Constructs ---- */

construct
    : IF "(" expr ")" THEN                      { $$ = build_guarded(parser, SYNTAX_IF, @$, $expr, NULL); }
    | WHERE "(" expr ")"                        { $$ = build_guarded(parser, SYNTAX_WHERE, @$, $expr, NULL); }
    | SELECT_CASE "(" expr ")"                  { $$ = build_select(parser, SYNTAX_SELECT_CASE, @$, $expr); }
    | DO last_label_opt comma_opt loop          { $$ = $loop; }
    | FORALL concurrent_header                  { $$ = build_forall(parser, $concurrent_header, @$, NULL); }
    | ASSOCIATE "(" associations ")"            { $$ = build_block(parser, SYNTAX_ASSOCIATE, @$, $associations); }
    | BLOCK                                     { $$ = build_block(parser, SYNTAX_BLOCK, @$, NO_EXPRS); }
    | SELECT_TYPE "(" selector ")"              { $$ = build_select(parser, SYNTAX_SELECT_TYPE, @$, $selector); }
    | SELECT_RANK "(" selector ")"              { $$ = build_select(parser, SYNTAX_SELECT_RANK, @$, $selector); }
    ;

image_block
    : CRITICAL parens_opt                       { $$ = build_image_control(parser, SYNTAX_SYNC_MEMORY, @$, $parens_opt); }
    | CHANGE_TEAM "(" team[list] ")"            { $$ = build_image_control(parser, SYNTAX_CHANGE_TEAM, @$, $list); }
    ;

team
    : arguments
    | team "=>" arguments                       { REFUSE(@2, "coarray associations in CHANGE TEAM"); }
    ;

last_label_opt
    : %empty
    | label                                     { parser->statement.last_label = $label; }
    ;

loop
    : %empty                                    { $$ = build_do(parser, @$, NULL, NULL); }
    | do_range                                  { $$ = build_do(parser, @$, $do_range, NULL); }
    | WHILE "(" expr ")"                        { $$ = build_do(parser, @$, NULL, $expr); }
    | concurrent
    ;

do_range
    : name "=" expr "," expr                    { $$ = build_control(parser, $name, $3, $5, NULL); }
    | name "=" expr "," expr "," expr           { $$ = build_control(parser, $name, $3, $5, $7); }
    ;

implied_range
    : do_range
    | type_prefix do_range                      { $$ = $do_range; $$->type = $type_prefix; }
    ;

concurrent
    : CONCURRENT concurrent_header              { $$ = $concurrent_header; }
    | concurrent LOCALITY "(" names ")"         { add_locality(parser, $$, $LOCALITY->value, $names); }
    | concurrent REDUCE "(" reduction ":" names ")" { add_locality(parser, $$, LOCALITY_REDUCE, $names); }
    | concurrent DEFAULT "(" NONE ")"
    ;

reduction
    : operator
    | NAME
    ;

concurrent_header
    : "(" indices ")"                           { $$ = $indices; }
    | "(" indices "," expr ")"                  { $$ = $indices; $$->concurrent.mask = $expr; }
    ;

indices
    : index_range                               { $$ = build_concurrent(parser, NULL, $index_range); }
    | type_prefix index_range                   { $$ = build_concurrent(parser, $type_prefix, $index_range); }
    | indices "," index_range                   { PUSH($$->concurrent.controls, *$index_range); }
    ;

index_range
    : name "=" expr ":" expr                    { $$ = build_control(parser, $name, $3, $5, NULL); }
    | name "=" expr ":" expr ":" expr           { $$ = build_control(parser, $name, $3, $5, $7); }
    ;

associations
    : association                               { ONE($$, $association); }
    | associations "," association              { PUSH($$, $association); }
    ;

association
    : name "=>" expr                            { $$ = build_keyword(parser, $name, $expr); }
    ;

selector
    : expr
    | association
    ;

arm
    : ELSE_IF "(" expr ")" THEN name_opt        { set_arm(parser, CONSTRUCT_IF, list_of(parser, $expr), $name_opt); }
    | ELSE name_opt                             { set_arm(parser, CONSTRUCT_IF, NO_EXPRS, $name_opt); }
    | ELSE_WHERE "(" expr ")" name_opt          { set_arm(parser, CONSTRUCT_WHERE, list_of(parser, $expr), $name_opt); }
    | ELSE_WHERE name_opt                       { set_arm(parser, CONSTRUCT_WHERE, NO_EXPRS, $name_opt); }
    | CASE "(" arguments ")" name_opt           { set_arm(parser, CONSTRUCT_SELECT, $arguments, $name_opt); }
    | CASE DEFAULT name_opt                     { set_arm(parser, CONSTRUCT_SELECT, NO_EXPRS, $name_opt); }
    | TYPE IS "(" type_argument ")" name_opt    { set_type_guard(parser, $type_argument, $name_opt); }
    | CLASS IS "(" expr ")" name_opt            { set_type_guard(parser, build_class(parser, @expr, $expr), $name_opt); }
    | CLASS DEFAULT name_opt                    { set_type_guard(parser, NULL, $name_opt); }
    | RANK "(" argument_value ")" name_opt      { set_rank_guard(parser, list_of(parser, $argument_value), $name_opt); }
    | RANK DEFAULT name_opt                     { set_rank_guard(parser, NO_EXPRS, $name_opt); }
    ;

type_argument
    : expr                                      { $$ = build_type_from_expr(parser, $expr); }
    | DOUBLE_TYPE                               { $$ = build_type(parser, $DOUBLE_TYPE->value, @$); }
    ;

/* ---- Program units and other scopes ---- */

heading
    : PROGRAM name                              { set_unit(parser, CONSTRUCT_PROGRAM, $name); }
    | MODULE name                               { set_unit(parser, CONSTRUCT_MODULE, $name); }
    | BLOCK_DATA name_opt                       { set_unit(parser, CONSTRUCT_BLOCK_DATA, $name_opt); }
    | SUBMODULE "(" name ")" name               { set_submodule(parser, $3, (SyntaxName){0}, $5); }
    | SUBMODULE "(" name ":" name ")" name      { set_submodule(parser, $3, $5, $7); }
    | procedure_heading                         { set_construct(parser, $procedure_heading, NULL); }
    | INTERFACE generic_opt                     { set_interface(parser, $generic_opt, false); }
    | ABSTRACT INTERFACE                        { set_interface(parser, (SyntaxName){0}, true); }
    | TYPE name type_parameters                 { set_derived_type(parser, $name, NO_ATTRIBUTES); }
    | TYPE attributes "::" name type_parameters { set_derived_type(parser, $name, $attributes); }
    | ENUM "," bind                             { set_construct(parser, build_stmt(parser, SYNTAX_ENUM, @$), NULL); }
    ;

type_parameters
    : %empty
    | "(" names ")"                             { REFUSE(@$, FEATURE_PARAMETERISED_TYPES); }
    ;

procedure_heading
    : SUBROUTINE name dummies_opt               { $$ = build_procedure(parser, SYNTAX_SUBROUTINE, NULL, $name, $dummies_opt); }
    | prefixes SUBROUTINE name dummies_opt      { $$ = build_procedure(parser, SYNTAX_SUBROUTINE, build_prefix(parser, $prefixes, NULL, NO_ATTRIBUTES), $name, $dummies_opt); }
    | FUNCTION name "(" dummies ")"             { $$ = build_procedure(parser, SYNTAX_FUNCTION, NULL, $name, $dummies); }
    | typed_prefix FUNCTION name "(" dummies ")" { $$ = build_procedure(parser, SYNTAX_FUNCTION, $typed_prefix, $name, $dummies); }
    | procedure_heading RESULT "(" name ")"     { add_result(parser, $$, $name); }
    | procedure_heading bind                    { PUSH($$->unit.attributes, *$bind); }
    ;

entry
    : ENTRY name dummies_opt                    { $$ = build_procedure(parser, SYNTAX_ENTRY, NULL, $name, $dummies_opt); }
    | entry RESULT "(" name ")"                 { add_result(parser, $$, $name); }
    | entry bind                                { PUSH($$->unit.attributes, *$bind); }
    ;

typed_prefix
    : prefixes                                  { $$ = build_prefix(parser, $prefixes, NULL, NO_ATTRIBUTES); }
    | type                                      { $$ = build_prefix(parser, NO_ATTRIBUTES, $type, NO_ATTRIBUTES); }
    | prefixes type                             { $$ = build_prefix(parser, $prefixes, $type, NO_ATTRIBUTES); }
    | type prefixes                             { $$ = build_prefix(parser, NO_ATTRIBUTES, $type, $prefixes); }
    | prefixes type prefixes                    { $$ = build_prefix(parser, $1, $type, $3); }
    ;

prefixes
    : prefix                                    { $$ = add_attribute(parser, NO_ATTRIBUTES, $prefix); }
    | prefixes prefix                           { $$ = add_attribute(parser, $1, $prefix); }
    ;

prefix
    : PREFIX                                    { $$ = build_attribute(parser, $PREFIX->value, @$, NO_EXPRS); }
    | MODULE                                    { $$ = build_attribute(parser, SYNTAX_ATTR_MODULE, @$, NO_EXPRS); }
    ;

dummies_opt
    : %empty                                    { EMPTY($$); }
    | "(" dummies ")"                           { $$ = $dummies; }
    ;

dummies
    : %empty                                    { EMPTY($$); }
    | dummy_list
    ;

dummy_list
    : dummy                                     { ONE($$, $dummy); }
    | dummy_list "," dummy                      { PUSH($$, $dummy); }
    ;

dummy
    : name
    | "*"                                       { EMPTY($$); }
    ;

/* ---- Specification statements ---- */

declaration
    : type entities                             { $$ = build_declaration(parser, @$, $type, NO_ATTRIBUTES, $entities); }
    | type attributes "::" entities             { $$ = build_declaration(parser, @$, $type, $attributes, $entities); }
    | base_type length LENGTH_COMMA entities    { $base_type->star = $length; $$ = build_declaration(parser, @$, $base_type, NO_ATTRIBUTES, $entities); }
    | entry
    | PROCEDURE interface entities              { $$ = build_procedure_declaration(parser, @$, $interface, NO_ATTRIBUTES, $entities); }
    | PROCEDURE interface attributes "::" entities { $$ = build_procedure_declaration(parser, @$, $interface, $attributes, $entities); }
    | MODULE PROCEDURE colons_opt names         { $$ = build_with_names(parser, SYNTAX_SPECIFICS, @$, $names); }
    | GENERIC attributes "::" generic "=>" names { $$ = build_generic(parser, @$, $attributes, $generic, $names); }
    | FINAL colons_opt names                    { $$ = build_with_names(parser, SYNTAX_FINAL, @$, $names); }
    | flag colons_opt listed_entities           { $$ = build_attribute_stmt(parser, @$, $flag, $listed_entities); }
    | DIMENSION colons_opt listed_entities      { $$ = build_attribute_stmt(parser, @$, build_attribute(parser, SYNTAX_ATTR_DIMENSION, @1, NO_EXPRS), $listed_entities); }
    | ACCESS colons_opt generics                { $$ = build_keyword_stmt(parser, @$, $1, $generics); }
    | PARAMETER "(" parameters ")"              { $$ = build_keyword_stmt(parser, @$, $1, $parameters); }
    | ACCESS                                    { $$ = build_keyword_stmt(parser, @$, $1, (SyntaxEntityList){0}); }
    | SAVE                                      { $$ = build_keyword_stmt(parser, @$, $1, (SyntaxEntityList){0}); }
    | ENUMERATOR colons_opt entities            { $$ = build_stmt(parser, SYNTAX_ENUM, @$); $$->declaration.entities = $entities; }
    | SEQUENCE                                  { $$ = build_stmt(parser, SYNTAX_SEQUENCE, @$); }
    | IMPORT                                    { $$ = build_stmt(parser, SYNTAX_IMPORT, @$); }
    | IMPORT colons_opt names                   { $$ = build_with_names(parser, SYNTAX_IMPORT, @$, $names); }
    | IMPORT "," ALL                            { $$ = build_stmt(parser, SYNTAX_IMPORT, @$); }
    | IMPORT "," NONE                           { $$ = build_stmt(parser, SYNTAX_IMPORT_ONLY, @$); }
    | IMPORT "," ONLY ":" names                 { $$ = build_with_names(parser, SYNTAX_IMPORT_ONLY, @$, $names); }
    | IMPLICIT NONE parens_opt                  { $$ = build_stmt(parser, SYNTAX_IMPLICIT, @$); $$->implicit.none_of = $parens_opt; }
    | IMPLICIT implicit                         { $$ = $implicit; }
    | EQUIVALENCE equivalence_sets              { $$ = $equivalence_sets; }
    | DATA data                                 { $$ = $data; }
    | COMMON common                             { $$ = $common; }
    | NAMELIST namelist                         { $$ = $namelist; }
    | USE use                                   { $$ = $use; }
    | POINTER cray_pointers                     { $$ = $cray_pointers; }
    | CODIMENSION colons_opt listed_entities    { $$ = build_attribute_stmt(parser, @$, build_attribute(parser, SYNTAX_ATTR_CODIMENSION, @1, NO_EXPRS), $listed_entities); }
    ;

cray_pointers
    : "(" name "," shaped ")"                   { $$ = add_group(parser, NULL, SYNTAX_CRAY_POINTERS, $name, $shaped); }
    | cray_pointers "," "(" name "," shaped ")" { $$ = add_group(parser, $1, SYNTAX_CRAY_POINTERS, $name, $shaped); }
    ;

interface
    : %empty                                    { $$ = NULL; }
    | "(" ")"                                   { $$ = NULL; }
    | "(" expr ")"                              { $$ = $expr; }
    | "(" DOUBLE_TYPE ")"                       { $$ = build_double_type_name(parser, $DOUBLE_TYPE); }
    ;

type
    : base_type
    | selected_type
    ;

base_type
    : BASE_TYPE                                 { $$ = build_type(parser, $BASE_TYPE->value, @$); }
    ;

selected_type
    : base_type "(" arguments ")"               { $$->selectors = $arguments; $$->range = @$; }
    | base_type length                          { $$->star = $length; $$->range = @$; }
    | DOUBLE_TYPE                               { $$ = build_type(parser, $DOUBLE_TYPE->value, @$); }
    | BYTE                                      { $$ = build_byte_type(parser, @$); }
    | TYPE "(" DOUBLE_TYPE ")"                  { $$ = build_type(parser, $DOUBLE_TYPE->value, @$); }
    | TYPE "(" expr ")"                         { $$ = build_type_from_expr(parser, $expr); $$->range = @$; }
    | TYPE "(" "*" ")"                          { $$ = build_type(parser, SYNTAX_TYPE_ASSUMED, @$); }
    | CLASS "(" argument ")"                    { $$ = build_class(parser, @$, $argument); }
    ;

length
    : "*" DIGITS                                { $$ = build_literal(parser, $DIGITS); }
    | "*" "(" argument_value ")"                { $$ = $argument_value; }
    ;

/* In an array constructor, a type cannot be told from an expression until the "::". */
type_prefix
    : expr "::"                                 { $$ = build_type_from_expr(parser, $expr); }
    | DOUBLE_TYPE "::"                          { $$ = build_type(parser, $DOUBLE_TYPE->value, @1); }
    ;

attributes
    : %empty                                    { EMPTY($$); }
    | attributes "," attribute                  { $$ = add_attribute(parser, $1, $attribute); }
    ;

attribute
    : flag
    | ACCESS                                    { $$ = build_attribute(parser, $1->value, @$, NO_EXPRS); }
    | PARAMETER                                 { $$ = build_attribute(parser, $1->value, @$, NO_EXPRS); }
    | NOPASS                                    { $$ = build_attribute(parser, $1->value, @$, NO_EXPRS); }
    | PASS parens_opt                           { $$ = build_attribute(parser, SYNTAX_ATTR_PASS, @$, $parens_opt); }
    | DIMENSION "(" arguments ")"               { $$ = build_attribute(parser, SYNTAX_ATTR_DIMENSION, @$, $arguments); }
    | EXTENDS "(" arguments ")"                 { $$ = build_attribute(parser, SYNTAX_ATTR_EXTENDS, @$, $arguments); }
    | ABSTRACT                                  { $$ = build_attribute(parser, SYNTAX_ATTR_ABSTRACT, @$, NO_EXPRS); }
    | BINDING_FLAG                              { $$ = build_attribute(parser, $1->value, @$, NO_EXPRS); }
    | TYPE_PARAMETER                            { $$ = NULL; REFUSE(@$, FEATURE_PARAMETERISED_TYPES); }
    | CODIMENSION coindices                     { $$ = build_attribute(parser, SYNTAX_ATTR_CODIMENSION, @$, $coindices); }
    ;

/* An attribute that is written the same way as a statement of its own. */
flag
    : FLAG                                      { $$ = build_attribute(parser, $1->value, @$, NO_EXPRS); }
    | POINTER                                   { $$ = build_attribute(parser, $1->value, @$, NO_EXPRS); }
    | SAVE                                      { $$ = build_attribute(parser, $1->value, @$, NO_EXPRS); }
    | intent
    | bind
    ;

intent
    : INTENT "(" DIRECTION ")"                  { $$ = build_attribute(parser, $DIRECTION->value, @$, NO_EXPRS); }
    ;

bind
    : BIND "(" arguments ")"                    { $$ = build_attribute(parser, SYNTAX_ATTR_BIND, @$, $arguments); }
    ;

entities
    : entity                                    { ONE($$, *$entity); }
    | entities "," entity                       { PUSH($$, *$entity); }
    ;

entity
    : sized
    | sized "=" expr                            { $$->initial_value = $expr; }
    | sized "=>" expr                           { $$->initial_value = $expr; $$->initial_is_target = true; }
    | sized "/" data_values "/"                 { add_slashed_values(parser, $$, $data_values); }
    ;

sized
    : shaped
    | shaped length                             { $$->length = $length; }
    ;

shaped
    : name                                      { $$ = build_entity(parser, $name, NO_EXPRS); }
    | name "(" arguments ")"                    { $$ = build_entity(parser, $name, $arguments); }
    | shaped coindices                          { $$->codimensions = $coindices; }
    ;

listed_entities
    : listed                                    { ONE($$, *$listed); }
    | listed_entities "," listed                { PUSH($$, *$listed); }
    ;

listed
    : shaped
    | "/" name "/"                              { $$ = build_entity(parser, $name, NO_EXPRS); $$->is_common_block = true; }
    ;

parameters
    : parameter                                 { ONE($$, *$parameter); }
    | parameters "," parameter                  { PUSH($$, *$parameter); }
    ;

parameter
    : name "=" expr                             { $$ = build_entity(parser, $name, NO_EXPRS); $$->initial_value = $expr; }
    ;

/* The letters `a-h` parse as an expression. */
implicit
    : selected_type "(" arguments ")"           { $$ = build_stmt(parser, SYNTAX_IMPLICIT, @$); add_implicit_rule(parser, $$, $selected_type, $arguments); }
    | implicit "," selected_type "(" arguments ")" { add_implicit_rule(parser, $$, $selected_type, $arguments); }
    | base_type "(" arguments ")"               { $$ = build_stmt(parser, SYNTAX_IMPLICIT, @$); add_implicit_rule(parser, $$, $base_type, $arguments); }
    | implicit "," base_type "(" arguments ")"  { add_implicit_rule(parser, $$, $base_type, $arguments); }
    ;

equivalence_sets
    : "(" exprs ")"                             { $$ = build_stmt(parser, SYNTAX_EQUIVALENCE, @$); add_equivalence(parser, $$, @$, $exprs); }
    | equivalence_sets "," "(" exprs ")"        { add_equivalence(parser, $$, source_span(@3, @5), $exprs); }
    ;

data
    : data_set                                  { $$ = build_stmt(parser, SYNTAX_DATA, @$); PUSH($$->data, *$data_set); }
    | data comma_opt data_set                   { PUSH($$->data, *$data_set); }
    ;

data_set
    : data_objects "/" data_values "/"          { $$ = $data_values; $$->objects = $data_objects; }
    ;

data_objects
    : data_object                               { ONE($$, $data_object); }
    | data_objects "," data_object              { PUSH($$, $data_object); }
    ;

data_object
    : designator
    | "(" exprs "," implied_range ")"           { $$ = build_implied_do(parser, @$, $exprs, $implied_range); }
    ;

data_values
    : data_constant                             { $$ = add_data_value(parser, NULL, NULL, $data_constant); }
    | primary "*" data_constant                 { $$ = add_data_value(parser, NULL, $primary, $data_constant); }
    | data_values "," data_constant             { $$ = add_data_value(parser, $1, NULL, $data_constant); }
    | data_values "," primary "*" data_constant { $$ = add_data_value(parser, $1, $primary, $data_constant); }
    ;

data_constant
    : primary
    | SIGN primary                              { $$ = build_operation(parser, NULL, $SIGN, $primary); }
    ;

common
    : shaped                                    { $$ = add_group(parser, NULL, SYNTAX_COMMON, (SyntaxName){0}, $shaped); }
    | common_name shaped                        { $$ = add_group(parser, NULL, SYNTAX_COMMON, $common_name, $shaped); }
    | common comma_opt common_name shaped       { $$ = add_group(parser, $1, SYNTAX_COMMON, $common_name, $shaped); }
    | common "," shaped                         { PUSH(VECTOR_LAST(&$$->groups).members, *$shaped); }
    ;

common_name
    : "/" name_opt "/"                          { $$ = $name_opt; }
    | "//"                                      { EMPTY($$); }
    ;

namelist
    : "/" name "/" name                         { $$ = add_group(parser, NULL, SYNTAX_NAMELIST, $2, build_entity(parser, $4, NO_EXPRS)); }
    | namelist comma_opt "/" name "/" name      { $$ = add_group(parser, $1, SYNTAX_NAMELIST, $4, build_entity(parser, $6, NO_EXPRS)); }
    | namelist "," name                         { PUSH(VECTOR_LAST(&$$->groups).members, *build_entity(parser, $name, NO_EXPRS)); }
    ;

use
    : use_module
    | use_module "," ONLY ":"                   { $$->use.only = true; }
    | use_list
    ;

use_module
    : colons_opt name                           { $$ = build_use(parser, (SyntaxName){0}, $name); }
    | "," name[nature] "::" name[module]        { $$ = build_use(parser, $nature, $module); }
    ;

use_list
    : use_module "," ONLY ":" rename            { $$->use.only = true; add_rename(parser, $$, $rename); }
    | use_module "," rename                     { add_rename(parser, $$, $rename); }
    | use_list "," rename                       { add_rename(parser, $$, $rename); }
    ;

rename
    : generic                                   { $$ = (SyntaxRename){$1, $1}; }
    | generic "=>" generic                      { $$ = (SyntaxRename){$1, $3}; }
    ;

generics
    : generic                                   { ONE($$, (SyntaxEntity){.name = $generic}); }
    | generics "," generic                      { PUSH($$, (SyntaxEntity){.name = $generic}); }
    ;

generic_opt
    : %empty                                    { EMPTY($$); }
    | generic
    ;

generic
    : name
    | ASSIGNMENT "(" "=" ")"                    { $$ = (SyntaxName){"assignment(=)", @$}; }
    | OPERATOR "(" operator ")"                 { $$ = build_operator_name(parser, @$, $operator); }
    | READ "(" NAME ")"                         { $$ = (SyntaxName){arena_format(parser->arena, "read(%s)", $NAME->text), @$}; }
    | WRITE "(" NAME ")"                        { $$ = (SyntaxName){arena_format(parser->arena, "write(%s)", $NAME->text), @$}; }
    ;

operator
    : SIGN | "*" | "/" | "**" | "//" | RELATION | NOT | AND | OR | EQV | DEFINED_OPERATOR
    ;

/* ---- Expressions, from the loosest operator to the tightest (F2018 10.1.2) ---- */

expr
    : equivalence
    | expr DEFINED_OPERATOR equivalence         { $$ = build_operation(parser, $1, $2, $3); }
    ;

equivalence
    : disjunction
    | equivalence EQV disjunction               { $$ = build_operation(parser, $1, $2, $3); }
    ;

disjunction
    : conjunction
    | disjunction OR conjunction                { $$ = build_operation(parser, $1, $2, $3); }
    ;

conjunction
    : negation
    | conjunction AND negation                  { $$ = build_operation(parser, $1, $2, $3); }
    ;

negation
    : relation
    | NOT negation                              { $$ = build_operation(parser, NULL, $1, $2); }
    ;

relation
    : concatenation
    | concatenation RELATION concatenation      { $$ = build_operation(parser, $1, $2, $3); }
    ;

concatenation
    : sum
    | concatenation "//" sum                    { $$ = build_operation(parser, $1, $2, $3); }
    ;

/* A sign straight after an operator (`a + -b`, `a * -b`, `a ** -b`) is the usual extension. */
sum
    : signed_term
    | sum SIGN signed_term                      { $$ = build_operation(parser, $1, $2, $3); }
    ;

signed_term
    : term
    | SIGN signed_term                          { $$ = build_operation(parser, NULL, $1, $2); }
    ;

term
    : power
    | term "*" factor                           { $$ = build_operation(parser, $1, $2, $3); }
    | term "/" factor                           { $$ = build_operation(parser, $1, $2, $3); }
    ;

factor
    : power
    | SIGN factor                               { $$ = build_operation(parser, NULL, $1, $2); }
    ;

power
    : unary
    | unary "**" factor                         { $$ = build_operation(parser, $1, $2, $3); }
    ;

unary
    : primary
    | DEFINED_OPERATOR primary                  { $$ = build_operation(parser, NULL, $1, $2); }
    ;

primary
    : designator
    | DIGITS                                    { $$ = build_literal(parser, $DIGITS); }
    | literal
    | literal "(" arguments ")"                 { $$ = build_apply(parser, @$, $literal, $arguments); }
    | "(" exprs ")"                             { $$ = build_parens(parser, @$, $exprs); }
    | "(" exprs "," implied_range ")"           { $$ = build_implied_do(parser, @$, $exprs, $implied_range); }
    | "%" name "(" expr ")"                     { $$ = build_argument_function(parser, @$, $name, $expr); }
    | "[" elements "]"                          { $$ = $elements; $$->range = @$; }
    | "(/" elements "/)"                        { $$ = $elements; $$->range = @$; }
    ;

literal
    : LITERAL                                   { $$ = build_literal(parser, $LITERAL); }
    ;

elements
    : exprs                                     { $$ = build_constructor(parser, @$, NULL, $exprs); }
    | type_prefix                               { $$ = build_constructor(parser, @$, $type_prefix, NO_EXPRS); }
    | type_prefix exprs                         { $$ = build_constructor(parser, @$, $type_prefix, $exprs); }
    ;

designator
    : name                                      { $$ = build_name(parser, $name); }
    | designator "(" arguments_opt ")"          { $$ = build_apply(parser, @$, $1, $arguments_opt); }
    | designator "%" name                       { $$ = build_member(parser, $1, $name); }
    | designator coindices                      { $$ = build_apply(parser, @$, $1, $coindices); $$->kind = SYNTAX_COINDEXED; }
    ;

coindices
    : "[" arguments "]"                         { $$ = $arguments; require_coarrays(parser, @$); }
    ;

/* One list serves subscripts, actual arguments, bounds, kind selectors, case values and I/O controls. */
arguments
    : argument                                  { ONE($$, $argument); }
    | arguments "," argument                    { PUSH($$, $argument); }
    ;

argument
    : argument_value
    | name "=" argument_value                   { $$ = build_keyword(parser, $name, $argument_value); }
    | ".."                                      { $$ = build_expr(parser, SYNTAX_DOTS, @$); }
    | "*" label                                 { $$ = build_label_argument(parser, @$, $label); }
    ;

argument_value
    : expr
    | "*"                                       { $$ = build_expr(parser, SYNTAX_STAR, @$); }
    | expr_opt ":" "*"                          { $$ = build_triplet(parser, @$, $1, build_expr(parser, SYNTAX_STAR, @3), NULL); }
    | expr_opt ":" expr_opt                     { $$ = build_triplet(parser, @$, $1, $3, NULL); }
    | expr_opt ":" expr_opt ":" expr            { $$ = build_triplet(parser, @$, $1, $3, $5); }
    | expr_opt "::" expr                        { $$ = build_triplet(parser, @$, $1, NULL, $3); }
    ;

/* ---- Lists and options ---- */

exprs
    : expr                                      { ONE($$, $expr); }
    | exprs "," expr                            { PUSH($$, $expr); }
    ;

names
    : name                                      { ONE($$, $name); }
    | names "," name                            { PUSH($$, $name); }
    ;

name:          NAME                             { $$ = (SyntaxName){$NAME->text, @$}; };
label:         DIGITS                           { $$ = build_label(parser, $DIGITS); };
name_opt:      %empty { EMPTY($$); } | name;
expr_opt:      %empty { $$ = NULL; } | expr;
arguments_opt: %empty { EMPTY($$); } | arguments;
parens_opt:    %empty { EMPTY($$); } | "(" arguments_opt ")" { $$ = $arguments_opt; };
colons_opt:    %empty | "::";
comma_opt:     %empty | ",";

%%

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser)
{
    (void)context;
    report_syntax_error(parser);
    return 0;
}

/* Asks bison's lookahead correction about one token; its list of all expected tokens costs a hundred times more. */
bool grammar_accepts(Parser *parser, int token_kind)
{
    fortran_pstate *state = parser->bison;
    return yy_lac(state->yyesa, &state->yyes, &state->yyes_capacity, state->yyssp, (yysymbol_kind_t)token_kind) == 0;
}

void grammar_restart(Parser *parser)
{
    yypstate_clear(parser->bison);
}
