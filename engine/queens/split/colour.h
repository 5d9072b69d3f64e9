// One colour's side of the terms that have one set of even rows. Each set of columns that its
// queens in those rows can take gets a lane. Its queens in the odd rows must then take the columns
// that some lane of the other colour leaves. The caller owns a Colour; one thread at a time.
#pragma once

#include "engine/common/control.h"
#include "engine/queens/split/kernel.h"
#include "engine/queens/split/symmetry.h"

enum {
    MOST_LANES = MOST_SETS_OF_A_SIZE,
    UNWANTED = -1,
    TABLE_SKEW = 1, // keeps one place in several tables out of one set of the cache
};

typedef struct {
    LineSet columns;
    uint8_t ties;
    uint32_t placements;
} Lane;

typedef struct {
    const Quarter *even; // its squares in the even rows
    const Quarter *odd;
    Parity parity; // of the even quarter's columns: EVEN for the light squares
    LineSet even_rows;
    int odd_queens;

    int lane_count;
    int chunks;             // of LANES lanes
    Lane lanes[MOST_LANES]; // longest first, so that a chunk's lanes are alike
    int tied_count;
    uint16_t tied[MOST_LANES]; // the lanes with ties

    // All by the columns taken in the odd rows. A table has a tile of LANES Cells for each face and
    // each of the other colour's chunks.
    int table_size;
    int16_t place[LINE_SETS]; // in a table, or UNWANTED
    bool needed[LINE_SETS];   // a wanted set includes it

    Endings endings[MOST_LANES]; // for the needed sets of all queens but two, in rising order
    ColumnPair *pairs;           // the caller's, with room for colour_most_pairs()
} Colour;

size_t colour_most_pairs(const Quarter *odd);

// `light_rows` are the term's even rows. False when stopped.
bool colour_find_lanes(Colour *colour, const Symmetry *symmetry, LineSet light_rows,
                       const Control *control);

// Works out what is wanted in the odd rows, once both colours have their lanes.
void colour_face(Colour *colour, const Colour *other, const Symmetry *symmetry);

// Of a lane's placements in the even rows, every `stride`th from `first` on.
typedef struct {
    uint32_t first;
    uint32_t stride;
} Slice;

// The most states that colour_list_chunk writes.
size_t colour_chunk_states(const Colour *colour, int chunk, Slice slice);
size_t colour_list_chunk(const Colour *colour, int chunk, Slice slice, const Control *control,
                         State *out);
