// Every peaceful placement of any number of queens on a quarter of the board, as keys, filed by the
// columns and rows that it uses. One thread at a time builds it; once built, any may read it.
#pragma once

#include "engine/queens/counting/keys.h"

enum { QUADRANT_MAX_SIDE = 11, QUADRANT_MAX_CELLS = 462 }; // 11 choose 5

// The placements on one set of columns, in a cell for each set of as many rows. Cells are in the
// numeric order of their row sets, so complements come in the opposite order.
typedef struct {
    KeyList list;
    uint32_t cell_count;
    uint32_t starts[QUADRANT_MAX_CELLS + 1];
} Shelf;

typedef struct {
    int side;
    uint32_t built;                                // shelves so far
    Shelf *shelves;                                // by column set
    uint16_t cell_of_rows[1 << QUADRANT_MAX_SIDE]; // by row set
} Quadrants;

// Allocates nothing.
void quadrants_init(Quadrants *quadrants, int side);
void quadrants_release(Quadrants *quadrants);
size_t quadrants_bytes(int side);

// False when stopped or short of memory; a later call goes on from there.
bool quadrants_build(Quadrants *quadrants, const KeyKernels *kernels, const Control *control);

// Fills `to` with the placements of `from`, which have `queens` each, and one more queen in any row
// whose key in `additions` is not 0. False when memory is short.
bool shelf_extend(const Quadrants *quadrants, const KeyKernels *kernels, const Shelf *from,
                  int queens, const Key *additions, Shelf *to);

static inline KeySpan shelf_cell(const Shelf *shelf, uint32_t cell)
{
    return (KeySpan){shelf->list.keys + shelf->starts[cell],
                     shelf->starts[cell + 1] - shelf->starts[cell]};
}
