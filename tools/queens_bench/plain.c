#include "tools/queens_bench/plain.h"

// Each mask is a set of columns in the row to be filled.
static uint64_t fill(uint32_t open, uint32_t rightward, uint32_t leftward)
{
    if (open == 0)
        return 1;
    uint64_t count = 0;
    for (uint32_t safe = open & ~(rightward | leftward); safe; safe &= safe - 1) {
        uint32_t queen = safe & -safe;
        count += fill(open ^ queen, (rightward | queen) << 1, (leftward | queen) >> 1);
    }
    return count;
}

uint64_t plain_count(int n)
{
    uint32_t columns = (1U << n) - 1;
    uint64_t count = 0;
    for (int column = 0; 2 * column < n; column++) {
        uint32_t queen = 1U << column;
        uint64_t mirror_images = 2 * column == n - 1 ? 1 : 2;
        count += mirror_images * fill(columns ^ queen, queen << 1, queen >> 1);
    }
    return count;
}
