// Tunes the search's settings by self-play, or measures a change to them. It is linked with a copy
// of the search in which the settings of tuning.h are variables.
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/match/stats.h"
#include "tools/train/games.h"

static const char USAGE[] =
    "usage: tune PAIRS NODES_PER_MOVE SEED [NAME=VALUE]... >> games.txt\n"
    "Plays pairs of games. With values, measures them against those of tuning.h.\n"
    "With none, tunes every setting that has a step, and reports the new values.";

// A setting moves by this many of its steps for each point by which a pair of games is won.
static const double LEARNING_RATE = 0.012;

enum { FIRST_VALUE_ARGUMENT = 4, PAIRS_PER_REPORT = 250 };

#define SETTING(name, value, step) int(name);
#include "engine/gomoku/search/tuning_values.h"
#undef SETTING

static const struct {
    const char *name;
    int *variable;
    int value;
    int step;
} SETTINGS[] = {
#define SETTING(name, value, step) {#name, &(name), value, step},
#include "engine/gomoku/search/tuning_values.h"
};

enum { SETTING_COUNT = sizeof SETTINGS / sizeof *SETTINGS };

typedef struct {
    Searcher *searcher;
    int values[SETTING_COUNT];
} Player;

typedef struct {
    Player players[2];
    Random random;
    uint64_t nodes;
} Contest;

static Searcher *take_turn(const Player *player)
{
    for (int i = 0; i < SETTING_COUNT; i++)
        *SETTINGS[i].variable = player->values[i];
    return player->searcher;
}

// The first player's half points.
static int play_game(Contest *contest, Game game, Color first_plays)
{
    SearchLimits limits = {.nodes = contest->nodes, .seed = random_next(&contest->random)};
    for (int ply = 0; !game_is_over(&game); ply++) {
        const Player *player = &contest->players[position_turn(&game.position) != first_plays];
        SearchResult result;
        limits.remember = ply >= 2;
        search_run(take_turn(player), &game.position, &limits, &result);
        game_play(&game, result.lines[0].pv[0], &result.lines[0]);
    }
    game_print(&game, stdout);
    return game.winner == NO_COLOR ? 1 : 2 * (game.winner == first_plays);
}

// The first player's half points from one opening, played with both colours.
static int play_pair(Contest *contest)
{
    Game game;
    game_open(&game, take_turn(&contest->players[1]), &contest->random);
    int as_black = play_game(contest, game, BLACK);
    return as_black + play_game(contest, game, WHITE);
}

// Rounds up or down by chance, so that a fraction of a unit still counts on average.
static int playable(Random *random, double value)
{
    return (int)(fmax(value, 1) + random_unit(random));
}

// Moves every setting at once towards whichever of two opposite variations won (SPSA).
static void tune(Contest *contest, uint64_t pairs)
{
    double values[SETTING_COUNT];
    for (int i = 0; i < SETTING_COUNT; i++)
        values[i] = SETTINGS[i].value;
    for (uint64_t pair = 1; pair <= pairs; pair++) {
        int steps[SETTING_COUNT];
        for (int i = 0; i < SETTING_COUNT; i++) {
            steps[i] = random_below(&contest->random, 2) ? SETTINGS[i].step : -SETTINGS[i].step;
            contest->players[0].values[i] = playable(&contest->random, values[i] + steps[i]);
            contest->players[1].values[i] = playable(&contest->random, values[i] - steps[i]);
        }
        double lead = play_pair(contest) / 2.0 - 1;
        for (int i = 0; i < SETTING_COUNT; i++)
            values[i] = fmax(values[i] + LEARNING_RATE * lead * steps[i], 1);
        if (pair % PAIRS_PER_REPORT != 0 && pair != pairs)
            continue;
        for (int i = 0; i < SETTING_COUNT; i++)
            fprintf(stderr, "%s=%.0f%c", SETTINGS[i].name, values[i],
                    i + 1 < SETTING_COUNT ? ' ' : '\n');
    }
}

static void measure(Contest *contest, uint64_t pairs)
{
    Pairs results = {0};
    while (pairs-- > 0)
        results.counts[play_pair(contest)]++;
    Estimate found = stats_estimate(&results);
    fprintf(stderr, "score %.1f%%, Elo %+.0f (%+.0f to %+.0f)\n", 100 * found.score,
            stats_elo(found.score), stats_elo(found.low), stats_elo(found.high));
}

static void assign(Player *player, char *assignment)
{
    const char *name = strsep(&assignment, "=");
    for (int i = 0; assignment && i < SETTING_COUNT; i++) {
        if (strcmp(name, SETTINGS[i].name) == 0) {
            player->values[i] = (int)count_argument(assignment, USAGE);
            return;
        }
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
        player->searcher = searcher_new();
        if (!player->searcher)
            errx(EXIT_FAILURE, "not enough memory");
        for (int i = 0; i < SETTING_COUNT; i++)
            player->values[i] = SETTINGS[i].value;
    }
    for (int i = FIRST_VALUE_ARGUMENT; i < argc; i++)
        assign(&contest.players[0], argv[i]);
    (argc > FIRST_VALUE_ARGUMENT ? measure : tune)(&contest, count_argument(argv[1], USAGE));
    searcher_free(contest.players[0].searcher);
    searcher_free(contest.players[1].searcher);
    return EXIT_SUCCESS;
}
