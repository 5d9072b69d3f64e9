#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/eval/evaluation.h"
#include "engine/gomoku/rules/symmetry.h"
#include "tests/support/cases.h"
#include "tests/support/random_games.h"
#include "tests/unit.h"

enum { SIDES = BOARD_MAX_SIDE - BOARD_MIN_SIDE + 1 };

static Board board;
static Board fresh;
static Network network;
static Network reference;

static void assert_networks_agree(const Position *position)
{
    board_set(&fresh, position);
    network_begin(&reference, &fresh, &NETWORK_WEIGHTS, &NETWORK_SCALAR_KERNELS);
    assert_int_equal(network_value(&network, &board), network_value(&reference, &fresh));

    Point moves[BOARD_MAX_POINTS];
    int count = 0;
    for (Point point = 0; point < (Point)POINT_LIMIT; point++)
        if (position_contains(position, point_x(point), point_y(point)) &&
            position_stone(position, point) == NO_COLOR)
            moves[count++] = point;
    int scores[2][BOARD_MAX_POINTS] = {0};
    network_moves(&network, &board, moves, count, scores[0]);
    network_moves(&reference, &fresh, moves, count, scores[1]);
    assert_memory_equal(scores[0], scores[1], count * sizeof(int));
}

static void the_fastest_network_catching_up_agrees_with_the_scalar_one_set_afresh(void **state)
{
    (void)state;
    Random random = {4};
    for (int game = 0; game < 24; game++) {
        int width = BOARD_MIN_SIDE + game % SIDES;
        int height = BOARD_MIN_SIDE + (int)random_below(&random, SIDES);
        Position position = random_position(&random, (Rule)(game % RULE_COUNT), width, height,
                                            (int)random_below(&random, 60));
        board_set(&board, &position);
        network_begin(&network, &board, &NETWORK_WEIGHTS, NULL);
        for (int step = 0; step < 50; step++) {
            Point move = random_quiet_move(&random, &position);
            if (board.ply > 0 && random_below(&random, 5) < 2) {
                position_undo(&position);
                board_undo(&board);
            } else if (move != POINT_NONE) {
                position_play(&position, move);
                board_play(&board, move);
            }
            if (random_below(&random, 2))
                assert_networks_agree(&position);
        }
    }
}

static Score network_score(Rule rule, const char *black, const char *white, Color turn)
{
    Position position = position_with(rule, 15, black, white, turn);
    board_set(&board, &position);
    network_begin(&network, &board, &NETWORK_WEIGHTS, NULL);
    return pattern_score(&board) + network_value(&network, &board);
}

static void the_network_knows_a_lead_whichever_way_it_is_turned(void **state)
{
    (void)state;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        Score lead = network_score(rule, "a1 b13 o1", "g8 h8 h9", WHITE);
        assert_true(lead > SCORE_PER_LOGIT);
        assert_true(network_score(rule, "a1 b13 o1", "g8 h8 h9", BLACK) < 0);
        assert_int_equal(network_score(rule, "o1 n13 a1", "i8 h8 h9", WHITE), lead);
        assert_int_equal(network_score(rule, "a1 m2 a15", "h7 h8 i8", WHITE), lead);
        if (rule != RULE_RENJU)
            assert_int_equal(network_score(rule, "g8 h8 h9", "a1 b13 o1", BLACK), lead);
    }
}

static void the_largest_board_is_summed_exactly_after_a_long_line_unscored(void **state)
{
    (void)state;
    Random random = {5};
    Position position =
        random_position(&random, RULE_FREESTYLE, BOARD_MAX_SIDE, BOARD_MAX_SIDE, 99);
    board_set(&board, &position);
    network_begin(&network, &board, &NETWORK_WEIGHTS, NULL);
    while (board.ply < BOARD_MAX_PLY) {
        Point move = random_quiet_move(&random, &position);
        assert_int_equal(position_play(&position, move), MOVE_LEGAL);
        board_play(&board, move);
    }
    assert_networks_agree(&position);
    assert_memory_equal(network.frames[network.top].pooled, reference.frames[0].pooled,
                        sizeof reference.frames[0].pooled);
}

// No board has the largest features everywhere, so they are put there by hand.
static void the_largest_change_of_features_does_not_wrap(void **state)
{
    (void)state;
    Position position;
    position_init(&position, RULE_FREESTYLE, BOARD_MAX_SIDE, BOARD_MAX_SIDE, BLACK);
    board_set(&board, &position);
    memset(board.cells, BLACK, sizeof board.cells);
    network_begin(&network, &board, &NETWORK_WEIGHTS, NULL);
    memset(network.padded, INT8_MAX, sizeof network.padded);
    int32_t pooled[NETWORK_WIDTH] = {0};
    network.kernels->refresh(&NETWORK_WEIGHTS, &board, network.saved_points, NETWORK_MOST_REFRESHED,
                             network.padded, network.saved, pooled);
    for (int i = 0; i < NETWORK_WIDTH; i++)
        assert_int_equal(pooled[i], -INT8_MAX * NETWORK_MOST_REFRESHED);
}

static void put_feature(int x, int y, int feature, int8_t value)
{
    network.padded[NETWORK_MARGIN + point_at(x, y)].values[feature] = value;
}

static void a_peak_adds_up_only_what_shares_a_region(void **state)
{
    (void)state;
    enum { CLOSE, APART, CROWDED, CORNER = NETWORK_WIDTH - 1 };
    const NetworkKernels *kernels[] = {&NETWORK_SCALAR_KERNELS, network_avx2_kernels()};
    for (int side = 9; side <= BOARD_MAX_SIDE; side++) {
        memset(network.padded, 0, sizeof network.padded);
        put_feature(1, 2, CLOSE, 50);
        put_feature(4, 5, CLOSE, 60);
        put_feature(1, 2, APART, 50);
        put_feature(7, 2, APART, 60);
        for (int i = 0; i < side * side; i++)
            put_feature(i % side, i / side, CROWDED, INT8_MAX);
        put_feature(side - 1, side - 1, CORNER, 7);
        const uint8_t expected[NETWORK_WIDTH] = {
            [CLOSE] = 110, [APART] = 60, [CROWDED] = UINT8_MAX, [CORNER] = 7};
        for (int i = 0; i < 2 && kernels[i]; i++) {
            uint8_t peaks[NETWORK_WIDTH];
            kernels[i]->find_peaks(&network.padded[NETWORK_MARGIN], network_blocks(side),
                                   network_blocks(side), peaks);
            assert_memory_equal(peaks, expected, sizeof peaks);
        }
    }
}

// The most that some inputs of a layer can add to one output, in either direction.
static int64_t reach(const int16_t *weights, int inputs, int outputs, int out, int64_t largest)
{
    int64_t sum = 0;
    for (int in = 0; in < inputs; in++)
        sum += largest * abs(weights[(in / 2 * outputs + out) * 2 + in % 2]);
    return sum;
}

static int64_t hidden_reach(const int16_t *weights, int outputs, int out)
{
    return reach(weights, NETWORK_HIDDEN, outputs, out, NETWORK_LARGEST_INPUT);
}

static void assert_cannot_wrap(int32_t bias, int64_t most_added)
{
    assert_in_range(llabs(bias) + most_added, 0, INT32_MAX);
}

enum {
    LARGEST_PART = (2 * INT8_MAX * -INT8_MIN >> NETWORK_QUERY_PART_SHIFT) +
                   DIRECTION_COUNT * NETWORK_STRETCHES *
                       (2 * UINT8_MAX * NETWORK_LARGEST_GATE >> NETWORK_GATE_PART_SHIFT),
};

_Static_assert(LARGEST_PART <= INT16_MAX, "a part of a move's score fits in 16 bits");

static void assert_head_cannot_wrap(const NetworkHead *head)
{
    const int16_t *peak_weights = &head->hidden_weights[NETWORK_FIRST_PEAK * NETWORK_HIDDEN];
    for (int out = 0; out < NETWORK_HIDDEN; out++) {
        assert_cannot_wrap(head->hidden_bias[out],
                           reach(head->hidden_weights, NETWORK_FIRST_PEAK, NETWORK_HIDDEN, out,
                                 NETWORK_LARGEST_INPUT) +
                               reach(peak_weights, NETWORK_WIDTH, NETWORK_HIDDEN, out,
                                     UINT8_MAX * NETWORK_PEAK_SCALE));
        assert_cannot_wrap(
            head->context_bias[out],
            hidden_reach(head->context_weights, NETWORK_HIDDEN, out) +
                reach(head->move_weights, NETWORK_PARTS, NETWORK_HIDDEN, out, LARGEST_PART));
    }
    for (int out = 0; out < NETWORK_WIDTH; out++)
        assert_cannot_wrap(head->query_bias[out],
                           hidden_reach(head->query_weights, NETWORK_WIDTH, out));
    assert_cannot_wrap(head->value_bias, hidden_reach(head->value_weights, 1, 0));
    assert_cannot_wrap(0, hidden_reach(head->score_weights, 1, 0));
}

static void assert_sums_cannot_wrap(const NetworkWeights *weights)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        assert_head_cannot_wrap(&weights->heads[side]);
    const int8_t *gates = (const int8_t *)weights->gates;
    for (size_t i = 0; i < sizeof weights->gates; i++)
        assert_in_range(abs(gates[i]), 0, NETWORK_LARGEST_GATE);
}

static void no_input_can_make_a_sum_of_these_weights_wrap(void **state)
{
    (void)state;
    assert_sums_cannot_wrap(&NETWORK_WEIGHTS);
    assert_sums_cannot_wrap(&STEADY_WEIGHTS);
}

// Scores every empty point, as it lies once the board is turned and, if `first` is white, the
// colours exchanged. Returns how many there are.
static int score_turned(const Position *position, Symmetry symmetry, Color first, int *scores)
{
    int side = position->width;
    Position turned;
    position_init(&turned, position->rule, side, side, first);
    for (int i = 0; i < position->move_count; i++)
        position_play(&turned, symmetry_map(symmetry, side, side, position->moves[i]));
    Point moves[BOARD_MAX_POINTS];
    int count = 0;
    for (int i = 0; i < side * side; i++)
        if (position_stone(position, point_at(i % side, i / side)) == NO_COLOR)
            moves[count++] = symmetry_map(symmetry, side, side, point_at(i % side, i / side));
    static Evaluator evaluator;
    board_set(&board, &turned);
    evaluator_begin_with(&evaluator, &board, &NETWORK_WEIGHTS, 0, 0);
    evaluate_moves(&evaluator, &board, moves, count, scores);
    return count;
}

static void moves_score_the_same_however_the_board_is_turned_or_coloured(void **state)
{
    (void)state;
    Random random = {6};
    for (int side = BOARD_MIN_SIDE; side <= BOARD_MAX_SIDE; side += 7) {
        Position position = random_position(&random, RULE_STANDARD, side, side, 2 * side);
        int scores[2][BOARD_MAX_POINTS];
        int count = score_turned(&position, SYMMETRY_IDENTITY, BLACK, scores[0]);
        for (int symmetry = 1; symmetry < SYMMETRY_COUNT; symmetry++) {
            score_turned(&position, (Symmetry)symmetry, (Color)(symmetry % 2), scores[1]);
            assert_memory_equal(scores[0], scores[1], count * sizeof(int));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fastest_network_catching_up_agrees_with_the_scalar_one_set_afresh),
        cmocka_unit_test(the_network_knows_a_lead_whichever_way_it_is_turned),
        cmocka_unit_test(the_largest_board_is_summed_exactly_after_a_long_line_unscored),
        cmocka_unit_test(the_largest_change_of_features_does_not_wrap),
        cmocka_unit_test(a_peak_adds_up_only_what_shares_a_region),
        cmocka_unit_test(no_input_can_make_a_sum_of_these_weights_wrap),
        cmocka_unit_test(moves_score_the_same_however_the_board_is_turned_or_coloured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
