/* Checked statements. */
#pragma once

#include "frontend/tree/expr.h"

typedef struct {
    Expr *low, *high; /* constants; NULL for an open end; the same node for a single value */
} CaseRange;

/* One arm of an IF, WHERE or SELECT CASE. ELSE, ELSEWHERE and CASE DEFAULT have no test, and come last. */
typedef struct {
    SourceRange range;
    Expr *condition;
    VECTOR(CaseRange) cases;
    Block body;
} Branch;

typedef struct {
    Expr *object;
    Bounds *bounds; /* NULL for a scalar, or to take those of SOURCE= or MOLD= */
} Allocation;

typedef enum {
    IO_READ,
    IO_WRITE,
    IO_OPEN,
    IO_CLOSE,
    IO_INQUIRE,
    IO_REWIND,
    IO_BACKSPACE,
    IO_ENDFILE,
    IO_FLUSH,
    IO_WAIT
} IoKind;

typedef struct {
    const char *keyword; /* "iostat", "advance", "file"... */
    Expr *value;
} IoSpecifier;

/* The procedure that transfers a statement's items, or parts of items, of one type. */
typedef struct {
    const DerivedType *type;
    const Procedure *interface;
    Expr *procedure;                /* NULL for a deferred binding */
    const SpecificBinding *binding; /* if it is one: a polymorphic item then uses that of its dynamic type */
    bool has_components;            /* an edit descriptor other than DT can transfer them instead */
} DefinedIo;

typedef struct {
    IoKind kind;
    Expr *unit;   /* an integer or a character variable; NULL for `*`, NEWUNIT= and inquiry by file */
    Expr *format; /* character; a FORMAT statement arrives as a constant */
    bool is_list_directed;
    Symbol *namelist;
    VECTOR(IoSpecifier) specifiers; /* the rest, but for the branches */
    Stmt *on_error, *on_end, *on_end_of_record;
    ExprList items;
    VECTOR(DefinedIo *) defined;
} IoStatement;

static inline const DefinedIo *defined_io_of(const IoStatement *io, Type type)
{
    for (int i = 0; i < io->defined.count; i++)
        if (io->defined.items[i]->type == type.derived)
            return io->defined.items[i];
    return NULL;
}

typedef enum {
    STMT_ASSIGN,         /* assign: the value has the target's type and kind, but perhaps another length */
    STMT_DEFINED_ASSIGN, /* expr: the call, with target and value as its two arguments */
    STMT_POINTER_ASSIGN, /* assign; NULLIFY is one of these for each pointer */
    STMT_CALL,           /* expr: an EXPR_CALL or EXPR_INTRINSIC; its rank is that of an elemental call */
    STMT_IF,             /* choice */
    STMT_SELECT_CASE,    /* choice */
    STMT_WHERE,          /* choice */
    STMT_DO,             /* loop: a control, a condition or neither */
    STMT_DO_CONCURRENT,  /* concurrent */
    STMT_FORALL,         /* concurrent */
    STMT_ASSOCIATE,      /* block: the scope's symbols are the associate names */
    STMT_BLOCK,          /* block */
    STMT_EXIT,           /* construct */
    STMT_CYCLE,          /* construct */
    STMT_GO_TO,          /* jump: one target, or a computed GO TO */
    STMT_ARITHMETIC_IF,  /* jump */
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_STOP,       /* stop */
    STMT_ALLOCATE,   /* allocate */
    STMT_DEALLOCATE, /* allocate */
    STMT_IO,         /* io */
    STMT_DIRECTIVE,  /* directive: see directive.h */
} StmtKind;

struct Stmt {
    StmtKind kind;
    SourceRange range;
    /* A jump's target is in the block that holds the jump, or in one that encloses it. "Backward" is from this
     * statement, from inside it, or from a later one. */
    bool is_forward_target, is_backward_target;
    union {
        struct {
            Expr *target, *value;
            Bounds *bounds; /* of `p(lower:) =>`, with no upper bounds, or of `p(lower:upper) =>` */
        } assign;
        Expr *expr;
        struct {
            Expr *selector;
            VECTOR(Branch) branches;
        } choice;
        struct {
            LoopControl control;
            Expr *condition;
            Block body;
        } loop;
        struct {
            VECTOR(LoopControl) controls;
            Expr *mask;
            SymbolList reduced;
            Scope *locals; /* of LOCAL and LOCAL_INIT, new in each iteration; the body starts by assigning the latter */
            Block body;
        } concurrent;
        struct {
            Scope *scope;
            Block body;
        } block;
        Stmt *construct;
        struct {
            Block targets;
            Expr *selector;
        } jump;
        struct {
            bool is_error, is_pause;
            Expr *code, *quiet;
        } stop;
        struct {
            VECTOR(Allocation) objects;
            Type *type_spec;
            Expr *source, *mold, *stat, *errmsg;
        } allocate;
        IoStatement *io;
        struct Directive *directive;
    };
};

typedef struct {
    VECTOR(Scope *) modules;  /* those defined here, and BLOCK DATA */
    ProcedureList procedures; /* the main program and external procedures */
} CheckedFile;
