#include "tools/load/settings.h"

#include <getopt.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2, LARGEST = 1000000 };

static const char USAGE[] =
    "Usage: queenstone-load games|ping --port PORT [OPTION]...\n"
    "Loads a server on 127.0.0.1. tools/load/run starts one for it.\n"
    "\n"
    "  --connections N    players, or pingers (default 50)\n"
    "  --seconds N        how long (default 30)\n"
    "\n"
    "games: each connection plays the AI on a fixed schedule, beside a ping and an n=8 count\n"
    "every 10 ms. Latency counts from when a request was due, however late it was sent.\n"
    "  --level N          the AI's level (default 1)\n"
    "  --every MS         the time between one player's moves (default 1000)\n"
    "  --clock MS         each side's time; the AI's losing on it is a fault\n"
    "  --strong N         this many more players, against level 8, measured apart\n"
    "  --to-the-end       go on until every player's first game is over\n"
    "  --count N          keep a count of N queens running\n"
    "  --hints N          keep this many 30 s hints running\n"
    "  --rogues N         clients that stall, half-close, reset and flood\n"
    "  --http-port PORT   the rogues do that to the HTTP API instead\n"
    "  --greedy KIND      games, analyses, detached, reconnects, records, proofs, backlog or all\n"
    "  --seed N           of the schedule and the players' moves (default 1)\n"
    "\n"
    "ping: each connection sends a ping as soon as the last is answered.\n"
    "  --redis-port PORT  take turns with Redis's PING\n";

_Noreturn static void exit_with_usage(void)
{
    fputs(USAGE, stderr);
    exit(EXIT_USAGE);
}

static int read_number(const char *name, const char *text)
{
    int largest = strstr(name, "port") ? UINT16_MAX : LARGEST;
    char *end;
    long number = strtol(text, &end, 10);
    if (end != text && !*end && number >= 1 && number <= largest)
        return (int)number;
    fprintf(stderr, "queenstone-load: --%s takes a number from 1 to %d\n", name, largest);
    exit(EXIT_USAGE);
}

Settings settings_read(int argc, char **argv)
{
    Settings settings = {.seconds = 30, .connections = 50, .level = 1, .every_ms = 1000, .seed = 1};
    int given;
    const struct option options[] = {
        {"port", required_argument, &settings.port, 0},
        {"http-port", required_argument, &settings.http_port, 0},
        {"redis-port", required_argument, &settings.redis_port, 0},
        {"seconds", required_argument, &settings.seconds, 0},
        {"connections", required_argument, &settings.connections, 0},
        {"level", required_argument, &settings.level, 0},
        {"every", required_argument, &settings.every_ms, 0},
        {"clock", required_argument, &settings.clock_ms, 0},
        {"strong", required_argument, &settings.strong, 0},
        {"greedy", required_argument, NULL, 'g'},
        {"count", required_argument, &settings.count_n, 0},
        {"hints", required_argument, &settings.hints, 0},
        {"rogues", required_argument, &settings.rogues, 0},
        {"seed", required_argument, &settings.seed, 0},
        {"to-the-end", no_argument, NULL, 'e'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, "h", options, &given)) != -1;) {
        if (option == 0) {
            *options[given].flag = read_number(options[given].name, optarg);
        } else if (option == 'g') {
            settings.greedy = optarg;
        } else if (option == 'e') {
            settings.to_the_end = true;
        } else if (option == 'h') {
            fputs(USAGE, stdout);
            exit(EXIT_SUCCESS);
        } else {
            exit_with_usage();
        }
    }
    if (optind != argc - 1 || !settings.port)
        exit_with_usage();
    settings.ping = strcmp(argv[optind], "ping") == 0;
    if (!settings.ping && strcmp(argv[optind], "games") != 0)
        exit_with_usage();
    return settings;
}
