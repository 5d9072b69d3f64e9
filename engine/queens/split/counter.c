#include "engine/queens/split/counter.h"

#include <assert.h>
#include <string.h>
#include <time.h>

#include "engine/common/numbers.h"
#include "engine/common/pages.h"
#include "engine/queens/split/rooms.h"
#include "engine/queens/split/sweep.h"

typedef enum { LIGHT, DARK } Shade;

// Consecutive sets of odd rows.
typedef struct {
    int first;
    int count;
    LineSet sets[2][MOST_BLOCK_SETS]; // by shade
    Cover covers[2];
    size_t chunk_cells; // from one light chunk's tables to the next's
} Pass;

struct SplitCounter {
    const SplitPlan *plan;
    size_t bytes;
    Cells *light; // by light chunk, then by set of odd rows
    size_t light_room;
    Cells *dark; // by member of the group being swept

    RowSets rows;
    bool has_lanes;
    int step; // in the pass: the light chunks, then the dark ones
    uint64_t sum;
    bool overflowed;
    Colour colours[2];
    Pass pass;
    Sweep sweep;
};

static Rooms rooms_for(const SplitPlan *plan, size_t bytes)
{
    return rooms_within(plan, bytes > sizeof(SplitCounter) ? bytes - sizeof(SplitCounter) : 0);
}

size_t split_least_bytes(const SplitPlan *plan)
{
    Rooms rooms = rooms_for(plan, 0);
    return sizeof(SplitCounter) + rooms_bytes(&rooms);
}

size_t split_most_bytes(const SplitPlan *plan)
{
    Rooms rooms = rooms_for(plan, SIZE_MAX);
    return sizeof(SplitCounter) + rooms_bytes(&rooms);
}

SplitCounter *split_counter_new(const SplitPlan *plan, const SplitKernel *kernel, size_t bytes)
{
    Rooms rooms = rooms_for(plan, bytes);
    SplitCounter *counter = pages_new(sizeof *counter + rooms_bytes(&rooms));
    if (!counter)
        return NULL;
    counter->plan = plan;
    counter->bytes = sizeof *counter + rooms_bytes(&rooms);

    Sweep *sweep = &counter->sweep;
    sweep->kernel = kernel;
    sweep->bench.layers = (State *)(counter + 1);
    sweep->longest_finish = rooms.longest_finish;
    sweep->states = sweep->bench.layers + rooms.layers;
    sweep->room = rooms.states;
    counter->dark = (Cells *)(sweep->states + rooms.states);
    counter->light = counter->dark + rooms.dark_cells;
    counter->light_room = rooms.light_cells;

    ColumnPair *pairs = (ColumnPair *)(counter->light + rooms.light_cells);
    for (Shade shade = LIGHT; shade <= DARK; shade++) {
        Colour *colour = &counter->colours[shade];
        colour->parity = shade == LIGHT ? EVEN : ODD;
        colour->even = &plan->quarters.by_parity[EVEN][colour->parity];
        colour->odd = &plan->quarters.by_parity[ODD][!colour->parity];
        colour->pairs = pairs;
        pairs += rooms.pairs[shade];
    }
    return counter;
}

void split_counter_free(SplitCounter *counter)
{
    if (counter)
        pages_free(counter, counter->bytes);
}

static int steps_in_pass(const SplitCounter *counter)
{
    return counter->colours[LIGHT].chunks + counter->colours[DARK].chunks;
}

static SplitStatus find_lanes(SplitCounter *counter, const Control *control)
{
    const Symmetry *symmetry = &counter->plan->symmetry;
    Colour *colours = counter->colours;
    for (Shade shade = LIGHT; shade <= DARK; shade++) {
        if (!colour_find_lanes(&colours[shade], symmetry, counter->rows.even_rows, control))
            return SPLIT_STOPPED;
        if (colours[shade].lane_count == 0)
            return SPLIT_DONE;
    }
    colour_face(&colours[LIGHT], &colours[DARK], symmetry);
    colour_face(&colours[DARK], &colours[LIGHT], symmetry);
    counter->has_lanes = true;
    return SPLIT_MORE;
}

// Sets that agree in their central rows share the most, so a pass is cut at such a boundary.
static int sets_in_pass(const SplitCounter *counter, int first)
{
    const Colour *light = &counter->colours[LIGHT];
    size_t room = counter->light_room / ((size_t)light->chunks * light->table_size);
    assert(room > 0);
    const LineSet *sets = counter->rows.odd_rows + first;
    int count = counter->rows.count - first;
    for (int outer = counter->plan->block_rows;; outer--) {
        while (sets[count - 1] >> outer != sets[0] >> outer)
            count--;
        if ((size_t)count <= room)
            return count;
    }
}

static void begin_pass(SplitCounter *counter, int first)
{
    Pass *pass = &counter->pass;
    const Lines *rows = &counter->colours[LIGHT].odd->rows;
    pass->first = first;
    pass->count = sets_in_pass(counter, first);
    pass->chunk_cells = (size_t)pass->count * counter->colours[LIGHT].table_size;
    for (int i = 0; i < pass->count; i++) {
        pass->sets[LIGHT][i] = counter->rows.odd_rows[first + i];
        pass->sets[DARK][i] = pass->sets[LIGHT][i] ^ all_of(rows);
    }
    for (Shade shade = LIGHT; shade <= DARK; shade++)
        cover_sets(&pass->covers[shade], rows, pass->sets[shade], pass->count);
}

static Cells *light_table(const SplitCounter *counter, int chunk, int set)
{
    return counter->light + chunk * counter->pass.chunk_cells +
           (size_t)set * counter->colours[LIGHT].table_size;
}

static Cells *dark_table(const SplitCounter *counter, int member)
{
    return counter->dark + (size_t)member * counter->colours[DARK].table_size;
}

static Cells *open_light_table(void *context, const Group *group, int member, bool first_slice)
{
    SplitCounter *counter = context;
    int set = counter->pass.covers[LIGHT].members[group->first + member];
    Cells *table = light_table(counter, counter->step, set);
    if (first_slice)
        memset(table, 0, counter->colours[LIGHT].table_size * sizeof *table);
    return table;
}

static void keep_light_tables(void *context, const Group *group)
{
    (void)context;
    (void)group;
}

static Cells *open_dark_table(void *context, const Group *group, int member, bool first_slice)
{
    (void)group;
    (void)first_slice;
    SplitCounter *counter = context;
    Cells *table = dark_table(counter, member);
    memset(table, 0, counter->colours[DARK].table_size * sizeof *table);
    return table;
}

// A dark chunk's table for one set of odd rows, and the light tables that it meets.
typedef struct {
    const SplitCounter *counter;
    int set;
    int dark_chunk;
    const Cells *dark;
} Meeting;

static const Cells *light_tile(const Meeting *meeting, int face, int light_chunk)
{
    int tile = face * meeting->counter->colours[DARK].chunks + meeting->dark_chunk;
    return light_table(meeting->counter, light_chunk, meeting->set) + tile * LANES;
}

static const Cells *dark_tile(const Meeting *meeting, int face, int light_chunk)
{
    return meeting->dark + (face * meeting->counter->colours[LIGHT].chunks + light_chunk) * LANES;
}

// `dark_lane` is within the chunk, and `light_lane` is any.
static int64_t product_of(const Meeting *meeting, int faces, int light_lane, int dark_lane)
{
    int chunk = light_lane / LANES;
    int lane = light_lane % LANES;
    int64_t product = 0;
    for (int face = 0; face < faces; face++)
        product += (int64_t)light_tile(meeting, face, chunk)[dark_lane].lanes[lane] *
                   dark_tile(meeting, face, chunk)[lane].lanes[dark_lane];
    return product;
}

// The few terms with tied columns weigh less than the rest, so they have been given too much.
static int64_t overweight(const Meeting *meeting, Ties ties)
{
    const SplitCounter *counter = meeting->counter;
    const Symmetry *symmetry = &counter->plan->symmetry;
    const Colour *light = &counter->colours[LIGHT];
    const Colour *dark = &counter->colours[DARK];
    int faces = symmetry_faces(symmetry);
    int usual = symmetry_weight(symmetry, light->even_rows, ties);
    int64_t excess = 0;
    int first = meeting->dark_chunk * LANES;
    for (int lane = 0; lane < int_min(LANES, dark->lane_count - first); lane++) {
        ties.odd_columns = dark->lanes[first + lane].ties;
        ties.even_columns = 0;
        int lighter = usual - symmetry_weight(symmetry, light->even_rows, ties);
        for (int other = 0; lighter && other < light->lane_count; other++)
            if (!light->lanes[other].ties)
                excess += lighter * product_of(meeting, faces, other, lane);
        for (int i = 0; i < light->tied_count; i++) {
            ties.even_columns = light->lanes[light->tied[i]].ties;
            lighter = usual - symmetry_weight(symmetry, light->even_rows, ties);
            if (lighter)
                excess += lighter * product_of(meeting, faces, light->tied[i], lane);
        }
    }
    return excess;
}

static void multiply_dark_tables(void *context, const Group *group)
{
    SplitCounter *counter = context;
    const Symmetry *symmetry = &counter->plan->symmetry;
    const Colour *light = &counter->colours[LIGHT];
    for (int member = 0; member < group->count; member++) {
        Meeting meeting = {counter, counter->pass.covers[DARK].members[group->first + member],
                           counter->step - light->chunks, dark_table(counter, member)};
        uint64_t sum = 0;
        for (int face = 0; face < symmetry_faces(symmetry); face++)
            for (int chunk = 0; chunk < light->chunks; chunk++)
                if (!counter->sweep.kernel->multiply(light_tile(&meeting, face, chunk),
                                                     dark_tile(&meeting, face, chunk), &sum))
                    counter->overflowed = true;
        LineSet odd_rows = counter->pass.sets[LIGHT][meeting.set];
        Ties ties = {.odd_rows = symmetry_row_ties(symmetry, light->even_rows, odd_rows)};
        counter->sum += sum * (uint64_t)symmetry_weight(symmetry, light->even_rows, ties) -
                        (uint64_t)overweight(&meeting, ties);
    }
}

static SplitStatus take_step(SplitCounter *counter, const Control *control)
{
    int light_chunks = counter->colours[LIGHT].chunks;
    Shade shade = counter->step < light_chunks ? LIGHT : DARK;
    SweepOrder order = {
        .colour = &counter->colours[shade],
        .chunk = shade == LIGHT ? counter->step : counter->step - light_chunks,
        .sets = counter->pass.sets[shade],
        .cover = &counter->pass.covers[shade],
        .tables = shade == LIGHT ? (Tables){counter, open_light_table, keep_light_tables}
                                 : (Tables){counter, open_dark_table, multiply_dark_tables},
        .control = control,
    };
    SweepStatus status = sweep_chunk(&counter->sweep, &order);
    if (status != SWEEP_DONE)
        return status == SWEEP_STOPPED ? SPLIT_STOPPED : SPLIT_NO_ROOM;
    return counter->overflowed ? SPLIT_OVERFLOW : SPLIT_MORE;
}

static void clear(SplitCounter *counter)
{
    counter->has_lanes = counter->overflowed = false;
    counter->pass.first = counter->pass.count = counter->step = 0;
    counter->sum = 0;
}

void split_begin(SplitCounter *counter, uint64_t shard)
{
    split_shard_rows(counter->plan, shard, &counter->rows);
    clear(counter);
}

SplitStatus split_step(SplitCounter *counter, const Control *control)
{
    if (!counter->has_lanes)
        return counter->rows.count > 0 ? find_lanes(counter, control) : SPLIT_DONE;
    Pass *pass = &counter->pass;
    if (counter->step == 0)
        begin_pass(counter, pass->first);
    SplitStatus status = take_step(counter, control);
    if (status != SPLIT_MORE || ++counter->step < steps_in_pass(counter))
        return status;
    counter->step = 0;
    pass->first += pass->count;
    return pass->first < counter->rows.count ? SPLIT_MORE : SPLIT_DONE;
}

double split_progress(const SplitCounter *counter)
{
    if (!counter->has_lanes)
        return 0;
    double of_pass = (double)counter->step / steps_in_pass(counter);
    return (counter->pass.first + of_pass * counter->pass.count) / counter->rows.count;
}

uint64_t split_sum(const SplitCounter *counter)
{
    return counter->sum;
}

double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int blocks_in(const SplitCounter *counter)
{
    const LineSet *sets = counter->rows.odd_rows;
    int outer = counter->plan->block_rows;
    int blocks = 1;
    for (int i = 1; i < counter->rows.count; i++)
        blocks += sets[i] >> outer != sets[i - 1] >> outer;
    return blocks;
}

SplitStatus split_sample_seconds(SplitCounter *counter, Random *random, const Control *control,
                                 double *seconds)
{
    double chance = split_draw_rows(counter->plan, random, &counter->rows);
    clear(counter);
    double started = thread_seconds();
    SplitStatus status = counter->rows.count > 0 ? find_lanes(counter, control) : SPLIT_DONE;
    *seconds = (thread_seconds() - started) * blocks_in(counter) / chance;
    if (status != SPLIT_MORE)
        return status;

    int drawn = (int)random_below(random, (uint32_t)counter->rows.count);
    int first = 0;
    while (first + sets_in_pass(counter, first) <= drawn)
        first += sets_in_pass(counter, first);
    started = thread_seconds();
    begin_pass(counter, first);
    chance *= (double)counter->pass.count / counter->rows.count;
    *seconds += (thread_seconds() - started) / chance;

    // One light chunk's tables stand in for them all. A first touch of memory is slow, but rare.
    memset(counter->light, 0, counter->pass.chunk_cells * sizeof *counter->light);
    counter->pass.chunk_cells = 0;
    int first_step = 0;
    for (Shade shade = LIGHT; shade <= DARK && status == SPLIT_MORE; shade++) {
        int chunks = counter->colours[shade].chunks;
        counter->step = first_step + (int)random_below(random, (uint32_t)chunks);
        first_step += chunks;
        started = thread_seconds();
        status = take_step(counter, control);
        *seconds += (thread_seconds() - started) * chunks / chance;
    }
    return status == SPLIT_MORE ? SPLIT_DONE : status;
}
