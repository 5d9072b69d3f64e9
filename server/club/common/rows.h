// Rows as JSON objects, a field for each column. A column's name may end in '?' for a boolean, and
// then in '~' if it is left out when null. For the store's transactions and queries.
#pragma once

#include <jansson.h>

#include "server/store/database.h"

json_t *row_to_json(const Rows *rows);

// The first row, or NULL.
json_t *select_object(Database *database, const char *sql, const SqlValue *values);

// Every row, as an array.
json_t *select_objects(Database *database, const char *sql, const SqlValue *values);

// {`field`: items, "more": ...} for an array that was filled with up to one more than `limit`.
// Takes the reference to `items`.
json_t *page_of(const char *field, json_t *items, int64_t limit);
