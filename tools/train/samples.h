// The records of a training position, as samples.c writes them and kernels.c reads them.
// samples.py mirrors them.
#pragma once

#include "engine/gomoku/board/board.h"

typedef struct {
    int16_t board_side;
    int16_t turn;
    int16_t mover; // a Side
    int16_t waiter;
    int16_t point_count;     // the empty points, candidates first
    int16_t candidate_count; // the best move first; 0 if there is no move to learn
    int16_t pattern_score;
    float target; // the mover's expected result
} Sample;

typedef struct {
    ShortShape shapes[DIRECTION_COUNT];
    Point point;
} EmptyPoint;

typedef struct {
    int16_t own_combo;
    int16_t other_combo;
    int16_t pattern_score;
    Kinds own_kinds;
    Kinds other_kinds;
} Candidate;

static inline EmptyPoint empty_point(Point point, const Spot *spot)
{
    EmptyPoint empty = {.point = point};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        empty.shapes[direction] = spot_short_shape(spot, direction);
    return empty;
}
