// What a match's results say about strength. Games count in pairs that share an opening, since the
// two are not independent. Pure functions; any thread.
#pragma once

enum { PAIR_OUTCOMES = 5 };

// How many pairs gave the first player 0, 1/2, 1, 1 1/2 and 2 points.
typedef struct {
    int counts[PAIR_OUTCOMES];
} Pairs;

// A share of the points, from 0 to 1, with its 95% interval.
typedef struct {
    double score;
    double low;
    double high;
} Estimate;

// There must be at least one pair.
Estimate stats_estimate(const Pairs *pairs);

// Infinite for a score of 0 or 1.
double stats_elo(double score);

// The log-likelihood ratio of "the difference is elo1" over "it is elo0".
double stats_llr(const Pairs *pairs, double elo0, double elo1);

// A sequential test ends when the ratio passes this or its negative: each error is then 5%.
double stats_llr_bound(void);
