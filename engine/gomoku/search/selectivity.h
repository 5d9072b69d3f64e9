// Which nodes and moves are worth less than a full search, by the settings of tuning_values.h.
// Private to the main engine; any thread.
#pragma once

#include "engine/gomoku/search/node.h"

// Whether the estimate is so far above beta, or below alpha, that the moves need no search.
bool is_reverse_futile(const Board *board, const Node *node, Score stand_pat);
bool is_razored(const Node *node, Score stand_pat);

// Whether the picker's last move and all that follow it are too unlikely to be worth a search.
bool is_late_move_pruned(const Node *node, const Picker *picker);

// The depth that the picker's last move uses up, and how much less deep it is searched at first.
int move_cost(const Board *board, const Node *node, const Picker *picker, Point move);
int late_move_reduction(const Board *board, const Node *node, const Picker *picker, Point move);
