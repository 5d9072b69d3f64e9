// The games that the server makes, for challenges and tournaments. Their terms are kept as the JSON
// that replies have. Any thread, but for the announcement.
#pragma once

#include "server/games/game.h"

// NULL if no game can be played on the request's terms. `level` is a player who is to be in it, if
// that is one of the levels.
json_t *arranged_terms_from_args(const Args *args, int64_t level, Error *error);

// Makes `state` a new game between two players, by Color. One against a level is left unrated if
// its terms are not those on which the levels were measured.
bool arranged_game_begin(GameState *state, json_t *terms, const int64_t players[2], int64_t seed,
                         Error *error);

// Sends `game_start` to both players. `challenge` may be NULL.
void arranged_game_announce(const Game *game, const char *challenge);
