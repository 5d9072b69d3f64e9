#include <string.h>

#include "engine/queens/check.h"
#include "engine/queens/solving/list.h"
#include "tests/engine/queens/boards.h"
#include "tests/unit.h"

enum { MOST_SOLUTIONS = 2000 };

typedef struct {
    int n;
    int count;
    int limit;
    int32_t columns[MOST_SOLUTIONS][TEST_MAX_N];
} Solutions;

static Solutions expected;
static Solutions listed;

static void keep(void *context, const int32_t *columns)
{
    Solutions *solutions = context;
    memcpy(solutions->columns[solutions->count++], columns, solutions->n * sizeof *columns);
}

static bool keep_to_limit(void *context, const int32_t *columns)
{
    Solutions *solutions = context;
    keep(context, columns);
    return solutions->count < solutions->limit;
}

static ListEnd list_page(const QueensBoard *board, const int32_t *after, bool unique, int page)
{
    listed.n = board->n;
    listed.limit = listed.count + page;
    return queens_list(board, &(Listing){after, unique, keep_to_limit, &listed}, &(Control){0});
}

static void list_in_pages(const QueensBoard *board, bool unique, int page)
{
    listed.count = 0;
    const int32_t *after = NULL;
    while (list_page(board, after, unique, page) == LIST_ENDED_BY_CALLER)
        after = listed.columns[listed.count - 1];
}

static void expect_all(const QueensBoard *board)
{
    expected.n = board->n;
    expected.count = 0;
    brute_force(board, keep, &expected);
}

static void assert_listed_as_expected(void)
{
    assert_int_equal(listed.count, expected.count);
    for (int i = 0; i < listed.count; i++)
        assert_memory_equal(listed.columns[i], expected.columns[i], listed.n * sizeof(int32_t));
}

static bool is_image(const int32_t *a, const int32_t *b, int n)
{
    int32_t image[TEST_MAX_N];
    memcpy(image, a, sizeof image);
    // Transposing and mirroring in turn visits all eight.
    for (int step = 0; step < 8; step++) {
        int32_t next[TEST_MAX_N] = {0};
        for (int row = 0; row < n; row++)
            next[step % 2 ? row : image[row]] = step % 2 ? n - 1 - image[row] : row;
        memcpy(image, next, sizeof image);
        if (memcmp(image, b, n * sizeof *b) == 0)
            return true;
    }
    return false;
}

static void expect_only_first_images(void)
{
    int kept = 0;
    for (int i = 0; i < expected.count; i++) {
        bool seen = false;
        for (int j = 0; j < kept && !seen; j++)
            seen = is_image(expected.columns[j], expected.columns[i], expected.n);
        if (!seen)
            memmove(expected.columns[kept++], expected.columns[i], sizeof *expected.columns);
    }
    expected.count = kept;
}

static void pages_of_any_size_join_into_the_whole_list(void **state)
{
    (void)state;
    Random random = {1};
    static TestBoard test;
    for (int i = 0; i < 400; i++) {
        int n = 1 + i % 9;
        board_at_random(&test, &random, n, i < 9 ? 0 : 1, i < 9 ? 0 : n);
        expect_all(&test.board);
        list_in_pages(&test.board, false, 1 + i % 7);
        assert_listed_as_expected();

        expect_only_first_images();
        list_in_pages(&test.board, true, 1 + i % 5);
        assert_listed_as_expected();
    }
}

static void skipping_refuted_subtrees_loses_no_solution(void **state)
{
    (void)state;
    Random random = {2};
    static TestBoard test;
    const int n = 22; // enough rows for subtrees to be refuted
    board_start(&test, n);
    for (int square = 0; square < n * n; square++) {
        if (random_below(&random, 100) < 70)
            board_block(&test, square / n, square % n);
    }
    expect_all(&test.board);
    assert_true(expected.count > 5);
    list_in_pages(&test.board, false, 3);
    assert_listed_as_expected();
}

static void a_page_at_the_far_end_needs_no_rescan(void **state)
{
    (void)state;
    QueensBoard board = {.n = 24};
    listed.count = 0;
    list_page(&board, NULL, false, 3);
    // Mirrored, the first three of some 2e14 solutions are the last three.
    for (int i = 0; i < 3; i++) {
        for (int row = 0; row < board.n; row++)
            expected.columns[2 - i][row] = board.n - 1 - listed.columns[i][row];
    }
    listed.count = 0;
    assert_int_equal(list_page(&board, expected.columns[0], false, 10), LIST_EXHAUSTED);
    assert_int_equal(listed.count, 2);
    assert_memory_equal(listed.columns[1], expected.columns[2], board.n * sizeof(int32_t));
}

static void the_widest_board_is_listed_to_its_last_column(void **state)
{
    (void)state;
    static TestBoard test;
    board_start(&test, LIST_MAX_N);
    for (int row = 0; row < LIST_MAX_N; row++) {
        if (row % 8 != 7)
            board_fix(&test, row, row < LIST_MAX_N / 2 ? 2 * row + 1 : 2 * row - LIST_MAX_N);
    }
    expect_all(&test.board);
    assert_true(expected.count > 0);
    list_in_pages(&test.board, false, 1);
    assert_listed_as_expected();
}

static void a_stopped_listing_says_so(void **state)
{
    (void)state;
    atomic_bool stop = true;
    listed = (Solutions){.n = LIST_MAX_N, .limit = MOST_SOLUTIONS};
    assert_int_equal(queens_list(&(QueensBoard){.n = LIST_MAX_N},
                                 &(Listing){.take = keep_to_limit, .context = &listed},
                                 &(Control){.stop = &stop}),
                     LIST_EXPIRED);
}

static bool attack(Square a, Square b)
{
    int down = b.row - a.row;
    return a.column != NO_QUEEN && b.column != NO_QUEEN &&
           (a.column == b.column || a.column + down == b.column || a.column - down == b.column);
}

static void check_names_every_attacking_pair_once(void **state)
{
    (void)state;
    Random random = {3};
    for (int i = 0; i < 300; i++) {
        int n = 1 + i % 12;
        int32_t columns[TEST_MAX_N];
        uint64_t attacks = 0;
        for (int row = 0; row < n; row++) {
            columns[row] = (int)random_below(&random, n + 1) - 1;
            for (int above = 0; above < row; above++)
                attacks += attack((Square){above, columns[above]}, (Square){row, columns[row]});
        }
        Conflict pairs[10];
        Conflicts conflicts = {pairs, .capacity = 10};
        assert_true(find_conflicts(columns, n, &conflicts));
        assert_int_equal(conflicts.total, attacks);
        for (size_t j = 0; j < attacks && j < conflicts.capacity; j++) {
            assert_true(pairs[j].upper.row < pairs[j].lower.row);
            assert_true(attack(pairs[j].upper, pairs[j].lower));
            for (size_t k = 0; k < j; k++)
                assert_memory_not_equal(&pairs[j], &pairs[k], sizeof *pairs);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pages_of_any_size_join_into_the_whole_list),
        cmocka_unit_test(skipping_refuted_subtrees_loses_no_solution),
        cmocka_unit_test(a_page_at_the_far_end_needs_no_rescan),
        cmocka_unit_test(the_widest_board_is_listed_to_its_last_column),
        cmocka_unit_test(a_stopped_listing_says_so),
        cmocka_unit_test(check_names_every_attacking_pair_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
