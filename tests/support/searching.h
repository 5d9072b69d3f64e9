// One Searcher for a whole test program, as a cmocka group's state.
#pragma once

#include "engine/gomoku/search.h"

static inline int searcher_set_up(void **state)
{
    *state = searcher_new();
    return *state ? 0 : -1;
}

static inline int searcher_tear_down(void **state)
{
    searcher_free(*state);
    return 0;
}

static inline SearchResult search_with(void **state, const Position *position, SearchLimits limits)
{
    SearchResult result;
    search_run(*state, position, &limits, &result);
    return result;
}
