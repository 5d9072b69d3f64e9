#include "server/jobs/outlook.h"

#include <math.h>

#include "protocol/ops/queens.h"
#include "protocol/text/fields.h"
#include "server/base/elapsed.h"

enum { COUNTING_PER_SAMPLING = 400 };

static Random fresh_random(void)
{
    return (Random){random_mix((uint64_t)clock_now())};
}

void outlook_sample(Outlook *outlook, CountPlan *plan, const Control *control)
{
    Random random = fresh_random();
    outlook->status = count_forecast(plan, &random, control, &outlook->forecast);
}

Samples outlook_sample_more(const CountPlan *plan, Micros took, const atomic_bool *stop)
{
    Samples solutions = {0};
    Random random = fresh_random();
    Control control = {stop, clock_now() + took / COUNTING_PER_SAMPLING};
    if (count_is_long(plan))
        sample_solutions(plan, &random, &control, &solutions);
    return solutions;
}

void outlook_begin(Outlook *outlook, const Ledger *ledger, int64_t threads, Pace *pace)
{
    outlook->began = clock_now();
    outlook->began_at_shard = (double)ledger->finished;
    double seconds = estimate_from(&outlook->forecast.seconds).value;
    if (seconds == 0)
        return;
    double ms_a_shard = seconds * MS_PER_SECOND / (double)ledger->shards;
    outlook->prior_ms = ms_a_shard / (double)threads;
    pace_foresee(pace, ms_a_shard * MICROS_PER_MS);
}

double outlook_done(Outlook *outlook, const Ledger *ledger, double under_way)
{
    double shards = (double)ledger->shards;
    outlook->done =
        fmax(outlook->done, fmin((double)ledger->finished + under_way, shards) / shards);
    return outlook->done;
}

json_t *outlook_report(Outlook *outlook, CountPlan *plan, const Ledger *ledger)
{
    double done = outlook_done(outlook, ledger, count_plan_under_way(plan));
    json_t *fields = json_pack("{s:f}", "done", done);

    double shards = (double)ledger->shards;
    double prior_shards = outlook->prior_ms > 0 ? PACE_PRIOR_SHARDS : 0;
    double timed_shards = prior_shards + done * shards - outlook->began_at_shard;
    double timed_ms =
        prior_shards * outlook->prior_ms + (double)(clock_now() - outlook->began) / MICROS_PER_MS;
    if (timed_shards >= 1)
        field_set_integer(fields, "eta_ms",
                          (int64_t)fmin(timed_ms / timed_shards * (1 - done) * shards, 0x1p62));
    if (outlook->forecast.solutions.count > 0)
        field_set(fields, "estimate", queens_estimate_to_json(&outlook->forecast.solutions));
    return fields;
}
