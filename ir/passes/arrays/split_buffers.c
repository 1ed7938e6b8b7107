/* split-buffers: gives each independent use of a work array a buffer of its own, inside the innermost region that needs
 * it. A work array that every trip of a loop defines before reading it then belongs to that trip, and can be fused
 * away.
 * Preserves: the value that each read sees. */
#include "ir/analysis/definition.h"
#include "ir/rewrite/simplify/simplify.h"
#include "ir/rewrite/uses.h"

enum { MOST_PIECES = 8 };

/* Uses that must share storage are in one class, named by one of its members. */
typedef struct {
    Arena *arena;
    IrOp *buffer;
    BufferUseList uses;
    Definition **definitions;
    bool *is_whole;
    int *classes;
    const IrOp **anchors; /* of each use: the outermost loop whose trips it may pass values between, or itself */
} Ranges;

static void unite(const Ranges *r, int first, int second)
{
    int old_class = r->classes[second];
    for (int i = 0; i < r->uses.count && old_class != r->classes[first]; i++)
        if (r->classes[i] == old_class)
            r->classes[i] = r->classes[first];
}

static bool always_runs_before(const IrOp *first, const IrOp *second)
{
    const IrOp *ancestor = ir_ancestor_in(second, first->region);
    return ancestor && ir_op_precedes(first, ancestor);
}

/* Joins a read with the writes before it, back to those that cover it. Where none do within a loop, it may see any
 * write in that loop, from an earlier trip. */
static void trace_read(const Ranges *r, int read)
{
    const BufferUse *use = &r->uses.items[read];
    Definition *pieces[MOST_PIECES];
    int piece_count = 0;
    int tried_count = 0;
    int earlier = read - 1;
    for (const IrOp *around = ir_parent(use->op);; around = ir_parent(around)) {
        bool is_outermost = around == ir_parent(r->buffer);
        for (; earlier >= 0 && (is_outermost || ir_op_contains(around, r->uses.items[earlier].op)); earlier--) {
            if (!r->uses.items[earlier].is_write)
                continue;
            if (r->uses.items[earlier].op->flags & IR_FLAG(INITIAL) && use->subscripted && piece_count > tried_count &&
                is_covered(use->subscripted, pieces, piece_count))
                return;
            unite(r, read, earlier);
            if (!r->definitions[earlier] || !always_runs_before(r->uses.items[earlier].op, use->op))
                continue;
            if (r->is_whole[earlier])
                return;
            if (piece_count < MOST_PIECES)
                pieces[piece_count++] = r->definitions[earlier];
        }
        if (is_outermost)
            return;
        if (around->opcode != OP_DO && around->opcode != OP_LOOP)
            continue;
        if (use->subscripted && piece_count > tried_count && ir_op_contains(around, use->subscripted) &&
            is_covered(use->subscripted, pieces, piece_count))
            return;
        tried_count = piece_count;
        r->anchors[read] = around;
        for (int i = 0; i < r->uses.count; i++)
            if (r->uses.items[i].is_write && ir_op_contains(around, r->uses.items[i].op))
                unite(r, read, i);
    }
}

/* The uses of one op or one array statement stay together, so `w = 2*w` needs no second buffer. */
static void anchor_statements(const Ranges *r)
{
    for (int i = 0; i < r->uses.count; i++) {
        IrOp *op = r->uses.items[i].op;
        r->anchors[i] = statement_loop(op, r->buffer->region);
        if (op->opcode == OP_ARRAY_MERGE_STORE && r->anchors[i] == op)
            r->anchors[i] = ir_operand(op, 0)->op;
        for (int j = i - 1; j >= 0 && !comes_before(r->uses.items[j].op, r->anchors[i]); j--)
            unite(r, i, j);
    }
}

/* Fetches may share an array_load with other statements; then it is their anchor. */
static IrOp *first_op_of_class(const Ranges *r, int class)
{
    const IrOp *first = NULL;
    for (int i = 0; i < r->uses.count; i++) {
        const IrOp *op = r->uses.items[i].op;
        const IrOp *needs[] = {r->anchors[i], op->opcode == OP_ARRAY_FETCH ? ir_operand(op, 0)->op : op, op};
        for (int k = 0; k < COUNT_OF(needs) && r->classes[i] == class; k++) {
            first = first ? first : needs[k];
            while (!ir_ancestor_in(needs[k], first->region))
                first = ir_parent(first);
            const IrOp *sibling = ir_ancestor_in(needs[k], first->region);
            first = ir_op_precedes(sibling, first) ? sibling : first;
        }
    }
    return (IrOp *)first;
}

/* The same view or address, of the new buffer. */
static IrValue *rederive(IrOp *user, IrValue *value, const IrOp *old_buffer, IrValue *buffer)
{
    if (value == ir_result(old_buffer))
        return buffer;
    Arena scratch = {0};
    IrMapping mapping = {.arena = &scratch};
    ir_map(&mapping, ir_operand(value->op, 0), rederive(user, ir_operand(value->op, 0), old_buffer, buffer));
    IrBuilder b = ir_builder_before(user);
    IrValue *derived = ir_result(ir_clone_op(&b, value->op, &mapping));
    arena_release(&scratch);
    return derived;
}

static void redirect(IrOp *op, const IrOp *old_buffer, IrValue *buffer)
{
    if (op->opcode == OP_ARRAY_FETCH || op->opcode == OP_ARRAY_MERGE_STORE)
        redirect(ir_operand(op, 0)->op, old_buffer, buffer);
    if (op->opcode == OP_ARRAY_MERGE_STORE)
        ir_set_operand(op, 2, ir_operand(ir_operand(op, 0)->op, 0));
    for (int i = 0; i < op->operands.count; i++)
        if (storage_root(ir_operand(op, i)) == ir_result(old_buffer))
            ir_set_operand(op, i, rederive(op, ir_operand(op, i), old_buffer, buffer));
}

static void unite_shared_loads(const Ranges *r)
{
    PointerMap first_users = {0};
    for (int i = 0; i < r->uses.count; i++) {
        const IrOp *op = r->uses.items[i].op;
        if (op->opcode != OP_ARRAY_FETCH && op->opcode != OP_ARRAY_MERGE_STORE)
            continue;
        const int *first = pointer_map_get(&first_users, ir_operand(op, 0));
        if (first)
            unite(r, (int)(first - r->classes), i);
        else
            pointer_map_put(r->arena, &first_users, ir_operand(op, 0), &r->classes[i]);
    }
}

static bool split_buffer(Arena *arena, IrOp *buffer)
{
    Ranges r = {.arena = arena, .buffer = buffer};
    if (!collect_buffer_uses(arena, buffer, &r.uses))
        return false;
    int count = r.uses.count;
    r.definitions = ARENA_ARRAY(arena, Definition *, count);
    r.is_whole = ARENA_ARRAY(arena, bool, count);
    r.classes = ARENA_ARRAY(arena, int, count);
    r.anchors = ARENA_ARRAY(arena, const IrOp *, count);
    bool has_definition = false;
    for (int i = 0; i < count; i++) {
        Definition *definition = match_definition(arena, r.uses.items[i].op);
        r.definitions[i] = definition && definition->ref == ir_result(buffer) ? definition : NULL;
        r.is_whole[i] = r.definitions[i] && defines_all(definition);
        has_definition |= r.definitions[i] && definition->loop;
        r.classes[i] = i;
    }
    if (!has_definition)
        return false;
    anchor_statements(&r);
    unite_shared_loads(&r);
    for (int i = 0; i < count; i++)
        if (r.uses.items[i].is_read)
            trace_read(&r, i);

    bool changed = false;
    int kept_class = -1;
    for (int class = 0; class < count; class ++) {
        IrOp *first = first_op_of_class(&r, class);
        if (!first || (kept_class < 0 && first->region == buffer->region)) {
            kept_class = first ? class : kept_class;
            continue;
        }
        IrBuilder b = ir_builder_before(first);
        IrValue *own = ir_result(ir_clone_op(&b, buffer, &(IrMapping){.arena = arena}));
        for (int i = 0; i < count; i++)
            if (r.classes[i] == class)
                redirect(r.uses.items[i].op, buffer, own);
        changed = true;
    }
    return changed;
}

bool split_buffers(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)options;
    return transform_buffers(scratch, function, split_buffer);
}
