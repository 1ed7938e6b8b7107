/* The IR: SSA with structured regions. ops.def says what each operation means. */
#pragma once

#include "abi/descriptor.h"
#include "abi/numbers.h"
#include "support/map.h"
#include "support/vector.h"

#include <assert.h>

typedef struct IrValue IrValue;
typedef struct IrOp IrOp;
typedef struct IrRegion IrRegion;
typedef struct IrFunction IrFunction;
typedef struct IrGlobal IrGlobal;
typedef struct IrModule IrModule;
typedef VECTOR(IrValue *) IrValueList;
typedef VECTOR(IrOp *) IrOpList;

enum { IR_MAX_RANK = SITU_MAX_RANK, IR_DYNAMIC_SIZE = -1 };

/* ---- Types */

typedef enum {
    IR_VOID,
    IR_I1,
    IR_I8,
    IR_I16,
    IR_I32,
    IR_I64,
    IR_I128,
    IR_F32,
    IR_F64,
    IR_F80, /* the x87's, padded to 16 bytes */
    IR_F128,
    IR_C32, /* complex, of two f32 */
    IR_C64,
    IR_C80,
    IR_C128,
    IR_PTR,
    IR_REF,
    IR_ARRAY,
    IR_TOKEN,
} IrTypeKind;

/* Two refs of one rank are interchangeable: the other fields only say what is known about the value. */
typedef struct {
    IrTypeKind kind;
    int16_t rank;         /* of a ref or an array value */
    bool contiguous;      /* of a ref: its strides are exactly those of a dense array */
    int64_t element_size; /* of a ref, or IR_DYNAMIC_SIZE */
} IrType;

static inline IrType ir_type(IrTypeKind kind)
{
    return (IrType){.kind = kind};
}

static inline IrType ir_ref_type(int rank, int64_t element_size, bool contiguous)
{
    return (IrType){IR_REF, (int16_t)rank, contiguous, element_size};
}

static inline bool ir_is_integer(IrType type) /* i1 too */
{
    return type.kind >= IR_I1 && type.kind <= IR_I128;
}

static inline bool ir_is_real(IrType type)
{
    return type.kind >= IR_F32 && type.kind <= IR_F128;
}

static inline bool ir_is_complex(IrType type)
{
    return type.kind >= IR_C32 && type.kind <= IR_C128;
}

/* A number whose parts have over 64 bits. No vector holds these. */
static inline bool ir_is_wide(IrType type)
{
    return type.kind == IR_I128 || type.kind == IR_F80 || type.kind == IR_F128 || type.kind == IR_C80 ||
           type.kind == IR_C128;
}

static inline bool ir_is_address(IrType type)
{
    return type.kind == IR_PTR || type.kind == IR_REF;
}

static inline bool ir_types_match(IrType left, IrType right)
{
    return left.kind == right.kind && left.rank == right.rank;
}

/* What is known about a value that may be either. */
static inline IrType ir_common_type(IrType left, IrType right)
{
    left.contiguous &= right.contiguous;
    if (left.element_size != right.element_size)
        left.element_size = IR_DYNAMIC_SIZE;
    return left;
}

/* The smallest descriptor from which a ref of this type can be loaded again. */
static inline DescriptorForm ir_descriptor_form(IrType ref_type)
{
    return ref_type.element_size == IR_DYNAMIC_SIZE ? DESCRIPTOR_FULL : descriptor_form_of_rank(ref_type.rank);
}

/* Bytes in memory; for a ref, of that descriptor. */
int64_t ir_type_size(IrType type);
IrType ir_integer_type(int64_t size);
IrType ir_real_type(int kind); /* Fortran's kind, as in abi/numbers.h */
int ir_real_kind(IrType real_type);
IrType ir_complex_type(IrType part_type);
IrType ir_part_type(IrType complex_type);

/* ---- Flags and opcodes */

typedef uint64_t IrFlags;

enum {
#define FLAG(id, spelling) IR_FLAG_BIT_##id,
#include "ir/flags.def"
#undef FLAG
    IR_FLAG_COUNT
};

/* IR_FLAG(TARGET) | IR_FLAG(READONLY) */
#define IR_FLAG(id) ((IrFlags)1 << IR_FLAG_BIT_##id)

typedef enum {
    IR_PURE = 1 << 0,     /* its results depend only on its operands, and it has no effect */
    IR_MAY_TRAP = 1 << 1, /* so it must not run where the program would not have run it */
    IR_COMMUTATIVE = 1 << 2,
    IR_READS = 1 << 3,
    IR_WRITES = 1 << 4,
    IR_ALLOCATES = 1 << 5,
    IR_FREES = 1 << 6,
    IR_CALLS = 1 << 7, /* its effects are those of the callee's summary */
    IR_DEBUG = 1 << 8,
    IR_LOOP = 1 << 9,
    IR_JUMPS = 1 << 10,
    IR_TERMINATOR = 1 << 11,
    IR_SUBSCRIPTED = 1 << 12, /* operand 0 is followed by a position for each of its dimensions */
    IR_ARITHMETIC = 1 << 13,
    IR_MAY_OVERFLOW = 1 << 14, /* of two integers */
    IR_DIVIDES = 1 << 15,
    IR_COMPARES = 1 << 16,
    IR_PARTS = 1 << 17, /* joins or splits a complex number */
    IR_ON_ARRAY_VALUES = 1 << 18,
    IR_POOLS = 1 << 19,
    IR_PLACES = 1 << 20, /* only `buffers` makes it */
} IrTrait;

typedef enum {
#define OP(id, spelling, operands, results, regions, traits) OP_##id,
#include "ir/ops.def"
#undef OP
    OP_COUNT
} IrOpcode;

typedef struct {
    const char *spelling, *operands, *results;
    int region_count;
    unsigned traits;
} IrOpInfo;

extern const IrOpInfo ir_op_table[OP_COUNT];

/* ---- Values */

typedef struct IrUse {
    IrValue *value;
    IrOp *user;
    struct IrUse *next, **link; /* in the value's list of uses */
    struct IrUse *next_handover, **handover_link;
} IrUse;

typedef enum {
    VALUE_RESULT,   /* of `op` */
    VALUE_ARGUMENT, /* of `region` */
    /* Constants belong to the module, are equal only if they are one node, and keep no list of uses. */
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_COMPLEX,
    VALUE_WIDE, /* an integer that no int64_t holds, or a real that no double does. Passes do not look into it */
    VALUE_NULL, /* ptr or ref; a null ref has extents of 0 */
    VALUE_UNDEFINED,
    VALUE_GLOBAL, /* an address */
    VALUE_FUNCTION,
} IrValueKind;

struct IrValue {
    IrValueKind kind;
    IrType type;
    int id;    /* grows with each value made; gives an order that is the same in every run */
    int index; /* among the results or arguments */
    IrUse *uses;
    IrUse *handovers;          /* those few uses that may put it in a descriptor or pass it on whole */
    const char *name;          /* a hint for the printer, or NULL */
    const char *declared_name; /* remembers what storage_name found among the uses */
    union {
        IrOp *op;
        IrRegion *region;
        int64_t integer; /* sign-extended; i1 is 0 or 1 */
        struct {
            double real, imaginary;
        };
        Int128 wide_integer;
        Quad wide_real;
        IrGlobal *global;
        IrFunction *function;
    };
};

/* The statement that an op came from. All its ops share the node. */
typedef struct {
    const char *path;
    int line, column;
    const char *text;
} IrSource;

/* ---- Operations and regions */

struct IrRegion {
    IrOp *parent; /* NULL for a function's body */
    IrFunction *function;
    IrValueList arguments;
    IrOp *first, *last;
};

struct IrOp {
    IrOpcode opcode;
    IrFlags flags;
    int64_t immediate;
    const char *name, *text;
    IrFunction *callee;
    IrOp *target;     /* of a leave */
    IrOp *next_leave; /* links a scope to the leaves that target it, erased ones included */
    const IrSource *source;

    VECTOR(IrUse) operands;
    IrValueList results;
    IrRegion *regions[2];

    IrRegion *region; /* where it stands; NULL once erased */
    IrOp *previous, *next;
    int64_t order; /* grows along the region */
};

/* ---- Functions, globals and modules */

/* A ref parameter is passed as the address of a descriptor, which is null for an absent optional. Complex values and
 * multiple results travel as C would pass them, and a struct of them. */
typedef struct {
    IrType type;
    IrFlags flags;
    int64_t size;    /* of a ptr: how many bytes it addresses, or 0 if that is not known */
    int c_type_code; /* of a ref that a bind(c) procedure takes: CFI_type_..., and the lower bounds become 0 */
} IrParameter;

struct IrFunction {
    const char *name;
    IrModule *module;
    IrFlags flags;
    VECTOR(IrParameter) parameters;
    VECTOR(IrType) results;
    IrRegion *body; /* NULL for a declaration; its arguments are the parameters */
    const IrSource *source;
    IrValue *address;
    struct EffectSummary *summary; /* see analysis/effects.h */
};

typedef struct {
    int64_t offset;
    IrValue *address; /* of a global or a function */
    int64_t addend;
} IrRelocation;

struct IrGlobal {
    const char *name;
    IrFlags flags;
    int64_t size;
    const char *bytes;                /* `size` of them, or NULL for zeros */
    VECTOR(IrRelocation) relocations; /* by increasing offset */
    const char *text;                 /* for the debugger, or NULL */
    IrValue *address;
};

/* The processor, as analysis/cost.h sees it. Only speed depends on it. */
typedef struct {
    int vector_bytes;
    int cache_bytes; /* of the first level */
} IrTarget;

#define BASELINE_TARGET ((IrTarget){16, 32 * 1024})

struct IrModule {
    Arena *arena;
    IrTarget target;
    const char *source_path;
    VECTOR(IrFunction *) functions;
    VECTOR(IrGlobal *) globals;
    StringMap symbols; /* name -> the address of a function or global */
    StringMap constants;
    int value_count;
};

IrModule *ir_module_new(Arena *arena, const char *source_path);

/* The name must be new: see ir_find_symbol and ir_fresh_name. */
IrFunction *ir_function_new(IrModule *module, const char *name, IrFlags flags);
IrGlobal *ir_global_new(IrModule *module, const char *name, int64_t size, IrFlags flags);
IrValue *ir_find_symbol(const IrModule *module, const char *name);
const char *ir_fresh_name(IrModule *module, const char *stem);

/* Gives a function a body, empty, with an argument for each of its parameters. */
IrRegion *ir_function_define(IrFunction *function);

/* ---- Constants */

IrValue *ir_integer(IrModule *module, IrType type, int64_t value);
IrValue *ir_real(IrModule *module, IrType type, double value);
IrValue *ir_complex(IrModule *module, IrType type, double real, double imaginary);
IrValue *ir_wide_integer(IrModule *module, IrType type, Int128 value); /* of any integer type */
IrValue *ir_wide_real(IrModule *module, IrType type, Quad value);      /* of any real type */
IrValue *ir_number(IrModule *module, IrType type, int64_t value);      /* of any numeric type */
IrValue *ir_null(IrModule *module, IrType type);
IrValue *ir_undefined(IrModule *module, IrType type);

/* The address of read-only bytes, shared by all who ask for the same. A NUL follows them. */
IrValue *ir_constant_bytes(IrModule *module, const void *bytes, int64_t size);

static inline bool ir_is_constant(const IrValue *value)
{
    return value->kind >= VALUE_INTEGER;
}

static inline bool ir_is_integer_constant(const IrValue *value, int64_t integer)
{
    return value->kind == VALUE_INTEGER && value->integer == integer;
}

/* ---- Reading the IR */

static inline IrValue *ir_operand(const IrOp *op, int index)
{
    assert(index >= 0 && index < op->operands.count);
    return op->operands.items[index].value;
}

static inline IrValue *ir_last_operand(const IrOp *op)
{
    return ir_operand(op, op->operands.count - 1);
}

static inline IrValue *ir_result(const IrOp *op)
{
    assert(op->results.count);
    return op->results.items[0];
}

static inline int ir_use_index(const IrUse *use)
{
    return (int)(use - use->user->operands.items);
}

static inline bool ir_has_one_use(const IrValue *value)
{
    return value->uses && !value->uses->next;
}

static inline bool ir_has_trait(const IrOp *op, unsigned any_of_traits)
{
    return ir_op_table[op->opcode].traits & any_of_traits;
}

/* The op that defines the value, if it has this opcode; otherwise NULL. */
static inline IrOp *ir_defined_by(const IrValue *value, IrOpcode opcode)
{
    return value->kind == VALUE_RESULT && value->op->opcode == opcode ? value->op : NULL;
}

static inline IrOp *ir_defined_with(const IrValue *value, unsigned any_of_traits)
{
    return value->kind == VALUE_RESULT && ir_has_trait(value->op, any_of_traits) ? value->op : NULL;
}

/* Is it a ref to some of the elements, or parts of the elements, of its op's first operand? */
static inline bool ir_is_view(const IrValue *value)
{
    return ir_defined_by(value, OP_SECTION) || ir_defined_by(value, OP_REBOUND) || ir_defined_by(value, OP_COMPONENT);
}

static inline IrOp *ir_parent(const IrOp *op)
{
    return op->region->parent;
}

/* Has it nothing but its terminator? */
static inline bool ir_is_empty(const IrRegion *region)
{
    return region->first == region->last;
}

/* Walks that look for work start here: the first region of a `cold` branch is not worth it. */
static inline int ir_first_warm_region(const IrOp *op)
{
    return op->opcode == OP_IF && op->flags & IR_FLAG(COLD);
}

/* The function's parameter that the value is, or NULL. */
static inline const IrParameter *ir_parameter_of(const IrValue *value)
{
    bool is_parameter = value->kind == VALUE_ARGUMENT && !value->region->parent;
    return is_parameter ? &value->region->function->parameters.items[value->index] : NULL;
}

static inline IrFlags ir_parameter_flags(const IrValue *value) /* 0 for any other value */
{
    return ir_parameter_of(value) ? ir_parameter_of(value)->flags : 0;
}

/* The `do` whose index the value is, or NULL. */
static inline IrOp *loop_of_index(const IrValue *value)
{
    IrOp *loop = value->kind == VALUE_ARGUMENT && value->index == 0 ? value->region->parent : NULL;
    return loop && loop->opcode == OP_DO ? loop : NULL;
}

static inline IrModule *ir_module_of(const IrOp *op)
{
    return op->region->function->module;
}

/* Of a loop: how many of its region's arguments are indices, and how many of its operands are bounds. The rest of both
 * are what it carries. */
int ir_loop_index_count(const IrOp *loop);
int ir_loop_bound_count(const IrOp *loop);
IrValue *ir_do_first(const IrOp *loop);
IrValue *ir_do_end(const IrOp *loop);
/* Of what a loop carries in one place: its first value, and the one that the body yields. */
IrValue *ir_loop_initial(const IrOp *loop, int index);
IrValue *ir_loop_next(const IrOp *loop, int index);
void ir_set_initial(IrOp *loop, int index, IrValue *value);
IrValueList ir_all_carried(const IrOp *loop); /* a view of its region's arguments, which must not be changed */

/* Is the `math` of this name rounded as arithmetic is, so that it does not matter how it is computed? */
bool ir_is_exact_function(const char *name);
int64_t ir_access_size(const IrOp *access); /* of a load or a store, also of a descriptor */

IrRegion *ir_defining_region(const IrValue *value);        /* NULL for a constant */
bool ir_op_contains(const IrOp *outer, const IrOp *inner); /* at any depth; an op contains itself */
bool ir_is_defined_inside(const IrValue *value, const IrOp *op);
bool ir_has_operand_inside(const IrOp *user, const IrOp *op);
bool ir_is_used_after(const IrValue *value, const IrOp *op);   /* of a value that is defined in the op's region */
IrOp *ir_enclosing(const IrOp *op, IrOpcode opcode);           /* the nearest around it, or NULL */
IrOp *ir_ancestor_in(const IrOp *op, const IrRegion *region);  /* the op itself or one around it, or NULL */
bool ir_op_precedes(const IrOp *first, const IrOp *second);    /* both in one region */
bool ir_is_available_at(const IrValue *value, const IrOp *op); /* could `op` use it? */

/* The op after `op` in a walk of everything inside `root`, parents first; NULL at the end. */
IrOp *ir_next_nested(const IrOp *op, const IrRegion *root);
IrOpList ir_collect_ops(Arena *arena, const IrRegion *region); /* that walk as a list, for passes that rewrite */

/* The current op or use may be erased or moved, except in IR_EACH_NESTED_OP. */
#define IR_EACH_OP(op, in_region)                                                                                      \
    for (IrOp *op = (in_region)->first, *op##_next; op && (op##_next = op->next, true); op = op##_next)
#define IR_EACH_NESTED_OP(op, in_region) for (IrOp *op = (in_region)->first; op; op = ir_next_nested(op, in_region))
#define IR_EACH_USE(use, of_value)                                                                                     \
    for (IrUse *use = (of_value)->uses, *use##_next; use && (use##_next = use->next, true); use = use##_next)

/* ---- Changing the IR. builder.h makes ops. */

void ir_set_operand(IrOp *op, int index, IrValue *value);
void ir_add_operand(IrOp *op, IrValue *value);
void ir_remove_operand(IrOp *op, int index);
IrValue *ir_add_result(IrOp *op, IrType type);
void ir_remove_result(IrOp *op, int index);
IrValue *ir_add_argument(IrRegion *region, IrType type);
void ir_remove_argument(IrRegion *region, int index);

void ir_set_target(IrOp *leave, IrOp *scope); /* once for each leave */

void ir_replace_uses(IrValue *old_value, IrValue *new_value);

/* A new op with its regions, empty, but no operands or results. `before` is NULL for the end of the region. */
IrOp *ir_op_new(IrRegion *region, IrOp *before, IrOpcode opcode);
void ir_move_op(IrOp *op, IrRegion *region, IrOp *before); /* within one function */
void ir_replace_op(IrOp *op, IrValue *const *results);     /* and erases it */
void ir_erase_op(IrOp *op); /* with all inside it; its results must have no uses that stay */
