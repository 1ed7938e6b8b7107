/* Parses the text of a gfortran module file, and takes it apart. */
#include "frontend/modules/gfortran/items.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_LIST = 200, MOST_ITEMS = 1 << 23, LONGEST_NUMBER = 18 };

typedef struct {
    Arena *arena, scratch;
    const char *next, *end;
    VECTOR(Item) open; /* the items so far of every list that is open */
    int total;
} ItemParser;

static bool scan_string(ItemParser *p, Item *item)
{
    const char *start = ++p->next;
    for (; p->next < p->end; p->next++) {
        if (*p->next == '\'' && (++p->next == p->end || *p->next != '\'')) {
            *item = (Item){ITEM_STRING, (int)(p->next - 1 - start), .text = start};
            return true;
        }
    }
    return false;
}

static bool scan_word(ItemParser *p, Item *item)
{
    const char *start = p->next;
    while (p->next < p->end && (isalnum((unsigned char)*p->next) || *p->next == '-' || *p->next == '_'))
        p->next++;
    *item = (Item){isalpha((unsigned char)*start) ? ITEM_WORD : ITEM_NUMBER, (int)(p->next - start), .text = start};
    return item->count > 0;
}

/* The outermost list has no parentheses. */
static bool parse_list(ItemParser *p, int depth, Item *list)
{
    int first = p->open.count;
    while (p->next < p->end && *p->next != ')') {
        Item item;
        if (isspace((unsigned char)*p->next)) {
            p->next++;
            continue;
        }
        bool is_read = false;
        if (*p->next == '(') {
            p->next++;
            is_read = depth < DEEPEST_LIST && parse_list(p, depth + 1, &item);
        } else {
            is_read = *p->next == '\'' ? scan_string(p, &item) : scan_word(p, &item);
        }
        if (!is_read || ++p->total > MOST_ITEMS)
            return false;
        VECTOR_PUSH(&p->scratch, &p->open, item);
    }
    *list = (Item){ITEM_LIST, p->open.count - first, .items = NULL};
    if (list->count > 0)
        list->items = arena_copy(p->arena, p->open.items + first, (size_t)list->count * sizeof(Item));
    p->open.count = first;
    bool is_closed = p->next < p->end;
    p->next += is_closed;
    return is_closed == (depth > 0);
}

bool parse_items(Arena *arena, const char *text, size_t size, Item *all)
{
    ItemParser parser = {.arena = arena, .next = text, .end = text + size};
    bool is_parsed = parse_list(&parser, 0, all);
    arena_release(&parser.scratch);
    return is_parsed;
}

int item_count(const Item *list)
{
    return list->kind == ITEM_LIST ? list->count : 0;
}

const Item *item_at(const Item *list, int index)
{
    static const Item missing = {.kind = ITEM_MISSING};
    return index >= 0 && index < item_count(list) ? &list->items[index] : &missing;
}

int64_t item_number(const Item *item)
{
    if (item->kind != ITEM_NUMBER || item->count > LONGEST_NUMBER)
        return 0;
    bool is_negative = item->text[0] == '-';
    int64_t value = 0;
    for (int i = is_negative; i < item->count && isdigit((unsigned char)item->text[i]); i++)
        value = 10 * value + (item->text[i] - '0');
    return is_negative ? -value : value;
}

static bool has_text(const Item *item)
{
    return item->kind == ITEM_WORD || item->kind == ITEM_STRING;
}

const char *item_text(Arena *arena, const Item *item)
{
    return has_text(item) ? arena_string(arena, item->text, (size_t)item->count) : "";
}

bool item_is(const Item *item, const char *text)
{
    return has_text(item) && strlen(text) == (size_t)item->count && !memcmp(item->text, text, (size_t)item->count);
}

bool item_has(const Item *list, const char *word)
{
    for (int i = 0; i < item_count(list); i++)
        if (item_is(&list->items[i], word))
            return true;
    return false;
}
