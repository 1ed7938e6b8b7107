/* The syntax tree: what was written, with constructs nested and no names resolved. Names are in lower case.
 * A generic specification is a name too, spelt "operator(+)", "operator(==)", "operator(.cross.)", "assignment(=)". */
#pragma once

#include "frontend/operators.h"
#include "frontend/syntax/statement_text.h"
#include "support/source.h"

#include <stdbool.h>

typedef struct SyntaxExpr SyntaxExpr;
typedef struct SyntaxStmt SyntaxStmt;
typedef struct SyntaxType SyntaxType;
typedef VECTOR(SyntaxExpr *) SyntaxExprList;
typedef VECTOR(SyntaxStmt *) SyntaxBlock;

typedef struct {
    const char *text; /* NULL if left out */
    SourceRange range;
} SyntaxName;

typedef VECTOR(SyntaxName) SyntaxNameList;

/* `variable = first, last, step` of a DO, or `variable = first:last:step` of a FORALL. */
typedef struct {
    SyntaxName variable;
    SyntaxExpr *first, *last, *step;
    SyntaxType *type; /* that an implied DO gives its variable, or NULL */
} SyntaxLoopControl;

typedef enum {
    SYNTAX_INTEGER,     /* literal: the digits */
    SYNTAX_REAL,        /* literal: in lower case, with its exponent letter */
    SYNTAX_LOGICAL,     /* literal: "true" or "false" */
    SYNTAX_STRING,      /* literal: the value, quotes removed */
    SYNTAX_BOZ,         /* literal: 'b', 'o' or 'z', then the digits */
    SYNTAX_HOLLERITH,   /* literal: the characters */
    SYNTAX_NAME,        /* name */
    SYNTAX_APPLY,       /* apply: subscripts, a substring, a call or a structure constructor */
    SYNTAX_COINDEXED,   /* apply: an image selector, or the cobounds in an ALLOCATE */
    SYNTAX_MEMBER,      /* member */
    SYNTAX_UNARY,       /* operation, with no left operand */
    SYNTAX_BINARY,      /* operation */
    SYNTAX_PARENS,      /* items: one, or the two parts of a complex literal */
    SYNTAX_IMPLIED_DO,  /* implied_do */
    SYNTAX_CONSTRUCTOR, /* constructor */
    /* Only in argument lists: */
    SYNTAX_KEYWORD, /* keyword */
    SYNTAX_RANGE,   /* triplet: any part may be NULL; `last` may be a SYNTAX_STAR */
    SYNTAX_STAR,
    SYNTAX_LABEL, /* label: `*10` */
    SYNTAX_DOTS,  /* `..` */
} SyntaxExprKind;

struct SyntaxExpr {
    SyntaxExprKind kind;
    SourceRange range;
    int depth; /* of the tree below, which the parser limits */
    union {
        struct {
            const char *text;
            size_t length;
            SyntaxExpr *kind; /* an integer or a name, or NULL */
        } literal;
        const char *name;
        int label;
        struct {
            SyntaxExpr *base;
            SyntaxExprList arguments;
        } apply;
        struct {
            SyntaxExpr *base;
            SyntaxName name;
        } member;
        struct {
            Operator op;
            const char *defined_name; /* ".cross." */
            SyntaxExpr *left, *right;
        } operation;
        SyntaxExprList items;
        struct {
            SyntaxExprList items;
            SyntaxLoopControl control;
        } implied_do;
        struct {
            SyntaxType *type; /* or NULL */
            SyntaxExprList items;
        } constructor;
        struct {
            SyntaxName name;
            SyntaxExpr *value;
        } keyword;
        struct {
            SyntaxExpr *first, *last, *step;
        } triplet;
    };
};

typedef enum {
    SYNTAX_TYPE_INTEGER,
    SYNTAX_TYPE_REAL,
    SYNTAX_TYPE_DOUBLE_PRECISION,
    SYNTAX_TYPE_COMPLEX,
    SYNTAX_TYPE_DOUBLE_COMPLEX,
    SYNTAX_TYPE_LOGICAL,
    SYNTAX_TYPE_CHARACTER,
    SYNTAX_TYPE_DERIVED,
    SYNTAX_TYPE_ASSUMED, /* TYPE(*) */
} SyntaxTypeKind;

/* `type(integer)` arrives as plain `integer`. */
struct SyntaxType {
    SyntaxTypeKind kind;
    SourceRange range;
    SyntaxExprList selectors; /* `(len=:, kind=1)`; a colon is an empty SYNTAX_RANGE */
    SyntaxExpr *star;         /* `real*8`, `character*(*)` */
    SyntaxName derived_name;  /* none in CLASS(*) */
    bool is_polymorphic;      /* CLASS, and the guard CLASS IS */
};

typedef enum {
    SYNTAX_ATTR_ABSTRACT,
    SYNTAX_ATTR_ALLOCATABLE,
    SYNTAX_ATTR_ASYNCHRONOUS,
    SYNTAX_ATTR_AUTOMATIC,
    SYNTAX_ATTR_BIND,        /* arguments */
    SYNTAX_ATTR_CODIMENSION, /* arguments; none in a CODIMENSION statement */
    SYNTAX_ATTR_CONTIGUOUS,
    SYNTAX_ATTR_DEFERRED,
    SYNTAX_ATTR_DIMENSION, /* arguments; none in a DIMENSION statement */
    SYNTAX_ATTR_EXTENDS,   /* arguments: the parent's name */
    SYNTAX_ATTR_EXTERNAL,
    SYNTAX_ATTR_INTENT_IN,
    SYNTAX_ATTR_INTENT_OUT,
    SYNTAX_ATTR_INTENT_INOUT,
    SYNTAX_ATTR_INTRINSIC,
    SYNTAX_ATTR_NO_ARG_CHECK,
    SYNTAX_ATTR_NON_OVERRIDABLE,
    SYNTAX_ATTR_NOPASS,
    SYNTAX_ATTR_OPTIONAL,
    SYNTAX_ATTR_PARAMETER,
    SYNTAX_ATTR_PASS,
    SYNTAX_ATTR_POINTER,
    SYNTAX_ATTR_PRIVATE,
    SYNTAX_ATTR_PROTECTED,
    SYNTAX_ATTR_PUBLIC,
    SYNTAX_ATTR_SAVE,
    SYNTAX_ATTR_TARGET,
    SYNTAX_ATTR_VALUE,
    SYNTAX_ATTR_VOLATILE,
    /* Prefixes of procedures: */
    SYNTAX_ATTR_ELEMENTAL,
    SYNTAX_ATTR_IMPURE,
    SYNTAX_ATTR_MODULE,
    SYNTAX_ATTR_NON_RECURSIVE,
    SYNTAX_ATTR_PURE,
    SYNTAX_ATTR_RECURSIVE,
} SyntaxAttributeKind;

typedef struct {
    SyntaxAttributeKind kind;
    SourceRange range;
    SyntaxExprList arguments;
} SyntaxAttribute;

typedef VECTOR(SyntaxAttribute) SyntaxAttributeList;

typedef struct {
    SyntaxName name;
    bool is_common_block; /* `/name/` in SAVE and BIND statements */
    SyntaxExprList dimensions, codimensions;
    SyntaxExpr *length; /* `name*10` */
    SyntaxExpr *initial_value;
    bool initial_is_target; /* `=>` */
    SyntaxStmt *data;       /* what `name /1, 2/` stands for */
} SyntaxEntity;

typedef VECTOR(SyntaxEntity) SyntaxEntityList;

typedef struct {
    SyntaxName local, remote; /* the same unless renamed */
} SyntaxRename;

typedef struct {
    SyntaxType *type;
    uint32_t letters; /* bit 0 is 'a' */
} SyntaxImplicitRule;

typedef struct {
    SyntaxExpr *repeat; /* or NULL */
    SyntaxExpr *value;
} SyntaxDataValue;

typedef struct {
    SyntaxExprList objects;
    VECTOR(SyntaxDataValue) values;
} SyntaxDataSet;

/* A COMMON block (no name if blank) or a NAMELIST group. */
typedef struct {
    SyntaxName name;
    SyntaxEntityList members;
} SyntaxGroup;

/* One arm of an IF, WHERE or SELECT. ELSE, ELSEWHERE and a DEFAULT have no tests and no guard. */
typedef struct {
    SourceRange range;
    SyntaxExprList tests;
    SyntaxBlock body;
    SyntaxType *guard; /* of TYPE IS and CLASS IS */
} SyntaxBranch;

typedef enum {
    /* Program units and interface bodies: unit */
    SYNTAX_PROGRAM, /* has no name if the PROGRAM statement is left out */
    SYNTAX_MODULE,  /* also a submodule */
    SYNTAX_SUBROUTINE,
    SYNTAX_FUNCTION,
    SYNTAX_BLOCK_DATA,

    SYNTAX_USE,           /* use */
    SYNTAX_IMPORT,        /* names: none imports all */
    SYNTAX_IMPORT_ONLY,   /* names: none is IMPORT, NONE */
    SYNTAX_IMPLICIT,      /* implicit: no rules is IMPLICIT NONE */
    SYNTAX_DECLARATION,   /* declaration */
    SYNTAX_PROCEDURE,     /* declaration: `procedure(interface)`, with a type, an interface or neither */
    SYNTAX_ATTRIBUTE,     /* declaration: one attribute; also PARAMETER, and SAVE, PUBLIC, PRIVATE alone */
    SYNTAX_DERIVED_TYPE,  /* definition: the body holds components, SEQUENCE and PRIVATE */
    SYNTAX_SEQUENCE,      /* */
    SYNTAX_GENERIC,       /* generic */
    SYNTAX_FINAL,         /* names */
    SYNTAX_INTERFACE,     /* definition: the body holds interface bodies and SYNTAX_SPECIFICS */
    SYNTAX_SPECIFICS,     /* names: [MODULE] PROCEDURE in an interface block */
    SYNTAX_ENUM,          /* declaration: the entities of all its ENUMERATOR statements */
    SYNTAX_DATA,          /* data */
    SYNTAX_COMMON,        /* groups */
    SYNTAX_NAMELIST,      /* groups */
    SYNTAX_EQUIVALENCE,   /* arguments: a SYNTAX_PARENS for each set */
    SYNTAX_CRAY_POINTERS, /* groups: each a pointer and its pointee */
    SYNTAX_ENTRY,         /* unit: only a heading */
    SYNTAX_DECLARATIVE,   /* directive: one of OpenMP's that stands among declarations */
    SYNTAX_FORMAT,        /* format: with its parentheses */

    SYNTAX_ASSIGNMENT,         /* assignment; also a statement function */
    SYNTAX_POINTER_ASSIGNMENT, /* assignment */
    SYNTAX_CALL,               /* expr: a name, a member, or an apply of one */
    SYNTAX_IF,                 /* choice; also the one-line form */
    SYNTAX_SELECT_CASE,        /* choice */
    SYNTAX_SELECT_TYPE,        /* choice: the selector is a SYNTAX_KEYWORD if it is given a name */
    SYNTAX_SELECT_RANK,        /* choice: likewise */
    SYNTAX_WHERE,              /* choice; also the one-line form */
    SYNTAX_DO,                 /* loop: a control, a condition or neither. A labelled last statement is in the body */
    SYNTAX_DO_CONCURRENT,      /* concurrent */
    SYNTAX_FORALL,             /* concurrent; also the one-line form */
    SYNTAX_ASSOCIATE,          /* block: each association is a SYNTAX_KEYWORD */
    SYNTAX_BLOCK,              /* block */
    SYNTAX_EXIT,               /* names: none, or the construct */
    SYNTAX_CYCLE,              /* names: none, or the construct */
    SYNTAX_GO_TO,              /* jump: one label and no selector, or a computed GO TO */
    SYNTAX_ARITHMETIC_IF,      /* jump: three labels */
    SYNTAX_CONTINUE,           /* also carries the label of an END statement: just after an IF or a SELECT CASE, and
                                  last in the body of anything else */
    SYNTAX_RETURN,             /* expr: the alternate return, or NULL */
    SYNTAX_BRANCHING_CALL,     /* jump: the labels among the arguments, and the call without them */
    SYNTAX_ASSIGN_LABEL,       /* jump: one label, and the variable */
    SYNTAX_ASSIGNED_GO_TO,     /* jump: the labels that it lists, and the variable */
    SYNTAX_STOP,               /* arguments: the code, and QUIET= */
    SYNTAX_ERROR_STOP,         /* arguments */
    SYNTAX_PAUSE,              /* arguments */
    SYNTAX_ALLOCATE,           /* allocate: objects and options in one list */
    SYNTAX_DEALLOCATE,         /* arguments */
    SYNTAX_NULLIFY,            /* arguments */

    /* io. `print fmt` and `read fmt` arrive with the controls `(*, fmt)`, and `rewind u` with `(u)`. */
    SYNTAX_READ,
    SYNTAX_WRITE,
    SYNTAX_OPEN,
    SYNTAX_CLOSE,
    SYNTAX_INQUIRE,
    SYNTAX_REWIND,
    SYNTAX_BACKSPACE,
    SYNTAX_ENDFILE,
    SYNTAX_FLUSH,
    SYNTAX_WAIT,

    /* arguments */
    SYNTAX_SYNC_ALL,
    SYNTAX_SYNC_IMAGES,
    SYNTAX_SYNC_MEMORY,
    SYNTAX_LOCK,
    SYNTAX_UNLOCK,
    SYNTAX_EVENT_POST,
    SYNTAX_EVENT_WAIT,
    SYNTAX_FORM_TEAM,
    SYNTAX_SYNC_TEAM,
    SYNTAX_CHANGE_TEAM,
    SYNTAX_END_TEAM,

    SYNTAX_DIRECTIVE, /* directive: any other */
} SyntaxStmtKind;

struct SyntaxStmt {
    SyntaxStmtKind kind;
    SourceRange range;         /* of a construct: its first statement */
    int label;                 /* 0 if none */
    int first_text, last_text; /* among the statements of its program unit, from 0 */
    SyntaxName construct_name;
    union {
        struct {
            SyntaxName name, result_name;
            SyntaxType *result_type;
            SyntaxAttributeList attributes; /* prefixes and BIND */
            SyntaxNameList dummies;
            int alternate_returns;   /* the asterisks, which are not among the dummies */
            SyntaxBlock headings;    /* if it has entries: the procedure itself, and its ENTRY statements */
            const SyntaxStmt *start; /* the ENTRY, in a procedure that was made of one */
            SyntaxBlock body;        /* specification and execution parts */
            SyntaxBlock contained;
            const char *identifier;                /* of a module, its name; of a submodule, "ancestor@name" */
            SyntaxName parent;                     /* of a submodule: the identifier of its parent */
            bool inherits_interface;               /* MODULE PROCEDURE, which arrives as a subroutine */
            VECTOR(StatementText) statement_texts; /* of a module: every statement */
        } unit;
        struct {
            SyntaxName module;
            bool is_intrinsic, is_non_intrinsic, only;
            VECTOR(SyntaxRename) renames;
        } use;
        struct {
            VECTOR(SyntaxImplicitRule) rules;
            SyntaxExprList none_of; /* `implicit none (type, external)` */
        } implicit;
        struct {
            SyntaxType *type;
            SyntaxName interface;
            SyntaxAttributeList attributes;
            SyntaxEntityList entities;
        } declaration;
        struct {
            SyntaxName name;
            bool is_abstract;
            SyntaxAttributeList attributes;
            SyntaxBlock body;
            SyntaxBlock bindings; /* what follows CONTAINS in a type: PRIVATE, PROCEDURE, GENERIC and FINAL */
        } definition;
        struct {
            SyntaxName name;
            SyntaxAttributeList attributes;
            SyntaxNameList specifics;
        } generic;
        VECTOR(SyntaxDataSet) data;
        VECTOR(SyntaxGroup) groups;
        SyntaxNameList names;
        SyntaxExprList arguments;
        SyntaxExpr *expr;
        const struct SyntaxDirective *directive;
        const char *format;
        struct {
            SyntaxExpr *target, *value;
        } assignment;
        struct {
            SyntaxExpr *selector; /* of a SELECT */
            VECTOR(SyntaxBranch) branches;
        } choice;
        struct {
            SyntaxLoopControl control;
            SyntaxExpr *condition;
            SyntaxBlock body;
        } loop;
        struct {
            SyntaxType *index_type;
            VECTOR(SyntaxLoopControl) controls;
            SyntaxExpr *mask;
            SyntaxNameList locals, initialised_locals, shared, reduced;
            SyntaxBlock body;
        } concurrent;
        struct {
            SyntaxExprList associations;
            SyntaxBlock body;
        } block;
        struct {
            VECTOR(int) labels;
            SyntaxExpr *selector;
        } jump;
        struct {
            SyntaxType *type;
            SyntaxExprList arguments;
        } allocate;
        struct {
            SyntaxExprList controls, items;
        } io;
    };
};
