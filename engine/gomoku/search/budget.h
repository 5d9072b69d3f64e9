// Turns a caller's limits into what one search may spend: nodes, depth, time and memory.
// Plain values; any thread.
#pragma once

#include "engine/gomoku/search/search.h"

typedef struct {
    uint64_t nodes;
    int depth;
    int threads;
    size_t hash_bytes;
    Control control; // the caller's, with the deadline brought forward to suit the game clock
    Micros start;
    Micros share; // what an ordinary move should take of the game clock; 0 without one
} SearchBudget;

static inline bool is_survey(const SearchLimits *limits)
{
    return limits->survey || limits->balance;
}

SearchBudget budget_plan(const SearchLimits *limits);

// Whether the game clock allows another depth. A best move that has stood for several depths gets
// less time, and a falling score more.
bool budget_allows_deepening(const SearchBudget *budget, int stable_depths, Score score_drop);
