// Points, tie-breaks and ranks. Pure; any thread.
#pragma once

#include "server/club/tournaments/field.h"

// Points are sums of quarters, so they compare exactly.
typedef struct {
    int entrant;
    int rank; // from 1, and shared by those whom no tie-break separates
    double points;
    double buchholz;         // the sum of the opponents' points
    double sonneborn_berger; // the same, each times the score against them
    int wins;
    int draws;
    int losses;
    int byes;
} Standing;

// What black, and what white, gets for a result.
double pairing_score(PairingResult result, bool for_black);

// One for each entrant, in the order of the entrants and without ranks. The caller frees them.
Standing *standings_count(const Field *field);

// Puts them in order, best first, and ranks them.
void standings_rank(Standing *standings, int count);

// Each entrant's place among ranked standings, from 0. The caller frees them.
int *standings_rows(const Standing *standings, int count);
