// The AI's part in any opening, worked out from the rule's table: even stones where the opponent
// may swap and the best ones elsewhere, the better colour, the best distinct fifths, and the worst
// of the opponent's. The calling thread owns the searcher.
#pragma once

#include "engine/gomoku/rules/openings.h"
#include "engine/gomoku/search/search.h"

// A legal choice at the opening's present step, however early the limits expire. They are those of
// one move, and the seed varies the choice.
Choice opening_choose(Searcher *searcher, const Opening *opening, const Position *position,
                      const SearchLimits *limits);

// The most nodes that one choice at this level searches. It weighs several positions, none for
// longer than a move.
uint64_t opening_node_budget(int level);
