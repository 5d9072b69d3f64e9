#include "server/games/state.h"

const char *const VERDICT_NAMES[] = {"none", "resign", "time", "agreed", NULL};

Color state_color(const GameState *state, SeatId seat)
{
    if (seat == NO_SEAT)
        return NO_COLOR;
    return seat == HOST ? state->host_color : color_other(state->host_color);
}

SeatId state_seat(const GameState *state, Color color)
{
    return color == state->host_color ? HOST : GUEST;
}

SeatId state_seat_of_token(const GameState *state, const char *token)
{
    Digest digest = digest_of(token);
    for (SeatId seat = HOST; seat <= GUEST; seat++)
        if (state->seats[seat].kind == SEAT_PERSON &&
            digest_equal(&digest, &state->seats[seat].token))
            return seat;
    return NO_SEAT;
}

bool state_is_against_ai(const GameState *state)
{
    return state->seats[GUEST].kind == SEAT_AI;
}

bool state_is_over(const GameState *state)
{
    return state->verdict != VERDICT_NONE || state->position.ending != ENDING_NONE;
}

bool state_is_waiting(const GameState *state)
{
    return state->seats[GUEST].kind == SEAT_EMPTY && !state_is_over(state);
}

bool state_is_deserted(const GameState *state)
{
    return state->seats[HOST].kind != SEAT_PERSON && state->seats[GUEST].kind != SEAT_PERSON;
}

static bool has_clock_in_play(const GameState *state)
{
    return state->clock.initial_ms > 0 && state_actor(state) != NO_SEAT;
}

bool state_is_live(const GameState *state)
{
    return has_clock_in_play(state) || (state->is_public && !state_is_over(state));
}

SeatId state_actor(const GameState *state)
{
    if (state_is_over(state) || state_is_waiting(state))
        return NO_SEAT;
    const Step *step = opening_step(&state->opening);
    return state_seat(state, step ? step->actor : position_turn(&state->position));
}

bool state_awaits_ai(const GameState *state)
{
    return state_is_against_ai(state) && state_actor(state) == GUEST;
}

Micros state_time_left(const GameState *state, SeatId seat, Micros now)
{
    Micros left = state->seats[seat].time_left;
    if (state->clock.since && seat == state_actor(state))
        left -= now - state->clock.since;
    return left > 0 ? left : 0;
}

bool state_flag_has_fallen(const GameState *state, Micros now)
{
    return state->clock.since && state_time_left(state, state_actor(state), now) == 0;
}

void state_stop_clock(GameState *state, Micros now)
{
    if (!state->clock.since)
        return;
    SeatId actor = state_actor(state);
    state->seats[actor].time_left = state_time_left(state, actor, now);
    state->clock.since = 0;
    if (state->seats[actor].time_left == 0)
        state_end(state, VERDICT_TIME, actor);
}

void state_start_clock(GameState *state, Micros now)
{
    state->clock.since = has_clock_in_play(state) ? now : 0;
}

void state_end(GameState *state, Verdict verdict, SeatId loser)
{
    state->verdict = verdict;
    state->loser = loser;
    state->offer = OFFER_NONE;
}
