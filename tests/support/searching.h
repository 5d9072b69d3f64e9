// One Searcher for a whole test program, as a cmocka group's state.
#pragma once

#include "engine/gomoku/search/search.h"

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

static inline void stop_at_a_proof(void *context, const SearchResult *so_far)
{
    *(atomic_bool *)context = so_far->lines[0].win_in != 0;
}

// Analyses until the first proof, or for a million nodes.
static inline SearchLine search_for_proof(void **state, const Position *position)
{
    atomic_bool stop = false;
    SearchLimits limits = {.nodes = 1000000,
                           .analysis = true,
                           .control.stop = &stop,
                           .on_progress = stop_at_a_proof,
                           .context = &stop};
    return search_with(state, position, limits).lines[0];
}
