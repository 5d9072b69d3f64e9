#include "protocol/text/fields.h"
#include "server/base/elapsed.h"
#include "server/club/archive/entry.h"
#include "server/games/record.h"

static const char TABLES[] =
    // `result` is an Outcome. `terms` is null unless the entry goes with its game.
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, game TEXT,"
    "  black INTEGER, white INTEGER, tournament INTEGER, listed INTEGER NOT NULL,"
    "  result INTEGER NOT NULL, reason TEXT, started_at INTEGER, ended_at INTEGER NOT NULL,"
    "  rule TEXT NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL,"
    "  move_count INTEGER NOT NULL, opening TEXT, black_name TEXT, white_name TEXT,"
    "  black_ai INTEGER NOT NULL, white_ai INTEGER NOT NULL, terms TEXT, details TEXT NOT NULL,"
    "  fingerprint INTEGER, black_rating INTEGER, black_change INTEGER, white_rating INTEGER,"
    "  white_change INTEGER);"
    "CREATE INDEX entries_by_game ON entries (game) WHERE game IS NOT NULL;"
    "CREATE INDEX entries_by_date ON entries (ended_at);"
    "CREATE INDEX entries_by_fingerprint ON entries (fingerprint) WHERE fingerprint IS NOT NULL;"

    // `result` and `listed` are the entry's, so that a search need not read its row.
    "CREATE TABLE terms (term INTEGER, entry INTEGER, move INTEGER NOT NULL,"
    "  result INTEGER NOT NULL, listed INTEGER NOT NULL, PRIMARY KEY (term, entry)) WITHOUT ROWID;"
    "CREATE TABLE tallies (position INTEGER, scope INTEGER, move INTEGER, games INTEGER NOT NULL,"
    "  black INTEGER NOT NULL, white INTEGER NOT NULL, draws INTEGER NOT NULL,"
    "  PRIMARY KEY (position, scope, move)) WITHOUT ROWID;"

    "CREATE TRIGGER unfile_entry AFTER DELETE ON entries WHEN old.listed BEGIN"
    "  UPDATE tallies SET games = games - 1, black = black - (old.result = 0),"
    "    white = white - (old.result = 1), draws = draws - (old.result = 2)"
    "    WHERE (position, scope, move) IN (SELECT term, 0, move FROM terms"
    "      WHERE term IN (SELECT value FROM json_each(old.terms)) AND entry = old.id);"
    "  DELETE FROM terms WHERE term IN (SELECT value FROM json_each(old.terms)) AND entry = old.id;"
    "END;";

// A damaged game is left as it is, to be reported to whoever asks for it.
static void archive_if_over(Database *database, int64_t rowid)
{
    const SqlValue *row = SQL_VALUES(sql_integer(rowid));
    Rows rows =
        database_select(database, "SELECT name, saved_at, record FROM games WHERE rowid = ?", row);
    if (!rows_next(&rows))
        return;
    json_t *record = json_loads(row_text(&rows, 2), 0, NULL);
    Name game;
    GameState state;
    Error error;
    if (record && name_parse('g', row_text(&rows, 0), &game) &&
        game_from_record(record, &state, &error) && state_is_over(&state)) {
        state.entry = name_new('e');
        state.acted_at = row_integer(&rows, 1) * MS_PER_SECOND;
        entry_write(database, entry_of_game(&game, &state, 0));
        database_run(database,
                     "UPDATE games SET record = json_set(record, '$.entry', ?) WHERE rowid = ?",
                     SQL_VALUES(sql_text(state.entry.text), sql_integer(rowid)));
    }
    json_decref(record);
}

static void archive_finished_games(Database *database)
{
    Rows games = database_select(database, "SELECT rowid FROM games ORDER BY saved_at", NULL);
    while (rows_next(&games))
        archive_if_over(database, row_integer(&games, 0));
}

const Migration ARCHIVE_MIGRATION = {2, TABLES, archive_finished_games};
