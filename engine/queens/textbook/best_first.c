#include "engine/queens/textbook/best_first.h"

#include <stdlib.h>

enum { CLASSIC_QUEEN_WORTH = 3000, CLASSIC_ROW_WORTH = 200 };

// Fills `columns` with an empty row's safe ones, and returns how many.
static int safe_columns(const Placement *state, int32_t row, int32_t *columns)
{
    int count = 0;
    for (int32_t column = placement_next_safe(state, row, 0); column < state->n;
         column = placement_next_safe(state, row, column + 1))
        columns[count++] = column;
    return count;
}

static void weigh_classic(const Placement *state, int32_t *terms)
{
    int32_t n = state->n;
    for (int32_t x = 0; x < n; x++) {
        if (state->columns[x] != NO_QUEEN) {
            terms[TERM_QUEENS] += CLASSIC_QUEEN_WORTH;
            terms[TERM_ROWS] += CLASSIC_ROW_WORTH * x;
            terms[TERM_COLUMNS] += abs(n / 3 - state->columns[x]);
            continue;
        }
        int32_t safe[BEST_FIRST_MAX_N];
        int count = safe_columns(state, x, safe);
        for (int i = 0; i < count; i++)
            terms[TERM_SAFE_SQUARES] += x * n + abs(n / 2 - safe[i]);
    }
}

// From 0 at either edge to n - 1 or n - 2 in the middle.
static int32_t centrality(int32_t n, int32_t line)
{
    return n - 1 - abs(2 * line - (n - 1));
}

// The safe squares that are left; between equals, how central the new queen is. False, saying why,
// if the child is to be dropped.
static bool weigh_improved(const Placement *state, Child *child, Dropped *dropped)
{
    bool reachable[BEST_FIRST_MAX_N] = {false};
    for (int32_t row = 0; row < state->n; row++) {
        if (state->columns[row] != NO_QUEEN)
            continue;
        int32_t safe[BEST_FIRST_MAX_N];
        int count = safe_columns(state, row, safe);
        if (count == 0) {
            *dropped = (Dropped){child->column, .starves_row = true, .starved = row};
            return false;
        }
        child->terms[TERM_ROOM] += count * state->n;
        for (int i = 0; i < count; i++)
            reachable[safe[i]] = true;
    }
    for (int32_t column = 0; column < state->n; column++) {
        if (!reachable[column] && !placement_takes_column(state, column)) {
            *dropped = (Dropped){child->column, .starves_row = false, .starved = column};
            return false;
        }
    }
    child->terms[TERM_CENTRE] = centrality(state->n, child->column);
    return true;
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
    for (int term = 0; term < TERM_COUNT; term++)
        child.f += child.terms[term];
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
    expansion->dropped_count = 0;
    int32_t safe[BEST_FIRST_MAX_N];
    int count = safe_columns(state, row, safe);
    for (int i = 0; i < count; i++) {
        Child child = {.column = safe[i]};
        placement_put(state, row, child.column);
        if (classic)
            weigh_classic(state, child.terms);
        if (classic || weigh_improved(state, &child, &expansion->dropped[expansion->dropped_count]))
            insert_child(expansion, child);
        else
            expansion->dropped_count++;
        placement_lift(state, row);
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
