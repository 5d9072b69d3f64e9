// The positions that a game went through, each as a key that is the same under any turn or mirror
// of the board and any order of moves. Keys are stored, so they must never change. Pure; any
// thread.
#pragma once

#include "engine/gomoku/rules/symmetry.h"

// Always negative, which leaves the other numbers for the index's other terms.
typedef int64_t PositionKey;

enum { TRAIL_SPARE_STEPS = 8 }; // for those terms

typedef struct {
    PositionKey key;
    Point move; // what was played there, on the board as the key sees it; POINT_NONE at the end
} TrailStep;

typedef struct {
    int count;
    TrailStep steps[POSITION_MAX_MOVES + 1 + TRAIL_SPARE_STEPS]; // no two have the same key
} Trail;

// A position's key, and how to get from the board as the key sees it to the position's own.
typedef struct {
    PositionKey key;
    Symmetries ways_back; // more than one if the position is symmetric
} Viewpoint;

void trail_of_game(const Position *position, Trail *trail);

Viewpoint viewpoint_of(const Position *position);

// A step's move, on the position's own board.
Point viewpoint_show(const Viewpoint *viewpoint, Point move);
