// Finds the entries that pass a request's filters, latest first, and sums up what was played from a
// position. For the store's queries.
#pragma once

#include "server/base/secret.h"
#include "server/club/archive/index.h"

// What is left at zero does not filter.
typedef struct {
    int64_t viewer; // whose private games may be found
    bool sees_all;

    int64_t player;
    int64_t opponent; // only with `player`
    int64_t tournament;
    Name game;
    int64_t since;
    bool has_rule;
    Rule rule;
    bool has_position;
    Viewpoint position;
} Filters;

enum { SEARCH_MAX_LISTS = 6 };

// A place in the list of the entries that are filed under a term. It only moves to earlier ones.
typedef struct {
    Term term;
    Rows rows;
    int64_t entry; // INT64_MAX before the first, and 0 after the last
} Cursor;

typedef struct {
    Database *database;
    const Filters *filters;
    // An entry must be in each of the first `required`, of which the position's is first. If there
    // are more, it must be in one of those too: they have what the viewer may see.
    Cursor lists[SEARCH_MAX_LISTS];
    int required;
    int list_count;
    int64_t oldest;

    int64_t entry;  // the one found last
    Point move;     // with a position: what was played there in it, as the key sees it
    Outcome result; // likewise, how it ended
} ArchiveSearch;

// Begins below the entry `after`, or with 0 at the latest. A connection has one search at a time.
ArchiveSearch archive_search(Database *database, const Filters *filters, int64_t after);
bool archive_search_next(ArchiveSearch *search);

// The reply to archive.explore. The filters must have a position.
json_t *archive_explore(Database *database, Filters filters);
