#include "server/games/state.h"

#include <assert.h>
#include <string.h>

const char *const VERDICT_NAMES[] = {"none",    "resign",  "time",        "agreed",
                                     "aborted", "forfeit", "adjudicated", NULL};

void state_copy(GameState *to, const GameState *from)
{
    memcpy(to, from, state_front_bytes(from));
    memcpy(to->move_ms, from->move_ms, state_time_bytes(from));
}

bool state_is_copy(const GameState *a, const GameState *b)
{
    return a->position.move_count == b->position.move_count &&
           memcmp(a, b, state_front_bytes(a)) == 0 &&
           memcmp(a->move_ms, b->move_ms, state_time_bytes(a)) == 0;
}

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

bool state_is_arranged(const GameState *state)
{
    return state->grace_ms > 0;
}

SeatId seat_of_player(const Seat seats[2], int64_t player)
{
    bool sits[2];
    for (SeatId seat = HOST; seat <= GUEST; seat++)
        sits[seat] = seats[seat].kind == SEAT_PERSON && seats[seat].player == player;
    if (!player || sits[HOST] == sits[GUEST])
        return NO_SEAT;
    return sits[HOST] ? HOST : GUEST;
}

bool state_is_deserted(const GameState *state)
{
    SeatKind host = state->seats[HOST].kind;
    return host != SEAT_PERSON && host != SEAT_AI && state->seats[GUEST].kind != SEAT_PERSON;
}

bool state_is_in_grace(const GameState *state)
{
    SeatId actor = state_actor(state);
    return actor != NO_SEAT && state->seats[actor].grace_left > 0;
}

static bool has_clock_in_play(const GameState *state)
{
    return (state->clock.initial_ms > 0 && state_actor(state) != NO_SEAT) ||
           state_is_in_grace(state);
}

bool state_is_listed(const GameState *state)
{
    return state->is_public && !state_is_over(state);
}

Micros state_due_at(const GameState *state)
{
    if (state->clock.since)
        return state_flag_falls_at(state);
    return state_is_arranged(state) && state_awaits_ai(state) ? clock_now() : 0;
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
    SeatId actor = state_actor(state);
    return actor != NO_SEAT && state->seats[actor].kind == SEAT_AI;
}

Micros state_time_left(const GameState *state, SeatId seat, Micros now)
{
    Micros left = state->seats[seat].time_left;
    if (state->clock.since && seat == state_actor(state) && !state_is_in_grace(state))
        left -= now - state->clock.since;
    return left > 0 ? left : 0;
}

Micros state_flag_falls_at(const GameState *state)
{
    assert(state->clock.since);
    const Seat *actor = &state->seats[state_actor(state)];
    return state->clock.since + (actor->grace_left ? actor->grace_left : actor->time_left);
}

bool state_flag_has_fallen(const GameState *state, Micros now)
{
    return state->clock.since && state_flag_falls_at(state) <= now;
}

void state_stop_clock(GameState *state, Micros now)
{
    if (!state->clock.since)
        return;
    SeatId actor = state_actor(state);
    bool in_grace = state_is_in_grace(state);
    Micros left = state_flag_has_fallen(state, now) ? 0 : state_flag_falls_at(state) - now;
    *(in_grace ? &state->seats[actor].grace_left : &state->seats[actor].time_left) = left;
    state->clock.since = 0;
    if (left > 0)
        return;
    if (!in_grace)
        state_end(state, VERDICT_TIME, actor);
    else if (state->tournament.text[0])
        state_end(state, VERDICT_FORFEIT, actor);
    else
        state_end(state, VERDICT_ABORTED, NO_SEAT);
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

// Of several stones that are placed at once, the first has the time.
void state_time_moves(GameState *next, int first, int64_t date)
{
    int64_t ms = date > next->acted_at ? date - next->acted_at : 1;
    for (int ply = first; ply < next->position.move_count && ply < TIMED_MOVES; ply++)
        next->move_ms[ply] = ply == first && next->acted_at && ms <= INT32_MAX ? (int32_t)ms : 0;
}

void state_note_change(GameState *next, const GameState *before, int64_t date)
{
    bool begins = next->begun_again || state_is_waiting(before);
    bool ends = state_is_over(next) && !next->entry.text[0];
    next->begun_again = false;
    if (begins) {
        next->started_at = next->seats[GUEST].kind == SEAT_EMPTY ? 0 : date;
        memset(next->move_ms, 0, sizeof next->move_ms);
    } else {
        state_time_moves(next, before->position.move_count, date);
    }
    if (ends)
        next->entry = name_new('e');
    if (begins || ends || state_actor(next) != state_actor(before) ||
        next->position.move_count != before->position.move_count)
        next->acted_at = date;
}

int64_t state_draw_seed(void)
{
    return (int64_t)(secret_random() % INT32_MAX);
}
