#include "tools/match/options.h"

#include <err.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/gomoku/rules/notation.h"
#include "engine/gomoku/search/search.h"
#include "engine/gomoku/study/swap2.h"
#include "protocol/gomocup/words.h"

enum { NOT_GIVEN = -1, DEFAULT_TIME_MS = 100, MAX_ELO = 2000, MAX_NUMBER = 1000000000 };

static const char usage[] =
    "Usage: queenstone-match [OPTION]... COMMAND_A COMMAND_B\n"
    "       queenstone-match openings [OPTION]...\n"
    "Plays two Gomocup brains against each other, or prints balanced openings.\n"
    "\n"
    "  --rule NAME       freestyle (default), standard, renju, caro or caro-overline\n"
    "  --size N          the board's side (default 15)\n"
    "  --openings FILE   one opening a line, each played with both colours\n"
    "  --games N         stop after N games (default 100)\n"
    "  --concurrency N   play N games at once (default 1)\n"
    "  --sprt ELO0,ELO1  stop once A is shown to be ELO0 or ELO1 ahead\n"
    "  --seconds N       stop after about N seconds\n"
    "  --results FILE    add each game to FILE, and go on from the games already there\n"
    "  --tolerance MS    a move this much over its time loses (default 250)\n"
    "  --draw-after N    call a game of N plies a draw\n"
    "\n"
    "Limits take one value for both brains, or two as A,B. 0 is no limit.\n"
    "  --time MS         for each move (default 100 where there is no other limit)\n"
    "  --reserve MS      given on top of --time to a brain that keeps this much back\n"
    "  --clock MS        for each game\n"
    "  --nodes N, --depth N\n"
    "  --threads N       that a brain may search with (default 1, and never 0)\n"
    "\n"
    "For openings: --rule, --size, and\n"
    "  --count N         how many (default 100)\n"
    "  --stones N        in each (default: 3, 4 and 5 in turn)\n"
    "  --nodes N         spent on each (default 500000)\n"
    "  --seed N\n";

// An option that takes numbers: one, or a pair where `second` is set.
typedef struct {
    const char *name;
    int64_t lowest;
    int64_t highest;
    int64_t *first;
    int64_t *second;
} NumberOption;

static void read_numbers(const NumberOption *option, const char *text)
{
    int64_t values[2] = {0};
    bool good = gomocup_take_number(&text, &values[0]);
    if (option->second == NULL || !gomocup_take_number(&text, &values[1]))
        values[1] = values[0];
    for (int i = 0; i < 2; i++)
        good = good && values[i] >= option->lowest && values[i] <= option->highest;
    if (!good || *text != '\0')
        errx(EXIT_USAGE, "--%s takes %s from %" PRId64 " to %" PRId64, option->name,
             option->second != NULL ? "one or two numbers" : "a number", option->lowest,
             option->highest);
    *option->first = values[0];
    if (option->second != NULL)
        *option->second = values[1];
}

static void read_word_option(Options *options, int letter)
{
    if (letter == 'o') {
        options->openings_path = optarg;
    } else if (letter == 'f') {
        options->results_path = optarg;
    } else if (letter == 'r') {
        if (!rule_parse(optarg, &options->rule))
            errx(EXIT_USAGE, "--rule takes freestyle, standard, renju, caro or caro-overline");
    } else {
        fputs(usage, letter == 'h' ? stdout : stderr);
        exit(letter == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
    }
}

static void read_flags(Options *options, int argc, char **argv)
{
    Side *a = &options->sides[0];
    Side *b = &options->sides[1];
    const NumberOption numbers[] = {
        {"time", 0, MAX_NUMBER, &a->time_ms, &b->time_ms},
        {"reserve", 0, MAX_NUMBER, &a->reserve_ms, &b->reserve_ms},
        {"clock", 0, MAX_NUMBER, &a->clock_ms, &b->clock_ms},
        {"nodes", 0, MAX_NUMBER, &a->nodes, &b->nodes},
        {"depth", 0, MAX_NUMBER, &a->depth, &b->depth},
        {"threads", 1, SEARCH_MAX_THREADS, &a->threads, &b->threads},
        {"sprt", -MAX_ELO, MAX_ELO, &options->sprt_elo[0], &options->sprt_elo[1]},
        {"size", BOARD_MIN_SIDE, BOARD_MAX_SIDE, &options->size, NULL},
        {"games", 1, MAX_NUMBER, &options->games, NULL},
        {"concurrency", 1, MAX_CONCURRENCY, &options->concurrency, NULL},
        {"seconds", 1, MAX_NUMBER, &options->seconds, NULL},
        {"tolerance", 0, MAX_NUMBER, &options->tolerance_ms, NULL},
        {"draw-after", 1, MAX_NUMBER, &options->draw_after, NULL},
        {"count", 1, MAX_NUMBER, &options->count, NULL},
        {"stones", 1, SWAP2_MAX_ADDED, &options->stones, NULL},
        {"seed", 0, INT64_MAX, &options->seed, NULL},
    };
    enum { NUMBERS = sizeof numbers / sizeof *numbers, WORDS = 4 };
    struct option flags[NUMBERS + WORDS + 1] = {
        [NUMBERS] = {"openings", required_argument, NULL, 'o'},
        {"results", required_argument, NULL, 'f'},
        {"rule", required_argument, NULL, 'r'},
        {"help", no_argument, NULL, 'h'},
    };
    for (int i = 0; i < NUMBERS; i++)
        flags[i] = (struct option){numbers[i].name, required_argument, NULL, i};

    for (int flag; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        if (flag < NUMBERS)
            read_numbers(&numbers[flag], optarg);
        else
            read_word_option(options, flag);
    }
}

Options options_read(int argc, char **argv)
{
    const Side usual = {.time_ms = NOT_GIVEN, .threads = 1};
    Options options = {.sides = {usual, usual},
                       .size = BOARD_DEFAULT_SIDE,
                       .games = 100,
                       .concurrency = 1,
                       .tolerance_ms = 250,
                       .sprt_elo = {0, INT64_MIN},
                       .count = 100};
    read_flags(&options, argc, argv);
    options.sprt = options.sprt_elo[1] != INT64_MIN;
    if (options.sprt && options.sprt_elo[0] >= options.sprt_elo[1])
        errx(EXIT_USAGE, "--sprt takes two Elo differences, the lower first");

    options.make_openings = argc - optind == 1 && strcmp(argv[optind], "openings") == 0;
    if (options.make_openings)
        return options;
    if (argc - optind != SIDES)
        errx(EXIT_USAGE, "give two commands, each as one argument; --help shows how");
    for (int i = 0; i < SIDES; i++) {
        Side *side = &options.sides[i];
        side->command = argv[optind + i];
        if (side->time_ms == NOT_GIVEN)
            side->time_ms = side->clock_ms || side->nodes || side->depth ? 0 : DEFAULT_TIME_MS;
    }
    return options;
}
