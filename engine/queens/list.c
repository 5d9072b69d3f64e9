#include "engine/queens/list.h"

#include "engine/queens/complete.h"

enum {
    ASK_FIRST_ROWS = 14, // with this many rows to fill, a dead subtree costs more than its proof
    STEPS_PER_NODE = 8,
    SYMMETRIES = 8,
    FLIP_ROWS = 1,
    FLIP_COLUMNS = 2,
    TRANSPOSE = 4,
};

typedef struct {
    const QueensBoard *board;
    const Listing *listing;
    Placement placement;
    Effort effort;
    Random random;
} Lister;

static void make_image(const int32_t *columns, int32_t n, int symmetry, int32_t *image)
{
    for (int32_t row = 0; row < n; row++) {
        int32_t x = symmetry & FLIP_ROWS ? n - 1 - row : row;
        int32_t y = symmetry & FLIP_COLUMNS ? n - 1 - columns[row] : columns[row];
        image[symmetry & TRANSPOSE ? y : x] = symmetry & TRANSPOSE ? x : y;
    }
}

static bool comes_before(const int32_t *a, const int32_t *b, int32_t n)
{
    for (int32_t row = 0; row < n; row++) {
        if (a[row] != b[row])
            return a[row] < b[row];
    }
    return false;
}

static bool fits_board(const Lister *lister, const int32_t *columns)
{
    const QueensBoard *board = lister->board;
    for (size_t i = 0; i < board->fixed_count; i++) {
        if (columns[board->fixed[i].row] != board->fixed[i].column)
            return false;
    }
    for (int32_t row = 0; row < board->n; row++) {
        if (placement_blocks(&lister->placement, row, columns[row]))
            return false;
    }
    return true;
}

static bool is_first_of_its_class(const Lister *lister)
{
    const Placement *solution = &lister->placement;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        int32_t image[LIST_MAX_N] = {0};
        make_image(solution->columns, solution->n, symmetry, image);
        if (comes_before(image, solution->columns, solution->n) && fits_board(lister, image))
            return false;
    }
    return true;
}

// On an empty board, a border queen nearer to a corner than the top one is would make an earlier
// image. This spares the search most of the solutions that it would only throw away.
static bool makes_earlier_image(const Lister *lister, int32_t row, int32_t column)
{
    if (!lister->listing->unique || !board_is_empty(lister->board))
        return false;
    int32_t last = lister->board->n - 1;
    int32_t top = row == 0 ? column : lister->placement.columns[0];
    if (row == 0 || row == last)
        return column < top || last - column < top;
    if (column == 0 || column == last)
        return row < top || last - row < top;
    return row > last - top && !(placement_takes_column(&lister->placement, 0) &&
                                 placement_takes_column(&lister->placement, last));
}

static ListEnd offer(const Lister *lister)
{
    const Listing *listing = lister->listing;
    if (listing->unique && !is_first_of_its_class(lister))
        return LIST_EXHAUSTED;
    return listing->take(listing->context, lister->placement.columns) ? LIST_EXHAUSTED
                                                                      : LIST_ENDED_BY_CALLER;
}

static ListEnd list_from(Lister *lister, int32_t row, bool on_cursor);

// Plain backtracking needs billions of nodes for a first solution from n=34 up, nearly all of them
// in subtrees that the complete search refutes at once.
static ListEnd list_if_solvable(Lister *lister, int32_t row, bool on_cursor)
{
    if (on_cursor || lister->placement.empty_rows < ASK_FIRST_ROWS)
        return list_from(lister, row, on_cursor);
    switch (complete_search_decide(&lister->placement, &lister->effort, &lister->random)) {
    case QUEENS_SOLVED:
        return list_from(lister, row, false);
    case QUEENS_IMPOSSIBLE:
        return LIST_EXHAUSTED;
    case QUEENS_UNKNOWN:
        return LIST_EXPIRED;
    default:
        return LIST_NO_MEMORY;
    }
}

// `on_cursor` while every row above agrees with `after`.
static ListEnd list_from(Lister *lister, int32_t row, bool on_cursor)
{
    Placement *placement = &lister->placement;
    if (row == placement->n)
        return on_cursor ? LIST_EXHAUSTED : offer(lister);

    int32_t least = on_cursor ? lister->listing->after[row] : 0;
    int32_t fixed = placement->columns[row];
    if (fixed != NO_QUEEN)
        return fixed < least ? LIST_EXHAUSTED
                             : list_from(lister, row + 1, on_cursor && fixed == least);

    for (int32_t column = placement_next_safe(placement, row, least); column < placement->n;
         column = placement_next_safe(placement, row, column + 1)) {
        if (makes_earlier_image(lister, row, column))
            continue;
        if (!effort_node(&lister->effort, STEPS_PER_NODE))
            return LIST_EXPIRED;
        placement_put(placement, row, column);
        ListEnd end = list_if_solvable(lister, row + 1, on_cursor && column == least);
        placement_lift(placement, row);
        if (end != LIST_EXHAUSTED)
            return end;
    }
    return LIST_EXHAUSTED;
}

ListEnd queens_list(const QueensBoard *board, const Listing *listing, const Control *control)
{
    Lister lister = {.board = board, .listing = listing, .effort = {.control = control}};
    PlacementStatus status = placement_init(&lister.placement, board);
    ListEnd end = status == PLACEMENT_CLASH ? LIST_EXHAUSTED : LIST_NO_MEMORY;
    if (status == PLACEMENT_READY)
        end = list_if_solvable(&lister, 0, listing->after != NULL);
    placement_release(&lister.placement);
    return end;
}
