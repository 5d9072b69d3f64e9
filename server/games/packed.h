// A game's state without the room for moves that have not been played: about a third of its size.
// Most games are idle at any moment, and are kept so. Any thread.
#pragma once

#include "server/games/state.h"

typedef struct PackedState PackedState;

// Release with free().
PackedState *state_pack(const GameState *state);

void state_unpack(const PackedState *packed, GameState *state);

PackedState *packed_copy(const PackedState *packed);
const Seat *packed_seats(const PackedState *packed);
