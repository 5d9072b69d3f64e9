#include "engine/queens/split/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "engine/common/numbers.h"

// No lane has this many placements, so slicing finer cannot help.
enum { FINEST_SLICE = 1 << 20 };

static bool has_room(const Sweep *sweep, size_t first, size_t count)
{
    return first + whole_blocks(count) + STATE_BLOCK <= sweep->room;
}

// Returns where the next list may begin.
static size_t keep_list(Sweep *sweep, LineSet columns, size_t first, size_t count)
{
    sweep->lists[columns] = (StateList){(uint32_t)first, (uint32_t)count};
    memset(sweep->states + first + count, 0, STATE_BLOCK * sizeof(State));
    return first + whole_blocks(count);
}

// Lists, from `first` on, the states whose queen in `row` completes `columns`.
static size_t extend(Sweep *sweep, const Quarter *quarter, int row, LineSet columns, size_t first)
{
    size_t count = 0;
    for (unsigned left = columns & quarter->open[row]; left; left &= left - 1) {
        StateList parent = sweep->lists[columns ^ (left & -left)];
        count += sweep->kernel->sift(sweep->states + first + count, sweep->states + parent.first,
                                     parent.count,
                                     diagonals_of(quarter->squares[row][bits_first(left)]));
    }
    return count;
}

static size_t parents_of(const Sweep *sweep, LineSet columns)
{
    size_t count = 0;
    for (unsigned left = columns; left; left &= left - 1)
        count += sweep->lists[columns ^ (left & -left)].count;
    return count;
}

static SweepStatus add_level(Sweep *sweep, const SweepOrder *order, int row)
{
    const Colour *colour = order->colour;
    size_t end = sweep->level_end[sweep->levels];
    unsigned first = (unsigned)bits_below(sweep->levels + 1);
    for (unsigned set = first; set <= all_of(&colour->odd->columns); set = next_of_size(set)) {
        if (!colour->needed[set])
            continue;
        if (control_stopped(order->control))
            return SWEEP_STOPPED;
        if (!has_room(sweep, end, parents_of(sweep, set)))
            return SWEEP_NO_ROOM;
        end = keep_list(sweep, set, end, extend(sweep, colour->odd, row, set, end));
    }
    sweep->rows[sweep->levels++] = row;
    sweep->level_end[sweep->levels] = end;
    return SWEEP_DONE;
}

// Makes all the prefix's levels but the last, keeping those that the group before has left.
static SweepStatus descend(Sweep *sweep, const SweepOrder *order, const Group *group)
{
    int levels = int_max(bits_count(group->prefix) - 1, 0);
    int kept = 0;
    while (kept < sweep->levels && sweep->rows[kept] == group->rows[kept])
        kept++;
    sweep->levels = kept;
    SweepStatus status = SWEEP_DONE;
    while (status == SWEEP_DONE && sweep->levels < levels)
        status = add_level(sweep, order, group->rows[sweep->levels]);
    return status;
}

static bool has_room_to_finish(const Sweep *sweep, const Colour *colour, LineSet prefix)
{
    size_t end = sweep->level_end[sweep->levels] + STATE_BLOCK;
    size_t last_level = sweep->levels ? end - sweep->level_end[sweep->levels - 1] : end;
    if (end + last_level <= sweep->room)
        return true;
    unsigned first = (unsigned)bits_below(bits_count(prefix));
    for (unsigned set = first; set <= all_of(&colour->odd->columns); set = next_of_size(set))
        if (colour->needed[set] && end + parents_of(sweep, set) > sweep->room)
            return false;
    return true;
}

static void count_states(Cells *cells, const State *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint16_t *cell = &cells->lanes[list[i] >> LANE_SHIFT];
        *cell += *cell < UINT16_MAX;
    }
}

static void finish_in_pieces(Sweep *sweep, const State *list, size_t count, const Finish *finish)
{
    while (count > 0) {
        size_t some = count;
        while (some > sweep->longest_finish)
            some /= 2;
        sweep->kernel->finish(&sweep->bench, list, some, finish);
        list += some;
        count -= some;
    }
}

static Finish plan_finish(const SweepOrder *order, const Group *group, bool first_slice,
                          RowPair pairs[MOST_GROUP_SETS])
{
    const Quarter *quarter = order->colour->odd;
    Finish finish = {.quarter = quarter, .row_pairs = pairs, .row_pair_count = group->count};
    for (int i = 0; i < group->count; i++) {
        LineSet last = order->sets[order->cover->members[group->first + i]] ^ group->prefix;
        RowPair *pair = &pairs[i];
        pair->table = order->tables.table_of(order->tables.context, group, i, first_slice);
        if (!last)
            continue;
        int upper = bits_first(last);
        int lower = bits_last(last);
        pair->upper = upper * sizeof(Plane[MOST_LINES]);
        pair->lower = lower * sizeof(Plane[MOST_LINES]);
        pair->gap = abs(quarter->rows.at[upper] - quarter->rows.at[lower]);
        finish.rows |= last;
    }
    return finish;
}

// The lists of the prefix's last row serve this group alone, so each is used and forgotten.
static SweepStatus sweep_group(Sweep *sweep, const SweepOrder *order, const Group *group,
                               bool first_slice)
{
    const Colour *colour = order->colour;
    LineSet prefix = group->prefix;
    SweepStatus status = descend(sweep, order, group);
    if (status != SWEEP_DONE)
        return status;
    if (!has_room_to_finish(sweep, colour, prefix))
        return SWEEP_NO_ROOM;

    RowPair pairs[MOST_GROUP_SETS];
    Finish finish = plan_finish(order, group, first_slice, pairs);
    finish.endings = colour->endings;
    int last_row = group->rows[sweep->levels];
    size_t start = prefix ? sweep->level_end[sweep->levels] : 0;
    unsigned first = (unsigned)bits_below(bits_count(prefix));
    for (unsigned set = first; set <= all_of(&colour->odd->columns); set = next_of_size(set)) {
        if (!colour->needed[set])
            continue;
        if (control_stopped(order->control))
            return SWEEP_STOPPED;
        size_t count =
            prefix ? extend(sweep, colour->odd, last_row, set, start) : sweep->lists[0].count;
        if (colour->odd_queens < LAST_ROWS) {
            count_states(&pairs[0].table[colour->place[set]], sweep->states + start, count);
        } else {
            finish_in_pieces(sweep, sweep->states + start, count, &finish);
            finish.endings++;
        }
    }
    order->tables.filled(order->tables.context, group);
    return SWEEP_DONE;
}

static SweepStatus start_slice(Sweep *sweep, const SweepOrder *order, Slice slice)
{
    const Colour *colour = order->colour;
    if (!has_room(sweep, 0, colour_chunk_states(colour, order->chunk, slice)))
        return SWEEP_NO_ROOM;
    size_t count = colour_list_chunk(colour, order->chunk, slice, order->control, sweep->states);
    sweep->levels = 0;
    sweep->level_end[0] = keep_list(sweep, 0, 0, count);
    return control_stopped(order->control) ? SWEEP_STOPPED : SWEEP_DONE;
}

// Sweeps the groups from `group` on. States are independent, so halves of them take half the room.
static SweepStatus sweep_slice(Sweep *sweep, const SweepOrder *order, Slice slice, int group)
{
    SweepStatus status = start_slice(sweep, order, slice);
    while (status == SWEEP_DONE && group < order->cover->group_count) {
        status = sweep_group(sweep, order, &order->cover->groups[group], slice.first == 0);
        group += status == SWEEP_DONE;
    }
    if (status != SWEEP_NO_ROOM || slice.stride == FINEST_SLICE)
        return status;
    status = sweep_slice(sweep, order, (Slice){slice.first, 2 * slice.stride}, group);
    if (status != SWEEP_DONE)
        return status;
    return sweep_slice(sweep, order, (Slice){slice.first + slice.stride, 2 * slice.stride}, group);
}

SweepStatus sweep_chunk(Sweep *sweep, const SweepOrder *order)
{
    return sweep_slice(sweep, order, (Slice){0, 1}, 0);
}
