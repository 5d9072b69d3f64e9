// Search settings: which engine plays, and how hard it tries. A plain value; any thread.
#pragma once

#include "protocol/wire/op.h"

// `engine`, `level`, `time_ms`, `nodes`, `depth`, `seed`, `pruning` and `trace`.
extern const ArgSpec SEARCH_ARGS[];

enum { SETTINGS_MAX_TIME_MS = 24 * 60 * 60 * 1000 };

typedef enum { ENGINE_MAIN, ENGINE_CLASSIC } Engine;

// 0 is "not given" in the level and the limits.
typedef struct {
    Engine engine;
    int level;
    int depth;
    int64_t time_ms;
    int64_t nodes;
    int64_t seed;
    bool pruning; // classic only
    bool trace;   // classic only
} SearchSettings;

// `usual` holds the op's own level or limit, for a request that gives neither.
SearchSettings settings_from_args(const Args *args, SearchSettings usual);

// An op's `check`.
bool settings_check(const Args *args, Error *error);

json_t *settings_to_json(const SearchSettings *settings);

// Reads back what settings_to_json wrote.
bool settings_from_json(json_t *object, SearchSettings *settings, Error *error);

// About the most that one search can take, on a core of its own.
Micros settings_longest(const SearchSettings *settings);

bool settings_are_quick(const SearchSettings *settings);
