// Draws, takebacks and rematches. Between people one offer stands at a time; the AI answers at
// once.
#include "engine/gomoku/rules/prospects.h"
#include "server/games/actions.h"
#include "server/games/play.h"

// Does what was offered, or says why it cannot be done.
static bool carry_out(GameState *state, OfferKind kind, SeatId offered_by, Error *error)
{
    if (kind == OFFER_REMATCH) {
        if (state->tournament.text[0])
            return refuse(error, ERROR_NOT_ALLOWED, NULL, "a tournament game has no rematch");
        if (!state_is_over(state))
            return refuse(error, ERROR_NOT_ALLOWED, NULL, "a rematch must wait for the game's end");
        play_from_the_start(state, color_other(state->first_host_color));
        return true;
    }
    if (!play_check_in_play(state, error))
        return false;
    if (kind == OFFER_UNDO)
        return play_take_back(state, offered_by, error);
    state_end(state, VERDICT_AGREED, NO_SEAT);
    return true;
}

static bool check_opponent(const GameState *state, SeatId seat, Error *error)
{
    switch (state->seats[seat_other(seat)].kind) {
    case SEAT_PERSON:
        return true;
    case SEAT_EMPTY:
        return refuse(error, ERROR_NOT_ALLOWED, NULL, "nobody has joined the game");
    default:
        return refuse(error, ERROR_NOT_ALLOWED, NULL, "your opponent has left the game");
    }
}

static bool ask_the_ai(GameState *state, OfferKind kind, SeatId seat, Error *error)
{
    const Position *position = &state->position;
    if (kind == OFFER_DRAW && !state_is_over(state) &&
        (prospects_allow_five(position, BLACK) || prospects_allow_five(position, WHITE)))
        return refuse(error, ERROR_NOT_ALLOWED, NULL,
                      "the AI declines a draw while either side can still make five");
    // It would play the same game again, for points.
    if (kind == OFFER_REMATCH && !play_check_casual(state, "rematch against the AI", error))
        return false;
    return carry_out(state, kind, seat, error);
}

bool action_offer(GameState *state, Action *action)
{
    OfferKind kind = (OfferKind)args_choice(action->args, "kind");
    if (state_is_against_ai(state))
        return ask_the_ai(state, kind, action->seat, &action->error);
    if (!check_opponent(state, action->seat, &action->error))
        return false;
    if (state->offer != OFFER_NONE && state->offered_by != action->seat) {
        // Two players who offer the same thing agree; two takebacks are not the same thing.
        if (state->offer == kind && kind != OFFER_UNDO)
            return carry_out(state, kind, state->offered_by, &action->error);
        return refuse(&action->error, ERROR_CONFLICT, "kind",
                      "answer your opponent's %s offer first", OFFER_NAMES[state->offer]);
    }
    GameState trial = *state;
    if (!carry_out(&trial, kind, action->seat, &action->error))
        return false;
    action->repeated = state->offer == kind;
    state->offer = kind;
    state->offered_by = action->seat;
    return true;
}

bool action_answer(GameState *state, Action *action)
{
    if (state->offer == OFFER_NONE)
        return refuse(&action->error, ERROR_NOT_ALLOWED, NULL, "there is no offer to answer");
    if (!args_boolean(action->args, "accept")) {
        state->offer = OFFER_NONE;
        return true;
    }
    if (state->offered_by == action->seat)
        return refuse(&action->error, ERROR_NOT_ALLOWED, NULL, "you cannot accept your own offer");
    return carry_out(state, state->offer, state->offered_by, &action->error);
}
