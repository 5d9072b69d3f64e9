// Runs either engine under a request's settings, and words its result for the wire.
// For worker threads.
#pragma once

#include "protocol/gomoku/settings.h"

enum { CLASSIC_TRACE_LIMIT = 10000 };

// `limits` holds what the settings do not, such as the number of lines or a game's clock; this
// returns it with the settings and the work's deadline filled in.
SearchLimits search_limits_for(Work *work, const SearchSettings *settings, SearchLimits limits);

// The game must not be over. Returns the search result, with `lines` if `limits` asks for any.
// `move`, which may be NULL, gets the move.
json_t *search_to_json(Work *work, const Position *position, const SearchSettings *settings,
                       SearchLimits limits, Point *move);

// `lines` is added if `with_lines`.
json_t *search_result_to_json(const SearchResult *result, Engine engine, Micros took,
                              bool with_lines);
