// Players as the store keeps them, and the games that each has in play. For the store's
// transactions and queries.
#pragma once

#include "server/games/state.h"
#include "server/session/players.h"
#include "server/store/schema.h"

// The tables of players and ratings, and the levels.
extern const Migration ACCOUNTS_MIGRATION;

void accounts_load(Database *database, Players *players);

// Its name's key and its secret must be nobody's. Returns its id.
int64_t accounts_add(Database *database, const char *name, const Digest *secret, bool bot,
                     int64_t date);

// NO_PLAYER if there is none.
int64_t accounts_with_name(Database *database, const char *name);
int64_t accounts_with_secret(Database *database, const Digest *secret);

void accounts_set_secret(Database *database, int64_t player, const Digest *secret);
void accounts_set_barred(Database *database, int64_t player, bool barred);

// Its row stays, with nothing in it that tells who it was.
void accounts_delete(Database *database, int64_t player);

bool accounts_signup_is_closed(Database *database);
void accounts_close_signup(Database *database, bool closed);

// Keeps the players' lists of games in play, through a change to one and when it is deleted.
void accounts_follow_game(Database *database, const Name *game, const GameState *before,
                          const GameState *next);
void accounts_forget_game(Database *database, const Name *game);

// Their names, latest first, as an array. `limit` is -1 for all.
json_t *accounts_games_in_play(Database *database, int64_t player, int limit);

// Of those, how many the server has made.
int64_t accounts_count_arranged(Database *database, int64_t player);
