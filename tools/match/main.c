// queenstone-match: plays two Gomocup brains against each other and says which is stronger.

#include <err.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

#include "tools/match/openings.h"
#include "tools/match/results.h"

enum { MICROS_PER_SECOND = 1000000 };

// A pair of games is always finished.
static bool is_finished(const Results *results, const Options *options, Micros started)
{
    if (results->games % 2 != 0)
        return false;
    return results->games >= options->games || results_decided(results, options) ||
           (options->seconds > 0 && clock_now() - started >= options->seconds * MICROS_PER_SECOND);
}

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

static void play_match(const Options *options)
{
    Error error;
    Results results;
    json_t *openings = openings_load(options, &error);
    if (openings == NULL || !results_open(&results, options, &error))
        errx(EXIT_FAILURE, "%s", error.message);
    Process processes[SIDES] = {{0}};
    for (Micros started = clock_now(); !is_finished(&results, options, started);) {
        Game game = {.black_side = (int)(results.games % 2),
                     .position = openings_pick(openings, options, results.games / 2)};
        game_play(&game, options, processes);
        results_add(&results, &game);
        report_game(&results, &game);
    }
    for (int side = 0; side < SIDES; side++)
        process_end(&processes[side]);
    results_print(&results, options);
    results_close(&results);
    json_decref(openings);
}

int main(int argc, char **argv)
{
    Options options = options_read(argc, argv);
    signal(SIGPIPE, SIG_IGN); // a brain that has gone loses its game
    if (options.make_openings)
        openings_make(&options);
    else
        play_match(&options);
    return EXIT_SUCCESS;
}
