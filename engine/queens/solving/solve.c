#include "engine/queens/solving/solve.h"

#include "engine/queens/solving/complete.h"
#include "engine/queens/solving/local_search.h"

enum {
    FORMULA_MIN_N = 4,
    FIRST_PATIENCE = 2000,
    PATIENCE_PER_ROW = 20,
    FIRST_ATTEMPTS = 4,
    SHORT_PROOF_SQUARES = 1000 * 1000, // the nodes of a short proof, times the squares of each
};

// Two runs of knight's moves. The odd columns and then the even ones will do, unless n is 2 or 3
// past a multiple of 6, when a few change places.
static int32_t formula_column(int32_t n, int32_t row)
{
    int32_t half = n / 2;
    int32_t step = row - half; // along the second run
    int32_t steps = n - half;
    if (n % 6 == 3)
        return step < 0 ? 2 * ((row + 1) % half) + 1 : 2 * ((step + 2) % steps);
    if (step < 0)
        return 2 * row + 1;
    if (n % 6 != 2)
        return 2 * step;
    if (step < 2)
        return 2 - 2 * step;
    return step == steps - 1 ? 4 : 2 * step + 2;
}

static QueensOutcome solve_by_formula(Placement *placement)
{
    for (int32_t row = 0; row < placement->n; row++)
        placement_put(placement, row, formula_column(placement->n, row));
    return QUEENS_SOLVED;
}

static bool column_has_room(const Placement *placement, int32_t column)
{
    for (int32_t row = 0; row < placement->n; row++) {
        if (placement->columns[row] == NO_QUEEN && placement_is_safe(placement, row, column))
            return true;
    }
    return false;
}

// The one proof that is cheap on a board of any size.
static bool has_full_line(const Placement *placement, Effort *effort)
{
    int32_t n = placement->n;
    for (int32_t line = 0; line < n && effort_work(effort, (uint64_t)n / WORD_BITS); line++) {
        if (placement->columns[line] == NO_QUEEN && placement_next_safe(placement, line, 0) == n)
            return true;
        if (!placement_takes_column(placement, line) && !column_has_room(placement, line))
            return true;
    }
    return false;
}

// Local search alone would run out its time on a board such as n=3.
static bool is_plainly_impossible(const Placement *placement, Effort *effort, Random *random)
{
    uint64_t rows = (uint64_t)placement->empty_rows;
    if (rows > COMPLETE_MAX_ROWS)
        return has_full_line(placement, effort);
    Effort brief = {effort->control, .max_nodes = 1 + SHORT_PROOF_SQUARES / (rows * rows)};
    return complete_search_decide(placement, &brief, random) == QUEENS_IMPOSSIBLE;
}

static uint64_t first_patience(const Placement *placement)
{
    return FIRST_PATIENCE + PATIENCE_PER_ROW * (uint64_t)placement->empty_rows;
}

static QueensOutcome solve_by_min_conflicts(Placement *placement, Effort *effort, Random *random)
{
    for (uint64_t attempt = 1; !effort_is_spent(effort); attempt++) {
        QueensOutcome outcome =
            local_search(placement, effort, random, attempt * first_patience(placement));
        if (outcome != QUEENS_UNKNOWN)
            return outcome;
        if (attempt == 1 && is_plainly_impossible(placement, effort, random))
            return QUEENS_IMPOSSIBLE;
    }
    return QUEENS_UNKNOWN;
}

QueensOutcome queens_solve(Placement *placement, Effort *effort, Solving *solving)
{
    Random random = {solving->seed};
    if (solving->solver == SOLVER_COMPLETE)
        return complete_search(placement, effort, &random);

    bool is_plain = placement->empty_rows == placement->n && placement->blocked_count == 0;
    bool is_auto = solving->solver == SOLVER_AUTO;
    if (is_auto && is_plain && !solving->seeded && placement->n >= FORMULA_MIN_N) {
        solving->solver = SOLVER_FORMULA;
        return solve_by_formula(placement);
    }

    solving->solver = SOLVER_MIN_CONFLICTS;
    if (!is_auto || placement->empty_rows > COMPLETE_MAX_ROWS)
        return solve_by_min_conflicts(placement, effort, &random);

    // Most boards are loose, and there local search is far quicker.
    for (int attempt = 0; attempt < FIRST_ATTEMPTS; attempt++) {
        QueensOutcome outcome = local_search(placement, effort, &random, first_patience(placement));
        if (outcome != QUEENS_UNKNOWN || effort_is_spent(effort))
            return outcome;
    }
    solving->solver = SOLVER_COMPLETE;
    return complete_search(placement, effort, &random);
}
