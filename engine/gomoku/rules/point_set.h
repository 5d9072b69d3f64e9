// A set of points on a board of any size. A plain value, empty when all zeros; any thread.
#pragma once

#include "engine/gomoku/rules/types.h"

typedef struct {
    uint32_t rows[BOARD_MAX_SIDE]; // bit x of row y
} PointSet;

static inline void point_set_add(PointSet *set, Point point)
{
    set->rows[point_y(point)] |= 1U << point_x(point);
}

static inline void point_set_remove(PointSet *set, Point point)
{
    set->rows[point_y(point)] &= ~(1U << point_x(point));
}

static inline bool point_set_has(const PointSet *set, Point point)
{
    return set->rows[point_y(point)] >> point_x(point) & 1;
}

static inline int point_set_count(const PointSet *set)
{
    int count = 0;
    for (int y = 0; y < BOARD_MAX_SIDE; y++)
        count += __builtin_popcount(set->rows[y]);
    return count;
}
