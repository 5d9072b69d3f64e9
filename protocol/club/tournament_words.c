#include <inttypes.h>

#include "protocol/club/words.h"
#include "protocol/text/fields.h"

enum { NAME_COLUMNS = 20 };

static const char *name_in(const json_t *object, const char *field)
{
    return field_has(object, field) ? field_string(object, field) : "(deleted)";
}

void describe_tournament_summary(const json_t *summary, Buffer *text)
{
    int64_t entrants = field_integer(summary, "entrants");
    buffer_printf(text, "Tournament %s, \"%s\": %s, ", field_string(summary, "tournament"),
                  field_string(summary, "name"), field_string(summary, "format"));
    describe_terms(summary, text);
    buffer_printf(text, ", %" PRId64 " entrant%s; ", entrants, entrants == 1 ? "" : "s");
    if (field_is(summary, "status", "playing"))
        buffer_printf(text, "round %" PRId64 " of %" PRId64 ".\n", field_integer(summary, "round"),
                      field_integer(summary, "rounds"));
    else
        buffer_printf(text, "%s.\n", field_string(summary, "status"));
}

void describe_tournament_list(const json_t *reply, Buffer *text)
{
    const json_t *tournaments = json_object_get(reply, "tournaments");
    size_t count = json_array_size(tournaments);
    for (size_t i = 0; i < count; i++)
        describe_tournament_summary(json_array_get(tournaments, i), text);
    if (count == 0)
        buffer_add_text(text, "No tournaments: \"organise NAME\" makes one.\n");
    else if (field_boolean(reply, "more"))
        buffer_printf(text, "There are more: add after %s\n",
                      field_string(json_array_get(tournaments, count - 1), "tournament"));
}

static void describe_pairing(const json_t *pairing, Buffer *text)
{
    buffer_printf(text, "%4" PRId64 "  %s", field_integer(pairing, "board"),
                  name_in(pairing, "black"));
    if (field_is(pairing, "reason", "bye")) {
        buffer_add_text(text, " has a bye\n");
        return;
    }
    buffer_printf(text, " against %s: ", name_in(pairing, "white"));
    if (field_has(pairing, "result"))
        buffer_printf(text, "%s (%s)",
                      field_is(pairing, "result", "draw")    ? "drawn"
                      : field_is(pairing, "result", "black") ? "1-0"
                                                             : "0-1",
                      field_string(pairing, "reason"));
    else
        buffer_add_text(text, field_boolean(pairing, "started") ? "playing" : "to come");
    buffer_printf(text, "%s%s\n", field_has(pairing, "game") ? ", game " : "",
                  field_string(pairing, "game"));
}

static void describe_standing(const json_t *standing, Buffer *text)
{
    buffer_printf(text, "%4" PRId64 "  ", field_integer(standing, "rank"));
    describe_name_padded(name_in(standing, "player"), NAME_COLUMNS, text);
    buffer_printf(text, "%7g%10g%8g%s\n", json_number_value(json_object_get(standing, "points")),
                  json_number_value(json_object_get(standing, "buchholz")),
                  json_number_value(json_object_get(standing, "sonneborn_berger")),
                  field_boolean(standing, "withdrawn") ? "  withdrawn" : "");
}

void describe_tournament(const json_t *tournament, Buffer *text)
{
    const json_t *standings = json_object_get(tournament, "standings");
    const json_t *pairings = json_object_get(tournament, "pairings");
    int64_t round = field_integer(tournament, "round");
    describe_tournament_summary(tournament, text);
    if (json_array_size(standings) > 0)
        buffer_printf(text, "rank  %-*s points  Buchholz     S-B\n", NAME_COLUMNS, "player");
    for (size_t i = 0; i < json_array_size(standings); i++)
        describe_standing(json_array_get(standings, i), text);
    if (round > 0)
        buffer_printf(text, "Round %" PRId64 ", black first:\n", round);
    for (size_t i = 0; i < json_array_size(pairings); i++)
        if (field_integer(json_array_get(pairings, i), "round") == round)
            describe_pairing(json_array_get(pairings, i), text);
}
