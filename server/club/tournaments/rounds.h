// The steps by which a tournament moves on. Each decides from the store alone, so after a crash
// the same step is simply taken again. For the store's transactions.
#pragma once

#include "protocol/records/record.h"
#include "server/club/tournaments/tournament.h"
#include "server/games/state.h"

// A game that is to be made.
typedef struct {
    Name game;
    int64_t players[2]; // by Color
    int64_t seed;       // the two games of a pairing share it, and so a balanced opening
} Fixture;

typedef enum {
    PROGRESS_NONE, // it waits for games, for the organiser, or for nothing
    PROGRESS_GAMES_DUE,
    PROGRESS_ROUND_DUE,
    PROGRESS_ENDED, // just now
} TournamentProgress;

// Settles what needs no game, and says what must happen next. With PROGRESS_GAMES_DUE, `fixtures`
// gets them, for the caller to free.
TournamentProgress rounds_review(Database *database, Tournament *tournament, Fixture **fixtures,
                                 int *count);

// Stores the next round.
void rounds_begin(Database *database, Tournament *tournament, const Field *field,
                  const Pairing *boards, int count);

// For a change to one of its games: it has been made, its colours have changed hands, or it has
// ended as this entry, which is otherwise 0.
void rounds_follow_game(Database *database, const Tournament *tournament, const Name *game,
                        const GameState *state, int64_t entry);

// `result` is by the colours as they now stand.
void rounds_overrule(Database *database, const Tournament *tournament, const Name *game,
                     Outcome result);

// Before the start this takes the entrant off the list.
void rounds_withdraw(Database *database, const Tournament *tournament, int64_t player);
