/* Finds which data edit descriptor the next item will meet. An item goes to its procedure for defined input/output only
 * if that is DT (F2018 12.6.4.8.4), and the library cannot be asked. The values of a DT are read here too, since the
 * library takes only positive ones. A faulty format is left for the library to refuse.
 */
#include "runtime/io/control_block.h"

#include <ctype.h>
#include <stdlib.h>

enum { DEEPEST_GROUP = 256 };

/* More items than any statement has. Counts stop there. */
static const int64_t UNLIMITED = INT64_C(1) << 48;

typedef struct {
    const char *next, *end;
    int depth;
    const char *values; /* of the latest DT: after their parenthesis, or NULL */
    char *copy_end;     /* if not NULL, of a copy in which those are to be blanked out */
} Reader;

/* What a list of format items holds. */
typedef struct {
    int64_t count;      /* of data edit descriptors */
    int64_t reversion;  /* how many come before its last group */
    bool is_dt;         /* the one that was asked for */
    const char *values; /* of that DT */
} Tally;

static int peek(Reader *reader)
{
    while (reader->next < reader->end && isspace((unsigned char)*reader->next))
        reader->next++;
    return reader->next < reader->end ? toupper((unsigned char)*reader->next) : 0;
}

static int accept(Reader *reader, const char *any_of)
{
    int found = peek(reader);
    if (!found || !strchr(any_of, found))
        return 0;
    reader->next++;
    return found;
}

static int64_t read_number(Reader *reader)
{
    int64_t number = 0;
    for (; isdigit(peek(reader)); reader->next++)
        number = number < UNLIMITED ? 10 * number + (*reader->next - '0') : number;
    return number;
}

static void skip_past(Reader *reader, int closing)
{
    const char *found = memchr(reader->next, closing, (size_t)(reader->end - reader->next));
    reader->next = found ? found + 1 : reader->end;
}

static void skip_strings(Reader *reader)
{
    for (int quote; (quote = accept(reader, "'\""));)
        skip_past(reader, quote);
}

static void skip_values(Reader *reader)
{
    reader->values = accept(reader, "(") ? reader->next : NULL;
    if (!reader->values)
        return;
    skip_past(reader, ')');
    const char *opening = reader->values - 1;
    if (reader->copy_end)
        memset(reader->copy_end - (reader->end - opening), ' ', (size_t)(reader->next - opening));
}

typedef enum { ITEM_CONTROL, ITEM_DATA, ITEM_DT } ItemKind;

/* Reads one item that is not a group, after its number. */
static ItemKind read_item(Reader *reader, int64_t number)
{
    int letter = peek(reader);
    if (letter == '\'' || letter == '"') {
        skip_strings(reader);
        return ITEM_CONTROL;
    }
    reader->next += letter != 0;
    if (letter == 'H')
        reader->next += number < reader->end - reader->next ? number : reader->end - reader->next;
    if (letter == 'D' && accept(reader, "T")) {
        skip_strings(reader);
        skip_values(reader);
        return ITEM_DT;
    }
    if ((letter == 'B' && accept(reader, "NZ")) || (letter == 'D' && accept(reader, "CP")) ||
        (letter == 'R' && accept(reader, "CDNPUZ")))
        return ITEM_CONTROL;
    if (!letter || !strchr("ABDEFGILOTZ", letter))
        return ITEM_CONTROL;
    if (letter == 'E' || letter == 'T')
        accept(reader, letter == 'E' ? "NSX" : "LR");
    read_number(reader);
    if (accept(reader, ".")) {
        read_number(reader);
        if ((letter == 'E' || letter == 'G') && accept(reader, "E"))
            read_number(reader);
    }
    return letter == 'T' ? ITEM_CONTROL : ITEM_DATA;
}

/* Reads up to the closing parenthesis. `wanted` counts from 0. */
static Tally read_list(Reader *reader, int64_t wanted)
{
    Tally list = {0};
    reader->depth++;
    while (peek(reader) && !accept(reader, ")") && reader->depth < DEEPEST_GROUP) {
        int64_t repeats = accept(reader, "*") ? UNLIMITED : isdigit(peek(reader)) ? read_number(reader) : 1;
        bool is_group = accept(reader, "(");
        Reader start = *reader;
        ItemKind kind = is_group ? ITEM_DATA : read_item(reader, repeats);
        int64_t each = is_group ? read_list(reader, -1).count : kind != ITEM_CONTROL;
        int64_t all = each && repeats > UNLIMITED / each ? UNLIMITED : repeats * each;
        if (wanted >= list.count && wanted - list.count < all) {
            Tally found = is_group ? read_list(&start, (wanted - list.count) % each)
                                   : (Tally){.is_dt = kind == ITEM_DT, .values = reader->values};
            list.is_dt = found.is_dt;
            list.values = found.values;
        }
        list.reversion = is_group ? list.count : list.reversion;
        list.count = list.count + all < UNLIMITED ? list.count + all : UNLIMITED;
    }
    reader->depth--;
    return list;
}

static Tally read_format(GfTextFirst format, int64_t wanted, char *copy)
{
    Reader reader = {
        .next = format.text, .end = format.text + format.length, .copy_end = copy ? copy + format.length : NULL};
    accept(&reader, "(");
    return read_list(&reader, wanted);
}

void situ_io_hide_dt_values(SituIo *io)
{
    GfTextFirst *format = &io->parameters.transfer.format;
    char *copy = malloc(format->length + 1);
    if (!copy)
        gf_os_error("Cannot read a format");
    read_format(*format, -1, memcpy(copy, format->text, format->length));
    io->format_as_given = *format;
    format->text = io->format_copy = copy;
}

/* F2018 13.4: after its end, a format starts again at its last group. */
static Tally next_descriptor(const SituIo *io)
{
    int64_t position = io->descriptors_used;
    Tally whole = read_format(io->format_as_given, position, NULL);
    if (position < whole.count || whole.reversion == whole.count)
        return whole;
    position = whole.reversion + (position - whole.count) % (whole.count - whole.reversion);
    return read_format(io->format_as_given, position, NULL);
}

int32_t situ_io_is_at_dt(const SituIo *io)
{
    return next_descriptor(io).is_dt;
}

int64_t situ_io_dt_values(const SituIo *io, SituVariable first)
{
    GfTextFirst format = io->format_as_given;
    Reader reader = {.next = format.text ? next_descriptor(io).values : NULL};
    if (!reader.next)
        return 0;
    reader.end = format.text + format.length;
    int64_t count = 0;
    do {
        int64_t sign = accept(&reader, "+-") == '-' ? -1 : 1, value = sign * read_number(&reader);
        if (first.address)
            situ_store_integer(situ_vector_element(first, (SituExtent){.stride = first.size}, count), value);
        count++;
    } while (accept(&reader, ","));
    return count;
}
