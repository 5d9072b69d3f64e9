// Keys, and the loops over them in which the join spends its time. A key is the set of diagonals
// that some queens take, so two groups of queens are at peace when their keys share no bit.
// Lists belong to whoever declares them; one thread at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/queens/counting/count.h"

// Falling diagonals in the low half, rising ones in the high half; at most 24 bits of each.
typedef uint64_t Key;

enum {
    KEY_HALF_BITS = 32,
    KEY_MAX_DIAGONALS = 24,
    KEY_OVERRUN = 8, // a kernel may read and write this far past the end of any keys
};

typedef struct {
    const Key *keys;
    size_t count;
} KeySpan;

// All zeros is an empty list. Its keys are released with free().
typedef struct {
    Key *keys;
    size_t count;
    size_t capacity;
} KeyList;

// Takes a quadrant's keys to its place on the board.
typedef struct {
    int falling; // places to shift up, or down if negative
    int rising;
    Key window; // the diagonals that are kept
} KeyMove;

typedef struct {
    void (*move)(KeySpan from, KeyMove move, Key *to);

    // Writes the union of each peaceful pair, and returns where they end.
    Key *(*cross)(KeySpan a, KeySpan b, Key *to);

    // Copies the keys that lack `bit`, and returns how many they are.
    size_t (*without)(KeySpan from, Key bit, Key *to);

    // Moves the keys that have `bit` out of the list, and returns how many they are.
    size_t (*extract)(KeyList *from, Key bit, Key *to);

    // The number of peaceful pairs.
    uint64_t (*match)(KeySpan patterns, KeySpan queries);
    size_t match_block; // the most patterns in one match
} KeyKernels;

const KeyKernels *key_kernels(CountKernel kernel);

// False when memory is short.
bool key_list_grow(KeyList *list, size_t capacity);

// Makes room for `more` keys and a kernel's overrun. False when memory is short.
static inline bool key_list_reserve(KeyList *list, size_t more)
{
    size_t needed = list->count + more + KEY_OVERRUN;
    return needed <= list->capacity || key_list_grow(list, needed + needed / 2);
}

static inline KeySpan key_span(const KeyList *list)
{
    return (KeySpan){list->keys, list->count};
}

// Appends the union of each peaceful pair. False when memory is short.
static inline bool key_list_add_cross(KeyList *list, const KeyKernels *kernels, KeySpan a,
                                      KeySpan b)
{
    if (!key_list_reserve(list, a.count * b.count))
        return false;
    list->count = (size_t)(kernels->cross(a, b, list->keys + list->count) - list->keys);
    return true;
}

static inline Key key_of(int falling, int rising)
{
    return (Key)1 << falling | (Key)1 << (KEY_HALF_BITS + rising);
}
