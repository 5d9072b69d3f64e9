#include "tools/match/match.h"

#include <err.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "tools/match/openings.h"
#include "tools/match/results.h"

enum { MICROS_PER_SECOND = 1000000 };

// Games are recorded in the order in which they began. Pairs then stay together in the results
// file, and the sequential test is not swayed by short games ending first.
typedef struct Pending {
    Game game;
    bool finished;
    struct Pending *next;
} Pending;

typedef struct {
    const Options *options;
    json_t *openings;
    Micros started;

    pthread_mutex_t lock; // guards the rest, and the use of `openings`
    Results results;
    int64_t begun;
    Pending *oldest;
    Pending **end;
} Match;

static void report_game(const Results *results, const Game *game)
{
    const char *outcome = game->winning_side == 0 ? "wins" : "loses";
    fprintf(stderr, "game %" PRId64 ": A %s as %s in %d plies%s%s (+%" PRId64 " -%" PRId64 ")\n",
            results->games, game->winning_side == NO_SIDE ? "draws" : outcome,
            game->black_side == 0 ? "black" : "white", game->position.move_count,
            game->fault != FAULT_NONE ? ", fault: " : "",
            game->fault != FAULT_NONE ? fault_name(game->fault) : "", results->wins[0],
            results->wins[1]);
}

static bool is_decided(const Match *match)
{
    return match->results.games % 2 == 0 && results_decided(&match->results, match->options);
}

// A pair of games is always finished.
static bool wants_another_game(const Match *match)
{
    const Options *options = match->options;
    bool late = options->seconds > 0 &&
                clock_now() - match->started >= options->seconds * MICROS_PER_SECOND;
    return !is_decided(match) &&
           (match->begun % 2 != 0 || (match->begun < options->games && !late));
}

static Pending *begin_game(Match *match)
{
    Pending *pending = allocate(sizeof *pending);
    *pending = (Pending){
        .game = {.black_side = (int)(match->begun % 2),
                 .position = openings_pick(match->openings, match->options, match->begun / 2)}};
    match->begun++;
    *match->end = pending;
    match->end = &pending->next;
    return pending;
}

static void record_finished_games(Match *match)
{
    while (match->oldest != NULL && match->oldest->finished) {
        Pending *pending = match->oldest;
        match->oldest = pending->next;
        if (!is_decided(match)) {
            results_add(&match->results, &pending->game);
            report_game(&match->results, &pending->game);
        }
        free(pending);
    }
    if (match->oldest == NULL)
        match->end = &match->oldest;
}

// One thread's games, between two brains of its own.
static void *play_games(void *context)
{
    Match *match = context;
    Process processes[SIDES] = {{0}};
    pthread_mutex_lock(&match->lock);
    while (wants_another_game(match)) {
        Pending *pending = begin_game(match);
        pthread_mutex_unlock(&match->lock);
        game_play(&pending->game, match->options, processes);
        pthread_mutex_lock(&match->lock);
        pending->finished = true;
        record_finished_games(match);
    }
    pthread_mutex_unlock(&match->lock);
    for (int side = 0; side < SIDES; side++)
        process_end(&processes[side]);
    return NULL;
}

void match_play(const Options *options)
{
    Error error;
    Match match = {options, openings_load(options, &error), clock_now(),
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    if (match.openings == NULL || !results_open(&match.results, options, &error))
        errx(EXIT_FAILURE, "%s", error.message);
    match.begun = match.results.games;
    match.end = &match.oldest;

    pthread_t threads[MAX_CONCURRENCY];
    for (int i = 0; i < options->concurrency; i++)
        if (pthread_create(&threads[i], NULL, play_games, &match) != 0)
            errx(EXIT_FAILURE, "cannot start a thread for each game");
    for (int i = 0; i < options->concurrency; i++)
        pthread_join(threads[i], NULL);

    results_print(&match.results, options);
    results_close(&match.results);
    json_decref(match.openings);
}
