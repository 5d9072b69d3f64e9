// How the network numbers a line: like a Shape, but with four points either side, which is all
// that a five can reach. Pure functions; any thread.
#pragma once

#include "engine/gomoku/board/patterns.h"

enum {
    SHORT_REACH = LINE_REACH - 1,
    SHORT_HALVES = 81 + 27 + 9 + 3 + 1,
    SHORT_SHAPE_COUNT = SHORT_HALVES * SHORT_HALVES,
    SHORT_SHAPE_BITS = 14,
};

typedef uint16_t ShortShape;

static inline unsigned short_half(unsigned half)
{
    enum { FULL_HALVES = HALF_SHAPES - SHORT_HALVES, FULL_SHORT_HALVES = FULL_HALVES / 3 };
    return half < FULL_HALVES ? half % FULL_SHORT_HALVES : half - FULL_HALVES;
}

static inline ShortShape short_shape(Shape shape)
{
    return (ShortShape)(short_half(shape / HALF_SHAPES) * SHORT_HALVES +
                        short_half(shape % HALF_SHAPES));
}

// A Shape that shortens to this one.
static inline Shape long_shape(ShortShape shape)
{
    enum { FULL_HALVES = HALF_SHAPES - SHORT_HALVES };
    return (Shape)((shape / SHORT_HALVES + FULL_HALVES) * HALF_SHAPES + shape % SHORT_HALVES +
                   FULL_HALVES);
}

// What a stone at this signed distance adds to a shape.
static inline ShortShape short_shape_stone(Color color, int distance)
{
    static const ShortShape PLACE[LINE_CELLS] = {
        0, 27 * SHORT_HALVES, 9 * SHORT_HALVES, 3 * SHORT_HALVES, SHORT_HALVES, 0, 1, 3, 9, 27, 0,
    };
    return (ShortShape)(PLACE[distance + LINE_REACH] << color);
}
