#include "engine/queens/solving/weights.h"

#include <math.h>
#include <stdlib.h>

// Keeps every product of four weights, and its inverse, finite.
static const double WEIGHT_LIMIT = 1e60;

static const double SETTLED_CHANGE = 1e-3;

// Far above the rounding error of a sum of some thousands of logarithms.
static const double SAFETY_MARGIN = 1e-6;

bool weights_init(Weights *weights, const Grid *grid)
{
    weights->of_line = calloc(grid_lines(grid) + 1, sizeof(double));
    weights->scratch = calloc(grid_lines(grid) + 1, sizeof(double));
    return weights->of_line && weights->scratch;
}

void weights_release(Weights *weights)
{
    free(weights->of_line);
    free(weights->scratch);
}

void weights_reset(Weights *weights, const Grid *grid)
{
    for (uint32_t line = 0; line < grid_lines(grid); line++)
        weights->of_line[line] = 1;
}

static void clear_scratch(Weights *weights, const Grid *grid, LineKind kind)
{
    for (uint32_t line = grid->first_line[kind]; line < grid->first_line[kind + 1]; line++)
        weights->scratch[line] = 0;
}

static bool rescale(Weights *weights, const Grid *grid, LineKind kind)
{
    double *sums = weights->scratch;
    clear_scratch(weights, grid, kind);
    for (uint32_t i = 0; i < grid->live; i++)
        sums[grid->spots[i].lines[kind]] += weights_share(weights, &grid->spots[i]);

    bool settled = true;
    double most = kind >= LINE_FALLING ? 1 : WEIGHT_LIMIT;
    for (uint32_t line = grid->first_line[kind]; line < grid->first_line[kind + 1]; line++) {
        if (!grid->spots_on[line])
            continue;
        double factor = 1 / sums[line];
        // Overshooting a small correction settles sooner. Rows come last, and are left exact.
        if (kind != LINE_ROW && factor > 0.5 && factor < 2)
            factor *= sqrt(factor);
        double weight = weights->of_line[line] * factor;
        weight = weight < most ? weight : most;
        settled &= fabs(weight - weights->of_line[line]) <= SETTLED_CHANGE * weight;
        weights->of_line[line] = weight > 1 / WEIGHT_LIMIT ? weight : 1 / WEIGHT_LIMIT;
    }
    return settled;
}

bool weights_improve(Weights *weights, const Grid *grid)
{
    bool settled = true;
    for (int kind = LINE_RISING; kind >= LINE_ROW; kind--)
        settled &= rescale(weights, grid, (LineKind)kind);
    return settled;
}

// Multiply the shares of a solution's queens. Each row and column gives its weight once, and each
// diagonal, whose weight is at most 1, at most once: so the product is no less than that of all the
// live lines' weights. A queen's share is at most the best in her row. What those best shares have
// to spare over the floor is all that any one queen may fall short by.
void weights_prune(Weights *weights, Grid *grid)
{
    double *best = weights->scratch;
    clear_scratch(weights, grid, LINE_ROW);
    for (uint32_t i = 0; i < grid->live; i++) {
        double share = weights_share(weights, &grid->spots[i]);
        uint32_t row = grid->spots[i].lines[LINE_ROW];
        best[row] = share > best[row] ? share : best[row];
    }

    double spare = SAFETY_MARGIN;
    for (uint32_t line = 0; line < grid_lines(grid); line++) {
        double weight = weights->of_line[line];
        if (grid->spots_on[line])
            spare += log((line < grid->first_line[LINE_COLUMN] ? best[line] : 1) / weight);
    }

    double least_ratio = exp(-spare);
    for (uint32_t i = grid->live; i-- > 0;) {
        const Spot *spot = &grid->spots[i];
        if (weights_share(weights, spot) < least_ratio * best[spot->lines[LINE_ROW]])
            grid_drop(grid, i);
    }
}
