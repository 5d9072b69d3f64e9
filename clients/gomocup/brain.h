// Answers a manager's requests for moves, with the main engine or the classic one.
// One thread owns a Brain and writes its answers to standard output.
#pragma once

#include "protocol/gomocup/limits.h"

typedef struct {
    Searcher *searcher;
    SearchLimits settings; // from the command line; the manager's limits are added for each move
    bool classic;
    bool quiet; // no MESSAGE line with each move
    int64_t reserve_ms;
} Brain;

void brain_move(const Brain *brain, GomocupSession *session);
void brain_swap2(const Brain *brain, GomocupSession *session);
