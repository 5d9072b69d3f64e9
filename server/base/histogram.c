#include "server/base/histogram.h"

static int bucket_of(Micros duration)
{
    int doublings = 0;
    for (; duration >= 2 * HISTOGRAM_STEPS; duration /= 2)
        doublings++;
    int bucket = doublings * HISTOGRAM_STEPS + (duration > 0 ? (int)duration : 0);
    return bucket < HISTOGRAM_BUCKETS ? bucket : HISTOGRAM_BUCKETS - 1;
}

static Micros longest_in(int bucket)
{
    int doublings = bucket < HISTOGRAM_STEPS ? 0 : bucket / HISTOGRAM_STEPS - 1;
    return ((Micros)(bucket - doublings * HISTOGRAM_STEPS + 1) << doublings) - 1;
}

void histogram_add(Histogram *histogram, Micros duration)
{
    histogram->count++;
    histogram->sum += duration;
    histogram->buckets[bucket_of(duration)]++;
}

Micros histogram_percentile(const Histogram *histogram, double share)
{
    uint64_t seen = 0;
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        seen += histogram->buckets[bucket];
        if (seen > 0 && (double)seen >= share * (double)histogram->count)
            return longest_in(bucket);
    }
    return 0;
}
