#include "engine/queens/split/rooms.h"

#include "engine/common/numbers.h"
#include "engine/queens/split/colour.h"
#include "engine/queens/split/cover.h"

enum {
    LEAST_PASS_SETS = 10, // with fewer, the count is several times slower
    LEAST_STATES = 1 << 16,
    MOST_STATES = 1 << 23,
};

static size_t clamp(size_t value, size_t least, size_t most)
{
    return value < least ? least : value > most ? most : value;
}

// The most chunks that the colour with these columns in the even rows has.
static size_t most_chunks(const SplitPlan *plan, Parity parity)
{
    int columns = plan->quarters.by_parity[EVEN][parity].columns.count;
    int lanes = choices(columns, columns / 2);
    if (symmetry_faces(&plan->symmetry) > 1) {
        int own_mirrors = choices(columns / 2, columns / 4);
        lanes = (lanes + own_mirrors) / 2;
    }
    return (size_t)(lanes + LANES - 1) / LANES;
}

static size_t largest_table(const SplitPlan *plan, Parity other)
{
    return symmetry_faces(&plan->symmetry) * most_chunks(plan, other) * LANES + TABLE_SKEW;
}

Rooms rooms_within(const SplitPlan *plan, size_t bytes)
{
    const Quarter *odd = plan->quarters.by_parity[ODD];
    int lines = int_max(odd[EVEN].columns.count, odd[ODD].columns.count);
    size_t set_cells = most_chunks(plan, EVEN) * largest_table(plan, ODD);
    size_t sets = (size_t)split_widest_block(plan);

    Rooms rooms = {.pairs = {colour_most_pairs(&odd[ODD]), colour_most_pairs(&odd[EVEN])},
                   .longest_finish = (size_t)64 << lines / 2,
                   .dark_cells = MOST_GROUP_SETS * largest_table(plan, EVEN)};
    rooms.layers = (rooms.longest_finish + STATE_BLOCK) * LANES;

    // Lists grow about four times with each line. They get a quarter of what there is, at most.
    size_t of_use = clamp((size_t)1 << 2 * lines >> 2, LEAST_STATES, MOST_STATES);
    rooms.states = of_use;
    while (rooms.states > LEAST_STATES && rooms.states > of_use / 16 &&
           rooms.states * sizeof(State) > bytes / 4)
        rooms.states /= 2;
    size_t left = bytes > rooms_bytes(&rooms) ? bytes - rooms_bytes(&rooms) : 0;
    rooms.light_cells =
        clamp(left / sizeof(Cells), clamp(sets, 1, LEAST_PASS_SETS) * set_cells, sets * set_cells);
    return rooms;
}

size_t rooms_bytes(const Rooms *rooms)
{
    return (rooms->pairs[0] + rooms->pairs[1]) * sizeof(ColumnPair) +
           (rooms->layers + rooms->states) * sizeof(State) +
           (rooms->dark_cells + rooms->light_cells) * sizeof(Cells);
}
