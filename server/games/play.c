#include "server/games/play.h"

#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/position.h"

bool play_check_in_play(const GameState *state, Error *error)
{
    if (state_is_over(state))
        return refuse(error, ERROR_GAME_OVER, NULL, "the game is over%s",
                      state->verdict == VERDICT_TIME ? ": time ran out" : "");
    return !state_is_waiting(state) ||
           refuse(error, ERROR_NOT_YOUR_TURN, NULL, "the game is waiting for an opponent to join");
}

static bool check_turn(const GameState *state, SeatId seat, Error *error)
{
    return play_check_in_play(state, error) &&
           (state_actor(state) == seat ||
            refuse(error, ERROR_NOT_YOUR_TURN, NULL, "it is %s's turn, and you are %s",
                   color_name(state_color(state, seat_other(seat))),
                   color_name(state_color(state, seat))));
}

static void add_increment(GameState *state, SeatId seat)
{
    state->seats[seat].time_left += state->clock.increment_ms * MICROS_PER_MS;
}

// A draw offer stands through its maker's own move, as over the board; any other offer lapses.
static void finish_turn(GameState *state, SeatId seat)
{
    add_increment(state, seat);
    if (state->offer != OFFER_DRAW || state->offered_by != seat || state_is_over(state))
        state->offer = OFFER_NONE;
}

bool play_move(GameState *state, SeatId seat, Point move, Error *error)
{
    if (!check_turn(state, seat, error))
        return false;
    if (state->phase != PHASE_PLAY)
        return refuse(error, ERROR_NOT_ALLOWED, NULL,
                      "the swap2 opening is not over: use choose (game.choose)");
    if (!position_play_or_refuse(&state->position, move, "move", error))
        return false;
    finish_turn(state, seat);
    return true;
}

static bool check_choice(const GameState *state, SeatId seat, Error *error)
{
    if (state->phase == PHASE_PLAY && !state_is_over(state))
        return refuse(error, ERROR_NOT_ALLOWED, NULL,
                      "there is no swap2 choice to make: play one move at a time");
    return check_turn(state, seat, error);
}

bool play_place_stones(GameState *state, SeatId seat, const Point *stones, int count, Error *error)
{
    if (!check_choice(state, seat, error))
        return false;
    if (state->phase == PHASE_CHOOSE)
        return refuse(error, ERROR_BAD_ARGUMENT, "moves",
                      "all five stones are placed: choose a colour");
    bool opening = state->phase == PHASE_PLACE;
    int wanted = opening ? SWAP2_FIRST_STONES : SWAP2_ALL_STONES - SWAP2_FIRST_STONES;
    if (count != wanted)
        return refuse(error, ERROR_BAD_ARGUMENT, "moves", "place %d stones (%s), not %d", wanted,
                      opening ? "black, white, black" : "white, black", count);
    for (int i = 0; i < count; i++) {
        if (stones[i] == POINT_PASS)
            return refuse(error, ERROR_BAD_ARGUMENT, "moves", "an opening stone cannot be a pass");
        if (!position_play_or_refuse(&state->position, stones[i], "moves", error))
            return false;
    }
    state->phase = opening ? PHASE_CHOOSE_OR_PLACE : PHASE_CHOOSE;
    state->given_moves = state->position.move_count;
    finish_turn(state, seat);
    return true;
}

bool play_take_color(GameState *state, SeatId seat, Color color, Error *error)
{
    if (!check_choice(state, seat, error))
        return false;
    if (state->phase == PHASE_PLACE)
        return refuse(error, ERROR_BAD_ARGUMENT, "color",
                      "the opener places three stones, and chooses no colour");
    state->host_color = seat == HOST ? color : color_other(color);
    state->phase = PHASE_PLAY;
    finish_turn(state, seat);
    return true;
}

static void reopen(GameState *state, int move_count)
{
    while (state->position.move_count > move_count)
        position_undo(&state->position);
    state_end(state, VERDICT_NONE, NO_SEAT);
}

static void refill_clock(GameState *state, SeatId seat)
{
    state->seats[seat].time_left = state->clock.initial_ms * MICROS_PER_MS;
}

// Leaves an increment's worth, so that a takeback never costs the game.
static void take_increment_back(GameState *state, SeatId seat)
{
    Micros increment = state->clock.increment_ms * MICROS_PER_MS;
    Micros *left = &state->seats[seat].time_left;
    if (*left > increment)
        *left = *left > 2 * increment ? *left - increment : increment;
}

bool play_take_back(GameState *state, SeatId seat, Error *error)
{
    int last = state->position.move_count - 1;
    if (last >= 0 && position_mover(&state->position, last) != state_color(state, seat))
        last--;
    if (last < state->given_moves) {
        if (state->verdict == VERDICT_NONE)
            return refuse(error, ERROR_NOT_ALLOWED, NULL, "you have no move to take back");
        last = state->position.move_count; // only the ending can be taken back
    }
    for (int ply = last; ply < state->position.move_count; ply++)
        take_increment_back(state, state_seat(state, position_mover(&state->position, ply)));
    reopen(state, last);
    for (SeatId each = HOST; each <= GUEST; each++)
        if (state->seats[each].time_left == 0)
            refill_clock(state, each);
    return true;
}

void play_from_the_start(GameState *state, Color host_color)
{
    if (state->swap2) {
        state->given_moves = 0;
        state->phase = PHASE_PLACE;
    }
    reopen(state, state->given_moves);
    state->host_color = host_color;
    state->first_host_color = host_color;
    refill_clock(state, HOST);
    refill_clock(state, GUEST);
}
