// How a game that is over has ended. Any thread.
#pragma once

#include "protocol/records/record.h"
#include "server/games/state.h"

// It has none if it was aborted, or nobody had joined.
Outcome state_outcome(const GameState *state);

// As a state has it in `reason`.
const char *state_reason(const GameState *state);
const char *reason_of_ending(Ending ending);
