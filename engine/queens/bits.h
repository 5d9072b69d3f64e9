// Sets of columns, rows or diagonals held as bits, in one word or in an array of them. Any thread.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { WORD_BITS = 64 };

static inline uint64_t bit_at(int index)
{
    return (uint64_t)1 << index;
}

// The set of 0 to count - 1, for a count below 64.
static inline uint64_t bits_below(int count)
{
    return bit_at(count) - 1;
}

static inline int bits_count(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

// `bits` is not empty.
static inline int bits_first(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

// `bits` is not empty.
static inline int bits_last(uint64_t bits)
{
    return WORD_BITS - 1 - __builtin_clzll(bits);
}

// The next larger number with as many bits set. `bits` is not empty.
static inline uint64_t bits_next_of_same_count(uint64_t bits)
{
    uint64_t carried = bits + (bits & -bits);
    return carried | (bits ^ carried) >> (bits_first(bits) + 2);
}

// The low `width` bits in the opposite order.
static inline uint64_t bits_reversed(uint64_t bits, int width)
{
    uint64_t reversed = 0;
    for (; bits; bits &= bits - 1)
        reversed |= bit_at(width - 1 - bits_first(bits));
    return reversed;
}

static inline bool bitset_has(const uint64_t *words, uint32_t index)
{
    return words[index / WORD_BITS] >> index % WORD_BITS & 1;
}

static inline void bitset_flip(uint64_t *words, uint32_t index)
{
    words[index / WORD_BITS] ^= (uint64_t)1 << index % WORD_BITS;
}

// The 64 bits from `index` on. The array has a word to spare at its end.
static inline uint64_t bitset_window(const uint64_t *words, uint32_t index)
{
    const uint64_t *word = &words[index / WORD_BITS];
    uint32_t shift = index % WORD_BITS;
    return word[0] >> shift | word[1] << 1 << (WORD_BITS - 1 - shift);
}
