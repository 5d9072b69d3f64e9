#include "engine/queens/solving/local_search.h"

#include <stdlib.h>

enum {
    GREEDY_LEAST_GAIN = 256, // a pass that places under one waiting queen in this many is idle
    GREEDY_IDLE_PASSES = 4,
    PREFETCH_SEATS = 16,
    STEPS_PER_TRY = 4,
    SHUFFLE_BLOCK = 1 << 14,
};

// Every open row holds one open column. If that square is in conflict, its queen is kept off the
// placement and the row waits, so one bit for each diagonal is enough.
typedef struct {
    int32_t row;
    int32_t column;
} Seat;

typedef struct {
    Placement *placement;
    Effort *effort;
    Random *random;
    Seat *seats; // the waiting ones first
    uint32_t seat_count;
    uint32_t waiting;
} Search;

static void swap_columns(Seat *a, Seat *b)
{
    int32_t column = a->column;
    a->column = b->column;
    b->column = column;
}

static void swap_seats(Seat *a, Seat *b)
{
    Seat seat = *a;
    *a = *b;
    *b = seat;
}

static bool is_safe(const Search *search, const Seat *seat)
{
    return placement_is_safe(search->placement, seat->row, seat->column);
}

static inline bool try_to_place(Search *search, const Seat *seat)
{
    if (!is_safe(search, seat))
        return false;
    placement_put(search->placement, seat->row, seat->column);
    return true;
}

// Gives the open rows the open columns in a random order.
static bool deal(Search *search)
{
    int32_t row = 0;
    int32_t column = 0;
    for (uint32_t i = 0; i < search->seat_count; i++) {
        if (i % SHUFFLE_BLOCK == SHUFFLE_BLOCK - 1 &&
            !effort_work(search->effort, (uint64_t)SHUFFLE_BLOCK * STEPS_PER_TRY))
            return false;
        while (search->placement->columns[row] != NO_QUEEN)
            row++;
        while (placement_takes_column(search->placement, column))
            column++;
        search->seats[i] = (Seat){row++, column++};
        swap_columns(&search->seats[i], &search->seats[random_below(search->random, i + 1)]);
    }
    return true;
}

// Places every waiting queen whose square is safe. The others keep their order.
static bool place_safe_queens(Search *search)
{
    uint32_t still_waiting = 0;
    for (uint32_t i = 0; i < search->waiting; i++) {
        if (!effort_node(search->effort, STEPS_PER_TRY))
            return false;
        if (i + PREFETCH_SEATS < search->waiting) {
            Seat ahead = search->seats[i + PREFETCH_SEATS];
            placement_prefetch(search->placement, ahead.row, ahead.column);
        }
        if (!try_to_place(search, &search->seats[i]))
            swap_seats(&search->seats[i], &search->seats[still_waiting++]);
    }
    search->waiting = still_waiting;
    return true;
}

static void reverse_columns(Seat *seats, uint32_t count)
{
    for (uint32_t i = 0; i < count / 2; i++)
        swap_columns(&seats[i], &seats[count - 1 - i]);
}

// The columns are in random order already, so reversing the two sides of a random split is as good
// as dealing again, and reads memory in order.
static bool place_greedily(Search *search)
{
    search->waiting = search->seat_count;
    for (int idle = 0; search->waiting > 0 && idle < GREEDY_IDLE_PASSES; idle++) {
        uint32_t before = search->waiting;
        uint32_t split = random_below(search->random, before);
        reverse_columns(search->seats, split);
        reverse_columns(search->seats + split, before - split);
        if (!place_safe_queens(search))
            return false;
        if (search->waiting < before - before / GREEDY_LEAST_GAIN)
            idle = 0;
    }
    return true;
}

static void stop_waiting_if_safe(Search *search, uint32_t index)
{
    if (try_to_place(search, &search->seats[index]))
        swap_seats(&search->seats[index], &search->seats[--search->waiting]);
}

// Swaps a waiting row's column with another row's, unless that would leave more rows waiting.
static void try_swap(Search *search, uint32_t index, uint32_t other_index)
{
    Seat *seat = &search->seats[index];
    Seat *other = &search->seats[other_index];
    swap_columns(seat, other);
    if (other_index >= search->waiting) {
        placement_lift(search->placement, other->row);
        if (try_to_place(search, seat)) {
            swap_seats(seat, other);
        } else if (!try_to_place(search, other)) {
            swap_columns(seat, other);
            placement_put(search->placement, other->row, other->column);
        }
    }
    stop_waiting_if_safe(search, index);
}

static bool repair(Search *search, uint64_t patience)
{
    for (uint64_t stale = 0; search->waiting > 0; stale++) {
        if (stale == patience || !effort_node(search->effort, STEPS_PER_TRY))
            return false;
        uint32_t before = search->waiting;
        uint32_t index = random_below(search->random, search->waiting);
        try_swap(search, index, random_below(search->random, search->seat_count));
        if (search->waiting < before)
            stale = 0;
    }
    return true;
}

QueensOutcome local_search(Placement *placement, Effort *effort, Random *random, uint64_t patience)
{
    Search search = {placement, effort, random, .seat_count = (uint32_t)placement->empty_rows};
    search.seats = calloc(search.seat_count + 1, sizeof(Seat));
    if (!search.seats)
        return QUEENS_NO_MEMORY;

    bool dealt = deal(&search);
    bool solved = dealt && place_greedily(&search) && repair(&search, patience);
    for (uint32_t i = 0; dealt && !solved && i < search.seat_count; i++) {
        if (placement->columns[search.seats[i].row] != NO_QUEEN)
            placement_lift(placement, search.seats[i].row);
    }
    free(search.seats);
    return solved ? QUEENS_SOLVED : QUEENS_UNKNOWN;
}
