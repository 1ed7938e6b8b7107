/* Folding of the intrinsics on strings. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/tree/intrinsic.h"

#include <limits.h>
#include <string.h>

int64_t trimmed_length(const char *text, int64_t length)
{
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return length;
}

Scalar fold_adjust(Element *element)
{
    const char *text = element->values[0].string;
    int64_t length = element->node->type.length;
    if (element->node->intrinsic.row->id == INTRINSIC_ADJUSTL) {
        int64_t blanks = 0;
        while (blanks < length && text[blanks] == ' ')
            blanks++;
        return resize_string(element->arena, (Scalar){.string = text + blanks}, length - blanks, length);
    }
    int64_t kept = trimmed_length(text, length);
    char *result = memset(arena_alloc(element->arena, (size_t)length), ' ', (size_t)length);
    memcpy(result + length - kept, text, (size_t)kept);
    return (Scalar){.string = result};
}

Scalar fold_char(Element *element)
{
    int64_t code = element->values[0].integer;
    unsigned char byte = (unsigned char)code;
    if (code < 0 || code > UCHAR_MAX)
        element->fault = FAULT_DOMAIN;
    return (Scalar){.string = arena_copy(element->arena, &byte, 1)};
}

Scalar fold_measure(Element *element)
{
    const char *text = element->values[0].string;
    int64_t length = element->operands[0]->type.length;
    int64_t result = trimmed_length(text, length);
    if (element->node->intrinsic.row->id == INTRINSIC_ICHAR)
        result = length ? (unsigned char)text[0] : 0;
    return checked_integer(result, element->node->type.kind, &element->fault);
}

/* INDEX, SCAN and VERIFY. */
Scalar fold_string_search(Element *element)
{
    IntrinsicId id = element->node->intrinsic.row->id;
    const char *text = element->values[0].string;
    const char *sought = element->values[1].string;
    int64_t sought_length = element->operands[1]->type.length;
    int64_t places = element->operands[0]->type.length - (id == INTRINSIC_INDEX ? sought_length - 1 : 0);
    bool is_backward = element->operands[2] && element->values[2].integer;
    for (int64_t i = 0; i < places; i++) {
        int64_t place = is_backward ? places - 1 - i : i;
        bool is_found = id == INTRINSIC_INDEX
                            ? memcmp(text + place, sought, (size_t)sought_length) == 0
                            : (memchr(sought, text[place], (size_t)sought_length) != NULL) == (id == INTRINSIC_SCAN);
        if (is_found)
            return checked_integer(place + 1, element->node->type.kind, &element->fault);
    }
    return (Scalar){.integer = 0};
}

Expr *fold_string_function(Sema *sema, Expr *call)
{
    const Expr *string = call->intrinsic.arguments.items[0];
    const char *text = string->constant.elements->string;
    if (call->intrinsic.row->id == INTRINSIC_TRIM)
        return make_string(sema, text, trimmed_length(text, string->type.length), call->range);
    if (!has_constant_length(call->type))
        return report_too_large(sema, call);
    char *repeated = arena_alloc(sema->arena, (size_t)call->type.length);
    for (int64_t done = 0; done < call->type.length; done += string->type.length)
        memcpy(repeated + done, text, (size_t)string->type.length);
    return make_string(sema, repeated, call->type.length, call->range);
}
