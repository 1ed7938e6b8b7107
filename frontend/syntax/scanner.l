/* Splits one joined statement into tokens. Knows no keywords and never fails. */
%option reentrant noyywrap nounput noinput nodefault caseless never-interactive batch 8bit full
%option prefix="fortran_scan_" extra-type="Scanner *"

%{
#include "frontend/syntax/grammar.h"

#include <ctype.h>

struct Scanner {
    Arena *arena;
    yyscan_t flex;
    int value;             /* of the last token */
    int open_constructors; /* `/)` is one token only after `(/` */
};

#define WITH_VALUE(kind, which) (yyextra->value = (which), (kind))
%}

word     [a-z][a-z0-9_$]*
digits   [0-9]+
kind     _({digits}|{word})
exponent [edq][-+]?{digits}
string   '([^']|'')*'|\"([^"]|\"\")*\"

%%

[ \t\r\f\v\x1a]+            ;
{word}                      return TOKEN_NAME;

{digits}"."[a-z]+"."        { /* 1.eq.2 */
                              int kept = (int)strcspn(yytext, ".");
                              yyless(kept);
                              return WITH_VALUE(TOKEN_DIGITS, SYNTAX_INTEGER); }
{digits}                    return WITH_VALUE(TOKEN_DIGITS, SYNTAX_INTEGER);
{digits}{kind}              return WITH_VALUE(TOKEN_LITERAL, SYNTAX_INTEGER);
{digits}h(.|\n)*            { /* takes as much of the statement as its count says */
                              char *letter = NULL;
                              size_t count = strtoul(yytext, &letter, 10);
                              int kept = count < strlen(letter) ? (int)(letter + 1 + count - yytext) : yyleng;
                              yyless(kept);
                              return WITH_VALUE(TOKEN_LITERAL, SYNTAX_HOLLERITH); }
({digits}"."[0-9]*|"."{digits}){exponent}?{kind}? |
{digits}{exponent}{kind}?   return WITH_VALUE(TOKEN_LITERAL, SYNTAX_REAL);
"."(true|false)"."{kind}?   return WITH_VALUE(TOKEN_LITERAL, SYNTAX_LOGICAL);
[bozx]{string}|{string}[bozx] return WITH_VALUE(TOKEN_LITERAL, SYNTAX_BOZ);
({word}_|{digits}_)?{string} return WITH_VALUE(TOKEN_LITERAL, SYNTAX_STRING);

"("[ \t]*"/"[ \t]*[/)=]     { /* operator(/), operator(//), operator(/=) */
                              yyless(1);
                              return TOKEN_OPEN_PAREN; }
"(/"                        { yyextra->open_constructors++;
                              return TOKEN_OPEN_CONSTRUCTOR; }
"/)"                        { if (!yyextra->open_constructors) {
                                  yyless(1);
                                  return WITH_VALUE(TOKEN_SLASH, OPERATOR_DIVIDE);
                              }
                              yyextra->open_constructors--;
                              return TOKEN_CLOSE_CONSTRUCTOR; }

"+"                         return WITH_VALUE(TOKEN_SIGN, OPERATOR_ADD);
"-"                         return WITH_VALUE(TOKEN_SIGN, OPERATOR_SUBTRACT);
"*"                         return WITH_VALUE(TOKEN_STAR, OPERATOR_MULTIPLY);
"/"                         return WITH_VALUE(TOKEN_SLASH, OPERATOR_DIVIDE);
"**"                        return WITH_VALUE(TOKEN_POWER, OPERATOR_POWER);
"//"                        return WITH_VALUE(TOKEN_CONCAT, OPERATOR_CONCAT);
"=="|".eq."                 return WITH_VALUE(TOKEN_RELATION, OPERATOR_EQ);
"/="|".ne."                 return WITH_VALUE(TOKEN_RELATION, OPERATOR_NE);
"<"|".lt."                  return WITH_VALUE(TOKEN_RELATION, OPERATOR_LT);
"<="|".le."                 return WITH_VALUE(TOKEN_RELATION, OPERATOR_LE);
">"|".gt."                  return WITH_VALUE(TOKEN_RELATION, OPERATOR_GT);
">="|".ge."                 return WITH_VALUE(TOKEN_RELATION, OPERATOR_GE);
".not."                     return WITH_VALUE(TOKEN_NOT, OPERATOR_NOT);
".and."                     return WITH_VALUE(TOKEN_AND, OPERATOR_AND);
".or."                      return WITH_VALUE(TOKEN_OR, OPERATOR_OR);
".eqv."                     return WITH_VALUE(TOKEN_EQV, OPERATOR_EQV);
".neqv."                    return WITH_VALUE(TOKEN_EQV, OPERATOR_NEQV);
"."[a-z]+"."                return WITH_VALUE(TOKEN_DEFINED_OPERATOR, OPERATOR_DEFINED);

"("                         return TOKEN_OPEN_PAREN;
")"                         return TOKEN_CLOSE_PAREN;
"["                         return TOKEN_OPEN_BRACKET;
"]"                         return TOKEN_CLOSE_BRACKET;
","                         return TOKEN_COMMA;
":"                         return TOKEN_COLON;
"::"                        return TOKEN_COLONS;
".."                        return TOKEN_DOTS;
"="                         return TOKEN_EQUALS;
"=>"                        return TOKEN_ARROW;
"%"                         return TOKEN_PERCENT;
[\x80-\xff]+|.|\n           return TOKEN_STRAY;

%%

char *lower_case_copy(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    for (size_t i = 0; i < length; i++)
        copy[i] = (char)tolower((unsigned char)text[i]);
    return copy;
}

Scanner *scanner_create(Arena *arena)
{
    Scanner *scanner = ARENA_NEW(arena, Scanner);
    scanner->arena = arena;
    yylex_init_extra(scanner, &scanner->flex);
    return scanner;
}

void scanner_destroy(Scanner *scanner)
{
    yylex_destroy(scanner->flex);
}

void scanner_split(Scanner *scanner, StatementText *statement, size_t start, TokenList *tokens)
{
    YY_BUFFER_STATE buffer = yy_scan_buffer(statement->text + start, statement->length - start + 2, scanner->flex);
    scanner->open_constructors = 0;
    for (int kind; (kind = yylex(scanner->flex));) {
        Token token = {kind, scanner->value, .spelling = yyget_text(scanner->flex), .length = yyget_leng(scanner->flex)};
        size_t first = (size_t)(token.spelling - statement->text), length = (size_t)token.length;
        token.range.start = statement_offset(statement, first);
        token.range.end = statement_offset(statement, first + length - 1) + 1;
        if (kind == TOKEN_NAME || kind == TOKEN_DEFINED_OPERATOR)
            token.text = lower_case_copy(scanner->arena, token.spelling, length);
        VECTOR_PUSH(scanner->arena, tokens, token);
    }
    yy_delete_buffer(buffer, scanner->flex);
    uint32_t end = statement_offset(statement, statement->length - 1) + 1;
    VECTOR_PUSH(scanner->arena, tokens, (Token){TOKEN_YYEOF, .range = {end, end}, .spelling = ""});
}
