// The database's version, and the steps between versions. One thread at a time.
#pragma once

#include "server/store/database.h"

// What one part of the server adds to the database in one version. Once released it never changes.
typedef struct {
    int version;
    const char *sql;
    void (*convert)(Database *database); // optional: then, what SQL alone cannot do
} Migration;

// Makes an empty file ours and migrates an older one, in one transaction. Refuses a file that is
// newer, damaged or another program's. `migrations` are in order of version, and end with NULL.
bool schema_bring_up_to_date(Database *database, const Migration *const *migrations, Error *error);
