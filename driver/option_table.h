/* What options there are, and what each does to the Options. */
#pragma once

#include "driver/options.h"

typedef enum {
    FORM_FLAG,     /* -c */
    FORM_JOINED,   /* -march=native */
    FORM_SEPARATE, /* -Xlinker word */
    FORM_EITHER,   /* -Idir or -I dir */
} OptionForm;

typedef struct OptionRow OptionRow;

typedef struct {
    Options *options;
    Arena *arena;
    Diagnostics *diags;
    const OptionRow *row;
    const char *value; /* empty for a flag */
} OptionUse;

struct OptionRow {
    const char *spelling;
    OptionForm form;
    void (*apply)(const OptionUse *use); /* NULL if the option changes nothing here */
    size_t field;                        /* an offset into Options, for the actions that many rows share */
    int setting;
    const char *usage, *help; /* for --help, which lists only the rows that have them */
};

/* The first row that matches a word, or NULL. */
const OptionRow *find_option(const char *word);
