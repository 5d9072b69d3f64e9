#include "engine/gomoku/rules/symmetry.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

static Symmetries kept_by(const char *moves)
{
    Position position = position_after(RULE_RENJU, 15, moves);
    return symmetries_of_position(&position);
}

static bool are_alike(const char *moves, const char *one, const char *other)
{
    Symmetries kept = kept_by(moves);
    return symmetries_canonical(&kept, point_named(one)) ==
           symmetries_canonical(&kept, point_named(other));
}

static void each_symmetry_is_undone_by_its_inverse(void **state)
{
    (void)state;
    for (int height = 8; height <= 9; height++) {
        Symmetries all = symmetries_of_board(9, height);
        assert_int_equal(all.count, height == 9 ? 8 : 4);
        for (int i = 0; i < all.count; i++) {
            Symmetry back = symmetry_inverse(all.members[i]);
            Point image = symmetry_map(all.members[i], 9, height, point_named("b1"));
            assert_int_equal(image == point_named("b1"), i == 0);
            assert_int_equal(symmetry_map(back, 9, height, image), point_named("b1"));
            assert_int_equal(symmetry_map(back, 9, height, POINT_PASS), POINT_PASS);
        }
    }
}

static void a_position_keeps_those_that_keep_its_colours(void **state)
{
    (void)state;
    assert_int_equal(kept_by("h8").count, 8);
    assert_int_equal(kept_by("h8 h9 h10 h7").count, 2);
    assert_int_equal(kept_by("g8 h9 i8 h7").count, 4);
    assert_int_equal(kept_by("g8 i8").count, 2);
    assert_int_equal(kept_by("h8 h9 i10").count, 1);
}

static void moves_are_alike_only_about_the_boards_own_lines(void **state)
{
    (void)state;
    assert_true(are_alike("h8 h9 h10 h7", "g9", "i9"));
    assert_true(are_alike("h8 i9 j10 g7", "h9", "i8"));
    assert_false(are_alike("h8 h9 h10 h7", "g9", "g7"));
    assert_false(are_alike("g8 g9 g10 g7", "f9", "h9"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_symmetry_is_undone_by_its_inverse),
        cmocka_unit_test(a_position_keeps_those_that_keep_its_colours),
        cmocka_unit_test(moves_are_alike_only_about_the_boards_own_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
