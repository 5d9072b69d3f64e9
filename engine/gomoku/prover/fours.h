// The prover's search for a win by fours alone (VCF), which also says where a defender would have
// to play to spoil it. A FoursSearch belongs to one thread.
#pragma once

#include <stddef.h>

#include "engine/common/control.h"
#include "engine/gomoku/board/board.h"

// The work done on one proof, and when it must end.
typedef struct {
    uint64_t nodes;
    uint64_t max_nodes; // 0 for no limit
    Control control;
    bool spent;
} Effort;

// Counts one node. False once a limit is reached.
bool effort_spend(Effort *effort);

// The points where one more defending stone might spoil a win. Anywhere else it cannot.
typedef struct {
    PointSet points;
    bool unbounded; // the win turns on whether a point is forbidden, which any stone may change
} Zone;

typedef struct {
    int plies; // to the five against the longest defence; 0 when no win was found
    Point move;
    Zone zone;
} FoursWin;

typedef struct {
    Board *board;
    Effort *effort;
    bool thorough; // or else each four must build on the last, which is quick and finds most wins
    bool too_deep; // set when a line outgrew the board's memory, so a win may have been missed

    // Positions with no win: a hash, with the plies searched in its low byte. It grows with the
    // search, so that a short one stays in the cache.
    size_t memo_size;
    size_t stored; // since it last grew
    uint64_t *failures;
} FoursSearch;

// False when memory is short. Call fours_end either way.
bool fours_begin(FoursSearch *search, Board *board, Effort *effort);
void fours_end(FoursSearch *search);

// A win for the side to move within `max_plies`: not always the shortest.
FoursWin fours_find(FoursSearch *search, int max_plies);

// The shortest win that a little more effort finds, given one.
FoursWin fours_shorten(FoursSearch *search, FoursWin win);
