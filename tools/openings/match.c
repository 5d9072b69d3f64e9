// opening-match: measures what the AI's opening choices are worth. Both players have the same
// level, and every search ends by its nodes, so a run repeats exactly on any machine.

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "engine/gomoku/rules/balanced.h"
#include "engine/gomoku/study/opening_choices.h"

enum { EXIT_USAGE = 2, ARGUMENTS = 6, NEAR = 3 };

static const char usage[] =
    "usage: opening-match OPENING RIVAL LEVEL GAMES SEED\n"
    "  OPENING  such as soosyrv8; swap2 is played under the standard rule, as in tournaments\n"
    "  RIVAL    self: the score is the opener's\n"
    "           random: the rival's opening choices are any legal ones, and the seats alternate\n"
    "           near: the same, with its stones and fifths within three points of the centre";

typedef enum { RIVAL_SELF, RIVAL_RANDOM, RIVAL_NEAR } Rival;

typedef struct {
    Searcher *searcher;
    OpeningRule opening;
    Rival rival;
    int level;
} Match;

static Point random_point(const Position *position, Zone zone, Rival rival, Random *random)
{
    if (rival == RIVAL_NEAR && zone.outer > NEAR)
        zone.outer = zone.inner > NEAR ? zone.inner : NEAR;
    Point point;
    do {
        int x = (int)random_below(random, (uint32_t)position->width);
        point = point_at(x, (int)random_below(random, (uint32_t)position->height));
    } while (!zone_contains(zone, position, point));
    return point;
}

static Choice random_attempt(const Opening *opening, const Position *position, ChoiceKind kind,
                             Rival rival, Random *random)
{
    const Step *step = opening_step(opening);
    const Choice *offer = opening_offer(opening);
    Choice choice = {kind, .point_count = opening_points_wanted(opening, kind)};
    if (kind == CHOICE_COLOR)
        choice.color = (Color)random_below(random, 2);
    if (kind == CHOICE_STONES && step->max_count)
        choice.count = 1 + (int)random_below(random, (uint32_t)step->max_count);
    for (int i = 0; i < choice.point_count; i++) {
        Zone zone = kind == CHOICE_STONES ? step->zones[i] : (Zone){0, BOARD_MAX_SIDE};
        if (kind == CHOICE_PICK)
            choice.points[i] = offer->points[random_below(random, (uint32_t)offer->point_count)];
        else
            choice.points[i] = random_point(position, zone, rival, random);
    }
    return choice;
}

static Choice random_choice(const Opening *opening, const Position *position, Rival rival,
                            Random *random)
{
    ChoiceKind kind;
    do
        kind = (ChoiceKind)random_below(random, CHOICE_KINDS);
    while (!step_allows(opening_step(opening), kind));
    for (;;) {
        Choice choice = random_attempt(opening, position, kind, rival, random);
        Opening trial = *opening;
        Position after = *position;
        if (opening_play(&trial, &after, &choice).kind == FAULT_NONE)
            return choice;
    }
}

// The points of the player who starts with the colour `ours`.
static double play_game(const Match *match, Color ours, Random *random)
{
    Rule rule =
        match->opening == OPENING_SWAP2 ? RULE_STANDARD : opening_table(match->opening)->usual_rule;
    Position position;
    position_init(&position, rule, BOARD_DEFAULT_SIDE, BOARD_DEFAULT_SIDE, BLACK);
    if (match->opening == OPENING_BALANCED)
        balanced_draw(&position, random_next(random));
    const SearchLimits our_limits = {.level = match->level, .seed = random_next(random)};
    const SearchLimits their_limits = {.level = match->level, .seed = random_next(random)};

    Opening opening = {.rule = match->opening};
    for (const Step *step; (step = opening_step(&opening));) {
        Choice choice = step->actor == ours || match->rival == RIVAL_SELF
                            ? opening_choose(match->searcher, &opening, &position,
                                             step->actor == ours ? &our_limits : &their_limits)
                            : random_choice(&opening, &position, match->rival, random);
        if (opening_play(&opening, &position, &choice).kind != FAULT_NONE)
            errx(EXIT_FAILURE, "the AI broke the opening's rules");
        if (choice_swaps(&choice, step->actor))
            ours = color_other(ours);
    }
    while (position.ending == ENDING_NONE) {
        SearchResult result;
        search_run(match->searcher, &position,
                   position_turn(&position) == ours ? &our_limits : &their_limits, &result);
        if (position_play(&position, result.lines[0].pv[0]) != MOVE_LEGAL)
            errx(EXIT_FAILURE, "the AI made an illegal move");
    }
    return position.winner == NO_COLOR ? 0.5 : position.winner == ours;
}

static int place_among(const char *name, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(name, names[i]) == 0)
            return i;
    errx(EXIT_USAGE, "%s", usage);
}

static int number_up_to(const char *text, int most)
{
    char *end;
    long number = strtol(text, &end, 10);
    if (*end != '\0' || number < 1 || number > most)
        errx(EXIT_USAGE, "%s", usage);
    return (int)number;
}

int main(int argc, char **argv)
{
    static const char *const rivals[] = {"self", "random", "near", NULL};
    if (argc != ARGUMENTS)
        errx(EXIT_USAGE, "%s", usage);
    Match match = {searcher_new(), (OpeningRule)place_among(argv[1], OPENING_RULE_NAMES),
                   (Rival)place_among(argv[2], rivals), number_up_to(argv[3], LEVEL_MAX)};
    int games = number_up_to(argv[4], INT32_MAX);
    Random random = {(uint64_t)number_up_to(argv[5], INT32_MAX)};
    if (match.searcher == NULL)
        errx(EXIT_FAILURE, "not enough memory");

    int by_half_points[3] = {0};
    for (int game = 0; game < games; game++) {
        Color ours = match.rival == RIVAL_SELF ? BLACK : (Color)(game % 2);
        by_half_points[(int)(2 * play_game(&match, ours, &random))]++;
    }
    double score = (by_half_points[2] + by_half_points[1] / 2.0) / games;
    double variance = (by_half_points[2] + by_half_points[1] / 4.0) / games - score * score;
    printf("%s against %s: +%d =%d -%d, %.1f%% +- %.1f\n", argv[1], argv[2], by_half_points[2],
           by_half_points[1], by_half_points[0], 100 * score, 100 * 1.96 * sqrt(variance / games));
    searcher_free(match.searcher);
    return EXIT_SUCCESS;
}
