#include <inttypes.h>

#include "protocol/club/words.h"
#include "protocol/text/fields.h"
#include "protocol/words/game.h"

enum { NAME_COLUMNS = 20 };

void describe_secret(const json_t *reply, Buffer *text)
{
    buffer_printf(text, "To sign in as %s: login %s\nKeep that secret: it is not shown again.\n",
                  field_string(reply, "player"), field_string(reply, "secret"));
}

static void describe_each(const json_t *items, Describer *describe, Buffer *text)
{
    for (size_t i = 0; i < json_array_size(items); i++)
        describe(json_array_get(items, i), text);
}

void describe_login(const json_t *reply, Buffer *text)
{
    buffer_printf(text, "You are signed in as %s.\n", field_string(reply, "player"));
    describe_each(json_object_get(reply, "tournaments"), describe_tournament_summary, text);
    describe_each(json_object_get(reply, "challenges"), describe_challenge, text);
    const json_t *games = json_object_get(reply, "games");
    for (size_t i = json_array_size(games); i > 0; i--) // so that the prompt is the latest game's
        describe_seat(json_array_get(games, i - 1), text);
}

void describe_logout(const json_t *reply, Buffer *text)
{
    (void)reply;
    buffer_add_text(text, "You are signed out. To leave as well, type \"quit\".\n");
}

void describe_deleted(const json_t *reply, Buffer *text)
{
    (void)reply;
    buffer_add_text(text, "Your player is deleted, and its name is off its games.\n");
}

void describe_signed_out(const json_t *event, Buffer *text)
{
    buffer_printf(text, "You are signed out: %s has %s.\n", field_string(event, "player"),
                  field_is(event, "reason", "secret")   ? "a new secret"
                  : field_is(event, "reason", "barred") ? "been barred"
                                                        : "been deleted");
}

static void describe_rating(const json_t *rating, Buffer *text)
{
    int64_t games = field_integer(rating, "games");
    buffer_printf(text, "%4" PRId64 "%c %5" PRId64 " game%s", field_integer(rating, "rating"),
                  field_boolean(rating, "provisional") ? '?' : ' ', games, games == 1 ? "" : "s");
}

static void describe_presence_of(const json_t *player, Buffer *text)
{
    buffer_printf(text, "%s, %s\n", field_boolean(player, "bot") ? ", a bot" : "",
                  field_boolean(player, "barred")   ? "barred"
                  : field_boolean(player, "online") ? "online"
                                                    : "away");
}

void describe_profile(const json_t *reply, Buffer *text)
{
    buffer_printf(text, "Player %s", field_string(reply, "player"));
    describe_presence_of(reply, text);
    const char *rule;
    json_t *rating;
    json_object_foreach (json_object_get(reply, "ratings"), rule, rating) {
        buffer_printf(text, "  %-14s", rule);
        describe_rating(rating, text);
        buffer_add_char(text, '\n');
    }
}

void describe_player_list(const json_t *reply, Buffer *text)
{
    const json_t *players = json_object_get(reply, "players");
    const json_t *player = NULL;
    for (size_t i = 0; i < json_array_size(players); i++) {
        player = json_array_get(players, i);
        describe_name_padded(field_string(player, "player"), NAME_COLUMNS, text);
        buffer_add_char(text, ' ');
        describe_rating(player, text);
        describe_presence_of(player, text);
    }
    if (!player)
        buffer_add_text(text, "No such players.\n");
    else if (field_boolean(reply, "more"))
        buffer_printf(text, "There are more: add after \"%s\"\n", field_string(player, "player"));
}

void describe_history(const json_t *reply, Buffer *text)
{
    const json_t *history = json_object_get(reply, "history");
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *point = json_array_get(history, i);
        buffer_printf(text, "%s  ", field_string(point, "entry"));
        describe_date(field_integer(point, "ended_at"), text);
        buffer_printf(text, "  %4" PRId64 "\n", field_integer(point, "rating"));
    }
    if (json_array_size(history) == 0)
        buffer_add_text(text, "No rated games under this rule.\n");
}

void describe_online(const json_t *event, Buffer *text)
{
    buffer_printf(text, "Player %s has %s.\n", field_string(event, "player"),
                  field_boolean(event, "online") ? "come" : "gone");
}

void describe_club_watch(const json_t *reply, Buffer *text)
{
    buffer_printf(text, "You are watching the club. Sign-up is %s.\n",
                  field_boolean(reply, "signup") ? "open" : "closed");
}

void describe_club_unwatch(const json_t *reply, Buffer *text)
{
    (void)reply;
    buffer_add_text(text, "You are no longer watching the club.\n");
}

void describe_admin(const json_t *reply, Buffer *text)
{
    (void)reply;
    buffer_add_text(text, "You are the admin.\n");
}

void describe_signup(const json_t *reply, Buffer *text)
{
    buffer_printf(text, "Sign-up is %s.\n", field_boolean(reply, "open") ? "open" : "closed");
}

void describe_bar(const json_t *reply, Buffer *text)
{
    buffer_printf(text, "Player %s is %s.\n", field_string(reply, "player"),
                  field_boolean(reply, "barred") ? "barred" : "not barred");
}
