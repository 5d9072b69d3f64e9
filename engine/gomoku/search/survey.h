// Scores every root move on its own, where an ordinary search only shows that the others are no
// better. That is what it takes to find the most even moves, or every defence that holds. Private
// to the main engine.
#pragma once

#include "engine/gomoku/search/deepening.h"

// Fills all of `result` but its node count, in the order that `limits` asks for.
void survey_root_moves(SearchWorker *worker, const Deepening *plan, const SearchLimits *limits,
                       SearchResult *result);
