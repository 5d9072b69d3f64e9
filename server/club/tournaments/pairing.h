// Who plays whom in a round. Each function fills `boards`, which has room for one an entrant, with
// the top board first, and returns how many there are. Withdrawn entrants are on none. Pure.
#pragma once

#include "server/club/tournaments/field.h"

// The next round, given the earlier ones, which must all be decided. It takes about a second for a
// thousand players, so it is not for the loop's thread or the store's.
int pair_swiss(const Field *field, Pairing *boards);

// `round` counts from 1. Whoever was to meet a withdrawn entrant has a bye.
int pair_round_robin(const Field *field, int round, Pairing *boards);

int round_robin_rounds(int entrant_count);
