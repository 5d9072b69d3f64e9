#include "engine/gomoku/study/opening_choices.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/common/numbers.h"
#include "engine/common/random.h"
#include "engine/gomoku/search/root_moves.h"
#include "engine/gomoku/study/candidates.h"
#include "engine/gomoku/study/swap2.h"

enum {
    MOVES_PER_CHOICE = 16,
    STONES_BEFORE_FIFTH = 4,
    FOURTHS_FORESEEN = 3, // when three stones are judged by the fifths that will follow
    STONES_WEIGHED = 8,
    OPENINGS_WEIGHED = 12,
    SPARE_FIFTH_REACH = 3,
    WHIM = 20,       // how much less even a stone may be and still be chosen, for variety
    EARLY_WHIM = 80, // the same, where later stones can make up for it
};

// How many fifths black may come to offer; {0, 0} if it need offer none.
typedef struct {
    int least;
    int most;
} FifthsAhead;

// What every part of one choice needs.
typedef struct {
    const Opening *opening;
    const Position *position;
    const Step *step;
    FifthsAhead fifths;
    Quota quota;
    Random random;
} Chooser;

uint64_t opening_node_budget(int level)
{
    uint64_t nodes = MOVES_PER_CHOICE * level_node_budget(level);
    return nodes < level_node_budget(LEVEL_MAX) ? nodes : level_node_budget(LEVEL_MAX);
}

static FifthsAhead fifths_ahead(const Opening *opening)
{
    const Step *steps = opening_table(opening->rule)->steps;
    int declared = opening_declared(opening);
    FifthsAhead declarable = {declared, declared};
    for (const Step *step = steps + opening->row; step < steps + OPENING_MAX_STEPS; step++) {
        if (step->max_count)
            declarable = (FifthsAhead){1, step->max_count};
        if (step->fifths == FIFTHS_AS_DECLARED)
            return declarable;
        if (step->fifths && !step_allows(step, CHOICE_COLOR))
            return (FifthsAhead){step->fifths, step->fifths};
    }
    return (FifthsAhead){0};
}

// The set must not be empty.
static Point random_point(const PointSet *points, Random *random)
{
    uint32_t skipped = random_below(random, (uint32_t)point_set_count(points));
    Point point = 0;
    while (!point_set_has(points, point) || skipped-- > 0)
        point++;
    return point;
}

// The best distinct moves, or the most even. There may be fewer than `lines` if the quota is short.
static void rank_moves(Quota quota, const Position *position, const PointSet *only, int lines,
                       bool balance, SearchResult *result)
{
    SearchLimits limits = quota_limits(quota);
    limits.lines = lines;
    limits.only = only;
    limits.distinct = true;
    limits.survey = !balance;
    limits.balance = balance;
    search_run(quota.searcher, position, &limits, result);
}

// White picks the worst fifth, so an offer of n is worth its nth best.
static Score offer_score(const SearchResult *fifths, int count)
{
    return fifths->lines[int_min(count, fifths->line_count) - 1].score;
}

// Sets scores[n] to what black can expect of offering n fifths, after white's best fourth for that
// n if the fourth is still to come.
static void score_offers(Quota quota, const Position *position, int most,
                         Score scores[OPENING_MAX_FIFTHS + 1])
{
    SearchResult fourths = {.line_count = 1};
    bool foresees = position->move_count < STONES_BEFORE_FIFTH;
    if (foresees) {
        quota = quota_part(quota, FOURTHS_FORESEEN + 1);
        rank_moves(quota, position, NULL, FOURTHS_FORESEEN, false, &fourths);
    }
    for (int n = 0; n <= OPENING_MAX_FIFTHS; n++)
        scores[n] = INT32_MAX;
    for (int i = 0; i < fourths.line_count; i++) {
        Position after = *position;
        if (foresees)
            position_play(&after, fourths.lines[i].pv[0]);
        SearchResult fifths;
        rank_moves(quota, &after, NULL, most, false, &fifths);
        for (int n = 1; n <= most; n++)
            scores[n] = int_min(scores[n], offer_score(&fifths, n));
    }
}

// What black can expect if nobody swaps again. Where the number of fifths is still open, it is the
// one that makes the game most even, which `count` is set to.
static Score black_score(Quota quota, const Position *position, FifthsAhead fifths, int *count)
{
    *count = fifths.least;
    if (fifths.most == 0)
        return quota_score(quota, position) * (position_turn(position) == BLACK ? 1 : -1);
    Score scores[OPENING_MAX_FIFTHS + 1];
    score_offers(quota, position, fifths.most, scores);
    for (int n = fifths.least; n <= fifths.most; n++)
        if (abs(scores[n]) < abs(scores[*count]))
            *count = n;
    return scores[*count];
}

static bool swap_follows(const Chooser *chooser)
{
    return step_allows(opening_step_after(chooser->opening, CHOICE_STONES), CHOICE_COLOR);
}

static Score judge_stones(Quota quota, const Position *after, Candidate *candidate,
                          const void *context)
{
    const Chooser *chooser = context;
    Score score = black_score(quota, after, chooser->fifths, &candidate->fifths);
    if (swap_follows(chooser))
        return abs(score);
    return chooser->step->actor == BLACK ? -score : score;
}

static int draw_openings(Chooser *chooser, Candidate candidates[OPENINGS_WEIGHED])
{
    for (int i = 0; i < OPENINGS_WEIGHED; i++) {
        Position position = *chooser->position;
        candidates[i] = (Candidate){.stone_count = chooser->step->stones};
        for (int stone = 0; stone < chooser->step->stones; stone++) {
            PointSet legal = zone_points(chooser->step->zones[stone], &position);
            candidates[i].stones[stone] = random_point(&legal, &chooser->random);
            position_play(&position, candidates[i].stones[stone]);
        }
    }
    return OPENINGS_WEIGHED;
}

// Whether stones are still to be placed after the swap that follows this step.
static bool more_stones_follow(const Chooser *chooser)
{
    Opening later = *chooser->opening;
    later.row += chooser->step->advance[CHOICE_STONES];
    return step_allows(opening_step_after(&later, CHOICE_COLOR), CHOICE_STONES);
}

static int list_stones(Chooser *chooser, Candidate candidates[STONES_WEIGHED])
{
    // With fifths to come, their number evens the game out, from among the strongest fourths.
    bool balance = swap_follows(chooser) && chooser->fifths.most == 0;
    PointSet zone = zone_points(chooser->step->zones[0], chooser->position);
    SearchResult ranked;
    chooser->quota = quota_part(chooser->quota, 2);
    rank_moves(chooser->quota, chooser->position, &zone, STONES_WEIGHED, balance, &ranked);
    uint32_t whim = balance && more_stones_follow(chooser) ? EARLY_WHIM : WHIM;
    for (int i = 0; i < ranked.line_count; i++)
        candidates[i] = (Candidate){{ranked.lines[i].pv[0]},
                                    .stone_count = 1,
                                    .handicap = (Score)random_below(&chooser->random, whim)};
    return ranked.line_count;
}

static Choice choose_stones(Chooser *chooser)
{
    const Step *step = chooser->step;
    Candidate candidates[CANDIDATES_MAX];
    int count =
        step->stones > 1 ? draw_openings(chooser, candidates) : list_stones(chooser, candidates);
    Candidate best = count == 1 && !step->max_count
                         ? candidates[0]
                         : candidates_best(chooser->quota, chooser->position, candidates, count,
                                           judge_stones, chooser);
    Choice choice = {CHOICE_STONES, .point_count = step->stones};
    for (int i = 0; i < step->stones; i++)
        choice.points[i] = best.stones[i];
    if (step->max_count)
        choice.count = best.fifths ? best.fifths : step->max_count / 2;
    return choice;
}

// With neither a swap nor an offer to allow for, it is a move like any other, kept to its zone.
static Choice choose_move(const Chooser *chooser, SearchLimits limits)
{
    PointSet zone = zone_points(chooser->step->zones[0], chooser->position);
    limits.only = &zone;
    SearchResult result;
    search_run(chooser->quota.searcher, chooser->position, &limits, &result);
    return (Choice){CHOICE_STONES, .point_count = 1, {result.lines[0].pv[0]}};
}

static Choice choose_free_stones(const Chooser *chooser, const SearchLimits *limits)
{
    Position after = *chooser->position;
    swap2_add_stones(chooser->quota.searcher, &after, chooser->step->stones, limits);
    Choice choice = {CHOICE_STONES, .point_count = chooser->step->stones};
    for (int i = 0; i < choice.point_count; i++)
        choice.points[i] = after.moves[chooser->position->move_count + i];
    return choice;
}

// For when the search has run out: any near point that is unlike those taken.
static Point spare_fifth(const Position *position, const PointSet *taken, Random *random)
{
    PointSet near = zone_points((Zone){0, SPARE_FIFTH_REACH}, position);
    PointSet left =
        root_moves_allowed(position, &(SearchLimits){.exclude = taken, .distinct = true});
    for (int y = 0; y < BOARD_MAX_SIDE; y++)
        left.rows[y] &= near.rows[y];
    return random_point(&left, random);
}

// Sets `score` to what black can expect of the offer.
static Choice choose_fifths(Chooser *chooser, Score *score)
{
    const Position *position = chooser->position;
    int wanted = opening_points_wanted(chooser->opening, CHOICE_FIFTHS);
    SearchResult ranked;
    rank_moves(chooser->quota, position, NULL, wanted, false, &ranked);
    *score = ranked.line_count == wanted ? offer_score(&ranked, wanted) : INT32_MIN;

    Choice choice = {.kind = CHOICE_FIFTHS};
    for (int i = 0; i < wanted; i++) {
        PointSet taken = choice_points(&choice);
        choice.points[choice.point_count++] = i < ranked.line_count
                                                  ? ranked.lines[i].pv[0]
                                                  : spare_fifth(position, &taken, &chooser->random);
    }

    // Best first would tell white which to pick.
    for (int i = 1; i < wanted; i++) {
        uint32_t other = random_below(&chooser->random, (uint32_t)i + 1);
        Point moving = choice.points[i];
        choice.points[i] = choice.points[other];
        choice.points[other] = moving;
    }
    return choice;
}

// The colour that will have the last swap, if the step after this swap leads to it; else NO_COLOR.
static Color holder_of_last_swap(const Opening *opening)
{
    Opening later = *opening;
    later.row += opening_step(&later)->advance[CHOICE_COLOR];
    if (!step_allows(opening_step(&later), CHOICE_STONES))
        return NO_COLOR;
    later.row += opening_step(&later)->advance[CHOICE_STONES];
    const Step *swap = opening_step(&later);
    bool is_last = step_allows(swap, CHOICE_COLOR) &&
                   !step_allows(opening_step_after(&later, CHOICE_COLOR), CHOICE_STONES);
    return is_last ? swap->actor : NO_COLOR;
}

// Of two players, the one who chooses last never does worse than the one who places for it. For
// the same reason the AI never adds swap2's two stones.
static Choice choose_color(Chooser *chooser, const SearchLimits *limits)
{
    Choice choice = {CHOICE_COLOR, .color = holder_of_last_swap(chooser->opening)};
    if (choice.color != NO_COLOR)
        return choice;
    int count;
    Quota quota = chooser->quota;
    if (chooser->fifths.most == 0)
        choice.color = swap2_choose(quota.searcher, chooser->position, limits, &(SearchResult){0});
    else if (black_score(quota, chooser->position, chooser->fifths, &count) >= 0)
        choice.color = BLACK;
    else
        choice.color = WHITE;
    return choice;
}

static Choice choose_pick(const Chooser *chooser)
{
    const Choice *offer = opening_offer(chooser->opening);
    PointSet offered = choice_points(offer);
    SearchResult ranked;
    rank_moves(chooser->quota, chooser->position, &offered, offer->point_count, false, &ranked);
    return (Choice){CHOICE_PICK, .point_count = 1, {ranked.lines[ranked.line_count - 1].pv[0]}};
}

Choice opening_choose(Searcher *searcher, const Opening *opening, const Position *position,
                      const SearchLimits *limits)
{
    const Step *step = opening_step(opening);
    assert(step);
    Chooser chooser = {opening,
                       position,
                       step,
                       fifths_ahead(opening),
                       quota_of(searcher, limits, opening_node_budget(limits->level)),
                       {random_mix(limits->seed) + (uint64_t)opening->row}};
    if (step_allows(step, CHOICE_PICK))
        return choose_pick(&chooser);
    if (step_allows(step, CHOICE_FIFTHS)) {
        Score score;
        Choice offer = choose_fifths(&chooser, &score);
        if (score > 0 || !step_allows(step, CHOICE_COLOR))
            return offer;
    }
    if (step_allows(step, CHOICE_COLOR))
        return choose_color(&chooser, limits);
    if (step->stones > 1 && !opening_table(opening->rule)->needs_centre)
        return choose_free_stones(&chooser, limits);
    if (!swap_follows(&chooser) && chooser.fifths.most == 0)
        return choose_move(&chooser, *limits);
    return choose_stones(&chooser);
}
