#include "engine/queens/counting/estimate.h"

#include <math.h>
#include <stdlib.h>

#include "engine/queens/counting/plan.h"

enum {
    EXACT_ROWS = 6, // a descent seldom survives the last rows, so those are searched in full
    DESCENTS_BETWEEN_POLLS = 1024,
    LEAST_EFFECTIVE_SAMPLES = 20,
    TIMING_PER_DESCENDING = 2, // a total needs less sampling than a time does
};

static const double DEVIATIONS_FOR_95_PERCENT = 1.96;
static const double LONG_COUNT_NODES = 2e9;

void samples_add(Samples *samples, const Samples *more)
{
    samples->count += more->count;
    samples->sum += more->sum;
    samples->squares += more->squares;
}

static void note(Samples *samples, double value)
{
    samples_add(samples, &(Samples){1, value, value * value});
}

// The samples are skewed upwards, so the interval is even in the logarithm.
Estimate estimate_from(const Samples *samples)
{
    if (samples->sum == 0)
        return (Estimate){0};
    double mean = samples->sum / samples->count;
    double effective = samples->sum * samples->sum / samples->squares;
    double error = sqrt(fmax(1 / effective - 1 / samples->count, 0));
    double factor = exp(DEVIATIONS_FOR_95_PERCENT * error);
    return (Estimate){mean, effective >= LEAST_EFFECTIVE_SAMPLES, mean / factor, mean * factor};
}

// The free rows in the order that makes descents most alike: the tightest, then the most central.
typedef struct {
    int n;
    int count;
    int rows[COUNT_MAX_N];
    uint32_t open[COUNT_MAX_N];
} Descent;

typedef struct {
    uint64_t columns;
    uint64_t rising;  // by column + row
    uint64_t falling; // by column - row + n - 1
} Taken;

static int looseness(const Descent *descent, uint32_t open, int row)
{
    return bits_count(open) * 2 * COUNT_MAX_N + abs(2 * row - (descent->n - 1));
}

// Only distances between rows matter, so the first free row is numbered as if they were centred.
static Descent plan_descent(const CountPlan *plan)
{
    const FreeRows *rows = &plan->search.rows;
    Descent descent = {.n = plan->n, .count = rows->count};
    int height = 0;
    for (int i = 0; i + 1 < rows->count; i++)
        height += rows->gap[i];
    int row = (plan->n - 1 - height) / 2;
    for (int i = 0; i < rows->count; row += rows->gap[i++]) {
        int at = i;
        for (; at > 0 && looseness(&descent, descent.open[at - 1], descent.rows[at - 1]) >
                             looseness(&descent, rows->open[i], row);
             at--) {
            descent.rows[at] = descent.rows[at - 1];
            descent.open[at] = descent.open[at - 1];
        }
        descent.rows[at] = row;
        descent.open[at] = rows->open[i];
    }
    return descent;
}

static uint64_t safe_in(const Descent *descent, int depth, Taken taken)
{
    int row = descent->rows[depth];
    return descent->open[depth] &
           ~(taken.columns | taken.rising >> row | taken.falling >> (descent->n - 1 - row));
}

static Taken with_queen(const Descent *descent, int depth, Taken taken, uint64_t queen)
{
    int row = descent->rows[depth];
    return (Taken){taken.columns | queen, taken.rising | queen << row,
                   taken.falling | queen << (descent->n - 1 - row)};
}

static int completions(const Descent *descent, int depth, Taken taken)
{
    int found = depth == descent->count;
    for (uint64_t safe = found ? 0 : safe_in(descent, depth, taken); safe; safe &= safe - 1)
        found += completions(descent, depth + 1, with_queen(descent, depth, taken, safe & -safe));
    return found;
}

// Knuth's estimate: a random path's solutions, times the choices that there were along it.
static double descend(const Descent *descent, Random *random)
{
    Taken taken = {0};
    double paths = 1;
    int depth = 0;
    for (; depth < descent->count - EXACT_ROWS; depth++) {
        uint64_t safe = safe_in(descent, depth, taken);
        if (!safe)
            return 0;
        paths *= bits_count(safe);
        for (uint32_t skip = random_below(random, (uint32_t)bits_count(safe)); skip > 0; skip--)
            safe &= safe - 1;
        taken = with_queen(descent, depth, taken, safe & -safe);
    }
    return paths * completions(descent, depth, taken);
}

void sample_solutions(const CountPlan *plan, Random *random, const Control *control,
                      Samples *solutions)
{
    if (plan->search.shards == 0) {
        note(solutions, 0);
        return;
    }
    Descent descent = plan_descent(plan);
    do {
        for (int i = 0; i < DESCENTS_BETWEEN_POLLS; i++)
            note(solutions, descend(&descent, random));
    } while (!control_expired(control));
}

static ShardStatus time_the_split(CountPlan *plan, Random *random, const Control *control,
                                  double *seconds)
{
    Loan *loan = counters_borrow(&plan->counters, 0);
    if (!loan)
        return SHARD_NO_MEMORY;
    SplitStatus status = split_sample_seconds(loan->counter, random, control, seconds);
    counters_return(&plan->counters, loan, false);
    return shard_status_of(status);
}

static ShardStatus time_the_search(CountPlan *plan, Random *random, const Control *control,
                                   double *seconds)
{
    uint64_t shard = random_next(random) % plan->shards;
    double started = thread_seconds();
    ShardStatus status = count_shards(plan, &shard, shard + 1, control, &(Tally){0});
    *seconds = (thread_seconds() - started) * (double)plan->shards;
    return status;
}

// In processor time: by the clock, a pause in the turn before would lengthen this one.
static void descend_for(double seconds, const CountPlan *plan, Random *random,
                        const Control *control, Samples *solutions)
{
    const Control one_batch = {.deadline = clock_now()};
    double until = thread_seconds() + seconds;
    do
        sample_solutions(plan, random, &one_batch, solutions);
    while (thread_seconds() < until && !control_stopped(control));
}

ShardStatus count_forecast(CountPlan *plan, Random *random, const Control *control,
                           Forecast *forecast)
{
    // A sample cut short would be one of the long ones, and the rest would then promise too much.
    const Control to_the_end = {.stop = control->stop};
    double started = thread_seconds();
    do {
        double before = thread_seconds();
        double seconds;
        ShardStatus status = plan->splits ? time_the_split(plan, random, &to_the_end, &seconds)
                                          : time_the_search(plan, random, &to_the_end, &seconds);
        if (status != SHARD_COUNTED)
            return status;
        note(&forecast->seconds, seconds);
        descend_for((thread_seconds() - before) / TIMING_PER_DESCENDING, plan, random, control,
                    &forecast->solutions);
    } while (!control_expired(control) &&
             (forecast->seconds.count < LEAST_EFFECTIVE_SAMPLES ||
              thread_seconds() - started < estimate_from(&forecast->seconds).value));
    return control_stopped(control) ? SHARD_STOPPED : SHARD_COUNTED;
}

bool count_is_long(const CountPlan *plan)
{
    return plan->nodes > LONG_COUNT_NODES;
}
