#include <inttypes.h>

#include "protocol/ops/job.h"
#include "protocol/ops/queens.h"
#include "protocol/queens/board.h"
#include "protocol/text/fields.h"

// The scalar kernel is done with these in about 10 ms.
enum { QUICK_EMPTY_N = 13, QUICK_OPEN_ROWS = 11 };

static const ArgSpec COUNT_ARGS[] = {
    {"n", ARG_INTEGER, "the board's size", .required = true, .min = 1, .max = COUNT_MAX_N,
     .advice = "queens.solve finds one solution on a larger board"},
    {0},
};

static Cost count_cost(const Args *args)
{
    int32_t rows = open_rows(args);
    if (!is_empty_board(args))
        return (Cost){.quick = rows <= QUICK_OPEN_ROWS};
    if (rows <= QUICK_EMPTY_N)
        return (Cost){.quick = true};
    return (Cost){.bytes = count_empty_board_bytes(rows)};
}

CountPlan *queens_count_plan(const Args *args)
{
    QueensBoard board = board_from_args(args);
    CountPlan *plan = count_plan_new(&board);
    board_release(&board);
    return plan;
}

json_t *queens_count_reply(const Args *args, CountTotal total)
{
    json_t *reply = json_object();
    field_set_integer(reply, "n", args_integer(args, "n"));
    field_set_integer(reply, "count", (int64_t)total.count);
    if (is_empty_board(args))
        field_set_integer(reply, "unique", (int64_t)total.unique);
    return reply;
}

static json_t *run_count(Work *work)
{
    CountPlan *plan = queens_count_plan(work->args);
    Tally tally = {0};
    bool counted = plan != NULL;
    for (uint64_t shard = 0; counted && shard < count_plan_shards(plan); shard++)
        counted = count_shard(plan, shard, &work->control, &tally);

    json_t *reply = NULL;
    if (counted)
        reply = queens_count_reply(work->args, count_total(plan, &tally));
    else if (control_stopped(&work->control))
        work_give_up(work);
    else
        out_of_memory(work);
    count_plan_free(plan);
    return reply;
}

static void describe_count(const json_t *reply, Buffer *text)
{
    int64_t count = field_integer(reply, "count");
    buffer_printf(text, "n=%" PRId64 ": %" PRId64 " solution%s", field_integer(reply, "n"), count,
                  count == 1 ? "" : "s");
    if (field_has(reply, "unique"))
        buffer_printf(text, ", %" PRId64 " up to symmetry", field_integer(reply, "unique"));
    buffer_add_text(text, ".\n");
}

static const FieldSpec COUNT_REPLY[] = {
    {"n", ALWAYS, &INTEGER, "the board's size"},
    {"count", ALWAYS, &INTEGER, "the solutions"},
    {"unique", SOMETIMES, &INTEGER, "on an empty board: the solutions up to symmetry"},
    {0},
};

const Op QUEENS_COUNT_OPS[] = {
    {
        .name = "queens.count",
        .summary = "Counts the solutions of an N-queens board.",
        .args = {{COUNT_ARGS, QUEENS_SQUARE_ARGS, JOB_ARGS}},
        .reply = {.fields = COUNT_REPLY},
        .errors = {JOB_ERRORS},
        .repeatable = true,
        .is_job = true,
        .phrases = {{"queens", .positional = {"n"}}, {"queens count", .positional = {"n"}}},
        .examples = {{"queens 8", "count the solutions"}},
        .check = check_squares,
        .cost = count_cost,
        .run = run_count,
        .describe = describe_count,
    },
    {0},
};
