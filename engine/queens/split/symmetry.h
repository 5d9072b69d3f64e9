// Which terms of the colour split stand for their images under an empty board's eight symmetries,
// and for how many. A term is the light queens' even rows, odd rows, even columns and odd columns.
// The symmetries exchange those four sets, so each set has a rank that they leave alone, and a term
// is kept when its even rows rank lowest. Plain values; any thread.
#pragma once

#include "engine/queens/split/quarters.h"

// Three sets can tie for the lowest rank, so weights are counted in thirds.
enum { WEIGHT_UNIT = 3 };

typedef enum {
    SYMMETRY_NONE,
    SYMMETRY_EVEN_N, // a mirror swaps the colours, and so turns a set into its complement
    SYMMETRY_ODD_N,  // a mirror keeps the colours, and reverses a set
} SymmetryKind;

typedef struct {
    SymmetryKind kind;
    int lines[2]; // by parity
} Symmetry;

// What is special about one set of a term: most have nothing.
typedef enum { TIED_IN_RANK = 1, OWN_MIRROR = 2 } Tie;

typedef struct {
    uint8_t odd_rows;
    uint8_t even_columns;
    uint8_t odd_columns;
} Ties;

Symmetry symmetry_of(const QueensBoard *board);

bool symmetry_keeps_even_rows(const Symmetry *symmetry, LineSet even_rows);
bool symmetry_keeps_odd_rows(const Symmetry *symmetry, LineSet even_rows, LineSet odd_rows);
bool symmetry_keeps_columns(const Symmetry *symmetry, LineSet even_rows, Parity parity,
                            LineSet columns);

// For odd n, a set of columns that is kept stands for its mirror image too: its second face.
int symmetry_faces(const Symmetry *symmetry);
LineSet symmetry_mirror(const Symmetry *symmetry, Parity parity, LineSet set);

// The Tie flags of a set that is kept.
uint8_t symmetry_row_ties(const Symmetry *symmetry, LineSet even_rows, LineSet odd_rows);
uint8_t symmetry_column_ties(const Symmetry *symmetry, LineSet even_rows, Parity parity,
                             LineSet columns);

int symmetry_weight(const Symmetry *symmetry, LineSet even_rows, Ties ties);

// Roughly what share of each set's choices goes with these even rows, counting both faces once.
typedef struct {
    double odd_rows;
    double even_columns;
    double odd_columns;
} Shares;

Shares symmetry_shares(const Symmetry *symmetry, LineSet even_rows);
