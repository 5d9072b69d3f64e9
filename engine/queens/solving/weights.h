// A fractional solution, by iterative scaling: each line has a weight, and a spot's share of a
// queen is the product of its four. The shares guide a search, and the weights bound it. It owns
// its arrays; one thread at a time.
#pragma once

#include "engine/queens/solving/grid.h"

typedef struct {
    double *of_line;
    double *scratch; // a number for each line
} Weights;

// False when memory is short. Release the weights either way.
bool weights_init(Weights *weights, const Grid *grid);
void weights_release(Weights *weights);
void weights_reset(Weights *weights, const Grid *grid);

// One round towards shares that add up to 1 on each row and column, and at most 1 on each diagonal.
// True if no weight had far to move.
bool weights_improve(Weights *weights, const Grid *grid);

// Drops the live spots that the weights prove to be in no solution, which may be all of them. The
// proof holds however far the weights are from settled. Every open row and column has a live spot.
void weights_prune(Weights *weights, Grid *grid);

static inline double weights_share(const Weights *weights, const Spot *spot)
{
    const double *weight = weights->of_line;
    return (weight[spot->lines[LINE_ROW]] * weight[spot->lines[LINE_COLUMN]]) *
           (weight[spot->lines[LINE_FALLING]] * weight[spot->lines[LINE_RISING]]);
}
