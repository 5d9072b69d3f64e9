// The SQLite file in a data folder: records as JSON text, by name. Every call may wait on the disk,
// and failures are `storage` errors. One thread at a time.
#pragma once

#include <jansson.h>

#include "protocol/text/error.h"
#include "server/base/secret.h"

typedef enum { SHELF_GAMES, SHELF_JOBS, SHELF_COUNT } Shelf;

typedef struct Database Database;

// Makes the folder and the file if need be, and keeps other servers out of them. NULL is the
// user's state folder.
Database *database_open(const char *folder, Error *error);
void database_close(Database *database);

// Writes go between a begin and a commit, which returns once they are on the disk.
bool database_begin(Database *database, Error *error);
bool database_save(Database *database, Shelf shelf, const Name *name, const char *record, bool live,
                   Error *error);
bool database_erase(Database *database, Shelf shelf, const Name *name, Error *error);
bool database_commit(Database *database, Error *error);
void database_roll_back(Database *database);

// A pass over all records that deletes those last saved more than `seconds` ago, but for jobs
// still running. It starts with zeros for the rest.
typedef struct {
    int64_t seconds;
    Shelf shelf;
    int64_t after_row;
    int64_t deleted;
} Expiry;

// Does a short stretch of the pass, outside any transaction. False at its end, or with `error` set.
bool database_expire_some(Database *database, Expiry *expiry, Error *error);

// NULL if there is none, or with `error` set if it cannot be read.
json_t *database_load(Database *database, Shelf shelf, const Name *name, Error *error);

// The names of the live records, as an array of strings; NULL with `error` set.
json_t *database_live_names(Database *database, Shelf shelf, Error *error);
