#include "clients/gomocup/flags.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/gomoku/classic/classic.h"

enum { EXIT_USAGE = 2, MAX_RESERVE_MS = 60000 };

static const char usage[] =
    "Usage: pbrain-queenstone [OPTION]...\n"
    "Plays gomoku for a GUI or a tournament manager that speaks the Gomocup protocol.\n"
    "\n"
    "  --level N     play at level 1 to 10 (default: full strength in the time allowed)\n"
    "  --classic     play the textbook minimax opponent\n"
    "  --patterns    evaluate by patterns alone, without the network\n"
    "  --depth N     search at most N plies (classic: 1 to 6, default 2)\n"
    "  --seed N      repeat the same choices (default: different on each run)\n"
    "  --reserve MS  leave this much of each turn unused (default 10)\n"
    "  --quiet       send no MESSAGE line with each move\n"
    "  --force-utf8  no effect; Yixin-Board passes it on Windows\n"
    "  --help, --version\n";

static int64_t number_option(const char *name, int64_t lowest, int64_t highest)
{
    const char *text = optarg;
    int64_t value;
    if (gomocup_take_number(&text, &value) && *text == '\0' && value >= lowest && value <= highest)
        return value;
    fprintf(stderr, "pbrain-queenstone: --%s takes a number from %" PRId64 " to %" PRId64 "\n",
            name, lowest, highest);
    exit(EXIT_USAGE);
}

void flags_read(int argc, char **argv, Brain *brain)
{
    static const struct option options[] = {
        {"level", required_argument, NULL, 'l'},
        {"classic", no_argument, NULL, 'c'},
        {"patterns", no_argument, NULL, 'p'},
        {"depth", required_argument, NULL, 'd'},
        {"seed", required_argument, NULL, 's'},
        {"reserve", required_argument, NULL, 'r'},
        {"quiet", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {"force-utf8", no_argument, NULL, 'u'},
        {NULL, 0, NULL, 0},
    };
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'l':
            brain->settings.level = (int)number_option("level", LEVEL_MIN, LEVEL_MAX);
            break;
        case 'c':
            brain->classic = true;
            break;
        case 'p':
            brain->settings.patterns_only = true;
            break;
        case 'd':
            brain->settings.depth = (int)number_option("depth", 1, SEARCH_MAX_DEPTH);
            break;
        case 's':
            brain->settings.seed = (uint64_t)number_option("seed", 0, INT64_MAX);
            break;
        case 'r':
            brain->reserve_ms = number_option("reserve", 0, MAX_RESERVE_MS);
            break;
        case 'q':
            brain->quiet = true;
            break;
        case 'u': // the brain writes nothing but ASCII
            break;
        case 'h':
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        case 'v':
            puts("pbrain-queenstone " QUEENSTONE_VERSION);
            exit(EXIT_SUCCESS);
        default:
            fputs(usage, stderr);
            exit(EXIT_USAGE);
        }
    }
    if (optind < argc || (brain->classic && brain->settings.depth > CLASSIC_MAX_DEPTH)) {
        fputs(usage, stderr);
        exit(EXIT_USAGE);
    }
}
