#include "tests/support/cases.h"
#include "tests/support/searching.h"
#include "tests/unit.h"

enum { PROVEN_IN_THE_DOCS = 130 }; // docs/strength.md

static void nearly_every_known_win_is_proven_in_a_million_nodes(void **state)
{
    json_t *rows = cases_load("gomoku/tactics.jsonl");
    size_t proven = 0;
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        Position position = case_position(row, RULE_FREESTYLE);
        int win_in = search_for_proof(state, &position).win_in;
        assert_true(win_in >= 0);
        proven += win_in > 0;
    }
    print_message("proven: %zu of %zu\n", proven, json_array_size(rows));
    assert_true(proven >= PROVEN_IN_THE_DOCS);
    json_decref(rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearly_every_known_win_is_proven_in_a_million_nodes),
    };
    return cmocka_run_group_tests(tests, searcher_set_up, searcher_tear_down);
}
