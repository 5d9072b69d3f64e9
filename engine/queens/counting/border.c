#include "engine/queens/counting/border.h"

#include <stdbool.h>
#include <stdlib.h>

enum { TOP, RIGHT, BOTTOM, LEFT };
enum { SYMMETRIES = 8, RANK_BITS = 8 };

void border_squares(const Border *border, int n, Square squares[BORDER_SIDES])
{
    int last = n - 1;
    squares[TOP] = (Square){0, border->places[TOP]};
    squares[RIGHT] = (Square){border->places[RIGHT], last};
    squares[BOTTOM] = (Square){last, last - border->places[BOTTOM]};
    squares[LEFT] = (Square){last - border->places[LEFT], 0};
}

static bool peaceful(const Border *border, int n)
{
    Square queens[BORDER_SIDES];
    border_squares(border, n, queens);
    for (int i = 0; i < BORDER_SIDES; i++) {
        for (int j = 0; j < i; j++) {
            int down = abs(queens[i].row - queens[j].row);
            int across = abs(queens[i].column - queens[j].column);
            if ((down || across) && (!down || !across || down == across))
                return false;
        }
    }
    return true;
}

// Orders the images of a placement. The least has a side queen as high as any can be, where the
// top-down search meets its attacks first.
static uint32_t rank_of_image(const Border *border, int n, int symmetry)
{
    bool mirrored = symmetry >= BORDER_SIDES;
    uint32_t rank = 0;
    for (int i = 0; i < BORDER_SIDES; i++) {
        int side = mirrored ? symmetry - i : RIGHT + symmetry + i;
        int place = border->places[side % BORDER_SIDES];
        rank = rank << RANK_BITS | (uint32_t)(mirrored ? n - 1 - place : place);
    }
    return rank;
}

// 0 unless this placement is the one kept from its class.
static int class_size(const Border *border, int n)
{
    uint32_t own = rank_of_image(border, n, 0);
    int fixing = 1;
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        uint32_t rank = rank_of_image(border, n, symmetry);
        if (rank < own)
            return 0;
        fixing += rank == own;
    }
    return SYMMETRIES / fixing;
}

Border *borders_of(int n, size_t *count)
{
    // No place of a kept placement is nearer to a corner than the right side's is to the top.
    size_t most = 0;
    for (size_t span = (size_t)n; span > 0; span -= span > 1 ? 2 : 1)
        most += span * span * span;
    Border *borders = malloc((most + 1) * sizeof *borders);
    if (!borders)
        return NULL;

    *count = 0;
    for (int right = 0; 2 * right < n; right++) {
        int span = n - 2 * right;
        for (int others = 0; others < span * span * span; others++) {
            Border border = {.places = {[TOP] = (uint8_t)(right + others % span),
                                        [RIGHT] = (uint8_t)right,
                                        [BOTTOM] = (uint8_t)(right + others / span % span),
                                        [LEFT] = (uint8_t)(right + others / span / span)}};
            border.weight = peaceful(&border, n) ? (uint8_t)class_size(&border, n) : 0;
            if (border.weight)
                borders[(*count)++] = border;
        }
    }
    return borders;
}
