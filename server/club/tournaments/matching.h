// The cheapest way to pair off everyone: a minimum-cost perfect matching of a complete graph, by
// Edmonds's blossom algorithm. It takes O(n^3) time and O(n^2) memory. Any thread but the loop's.
#pragma once

#include <stdint.h>

enum { MATCHING_MAX_VERTICES = 2000 };

// `count` is even. `costs[a * count + b]` is symmetric, and from 0 to 2^54.
// Fills `partners`: each vertex's, counted from 0.
void matching_find(int count, const int64_t *costs, int *partners);
