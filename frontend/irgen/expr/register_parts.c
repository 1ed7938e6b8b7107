/* A value that is passed or returned in registers, as the parts that go in each. */
#include "frontend/irgen/expr/signature.h"

static void classify_components(Eightbytes *value, const DerivedType *record, int64_t offset)
{
    for (int i = 0; i < record->components.count; i++) {
        const Symbol *component = record->components.items[i];
        TypeCategory category = has_descriptor(component) ? TYPE_INTEGER : component->type.category;
        int64_t start = offset + component->offset, size = symbol_storage_size(component);
        if (has_length_apart(component))
            classify_field(value, offset + component->length_offset, EIGHTBYTE, REGISTER_INTEGER);
        if (category == TYPE_DERIVED) {
            for (int64_t at = start; at < start + size; at += component->type.derived->size)
                classify_components(value, component->type.derived, at);
        } else {
            bool is_floating = category == TYPE_REAL || category == TYPE_COMPLEX;
            classify_field(value, start, size, is_floating ? REGISTER_VECTOR : REGISTER_INTEGER);
        }
    }
}

/* A longer string travels as a record of its bytes. */
static bool is_one_number(Type type)
{
    return is_string(type) ? type_size(type) == 1 : type.category != TYPE_DERIVED;
}

/* A record of 16 bytes that holds a wide number holds nothing else, and travels as that number does. */
static Type sole_number(Type type)
{
    for (int i = 0; type.category == TYPE_DERIVED; i++)
        if (symbol_storage_size(type.derived->components.items[i]) > 0)
            return sole_number(type.derived->components.items[i]->type);
    return type;
}

bool choose_parts(Slot *slot, Type type)
{
    if (is_one_number(type)) {
        slot->parts[0] = is_string(type) ? ir_type(IR_I8) : stored_type(type);
        slot->part_count = 1;
        return true;
    }
    if (type_size(type) > (int64_t)MOST_EIGHTBYTES * EIGHTBYTE)
        return false;
    if (type_size(type) == WIDEST_KIND && type_alignment(type) == WIDEST_KIND &&
        type_alignment(sole_number(type)) == WIDEST_KIND) {
        slot->parts[0] = stored_type(sole_number(type));
        slot->part_count = 1;
        return true;
    }
    Eightbytes value = eightbytes_of_size(type_size(type));
    if (is_string(type))
        classify_field(&value, 0, type_size(type), REGISTER_INTEGER);
    else
        classify_components(&value, type.derived, 0);
    slot->part_count = value.count;
    for (int i = 0; i < value.count; i++)
        slot->parts[i] = ir_type(value.classes[i] == REGISTER_VECTOR ? IR_F64 : IR_I64);
    return true;
}

static IrValue *parts_storage(Generator *g, const Slot *slot)
{
    return ir_local(g->b, slot->part_count * ir_type_size(slot->parts[0]), IR_FLAG(PUNNED));
}

void split_into_parts(Generator *g, const Slot *slot, Value value, IrValue **parts)
{
    Type type = slot->symbol->type;
    if (is_string(type) && is_one_number(type)) {
        parts[0] = ir_load(g->b, value.address, slot->parts[0], 0);
    } else if (is_one_number(type)) {
        parts[0] = ir_convert(g->b, to_stored(g, value_scalar(g, value, type), type), slot->parts[0], 0);
    } else {
        IrValue *bytes = parts_storage(g, slot);
        ir_copy(g->b, bytes, value.address, ir_index(g->b, type_size(type)));
        for (int i = 0; i < slot->part_count; i++)
            parts[i] = ir_load(g->b, offset_by(g, bytes, (int64_t)i * EIGHTBYTE), slot->parts[i], 0);
    }
}

void join_parts(Generator *g, const Slot *slot, IrValue *const *parts, IrValue *address)
{
    Type type = slot->symbol->type;
    if (is_one_number(type)) {
        ir_store(g->b, parts[0], address);
        return;
    }
    IrValue *bytes = parts_storage(g, slot);
    for (int i = 0; i < slot->part_count; i++)
        ir_store(g->b, parts[i], offset_by(g, bytes, (int64_t)i * EIGHTBYTE));
    ir_copy(g->b, address, bytes, ir_index(g->b, type_size(type)));
}
