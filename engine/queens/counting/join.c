// A shard fixes which western columns the top half has, and tries the eastern ones that can go with
// them. On an odd board it also fixes the middle row's queen, which both halves must avoid.
//
// With no middle row, or its queen in the centre, mirroring and flipping the board carry one share
// of the columns to another, and one share stands for up to four. Otherwise each solution has
// exactly one image with the middle row's queen in the west and the middle column's queen in the
// north, nearer to the edge; that image stands for eight.
#include "engine/queens/counting/join.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "engine/queens/bits.h"
#include "engine/queens/counting/quadrants.h"
#include "engine/queens/counting/sieve.h"

enum { TOP, BOTTOM, HALVES };
enum { SYMMETRIES = 8, SHARE_SYMMETRIES = 4, WHOLE_SHARD_SIDE = 9, PARTS_GROWTH_BITS = 3 };

// One running shard's lists. They are kept for the next, which then touches no new pages.
typedef struct Workspace {
    Shelf west[HALVES]; // with the queens of the middle lines
    Shelf moved;
    Shelf filtered;
    KeyList halves[HALVES];
    Sieve sieve;
    struct Workspace *next;
} Workspace;

struct JoinPlan {
    int n;
    int side;       // of a quadrant
    int odd;        // 1 if there are middle lines
    int diagonals;  // of each direction, that join the halves or cross the middle row
    uint32_t parts; // how many shards share one set of western columns
    const KeyKernels *kernels;
    pthread_mutex_t lock; // for what follows
    Quadrants quadrants;  // read without it once built
    Workspace *idle;
};

typedef struct {
    const JoinPlan *plan;
    Workspace *space;
    int middle;            // the column of the middle row's queen; `side` if there is no such row
    uint32_t west[HALVES]; // each half's columns there
} Shard;

JoinPlan *join_plan_new(int n, CountKernel kernel)
{
    JoinPlan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return NULL;
    plan->n = n;
    plan->side = n / 2;
    plan->odd = n % 2;
    plan->diagonals = n - 1 + plan->odd;
    plan->parts = 1;
    for (int side = WHOLE_SHARD_SIDE; side < plan->side; side++)
        plan->parts <<= PARTS_GROWTH_BITS;
    plan->kernels = key_kernels(kernel);
    pthread_mutex_init(&plan->lock, NULL);
    quadrants_init(&plan->quadrants, plan->side);
    return plan;
}

static void free_workspace(Workspace *space)
{
    for (int half = 0; half < HALVES; half++) {
        free(space->west[half].list.keys);
        free(space->halves[half].keys);
    }
    free(space->moved.list.keys);
    free(space->filtered.list.keys);
    sieve_release(&space->sieve);
    free(space);
}

void join_plan_free(JoinPlan *plan)
{
    if (!plan)
        return;
    while (plan->idle) {
        Workspace *space = plan->idle;
        plan->idle = space->next;
        free_workspace(space);
    }
    quadrants_release(&plan->quadrants);
    pthread_mutex_destroy(&plan->lock);
    free(plan);
}

uint64_t join_plan_shards(const JoinPlan *plan)
{
    uint64_t middles = plan->odd ? (uint64_t)plan->side + 1 : 1;
    return middles * plan->parts << plan->side;
}

size_t join_bytes(int n)
{
    const size_t workspace_bytes = 1 << 20;
    size_t tables = quadrants_bytes(n / 2); // the lists and the heap's gaps grow with them
    return tables + tables / 3 + workspace_bytes;
}

// NULL when stopped or short of memory.
static Workspace *take_workspace(JoinPlan *plan, const Control *control)
{
    Workspace *space = NULL;
    pthread_mutex_lock(&plan->lock);
    if (quadrants_build(&plan->quadrants, plan->kernels, control)) {
        space = plan->idle ? plan->idle : calloc(1, sizeof *space);
        plan->idle = space ? space->next : NULL;
    }
    pthread_mutex_unlock(&plan->lock);
    if (space)
        space->sieve.kernels = plan->kernels;
    return space;
}

static void return_workspace(JoinPlan *plan, Workspace *space)
{
    pthread_mutex_lock(&plan->lock);
    space->next = plan->idle;
    plan->idle = space;
    pthread_mutex_unlock(&plan->lock);
}

// Of a square on a middle line.
static Key key_at(const JoinPlan *plan, int row, int column)
{
    return key_of(column - row + plan->n - 1 - plan->side, column + row - plan->side);
}

static bool move_shelf(const JoinPlan *plan, uint32_t columns, int half, bool east, Shelf *to)
{
    const Shelf *from = &plan->quadrants.shelves[columns];
    to->list.count = 0;
    if (!key_list_reserve(&to->list, from->list.count))
        return false;
    int row = half == TOP ? 0 : plan->side + plan->odd;
    int column = east ? plan->side + plan->odd : 0;
    Key window = bits_below(plan->diagonals);
    KeyMove move = {column - row + plan->odd, column + row - plan->side,
                    window | window << KEY_HALF_BITS};
    plan->kernels->move(key_span(&from->list), move, to->list.keys);
    to->list.count = from->list.count;
    to->cell_count = from->cell_count;
    memcpy(to->starts, from->starts, (from->cell_count + 1) * sizeof *from->starts);
    return true;
}

static bool add_queen_to_all(const JoinPlan *plan, const Shelf *from, Key queen, Shelf *to)
{
    Key padded[1 + KEY_OVERRUN] = {queen};
    to->list.count = 0;
    to->cell_count = from->cell_count;
    for (uint32_t cell = 0; cell < from->cell_count; cell++) {
        if (!key_list_add_cross(&to->list, plan->kernels, shelf_cell(from, cell),
                                (KeySpan){padded, 1}))
            return false;
        to->starts[cell + 1] = (uint32_t)to->list.count;
    }
    return true;
}

static bool is_centred(const Shard *shard)
{
    return shard->middle == shard->plan->side;
}

static bool prepare_west(const Shard *shard, int half)
{
    const JoinPlan *plan = shard->plan;
    Workspace *space = shard->space;
    if (!plan->odd)
        return move_shelf(plan, shard->west[half], half, false, &space->west[half]);

    Key middle_queen = key_at(plan, plan->side, shard->middle);
    if (!move_shelf(plan, shard->west[half], half, false, &space->moved))
        return false;
    if (half == BOTTOM || is_centred(shard))
        return add_queen_to_all(plan, &space->moved, middle_queen, &space->west[half]);

    Key additions[QUADRANT_MAX_SIDE + KEY_OVERRUN] = {0};
    for (int row = 0; row < plan->side; row++)
        additions[row] = row < shard->middle ? key_at(plan, row, plan->side) : 0;
    return add_queen_to_all(plan, &space->moved, middle_queen, &space->filtered) &&
           shelf_extend(&plan->quadrants, plan->kernels, &space->filtered,
                        bits_count(shard->west[TOP]), additions, &space->west[TOP]);
}

// Each row of a half has its queen in the west or in the east.
static bool make_half(const Shard *shard, int half, uint32_t east_columns)
{
    const Shelf *west = &shard->space->west[half];
    Shelf *east = &shard->space->moved;
    KeyList *keys = &shard->space->halves[half];
    keys->count = 0;
    if (!move_shelf(shard->plan, east_columns, half, true, east))
        return false;
    for (uint32_t cell = 0; cell < west->cell_count; cell++) {
        if (!key_list_add_cross(keys, shard->plan->kernels, shelf_cell(west, cell),
                                shelf_cell(east, west->cell_count - 1 - cell)))
            return false;
    }
    return true;
}

// How many shares of the columns this one stands for; 0 if another stands for it. Choosing by a
// hash leaves every shard a like part of its work.
static uint64_t weight_of_share(const Shard *shard, uint32_t top_east)
{
    if (!is_centred(shard))
        return SYMMETRIES;
    int width = 2 * shard->plan->side;
    uint64_t top = shard->west[TOP] | (uint64_t)top_east << shard->plan->side;
    uint64_t mirrored = bits_reversed(top, width);
    uint64_t images[] = {mirrored, top ^ bits_below(width), mirrored ^ bits_below(width)};
    uint64_t fixing = 1;
    for (int i = 0; i < SHARE_SYMMETRIES - 1; i++) {
        if (random_mix(images[i]) < random_mix(top))
            return 0;
        fixing += images[i] == top;
    }
    return SHARE_SYMMETRIES / fixing;
}

static bool count_share(const Shard *shard, uint32_t top_east, uint64_t *count)
{
    const JoinPlan *plan = shard->plan;
    KeyList *halves = shard->space->halves;
    if (!make_half(shard, TOP, top_east) ||
        !make_half(shard, BOTTOM, top_east ^ (uint32_t)bits_below(plan->side)))
        return false;

    int larger = halves[TOP].count > halves[BOTTOM].count ? TOP : BOTTOM;
    KeyList *patterns = &halves[larger];
    if (plan->odd) {
        // Both halves hold the middle row's queen, who must not be taken to attack herself.
        KeyMove drop_her = {.window = ~key_at(plan, plan->side, shard->middle)};
        plan->kernels->move(key_span(patterns), drop_her, patterns->keys);
    }
    return sieve_count(&shard->space->sieve, patterns, key_span(&halves[!larger]), count);
}

static bool count_part(const Shard *shard, uint32_t part, const Control *control, uint64_t *count)
{
    const JoinPlan *plan = shard->plan;
    int east_queens = plan->side - bits_count(shard->west[TOP]) - !is_centred(shard);
    if (!prepare_west(shard, TOP) || !prepare_west(shard, BOTTOM))
        return false;

    uint32_t turn = 0;
    for (uint32_t east = 0; east < bit_at(plan->side); east++) {
        uint64_t weight = bits_count(east) == east_queens ? weight_of_share(shard, east) : 0;
        if (weight == 0 || turn++ % plan->parts != part)
            continue;
        uint64_t pairs = 0;
        if (control_stopped(control) || !count_share(shard, east, &pairs))
            return false;
        *count += weight * pairs;
    }
    return true;
}

bool join_plan_count(JoinPlan *plan, uint64_t shard, const Control *control, uint64_t *count)
{
    uint32_t part = (uint32_t)(shard % plan->parts);
    uint64_t rest = shard / plan->parts;
    uint32_t all_columns = (uint32_t)bits_below(plan->side);
    uint32_t top_west = (uint32_t)rest & all_columns;
    int middle = plan->side - (int)(rest >> plan->side);
    if (top_west >> middle & 1 || middle == 0)
        return true;

    uint32_t bottom_west = all_columns & ~top_west & ~(1U << middle);
    Shard work = {plan, take_workspace(plan, control), middle, {top_west, bottom_west}};
    if (!work.space)
        return false;
    bool finished = count_part(&work, part, control, count);
    return_workspace(plan, work.space);
    return finished;
}
