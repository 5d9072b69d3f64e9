#include "engine/queens/counting/symmetric.h"

#include "engine/queens/bits.h"
#include "engine/queens/counting/count.h"

enum { SHARD_ROWS = 9, POLL_ROWS = 6, SYMMETRIES = 8 };

// Only the top half is searched: each queen brings its opposite with it.
typedef struct {
    int n;
    const Control *control;
    Symmetric *found;
    int columns[COUNT_MAX_N];
} Search;

typedef struct {
    uint64_t columns;
    uint64_t falling; // by column - row + n - 1
    uint64_t rising;  // by column + row
} Taken;

static int prefix_rows(int n)
{
    return n / 2 > SHARD_ROWS ? n / 2 - SHARD_ROWS : 0;
}

uint64_t symmetric_shards(int n)
{
    uint64_t shards = 1;
    for (int row = 0; row < prefix_rows(n); row++)
        shards *= (uint64_t)(row == 0 ? n / 2 : n);
    return shards;
}

static Taken take_pair(Search *search, Taken taken, int row, int column)
{
    int last = search->n - 1;
    search->columns[row] = column;
    search->columns[last - row] = last - column;
    taken.columns |= bit_at(column) | bit_at(last - column);
    taken.falling |= bit_at(last + column - row) | bit_at(last - column + row);
    taken.rising |= bit_at(column + row) | bit_at(2 * last - column - row);
    return taken;
}

static bool survives_quarter_turn(const Search *search)
{
    for (int row = 0; row < search->n; row++) {
        if (search->columns[search->columns[row]] != search->n - 1 - row)
            return false;
    }
    return true;
}

static bool fill(Search *search, int row, Taken taken, uint64_t prefix)
{
    int n = search->n;
    if (row == n / 2) {
        int mirror_images = n > 1 ? 2 : 1;
        search->found->half_turn += mirror_images;
        search->found->quarter_turn += survives_quarter_turn(search) ? mirror_images : 0;
        return true;
    }
    if (n / 2 - row == POLL_ROWS && control_stopped(search->control))
        return false;

    int width = row == 0 ? n / 2 : n; // the rest of the first row gives the mirror images
    uint64_t safe =
        bits_below(width) & ~(taken.columns | taken.falling >> (n - 1 - row) | taken.rising >> row);
    if (row < prefix_rows(n)) {
        safe &= bit_at((int)(prefix % (uint64_t)width));
        prefix /= (uint64_t)width;
    }
    for (; safe; safe &= safe - 1) {
        if (!fill(search, row + 1, take_pair(search, taken, row, bits_first(safe)), prefix))
            return false;
    }
    return true;
}

bool symmetric_count(int n, uint64_t shard, const Control *control, Symmetric *found)
{
    Search search = {.n = n, .control = control, .found = found};
    // A queen on a long diagonal would attack its opposite, unless it is in the centre.
    Taken taken = {.falling = bit_at(n - 1), .rising = bit_at(n - 1)};
    if (n % 2)
        taken = take_pair(&search, taken, n / 2, n / 2);
    return fill(&search, 0, taken, shard);
}

uint64_t unique_solutions(uint64_t total, Symmetric symmetric)
{
    // No reflection leaves a solution unchanged, but for the lone queen: rounding up covers it.
    uint64_t unchanged = total + symmetric.half_turn + 2 * symmetric.quarter_turn;
    return (unchanged + SYMMETRIES - 1) / SYMMETRIES;
}
