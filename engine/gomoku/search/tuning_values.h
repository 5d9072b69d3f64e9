// The settings behind tuning.h. Each has a name, the steady value by which levels 1 to 9 play, the
// tuned value for full strength, the step by which the tuner varies that, and the least that it may
// be. Depths are in sixteenths of a ply, margins in score, and move scores in 64ths of a logit.

// What a move costs in depth. The block of a four is free.
SETTING(four_cost, 10, 9, 4, 1)
SETTING(delaying_four_cost, 4, 4, 0, 1) // by a side that only has to escape a proof
SETTING(three_cost, 15, 15, 3, 1)
SETTING(defence_cost, 8, 6, 4, 1)

// A side this far above beta is taken to stay there.
SETTING(futility_base, 10, 26, 25, -100)
SETTING(futility_per_ply, 60, 69, 16, 0)
SETTING(futility_improving, 40, 54, 25, -100)
SETTING(futility_threatened, 135, 180, 60, 0)

// A side this far below alpha gets only the search of fours.
SETTING(razor_base, 80, 90, 45, 0)
SETTING(razor_per_ply, 78, 103, 28, 0)
SETTING(fours_margin, 620, 864, 200, 0) // and this far below, not even that

// How many moves are tried, in sixteenths, and how far below the likeliest they may score.
SETTING(move_count_base, 40, 25, 16, 0)
SETTING(move_count_per_ply, 32, 26, 10, 0)
SETTING(move_count_improving, 12, 13, 12, -100)
SETTING(move_count_on_pv, 22, 22, 20, 0)
SETTING(root_extra_depth, 96, 96, 0, 0) // the root tries as many moves as a node this much deeper
SETTING(move_gap_base, 165, 152, 40, 0)
SETTING(move_gap_per_ply, 35, 36, 12, 0)

// Whole moves, while every one so far has lost and no proof is being asked for.
SETTING(lost_move_count, 12, 12, 5, 1)
SETTING(lost_move_count_per_ply, 3, 3, 0, 0)

// Late and unlikely moves are searched less deeply first.
SETTING(reduction_by_lateness, 8, 7, 4,
        0)                               // times the logarithms of the depth and the move's number
SETTING(reduction_per_logit, 6, 7, 3, 0) // that the move scores below the likeliest,
SETTING(reduction_max_gap, 320, 320, 0,
        0) // up to here, so that depth in the end finds any surprise
SETTING(reduction_per_deficit, 4, 7, 4, -100) // for each logit that the estimate lies below alpha
SETTING(reduction_at_cut, 10, 8, 7, -100)
SETTING(reduction_off_pv, 6, 13, 6, -100)
SETTING(reduction_when_forced, 8, 7, 7, -100) // taken off, among the defences to a three
SETTING(reduction_off_three, 0, 4, 5, -100)
SETTING(reduction_of_idle_four, 17, 21, 10, 0)
SETTING(reduction_without_hash_move, 8, 2, 7, 0)

// A hash move that is this much better than all others is searched deeper.
SETTING(singular_min_depth, 88, 105, 24, 16)
SETTING(singular_margin_per_ply, 9, 7, 4, 0)
SETTING(singular_extension, 12, 13, 6, 0)

// What the search's own experience adds to a move's score.
SETTING(killer_bonus, 70, 35, 35, 0)
SETTING(history_limit, 115, 137, 45, 0)

// The most that it adds to an evaluation, by each side's last move, and how fast that is learnt.
SETTING(correction_by_other, 0, 135, 50, 0)
SETTING(correction_by_own, 0, 115, 45, 0)
SETTING(correction_rate, 0, 17, 15, 0) // in 64ths of the error
SETTING(correction_rate_per_ply, 0, 17, 10, 0)
SETTING(correction_max_error, 0, 360, 150, 0)

SETTING(aspiration_window, 27, 30, 12, 1)

// From this score up, each depth is followed by a search for a proof alone.
SETTING(proof_hunt_score, 800, 800, 0, 1)
SETTING(proof_hunt_plies, 2, 2, 0, 0)
