/* A column may be overwritten once no other waits for it. When none such is left, the rest are disjoint cycles, and the
 * spare column opens each. A column is done when it is its own source. */
#include "abi/runtime/moves.h"

#include <stdbool.h>

typedef struct {
    int64_t count;
    int64_t *sources, *readers;
    int64_t *next_move;
} Order;

static bool is_column(const Order *order, int64_t column)
{
    return column >= 0 && column < order->count;
}

static void add_move(Order *order, int64_t to, int64_t from)
{
    *order->next_move++ = to;
    *order->next_move++ = from;
    if (is_column(order, to))
        order->sources[to] = to;
}

static void move_chain(Order *order, int64_t column)
{
    while (is_column(order, column) && order->readers[column] == 0 && order->sources[column] != column) {
        int64_t source = order->sources[column];
        add_move(order, column, source);
        if (is_column(order, source))
            order->readers[source]--;
        column = source;
    }
}

static void move_cycle(Order *order, int64_t first)
{
    add_move(order, SITU_SPARE_COLUMN, first);
    int64_t column = first;
    for (int64_t source; (source = order->sources[column]) != first; column = source)
        add_move(order, column, source);
    add_move(order, column, SITU_SPARE_COLUMN);
}

int64_t situ_order_moves(int64_t *work, int64_t count)
{
    int64_t *moves = work + SITU_WORK_BEFORE_MOVES * count;
    Order order = {count, work, work + count, moves};
    for (int64_t j = 0; j < count; j++)
        order.readers[j] = 0;
    for (int64_t j = 0; j < count; j++)
        if (is_column(&order, order.sources[j]))
            order.readers[order.sources[j]]++;
    for (int64_t j = 0; j < count; j++)
        move_chain(&order, j);
    for (int64_t j = 0; j < count; j++)
        if (order.sources[j] != j)
            move_cycle(&order, j);
    return (order.next_move - moves) / 2;
}
