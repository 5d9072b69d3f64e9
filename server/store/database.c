#include "server/store/database.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/text/buffer.h"
#include "protocol/text/memory.h"
#include "server/store/folder.h"
#include "server/store/schema.h"

enum { LOCK_PATIENCE_MS = 5000 }; // for another program's hold on the file, such as a backup's

typedef enum {
    QUERY_SAVE,
    QUERY_ERASE,
    QUERY_STRETCH, // the last row of the next stretch to look through
    QUERY_EXPIRE,
    QUERY_LOAD,
    QUERY_LIVE,
    QUERY_COUNT,
} Query;

#define QUERIES_ON(table, may_expire)                                                              \
    {                                                                                              \
        [QUERY_SAVE] = "INSERT INTO " table " (name, record, live, saved_at)"                      \
                       " VALUES (?1, ?2, ?3, unixepoch()) ON CONFLICT (name) DO UPDATE"            \
                       " SET record = ?2, live = ?3, saved_at = unixepoch()",                      \
        [QUERY_ERASE] = "DELETE FROM " table " WHERE name = ?1",                                   \
        [QUERY_STRETCH] = "SELECT max(rowid) FROM (SELECT rowid FROM " table                       \
                          " WHERE rowid > ?1 ORDER BY rowid LIMIT 256)",                           \
        [QUERY_EXPIRE] = "DELETE FROM " table " WHERE rowid > ?1 AND rowid <= ?2"                  \
                         " AND saved_at < unixepoch() - ?3 AND " may_expire,                       \
        [QUERY_LOAD] = "SELECT record FROM " table " WHERE name = ?1",                             \
        [QUERY_LIVE] = "SELECT name FROM " table " WHERE live",                                    \
    }

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const QUERIES[SHELF_COUNT][QUERY_COUNT] = {
    [SHELF_GAMES] = QUERIES_ON("games", "TRUE"),
    [SHELF_JOBS] = QUERIES_ON("jobs", "NOT live"),
};
// NOLINTEND(bugprone-suspicious-missing-comma)

struct Database {
    sqlite3 *file;
    int lock; // held for as long as the descriptor is open
    sqlite3_stmt *queries[SHELF_COUNT][QUERY_COUNT];
};

static bool refuse_for(const Database *database, const char *doing, Error *error)
{
    return refuse(error, ERROR_STORAGE, NULL, "cannot %s the database: %s", doing,
                  sqlite3_errmsg(database->file));
}

static bool execute(Database *database, const char *sql, Error *error)
{
    return sqlite3_exec(database->file, sql, NULL, NULL, NULL) == SQLITE_OK ||
           refuse_for(database, "write to", error);
}

static bool prepare_queries(Database *database, Error *error)
{
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++)
        for (Query query = 0; query < QUERY_COUNT; query++)
            if (sqlite3_prepare_v2(database->file, QUERIES[shelf][query], -1,
                                   &database->queries[shelf][query], NULL) != SQLITE_OK)
                return refuse_for(database, "read", error);
    return true;
}

// Whoever can read the file learns the names of games and jobs. Its log takes the same mode.
static void create_privately(const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0)
        close(file);
}

static bool has_log(const char *path)
{
    Buffer log = {0};
    buffer_printf(&log, "%s-wal", path);
    bool found = access(log.bytes, F_OK) == 0;
    buffer_free(&log);
    return found;
}

static bool connect_to(Database *database, const char *path, Error *error)
{
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path, &database->file, flags, NULL) != SQLITE_OK)
        return refuse_for(database, "open", error);
    sqlite3_busy_timeout(database->file, LOCK_PATIENCE_MS);
    return !sqlite3_db_readonly(database->file, "main") ||
           refuse(error, ERROR_STORAGE, NULL, "this user may not write to the database");
}

static bool open_file(Database *database, const char *folder, Error *error)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/queenstone.db", folder);
    create_privately(path.bytes);
    bool had_log = has_log(path.bytes);
    bool opened = connect_to(database, path.bytes, error) &&
                  schema_bring_up_to_date(database->file, error) &&
                  prepare_queries(database, error) &&
                  execute(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", error);
    if (!opened) {
        refuse(error, ERROR_STORAGE, NULL, "%s: %s", path.bytes, error->message);
        // Closing would fold the log that a crash left into a file that we must leave alone.
        if (had_log && database->file)
            sqlite3_db_config(database->file, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    buffer_free(&path);
    return opened;
}

Database *database_open(const char *folder, Error *error)
{
    Database *database = allocate(sizeof *database);
    Buffer path = {0};
    database->lock = folder_claim(folder, &path, error);
    if (database->lock < 0 || !open_file(database, path.bytes, error)) {
        database_close(database);
        database = NULL;
    }
    buffer_free(&path);
    return database;
}

void database_close(Database *database)
{
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++)
        for (Query query = 0; query < QUERY_COUNT; query++)
            sqlite3_finalize(database->queries[shelf][query]);
    sqlite3_close(database->file);
    if (database->lock >= 0)
        close(database->lock);
    free(database);
}

bool database_begin(Database *database, Error *error)
{
    return execute(database, "BEGIN IMMEDIATE", error);
}

bool database_commit(Database *database, Error *error)
{
    return execute(database, "COMMIT", error);
}

void database_roll_back(Database *database)
{
    if (!sqlite3_get_autocommit(database->file))
        sqlite3_exec(database->file, "ROLLBACK", NULL, NULL, NULL);
}

static sqlite3_stmt *query_for(Database *database, Shelf shelf, Query query, const Name *name)
{
    sqlite3_stmt *statement = database->queries[shelf][query];
    sqlite3_bind_text(statement, 1, name->text, -1, SQLITE_STATIC);
    return statement;
}

static bool write_with(Database *database, sqlite3_stmt *statement, Error *error)
{
    bool done = sqlite3_step(statement) == SQLITE_DONE || refuse_for(database, "write to", error);
    sqlite3_reset(statement);
    return done;
}

bool database_save(Database *database, Shelf shelf, const Name *name, const char *record, bool live,
                   Error *error)
{
    sqlite3_stmt *statement = query_for(database, shelf, QUERY_SAVE, name);
    sqlite3_bind_text(statement, 2, record, -1, SQLITE_STATIC);
    sqlite3_bind_int(statement, 3, live);
    return write_with(database, statement, error);
}

bool database_erase(Database *database, Shelf shelf, const Name *name, Error *error)
{
    return write_with(database, query_for(database, shelf, QUERY_ERASE, name), error);
}

bool database_expire_some(Database *database, Expiry *expiry, Error *error)
{
    sqlite3_stmt *stretch = database->queries[expiry->shelf][QUERY_STRETCH];
    sqlite3_bind_int64(stretch, 1, expiry->after_row);
    bool read = sqlite3_step(stretch) == SQLITE_ROW || refuse_for(database, "read", error);
    int64_t last_row = read ? sqlite3_column_int64(stretch, 0) : 0;
    sqlite3_reset(stretch);

    sqlite3_stmt *expire = database->queries[expiry->shelf][QUERY_EXPIRE];
    sqlite3_bind_int64(expire, 1, expiry->after_row);
    sqlite3_bind_int64(expire, 2, last_row);
    sqlite3_bind_int64(expire, 3, expiry->seconds);
    if (!read || !write_with(database, expire, error))
        return false;
    expiry->deleted += sqlite3_changes(database->file);
    expiry->after_row = last_row;
    if (last_row == 0)
        expiry->shelf++;
    return expiry->shelf < SHELF_COUNT;
}

static const char *first_column(sqlite3_stmt *statement)
{
    const unsigned char *text = sqlite3_column_text(statement, 0);
    return text ? (const char *)text : "";
}

json_t *database_load(Database *database, Shelf shelf, const Name *name, Error *error)
{
    sqlite3_stmt *statement = query_for(database, shelf, QUERY_LOAD, name);
    json_t *record = NULL;
    int status = sqlite3_step(statement);
    if (status == SQLITE_ROW && !(record = json_loads(first_column(statement), 0, NULL)))
        refuse(error, ERROR_STORAGE, NULL, "the stored record is damaged: it is not JSON");
    else if (status != SQLITE_ROW && status != SQLITE_DONE)
        refuse_for(database, "read", error);
    sqlite3_reset(statement);
    return record;
}

json_t *database_live_names(Database *database, Shelf shelf, Error *error)
{
    sqlite3_stmt *statement = database->queries[shelf][QUERY_LIVE];
    json_t *names = json_array();
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW)
        json_array_append_new(names, json_string(first_column(statement)));
    if (status != SQLITE_DONE) {
        refuse_for(database, "read", error);
        json_decref(names);
        names = NULL;
    }
    sqlite3_reset(statement);
    return names;
}
