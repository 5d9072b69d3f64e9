// One game as a file tells it, before the referee has seen it. Each format's reader fills a draft,
// and draft_finish makes a record of it: this is where sizes, rules and faults are settled.
// A reader of one line of play adds moves, which grow the tree. A reader of variations fills the
// tree, and the moves are taken from that. One thread at a time.
#pragma once

#include "protocol/records/record.h"

enum { LARGE_BOARD_SIDE = 20 }; // Gomocup's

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
    GameRecord record; // readers fill in its names, result and notes
    MoveTree *tree;
    bool from_tree; // or else node i + 1 is moves[i]
    int width;      // 0 until the file says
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

// Sets the reading's error, naming the game and the line (unless that is 0), and returns false.
bool draft_refuse(const Draft *draft, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// These are false once the reading's error is set.
bool draft_set_size(Draft *draft, const char *text, int line);
bool draft_add_stone(Draft *draft, Written stone);
bool draft_add_move(Draft *draft, Written move);
bool draft_add_value(Draft *draft, NodeIndex node, const char *name, Text value);
bool draft_count_values(Reading *reading, int count);
bool draft_may_go_on(const Draft *draft); // polls the control
bool draft_finish(Draft *draft);

// Adds a move of that colour. Two in a row by one colour have a pass between them.
bool draft_add_turn(Draft *draft, Color color, Written move);

// Adds a node with no move yet, as the last child of `*node`, and moves `*node` to it.
bool draft_add_node(Draft *draft, NodeIndex *node, int line);

// Takes the rule, names, result, set-up and moves from the tree's main line. The size is set.
bool draft_take_main_line(Draft *draft);

// How a note ends that tells of moves which are not in the record's position.
const char *draft_fate(const Draft *draft);

// Notes that the file stops in the middle of something, or refuses it if nothing came before.
bool draft_cut_off(Draft *draft, int line);
