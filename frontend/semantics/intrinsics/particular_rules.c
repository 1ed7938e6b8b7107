/* The rules of single intrinsics that their rows cannot express, and the types of their RESULT_SPECIAL results. */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/intrinsics/check.h"

#include <inttypes.h>

static Expr **arguments_of(const Expr *call)
{
    return call->intrinsic.arguments.items;
}

static bool require(Sema *sema, const Expr *call, int position, bool holds, const char *demand)
{
    return holds || refuse_intrinsic_argument(sema, call, position, "%s", demand);
}

bool is_builtin(const Expr *expr, BuiltinType which)
{
    return expr->type.category == TYPE_DERIVED && expr->type.derived->builtin == which;
}

/* The first two arguments are combined as an operator would combine them. */
static bool combine_operands(Sema *sema, Expr *call)
{
    Expr **operands = arguments_of(call);
    if (type_is_numeric(operands[0]->type) ? !type_is_numeric(operands[1]->type)
                                           : operands[0]->type.category != operands[1]->type.category)
        return refuse_intrinsic_argument(sema, call, 1, "cannot be %s when the first is %s",
                                         spell_type(sema, operands[1]), spell_type(sema, operands[0]));
    if (operands[0]->type.category == TYPE_CHARACTER)
        return true;
    Type type = common_type(operands[0]->type, operands[1]->type);
    operands[0] = make_conversion(sema, operands[0], type);
    operands[1] = make_conversion(sema, operands[1], type);
    if (call->intrinsic.row->result == RESULT_SPECIAL)
        call->type = type;
    return !is_invalid(operands[0]) && !is_invalid(operands[1]);
}

static bool check_same_length(Sema *sema, const Expr *call, int position)
{
    const Expr *other = arguments_of(call)[position];
    int64_t length = known_length(arguments_of(call)[0]);
    if (!other || length == UNKNOWN_EXTENT || known_length(other) == UNKNOWN_EXTENT || known_length(other) == length)
        return true;
    return refuse_intrinsic_argument(sema, call, position, "must have length %" PRId64 " like the first, not %" PRId64,
                                     length, known_length(other));
}

static bool check_associated(Sema *sema, Expr *call)
{
    Expr **arguments = arguments_of(call);
    if (!require(sema, call, 0, is_pointer(arguments[0]) && arguments[0]->type.category != TYPE_NONE,
                 "must be a pointer"))
        return false;
    if (arguments[1] && !is_opaque_object(arguments[0]))
        arguments[1] = check_pointer_target(sema, arguments[0], arguments[1], false);
    return !is_invalid(arguments[1]);
}

static bool check_move_alloc(Sema *sema, const Expr *call)
{
    Expr **arguments = arguments_of(call);
    return require(sema, call, 0, is_whole_with(arguments[0], ATTR_ALLOCATABLE), "must be allocatable") &&
           require(sema, call, 1, is_whole_with(arguments[1], ATTR_ALLOCATABLE), "must be allocatable") &&
           require(sema, call, 1, arguments[0]->rank == arguments[1]->rank, "must have the rank of 'from'") &&
           require(sema, call, 1, type_accepts(arguments[1]->type, arguments[0]->type),
                   "cannot have the type of 'from'") &&
           require(sema, call, 1, arguments[1]->type.is_polymorphic || !arguments[0]->type.is_polymorphic,
                   "must be polymorphic, since 'from' is") &&
           check_same_length(sema, call, 1);
}

static bool check_c_f_pointer(Sema *sema, const Expr *call)
{
    Expr **arguments = arguments_of(call);
    const Expr *shape = arguments[2];
    if (!require(sema, call, 0, is_builtin(arguments[0], BUILTIN_C_PTR), "must be type(c_ptr)") ||
        !require(sema, call, 1, is_whole_with(arguments[1], ATTR_POINTER), "must be a pointer") ||
        !require(sema, call, 1, !arguments[1]->type.is_polymorphic, "cannot be polymorphic"))
        return false;
    int64_t count = shape ? shape->extents[0] : 0;
    return require(sema, call, 2, count == arguments[1]->rank || (count == UNKNOWN_EXTENT && arguments[1]->rank),
                   "must have one element for each dimension of 'fptr'");
}

static bool check_c_binding(Sema *sema, Expr *call)
{
    Expr **arguments = arguments_of(call);
    bool is_procedure = arguments[0]->type.category == TYPE_PROCEDURE;
    switch (call->intrinsic.row->id) {
    case INTRINSIC_C_LOC:
        call->type = builtin_type(sema, BUILTIN_C_PTR);
        return require(sema, call, 0, !is_procedure && expr_is_variable(arguments[0]) && is_target(arguments[0]),
                       "must be a variable with the TARGET or POINTER attribute");
    case INTRINSIC_C_FUNLOC:
        call->type = builtin_type(sema, BUILTIN_C_FUNPTR);
        return require(sema, call, 0, is_procedure, "must be a procedure");
    case INTRINSIC_C_ASSOCIATED:
        return require(sema, call, 0,
                       is_builtin(arguments[0], BUILTIN_C_PTR) || is_builtin(arguments[0], BUILTIN_C_FUNPTR),
                       "must be type(c_ptr) or type(c_funptr)");
    case INTRINSIC_C_F_PROCPOINTER:
        return require(sema, call, 0, is_builtin(arguments[0], BUILTIN_C_FUNPTR), "must be type(c_funptr)") &&
               require(sema, call, 1, arguments[1]->type.category == TYPE_PROCEDURE, "must be a procedure pointer");
    default:
        return check_c_f_pointer(sema, call);
    }
}

static bool is_extensible(const Expr *object)
{
    const DerivedType *type = object->type.derived;
    return type && !type->is_sequence && !type->is_bind_c;
}

/* F2018 16.9.127: the result is polymorphic only if both sources are. */
static bool check_merge(Sema *sema, Expr *call)
{
    Expr **sources = arguments_of(call);
    if (sources[0]->type.is_polymorphic != sources[1]->type.is_polymorphic) {
        sources[0] = make_declared_part(sema, sources[0]);
        sources[1] = make_declared_part(sema, sources[1]);
        call->type = sources[0]->type;
    }
    return check_same_length(sema, call, 1);
}

static bool check_inquiry(Sema *sema, Expr *call)
{
    Expr **arguments = arguments_of(call);
    const Expr *first = arguments[0];
    switch (call->intrinsic.row->id) {
    case INTRINSIC_ALLOCATED:
        return require(sema, call, 0, is_whole_with(first, ATTR_ALLOCATABLE), "must be allocatable");
    case INTRINSIC_ASSOCIATED:
        return check_associated(sema, call);
    case INTRINSIC_EXTENDS_TYPE_OF:
    case INTRINSIC_SAME_TYPE_AS:
        return require(sema, call, 0, is_extensible(first), "must be of an extensible type, or class(*)") &&
               require(sema, call, 1, is_extensible(arguments[1]), "must be of an extensible type, or class(*)");
    case INTRINSIC_PRESENT:
        return require(sema, call, 0,
                       (first->kind == EXPR_VARIABLE || first->kind == EXPR_PROCEDURE) &&
                           symbol_has(first->symbol, ATTR_OPTIONAL),
                       "must be an optional dummy argument");
    case INTRINSIC_SIZE:
    case INTRINSIC_UBOUND:
        return require(sema, call, 0,
                       !is_whole_assumed_size(first) || (arguments[1] && constant_dimension(call) != first->rank - 1),
                       "is an assumed-size array, whose last extent is unknown");
    case INTRINSIC_LOC:
        note_address_taken(first);
        if (expr_root_symbol(first))
            expr_root_symbol(first)->attributes |= ATTR_KEPT; /* a Cray pointer may reach it */
        call->type = intrinsic_type(TYPE_INTEGER, 8);
        return require(sema, call, 0, expr_is_variable(first) || first->kind == EXPR_PROCEDURE, "must be a variable");
    case INTRINSIC_SIZEOF:
        call->type = intrinsic_type(TYPE_INTEGER, 8);
        return true;
    case INTRINSIC_STORAGE_SIZE:
    case INTRINSIC_RANK:
        return require(sema, call, 0, first->type.category != TYPE_PROCEDURE && first->type.category != TYPE_NONE,
                       "must be a data object");
    case INTRINSIC_C_LOC:
    case INTRINSIC_C_FUNLOC:
        return check_c_binding(sema, call);
    default:
        return true;
    }
}

/* The arguments that are there whatever happens at run time. */
static int count_present(const Expr *call)
{
    int count = 0;
    for (int i = 0; i < call->intrinsic.arguments.count; i++)
        count += arguments_of(call)[i] && !is_whole_with(arguments_of(call)[i], ATTR_OPTIONAL);
    return count;
}

static bool check_random_seed(Sema *sema, const Expr *call)
{
    if (count_present(call) > 1)
        return reject(sema, call->range, "'random_seed' takes at most one argument");
    int kind = default_type(sema, TYPE_INTEGER).kind;
    for (int i = 0; i < call->intrinsic.arguments.count; i++) {
        const Expr *argument = arguments_of(call)[i];
        if (argument && !require(sema, call, i, argument->type.kind == kind, "must be a default integer"))
            return false;
    }
    return true;
}

static void type_bit_comparison(Sema *sema, Expr **operands)
{
    for (int i = 0; i < 2; i++) {
        Type other = operands[1 - i]->type;
        operands[i] = type_boz(sema, operands[i], other.category == TYPE_BOZ ? intrinsic_type(TYPE_INTEGER, 8) : other);
    }
}

bool check_particular_rules(Sema *sema, Expr *call)
{
    Expr **arguments = arguments_of(call);
    switch (call->intrinsic.row->id) {
    case INTRINSIC_BESSEL_JN:
    case INTRINSIC_BESSEL_YN:
        call->type = VECTOR_LAST(&call->intrinsic.arguments)->type;
        return true;
    case INTRINSIC_BGE:
    case INTRINSIC_BGT:
    case INTRINSIC_BLE:
    case INTRINSIC_BLT:
        type_bit_comparison(sema, arguments);
        return true;
    case INTRINSIC_DBLE:
    case INTRINSIC_DPROD:
        call->type = intrinsic_type(TYPE_REAL, sema->double_precision_kind);
        return true;
    case INTRINSIC_DCMPLX:
        call->type = intrinsic_type(TYPE_COMPLEX, sema->double_precision_kind);
        /* fall through */
    case INTRINSIC_CMPLX:
        return require(sema, call, 1, !arguments[1] || arguments[0]->type.category != TYPE_COMPLEX,
                       "cannot be given when 'x' is complex");
    case INTRINSIC_SIGN:
        return require(sema, call, 1, arguments[0]->type.category == arguments[1]->type.category,
                       "must have the type of 'a'");
    case INTRINSIC_DOT_PRODUCT:
    case INTRINSIC_FINDLOC:
    case INTRINSIC_MATMUL:
        return combine_operands(sema, call);
    case INTRINSIC_ICHAR:
        return require(sema, call, 0, known_length(arguments[0]) == 1 || !has_constant_length(arguments[0]->type),
                       "must be a single character");
    case INTRINSIC_MERGE:
        return check_merge(sema, call);
    case INTRINSIC_EOSHIFT:
        return require(sema, call, 2, arguments[2] || call->type.category != TYPE_DERIVED,
                       "is needed for an array of derived type") &&
               check_same_length(sema, call, 2);
    case INTRINSIC_PACK:
    case INTRINSIC_RESHAPE:
    case INTRINSIC_UNPACK:
        return check_same_length(sema, call, 2);
    case INTRINSIC_TRANSFER:
        call->type = arguments[1]->type;
        return true;
    case INTRINSIC_NULL:
        return !arguments[0] ||
               require(sema, call, 0, is_pointer(arguments[0]) || is_whole_with(arguments[0], ATTR_ALLOCATABLE),
                       "must be a pointer or allocatable");
    case INTRINSIC_MOVE_ALLOC:
        return check_move_alloc(sema, call);
    case INTRINSIC_RANDOM_SEED:
        return check_random_seed(sema, call);
    case INTRINSIC_C_ASSOCIATED:
    case INTRINSIC_C_F_POINTER:
    case INTRINSIC_C_F_PROCPOINTER:
        return check_c_binding(sema, call);
    default:
        if (is_ieee_procedure(call->intrinsic.row))
            return check_ieee_arguments(sema, call);
        return call->intrinsic.row->class != INTRINSIC_INQUIRY || call->intrinsic.arguments.count == 0 ||
               check_inquiry(sema, call);
    }
}
