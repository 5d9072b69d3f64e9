// The kinds of client. Each `start` adds its clients to the run, and each `report` prints what
// they measured once the loop has stopped. One thread.
#pragma once

#include "tools/load/client.h"

// players.c: games against the AI.
void players_start(Run *run);
void players_report(const Run *run);

// probes.c: pings and small counts on a schedule, the server's memory, and long work kept running.
void probes_start(Run *run);
void probes_report(void);

// rogues.c: clients that stall, half-close, reset and flood.
void rogues_start(Run *run);
void rogues_report(void);

// greedy.c: clients that ask for all that they may.
bool greedy_is_known(const char *name);
void greedy_start(Run *run);
void greedy_report(const Run *run);

// pingers.c: runs the loop itself, and prints the rates.
void pingers_measure(Run *run);
