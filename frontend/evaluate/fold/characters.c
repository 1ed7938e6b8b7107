/* Folding of the intrinsics on strings. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/tree/intrinsic.h"

#include <limits.h>
#include <string.h>

static Characters string_operand(const Element *element, int position)
{
    return characters_of(element->operands[position]->type, element->values[position]);
}

Scalar fold_adjust(Element *element)
{
    Characters text = string_operand(element, 0);
    bool to_left = element->node->intrinsic.row->id == INTRINSIC_ADJUSTL;
    return (Scalar){.string = adjust_characters(arena_alloc(element->arena, (size_t)text.length), text, to_left)};
}

Scalar fold_char(Element *element)
{
    Int128 code = element->values[0].integer;
    int kind = element->node->type.kind;
    if (code < 0 || code > (kind == UCS4_KIND ? UINT32_MAX : UCHAR_MAX))
        element->fault = FAULT_DOMAIN;
    return (Scalar){.string = fill_characters(arena_alloc(element->arena, (size_t)kind), kind, kind, (uint32_t)code)};
}

Scalar fold_measure(Element *element)
{
    Characters text = string_operand(element, 0);
    bool wants_code = element->node->intrinsic.row->id == INTRINSIC_ICHAR;
    int64_t result = wants_code ? character_at(text, 0) : trimmed_length(text) / text.kind;
    return checked_integer(result, element->node->type.kind, &element->fault);
}

/* INDEX, SCAN and VERIFY. */
Scalar fold_string_search(Element *element)
{
    IntrinsicId id = element->node->intrinsic.row->id;
    CharacterSearch search = id == INTRINSIC_INDEX  ? SEEK_SUBSTRING
                             : id == INTRINSIC_SCAN ? SEEK_MEMBER
                                                    : SEEK_STRANGER;
    bool is_backward = element->operands[2] && element->values[2].integer;
    int64_t position = find_characters(string_operand(element, 0), string_operand(element, 1), search, is_backward);
    return checked_integer(position, element->node->type.kind, &element->fault);
}

Expr *fold_string_function(Sema *sema, Expr *call)
{
    const Expr *string = call->intrinsic.arguments.items[0];
    Characters text = characters_of(string->type, *string->constant.elements);
    if (call->intrinsic.row->id == INTRINSIC_TRIM)
        return make_characters(sema, (Characters){text.bytes, trimmed_length(text), text.kind}, call->range);
    if (!has_constant_length(call->type))
        return report_too_large(sema, call);
    char *repeated = arena_alloc(sema->arena, (size_t)call->type.length);
    for (int64_t done = 0; done < call->type.length; done += text.length)
        memcpy(repeated + done, text.bytes, (size_t)text.length);
    return make_characters(sema, (Characters){repeated, call->type.length, text.kind}, call->range);
}
