// The table of detached jobs: one JSON record a row. For the store's threads.
#pragma once

#include <jansson.h>

#include "server/base/secret.h"
#include "server/store/schema.h"

extern const Migration JOB_ROWS;

// A `live` job has not ended, and is taken up when the server starts.
void job_rows_save(Database *database, const Name *name, const json_t *record, bool live);

// Leaves `record` NULL if there is none.
bool job_rows_load(Database *database, const Name *name, json_t **record, Error *error);

// Adds strings to the array.
void job_rows_add_live_names(Database *database, json_t *names);

// Deletes a few of the ended jobs that were last saved more than `seconds` ago, from row
// `after_row` on, and moves that on: to 0 at the end of the table. Returns how many.
int64_t job_rows_expire_some(Database *database, int64_t seconds, int64_t *after_row);
