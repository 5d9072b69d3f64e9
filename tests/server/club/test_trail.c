#include "server/club/archive/trail.h"
#include "tests/support/random_games.h"
#include "tests/unit.h"

static Position transformed(const Position *game, Symmetry symmetry, int move_count)
{
    Position image;
    position_init(&image, game->rule, game->width, game->height, game->first);
    for (int ply = 0; ply < move_count; ply++)
        position_play(&image, symmetry_map(symmetry, game->width, game->height, game->moves[ply]));
    return image;
}

static void every_image_of_a_position_has_its_key_and_is_shown_a_move_like_its_own(void **state)
{
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 200; trial++) {
        Position game = random_position(&random, RULE_FREESTYLE, 5, 5 + trial % 2 * 2, 8);
        Trail trail;
        trail_of_game(&game, &trail);
        assert_int_equal(trail.count, game.move_count + 1);
        Symmetries board = symmetries_of_board(game.width, game.height);
        for (int i = 0; i < board.count; i++)
            for (int ply = 0; ply < game.move_count; ply++) {
                Position image = transformed(&game, board.members[i], ply);
                Viewpoint viewpoint = viewpoint_of(&image);
                assert_int_equal(viewpoint.key, trail.steps[ply].key);
                position_play(&image, viewpoint_show(&viewpoint, trail.steps[ply].move));
                assert_int_equal(viewpoint_of(&image).key, trail.steps[ply + 1].key);
            }
    }
}

static PositionKey key_after(Rule rule, int side, const Point *moves, int count)
{
    Position position;
    position_init(&position, rule, side, side, BLACK);
    for (int i = 0; i < count; i++)
        assert_int_equal(position_play(&position, moves[i]), MOVE_LEGAL);
    return viewpoint_of(&position).key;
}

static void the_order_of_moves_is_all_that_a_key_ignores(void **state)
{
    (void)state;
    Point a = point_at(7, 7);
    Point b = point_at(8, 8);
    Point c = point_at(9, 7);
    PositionKey key = key_after(RULE_RENJU, 15, (Point[]){a, b, c}, 3);
    assert_int_equal(key, key_after(RULE_RENJU, 15, (Point[]){c, b, a}, 3));
    assert_int_not_equal(key, key_after(RULE_RENJU, 15, (Point[]){b, a, c}, 3));
    assert_int_not_equal(key, key_after(RULE_RENJU, 15, (Point[]){a, b, c, POINT_PASS}, 4));
    assert_int_not_equal(key, key_after(RULE_STANDARD, 15, (Point[]){a, b, c}, 3));
    assert_int_not_equal(key, key_after(RULE_RENJU, 19, (Point[]){a, b, c}, 3));

    Position set_up;
    position_init(&set_up, RULE_RENJU, 15, 15, WHITE);
    position_set_up(&set_up, a, BLACK);
    position_set_up(&set_up, b, WHITE);
    position_set_up(&set_up, c, BLACK);
    assert_int_equal(key, viewpoint_of(&set_up).key);
}

// Archives on disk hold these numbers.
static void keys_never_change(void **state)
{
    (void)state;
    Point moves[] = {point_at(7, 7), point_at(8, 8), point_at(9, 7)};
    assert_int_equal(key_after(RULE_RENJU, 15, moves, 3), 0xc36c99cbe9bbf13a);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_image_of_a_position_has_its_key_and_is_shown_a_move_like_its_own),
        cmocka_unit_test(the_order_of_moves_is_all_that_a_key_ignores),
        cmocka_unit_test(keys_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
