#include <inttypes.h>

#include "protocol/club/words.h"
#include "protocol/text/fields.h"
#include "protocol/words/gomoku.h"

static void describe_side(const json_t *entry, const char *color, Buffer *text)
{
    const json_t *side = json_object_get(json_object_get(entry, "players"), color);
    if (field_has(side, "player"))
        buffer_add_text(text, field_string(side, "player"));
    else if (field_has(side, "name"))
        buffer_printf(text, "%s (%s)", field_string(side, "name"),
                      field_boolean(entry, "imported") ? "imported" : "guest");
    else
        buffer_add_text(text, field_boolean(side, "ai") ? "the AI" : "someone");
    if (field_has(side, "rating"))
        buffer_printf(text, " %" PRId64 "%+" PRId64, field_integer(side, "rating"),
                      field_integer(side, "rating_change"));
}

static void describe_summary(const json_t *entry, Buffer *text)
{
    buffer_printf(text, "%s  ", field_string(entry, "entry"));
    describe_date(field_integer(entry, "ended_at"), text);
    buffer_add_text(text, "  ");
    describe_side(entry, "black", text);
    buffer_add_text(text, " against ");
    describe_side(entry, "white", text);
    buffer_printf(text, ", %s: ", field_string(entry, "rule"));
    if (field_has(entry, "winner"))
        buffer_printf(text, "%s won", field_string(entry, "winner"));
    else
        buffer_add_text(text, field_has(entry, "result") ? "drawn" : "no result");
    int64_t moves = field_integer(entry, "move_count");
    buffer_printf(text, " after %" PRId64 " move%s\n", moves, moves == 1 ? "" : "s");
}

void describe_entry(const json_t *entry, Buffer *text)
{
    describe_summary(entry, text);
    describe_board(entry, text);
    buffer_add_text(text, "Moves:");
    describe_points(json_object_get(entry, "moves"), text);
    buffer_add_char(text, '\n');
    if (field_has(entry, "reason")) {
        describe_ending(entry, text);
        buffer_add_char(text, '\n');
    }
}

void describe_entry_list(const json_t *reply, Buffer *text)
{
    const json_t *entries = json_object_get(reply, "entries");
    size_t count = json_array_size(entries);
    for (size_t i = 0; i < count; i++)
        describe_summary(json_array_get(entries, i), text);
    if (count == 0)
        buffer_add_text(text, "No such games.\n");
    else if (field_boolean(reply, "more"))
        buffer_printf(text, "There are more: add after %s\n",
                      field_string(json_array_get(entries, count - 1), "entry"));
}

void describe_exploration(const json_t *reply, Buffer *text)
{
    const json_t *moves = json_object_get(reply, "moves");
    int64_t games = field_integer(reply, "games");
    buffer_printf(text, "%s%" PRId64 " game%s reached this position.\n",
                  field_boolean(reply, "more") ? "Over " : "", games, games == 1 ? "" : "s");
    if (json_array_size(moves) > 0)
        buffer_add_text(text, "move    games   black   white   draws\n");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        buffer_printf(text, "%-5s%8" PRId64 "%8" PRId64 "%8" PRId64 "%8" PRId64 "\n",
                      field_string(move, "move"), field_integer(move, "games"),
                      field_integer(move, "black"), field_integer(move, "white"),
                      field_integer(move, "draws"));
    }
}

void describe_export(const json_t *reply, Buffer *text)
{
    const char *file = field_string(reply, "text");
    buffer_add_text(text, *file ? file : "No such games.\n");
}

void describe_import(const json_t *reply, Buffer *text)
{
    buffer_printf(text, "Games imported: %" PRId64 ". There already: %" PRId64 ".\n",
                  field_integer(reply, "imported"), field_integer(reply, "known"));
}
