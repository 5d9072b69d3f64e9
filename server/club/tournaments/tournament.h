// A tournament as the store keeps it. The store is its only truth, so a restart loses nothing.
// For the store's transactions and queries.
#pragma once

#include <jansson.h>

#include "protocol/club/tournaments.h"
#include "protocol/text/buffer.h"
#include "server/base/secret.h"
#include "server/club/tournaments/field.h"
#include "server/store/schema.h"

extern const Migration TOURNAMENTS_MIGRATION;

typedef struct {
    int64_t id;
    Name name;
    int64_t organiser; // NO_PLAYER for the admin
    TournamentFormat format;
    int games; // to a pairing
    bool manual;

    // What tournament_save writes.
    TournamentStatus status;
    int round;    // the latest that is paired
    int rounds;   // 0 until it is known
    int released; // the latest that the organiser has started
    bool cancelled;
    int64_t rev; // rises with whatever a pairing rests on
} Tournament;

// `given` is as a request gave it, in `field`.
bool tournament_find(Database *database, const char *given, const char *field,
                     Tournament *tournament, Error *error);

// Also raises `rev`.
void tournament_save(Database *database, const Tournament *tournament);

// As common/terms.h has them.
json_t *tournament_terms(Database *database, int64_t id);

int tournament_count_active(Database *database, int64_t id);

// The names of those that are being played.
json_t *tournaments_playing(Database *database);

// The summaries of the unfinished ones that this player is in.
json_t *tournaments_of_player(Database *database, int64_t player);

// Its entrants and its games so far. `field_free` releases them.
Field tournament_field(Database *database, int64_t id);
void field_free(Field *field);

// view.c: as tournament.list has it, and as tournament.get has it.
json_t *tournament_summary(Database *database, int64_t id);
json_t *tournament_to_json(Database *database, int64_t id);

// export.c: adds the text of tournament.export. The SGF fails if an entry is damaged.
void tournament_write_cross_table(Database *database, int64_t id, Buffer *file);
void tournament_write_games(Database *database, int64_t id, Buffer *file);
bool tournament_write_sgf(Database *database, int64_t id, Buffer *sgf, Error *error);
