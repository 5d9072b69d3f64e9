// Plays and referees one game between two brains. Any thread that owns both processes.
#pragma once

#include "engine/gomoku/rules/position.h"
#include "tools/match/options.h"
#include "tools/match/process.h"

enum { NO_SIDE = -1 };

typedef enum { FAULT_NONE, FAULT_CRASH, FAULT_ILLEGAL, FAULT_TIME, FAULT_KINDS } Fault;

typedef struct {
    int64_t moves;
    int64_t late_moves; // over the time given, even if within the tolerance
    Micros total;
    Micros longest;
} Usage;

typedef struct {
    int black_side;
    int winning_side; // NO_SIDE for a draw
    Fault fault;      // the loser's
    Usage usage[SIDES];
    Position position; // the opening, to begin with
} Game;

const char *fault_name(Fault fault);

// Starts brains that are not running, and ends one that commits a fault. Exits if a brain will not
// start a game at all.
void game_play(Game *game, const Options *options, Process processes[SIDES]);
