/* Parses an OpenMP directive. Its words need no blanks between them, so they are matched in its text; the expressions,
 * types and statements inside its parentheses go to the grammar. */
#include "frontend/syntax/directive.h"

#include "frontend/syntax/build.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *spelling;
    LeafSet leaves;
} DIRECTIVES[] = {
#define LEAF(id, spelling, form) {spelling, LEAF_BIT(LEAF_##id)},
#define COMBINED(spelling, leaves) {spelling, leaves},
#include "frontend/openmp.def"
};

/* A part of the directive's text. */
typedef struct {
    const char *next, *end;
} Cursor;

static const StatementText *whole_text(const Parser *parser)
{
    return &parser->reader->statement;
}

static Cursor trimmed(Cursor part)
{
    while (part.next < part.end && *part.next == ' ')
        part.next++;
    while (part.end > part.next && part.end[-1] == ' ')
        part.end--;
    return part;
}

static bool is_empty(Cursor part)
{
    part = trimmed(part);
    return part.next == part.end;
}

static SourceRange range_of(const Parser *parser, Cursor part)
{
    const StatementText *text = whole_text(parser);
    part = trimmed(part);
    size_t last = (size_t)(part.end - text->text) - 1, first = is_empty(part) ? last : (size_t)(part.next - text->text);
    return (SourceRange){statement_offset(text, first), statement_offset(text, last) + 1};
}

static bool complain(const Parser *parser, Cursor part, const char *message)
{
    diag_error(parser->diags, range_of(parser, part), "%s", message);
    return false;
}

/* Returns what follows the words, or NULL. The blanks between them may be left out. */
static const char *after_words(Cursor part, const char *words)
{
    for (part = trimmed(part); *words; words++) {
        if (*words == ' ')
            part = trimmed(part);
        else if (part.next == part.end || tolower((unsigned char)*part.next++) != *words)
            return NULL;
    }
    return part.next;
}

static bool take_words(Cursor *part, const char *words)
{
    const char *after = after_words(*part, words);
    if (after)
        part->next = after;
    return after;
}

static const char *as_word(const Parser *parser, Cursor part)
{
    char *word = arena_alloc(parser->arena, (size_t)(part.end - part.next) + 1), *end = word;
    for (; part.next < part.end; part.next++)
        if (*part.next != ' ')
            *end++ = (char)tolower((unsigned char)*part.next);
    return word;
}

/* The first such character that is outside all brackets and strings, or NULL. */
static const char *find_outermost(Cursor part, char sought)
{
    int depth = 0;
    for (char quote = 0; part.next < part.end; part.next++) {
        char character = *part.next;
        if (quote || character == '\'' || character == '"')
            quote = (char)(!quote ? character : character == quote ? 0 : quote);
        else if (character == sought && depth == 0)
            return part.next;
        else
            depth += (character == '(' || character == '[') - (character == ')' || character == ']');
    }
    return NULL;
}

/* Takes what precedes the separator, and the separator. */
static bool take_until(Cursor *part, char separator, Cursor *before)
{
    const char *found = find_outermost(*part, separator);
    if (found) {
        *before = (Cursor){part->next, found};
        part->next = found + 1;
    }
    return found;
}

static bool take_parentheses(const Parser *parser, Cursor *part, Cursor *inside)
{
    if (!take_words(part, "("))
        return complain(parser, *part, "expected '('");
    return take_until(part, ')', inside) || complain(parser, (Cursor){part->end, part->end}, "expected ')'");
}

/* ---- Fortran inside a directive. These give NULL after an error. */

static SyntaxStmt *parse_as_statement(const Parser *parser, const char *before, Cursor part, const char *after)
{
    part = trimmed(part);
    StatementText *text = ARENA_NEW(parser->arena, StatementText);
    SourceRange range = range_of(parser, part);
    for (; *before; before++)
        statement_append(parser->arena, text, before, 1, range.start);
    for (const char *next = part.next; next < part.end; next++)
        statement_append(parser->arena, text, next, 1,
                         statement_offset(whole_text(parser), (size_t)(next - whole_text(parser)->text)));
    for (; *after; after++)
        statement_append(parser->arena, text, after, 1, range.end - 1);

    FrontendOptions options = *parser->options;
    options.fixed_form = false;
    Parser inner = *parser;
    inner.options = &options;
    inner.tokens = (TokenList){0};
    scanner_split(inner.scanner, text, 0, &inner.tokens);
    int earlier_errors = parser->diags->error_count;
    parse_statement(&inner);
    if (parser->diags->error_count > earlier_errors || !inner.statement.node)
        return NULL;
    inner.statement.node->range = range;
    return inner.statement.node;
}

static SyntaxExpr *parse_expression(const Parser *parser, Cursor part)
{
    const SyntaxStmt *holder = parse_as_statement(parser, "x=", part, "");
    return holder ? holder->assignment.value : NULL;
}

/* A derived type may be just its name. */
static SyntaxType *parse_type(const Parser *parser, Cursor part)
{
    bool is_declaration = after_words(part, "type (");
    const SyntaxStmt *holder =
        parse_as_statement(parser, is_declaration ? "" : "x=[", part, is_declaration ? "::x" : "::]");
    if (holder && holder->kind == SYNTAX_DECLARATION)
        return holder->declaration.type;
    if (holder && holder->kind == SYNTAX_ASSIGNMENT && holder->assignment.value->kind == SYNTAX_CONSTRUCTOR)
        return holder->assignment.value->constructor.type;
    if (holder)
        complain(parser, part, "expected a type");
    return NULL;
}

static bool take_item(Cursor *list, Cursor *item)
{
    if (!list->next)
        return false;
    if (!take_until(list, ',', item)) {
        *item = *list;
        list->next = NULL;
    }
    return true;
}

static bool parse_list(Parser *parser, Cursor list, SyntaxExprList *items)
{
    for (Cursor item; take_item(&list, &item);) {
        SyntaxExpr *expr = after_words(item, "/")
                               ? build_name(parser, (SyntaxName){as_word(parser, item), range_of(parser, item)})
                               : parse_expression(parser, item);
        if (!expr)
            return false;
        VECTOR_PUSH(parser->arena, items, expr);
    }
    return true;
}

/* ---- Clauses */

static bool parse_clause_arguments(Parser *parser, Cursor inside, SyntaxClause *clause)
{
    ClauseForm form = clause_table[clause->kind].form;
    Cursor before;
    if (form == TAKES_LIST_AND_VALUE && take_until(&inside, ':', &before))
        return parse_list(parser, before, &clause->items) && (clause->value = parse_expression(parser, inside));
    if (take_until(&inside, ':', &before))
        clause->modifier = as_word(parser, before);
    if (form == TAKES_LIST || form == TAKES_WORD_AND_LIST || form == TAKES_LIST_AND_VALUE)
        return parse_list(parser, inside, &clause->items);
    if (form == TAKES_SCHEDULE && take_until(&inside, ',', &before)) {
        clause->word = as_word(parser, before);
    } else if (form == TAKES_SCHEDULE || form == TAKES_WORD) {
        clause->word = as_word(parser, inside);
        return true;
    }
    return (clause->value = parse_expression(parser, inside));
}

static Cursor first_word(Cursor part)
{
    part = trimmed(part);
    const char *end = part.next;
    while (end < part.end && (isalnum((unsigned char)*end) || *end == '_'))
        end++;
    return (Cursor){part.next, end};
}

static bool refuse_word(const Parser *parser, Cursor word, const char *what)
{
    if (is_empty(word))
        return complain(parser, word, arena_format(parser->arena, "expected %s", what));
    diag_unsupported(parser->diags, range_of(parser, word),
                     arena_format(parser->arena, "'%s' as %s", as_word(parser, word), what));
    return false;
}

static bool parse_clause(Parser *parser, Cursor *rest, SyntaxDirective *directive)
{
    SyntaxClause clause = {0};
    Cursor name = {rest->next, NULL};
    for (ClauseKind kind = 0; kind < CLAUSE_COUNT; kind++) {
        const char *after = after_words(*rest, clause_table[kind].spelling);
        if (after && (!name.end || after > name.end)) {
            name.end = after;
            clause.kind = kind;
        }
    }
    ClauseForm form = clause_table[clause.kind].form;
    bool has_arguments = name.end && after_words((Cursor){name.end, rest->end}, "(");
    bool needs_arguments = form != TAKES_NONE && form != TAKES_PERHAPS_CONSTANT;
    if (!name.end || (needs_arguments && !has_arguments && first_word(*rest).end > name.end))
        return refuse_word(parser, first_word(*rest), "an OpenMP clause");
    rest->next = name.end;
    clause.range = range_of(parser, name);
    Cursor inside;
    if ((needs_arguments || (has_arguments && form != TAKES_NONE)) &&
        !(take_parentheses(parser, rest, &inside) && parse_clause_arguments(parser, inside, &clause)))
        return false;
    VECTOR_PUSH(parser->arena, &directive->clauses, clause);
    return true;
}

/* ---- Directives */

static SyntaxStmt *parse_assignment_or_call(const Parser *parser, Cursor part)
{
    return parse_as_statement(parser, find_outermost(part, '=') ? "" : "call ", part, "");
}

static bool parse_declare_reduction(Parser *parser, Cursor *rest, SyntaxDirective *directive)
{
    Cursor inside, name, types;
    if (!take_parentheses(parser, rest, &inside))
        return false;
    if (!take_until(&inside, ':', &name) || !take_until(&inside, ':', &types))
        return complain(parser, inside, "expected 'name : types : combiner'");
    directive->reduction_name = as_word(parser, name);
    for (Cursor type; take_item(&types, &type);) {
        SyntaxType *parsed = parse_type(parser, type);
        if (!parsed)
            return false;
        VECTOR_PUSH(parser->arena, &directive->types, parsed);
    }
    directive->combiner = parse_assignment_or_call(parser, inside);
    if (!directive->combiner || !take_words(rest, "initializer"))
        return directive->combiner;
    return take_parentheses(parser, rest, &inside) &&
           (directive->initializer = parse_assignment_or_call(parser, inside));
}

static bool parse_arguments(Parser *parser, Cursor *rest, SyntaxDirective *directive)
{
    Leaf leaf = innermost_leaf(directive->leaves);
    if (leaf == LEAF_DECLARE_REDUCTION)
        return parse_declare_reduction(parser, rest, directive);
    bool may_have_list = leaf == LEAF_CRITICAL || leaf == LEAF_FLUSH || leaf_table[leaf].form == GOVERNS_DECLARATION;
    Cursor inside;
    if (leaf == LEAF_THREADPRIVATE || (may_have_list && after_words(*rest, "(")))
        return take_parentheses(parser, rest, &inside) && parse_list(parser, inside, &directive->items);
    return true;
}

static void take_directive_name(Cursor *rest, SyntaxDirective *directive)
{
    directive->is_end = take_words(rest, "end");
    Cursor start = *rest;
    for (int i = 0; i < COUNT_OF(DIRECTIVES); i++) {
        const char *after = after_words(start, DIRECTIVES[i].spelling);
        if (after && after > rest->next) {
            rest->next = after;
            directive->spelling = DIRECTIVES[i].spelling;
            directive->leaves = DIRECTIVES[i].leaves;
        }
    }
}

static SyntaxDirective *parse_whole(Parser *parser, Cursor rest)
{
    SyntaxDirective *directive = ARENA_NEW(parser->arena, SyntaxDirective);
    directive->text = arena_string(parser->arena, rest.next, (size_t)(rest.end - rest.next));
    take_directive_name(&rest, directive);
    LeafSet for_vectors = LEAF_BIT(LEAF_SIMD) | LEAF_BIT(LEAF_DECLARE_SIMD) | LEAF_BIT(LEAF_DECLARE_REDUCTION);
    if (!parser->options->openmp && !(directive->leaves & for_vectors))
        return NULL;
    if (!directive->leaves) {
        refuse_word(parser, first_word(rest), "an OpenMP directive");
        return NULL;
    }
    if (!parse_arguments(parser, &rest, directive))
        return NULL;
    while (!is_empty(rest)) {
        take_words(&rest, ",");
        if (!parse_clause(parser, &rest, directive))
            return NULL;
    }
    return directive;
}

void parse_directive(Parser *parser)
{
    const StatementText *text = whole_text(parser);
    Cursor all = {text->text, text->text + text->length};
    SyntaxDirective *directive = parse_whole(parser, trimmed((Cursor){all.next + strlen("!$omp"), all.end}));
    parser->statement = (Statement){.range = range_of(parser, all)};
    if (!directive)
        return;
    bool declares = leaf_table[innermost_leaf(directive->leaves)].form == GOVERNS_DECLARATION && !directive->is_end;
    SyntaxStmt *node = build_stmt(parser, declares ? SYNTAX_DECLARATIVE : SYNTAX_DIRECTIVE, parser->statement.range);
    node->directive = directive;
    set_simple(parser, node);
}
