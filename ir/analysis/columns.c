/* Compares the accesses of loops over columns pair by pair. */
#include "ir/analysis/columns.h"

#include "ir/analysis/alias.h"
#include "ir/analysis/positions.h"
#include "ir/linear.h"

enum { MOST_ACCESSES = 400 };

bool column_offset(const ColumnAccess *access, int dimension, int64_t *offset)
{
    const IrOp *element = access->over ? accessed_element(access->op) : NULL;
    return element && dimension < ir_operand(element, 0)->type.rank &&
           constant_difference(ir_operand(element, 1 + dimension), ir_loop_index(access->over, 0), offset);
}

static IrValue *root_of(const ColumnAccess *access)
{
    return storage_root(ir_last_operand(access->op));
}

static bool stay_apart(const ColumnAccess *first, const ColumnAccess *second, int dimension)
{
    if ((first->op->opcode == OP_LOAD && second->op->opcode == OP_LOAD) ||
        (first->over && is_storage_inside(root_of(first), first->over)) ||
        !may_alias(whole_location(root_of(first)), whole_location(root_of(second))))
        return true;
    int64_t one = 0, other = 0;
    return column_offset(first, dimension, &one) && column_offset(second, dimension, &other) && one == other &&
           ir_operand(accessed_element(first->op), 0) == ir_operand(accessed_element(second->op), 0);
}

bool keep_to_their_columns(const ColumnAccess *accesses, int count, int first_new, int dimension)
{
    for (int i = first_new; i < count && count <= MOST_ACCESSES; i++)
        for (int j = 0; j <= i; j++)
            if (!stay_apart(&accesses[i], &accesses[j], dimension))
                return false;
    return count <= MOST_ACCESSES;
}

bool is_written_by(const ColumnAccess *accesses, int count, const IrValue *root)
{
    for (int i = 0; i < count; i++)
        if (accesses[i].op->opcode == OP_STORE && root_of(&accesses[i]) == root)
            return true;
    return false;
}
