// Gomoku states and search results in plain words, from their JSON. Any thread.
#pragma once

#include "protocol/text/buffer.h"

// The names in an array, each led by a space.
void describe_points(const json_t *points, Buffer *text);

// A score and what has been proven of it, with no line end.
void describe_forecast(const json_t *line, Buffer *text);

// The move, the forecast and the expected line, with no line end.
void describe_search_line(const json_t *line, Buffer *text);

// How a game ended, with no line end.
void describe_ending(const json_t *state, Buffer *text);

// These write whole lines.
void describe_board(const json_t *state, Buffer *text);
void describe_trace(const json_t *result, Buffer *text);
void describe_state(const json_t *state, Buffer *text);
void describe_hint(const json_t *result, Buffer *text);
void describe_analysis(const json_t *result, Buffer *text);
