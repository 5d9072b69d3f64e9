// What alpha-beta knows of the position that it is searching. Private to the main engine; a node
// lives on the searching thread's stack.
#pragma once

#include "engine/gomoku/search/worker.h"

enum { NODE_MAX_TRIED = 16 };

typedef struct {
    const SearchSettings *settings;
    Score alpha;
    Score beta;
    int depth;
    bool cut_node;
    Point excluded; // while testing whether the hash move is singular

    int ply;
    bool is_pv;
    bool improving;
    SearchFrame *frame;
    TableEntry entry; // from the table; BOUND_NONE if it had none
    Score evaluation;

    Score best;
    Point best_move; // POINT_NONE until a move beats alpha
    int move_count;  // searched or deferred
    int tried_count; // searched
    Point tried[NODE_MAX_TRIED];
} Node;
