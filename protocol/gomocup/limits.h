// Turns what a Gomocup manager allows into limits for one move's search. Pure; any thread.
#pragma once

#include "engine/gomoku/search/search.h"
#include "protocol/gomocup/session.h"

enum {
    GOMOCUP_DEFAULT_RESERVE_MS = 10,
    YIXIN_MAX_HASH_BITS = 24, // the largest `hash_size` is two to this power
};

// `limits` comes with the brain's own settings, such as its level. `asked` is when the move was
// asked for; `reserve_ms` of the turn is left unused, for the answer to reach the manager.
void gomocup_limit(const GomocupInfo *info, Micros asked, int64_t reserve_ms, SearchLimits *limits);
