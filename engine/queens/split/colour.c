#include "engine/queens/split/colour.h"

#include <stdlib.h>
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/queens/split/cover.h"

// Backtracking in the even quarter. Shifting a row's attacked columns needs them in board order.
typedef struct {
    const Quarter *quarter;
    int count;
    int rows[MOST_LINES]; // central ones first
    uint32_t found;
    uint32_t next; // the next one to be listed
    uint32_t stride;
    State *out;
} Placing;

static Placing start_placing(const Colour *colour)
{
    Placing placing = {.quarter = colour->even, .next = UINT32_MAX};
    for (int row = MOST_LINES - 1; row >= 0; row--)
        if (colour->even_rows >> row & 1)
            placing.rows[placing.count++] = row;
    return placing;
}

static void place(Placing *placing, int depth, unsigned columns, State state)
{
    if (depth == placing->count) {
        if (placing->found++ == placing->next) {
            *placing->out++ = state;
            placing->next += placing->stride;
        }
        return;
    }
    int row = placing->rows[depth];
    for (unsigned left = columns & placing->quarter->open[row]; left; left &= left - 1) {
        State queen = diagonals_of(placing->quarter->squares[row][bits_first(left)]);
        if ((state & queen) == queen)
            place(placing, depth + 1, columns ^ (left & -left), state ^ queen);
    }
}

static State no_queens(const Colour *colour, int lane)
{
    return bits_below(colour->even->diagonals) | (State)lane << LANE_SHIFT;
}

static int longest_first(const void *a, const void *b)
{
    const Lane *left = a;
    const Lane *right = b;
    if (left->placements != right->placements)
        return left->placements > right->placements ? -1 : 1;
    return left->columns - right->columns;
}

bool colour_find_lanes(Colour *colour, const Symmetry *symmetry, LineSet light_rows,
                       const Control *control)
{
    bool light = colour->parity == EVEN;
    LineSet all = all_of(&colour->even->columns);
    colour->even_rows = light ? light_rows : light_rows ^ all_of(&colour->even->rows);
    colour->lane_count = 0;
    Placing placing = start_placing(colour);
    for (unsigned set = (unsigned)bits_below(placing.count); set <= all; set = next_of_size(set)) {
        LineSet of_term = (LineSet)(light ? set : set ^ all);
        if (!symmetry_keeps_columns(symmetry, light_rows, colour->parity, of_term))
            continue;
        if (control_stopped(control))
            return false;
        placing.found = 0;
        place(&placing, 0, set, no_queens(colour, 0));
        uint8_t ties = symmetry_column_ties(symmetry, light_rows, colour->parity, of_term);
        if (placing.found > 0)
            colour->lanes[colour->lane_count++] = (Lane){(LineSet)set, ties, placing.found};
    }
    qsort(colour->lanes, (size_t)colour->lane_count, sizeof *colour->lanes, longest_first);
    colour->chunks = (colour->lane_count + LANES - 1) / LANES;
    colour->tied_count = 0;
    for (int lane = 0; lane < colour->lane_count; lane++)
        if (colour->lanes[lane].ties)
            colour->tied[colour->tied_count++] = (uint16_t)lane;
    return true;
}

static int lanes_in(const Colour *colour, int chunk)
{
    return int_min(LANES, colour->lane_count - chunk * LANES);
}

size_t colour_chunk_states(const Colour *colour, int chunk, Slice slice)
{
    size_t states = 0;
    for (int lane = 0; lane < lanes_in(colour, chunk); lane++)
        states += colour->lanes[chunk * LANES + lane].placements / slice.stride + 1;
    return states;
}

size_t colour_list_chunk(const Colour *colour, int chunk, Slice slice, const Control *control,
                         State *out)
{
    Placing placing = start_placing(colour);
    placing.stride = slice.stride;
    placing.out = out;
    for (int lane = 0; lane < lanes_in(colour, chunk) && !control_stopped(control); lane++) {
        placing.found = 0;
        placing.next = slice.first;
        place(&placing, 0, colour->lanes[chunk * LANES + lane].columns, no_queens(colour, lane));
    }
    return (size_t)(placing.out - out);
}

size_t colour_most_pairs(const Quarter *odd)
{
    int columns = odd->columns.count;
    int pairs = choices(columns, LAST_ROWS) * choices(columns - 2, (columns - 2) / 2);
    return (size_t)pairs + 1;
}

static void find_wanted(Colour *colour, const Colour *other, const Symmetry *symmetry)
{
    LineSet all = all_of(&colour->odd->columns);
    memset(colour->place, UNWANTED, (all + 1) * sizeof *colour->place);
    memset(colour->needed, 0, all + 1);
    for (int face = 0; face < symmetry_faces(symmetry); face++) {
        for (int lane = 0; lane < other->lane_count; lane++) {
            LineSet set = other->lanes[lane].columns ^ all;
            if (face > 0)
                set = symmetry_mirror(symmetry, other->parity, set);
            if (!colour->needed[set])
                colour->place[set] = (int16_t)(face * other->chunks * LANES + lane);
            colour->needed[set] = true;
        }
    }
    colour->table_size = symmetry_faces(symmetry) * other->chunks * LANES + TABLE_SKEW;
    for (unsigned set = all; set > 0; set--)
        for (unsigned left = colour->needed[set] ? set : 0; left; left &= left - 1)
            colour->needed[set ^ (left & -left)] = true;
}

// Returns the end of the pairs that it has written.
static ColumnPair *find_endings(const Colour *colour, LineSet taken, Endings *endings,
                                ColumnPair *pairs)
{
    const Lines *columns = &colour->odd->columns;
    *endings = (Endings){.pairs = pairs};
    for (unsigned first = taken ^ all_of(columns); first; first &= first - 1) {
        for (unsigned second = first & (first - 1); second; second &= second - 1) {
            int left = bits_first(first);
            int right = bits_first(second);
            LineSet both = (LineSet)(bit_at(left) | bit_at(right));
            int place = colour->place[taken | both];
            if (place == UNWANTED)
                continue;
            int gap = abs(columns->at[left] - columns->at[right]);
            pairs[endings->count++] = (ColumnPair){left, right, gap, place};
            endings->columns |= both;
        }
    }
    return pairs + endings->count;
}

void colour_face(Colour *colour, const Colour *other, const Symmetry *symmetry)
{
    const Lines *columns = &colour->odd->columns;
    colour->odd_queens = columns->count - bits_count(other->even_rows);
    find_wanted(colour, other, symmetry);
    if (colour->odd_queens < LAST_ROWS)
        return;
    Endings *endings = colour->endings;
    ColumnPair *pairs = colour->pairs;
    unsigned first = (unsigned)bits_below(colour->odd_queens - LAST_ROWS);
    for (unsigned set = first; set <= all_of(columns); set = next_of_size(set))
        if (colour->needed[set])
            pairs = find_endings(colour, (LineSet)set, endings++, pairs);
}
