// The learned evaluation: a small network that corrects the pattern scores of a position and of
// its moves. Its weights are constant and shared; a Network follows one board on one thread.
//
// Each line shape has a row of features. A point's features are the sum of its four rows, cut off
// at zero, and a position's are the sum over its empty points, so the board may be of any size and
// a move changes only its neighbours. One hidden layer then gives the value, and a query whose
// product with a point's features is that move's score.
#pragma once

#include "engine/gomoku/board/board.h"

enum {
    NETWORK_FEATURES = 32, // from black's side, then as many from white's
    NETWORK_WIDTH = 2 * NETWORK_FEATURES,
    NETWORK_INPUTS = NETWORK_WIDTH + 2, // the mover's features, the other's, the pattern score, 0
    NETWORK_HIDDEN = 32,
};

typedef struct {
    _Alignas(64) int8_t values[NETWORK_WIDTH];
} Features;

// The layers for one Side. Weights are laid out [input / 2][output][input % 2].
typedef struct {
    _Alignas(64) int16_t hidden_weights[NETWORK_INPUTS * NETWORK_HIDDEN];
    int16_t query_weights[NETWORK_HIDDEN * NETWORK_WIDTH];
    int16_t value_weights[NETWORK_HIDDEN];
    int32_t hidden_bias[NETWORK_HIDDEN];
    int32_t query_bias[NETWORK_WIDTH];
    int32_t value_bias;
} NetworkHead;

// The layout of network_weights.bin.
typedef struct {
    Features rows[SHORT_SHAPE_COUNT];
    NetworkHead heads[SIDE_COUNT];
} NetworkWeights;

extern const NetworkWeights NETWORK_WEIGHTS;

// The arithmetic, in versions that agree exactly. Sums wrap around.
typedef struct {
    // Works out these points' features afresh, saves the old ones, and adds the change to `pooled`.
    void (*refresh)(const Board *board, const Point *points, int count, Features *features,
                    Features *saved, int16_t *pooled);
    // A linear layer. `output_count` is a multiple of 32.
    void (*layer)(const int16_t *inputs, int input_count, const int16_t *weights,
                  const int32_t *bias, int32_t *outputs, int output_count);
    // Multiplies each point's features by the query.
    void (*match)(const Features *features, const Point *points, int count, const Features *query,
                  int *products);
} NetworkKernels;

extern const NetworkKernels NETWORK_SCALAR_KERNELS;

Features network_point_features(const Spot *spot);

// NULL where the processor has no AVX2.
const NetworkKernels *network_avx2_kernels(void);

// A position on the way to the current one, for which the features were brought up to date.
typedef struct {
    _Alignas(32) int16_t pooled[NETWORK_WIDTH]; // less that of the board without stones
    int16_t hidden[NETWORK_HIDDEN];
    uint64_t hash;
    int ply;
    int saved_count;
} NetworkFrame;

enum { NETWORK_MAX_SAVED = BOARD_MAX_PLY * DIRECTION_COUNT * (LINE_CELLS - 1) };

// It catches up with the board only when asked for a score, so moves that are taken back unscored
// cost nothing.
typedef struct {
    const NetworkKernels *kernels;
    int top; // the newest frame
    Features features[POINT_LIMIT];
    NetworkFrame frames[BOARD_MAX_PLY + 1];
    Features saved[NETWORK_MAX_SAVED];
    Point saved_points[NETWORK_MAX_SAVED];
} Network;

// Starts to follow a board that has just been set. NULL `kernels` picks the fastest.
void network_begin(Network *network, const Board *board, const NetworkKernels *kernels);

// What to add to the pattern score of the position, for the side to move.
Score network_value(Network *network, const Board *board);

// What to add to the pattern scores of these moves.
void network_moves(Network *network, const Board *board, const Point *moves, int count,
                   int *scores);
