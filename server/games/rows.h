// The tables of games: one JSON record a row, with the moves made since it was written, and beside
// it a small row for each clock in play.
//
// Stored times are *served time*: microseconds for which a server has been up on this database. It
// stands still while none is, so a running clock is written once a move, and downtime is charged to
// nobody. `epoch` is the moment, by clock_now, at which served time was 0. For the store's threads.
#pragma once

#include "server/games/state.h"
#include "server/store/schema.h"

extern const Migration GAME_ROWS;
extern const Migration CLOCK_ROWS;

void game_rows_save(Database *database, const Name *name, const GameState *state, Micros epoch);

// In its place, when the moves in `notes` (see record.h) are all that has led to `state`. False if
// the row has gone.
bool game_rows_save_moves(Database *database, const Name *name, const char *notes,
                          const GameState *state, Micros epoch);

// Leaves `state` alone if there is no such game. A person's clock comes back running.
bool game_rows_load(Database *database, const Name *name, Micros epoch, GameState *state,
                    Error *error);

// What else must go when a game does.
typedef void EraseHook(Database *database, const Name *name);

// `also` may be NULL.
void game_rows_erase(Database *database, const Name *name, EraseHook *also);

// How long the AI has thought over its move so far. The next save forgets it.
void game_rows_save_thinking(Database *database, const Name *name, Micros used);

Micros game_rows_load_served_time(Database *database);
void game_rows_save_served_time(Database *database, Micros served);

// When a game next needs the server, in served time.
typedef struct {
    Micros due;
    Name name;
} Deadline;

// Fills `found`, earliest first, with at most `most` that come after `after`. Returns how many.
size_t game_rows_find_deadlines(Database *database, const Deadline *after, Deadline *found,
                                size_t most);

// The same, for public games in play, by name: all of them, or those whose clocks are running.
size_t game_rows_find_public(Database *database, const char *after, bool only_running, Name *found,
                             size_t most);

enum { GAME_ROWS_STRETCH = 256 };

// Looks through the next stretch of the table for games that have not changed for `seconds`, and
// whose clocks are not running. Moves `after_row` on: to 0 at the table's end.
size_t game_rows_find_old(Database *database, int64_t seconds, int64_t *after_row,
                          Name found[GAME_ROWS_STRETCH]);
bool game_rows_is_old(Database *database, const Name *name, int64_t seconds);
