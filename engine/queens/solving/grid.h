// What is left of a board: its safe squares, each as the four lines through it. Rows and columns
// need exactly one queen, diagonals at most one. It owns its arrays; one thread at a time.
#pragma once

#include "engine/queens/placement.h"

typedef enum { LINE_ROW, LINE_COLUMN, LINE_FALLING, LINE_RISING, LINE_KINDS } LineKind;

// Only lines that were open at the start are numbered, all kinds in one sequence.
typedef struct {
    uint32_t lines[LINE_KINDS];
} Spot;

static inline bool spots_share_a_line(Spot a, Spot b)
{
    bool shared = false;
    for (int kind = 0; kind < LINE_KINDS; kind++)
        shared |= a.lines[kind] == b.lines[kind];
    return shared;
}

typedef struct {
    Spot *spots; // the live ones, then the dropped ones, latest first
    uint32_t live;
    uint32_t *spots_on;                  // each line's live spots
    uint32_t first_line[LINE_KINDS + 1]; // of each kind, then the number of lines
    int32_t *coordinates;                // on the board, of each row and column
} Grid;

// False when memory is short. Release the grid either way.
bool grid_init(Grid *grid, const Placement *placement);
void grid_release(Grid *grid);

static inline uint32_t grid_lines(const Grid *grid)
{
    return grid->first_line[LINE_KINDS];
}

// The last live spot takes its place.
void grid_drop(Grid *grid, uint32_t index);

// Drops every spot that shares a line with `queen`.
void grid_drop_attacked(Grid *grid, Spot queen);

// Takes back the latest drops, until `live` spots are live.
void grid_restore(Grid *grid, uint32_t live);
