#include "engine/queens/textbook/backtrack.h"

enum { STEPS_PER_NODE = 8 };

static void report(const BacktrackTrace *trace, int32_t row, int32_t column, bool placed)
{
    if (trace->step)
        trace->step(trace->context, (Square){row, column}, placed);
}

static QueensOutcome fill_from(Placement *placement, int32_t row, Effort *effort,
                               const BacktrackTrace *trace)
{
    row = placement_next_empty(placement, row);
    if (row == placement->n)
        return QUEENS_SOLVED;

    for (int32_t column = placement_next_safe(placement, row, 0); column < placement->n;
         column = placement_next_safe(placement, row, column + 1)) {
        if (!effort_node(effort, STEPS_PER_NODE))
            return QUEENS_UNKNOWN;
        placement_put(placement, row, column);
        report(trace, row, column, true);

        QueensOutcome outcome = fill_from(placement, row + 1, effort, trace);
        if (outcome != QUEENS_IMPOSSIBLE)
            return outcome;
        placement_lift(placement, row);
        report(trace, row, column, false);
    }
    return QUEENS_IMPOSSIBLE;
}

QueensOutcome backtrack_solve(Placement *placement, Effort *effort, BacktrackTrace trace)
{
    return fill_from(placement, 0, effort, &trace);
}
