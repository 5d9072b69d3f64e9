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

// Most changes are one move and nothing else. Such a move is noted beside the record, which saves
// writing that again, as `,[point, milliseconds since the last action, microseconds left]`.
// False, adding nothing, for any other change.
bool record_note_move(Buffer *notes, const GameState *before, const GameState *next);

// Brings a state that has just been read from its record up to date with the notes.
bool record_replay_moves(const char *notes, GameState *state, Error *error);
