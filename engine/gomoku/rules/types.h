// The vocabulary of gomoku: points, colours, rules and scores. Plain values; any thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    BOARD_MIN_SIDE = 5,
    BOARD_MAX_SIDE = 26,
    BOARD_DEFAULT_SIDE = 15,
    BOARD_MAX_POINTS = BOARD_MAX_SIDE * BOARD_MAX_SIDE,
};

// Column x from the left and row y from the bottom, both from 0, packed as y * 32 + x.
typedef int16_t Point;

enum {
    POINT_STRIDE = 32,
    POINT_LIMIT = POINT_STRIDE * BOARD_MAX_SIDE, // above every real point
    POINT_NONE = -1,
    POINT_PASS = -2,
};

typedef enum { BLACK, WHITE, NO_COLOR } Color;

typedef enum {
    RULE_FREESTYLE,
    RULE_STANDARD,
    RULE_RENJU,
    RULE_CARO,
    RULE_CARO_OVERLINE,
    RULE_COUNT,
} Rule;

// Higher is better for the side that it is reported for.
typedef int32_t Score;

static inline Point point_at(int x, int y)
{
    return (Point)(y * POINT_STRIDE + x);
}

static inline int point_x(Point point)
{
    return point % POINT_STRIDE;
}

static inline int point_y(Point point)
{
    return point / POINT_STRIDE;
}

// Whether opposing stones at both ends spoil a five.
static inline bool rule_is_caro(Rule rule)
{
    return rule == RULE_CARO || rule == RULE_CARO_OVERLINE;
}

static inline Color color_other(Color color)
{
    return color == BLACK ? WHITE : BLACK;
}
