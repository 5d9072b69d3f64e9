// Makes the network's rows from the terms that network.py learns, and passes their slopes back.
#include "tools/train/lanes.h"

// How the rows are made from what is learnt: each shape sums one term from each of its classes.
// Mirrored in network.py.
typedef struct {
    int64_t class_count;
    const int32_t *classes; // `class_count` for each shape
    const int32_t *swapped; // each shape with its colours exchanged
    const float *steps;     // scales each term
} Classes;

void compose_rows(const Classes *classes, const Lanes (*start)[HALF], const Lanes (*terms)[HALF],
                  Lanes (*rows)[WIDTH]);
void decompose_slopes(const Classes *classes, Lanes (*rows)[WIDTH], Lanes (*terms)[HALF]);

// Rounded as in the engine, since a common shape's error would be summed many times over.
KERNEL void compose_rows(const Classes *classes, const Lanes (*start)[HALF],
                         const Lanes (*terms)[HALF], Lanes (*rows)[WIDTH])
{
    const int32_t *class = classes->classes;
    for (int shape = 0; shape < SHORT_SHAPE_COUNT; shape++) {
        Lanes sum[HALF];
        memcpy(sum, start[shape], sizeof sum);
        for (int n = 0; n < classes->class_count; n++, class ++)
            add_scaled(sum, terms[*class], classes->steps[*class], HALF);
        EACH(i, HALF)
        {
            Lanes capped = AT_MOST(sum[i], LARGEST_FEATURE);
            Lanes raised = (LARGEST_FEATURE - AT_MOST(-capped, LARGEST_FEATURE)) * 32 + 0.5F;
            Lanes whole = __builtin_convertvector(__builtin_convertvector(raised, Mask), Lanes);
            rows[shape][i] = rows[classes->swapped[shape]][HALF + i] = whole / 32 - LARGEST_FEATURE;
        }
    }
}

// Adds the rows' slopes to their terms', and clears them.
KERNEL void decompose_slopes(const Classes *classes, Lanes (*rows)[WIDTH], Lanes (*terms)[HALF])
{
    const int32_t *class = classes->classes;
    for (int shape = 0; shape < SHORT_SHAPE_COUNT; shape++) {
        Lanes sum[HALF];
        EACH(i, HALF)
        sum[i] = rows[shape][i] + rows[classes->swapped[shape]][HALF + i];
        for (int n = 0; n < classes->class_count; n++, class ++)
            add_scaled(terms[*class], sum, classes->steps[*class], HALF);
    }
    memset(rows, 0, SHORT_SHAPE_COUNT * sizeof *rows);
}
