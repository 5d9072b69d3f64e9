// One finished game in the store. An entry is written once and never changes; it holds its players
// by id, so their names are looked up as it is read. For the store's transactions and queries.
#pragma once

#include "server/club/archive/index.h"
#include "server/games/state.h"
#include "server/store/schema.h"

// The archive's tables, and an entry for each game that was over before there were any.
extern const Migration ARCHIVE_MIGRATION;

typedef struct {
    Name name;
    const char *game; // NULL if it was imported
    const Position *position;
    Filing filing;
    const char *names[2]; // by Color: of those who are no player, or NULL
    bool ai[2];
    bool rated;
    const char *reason;  // or NULL
    const char *opening; // or NULL
    int64_t started_at;  // or 0
    int64_t ended_at;
    json_t *details; // an object, of more fields for archive.get; or NULL
} Entry;

// For a game that has just ended; it borrows from both arguments. `tournament` is an id, or 0.
Entry entry_of_game(const Name *game, const GameState *state, int64_t tournament);

// Writes it with any rating changes, and files it. Takes the reference to `details`. Entries are
// dated in the order written, so `ended_at` is brought forward if the clock has gone back. Returns
// its id.
int64_t entry_write(Database *database, Entry entry);

// The same, leaving it to the caller to file it under `terms`.
int64_t entry_write_row(Database *database, Entry *entry, Trail *terms);

// The game has been deleted. Its entries go too, unless a player sat in it.
void entries_forget_game(Database *database, const Name *game);

// Whether a game that was played here, and ended on the day of `date`, had these moves, times and
// result. A record of it has all of those, whatever has become of its players' names.
bool entry_was_played(Database *database, const Entry *entry, int64_t date);

// 0 if there is none.
int64_t entry_id(Database *database, const Name *name);

// The id of the entry that a request's `field` names; or 0, and a refusal.
int64_t entry_id_from_args(Database *database, const Args *args, const char *field, Error *error);

// As archive.list has it.
json_t *entry_summary(Database *database, int64_t id);

// As archive.get has it; `position` gets its moves. NULL if it is damaged.
json_t *entry_to_json(Database *database, int64_t id, bool diagram, Position *position,
                      Error *error);

// The terms that it has, or would have if it were filed. False if it is damaged.
bool entry_terms(Database *database, int64_t id, Trail *terms);
