// Goes through a game and judges each move. Every position gets a first look; the rest of the
// budget goes to second looks where a move seems to have cost the most.
// The calling thread owns the searcher.
#pragma once

#include "engine/gomoku/search/search.h"

typedef enum {
    MARK_BEST,
    MARK_GOOD,
    MARK_MISTAKE,
    MARK_BLUNDER,
    MARK_MISSED_WIN,
} Mark;

// Both lines are scored for the side that moved.
typedef struct {
    Mark mark;
    SearchLine played;
    SearchLine best; // the same as `played` for MARK_BEST, and for a placed stone
} ReviewedMove;

typedef struct {
    ReviewedMove *moves; // one for each move of the game
    Color loser;         // who lost or, in a game with no result, stands lost; else NO_COLOR

    // The index of the loser's costliest move from a playable position, which is marked as a
    // mistake at least, and whose best line begins with another move. -1 if there is none, or the
    // loser does not stand lost on the board.
    int lost_at;
} Review;

// `nodes` and `time` are what a move may take on average; at least one must be set.
typedef struct {
    uint64_t nodes;
    Micros time;
    SearchLimits search; // the depth, seed, memory and control for every search

    // How the game ended, which counts where the board decides nothing. NO_COLOR wins a draw.
    bool has_result;
    Color winner;

    // How many of the first moves an opening rule placed. They are scored but not judged, since
    // they are meant to be even, or may not go where they would be best.
    int placed;

    // Called on the reviewing thread with the share done, from 0 to 1. May be NULL.
    void (*on_progress)(void *context, double done);
    void *context;
} ReviewLimits;

// False when memory is short or the control has expired. Otherwise the caller frees `moves`.
bool review_run(Searcher *searcher, const Position *game, const ReviewLimits *limits,
                Review *review);

// What the side that plays the line can expect, from 0 to 1: exactly those when it is proven.
double review_win_rate(const SearchLine *line);
