/* The copies of variables that constructs make, and the statements that fill them and read them. */
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/openmp/openmp.h"

static Expr *inquire(Sema *sema, IntrinsicId id, Symbol *variable, int dimension, SourceRange range)
{
    Type type = id == INTRINSIC_ALLOCATED ? default_type(sema, TYPE_LOGICAL) : intrinsic_type(TYPE_INTEGER, 8);
    Expr *dim = dimension ? make_integer(sema, dimension, sema->default_integer_kind, range) : NULL;
    return make_intrinsic(sema, id, type, range, (Operands){{make_variable(sema, variable, range), dim}});
}

/* Its copy has to be allocatable. */
static bool takes_dynamic_type(const Symbol *original)
{
    return original->type.is_polymorphic && !symbol_has(original, ATTR_POINTER | ATTR_ALLOCATABLE);
}

/* It has the bounds and length that the original has, whatever has happened to the variables that gave them. */
static Symbol *declare_copy(Sema *sema, Symbol *original, SourceRange range)
{
    Symbol *copy = symbol_new(sema, original->kind, (SyntaxName){original->name, range});
    bool has_descriptor = symbol_has(original, ATTR_POINTER | ATTR_ALLOCATABLE);
    copy->declaration->progress = SETTLED;
    copy->attributes = original->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_TARGET | ATTR_VOLATILE |
                                               (has_descriptor ? ATTR_CONTIGUOUS : 0));
    copy->type = original->type;
    copy->procedure = original->procedure;
    copy->rank = original->rank;
    copy->shape_kind = original->shape_kind;
    if (copy->type.category == TYPE_CHARACTER &&
        (copy->type.length_kind == LENGTH_COMPUTED || copy->type.length_kind == LENGTH_ASSUMED)) {
        copy->type.length_kind = LENGTH_COMPUTED;
        copy->type.length_expr = inquire(sema, INTRINSIC_LEN, original, 0, range);
    }
    if (takes_dynamic_type(original)) {
        copy->attributes |= ATTR_ALLOCATABLE;
        copy->shape_kind = copy->rank ? SHAPE_DEFERRED : SHAPE_SCALAR;
        return copy;
    }
    if (copy->rank == 0 || has_descriptor)
        return copy;
    copy->shape_kind = SHAPE_EXPLICIT;
    copy->bounds = ARENA_ARRAY(sema->arena, Bounds, copy->rank);
    for (int d = 0; d < copy->rank; d++)
        copy->bounds[d] = (Bounds){inquire(sema, INTRINSIC_LBOUND, original, d + 1, range),
                                   inquire(sema, INTRINSIC_UBOUND, original, d + 1, range)};
    return copy;
}

static Stmt *add_to(Sema *sema, Block *block, StmtKind kind, SourceRange range)
{
    return add_statement(&(Body){.sema = sema, .block = block}, kind, range);
}

/* An IF with one branch, which is still empty. */
static Stmt *add_test_of_allocation(Sema *sema, Block *block, Symbol *variable, SourceRange range)
{
    Stmt *test = add_to(sema, block, STMT_IF, range);
    VECTOR_PUSH(sema->arena, &test->choice.branches,
                (Branch){.range = range, .condition = inquire(sema, INTRINSIC_ALLOCATED, variable, 0, range)});
    return test;
}

static Stmt *add_allocation(Sema *sema, Block *block, StmtKind kind, Symbol *object, SourceRange range)
{
    Stmt *stmt = add_to(sema, block, kind, range);
    VECTOR_PUSH(sema->arena, &stmt->allocate.objects, (Allocation){.object = make_variable(sema, object, range)});
    return stmt;
}

/* As if by intrinsic or pointer assignment. An allocatable takes the other's status too. */
static Block copy_statements(Sema *sema, Symbol *target, Symbol *source, SourceRange range)
{
    Block block = {0}, *place = &block;
    Stmt *test = symbol_has(source, ATTR_ALLOCATABLE) ? add_test_of_allocation(sema, &block, source, range) : NULL;
    if (test)
        place = &test->choice.branches.items[0].body;
    Stmt *copy = add_to(sema, place, symbol_has(source, ATTR_POINTER) ? STMT_POINTER_ASSIGN : STMT_ASSIGN, range);
    copy->assign.target = make_variable(sema, target, range);
    copy->assign.value = make_variable(sema, source, range);
    if (test) {
        VECTOR_PUSH(sema->arena, &test->choice.branches,
                    (Branch){.range = range, .condition = inquire(sema, INTRINSIC_ALLOCATED, target, 0, range)});
        add_allocation(sema, &VECTOR_LAST(&test->choice.branches).body, STMT_DEALLOCATE, target, range);
    }
    return block;
}

static Block allocation_like(Sema *sema, Symbol *copy, Symbol *original, bool takes_value, SourceRange range)
{
    Block block = {0}, *place = &block;
    if (symbol_has(original, ATTR_ALLOCATABLE))
        place = &add_test_of_allocation(sema, &block, original, range)->choice.branches.items[0].body;
    Stmt *stmt = add_allocation(sema, place, STMT_ALLOCATE, copy, range);
    *(takes_value ? &stmt->allocate.source : &stmt->allocate.mold) = make_variable(sema, original, range);
    return block;
}

Private make_private(Sema *sema, const Mention *mention)
{
    SourceRange range = mention->range;
    Symbol *original = mention->variable, *copy = declare_copy(sema, original, range);
    Private entry = {original, copy, .linear_step = mention->step};
    bool is_initialised = mention->sharing & SHARING_FIRST;
    /* Allocatable components get the original's shapes, which a copy gives them. */
    entry.needs_defaults = !is_initialised && !symbol_has(copy, ATTR_POINTER) && copy->type.category == TYPE_DERIVED &&
                           !copy->type.is_polymorphic && copy->type.derived->has_allocatables;
    is_initialised |= entry.needs_defaults;
    if (symbol_has(copy, ATTR_ALLOCATABLE))
        entry.start = allocation_like(sema, copy, original, is_initialised, range);
    else if (is_initialised)
        entry.start = copy_statements(sema, copy, original, range);
    if (mention->sharing & (SHARING_LAST | SHARING_LINEAR))
        entry.finish = copy_statements(sema, original, copy, range);
    if (mention->sharing & SHARING_REDUCED)
        check_reduction(sema, &entry, mention->clause, range);
    return entry;
}

Private make_broadcast(Sema *sema, Symbol *variable, SourceRange range)
{
    Sema inner = *sema;
    scope_enter_construct(&inner);
    if (variable->shape_kind == SHAPE_ASSUMED_SIZE || takes_dynamic_type(variable)) {
        diag_error(sema->diags, range, "'%s' cannot be assigned: its size or its type is assumed", variable->name);
        return (Private){0};
    }
    Symbol *copy = declare_copy(&inner, variable, range);
    return (Private){variable, copy, .start = copy_statements(&inner, copy, variable, range),
                     .finish = copy_statements(&inner, variable, copy, range)};
}
