#include "frontend/openmp.h"

const LeafInfo leaf_table[LEAF_COUNT] = {
#define LEAF(id, spelling, form) {spelling, GOVERNS_##form},
#include "frontend/openmp.def"
};

const ClauseInfo clause_table[CLAUSE_COUNT] = {
#define CLAUSE(id, spelling, form, leaves) {spelling, TAKES_##form, leaves},
#include "frontend/openmp.def"
};
