// The match runner's command line. Strings point into argv. Main thread only.
#pragma once

#include "engine/gomoku/rules/types.h"

enum { SIDES = 2, MAX_CONCURRENCY = 256, EXIT_USAGE = 2 };

// One brain and its limits. Zero means no limit.
typedef struct {
    const char *command;
    int64_t time_ms;    // for each move
    int64_t reserve_ms; // what the brain keeps back, given on top of time_ms
    int64_t clock_ms;   // for each game
    int64_t nodes;
    int64_t depth;
    int64_t threads; // at least 1
} Side;

typedef struct {
    bool make_openings; // instead of playing
    Side sides[SIDES];
    Rule rule;
    int64_t size;
    int64_t games;
    int64_t concurrency;  // games played at once
    int64_t seconds;      // start no pair of games after this long
    int64_t tolerance_ms; // a move later than this loses
    int64_t draw_after;   // plies
    const char *openings_path;
    const char *results_path;
    bool sprt;
    int64_t sprt_elo[2];

    int64_t count; // of openings to make
    int64_t stones;
    int64_t seed;
} Options;

// Exits after --help or a mistake.
Options options_read(int argc, char **argv);
