/* The state of lowering, and what its files offer each other. Private to lower/. */
#pragma once

#include "abi/runtime/signature.h"
#include "lower/lower.h"

#include <llvm-c/Core.h>

/* An IR value is a few LLVM scalars: one for a number or pointer, two for a complex number, and for a ref the same as
 * the operands of `array_ref`. No aggregate is ever in a register, so LLVM sees every field. */
typedef LLVMValueRef *Parts;

enum { PART_REAL, PART_IMAGINARY };
enum { PART_BASE, PART_ELEMENT_SIZE, MOST_PARTS = 2 + 3 * IR_MAX_RANK };

static inline int lower_part(int dimension)
{
    return 2 + 3 * dimension;
}

static inline int extent_part(int dimension)
{
    return 3 + 3 * dimension;
}

static inline int stride_part(int dimension)
{
    return 4 + 3 * dimension;
}

/* See versions.c. */
typedef enum { VERSION_PLAIN, VERSION_AVX2, VERSION_COUNT } Version;

typedef VECTOR(LLVMValueRef) ValueList;
typedef VECTOR(LLVMTypeRef) TypeList;

typedef struct {
    Arena *arena;
    const IrModule *source;
    const IrPassOptions *passes;
    const LowerOptions *options;
    bool optimizes;
    bool relaxed_arithmetic; /* results may differ in the last bits from those of source order */
    bool traps;              /* it would be seen if a floating-point op ran where the program does not have it */
    bool has_avx2;           /* the function being lowered may use it */
    Version version;         /* of the function being lowered; VERSION_COUNT if it has only one */
    PointerMap versions;     /* IrFunction -> the LLVM function of each */

    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMBuilderRef entry_builder; /* for allocas */
    LLVMTypeRef i1, i8, i32, i64, ptr, void_type;

    Parts *values;              /* by id */
    PointerMap unpacked_bodies; /* IrFunction -> the LLVM function that takes its refs as scalars */
    StringMap texts;            /* -> a constant that holds the string */
    StringMap debug_types;
    ValueList retained;
    ValueList vector_functions; /* declarations that must survive until the vectoriser runs */

    LLVMValueRef function;
    PointerMap scope_exits;   /* a scope op -> its Join */
    PointerMap buffer_states; /* see storage.c */
    int loop_count;           /* lowered so far */
    struct LoopFacts *loop;   /* of the innermost loop; see aliasing.c */
    struct DebugInfo *debug;  /* NULL without -g */
} Lowering;

/* ---- lower.c */

bool is_among(const char *name, const char *const *names, int count);

/* ---- values.c */

int part_count(IrType type);
LLVMTypeRef part_type(Lowering *l, IrType type, int part);
Parts new_parts(Lowering *l, IrType type);
Parts parts_of(Lowering *l, const IrValue *value);
LLVMValueRef operand(Lowering *l, const IrOp *op, int index); /* the first of its operand_parts */

/* Replaces the parts of a ref that its type determines, which may be NULL. */
void complete_ref(Lowering *l, IrType type, Parts ref);
void define_value(Lowering *l, const IrValue *value, const LLVMValueRef *parts); /* copies and completes them */
void define_result(Lowering *l, const IrOp *op, LLVMValueRef scalar);

const char *source_path(const Lowering *l, const IrSource *source); /* the source may be NULL */
LLVMValueRef index_constant(Lowering *l, int64_t value);
LLVMValueRef text_constant(Lowering *l, const char *text);
LLVMValueRef byte_offset(Lowering *l, LLVMValueRef address, LLVMValueRef bytes, bool in_bounds);
LLVMValueRef field_address(Lowering *l, LLVMValueRef address, int64_t offset);
LLVMValueRef stack_slot(Lowering *l, int64_t size);
unsigned storage_alignment(const Lowering *l, int64_t size);

/* The intrinsic is overloaded on `type`, unless that is NULL. */
LLVMValueRef call_intrinsic(Lowering *l, const char *name, LLVMTypeRef type, LLVMValueRef *arguments, int count);

/* Declares the function with the types of the arguments, if it is new. */
LLVMValueRef call_external(Lowering *l, const char *name, LLVMTypeRef result, LLVMValueRef *arguments, int count);
LLVMValueRef call_runtime(Lowering *l, const RuntimeFunction *function, LLVMValueRef *arguments, int count);

/* Both take a function or a call. */
void mark_with(Lowering *l, LLVMValueRef holder, LLVMAttributeIndex index, const char *name, uint64_t value);
void attach_attribute(LLVMValueRef holder, LLVMAttributeIndex index, LLVMAttributeRef attribute);
void set_attribute(Lowering *l, LLVMValueRef function, const char *key, const char *value);

#define FUNCTION_INDEX ((LLVMAttributeIndex)LLVMAttributeFunctionIndex)

/* A list of values as two arguments. */
#define ARGUMENTS(...) (LLVMValueRef[]){__VA_ARGS__}, (int)(sizeof((LLVMValueRef[]){__VA_ARGS__}) / sizeof(void *))

/* ---- traps.c */

/* Under -ffpe-trap, what is computed from these is computed here and now. pinned_parts leaves an integer as it is. */
LLVMValueRef pinned(Lowering *l, LLVMValueRef value);
Parts pinned_parts(Lowering *l, IrType type, Parts parts);
Parts operand_parts(Lowering *l, const IrOp *op, int index); /* pinned, if the op may trap on it */
void lower_identity(Lowering *l, const IrOp *call);
void lower_opaque(Lowering *l, const IrOp *op);

/* A function that is `fenv` is lowered as under -ffpe-trap and -ffp-model=strict, and any other as the options say. */
void choose_arithmetic(Lowering *l, const IrFunction *function);

/* ---- spared.c */

enum { DEEPEST_OPTIMIZED_LOOP = 64 };

/* Ends the current block, in a way that LLVM cannot undo. */
enum { MOST_OPS_IN_A_BLOCK = 1000 };
void cut_block(Lowering *l);

/* Keeps LLVM's optimiser away from the function being lowered, if that would take too long. */
void spare_if_costly(Lowering *l, const IrFunction *function);
bool needs_simple_code_generator(const IrModule *module);
bool has_many_loops(const IrModule *module);

/* ---- control.c */

LLVMBasicBlockRef new_block(Lowering *l);
void enter_block(Lowering *l, LLVMBasicBlockRef block);
void branch_rarely(Lowering *l, LLVMValueRef condition, LLVMBasicBlockRef rare, LLVMBasicBlockRef usual);

/* Two-way control flow for one op. What is built between the two calls runs if the condition holds; then `values`
 * becomes those values or, where it did not hold, `otherwise`. */
typedef struct {
    LLVMBasicBlockRef before, after;
} Conditional;

Conditional begin_conditional(Lowering *l, LLVMValueRef condition, bool is_rare);
void end_conditional(Lowering *l, Conditional conditional, LLVMValueRef *values, const LLVMValueRef *otherwise,
                     int count);

bool lower_op(Lowering *l, const IrOp *op); /* says whether control goes on after it */

/* False if control does not reach the terminator, which is left to the caller. */
bool lower_region(Lowering *l, const IrRegion *region);

/* ---- symbols.c */

void lower_symbols(Lowering *l);

/* ---- versions.c */

void declare_versions(Lowering *l, const IrFunction *function); /* if it is to have them; in FORM_UNPACKED */
LLVMValueRef version_of(const Lowering *l, const IrFunction *function, Version version); /* or NULL */
void choose_version(Lowering *l, const IrFunction *function, const Parts *arguments);    /* calls it, and returns */
void lower_tuned(Lowering *l, const IrOp *op);
void hurry_plain_versions(Lowering *l);

/* ---- convention.c. A function's public form follows C's convention. Its unpacked form takes the parts of each ref. */

typedef enum { FORM_PUBLIC, FORM_UNPACKED } FunctionForm;

LLVMValueRef declare_function(Lowering *l, const IrFunction *function, const char *name, FunctionForm form);
Parts *receive_arguments(Lowering *l, const IrFunction *function, FunctionForm form);
void return_results(Lowering *l, const IrFunction *function, const Parts *arguments, const Parts *results);
Parts *call_function(Lowering *l, const IrFunction *prototype, LLVMValueRef callee, FunctionForm form,
                     const Parts *arguments);

/* ---- calls.c */

void lower_call(Lowering *l, const IrOp *op);
bool lower_atomic(Lowering *l, const IrOp *call); /* false if it must stay a call */
void lower_trampoline(Lowering *l, const IrOp *op);
void lower_matmul(Lowering *l, const IrOp *op);

/* ---- arithmetic.c */

LLVMOpcode real_opcode(IrOpcode opcode); /* of add, sub, mul or div */
/* One floating-point instruction, with the freedom that `op` has. */
LLVMValueRef real_arithmetic(Lowering *l, const IrOp *op, LLVMOpcode opcode, LLVMValueRef left, LLVMValueRef right);
void lower_arithmetic(Lowering *l, const IrOp *op);
void lower_comparison(Lowering *l, const IrOp *op);
bool may_contract(const Lowering *l, const IrOp *op); /* a product with a sum */
void lower_conversion(Lowering *l, const IrOp *op);
void lower_selection(Lowering *l, const IrOp *op); /* select, complex, real_part, imaginary_part */

/* ---- complex.c */

LLVMValueRef add_product(Lowering *l, const IrOp *op, LLVMOpcode sign, LLVMValueRef term, LLVMValueRef left,
                         LLVMValueRef right);
Parts complex_arithmetic(Lowering *l, const IrOp *op, IrOpcode opcode, Parts left, Parts right);
Parts complex_exponential(Lowering *l, const IrOp *op);
LLVMValueRef complex_magnitude(Lowering *l, const IrOp *op, Parts number);

/* ---- math.c. The real functions also take vectors. */
Parts unit_parts(Lowering *l, IrType type); /* 1 */

LLVMValueRef call_real_math(Lowering *l, const char *name, LLVMValueRef *arguments, int count);
LLVMValueRef real_remainder(Lowering *l, LLVMValueRef value, LLVMValueRef divisor);
void lower_math(Lowering *l, const IrOp *op);
void lower_power(Lowering *l, const IrOp *op);

/* ---- memory.c. `access` is the op that the instructions are made for, or NULL. */

Parts load_parts(Lowering *l, IrType type, LLVMValueRef address, const IrOp *access);
void store_parts(Lowering *l, IrType type, Parts parts, LLVMValueRef address, const IrOp *access);
LLVMValueRef copy_to_frame(Lowering *l, IrType type, Parts parts); /* gives the address */
void lower_memory_access(Lowering *l, const IrOp *op);

/* ---- references.c */

void lower_reference(Lowering *l, const IrOp *op);

/* ---- storage.c */

void lower_storage(Lowering *l, const IrOp *op);

/* ---- aliasing.c */

bool may_revisit_a_store(const IrOp *loop); /* within one trip */
void enter_loop(Lowering *l, const IrOp *loop);
void exit_loop(Lowering *l, LLVMValueRef back_edge);    /* NULL if the loop never repeats */
bool is_awaited_sum(const Lowering *l, const IrOp *op); /* the step of a loop that waits for nothing else */
void describe_access(Lowering *l, LLVMValueRef instruction, const IrOp *access, IrType type);

/* ---- metadata.c */

LLVMMetadataRef metadata_string(Lowering *l, const char *text);
LLVMMetadataRef metadata_node(Lowering *l, LLVMMetadataRef *items, int count);

/* A node that equals no other, because its first item, which the caller leaves free, is itself. */
LLVMMetadataRef unique_metadata_node(Lowering *l, LLVMMetadataRef *items, int count);

/* For nodes that the C API cannot make. */
LLVMMetadataRef parse_metadata(Lowering *l, const char *node);
void set_metadata(Lowering *l, LLVMValueRef instruction, const char *kind, LLVMMetadataRef node);

/* ---- debug.c. These do nothing without -g. */

void begin_debug_info(Lowering *l);
void begin_function_debug_info(Lowering *l, const IrFunction *function);
void set_source_location(Lowering *l, const IrSource *source);
void describe_variable(Lowering *l, const IrOp *declare);
void end_debug_info(Lowering *l);

/* ---- debug_types.c */

/* NULL if it cannot be described. For a ref, the variable is taken to be a whole descriptor. */
LLVMMetadataRef debug_type_named(Lowering *l, const char *spelling); /* with a shape, as that of a component */
LLVMMetadataRef debug_type_of(Lowering *l, const IrOp *declare);
