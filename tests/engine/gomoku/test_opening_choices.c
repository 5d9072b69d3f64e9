#include <math.h>

#include "engine/gomoku/rules/balanced.h"
#include "engine/gomoku/study/opening_choices.h"
#include "tests/support/cases.h"
#include "tests/support/searching.h"
#include "tests/unit.h"

enum { LEVEL = 6, JUDGING_NODES = 20000 };

typedef struct {
    Opening opening;
    Position position;
} Game;

static void play(Game *game, Choice choice)
{
    assert_int_equal(opening_play(&game->opening, &game->position, &choice).kind, FAULT_NONE);
}

static Choice with_points(ChoiceKind kind, const Point *points, int count)
{
    Choice choice = {kind, .point_count = count};
    for (int i = 0; i < count; i++)
        choice.points[i] = points[i];
    return choice;
}

// The opening up to its last stone among `moves`, with nobody swapping.
static Game game_after(OpeningRule rule, const char *moves, int count)
{
    Rule usual = opening_table(rule)->usual_rule;
    Position stones = position_after(usual, 15, moves);
    Game game = {{.rule = rule}, position_after(usual, 15, "")};
    while (game.position.move_count < stones.move_count) {
        const Step *step = opening_step(&game.opening);
        Choice choice =
            with_points(CHOICE_STONES, stones.moves + game.position.move_count, step->stones);
        choice.count = step->max_count ? count : 0;
        play(&game, step->stones ? choice : (Choice){CHOICE_COLOR, .color = step->actor});
    }
    return game;
}

static Choice choose(void **state, const Game *game, uint64_t seed)
{
    return opening_choose(*state, &game->opening, &game->position,
                          &(SearchLimits){.level = LEVEL, .seed = seed});
}

static double blacks_chances(void **state, const Position *position)
{
    SearchLimits limits = {.nodes = JUDGING_NODES};
    double chances = search_win_rate(search_with(state, position, limits).lines[0].score);
    return position_turn(position) == BLACK ? chances : 1 - chances;
}

static void its_last_swap_goes_by_the_number_of_fifths(void **state)
{
    // Black is ahead here with its best fifth, and behind with its eighth best.
    Game one = game_after(OPENING_SOOSYRV8, "h8 h9 j10 i9", 1);
    Game eight = game_after(OPENING_SOOSYRV8, "h8 h9 j10 i9", 8);
    Game hopeless = game_after(OPENING_SOOSYRV8, "h8 h9 i9 a1", 8);
    assert_int_equal(choose(state, &one, 1).color, BLACK);
    assert_int_equal(choose(state, &eight, 1).color, WHITE);
    assert_int_equal(choose(state, &hopeless, 1).color, BLACK);
}

static void it_declares_more_fifths_where_black_has_more_good_ones(void **state)
{
    int counts[2] = {0};
    const char *const openings[] = {"h8 i9 f6", "h8 i9 i7"};
    for (int i = 0; i < 2; i++) {
        Game game = game_after(OPENING_SOOSYRV8, openings[i], 0);
        play(&game, (Choice){CHOICE_COLOR, .color = WHITE});
        for (uint64_t seed = 0; seed < 4; seed++)
            counts[i] += choose(state, &game, seed).count;
    }
    assert_true(counts[0] < counts[1]);
}

static void it_offers_ten_only_when_all_ten_are_good(void **state)
{
    Game weak_fourth = game_after(OPENING_TARAGUCHI10, "h8 h9 i9 e5", 0);
    Game sound_fourth = game_after(OPENING_TARAGUCHI10, "h8 h9 j10 i9", 0);
    assert_int_equal(choose(state, &weak_fourth, 1).kind, CHOICE_FIFTHS);
    Choice choice = choose(state, &sound_fourth, 1);
    assert_int_equal(choice.kind, CHOICE_COLOR);
    assert_int_equal(choice.color, WHITE); // which has the last swap
}

static void it_offers_fifths_that_all_keep_a_won_game_won(void **state)
{
    Game game = game_after(OPENING_YAMAGUCHI, "h8 h9 h7 h15", 4);
    Choice offer = choose(state, &game, 1);
    play(&game, offer);
    for (int i = 0; i < offer.point_count; i++) {
        Position after = game.position;
        position_play(&after, offer.points[i]);
        assert_true(blacks_chances(state, &after) > 0.7);
    }
}

static void it_picks_the_worst_fifth_wherever_that_stands_in_the_offer(void **state)
{
    for (int bad = 0; bad < 3; bad++) {
        Game game = game_after(OPENING_YAMAGUCHI, "h8 h9 i9 g7", 3);
        Point fifths[] = {point_named("i8"), point_named("j10"), point_named("i7")};
        fifths[bad] = point_named("b14");
        play(&game, with_points(CHOICE_FIFTHS, fifths, 3));
        assert_int_equal(choose(state, &game, 1).points[0], point_named("b14"));
    }
}

static void before_the_last_swap_it_places_an_even_stone_and_not_the_best(void **state)
{
    Game start = game_after(OPENING_TARANNIKOV, "h8 h9 i9 g7", 0);
    assert_true(blacks_chances(state, &start.position) > 0.75);
    play(&start, (Choice){CHOICE_COLOR, .color = BLACK});
    double off = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        Game game = start;
        play(&game, choose(state, &game, seed));
        off += fabs(blacks_chances(state, &game.position) - 0.5) / 4;
    }
    assert_true(off < 0.17);
}

static void a_choice_is_legal_however_soon_the_search_stops(void **state)
{
    atomic_bool stop = true;
    for (OpeningRule rule = 0; rule < OPENING_RULE_COUNT; rule++) {
        for (uint64_t seed = 0; seed < 8; seed++) {
            const OpeningTable *table = opening_table(rule);
            int side = seed % 2 && table->min_side ? table->min_side : 15;
            Game game = {{.rule = rule}, position_after(table->usual_rule, side, "")};
            SearchLimits limits = {.seed = seed, .nodes = 1 + seed};
            limits.control.stop = seed < 4 ? &stop : NULL;
            while (opening_step(&game.opening))
                play(&game, opening_choose(*state, &game.opening, &game.position, &limits));
        }
    }
}

static void balanced_positions_fit_the_smallest_board_and_are_nearly_even(void **state)
{
    enum { DRAWS = 200, JUDGED = 3 };
    double off = 0;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        for (uint64_t seed = 0; seed < DRAWS; seed++) {
            Position small = position_after(rule, BALANCED_SIDE, "");
            Position usual = position_after(rule, 15, "");
            balanced_draw(&small, seed);
            balanced_draw(&usual, seed);
            assert_in_range(small.stone_count, 3, 5);
            assert_int_equal(small.stone_count, usual.stone_count);
            if (seed < JUDGED)
                off += fabs(blacks_chances(state, &usual) - 0.5) / (JUDGED * RULE_COUNT);
        }
    }
    assert_true(off < 0.09); // a score of about 80
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_last_swap_goes_by_the_number_of_fifths),
        cmocka_unit_test(it_declares_more_fifths_where_black_has_more_good_ones),
        cmocka_unit_test(it_offers_ten_only_when_all_ten_are_good),
        cmocka_unit_test(it_offers_fifths_that_all_keep_a_won_game_won),
        cmocka_unit_test(it_picks_the_worst_fifth_wherever_that_stands_in_the_offer),
        cmocka_unit_test(before_the_last_swap_it_places_an_even_stone_and_not_the_best),
        cmocka_unit_test(a_choice_is_legal_however_soon_the_search_stops),
        cmocka_unit_test(balanced_positions_fit_the_smallest_board_and_are_nearly_even),
    };
    return cmocka_run_group_tests(tests, searcher_set_up, searcher_tear_down);
}
