#include "engine/queens/textbook/best_first.h"

#include <stdlib.h>

enum { CLASSIC_QUEEN_WORTH = 3000, CLASSIC_ROW_WORTH = 200 };

// The f of a child that is not worth trying.
static const int64_t DEAD_END = -1;

// Fills `columns` with an empty row's safe ones, and returns how many.
static int safe_columns(const Placement *state, int32_t row, int32_t *columns)
{
    int count = 0;
    for (int32_t column = placement_next_safe(state, row, 0); column < state->n;
         column = placement_next_safe(state, row, column + 1))
        columns[count++] = column;
    return count;
}

static int64_t classic_f(const Placement *state)
{
    int32_t n = state->n;
    int64_t f = 0;
    for (int32_t x = 0; x < n; x++) {
        if (state->columns[x] != NO_QUEEN) {
            f += CLASSIC_QUEEN_WORTH + CLASSIC_ROW_WORTH * x + abs(n / 3 - state->columns[x]);
            continue;
        }
        int32_t safe[BEST_FIRST_MAX_N];
        int count = safe_columns(state, x, safe);
        for (int i = 0; i < count; i++)
            f += x * n + abs(n / 2 - safe[i]);
    }
    return f;
}

// From 0 at either edge to n - 1 or n - 2 in the middle.
static int32_t centrality(int32_t n, int32_t line)
{
    return n - 1 - abs(2 * line - (n - 1));
}

// The safe squares that are left; between equals, how central the new queen is.
static int64_t improved_f(const Placement *state, int32_t new_column)
{
    bool reachable[BEST_FIRST_MAX_N] = {false};
    int32_t reachable_columns = 0;
    int64_t room = 0;
    for (int32_t row = 0; row < state->n; row++) {
        if (state->columns[row] != NO_QUEEN)
            continue;
        int32_t safe[BEST_FIRST_MAX_N];
        int count = safe_columns(state, row, safe);
        if (count == 0)
            return DEAD_END;
        room += count;
        for (int i = 0; i < count; i++) {
            reachable_columns += !reachable[safe[i]];
            reachable[safe[i]] = true;
        }
    }
    if (reachable_columns < state->empty_rows)
        return DEAD_END;
    return room * state->n + centrality(state->n, new_column);
}

// The row with the fewest safe squares; between equals, the most central.
static int32_t tightest_row(const Placement *state)
{
    int32_t best_row = 0;
    int32_t best_cost = INT32_MAX;
    for (int32_t row = 0; row < state->n; row++) {
        if (state->columns[row] != NO_QUEEN)
            continue;
        int32_t safe[BEST_FIRST_MAX_N];
        int32_t cost = safe_columns(state, row, safe) * state->n - centrality(state->n, row);
        if (cost < best_cost) {
            best_cost = cost;
            best_row = row;
        }
    }
    return best_row;
}

// Children arrive from the left, so a tie stays with the lower column.
static void insert_child(Expansion *expansion, Child child)
{
    int place = expansion->child_count++;
    for (; place > 0 && expansion->children[place - 1].f < child.f; place--)
        expansion->children[place] = expansion->children[place - 1];
    expansion->children[place] = child;
}

static void expand(Placement *state, Heuristic heuristic, Expansion *expansion)
{
    bool classic = heuristic == HEURISTIC_CLASSIC;
    int32_t row = classic ? placement_next_empty(state, 0) : tightest_row(state);
    expansion->row = row;
    expansion->child_count = 0;
    int32_t safe[BEST_FIRST_MAX_N];
    int count = safe_columns(state, row, safe);
    for (int i = 0; i < count; i++) {
        int32_t column = safe[i];
        placement_put(state, row, column);
        int64_t f = classic ? classic_f(state) : improved_f(state, column);
        placement_lift(state, row);
        if (f != DEAD_END)
            insert_child(expansion, (Child){column, f});
    }
}

QueensOutcome best_first_solve(Placement *placement, Effort *effort, const BestFirst *search)
{
    uint64_t rows = (uint64_t)placement->empty_rows;
    if (rows == 0)
        return QUEENS_SOLVED;
    if (!effort_node(effort, rows * rows * (uint64_t)placement->n))
        return QUEENS_UNKNOWN;

    Expansion *expansion = malloc(sizeof *expansion);
    if (!expansion)
        return QUEENS_NO_MEMORY;
    expand(placement, search->heuristic, expansion);
    if (search->trace)
        search->trace(search->context, placement, expansion);

    QueensOutcome outcome = search->backtrack ? QUEENS_IMPOSSIBLE : QUEENS_UNKNOWN;
    for (int i = 0; i < expansion->child_count; i++) {
        placement_put(placement, expansion->row, expansion->children[i].column);
        outcome = best_first_solve(placement, effort, search);
        if (outcome != QUEENS_IMPOSSIBLE)
            break;
        placement_lift(placement, expansion->row);
    }
    free(expansion);
    return outcome;
}
