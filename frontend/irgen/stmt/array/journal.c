/* The assignments of a FORALL that are not updates of one array: `x(i)%p(j) = ...`, substrings, pointer assignment,
 * records with allocatable components.
 *
 * A first pass over the indices appends an entry to a journal, with the values of the target's subscripts and of the
 * right-hand side. A second runs an ordinary assignment for each entry, with placeholders for those. */
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/stmt/array/forall.h"
#include "frontend/irgen/stmt/statements.h"

enum { SLOT_ALIGNMENT = 16 };

typedef enum {
    SLOT_VALUE,      /* a scalar of constant size */
    SLOT_ALLOCATION, /* the descriptor of an array or a string on the heap */
    SLOT_ADDRESS,    /* of a record that a pointer leads to, since the statement may change the pointer */
    SLOT_POINTER,    /* the pointer's new descriptor */
    SLOT_RESULT,     /* the pointer that a function gives, as the variable of the assignment */
} SlotKind;

typedef struct {
    SlotKind kind;
    Expr **operand; /* in the journal's copy of the statement */
    int64_t offset;
} Slot;

typedef struct {
    const Stmt *original;
    Stmt stmt;
    VECTOR(Slot) slots;
    Expr **value;
    int64_t mask_offset, entry_size;
} Journal;

static const char *const PURPOSE = "the values of the FORALL";

/* ---- The layout of an entry */

static int64_t reserve(Journal *journal, int64_t size)
{
    int64_t offset = journal->entry_size;
    journal->entry_size += (size + SLOT_ALIGNMENT - 1) / SLOT_ALIGNMENT * SLOT_ALIGNMENT;
    return offset;
}

static void add_slot(Generator *g, Journal *journal, SlotKind kind, Expr **operand, int64_t size)
{
    VECTOR_PUSH(g->arena, &journal->slots, (Slot){kind, operand, reserve(journal, size)});
}

/* A pointer as it is laid out on its own. */
static const Symbol *as_variable(Generator *g, const Expr *pointer)
{
    Symbol *variable = arena_copy(g->arena, expr_whole_symbol(pointer), sizeof *variable);
    variable->kind = SYMBOL_VARIABLE;
    return variable;
}

static Symbol *pointer_for_result(Generator *g, const Expr *call)
{
    Symbol pointer = {.kind = SYMBOL_VARIABLE,
                      .name = "the result of the function",
                      .attributes = ATTR_POINTER,
                      .type = call->type,
                      .shape_kind = call->rank ? SHAPE_DEFERRED : SHAPE_SCALAR,
                      .rank = call->rank};
    if (type_size(pointer.type) < 0)
        pointer.type.length_kind = LENGTH_DEFERRED;
    return arena_copy(g->arena, &pointer, sizeof pointer);
}

/* It follows the descriptor of a polymorphic value. */
static IrValue *recorded_type_address(Generator *g, IrValue *descriptor, int rank)
{
    return offset_by(g, descriptor, descriptor_size(DESCRIPTOR_FULL, rank));
}

static void add_operand(Generator *g, Journal *journal, Expr **operand)
{
    const Expr *expr = *operand;
    if (!expr || expr->kind == EXPR_CONSTANT)
        return;
    if (expr->rank == 0 && type_size(expr->type) >= 0)
        add_slot(g, journal, SLOT_VALUE, operand, type_size(expr->type));
    else
        add_slot(g, journal, SLOT_ALLOCATION, operand,
                 descriptor_size(DESCRIPTOR_FULL, expr->rank) +
                     (expr->type.is_polymorphic ? (int64_t)sizeof(void *) : 0));
}

static bool is_reached_through_pointer(const Expr *designator)
{
    for (const Expr *part = designator; part; part = expr_base(part)) {
        const Symbol *whole = expr_whole_symbol(part);
        if ((whole && symbol_has(whole, ATTR_POINTER)) || expr_is_pointer_call(part))
            return true;
    }
    return false;
}

/* Copies a designator, with a slot for all that must be evaluated to find it. */
static void add_designator(Generator *g, Journal *journal, Expr **designator)
{
    Expr *part = *designator = arena_copy(g->arena, *designator, sizeof *part);
    switch (part->kind) {
    case EXPR_COMPONENT:
        if (part->component.base->rank == 0 && is_reached_through_pointer(part->component.base))
            add_slot(g, journal, SLOT_ADDRESS, &part->component.base, sizeof(void *));
        else
            add_designator(g, journal, &part->component.base);
        break;
    case EXPR_SUBSCRIPT:
        part->subscript.items =
            arena_copy(g->arena, part->subscript.items, sizeof(Subscript) * (size_t)part->subscript.count);
        for (Subscript *item = part->subscript.items; item < part->subscript.items + part->subscript.count; item++) {
            add_operand(g, journal, &item->value);
            add_operand(g, journal, &item->first);
            add_operand(g, journal, &item->last);
            add_operand(g, journal, &item->step);
        }
        add_designator(g, journal, &part->subscript.base);
        break;
    case EXPR_SUBSTRING:
        add_operand(g, journal, &part->substring.first);
        add_operand(g, journal, &part->substring.last);
        add_designator(g, journal, &part->substring.base);
        break;
    case EXPR_COMPLEX_PART:
        add_designator(g, journal, &part->complex_part.base);
        break;
    case EXPR_CALL:
        add_slot(g, journal, SLOT_RESULT, designator, symbol_storage_size(pointer_for_result(g, part)));
        break;
    default:
        break;
    }
}

static void lay_out(Generator *g, Journal *journal, const Stmt *stmt)
{
    *journal = (Journal){.original = stmt, .stmt = *stmt};
    journal->stmt.is_forward_target = journal->stmt.is_backward_target = false;
    Expr **target = &journal->stmt.assign.target;
    journal->value = &journal->stmt.assign.value;
    if (stmt->kind == STMT_DEFINED_ASSIGN) {
        Expr *call = journal->stmt.expr = arena_copy(g->arena, stmt->expr, sizeof *call);
        ExprList *arguments = &call->call.arguments;
        arguments->items = arena_copy(g->arena, arguments->items, sizeof(Expr *) * (size_t)arguments->count);
        target = &arguments->items[0];
        journal->value = &arguments->items[1];
    }
    add_designator(g, journal, target);
    if (stmt->kind == STMT_POINTER_ASSIGN)
        add_slot(g, journal, SLOT_POINTER, journal->value, symbol_storage_size(as_variable(g, *target)));
    else
        add_operand(g, journal, journal->value);
}

/* ---- Recording */

static Value value_in_slot(Generator *g, IrValue *address, Type type)
{
    return (Value){.address = address, .length = declared_length(g, type)};
}

static void record_allocation(Generator *g, IrValue *descriptor, Array *value, Array *mask)
{
    IrShape shape = shape_of(g, value);
    IrValue *ref = ir_allocate(g->b, &shape, IR_FLAG(TEMPORARY), PURPOSE);
    with_dynamic_type(g, ref, value->type, value->dynamic_type);
    if (value->type.is_polymorphic)
        ir_store(g->b, value->dynamic_type, recorded_type_address(g, descriptor, value->rank));
    if (value->rank == 0) {
        Value string = {.address = ir_ref_base(g->b, ref), .length = value->length};
        construct_value(g, string, element_at(g, value, NULL), value->type);
    } else {
        if (mask && has_allocatables(value->type))
            ir_fill(g->b, ir_ref_base(g->b, ref), 0, ir_mul(g->b, shape.element_size, size_of(g, value)));
        construct_elements(g, array_in(g, ref, value->type), value, mask);
    }
    ir_descriptor_store(g->b, ref, descriptor, DESCRIPTOR_FULL);
}

static void record_slot(Generator *g, const Journal *journal, const Slot *slot, IrValue *address, Array *mask)
{
    const Expr *expr = *slot->operand;
    const Stmt *stmt = journal->original;
    switch (slot->kind) {
    case SLOT_VALUE:
        construct_value(g, value_in_slot(g, address, expr->type), gen_value(g, expr), expr->type);
        break;
    case SLOT_ALLOCATION:
        record_allocation(g, address, prepare_array(g, expr), slot->operand == journal->value ? mask : NULL);
        break;
    case SLOT_ADDRESS:
        ir_store(g->b, gen_value(g, expr).address, address);
        break;
    case SLOT_RESULT:
        gen_pointer_assignment(g, address, pointer_for_result(g, expr), expr, NULL);
        break;
    case SLOT_POINTER:
        gen_pointer_assignment(g, address, as_variable(g, stmt->assign.target), expr, stmt->assign.bounds);
        break;
    }
}

static IrValue *record(Generator *g, const Journal *journal, const Forall *forall, const ControlMask *control)
{
    Nest nest = {.is_ordered = true};
    GrowingVector entries = begin_growing_vector(g, &nest, ir_index(g->b, journal->entry_size), PURPOSE);
    ForallPoint point = enter_forall(g, &nest, forall);
    IrValue *entry = append_element(g, &nest, &entries);
    Array *mask = prepare_control_mask(g, control, &point);
    if (mask) {
        conform(g, mask, prepare_designator(g, assigned_variable(journal->original)));
        record_allocation(g, offset_by(g, entry, journal->mask_offset), mask, NULL);
    }
    for (const Slot *slot = journal->slots.items; slot < journal->slots.items + journal->slots.count; slot++)
        record_slot(g, journal, slot, offset_by(g, entry, slot->offset), mask);
    nest_close(g, &nest, 0);
    return end_growing_vector(g, &nest, &entries);
}

/* ---- Replaying */

static IrValue *take_allocation(Generator *g, IrValue *descriptor, Type type, int rank)
{
    IrValue *ref = ir_descriptor_load(g->b, descriptor, DESCRIPTOR_FULL, ref_type_of(type, rank, true),
                                      IR_FLAG(ALLOCATABLE), PURPOSE);
    if (type.is_polymorphic)
        with_dynamic_type(g, ref, type, ir_load(g->b, recorded_type_address(g, descriptor, rank), ir_type(IR_PTR), 0));
    defer_deallocate(g, ref);
    defer_destroy(g, ref, type);
    return ref;
}

static Value recorded_value(Generator *g, const Slot *slot, IrValue *address)
{
    const Expr *expr = *slot->operand;
    if (slot->kind == SLOT_ADDRESS)
        return (Value){.address = ir_load(g->b, address, ir_type(IR_PTR), 0)};
    if (slot->kind == SLOT_VALUE) {
        defer_destroy(g, address, expr->type);
        return value_in_slot(g, address, expr->type);
    }
    IrValue *ref = take_allocation(g, address, expr->type, expr->rank);
    if (expr->rank > 0)
        return (Value){.address = ref};
    return value_of_ref(g, ref, expr->type);
}

static Expr *recorded_result(Generator *g, const Expr *call, IrValue *address)
{
    Expr *pointer = arena_copy(g->arena, call, sizeof *call);
    pointer->kind = EXPR_VARIABLE;
    pointer->symbol = pointer_for_result(g, call);
    pointer->type = pointer->symbol->type;
    bind_symbol(g, pointer->symbol, (Binding){.address = address});
    return pointer;
}

static void replay_entry(Generator *g, Journal *journal, IrValue *entry, bool is_masked)
{
    Stmt *stmt = &journal->stmt;
    for (const Slot *slot = journal->slots.items; slot < journal->slots.items + journal->slots.count; slot++) {
        IrValue *address = offset_by(g, entry, slot->offset);
        if (slot->kind == SLOT_POINTER) {
            const Symbol *pointer = expr_whole_symbol(stmt->assign.target),
                         *recorded = as_variable(g, stmt->assign.target);
            IrValue *descriptor = gen_descriptor_address(g, stmt->assign.target);
            if (has_length_apart(pointer))
                store_descriptor(g, load_symbol_descriptor(g, recorded, address, 0, PURPOSE), descriptor, pointer);
            else
                ir_copy(g->b, descriptor, address, ir_index(g->b, symbol_storage_size(pointer)));
            return;
        }
        if (slot->kind == SLOT_RESULT) {
            *slot->operand = recorded_result(g, *slot->operand, address);
            continue;
        }
        /* A part of the target must still look like a variable; a value must not be looked into. */
        Expr *placeholder = arena_copy(g->arena, *slot->operand, sizeof *placeholder);
        if (slot->kind != SLOT_ADDRESS)
            placeholder->kind = EXPR_INVALID;
        substitute(g, placeholder, recorded_value(g, slot, address));
        *slot->operand = placeholder;
    }
    if (is_masked) {
        IrValue *descriptor = offset_by(g, entry, journal->mask_offset);
        IrValue *mask = take_allocation(g, descriptor, mask_type(), assigned_variable(stmt)->rank);
        gen_masked_assignment(g, stmt, array_in(g, mask, mask_type()));
    } else {
        gen_block(g, &(Block){.items = &stmt, .count = 1});
    }
}

void gen_journaled_assignment(Generator *g, const Stmt *stmt, const Forall *forall, const ControlMask *mask)
{
    Journal *journal = ARENA_NEW(g->arena, Journal);
    lay_out(g, journal, stmt);
    if (mask)
        journal->mask_offset = reserve(journal, descriptor_size(DESCRIPTOR_FULL, assigned_variable(stmt)->rank));
    IrValue *entries = record(g, journal, forall, mask);

    IrOp *loop = ir_begin_do(g->b, ir_index(g->b, 0), ir_ref_extent(g->b, entries, 0), NULL, 0);
    int level = begin_cleanup_level(g);
    replay_entry(g, journal, ir_element(g->b, entries, (IrValue *[]){ir_loop_index(loop, 0)}), mask);
    end_cleanup_level(g, level);
    ir_end(g->b, loop, NULL, 0);
}
