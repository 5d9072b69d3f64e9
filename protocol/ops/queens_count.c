#include <inttypes.h>
#include <math.h>

#include "protocol/ops/job.h"
#include "protocol/ops/queens.h"
#include "protocol/queens/board.h"
#include "protocol/text/fields.h"
#include "protocol/words/server.h"

// The scalar kernel is done with these in about 10 ms.
enum { QUICK_EMPTY_N = 13, QUICK_OPEN_ROWS = 11 };

enum { MOST_SAMPLE_MS = 600 * 1000 };

static const ArgSpec COUNT_ARGS[] = {
    {"n", ARG_INTEGER, "the board's size", .required = true, .min = 1, .max = COUNT_MAX_N,
     .advice = "queens.solve finds one solution on a larger board"},
    {"estimate", ARG_BOOLEAN, "sample the count's total and its time, and count nothing",
     .fallback = "false"},
    {"time_ms", ARG_INTEGER, "with estimate: how long to sample", .min = 1, .max = MOST_SAMPLE_MS,
     .fallback = "3000"},
    {0},
};

static bool check_count(const Args *args, Error *error)
{
    if (args_has(args, "time_ms") && !args_boolean(args, "estimate"))
        return refuse(error, ERROR_BAD_ARGUMENT, "time_ms",
                      "time_ms goes with estimate; an exact count runs until it is cancelled");
    return check_squares(args, error);
}

// The least that it can work in. The server gives a count more, if it has any to spare.
static Cost count_cost(const Args *args)
{
    bool small = open_rows(args) <= (is_empty_board(args) ? QUICK_EMPTY_N : QUICK_OPEN_ROWS);
    if (small && !args_boolean(args, "estimate"))
        return (Cost){.quick = true};
    CountPlan *plan = queens_count_plan(args);
    Cost cost = {.bytes = plan ? count_plan_shard_bytes(plan).least : 0};
    count_plan_free(plan);
    return cost;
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

json_t *queens_estimate_to_json(const Samples *solutions)
{
    Estimate total = estimate_from(solutions);
    json_t *estimate = json_pack("{s:f}", "count", round(total.value));
    if (total.bounded) {
        field_set(estimate, "low", json_real(floor(total.low)));
        field_set(estimate, "high", json_real(ceil(total.high)));
    }
    return estimate;
}

json_t *queens_forecast_reply(const Args *args, const Forecast *forecast)
{
    double cpu_ms = ceil(1000 * estimate_from(&forecast->seconds).value);
    return json_pack("{s:I, s:b, s:o, s:I}", "n", (json_int_t)args_integer(args, "n"), "exact",
                     false, "estimate", queens_estimate_to_json(&forecast->solutions), "cpu_ms",
                     (json_int_t)fmin(cpu_ms, 0x1p62));
}

void queens_count_refuse(ShardStatus status, Error *error)
{
    if (status == SHARD_OVERFLOW)
        refuse(error, ERROR_INTERNAL, NULL, "a table overflowed, so the count would be wrong");
    else
        refuse(error, ERROR_BUSY, NULL, "the server has no memory for this count");
}

static json_t *run_count(Work *work)
{
    CountPlan *plan = queens_count_plan(work->args);
    Control control = {.stop = work->control.stop};
    Tally tally = {0};
    ShardStatus status =
        plan ? count_shards(plan, &(uint64_t){0}, count_plan_shards(plan), &control, &tally)
             : SHARD_NO_MEMORY;

    json_t *reply = NULL;
    if (status == SHARD_COUNTED)
        reply = queens_count_reply(work->args, count_total(plan, &tally));
    else if (status == SHARD_STOPPED)
        work_give_up(work);
    else
        queens_count_refuse(status, &work->error);
    count_plan_free(plan);
    return reply;
}

static double real_field(const json_t *object, const char *name)
{
    return json_number_value(json_object_get(object, name));
}

static void describe_estimate(const json_t *holder, Buffer *text)
{
    const json_t *estimate = json_object_get(holder, "estimate");
    if (!estimate)
        return;
    double count = real_field(estimate, "count");
    if (field_has(estimate, "low"))
        buffer_printf(text, "about %.4g solutions (95%% sure of %.4g to %.4g)", count,
                      real_field(estimate, "low"), real_field(estimate, "high"));
    else if (count > 0)
        buffer_printf(text, "very roughly %.1g solutions", count);
    else
        buffer_add_text(text, "no solution in the sample");
}

static void describe_count_progress(const json_t *progress, Buffer *text)
{
    if (field_has(progress, "estimate"))
        buffer_add_text(text, "- ");
    describe_estimate(progress, text);
}

static void describe_forecast(const json_t *reply, Buffer *text)
{
    buffer_printf(text, "n=%" PRId64 ", estimated and not counted: ", field_integer(reply, "n"));
    describe_estimate(reply, text);
    buffer_add_text(text, ".\nCounting would take about ");
    describe_duration(field_integer(reply, "cpu_ms"), text);
    buffer_add_text(text, " on one core.\n");
}

static void describe_count(const json_t *reply, Buffer *text)
{
    if (field_has(reply, "estimate")) {
        describe_forecast(reply, text);
        return;
    }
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

static const FieldSpec ESTIMATE_FIELDS[] = {
    {"count", ALWAYS, &REAL, "the solutions, by sampling"},
    {"low", SOMETIMES, &REAL, "the start of a 95% interval, once enough samples found solutions"},
    {"high", SOMETIMES, &REAL, "its end"},
    {0},
};

const ValueSpec QUEENS_ESTIMATE_SPEC = {"CountEstimate", "What a count is likely to come to.",
                                        .fields = ESTIMATE_FIELDS};

static const FieldSpec FORECAST_REPLY[] = {
    {"n", ALWAYS, &INTEGER, "the board's size"},
    {"exact", ALWAYS, &BOOLEAN, "false: nothing was counted"},
    {"estimate", ALWAYS, &QUEENS_ESTIMATE_SPEC, "the total"},
    {"cpu_ms", ALWAYS, &INTEGER, "the processor time that counting would take here"},
    {0},
};

static const FieldSpec COUNT_PROGRESS[] = {
    {"estimate", SOMETIMES, &QUEENS_ESTIMATE_SPEC, "the total of a long count"},
    {0},
};

const Op QUEENS_COUNT_OPS[] = {
    {
        .name = "queens.count",
        .summary = "Counts the solutions of an N-queens board.",
        .args = {{COUNT_ARGS, QUEENS_SQUARE_ARGS, JOB_ARGS}},
        .reply = {.kind = VALUE_EITHER,
                  .options = {OBJECT_OF(COUNT_REPLY), OBJECT_OF(FORECAST_REPLY)}},
        .progress = OBJECT_OF(COUNT_PROGRESS),
        .errors = {JOB_ERRORS},
        .repeatable = true,
        .is_job = true,
        .phrases = {{"queens", .positional = {"n"}}, {"queens count", .positional = {"n"}}},
        .examples = {{"queens 8", "count the solutions"},
                     {"queens 24 estimate", "sample their number, and the time to count them"}},
        .check = check_count,
        .cost = count_cost,
        .run = run_count,
        .describe = describe_count,
        .describe_progress = describe_count_progress,
    },
    {0},
};
