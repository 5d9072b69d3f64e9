// A sparse grid in a few words, so that trying a queen costs some dozens of instructions. Each row
// and column is a field: a bit for each of its live spots, and above them a guard bit that is set
// while the line needs a queen. No field crosses a word, so one subtraction tests a word's lines.
// A packing owns its arrays and never changes. A state is the caller's array of `words` words.
#pragma once

#include "engine/queens/solving/grid.h"

enum { PACKING_MAX_SPOTS = 4096, PACKING_MAX_WORDS = 192 };

typedef struct {
    uint32_t words;
    uint64_t guards[PACKING_MAX_WORDS];
    uint64_t bottoms[PACKING_MAX_WORDS]; // each field's lowest bit
    uint64_t start[PACKING_MAX_WORDS];   // the state with every spot live
    Spot spots[PACKING_MAX_SPOTS];
    uint16_t bits_of[PACKING_MAX_SPOTS][2]; // in the spot's row, and in its column
    uint16_t spot_at[PACKING_MAX_WORDS * WORD_BITS];
    uint64_t spared[]; // for each spot, the bits of a state that a queen there leaves alone
} Packing;

// Whether the live spots are few enough, with under 64 in any row or column.
bool packing_fits(const Grid *grid);

// Of a grid that fits, and has a live spot in every open row and column. NULL when memory is
// short. Release it with free().
Packing *packing_new(const Grid *grid);

// Clears the lowest bit of each field. A guard goes last, once its line has no spot left.
static inline uint64_t packing_strip(const Packing *packing, uint32_t word, uint64_t bits)
{
    return ((bits | packing->guards[word]) - packing->bottoms[word]) & bits;
}

// The bits of the spots under a guard.
static inline uint64_t packing_field(const Packing *packing, uint32_t word, int guard)
{
    return bit_at(guard) - bit_at(bits_last(packing->bottoms[word] & bits_below(guard)));
}

static inline uint32_t packing_spot(const Packing *packing, uint32_t word, int bit)
{
    return packing->spot_at[word * WORD_BITS + (uint32_t)bit];
}

// The queens that have been put down, in order.
typedef struct {
    uint32_t count;
    uint16_t spots[PACKING_MAX_SPOTS];
} Trail;

// Each of these goes on to place the queens that have one spot left, and adds all that it places to
// the trail. False if a row or a column is left with no spot.
bool packing_settle(const Packing *packing, uint64_t *state, Trail *trail);
bool packing_drop(const Packing *packing, uint64_t *state, uint32_t spot, Trail *trail);
bool packing_place(const Packing *packing, const uint64_t *before, uint32_t spot, uint64_t *after,
                   Trail *trail);

// How many spots are live.
uint32_t packing_live(const Packing *packing, const uint64_t *state);
