// The search's margins, reductions and extensions. Depths are in sixteenths of a ply, margins in
// score, and move scores in 64ths of a logit.
#pragma once

enum { ONE_PLY = 16 };

enum {
    // What a move costs in depth. The block of a four is free.
    FOUR_COST = 11,
    DELAYING_FOUR_COST = 4, // by a side that only has to escape a proof
    THREE_COST = 15,
    DEFENCE_COST = 10,

    // A side this far above beta is taken to stay there.
    FUTILITY_BASE = 10,
    FUTILITY_PER_PLY = 55,
    FUTILITY_IMPROVING = 40,
    FUTILITY_THREATENED = 120,

    // A side this far below alpha gets only the search of fours.
    RAZOR_BASE = 60,
    RAZOR_PER_PLY = 70,
    FOURS_MARGIN = 500, // and this far below, not even that

    // How many moves are tried, and how far below the likeliest they may score.
    MOVE_COUNT_BASE = 48,    // sixteenths of a move
    MOVE_COUNT_PER_PLY = 28, // likewise
    MOVE_COUNT_IMPROVING = 16,
    ROOT_EXTRA_DEPTH = 96, // the root tries as many moves as a node this much deeper
    MOVE_GAP_BASE = 150,
    MOVE_GAP_PER_PLY = 30,

    // While every move so far has lost, and no proof is being asked for.
    LOST_MOVE_COUNT = 12,
    LOST_MOVE_COUNT_PER_PLY = 3,

    // Late and unlikely moves are searched less deeply first.
    REDUCTION_BY_LATENESS = 8, // times the logarithms of the depth and of the move's number
    REDUCTION_PER_LOGIT = 6,
    REDUCTION_PER_DEFICIT = 4, // for each logit that the estimate lies below alpha
    REDUCTION_AT_CUT = 12,
    REDUCTION_OFF_PV = 10,
    REDUCTION_WHEN_FORCED = 8, // taken off, among the defences to a three
    REDUCTION_OF_IDLE_FOUR = 16,
    REDUCTION_WITHOUT_HASH_MOVE = 8,

    // A hash move that is this much better than all others is searched deeper.
    SINGULAR_MIN_DEPTH = 80,
    SINGULAR_MARGIN_PER_PLY = 8,
    SINGULAR_EXTENSION = 16,

    // What the search's own experience adds to a move's score.
    KILLER_BONUS = 70,
    HISTORY_LIMIT = 80,

    ASPIRATION_WINDOW = 30,

    // From this score up, each depth is followed by a search for a proof alone.
    PROOF_HUNT_SCORE = 800,
    PROOF_HUNT_PLIES = 2,
};
