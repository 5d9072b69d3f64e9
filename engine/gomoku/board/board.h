// The search's board: it knows what either colour would make on every empty point, and keeps that
// up to date as moves are played and taken back. About 160 KB, owned by one thread.
#pragma once

#include "engine/gomoku/board/network_shapes.h"
#include "engine/gomoku/board/pattern_values.h"
#include "engine/gomoku/rules/point_set.h"
#include "engine/gomoku/rules/position.h"

enum {
    BOARD_MAX_PLY = 192, // moves beyond the position that the board was set to
    BOARD_MAX_LINES = 2 * BOARD_MAX_SIDE - 1,
    NEIGHBOUR_LANE = 16,
    MAX_NEIGHBOURS = DIRECTION_COUNT * (LINE_CELLS - 1),
};

// The empty points in line with one point: bit direction * NEIGHBOUR_LANE + LINE_REACH + distance.
typedef uint64_t Neighbours;

typedef struct {
    uint32_t kinds; // black's Kinds in the low half, white's in the high
    Combo combos[2];
} Outlook;

// A line's Shape above its ShortShape, so that one addition keeps both up to date.
typedef uint32_t ShapePair;

// Kept only while the point is empty; a stone freezes it until the move is taken back.
typedef struct {
    ShapePair shapes[DIRECTION_COUNT];
    Outlook outlook;
} Spot;

// What a move overwrote in one spot.
typedef struct {
    Outlook outlook;
    ShapePair shape;
    uint16_t point;
    uint16_t direction;
} Change;

// The board after a move.
typedef struct {
    Tally tallies[2];
    uint64_t hash;
    Neighbours touched; // the spots that the move changed
    Point move;         // at ply 0, the position's last move or POINT_NONE
    int trail_size;     // the changes up to and including this move's
} BoardState;

// Read the fields freely; change them only through the functions below.
typedef struct {
    const Patterns *patterns;
    const PatternValues *values;
    Rule rule;
    int width;
    int height;
    Color turn;
    int ply;
    int empty_count;
    uint8_t cells[POINT_LIMIT];                             // a Color for each point
    uint8_t threats[2][POINT_LIMIT];                        // THREAT_NONE unless empty
    uint32_t empty_lines[DIRECTION_COUNT][BOARD_MAX_LINES]; // shifted up by LINE_REACH
    Spot spots[POINT_LIMIT];
    BoardState states[BOARD_MAX_PLY + 1];
    Change trail[BOARD_MAX_PLY * MAX_NEIGHBOURS];
} Board;

void board_set(Board *board, const Position *position);

// Plays an empty point or POINT_PASS, below BOARD_MAX_PLY. Neither a five nor a foul is noticed:
// ask board_threat and board_is_legal first.
void board_play(Board *board, Point move);
void board_undo(Board *board);

// Whether renju forbids this empty point to black, whoever is to move.
bool board_is_forbidden(const Board *board, Point point);

// Lists the empty points where `color` would make `least` or more, and returns how many.
int board_find_threats(const Board *board, Color color, Threat least, Point *points);

// The empty points within two of a stone, or where either side has a lead. With no stone, the
// centre.
void board_near_points(const Board *board, PointSet *near);

// The shapes that a point would have on this board without any stones.
Spot board_bare_spot(const Board *board, int x, int y);

// The empty points in line with `point` that are close enough to share a pattern with it.
Neighbours board_neighbours(const Board *board, Point point);

typedef struct {
    int direction;
    int distance; // signed, from the point whose neighbour this is
    Point point;
} Neighbour;

// Every neighbour up to this far away.
static inline Neighbours neighbours_within(int reach)
{
    const Neighbours each_lane = 0x0001000100010001U;
    return (((1U << (2 * reach + 1)) - 1) << (LINE_REACH - reach) ^ 1U << LINE_REACH) * each_lane;
}

// Removes one neighbour of `centre` from a set that is not empty.
static inline Neighbour neighbours_take(Neighbours *neighbours, Point centre)
{
    static const int STEPS[DIRECTION_COUNT] = {1, POINT_STRIDE, 1 + POINT_STRIDE, 1 - POINT_STRIDE};
    unsigned bit = (unsigned)__builtin_ctzll(*neighbours);
    *neighbours &= *neighbours - 1;
    int direction = (int)(bit / NEIGHBOUR_LANE);
    int distance = (int)(bit % NEIGHBOUR_LANE) - LINE_REACH;
    return (Neighbour){direction, distance, (Point)(centre + distance * STEPS[direction])};
}

static inline Shape spot_shape(const Spot *spot, int direction)
{
    return spot->shapes[direction] >> SHORT_SHAPE_BITS;
}

static inline ShortShape spot_short_shape(const Spot *spot, int direction)
{
    return spot->shapes[direction] & ((1U << SHORT_SHAPE_BITS) - 1);
}

static inline const BoardState *board_state(const Board *board)
{
    return &board->states[board->ply];
}

static inline const Tally *board_tally(const Board *board, Color color)
{
    return &board_state(board)->tallies[color];
}

static inline Threat board_threat(const Board *board, Color color, Point point)
{
    return (Threat)board->threats[color][point];
}

static inline Kinds board_kinds(const Board *board, Color color, Point point)
{
    return (Kinds)(board->spots[point].outlook.kinds >> (color * DIRECTION_COUNT * KIND_BITS));
}

// The index of the combination that `color` would make on an empty point.
static inline int board_combo(const Board *board, Color color, Point point)
{
    return combo_index(board->spots[point].outlook.combos[color]);
}

static inline uint32_t board_empty_row(const Board *board, int y)
{
    return board->empty_lines[0][y] >> LINE_REACH;
}

static inline bool board_has_fouls(const Board *board, Color color)
{
    return board->rule == RULE_RENJU && color == BLACK;
}

// Whether the side to move may play this empty point.
static inline bool board_is_legal(const Board *board, Point point)
{
    return !board_has_fouls(board, board->turn) || !board_is_forbidden(board, point);
}

// The hash that the board will have once the side to move has played `move`.
uint64_t board_hash_after(const Board *board, Point move);
