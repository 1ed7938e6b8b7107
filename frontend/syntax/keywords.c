/* Keyword resolution. Fortran has no reserved words: a word is a keyword only where the grammar expects that keyword,
 * and where it would also take a name, the next token decides. */
#include "frontend/syntax/grammar.h"

#include <string.h>

enum { MOST_WORDS = 3, LONGEST_SPELLING = 20 };

typedef enum { TIE_NEVER, TIE_NOT_LAST, TIE_BEFORE_PAREN, TIE_BEFORE_COLON, TIE_BEFORE_WORD } Tie;

typedef struct {
    const char *spelling;
    int token, value;
    Tie tie;
    const char *refused_feature;
} Keyword;

static const Keyword KEYWORDS[] = {
#define KEYWORD(spelling, token, value, tie) {spelling, TOKEN_##token, value, TIE_##tie, NULL},
#define REFUSED(spelling, feature) {spelling, TOKEN_REFUSED, 0, TIE_NEVER, feature},
#include "frontend/syntax/keywords.def"
#undef KEYWORD
#undef REFUSED
};

/* Enters the spelling with and without each of its blanks from `from` on. */
static void enter_spellings(Parser *parser, const Keyword *keyword, const char *spelling, int from)
{
    const char *blank = strchr(spelling + from, ' ');
    if (!blank) {
        string_map_put(parser->arena, parser->keywords, spelling, (void *)keyword);
        return;
    }
    int before = (int)(blank - spelling);
    enter_spellings(parser, keyword, spelling, before + 1);
    enter_spellings(parser, keyword, arena_format(parser->arena, "%.*s%s", before, spelling, blank + 1), before);
}

void keywords_init(Parser *parser)
{
    for (int i = 0; i < COUNT_OF(KEYWORDS); i++)
        enter_spellings(parser, &KEYWORDS[i], KEYWORDS[i].spelling, 0);
}

static const Keyword *keyword_spelt_by(const Parser *parser, const Token *words, int count)
{
    if (count == 1)
        return string_map_get(parser->keywords, words->text);
    char spelling[LONGEST_SPELLING + 1];
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        if (length + (size_t)words[i].length > LONGEST_SPELLING)
            return NULL;
        memcpy(spelling + length, words[i].text, (size_t)words[i].length);
        length += (size_t)words[i].length;
        spelling[length++] = i + 1 < count ? ' ' : '\0';
    }
    return string_map_get(parser->keywords, spelling);
}

static bool wins_tie(Tie tie, int next)
{
    switch (tie) {
    case TIE_NOT_LAST:
        return next != TOKEN_YYEOF;
    case TIE_BEFORE_PAREN:
        return next == TOKEN_OPEN_PAREN;
    case TIE_BEFORE_COLON:
        return next == TOKEN_COLON;
    case TIE_BEFORE_WORD:
        return next == TOKEN_NAME;
    case TIE_NEVER:
        break;
    }
    return false;
}

int resolve_keyword(Parser *parser)
{
    Token *token = parser->token;
    int words = 1;
    while (words < MOST_WORDS && token[words].kind == TOKEN_NAME)
        words++;
    for (; words > 0; words--) {
        const Keyword *keyword = keyword_spelt_by(parser, token, words);
        if (!keyword || !grammar_accepts(parser, keyword->token))
            continue;
        if (words == 1 && !wins_tie(keyword->tie, token[1].kind) && grammar_accepts(parser, TOKEN_NAME))
            break;
        token->kind = keyword->token;
        token->value = keyword->value;
        token->range.end = token[words - 1].range.end;
        if (keyword->refused_feature)
            token->text = keyword->refused_feature;
        return words;
    }
    return 1;
}

int keyword_prefix_length(Parser *parser)
{
    char prefix[LONGEST_SPELLING + 1] = "";
    strncat(prefix, parser->token->text, LONGEST_SPELLING);
    for (int length = (int)strlen(prefix); length > 0; prefix[--length] = '\0') {
        const Keyword *keyword = string_map_get(parser->keywords, prefix);
        if (keyword && grammar_accepts(parser, keyword->token))
            return length;
    }
    return 0;
}
