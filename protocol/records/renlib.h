// RenLib's libraries (.lib), for their reader and writer. After the header comes a record for each
// node, in pre-order: a point, flags, and perhaps texts, all in pairs of bytes.
#pragma once

#include "engine/gomoku/rules/types.h"

enum {
    LIB_SIDE = 15,
    LIB_HEADER_BYTES = 20,
    LIB_NO_POINT = 0x00,  // the root, or a pass
    LIB_TITLE_END = 0x08, // in a comment, between its title and its body

    LIB_HAS_SIBLING = 0x80,
    LIB_IS_LEAF = 0x40,
    LIB_OLD_COMMENT = 0x20,
    LIB_MARKED = 0x10,
    LIB_COMMENT = 0x08,
    LIB_START = 0x04,
    LIB_NO_MOVE = 0x02,
    LIB_MORE_FLAGS = 0x01,
    LIB_LABEL = 0x01, // in the last byte of those
};

#define LIB_SIGNATURE "\xffRenLib\xff"

// The row from the top is the high half of the byte, and the column from 1 the low half.
static inline uint8_t lib_code(Point point)
{
    if (point < 0)
        return LIB_NO_POINT;
    return (uint8_t)((LIB_SIDE - 1 - point_y(point)) << 4 | (point_x(point) + 1));
}

// POINT_NONE if it is no point.
static inline Point lib_point(uint8_t code)
{
    int column = (code & 0x0f) - 1;
    int row = code >> 4;
    if (code == LIB_NO_POINT)
        return POINT_PASS;
    return column < 0 || row >= LIB_SIDE ? POINT_NONE : point_at(column, LIB_SIDE - 1 - row);
}
