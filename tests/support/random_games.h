// Seeded random positions for property tests. Link the target `test_support`.
#pragma once

#include "engine/common/random.h"
#include "engine/gomoku/rules/position.h"

// A legal point that does not end the game, or POINT_NONE. Most lie in line with the mover's
// earlier stones, so that threats of every sort arise.
Point random_quiet_move(Random *random, const Position *position);

// A game still in play, of up to `stones` such moves.
Position random_position(Random *random, Rule rule, int width, int height, int stones);
