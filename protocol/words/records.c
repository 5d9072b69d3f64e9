#include "protocol/words/records.h"

#include <inttypes.h>

#include "protocol/text/fields.h"
#include "protocol/trees/opening.h"
#include "protocol/words/gomoku.h"

enum { LINE_MOVES_SHOWN = 9 };

static const char *name_in(const json_t *game, const char *color)
{
    const char *name =
        field_string(json_object_get(json_object_get(game, "players"), color), "name");
    return *name ? name : color;
}

static void describe_notes(const json_t *holder, Buffer *text)
{
    const json_t *notes = json_object_get(holder, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        buffer_printf(text, "%s\n", json_string_value(json_array_get(notes, i)));
}

static void describe_record(const json_t *game, size_t number, Buffer *text)
{
    buffer_printf(text, "Game %zu: %s against %s, %s%s, %" PRId64 "x%" PRId64 ".\nMoves:", number,
                  name_in(game, "black"), name_in(game, "white"), field_string(game, "rule"),
                  field_boolean(game, "rule_guessed") ? " (guessed)" : "",
                  field_integer(game, "width"), field_integer(game, "height"));
    describe_points(json_object_get(game, "moves"), text);
    buffer_add_char(text, '\n');
    describe_state(game, text);
    if (field_has(game, "opening"))
        buffer_printf(text, "Opening rule: %s.\n", opening_title(field_string(game, "opening")));
    if (field_has(game, "fifths")) {
        buffer_add_text(text, "Fifths offered:");
        describe_points(json_object_get(game, "fifths"), text);
        buffer_add_char(text, '\n');
    }
    if (field_has(game, "result"))
        buffer_printf(text, "The record gives the result as: %s.\n", field_string(game, "result"));
    if (field_has(game, "tree"))
        buffer_printf(text, "Tree: %s\n", field_string(json_object_get(game, "tree"), "moves"));
    describe_notes(game, text);
}

void describe_records(const json_t *reply, Buffer *text)
{
    const json_t *games = json_object_get(reply, "games");
    for (size_t i = 0; i < json_array_size(games); i++)
        describe_record(json_array_get(games, i), i + 1, text);
}

void describe_written_record(const json_t *reply, Buffer *text)
{
    if (field_has(reply, "base64"))
        buffer_printf(text, "%s\n", field_string(reply, "base64"));
    buffer_add_text(text, field_string(reply, "text"));
    if (field_has(reply, "lossy")) // `write` prints the record alone, ready to be saved
        describe_notes(reply, text);
}

static void describe_chances(const json_t *ply, const char *rate, const char *win_in, Buffer *text)
{
    int64_t plies = field_integer(ply, win_in);
    if (plies == 1)
        buffer_add_text(text, "five");
    else if (plies != 0)
        buffer_printf(text, "%s in %" PRId64, plies > 0 ? "wins" : "loses", imaxabs(plies));
    else
        buffer_printf(text, "%.0f%%", 100 * json_number_value(json_object_get(ply, rate)));
}

static void describe_ply(const json_t *ply, Buffer *text)
{
    const char *verdict = field_has(ply, "placed")                 ? "opening"
                          : field_is(ply, "verdict", "missed_win") ? "missed win"
                                                                   : field_string(ply, "verdict");
    buffer_printf(text, "%3" PRId64 ". %s %-4s %-10s ", field_integer(ply, "ply"),
                  field_string(ply, "color"), field_string(ply, "move"), verdict);
    describe_chances(ply, "win_rate", "win_in", text);
    if (!field_is(ply, "verdict", "best") && !field_is(ply, "verdict", "good")) {
        buffer_printf(text, "; better was %s (", field_string(ply, "best"));
        describe_chances(ply, "best_win_rate", "best_win_in", text);
        buffer_add_text(text, "):");
        const json_t *line = json_object_get(ply, "pv");
        for (size_t i = 0; i < json_array_size(line) && i < LINE_MOVES_SHOWN; i++)
            buffer_printf(text, " %s", json_string_value(json_array_get(line, i)));
    }
    buffer_add_char(text, '\n');
}

static void describe_conclusion(const json_t *reply, Buffer *text)
{
    const char *loser = field_string(reply, "loser");
    int64_t lost_at = field_integer(reply, "lost_at");
    const char *move =
        field_string(json_array_get(json_object_get(reply, "plies"), (size_t)lost_at - 1), "move");
    bool is_open = !field_has(reply, "decided");
    if (field_is(reply, "decided", "off_board") && *loser != '\0')
        buffer_printf(text, "The game was decided off the board, against %s.\n", loser);

    if (*loser == '\0')
        buffer_add_text(text, is_open ? "Neither side has lost.\n" : "The game was drawn.\n");
    else if (lost_at > 0 && is_open)
        buffer_printf(text,
                      "The game is unfinished, but %s stands lost since move %" PRId64 ", %s.\n",
                      loser, lost_at, move);
    else if (lost_at > 0)
        buffer_printf(text, "The game was lost by %s on move %" PRId64 ", %s.\n", loser, lost_at,
                      move);
    else
        buffer_printf(text, "No one move lost the game for %s.\n", loser);
}

void describe_review(const json_t *reply, Buffer *text)
{
    const json_t *plies = json_object_get(reply, "plies");
    for (size_t i = 0; i < json_array_size(plies); i++)
        describe_ply(json_array_get(plies, i), text);
    if (json_array_size(plies) == 0)
        buffer_add_text(text, "There are no moves to review.\n");
    else
        describe_conclusion(reply, text);
}
