#include "engine/queens/counting/sieve.h"

#include <stdlib.h>

enum { SAMPLES = 64, BYTE_BITS = 8 };

// Byte b of word i counts the sampled keys that have bit 8b + i.
typedef struct {
    uint64_t words[BYTE_BITS];
} Census;

static Census census_of(KeySpan span)
{
    const uint64_t low_bit_of_each_byte = 0x0101010101010101U;
    Census census = {0};
    for (size_t sample = 0; sample < SAMPLES; sample++) {
        Key key = span.keys[sample * span.count / SAMPLES];
        for (int i = 0; i < BYTE_BITS; i++)
            census.words[i] += key >> i & low_bit_of_each_byte;
    }
    return census;
}

static unsigned census_count(const Census *census, int bit)
{
    return census->words[bit % BYTE_BITS] >> (bit - bit % BYTE_BITS) & UINT8_MAX;
}

// The diagonal that rules out the most pairs in a sample, or 0 if none seems to rule out any.
static Key best_cut(KeySpan patterns, KeySpan queries)
{
    Census of_patterns = census_of(patterns);
    Census of_queries = census_of(queries);
    Key cut = 0;
    unsigned most = 0;
    for (int bit = 0; bit < KEY_HALF_BITS + KEY_MAX_DIAGONALS; bit++) {
        unsigned pairs = census_count(&of_patterns, bit) * census_count(&of_queries, bit);
        cut = pairs > most ? (Key)1 << bit : cut;
        most = pairs > most ? pairs : most;
    }
    return cut;
}

static bool count_from(Sieve *sieve, int depth, KeyList *patterns, KeySpan queries, uint64_t *count)
{
    const KeyKernels *kernels = sieve->kernels;
    size_t most = kernels->match_block;
    for (; patterns->count > most && queries.count > 0 && depth < SIEVE_MAX_DEPTH; depth++) {
        Key cut = best_cut(key_span(patterns), queries);
        if (!cut)
            break;
        KeyList *takers = &sieve->patterns[depth];
        KeyList *others = &sieve->queries[depth];
        takers->count = others->count = 0;
        if (!key_list_reserve(takers, patterns->count) || !key_list_reserve(others, queries.count))
            return false;

        takers->count = kernels->extract(patterns, cut, takers->keys);
        others->count = kernels->without(queries, cut, others->keys);
        if (!count_from(sieve, depth + 1, takers, key_span(others), count))
            return false;
    }

    // More than a block is left only when no cut would help.
    for (size_t first = 0; first < patterns->count && queries.count > 0; first += most) {
        size_t left = patterns->count - first;
        KeySpan block = {patterns->keys + first, left < most ? left : most};
        *count += kernels->match(block, queries);
    }
    return true;
}

bool sieve_count(Sieve *sieve, KeyList *patterns, KeySpan queries, uint64_t *count)
{
    return count_from(sieve, 0, patterns, queries, count);
}

void sieve_release(Sieve *sieve)
{
    for (int depth = 0; depth < SIEVE_MAX_DEPTH; depth++) {
        free(sieve->patterns[depth].keys);
        free(sieve->queries[depth].keys);
    }
}
