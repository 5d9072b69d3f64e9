// One game as a file tells it, before the referee has seen it. Each format's reader fills a draft,
// and draft_finish makes a record of it: this is where sizes, rules and faults are settled.
// A plain value; any thread.
#pragma once

#include "protocol/records/record.h"

// A point as it was written, perhaps off the board.
typedef struct {
    int x;
    int y;
    int line;
    Color color; // of a set-up stone; NO_COLOR clears the point
    bool is_pass;
} Written;

typedef struct {
    Reading *reading;
    Record record; // readers fill in its names, result and notes
    int width;     // 0 until the file says
    int height;
    bool rows_from_top;
    bool has_rule;
    Rule rule;   // until the file says, the likeliest
    Color first; // NO_COLOR until the file says
    int stone_count;
    Written stones[2 * BOARD_MAX_POINTS];
    int move_count;
    Written moves[POSITION_MAX_MOVES];
} Draft;

void draft_init(Draft *draft, Reading *reading, bool rows_from_top);

// Sets the reading's error, naming the game and the line, and returns false.
bool draft_refuse(const Draft *draft, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// These are false once the reading's error is set.
bool draft_set_size(Draft *draft, const char *text, int line);
bool draft_add_stone(Draft *draft, Written stone);
bool draft_add_move(Draft *draft, Written move);
bool draft_finish(Draft *draft);

// Notes that the file stops in the middle of something, or refuses it if nothing came before.
bool draft_cut_off(Draft *draft, int line);
