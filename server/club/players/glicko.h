// Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system", and the way that the club
// applies it: game by game, with idle time counted in fractions of a period. Pure; any thread.
#pragma once

#include <stdbool.h>

// On the familiar scale, where 400 points are odds of ten to one.
typedef struct {
    double rating;
    double deviation;
    double volatility;
} Glicko;

typedef struct {
    Glicko opponent;
    double score; // 1, 0.5 or 0
} GlickoGame;

extern const Glicko GLICKO_NEWCOMER;

// The paper's update for at least one game. `periods` have gone by; in the paper, always one.
Glicko glicko_update(Glicko player, const GlickoGame *games, int count, double tau, double periods);

// A rating as it stands after this long without a game.
Glicko glicko_after_idling(Glicko player, double days);

// Both ratings must have been brought up to date with glicko_after_idling.
Glicko glicko_after_game(Glicko player, GlickoGame game);

// A rating that never changes.
Glicko glicko_anchor(double rating);

bool glicko_is_provisional(Glicko player);
