#include "clients/gomocup/brain.h"

#include <inttypes.h>
#include <stdio.h>

#include "engine/gomoku/classic/classic.h"
#include "engine/gomoku/study/swap2.h"

enum {
    CLASSIC_CLOCK_FRACTION = 20, // of the game clock, the most that one classic move takes
    SHOWN_PV = 12,
};

static SearchLimits limits_for(const Brain *brain, const GomocupSession *session, Micros asked)
{
    SearchLimits limits = brain->settings;
    gomocup_limit(&session->info, asked, brain->reserve_ms, &limits);
    return limits;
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

static void print_points(const Point *points, int count)
{
    char name[GOMOCUP_POINT_SIZE];
    for (int i = 0; i < count; i++)
        printf("%s%c", gomocup_point_name(points[i], name), i + 1 < count ? ' ' : '\n');
}

static void answer(const Brain *brain, GomocupSession *session, const SearchResult *result,
                   Micros asked)
{
    const SearchLine *line = &result->lines[0];
    int64_t ms = (clock_now() - asked) / MICROS_PER_MS;
    if (!brain->quiet) {
        printf("MESSAGE depth %d score %" PRId32, result->depth, line->score);
        if (line->win_in != 0)
            printf(" win_in %d", line->win_in);
        printf(" nodes %" PRIu64 " ms %" PRId64 " pv ", result->nodes, ms);
        print_points(line->pv, line->length < SHOWN_PV ? line->length : SHOWN_PV);
    }
    print_points(line->pv, 1);
    gomocup_played(session, line->pv[0], ms);
}

void brain_move(const Brain *brain, GomocupSession *session)
{
    Micros asked = clock_now();
    SearchLimits limits = limits_for(brain, session, asked);
    SearchResult result;
    if (brain->classic)
        search_classic(&session->position, &limits, &result);
    else
        search_run(brain->searcher, &session->position, &limits, &result);
    answer(brain, session, &result, asked);
}

void brain_swap2(const Brain *brain, GomocupSession *session)
{
    Micros asked = clock_now();
    SearchLimits limits = limits_for(brain, session, asked);
    Position *position = &session->position;
    SearchResult result;
    if (position->stone_count == 0) {
        swap2_add_stones(brain->searcher, position, SWAP2_FIRST_STONES, &limits);
        print_points(position->moves, position->move_count);
    } else if (swap2_choose(brain->searcher, position, &limits, &result) == WHITE) {
        answer(brain, session, &result, asked);
    } else {
        puts("SWAP");
        stones_change_sides(&session->stones);
    }
}
