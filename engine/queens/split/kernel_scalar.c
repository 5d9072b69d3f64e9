// Plain C, for any processor. A plane has a 16-bit word for each lane, with a bit for each of 16
// layers. The loops over lanes have a fixed length, so a compiler can use what vectors there are.
#include "engine/queens/split/kernel.h"

#include <string.h>

#include "engine/common/numbers.h"
#include "engine/queens/vectors.h"

enum { WORD_LAYERS = 16 };

static size_t sift(State *out, const State *list, size_t count, State queen)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        State state = list[i];
        out[kept] = state ^ queen;
        kept += (state & queen) == queen;
    }
    return kept;
}

// Exchanges the bits of `a` that are `shift` above the mask with the bits of `b` under it.
static inline void swap_bits(uint16_t *restrict a, uint16_t *restrict b, int shift, uint16_t mask)
{
    for (int lane = 0; lane < LANES; lane++) {
        uint16_t differing = (a[lane] >> shift ^ b[lane]) & mask;
        b[lane] ^= differing;
        a[lane] ^= (uint16_t)(differing << shift);
    }
}

// Turns 16 layers into one word of each diagonal's plane, and clears them.
static void turn_layers(Bench *bench, State *layers, int word, int diagonals)
{
    for (int first = 0; first < diagonals; first += WORD_LAYERS) {
        uint16_t bits[WORD_LAYERS][LANES];
        for (int layer = 0; layer < WORD_LAYERS; layer++)
            for (int lane = 0; lane < LANES; lane++)
                bits[layer][lane] = (uint16_t)(layers[layer * LANES + lane] >> first);
        UNROLLED
        for (int shift = 1; shift < WORD_LAYERS; shift *= 2)
            for (int i = 0; i < WORD_LAYERS; i++)
                if (!(i & shift))
                    swap_bits(bits[i], bits[i + shift], shift, UINT16_MAX / ((1 << shift) + 1));
        for (int i = 0; i < int_min(WORD_LAYERS, diagonals - first); i++)
            memcpy(bench->diagonals[first + i].words[word], bits[i], sizeof bits[i]);
    }
    memset(layers, 0, sizeof(State[WORD_LAYERS][LANES]));
}

static void cross_words(uint16_t *restrict square, const uint16_t *rising, const uint16_t *falling)
{
    for (int lane = 0; lane < LANES; lane++)
        square[lane] = rising[lane] & falling[lane];
}

static void cross_planes(Bench *bench, const Finish *finish, int words)
{
    for (unsigned rows = finish->rows; rows; rows &= rows - 1) {
        int row = bits_first(rows);
        for (unsigned columns = finish->endings->columns; columns; columns &= columns - 1) {
            int column = bits_first(columns);
            Crossing square = finish->quarter->squares[row][column];
            for (int w = 0; w < words; w++)
                cross_words(bench->squares[row][column].words[w],
                            bench->diagonals[square.rising].words[w],
                            bench->diagonals[square.falling].words[w]);
        }
    }
}

static inline uint16_t ones_by_nibble(uint16_t bits)
{
    bits -= bits >> 1 & 0x5555;
    return (bits & 0x3333) + (bits >> 2 & 0x3333);
}

static inline uint16_t ones_in_both(uint16_t a, uint16_t b)
{
    uint16_t nibbles = ones_by_nibble(a) + ones_by_nibble(b);
    uint16_t bytes = (nibbles & 0x0f0f) + (nibbles >> 4 & 0x0f0f);
    return (uint16_t)(bytes * 0x0101) >> 8;
}

static void count_pair(const Bench *bench, const RowPair *rows, const ColumnPair *columns,
                       int words)
{
    const Plane *upper = planes_at(bench, rows->upper);
    const Plane *lower = planes_at(bench, rows->lower);
    uint16_t ways[LANES] = {0};
    for (int w = 0; w < words; w++) {
        const uint16_t *upper_left = upper[columns->left].words[w];
        const uint16_t *upper_right = upper[columns->right].words[w];
        const uint16_t *lower_left = lower[columns->left].words[w];
        const uint16_t *lower_right = lower[columns->right].words[w];
        for (int lane = 0; lane < LANES; lane++)
            ways[lane] += ones_in_both(upper_left[lane] & lower_right[lane],
                                       upper_right[lane] & lower_left[lane]);
    }
    uint16_t *cells = rows->table[columns->place].lanes;
    for (int lane = 0; lane < LANES; lane++) {
        uint16_t sum = cells[lane] + ways[lane];
        cells[lane] = sum < ways[lane] ? UINT16_MAX : sum;
    }
}

static void finish_list(Bench *bench, const State *list, size_t count, const Finish *finish)
{
    State *layers = bench->layers;
    int left = (deal_states(layers, list, count, SLOTS_IN_ORDER) + WORD_LAYERS - 1) / WORD_LAYERS;
    for (; left > 0; left -= PLANE_WORDS) {
        int words = int_min(left, PLANE_WORDS);
        for (int w = 0; w < words; w++, layers += WORD_LAYERS * LANES)
            turn_layers(bench, layers, w, finish->quarter->diagonals);
        cross_planes(bench, finish, words);
        for (int c = 0; c < finish->endings->count; c++)
            for (int r = 0; r < finish->row_pair_count; r++)
                if (finish->row_pairs[r].gap != finish->endings->pairs[c].gap)
                    count_pair(bench, &finish->row_pairs[r], &finish->endings->pairs[c], words);
    }
}

static bool multiply(const Cells light[LANES], const Cells dark[LANES], uint64_t *sum)
{
    uint64_t total = 0;
    uint16_t seen = 0;
    for (int i = 0; i < LANES; i++)
        for (int j = 0; j < LANES; j++)
            seen |= light[i].lanes[j] | dark[i].lanes[j];
    for (int i = 0; i < LANES; i++)
        for (int j = 0; j < LANES; j++)
            total += (uint64_t)light[i].lanes[j] * dark[j].lanes[i];
    *sum += total;
    return seen < CELL_LIMIT;
}

const SplitKernel SPLIT_KERNEL_SCALAR = {sift, finish_list, multiply};
