// A game as the store keeps it. Released records must open for ever, so fields are only added,
// and each reader has a default for a field that is missing. Any thread.
#pragma once

#include "server/games/state.h"

// The state's clock must have been charged up to now. A record knows no time of day, which is why
// time while the server is down is charged to nobody.
json_t *game_to_record(const GameState *state);

// What each move took, in milliseconds; null where that is not known.
json_t *move_times_to_json(const GameState *state);

// Leaves the clock stopped. A record that makes no sense is a `storage` error.
bool game_from_record(json_t *record, GameState *state, Error *error);
