/* Tells the programmer what became of each array statement. Reads the IR as it is just before `buffers`' allocations
 * are lowered: the remarks, and every temporary, whether or not a remark mentions it. */
#pragma once

#include "ir/analysis/placement.h"
#include "ir/ir.h"
#include "support/diagnostics.h"

typedef struct Explanation Explanation;

Explanation *explanation_new(Arena *arena);

/* Called for each file of a run, after its passes. */
void explanation_add_module(Explanation *explanation, const IrModule *module);

/* Unless it `lists_all`, the text leaves out the statements that give the programmer nothing to act on. */
void explanation_print_text(const Explanation *explanation, bool lists_all, FILE *stream);
void explanation_print_json(const Explanation *explanation, FILE *stream);

/* -fstats: puts the reason for each temporary in its `text`. */
void attach_reasons_to_temporaries(IrModule *module);

/* -Warray-temporaries: the temporaries that grow with the array. */
void warn_of_array_temporaries(const IrModule *module, Diagnostics *diags, bool as_errors);
