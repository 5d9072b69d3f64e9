// Taking and leaving seats: game.new, game.join, game.resume and game.close.
#include <stdio.h>

#include "protocol/text/fields.h"
#include "server/games/actions.h"
#include "server/games/play.h"
#include "server/games/terms.h"
#include "server/session/players.h"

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
    if (state->rated && !action->player)
        return refuse(&action->error, ERROR_NOT_ALLOWED, seat == HOST ? "rated" : NULL,
                      "a rated game is for players: sign up or sign in first");
    if (state->rated && action->player == state->seats[seat_other(seat)].player)
        return refuse(&action->error, ERROR_NOT_ALLOWED, NULL,
                      "a rated game needs two different players");
    const char *name = action->player ? NULL : args_string(action->args, "name");
    state->seats[seat].player = action->player;
    state->seats[seat].kind = SEAT_PERSON;
    state->seats[seat].token = digest_of(token_of(action));
    snprintf(state->seats[seat].name, sizeof state->seats[seat].name, "%s", name ? name : "");
    return show_seat(state, action, seat);
}

// Against a player, an AI that is simply a level is that level's player.
static bool seat_ai(GameState *state, Action *action)
{
    int64_t level = terms_level_of(&state->settings);
    state->seats[GUEST] = (Seat){SEAT_AI, .player = action->player ? level : NO_PLAYER};
    if (state->rated && (!level || args_has(action->args, "seed")))
        return refuse(&action->error, ERROR_BAD_ARGUMENT, "rated",
                      "a rated game against the AI takes no search setting but level");
    return !state->rated || terms_fit_to_level(state, &action->error);
}

static bool set_up(GameState *state, Action *action)
{
    const Args *args = action->args;
    state->settings = settings_from_args(args, terms_level_settings(NO_PLAYER, state_draw_seed()));
    state->is_public = args_boolean(args, "public");
    state->invite = digest_of(invite_for(action).text);
    if (!terms_from_args(args, state, &action->error) ||
        (args_choice(args, "opponent") == OPPONENT_AI && !seat_ai(state, action)))
        return false;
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
