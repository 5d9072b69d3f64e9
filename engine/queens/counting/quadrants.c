#include "engine/queens/counting/quadrants.h"

#include <stdlib.h>

#include "engine/queens/bits.h"

void quadrants_init(Quadrants *quadrants, int side)
{
    *quadrants = (Quadrants){.side = side};
    uint16_t cells[QUADRANT_MAX_SIDE + 1] = {0};
    for (uint32_t rows = 0; rows < bit_at(side); rows++)
        quadrants->cell_of_rows[rows] = cells[bits_count(rows)]++;
}

void quadrants_release(Quadrants *quadrants)
{
    for (uint32_t columns = 0; quadrants->shelves && columns < bit_at(quadrants->side); columns++)
        free(quadrants->shelves[columns].list.keys);
    free(quadrants->shelves);
}

size_t quadrants_bytes(int side)
{
    // From above, and within a tenth for the sides that matter: each has 8 times the one before.
    const size_t most_keys = 55 * 1000 * 1000;
    size_t keys = most_keys >> 3 * (QUADRANT_MAX_SIDE - side);
    return keys * sizeof(Key) + bit_at(side) * sizeof(Shelf);
}

bool shelf_extend(const Quadrants *quadrants, const KeyKernels *kernels, const Shelf *from,
                  int queens, const Key *additions, Shelf *to)
{
    to->list.count = 0;
    to->cell_count = 0;
    if (!key_list_reserve(&to->list, 0))
        return false;
    for (uint64_t rows = bits_below(queens + 1); rows < bit_at(quadrants->side);
         rows = bits_next_of_same_count(rows)) {
        for (uint64_t rest = rows; rest; rest &= rest - 1) {
            int row = bits_first(rest);
            KeySpan others = shelf_cell(from, quadrants->cell_of_rows[rows ^ bit_at(row)]);
            KeySpan queen = {&additions[row], additions[row] != 0};
            if (queen.count && !key_list_add_cross(&to->list, kernels, others, queen))
                return false;
        }
        to->starts[++to->cell_count] = (uint32_t)to->list.count;
    }
    return true;
}

static bool build_shelf(Quadrants *quadrants, const KeyKernels *kernels, uint32_t columns)
{
    Shelf *shelf = &quadrants->shelves[columns];
    if (columns == 0) {
        if (!key_list_reserve(&shelf->list, 1))
            return false;
        shelf->list.keys[0] = 0;
        shelf->list.count = shelf->cell_count = shelf->starts[1] = 1;
        return true;
    }

    int column = bits_last(columns);
    Key additions[QUADRANT_MAX_SIDE + KEY_OVERRUN] = {0};
    for (int row = 0; row < quadrants->side; row++)
        additions[row] = key_of(column - row + quadrants->side - 1, column + row);
    const Shelf *narrower = &quadrants->shelves[columns ^ bit_at(column)];
    return shelf_extend(quadrants, kernels, narrower, bits_count(columns) - 1, additions, shelf) &&
           key_list_grow(&shelf->list, shelf->list.count + KEY_OVERRUN);
}

bool quadrants_build(Quadrants *quadrants, const KeyKernels *kernels, const Control *control)
{
    if (!quadrants->shelves)
        quadrants->shelves = calloc(bit_at(quadrants->side), sizeof(Shelf));
    if (!quadrants->shelves)
        return false;
    for (; quadrants->built < bit_at(quadrants->side); quadrants->built++) {
        if (control_stopped(control) || !build_shelf(quadrants, kernels, quadrants->built))
            return false;
    }
    return true;
}
