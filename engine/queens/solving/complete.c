#include "engine/queens/solving/complete.h"

#include <stdlib.h>

#include "engine/queens/solving/lookahead.h"
#include "engine/queens/solving/weights.h"

enum {
    NODE_ROUNDS = 5,         // of scaling, from the weights of the node before, wherever that was
    ROOT_ROUNDS_PER_ROW = 2, // at most, from weights that know nothing
    WEIGH_MIN_ROWS = 11,     // below this, searching is cheaper than weighing
    WEIGH_SPOTS = 8192,      // a larger grid is weighed once in live / WEIGH_SPOTS nodes
    FIRST_RESTART = 2000,    // dead ends; each run may meet twice as many as the one before
    STEPS_PER_SPOT = 4,

    // Between runs, lookahead gets most of the time on a board that suits it.
    SPARSE_SPOTS_PER_ROW = 8,
    DENSE_SPOTS_PER_ROW = 12,
    DEAD_ENDS_PER_PRUNING = 2, // about 1 where the bound does the work, and 10 on random boards
    CHOICES_PER_DEAD_END = 32,
    LOOKAHEAD_MIN_ROWS = 16, // fewer are decided before it would pay
};

// A choice is favoured by up to this much at random, so that restarts and seeds differ.
static const double NOISE = 0.1;

typedef struct {
    Grid grid;
    Weights weights;
    Lookahead *lookahead; // NULL until it is wanted
    Effort *effort;
    Random *random;
    Spot *queens; // by the rows left when each was placed, less one
    uint64_t dead_ends_left;
    uint64_t prunings;        // the weighings of this run that dropped a spot
    uint32_t unweighed_spots; // what must be paid off before the next weighing
} Search;

size_t complete_search_bytes(int32_t empty_rows)
{
    uint32_t rows = (uint32_t)empty_rows;
    return (size_t)rows * rows * sizeof(Spot) +
           (rows >= LOOKAHEAD_MIN_ROWS ? lookahead_bytes(rows) : 0);
}

// Whether each kind of line still has one for every queen to come.
static bool has_enough_lines(const Grid *grid, uint32_t rows)
{
    for (int kind = 0; kind < LINE_KINDS; kind++) {
        uint32_t live = 0;
        for (uint32_t line = grid->first_line[kind]; line < grid->first_line[kind + 1]; line++)
            live += grid->spots_on[line] > 0;
        if (live < rows)
            return false;
    }
    return true;
}

// The row or column with the fewest live spots.
static uint32_t tightest_line(const Grid *grid)
{
    uint32_t tightest = 0;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t line = 0; line < grid->first_line[LINE_FALLING]; line++) {
        if (grid->spots_on[line] > 0 && grid->spots_on[line] < fewest) {
            fewest = grid->spots_on[line];
            tightest = line;
        }
    }
    return tightest;
}

typedef enum { WEIGHTS_MOVING, WEIGHTS_SETTLED, WEIGHTS_EXPIRED } Weighing;

static Weighing weigh_and_prune(Search *search)
{
    bool settled = false;
    for (int i = 0; i < NODE_ROUNDS && !settled; i++) {
        if (!effort_work(search->effort, (uint64_t)search->grid.live * STEPS_PER_SPOT))
            return WEIGHTS_EXPIRED;
        settled = weights_improve(&search->weights, &search->grid);
    }
    weights_prune(&search->weights, &search->grid);
    return settled ? WEIGHTS_SETTLED : WEIGHTS_MOVING;
}

// Weights that never settle are on their way to a proof, which a large board takes long to reach.
static void weigh_root(Search *search, uint32_t rows)
{
    weights_reset(&search->weights, &search->grid);
    search->unweighed_spots = 0;
    if (rows < WEIGH_MIN_ROWS)
        return;
    for (uint32_t round = 0; round < ROOT_ROUNDS_PER_ROW * rows; round += NODE_ROUNDS) {
        if (!has_enough_lines(&search->grid, rows) || weigh_and_prune(search) != WEIGHTS_MOVING)
            return;
    }
}

static bool is_time_to_weigh(Search *search, uint32_t rows, uint32_t tightest)
{
    if (rows < WEIGH_MIN_ROWS || search->grid.spots_on[tightest] == 1)
        return false;
    bool due = search->unweighed_spots <= WEIGH_SPOTS;
    search->unweighed_spots = due ? search->grid.live : search->unweighed_spots - WEIGH_SPOTS;
    return due;
}

// The spot with the largest share for the tightness of its row or column: on `line`, or anywhere
// if the shares are fresh.
static uint32_t choose_spot(Search *search, uint32_t line, bool anywhere)
{
    const Grid *grid = &search->grid;
    uint32_t choice = 0;
    double best = 0;
    for (uint32_t i = 0; i < grid->live; i++) {
        uint32_t row = grid->spots[i].lines[LINE_ROW];
        uint32_t column = grid->spots[i].lines[LINE_COLUMN];
        if (!anywhere && row != line && column != line)
            continue;
        uint32_t rivals =
            grid->spots_on[grid->spots_on[row] < grid->spots_on[column] ? row : column];
        double worth = weights_share(&search->weights, &grid->spots[i]) / rivals;
        if (worth * (1 + NOISE) <= best)
            continue;
        worth *= 1 + NOISE * random_unit(search->random);
        if (worth > best) {
            best = worth;
            choice = i;
        }
    }
    return choice;
}

// Tries a spot with a queen, then goes on without it. The caller restores the grid.
static QueensOutcome fill(Search *search, uint32_t rows)
{
    Grid *grid = &search->grid;
    if (rows == 0)
        return QUEENS_SOLVED;

    while (has_enough_lines(grid, rows)) {
        uint32_t tightest = tightest_line(grid);
        bool weighed = is_time_to_weigh(search, rows, tightest);
        if (weighed) {
            uint32_t before = grid->live;
            if (weigh_and_prune(search) == WEIGHTS_EXPIRED)
                return QUEENS_UNKNOWN;
            if (grid->live < before) {
                search->prunings++;
                continue;
            }
        }
        if (!effort_node(search->effort, grid->live + grid_lines(grid)))
            return QUEENS_UNKNOWN;

        uint32_t choice = choose_spot(search, tightest, weighed);
        search->queens[rows - 1] = grid->spots[choice];
        grid_drop(grid, choice);
        uint32_t without_it = grid->live;
        grid_drop_attacked(grid, search->queens[rows - 1]);
        QueensOutcome outcome = fill(search, rows - 1);
        if (outcome != QUEENS_IMPOSSIBLE)
            return outcome;
        grid_restore(grid, without_it);
    }
    return search->dead_ends_left-- > 0 ? QUEENS_IMPOSSIBLE : QUEENS_UNKNOWN;
}

// Lookahead knows nothing of the bound, so where that did much, it wins only on the sparsest
// boards.
static bool suits_lookahead(const Search *search, uint32_t rows, uint64_t dead_ends)
{
    bool bound_did_much = search->prunings >= dead_ends / DEAD_ENDS_PER_PRUNING;
    uint32_t most_per_row = bound_did_much ? SPARSE_SPOTS_PER_ROW : DENSE_SPOTS_PER_ROW;
    return rows >= LOOKAHEAD_MIN_ROWS && search->grid.live <= most_per_row * rows &&
           packing_fits(&search->grid);
}

static QueensOutcome look_ahead(Search *search, uint64_t choices)
{
    if (!search->lookahead && !(search->lookahead = lookahead_new(&search->grid)))
        return QUEENS_NO_MEMORY;
    return lookahead_search(search->lookahead, choices, search->effort, search->queens);
}

static QueensOutcome fill_with_restarts(Search *search, uint32_t rows)
{
    uint32_t all_spots = search->grid.live;
    for (uint64_t dead_ends = FIRST_RESTART;; dead_ends *= 2) {
        search->dead_ends_left = dead_ends;
        search->prunings = 0;
        weigh_root(search, rows);
        QueensOutcome outcome = fill(search, rows);
        if (outcome != QUEENS_UNKNOWN || effort_is_spent(search->effort))
            return outcome;
        grid_restore(&search->grid, all_spots);
        if (suits_lookahead(search, rows, dead_ends))
            outcome = look_ahead(search, CHOICES_PER_DEAD_END * dead_ends);
        if (outcome != QUEENS_UNKNOWN || effort_is_spent(search->effort))
            return outcome;
    }
}

// Puts a solution's queens on `solved`, unless that is NULL.
static QueensOutcome run(const Placement *start, Placement *solved, Effort *effort, Random *random)
{
    uint32_t rows = (uint32_t)start->empty_rows;
    Search search = {.effort = effort, .random = random, .queens = calloc(rows + 1, sizeof(Spot))};
    QueensOutcome outcome = QUEENS_NO_MEMORY;
    if (search.queens && grid_init(&search.grid, start) &&
        weights_init(&search.weights, &search.grid))
        outcome = fill_with_restarts(&search, rows);

    for (uint32_t i = 0; solved && outcome == QUEENS_SOLVED && i < rows; i++) {
        const uint32_t *lines = search.queens[i].lines;
        placement_put(solved, search.grid.coordinates[lines[LINE_ROW]],
                      search.grid.coordinates[lines[LINE_COLUMN]]);
    }
    lookahead_free(search.lookahead);
    weights_release(&search.weights);
    grid_release(&search.grid);
    free(search.queens);
    return outcome;
}

QueensOutcome complete_search(Placement *placement, Effort *effort, Random *random)
{
    return run(placement, placement, effort, random);
}

QueensOutcome complete_search_decide(const Placement *placement, Effort *effort, Random *random)
{
    return run(placement, NULL, effort, random);
}
