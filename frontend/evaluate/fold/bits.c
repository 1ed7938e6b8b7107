/* Folding of the intrinsics that see an integer as a sequence of bits (F2018 16.3). */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/tree/intrinsic.h"

enum { MOST_BITS = 8 * WIDEST_KIND };

static Unsigned128 low_ones(int count)
{
    return count == MOST_BITS ? ~(Unsigned128)0 : ((Unsigned128)1 << count) - 1;
}

/* To the left, or to the right if the count is negative. */
static Unsigned128 shift(Unsigned128 bits, int count)
{
    if (count >= MOST_BITS || count <= -MOST_BITS)
        return 0;
    return count >= 0 ? bits << count : bits >> -count;
}

static int width_of(const Element *element, int position)
{
    return 8 * element->operands[position]->type.kind;
}

static Unsigned128 bits_of(const Element *element, int position)
{
    return (Unsigned128)element->values[position].integer & low_ones(width_of(element, position));
}

/* A position, a length or a shift. */
static int count_within(Element *element, int position, int lowest, int highest)
{
    Int128 value = element->values[position].integer;
    if (value >= lowest && value <= highest)
        return (int)value;
    element->fault = FAULT_DOMAIN;
    return lowest;
}

static Unsigned128 rotate(Element *element)
{
    int size = element->operands[2] ? count_within(element, 2, 1, width_of(element, 0)) : width_of(element, 0);
    int count = (count_within(element, 1, -size, size) + size) % size;
    Unsigned128 field = bits_of(element, 0) & low_ones(size);
    return (bits_of(element, 0) - field) | ((shift(field, count) | shift(field, count - size)) & low_ones(size));
}

static Unsigned128 compute_bits(Element *element)
{
    int width = 8 * element->node->type.kind;
    Unsigned128 bits = bits_of(element, 0);
    switch (element->node->intrinsic.row->id) {
    case INTRINSIC_IAND:
        return bits & bits_of(element, 1);
    case INTRINSIC_IEOR:
        return bits ^ bits_of(element, 1);
    case INTRINSIC_IOR:
        return bits | bits_of(element, 1);
    case INTRINSIC_NOT:
        return ~bits;
    case INTRINSIC_MERGE_BITS:
        return (bits & bits_of(element, 2)) | (bits_of(element, 1) & ~bits_of(element, 2));
    case INTRINSIC_IBCLR:
        return bits & ~shift(1, count_within(element, 1, 0, width - 1));
    case INTRINSIC_IBSET:
        return bits | shift(1, count_within(element, 1, 0, width - 1));
    case INTRINSIC_IBITS: {
        int position = count_within(element, 1, 0, width);
        return shift(bits, -position) & low_ones(count_within(element, 2, 0, width - position));
    }
    case INTRINSIC_MASKL:
        return ~low_ones(width - count_within(element, 0, 0, width));
    case INTRINSIC_MASKR:
        return low_ones(count_within(element, 0, 0, width));
    case INTRINSIC_ISHFT:
        return shift(bits, count_within(element, 1, -width, width));
    case INTRINSIC_ISHFTC:
        return rotate(element);
    case INTRINSIC_SHIFTL:
        return shift(bits, count_within(element, 1, 0, width));
    case INTRINSIC_SHIFTR:
        return shift(bits, -count_within(element, 1, 0, width));
    case INTRINSIC_SHIFTA: {
        int count = count_within(element, 1, 0, width);
        return (Unsigned128)(element->values[0].integer >> (count < width ? count : width - 1));
    }
    default: { /* DSHIFTL and DSHIFTR */
        int count = count_within(element, 2, 0, width);
        if (element->node->intrinsic.row->id == INTRINSIC_DSHIFTR)
            count = width - count;
        return shift(bits, count) | shift(bits_of(element, 1), count - width);
    }
    }
}

Scalar fold_bits(Element *element)
{
    return (Scalar){.integer = wrap_integer(compute_bits(element), element->node->type.kind)};
}

static int count_ones(Unsigned128 bits)
{
    return __builtin_popcountll((unsigned long long)bits) + __builtin_popcountll((unsigned long long)(bits >> 64));
}

static int significant_bits(Unsigned128 bits)
{
    int count = 0;
    for (; bits; bits >>= 1)
        count++;
    return count;
}

static int64_t inspect_bits(Element *element)
{
    int width = width_of(element, 0);
    Unsigned128 bits = bits_of(element, 0);
    switch (element->node->intrinsic.row->id) {
    case INTRINSIC_BGE:
        return bits >= bits_of(element, 1);
    case INTRINSIC_BGT:
        return bits > bits_of(element, 1);
    case INTRINSIC_BLE:
        return bits <= bits_of(element, 1);
    case INTRINSIC_BLT:
        return bits < bits_of(element, 1);
    case INTRINSIC_BTEST:
        return (bits & shift(1, count_within(element, 1, 0, width - 1))) != 0;
    case INTRINSIC_LEADZ:
        return width - significant_bits(bits);
    case INTRINSIC_TRAILZ:
        return bits ? count_ones(~bits & (bits - 1)) : width;
    case INTRINSIC_POPCNT:
        return count_ones(bits);
    default:
        return count_ones(bits) % 2;
    }
}

Scalar fold_inspection(Element *element)
{
    return (Scalar){.integer = inspect_bits(element)};
}
