/* Finds the fields of a local from its accesses, and rewrites copies and fills field by field. */
#include "ir/rewrite/simplify/fields.h"

#include "ir/fold.h"

enum { MOST_FIELDS = 64 };

/* A copy or a fill that touches the local at `offset`. */
typedef struct {
    IrOp *op;
    int64_t offset, size;
    bool is_write;
} BulkAccess;

typedef struct {
    Arena *arena;
    IrOp *local;
    FieldList fields; /* by increasing offset */
    VECTOR(BulkAccess) bulk;
} Splitter;

static bool add_typed_access(Splitter *s, IrOp *op, int64_t offset, IrType type)
{
    int64_t size = ir_access_size(op);
    if (op->flags & IR_FLAG(VOLATILE) || offset < 0 || offset + size > s->local->immediate)
        return false;
    int at = 0;
    while (at < s->fields.count && s->fields.items[at]->offset + s->fields.items[at]->size <= offset)
        at++;
    if (at == s->fields.count || s->fields.items[at]->offset >= offset + size) {
        if (s->fields.count == MOST_FIELDS)
            return false;
        Field *field = ARENA_NEW(s->arena, Field);
        *field = (Field){.offset = offset, .size = size, .type = type, .form = op->immediate};
        VECTOR_PUSH(s->arena, &s->fields, field);
        for (int i = s->fields.count - 1; i > at; i--)
            s->fields.items[i] = s->fields.items[i - 1];
        s->fields.items[at] = field;
    }
    Field *field = s->fields.items[at];
    if (field->offset != offset || field->size != size || !ir_types_match(field->type, type))
        return false;
    if (op->results.count)
        field->type = field->load ? ir_common_type(field->type, type) : type;
    else if (!field->load)
        field->type = ir_common_type(field->type, type);
    field->load = op->results.count ? op : field->load;
    VECTOR_PUSH(s->arena, &field->accesses, op);
    return true;
}

static bool add_bulk_access(Splitter *s, const IrUse *use, int64_t offset)
{
    IrOp *op = use->user;
    const IrValue *size = ir_operand(op, 2);
    for (int i = 0; i < s->bulk.count; i++)
        if (s->bulk.items[i].op == op)
            return false;
    if (size->kind != VALUE_INTEGER || op->flags & IR_FLAG(VOLATILE) || s->bulk.count == MOST_FIELDS ||
        (op->opcode == OP_FILL && !ir_is_integer_constant(ir_operand(op, 1), 0)))
        return false;
    VECTOR_PUSH(s->arena, &s->bulk, (BulkAccess){op, offset, size->integer, ir_use_index(use) == 0});
    return true;
}

static bool collect_accesses(Splitter *s, const IrValue *address, int64_t offset)
{
    for (const IrUse *use = address->uses; use; use = use->next) {
        IrOp *op = use->user;
        bool understood = op->opcode == OP_DECLARE;
        if (op->opcode == OP_LOAD || op->opcode == OP_DESCRIPTOR_LOAD)
            understood = add_typed_access(s, op, offset, ir_result(op)->type);
        else if ((op->opcode == OP_STORE || op->opcode == OP_DESCRIPTOR_STORE) && ir_use_index(use) == 1)
            understood = add_typed_access(s, op, offset, ir_operand(op, 0)->type);
        else if (op->opcode == OP_COPY || op->opcode == OP_FILL)
            understood = add_bulk_access(s, use, offset);
        else if (op->opcode == OP_OFFSET && ir_operand(op, 1)->kind == VALUE_INTEGER)
            understood = collect_accesses(s, ir_result(op), offset + ir_operand(op, 1)->integer);
        if (!understood)
            return false;
    }
    return true;
}

static bool overlaps(const BulkAccess *bulk, const Field *field)
{
    return field->offset < bulk->offset + bulk->size && bulk->offset < field->offset + field->size;
}

/* Only an existing load says whether a descriptor owns its data, which a load from the copy's source must know. */
static bool can_split(const BulkAccess *bulk, const Field *field)
{
    if (!overlaps(bulk, field))
        return true;
    bool is_covered = bulk->offset <= field->offset && field->offset + field->size <= bulk->offset + bulk->size;
    return is_covered && (field->type.kind != IR_REF || field->load || bulk->op->opcode == OP_FILL || !bulk->is_write);
}

static IrOp *load_field(IrBuilder *b, const Field *field, IrValue *address)
{
    bool is_descriptor = field->type.kind == IR_REF;
    IrOp *load = ir_build(b, is_descriptor ? OP_DESCRIPTOR_LOAD : OP_LOAD, &address, 1);
    load->flags = IR_FLAG(PUNNED) | (is_descriptor && field->load ? field->load->flags : 0);
    load->name = field->load ? field->load->name : NULL;
    ir_add_result(load, field->type);
    load->immediate = is_descriptor ? field->form : 0;
    return load;
}

/* A copy has no type, so what replaces it is `punned`: TRANSFER copies between different ones. */
static void transfer_field(const Splitter *s, IrBuilder *b, const BulkAccess *bulk, Field *field)
{
    IrValue *within = ir_index(b, field->offset - bulk->offset);
    IrValue *value = constant_from_bytes(b->module, NULL, field->type);
    if (bulk->op->opcode == OP_COPY)
        value = ir_result(load_field(b, field, ir_offset(b, ir_operand(bulk->op, 1), within)));
    IrValue *destination = ir_offset(b, ir_operand(bulk->op, 0), within);
    IrOp *store = field->type.kind == IR_REF ? ir_descriptor_store(b, value, destination, field->form)
                                             : ir_store(b, value, destination);
    store->flags = IR_FLAG(PUNNED) | (field->type.kind == IR_REF ? bulk->op->flags & IR_FLAG(MOVES) : 0);
    VECTOR_PUSH(s->arena, &field->accesses, bulk->is_write ? store : value->op);
}

static void transfer_gap(IrBuilder *b, const BulkAccess *bulk, int64_t start, int64_t end)
{
    if (start == end)
        return;
    IrValue *within = ir_index(b, start - bulk->offset);
    IrValue *source = ir_operand(bulk->op, 1);
    if (bulk->op->opcode == OP_COPY)
        source = ir_offset(b, source, within);
    IrValue *destination = ir_offset(b, ir_operand(bulk->op, 0), within);
    ir_build(b, bulk->op->opcode, IR_VALUES(destination, source, ir_index(b, end - start)))->flags = bulk->op->flags;
}

static void split_bulk_access(const Splitter *s, const BulkAccess *bulk)
{
    IrBuilder b = ir_builder_before(bulk->op);
    int64_t done = bulk->offset;
    for (int i = 0; i < s->fields.count; i++) {
        Field *field = s->fields.items[i];
        if (!overlaps(bulk, field))
            continue;
        transfer_gap(&b, bulk, done, field->offset);
        transfer_field(s, &b, bulk, field);
        done = field->offset + field->size;
    }
    if (done == bulk->offset)
        return;
    transfer_gap(&b, bulk, done, bulk->offset + bulk->size);
    ir_erase_op(bulk->op);
}

FieldList split_into_fields(Arena *arena, IrOp *local)
{
    Splitter s = {.arena = arena, .local = local};
    if (!collect_accesses(&s, ir_result(local), 0))
        return (FieldList){0};
    for (int i = 0; i < s.bulk.count; i++)
        for (int j = 0; j < s.fields.count; j++)
            if (!can_split(&s.bulk.items[i], s.fields.items[j]))
                return (FieldList){0};
    for (int i = 0; i < s.bulk.count; i++)
        split_bulk_access(&s, &s.bulk.items[i]);
    return s.fields;
}
