// What a count would come to, and how long it would take, from random samples. Plain values that
// belong to the caller; any thread.
#pragma once

#include "engine/common/random.h"
#include "engine/queens/counting/count.h"

// Samples, each of which is right on average. All zeros is none; two such add term by term.
typedef struct {
    double count;
    double sum;
    double squares;
} Samples;

typedef struct {
    double value;
    bool bounded; // false while too few samples carry the sum for their spread to be known
    double low;   // with `high`, holds the truth 95 times in 100
    double high;
} Estimate;

void samples_add(Samples *samples, const Samples *more);
Estimate estimate_from(const Samples *samples);

// Samples the number of solutions until the control expires, and for a moment at least.
void sample_solutions(const CountPlan *plan, Random *random, const Control *control,
                      Samples *solutions);

typedef struct {
    Samples solutions;
    Samples seconds; // of one thread's processor time, for the whole count
} Forecast;

// Samples both until the deadline, or for as long as the count itself would take. The last sample
// runs on past the deadline: by seconds, at n=28. It takes a shard's memory, as a shard would.
ShardStatus count_forecast(CountPlan *plan, Random *random, const Control *control,
                           Forecast *forecast);

// Whether counting is likely to take more than a few seconds.
bool count_is_long(const CountPlan *plan);
