/* What is known about memory accesses, as LLVM metadata.
 *
 * Alias scopes carry Fortran's rules. They are made for one loop nest at a time, and only for a nest in which no
 * storage is allocated, freed or given a new owner: MOVE_ALLOC and reused buffers make two variables share memory at
 * different times, and a scope would let accesses cross from one time to the other. Each nest declares its scopes on
 * entry, so LLVM renames them when it inlines or unrolls.
 *
 * Type-based aliasing only tells descriptors from numbers, since TRANSFER and old code read one type as another. It
 * says nothing of a `punned` access, with which TRANSFER may make a descriptor of numbers, or numbers of a descriptor.
 * An `independent` loop's accesses form an access group, which the vectoriser trusts without checks. */
#include "ir/analysis/alias.h"
#include "ir/analysis/cost.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "lower/lowering.h"

enum { MOST_SCOPES = 48 }; /* their lists grow with the square of this */

typedef struct {
    IrValue *root;
    LLVMMetadataRef own, others; /* the lists for !alias.scope and !noalias */
} AliasScope;

typedef struct {
    AliasScope scopes[MOST_SCOPES];
    int count;
} NestScopes;

typedef struct LoopFacts {
    struct LoopFacts *outer;
    const IrOp *op;
    int depth;
    bool is_cold, has_inner_loop, waits_for_its_sum;
    NestScopes *nest;      /* shared with the outer loop, if that has them */
    LLVMMetadataRef group; /* if it is independent */
} LoopFacts;

/* ---- Alias scopes */

static IrValue *accessed_address(const IrOp *op)
{
    if (op->opcode == OP_LOAD || op->opcode == OP_DESCRIPTOR_LOAD)
        return ir_operand(op, 0);
    return op->opcode == OP_STORE || op->opcode == OP_DESCRIPTOR_STORE ? ir_operand(op, 1) : NULL;
}

static bool may_change_owners(const IrOp *op)
{
    if (ir_has_trait(op, IR_CALLS)) {
        bool is_pure_function = (op->callee->flags & IR_FLAG(PURE)) && op->results.count;
        return !is_pure_function && !(op->callee->flags & IR_FLAG(ISOLATED));
    }
    return op->opcode == OP_DESCRIPTOR_STORE || (op->flags & IR_FLAG(MOVES)) ||
           (op->opcode != OP_LOCAL && ir_has_trait(op, IR_ALLOCATES | IR_FREES));
}

/* Alias analysis compares two values at one moment, and a scope spans every iteration. */
static bool is_same_in_every_iteration(const IrValue *value, const IrOp *loop)
{
    enum { LONGEST_PATH = 16 };
    for (int step = 0; step < LONGEST_PATH; step++) {
        if (!ir_is_defined_inside(value, loop) || ir_defined_by(value, OP_LOCAL))
            return true;
        bool is_field = ir_defined_by(value, OP_OFFSET) && ir_is_constant(ir_operand(value->op, 1));
        if (!is_field && !ir_defined_by(value, OP_DESCRIPTOR_LOAD) && !ir_defined_by(value, OP_REF_BASE))
            return false;
        value = ir_operand(value->op, 0);
    }
    return false;
}

static AliasScope *find_scope(NestScopes *nest, const IrValue *root)
{
    for (int i = 0; i < nest->count; i++)
        if (nest->scopes[i].root == root)
            return &nest->scopes[i];
    return NULL;
}

/* False if the nest can have no scopes. */
static bool collect_roots(NestScopes *nest, const IrOp *loop)
{
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if (may_change_owners(op))
            return false;
        IrValue *root = accessed_address(op) ? storage_root(accessed_address(op)) : NULL;
        if (!root || find_scope(nest, root) || !is_same_in_every_iteration(root, loop))
            continue;
        if (nest->count == MOST_SCOPES)
            return false;
        nest->scopes[nest->count++].root = root;
    }
    return nest->count > 1;
}

static NestScopes *declare_scopes(Lowering *l, const IrOp *loop)
{
    NestScopes nest = {0};
    if (!collect_roots(&nest, loop))
        return NULL;
    LLVMMetadataRef domain = unique_metadata_node(l, (LLVMMetadataRef[]){NULL}, 1), scopes[MOST_SCOPES];
    for (int i = 0; i < nest.count; i++) {
        /* LLVM asks both ways round, so it is enough that each root excludes those before it. */
        LLVMMetadataRef others[MOST_SCOPES];
        int count = 0;
        for (int j = 0; j < i; j++)
            if (!may_alias(whole_location(nest.scopes[i].root), whole_location(nest.scopes[j].root)))
                others[count++] = scopes[j];
        scopes[i] = unique_metadata_node(l, (LLVMMetadataRef[]){NULL, domain}, 2);
        nest.scopes[i].own = metadata_node(l, &scopes[i], 1);
        nest.scopes[i].others = count ? metadata_node(l, others, count) : NULL;
        call_intrinsic(l, "llvm.experimental.noalias.scope.decl", NULL,
                       ARGUMENTS(LLVMMetadataAsValue(l->context, nest.scopes[i].own)));
    }
    return arena_copy(l->arena, &nest, sizeof nest);
}

/* ---- Loops */

/* In the next trip of an inner loop, what stands before a store runs after it. */
static bool may_bring_a_store_round(const IrOp *op)
{
    if (!ir_has_trait(op, IR_LOOP) || (op->flags & IR_FLAG(INDEPENDENT)))
        return false;
    IR_EACH_NESTED_OP (inner, op->regions[0])
        if (ir_has_trait(inner, IR_WRITES))
            return true;
    return false;
}

/* The vectoriser does not look for dependences in an access group, even those within an iteration, and may move an
 * access across a store when it gathers strided accesses into one. */
bool may_revisit_a_store(const IrOp *loop)
{
    enum { MOST_STORES = 64 };
    IrValue *stored[MOST_STORES];
    int count = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if (may_bring_a_store_round(op))
            return true;
        IrValue *address = accessed_address(op);
        bool is_unordered = op->opcode == OP_STORE && (op->flags & IR_FLAG(INDEPENDENT));
        for (int i = 0; address && !is_unordered && i < count; i++)
            if (!are_different_elements(ir_defined_by(stored[i], OP_ELEMENT), ir_defined_by(address, OP_ELEMENT)) &&
                may_alias(whole_location(stored[i]), whole_location(address)))
                return true;
        if (address && ir_has_trait(op, IR_WRITES)) {
            if (count == MOST_STORES)
                return true;
            stored[count++] = address;
        }
    }
    return false;
}

void enter_loop(Lowering *l, const IrOp *loop)
{
    LoopFacts *facts = ARENA_NEW(l->arena, LoopFacts), *outer = l->loop;
    *facts = (LoopFacts){.outer = outer, .op = loop, .nest = outer ? outer->nest : NULL};
    facts->depth = outer ? outer->depth + 1 : 1;
    facts->is_cold = loop->flags & IR_FLAG(COLD) || l->version == VERSION_PLAIN;
    l->loop = facts;
    l->loop_count++;
    if (outer)
        outer->has_inner_loop = true;
    if (!l->optimizes || facts->is_cold || facts->depth > DEEPEST_OPTIMIZED_LOOP)
        return;
    facts->waits_for_its_sum = !l->options->fast_math && waits_for_its_sum(l->arena, loop);
    if (!facts->nest)
        facts->nest = declare_scopes(l, loop);
    if ((loop->flags & IR_FLAG(INDEPENDENT)) && !may_revisit_a_store(loop))
        facts->group = parse_metadata(l, "distinct !{}");
}

bool is_awaited_sum(const Lowering *l, const IrOp *op)
{
    return l->loop && l->loop->waits_for_its_sum && ir_loop_next(l->loop->op, 0) == ir_result(op);
}

static LLVMMetadataRef loop_property(Lowering *l, const char *name, LLVMMetadataRef value)
{
    return metadata_node(l, (LLVMMetadataRef[]){metadata_string(l, name), value}, value ? 2 : 1);
}

/* As an insertion into a sorted table does. Written out, it would have the whole table held in registers, and shuffled
 * in every trip of a loop outside that seldom runs it. */
static bool rearranges_until_done(const IrOp *loop)
{
    enum { MOST_HELD = 4 };
    return loop->opcode == OP_DO && (uint64_t)constant_trips(loop) > MOST_HELD && contains_any(loop, IR_WRITES) &&
           has_exit(loop);
}

void exit_loop(Lowering *l, LLVMValueRef back_edge)
{
    const LoopFacts *facts = l->loop;
    l->loop = facts->outer;
    LLVMMetadataRef properties[4], one = LLVMValueAsMetadata(LLVMConstInt(l->i32, 1, false));
    int count = 1;
    if (facts->group)
        properties[count++] = loop_property(l, "llvm.loop.parallel_accesses", facts->group);
    /* Once LLVM has unrolled an inner loop, its elements make better vectors than trips that depend on each other. */
    bool prefers_inner = facts->has_inner_loop && !(facts->op->flags & IR_FLAG(INDEPENDENT));
    bool stays_scalar = facts->waits_for_its_sum || (facts->op->opcode == OP_DO && !facts->has_inner_loop &&
                                                     l->optimizes && is_mostly_strided(facts->op));
    if ((facts->is_cold || prefers_inner || stays_scalar) && l->optimizes)
        properties[count++] = loop_property(l, "llvm.loop.isvectorized", one);
    if ((facts->is_cold || rearranges_until_done(facts->op)) && l->optimizes)
        properties[count++] = loop_property(l, "llvm.loop.unroll.disable", NULL);
    if (back_edge && count > 1)
        set_metadata(l, back_edge, "llvm.loop", unique_metadata_node(l, properties, count));
}

/* ---- Accesses */

/* Storage that a loop's body allocates is at the same address in every iteration. */
static bool may_be_private_to(const Origins *origins, const IrOp *loop)
{
    for (int i = 0; i < origins->count; i++) {
        const IrValue *root = origins->roots[i];
        if (ir_is_defined_inside(root, loop) && !ir_defined_by(root, OP_DESCRIPTOR_LOAD))
            return true;
    }
    return origins->is_unknown;
}

static void join_access_groups(Lowering *l, LLVMValueRef instruction, IrValue *address)
{
    enum { MOST_GROUPS = 4 };
    LLVMMetadataRef groups[MOST_GROUPS];
    int count = 0;
    Origins origins = {0};
    for (const LoopFacts *facts = l->loop; facts && count < MOST_GROUPS; facts = facts->outer) {
        if (!facts->group)
            continue;
        if (count == 0)
            origins = storage_origins(address);
        if (may_be_private_to(&origins, facts->op))
            break;
        groups[count++] = facts->group;
    }
    if (count)
        set_metadata(l, instruction, "llvm.access.group", count == 1 ? groups[0] : metadata_node(l, groups, count));
}

static void describe_type(Lowering *l, LLVMValueRef instruction, IrType type)
{
    bool is_descriptor = type.kind == IR_REF && type.rank > 0;
    if (!is_descriptor && !ir_is_real(type) && !ir_is_complex(type) && type.kind != IR_I32)
        return;
    LLVMMetadataRef zero = LLVMValueAsMetadata(index_constant(l, 0));
    LLVMMetadataRef root = metadata_node(l, (LLVMMetadataRef[]){metadata_string(l, "situ")}, 1);
    LLVMMetadataRef name = metadata_string(l, is_descriptor ? "descriptor" : "number");
    LLVMMetadataRef kind = metadata_node(l, (LLVMMetadataRef[]){name, root, zero}, 3);
    set_metadata(l, instruction, "tbaa", metadata_node(l, (LLVMMetadataRef[]){kind, kind, zero}, 3));
}

void describe_access(Lowering *l, LLVMValueRef instruction, const IrOp *access, IrType type)
{
    if (!(access->flags & IR_FLAG(PUNNED)))
        describe_type(l, instruction, type);
    if (!l->loop)
        return;
    IrValue *address = accessed_address(access);
    const AliasScope *scope = l->loop->nest ? find_scope(l->loop->nest, storage_root(address)) : NULL;
    if (scope)
        set_metadata(l, instruction, "alias.scope", scope->own);
    if (scope && scope->others)
        set_metadata(l, instruction, "noalias", scope->others);
    join_access_groups(l, instruction, address);
}
