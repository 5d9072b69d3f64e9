#include "server/store/schema.h"

#include "protocol/text/buffer.h"
#include "protocol/text/memory.h"

enum { APPLICATION_ID = 0x5153544E }; // "QSTN"

// MIGRATIONS[v] takes version v to v + 1. A released one never changes: add the next.
static const char *const MIGRATIONS[] = {
    "CREATE TABLE games (name TEXT PRIMARY KEY, live INTEGER NOT NULL,"
    "                    saved_at INTEGER NOT NULL, record TEXT NOT NULL);"
    "CREATE TABLE jobs (name TEXT PRIMARY KEY, live INTEGER NOT NULL,"
    "                   saved_at INTEGER NOT NULL, record TEXT NOT NULL);"
    "CREATE INDEX live_games ON games (name) WHERE live;"
    "CREATE INDEX live_jobs ON jobs (name) WHERE live;",
};

enum { SCHEMA_VERSION = COUNT_OF(MIGRATIONS) };

// A full disk or a missing permission must not send anyone looking for a backup.
static void refuse_unread(sqlite3 *file, Error *error)
{
    int code = sqlite3_errcode(file);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        refuse(error, ERROR_STORAGE, NULL, "the database is damaged (%s): restore a backup",
               sqlite3_errmsg(file));
    else
        refuse(error, ERROR_STORAGE, NULL, "cannot read the database: %s%s", sqlite3_errmsg(file),
               code == SQLITE_IOERR ? "; is the disk full?" : "");
}

static bool read_number(sqlite3 *file, const char *sql, int *number, Error *error)
{
    sqlite3_stmt *statement;
    bool read = sqlite3_prepare_v2(file, sql, -1, &statement, NULL) == SQLITE_OK &&
                sqlite3_step(statement) == SQLITE_ROW;
    if (read)
        *number = sqlite3_column_int(statement, 0);
    else
        refuse_unread(file, error);
    sqlite3_finalize(statement);
    return read;
}

static bool migrate(sqlite3 *file, int version, Error *error)
{
    Buffer sql = {0};
    buffer_add_text(&sql, "BEGIN;");
    for (; version < SCHEMA_VERSION; version++)
        buffer_add_text(&sql, MIGRATIONS[version]);
    buffer_printf(&sql, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                  APPLICATION_ID, SCHEMA_VERSION);
    bool migrated = sqlite3_exec(file, sql.bytes, NULL, NULL, NULL) == SQLITE_OK;
    buffer_free(&sql);
    return migrated || refuse(error, ERROR_STORAGE, NULL, "cannot set the database up: %s",
                              sqlite3_errmsg(file));
}

bool schema_bring_up_to_date(sqlite3 *file, Error *error)
{
    int application;
    int version;
    int tables;
    int faults;
    if (!read_number(file, "PRAGMA application_id", &application, error) ||
        !read_number(file, "PRAGMA user_version", &version, error) ||
        !read_number(file, "SELECT count(*) FROM sqlite_schema", &tables, error))
        return false;
    if (version < 0 || (application != APPLICATION_ID && (application || version || tables)))
        return refuse(error, ERROR_STORAGE, NULL, "this is not a Queenstone database");
    if (version > SCHEMA_VERSION)
        return refuse(
            error, ERROR_STORAGE, NULL,
            "a newer Queenstone wrote this database (version %d; this one reads up to %d)", version,
            SCHEMA_VERSION);
    if (!read_number(file, "SELECT count(*) FROM pragma_quick_check WHERE quick_check <> 'ok'",
                     &faults, error))
        return false;
    if (faults > 0)
        return refuse(error, ERROR_STORAGE, NULL, "the database is damaged: restore a backup");
    return version == SCHEMA_VERSION || migrate(file, version, error);
}
