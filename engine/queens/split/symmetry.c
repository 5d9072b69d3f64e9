#include "engine/queens/split/symmetry.h"

enum { SYMMETRIES = 8 };

Symmetry symmetry_of(const QueensBoard *board)
{
    SymmetryKind kind = board->n % 2 ? SYMMETRY_ODD_N : SYMMETRY_EVEN_N;
    return (Symmetry){board_is_empty(board) ? kind : SYMMETRY_NONE,
                      {(board->n + 1) / 2, board->n / 2}};
}

// Lines are numbered from the edge inwards, so for odd n mirror images are neighbours, and the
// central line comes last.
LineSet symmetry_mirror(const Symmetry *symmetry, Parity parity, LineSet set)
{
    const unsigned alternate = 0x5555;
    unsigned paired = (unsigned)bits_below(symmetry->lines[parity] & ~1);
    unsigned first = alternate & paired;
    return (LineSet)((set & first) << 1 | (set >> 1 & first) | (set & ~paired));
}

// For even n this makes light the colour with more queens, and so with more work. It then wants the
// sets with the most central lines, whose lists are short and share the most.
static LineSet rank(const Symmetry *symmetry, Parity parity, LineSet set)
{
    LineSet image = symmetry->kind == SYMMETRY_ODD_N
                        ? symmetry_mirror(symmetry, parity, set)
                        : (LineSet)(set ^ bits_below(symmetry->lines[parity]));
    if (bits_count(set) != bits_count(image))
        return bits_count(set) > bits_count(image) ? set : image;
    return set < image ? set : image;
}

bool symmetry_keeps_even_rows(const Symmetry *symmetry, LineSet even_rows)
{
    return symmetry->kind == SYMMETRY_NONE || rank(symmetry, EVEN, even_rows) == even_rows;
}

// For odd n no symmetry exchanges odd lines with even ones, so the odd sets do not compete.
bool symmetry_keeps_odd_rows(const Symmetry *symmetry, LineSet even_rows, LineSet odd_rows)
{
    return symmetry->kind != SYMMETRY_EVEN_N || rank(symmetry, ODD, odd_rows) >= even_rows;
}

bool symmetry_keeps_columns(const Symmetry *symmetry, LineSet even_rows, Parity parity,
                            LineSet columns)
{
    if (symmetry->kind == SYMMETRY_NONE)
        return true;
    LineSet ranked = rank(symmetry, parity, columns);
    if (symmetry->kind == SYMMETRY_EVEN_N)
        return ranked >= even_rows;
    return ranked == columns && (parity == ODD || ranked >= even_rows);
}

int symmetry_faces(const Symmetry *symmetry)
{
    return symmetry->kind == SYMMETRY_ODD_N ? 2 : 1;
}

uint8_t symmetry_row_ties(const Symmetry *symmetry, LineSet even_rows, LineSet odd_rows)
{
    bool tied = symmetry->kind == SYMMETRY_EVEN_N && rank(symmetry, ODD, odd_rows) == even_rows;
    return tied ? TIED_IN_RANK : 0;
}

uint8_t symmetry_column_ties(const Symmetry *symmetry, LineSet even_rows, Parity parity,
                             LineSet columns)
{
    if (symmetry->kind != SYMMETRY_ODD_N)
        return symmetry_row_ties(symmetry, even_rows, columns);
    return (parity == EVEN && columns == even_rows ? TIED_IN_RANK : 0) |
           (symmetry_mirror(symmetry, parity, columns) == columns ? OWN_MIRROR : 0);
}

int symmetry_weight(const Symmetry *symmetry, LineSet even_rows, Ties ties)
{
    if (symmetry->kind == SYMMETRY_NONE)
        return WEIGHT_UNIT;
    if (symmetry->kind == SYMMETRY_EVEN_N) {
        int lowest = 1 + ties.odd_rows + ties.even_columns + ties.odd_columns;
        return WEIGHT_UNIT * SYMMETRIES / lowest;
    }
    int upside_down = symmetry_mirror(symmetry, EVEN, even_rows) == even_rows ? 1 : 2;
    int left_to_right = ties.even_columns & ties.odd_columns & OWN_MIRROR ? 1 : 2;
    int transposed = ties.even_columns & TIED_IN_RANK ? 1 : 2;
    return WEIGHT_UNIT * upside_down * left_to_right * transposed;
}

// The share of the sets of its size that come before a set.
static double share_before(LineSet set, int lines)
{
    int before = 0;
    int size = 0;
    for (unsigned left = set; left; left &= left - 1)
        before += choices(bits_first(left), ++size);
    return (double)before / choices(lines, size);
}

Shares symmetry_shares(const Symmetry *symmetry, LineSet even_rows)
{
    if (symmetry->kind == SYMMETRY_NONE)
        return (Shares){1, 1, 1};
    double lower = share_before(even_rows, symmetry->lines[EVEN]);
    if (symmetry->kind == SYMMETRY_ODD_N)
        return (Shares){1, (1 - lower) / 2, 1};
    if (2 * bits_count(even_rows) == symmetry->lines[EVEN])
        lower *= 2; // complements are of the same size
    return (Shares){1 - lower, 1 - lower, 1 - lower};
}
