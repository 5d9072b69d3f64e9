// What the club keeps on the loop. All that must last is in the store, so this is only who is
// listening and what is under way. server/club/club.h makes it. Loop thread only.
#pragma once

#include "server/base/index.h"
#include "server/club/common/throttle.h"
#include "server/session/players.h"

typedef struct Club {
    Server *server;
    Digest admin_key; // meaningful with `options.admin_key_file`
    bool signup_closed;
    Throttle guesses;
    Throttle signups;
    Throttle announcements; // of challenges to anyone, and of tournaments
    List watchers;          // sessions

    Index challenges_by_name;
    List challenges; // the same, oldest first

    json_t *interrupted; // the names of the tournaments that were being played at the start
    Index directors;     // of the tournaments that have something to do
    Index audiences;     // of those that are watched
} Club;
