// A gomoku game as the referee sees it: set-up stones, moves, and whether it has ended.
// A position is a plain value with no pointers: copy it freely, to any thread.
#pragma once

#include "engine/gomoku/rules/referee.h"

// Every stone may be followed by a pass, and two more passes end the game.
enum { POSITION_MAX_MOVES = 2 * BOARD_MAX_POINTS + 2 };

typedef enum { ENDING_NONE, ENDING_FIVE, ENDING_FULL, ENDING_PASSES } Ending;

typedef enum { MOVE_LEGAL, MOVE_OFF_BOARD, MOVE_OCCUPIED, MOVE_FORBIDDEN, MOVE_GAME_OVER } Legality;

// Read the fields freely; change them only through the functions below.
typedef struct {
    Rule rule;
    int width;
    int height;
    Color first; // who plays moves[0]
    Ending ending;
    Color winner;    // NO_COLOR unless the ending is a five
    int stone_count; // set-up stones and moves, but not passes
    int move_count;
    uint8_t cells[POINT_LIMIT]; // a Color for each point
    Point moves[POSITION_MAX_MOVES];
} Position;

void position_init(Position *position, Rule rule, int width, int height, Color first);

// Adds a set-up stone, before any move. Forbidden points do not apply.
Legality position_set_up(Position *position, Point point, Color color);

// Judges the set-up stones, which may already hold a five or fill the board. Call it once, after
// the last of them. False when both colours have a five.
bool position_finish_set_up(Position *position);

// Whether the side to move may play `move`, a point or POINT_PASS.
Legality position_check(const Position *position, Point move);

// Plays `move` if it is legal.
Legality position_play(Position *position, Point move);

// Takes back the last move; there must be one.
void position_undo(Position *position);

// Why black may not play this empty point. Always FORBIDDEN_NO outside renju.
Forbidden position_forbidden(const Position *position, Point point);

// Each of these fills `points`, by column and then by row, and returns how many there are.
int position_forbidden_points(const Position *position, Point points[BOARD_MAX_POINTS]);
int position_set_up_stones(const Position *position, Color color, Point points[BOARD_MAX_POINTS]);
int position_winning_line(const Position *position, Point points[BOARD_MAX_POINTS]);

static inline bool position_contains(const Position *position, int x, int y)
{
    return x >= 0 && x < position->width && y >= 0 && y < position->height;
}

static inline Grid position_grid(const Position *position)
{
    return (Grid){position->width, position->height, position->cells};
}

static inline Color position_stone(const Position *position, Point point)
{
    return (Color)position->cells[point];
}

// Who plays moves[index].
static inline Color position_mover(const Position *position, int index)
{
    return index % 2 == 0 ? position->first : color_other(position->first);
}

static inline Color position_turn(const Position *position)
{
    return position_mover(position, position->move_count);
}

static inline Point position_centre(const Position *position)
{
    return point_at(position->width / 2, position->height / 2);
}
