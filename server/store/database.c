#include "server/store/database.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} Prepared;

struct Database {
    sqlite3 *handle;
    void *prepared; // a tsearch tree
    bool has_selected;
    int failure;
    Error error;
};

static bool check(Database *database, int status, const char *doing)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return true;
    database->failure = status;
    return refuse(&database->error, ERROR_STORAGE, NULL, "cannot %s the database: %s", doing,
                  sqlite3_errmsg(database->handle));
}

static int compare_sql(const void *a, const void *b)
{
    return strcmp(((const Prepared *)a)->sql, ((const Prepared *)b)->sql);
}

static sqlite3_stmt *prepare(Database *database, const char *sql)
{
    Prepared **found = tfind(&(Prepared){.sql = sql}, &database->prepared, compare_sql);
    if (found) {
        sqlite3_reset((*found)->statement);
        return (*found)->statement;
    }
    sqlite3_stmt *statement;
    if (!check(database, sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL), "read"))
        return NULL;
    size_t size = strlen(sql) + 1;
    Prepared *prepared = allocate(sizeof *prepared + size);
    *prepared = (Prepared){memcpy(prepared + 1, sql, size), statement};
    if (!tsearch(prepared, &database->prepared, compare_sql))
        abort(); // out of memory, as in allocate()
    return statement;
}

// NOLINTBEGIN(performance-no-int-to-ptr): SQLITE_TRANSIENT is one
static int bind_value(sqlite3_stmt *statement, int place, const SqlValue *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, value->bytes, value->length, SQLITE_TRANSIENT);
    case SQLITE_BLOB:
        return sqlite3_bind_blob(statement, place, value->bytes, value->length, SQLITE_TRANSIENT);
    default:
        return sqlite3_bind_null(statement, place);
    }
}
// NOLINTEND(performance-no-int-to-ptr)

static sqlite3_stmt *bound(Database *database, const char *sql, const SqlValue *values)
{
    sqlite3_stmt *statement = database->failure ? NULL : prepare(database, sql);
    for (int i = 0; statement && values && values[i].type; i++)
        if (!check(database, bind_value(statement, i + 1, &values[i]), "use"))
            return NULL;
    return statement;
}

int64_t database_run(Database *database, const char *sql, const SqlValue *values)
{
    sqlite3_stmt *statement = bound(database, sql, values);
    bool done = statement && check(database, sqlite3_step(statement), "write to");
    sqlite3_reset(statement);
    return done ? sqlite3_changes64(database->handle) : 0;
}

void database_run_script(Database *database, const char *sql)
{
    if (!database->failure)
        check(database, sqlite3_exec(database->handle, sql, NULL, NULL, NULL), "write to");
}

Rows database_select(Database *database, const char *sql, const SqlValue *values)
{
    database->has_selected = true;
    return (Rows){database, bound(database, sql, values)};
}

bool rows_next(Rows *rows)
{
    if (!rows->statement || rows->database->failure)
        return false;
    int status = sqlite3_step(rows->statement);
    check(rows->database, status, sqlite3_stmt_readonly(rows->statement) ? "read" : "write to");
    if (status != SQLITE_ROW)
        rows->statement = NULL; // or another step would run it again
    return status == SQLITE_ROW;
}

bool row_is_null(const Rows *rows, int column)
{
    return sqlite3_column_type(rows->statement, column) == SQLITE_NULL;
}

int64_t row_integer(const Rows *rows, int column)
{
    return sqlite3_column_int64(rows->statement, column);
}

double row_real(const Rows *rows, int column)
{
    return sqlite3_column_double(rows->statement, column);
}

const char *row_text(const Rows *rows, int column)
{
    const unsigned char *text = sqlite3_column_text(rows->statement, column);
    return text ? (const char *)text : "";
}

const void *row_blob(const Rows *rows, int column, size_t *length)
{
    const void *bytes = sqlite3_column_blob(rows->statement, column);
    *length = (size_t)sqlite3_column_bytes(rows->statement, column);
    return bytes;
}

int64_t database_select_integer(Database *database, const char *sql, const SqlValue *values)
{
    Rows rows = database_select(database, sql, values);
    int64_t integer = rows_next(&rows) ? row_integer(&rows, 0) : 0;
    sqlite3_reset(rows.statement);
    return integer;
}

int64_t database_last_rowid(const Database *database)
{
    return sqlite3_last_insert_rowid(database->handle);
}

bool database_has_failed(const Database *database)
{
    return database->failure != SQLITE_OK;
}

Database *database_connect(const char *path, int flags)
{
    Database *database = allocate(sizeof *database);
    int status = sqlite3_open_v2(path, &database->handle, flags | SQLITE_OPEN_NOMUTEX, NULL);
    if (check(database, status, "open"))
        sqlite3_busy_timeout(database->handle, DATABASE_LOCK_PATIENCE_MS);
    return database;
}

static void finalize(void *prepared)
{
    sqlite3_finalize(((Prepared *)prepared)->statement);
    free(prepared);
}

void database_disconnect(Database *database)
{
    tdestroy(database->prepared, finalize);
    sqlite3_close(database->handle);
    free(database);
}

sqlite3 *database_handle(Database *database)
{
    return database->handle;
}

int database_settle(Database *database, Error *error)
{
    if (database->has_selected)
        for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(database->handle, each));)
            if (sqlite3_stmt_busy(each))
                sqlite3_reset(each);
    database->has_selected = false;
    int failure = database->failure;
    if (failure)
        *error = database->error;
    database->failure = SQLITE_OK;
    return failure;
}
