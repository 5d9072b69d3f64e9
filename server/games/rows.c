#include "server/games/rows.h"

#include "server/games/record.h"

const Migration GAME_ROWS = {
    1,
    .sql = "CREATE TABLE games (name TEXT PRIMARY KEY, live INTEGER NOT NULL,"
           "                    saved_at INTEGER NOT NULL, record TEXT NOT NULL);"
           "CREATE INDEX live_games ON games (name) WHERE live;",
};

static SqlValue served_time_of(Micros moment, Micros epoch)
{
    return moment ? sql_integer(moment - epoch) : sql_null();
}

// A game that the server made has a row even with no clock, for the AI's move to fall due.
static void save_clock(Database *database, const Name *name, const GameState *state, Micros epoch)
{
    if (!state->clock.initial_ms && !state_is_arranged(state))
        return;
    if (state_actor(state) == NO_SEAT) {
        database_run(database, "DELETE FROM clocks WHERE name = ?",
                     SQL_VALUES(sql_text(name->text)));
        return;
    }
    Micros due = state_due_at(state);
    database_run(database, "REPLACE INTO clocks VALUES (?, ?, ?, 0, ?)",
                 SQL_VALUES(sql_text(name->text), served_time_of(state->clock.since, epoch),
                            served_time_of(due, epoch), sql_integer(state->is_public && due)));
}

void game_rows_save(Database *database, const Name *name, const GameState *state, Micros epoch)
{
    json_t *record = game_to_record(state);
    Buffer text = {0};
    buffer_add_json(&text, record);
    json_decref(record);
    database_run(database,
                 "INSERT INTO games (name, record, live, saved_at) VALUES (?1, ?2, ?3, unixepoch())"
                 " ON CONFLICT (name) DO UPDATE"
                 " SET record = ?2, later_moves = '', live = ?3, saved_at = unixepoch()",
                 SQL_VALUES(sql_text(name->text), sql_text(text.bytes),
                            sql_integer(state_is_listed(state))));
    buffer_free(&text);
    save_clock(database, name, state, epoch);
}

bool game_rows_save_moves(Database *database, const Name *name, const char *notes,
                          const GameState *state, Micros epoch)
{
    if (!database_run(database,
                      "UPDATE games SET later_moves = later_moves || ?, saved_at = unixepoch()"
                      " WHERE name = ?",
                      SQL_VALUES(sql_text(notes), sql_text(name->text))))
        return false;
    save_clock(database, name, state, epoch);
    return true;
}

static bool read_record(const char *text, GameState *state, Error *error)
{
    json_t *record = json_loads(text, 0, NULL);
    bool read =
        record ? game_from_record(record, state, error)
               : refuse(error, ERROR_STORAGE, NULL, "the stored record is damaged: it is not JSON");
    json_decref(record);
    return read;
}

bool game_rows_load(Database *database, const Name *name, Micros epoch, GameState *state,
                    Error *error)
{
    Rows rows = database_select(database,
                                "SELECT record, since, thought, later_moves FROM games"
                                " LEFT JOIN clocks USING (name) WHERE name = ?",
                                SQL_VALUES(sql_text(name->text)));
    if (!rows_next(&rows))
        return true;
    if (!read_record(row_text(&rows, 0), state, error) ||
        !record_replay_moves(row_text(&rows, 3), state, error))
        return false;
    if (state_awaits_ai(state)) {
        // The search that a crash cut short is paid for, but may not cost the AI the game.
        Micros *left = &state->seats[state_actor(state)].time_left;
        Micros thought = row_integer(&rows, 2);
        *left -= thought < *left / 2 ? thought : *left / 2;
    } else {
        state_start_clock(state,
                          row_is_null(&rows, 1) ? clock_now() : epoch + row_integer(&rows, 1));
    }
    return true;
}

void game_rows_erase(Database *database, const Name *name, EraseHook *also)
{
    if (also)
        also(database, name);
    database_run(database, "DELETE FROM games WHERE name = ?", SQL_VALUES(sql_text(name->text)));
    database_run(database, "DELETE FROM clocks WHERE name = ?", SQL_VALUES(sql_text(name->text)));
}

void game_rows_save_thinking(Database *database, const Name *name, Micros used)
{
    database_run(database, "UPDATE clocks SET thought = ? WHERE name = ?",
                 SQL_VALUES(sql_integer(used), sql_text(name->text)));
}

// A clock may have been started since the served time was last saved.
Micros game_rows_load_served_time(Database *database)
{
    return database_select_integer(
        database, "SELECT max(micros, (SELECT ifnull(max(since), 0) FROM clocks)) FROM served_time",
        NULL);
}

void game_rows_save_served_time(Database *database, Micros served)
{
    database_run(database, "UPDATE served_time SET micros = ?", SQL_VALUES(sql_integer(served)));
}

size_t game_rows_find_deadlines(Database *database, const Deadline *after, Deadline *found,
                                size_t most)
{
    Rows rows = database_select(
        database,
        "SELECT due, name FROM clocks WHERE due IS NOT NULL AND (due, name) > (?, ?)"
        " ORDER BY due, name LIMIT ?",
        SQL_VALUES(sql_integer(after->due), sql_text(after->name.text),
                   sql_integer((int64_t)most)));
    size_t count = 0;
    while (rows_next(&rows)) {
        found[count].due = row_integer(&rows, 0);
        count += name_parse('g', row_text(&rows, 1), &found[count].name);
    }
    return count;
}

static size_t collect_names(Rows rows, Name *found)
{
    size_t count = 0;
    while (rows_next(&rows))
        count += name_parse('g', row_text(&rows, 0), &found[count]);
    return count;
}

size_t game_rows_find_public(Database *database, const char *after, bool only_running, Name *found,
                             size_t most)
{
    const char *sql =
        only_running ? "SELECT name FROM clocks WHERE listed AND name > ? ORDER BY name LIMIT ?"
                     : "SELECT name FROM games WHERE live AND name > ? ORDER BY name LIMIT ?";
    return collect_names(
        database_select(database, sql, SQL_VALUES(sql_text(after), sql_integer((int64_t)most))),
        found);
}

#define IS_OLD                                                                                     \
    "saved_at < unixepoch() - ?1"                                                                  \
    " AND NOT EXISTS (SELECT 1 FROM clocks WHERE clocks.name = games.name AND due IS NOT NULL)"

size_t game_rows_find_old(Database *database, int64_t seconds, int64_t *after_row,
                          Name found[GAME_ROWS_STRETCH])
{
    int64_t first = *after_row;
    *after_row = database_select_integer(
        database,
        "SELECT max(rowid) FROM (SELECT rowid FROM games WHERE rowid > ? ORDER BY rowid LIMIT ?)",
        SQL_VALUES(sql_integer(first), sql_integer(GAME_ROWS_STRETCH)));
    return collect_names(
        database_select(
            database, "SELECT name FROM games WHERE " IS_OLD " AND rowid > ?2 AND rowid <= ?3",
            SQL_VALUES(sql_integer(seconds), sql_integer(first), sql_integer(*after_row))),
        found);
}

bool game_rows_is_old(Database *database, const Name *name, int64_t seconds)
{
    return database_select_integer(database, "SELECT 1 FROM games WHERE " IS_OLD " AND name = ?2",
                                   SQL_VALUES(sql_integer(seconds), sql_text(name->text)));
}

// Version 1 charged each clock up to its last save, so all go on from the start of served time.
// `live` was set for those too; from here on it means only that a game is on the public list.
static void start_clocks(Database *database)
{
    Micros now = clock_now();
    for (Rows rows = database_select(database, "SELECT name, record FROM games WHERE live", NULL);
         rows_next(&rows);) {
        Name name;
        GameState state;
        Error damage; // reported when the game is asked for
        if (!name_parse('g', row_text(&rows, 0), &name) ||
            !read_record(row_text(&rows, 1), &state, &damage))
            continue;
        if (!state_awaits_ai(&state))
            state_start_clock(&state, now);
        save_clock(database, &name, &state, now);
    }
    database_run_script(database, "UPDATE games SET live = FALSE WHERE live AND json_valid(record)"
                                  " AND json_extract(record, '$.public') IS NOT TRUE");
}

const Migration CLOCK_ROWS = {
    2,
    "ALTER TABLE games ADD COLUMN later_moves TEXT NOT NULL DEFAULT '';"
    "CREATE TABLE served_time (micros INTEGER NOT NULL);"
    "INSERT INTO served_time VALUES (0);"
    // `since` and `due` are null while no clock runs. `thought` is the AI's, over this move.
    "CREATE TABLE clocks (name TEXT PRIMARY KEY, since INTEGER, due INTEGER,"
    "                     thought INTEGER NOT NULL, listed INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX clocks_by_due ON clocks (due) WHERE due IS NOT NULL;"
    "CREATE INDEX listed_clocks ON clocks (name) WHERE listed;",
    start_clocks,
};
