// Seeded pseudo-random numbers (SplitMix64), the same on every machine. Not for secrets.
// A generator is a plain value that belongs to one thread.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; // the seed, to begin with
} Random;

// Scrambles a value so that every input bit affects every output bit.
static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

static inline uint64_t random_next(Random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    return random_mix(random->state);
}

// From 0 to bound - 1.
static inline uint32_t random_below(Random *random, uint32_t bound)
{
    return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

// From 0 up to, but never, 1.
static inline double random_unit(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}
