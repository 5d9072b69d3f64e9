// The Berger tables: everyone but one stands in a circle, and each round pairs across another axis.
#include "server/club/tournaments/pairing.h"

int round_robin_rounds(int entrant_count)
{
    return entrant_count % 2 == 0 ? entrant_count - 1 : entrant_count;
}

static bool plays(const Field *field, int entrant)
{
    return entrant < field->entrant_count && !field->entrants[entrant].withdrawn;
}

int pair_round_robin(const Field *field, int round, Pairing *boards)
{
    int circle = round_robin_rounds(field->entrant_count);
    int axis = (round - 1) * (circle + 1) / 2 % circle;
    int count = 0;
    for (int step = 0; step <= circle / 2; step++) {
        int black = (axis + step) % circle;
        int white = (axis - step + circle) % circle;
        if (step == 0) // the one on the axis meets the one outside the circle
            *(round % 2 == 0 ? &black : &white) = circle;
        if (plays(field, black) && plays(field, white))
            boards[count++] = (Pairing){black, white, PAIRING_UNDECIDED};
        else if (plays(field, black) || plays(field, white))
            boards[count++] =
                (Pairing){plays(field, black) ? black : white, BYE, PAIRING_BLACK_WON};
    }
    return count;
}
