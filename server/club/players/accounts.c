#include "server/club/players/accounts.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "server/base/elapsed.h"
#include "server/club/players/ratings.h"

static const char TABLES[] =
    // A deleted player has no name, key or secret.
    "CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT, key TEXT UNIQUE,"
    "  secret_sha256 TEXT UNIQUE, bot INTEGER NOT NULL, created_at INTEGER NOT NULL,"
    "  barred INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE club (signup_closed INTEGER NOT NULL);"
    "INSERT INTO club VALUES (0);"

    "CREATE TABLE ratings (player INTEGER, rule TEXT, rating REAL NOT NULL,"
    "  deviation REAL NOT NULL, volatility REAL NOT NULL, games INTEGER NOT NULL,"
    "  rated_at INTEGER NOT NULL, PRIMARY KEY (player, rule)) WITHOUT ROWID;"
    "CREATE INDEX leaderboard ON ratings (rule, rating DESC, player);"
    "CREATE TABLE rating_changes (player INTEGER, rule TEXT, entry INTEGER,"
    "  after INTEGER NOT NULL, deviation INTEGER NOT NULL,"
    "  PRIMARY KEY (player, rule, entry)) WITHOUT ROWID;"

    // Only of games in play.
    "CREATE TABLE seats (game TEXT NOT NULL, player INTEGER NOT NULL, arranged INTEGER NOT NULL,"
    "  UNIQUE (game, player));"
    "CREATE INDEX seats_by_player ON seats (player);";

static void add_levels(Database *database)
{
    for (int level = 1; level <= LEVEL_PLAYERS; level++) {
        char name[sizeof "level--2147483648"];
        snprintf(name, sizeof name, "level-%d", level);
        int64_t id = accounts_add(database, name, NULL, true, date_now());
        assert(id == level || database_has_failed(database));
        (void)id;
    }
}

const Migration ACCOUNTS_MIGRATION = {2, TABLES, add_levels};

void accounts_load(Database *database, Players *players)
{
    Rows rows = database_select(
        database, "SELECT id, name, secret_sha256, bot, barred FROM players WHERE name NOT NULL",
        NULL);
    while (rows_next(&rows)) {
        Digest secret;
        snprintf(secret.text, sizeof secret.text, "%s", row_text(&rows, 2));
        Player *player = players_add(players, row_integer(&rows, 0), row_text(&rows, 1), &secret,
                                     row_integer(&rows, 3));
        player->barred = row_integer(&rows, 4);
    }
}

int64_t accounts_add(Database *database, const char *name, const Digest *secret, bool bot,
                     int64_t date)
{
    char *key = player_key_of(name);
    database_run(database, "INSERT INTO players VALUES (NULL, ?, ?, ?, ?, ?, 0)",
                 SQL_VALUES(sql_text(name), sql_text(key), sql_text(secret ? secret->text : NULL),
                            sql_integer(bot), sql_integer(date)));
    free(key);
    int64_t id = database_last_rowid(database);
    ratings_begin(database, id);
    return id;
}

int64_t accounts_with_name(Database *database, const char *name)
{
    char *key = player_key_of(name);
    int64_t id = database_select_integer(database, "SELECT id FROM players WHERE key = ?",
                                         SQL_VALUES(sql_text(key)));
    free(key);
    return id;
}

int64_t accounts_with_secret(Database *database, const Digest *secret)
{
    return database_select_integer(database, "SELECT id FROM players WHERE secret_sha256 = ?",
                                   SQL_VALUES(sql_text(secret->text)));
}

void accounts_set_secret(Database *database, int64_t player, const Digest *secret)
{
    database_run(database, "UPDATE players SET secret_sha256 = ? WHERE id = ? AND name NOT NULL",
                 SQL_VALUES(sql_text(secret->text), sql_integer(player)));
}

void accounts_set_barred(Database *database, int64_t player, bool barred)
{
    database_run(database, "UPDATE players SET barred = ? WHERE id = ?",
                 SQL_VALUES(sql_integer(barred), sql_integer(player)));
}

void accounts_delete(Database *database, int64_t player)
{
    database_run(database,
                 "UPDATE players SET name = NULL, key = NULL, secret_sha256 = NULL WHERE id = ?",
                 SQL_VALUES(sql_integer(player)));
}

bool accounts_signup_is_closed(Database *database)
{
    return database_select_integer(database, "SELECT signup_closed FROM club", NULL);
}

void accounts_close_signup(Database *database, bool closed)
{
    database_run(database, "UPDATE club SET signup_closed = ?", SQL_VALUES(sql_integer(closed)));
}

static int64_t player_in_play(const GameState *state, SeatId seat)
{
    bool plays = state->seats[seat].kind == SEAT_PERSON && !state_is_over(state);
    return plays ? state->seats[seat].player : NO_PLAYER;
}

void accounts_follow_game(Database *database, const Name *game, const GameState *before,
                          const GameState *next)
{
    for (SeatId seat = HOST; seat <= GUEST; seat++) {
        int64_t player = player_in_play(next, seat);
        if (player == player_in_play(before, seat))
            continue;
        if (player)
            database_run(database, "INSERT OR IGNORE INTO seats VALUES (?, ?, ?)",
                         SQL_VALUES(sql_text(game->text), sql_integer(player),
                                    sql_integer(state_is_arranged(next))));
        else
            accounts_forget_game(database, game);
    }
}

void accounts_forget_game(Database *database, const Name *game)
{
    database_run(database, "DELETE FROM seats WHERE game = ?", SQL_VALUES(sql_text(game->text)));
}

json_t *accounts_games_in_play(Database *database, int64_t player, int limit)
{
    json_t *names = json_array();
    Rows rows = database_select(
        database, "SELECT game FROM seats WHERE player = ? ORDER BY rowid DESC LIMIT ?",
        SQL_VALUES(sql_integer(player), sql_integer(limit)));
    while (rows_next(&rows))
        json_array_append_new(names, json_string(row_text(&rows, 0)));
    return names;
}

int64_t accounts_count_arranged(Database *database, int64_t player)
{
    return database_select_integer(database,
                                   "SELECT count(*) FROM seats WHERE player = ? AND arranged",
                                   SQL_VALUES(sql_integer(player)));
}
