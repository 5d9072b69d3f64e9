#include "engine/queens/split/kernel.h"

#include "engine/queens/vectors.h"

const uint8_t SLOTS_IN_ORDER[LANES] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                       11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                       22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

// Reading several lanes before any counter moves spares the processor from guessing which loads
// depend on which stores.
enum { DEALT_AT_ONCE = 8 };

int deal_states(State *layers, const State *list, size_t count, const uint8_t slots[LANES])
{
    uint32_t next[LANES];
    for (int lane = 0; lane < LANES; lane++)
        next[lane] = slots[lane];

    size_t i = 0;
    for (; i + DEALT_AT_ONCE <= count; i += DEALT_AT_ONCE) {
        uint32_t places[DEALT_AT_ONCE];
        UNROLLED
        for (int j = 0; j < DEALT_AT_ONCE; j++)
            places[j] = (uint32_t)(list[i + j] >> LANE_SHIFT);
        UNROLLED
        for (int j = 0; j < DEALT_AT_ONCE; j++) {
            uint32_t lane = places[j];
            places[j] = next[lane];
            next[lane] += LANES;
        }
        UNROLLED
        for (int j = 0; j < DEALT_AT_ONCE; j++)
            layers[places[j]] = list[i + j];
    }
    for (; i < count; i++) {
        uint32_t *place = &next[list[i] >> LANE_SHIFT];
        layers[*place] = list[i];
        *place += LANES;
    }

    uint32_t furthest = 0;
    for (int lane = 0; lane < LANES; lane++)
        furthest = next[lane] > furthest ? next[lane] : furthest;
    return (int)(furthest / LANES);
}
