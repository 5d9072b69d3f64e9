// The prover's search through threats and quiet moves: depth-first, but always into the proof that
// looks cheapest to finish. The caller owns the memory; one thread.
#pragma once

#include "engine/gomoku/prover/moves.h"
#include "engine/gomoku/prover/prover.h"

enum { HINT_COUNT = 1 << 16 };

// The choices at one ply of the line being searched.
typedef struct {
    int count;
    Choice choices[MAX_CHOICES];
    Cost costs[MAX_CHOICES];
    uint64_t plan; // a hash of the attacker's unforced moves so far
} Frame;

typedef struct {
    uint32_t check;
    Point move;
} Hint;

typedef struct {
    ProofMethod method;
    Color attacker;
    int max_plies; // longer wins do not count; the table holds for one value of it
    Board board;
    Guide guide;
    Effort effort;
    FoursSearch fours;
    ProofTable table;
    Frame frames[BOARD_MAX_PLY + 1];
    Hint hints[HINT_COUNT]; // attacks that won after the same plan, to be tried again first
} Prover;

// Searches the board's position until it is decided or the effort is spent. A cost of 0 is a win.
ProofNode prover_search(Prover *prover);
