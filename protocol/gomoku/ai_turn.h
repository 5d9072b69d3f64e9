// The AI's turn in a game, as a value that holds all that it depends on. For worker threads.
#pragma once

#include "engine/gomoku/study/swap2.h"
#include "protocol/gomoku/settings.h"

// What the player to act must do.
typedef enum {
    PHASE_PLAY,            // move
    PHASE_PLACE,           // swap2: place three stones
    PHASE_CHOOSE_OR_PLACE, // swap2: take a colour, or place two more
    PHASE_CHOOSE,          // swap2: take a colour
} Phase;

// Each phase's name on the wire, then NULL.
extern const char *const PHASE_NAMES[];

typedef struct {
    Position position;
    SearchSettings settings;
    Phase phase;
    Micros time_left; // 0 without a clock
    Micros increment;
} AiTurn;

// Either a colour, or moves: one in play, three to open.
typedef struct {
    Color color;
    int move_count;
    Point moves[SWAP2_FIRST_STONES];
    json_t *report; // a search result in play, else the `color` or `moves`; the holder frees it
} AiAnswer;

// Uses all of `work` but its arguments and result.
AiAnswer ai_turn_play(Work *work, const AiTurn *turn);
