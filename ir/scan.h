/* The tokens of .sir text. The first error is reported and ends the parse, by longjmp. */
#pragma once

#include "ir/ir.h"
#include "support/diagnostics.h"

#include <setjmp.h>

typedef struct {
    Arena *arena;
    Diagnostics *diags;
    const SourceFile *file;
    const char *at;    /* always at a token or a line end */
    const char *token; /* where the last one that was taken began */
    jmp_buf failure;
} IrScanner;

/* Points at the last token that was taken. */
_Noreturn void scan_fail(IrScanner *s, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void scan_expected(IrScanner *s, const char *what);

void scan_blank_lines(IrScanner *s);
void scan_end_of_line(IrScanner *s);
void scan_skip_line(IrScanner *s);

/* `text` is punctuation or a whole word. */
bool scan_accept(IrScanner *s, const char *text);
void scan_expect(IrScanner *s, const char *text);

/* `key=` */
bool scan_accept_key(IrScanner *s, const char *key);

const char *scan_name(IrScanner *s); /* plain or quoted */
const char *scan_string(IrScanner *s, size_t *size);
int64_t scan_integer(IrScanner *s, int64_t least, int64_t most);
Int128 scan_wide_integer(IrScanner *s);
double scan_real(IrScanner *s);
Quad scan_wide_real(IrScanner *s);
bool scan_accept_type_kind(IrScanner *s, IrTypeKind *kind);
IrType scan_type(IrScanner *s);
IrFlags scan_flags(IrScanner *s);
