#include "protocol/words/opening.h"

#include <inttypes.h>

#include "protocol/text/fields.h"
#include "protocol/trees/opening.h"
#include "protocol/words/gomoku.h"

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

void describe_ai_choice(const json_t *choice, Buffer *text)
{
    int64_t count = field_integer(choice, "count");
    if (field_has(choice, "color"))
        buffer_printf(text, "The AI took %s.\n", field_string(choice, "color"));
    if (field_has(choice, "moves")) {
        buffer_add_text(text, "The AI placed");
        describe_points(json_object_get(choice, "moves"), text);
        if (count)
            buffer_printf(text, " and declared %" PRId64 " fifth%s", count, plural(count));
        buffer_add_text(text, ".\n");
    }
    if (field_has(choice, "fifths"))
        buffer_add_text(text, "The AI made its offer.\n");
    if (field_has(choice, "fifth"))
        buffer_printf(text, "The AI picked %s.\n", field_string(choice, "fifth"));
}

void describe_choice_as_typed(const json_t *choice, Buffer *text)
{
    if (field_has(choice, "color")) {
        buffer_printf(text, "choose %s", field_string(choice, "color"));
    } else if (field_has(choice, "fifth")) {
        buffer_printf(text, "pick %s", field_string(choice, "fifth"));
    } else {
        bool places = field_has(choice, "moves");
        buffer_add_text(text, places ? "choose" : "fifths");
        describe_points(json_object_get(choice, places ? "moves" : "fifths"), text);
    }
    if (field_has(choice, "count"))
        buffer_printf(text, " count %" PRId64, field_integer(choice, "count"));
}

void describe_opening(const json_t *state, Buffer *text)
{
    const json_t *name = json_object_get(state, "opening_name");
    const json_t *step = json_object_get(state, "step");
    int64_t declared = field_integer(state, "declared");
    if (name)
        buffer_printf(text, "Opening: %s (%s).\n", field_string(name, "name"),
                      field_string(name, "code"));
    if (field_has(step, "fifth")) {
        buffer_add_text(text, "Fifths offered (*):");
        describe_points(json_object_get(step, "fifth"), text);
        buffer_add_char(text, '\n');
    } else if (step && declared) {
        buffer_printf(text, "Black is to offer %" PRId64 " fifth%s.\n", declared, plural(declared));
    }
}

static void describe_stone(const json_t *stone, Buffer *text)
{
    const char *side = field_has(stone, "inside") ? "inside" : "outside";
    const json_t *corners = json_object_get(stone, side);
    const json_t *from = json_array_get(corners, 0);
    const json_t *to = json_array_get(corners, 1);
    buffer_add_text(text, field_string(stone, "color"));
    if (corners && json_equal(from, to))
        buffer_printf(text, " on %s", json_string_value(from));
    else if (corners)
        buffer_printf(text, " %s %s-%s", side, json_string_value(from), json_string_value(to));
}

static void describe_placing(const json_t *step, Buffer *text)
{
    const json_t *stones = json_object_get(step, "moves");
    size_t count = json_array_size(stones);
    buffer_add_text(text, "place ");
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(text, i == 0 ? "" : i + 1 < count ? ", " : " and ");
        describe_stone(json_array_get(stones, i), text);
    }
    const json_t *range = json_object_get(step, "count");
    if (range)
        buffer_printf(text, ", and declare 1 to %" PRId64 " fifths", field_integer(range, "max"));
    if (count == 1 && !range) {
        buffer_add_text(text, ": type the point");
        return;
    }
    buffer_add_text(text, ": \"choose");
    for (size_t i = 0; i < count; i++)
        buffer_add_text(text, " POINT");
    buffer_add_text(text, range ? " count N\"" : "\"");
}

void describe_step(const json_t *state, Buffer *text)
{
    const json_t *step = json_object_get(state, "step");
    int64_t fifths = field_integer(step, "fifths");
    buffer_printf(text, "%s: ", opening_title(field_string(state, "opening")));
    if (!field_is(state, "you", field_string(step, "by"))) {
        buffer_printf(text, "waiting for a choice by %s.", field_string(step, "by"));
        return;
    }
    if (field_has(step, "color"))
        buffer_printf(text, "\"choose black\" or \"choose white\"%s",
                      field_has(step, "moves") || fifths ? "; or " : "");
    if (field_has(step, "moves"))
        describe_placing(step, text);
    if (fifths)
        buffer_printf(text, "offer %" PRId64 " fifth move%s: \"fifths POINT%s\"", fifths,
                      fifths == 1 ? "" : "s, no two symmetric", fifths == 1 ? "" : "...");
    if (field_has(step, "fifth"))
        buffer_add_text(text, "say which fifth stays: \"pick POINT\"");
    buffer_add_char(text, '.');
}
