#include "server/jobs/pace.h"

#include <math.h>

enum {
    HERE_MS = 50, // long enough to hide the trip through the loop

    SAMPLE_MS = 10,
    WORTH_SHARING_MS = 100, // the time left for this server alone
    AWAY_LEAST_MS = 20,
    AWAY_MS = 200,
    AWAY_MS_PER_THREAD = 1, // so that no cluster sends a count over 1,000 answers a second
    AWAY_ROUNDS = 4,

    LONGEST_SHARD = 8, // about, in average ones
};

// What a batch for a worker costs the server.
static const double HANDLING_MS = 0.3;

void pace_foresee(Pace *pace, double micros_a_shard)
{
    pace->shards = PACE_PRIOR_SHARDS;
    pace->micros = PACE_PRIOR_SHARDS * micros_a_shard;
}

// Shards differ, so the size only doubles or halves on the word of one batch.
void pace_note(Pace *pace, uint64_t shards, Micros took, bool here)
{
    pace->shards += shards;
    pace->micros += (double)took;
    if (here && took < HERE_MS * MICROS_PER_MS / 2)
        pace->batch_here = 2 * shards;
    else if (here && took > HERE_MS * MICROS_PER_MS * 2)
        pace->batch_here = (shards + 1) / 2;
}

uint64_t pace_batch_here(const Pace *pace, uint64_t left, int64_t threads_here)
{
    uint64_t near_the_end = 1 + left / (2 * (uint64_t)threads_here);
    uint64_t usual = pace->batch_here ? pace->batch_here : 1;
    return usual < near_the_end ? usual : near_the_end;
}

static double ms_for(const Pace *pace, uint64_t shards)
{
    return pace->shards ? pace->micros / MICROS_PER_MS * (double)shards / (double)pace->shards : 0;
}

uint64_t pace_batch_away(const Pace *pace, uint64_t left, int64_t threads_here,
                         int64_t threads_away)
{
    double left_ms = ms_for(pace, left);
    if (pace->micros < SAMPLE_MS * MICROS_PER_MS ||
        left_ms < (double)(WORTH_SHARING_MS * threads_here))
        return 0;
    // Batches shrink near the end, so that all threads finish together, but not so far that
    // handling the rest of them would take the server longer than counting one.
    double even_ms = left_ms / (double)(AWAY_ROUNDS * (threads_here + threads_away));
    double ms = fmin(fmax(even_ms, sqrt(left_ms * HANDLING_MS)),
                     fmax(AWAY_MS, (double)(AWAY_MS_PER_THREAD * threads_away)));
    // No larger than the sample, which may so far have missed every slow shard.
    double shards = fmin(fmax(ms, AWAY_LEAST_MS) / ms_for(pace, 1), (double)pace->shards);
    return (uint64_t)ceil(shards);
}

Micros pace_expected(const Pace *pace, uint64_t shards)
{
    return (Micros)(ms_for(pace, shards + LONGEST_SHARD - 1) * MICROS_PER_MS);
}
