// The ops that look at a position and change nothing. They run on workers.
#pragma once

#include "protocol/gomoku/settings.h"

extern const Op POSITION_OPS[];
// For a request that gives neither a level nor a limit.
extern const SearchSettings USUAL_HINT;
extern const SearchSettings USUAL_ANALYSIS;

// `game`, for an op that takes a game's position in place of its own.
extern const ArgSpec GAME_POSITION_ARGS[];

// `game` and `entry`, for an op that can also take a game from the archive.
extern const ArgSpec GAME_OR_ENTRY_ARGS[];

// Reads the work's position for a search. False, with the work's error set, if the game is over.
bool position_to_search(Work *work, Position *position);
