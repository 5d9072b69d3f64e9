// The learned evaluation: a small network that corrects the pattern scores of a position and of
// its moves. Its weights are constant and shared; a Network follows one board on one thread.
//
// Each line shape has a row of features. A point's features are the sum of its four rows, cut off
// at zero, and a position's are the sum over its empty points, so the board may be of any size and
// a move changes only its neighbours. That sum cannot tell whether two threats are close, so each
// feature also has a peak: its largest sum over a region. One hidden layer then gives the value,
// and a query whose product with a point's features is that move's first score. The moves that come
// near the best are then judged by their place: the features along each of their lines count for
// more or less, by what the move would make and spoil on that line, and a small layer weighs the
// parts.
#pragma once

#include "engine/gomoku/board/board.h"

enum {
    NETWORK_FEATURES = 32, // from black's side, then as many from white's
    NETWORK_WIDTH = 2 * NETWORK_FEATURES,
    NETWORK_HIDDEN = 32,
    NETWORK_PARTS = NETWORK_WIDTH / 2, // of a move's score: one for each pair of features

    // The hidden layer's inputs: the mover's features, the other's, the pattern score, 0, the
    // peaks.
    NETWORK_FIRST_PEAK = NETWORK_WIDTH + 2,
    NETWORK_INPUTS = NETWORK_FIRST_PEAK + NETWORK_WIDTH,
    NETWORK_PEAK_SCALE = 4,

    NETWORK_BLOCK = 3, // points along the side of a block. A region is two blocks by two
    NETWORK_MOST_BLOCKS = (BOARD_MAX_SIDE + 2 * (NETWORK_BLOCK - 1)) / NETWORK_BLOCK,

    NETWORK_LARGEST_INPUT = 16384, // with the weights' sizes, this keeps every sum from wrapping
    NETWORK_LARGEST_GATE = 64,
    NETWORK_MOST_REFRESHED = INT16_MAX / INT8_MAX, // points whose changes add up in 16 bits

    NETWORK_QUERY_PART_SHIFT = 3, // these bring both kinds of product to one scale, in 16 bits
    NETWORK_GATE_PART_SHIFT = 4,

    NETWORK_STRETCHES = 2,
    NETWORK_REACH = 2 * NETWORK_STRETCHES,
    NETWORK_MARGIN = NETWORK_REACH * (POINT_STRIDE + 1),  // how far off the board a stretch can lie
    NETWORK_SHORTLIST_GAP = 7 * MOVE_SCORE_PER_LOGIT / 2, // below the best move's first score
};

// Four points in line with a move: those that lie `near` and `far` from it, on either side.
typedef struct {
    int near;
    int far;
} Stretch;

static inline Stretch network_stretch(int direction, int stretch)
{
    int step = direction_step(direction);
    return (Stretch){(2 * stretch + 1) * step, (2 * stretch + 2) * step};
}

// The blocks along one side of the board. They overhang both ends alike, so that a board and its
// mirror image have the same ones.
typedef struct {
    int overhang;
    int count;
} Blocks;

static inline Blocks network_blocks(int side)
{
    int overhang = side % NETWORK_BLOCK;
    return (Blocks){overhang, (side + 2 * overhang) / NETWORK_BLOCK};
}

typedef struct {
    _Alignas(64) int8_t values[NETWORK_WIDTH];
} Features;

// The layers for one Side. Weights are laid out [input / 2][output][input % 2].
typedef struct {
    _Alignas(64) int16_t hidden_weights[NETWORK_INPUTS * NETWORK_HIDDEN];
    int16_t query_weights[NETWORK_HIDDEN * NETWORK_WIDTH];
    int16_t context_weights[NETWORK_HIDDEN * NETWORK_HIDDEN]; // give the move layer its biases
    int16_t move_weights[NETWORK_PARTS * NETWORK_HIDDEN];
    int16_t value_weights[NETWORK_HIDDEN];
    int16_t score_weights[NETWORK_HIDDEN];
    int32_t hidden_bias[NETWORK_HIDDEN];
    int32_t query_bias[NETWORK_WIDTH];
    int32_t context_bias[NETWORK_HIDDEN];
    int32_t value_bias;
} NetworkHead;

// The layout of a file of weights, after its header.
typedef struct {
    Features rows[SHORT_SHAPE_COUNT];
    NetworkHead heads[SIDE_COUNT];
    // By the kinds of a line for the mover and for the other. The mover's features come first.
    Features gates[KIND_COUNT][KIND_COUNT][NETWORK_STRETCHES];
} NetworkWeights;

// The best so far, which training replaces.
extern const NetworkWeights NETWORK_WEIGHTS;

// The first generation, which has no sense of place. Level 9 and the prover keep to it, so that
// training changes neither.
extern const NetworkWeights STEADY_WEIGHTS;

// The arithmetic, in versions that agree exactly.
typedef struct {
    // Works out these points' features afresh, saves the old ones, and adds the change to `pooled`.
    // A stone has none. `count` is at most NETWORK_MOST_REFRESHED.
    void (*refresh)(const NetworkWeights *weights, const Board *board, const Point *points,
                    int count, Features *features, Features *saved, int32_t *pooled);
    // Puts saved features back, the last first.
    void (*restore)(const Point *points, int count, Features *features, const Features *saved);
    // Each feature's largest sum over a region, up to UINT8_MAX.
    void (*find_peaks)(const Features *features, Blocks across, Blocks down, uint8_t *peaks);
    // Shifts NETWORK_FEATURES sums to the right, and keeps them from `least` to `most`.
    void (*narrow)(const int32_t *sums, int shift, int16_t least, int16_t most, int16_t *outputs);
    // A linear layer. `output_count` is a multiple of 32.
    void (*layer)(const int16_t *inputs, int input_count, const int16_t *weights,
                  const int32_t *bias, int32_t *outputs, int output_count);
    // Multiplies each point's features by the query.
    void (*match)(const Features *features, const Point *points, int count, const Features *query,
                  int *products);
    // The parts of a move's score, the mover's first: its features times the query, and the sum of
    // each stretch around it, up to UINT8_MAX, times that stretch's gate.
    void (*follow_lines)(const NetworkWeights *weights, const Board *board,
                         const Features *features, Point move, const Features *query,
                         int16_t *parts);
} NetworkKernels;

extern const NetworkKernels NETWORK_SCALAR_KERNELS;

Features network_point_features(const NetworkWeights *weights, const Spot *spot);

// The gates for the stretches of one of a move's lines.
static inline const Features *network_gates(const NetworkWeights *weights, const Board *board,
                                            Point move, int direction)
{
    Kind own = kinds_get(board_kinds(board, board->turn, move), direction);
    Kind other = kinds_get(board_kinds(board, color_other(board->turn), move), direction);
    return weights->gates[own][other];
}

// NULL where the processor has no AVX2.
const NetworkKernels *network_avx2_kernels(void);

// A position on the way to the current one, for which the features were brought up to date.
typedef struct {
    _Alignas(32) int32_t pooled[NETWORK_WIDTH]; // less that of the board without stones
    int16_t hidden[NETWORK_HIDDEN];
    uint64_t hash;
    int ply;
    int saved_count;
} NetworkFrame;

enum { NETWORK_MAX_SAVED = BOARD_MAX_PLY * (MAX_NEIGHBOURS + 1) };

// It catches up with the board only when asked for a score, so moves that are taken back unscored
// cost nothing.
typedef struct {
    const NetworkWeights *weights;
    const NetworkKernels *kernels;
    int top;                                                        // the newest frame
    Features padded[NETWORK_MARGIN + POINT_LIMIT + NETWORK_MARGIN]; // zero but for empty points
    NetworkFrame frames[BOARD_MAX_PLY + 1];
    Features saved[NETWORK_MAX_SAVED];
    Point saved_points[NETWORK_MAX_SAVED];
} Network;

// Starts to follow a board that has just been set. NULL `kernels` picks the fastest.
void network_begin(Network *network, const Board *board, const NetworkWeights *weights,
                   const NetworkKernels *kernels);

// What to add to the pattern score of the position, for the side to move.
Score network_value(Network *network, const Board *board);

// Corrects the pattern scores of these moves, which must be all that are to be compared.
void network_moves(Network *network, const Board *board, const Point *moves, int count,
                   int *scores);
