// What the threats on a board decide without a search: quick wins, and the only replies to a four
// or an open three. Every answer is exact under every rule. Reads a board; any thread.
#pragma once

#include "engine/gomoku/board/board.h"

// Plies to the five if the side to move wins by a five (1), an open four (3) or a fork that no
// counter-four can meet (5); otherwise 0. `move`, unless NULL, receives the first move.
int threats_quick_win(const Board *board, Point *move);

// The opponent must have a five to play. Lists the legal moves that prevent it: at most one, except
// under caro, where closing the far end works too. Any other move loses in 2 plies.
int threats_blocks(const Board *board, Point moves[BOARD_MAX_POINTS]);

enum { THREATS_NOT_FORCED = -1 };

// Neither side may have a five to play. If the opponent is about to make an open four, lists the
// legal moves that prevent it, and the mover's own fours: any other move loses in 4 plies.
// Otherwise returns THREATS_NOT_FORCED.
int threats_defences(const Board *board, Point moves[BOARD_MAX_POINTS]);
