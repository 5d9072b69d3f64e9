// Taking and leaving seats: game.new, game.join, game.resume and game.close.
#include <stdio.h>

#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "server/games/actions.h"
#include "server/games/play.h"

enum { USUAL_LEVEL = 5 };

static const char *token_of(const Action *action)
{
    return args_string(action->args, "token");
}

// Made from the host's token, so that the host can be shown it again though only digests are kept.
static Name invite_for(const Action *action)
{
    return name_from_secret('i', token_of(action));
}

static bool show_seat(const GameState *state, Action *action, SeatId seat)
{
    action->seat = seat;
    field_set_string(action->extras, "token", token_of(action));
    if (seat == HOST && !state_is_against_ai(state) &&
        (state_is_waiting(state) || !action->repeated))
        field_set_string(action->extras, "invite", invite_for(action).text);
    return true;
}

static bool take_seat(GameState *state, Action *action, SeatId seat)
{
    const char *name = args_string(action->args, "name");
    state->seats[seat].kind = SEAT_PERSON;
    state->seats[seat].token = digest_of(token_of(action));
    snprintf(state->seats[seat].name, sizeof state->seats[seat].name, "%s", name ? name : "");
    return show_seat(state, action, seat);
}

static bool set_up(GameState *state, Action *action)
{
    const Args *args = action->args;
    const json_t *clock = args_value(args, "clock");
    SearchSettings usual = {.level = USUAL_LEVEL, .seed = state_draw_seed()};
    state->settings = settings_from_args(args, usual);
    state->clock.initial_ms = field_integer(clock, "initial_ms");
    state->clock.increment_ms = field_integer(clock, "increment_ms");
    state->is_public = args_boolean(args, "public");
    state->seats[GUEST].kind = args_choice(args, "opponent") == OPPONENT_AI ? SEAT_AI : SEAT_EMPTY;
    state->invite = digest_of(invite_for(action).text);
    if (!position_from_args(args, &state->position, &action->error) ||
        !opening_rule_from_args(args, &state->position, &state->opening.rule, &action->error))
        return false;
    state->given_moves = state->position.move_count;
    play_from_the_start(state, action_color(args, BLACK));
    return true;
}

bool action_new(GameState *state, Action *action)
{
    static const char *const not_of_the_game[] = {"token", "diagram", NULL};
    Digest request = digest_of_request("game.new", action->args->values, not_of_the_game);
    if (state->rev == 0) {
        *state = (GameState){.request = request};
        return set_up(state, action) && take_seat(state, action, HOST);
    }
    if (state_seat_of_token(state, token_of(action)) != HOST ||
        !digest_equal(&request, &state->request))
        return refuse(&action->error, ERROR_CONFLICT, "token",
                      "this token has opened another game: each game needs a token of its own");
    show_seat(state, action, HOST);
    action->repeated = true;
    return true;
}

static bool check_invite(const GameState *state, const char *typed, Error *error)
{
    if (state->is_public)
        return true;
    if (!typed)
        return refuse(error, ERROR_NOT_ALLOWED, "invite",
                      "this game is not public: joining it needs the host's invite");
    Name invite;
    Digest digest = digest_of(name_parse('i', typed, &invite) ? invite.text : typed);
    return digest_equal(&digest, &state->invite) ||
           refuse(error, ERROR_NOT_ALLOWED, "invite", "that is not this game's invite");
}

bool action_join(GameState *state, Action *action)
{
    Error *error = &action->error;
    SeatId known = state_seat_of_token(state, token_of(action));
    if (known == GUEST) {
        action->repeated = true;
        return show_seat(state, action, GUEST);
    }
    if (known == HOST)
        return refuse(error, ERROR_CONFLICT, "token", "that is the host's token: use another");
    if (state_is_against_ai(state))
        return refuse(error, ERROR_NOT_ALLOWED, NULL, "this is a game against the AI");
    if (!check_invite(state, args_string(action->args, "invite"), error) ||
        !action_check_rev(action->args, state, error))
        return false;
    if (state->seats[GUEST].kind != SEAT_EMPTY)
        return refuse(error, ERROR_NOT_ALLOWED, NULL, "both seats are taken; you can still watch");
    if (state_is_over(state))
        return play_check_in_play(state, error);
    return take_seat(state, action, GUEST);
}

bool action_resume(GameState *state, Action *action)
{
    action->repeated = true;
    return show_seat(state, action, action->seat);
}

bool action_close(GameState *state, Action *action)
{
    if (!state_is_over(state))
        action_resign(state, action);
    state->seats[action->seat].kind = SEAT_LEFT;
    state->offer = OFFER_NONE;
    return true;
}
