// The baseline for counting: the usual bitmask backtracking, with mirror symmetry. Any thread.
#pragma once

#include <stdint.h>

// n is 1 to 31.
uint64_t plain_count(int n);
