// The colour split's inner loops, once for each instruction set. Every kernel gives the same
// cells. They keep no state, and work in memory that belongs to the calling thread.
#pragma once

#include <stdalign.h>

#include "engine/queens/split/quarters.h"

enum {
    LANES = 32,
    LANE_SHIFT = MOST_DIAGONALS,
    CACHE_LINE = 64,
    CELL_LIMIT = 1 << 15, // the largest cell, at n=28, is about a third of this
};

// Some queens of one colour: a bit for each diagonal that they leave free, and in the top byte a
// lane, which tells what columns they take in the even rows.
typedef uint64_t State;

// A list is filled up to a whole block with zeros, which have room for no queen.
enum { STATE_BLOCK = 16 };

static inline size_t whole_blocks(size_t states)
{
    return (states + STATE_BLOCK - 1) / STATE_BLOCK * STATE_BLOCK;
}

// How many placements each lane has on one set of rows and of columns. Sums stop at UINT16_MAX.
typedef struct {
    alignas(CACHE_LINE) uint16_t lanes[LANES];
} Cells;

// The last two queens are never placed, only counted. States are dealt into layers, one state to a
// lane, and turned so that each square has a plane: a bit for each state that leaves it free. Two
// squares' planes then give all the states that have room for both queens.
enum { PLANE_WORDS = 7 };

typedef struct {
    alignas(CACHE_LINE) uint16_t words[PLANE_WORDS][LANES];
} Plane;

typedef struct {
    State *layers; // zero between calls; LANES states for each of the longest list's, and a block's
    Plane diagonals[MOST_DIAGONALS + 1]; // that of CLOSED stays zero
    Plane squares[MOST_LINES][MOST_LINES];
} Bench;

// Two queens attack each other when their rows and their columns have the same gap.
typedef struct {
    uint8_t left;
    uint8_t right;
    uint8_t gap;    // how far apart they are
    uint16_t place; // in a table
} ColumnPair;

typedef struct {
    uint32_t upper; // in bytes, from the first row of Bench.squares
    uint32_t lower; // the same
    uint32_t gap;
    Cells *table;
} RowPair;

static inline const Plane *planes_at(const Bench *bench, uint32_t row_offset)
{
    return (const Plane *)((const char *)bench->squares + row_offset);
}

// The pairs of columns that make a wanted set of the columns already taken.
typedef struct {
    const ColumnPair *pairs; // one more may be read
    int count;
    LineSet columns; // of any pair
} Endings;

typedef struct {
    const Quarter *quarter;
    const RowPair *row_pairs;
    int row_pair_count;
    LineSet rows; // of any pair
    const Endings *endings;
} Finish;

// Adds up light[i].lanes[j] * dark[j].lanes[i]. False if a cell has reached CELL_LIMIT.
typedef bool Multiply(const Cells light[LANES], const Cells dark[LANES], uint64_t *sum);

typedef struct {
    // Copies the states that leave a queen's diagonals free, with her in them, and returns how many
    // those are. It may write a block past them.
    size_t (*sift)(State *out, const State *list, size_t count, State queen);

    // Adds to the cells the ways to put two more queens into each state.
    void (*finish)(Bench *bench, const State *list, size_t count, const Finish *finish);

    Multiply *multiply;
} SplitKernel;

// The processor must have the instructions.
extern const SplitKernel SPLIT_KERNEL_SCALAR;
extern const SplitKernel SPLIT_KERNEL_AVX2;
extern const SplitKernel SPLIT_KERNEL_AVX512;
Multiply split_multiply_avx2;

// Puts each state in the first layer where its lane's slot is empty. Returns the layers used.
int deal_states(State *layers, const State *list, size_t count, const uint8_t slots[LANES]);

// The slots of a kernel that keeps lanes in their order.
extern const uint8_t SLOTS_IN_ORDER[LANES];
