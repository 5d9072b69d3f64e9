#include "clients/gomocup/analysis.h"

#include <stdio.h>
#include <stdlib.h>

// Two balancing moves: the first of each is one of the most even few, so that neither looks absurd.
enum { FIRST_MOVES = 4, SHARES = FIRST_MOVES + 1 };

static void analyse(const Brain *brain, Turn *turn)
{
    turn->limits.analysis = true;
    display_follow(&turn->display, &turn->limits);
    SearchResult result;
    search_run(brain->searcher, &turn->session->position, &turn->limits, &result);
    brain_end_turn(turn, &result);
    turn->session->may_ponder = false;
}

void analysis_best_lines(const Brain *brain, GomocupSession *session)
{
    Turn turn;
    brain_begin_turn(brain, session, &turn);
    turn.limits.lines = session->argument;
    analyse(brain, &turn);
}

void analysis_defences(const Brain *brain, GomocupSession *session)
{
    Turn turn;
    brain_begin_turn(brain, session, &turn);
    turn.limits.lines = SEARCH_MAX_LINES;
    turn.limits.survey = true;
    analyse(brain, &turn);
}

void analysis_balance_one(const Brain *brain, GomocupSession *session)
{
    Turn turn;
    brain_begin_turn(brain, session, &turn);
    turn.limits.balance = true;
    turn.limits.bias = session->argument;
    analyse(brain, &turn);
}

// One of SHARES equal parts of a turn's limits, at most `depth` deep.
static SearchLimits share_of(const Turn *turn, int number, int depth)
{
    SearchLimits share = turn->limits;
    Micros asked = turn->display.asked;
    share.balance = true;
    share.depth = share.depth && share.depth < depth ? share.depth : depth;
    share.nodes = (share.nodes + SHARES - 1) / SHARES;
    share.time_left = (share.time_left + SHARES - 1) / SHARES;
    if (share.control.deadline)
        share.control.deadline = asked + (share.control.deadline - asked) * (number + 1) / SHARES;
    return share;
}

// Puts the reply that comes nearest to `bias` second in `line`, and gives it that reply's score.
static void add_balancing_reply(const Brain *brain, const Turn *turn, SearchLimits limits,
                                SearchLine *line, uint64_t *nodes)
{
    Position after = turn->session->position;
    if (position_play(&after, line->pv[0]) != MOVE_LEGAL || after.ending != ENDING_NONE) {
        line->length = 1;
        return;
    }
    limits.bias = -turn->session->argument;
    limits.exclude = NULL;
    SearchResult reply;
    search_run(brain->searcher, &after, &limits, &reply);
    *nodes += reply.nodes;
    *line =
        (SearchLine){-reply.lines[0].score, .length = 2, .pv = {line->pv[0], reply.lines[0].pv[0]}};
}

// False if the turn's limits ended it early.
static bool find_even_pair(const Brain *brain, const Turn *turn, int depth, SearchResult *result)
{
    Score bias = turn->session->argument;
    SearchLimits limits = share_of(turn, 0, depth);
    limits.lines = FIRST_MOVES;
    limits.distinct = true;
    limits.bias = bias;
    search_run(brain->searcher, &turn->session->position, &limits, result);
    for (int i = 0; i < result->line_count; i++) {
        SearchLine *line = &result->lines[i];
        add_balancing_reply(brain, turn, share_of(turn, i + 1, depth), line, &result->nodes);
        if (abs(line->score - bias) < abs(result->lines[0].score - bias))
            result->lines[0] = *line;
    }
    result->line_count = 1;
    return result->depth == depth && !control_expired(&turn->limits.control);
}

// The user may stop it at any moment, so the whole is done again at growing depths.
void analysis_balance_two(const Brain *brain, GomocupSession *session)
{
    enum { DEPTH_STEP = 4 };
    Turn turn;
    brain_begin_turn(brain, session, &turn);
    SearchResult best;
    bool goes_on = find_even_pair(brain, &turn, DEPTH_STEP, &best);
    for (int depth = 2 * DEPTH_STEP; goes_on; depth += DEPTH_STEP) {
        display_result(&turn.display, &best);
        fflush(stdout);
        if (turn.limits.nodes > 0) // the nodes spent are gone, but one must be left to mean a limit
            turn.limits.nodes -=
                best.nodes < turn.limits.nodes ? best.nodes : turn.limits.nodes - 1;
        SearchResult deeper;
        goes_on = find_even_pair(brain, &turn, depth, &deeper);
        if (!control_stopped(&turn.limits.control) && deeper.depth >= best.depth)
            best = deeper;
        else
            goes_on = false;
    }
    display_result(&turn.display, &best);
    display_points(best.lines[0].pv, best.lines[0].length);
    stones_add(&session->stones, best.lines[0].pv[0], OWNER_BRAIN);
    if (best.lines[0].length == 2) {
        stones_add(&session->stones, best.lines[0].pv[1], OWNER_OPPONENT);
        stones_change_sides(&session->stones);
    }
}
