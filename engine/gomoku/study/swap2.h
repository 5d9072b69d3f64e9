// The AI's part in the swap2 opening: stones that favour neither side, and the choice of a colour.
// Each call stays within the limits of one move. The calling thread owns the searcher.
#pragma once

#include "engine/gomoku/search/search.h"

enum { SWAP2_FIRST_STONES = 3, SWAP2_ALL_STONES = 5, SWAP2_MAX_ADDED = 8 };

// Plays `count` moves that leave the game as even as the search can tell; the seed varies them.
// Swap2 opens with SWAP2_FIRST_STONES on an empty board. At most SWAP2_MAX_ADDED.
void swap2_add_stones(Searcher *searcher, Position *position, int count,
                      const SearchLimits *limits);

// The colour to take, after three stones or five. The AI never adds two stones instead: that would
// hand the better side to the opponent. `result` is the search for the side to move, so its move is
// the one to play on taking that side.
Color swap2_choose(Searcher *searcher, const Position *position, const SearchLimits *limits,
                   SearchResult *result);
