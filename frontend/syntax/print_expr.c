/* Prints the expressions, names and types of the syntax tree, fully parenthesised. */
#include "frontend/syntax/print_expr.h"

static const char *const TYPE_NAMES[] = {
    [SYNTAX_TYPE_INTEGER] = "integer",
    [SYNTAX_TYPE_REAL] = "real",
    [SYNTAX_TYPE_DOUBLE_PRECISION] = "double-precision",
    [SYNTAX_TYPE_COMPLEX] = "complex",
    [SYNTAX_TYPE_DOUBLE_COMPLEX] = "double-complex",
    [SYNTAX_TYPE_LOGICAL] = "logical",
    [SYNTAX_TYPE_CHARACTER] = "character",
    [SYNTAX_TYPE_DERIVED] = "type",
    [SYNTAX_TYPE_ASSUMED] = "assumed-type",
};

static void print_expr(FILE *stream, const SyntaxExpr *expr);

void print_after(FILE *stream, const char *lead, const SyntaxExpr *expr)
{
    if (!expr)
        return;
    fputs(lead, stream);
    print_expr(stream, expr);
}

void print_list(FILE *stream, const char *open, const SyntaxExprList *list, const char *close)
{
    fputs(open, stream);
    for (int i = 0; i < list->count; i++)
        print_after(stream, i ? ", " : "", list->items[i]);
    fputs(close, stream);
}

void print_arguments(FILE *stream, const SyntaxExprList *list)
{
    if (list->count)
        print_list(stream, "(", list, ")");
}

void print_name(FILE *stream, const char *lead, SyntaxName name)
{
    if (name.text)
        fprintf(stream, "%s%s", lead, name.text);
}

void print_names(FILE *stream, const char *open, const SyntaxNameList *names, const char *close)
{
    for (int i = 0; i < names->count; i++)
        print_name(stream, i ? ", " : open, names->items[i]);
    fputs(names->count ? close : "", stream);
}

void print_type(FILE *stream, const char *lead, const SyntaxType *type, const char *trail)
{
    if (!type)
        return;
    fprintf(stream, "%s%s", lead, type->is_polymorphic ? "class" : TYPE_NAMES[type->kind]);
    if (type->derived_name.text || type->is_polymorphic)
        fprintf(stream, "(%s)", type->derived_name.text ? type->derived_name.text : "*");
    print_arguments(stream, &type->selectors);
    print_after(stream, "*", type->star);
    fputs(trail, stream);
}

void print_control(FILE *stream, const char *lead, const SyntaxLoopControl *control)
{
    print_name(stream, lead, control->variable);
    print_after(stream, " = ", control->first);
    print_after(stream, " to ", control->last);
    print_after(stream, " by ", control->step);
}

static void print_literal(FILE *stream, const SyntaxExpr *expr)
{
    const char *mark = expr->kind == SYNTAX_STRING || expr->kind == SYNTAX_HOLLERITH ? "\""
                       : expr->kind == SYNTAX_LOGICAL                                ? "."
                                                                                     : "";
    fprintf(stream, "%s%s", expr->kind == SYNTAX_BOZ ? "#" : "", mark);
    fwrite(expr->literal.text, 1, expr->literal.length, stream);
    fputs(mark, stream);
    print_after(stream, "_", expr->literal.kind);
}

static void print_operation(FILE *stream, const SyntaxExpr *expr)
{
    Operator op = expr->operation.op;
    fputc('(', stream);
    print_after(stream, "", expr->operation.left);
    fprintf(stream, "%s%s", expr->operation.left ? " " : "",
            op == OPERATOR_DEFINED ? expr->operation.defined_name : operator_spelling(op));
    print_after(stream, " ", expr->operation.right);
    fputc(')', stream);
}

static void print_expr(FILE *stream, const SyntaxExpr *expr)
{
    switch (expr->kind) {
    case SYNTAX_INTEGER:
    case SYNTAX_REAL:
    case SYNTAX_LOGICAL:
    case SYNTAX_STRING:
    case SYNTAX_HOLLERITH:
    case SYNTAX_BOZ:
        print_literal(stream, expr);
        break;
    case SYNTAX_NAME:
        fputs(expr->name, stream);
        break;
    case SYNTAX_APPLY:
        print_expr(stream, expr->apply.base);
        print_list(stream, "(", &expr->apply.arguments, ")");
        break;
    case SYNTAX_COINDEXED:
        print_expr(stream, expr->apply.base);
        print_list(stream, "[", &expr->apply.arguments, "]");
        break;
    case SYNTAX_MEMBER:
        print_expr(stream, expr->member.base);
        print_name(stream, "%", expr->member.name);
        break;
    case SYNTAX_UNARY:
    case SYNTAX_BINARY:
        print_operation(stream, expr);
        break;
    case SYNTAX_PARENS:
        print_list(stream, "{", &expr->items, "}");
        break;
    case SYNTAX_IMPLIED_DO:
        print_list(stream, "{", &expr->implied_do.items, "");
        print_control(stream, " for ", &expr->implied_do.control);
        fputc('}', stream);
        break;
    case SYNTAX_CONSTRUCTOR:
        fputc('[', stream);
        print_type(stream, "", expr->constructor.type, " :: ");
        print_list(stream, "", &expr->constructor.items, "]");
        break;
    case SYNTAX_KEYWORD:
        fputs(expr->keyword.name.text, stream);
        print_after(stream, "=", expr->keyword.value);
        break;
    case SYNTAX_RANGE:
        print_after(stream, "", expr->triplet.first);
        fputc(':', stream);
        print_after(stream, "", expr->triplet.last);
        print_after(stream, ":", expr->triplet.step);
        break;
    case SYNTAX_DOTS:
        fputs("..", stream);
        break;
    case SYNTAX_LABEL:
        fprintf(stream, "*%d", expr->label);
        break;
    case SYNTAX_STAR:
        fputc('*', stream);
        break;
    }
}
