// A tournament's players and games as plain numbers, which is all that pairing and ranking need.
// A player is its place among `entrants`. The holder owns the arrays. Any thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BYE = -1 }; // in place of a player

// The winners are in the order of Color.
typedef enum {
    PAIRING_BLACK_WON,
    PAIRING_WHITE_WON,
    PAIRING_DRAWN,
    PAIRING_UNDECIDED
} PairingResult;

// One game, or one bye. The colours are those that the game began with.
typedef struct {
    int black;
    int white; // or BYE, which black wins
    PairingResult result;
} Pairing;

typedef struct {
    int64_t player; // its id in the club
    bool withdrawn;
} Entrant;

typedef struct {
    Entrant *entrants; // by seeding, strongest first
    int entrant_count;
    Pairing *pairings; // in the order played
    int pairing_count;
} Field;
