// The textbook opponent: minimax with alpha-beta over the scores of the stones placed.
// It allocates nothing, and the caller owns the trace. Any thread.
#pragma once

#include "engine/gomoku/search/search.h"

enum {
    CLASSIC_DEFAULT_DEPTH = 2,
    CLASSIC_MAX_DEPTH = 6,
    CLASSIC_INFINITY = 1000000000, // an alpha or beta that bounds nothing, negated or not
};

// One stone placed. Values are for the side that placed it.
typedef struct {
    Point move;
    int ply; // 1 for the root's moves; a step's children follow it, one ply deeper
    Score stone_score;
    Score alpha; // the window when the move was tried
    Score beta;
    Score value; // the stone's score less the best reply's value
    bool cutoff; // the value reached beta, so the moves after this one were skipped
} ClassicStep;

// The tree in the order visited, as far as `capacity` allows.
typedef struct {
    ClassicStep *steps;
    size_t capacity;
    size_t count;   // set by the search
    bool truncated; // set by the search: the tree goes on past the last step
} ClassicTrace;

// Zero means "no limit" or "the default" in every field.
typedef struct {
    int depth; // up to CLASSIC_MAX_DEPTH
    bool no_pruning;
    uint64_t nodes;
    Control control;
    ClassicTrace *trace;

    // Called now and then during a long search, with the deepest result so far and an estimate of
    // the part that is done. May be NULL.
    void (*on_progress)(void *context, const SearchResult *so_far, double done);
    void *context;
} ClassicLimits;

// The score of a stone of this colour on `point`, be it there already or not. A pass scores 0.
Score classic_stone_score(const Position *position, Point point, Color color);

// The game must not be over. The result has one line. When a limit cuts the search short, the
// result is that of the deepest search that finished (depth 1 always does), and the trace is as
// much of the next as was visited.
void classic_search(const Position *position, const ClassicLimits *limits, SearchResult *result);
