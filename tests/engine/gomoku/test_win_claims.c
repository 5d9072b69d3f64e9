// `win_in` is checked against an exhaustive search that knows nothing but the referee's rules.
#include <stdlib.h>

#include "engine/gomoku/rules/referee.h"
#include "tests/support/random_games.h"
#include "tests/support/searching.h"
#include "tests/unit.h"

static bool loses_within(Position *position, int plies);

static int legal_moves(const Position *position, Point *moves)
{
    int count = 0;
    for (int y = 0; y < position->height; y++)
        for (int x = 0; x < position->width; x++)
            if (position_check(position, point_at(x, y)) == MOVE_LEGAL)
                moves[count++] = point_at(x, y);
    moves[count++] = POINT_PASS;
    return count;
}

static bool wins_with(Position *position, Point move, int plies)
{
    assert_int_equal(position_play(position, move), MOVE_LEGAL);
    bool wins = position->ending == ENDING_NONE ? loses_within(position, plies - 1)
                                                : position->ending == ENDING_FIVE;
    position_undo(position);
    return wins;
}

static bool wins_within(Position *position, int plies)
{
    Point moves[BOARD_MAX_POINTS + 1];
    int count = legal_moves(position, moves);
    // Shorter wins first: most replies lose at once, and this finds that out at once.
    for (int limit = 1; limit <= plies; limit += 2)
        for (int i = 0; i < count; i++)
            if (wins_with(position, moves[i], limit))
                return true;
    return false;
}

static bool loses_within(Position *position, int plies)
{
    if (plies < 2)
        return false;
    Point moves[BOARD_MAX_POINTS + 1];
    int count = legal_moves(position, moves);
    bool loses = true;
    for (int i = 0; i < count && loses; i++) {
        position_play(position, moves[i]);
        loses = position->ending == ENDING_NONE && wins_within(position, plies - 1);
        position_undo(position);
    }
    return loses;
}

static void assert_claim_holds(Position *position, const SearchLine *line, bool is_best)
{
    if (line->win_in > 0) {
        assert_true(wins_with(position, line->pv[0], line->win_in));
    } else if (is_best) {
        assert_true(loses_within(position, -line->win_in));
    } else {
        position_play(position, line->pv[0]);
        assert_true(wins_within(position, -line->win_in - 1));
        position_undo(position);
    }
}

// A position where neither side has a five to play, so that a claim takes some search.
static Position open_position(Random *random, Rule rule, int width, int height, int stones)
{
    for (;;) {
        Position position = random_position(random, rule, width, height, stones);
        if (position.stone_count < stones || wins_within(&position, 1))
            continue;
        return position;
    }
}

typedef struct {
    int side;
    int empties;
    int games;
    int least_plies; // of the claims that count
    int most_plies;  // of those that are checked
    int threads;
} Sample;

// Returns how many claims it checked that count.
static int check_claims(void **state, Rule rule, Sample sample)
{
    Random random = {(uint64_t)rule * 100 + (uint64_t)sample.side};
    int checked = 0;
    for (int game = 0; game < sample.games; game++) {
        int height = sample.side + game % 2;
        Position position = open_position(&random, rule, sample.side, height,
                                          sample.side * height - sample.empties);
        // Budgets that end the search at every stage of a proof.
        SearchLimits limits = {.nodes = 1 + random_below(&random, 2U << game % 11),
                               .lines = 1 + game % 3 / 2,
                               .seed = (uint64_t)game,
                               .analysis = true,
                               .patterns_only = game % 5 == 0};
        if (sample.threads > 1) // and last until the helpers have begun
            limits = (SearchLimits){.nodes = 30000, .threads = sample.threads, .analysis = true};
        SearchResult result = search_with(state, &position, limits);
        for (int i = 0; i < result.line_count; i++) {
            int plies = abs(result.lines[i].win_in);
            if (plies == 0 || plies > sample.most_plies)
                continue;
            assert_claim_holds(&position, &result.lines[i], i == 0);
            checked += plies >= sample.least_plies;
        }
    }
    return checked;
}

static void every_claim_on_a_crowded_board_is_true(void **state)
{
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        assert_true(check_claims(state, rule, (Sample){6, 11, 250, 3, SEARCH_MAX_PV, 1}) >= 20);
}

static void short_claims_on_an_open_board_are_true(void **state)
{
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        assert_true(check_claims(state, rule, (Sample){7, 28, 100, 4, 6, 1}) >= 10);
}

static void claims_made_with_helper_threads_are_true(void **state)
{
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        assert_true(check_claims(state, rule, (Sample){6, 11, 100, 3, SEARCH_MAX_PV, 4}) >= 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_claim_on_a_crowded_board_is_true),
        cmocka_unit_test(short_claims_on_an_open_board_are_true),
        cmocka_unit_test(claims_made_with_helper_threads_are_true),
    };
    return cmocka_run_group_tests(tests, searcher_set_up, searcher_tear_down);
}
