// The hash table: what a search has learnt about positions that it may meet again. It is never
// cleared; entries from before the search count as empty. A Searcher owns it. Threads share it
// without locks, between one table_begin and the next.
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "engine/gomoku/rules/types.h"

typedef enum { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

enum { TABLE_DEPTH_GRAIN = 4 }; // depths are stored rounded down to a multiple of this

typedef struct {
    Point move; // or POINT_NONE
    Bound bound;
    Score score;
    Score estimate; // the evaluation
    int depth;      // not negative
} TableEntry;

// The key is stored exclusive-ored with the data, so a slot torn by two writers matches nothing.
typedef struct {
    _Atomic uint64_t check;
    _Atomic uint64_t data;
} Slot;

enum { BUCKET_SLOTS = 4, TABLE_MIN_BUCKETS = 64 };

typedef struct {
    Slot slots[BUCKET_SLOTS]; // one cache line
} Bucket;

// All zeros is a table with no memory yet.
typedef struct {
    Bucket *buckets;
    size_t capacity; // buckets allocated
    size_t mask;     // buckets in use, less one
    unsigned generation;
    unsigned oldest_generation; // anything older is empty
} Table;

// Readies the table for a search that uses at most `bytes` of it, or what there is if memory is
// short. With `keep`, the last search's entries stay if they fit. False if there is no memory.
bool table_begin(Table *table, size_t bytes, bool keep);
void table_free(Table *table);

// Empties the table, and shrinks it to the least size.
void table_clear(Table *table);

// Judged by a sample.
int table_percent_full(const Table *table);

// Scores of proven results are relative to the root, `ply` moves up.
bool table_find(const Table *table, uint64_t hash, int ply, TableEntry *entry);
void table_store(Table *table, uint64_t hash, int ply, TableEntry entry);

static inline void table_prefetch(const Table *table, uint64_t hash)
{
    __builtin_prefetch(&table->buckets[hash & table->mask]);
}
