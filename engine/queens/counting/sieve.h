// Counts the peaceful pairs between two long lists of keys without looking at most pairs: patterns
// that take a diagonal need only meet the queries that do not. A sieve is one thread's scratch
// space; all zeros but for the kernels is a new one.
#pragma once

#include "engine/queens/counting/keys.h"

enum { SIEVE_MAX_DEPTH = 2 * KEY_MAX_DIAGONALS };

typedef struct {
    const KeyKernels *kernels;
    KeyList patterns[SIEVE_MAX_DEPTH];
    KeyList queries[SIEVE_MAX_DEPTH];
} Sieve;

// Adds to `count`, and spoils `patterns`. False when memory is short.
bool sieve_count(Sieve *sieve, KeyList *patterns, KeySpan queries, uint64_t *count);
void sieve_release(Sieve *sieve);
