#include "protocol/words/game.h"

#include <inttypes.h>

#include "protocol/text/fields.h"
#include "protocol/words/gomoku.h"
#include "protocol/words/opening.h"

static void describe_player(const json_t *state, const char *color, Buffer *text)
{
    const json_t *player = json_object_get(json_object_get(state, "players"), color);
    const json_t *settings = json_object_get(state, "settings");
    if (field_is(state, "you", color))
        buffer_add_text(text, "you");
    else if (!json_is_object(player))
        buffer_add_text(text, "an empty seat");
    else if (!field_boolean(player, "ai") || field_has(player, "player"))
        buffer_add_text(text,
                        field_has(player, "name") ? field_string(player, "name") : "a person");
    else if (field_has(settings, "level"))
        buffer_printf(text, "the AI at level %" PRId64, field_integer(settings, "level"));
    else
        buffer_add_text(text,
                        field_is(settings, "engine", "classic") ? "the classic AI" : "the AI");
}

// A guest can type any name, so a player's is marked.
static const char *mark_of(const json_t *state, const char *color)
{
    const json_t *seat = json_object_get(json_object_get(state, "players"), color);
    return field_has(seat, "player") && !field_is(state, "you", color) ? ", a player" : "";
}

static void describe_pairing(const json_t *state, Buffer *text)
{
    buffer_printf(text, "%s%s %" PRId64 "x%" PRId64 ", ",
                  field_boolean(state, "rated") ? "rated " : "", field_string(state, "rule"),
                  field_integer(state, "width"), field_integer(state, "height"));
    describe_player(state, "black", text);
    buffer_printf(text, " (black, X%s) against ", mark_of(state, "black"));
    describe_player(state, "white", text);
    buffer_printf(text, " (white, O%s)", mark_of(state, "white"));
}

static const char *move_from_end(const json_t *state, size_t back)
{
    const json_t *moves = json_object_get(state, "moves");
    return json_string_value(json_array_get(moves, json_array_size(moves) - back));
}

static void describe_moves_made(const json_t *state, Buffer *text)
{
    const json_t *ai = json_object_get(state, "ai");
    const json_t *choice = json_object_get(state, "ai_choice");
    size_t answers =
        json_array_size(json_object_get(choice, "moves")) + field_has(choice, "fifth") + !!ai;
    if (field_has(state, "stone_score"))
        buffer_printf(text, "You played %s (stone score %" PRId64 ").\n",
                      move_from_end(state, 1 + answers), field_integer(state, "stone_score"));
    describe_ai_choice(choice, text);
    if (ai) {
        describe_trace(ai, text);
        buffer_printf(text, "The AI played %s (", field_string(ai, "move"));
        describe_forecast(ai, text);
        buffer_add_text(text, ").\n");
    }
}

static void describe_time(int64_t ms, Buffer *text)
{
    int64_t seconds = (ms + 999) / 1000;
    buffer_printf(text, "%" PRId64 ":%02" PRId64, seconds / 60, seconds % 60);
}

static void describe_clock(const json_t *clock, Buffer *text)
{
    buffer_add_text(text, "Clocks: black ");
    describe_time(field_integer(clock, "black_ms"), text);
    buffer_add_text(text, ", white ");
    describe_time(field_integer(clock, "white_ms"), text);
    buffer_add_text(text, ".\n");
}

static void describe_turn(const json_t *state, Buffer *text)
{
    const char *turn = field_string(state, "turn");
    bool yours = field_is(state, "you", turn);
    if (field_is(state, "status", "over")) {
        describe_ending(state, text);
        if (field_has(state, "you") && field_has(state, "winner"))
            buffer_add_text(text, field_is(state, "you", field_string(state, "winner"))
                                      ? " You win!"
                                      : " You lose.");
    } else if (field_is(state, "status", "waiting")) {
        buffer_add_text(text, "Waiting for an opponent.");
    } else if (field_has(state, "step")) {
        describe_step(state, text);
    } else if (yours) {
        buffer_printf(text, "Your move, as %s (%c).", turn, turn[0] == 'b' ? 'X' : 'O');
    } else {
        buffer_printf(text, "It is %s's move.", turn);
    }
    buffer_add_char(text, '\n');
}

static void describe_offer(const json_t *state, Buffer *text)
{
    const json_t *offer = json_object_get(state, "offer");
    const char *by = field_string(offer, "by");
    const char *kind = field_is(offer, "kind", "undo") ? "takeback" : field_string(offer, "kind");
    if (field_is(state, "you", by))
        buffer_printf(text, "You have asked for a %s.\n", kind);
    else if (field_has(state, "you"))
        buffer_printf(text, "Your opponent asks for a %s: \"accept\" or \"decline\".\n", kind);
    else
        buffer_printf(text, "A %s is asked for by %s.\n", kind, by);
}

static void describe_taken_back(const json_t *moves, Buffer *text)
{
    for (size_t i = 0; i < json_array_size(moves); i++)
        buffer_printf(text, "%s%s%s",
                      i ? " " : "Taken back: ", json_string_value(json_array_get(moves, i)),
                      i + 1 == json_array_size(moves) ? ".\n" : "");
}

void describe_game(const json_t *state, Buffer *text)
{
    describe_taken_back(json_object_get(state, "taken_back"), text);
    describe_moves_made(state, text);
    describe_board(state, text);
    describe_opening(state, text);
    if (field_has(state, "clock"))
        describe_clock(json_object_get(state, "clock"), text);
    if (field_has(state, "grace_ms")) {
        buffer_printf(text, "Time for %s to begin: ", field_string(state, "turn"));
        describe_time(field_integer(state, "grace_ms"), text);
        buffer_add_text(text, ".\n");
    }
    describe_turn(state, text);
    if (field_has(state, "offer"))
        describe_offer(state, text);
}

static void describe_title(const json_t *state, Buffer *text)
{
    buffer_printf(text, "Game %s: ", field_string(state, "game"));
    describe_pairing(state, text);
    buffer_add_text(text, ".\n");
}

void describe_seat(const json_t *state, Buffer *text)
{
    const char *game = field_string(state, "game");
    describe_title(state, text);
    if (field_has(state, "token"))
        buffer_printf(text, WAY_BACK "%s %s\n", game, field_string(state, "token"));
    if (field_has(state, "invite"))
        buffer_printf(text, "Your opponent types: join %s %s\n", game,
                      field_string(state, "invite"));
    describe_game(state, text);
}

void describe_game_event(const json_t *state, Buffer *text)
{
    describe_title(state, text);
    if (move_from_end(state, 1))
        buffer_printf(text, "Last move: %s.\n", move_from_end(state, 1));
    describe_game(state, text);
}

void describe_presence(const json_t *event, Buffer *text)
{
    buffer_printf(text, "Game %s: %s is %s.\n", field_string(event, "game"),
                  field_string(event, "color"),
                  field_boolean(event, "connected") ? "back" : "away");
}

void describe_closed(const json_t *state, Buffer *text)
{
    buffer_printf(text, "You have left game %s.\n", field_string(state, "game"));
}

void describe_unwatched(const json_t *state, Buffer *text)
{
    buffer_printf(text, "You are no longer watching game %s.\n", field_string(state, "game"));
}

void describe_game_list(const json_t *reply, Buffer *text)
{
    const json_t *games = json_object_get(reply, "games");
    const json_t *game = NULL;
    for (size_t i = 0; i < json_array_size(games); i++) {
        game = json_array_get(games, i);
        buffer_printf(text, "%s  ", field_string(game, "game"));
        describe_pairing(game, text);
        int64_t moves = field_integer(game, "move_count");
        buffer_printf(text, ": %s, %" PRId64 " move%s\n", field_string(game, "status"), moves,
                      moves == 1 ? "" : "s");
    }
    if (!game)
        buffer_add_text(text, "No games: \"new\" starts one.\n");
    else if (field_boolean(reply, "more"))
        buffer_printf(text, "There are more: games after %s\n", field_string(game, "game"));
}
