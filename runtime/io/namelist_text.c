/* Finds a group in namelist input (F2018 13.11.3), and gives each of its designators one spelling. */
#include "runtime/io/namelist_text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static size_t name_length(const char *text, const char *end)
{
    const char *next = text;
    while (next < end && (isalnum((unsigned char)*next) || *next == '_' || (*next == '$' && next > text)))
        next++;
    return (size_t)(next - text);
}

static char quote_after(char quote, char letter)
{
    if (quote)
        return letter == quote ? '\0' : quote;
    return letter == '"' || letter == '\'' ? letter : '\0';
}

/* ---- Finding the group */

static bool opens_group(const GroupScan *scan, const char *name, const char *end)
{
    return name_length(name, end) == scan->group_length && !strncasecmp(name, scan->group, scan->group_length);
}

void situ_scan_namelist_record(GroupScan *scan, const char *record, size_t length)
{
    const char *end = record + length;
    for (const char *next = record; next < end && !scan->has_ended && (scan->quote || *next != '!'); next++) {
        bool is_mark = !scan->quote && (*next == '&' || *next == '$');
        if (scan->has_begun) {
            scan->has_ended = (!scan->quote && *next == '/') ||
                              (is_mark && name_length(next + 1, end) == 3 && !strncasecmp(next + 1, "end", 3));
            scan->quote = quote_after(scan->quote, *next);
            fputc(scan->has_ended ? '/' : *next, scan->body);
        } else if (is_mark && opens_group(scan, next + 1, end)) {
            scan->has_begun = true;
            fputc('&', scan->body);
        }
    }
    if (scan->has_begun && !scan->quote)
        fputc(' ', scan->body);
}

/* ---- Designators */

/* NULL unless the path is that of one of the record's own components, or of a variable if there is no record. */
static const char *part_of(const NamelistName *record, const NamelistName *name)
{
    size_t length = record ? strlen(record->path) : 0;
    if (record && (strncmp(name->path, record->path, length) != 0 || name->path[length++] != '%'))
        return NULL;
    return strchr(name->path + length, '%') ? NULL : name->path + length;
}

/* The part with that name, or else the parent that may have it. */
static const NamelistName *next_step(const NamelistName *names, const NamelistName *record, const char *text,
                                     size_t length, bool *is_named)
{
    const NamelistName *parent = NULL;
    for (const NamelistName *name = names; name; name = name->next) {
        const char *part = part_of(record, name);
        *is_named = part && strlen(part) == length && !strncasecmp(part, text, length);
        if (*is_named)
            return name;
        parent = part && name->is_parent ? name : parent;
    }
    return parent;
}

/* To the library, a plain subscript is only where the values start. */
static void copy_as_triplets(FILE *out, const char *open, const char *close)
{
    for (const char *separator = open; separator < close;) {
        const char *subscript = separator + 1 + strspn(separator + 1, " \t");
        int length = (int)strspn(subscript, "+-0123456789");
        const char *next = subscript + strcspn(subscript, ",)");
        if (length && subscript + length + strspn(subscript + length, " \t") == next)
            fprintf(out, "%c%.*s:%.*s", *separator, length, subscript, length, subscript);
        else
            fwrite(separator, 1, (size_t)(next - separator), out);
        separator = next;
    }
    fputc(')', out);
}

/* Without subscripts, the library would reach a nested component in the first element only. */
static const char *copy_subscripts(FILE *out, const char *text, const char *end, int rank, bool *has_section)
{
    const char *close = text < end && *text == '(' ? memchr(text, ')', (size_t)(end - text)) : NULL;
    if (close) {
        if (*has_section && rank && !memchr(text, '\0', (size_t)(close - text)))
            copy_as_triplets(out, text, close);
        else
            fwrite(text, 1, (size_t)(close + 1 - text), out);
        *has_section |= memchr(text, ':', (size_t)(close - text)) != NULL;
        return close + 1;
    }
    for (int d = 0; d < rank && text < end && *text == '%'; d++)
        fprintf(out, "%c:%s", d == 0 ? '(' : ',', d == rank - 1 ? ")" : "");
    *has_section |= rank > 0;
    return text;
}

/* Any other word is copied as it is. Returns where the designator ends. */
static const char *copy_designator(FILE *out, const char *text, const char *end, const NamelistName *names)
{
    bool has_section = false;
    for (const NamelistName *record = NULL;;) {
        size_t length = name_length(text, end);
        bool is_named = false;
        const NamelistName *step = next_step(names, record, text, length, &is_named);
        if (step && !is_named) {
            fprintf(out, "%s%%", part_of(record, step));
        } else {
            fwrite(text, 1, length, out);
            text = step ? copy_subscripts(out, text + length, end, step->rank, &has_section) : text + length;
            if (!step || text == end || *text != '%')
                return text;
            fputc(*text++, out);
        }
        record = step;
    }
}

void situ_spell_out_designators(FILE *out, const char *text, size_t length, const NamelistName *names)
{
    char quote = '\0';
    for (const char *end = text + length; text < end;) {
        if (!quote && name_length(text, end) > 0) {
            text = copy_designator(out, text, end, names);
        } else {
            quote = quote_after(quote, *text);
            fputc(*text++, out);
        }
    }
}
