// Finds the queens that attack each other, in time linear in the board's size and the pairs asked
// for. The caller owns every array; any thread.
#pragma once

#include "engine/queens/placement.h"

typedef struct {
    Square upper;
    Square lower;
} Conflict;

typedef struct {
    Conflict *pairs; // receives the first `capacity`, by the lower queen's row
    size_t capacity;
    uint64_t total; // every pair on one line, whatever stands between them
} Conflicts;

// Each of the n columns is on the board, or NO_QUEEN. False when memory is short.
bool find_conflicts(const int32_t *columns, int32_t n, Conflicts *conflicts);
