// The settings behind tuning.h: each one's name, its value, and the step by which the tuner varies
// it. Depths are in sixteenths of a ply, margins in score, and move scores in 64ths of a logit.
// docs/engine.md has what each group is worth in Elo.

// What a move costs in depth. The block of a four is free.
SETTING(FOUR_COST, 10, 4)
SETTING(DELAYING_FOUR_COST, 4, 0) // by a side that only has to escape a proof
SETTING(THREE_COST, 15, 3)
SETTING(DEFENCE_COST, 8, 4)

// A side this far above beta is taken to stay there.
SETTING(FUTILITY_BASE, 10, 10)
SETTING(FUTILITY_PER_PLY, 60, 16)
SETTING(FUTILITY_IMPROVING, 40, 25)
SETTING(FUTILITY_THREATENED, 135, 60)

// A side this far below alpha gets only the search of fours.
SETTING(RAZOR_BASE, 80, 45)
SETTING(RAZOR_PER_PLY, 78, 28)
SETTING(FOURS_MARGIN, 620, 200) // and this far below, not even that

// How many moves are tried, in sixteenths, and how far below the likeliest they may score.
SETTING(MOVE_COUNT_BASE, 40, 16)
SETTING(MOVE_COUNT_PER_PLY, 32, 10)
SETTING(MOVE_COUNT_IMPROVING, 12, 12)
SETTING(MOVE_COUNT_ON_PV, 22, 20)
SETTING(ROOT_EXTRA_DEPTH, 96, 0) // the root tries as many moves as a node this much deeper
SETTING(MOVE_GAP_BASE, 165, 40)
SETTING(MOVE_GAP_PER_PLY, 35, 12)

// Whole moves, while every one so far has lost and no proof is being asked for.
SETTING(LOST_MOVE_COUNT, 12, 5)
SETTING(LOST_MOVE_COUNT_PER_PLY, 3, 0)

// Late and unlikely moves are searched less deeply first.
SETTING(REDUCTION_BY_LATENESS, 8, 4) // times the logarithms of the depth and the move's number
SETTING(REDUCTION_PER_LOGIT, 6, 3)   // that the move scores below the likeliest,
SETTING(REDUCTION_MAX_GAP, 320, 0)   // up to here, so that depth in the end finds any surprise
SETTING(REDUCTION_PER_DEFICIT, 4, 4) // for each logit that the estimate lies below alpha
SETTING(REDUCTION_AT_CUT, 10, 7)
SETTING(REDUCTION_OFF_PV, 6, 6)
SETTING(REDUCTION_WHEN_FORCED, 8, 7) // taken off, among the defences to a three
SETTING(REDUCTION_OF_IDLE_FOUR, 17, 10)
SETTING(REDUCTION_WITHOUT_HASH_MOVE, 8, 7)

// A hash move that is this much better than all others is searched deeper.
SETTING(SINGULAR_MIN_DEPTH, 88, 24)
SETTING(SINGULAR_MARGIN_PER_PLY, 9, 4)
SETTING(SINGULAR_EXTENSION, 12, 6)

// What the search's own experience adds to a move's score.
SETTING(KILLER_BONUS, 70, 35)
SETTING(HISTORY_LIMIT, 115, 45)

SETTING(ASPIRATION_WINDOW, 27, 12)

// From this score up, each depth is followed by a search for a proof alone.
SETTING(PROOF_HUNT_SCORE, 800, 0)
SETTING(PROOF_HUNT_PLIES, 2, 0)
