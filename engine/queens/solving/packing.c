#include "engine/queens/solving/packing.h"

#include <stdlib.h>
#include <string.h>

// Where a line's field starts, if the one before it ends at `end`.
static uint32_t field_start(uint32_t end, uint32_t spots)
{
    uint32_t room = WORD_BITS - end % WORD_BITS;
    return spots < room ? end : end + room;
}

// 0 if a line is too long for a word.
static uint32_t words_for(const Grid *grid)
{
    uint32_t end = 0;
    for (uint32_t line = 0; line < grid->first_line[LINE_FALLING]; line++) {
        if (grid->spots_on[line] >= WORD_BITS)
            return 0;
        end = field_start(end, grid->spots_on[line]) + grid->spots_on[line] + 1;
    }
    return (end + WORD_BITS - 1) / WORD_BITS;
}

bool packing_fits(const Grid *grid)
{
    uint32_t words = words_for(grid);
    return grid->live <= PACKING_MAX_SPOTS && words > 0 && words <= PACKING_MAX_WORDS;
}

static void lay_out_fields(Packing *packing, const Grid *grid)
{
    uint32_t bit = 0;
    for (uint32_t line = 0; line < grid->first_line[LINE_FALLING]; line++) {
        LineKind kind = line < grid->first_line[LINE_COLUMN] ? LINE_ROW : LINE_COLUMN;
        bit = field_start(bit, grid->spots_on[line]);
        bitset_flip(packing->bottoms, bit);
        for (uint32_t spot = 0; spot < grid->live; spot++) {
            if (grid->spots[spot].lines[kind] != line)
                continue;
            packing->bits_of[spot][kind] = (uint16_t)bit;
            packing->spot_at[bit] = (uint16_t)spot;
            bitset_flip(packing->start, bit++);
        }
        bitset_flip(packing->guards, bit);
        bitset_flip(packing->start, bit++);
    }
}

static void flip_spot(const Packing *packing, uint64_t *state, uint32_t spot)
{
    bitset_flip(state, packing->bits_of[spot][LINE_ROW]);
    bitset_flip(state, packing->bits_of[spot][LINE_COLUMN]);
}

static void find_spared(Packing *packing, uint32_t spots, uint32_t queen)
{
    uint64_t *spared = &packing->spared[(size_t)queen * packing->words];
    memcpy(spared, packing->start, packing->words * sizeof *spared);
    for (uint32_t spot = 0; spot < spots; spot++)
        if (spots_share_a_line(packing->spots[spot], packing->spots[queen]))
            flip_spot(packing, spared, spot);
    for (int kind = LINE_ROW; kind <= LINE_COLUMN; kind++) {
        uint32_t guard = packing->bits_of[queen][kind];
        while (!bitset_has(packing->guards, guard))
            guard++;
        bitset_flip(spared, guard);
    }
}

Packing *packing_new(const Grid *grid)
{
    uint32_t words = words_for(grid);
    Packing *packing = calloc(1, sizeof *packing + (size_t)grid->live * words * sizeof(uint64_t));
    if (!packing)
        return NULL;
    packing->words = words;
    memcpy(packing->spots, grid->spots, grid->live * sizeof *grid->spots);
    lay_out_fields(packing, grid);
    for (uint32_t spot = 0; spot < grid->live; spot++)
        find_spared(packing, grid->live, spot);
    return packing;
}

static void put(const Packing *packing, const uint64_t *before, uint32_t spot, uint64_t *after,
                Trail *trail)
{
    const uint64_t *spared = &packing->spared[(size_t)spot * packing->words];
    for (size_t word = 0, words = packing->words; word < words; word++)
        after[word] = before[word] & spared[word];
    trail->spots[trail->count++] = (uint16_t)spot;
}

typedef enum { NONE_FORCED, SOME_FORCED, ONE_STARVED } Scan;

// Its loop has no branch, so that it is vectorised: this is where the search spends its time.
static Scan find_forced(const Packing *packing, const uint64_t *state, uint64_t *restrict forced)
{
    uint64_t any_starved = 0;
    uint64_t any_forced = 0;
    for (uint32_t word = 0, words = packing->words; word < words; word++) {
        uint64_t open = state[word] & packing->guards[word];
        uint64_t but_one = packing_strip(packing, word, state[word]);
        any_starved |= open & ~but_one;
        any_forced |= forced[word] = open & ~packing_strip(packing, word, but_one);
    }
    return any_starved ? ONE_STARVED : any_forced ? SOME_FORCED : NONE_FORCED;
}

bool packing_settle(const Packing *packing, uint64_t *state, Trail *trail)
{
    uint64_t forced[PACKING_MAX_WORDS];
    Scan scan;
    while ((scan = find_forced(packing, state, forced)) == SOME_FORCED) {
        for (uint32_t word = 0; word < packing->words; word++) {
            // Each queen closes her own line, and may close or starve the others.
            for (uint64_t open; (open = forced[word] & state[word]);) {
                uint64_t last = state[word] & packing_field(packing, word, bits_first(open));
                if (!last)
                    return false;
                put(packing, state, packing_spot(packing, word, bits_first(last)), state, trail);
            }
        }
    }
    return scan == NONE_FORCED;
}

bool packing_drop(const Packing *packing, uint64_t *state, uint32_t spot, Trail *trail)
{
    flip_spot(packing, state, spot);
    return packing_settle(packing, state, trail);
}

bool packing_place(const Packing *packing, const uint64_t *before, uint32_t spot, uint64_t *after,
                   Trail *trail)
{
    put(packing, before, spot, after, trail);
    return packing_settle(packing, after, trail);
}

uint32_t packing_live(const Packing *packing, const uint64_t *state)
{
    int bits = 0;
    for (uint32_t word = 0; word < packing->words; word++)
        bits += bits_count(state[word] & ~packing->guards[word]);
    return (uint32_t)bits / 2;
}
