// The rotations and reflections of a board, and the moves that they make alike. Only the board's
// own count: stones that mirror about any other line meet different edges. Pure; any thread.
#pragma once

#include "engine/gomoku/rules/position.h"

// Any combination of these, from 0 to 7. The mirrors apply first.
typedef uint8_t Symmetry;

enum {
    SYMMETRY_IDENTITY = 0,
    SYMMETRY_MIRROR_X = 1,
    SYMMETRY_MIRROR_Y = 2,
    SYMMETRY_TRANSPOSE = 4,
    SYMMETRY_COUNT = 8,
};

// Some of a board's symmetries, the identity first.
typedef struct {
    int width;
    int height;
    int count;
    Symmetry members[SYMMETRY_COUNT];
} Symmetries;

// Where a point goes; a pass stays a pass. Only a square board can be transposed.
Point symmetry_map(Symmetry symmetry, int width, int height, Point point);

// The one that takes every point back.
Symmetry symmetry_inverse(Symmetry symmetry);

// Eight for a square board, otherwise four.
Symmetries symmetries_of_board(int width, int height);

// Those that map the stones onto themselves, colours kept.
Symmetries symmetries_of_position(const Position *position);

// The lowest point that any of them maps `point` to. Two moves are alike when theirs are the same.
Point symmetries_canonical(const Symmetries *symmetries, Point point);
