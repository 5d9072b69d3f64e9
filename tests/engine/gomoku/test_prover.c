#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "engine/gomoku/prover/fours.h"
#include "engine/gomoku/prover/prover.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

enum { EMPTY_POINTS = 11, STATES = 177147 /* 3 to that power */, NEVER = 100 };
enum { CASES = 30 * RULE_COUNT };

static Proof prove_within(const Position *position, ProofLimits limits)
{
    Proof proof;
    assert_true(prover_run(position, &limits, &proof));
    if (proof.outcome == PROOF_WIN) {
        Position end = *position;
        assert_in_range(proof.length, 1, proof.win_in);
        for (int i = 0; i < proof.length; i++)
            assert_int_equal(position_play(&end, proof.pv[i]), MOVE_LEGAL);
        assert_int_equal(end.winner, position_turn(position));
    }
    return proof;
}

static Proof prove(const Position *position, ProofMethod method, uint64_t nodes)
{
    return prove_within(position, (ProofLimits){method, nodes, .shortening_nodes = 10000});
}

static bool makes_four_or_five(const Position *position, Point point, Color color)
{
    Grid grid = position_grid(position);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Line line = grid_line(&grid, point, direction);
        if (line_is_five(&line, position->rule, color) || line_fours(&line, position->rule, color))
            return true;
    }
    return false;
}

static Point random_point(Random *random, int side)
{
    return point_at((int)random_below(random, (uint32_t)side),
                    (int)random_below(random, (uint32_t)side));
}

static bool set_up_unless_four(Position *position, Point point, Color color)
{
    return position_stone(position, point) == NO_COLOR &&
           !makes_four_or_five(position, point, color) &&
           position_set_up(position, point, color) == MOVE_LEGAL;
}

// Scatters stones that make no four, so that threes abound and nothing is decided at once.
static Position scattered_position(Random *random, Rule rule, int side, int stones)
{
    Position position;
    position_init(&position, rule, side, side, (Color)random_below(random, 2));
    while (position.stone_count < stones)
        set_up_unless_four(&position, random_point(random, side),
                           random_below(random, 5) < 3 ? position.first
                                                       : color_other(position.first));
    return position;
}

// Keeps open the gaps in a few stretches where one colour has a chance of five.
static int choose_gaps(const Position *position, Random *random, bool open[POINT_LIMIT])
{
    Grid grid = position_grid(position);
    int count = 0;
    for (int tries = 0; tries < 2000 && count < EMPTY_POINTS; tries++) {
        Point start = random_point(random, position->width);
        int direction = (int)random_below(random, DIRECTION_COUNT);
        Line line = grid_line(&grid, start, direction);
        int seen[CELL_WALL + 1] = {0};
        for (int i = 0; i < FIVE; i++)
            seen[line.cells[LINE_REACH + i]]++;
        if (seen[CELL_WALL] || (seen[BLACK] && seen[WHITE]) || seen[NO_COLOR] > 2 + (tries > 300))
            continue;
        for (int i = 0; i < FIVE && count < EMPTY_POINTS; i++) {
            int point = start + i * direction_step(direction);
            count += line.cells[LINE_REACH + i] == NO_COLOR && !open[point];
            open[point] = true;
        }
    }
    return count;
}

// A board with just EMPTY_POINTS left, on which there is still something to play for.
static Position crowded_position(Random *random, Rule rule, int side)
{
    for (;;) {
        Position position = scattered_position(random, rule, side, side * side / 2);
        bool open[POINT_LIMIT] = {false};
        bool good = choose_gaps(&position, random, open) == EMPTY_POINTS;
        for (int i = 0; good && i < side * side; i++) {
            Point point = point_at(i % side, i / side);
            good = open[point] || position_stone(&position, point) != NO_COLOR ||
                   set_up_unless_four(&position, point, color_other(position.first)) ||
                   set_up_unless_four(&position, point, position.first);
        }
        if (good)
            return position;
    }
}

// Minimax over every move and the pass, with nothing but the referee.
typedef struct {
    Position position;
    Color attacker;
    Point points[EMPTY_POINTS];
    uint8_t plies[2][STATES];
} Exhaustive;

static int fewest_plies(Exhaustive *search, int state)
{
    Position *position = &search->position;
    if (position->ending != ENDING_NONE)
        return position->winner == search->attacker ? 0 : NEVER;
    Color turn = position_turn(position);
    uint8_t *known = &search->plies[turn][state];
    if (*known > 0)
        return *known;

    bool attacking = turn == search->attacker;
    int best = NEVER;
    if (!attacking) {
        position_play(position, POINT_PASS);
        best = fewest_plies(search, state);
        position_undo(position);
    }
    for (int i = 0, place = 1; i < EMPTY_POINTS && best != (attacking ? 0 : NEVER);
         i++, place *= 3) {
        if (position_play(position, search->points[i]) != MOVE_LEGAL)
            continue;
        int plies = fewest_plies(search, state + place * (1 + (int)turn));
        position_undo(position);
        best = (attacking ? plies < best : plies > best) ? plies : best;
    }
    return *known = (uint8_t)(best == NEVER ? NEVER : best + 1);
}

static void begin_exhaustive(Exhaustive *search, const Position *position)
{
    memset(search->plies, 0, sizeof search->plies);
    search->position = *position;
    search->attacker = position_turn(position);
    int count = 0;
    for (int x = 0; x < position->width; x++)
        for (int y = 0; y < position->height; y++)
            if (position_stone(position, point_at(x, y)) == NO_COLOR)
                search->points[count++] = point_at(x, y);
}

static int fewest_plies_after(Exhaustive *search, Point move)
{
    int place = 1;
    for (int i = 0; search->points[i] != move; i++)
        place *= 3;
    position_play(&search->position, move);
    int plies = fewest_plies(search, place * (1 + (int)search->attacker));
    position_undo(&search->position);
    return plies;
}

static void check_loss_after_each_move(Exhaustive *search, const Position *position)
{
    for (int i = 0; i < EMPTY_POINTS; i += 3) {
        Position after = *position;
        if (position_play(&after, search->points[i]) != MOVE_LEGAL || after.ending != ENDING_NONE)
            continue;
        Proof proof;
        assert_true(prover_run(&after, &(ProofLimits){PROVE_FULL, .for_last_mover = true}, &proof));
        int truth = fewest_plies_after(search, search->points[i]);
        assert_int_equal(proof.outcome, truth == NEVER ? PROOF_NONE : PROOF_WIN);
        assert_true(truth == NEVER || truth <= proof.win_in);
    }
}

static void claims_agree_with_exhaustive_search_under_every_rule(void **state)
{
    (void)state;
    static Exhaustive search;
    Random random = {1};
    int long_wins = 0;
    int others = 0;
    for (int i = 0; i < CASES; i++) {
        Position position = crowded_position(&random, (Rule)(i % RULE_COUNT), 7 + i % 3 / 2);
        begin_exhaustive(&search, &position);
        int truth = fewest_plies(&search, 0);
        long_wins += truth >= 5 && truth != NEVER;
        others += truth == NEVER;
        bool weaker_method_won = false;
        for (ProofMethod method = PROVE_VCF; method <= PROVE_FULL; method++) {
            Proof proof = prove(&position, method, 0);
            bool must_win = weaker_method_won || (method == PROVE_FULL && truth != NEVER);
            assert_true(proof.outcome == PROOF_WIN || (proof.outcome == PROOF_NONE && !must_win));
            weaker_method_won = proof.outcome == PROOF_WIN;
            if (proof.outcome == PROOF_WIN)
                assert_true(1 + fewest_plies_after(&search, proof.pv[0]) <= proof.win_in);
        }
        check_loss_after_each_move(&search, &position);
    }
    assert_true(long_wins > CASES / 20 && others > CASES / 20);
}

static void no_defence_outside_a_threats_zone_spoils_it(void **state)
{
    (void)state;
    static Board board;
    static FoursSearch search;
    Effort effort = {0};
    assert_true(fours_begin(&search, &board, &effort));
    search.thorough = true;
    Random random = {2};
    int checked = 0;
    for (int i = 0; i < 8 * CASES; i++) {
        Position position = scattered_position(&random, (Rule)(i % RULE_COUNT), 10, 15 + i % 25);
        board_set(&board, &position);
        FoursWin win = fours_find(&search, BOARD_MAX_PLY);
        if (i % 2 == 0)
            win = fours_shorten(&search, win);
        if (win.plies == 0 || win.zone.unbounded)
            continue;
        board_play(&board, POINT_PASS);
        for (int y = 0; y < board.height; y++) {
            uint32_t row = board_empty_row(&board, y) & ~win.zone.points.rows[y];
            for (; row != 0; row &= row - 1) {
                Point defence = point_at(__builtin_ctz(row), y);
                if (!board_is_legal(&board, defence))
                    continue;
                board_play(&board, defence);
                assert_in_range(fours_find(&search, win.plies).plies, 1, win.plies);
                board_undo(&board);
                checked += win.plies >= 7;
            }
        }
    }
    fours_end(&search);
    assert_true(checked > 1000);
}

static void a_counter_four_that_breaks_the_attack_is_seen(void **state)
{
    (void)state;
    // h8 makes a four and a three, but the block at i8 gives white a four of its own.
    const char *black = "e8 f8 g8 h9 h10";
    Position clear = position_with(RULE_FREESTYLE, 15, black, "d8", BLACK);
    Proof proof = prove(&clear, PROVE_VCF, 0);
    assert_int_equal(proof.win_in, 5);
    assert_int_equal(proof.pv[0], point_named("h8"));
    Position countered = position_with(RULE_FREESTYLE, 15, black, "d8 j9 k10 l11", BLACK);
    assert_int_equal(prove(&countered, PROVE_VCF, 0).outcome, PROOF_NONE);
}

static void white_wins_by_forcing_black_onto_a_forbidden_point(void **state)
{
    (void)state;
    Position position = position_with(RULE_RENJU, 15, "f8 g8 h9 h10 m3 g9", "i7 j6 k5", WHITE);
    Proof proof = prove(&position, PROVE_VCF, 0);
    assert_int_equal(proof.win_in, 3);
    assert_int_equal(proof.pv[0], point_named("l4"));
}

static void a_limit_gives_unknown_and_an_exhausted_method_none(void **state)
{
    (void)state;
    Position position = position_after(RULE_FREESTYLE, 15, "h8 a1");
    assert_int_equal(prove(&position, PROVE_VCT, 0).outcome, PROOF_NONE);
    Proof proof = prove(&position, PROVE_FULL, 300);
    assert_int_equal(proof.outcome, PROOF_UNKNOWN);
    assert_int_equal(proof.limit, PROOF_LIMIT_NODES);
    assert_int_equal(proof.nodes, 300);

    atomic_bool stop = true;
    assert_true(prover_run(&position, &(ProofLimits){PROVE_FULL, .control.stop = &stop}, &proof));
    assert_int_equal(proof.outcome, PROOF_UNKNOWN);
    assert_int_equal(proof.limit, PROOF_LIMIT_TIME);
    assert_in_range(proof.nodes, 100, 400);
}

static void known_wins_of_up_to_eleven_plies_are_proven_and_shortened(void **state)
{
    (void)state;
    json_t *rows = cases_load("gomoku/tactics.jsonl");
    size_t index;
    json_t *row;
    int shortened = 0;
    json_array_foreach (rows, index, row) {
        if (json_integer_value(json_object_get(row, "win_in_plies")) > 11)
            continue;
        Position position = case_position(row, RULE_FREESTYLE);
        Proof first;
        assert_true(prover_run(&position, &(ProofLimits){PROVE_FULL, .nodes = 2000000}, &first));
        int plies = prove(&position, PROVE_FULL, 2000000).win_in;
        assert_in_range(plies, 1, first.win_in);
        shortened += plies < first.win_in;
    }
    assert_true(shortened > 0);
    json_decref(rows);
}

// The table is far smaller than the proofs, so parts of their lines must be found a second time.
static void a_full_table_does_not_end_the_search(void **state)
{
    (void)state;
    enum { TABLE_NODES = 64 };
    json_t *rows = cases_load("gomoku/tactics.jsonl");
    size_t index;
    json_t *row;
    int large_wins = 0;
    json_array_foreach (rows, index, row) {
        Position position = case_position(row, RULE_FREESTYLE);
        ProofLimits limits = {PROVE_FULL, .nodes = 8000, .table_nodes = TABLE_NODES};
        Proof proof = prove_within(&position, limits);
        assert_true(proof.outcome == PROOF_WIN || proof.nodes == limits.nodes);
        large_wins += proof.outcome == PROOF_WIN && proof.nodes > (uint64_t)30 * TABLE_NODES;
    }
    assert_true(large_wins >= 10);
    json_decref(rows);
}

static void very_long_wins_by_fours_are_found_by_every_method(void **state)
{
    (void)state;
    json_t *rows = cases_load_shared("gomoku/hard-proofs.jsonl");
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        if (strcmp(json_string_value(json_object_get(row, "method")), "vcf") != 0)
            continue;
        Position position = case_position(row, RULE_RENJU);
        assert_int_equal(prove(&position, PROVE_VCF, 2000000).outcome, PROOF_WIN);
        assert_int_equal(prove(&position, PROVE_FULL, 6000000).outcome, PROOF_WIN);
    }
    json_decref(rows);
}

static void composed_renju_puzzles_are_solved_by_their_own_method(void **state)
{
    (void)state;
    json_t *rows = cases_load_shared("gomoku/renju-puzzles.jsonl");
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        Position position = case_position(row, RULE_RENJU);
        bool by_fours = strcmp(json_string_value(json_object_get(row, "method")), "vcf") == 0;
        assert_int_equal(prove(&position, by_fours ? PROVE_VCF : PROVE_VCT, 5000000).outcome,
                         PROOF_WIN);
    }
    json_decref(rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(claims_agree_with_exhaustive_search_under_every_rule),
        cmocka_unit_test(no_defence_outside_a_threats_zone_spoils_it),
        cmocka_unit_test(a_counter_four_that_breaks_the_attack_is_seen),
        cmocka_unit_test(white_wins_by_forcing_black_onto_a_forbidden_point),
        cmocka_unit_test(a_limit_gives_unknown_and_an_exhausted_method_none),
        cmocka_unit_test(known_wins_of_up_to_eleven_plies_are_proven_and_shortened),
        cmocka_unit_test(a_full_table_does_not_end_the_search),
        cmocka_unit_test(very_long_wins_by_fours_are_found_by_every_method),
        cmocka_unit_test(composed_renju_puzzles_are_solved_by_their_own_method),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
