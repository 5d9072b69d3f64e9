// The SQLite file in a data folder: records as JSON text, by name. Every call may wait on the disk,
// and failures are `storage` errors. One thread at a time.
#pragma once

#include <jansson.h>

#include "protocol/error.h"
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
bool database_expire(Database *database, int64_t seconds, Error *error);
bool database_commit(Database *database, Error *error);
void database_roll_back(Database *database);

// NULL if there is none, or with `error` set if it cannot be read.
json_t *database_load(Database *database, Shelf shelf, const Name *name, Error *error);

// The names of the live records, as an array of strings; NULL with `error` set.
json_t *database_live_names(Database *database, Shelf shelf, Error *error);
