#include "engine/gomoku/search/table.h"

#include <string.h>

#include "engine/common/numbers.h"
#include "engine/common/pages.h"
#include "engine/gomoku/eval/score.h"

enum {
    GENERATION_BITS = 14,
    DEPTH_BITS = 8,
    LAST_GENERATION = (1 << GENERATION_BITS) - 1,
    MAX_STORED_DEPTH = (1 << DEPTH_BITS) - 1,
    SAMPLED_SLOTS = 4096,
    DEPTH_PER_GENERATION = 12, // how much stored depth makes up for one search's age
};

typedef union {
    struct {
        signed score : 16;
        unsigned generation : GENERATION_BITS;
        unsigned bound : 2;
        signed move : 11;
        signed estimate : 13;
        unsigned depth : DEPTH_BITS;
    };
    uint64_t word;
} Packed;

_Static_assert(sizeof(Packed) == sizeof(uint64_t), "an entry fills one word");

void table_free(Table *table)
{
    if (table->buckets)
        pages_free(table->buckets, table->capacity * sizeof(Bucket));
    *table = (Table){0};
}

static bool reallocate(Table *table, size_t count)
{
    void *memory = pages_new(count * sizeof(Bucket));
    if (!memory)
        return false;
    table_free(table);
    *table = (Table){.buckets = memory, .capacity = count};
    return true;
}

bool table_begin(Table *table, size_t bytes, bool keep)
{
    size_t count = TABLE_MIN_BUCKETS;
    while (count * sizeof(Bucket) <= bytes / 2)
        count *= 2;
    while (count > table->capacity && !reallocate(table, count))
        count /= 2;
    if (count == 0)
        return false;
    if (table->generation == LAST_GENERATION && !reallocate(table, table->capacity)) {
        memset(table->buckets, 0, table->capacity * sizeof(Bucket));
        table->generation = table->mask = 0;
    }

    table->generation++;
    if (!keep || count - 1 > table->mask) {
        table->oldest_generation = table->generation;
        table->mask = count - 1;
    }
    return true;
}

void table_clear(Table *table)
{
    reallocate(table, TABLE_MIN_BUCKETS);
    table_begin(table, 0, false);
}

int table_percent_full(const Table *table)
{
    int full = 0;
    for (size_t i = 0; i < SAMPLED_SLOTS; i++) {
        const Bucket *bucket = &table->buckets[i / BUCKET_SLOTS & table->mask];
        Packed packed = {.word = bucket->slots[i % BUCKET_SLOTS].data};
        full += packed.generation >= table->oldest_generation;
    }
    return 100 * full / SAMPLED_SLOTS;
}

// Proven scores are stored relative to their own position, which may recur at another ply.
static Score shift_proven(Score score, int plies)
{
    return score_is_win(score) ? score + plies : score_is_loss(score) ? score - plies : score;
}

static bool read_slot(const Table *table, const Slot *slot, uint64_t hash, Packed *packed)
{
    packed->word = atomic_load_explicit(&slot->data, memory_order_relaxed);
    uint64_t check = atomic_load_explicit(&slot->check, memory_order_relaxed);
    return (check ^ packed->word) == hash && packed->generation >= table->oldest_generation;
}

bool table_find(const Table *table, uint64_t hash, int ply, TableEntry *entry)
{
    const Bucket *bucket = &table->buckets[hash & table->mask];
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        Packed packed;
        if (read_slot(table, &bucket->slots[i], hash, &packed)) {
            *entry = (TableEntry){(Point)packed.move, (Bound)packed.bound,
                                  shift_proven(packed.score, -ply), packed.estimate,
                                  packed.depth * TABLE_DEPTH_GRAIN};
            return true;
        }
    }
    return false;
}

// All empty slots are worth the same, so what earlier searches left never steers this one.
static int worth_keeping(const Table *table, Packed packed)
{
    if (packed.generation < table->oldest_generation)
        return INT32_MIN;
    return packed.depth - DEPTH_PER_GENERATION * (int)(table->generation - packed.generation);
}

void table_store(Table *table, uint64_t hash, int ply, TableEntry entry)
{
    Bucket *bucket = &table->buckets[hash & table->mask];
    Slot *victim = bucket->slots;
    int least_worth = INT32_MAX;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        Packed old;
        if (read_slot(table, &bucket->slots[i], hash, &old)) {
            victim = &bucket->slots[i];
            if (entry.move == POINT_NONE)
                entry.move = (Point)old.move;
            break;
        }
        int worth = worth_keeping(table, old);
        if (worth < least_worth) {
            least_worth = worth;
            victim = &bucket->slots[i];
        }
    }
    Packed packed = {
        .score = shift_proven(entry.score, ply),
        .generation = table->generation,
        .bound = entry.bound,
        .move = entry.move,
        .estimate = entry.estimate,
        .depth = (unsigned)int_min(entry.depth / TABLE_DEPTH_GRAIN, MAX_STORED_DEPTH),
    };
    atomic_store_explicit(&victim->data, packed.word, memory_order_relaxed);
    atomic_store_explicit(&victim->check, packed.word ^ hash, memory_order_relaxed);
}
