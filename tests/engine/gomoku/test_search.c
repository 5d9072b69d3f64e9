#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/search/bench.h"
#include "engine/gomoku/search/budget.h"
#include "engine/gomoku/search/table.h"
#include "tests/support/cases.h"
#include "tests/support/random_games.h"
#include "tests/support/searching.h"
#include "tests/unit.h"

static const char opening[] = "c3 e4 d6 f6 e2";

static Point best_move(void **state, const Position *position, SearchLimits limits)
{
    return search_with(state, position, limits).lines[0].pv[0];
}

// Plays a line out, which must be legal, and returns where it ends.
static Position after_line(Position position, const SearchLine *line)
{
    assert_in_range(line->length, 1, SEARCH_MAX_PV);
    for (int i = 0; i < line->length; i++)
        assert_int_equal(position_play(&position, line->pv[i]), MOVE_LEGAL);
    return position;
}

static void short_tactics_are_proven_and_played_out_to_the_five(void **state)
{
    json_t *rows = cases_load("gomoku/tactics.jsonl");
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        json_int_t plies = json_integer_value(json_object_get(row, "win_in_plies"));
        Position position = case_position(row, RULE_FREESTYLE);
        if (plies > 11 || position.rule != RULE_FREESTYLE)
            continue;
        SearchLine line = search_for_proof(state, &position);
        assert_true(line.win_in > 0);
        assert_true(line.length <= line.win_in);
        assert_int_equal(after_line(position, &line).winner, position_turn(&position));
    }
    json_decref(rows);
}

static void faults_known_from_other_programs_are_avoided(void **state)
{
    json_t *rows = cases_load("gomoku/known-faults.jsonl");
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        const json_t *good = json_object_get(row, "ai_one_of");
        const json_t *bad = json_object_get(row, "ai_none_of");
        Position position = case_position(row, RULE_FREESTYLE);
        for (int trial = 0; (good || bad) && trial < 12; trial++) {
            SearchLimits limits = {.level = 5 + trial % 6, .nodes = 5000, .seed = (uint64_t)trial};
            Point move = best_move(state, &position, limits);
            assert_int_equal(position_check(&position, move), MOVE_LEGAL);
            assert_true(good ? case_lists(good, move) : !case_lists(bad, move));
        }
    }
    json_decref(rows);
}

static void the_first_stone_goes_in_the_centre(void **state)
{
    for (int level = 0; level <= LEVEL_MAX; level++) {
        Position position;
        position_init(&position, (Rule)(level % RULE_COUNT), 5 + 2 * level, 26 - level, BLACK);
        SearchLimits limits = {.level = level, .nodes = 2000, .analysis = level % 2};
        assert_int_equal(best_move(state, &position, limits), position_centre(&position));
    }
}

static void a_forced_move_is_played_at_once_but_analysed_in_full(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "h8 g8 i8 a1 j8 o1 k8");
    SearchResult played = search_with(state, &position, (SearchLimits){.nodes = 20000});
    assert_int_equal(played.lines[0].pv[0], point_named("l8"));
    assert_true(played.nodes < 500);
    SearchLimits analysis = {.nodes = 20000, .analysis = true};
    assert_true(search_with(state, &position, analysis).depth > played.depth);
}

static void white_wins_renju_by_forcing_black_onto_a_forbidden_point(void **state)
{
    const char *black = "f8 g8 h9 h10 m3";
    const char *white = "j6 k5 l4";
    Position position = position_with(RULE_RENJU, 15, black, white, WHITE);
    SearchLine line = search_with(state, &position, (SearchLimits){.nodes = 5000}).lines[0];
    assert_int_equal(line.pv[0], point_named("i7"));
    assert_int_equal(line.win_in, 3);

    position_play(&position, line.pv[0]);
    line = search_with(state, &position, (SearchLimits){.nodes = 5000}).lines[0];
    assert_int_equal(line.win_in, -2);
    assert_int_equal(after_line(position, &line).winner, WHITE);

    position = position_with(RULE_FREESTYLE, 15, black, white, WHITE);
    assert_true(search_with(state, &position, (SearchLimits){.nodes = 5000}).lines[0].win_in <= 0);
}

static void black_passes_when_every_point_is_forbidden(void **state)
{
    Position position;
    position_init(&position, RULE_RENJU, 6, 5, BLACK);
    static const char *const rows[] = {"xxx.xx", "ooxoox", "xxoxoo", "ooxoxx", "xoooxo"};
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 6; x++)
            if (rows[y][x] != '.')
                position_set_up(&position, point_at(x, y), rows[y][x] == 'x' ? BLACK : WHITE);
    assert_true(position_finish_set_up(&position));
    for (int level = 0; level <= LEVEL_MAX; level++)
        assert_int_equal(best_move(state, &position, (SearchLimits){.level = level}), POINT_PASS);
}

static void every_line_is_legal_on_any_board_and_within_any_budget(void **state)
{
    Random random = {1};
    for (int game = 0; game < 600; game++) {
        int width = BOARD_MIN_SIDE + (int)random_below(&random, 22);
        int height = game % 3 ? BOARD_MIN_SIDE + (int)random_below(&random, 22) : 5;
        int stones = (int)random_below(&random, game % 4 ? 24 : (uint32_t)(width * height));
        Position position = random_position(&random, (Rule)random_below(&random, RULE_COUNT), width,
                                            height, stones);
        SearchLimits limits = {.level = game % (LEVEL_MAX + 1),
                               .nodes = 1 + random_below(&random, 2U << game % 10),
                               .seed = (uint64_t)game,
                               .lines = game % 7 ? 1 : 5};
        SearchResult result = search_with(state, &position, limits);
        assert_true(result.nodes <= limits.nodes &&
                    result.nodes <= level_node_budget(limits.level));
        assert_in_range(result.line_count, 1, limits.lines);
        for (int i = 0; i < result.line_count; i++)
            after_line(position, &result.lines[i]);
    }
}

static void a_search_repeats_whatever_came_before(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, opening);
    Position other = position_after(RULE_FREESTYLE, 15, "c3 e4 d6 f6 e2 e5");
    for (int level = 0; level <= LEVEL_MAX; level++) {
        SearchLimits limits = {.level = level, .nodes = 4000, .seed = 7};
        void *unused = searcher_new();
        SearchResult first = search_with(&unused, &position, limits);
        searcher_free(unused);

        search_with(state, &other, (SearchLimits){.nodes = 9000, .remember = true});
        SearchResult again = search_with(state, &position, limits);
        assert_int_equal(again.nodes, first.nodes);
        assert_int_equal(again.lines[0].score, first.lines[0].score);
        assert_int_equal(again.lines[0].length, first.lines[0].length);
        assert_memory_equal(again.lines[0].pv, first.lines[0].pv,
                            first.lines[0].length * sizeof(Point));
    }
}

static void the_table_forgets_a_search_even_when_its_generations_wrap(void **state)
{
    (void)state;
    Table table = {0};
    TableEntry record = {
        .move = 5, .bound = BOUND_LOWER, .score = -70, .estimate = -9, .depth = 32};
    assert_true(table_begin(&table, 0, false));
    table_store(&table, 42, 0, record);
    assert_true(table_begin(&table, 0, true));
    TableEntry found;
    assert_true(table_find(&table, 42, 0, &found));
    assert_true(found.move == 5 && found.score == -70 && found.estimate == -9 && found.depth == 32);
    for (int search = 0; search < 40000; search++) {
        table_begin(&table, 0, false);
        assert_false(table_find(&table, 42, 0, &found));
    }
    table_store(&table, 42, 0, record);
    assert_true(table_find(&table, 42, 0, &found));
    table_free(&table);
}

static void different_seeds_give_different_games(void **state)
{
    enum { SEEDS = 8 };
    for (int level = 0; level <= LEVEL_MAX; level++) {
        Position games[SEEDS];
        int distinct = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Position *game = &games[seed];
            position_init(game, RULE_FREESTYLE, 15, 15, BLACK);
            SearchLimits limits = {.level = level, .nodes = 1000, .seed = (uint64_t)seed};
            while (game->move_count < 12 && game->ending == ENDING_NONE)
                position_play(game, best_move(state, game, limits));
            const Position *first_alike = games;
            while (memcmp(first_alike->cells, game->cells, sizeof game->cells) != 0)
                first_alike++;
            distinct += first_alike == game;
        }
        assert_in_range(distinct, SEEDS / 2 + 1, SEEDS);
    }
}

static void several_lines_are_distinct_and_best_first(void **state)
{
    // The second position has only two defences, and the third a five to play.
    const char *const games[] = {opening, "h8 a1 i8 o15 j8", "d8 d3 e8 e3 f8 f3 g8 g3"};
    for (int game = 0; game < 3; game++) {
        Position position = position_after(RULE_FREESTYLE, 15, games[game]);
        SearchResult result =
            search_with(state, &position, (SearchLimits){.depth = 5, .lines = 6, .analysis = true});
        assert_int_equal(result.line_count, 6);
        for (int i = 0; i < result.line_count; i++) {
            for (int j = 0; j < i; j++) {
                assert_int_not_equal(result.lines[i].pv[0], result.lines[j].pv[0]);
                assert_true(result.lines[i].score <= result.lines[j].score);
            }
        }
        assert_int_equal(result.lines[5].win_in, game == 0 ? 0 : game == 1 ? -4 : -2);
    }
}

static void both_ways_to_a_straight_four_are_listed_at_any_depth(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "h8 h9 i8 i9 j8 a1");
    for (int depth = 1; depth <= 5; depth++) {
        SearchLimits limits = {.depth = depth, .lines = 3, .analysis = true};
        SearchResult result = search_with(state, &position, limits);
        assert_int_equal(result.lines[0].win_in, 3);
        assert_int_equal(result.lines[1].win_in, 3);
    }
}

static void a_line_is_not_cut_short_by_the_end_of_the_search(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "h8 h7");
    for (uint64_t nodes = 2000; nodes < 12000; nodes += 250) {
        SearchLine line = search_with(state, &position, (SearchLimits){.nodes = nodes}).lines[0];
        assert_true(line.length >= 3);
        after_line(position, &line);
    }
}

typedef struct {
    atomic_bool stop;
    int depth;
    uint64_t nodes;
} Watcher;

static void stop_at_depth_six(void *context, const SearchResult *so_far)
{
    Watcher *watcher = context;
    assert_int_equal(so_far->depth, ++watcher->depth);
    assert_true(so_far->nodes >= watcher->nodes);
    watcher->nodes = so_far->nodes;
    watcher->stop = so_far->depth >= 6;
}

static void progress_comes_with_each_depth_and_a_stop_keeps_the_best_so_far(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, opening);
    Watcher watcher = {0};
    SearchLimits limits = {.lines = 3,
                           .control.stop = &watcher.stop,
                           .on_progress = stop_at_depth_six,
                           .context = &watcher};
    SearchResult result = search_with(state, &position, limits);
    assert_int_equal(result.depth, 6);
    assert_int_equal(result.line_count, 3);
    assert_true(result.nodes - watcher.nodes <= 128);
}

static void a_deadline_already_past_still_gets_a_sensible_move(void **state)
{
    SearchLimits limits = {.control.deadline = 1};
    Position position = position_after(RULE_FREESTYLE, 15, "h8 g8 i8 a1 j8 o1 k8");
    assert_int_equal(best_move(state, &position, limits), point_named("l8"));
    position = position_after(RULE_FREESTYLE, 15, "h8 g8 i8 a1 j8 o1 k8 a15");
    assert_int_equal(search_with(state, &position, limits).lines[0].win_in, 1);
    position = position_after(RULE_FREESTYLE, 15, opening);
    SearchResult result = search_with(state, &position, limits);
    assert_in_range(result.nodes, 100, 128);
    assert_true(result.depth >= 1);
}

static void a_move_never_takes_most_of_the_game_clock(void **state)
{
    (void)state;
    for (Micros left = 1; left < 1000000000; left *= 7) {
        SearchBudget budget = budget_plan(&(SearchLimits){.time_left = left, .increment = 2000000});
        assert_in_range(budget.control.deadline - budget.start, 0, left / 3);
    }
    SearchBudget capped =
        budget_plan(&(SearchLimits){.time_left = 1000000000, .control.deadline = 5});
    assert_int_equal(capped.control.deadline, 5);
}

static void the_bench_signature_belongs_to_this_engine_version(void **state)
{
    (void)state;
    BenchResult result;
    assert_true(bench_run(8, &result));
    // A new count means new moves: raise ENGINE_VERSION (docs/engine.md).
    assert_int_equal(ENGINE_VERSION, 2);
    assert_int_equal(result.nodes, 23253);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_tactics_are_proven_and_played_out_to_the_five),
        cmocka_unit_test(faults_known_from_other_programs_are_avoided),
        cmocka_unit_test(the_first_stone_goes_in_the_centre),
        cmocka_unit_test(a_forced_move_is_played_at_once_but_analysed_in_full),
        cmocka_unit_test(white_wins_renju_by_forcing_black_onto_a_forbidden_point),
        cmocka_unit_test(black_passes_when_every_point_is_forbidden),
        cmocka_unit_test(every_line_is_legal_on_any_board_and_within_any_budget),
        cmocka_unit_test(a_search_repeats_whatever_came_before),
        cmocka_unit_test(the_table_forgets_a_search_even_when_its_generations_wrap),
        cmocka_unit_test(different_seeds_give_different_games),
        cmocka_unit_test(several_lines_are_distinct_and_best_first),
        cmocka_unit_test(both_ways_to_a_straight_four_are_listed_at_any_depth),
        cmocka_unit_test(a_line_is_not_cut_short_by_the_end_of_the_search),
        cmocka_unit_test(progress_comes_with_each_depth_and_a_stop_keeps_the_best_so_far),
        cmocka_unit_test(a_deadline_already_past_still_gets_a_sensible_move),
        cmocka_unit_test(a_move_never_takes_most_of_the_game_clock),
        cmocka_unit_test(the_bench_signature_belongs_to_this_engine_version),
    };
    return cmocka_run_group_tests(tests, searcher_set_up, searcher_tear_down);
}
