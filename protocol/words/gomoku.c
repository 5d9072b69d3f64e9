#include "protocol/words/gomoku.h"

#include <inttypes.h>

#include "protocol/text/fields.h"
#include "protocol/words/opening.h"

enum { TRACE_LINES_SHOWN = 200 };

void describe_points(const json_t *points, Buffer *text)
{
    for (size_t i = 0; i < json_array_size(points); i++)
        buffer_printf(text, " %s", json_string_value(json_array_get(points, i)));
}

void describe_forecast(const json_t *line, Buffer *text)
{
    int64_t win_in = field_integer(line, "win_in");
    int64_t plies = win_in < 0 ? -win_in : win_in;
    buffer_printf(text, "forecast %" PRId64, field_integer(line, "score"));
    if (plies == 1)
        buffer_add_text(text, ", five");
    else if (plies)
        buffer_printf(text, ", a forced %s in %" PRId64 " plies", win_in > 0 ? "win" : "loss",
                      plies);
    else if (field_has(line, "win_rate"))
        buffer_printf(text, ", win rate %.0f%%",
                      100 * json_real_value(json_object_get(line, "win_rate")));
}

void describe_search_line(const json_t *line, Buffer *text)
{
    buffer_printf(text, "%s (", field_string(line, "move"));
    describe_forecast(line, text);
    buffer_add_text(text, "), expecting");
    describe_points(json_object_get(line, "pv"), text);
}

void describe_ending(const json_t *state, Buffer *text)
{
    const char *winner = field_string(state, "winner");
    buffer_add_text(text, "Game over: ");
    if (field_is(state, "reason", "five")) {
        buffer_printf(text, "%s wins with", winner);
        describe_points(json_object_get(state, "line"), text);
    } else if (field_is(state, "reason", "time")) {
        buffer_printf(text, "%s wins on time", winner);
    } else if (field_is(state, "reason", "aborted")) {
        buffer_add_text(text, "aborted, since a player did not appear");
    } else if (field_is(state, "reason", "adjudicated")) {
        buffer_printf(text, "%s%s, by the organiser's decision", winner,
                      *winner ? " wins" : "a draw");
    } else if (*winner) {
        buffer_printf(text, "%s wins by %s", winner,
                      field_is(state, "reason", "forfeit") ? "forfeit" : "resignation");
    } else if (field_is(state, "reason", "resign")) {
        buffer_add_text(text, "the host withdrew");
    } else {
        bool full = field_is(state, "reason", "full");
        buffer_add_text(text, full ? "a draw, on a full board" : "a draw, by agreement");
    }
    buffer_add_char(text, '.');
}

void describe_board(const json_t *state, Buffer *text)
{
    buffer_add_text(text, field_string(state, "board"));
    const json_t *forbidden = json_object_get(state, "forbidden");
    if (json_array_size(forbidden) > 0 && !field_is(state, "status", "over")) {
        buffer_add_text(text, "Forbidden to black (!):");
        describe_points(forbidden, text);
        buffer_add_char(text, '\n');
    }
}

static void describe_bound(const json_t *step, const char *name, const char *none, Buffer *text)
{
    if (field_has(step, name))
        buffer_printf(text, ", %s %" PRId64, name, field_integer(step, name));
    else
        buffer_printf(text, ", %s %s", name, none);
}

void describe_trace(const json_t *result, Buffer *text)
{
    const json_t *steps = json_object_get(result, "steps");
    for (size_t i = 0; i < json_array_size(steps) && i < TRACE_LINES_SHOWN; i++) {
        const json_t *step = json_array_get(steps, i);
        buffer_printf(text, "%*s%s: value %" PRId64, 2 * (int)field_integer(step, "ply"), "",
                      field_string(step, "move"), field_integer(step, "value"));
        describe_bound(step, "alpha", "-inf", text);
        describe_bound(step, "beta", "inf", text);
        buffer_add_text(text, field_boolean(step, "cutoff") ? ", cut off\n" : "\n");
    }
    if (json_array_size(steps) > TRACE_LINES_SHOWN)
        buffer_printf(text, "  (the first %d steps; a JSON request gets more)\n",
                      TRACE_LINES_SHOWN);
}

void describe_state(const json_t *state, Buffer *text)
{
    describe_board(state, text);
    describe_opening(state, text);
    if (field_is(state, "status", "over"))
        describe_ending(state, text);
    else
        buffer_printf(text, "It is %s's move.", field_string(state, "turn"));
    buffer_add_char(text, '\n');
}

void describe_hint(const json_t *result, Buffer *text)
{
    describe_trace(result, text);
    buffer_add_text(text, "Hint: ");
    if (field_has(result, "choice"))
        describe_choice_as_typed(json_object_get(result, "choice"), text);
    else
        describe_search_line(result, text);
    buffer_add_char(text, '\n');
}

void describe_analysis(const json_t *result, Buffer *text)
{
    const json_t *lines = json_object_get(result, "lines");
    describe_trace(result, text);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        buffer_printf(text, "%zu. ", i + 1);
        describe_search_line(json_array_get(lines, i), text);
        buffer_add_char(text, '\n');
    }
    buffer_printf(text, "Depth %" PRId64 ", %" PRId64 " nodes, %" PRId64 " ms.\n",
                  field_integer(result, "depth"), field_integer(result, "nodes"),
                  field_integer(result, "ms"));
}
