// The load generator's command line.
#pragma once

#include <stdbool.h>

enum { MICROS_PER_SECOND = 1000000 };

typedef struct {
    bool ping; // measure the rate of pings, rather than play
    int port;
    int http_port;
    int redis_port;
    int seconds;
    int connections;
    int level;
    int every_ms;
    int clock_ms;
    int strong;
    const char *greedy; // a name, or NULL
    int count_n;
    int hints;
    int rogues;
    int seed;
    bool to_the_end;
} Settings;

// Exits, with a message, unless the command line is good.
Settings settings_read(int argc, char **argv);
