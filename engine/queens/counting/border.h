// The queens of an empty board's four border lines, one placement from each symmetry class.
// Counting each and weighting it by its class's size does an eighth of the work. Any thread.
#pragma once

#include "engine/queens/board.h"

enum { BORDER_SIDES = 4, BORDER_MIN_N = 4 };

typedef struct {
    uint8_t places[BORDER_SIDES]; // top, right, bottom, left; each counted clockwise
    uint8_t weight;               // the size of its class
} Border;

// The caller frees the array. NULL when memory is short.
Border *borders_of(int n, size_t *count);

// A queen in a corner comes out twice.
void border_squares(const Border *border, int n, Square squares[BORDER_SIDES]);
