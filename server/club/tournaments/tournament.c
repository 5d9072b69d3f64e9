#include "server/club/tournaments/tournament.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "protocol/text/text.h"

// `format` and `status` are the numbers of their enums, and `result` is a PairingResult. A
// pairing's `black`, `white` and `result` are by the colours that its game began with.
const Migration TOURNAMENTS_MIGRATION = {
    2,
    .sql = "CREATE TABLE tournaments (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,"
           "  title TEXT NOT NULL, organiser INTEGER NOT NULL, format INTEGER NOT NULL,"
           "  games INTEGER NOT NULL, manual INTEGER NOT NULL, terms TEXT NOT NULL,"
           "  request_sha256 TEXT NOT NULL, created_at INTEGER NOT NULL, rounds INTEGER NOT NULL,"
           "  status INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 0,"
           "  released INTEGER NOT NULL DEFAULT 0, cancelled INTEGER NOT NULL DEFAULT 0,"
           "  rev INTEGER NOT NULL DEFAULT 0);"
           "CREATE INDEX tournaments_by_status ON tournaments (status);"

           "CREATE TABLE entrants (tournament INTEGER, player INTEGER, rating INTEGER NOT NULL,"
           "  withdrawn INTEGER NOT NULL, PRIMARY KEY (tournament, player)) WITHOUT ROWID;"
           "CREATE INDEX entrants_by_player ON entrants (player);"

           "CREATE TABLE pairings (tournament INTEGER, round INTEGER, board INTEGER, leg INTEGER,"
           "  black INTEGER NOT NULL, white INTEGER, game TEXT UNIQUE, seed INTEGER NOT NULL,"
           "  result INTEGER, reason TEXT, started INTEGER NOT NULL DEFAULT 0,"
           "  swapped INTEGER NOT NULL DEFAULT 0, entry INTEGER,"
           "  PRIMARY KEY (tournament, round, board, leg)) WITHOUT ROWID;",
};

// People know a tournament by what it is called, which several may share.
static bool refuse_unknown(Database *database, const char *given, const char *field, Error *error)
{
    Rows rows = database_select(
        database, "SELECT name FROM tournaments WHERE title = ? COLLATE NOCASE ORDER BY id DESC",
        SQL_VALUES(sql_text(given)));
    if (!rows_next(&rows))
        return refuse(error, ERROR_NOT_FOUND, field, "there is no tournament \"%.*s\"",
                      TEXT_QUOTE(text_of(given)));
    return refuse(error, ERROR_NOT_FOUND, field,
                  "\"%.*s\" is only what a tournament is called: give %s in its place",
                  TEXT_QUOTE(text_of(given)), row_text(&rows, 0));
}

bool tournament_find(Database *database, const char *given, const char *field,
                     Tournament *tournament, Error *error)
{
    Name name;
    if (!name_parse('t', given, &name))
        return refuse_unknown(database, given, field, error);
    Rows rows =
        database_select(database,
                        "SELECT id, organiser, format, games, manual, status, round, rounds,"
                        " released, cancelled, rev FROM tournaments WHERE name = ?",
                        SQL_VALUES(sql_text(name.text)));
    if (!rows_next(&rows))
        return refuse(error, ERROR_NOT_FOUND, field, "there is no tournament \"%.*s\"",
                      TEXT_QUOTE(text_of(given)));
    *tournament = (Tournament){
        .id = row_integer(&rows, 0),
        .name = name,
        .organiser = row_integer(&rows, 1),
        .format = (TournamentFormat)row_integer(&rows, 2),
        .games = (int)row_integer(&rows, 3),
        .manual = row_integer(&rows, 4),
        .status = (TournamentStatus)row_integer(&rows, 5),
        .round = (int)row_integer(&rows, 6),
        .rounds = (int)row_integer(&rows, 7),
        .released = (int)row_integer(&rows, 8),
        .cancelled = row_integer(&rows, 9),
        .rev = row_integer(&rows, 10),
    };
    return true;
}

void tournament_save(Database *database, const Tournament *tournament)
{
    database_run(database,
                 "UPDATE tournaments SET status = ?, round = ?, rounds = ?, released = ?,"
                 " cancelled = ?, rev = rev + 1 WHERE id = ?",
                 SQL_VALUES(sql_integer(tournament->status), sql_integer(tournament->round),
                            sql_integer(tournament->rounds), sql_integer(tournament->released),
                            sql_integer(tournament->cancelled), sql_integer(tournament->id)));
}

json_t *tournament_terms(Database *database, int64_t id)
{
    Rows rows = database_select(database, "SELECT terms FROM tournaments WHERE id = ?",
                                SQL_VALUES(sql_integer(id)));
    return rows_next(&rows) ? json_loads(row_text(&rows, 0), 0, NULL) : NULL;
}

int tournament_count_active(Database *database, int64_t id)
{
    return (int)database_select_integer(
        database, "SELECT count(*) FROM entrants WHERE tournament = ? AND NOT withdrawn",
        SQL_VALUES(sql_integer(id)));
}

// Seeded by the rating that each joined with.
#define SEEDING                                                                                    \
    "WITH seeding AS (SELECT player, withdrawn,"                                                   \
    " row_number() OVER (ORDER BY rating DESC, player) - 1 AS place"                               \
    " FROM entrants WHERE tournament = ?1) "

Field tournament_field(Database *database, int64_t id)
{
    const SqlValue *values = SQL_VALUES(sql_integer(id));
    int64_t entrants = database_select_integer(
        database, "SELECT count(*) FROM entrants WHERE tournament = ?", values);
    int64_t pairings = database_select_integer(
        database, "SELECT count(*) FROM pairings WHERE tournament = ?", values);
    Field field = {.entrants = allocate((entrants + 1) * sizeof(Entrant)),
                   .pairings = allocate((pairings + 1) * sizeof(Pairing))};

    Rows rows = database_select(
        database, SEEDING "SELECT player, withdrawn FROM seeding ORDER BY place", values);
    while (rows_next(&rows))
        field.entrants[field.entrant_count++] =
            (Entrant){row_integer(&rows, 0), row_integer(&rows, 1)};

    rows = database_select(database,
                           SEEDING "SELECT first.place, second.place, result FROM pairings"
                                   " CROSS JOIN seeding AS first ON first.player = black"
                                   " LEFT JOIN seeding AS second ON second.player = white"
                                   " WHERE tournament = ?1 ORDER BY round, board, leg",
                           values);
    while (rows_next(&rows))
        field.pairings[field.pairing_count++] = (Pairing){
            (int)row_integer(&rows, 0),
            row_is_null(&rows, 1) ? BYE : (int)row_integer(&rows, 1),
            row_is_null(&rows, 2) ? PAIRING_UNDECIDED : (PairingResult)row_integer(&rows, 2),
        };
    return field;
}

void field_free(Field *field)
{
    free(field->entrants);
    free(field->pairings);
    *field = (Field){0};
}

json_t *tournaments_playing(Database *database)
{
    json_t *names = json_array();
    Rows rows = database_select(database, "SELECT name FROM tournaments WHERE status = ?",
                                SQL_VALUES(sql_integer(TOURNAMENT_PLAYING)));
    while (rows_next(&rows))
        json_array_append_new(names, json_string(row_text(&rows, 0)));
    return names;
}

json_t *tournaments_of_player(Database *database, int64_t player)
{
    json_t *summaries = json_array();
    Rows rows = database_select(database,
                                "SELECT id FROM entrants JOIN tournaments ON id = tournament"
                                " WHERE player = ? AND NOT withdrawn AND status <> ? ORDER BY id",
                                SQL_VALUES(sql_integer(player), sql_integer(TOURNAMENT_OVER)));
    while (rows_next(&rows))
        json_array_append_new(summaries, tournament_summary(database, row_integer(&rows, 0)));
    return summaries;
}
