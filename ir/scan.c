/* Reads the names, numbers, strings, types and flags of .sir text. */
#include "ir/scan.h"

#include "ir/spelling.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void scan_fail(IrScanner *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(s->arena, format, arguments);
    va_end(arguments);
    uint32_t offset = s->file->base + (uint32_t)(s->token - s->file->text);
    diag_error(s->diags, (SourceRange){offset, offset + 1}, "%s", message);
    longjmp(s->failure, 1);
}

void scan_expected(IrScanner *s, const char *what)
{
    s->token = s->at;
    scan_fail(s, "expected %s", what);
}

static void take(IrScanner *s, const char *end)
{
    s->token = s->at;
    s->at = end + strspn(end, " \t\r");
    if (!strncmp(s->at, "//", 2))
        s->at += strcspn(s->at, "\n");
}

void scan_blank_lines(IrScanner *s)
{
    for (take(s, s->at); *s->at == '\n';)
        take(s, s->at + 1);
}

void scan_end_of_line(IrScanner *s)
{
    if (*s->at && *s->at != '\n')
        scan_expected(s, "the end of the line");
    scan_blank_lines(s);
}

void scan_skip_line(IrScanner *s)
{
    s->at += strcspn(s->at, "\n");
    scan_blank_lines(s);
}

static bool is_looking_at(const IrScanner *s, const char *text)
{
    size_t length = strlen(text);
    return !strncmp(s->at, text, length) && !(is_name_character(*text) && is_name_character(s->at[length]));
}

bool scan_accept(IrScanner *s, const char *text)
{
    if (!is_looking_at(s, text))
        return false;
    take(s, s->at + strlen(text));
    return true;
}

void scan_expect(IrScanner *s, const char *text)
{
    if (!scan_accept(s, text))
        scan_expected(s, arena_format(s->arena, "'%s'", text));
}

bool scan_accept_key(IrScanner *s, const char *key)
{
    return is_looking_at(s, key) && s->at[strlen(key)] == '=' && scan_accept(s, key) && scan_accept(s, "=");
}

const char *scan_name(IrScanner *s)
{
    if (*s->at == '"')
        return scan_string(s, NULL);
    const char *end = s->at;
    while (is_name_character(*end))
        end++;
    if (end == s->at)
        scan_expected(s, "a name");
    take(s, end);
    return arena_string(s->arena, s->token, (size_t)(end - s->token));
}

const char *scan_string(IrScanner *s, size_t *size)
{
    const char *end = *s->at == '"' ? s->at + 1 + strcspn(s->at + 1, "\"\n") : s->at;
    if (*end != '"')
        scan_expected(s, "a string in double quotes");
    char *bytes = arena_alloc(s->arena, (size_t)(end - s->at));
    size_t count = 0;
    for (const char *c = s->at + 1; c < end; c++) {
        if (*c != '\\') {
            bytes[count++] = *c;
            continue;
        }
        if (!isxdigit((unsigned char)c[1]) || !isxdigit((unsigned char)c[2]))
            scan_expected(s, "two hexadecimal digits after each backslash");
        bytes[count++] = (char)strtol((char[]){c[1], c[2], 0}, NULL, 16);
        c += 2;
    }
    if (size)
        *size = count;
    take(s, end + 1);
    return bytes;
}

int64_t scan_integer(IrScanner *s, int64_t least, int64_t most)
{
    char *end;
    errno = 0;
    int64_t value = strtoll(s->at, &end, 10);
    if (end == s->at || *s->at == '\n')
        scan_expected(s, "an integer");
    take(s, end);
    if (errno || value < least || value > most)
        scan_fail(s, "expected an integer from %" PRId64 " to %" PRId64, least, most);
    return value;
}

Int128 scan_wide_integer(IrScanner *s)
{
    int sign = *s->at == '-' ? -1 : 1;
    const char *end = s->at + (sign < 0);
    if (!isdigit((unsigned char)*end))
        scan_expected(s, "an integer");
    Int128 value = 0;
    bool overflows = false;
    for (; isdigit((unsigned char)*end); end++)
        overflows |=
            __builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, sign * (*end - '0'), &value);
    take(s, end);
    if (overflows)
        scan_fail(s, "expected an integer of 128 bits");
    return value;
}

double scan_real(IrScanner *s)
{
    double value = strtod(s->at, NULL); /* not rounded twice */
    scan_wide_real(s);
    return value;
}

Quad scan_wide_real(IrScanner *s)
{
    char *end;
    Quad value = strtof128(s->at, &end);
    if (end == s->at || *s->at == '\n')
        scan_expected(s, "a number");
    take(s, end);
    return value;
}

bool scan_accept_type_kind(IrScanner *s, IrTypeKind *kind)
{
    for (*kind = IR_I1; *kind <= IR_TOKEN; ++*kind)
        if (scan_accept(s, type_kind_spelling(*kind)))
            return true;
    return false;
}

IrType scan_type(IrScanner *s)
{
    IrType type = {0};
    if (!scan_accept_type_kind(s, &type.kind))
        scan_expected(s, "a type");
    if (type.kind != IR_REF && type.kind != IR_ARRAY)
        return type;
    scan_expect(s, "<");
    type.rank = (int16_t)scan_integer(s, 0, IR_MAX_RANK);
    if (type.kind == IR_REF) {
        scan_expect(s, "x");
        type.element_size = scan_accept(s, "?") ? IR_DYNAMIC_SIZE : scan_integer(s, 0, INT64_MAX);
        type.contiguous = scan_accept(s, ",");
        if (type.contiguous)
            scan_expect(s, "contiguous");
    }
    scan_expect(s, ">");
    return type;
}

IrFlags scan_flags(IrScanner *s)
{
    IrFlags flags = 0;
    for (int bit = 0; bit < IR_FLAG_COUNT && isalpha((unsigned char)*s->at); bit++) {
        /* `undefined` is a constant too, when a type follows it. */
        if (strncmp(s->at, "undefined(", strlen("undefined(")) != 0 && scan_accept(s, flag_spelling(bit))) {
            flags |= (IrFlags)1 << bit;
            bit = -1;
        }
    }
    return flags;
}
