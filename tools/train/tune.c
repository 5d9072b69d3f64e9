// Tunes the settings of the search at full strength by self-play, or measures a change to them.
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/search/tuning.h"
#include "tools/match/stats.h"
#include "tools/train/games.h"

static const char USAGE[] =
    "usage: tune PAIRS NODES_PER_MOVE SEED [--from] [NAME=VALUE]... >> games.txt\n"
    "Plays pairs of games. With values, measures them against those of tuning_values.h.\n"
    "With none, or --from the values given, tunes every setting that has a step.";

// A setting moves by this many of its steps for each point by which a pair of games is won.
static const double LEARNING_RATE = 0.012;

enum { FIRST_VALUE_ARGUMENT = 4, PAIRS_PER_REPORT = 250, LARGEST_VALUE = 30000 };

static const struct {
    const char *name;
    size_t offset;
    int value;
    int step;
    int least;
} SETTINGS[] = {
#define SETTING(name, steady, tuned, step, least)                                                  \
    {#name, offsetof(SearchSettings, name), tuned, step, least},
#include "engine/gomoku/search/tuning_values.h"
};

enum { SETTING_COUNT = sizeof SETTINGS / sizeof *SETTINGS };

typedef struct {
    Searcher *searcher;
    SearchSettings settings;
} Player;

typedef struct {
    Player players[2];
    Random random;
    uint64_t nodes;
} Contest;

// The first player's half points. The game ends with the first proof of a win.
static int play_game(Contest *contest, Game game, Color first_plays)
{
    SearchLimits limits = {.nodes = contest->nodes, .seed = random_next(&contest->random)};
    for (int ply = 0; !game_is_over(&game); ply++) {
        Color mover = position_turn(&game.position);
        const Player *player = &contest->players[mover != first_plays];
        SearchResult result;
        limits.remember = ply >= 2;
        limits.settings = &player->settings;
        search_run(player->searcher, &game.position, &limits, &result);
        game_play(&game, result.lines[0].pv[0], &result.lines[0]);
        if (result.lines[0].win_in > 0)
            game.winner = mover;
    }
    game_print(&game, stdout);
    return game.winner == NO_COLOR ? 1 : 2 * (game.winner == first_plays);
}

// The first player's half points from one opening, played with both colours.
static int play_pair(Contest *contest)
{
    Game game;
    game_open(&game, contest->players[1].searcher, &contest->random);
    int as_black = play_game(contest, game, BLACK);
    return as_black + play_game(contest, game, WHITE);
}

// Rounds up or down by chance, so that a fraction of a unit still counts on average.
static void set_near(Player *player, int setting, double value, Random *random)
{
    int rounded = (int)floor(fmax(value, SETTINGS[setting].least) + random_unit(random));
    memcpy((char *)&player->settings + SETTINGS[setting].offset, &rounded, sizeof rounded);
}

// Moves every setting at once towards whichever of two opposite variations won (SPSA).
static void tune(Contest *contest, uint64_t pairs, const double start[SETTING_COUNT])
{
    double values[SETTING_COUNT];
    memcpy(values, start, sizeof values);
    for (uint64_t pair = 1; pair <= pairs; pair++) {
        int steps[SETTING_COUNT];
        for (int i = 0; i < SETTING_COUNT; i++) {
            steps[i] = random_below(&contest->random, 2) ? SETTINGS[i].step : -SETTINGS[i].step;
            set_near(&contest->players[0], i, values[i] + steps[i], &contest->random);
            set_near(&contest->players[1], i, values[i] - steps[i], &contest->random);
        }
        double lead = play_pair(contest) / 2.0 - 1;
        for (int i = 0; i < SETTING_COUNT; i++)
            values[i] = fmax(values[i] + LEARNING_RATE * lead * steps[i], SETTINGS[i].least);
        if (pair % PAIRS_PER_REPORT != 0 && pair != pairs)
            continue;
        for (int i = 0; i < SETTING_COUNT; i++)
            fprintf(stderr, "%s=%.2f%c", SETTINGS[i].name, values[i],
                    i + 1 < SETTING_COUNT ? ' ' : '\n');
    }
}

static void measure(Contest *contest, uint64_t pairs, const double values[SETTING_COUNT])
{
    for (int i = 0; i < SETTING_COUNT; i++)
        set_near(&contest->players[0], i, round(values[i]), &contest->random);
    Pairs results = {0};
    while (pairs-- > 0)
        results.counts[play_pair(contest)]++;
    Estimate found = stats_estimate(&results);
    fprintf(stderr, "score %.1f%%, Elo %+.0f (%+.0f to %+.0f)\n", 100 * found.score,
            stats_elo(found.score), stats_elo(found.low), stats_elo(found.high));
}

static void assign(double values[SETTING_COUNT], char *assignment)
{
    const char *name = strsep(&assignment, "=");
    for (int i = 0; assignment && i < SETTING_COUNT; i++) {
        if (strcmp(name, SETTINGS[i].name) != 0)
            continue;
        char *end;
        values[i] = strtod(assignment, &end);
        if (end == assignment || *end != '\0' ||
            !(values[i] >= SETTINGS[i].least && values[i] <= LARGEST_VALUE))
            errx(EXIT_FAILURE, "%s takes a number from %d to %d", name, SETTINGS[i].least,
                 LARGEST_VALUE);
        return;
    }
    errx(EXIT_FAILURE, "'%s' is not NAME=VALUE with a name from tuning_values.h", name);
}

int main(int argc, char **argv)
{
    if (argc < FIRST_VALUE_ARGUMENT || count_argument(argv[1], USAGE) == 0 ||
        count_argument(argv[2], USAGE) == 0)
        errx(EXIT_FAILURE, "%s", USAGE);
    Contest contest = {.nodes = count_argument(argv[2], USAGE),
                       .random = {random_mix(count_argument(argv[3], USAGE))}};
    for (Player *player = contest.players; player < &contest.players[2]; player++) {
        *player = (Player){searcher_new(), TUNED_SETTINGS};
        if (!player->searcher)
            errx(EXIT_FAILURE, "not enough memory");
    }
    double values[SETTING_COUNT];
    for (int i = 0; i < SETTING_COUNT; i++)
        values[i] = SETTINGS[i].value;
    bool resumes = argc > FIRST_VALUE_ARGUMENT && strcmp(argv[FIRST_VALUE_ARGUMENT], "--from") == 0;
    for (int i = FIRST_VALUE_ARGUMENT + resumes; i < argc; i++)
        assign(values, argv[i]);
    bool tunes = resumes || argc == FIRST_VALUE_ARGUMENT;
    (tunes ? tune : measure)(&contest, count_argument(argv[1], USAGE), values);
    searcher_free(contest.players[0].searcher);
    searcher_free(contest.players[1].searcher);
    return EXIT_SUCCESS;
}
