// swiss_trials COUNT: plays that many seeded Swiss tournaments of 3 to 40 players, with withdrawals
// and latecomers. Prints each as a line of JSON: its rounds, each with the players who were to be
// paired, and its boards as [black, white, black's score], white being -1 for a bye.
#include <stdio.h>
#include <stdlib.h>

#include "engine/common/numbers.h"
#include "engine/common/random.h"
#include "server/club/tournaments/pairing.h"
#include "server/club/tournaments/standings.h"

enum { MOST_PLAYERS = 40, MOST_ROUNDS = 24 };

static void come_and_go(Field *field, bool open, Random *random)
{
    while (open && field->entrant_count < MOST_PLAYERS && random_below(random, 3) == 0)
        field->entrant_count++;
    for (int i = 0; i < field->entrant_count; i++)
        if (random_below(random, 25) == 0)
            field->entrants[i].withdrawn = !field->entrants[i].withdrawn;
}

// The better seed wins more often.
static PairingResult play(const Pairing *game, Random *random)
{
    uint32_t luck = random_below(random, 10);
    if (luck == 0)
        return PAIRING_DRAWN;
    return (luck > 3) == (game->black < game->white) ? PAIRING_BLACK_WON : PAIRING_WHITE_WON;
}

static void play_round(Field *field, Random *random)
{
    printf("{\"players\":[");
    for (int i = 0, shown = 0; i < field->entrant_count; i++)
        if (!field->entrants[i].withdrawn)
            printf("%s%d", shown++ ? "," : "", i);
    printf("],\"boards\":[");
    Pairing *boards = field->pairings + field->pairing_count;
    int count = pair_swiss(field, boards);
    for (int i = 0; i < count; i++) {
        if (boards[i].white != BYE)
            boards[i].result = play(&boards[i], random);
        printf("%s[%d,%d,%g]", i ? "," : "", boards[i].black, boards[i].white,
               pairing_score(boards[i].result, true));
    }
    printf("]}");
    field->pairing_count += count;
}

int main(int argc, char **argv)
{
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    for (long seed = 0; seed < count; seed++) {
        Random random = {seed};
        Entrant entrants[MOST_PLAYERS] = {{0}};
        Pairing pairings[MOST_PLAYERS * MOST_ROUNDS];
        Field field = {entrants, 3 + seed % (MOST_PLAYERS - 2), pairings, 0};
        // Up to more rounds than there are opponents, where repeats are hard or impossible to
        // avoid.
        int rounds = 2 + random_below(&random, int_min(field.entrant_count + 1, MOST_ROUNDS - 1));
        for (int round = 0; round < rounds; round++) {
            printf(round ? "," : "[");
            if (round > 0)
                come_and_go(&field, 2 * round < rounds, &random);
            play_round(&field, &random);
        }
        printf("]\n");
    }
    return 0;
}
