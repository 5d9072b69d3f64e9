#include "engine/queens/solving/grid.h"

#include <stdlib.h>

// The open rows, then the open columns.
static void list_coordinates(Grid *grid, const Placement *placement)
{
    int32_t *next = grid->coordinates;
    for (int32_t row = 0; row < placement->n; row++) {
        if (placement->columns[row] == NO_QUEEN)
            *next++ = row;
    }
    for (int32_t column = 0; column < placement->n; column++) {
        if (!placement_takes_column(placement, column))
            *next++ = column;
    }
}

// Diagonals keep their numbers on the board for now.
static void list_spots(Grid *grid, const Placement *placement)
{
    uint32_t rows = (uint32_t)placement->empty_rows;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = rows; column < 2 * rows; column++) {
            int32_t y = grid->coordinates[row];
            int32_t x = grid->coordinates[column];
            if (placement_is_safe(placement, y, x))
                grid->spots[grid->live++] =
                    (Spot){{row, column, (uint32_t)(x - y + placement->n), (uint32_t)(x + y)}};
        }
    }
}

static bool number_diagonals(Grid *grid, LineKind kind, int32_t n)
{
    uint32_t *numbers = calloc(2 * (size_t)n, sizeof *numbers); // 0, a row's, means none yet
    if (!numbers)
        return false;
    uint32_t next = grid->first_line[kind];
    for (uint32_t i = 0; i < grid->live; i++) {
        uint32_t *line = &grid->spots[i].lines[kind];
        if (!numbers[*line])
            numbers[*line] = next++;
        *line = numbers[*line];
    }
    grid->first_line[kind + 1] = next;
    free(numbers);
    return true;
}

bool grid_init(Grid *grid, const Placement *placement)
{
    uint32_t rows = (uint32_t)placement->empty_rows;
    *grid = (Grid){.spots = calloc((size_t)rows * rows + 1, sizeof(Spot)),
                   .first_line = {0, rows, 2 * rows},
                   .coordinates = calloc(2 * (size_t)rows + 1, sizeof(int32_t))};
    if (!grid->spots || !grid->coordinates)
        return false;
    list_coordinates(grid, placement);
    list_spots(grid, placement);
    if (!number_diagonals(grid, LINE_FALLING, placement->n) ||
        !number_diagonals(grid, LINE_RISING, placement->n))
        return false;

    grid->spots_on = calloc(grid_lines(grid) + 1, sizeof *grid->spots_on);
    if (!grid->spots_on)
        return false;
    uint32_t all = grid->live;
    grid->live = 0;
    grid_restore(grid, all);
    return true;
}

void grid_release(Grid *grid)
{
    free(grid->spots);
    free(grid->spots_on);
    free(grid->coordinates);
}

void grid_drop(Grid *grid, uint32_t index)
{
    Spot spot = grid->spots[index];
    for (int kind = 0; kind < LINE_KINDS; kind++)
        grid->spots_on[spot.lines[kind]]--;
    grid->spots[index] = grid->spots[--grid->live];
    grid->spots[grid->live] = spot;
}

void grid_drop_attacked(Grid *grid, Spot queen)
{
    for (uint32_t i = grid->live; i-- > 0;) {
        if (spots_share_a_line(grid->spots[i], queen))
            grid_drop(grid, i);
    }
}

void grid_restore(Grid *grid, uint32_t live)
{
    for (; grid->live < live; grid->live++) {
        for (int kind = 0; kind < LINE_KINDS; kind++)
            grid->spots_on[grid->spots[grid->live].lines[kind]]++;
    }
}
