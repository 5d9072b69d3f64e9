#include "engine/queens/counting/keys.h"

#include <stdlib.h>

#include "engine/queens/bits.h"
#include "engine/queens/counting/vectors.h"

bool key_list_grow(KeyList *list, size_t capacity)
{
    Key *keys = realloc(list->keys, capacity * sizeof *keys);
    if (!keys)
        return false;
    list->keys = keys;
    list->capacity = capacity;
    return true;
}

static uint32_t shifted(uint32_t diagonals, int places)
{
    return places < 0 ? diagonals >> -places : diagonals << places;
}

static void move_keys(KeySpan from, KeyMove move, Key *to)
{
    for (size_t i = 0; i < from.count; i++) {
        Key falling = shifted((uint32_t)from.keys[i], move.falling);
        Key rising = shifted((uint32_t)(from.keys[i] >> KEY_HALF_BITS), move.rising);
        to[i] = (falling | rising << KEY_HALF_BITS) & move.window;
    }
}

static Key *cross(KeySpan a, KeySpan b, Key *to)
{
    for (size_t j = 0; j < b.count; j++) {
        Key other = b.keys[j];
        for (size_t i = 0; i < a.count; i++) {
            Key key = a.keys[i];
            *to = key | other;
            to += !(key & other);
        }
    }
    return to;
}

static size_t without(KeySpan from, Key bit, Key *to)
{
    size_t kept = 0;
    for (size_t i = 0; i < from.count; i++) {
        Key key = from.keys[i];
        to[kept] = key;
        kept += !(key & bit);
    }
    return kept;
}

static size_t extract(KeyList *from, Key bit, Key *to)
{
    size_t count = from->count;
    size_t moved = 0;
    for (size_t i = 0; i < count; i++) {
        Key key = from->keys[i];
        from->keys[i - moved] = key;
        to[moved] = key;
        moved += (key & bit) != 0;
    }
    from->count -= moved;
    return moved;
}

enum { MATCH_BLOCK = 768, BLOCK_WORDS = MATCH_BLOCK / WORD_BITS };

// Each diagonal gets a bit for every pattern, so that a query meets 64 patterns at a time.
static uint64_t match(KeySpan patterns, KeySpan queries)
{
    uint64_t takers[WORD_BITS][BLOCK_WORDS] = {0};
    Key taken = 0;
    for (uint32_t i = 0; i < patterns.count; i++) {
        taken |= patterns.keys[i];
        for (Key rest = patterns.keys[i]; rest; rest &= rest - 1)
            bitset_flip(takers[bits_first(rest)], i);
    }

    uint64_t peaceful = 0;
    for (size_t i = 0; i < queries.count; i++) {
        uint64_t attacked[BLOCK_WORDS] = {0};
        for (Key rest = queries.keys[i] & taken; rest; rest &= rest - 1) {
            for (int word = 0; word < BLOCK_WORDS; word++)
                attacked[word] |= takers[bits_first(rest)][word];
        }
        peaceful += patterns.count;
        for (size_t word = 0; word * WORD_BITS < patterns.count; word++)
            peaceful -= ~attacked[word] ? (uint64_t)bits_count(attacked[word]) : WORD_BITS;
    }
    return peaceful;
}

const KeyKernels *key_kernels(CountKernel kernel)
{
    static const KeyKernels scalar = {move_keys, cross, without, extract, match, MATCH_BLOCK};
#ifdef HAVE_X86_KERNELS
    if (kernel == KERNEL_AVX512)
        return &KEY_KERNELS_AVX512;
    if (kernel == KERNEL_AVX2)
        return &KEY_KERNELS_AVX2;
#else
    (void)kernel;
#endif
    return &scalar;
}
