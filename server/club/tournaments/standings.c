#include "server/club/tournaments/standings.h"

#include <stdlib.h>

#include "protocol/text/memory.h"

double pairing_score(PairingResult result, bool for_black)
{
    if (result == PAIRING_DRAWN)
        return 0.5;
    return result == (for_black ? PAIRING_BLACK_WON : PAIRING_WHITE_WON);
}

static void add_game(Standing *standing, double score)
{
    standing->points += score;
    standing->wins += score == 1;
    standing->draws += score == 0.5;
    standing->losses += score == 0;
}

static void add_tie_breaks(Standing *standing, const Standing *opponent, double score)
{
    standing->buchholz += opponent->points;
    standing->sonneborn_berger += score * opponent->points;
}

Standing *standings_count(const Field *field)
{
    Standing *standings = allocate((field->entrant_count + 1) * sizeof *standings);
    const Pairing *end = field->pairings + field->pairing_count;
    for (int i = 0; i < field->entrant_count; i++)
        standings[i].entrant = i;
    for (const Pairing *game = field->pairings; game < end; game++) {
        if (game->white == BYE) {
            standings[game->black].points++;
            standings[game->black].byes++;
        } else if (game->result != PAIRING_UNDECIDED) {
            add_game(&standings[game->black], pairing_score(game->result, true));
            add_game(&standings[game->white], pairing_score(game->result, false));
        }
    }
    for (const Pairing *game = field->pairings; game < end; game++) {
        if (game->white == BYE || game->result == PAIRING_UNDECIDED)
            continue;
        Standing *black = &standings[game->black];
        Standing *white = &standings[game->white];
        add_tie_breaks(black, white, pairing_score(game->result, true));
        add_tie_breaks(white, black, pairing_score(game->result, false));
    }
    return standings;
}

// In the first measure that separates them; negative if `a` is ahead.
static double gap(const Standing *a, const Standing *b)
{
    if (a->points != b->points)
        return b->points - a->points;
    if (a->buchholz != b->buchholz)
        return b->buchholz - a->buchholz;
    return b->sonneborn_berger - a->sonneborn_berger;
}

static int compare(const void *a, const void *b)
{
    double lead = gap(a, b);
    if (lead != 0)
        return lead < 0 ? -1 : 1;
    return ((const Standing *)a)->entrant - ((const Standing *)b)->entrant;
}

void standings_rank(Standing *standings, int count)
{
    qsort(standings, count, sizeof *standings, compare);
    for (int i = 0; i < count; i++) {
        bool tied = i > 0 && gap(&standings[i - 1], &standings[i]) == 0;
        standings[i].rank = tied ? standings[i - 1].rank : i + 1;
    }
}

int *standings_rows(const Standing *standings, int count)
{
    int *rows = allocate((count + 1) * sizeof *rows);
    for (int row = 0; row < count; row++)
        rows[standings[row].entrant] = row;
    return rows;
}
