// What a stone would make on an empty point: the kind of each of its four lines, and the threat
// that they add up to. A rule's tables are filled on first use and never change; any thread.
#pragma once

#include "engine/gomoku/rules/referee.h"

// A shape numbers the five points either side of an empty one: before * HALF_SHAPES + after. A half
// is a base-3 number, nearest point lowest, in a range of its own for each distance to the edge. So
// a new stone changes a shape by one addition.
enum {
    HALF_SHAPES = 243 + 81 + 27 + 9 + 3 + 1,
    SHAPE_COUNT = HALF_SHAPES * HALF_SHAPES,
};

typedef uint32_t Shape;

// Each kind is one stone short of a later one. An open line cannot be stopped by a single stone
// once it is a four.
typedef enum {
    KIND_DEAD, // no room for a five
    KIND_FOUL, // renju, black: an overline, or two fours in this one line
    KIND_ONE,
    KIND_OPEN_ONE,
    KIND_TWO,
    KIND_NARROW_TWO, // open, with one or two ways to an open three
    KIND_OPEN_TWO,   // three ways
    KIND_WIDE_TWO,   // four ways
    KIND_THREE,
    KIND_NARROW_THREE, // open, with one way to an open four
    KIND_OPEN_THREE,
    KIND_FOUR,
    KIND_OPEN_FOUR,
    KIND_FIVE,
    KIND_COUNT,
} Kind;

// The kinds of a point's four lines for one colour, KIND_BITS each.
typedef uint16_t Kinds;

enum { KIND_BITS = 4, KIND_MASK = (1 << KIND_BITS) - 1 };

// A "lead" is a line that one more stone makes forcing: an open two or a closed three. Under renju
// black's threats are nominal wherever two open threes meet: ask board_is_legal.
typedef enum {
    THREAT_NONE,
    THREAT_FOUL, // renju, black: an overline or a double four
    THREAT_LEAD,
    THREAT_DOUBLE_LEAD,
    THREAT_THREE,
    THREAT_THREE_LEAD,
    THREAT_DOUBLE_THREE,
    THREAT_FOUR,
    THREAT_FOUR_LEAD,
    THREAT_FOUR_THREE,
    THREAT_OPEN_FOUR, // or two fours
    THREAT_FIVE,
    THREAT_COUNT,
} Threat;

// Four kinds regardless of direction: a number below COMBO_COUNT, under the threat that they make.
typedef uint16_t Combo;

enum { COMBO_COUNT = 2380, COMBO_INDEX_BITS = 12 };

typedef struct {
    int reach;                  // how far along a line a stone can change a kind
    uint8_t kinds[SHAPE_COUNT]; // black's in the low bits, white's above
    const Combo *combos[2]; // by Kinds; one table where the colours are alike, to spare the cache
    Combo combo_tables[2][1 << (DIRECTION_COUNT * KIND_BITS)];
    Kinds combo_kinds[COMBO_COUNT]; // one arrangement of each combination
} Patterns;

const Patterns *patterns_for(Rule rule);

// The shape of an empty line with this many points before and after.
Shape shape_empty(int room_before, int room_after);

Line shape_line(Shape shape);

// What a stone at this signed distance adds to a shape.
static inline Shape shape_stone(Color color, int distance)
{
    static const Shape PLACE[LINE_CELLS] = {
        81 * HALF_SHAPES,
        27 * HALF_SHAPES,
        9 * HALF_SHAPES,
        3 * HALF_SHAPES,
        HALF_SHAPES,
        0,
        1,
        3,
        9,
        27,
        81,
    };
    return PLACE[distance + LINE_REACH] << color;
}

static inline Kind shape_kind(const Patterns *patterns, Shape shape, Color color)
{
    return (Kind)(patterns->kinds[shape] >> (color * KIND_BITS) & KIND_MASK);
}

static inline Kind kinds_get(Kinds kinds, int direction)
{
    return (Kind)(kinds >> (direction * KIND_BITS) & KIND_MASK);
}

static inline Kinds kinds_with(Kinds kinds, int direction, Kind kind)
{
    int shift = direction * KIND_BITS;
    return (Kinds)((kinds & ~(KIND_MASK << shift)) | kind << shift);
}

// How many of the four lines are of a kind from `low` to `high`.
static inline int kinds_count(Kinds kinds, Kind low, Kind high)
{
    int count = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        count += kinds_get(kinds, direction) >= low && kinds_get(kinds, direction) <= high;
    return count;
}

static inline int combo_index(Combo combo)
{
    return combo & ((1 << COMBO_INDEX_BITS) - 1);
}

static inline Threat combo_threat(Combo combo)
{
    return (Threat)(combo >> COMBO_INDEX_BITS);
}
