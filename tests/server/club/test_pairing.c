#include <stdlib.h>

#include "engine/common/random.h"
#include "server/club/tournaments/matching.h"
#include "server/club/tournaments/pairing.h"
#include "server/club/tournaments/standings.h"
#include "tests/unit.h"

enum { MOST = 16 };

// By trying every partner of the lowest vertex of every subset.
static int64_t least_cost(int count, const int64_t *costs)
{
    static int64_t least[1 << MOST];
    for (unsigned set = 1; set < 1U << count; set++) {
        if (__builtin_parity(set))
            continue;
        int a = __builtin_ctz(set);
        least[set] = INT64_MAX;
        for (int b = a + 1; b < count; b++) {
            unsigned rest = set & ~(1U << a | 1U << b);
            if (set >> b & 1 && least[rest] + costs[a * count + b] < least[set])
                least[set] = least[rest] + costs[a * count + b];
        }
    }
    return least[(1U << count) - 1];
}

static void the_matching_is_as_cheap_as_any(void **state)
{
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 3000; trial++) {
        int count = 2 + 2 * (int)random_below(&random, trial % 10 ? 6 : MOST / 2);
        uint32_t range = (uint32_t[]){2, 5, 40, 100000}[trial % 4];
        int64_t pull[MOST]; // vertices that are dear to everyone make nested blossoms
        int64_t costs[MOST * MOST];
        for (int a = 0; a < count; a++) {
            pull[a] = trial % 3 ? random_below(&random, range) : 0;
            for (int b = 0; b < a; b++)
                costs[a * count + b] = costs[b * count + a] =
                    random_below(&random, range) + pull[a] + pull[b];
        }
        int partners[MOST];
        matching_find(count, costs, partners);
        int64_t twice = 0;
        for (int a = 0; a < count; a++) {
            assert_int_not_equal(partners[a], a);
            assert_int_equal(partners[partners[a]], a);
            twice += costs[a * count + partners[a]];
        }
        assert_int_equal(twice, 2 * least_cost(count, costs));
    }
}

static void a_round_robin_has_everyone_meet_once_with_even_colours(void **state)
{
    (void)state;
    for (int count = 2; count <= MOST; count++) {
        Field field = {(Entrant[MOST]){{0}}, count, NULL, 0};
        int met[MOST][MOST] = {{0}};
        int byes[MOST] = {0};
        int balance[MOST] = {0};
        for (int round = 1; round <= round_robin_rounds(count); round++) {
            Pairing boards[MOST];
            assert_int_equal(pair_round_robin(&field, round, boards), (count + 1) / 2);
            for (const Pairing *game = boards; game < boards + (count + 1) / 2; game++) {
                if (game->white == BYE) {
                    byes[game->black]++;
                    continue;
                }
                met[game->black][game->white]++;
                balance[game->black]++;
                balance[game->white]--;
            }
        }
        for (int a = 0; a < count; a++) {
            assert_int_equal(byes[a], count % 2);
            assert_int_equal(abs(balance[a]), 1 - count % 2);
            for (int b = 0; b < a; b++)
                assert_int_equal(met[a][b] + met[b][a], 1);
        }
    }
}

static void a_first_swiss_round_sets_the_top_half_against_the_bottom_half(void **state)
{
    (void)state;
    Pairing boards[9];
    assert_int_equal(pair_swiss(&(Field){(Entrant[9]){{0}}, 9, NULL, 0}, boards), 5);
    int expected[][2] = {{0, 4}, {5, 1}, {2, 6}, {7, 3}, {8, BYE}};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(boards[i].black, expected[i][0]);
        assert_int_equal(boards[i].white, expected[i][1]);
    }
}

static void ties_go_to_buchholz_then_sonneborn_berger(void **state)
{
    (void)state;
    Pairing games[] = {
        {0, 1, PAIRING_WHITE_WON}, {2, 3, PAIRING_DRAWN},     {4, BYE, PAIRING_BLACK_WON},
        {0, 2, PAIRING_BLACK_WON}, {1, 4, PAIRING_WHITE_WON}, {3, BYE, PAIRING_BLACK_WON},
        {3, 4, PAIRING_UNDECIDED},
    };
    Standing *standings = standings_count(&(Field){(Entrant[7]){{0}}, 7, games, 7});
    standings_rank(standings, 7);
    const Standing expected[] = {
        {4, 1, 2, 1, 1, 1, 0, 0, 1},        {3, 2, 1.5, 0.5, 0.25, 0, 1, 0, 1},
        {1, 3, 1, 3, 1, 1, 0, 1, 0},        {0, 4, 1, 1.5, 0.5, 1, 0, 1, 0},
        {2, 5, 0.5, 2.5, 0.75, 0, 1, 1, 0}, {5, 6, 0, 0, 0, 0, 0, 0, 0},
        {6, 6, 0, 0, 0, 0, 0, 0, 0},
    };
    assert_memory_equal(standings, expected, sizeof expected);
    free(standings);

    Standing level[] = {{0, .points = 1, .buchholz = 3, .sonneborn_berger = 1},
                        {1, .points = 1, .buchholz = 3, .sonneborn_berger = 2},
                        {2, .points = 1, .buchholz = 2.5, .sonneborn_berger = 2.5}};
    standings_rank(level, 3);
    assert_true(level[0].entrant == 1 && level[1].entrant == 0 && level[2].rank == 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matching_is_as_cheap_as_any),
        cmocka_unit_test(a_round_robin_has_everyone_meet_once_with_even_colours),
        cmocka_unit_test(a_first_swiss_round_sets_the_top_half_against_the_bottom_half),
        cmocka_unit_test(ties_go_to_buchholz_then_sonneborn_berger),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
