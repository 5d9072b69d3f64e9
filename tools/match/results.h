// A match's running totals, and the file that lets it go on later: one line of settings, then one
// line a game. One thread at a time; a failure to write exits with its cause.
#pragma once

#include "protocol/text/error.h"
#include "tools/match/game.h"
#include "tools/match/stats.h"

typedef struct {
    FILE *file; // NULL when results are not kept
    int64_t games;
    int64_t wins[SIDES];
    int64_t faults[SIDES][FAULT_KINDS];
    Usage usage[SIDES];
    Pairs pairs;
    int half_points; // side A's, in the pair under way
} Results;

// Takes in the games that the file already has. A file that is damaged, or from other settings, is
// refused and left as it was.
bool results_open(Results *results, const Options *options, Error *error);
void results_close(Results *results);

void results_add(Results *results, const Game *game);

// Whether the sequential test, if there is one, has ended.
bool results_decided(const Results *results, const Options *options);

void results_print(const Results *results, const Options *options);
