#include "engine/queens/local_search.h"

#include <stdlib.h>

enum { GREEDY_TRIES = 128, STEPS_PER_TRY = 4, SHUFFLE_BLOCK = 1 << 14 };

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

static bool try_to_place(Search *search, const Seat *seat)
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

// Each row takes the first safe column among those dealt to the next few rows.
static bool place_greedily(Search *search)
{
    for (uint32_t i = 0; i < search->seat_count; i++) {
        Seat *seat = &search->seats[i];
        bool placed = false;
        for (uint32_t j = i; !placed && j < search->seat_count && j < i + GREEDY_TRIES; j++) {
            if (!effort_node(search->effort, STEPS_PER_TRY))
                return false;
            swap_columns(seat, &search->seats[j]);
            placed = try_to_place(search, seat);
        }
        if (!placed)
            swap_seats(seat, &search->seats[search->waiting++]);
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
