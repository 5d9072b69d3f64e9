// Boards for the queens tests, and answers by brute force that share no code with the engine.
// A fault fails the running test.
#pragma once

#include <jansson.h>

#include "engine/common/random.h"
#include "engine/queens/board.h"

enum { TEST_MAX_N = 64, TEST_MAX_SQUARES = TEST_MAX_N * TEST_MAX_N };

// `board` points into the arrays, so a TestBoard is never copied.
typedef struct {
    QueensBoard board;
    Square fixed[TEST_MAX_N];
    Square blocked[TEST_MAX_SQUARES];
} TestBoard;

void board_start(TestBoard *test, int n);
void board_fix(TestBoard *test, int row, int column);
void board_block(TestBoard *test, int row, int column);

// Up to `most_fixed` queens, which may clash, and up to `most_blocked` squares, which may repeat.
void board_at_random(TestBoard *test, Random *random, int n, int most_fixed, int most_blocked);

// From a row's `n` and `fixed`.
void board_from_case(TestBoard *test, const json_t *row);

typedef void Visit(void *context, const int32_t *columns);

// Visits the solutions in lexicographic order, and returns how many. `visit` may be NULL.
uint64_t brute_force(const QueensBoard *board, Visit *visit, void *context);

void assert_solves(const QueensBoard *board, const int32_t *columns);

int64_t case_integer(const json_t *row, const char *name);
