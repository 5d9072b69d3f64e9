// The clocks of games that are not in memory. Such a clock costs nothing but its deadline in the
// store: one alarm loads each game as it falls due. And while any clock runs, one small write a
// second keeps the served time (see rows.h), which is all that a crash can give back.
// Loop thread only.
#pragma once

#include "server/base/list.h"
#include "server/base/server.h"
#include "server/games/rows.h"

typedef struct {
    Server *server;
    Micros epoch; // never changes, so any thread may read it

    uv_timer_t alarm;
    Micros next_due;  // no stored deadline after `handled` is earlier; 0 if there is none
    Deadline handled; // the last that has been seen to
    bool is_asking;
    List woken; // games that the alarm has loaded, until they have done what was due

    uv_timer_t pulse;
    bool is_saving;
    List searches; // the AI's, on a clock: see ai.h
} Clocks;

// `served` is from game_rows_load_served_time.
void clocks_start(Clocks *clocks, Server *server, Micros served);

// A game has been stored with this deadline, by clock_now; 0 for none.
void clocks_expect(Clocks *clocks, Micros due);

// A game in `woken` has done what was due.
void clocks_on_settled(Clocks *clocks, Link *in_woken);

// Saves the served time for the last time.
void clocks_stop(Clocks *clocks);
