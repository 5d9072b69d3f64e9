// The archive's inverted index. An entry is filed under terms: its players, its rule, each position
// that it went through. A search intersects their lists, newest first, so it reads only as far as
// its page. A position that many games have reached also has tallies of its moves, so exploring it
// reads no list at all. For the store's transactions and queries.
#pragma once

#include <jansson.h>

#include "protocol/records/record.h"
#include "server/club/archive/trail.h"
#include "server/store/database.h"

// A PositionKey, or one of those below. They are stored, so they must never change.
typedef int64_t Term;

Term term_listed(void); // for all to see
Term term_of_rule(Rule rule);
Term term_of_tournament(int64_t tournament);
Term term_of_player(int64_t player);
Term term_of_player_under(int64_t player, Rule rule);
Term term_of_pair(int64_t player, int64_t opponent);

enum { TALLY_THRESHOLD = 32 }; // from this many games on, a position has tallies

// The tallies of a position are kept apart for these sets of games: all the listed ones, which are
// scope 0, each player's and each pair's. NO_PLAYER is anyone.
int64_t scope_of(int64_t player, int64_t opponent, bool listed);

// What the index knows of an entry, besides its position.
typedef struct {
    int64_t players[2]; // by Color; NO_PLAYER for anyone else
    int64_t tournament; // or 0
    bool listed;
    Outcome result;
} Filing;

enum { FILING_MAX_SCOPES = 4 };

// The scopes that an entry counts in. Returns how many.
int filing_scopes(const Filing *filing, int64_t scopes[FILING_MAX_SCOPES]);

// Every term of an entry. Those that are no position have no move.
void filing_terms(const Filing *filing, const Position *position, Trail *terms);

// The entry's row must be there already.
void index_add_entry(Database *database, int64_t entry, const Filing *filing, const Trail *terms);

bool index_has_tallies(Database *database, PositionKey position);
