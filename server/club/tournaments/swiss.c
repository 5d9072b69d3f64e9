// A Swiss round is the cheapest matching of the whole field, so no early choice can force a repeat
// further down. The costs below are all the rules there are.
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/club/tournaments/matching.h"
#include "server/club/tournaments/pairing.h"
#include "server/club/tournaments/standings.h"

static const int64_t REPEAT = INT64_C(1) << 46; // more than all else in a round can add up to
static const int64_t COLOR_OWED_TO_BOTH = INT64_C(1) << 36;
static const int64_t HALF_POINT_APART = 1 << 14; // times the square of how many
static const int64_t COLOR_DUE_TO_BOTH = 1 << 10;
static const int64_t PLACE_FROM_IDEAL = 1;

// How much a player should have black; negative for white.
enum { CLAIM_BY_TURN = 1, CLAIM_BY_COUNT = 2, CLAIM_ABSOLUTE = 3 };

typedef struct {
    int entrant;
    int half_points;
    int group_size; // how many have the same points
    int balance;    // games as black, less those as white
    int streak;     // the latest games in one colour; negative for white
} Contender;

typedef struct {
    Contender *ranking; // by points, then seeding
    int count;
    int places;     // those, and the bye if they are odd
    int64_t *costs; // by two places
} Round;

static void note_color(Contender *contender, int sign)
{
    contender->balance += sign;
    contender->streak = contender->streak * sign > 0 ? contender->streak + sign : sign;
}

static int claim_to_black(const Contender *contender)
{
    if (abs(contender->balance) >= 2)
        return contender->balance > 0 ? -CLAIM_ABSOLUTE : CLAIM_ABSOLUTE;
    if (abs(contender->streak) >= 2)
        return contender->streak > 0 ? -CLAIM_ABSOLUTE : CLAIM_ABSOLUTE;
    if (contender->balance != 0)
        return -contender->balance * CLAIM_BY_COUNT;
    return -contender->streak * CLAIM_BY_TURN;
}

static int compare_contenders(const void *first, const void *second)
{
    const Contender *a = first;
    const Contender *b = second;
    return a->half_points != b->half_points ? b->half_points - a->half_points
                                            : a->entrant - b->entrant;
}

static Round rank_contenders(const Field *field)
{
    Round round = {.ranking = allocate((field->entrant_count + 1) * sizeof(Contender))};
    Standing *standings = standings_count(field);
    for (int i = 0; i < field->entrant_count; i++)
        round.ranking[i] = (Contender){i, .half_points = (int)(2 * standings[i].points)};
    free(standings);
    for (int i = 0; i < field->pairing_count; i++)
        if (field->pairings[i].white != BYE) {
            note_color(&round.ranking[field->pairings[i].black], 1);
            note_color(&round.ranking[field->pairings[i].white], -1);
        }
    for (int i = 0; i < field->entrant_count; i++)
        if (!field->entrants[i].withdrawn)
            round.ranking[round.count++] = round.ranking[i];
    qsort(round.ranking, round.count, sizeof(Contender), compare_contenders);
    for (int a = 0; a < round.count; a++)
        for (int b = 0; b < round.count; b++)
            round.ranking[a].group_size +=
                round.ranking[a].half_points == round.ranking[b].half_points;
    round.places = round.count + round.count % 2;
    return round;
}

// The bye counts as a player half a point below the last.
static int64_t cost_of_bye(const Round *round, int place)
{
    int last = round->count - 1;
    int64_t gap = round->ranking[place].half_points - round->ranking[last].half_points + 1;
    return gap * gap * HALF_POINT_APART + (last - place) * COLOR_DUE_TO_BOTH;
}

static int64_t cost_of_game(const Round *round, int upper, int lower)
{
    const Contender *a = &round->ranking[upper];
    const Contender *b = &round->ranking[lower];
    int64_t gap = a->half_points - b->half_points;
    // Within a group the top half meets the bottom half; between groups, neighbours meet.
    int ideal_distance = gap == 0 ? a->group_size / 2 : 1;
    int64_t cost =
        gap * gap * HALF_POINT_APART + abs(lower - upper - ideal_distance) * PLACE_FROM_IDEAL;
    int clash = claim_to_black(a) * claim_to_black(b);
    if (clash > 0)
        cost += clash == CLAIM_ABSOLUTE * CLAIM_ABSOLUTE ? COLOR_OWED_TO_BOTH : COLOR_DUE_TO_BOTH;
    return cost;
}

static void add_cost(Round *round, int a, int b, int64_t cost)
{
    round->costs[a * round->places + b] += cost;
    round->costs[b * round->places + a] += cost;
}

static void add_repeats(Round *round, const Field *field)
{
    int *places = allocate((field->entrant_count + 1) * sizeof *places);
    for (int place = 0; place < round->count; place++)
        places[round->ranking[place].entrant] = place;
    for (int i = 0; i < field->pairing_count; i++) {
        const Pairing *past = &field->pairings[i];
        if (field->entrants[past->black].withdrawn)
            continue;
        if (past->white == BYE && round->places > round->count)
            add_cost(round, places[past->black], round->count, REPEAT);
        else if (past->white != BYE && !field->entrants[past->white].withdrawn)
            add_cost(round, places[past->black], places[past->white], REPEAT);
    }
    free(places);
}

// The stronger claim wins, and of two equal ones the higher player's.
static Pairing give_colors(const Contender *upper, const Contender *lower, int board)
{
    int lead = claim_to_black(upper) - claim_to_black(lower);
    if (lead == 0)
        lead = lower->balance - upper->balance;
    if (lead == 0)
        lead = claim_to_black(upper);
    bool upper_is_black = lead == 0 ? board % 2 == 0 : lead > 0;
    return upper_is_black ? (Pairing){upper->entrant, lower->entrant, PAIRING_UNDECIDED}
                          : (Pairing){lower->entrant, upper->entrant, PAIRING_UNDECIDED};
}

int pair_swiss(const Field *field, Pairing *boards)
{
    Round round = rank_contenders(field);
    round.costs = allocate((round.places * round.places + 1) * sizeof *round.costs);
    for (int upper = 0; upper < round.count; upper++)
        for (int lower = upper + 1; lower < round.places; lower++)
            add_cost(&round, upper, lower,
                     lower == round.count ? cost_of_bye(&round, upper)
                                          : cost_of_game(&round, upper, lower));
    add_repeats(&round, field);

    int *partners = allocate((round.places + 1) * sizeof *partners);
    matching_find(round.places, round.costs, partners);
    int count = 0;
    for (int place = 0; place < round.count; place++)
        if (partners[place] > place && partners[place] < round.count) {
            boards[count] =
                give_colors(&round.ranking[place], &round.ranking[partners[place]], count);
            count++;
        }
    if (round.places > round.count)
        boards[count++] =
            (Pairing){round.ranking[partners[round.count]].entrant, BYE, PAIRING_BLACK_WON};
    free(partners);
    free(round.costs);
    free(round.ranking);
    return count;
}
