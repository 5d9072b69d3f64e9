#include "engine/queens/check.h"

#include <stdlib.h>

enum { DIRECTIONS = 3 };

typedef struct {
    int32_t queens;
    int32_t last_row;
} Line;

bool find_conflicts(const int32_t *columns, int32_t n, Conflicts *conflicts)
{
    // Columns, then falling diagonals, then rising ones. Each queen links to the one above her.
    Line *lines = calloc(5 * (size_t)n, sizeof *lines);
    int32_t(*above)[DIRECTIONS] = calloc((size_t)n, sizeof *above);
    bool ready = lines && above;
    size_t listed = 0;
    conflicts->total = 0;

    for (int32_t row = 0; ready && row < n; row++) {
        int32_t column = columns[row];
        if (column == NO_QUEEN)
            continue;
        int32_t through[DIRECTIONS] = {column, 2 * n + column - row, 3 * n + column + row};
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            Line *line = &lines[through[direction]];
            int32_t other = line->last_row;
            for (int32_t i = 0; i < line->queens && listed < conflicts->capacity; i++) {
                conflicts->pairs[listed++] = (Conflict){{other, columns[other]}, {row, column}};
                other = above[other][direction];
            }
            conflicts->total += (uint64_t)line->queens++;
            above[row][direction] = line->last_row;
            line->last_row = row;
        }
    }
    free(lines);
    free(above);
    return ready;
}
