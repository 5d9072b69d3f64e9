// Even starting positions, from a book made in advance, so that drawing one takes no search.
// Constant data; any thread.
#pragma once

#include "engine/gomoku/rules/position.h"

enum {
    BALANCED_REACH = 3, // every stone lies this near the centre, where the edges matter least
    BALANCED_SIDE = 2 * BALANCED_REACH + 1,
    BALANCED_POSITIONS = 32,
    BALANCED_RULES = RULE_CARO + 1,
};

// Moves such as "d4e5c6", with the central square taken as a board of its own.
extern const char *const BALANCED_BOOK[BALANCED_RULES][BALANCED_POSITIONS];

// Plays one of the rule's positions, turned or reflected, on an empty board with black first. The
// same seed draws the same one.
void balanced_draw(Position *position, uint64_t seed);

// How many moves the book's position has that a game began with; 0 if it began with none.
int balanced_length(const Position *game);
