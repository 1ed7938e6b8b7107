/* Coarrays on one image. A coarray is an ordinary variable, every image selector names this image, and the statements
 * and procedures that deal with images become ordinary ones here: later stages know nothing of them. */
#pragma once

#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/statements/statements.h"

/* cobounds.c */
void check_codimensions(Sema *sema, const Symbol *symbol);
Expr *check_coindexed(Sema *sema, const SyntaxExpr *syntax);
void check_allocated_cobounds(Body *body, const SyntaxExprList *objects); /* after their ALLOCATE */
bool is_image_function(const char *name);
Expr *check_image_function(Sema *sema, const char *name, const CallSite *site);

/* statements.c */
void check_image_control(Body *body, const SyntaxStmt *syntax);
bool check_image_subroutine(Body *body, const SyntaxStmt *call); /* false if it calls anything else */
bool check_image_argument(Sema *sema, const char *name, const char *keyword, const Expr *value);

/* arguments.c */
enum { MOST_IMAGE_ARGUMENTS = 6 };

/* `keywords` are separated by blanks, and the first `required` must be given. False after an error. */
bool match_image_arguments(Sema *sema, const char *name, const char *keywords, int required, const CallSite *site,
                           Expr **slots);
const char *keyword_at(Arena *arena, const char *keywords, int index); /* NULL past the last */
bool check_images_are_enabled(Sema *sema, SourceRange range);
