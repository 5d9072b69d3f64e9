// The one statement of the rules: what wins on a line, and where black may not play in renju.
// The referee, the searches' tables and the records all ask here. Pure functions; any thread.
#pragma once

#include "engine/gomoku/rules/types.h"

enum {
    FIVE = 5,
    DIRECTION_COUNT = 4,
    LINE_REACH = 5, // a five through a point reaches four cells from it, and its ends one more
    LINE_CELLS = 2 * LINE_REACH + 1,
    CELL_WALL = NO_COLOR + 1,
};

// The cells around a point in one direction, each a Color or CELL_WALL. The point itself is
// cells[LINE_REACH]: the functions below take it to hold a stone of the colour in question.
typedef struct {
    uint8_t cells[LINE_CELLS];
} Line;

// The unbroken stones through the middle of a line, as the indexes of the first cell past each
// end. An index lies outside the line only when the run is longer than five.
typedef struct {
    int before;
    int after;
} Run;

// A borrowed view of a board.
typedef struct {
    int width;
    int height;
    const uint8_t *cells; // POINT_LIMIT of them: a Color for each point
} Grid;

typedef enum {
    FORBIDDEN_NO,
    FORBIDDEN_OVERLINE,
    FORBIDDEN_DOUBLE_FOUR,
    FORBIDDEN_DOUBLE_THREE,
} Forbidden;

// Directions are numbered: across, up, rising diagonal, falling diagonal.
static inline int direction_dx(int direction)
{
    return direction == 1 ? 0 : 1;
}

static inline int direction_dy(int direction)
{
    return direction == 3 ? -1 : direction != 0;
}

// What to add to a point to move one cell along a direction.
static inline int direction_step(int direction)
{
    return direction_dy(direction) * POINT_STRIDE + direction_dx(direction);
}

static inline int run_length(Run run)
{
    return run.after - run.before - 1;
}

Run line_run(const Line *line, Color color);

// Whether the middle stone is part of a row that wins.
bool line_is_five(const Line *line, Rule rule, Color color);

// The empty cells that would complete a five through the middle stone, as offsets from it.
int line_five_points(const Line *line, Rule rule, Color color, int offsets[2]);

// How many fours pass through the middle stone. A straight four is one; X.XXX.X is two.
int line_fours(const Line *line, Rule rule, Color color);

// The empty cells that would make a straight four through the middle stone, as offsets from it.
// With any, the line is a three, unless renju forbids them all.
int line_straight_four_points(const Line *line, Rule rule, Color color, int offsets[2]);

Line grid_line(const Grid *grid, Point point, int direction);

// Whether a stone of this colour on `point` wins, be it there already or not.
bool rules_makes_five(const Grid *grid, Rule rule, Point point, Color color);

// Why renju forbids black this empty point.
Forbidden rules_forbidden(const Grid *grid, Point point);
