#include <inttypes.h>
#include <stdlib.h>

#include "engine/queens/check.h"
#include "engine/queens/solving/list.h"
#include "protocol/ops/job.h"
#include "protocol/queens/board.h"
#include "protocol/text/fields.h"

enum {
    MAX_LIMIT = 10000,
    FIRST_PAGE_MAX_N = 35, // of an empty board: beyond it, the first solution is too far in
    MAX_DRAWN_SQUARES = 4 * 1000 * 1000,
    QUICK_OPEN_ROWS = 10,
    QUICK_COLUMNS = 10000,
    BYTES_PER_COLUMN = 64, // as a JSON value and as text
    BYTES_PER_SQUARE = 4,
};

static const ArgSpec LIST_ARGS[] = {
    {"n", ARG_INTEGER, "the board's size", .required = true, .min = 1, .max = LIST_MAX_N,
     .advice = "on a larger board use queens.solve, with a new seed for each solution"},
    {"limit", ARG_INTEGER, "the most solutions on this page", .min = 1, .max = MAX_LIMIT,
     .advice = "ask for the next page with after", .fallback = "100"},
    {"after", ARG_COLUMNS, .summary = "a solution; the page starts with the next one"},
    {"unique", ARG_BOOLEAN, "leave out rotations and reflections of earlier solutions",
     .fallback = "false"},
    {"diagram", ARG_BOOLEAN, "add `boards`, a drawing of each solution", .fallback = "false"},
    {0},
};

static bool check_cursor_is_solution(const int32_t *columns, int32_t n, Error *error)
{
    for (int32_t row = 0; row < n; row++) {
        if (columns[row] == NO_QUEEN)
            return refuse(error, ERROR_BAD_ARGUMENT, "after",
                          "after must be a whole solution, but row %d is empty", row);
    }
    Conflict first;
    Conflicts conflicts = {&first, .capacity = 1};
    if (find_conflicts(columns, n, &conflicts) && conflicts.total > 0)
        return refuse(
            error, ERROR_BAD_ARGUMENT, "after",
            "after must be a solution, but its queens in rows %d and %d attack each other",
            first.upper.row, first.lower.row);
    return true;
}

static bool check_cursor(const Args *args, int32_t n, Error *error)
{
    const json_t *after = args_value(args, "after");
    if (!after)
        return true;
    if (json_array_size(after) != (size_t)n)
        return refuse(error, ERROR_BAD_ARGUMENT, "after",
                      "after must have %d columns, one for each row, not %zu", n,
                      json_array_size(after));
    if (!check_columns(args, "after", n, error))
        return false;
    int32_t *columns = columns_from_json(after);
    bool is_solution = check_cursor_is_solution(columns, n, error);
    free(columns);
    return is_solution;
}

static bool check_list(const Args *args, Error *error)
{
    int32_t n = (int32_t)args_integer(args, "n");
    if (n > FIRST_PAGE_MAX_N && is_empty_board(args) && !args_has(args, "after"))
        return refuse(error, ERROR_BAD_ARGUMENT, "n",
                      "an empty board is listed from its start up to n=%d, not %d; find a solution "
                      "with queens.solve and a seed, and give that as after",
                      FIRST_PAGE_MAX_N, n);
    int most_drawn = MAX_DRAWN_SQUARES / (n * n);
    if (args_boolean(args, "diagram") && args_integer(args, "limit") > most_drawn)
        return refuse(error, ERROR_BAD_ARGUMENT, "limit",
                      "limit must be at most %d when boards of n=%d are drawn", most_drawn, n);
    return check_squares(args, error) && check_cursor(args, n, error);
}

static Cost list_cost(const Args *args)
{
    size_t n = (size_t)args_integer(args, "n");
    size_t columns = n * (size_t)args_integer(args, "limit");
    size_t drawn = args_boolean(args, "diagram") ? columns * n : 0;
    return (Cost){.quick = open_rows(args) <= QUICK_OPEN_ROWS && columns <= QUICK_COLUMNS,
                  .bytes = columns * BYTES_PER_COLUMN + drawn * BYTES_PER_SQUARE};
}

typedef struct {
    Work *work;
    int32_t n;
    size_t limit;
    json_t *solutions;
    json_t *boards; // NULL unless asked for
} Page;

// The solution after the last only shows that there are more.
static bool take_solution(void *context, const int32_t *columns)
{
    Page *page = context;
    size_t taken = json_array_size(page->solutions);
    if (taken == page->limit)
        return false;
    json_array_append_new(page->solutions, columns_to_json(columns, page->n));
    if (page->boards)
        json_array_append_new(page->boards, draw_queens(columns, page->n));

    const size_t percent = 100;
    if ((taken + 1) * percent / page->limit > taken * percent / page->limit)
        work_report(page->work,
                    json_pack("{s:f}", "done", (double)(taken + 1) / (double)(page->limit + 1)));
    return true;
}

static json_t *run_list(Work *work)
{
    const Args *args = work->args;
    QueensBoard board = board_from_args(args);
    Page page = {work, board.n, (size_t)args_integer(args, "limit"), json_array(),
                 args_boolean(args, "diagram") ? json_array() : NULL};
    int32_t *after = args_has(args, "after") ? columns_from_json(args_value(args, "after")) : NULL;
    Listing listing = {after, args_boolean(args, "unique"), take_solution, &page};
    ListEnd end = queens_list(&board, &listing, &work->control);
    free(after);
    board_release(&board);

    json_t *reply = json_pack("{s:i,s:o,s:o*,s:b}", "n", page.n, "solutions", page.solutions,
                              "boards", page.boards, "more", end == LIST_ENDED_BY_CALLER);
    if (end == LIST_EXHAUSTED || end == LIST_ENDED_BY_CALLER)
        return reply;
    json_decref(reply);
    return end == LIST_EXPIRED ? work_give_up(work) : out_of_memory(work);
}

static void describe_list(const json_t *reply, Buffer *text)
{
    const json_t *solutions = json_object_get(reply, "solutions");
    const json_t *boards = json_object_get(reply, "boards");
    size_t count = json_array_size(solutions);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(text, "Solution %zu: ", i + 1);
        describe_columns(json_array_get(solutions, i), text);
        buffer_add_char(text, '\n');
        if (boards)
            buffer_printf(text, "%s\n\n", json_string_value(json_array_get(boards, i)));
    }

    buffer_printf(text, "n=%" PRId64 ": %zu solution%s", field_integer(reply, "n"), count,
                  count == 1 ? "" : "s");
    if (field_boolean(reply, "more")) {
        buffer_add_text(text, " so far. For the next page, ask again with: after ");
        describe_columns(json_array_get(solutions, count - 1), text);
        buffer_add_char(text, '\n');
    } else {
        buffer_add_text(text, count ? ", and no more.\n" : ".\n");
    }
}

static const FieldSpec LIST_REPLY[] = {
    {"n", ALWAYS, &INTEGER, "the board's size"},
    {"solutions", ALWAYS, ARRAY_OF(ARRAY_OF(&INTEGER)),
     "each row's column, in lexicographic order"},
    {"boards", SOMETIMES, ARRAY_OF(&STRING), "with diagram: a drawing of each"},
    {"more", ALWAYS, &BOOLEAN, "there is another page"},
    {0},
};

const Op QUEENS_LIST_OPS[] = {
    {
        .name = "queens.list",
        .summary = "Lists the solutions of an N-queens board in order, a page at a time.",
        .args = {{LIST_ARGS, QUEENS_SQUARE_ARGS, JOB_ARGS}},
        .reply = {.fields = LIST_REPLY},
        .errors = {JOB_ERRORS},
        .repeatable = true,
        .is_job = true,
        .phrases = {{"queens list", .positional = {"n", "limit"}}},
        .examples = {{"queens list 6", "draw them"}},
        .check = check_list,
        .cost = list_cost,
        .run = run_list,
        .describe = describe_list,
    },
    {0},
};
