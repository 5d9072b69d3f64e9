#include "engine/queens/solving/list.h"

#include "engine/queens/solving/complete.h"

enum {
    ASK_MIN_ROWS = 18, // with this many rows to fill, a dead subtree costs more than its proof
    PROOF_NODES = 10000,
    EMPTY_BOARD_PROOF_NODES = 100,
    STEPS_PER_NODE = 16,
    SYMMETRIES = 8,
    FLIP_ROWS = 1,
    FLIP_COLUMNS = 2,
    TRANSPOSE = 4,
};

typedef struct {
    const QueensBoard *board;
    const Listing *listing;
    Placement placement; // the fixed queens, and the others while many rows are left
    Effort effort;
    uint64_t allowed[LIST_MAX_N]; // each row's columns, given the fixed and blocked squares
    uint64_t open[LIST_MAX_N];    // the same, less those that `unique` rules out
    int32_t columns[LIST_MAX_N];
} Lister;

// What the queens above a row leave it, as sets of columns.
typedef struct {
    uint64_t unused;
    uint64_t rightward;
    uint64_t leftward;
} Shadow;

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
    for (int32_t row = 0; row < lister->board->n; row++) {
        if (!(lister->allowed[row] & bit_at(columns[row])))
            return false;
    }
    return true;
}

static bool is_first_of_its_class(const Lister *lister)
{
    int32_t n = lister->board->n;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        int32_t image[LIST_MAX_N] = {0};
        make_image(lister->columns, n, symmetry, image);
        if (comes_before(image, lister->columns, n) && fits_board(lister, image))
            return false;
    }
    return true;
}

// On an empty board, a border queen nearer to a corner than the top one is would make an earlier
// image. This spares the search most of the solutions that it would only throw away.
static void close_corners(Lister *lister, int32_t top)
{
    int32_t last = lister->board->n - 1;
    uint64_t sides = bit_at(0) | bit_at(last);
    for (int32_t row = 1; row <= last; row++)
        lister->open[row] = lister->allowed[row] & ~(row < top || last - row < top ? sides : 0);
    lister->open[last] &= ~(bits_below(top) | bits_reversed(bits_below(top), last + 1));
}

static ListEnd offer(const Lister *lister)
{
    const Listing *listing = lister->listing;
    if (listing->unique && !is_first_of_its_class(lister))
        return LIST_EXHAUSTED;
    return listing->take(listing->context, lister->columns) ? LIST_EXHAUSTED : LIST_ENDED_BY_CALLER;
}

// Whether every row from `first` on, and every unused column, still has a safe square.
static bool has_room(const Lister *lister, int32_t first, Shadow shadow)
{
    bool every_row = true;
    uint64_t reached = 0;
    for (int32_t row = first; row < lister->board->n; row++) {
        uint64_t safe = lister->open[row] & shadow.unused & ~(shadow.rightward | shadow.leftward);
        every_row &= safe != 0;
        reached |= safe;
        shadow.rightward <<= 1;
        shadow.leftward >>= 1;
    }
    return every_row && reached == shadow.unused;
}

// The complete search refutes many large subtrees at once. It is given few nodes on an empty board,
// whose first solutions crowd into a corner: going on from the top is then the quicker search.
static bool is_refuted(const Lister *lister)
{
    Effort brief = {lister->effort.control, .max_nodes = board_is_empty(lister->board)
                                                             ? EMPTY_BOARD_PROOF_NODES
                                                             : PROOF_NODES};
    return complete_search_decide(&lister->placement, &brief, &(Random){0}) == QUEENS_IMPOSSIBLE;
}

static ListEnd list_from(Lister *lister, int32_t row, Shadow shadow, bool on_cursor);

static ListEnd list_below(Lister *lister, int32_t row, Shadow shadow, bool on_cursor)
{
    Placement *placement = &lister->placement;
    if (placement->empty_rows <= ASK_MIN_ROWS || placement->columns[row] != NO_QUEEN)
        return list_from(lister, row + 1, shadow, on_cursor);

    placement_put(placement, row, lister->columns[row]);
    ListEnd end = LIST_EXHAUSTED;
    if (!effort_work(&lister->effort, EFFORT_POLL_STEPS))
        end = LIST_EXPIRED;
    else if (on_cursor || !is_refuted(lister))
        end = list_from(lister, row + 1, shadow, on_cursor);
    placement_lift(placement, row);
    return end;
}

// `on_cursor` while every row above agrees with `after`.
static ListEnd list_from(Lister *lister, int32_t row, Shadow shadow, bool on_cursor)
{
    if (row == lister->board->n)
        return on_cursor ? LIST_EXHAUSTED : offer(lister);

    int32_t least = on_cursor ? lister->listing->after[row] : 0;
    uint64_t safe = lister->open[row] & shadow.unused & ~(shadow.rightward | shadow.leftward);
    for (safe &= ~bits_below(least); safe; safe &= safe - 1) {
        if (!effort_node(&lister->effort, STEPS_PER_NODE))
            return LIST_EXPIRED;
        int32_t column = lister->columns[row] = bits_first(safe);
        if (row == 0 && lister->listing->unique && board_is_empty(lister->board))
            close_corners(lister, column);
        uint64_t queen = bit_at(column);
        Shadow below = {shadow.unused ^ queen, (shadow.rightward | queen) << 1,
                        (shadow.leftward | queen) >> 1};
        if (!has_room(lister, row + 1, below))
            continue;
        ListEnd end = list_below(lister, row, below, on_cursor && column == least);
        if (end != LIST_EXHAUSTED)
            return end;
    }
    return LIST_EXHAUSTED;
}

static ListEnd list_all(Lister *lister)
{
    const Placement *placement = &lister->placement;
    if (placement->empty_rows >= ASK_MIN_ROWS && is_refuted(lister))
        return LIST_EXHAUSTED;
    Shadow none = {0};
    for (int32_t row = 0; row < placement->n; row++) {
        int32_t fixed = placement->columns[row];
        for (int32_t column = 0; column < placement->n; column++) {
            if (fixed == NO_QUEEN ? placement_is_safe(placement, row, column) : column == fixed)
                lister->allowed[row] |= bit_at(column);
        }
        lister->open[row] = lister->allowed[row];
        none.unused |= bit_at(row);
    }
    return list_from(lister, 0, none, lister->listing->after != NULL);
}

ListEnd queens_list(const QueensBoard *board, const Listing *listing, const Control *control)
{
    Lister lister = {.board = board, .listing = listing, .effort = {.control = control}};
    PlacementStatus status = placement_init(&lister.placement, board);
    ListEnd end = status == PLACEMENT_CLASH ? LIST_EXHAUSTED : LIST_NO_MEMORY;
    if (status == PLACEMENT_READY)
        end = list_all(&lister);
    placement_release(&lister.placement);
    return end;
}
