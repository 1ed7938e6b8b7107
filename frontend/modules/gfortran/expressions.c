/* Constants, and the integer expressions that give bounds and lengths. */
#include "frontend/modules/gfortran/gfortran.h"
#include "frontend/semantics/intrinsics/check.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The items of any expression. What follows these depends on the first. */
enum { EXPR_WORD, EXPR_TYPE, EXPR_RANK, EXPR_PARTS };

static bool expr_is(const Item *expr, const char *word)
{
    return item_is(item_at(expr, EXPR_WORD), word);
}

/* Faults give invalid expressions, and no messages. */
static Sema trial_of(const Import *import)
{
    Sema trial = *import->sema;
    trial.diags = NULL;
    trial.pure_context = NULL;
    return trial;
}

/* ---- Constants */

static Int128 read_integer(const char *text)
{
    Unsigned128 value = 0;
    for (const char *digit = text + (*text == '-'); isdigit((unsigned char)*digit); digit++)
        value = 10 * value + (unsigned)(*digit - '0');
    return (Int128)(*text == '-' ? -value : value);
}

/* "-0.18@1" has hexadecimal digits, and a power of 16. */
static Quad read_real(Arena *arena, const char *text)
{
    enum { BITS_PER_DIGIT = 4, FARTHEST_POWER = 1 << 20 };
    const char *sign = *text == '-' ? "-" : "", *mark = strrchr(text, '@');
    if (strstr(text, "@Inf@") || strstr(text, "@NaN@"))
        return strtof128(arena_format(arena, "%s%s", sign, strstr(text, "@Inf@") ? "inf" : "nan"), NULL);
    long power = mark ? strtol(mark + 1, NULL, 10) % FARTHEST_POWER : 0;
    const char *digits = text + strlen(sign);
    return strtof128(
        arena_format(arena, "%s0x%.*sp%ld", sign, (int)strcspn(digits, "@"), digits, BITS_PER_DIGIT * power), NULL);
}

/* A quote and a backslash are doubled, and any other unusual byte is \U and eight hexadecimal digits. */
static Expr *read_string(Sema *sema, const char *text, SourceRange range)
{
    enum { CODE_LENGTH = 8, HEXADECIMAL = 16 };
    char *bytes = arena_alloc(sema->arena, strlen(text) + 1);
    int64_t length = 0;
    while (*text) {
        if (!strncmp(text, "\\U", 2) && strnlen(text + 2, CODE_LENGTH) == CODE_LENGTH) {
            bytes[length++] = (char)strtol(arena_string(sema->arena, text + 2, CODE_LENGTH), NULL, HEXADECIMAL);
            text += 2 + CODE_LENGTH;
        } else {
            text += strchr("'\\", *text) && text[1];
            bytes[length++] = *text++;
        }
    }
    return make_string(sema, bytes, length, range);
}

static Expr *import_literal(Import *import, const Item *expr)
{
    Sema *sema = import->sema;
    Import quiet = *import;
    Type type;
    if (!expr_is(expr, "CONSTANT") || !import_type(&quiet, item_at(expr, EXPR_TYPE), &type))
        return NULL;
    const char *first = item_text(sema->arena, item_at(expr, EXPR_PARTS));
    const char *second = item_text(sema->arena, item_at(expr, EXPR_PARTS + 1));
    Int128 integer = read_integer(first);
    switch (type.category) {
    case TYPE_INTEGER:
        return integer <= largest_integer(type.kind) && integer >= -largest_integer(type.kind) - 1
                   ? make_integer(sema, integer, type.kind, import->range)
                   : NULL;
    case TYPE_LOGICAL:
        return make_scalar(sema, type, (Scalar){.integer = item_number(item_at(expr, EXPR_PARTS)) != 0}, import->range);
    case TYPE_REAL:
        return make_scalar(sema, type, real_scalar(type.kind, read_real(sema->arena, first)), import->range);
    case TYPE_COMPLEX:
        return make_scalar(
            sema, type,
            complex_scalar(sema->arena, type.kind, read_real(sema->arena, first), read_real(sema->arena, second)),
            import->range);
    case TYPE_CHARACTER:
        return read_string(sema, second, import->range);
    default:
        return NULL;
    }
}

/* Each item of a constructor is a value and a loop. */
static const Item *constructor_value(const Item *expr, int index)
{
    const Item *item = item_at(item_at(expr, EXPR_PARTS), index);
    return item_count(item_at(item, 1)) ? item_at(item, -1) : item_at(item, 0);
}

/* A component that has no default is left out of its type's default value, and is then undefined. */
static Expr *import_structure(Import *import, const Item *expr, Type type)
{
    const SymbolList *components = &type.derived->components;
    if (!expr_is(expr, "STRUCTURE") || !type.derived->is_complete ||
        item_count(item_at(expr, EXPR_PARTS)) != components->count)
        return NULL;
    Expr *structure = new_expr(import->sema, EXPR_STRUCTURE, type, import->range);
    for (int i = 0; i < components->count; i++) {
        const Item *given = constructor_value(expr, i);
        Expr *value = item_count(given) ? import_value(import, given, components->items[i]) : NULL;
        if (item_count(given) && !value)
            return NULL;
        VECTOR_PUSH(import->sema->arena, &structure->values, value);
    }
    return make_scalar(import->sema, type, (Scalar){.structure = structure}, import->range);
}

static Expr *import_element(Import *import, const Item *expr, Type type)
{
    Sema trial = trial_of(import);
    trial.needs_constant = true;
    Expr *value = type.derived ? import_structure(import, expr, type) : import_literal(import, expr);
    if (value && !type.derived)
        value = value->type.category == type.category ? convert_for_assignment(&trial, value, type) : NULL;
    return is_constant(value) && type_size(value->type) == type_size(type) ? value : NULL;
}

static Expr *import_elements(Import *import, const Item *expr, const Expr *model)
{
    int count = item_count(item_at(expr, EXPR_PARTS));
    if (model->rank == 0 || count != expr_element_count(model))
        return NULL;
    Scalar *elements = ARENA_ARRAY(import->sema->arena, Scalar, count);
    for (int i = 0; i < count; i++) {
        const Expr *element = import_element(import, constructor_value(expr, i), model->type);
        if (!element)
            return NULL;
        elements[i] = *element->constant.elements;
    }
    Expr *array = new_expr(import->sema, EXPR_CONSTANT, model->type, import->range);
    set_shape(import->sema, array, model->rank, model->extents);
    array->constant.elements = elements;
    return array;
}

Expr *import_value(Import *import, const Item *expr, Symbol *holder)
{
    Sema trial = trial_of(import);
    const Expr *model = make_variable(&trial, holder, import->range);
    if (is_invalid(model) || symbol_has(holder, ATTR_POINTER))
        return !is_invalid(model) && expr_is(expr, "NULL") ? make_null_like(&trial, model, import->range) : NULL;
    Expr *value =
        expr_is(expr, "ARRAY") ? import_elements(import, expr, model) : import_element(import, expr, holder->type);
    int64_t lowers[MAX_RANK];
    for (int d = 0; d < holder->rank; d++)
        expr_integer_value(holder->bounds[d].lower, &lowers[d]);
    value = value ? constant_with_shape(&trial, value, holder->rank, model->extents,
                                        holder->kind == SYMBOL_CONSTANT ? lowers : NULL)
                  : NULL;
    return is_constant(value) ? value : NULL;
}

/* ---- Bounds and lengths */

/* The whole of a dummy of the procedure that is being built. */
static Expr *import_dummy_reference(Import *import, const Item *expr)
{
    const Entry *entry = entry_numbered(import->module, item_number(item_at(expr, EXPR_PARTS)));
    const Item *parts = item_at(expr, EXPR_PARTS + 1);
    bool is_whole =
        item_count(parts) == 0 || (item_count(parts) == 1 && item_has(item_at(item_at(parts, 0), 1), "FULL"));
    Symbol *dummy = entry ? entry->symbol : NULL;
    bool is_ready = dummy && dummy->kind == SYMBOL_VARIABLE && dummy->scope == import->sema->scope &&
                    symbol_has(dummy, ATTR_DUMMY) && dummy->type.category != TYPE_NONE &&
                    (item_count(entry->shape) == 0 || dummy->bounds);
    return is_whole && is_ready ? make_variable(import->sema, dummy, import->range) : NULL;
}

static Expr *import_operation(Import *import, const Item *expr)
{
    static const char *const WORDS[] = {[OPERATOR_ADD] = "PLUS",
                                        [OPERATOR_SUBTRACT] = "MINUS",
                                        [OPERATOR_MULTIPLY] = "TIMES",
                                        [OPERATOR_DIVIDE] = "DIVIDE",
                                        [OPERATOR_POWER] = "POWER"};
    Sema trial = trial_of(import);
    const Item *word = item_at(expr, EXPR_PARTS);
    Expr *left = import_integer_expr(import, item_at(expr, EXPR_PARTS + 1));
    if (!left || item_is(word, "PARENTHESES") || item_is(word, "UPLUS"))
        return left;
    if (item_is(word, "UMINUS"))
        return make_binary(&trial, OPERATOR_SUBTRACT, make_integer(&trial, 0, left->type.kind, import->range), left,
                           import->range);
    Expr *right = import_integer_expr(import, item_at(expr, EXPR_PARTS + 2));
    for (Operator op = 0; right && (int)op < COUNT_OF(WORDS); op++)
        if (item_is(word, WORDS[op]))
            return make_binary(&trial, op, left, right, import->range);
    return NULL;
}

/* Everything is worked out in the widest kind of an index, so conversions and KIND arguments are dropped. */
static Expr *import_function(Import *import, const Item *expr)
{
    enum { ARGUMENTS = EXPR_PARTS + 1, NAME = EXPR_PARTS + 4 };
    static const struct {
        const char *name;
        int most_arguments;
    } KNOWN[] = {{"size", 2}, {"len", 1}, {"len_trim", 1},    {"lnblnk", 1},
                 {"abs", 1},  {"mod", 2}, {"max", INT32_MAX}, {"min", INT32_MAX}};
    Sema trial = trial_of(import);
    const Item *arguments = item_at(expr, ARGUMENTS);
    const char *name = item_text(trial.arena, item_at(expr, NAME));
    if (!strncmp(name, "__convert_i", strlen("__convert_i")))
        return import_integer_expr(import, item_at(item_at(arguments, 0), 1));
    int known = 0;
    while (known < COUNT_OF(KNOWN) && strcmp(KNOWN[known].name, name) != 0)
        known++;
    CallSite site = {.range = import->range};
    for (int i = 0; known < COUNT_OF(KNOWN) && i < item_count(arguments) && i < KNOWN[known].most_arguments; i++) {
        const Item *given = item_at(item_at(arguments, i), 1);
        if (item_count(given) == 0)
            break;
        Expr *value =
            expr_is(given, "VARIABLE") ? import_dummy_reference(import, given) : import_integer_expr(import, given);
        if (!value)
            return NULL;
        VECTOR_PUSH(trial.arena, &site.actuals, (Actual){.value = value, .range = import->range});
    }
    return site.actuals.count ? check_intrinsic_call(&trial, intrinsic_named(name, NULL), &site) : NULL;
}

Expr *import_integer_expr(Import *import, const Item *expr)
{
    Sema trial = trial_of(import);
    Expr *value = NULL;
    if (!item_is(item_at(item_at(expr, EXPR_TYPE), TYPE_WORD), "INTEGER"))
        return NULL;
    if (expr_is(expr, "VARIABLE"))
        value = import_dummy_reference(import, expr);
    else if (expr_is(expr, "OP"))
        value = import_operation(import, expr);
    else
        value = expr_is(expr, "FUNCTION") ? import_function(import, expr) : import_literal(import, expr);
    if (!value || value->type.category != TYPE_INTEGER || value->rank != 0)
        return NULL;
    value = make_conversion(&trial, value, intrinsic_type(TYPE_INTEGER, sizeof(int64_t)));
    return is_invalid(value) ? NULL : value;
}
