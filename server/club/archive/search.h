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

enum { SEARCH_MAX_LISTS = 5 };

// The entries that are filed under either term; the second may be 0.
typedef struct {
    Term terms[2];
} TermList;

typedef struct {
    Database *database;
    const Filters *filters;
    TermList lists[SEARCH_MAX_LISTS]; // the position's is first
    int list_count;
    int64_t oldest;

    int64_t entry; // the one found last
    Point move;    // what was played at the position in it, as its key sees it
} ArchiveSearch;

// Begins below the entry `after`, or with 0 at the latest.
ArchiveSearch archive_search(Database *database, const Filters *filters, int64_t after);
bool archive_search_next(ArchiveSearch *search);

// The reply to archive.explore. The filters must have a position.
json_t *archive_explore(Database *database, Filters filters);
