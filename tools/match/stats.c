#include "tools/match/stats.h"

#include <math.h>

static const double z_95 = 1.959964;
static const double error_rate = 0.05;
static const double elo_per_decade = 400;

// Pairs added to each outcome in a sequential test, so that a few like results do not end it.
static const double prior_pairs = 0.25;

typedef struct {
    double count;
    double mean;
    double variance;
} Moments;

static Moments moments(const Pairs *pairs, double prior)
{
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < PAIR_OUTCOMES; i++) {
        double weight = pairs->counts[i] + prior;
        double score = (double)i / (PAIR_OUTCOMES - 1);
        count += weight;
        sum += weight * score;
        squares += weight * score * score;
    }
    double mean = sum / count;
    return (Moments){count, mean, squares / count - mean * mean};
}

// Wilson's interval, for as many coin flips as would have the variance seen. Unlike the plain
// normal interval it stays inside 0 to 1, and has a width even after a clean sweep.
Estimate stats_estimate(const Pairs *pairs)
{
    Moments seen = moments(pairs, 0);
    double spread = seen.mean * (1 - seen.mean);
    double flips = seen.variance > 0 ? seen.count * spread / seen.variance : seen.count;
    double pull = z_95 * z_95 / flips;
    double centre = (seen.mean + pull / 2) / (1 + pull);
    double margin = sqrt(pull * spread + pull * pull / 4) / (1 + pull);
    return (Estimate){seen.mean, seen.mean == 0 ? 0 : centre - margin,
                      seen.mean == 1 ? 1 : centre + margin};
}

double stats_elo(double score)
{
    if (score <= 0 || score >= 1)
        return score <= 0 ? -INFINITY : INFINITY;
    return elo_per_decade * log10(score / (1 - score));
}

static double expected_score(double elo)
{
    return 1 / (1 + pow(10, -elo / elo_per_decade));
}

double stats_llr(const Pairs *pairs, double elo0, double elo1)
{
    Moments seen = moments(pairs, prior_pairs);
    double score0 = expected_score(elo0);
    double score1 = expected_score(elo1);
    return seen.count * (score1 - score0) * (2 * seen.mean - score0 - score1) / (2 * seen.variance);
}

double stats_llr_bound(void)
{
    return log((1 - error_rate) / error_rate);
}
