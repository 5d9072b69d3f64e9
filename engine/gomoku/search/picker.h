// Hands out a node's legal moves, likeliest first, doing no work for moves that are never asked
// for. A picker lives on the searching thread's stack.
#pragma once

#include "engine/gomoku/eval/evaluation.h"
#include "engine/gomoku/search/history.h"

// A move's score above its point: one number that orders moves and names them.
typedef int Rank;

typedef enum {
    STAGE_HASH_MOVE,
    STAGE_LIST_CANDIDATES,
    STAGE_CANDIDATES, // the forced replies, or else the points near stones
    STAGE_OTHERS,     // every other point
} PickerStage;

typedef struct {
    const Board *board;
    Evaluator *evaluator;
    const SearchSettings *settings;
    const History *history;
    Point hash_move;
    Point killer;
    PickerStage stage;
    int forced_loss; // plies in which any move but a candidate loses; 0 if nothing is forced
    int gap;         // how far the last move handed out scored below the best candidate
    int best_score;
    int count;
    int likely_count;
    int taken;
    Rank last; // of the last move taken
    Point moves[BOARD_MAX_POINTS];
    Rank ranks[BOARD_MAX_POINTS];
    Rank likely[BOARD_MAX_POINTS]; // the ranks close to the best, past which few nodes go
} Picker;

// The hash move and the killer may be POINT_NONE, or points that are not empty.
void picker_begin(Picker *picker, const Board *board, Evaluator *evaluator,
                  const SearchSettings *settings, const History *history, Point hash_move,
                  Point killer);

// POINT_NONE after the last candidate. The board must be as it was at picker_begin.
Point picker_next(Picker *picker);

// Once the candidates have run out, makes picker_next go on to the other points. False if it
// already has.
bool picker_widen(Picker *picker);
