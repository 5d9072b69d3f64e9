#include "clients/gomocup/brain.h"

#include <stdio.h>

#include "engine/gomoku/classic/classic.h"
#include "engine/gomoku/search/root_moves.h"
#include "engine/gomoku/study/swap2.h"

enum { CLASSIC_CLOCK_FRACTION = 20 }; // of the game clock, the most that one classic move takes

void brain_begin_turn(const Brain *brain, GomocupSession *session, Turn *turn)
{
    *turn = (Turn){session,
                   {session, brain->quiet, clock_now()},
                   blocks_in_position(&session->blocks, &session->position),
                   brain->settings};
    gomocup_limit(&session->info, turn->display.asked, brain->reserve_ms, &turn->limits);
    if (point_set_count(&turn->blocked) == 0)
        return;
    turn->limits.exclude = &turn->blocked;
    PointSet allowed = root_moves_allowed(&session->position, &turn->limits);
    if (point_set_count(&allowed) == 0) {
        puts("MESSAGE Every move is blocked, so the blocks are ignored");
        turn->limits.exclude = NULL;
    }
}

void brain_end_turn(Turn *turn, const SearchResult *result)
{
    display_result(&turn->display, result);
    display_points(result->lines[0].pv, 1);
    gomocup_played(turn->session, result->lines[0].pv[0],
                   (clock_now() - turn->display.asked) / MICROS_PER_MS);
}

static void search_classic(const Position *position, const SearchLimits *limits,
                           SearchResult *result)
{
    ClassicLimits classic = {
        .depth = limits->depth, .nodes = limits->nodes, .control = limits->control};
    Micros by_clock = clock_now() + limits->time_left / CLASSIC_CLOCK_FRACTION;
    if (limits->time_left > 0 &&
        (classic.control.deadline == 0 || by_clock < classic.control.deadline))
        classic.control.deadline = by_clock;
    classic_search(position, &classic, result);
}

void brain_move(const Brain *brain, GomocupSession *session)
{
    Turn turn;
    brain_begin_turn(brain, session, &turn);
    display_follow(&turn.display, &turn.limits);
    SearchResult result;
    if (brain->classic)
        search_classic(&session->position, &turn.limits, &result);
    else
        search_run(brain->searcher, &session->position, &turn.limits, &result);
    brain_end_turn(&turn, &result);
}

void brain_swap2(const Brain *brain, GomocupSession *session)
{
    Turn turn;
    brain_begin_turn(brain, session, &turn);
    Position *position = &session->position;
    SearchResult result;
    if (position->stone_count == 0) {
        swap2_add_stones(brain->searcher, position, SWAP2_FIRST_STONES, &turn.limits);
        display_points(position->moves, position->move_count);
    } else if (swap2_choose(brain->searcher, position, &turn.limits, &result) == WHITE) {
        brain_end_turn(&turn, &result);
    } else {
        puts("SWAP");
        stones_change_sides(&session->stones);
    }
}

void brain_ponder(const Brain *brain, GomocupSession *session, const atomic_bool *interrupted)
{
    SearchLimits allowed = brain->settings;
    gomocup_limit(&session->info, 0, 0, &allowed);
    Position position;
    if (!gomocup_ponder_position(session, &position) || !allowed.remember || brain->classic)
        return;
    SearchLimits limits = {.seed = allowed.seed,
                           .threads = allowed.threads,
                           .remember = true,
                           .analysis = true,
                           .patterns_only = allowed.patterns_only,
                           .max_hash_bytes = allowed.max_hash_bytes,
                           .control.stop = interrupted};
    SearchResult unused;
    search_run(brain->searcher, &position, &limits, &unused);
    session->may_ponder = control_stopped(&limits.control);
}
