// One connection to SQLite, as a transaction or a query sees it. The first failure is kept, and
// every later call does nothing, so a run of statements needs no checks between them: the store
// looks once, at the end. One thread at a time.
#pragma once

#include <sqlite3.h>
#include <stdint.h>

#include "protocol/text/error.h"

typedef struct Database Database;

// What a statement's `?` stands for. Texts and blobs are copied.
typedef struct {
    int type; // SQLITE_INTEGER and so on; 0 ends a list
    int64_t integer;
    double real;
    const void *bytes;
    int length; // -1 for a text that ends with a NUL
} SqlValue;

#define SQL_VALUES(...) ((const SqlValue[]){__VA_ARGS__, {0}})

static inline SqlValue sql_null(void)
{
    return (SqlValue){.type = SQLITE_NULL};
}

static inline SqlValue sql_integer(int64_t integer)
{
    return (SqlValue){SQLITE_INTEGER, .integer = integer};
}

static inline SqlValue sql_real(double real)
{
    return (SqlValue){SQLITE_FLOAT, .real = real};
}

// NULL becomes null.
static inline SqlValue sql_text(const char *text)
{
    return (SqlValue){SQLITE_TEXT, .bytes = text, .length = -1};
}

static inline SqlValue sql_blob(const void *bytes, size_t length)
{
    return (SqlValue){SQLITE_BLOB, .bytes = bytes, .length = (int)length};
}

// `sql` is one statement, which is prepared once and found again by its text. `values` is
// SQL_VALUES(...), or NULL for none. Returns how many rows it changed.
int64_t database_run(Database *database, const char *sql, const SqlValue *values);

// Several statements, prepared afresh.
void database_run_script(Database *database, const char *sql);

// The rows of a statement. Reading may stop anywhere; running the same text again ends it.
//
//     for (Rows rows = database_select(database, "SELECT ...", NULL); rows_next(&rows);)
typedef struct {
    Database *database;
    sqlite3_stmt *statement;
} Rows;

Rows database_select(Database *database, const char *sql, const SqlValue *values);
bool rows_next(Rows *rows);

// Columns count from 0. A null reads as 0 or "". Texts and blobs last until the next row.
bool row_is_null(const Rows *rows, int column);
int64_t row_integer(const Rows *rows, int column);
double row_real(const Rows *rows, int column);
const char *row_text(const Rows *rows, int column);
const void *row_blob(const Rows *rows, int column, size_t *length);

// The first column of the first row; 0 if there is none.
int64_t database_select_integer(Database *database, const char *sql, const SqlValue *values);

int64_t database_last_rowid(const Database *database);
bool database_has_failed(const Database *database);

// The rest is for server/store/.

// For another program's hold on the file, such as a backup's.
enum { DATABASE_LOCK_PATIENCE_MS = 5000 };

// `flags` are sqlite3_open_v2's. Never NULL, though it may have failed.
Database *database_connect(const char *path, int flags);
void database_disconnect(Database *database);
sqlite3 *database_handle(Database *database);

// Ends all reading of rows, and forgets the failure. Returns its SQLite code, having set `error` to
// a `storage` error; or SQLITE_OK.
int database_settle(Database *database, Error *error);
