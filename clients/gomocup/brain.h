// Answers a manager's requests for moves, with the main engine or the classic one.
// One thread owns a Brain and writes its answers to standard output.
#pragma once

#include "clients/gomocup/display.h"
#include "protocol/gomocup/limits.h"

typedef struct {
    Searcher *searcher;
    SearchLimits settings; // from the command line; the manager's limits are added for each move
    bool classic;
    bool quiet; // no MESSAGE line with each move
    int64_t reserve_ms;
} Brain;

// One request to think about the session's position. Its limits point into it, so it is not copied.
typedef struct {
    GomocupSession *session;
    Display display;
    PointSet blocked;
    SearchLimits limits;
} Turn;

// Starts the clock, and works out the limits.
void brain_begin_turn(const Brain *brain, GomocupSession *session, Turn *turn);

// Reports the search and plays its best move.
void brain_end_turn(Turn *turn, const SearchResult *result);

void brain_move(const Brain *brain, GomocupSession *session);
void brain_swap2(const Brain *brain, GomocupSession *session);

// Fills the hash table for the opponent's likely replies, if the manager allows it, until
// `interrupted` is raised.
void brain_ponder(const Brain *brain, GomocupSession *session, const atomic_bool *interrupted);
