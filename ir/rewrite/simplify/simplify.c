/* simplify: makes the IR say each thing once, so that later passes see through variables, descriptors and sections.
 * Scalars and descriptors that do not escape become SSA values, equal computations and loads become one value, accesses
 * address the variable's own ref, invariant index arithmetic leaves loops, and dead code and storage go.
 * Requires: valid IR.  Preserves: every observable effect, and the bits of floating-point results. */
#include "ir/rewrite/simplify/simplify.h"

#include "ir/analysis/effects.h"

/* Each round is linear, and two or three reach the fixed point of nearly every function. */
enum { MOST_ROUNDS = 8 };

void simplify_function(IrFunction *function, const IrPassOptions *options)
{
    bool optimizes = options->optimization_level > 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        bool changed = promote_locals(function, !optimizes);
        changed |= address_root_refs(function);
        changed |= forward_values(function);
        changed |= remove_dead_code(function, !optimizes);
        if (optimizes)
            changed |= hoist_invariants(function);
        if (!changed || (!optimizes && round == 1))
            break;
    }
}

void run_simplify(IrModule *module, const IrPassOptions *options)
{
    summarize_effects(module);
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i]->body)
            simplify_function(module->functions.items[i], options);
}
