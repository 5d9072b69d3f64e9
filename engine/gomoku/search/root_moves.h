// Which first moves a search may choose. Pure functions; any thread.
#pragma once

#include "engine/gomoku/search/search.h"

static inline bool root_moves_are_filtered(const SearchLimits *limits)
{
    return limits->only || limits->exclude || limits->distinct;
}

// The legal points that `only`, `exclude` and `distinct` leave. With none, a search passes.
PointSet root_moves_allowed(const Position *position, const SearchLimits *limits);
